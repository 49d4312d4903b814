#pragma once

#include "renderer/gl/Program.h"
#include "renderer/gl/ProgramDesc.h"

namespace shadowlab {

/// Compiles each program once.
class ProgramCache {
public:
    /// Throws ShaderError.
    const Program& get(const ProgramDesc& description, const ShaderOverrides& overrides);
    /// The files that its programs were built from, with all that they include.
    QStringList getSourceFiles() const;
    /// Every keystroke in the shader editor makes new programs, so those with overrides are evicted when unused.
    void dropUnused();

private:
    struct Entry {
        Entry(const ProgramDesc& description, const ShaderOverrides& overrides) : program(description, overrides) {}

        Program program;
        bool isUsed = true;
    };

    std::map<std::pair<ProgramDesc, ShaderOverrides>, Entry> m_entries;
};

} // namespace shadowlab
