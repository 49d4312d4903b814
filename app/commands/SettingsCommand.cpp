#include "app/Commands.h"

#include "renderer/io/SceneWriter.h"
#include "renderer/techniques/Techniques.h"

#include <QJsonArray>

namespace shadowlab {
namespace {

QJsonObject settingToJson(const SettingInfo& info)
{
    QJsonObject json{{"key", info.key}, {"default", toJson(info.initial)}, {"label", info.label}, {"help", info.help}};
    if (!info.choices.isEmpty())
        json["values"] = QJsonArray::fromStringList(info.choices);
    if (info.minimum != info.maximum) {
        json["min"] = info.minimum;
        json["max"] = info.maximum;
    }
    return json;
}

Exit listSettings(const Options& options)
{
    if (options.has("json")) {
        QJsonArray list;
        for (const SettingInfo* info : getAllSettings())
            list << settingToJson(*info);
        printJson({{"settings", list}});
        return Exit::Done;
    }
    // A Markdown table, which is also the one in the docs.
    printLine("| Key | Default | Values | Meaning |\n|---|---|---|---|");
    for (const SettingInfo* info : getAllSettings())
        printLine(
            QString("| `%1` | %2 | %3 | %4 |").arg(info->key, toText(info->initial), info->rangeText(), info->help));
    return Exit::Done;
}

} // namespace

Command settingsCommand()
{
    return {"settings",
            "",
            "List every setting with its range and default.",
            {"technique", "set", "size", "json"},
            listSettings};
}

} // namespace shadowlab
