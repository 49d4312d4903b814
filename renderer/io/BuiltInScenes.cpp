#include "renderer/io/BuiltInScenes.h"

#include "renderer/core/NameLookup.h"
#include "renderer/io/Files.h"
#include "renderer/io/SceneReader.h"

#include <QDir>

namespace shadowlab {

const std::vector<BuiltInScene>& builtInScenes()
{
    static const std::vector<BuiltInScene> all = [] {
        std::vector<BuiltInScene> found;
        for (const QFileInfo& file : QDir(":/resources/scenes").entryInfoList(QDir::Files, QDir::Name)) {
            const JsonField json = JsonField::parse(readText(file.filePath()));
            found.push_back({file.baseName(), json.required("title").text(), json.required("technique").text()});
        }
        return found;
    }();
    return all;
}

SceneState builtInScene(const QString& id)
{
    Assets assets;
    return readSceneFile(
        ":/resources/scenes/" + findNamed(builtInScenes(), id, &BuiltInScene::id, "scene").id + ".json", assets);
}

} // namespace shadowlab
