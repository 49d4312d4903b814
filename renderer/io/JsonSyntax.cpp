#include "renderer/io/JsonSyntax.h"

#include "renderer/core/InputError.h"
#include "renderer/core/UnicodeDiagnostics.h"

#include <QJsonArray>

#include <map>
#include <vector>

namespace shadowlab {
namespace {

/// Calls `visit(token, line)` for each string literal, with its quotes, and for each byte outside the literals.
template <class Visitor>
void forEachToken(QByteArrayView json, int line, Visitor visit)
{
    for (qsizetype begin = 0, end = 0; begin < json.size(); begin = ++end) {
        if (json[begin] == '"')
            for (++end; end < json.size() && json[end] != '"';)
                end += json[end] == '\\' ? 2 : 1;
        const QByteArrayView token = json.sliced(begin, std::min(end + 1, json.size()) - begin);
        visit(token, line);
        line += int(token.count('\n'));
    }
}

InputError makeLineError(int line, const QString& cause, const QString& remedy)
{
    return {{}, QString("line %1").arg(line), cause, remedy};
}

/// Qt reports these as, for example, "illegal number", which does not help with a character that looks right.
void rejectForeignSyntax(const QByteArray& json, int firstLine, int lastLine)
{
    forEachToken(json, firstLine, [&](QByteArrayView token, int line) {
        if (line > lastLine)
            return;
        const QByteArrayView rest(token.begin(), json.end());
        if (rest.startsWith("//") || rest.startsWith("/*") || rest.startsWith('#'))
            throw makeLineError(line, "JSON does not allow a comment.", "Delete it.");
        if (uchar(token.front()) < 0x80)
            return;
        const char32_t character = QString::fromUtf8(rest.first(std::min<qsizetype>(rest.size(), 4))).toUcs4().first();
        throw makeLineError(line,
                            QString("%1 is not valid in JSON outside a string.").arg(describeCharacter(character)),
                            suggestAsciiReplacement(character));
    });
}

/// Qt keeps only the last value of a duplicate key. `json` must be valid.
void rejectDuplicateKeys(const QByteArray& json, int firstLine)
{
    std::vector<std::map<QString, int>> keyLines; // One map for each open object.
    QByteArrayView lastString;
    forEachToken(json, firstLine, [&](QByteArrayView token, int line) {
        if (token.front() == '"') {
            lastString = token;
        } else if (token.front() == '{') {
            keyLines.emplace_back();
        } else if (token.front() == '}') {
            keyLines.pop_back();
        } else if (token.front() == ':') {
            const QString key = QJsonDocument::fromJson('[' + lastString.toByteArray() + ']')[0].toString();
            if (const auto [entry, isNew] = keyLines.back().try_emplace(key, line); !isNew)
                throw makeLineError(line,
                                    QString("The key \"%1\" is repeated: this object already has it on line %2.")
                                        .arg(key.left(80), QString::number(entry->second)),
                                    "Merge the two values, or delete one.");
        }
    });
}

} // namespace

QJsonDocument parseJson(const QString& text, int firstLine)
{
    if (text.trimmed().isEmpty())
        throw InputError{.cause = "It is empty."};
    const QByteArray json = text.toUtf8();
    QJsonParseError error{};
    const QJsonDocument document = QJsonDocument::fromJson(json, &error);
    if (error.error == QJsonParseError::NoError) {
        rejectDuplicateKeys(json, firstLine);
        return document;
    }
    // The offset is either that of the unexpected byte, or one past it.
    const auto countLines = [&](qsizetype end) { return int(json.left(std::max<qsizetype>(end, 0)).count('\n')); };
    rejectForeignSyntax(json, firstLine, firstLine + countLines(error.offset));
    const int lineIndex = countLines(error.offset - 1);
    const qsizetype lineStart = json.left(std::max(error.offset - 1, 0)).lastIndexOf('\n') + 1;
    const QString excerpt = QString::fromUtf8(json.mid(std::max<qsizetype>(lineStart, error.offset - 20), 40))
                                .section('\n', 0, 0)
                                .trimmed();
    const QString confusable = describeConfusableCharacter(text.section('\n', std::max(lineIndex - 1, 0), lineIndex));
    throw makeLineError(
        firstLine + lineIndex, QString("This is not valid JSON: %1, near `%2`.").arg(error.errorString(), excerpt),
        QString("Look there for a missing or extra comma, bracket or straight double quote. " + confusable));
}

QString describeConfusableCharacter(const QString& text)
{
    for (const char32_t character : text.toUcs4())
        if (findAsciiReplacement(character))
            return QString("The text contains %1. %2")
                .arg(describeCharacter(character), suggestAsciiReplacement(character));
    return {};
}

} // namespace shadowlab
