#pragma once

#include "lessons/SourceSpan.h"

#include <md4c.h>

#include <vector>

namespace shadowlab {

/// A `{{quantity}}`, whose name is the group "quantity".
inline const QString quantityPattern = R"(\{\{ *(?<quantity>[a-z][\w.:]*) *\}\})";

/// One step of md4c's traversal of a text.
struct MarkdownEvent {
    enum class Kind { EnterBlock, LeaveBlock, EnterSpan, LeaveSpan, Text, Formula, DisplayFormula, Quantity, Term };

    Kind kind;
    int type = 0;    ///< The MD_BLOCKTYPE or MD_SPANTYPE.
    SourceSpan span; ///< The text without its delimiters, or a fenced block's label.

    bool enters(MD_BLOCKTYPE block) const { return kind == Kind::EnterBlock && type == int(block); }
    bool leaves(MD_BLOCKTYPE block) const { return kind == Kind::LeaveBlock && type == int(block); }
};

enum class MarkdownScope {
    File,   ///< Has headings. Formulas, quantities and terms are left as text.
    Blocks, ///< The text under one heading.
    Inline  ///< The text within one paragraph.
};

/// Parses the subset of Markdown in docs/lesson-format.md. Any other markup is reported as text.
std::vector<MarkdownEvent> parseMarkdown(const SourceSpan& source, MarkdownScope scope);

} // namespace shadowlab
