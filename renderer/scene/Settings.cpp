#include "renderer/scene/Settings.h"

#include "renderer/core/InputError.h"

#include <QLocale>

#include <cassert>
#include <cmath>

namespace shadowlab {

QString toText(const SettingValue& value)
{
    if (const auto* flag = std::get_if<bool>(&value))
        return *flag ? "true" : "false";
    if (const auto* whole = std::get_if<int>(&value))
        return QString::number(*whole);
    if (const auto* real = std::get_if<double>(&value))
        return QString::number(*real, 'f', QLocale::FloatingPointShortest);
    return std::get<QString>(value);
}

SettingValue SettingInfo::parse(const QString& text) const
{
    QString word = text.trimmed().toLower();
    const auto makeError = [&](const QString& remedy) {
        return InputError{.location = key, .cause = QString("\"%1\" is not allowed.").arg(text), .remedy = remedy};
    };
    const bool yes = word == "true" || word == "on" || word == "1";
    const bool no = word == "false" || word == "off" || word == "0";

    if (std::holds_alternative<bool>(initial)) {
        if (!yes && !no)
            throw makeError("Use true or false.");
        return yes;
    }
    if (std::holds_alternative<QString>(initial)) {
        if (choices.contains(word))
            return word;
        if ((yes || no) && choices.contains("on"))
            return QString(yes ? "on" : "off");
        throw makeError(QString("Use one of: %1.").arg(rangeText()));
    }

    bool isNumber = false;
    const double number = word.toDouble(&isNumber);
    const bool whole = std::holds_alternative<int>(initial);
    if (!isNumber || !(number >= minimum && number <= maximum) || (whole && number != std::floor(number)))
        throw makeError(QString("Use a %1 from %2.").arg(whole ? "whole number" : "number", rangeText()));
    return whole ? SettingValue(int(number)) : SettingValue(number);
}

QString SettingInfo::rangeText() const
{
    if (std::holds_alternative<bool>(initial))
        return "true, false";
    return choices.isEmpty() ? QString("%1 to %2").arg(toText(minimum), toText(maximum)) : choices.join(", ");
}

const SettingValue& Settings::value(const SettingInfo& setting) const
{
    const auto found = m_changed.find(setting.key);
    return found == m_changed.end() ? setting.initial : found->second;
}

void Settings::set(const SettingInfo& setting, const SettingValue& value)
{
    assert(value.index() == setting.initial.index());
    if (value == setting.initial)
        m_changed.erase(setting.key);
    else
        m_changed[setting.key] = value;
}

} // namespace shadowlab
