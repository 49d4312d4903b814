#pragma once

#include "renderer/gl/Handle.h"

#include <cstdint>

namespace shadowlab {

/// An OpenGL query object.
class Query {
public:
    /// The query is active for as long as this lives, so a cancelled frame leaves none active.
    class Scope {
    public:
        Scope(const Query& query, GLenum target) : m_target(target) { glBeginQuery(target, query.m_query.name()); }
        ~Scope() { glEndQuery(m_target); }
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;

    private:
        GLenum m_target;
    };

    /// Records the time, in nanoseconds, at which the commands so far complete.
    void recordTimestamp() const { glQueryCounter(m_query.name(), GL_TIMESTAMP); }

    /// Blocks until the result is available.
    std::uint64_t getResult() const
    {
        GLuint64 value = 0;
        glGetQueryObjectui64v(m_query.name(), GL_QUERY_RESULT, &value);
        return value;
    }

private:
    GlQuery m_query;
};

} // namespace shadowlab
