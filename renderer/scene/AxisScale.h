#pragma once

#include <QString>

#include <algorithm>
#include <cmath>

namespace shadowlab {

/// Maps a numeric range to a slider or a plot axis.
struct AxisScale {
    double minimum, maximum;
    bool isInteger = false;
    bool logarithmic = false;

    /// Maps [minimum, maximum] to [0, 1].
    double toFraction(double number) const
    {
        return (toAxis(number) - toAxis(minimum)) / (toAxis(maximum) - toAxis(minimum));
    }

    /// The inverse of toFraction(), rounded to an integer or to `digits` significant digits.
    double fromFraction(double fraction, int digits) const
    {
        if (fraction <= 0 || fraction >= 1)
            return fraction <= 0 ? minimum : maximum;
        const double position = std::lerp(toAxis(minimum), toAxis(maximum), fraction);
        const double exact = logarithmic ? std::exp2(position) - shift() : position;
        return std::clamp(isInteger ? std::round(exact) : QString::number(exact, 'g', digits).toDouble(), minimum,
                          maximum);
    }

    /// The offset that makes the range positive, as a logarithmic scale requires.
    double shift() const { return minimum > 0 ? 0 : (maximum > 1000 ? 0.01 : 0.5) - minimum; }
    double toAxis(double number) const { return logarithmic ? std::log2(number + shift()) : number; }
};

} // namespace shadowlab
