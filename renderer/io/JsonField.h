#pragma once

#include "renderer/core/InputError.h"

#include <QJsonValue>
#include <glm/glm.hpp>

#include <optional>
#include <vector>

namespace shadowlab {

/// A value in a user's JSON, with its key path. The accessors throw an InputError with that path for a wrong type or
/// range.
class JsonField {
public:
    /// Throws InputError with the line of a syntax error or a duplicate key, counting from `firstLine`.
    static JsonField parse(const QString& text, int firstLine = 1);

    /// std::nullopt if this object lacks the key.
    std::optional<JsonField> operator[](const QString& key) const;
    JsonField required(const QString& key) const;
    QStringList keys() const;
    void rejectUnknownKeys(const QStringList& validKeys) const;
    std::vector<JsonField> items(qsizetype max) const;

    const QJsonValue& json() const { return m_value; }
    bool boolean() const;
    QString text() const;
    double number(double min = -maxMagnitude, double max = maxMagnitude) const;
    glm::dvec3 triple(double min = -maxMagnitude, double max = maxMagnitude) const;
    /// The index of this string in `names`.
    int choice(const QStringList& names) const;

    InputError error(const QString& cause, const QString& remedy = {}) const;

    /// Larger numbers would overflow a float when squared.
    static constexpr double maxMagnitude = 1e12;

private:
    JsonField(QJsonValue value, QString keyPath) : m_value(std::move(value)), m_keyPath(std::move(keyPath)) {}
    void expect(QJsonValue::Type type, const QString& what) const;

    QJsonValue m_value;
    QString m_keyPath;
};

} // namespace shadowlab
