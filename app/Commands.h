#pragma once

#include "app/Application.h"
#include "app/Options.h"

namespace shadowlab {

struct Command {
    QString name; ///< Empty for the window.
    QString arguments;
    QString summary;
    QStringList options;
    Exit (*run)(const Options& options);
    ApplicationType applicationType = ApplicationType::Core;
};

Command windowCommand();
Command renderCommand();
Command passesCommand();
Command probeCommand();
Command compareCommand();
Command inspectCommand();
Command benchCommand();
Command settingsCommand();
Command lessonCommand();
Command gradeCommand();

/// Creates the application object, runs the command named in `argv`, and prints any error.
Exit runCommandLine(int argc, char** argv, const QString& version);

} // namespace shadowlab
