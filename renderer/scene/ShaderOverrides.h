#pragma once

#include <QString>

#include <functional>
#include <map>
#include <memory>

namespace shadowlab {

/// Source text that replaces files in `shaders/`, keyed by file name.
using ShaderOverrides = std::map<QString, QString>;

struct Pass;
/// Changes each of a technique's passes after it is planned. Null changes nothing.
using PassOverride = std::shared_ptr<const std::function<void(Pass&)>>;

} // namespace shadowlab
