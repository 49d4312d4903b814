#include "renderer/gl/ShaderSource.h"

#include <QDir>
#include <QFile>
#include <QRegularExpression>

#include <algorithm>

namespace shadowlab {
namespace {

void appendFile(ShaderSource& source, const QString& name, const ShaderOverrides& overrides)
{
    if (source.files.contains(name))
        return;
    const QStringList lines = readShaderFile(name, overrides).split('\n');
    const qsizetype lineOffset = source.lineOffsets.last();
    source.files << name;
    source.lineOffsets << lineOffset + lines.size();
    const auto setNextLine = [&, sourceString = source.files.size()](qsizetype line) {
        source.text += QString("#line %1 %2\n").arg(lineOffset + line).arg(sourceString);
    };

    setNextLine(1);
    for (qsizetype i = 0; i < lines.size(); ++i) {
        const bool isInclude = lines[i].startsWith("#include");
        if (isInclude)
            appendFile(source, lines[i].section('"', 1, 1), overrides);
        else
            source.text += lines[i] + '\n';
        // The preprocessor counts the lines of a skipped branch, but ignores the #line directives in it.
        if (isInclude || lines[i].startsWith("#el") || lines[i].startsWith("#endif"))
            setNextLine(i + 2);
    }
}

/// A shader's name is unique, so it is given without its directory. Empty if there is no such file.
QString findShaderPath(const QString& name)
{
    static const QStringList directories = QDir(":/shaders").entryList(QDir::Dirs);
    for (const QString& directory : directories)
        if (const QString path = ":/shaders/" + directory + '/' + name; QFile::exists(path))
            return path;
    return {};
}

} // namespace

bool isBuiltInShader(const QString& name)
{
    return !findShaderPath(name).isEmpty();
}

QString readShaderFile(const QString& name, const ShaderOverrides& overrides)
{
    if (const auto edited = overrides.find(name); edited != overrides.end())
        return edited->second;
    QFile file(findShaderPath(name));
    if (file.fileName().isEmpty() || !file.open(QIODevice::ReadOnly))
        throw InputError{.file = name, .cause = "There is no such shader."};
    return QString::fromUtf8(file.readAll());
}

ShaderSource ShaderSource::assemble(const QString& name, const QStringList& defines, const ShaderOverrides& overrides)
{
    ShaderSource source{.text = "#version 330 core\n"};
    for (const QString& define : defines)
        source.text += "#define " + define + '\n';
    appendFile(source, name, overrides);
    return source;
}

ShaderSource ShaderSource::concatenateFiles(const QStringList& names, const ShaderOverrides& overrides)
{
    ShaderSource source;
    for (const QString& name : names)
        appendFile(source, name, overrides);
    return source;
}

std::pair<QString, int> ShaderSource::locateLine(int sourceString, int line) const
{
    const qsizetype index =
        sourceString > 0 ? sourceString - 1 : std::ranges::lower_bound(lineOffsets, line) - lineOffsets.begin() - 1;
    return {files.value(index), int(line - lineOffsets.value(index))};
}

bool ShaderSource::declaresUniform(std::string_view name) const
{
    return text.contains(QRegularExpression("\\buniform \\w+ " + QString::fromLatin1(name) + "\\b"));
}

} // namespace shadowlab
