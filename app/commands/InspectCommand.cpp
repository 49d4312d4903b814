#include "app/Commands.h"

#include "renderer/import/ModelReport.h"
#include "renderer/io/OpenFile.h"

#include <QJsonArray>

namespace shadowlab {
namespace {

ModelReport inspectScene(const QString& path)
{
    Assets assets(terminalProgress());
    ModelReport report = buildModelReport(openFile(path, assets).scene);
    QStringList warnings = report.fields["warnings"].toVariant().toStringList(), more;
    for (const QString& warning : assets.warnings())
        if (std::ranges::none_of(warnings, [&](const QString& known) { return warning.endsWith(known); }))
            more << warning;
    if (!more.isEmpty())
        report.sections.push_back({"Scene file", more});
    report.fields["warnings"] = QJsonArray::fromStringList(warnings + more);
    return report;
}

Exit inspect(const Options& options)
{
    const QString path = options.file();
    if (path.isEmpty())
        throw UsageError{"inspect needs a FILE."};
    if (detectFileKind(path) == FileKind::Image)
        throw InputError{.file = path,
                         .cause = "This is an image, and FILE must be a scene file, a model or a Racer track."};
    const ModelReport report =
        detectFileKind(path) == FileKind::Scene ? inspectScene(path) : inspectFile(path, terminalProgress());
    if (options.has("json"))
        printJson(report.toJson());
    else
        printLine(report.toText());
    return Exit::Done;
}

} // namespace

Command inspectCommand()
{
    return {"inspect",
            "FILE",
            "Say what a file holds and what is wrong with it.",
            {"technique", "set", "size", "json"},
            inspect};
}

} // namespace shadowlab
