#include "app/Commands.h"

#include "app/SignalHandler.h"
#include "renderer/core/NameLookup.h"
#include "renderer/gl/DeviceInfo.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <algorithm>
#include <cstdio>

namespace shadowlab {
namespace {

QString formatUsage(const Command& command)
{
    return QString("shadowlab %1 %2").arg(command.name, command.arguments).simplified();
}

/// The first command is the default.
std::vector<Command> allCommands()
{
    return {
        windowCommand(),  renderCommand(), passesCommand(),   probeCommand(),  compareCommand(),
        inspectCommand(), benchCommand(),  settingsCommand(), lessonCommand(), gradeCommand(),
    };
}

QString listCommands(const std::vector<Command>& commands)
{
    QString text = "\nCommands, each with its own --help:\n";
    for (const Command& command : commands)
        if (!command.name.isEmpty())
            text += QString("  %1 %2\n").arg(formatUsage(command).leftJustified(40), command.summary);
    return text + "\nFILE is a scene file, a model or a Racer track.\n"
                  "Exit status: 0 done, 1 input refused, 2 wrong usage, 3 no usable OpenGL or display.";
}

/// A plain word that names no file is treated as a misspelled command.
void rejectMisspelledCommand(const QString& word, const std::vector<Command>& commands)
{
    if (QRegularExpression("^[a-zA-Z]+$").match(word).hasMatch() && !QFileInfo::exists(word))
        convertToUsageError(
            [&] { findNamed(std::span(commands).subspan(1), word, &Command::name, "command or file"); });
}

Exit runCommand(const Command& command, const Options& options)
{
    // The window writes no result file, and autosaves unsaved work, so it keeps the default signal handlers.
    if (command.applicationType == ApplicationType::Window && !options.has("screenshot"))
        return command.run(options);
    const SignalHandler signalHandler([] { printMessage("Interrupted."); });
    return command.run(options);
}

Exit dispatch(QStringList arguments, char** argv)
{
    const std::vector<Command> commands = allCommands();
    const auto named = std::ranges::find(commands.begin() + 1, commands.end(), arguments.value(0), &Command::name);
    const Command& command = named == commands.end() ? commands.front() : *named;
    if (named == commands.end())
        rejectMisspelledCommand(arguments.value(0), commands);
    else
        arguments.removeFirst();

    const Options options(formatUsage(command), command.summary, command.options, arguments);
    if (options.has("version")) {
        printLine("shadowlab " + QCoreApplication::applicationVersion());
        return Exit::Done;
    }
    const bool help = options.has("help");
    const auto application = makeApplication(help                    ? ApplicationType::Core
                                             : options.has("window") ? ApplicationType::Window
                                                                     : command.applicationType,
                                             argv);
    if (!help)
        return runCommand(command, options);
    printLine(options.help() + (command.name.isEmpty() ? '\n' + listCommands(commands) : ""));
    return Exit::Done;
}

} // namespace

Exit runCommandLine(int argc, char** argv, const QString& version)
try {
    QCoreApplication::setApplicationVersion(version);
    QStringList arguments;
    for (int i = 1; i < argc; ++i)
        arguments << QString::fromLocal8Bit(argv[i]);
    const Exit status = dispatch(arguments, argv);
    if (std::fflush(stdout) != 0 || std::ferror(stdout))
        throw InputError{.cause = "The results could not be written to standard output.",
                         .remedy = "Check that the disk has free space."};
    return status;
} catch (const Cancelled&) {
    // Caught only so that the stack unwinds: ~SignalHandler() ends the process before this line is reached.
    return Exit::Refused;
} catch (const UsageError& error) {
    printMessage(error.message + " See shadowlab --help.");
    return Exit::WrongUsage;
} catch (const InputError& error) {
    printMessage(error.message());
    return Exit::Refused;
} catch (const GraphicsUnavailable& error) {
    printMessage(error.message());
    return Exit::NoGraphics;
} catch (const std::bad_alloc&) {
    printMessage("There is not enough memory for this.");
    return Exit::Refused;
}

} // namespace shadowlab
