#include "lessons/Glossary.h"

#include "lessons/MarkdownParser.h"
#include "renderer/core/NameLookup.h"
#include "renderer/io/Files.h"

namespace shadowlab {

const std::vector<Term>& glossary()
{
    static const std::vector<Term> all = [] {
        std::vector<Term> terms;
        for (const MarkdownSection& section : parseSections(readText(":/lessons/glossary.md")))
            if (section.level == 2)
                terms.push_back({section.heading.text, section.body});
        return terms;
    }();
    return all;
}

const Term& findTerm(const QString& text)
{
    const QString key = text.simplified().toLower();
    for (const Term& term : glossary())
        if (const QString name = term.name.toLower(); key == name || key == name + 's' || key == name + "es")
            return term;
    return findNamed(glossary(), key, &Term::name, "glossary term");
}

} // namespace shadowlab
