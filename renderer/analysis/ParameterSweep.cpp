#include "renderer/analysis/ParameterSweep.h"

#include "renderer/core/InputError.h"
#include "renderer/scene/AxisScale.h"

namespace shadowlab {
namespace {

AxisScale makeAxisScale(const SettingInfo& setting)
{
    return {setting.minimum, setting.maximum, std::holds_alternative<int>(setting.initial), setting.logarithmic};
}

SettingValue computeRoundedValue(const SettingInfo& setting, double position, int digits)
{
    const AxisScale scale = makeAxisScale(setting);
    const double value = scale.fromFraction(position, digits);
    return scale.isInteger ? SettingValue(int(value)) : SettingValue(value);
}

} // namespace

double toSettingNumber(const SettingValue& value)
{
    return std::holds_alternative<int>(value) ? std::get<int>(value) : std::get<double>(value);
}

bool ParameterSweep::isNumeric(const SettingInfo& setting)
{
    return std::holds_alternative<int>(setting.initial) || std::holds_alternative<double>(setting.initial);
}

ParameterSweep ParameterSweep::fromSetting(const SettingInfo& setting, int count)
{
    if (!isNumeric(setting))
        throw InputError{
            .location = setting.key, .cause = "Only a number can be swept.", .remedy = "Try map.bias or map.size."};
    ParameterSweep sweep{&setting};
    for (int i = 0; i < count; ++i)
        sweep.values.push_back(
            computeRoundedValue(setting, double(i) / std::max(count - 1, 1), setting.logarithmic ? 1 : 2));
    sweep.values.erase(std::unique(sweep.values.begin(), sweep.values.end()), sweep.values.end());
    return sweep;
}

std::optional<SettingValue> ParameterSweep::getNextValue() const
{
    return samples.size() < values.size() ? std::optional(values[samples.size()]) : std::nullopt;
}

double ParameterSweep::toAxisPosition(double value) const
{
    return makeAxisScale(*setting).toFraction(value);
}

SettingValue ParameterSweep::valueAt(double position) const
{
    return computeRoundedValue(*setting, position, 2);
}

QByteArray ParameterSweep::toCsv() const
{
    QString text = setting->key + ",wrongly_lit,wrongly_dark,dark,milliseconds\r\n";
    for (const SweepSample& sample : samples)
        text += QString("%1,%2,%3,%4,%5\r\n")
                    .arg(toText(sample.value))
                    .arg(sample.error.wronglyLit)
                    .arg(sample.error.wronglyDark)
                    .arg(sample.error.dark)
                    .arg(sample.milliseconds, 0, 'f', 2);
    return text.toUtf8();
}

} // namespace shadowlab
