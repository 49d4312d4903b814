#pragma once

#include "lessons/SourceSpan.h"

#include <vector>

namespace shadowlab {

struct Term {
    QString name;
    SourceSpan definition;

    QString anchor() const { return "term-" + name.toLower().replace(' ', '-'); }
};

/// The entries of `lessons/glossary.md`.
const std::vector<Term>& glossary();

/// Ignores case and a plural ending. Throws InputError, with the nearest name.
const Term& findTerm(const QString& text);

} // namespace shadowlab
