#pragma once

#include "lessons/SourceSpan.h"
#include "renderer/io/JsonField.h"

#include <functional>
#include <map>
#include <vector>

// The structure of a lesson or exercise file. Every function here throws InputError, with the line.
namespace shadowlab {

/// A heading, and the text up to the next.
struct MarkdownSection {
    int level = 0; ///< The number of #, or 0 before the first heading.
    SourceSpan heading;
    SourceSpan body;                      ///< Empty lines replace `blocks`, which preserves line numbers.
    std::map<QString, SourceSpan> blocks; ///< The fenced blocks with a requested label, by that label.

    void allowOnlyBlocks(const QStringList& labels) const;
    std::optional<SourceSpan> findBlock(const QString& label) const;
    SourceSpan requireBlock(const QString& label) const;
};

/// The first section has level 0.
std::vector<MarkdownSection> parseSections(const QString& markdown, const QStringList& blockLabels = {});
/// The format that `frontMatter` declares, which must not exceed `maxFormat`.
int readFormat(const SourceSpan& frontMatter, int maxFormat);
/// Checks the format in the front matter, and returns the sections from the title on.
std::vector<MarkdownSection> parseDocument(const QString& markdown, const QStringList& blockLabels, int maxFormat);

/// An error from `read` is reported at the line of the word that it quotes, or else of its top-level key.
void readJsonBlock(const SourceSpan& block, const std::function<void(const JsonField&)>& read);

struct MarkdownList {
    SourceSpan introduction;
    std::vector<SourceSpan> items; ///< Each runs from after its marker to the next item.
};

MarkdownList parseList(const SourceSpan& source);

} // namespace shadowlab
