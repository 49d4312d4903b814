#pragma once

#include <QStringList>

#include <glm/glm.hpp>
#include <vector>

namespace shadowlab {

/// A titled text or table of values that the interface shows beside the image.
struct Readout {
    QString title;
    QString text;
    std::vector<QStringList> table;

    static Readout ofMatrix(const QString& title, const glm::mat4& matrix, const QString& text = {});
    bool operator==(const Readout&) const = default;
};

/// A number with a true minus sign, to this many significant digits.
QString formatNumber(double value, int digits = 4);

/// "+1", "0" or "−1".
QString formatSigned(int count);
/// A count with separators between the thousands.
QString formatCount(std::size_t count);

/// Formats to three significant digits, and shows negligible components as 0.
QString formatPoint(glm::vec3 point);
QString formatHomogeneous(glm::vec4 point);

} // namespace shadowlab
