#pragma once

#include "renderer/frame/Pass.h"

#include <QMap>
#include <QSet>

#include <span>

namespace shadowlab {

/// Simulates the OpenGL state calls that listings of stencil algorithms use. The state starts as OpenGL's initial
/// one, except that blending starts additive. Every function throws InputError for an unsupported argument.
class GlStateModel {
public:
    void call(const QString& function, const QStringList& arguments);
    /// Returns the state for one draw, which includes the clears since the draw before.
    GlStateModel draw();

    void applyTo(Pass& pass) const;
    /// The effective value of `parameter` as the name of a constant, such as "GL_LEQUAL" for "GL_DEPTH_FUNC".
    QString query(const QString& parameter) const;

private:
    struct StencilFace {
        Compare compare = Compare::Always;
        int reference = 0;
        StencilOp onStencilFail = StencilOp::Keep;
        StencilOps ops;
        bool write = true;
    };
    /// Grouped as glPushAttrib groups them.
    struct Attributes {
        QSet<QString> enabled{"GL_BLEND"};
        struct {
            bool write = true, hasDrawBuffer = true;
            Blend blend = Blend::Add;
        } color;
        struct {
            Compare compare = Compare::Less;
            bool write = true;
        } depth;
        struct {
            Face culled = Face::Back;
            bool frontIsClockwise = false;
            PolygonOffset offset;
        } polygon;
        struct {
            std::array<StencilFace, 2> faces; ///< Front and back.
            bool backIsActive = false;
            int clearValue = 0;
        } stencil;
    };
    using Functions = QMap<QString, std::pair<int, std::function<void()>>>;

    /// By name: the number of parameters, and the implementation.
    Functions bindFunctions(const QStringList& arguments);
    bool isEnabled(const QString& capability) const { return m_state.enabled.contains(capability); }
    bool writesColor() const { return m_state.color.write && m_state.color.hasDrawBuffer; }
    void setEnabled(const QString& capability, bool enabled);
    /// `faces` is empty for a call that has no face parameter.
    std::span<StencilFace> selectFaces(const QString& faces);
    void setStencilFunction(const QString& faces, const QStringList& arguments);
    void setStencilOps(const QString& faces, const QStringList& arguments);
    void setStencilMask(const QString& faces, const QString& mask);
    void clear(const QString& buffers);
    void popAttributes();
    /// The state of the faces that are front and back in the mesh, which glFrontFace and culling select.
    std::pair<StencilFace, StencilFace> resolveFaces() const;

    Attributes m_state;
    std::vector<std::pair<QString, Attributes>> m_attributeStack;
    Clear m_pendingClear;
};

} // namespace shadowlab
