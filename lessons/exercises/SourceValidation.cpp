#include "lessons/exercises/SourceValidation.h"

#include "lessons/ReplaceMatches.h"
#include "renderer/core/UnicodeDiagnostics.h"

namespace shadowlab {
namespace {

QString transformComments(const QString& text, const std::function<QString(QString)>& transform)
{
    static const QRegularExpression comment(R"(/{2}.*|/\*[\s\S]*?(?:\*/|\z))");
    return replaceMatches(text, comment,
                          [&](const QRegularExpressionMatch& match) { return transform(match.captured()); });
}

} // namespace

QString CompileDiagnostic::toString() const
{
    return file.isEmpty() ? message : QString("%1, line %2: %3").arg(file, QString::number(line), message);
}

CompileDiagnostics parseDriverLog(const ShaderError& error)
{
    // Each alternative captures the source-string number and the line.
    static const QRegularExpression errorLine(R"(^(?|(\d+):(\d+)\(\d+\): (?:preprocessor )?error:)" // Mesa
                                              R"(|(\d+)\((\d+)\) : (?:fatal )?error \w+:)"          // NVIDIA
                                              R"(|ERROR: (\d+):(\d+):(?: error\(#\d+\))?))"         // AMD, Intel, Apple
                                              R"((?! '' : compilation terminated)(.*))",
                                              QRegularExpression::MultilineOption);
    const QString log = QString(error.log).replace('`', '\'');
    CompileDiagnostics diagnostics;
    for (const QRegularExpressionMatch& match : errorLine.globalMatch(log)) {
        const auto [file, line] = error.source.locateLine(match.captured(1).toInt(), match.captured(2).toInt());
        diagnostics.push_back({file, line, match.captured(3).trimmed()});
    }
    if (diagnostics.empty())
        diagnostics.push_back({.message = log.simplified()});
    return diagnostics;
}

QString normalizeCode(const QString& file, QString text)
{
    if (text.size() > maxCodeLength)
        throw CompileDiagnostic{file, 1, QString("It is longer than the limit of %1 characters.").arg(maxCodeLength)};
    static const QRegularExpression invisible(R"([\x00\x1a\x{200b}\x{feff}])"), lineEnding("\r\n?"),
        directive(R"(^[ \t]*#[ \t]*(version|line)\b[\w \t]*)", QRegularExpression::MultilineOption),
        unsafeInComment(R"([^\t\n -~]|\\)"), nonAscii(R"([^\x00-\x7f])");
    text.remove(invisible).replace(lineEnding, "\n").replace(QChar::Nbsp, ' ').remove(directive);
    text = transformComments(text, [](QString comment) { return comment.replace(unsafeInComment, "?"); });
    if (const QRegularExpressionMatch match = nonAscii.match(text); match.hasMatch()) {
        const char32_t codePoint = match.captured().toUcs4().first();
        throw CompileDiagnostic{file, int(text.left(match.capturedStart()).count('\n')) + 1,
                                describeCharacter(codePoint) + " is not allowed outside a comment. " +
                                    suggestAsciiReplacement(codePoint)};
    }
    return text;
}

QString describeNoBreakSpace(const QString& code)
{
    const QString stripped = stripComments(code);
    const qsizetype offset = stripped.indexOf(QChar::Nbsp);
    if (offset < 0)
        return {};
    return QString("Line %1 has %2. It was read as a space, but other compilers reject it.")
        .arg(stripped.left(offset).count('\n') + 1)
        .arg(describeCharacter(QChar::Nbsp));
}

QString stripComments(const QString& code)
{
    return transformComments(code, [](const QString& comment) { return ' ' + QString(comment.count('\n'), '\n'); });
}

} // namespace shadowlab
