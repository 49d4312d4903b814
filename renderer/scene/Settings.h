#pragma once

#include <QString>
#include <QStringList>

#include <map>
#include <variant>

namespace shadowlab {

/// An enum value is stored as its name.
using SettingValue = std::variant<bool, int, double, QString>;

QString toText(const SettingValue& value);

class Settings;

/// A setting's metadata, from which the panel, the command line, the file format and the docs are generated.
struct SettingInfo {
    QString key;
    QString label;
    QString help;
    SettingValue initial;
    double minimum = 0, maximum = 0; ///< For numbers.
    bool logarithmic = false;        ///< Whether its slider is logarithmic.
    QStringList choices;             ///< In the order of their enum.
    bool advanced = false;
    /// Whether the setting has an effect under `settings`. The panel hides it otherwise.
    bool (*isRelevant)(const Settings& settings) = [](const Settings&) { return true; };

    /// Throws InputError for text that is not a value in range.
    SettingValue parse(const QString& text) const;
    /// "true, false", "16 to 8192" or the choices.
    QString rangeText() const;
};

/// A declaration that also knows the type in which the code reads it: bool, int, double or an enum.
template <class T>
struct Setting : SettingInfo {
    explicit Setting(SettingInfo info) : SettingInfo(std::move(info)) {}
};

/// The settings that differ from their initial values.
class Settings {
public:
    const SettingValue& value(const SettingInfo& setting) const;
    void set(const SettingInfo& setting, const SettingValue& value);
    bool isChanged(const SettingInfo& setting) const { return m_changed.contains(setting.key); }
    const std::map<QString, SettingValue>& changed() const { return m_changed; }

    template <class T>
    T operator[](const Setting<T>& setting) const
    {
        if constexpr (std::is_enum_v<T>)
            return T(setting.choices.indexOf(std::get<QString>(value(setting))));
        else
            return std::get<T>(value(setting));
    }

    bool operator==(const Settings&) const = default;

private:
    std::map<QString, SettingValue> m_changed;
};

} // namespace shadowlab
