#include "renderer/import/racer/TrackLayout.h"

#include "renderer/import/common/Tokenizer.h"

#include <cmath>

namespace shadowlab {
namespace {

/// Parses numeric values from one INI file, and appends a warning for each invalid value.
struct IniNumberReader {
    const Ini& ini;
    const char* fileName;
    QStringList& warnings;

    void warnInvalidValue(const Ini::Node& node, const QString& expected) const
    {
        warnings << QString("Line %1 of %2 is ignored: %3 should be %4, not \"%5\".")
                        .arg(QString::number(node.line), fileName, node.name, expected, node.value.left(40));
    }

    /// Parses the first `Count` numbers of the value at `path`.
    template <int Count>
    std::optional<glm::vec3> readVector(const QString& path, Ini::NodeId from = Ini::root) const
    {
        constexpr double maxMagnitude = 1e9;
        const Ini::Node* node = ini.find(path, from);
        if (!node || node->value.isEmpty())
            return {};
        const std::string text = node->value.simplified().remove('"').toStdString();
        std::string_view remaining = text;
        glm::vec3 numbers(0);
        for (int i = 0; i < Count; ++i) {
            const auto number = parseNumber(takeToken(remaining));
            if (!number || !(std::abs(*number) <= maxMagnitude) || (Count == 1 && !remaining.empty())) {
                warnInvalidValue(*node, Count == 1 ? "a number" : "three numbers");
                return {};
            }
            numbers[i] = float(*number);
        }
        return numbers;
    }

    std::optional<float> readNumber(const QString& path, Ini::NodeId from = Ini::root) const
    {
        const auto numbers = readVector<1>(path, from);
        return numbers ? std::optional(numbers->x) : std::nullopt;
    }

    std::optional<glm::vec3> readPoint(const QString& path) const
    {
        const auto x = readNumber(path + ".x"), y = readNumber(path + ".y"), z = readNumber(path + ".z");
        return x && y && z ? std::optional(glm::vec3(*x, *y, *z)) : std::nullopt;
    }
};

enum class TrackSection { None, Objects, Shadows };

/// Returns the section that `node` starts, if any. A node named "shadows" that has a `file` key is an entry.
TrackSection classifySectionNode(const Ini& ini, const Ini::Node& node)
{
    const QString name = node.name.toLower();
    if (name == "objects")
        return node.parent == Ini::root || !ini.find("file", ini.getNodeId(node)) ? TrackSection::Objects
                                                                                  : TrackSection::None;
    const bool isSection = name == "shadows" && node.value.isEmpty() && !ini.find("file", ini.getNodeId(node));
    return isSection ? TrackSection::Shadows : TrackSection::None;
}

void addTrackEntry(TrackLayout& layout, TrackSection section, const Ini& ini, Ini::NodeId id)
{
    constexpr int skyFlag = 1;
    const Ini::Node* file = ini.find("file", id);
    if (section == TrackSection::None || !file || file->value.isEmpty())
        return;
    const IniNumberReader numbers{ini, "geometry.ini", layout.warnings};
    TrackLayout::Entry entry{.name = ini.nodes()[id].name, .file = file->value};
    if (section == TrackSection::Objects) {
        const bool isSky = int(numbers.readNumber("flags", id).value_or(0)) & skyFlag;
        (isSky ? layout.skies : layout.objects).push_back(entry);
        return;
    }
    entry.extrusion = numbers.readNumber("extrude", id);
    if (entry.extrusion && *entry.extrusion < 0) {
        numbers.warnInvalidValue(*ini.find("extrude", id), "a non-negative length");
        entry.extrusion.reset();
    }
    layout.shadows.push_back(entry);
}

} // namespace

TrackLayout readTrackLayout(const Ini& geometry)
{
    TrackLayout layout;
    const auto unmatchedLine = geometry.unmatchedBraceLine();
    if (unmatchedLine)
        layout.warnings << QString("geometry.ini has an unmatched brace at line %1. Each entry is assigned to "
                                   "the preceding \"objects\" or \"shadows\" section.")
                               .arg(*unmatchedLine);

    // With unmatched braces the parent links are unreliable, so each entry is assigned to the preceding section.
    const std::vector<Ini::Node>& nodes = geometry.nodes();
    std::vector<TrackSection> sections(nodes.size(), TrackSection::None);
    TrackSection currentSection = TrackSection::None;
    for (Ini::NodeId id = 1; id < nodes.size(); ++id) {
        if (nodes[id].isDuplicate)
            continue;
        sections[id] = classifySectionNode(geometry, nodes[id]);
        if (sections[id] != TrackSection::None)
            currentSection = sections[id];
        else
            addTrackEntry(layout, unmatchedLine ? currentSection : sections[nodes[id].parent], geometry, id);
    }
    return layout;
}

TrackEnvironment readTrackEnvironment(const Ini& special)
{
    TrackEnvironment environment;
    const IniNumberReader numbers{special, "special.ini", environment.warnings};
    environment.directionToSun = numbers.readVector<3>("gfx.sun");
    if (environment.directionToSun && glm::length(*environment.directionToSun) == 0)
        environment.directionToSun.reset();
    environment.ambient = numbers.readVector<3>("gfx.sun.ambient");
    environment.diffuse = numbers.readVector<3>("gfx.sun.diffuse");
    environment.gridFrom = numbers.readPoint("grid.pos0.from");
    environment.gridTo = numbers.readPoint("grid.pos0.to");
    return environment;
}

} // namespace shadowlab
