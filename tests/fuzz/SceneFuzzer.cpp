#include "renderer/io/SceneReader.h"
#include "renderer/io/SceneWriter.h"

#include <QJsonDocument>

#include <cassert>

using namespace shadowlab;

/// Parsing either throws InputError or yields a state that survives a serialization round trip.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    const QString text = QString::fromUtf8(reinterpret_cast<const char*>(data), qsizetype(size));
    // Skip inputs that could reference real files.
    if (text.contains('/') || text.contains('\\') || text.contains(".."))
        return 0;
    const QString directory = "/nonexistent/directory";
    Assets assets;
    SceneState state;
    try {
        state = parseScene(text, directory, assets);
    } catch (const InputError& error) {
        assert(!error.cause.isEmpty());
        return 0;
    }
    const SceneState reparsed = parseScene(QJsonDocument(toJson(state, directory)).toJson(), directory, assets);
    assert(reparsed.scene.objects.size() == state.scene.objects.size() && reparsed.settings == state.settings);
    return 0;
}
