#include "app/Options.h"

#include "renderer/io/BuiltInScenes.h"
#include "renderer/io/OpenFile.h"
#include "renderer/techniques/Techniques.h"
#include "renderer/views/View.h"

#include <QRegularExpression>

namespace shadowlab {
namespace {

template <class List>
QString joinIds(const List& list)
{
    QStringList ids;
    for (const auto& item : list)
        ids << item.id;
    return ids.join(", ");
}

QList<QCommandLineOption> makeOptionTable()
{
    return {
        {{"h", "help"}, "Show this help."},
        {"version", "Show the version."},
        {"scene", "A built-in scene, in place of FILE: " + joinIds(builtInScenes()) + '.', "ID"},
        {"technique", joinIds(getTechniques()) + ". The default is the scene's own, or map.", "NAME"},
        {"set", "Change a setting; may be repeated. `shadowlab settings` lists them.", "KEY=VALUE"},
        {"size", "In pixels, up to 8192x8192. The default is 1280x720.", "WxH", "1280x720"},
        {"json", "Print the result as JSON."},
        {{"o", "output"}, "The file to write: an image such as OUT.png, OUT.pfm for raw numbers, or OUT.csv.", "OUT"},
        {"view", joinIds(allViews()) + ". The default is camera.", "VIEW", "camera"},
        {"pass", "Stop after the first N passes; 0 is before any.", "N"},
        {"at", "A pixel of the camera's image; 0,0 is the top left one.", "X,Y"},
        {"zoom", "Magnify the cross-section this many times, about the point.", "N"},
        {"sweep", "Measure over the whole range of this setting. With -o, save it as .csv, .svg or .png.", "KEY"},
        {"frames", "How many frames to time. The default is 60.", "N", "60"},
        {"window", "Time the whole window, with every view that it shows."},
        {"lesson",
         "Start in this lesson or playlist; repeat it to chain several. `shadowlab lesson list` gives the ids.",
         "ID|FILE"},
        {"exercise", "Start in this exercise.", "ID|FILE"},
        {"answers", "Put the answers and solutions in the handout."},
        {"step", "Start at this step of the lesson, counting from 1.", "N", "1"},
        {"present", "Start in lecture mode."},
        {"screenshot", "Save an image of the whole window, and exit.", "OUT.png"}};
}

} // namespace

Options::Options(const QString& usage, const QString& summary, const QStringList& accepted,
                 const QStringList& arguments)
    : m_usage(usage + "\n" + summary)
{
    for (const QCommandLineOption& option : makeOptionTable())
        if ((accepted + QStringList{"help", "version"}).contains(option.names().last()))
            m_parser.addOption(option);
    if (!m_parser.parse(QStringList{"shadowlab"} + arguments))
        throw UsageError{m_parser.errorText()};
    const qsizetype maxFileCount =
        usage.contains("FILE...") ? arguments.size() : usage.contains("ACTION") + usage.contains("FILE");
    if (m_parser.positionalArguments().size() > maxFileCount)
        throw UsageError{QString("\"%1\" is one argument too many.").arg(m_parser.positionalArguments()[maxFileCount])};
    if (has("scene") && !file().isEmpty())
        throw UsageError{"Give either FILE or --scene."};
    // Validate --technique, --set and --pass before a large file is read.
    SceneState scratchState;
    convertToUsageError([&] { override(scratchState); });
}

bool Options::has(const QString& option) const
{
    const QStringList given = m_parser.optionNames();
    return given.contains(option) || ((option == "help" || option == "output") && given.contains(option.left(1)));
}

QStringList Options::texts(const QString& option) const
{
    return has(option) ? m_parser.values(option) : QStringList();
}

int Options::readInt(const QString& option, int min, int max) const
{
    bool isNumber = false;
    const int value = text(option).toInt(&isNumber);
    if (!isNumber || value < min || value > max)
        throw UsageError{QString("--%1 must be a whole number from %2 to %3.").arg(option).arg(min).arg(max)};
    return value;
}

glm::ivec2 Options::size() const
{
    constexpr int maxSide = 8192;
    const auto sides = QRegularExpression("^(\\d{1,5})[xX×](\\d{1,5})$").match(text("size"));
    const glm::ivec2 size(sides.captured(1).toInt(), sides.captured(2).toInt());
    if (size != glm::clamp(size, 1, maxSide))
        throw UsageError{QString("--size must be like 1280x720, with each side from 1 to %1.").arg(maxSide)};
    return size;
}

glm::ivec2 Options::pixel() const
{
    const auto parts = QRegularExpression("^(\\d{1,5}), *(\\d{1,5})$").match(text("at"));
    const glm::ivec2 at(parts.captured(1).toInt(), parts.captured(2).toInt()), last = size() - 1;
    if (!parts.hasMatch() || at != glm::min(at, last))
        throw UsageError{QString("--at must be a pixel from 0,0 to %1,%2.").arg(last.x).arg(last.y)};
    return at;
}

QString Options::help() const
{
    return "Usage: " + m_usage + '\n' + m_parser.helpText().section('\n', 1).trimmed().prepend('\n');
}

void Options::override(SceneState& state) const
{
    if (has("technique"))
        state.technique = findTechnique(text("technique")).id;
    for (const QString& assignment : texts("set")) {
        if (!assignment.contains('='))
            throw UsageError{QString("--set needs KEY=VALUE, and got \"%1\".").arg(assignment)};
        const SettingInfo& info = findSetting(assignment.section('=', 0, 0).trimmed());
        state.settings.set(info, info.parse(assignment.section('=', 1)));
    }
    if (has("pass"))
        state.pass = readInt("pass", 0, 1'000'000);
}

SceneState Options::state() const
{
    SceneState state;
    if (m_parser.positionalArguments().isEmpty()) {
        const QString technique = has("technique") ? text("technique") : state.technique;
        state = builtInScene(has("scene") ? text("scene") : findTechnique(technique).defaultScene);
    } else {
        if (detectFileKind(file()) == FileKind::Image &&
            !(has("technique") && findTechnique(text("technique")).capabilities.projectsSlide))
            throw InputError{.file = file(),
                             .cause = "This is an image, and FILE must be a scene file, a model or a Racer track.",
                             .remedy = "To use it as the projector's slide, add --technique projector."};
        Assets assets(terminalProgress());
        state = openFile(file(), assets);
        for (const QString& warning : assets.warnings())
            printMessage("warning: " + warning);
    }
    override(state);
    return state;
}

} // namespace shadowlab
