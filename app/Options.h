#pragma once

#include "app/Output.h"
#include "renderer/core/InputError.h"
#include "renderer/scene/SceneState.h"

#include <QCommandLineParser>

namespace shadowlab {

enum class Exit { Done = 0, Refused = 1, WrongUsage = 2, NoGraphics = 3 };

struct UsageError {
    QString message;
};

/// Calls `read`, which reads an option's value, and reports an InputError from it as wrong usage.
template <class Read>
auto convertToUsageError(Read read)
try {
    return read();
} catch (const InputError& error) {
    throw UsageError{error.message()};
}

/// The parsed arguments of one command. The accessors throw UsageError for an invalid value.
class Options {
public:
    /// `arguments` are those after the command's name. `accepted` names options from the common table.
    Options(const QString& usage, const QString& summary, const QStringList& accepted, const QStringList& arguments);

    bool has(const QString& option) const;
    QString text(const QString& option) const { return m_parser.value(option); }
    /// All values of a repeatable option.
    QStringList texts(const QString& option) const;
    int readInt(const QString& option, int min, int max) const;
    glm::ivec2 size() const;
    /// From --at, with y downwards, and within size().
    glm::ivec2 pixel() const;
    /// Empty if none was given.
    QString file() const { return m_parser.positionalArguments().value(0); }
    QStringList positionalArguments() const { return m_parser.positionalArguments(); }
    QString help() const;

    /// Loads FILE or the built-in scene, and applies the overrides. Prints warnings to standard error.
    SceneState state() const;
    /// Applies --technique, --set and --pass.
    void override(SceneState& state) const;

private:
    QString m_usage;
    QCommandLineParser m_parser;
};

} // namespace shadowlab
