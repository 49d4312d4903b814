#pragma once

#include "renderer/analysis/GroundTruth.h"
#include "renderer/scene/Settings.h"

namespace shadowlab {

struct SweepSample {
    double value = 0;
    ErrorCounts error;
    double milliseconds = 0;
};

/// Error and time against one numeric setting. It is filled one sample at a time.
struct ParameterSweep {
    /// About `count` rounded values over the setting's whole range. Throws InputError unless it is numeric.
    static ParameterSweep fromSetting(const SettingInfo& setting, int count = 19);
    static bool isNumeric(const SettingInfo& setting);

    /// The value that is to be sampled next, or std::nullopt when all are done.
    std::optional<SettingValue> getNextValue() const;

    /// Convert between a value and its axis position in [0, 1]. Values are rounded to a few significant digits.
    double toAxisPosition(double value) const;
    SettingValue valueAt(double position) const;

    QByteArray toCsv() const;

    const SettingInfo* setting = nullptr;
    std::vector<SettingValue> values;
    std::vector<SweepSample> samples; ///< One for each of the first samples.size() values.
};

/// `value` must hold an int or a double.
double toSettingNumber(const SettingValue& value);

} // namespace shadowlab
