#include "lessons/exercises/AnswerIsolation.h"
#include "renderer/gl/ShaderMigration.h"

#include "lessons/exercises/SourceValidation.h"

#include <QRegularExpression>

#include <set>

namespace shadowlab {
namespace {

QRegularExpression makeWordPattern(const QString& alternatives)
{
    return QRegularExpression(QRegularExpression::anchoredPattern(alternatives));
}

bool isGlslType(const QString& word)
{
    static const auto pattern = makeWordPattern("void|bool|u?int|float|[biu]?vec[234]?|mat([234](x[234])?)?|[iu]?"
                                                "sampler([123]D|Cube|Buffer)(Rect|MS|Array|Shadow)*");
    return word.contains(pattern);
}

bool isGlslFunction(const QString& word)
{
    static const auto pattern = makeWordPattern(
        "radians|degrees|a?(sin|cos|tan)h?|pow|(exp|log)2?|(inverse)?sqrt|abs|sign|floor|trunc|round(Even)?|ceil|fract|"
        "modf?|min|max|clamp|mix|(smooth)?step|isnan|isinf|floatBitsTo(Int|Uint)|u?intBitsToFloat|length|distance|dot|"
        "cross|normalize|faceforward|reflect|refract|matrixCompMult|outerProduct|transpose|determinant|inverse|"
        "(less|greater)Than(Equal)?|equal|notEqual|any|all|not|dFd[xy]|fwidth|noise[1-4]|fma|textureSize|"
        "texelFetch(Offset)?|(texture|shadow[12]D)([123]D|Cube)?(Proj)?(Lod|Grad|Gather)?(Offsets?)?");
    return word.contains(pattern);
}

/// A swizzle cannot be told from a variable without parsing, so both keep their names. So does `t1`, which a macro
/// may paste from `t`.
bool isKeywordOrSwizzle(const QString& word)
{
    static const auto pattern = makeWordPattern(
        "const|uniform|layout|centroid|flat|smooth|noperspective|invariant|in|out|inout|attribute|varying|struct|"
        "precision|(low|medium|high)p|if|else|switch|case|default|for|while|do|break|continue|return|discard|true|"
        R"(false|defined|(gl|GL)_\w+|__(LINE|FILE|VERSION)__|([xyzw]{1,4}|[rgba]{1,4}|[stpq]{1,4})\d*)");
    return word.contains(pattern) || isGlslType(word);
}

bool isIdentifier(const QString& token)
{
    return token.startsWith('_') || (!token.isEmpty() && token.front().isLetter());
}

struct GlslTokens {
    QStringList words; ///< A directive's name is one token with its `#`.
    QList<qsizetype> offsets;

    explicit GlslTokens(const QString& code)
    {
        static const QRegularExpression token(
            R"((?:/{2}.*|/\*[\s\S]*?\*/|#[ \t]*(?:extension|pragma|error).*)(*SKIP)(*FAIL)|##|)"
            R"(#[ \t]*\w+|\.?\d[\w.]*|\w+|\S)");
        for (const QRegularExpressionMatch& match : token.globalMatch(code)) {
            words << match.captured().simplified().remove(' ');
            offsets << match.capturedStart();
        }
    }

