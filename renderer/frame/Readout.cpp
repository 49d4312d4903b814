#include "renderer/frame/Readout.h"

#include <QLocale>

namespace shadowlab {
namespace {

template <int length>
QString formatVector(glm::vec<length, float> vector)
{
    QStringList parts;
    for (int i = 0; i < length; ++i)
        parts << formatNumber(std::abs(vector[i]) < 1e-4f * glm::length(vector) ? 0 : vector[i], 3);
    return '(' + parts.join(", ") + ')';
}

} // namespace

QString formatNumber(double value, int digits)
{
    // Avoid scientific notation below 1e7.
    const double size = std::abs(value);
    const QString text = size >= std::pow(10, digits) - 0.5 && size < 1e7 ? QString::number(size, 'f', 0)
                                                                          : QString::number(size, 'g', digits);
    return value < 0 ? "−" + text : text;
}

QString formatSigned(int count)
{
    return count > 0 ? QString("+%1").arg(count) : formatNumber(count);
}

QString formatCount(std::size_t count)
{
    return QLocale(QLocale::English).toString(qulonglong(count));
}

QString formatPoint(glm::vec3 point)
{
    return formatVector(point);
}

QString formatHomogeneous(glm::vec4 point)
{
    return formatVector(point);
}

Readout Readout::ofMatrix(const QString& title, const glm::mat4& matrix, const QString& text)
{
    Readout readout{title, text, std::vector<QStringList>(4)};
    for (int row = 0; row < 4; ++row) {
        const glm::vec4 values = glm::transpose(matrix)[row];
        // Show values within rounding error of zero as 0.
        const float noise = 1e-6f * glm::length(values);
        for (int column = 0; column < 4; ++column)
            readout.table[row] << formatNumber(std::abs(values[column]) < noise ? 0 : values[column]);
    }
    return readout;
}

} // namespace shadowlab
