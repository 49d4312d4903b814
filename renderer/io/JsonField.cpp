#include "renderer/io/JsonField.h"

#include "renderer/io/JsonSyntax.h"

#include <QJsonArray>
#include <QJsonObject>

namespace shadowlab {

JsonField JsonField::parse(const QString& text, int firstLine)
{
    const QJsonDocument document = parseJson(text, firstLine);
    return {document.isObject() ? QJsonValue(document.object()) : QJsonValue(document.array()), {}};
}

InputError JsonField::error(const QString& cause, const QString& remedy) const
{
    // A rejected name or value may differ from a valid one only in a character that looks the same.
    const QString confusable = describeConfusableCharacter(cause.section('"', 1, 1));
    return {{}, m_keyPath, cause, QString(confusable + ' ' + remedy).trimmed()};
}

void JsonField::expect(QJsonValue::Type type, const QString& what) const
{
    if (m_value.type() != type)
        throw error(QString("It must be %1.").arg(what));
}

std::optional<JsonField> JsonField::operator[](const QString& key) const
{
    expect(QJsonValue::Object, "an object, in { }");
    const QJsonValue value = m_value[key];
    if (value.isUndefined())
        return std::nullopt;
    return JsonField(value, m_keyPath.isEmpty() ? key : m_keyPath + '.' + key);
}

JsonField JsonField::required(const QString& key) const
{
    if (const std::optional<JsonField> field = (*this)[key])
        return *field;
    throw error(QString("The key \"%1\" is missing.").arg(key));
}

QStringList JsonField::keys() const
{
    expect(QJsonValue::Object, "an object, in { }");
    return m_value.toObject().keys();
}

void JsonField::rejectUnknownKeys(const QStringList& validKeys) const
{
    for (const QString& key : keys())
        if (!validKeys.contains(key))
            throw error(QString("There is no key \"%1\".").arg(key.left(80)), suggestName(key, validKeys));
}

std::vector<JsonField> JsonField::items(qsizetype max) const
{
    expect(QJsonValue::Array, "a list, in [ ]");
    const QJsonArray array = m_value.toArray();
    if (array.size() > max)
        throw error(QString("It has %1 entries, and the limit is %2.").arg(array.size()).arg(max));
    std::vector<JsonField> fields;
    for (const auto& item : array)
        fields.push_back({item, QString("%1[%2]").arg(m_keyPath).arg(fields.size())});
    return fields;
}

bool JsonField::boolean() const
{
    expect(QJsonValue::Bool, "true or false, without quotes");
    return m_value.toBool();
}

QString JsonField::text() const
{
    expect(QJsonValue::String, "text, in double quotes");
    return m_value.toString();
}

double JsonField::number(double min, double max) const
{
    expect(QJsonValue::Double, "a number, without quotes");
    const double value = m_value.toDouble();
    if (!(value >= min && value <= max))
        throw error(QString("%1 is out of range.").arg(value),
                    QString("Use a number from %1 to %2.").arg(min).arg(max));
    return value;
}

glm::dvec3 JsonField::triple(double min, double max) const
{
    if (m_value.toArray().size() != 3)
        throw error("It must be a list of three numbers.");
    const std::vector<JsonField> parts = items(3);
    return {parts[0].number(min, max), parts[1].number(min, max), parts[2].number(min, max)};
}

int JsonField::choice(const QStringList& names) const
{
    if (!names.contains(text()))
        throw error(QString("\"%1\" is not known.").arg(text().left(80)), suggestName(text(), names));
    return int(names.indexOf(text()));
}

} // namespace shadowlab