    /// The number of commas between the parentheses after token `index`, or -1 if it is not a call.
    int countArgumentCommas(qsizetype index) const
    {
        if (words.value(index + 1) != "(")
            return -1;
        int commaCount = 0, depth = 1;
        for (qsizetype i = index + 2; i < words.size() && depth > 0; ++i) {
            depth += int(words[i] == "(") - int(words[i] == ")");
            commaCount += depth == 1 && words[i] == ",";
        }
        return commaCount;
    }
};

/// The identifiers outside parameter lists and function bodies.
QSet<QString> findGlobalNames(const QString& code)
{
    const QStringList words = GlslTokens(code).words;
    QSet<QString> names;
    int depth = 0;
    for (qsizetype i = 0; i < words.size(); ++i) {
        if (words[i] == "(" || (words[i] == "{" && (depth > 0 || words.value(i - 1) == ")")))
            ++depth;
        else if (depth > 0)
            depth -= words[i] == ")" || words[i] == "}";
        else if (isIdentifier(words[i]))
            names << words[i];
    }
    return names;
}

QSet<QString> findUndeclaredFunctions(const QStringList& words)
{
    QSet<QString> called, declared;
    for (qsizetype i = 1; i < words.size(); ++i) {
        const QString& previous = words[i - 1];
        if (previous == "#define" || (isIdentifier(previous) && previous != "return" && previous != "else"))
            declared << words[i];
        else if (words.value(i + 1) == "(" && isIdentifier(words[i]) && !isGlslFunction(words[i]))
            called << words[i];
    }
    return called - declared;
}

/// An unset sampler reads texture unit 0, so renaming it would not keep it from the shadow map.
void rejectSamplerUniforms(const QString& code, const GlslTokens& tokens)
{
    const QStringList& words = tokens.words;
    const auto isSamplerName = [&](qsizetype i) {
        return words.value(i - 1).contains("sampler") && isGlslType(words[i - 1]);
    };
    for (qsizetype i = 2; i < words.size(); ++i) {
        if (!isSamplerName(i) || !words.mid(std::max<qsizetype>(i - 3, 0), 2).contains("uniform"))
            continue;
        // If the next occurrence is a parameter, that hides the uniform.
        if (const qsizetype next = words.indexOf(words[i], i + 1); next >= 0 && !isSamplerName(next))
            throw CompileDiagnostic{
                glslAnswerFile, int(code.left(tokens.offsets[i]).count('\n')) + 1,
                QString("No texture is bound to the uniform %1. Use the function's parameters.").arg(words[i])};
    }
}

} // namespace

QSet<QString> findInterfaceNames(const QString& starterCode, const ShaderOverrides& frames)
{
    const QString marker = "@";
    QSet<QString> names = findGlobalNames(starterCode);
    ShaderOverrides files{{glslAnswerFile, marker}};
    for (const auto& [file, text] : frames)
        files[migrateShaderName(file)] = migrateShaderText(file, text, names.values());
    for (const auto& [file, text] : frames) {
        const QStringList words =
            GlslTokens(ShaderSource::concatenateFiles({migrateShaderName(file)}, files).text).words;
        if (const qsizetype answerIndex = words.indexOf(marker); answerIndex >= 0)
            names += QSet<QString>(words.begin(), words.begin() + answerIndex) + findUndeclaredFunctions(words);
    }
    // An answer to a format 1 exercise calls the functions that its frame shares by their former names.
    for (const QString& formerName : findFormerFunctionNames(names.values()))
        names << formerName;
    // The starter code's types and keywords are not the exercise's own, and a macro must not redefine them for a frame.
    names.removeIf([](const QString& name) { return isGlslType(name) || name == "const"; });
    return names;
}

QString isolateAnswer(const QString& code, const QSet<QString>& interfaceNames)
{
    const GlslTokens tokens(code);
    const QStringList& words = tokens.words;
    rejectSamplerUniforms(code, tokens);

    // An answer may reuse a built-in function's name, as in `float step;`. Only the uses of that arity are its own.
    std::set<std::pair<QString, int>> redeclaredBuiltIns;
    for (qsizetype i = 1; i < words.size(); ++i)
        if (isGlslFunction(words[i]) && isGlslType(words[i - 1]))
            redeclaredBuiltIns.emplace(words[i], tokens.countArgumentCommas(i));

    QString isolated = code + '\n';
    for (qsizetype i = words.size() - 1; i >= 0; --i) {
        const QString& word = words[i];
        if (!isIdentifier(word) || interfaceNames.contains(word))
            continue;
        if (isGlslFunction(word) ? redeclaredBuiltIns.contains({word, tokens.countArgumentCommas(i)})
                                 : !isKeywordOrSwizzle(word))
            isolated.insert(tokens.offsets[i], answerPrefix);
        else if (words.value(i - 1) == "#define")
            isolated += "#undef " + word + '\n';
    }
    return isolated;
}

} // namespace shadowlab
