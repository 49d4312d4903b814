#pragma once

#include "lessons/Measurement.h"

namespace shadowlab {

/// No value, a number, text, or a matrix by rows.
using Value = std::variant<std::monostate, double, QString, std::vector<QStringList>>;

/// A value that a lesson can quote in its text or use in a goal.
struct Quantity {
    QString name;
    QString label;
    std::function<Value(const Measurement&)> read; ///< Needs a measurement of at least `level`.
    MeasurementLevel level = MeasurementLevel::Frame;
    QString unit;

    /// std::monostate if `measurement` does not contain it.
    Value evaluate(const Measurement& measurement) const;
    /// Plain text with the unit, or "…" for no value.
    QString describe(const Value& value) const;
};

/// Includes every setting.
const std::vector<Quantity>& allQuantities();
/// Throws InputError, with the nearest name.
const Quantity& findQuantity(const QString& name);

} // namespace shadowlab
