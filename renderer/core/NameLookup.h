#pragma once

#include "renderer/core/InputError.h"

#include <functional>

namespace shadowlab {

/// Returns the item of `list` with this `name`, or throws InputError with the closest name. `kind` names the item type
/// in the message.
template <class List, class Name>
const auto& findNamed(const List& list, const QString& name, Name getName, const QString& kind)
{
    QStringList names;
    for (const auto& item : list)
        names << std::invoke(getName, item);
    if (!names.contains(name))
        throw InputError{.cause = QString("There is no %1 \"%2\".").arg(kind, name),
                         .remedy = suggestName(name, names)};
    return list[names.indexOf(name)];
}

} // namespace shadowlab
