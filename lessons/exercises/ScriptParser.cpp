#include "lessons/exercises/ScriptParser.h"

#include <QRegularExpression>

namespace shadowlab {
namespace {

/// The file and line of `offset`, counted from the last `#line` directive before it.
std::pair<QString, int> locateOffset(const ShaderSource& source, qsizetype offset)
{
    const qsizetype directive = source.text.lastIndexOf("#line ", offset);
    const QString text = source.text.mid(directive, offset - directive);
    return source.locateLine(0, text.section(' ', 1, 1).toInt() + int(text.count('\n')) - 1);
}

QStringList parseArguments(const QString& text, const QHash<QString, QString>& constants)
{
    static const QRegularExpression castOrSpace(R"((?:static_cast<)?\b(?:GL[a-z]+|unsigned|int)\b>?|[()\s])");
    QStringList arguments = QString(text).remove(castOrSpace).split(',', Qt::SkipEmptyParts);
    for (QString& argument : arguments)
        argument = constants.value(argument, argument);
    return arguments;
}

} // namespace

ScriptFunctions parseScript(const QString& mainFile, ShaderOverrides files)
{
    static const QRegularExpression statement(
        R"(#line .*|(?|#define[ \t]+(?<constant>\w+)[ \t]+(?<value>.+)|)"
        R"((?:\w+[ \t]+){1,5}(?<constant>\w+)\s*=(?<value>[^;,]+);)|)"
        R"((?:static\s+|inline\s+)*void\s+(?<function>\w+)\s*\(\s*(?:void\s*)?\)\s*(?:;|(?<open>\{))|)"
        R"((?<callee>\w+)\s*(?<arguments>\((?:[^();]++|(?&arguments))*\))\s*;|(?<close>\})|;|(?<unexpected>\S.{0,40}))");
    for (auto& [name, text] : files)
        text = stripComments(text);
    const ShaderSource source = ShaderSource::concatenateFiles({mainFile}, files);
    ScriptFunctions functions{{QString(), {}}};
    std::map<QString, QHash<QString, QString>> constantsByFile;
    QString function;
    for (const QRegularExpressionMatch& match : statement.globalMatch(source.text)) {
        const auto [file, line] = locateOffset(source, match.capturedStart());
        QHash<QString, QString>& constants = constantsByFile[file];
        if (match.hasCaptured("open")) {
            if (!function.isEmpty())
                throw CompileDiagnostic{file, line, QString("The } that ends %1() is missing.").arg(function)};
            function = match.captured("function");
            if (!functions.try_emplace(function).second)
                throw CompileDiagnostic{file, line, function + "() is defined twice."};
        } else if (match.hasCaptured("callee")) {
            functions[function].push_back(
                {match.captured("callee"), parseArguments(match.captured("arguments"), constants), file, line});
        } else if (match.hasCaptured("constant")) {
            const QString value = parseArguments(match.captured("value"), constants).join(',');
            constants[match.captured("constant")] = value;
        } else if (match.hasCaptured("close") && !function.isEmpty()) {
            function.clear();
        } else if (match.hasCaptured("close") || match.hasCaptured("unexpected")) {
            throw CompileDiagnostic{
                file, line,
                QString("\"%1\" is not a call that ends with a semicolon.").arg(match.captured().trimmed())};
        }
    }
    if (!function.isEmpty())
        throw CompileDiagnostic{.message = QString("The } that ends %1() is missing.").arg(function)};
    return functions;
}

} // namespace shadowlab
