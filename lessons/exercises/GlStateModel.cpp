#include "lessons/exercises/GlStateModel.h"

#include "renderer/core/InputError.h"
#include "renderer/frame/GlNames.h"

#include <QRegularExpression>

namespace shadowlab {
namespace {

/// Each capability that has an effect, with the attribute group that saves it.
const QMap<QString, QString> capabilityGroups{{"GL_BLEND", "GL_COLOR_BUFFER_BIT"},
                                              {"GL_CULL_FACE", "GL_POLYGON_BIT"},
                                              {"GL_DEPTH_CLAMP", "GL_TRANSFORM_BIT"},
                                              {"GL_DEPTH_TEST", "GL_DEPTH_BUFFER_BIT"},
                                              {"GL_POLYGON_OFFSET_FILL", "GL_POLYGON_BIT"},
                                              {"GL_STENCIL_TEST", "GL_STENCIL_BUFFER_BIT"},
                                              {"GL_STENCIL_TEST_TWO_SIDE", "GL_STENCIL_BUFFER_BIT"}};

int findConstantIndex(const QString& argument, const QStringList& names)
{
    if (!names.contains(argument))
        throw InputError{.cause = argument + " cannot be used here.", .remedy = suggestName(argument, names)};
    return int(names.indexOf(argument));
}

template <class Enum>
Enum parseEnum(const QString& argument, Enum last)
{
    QStringList names;
    for (int i = 0; i <= int(last); ++i)
        names << glName(Enum(i)).name;
    return Enum(findConstantIndex(argument, names));
}

bool parseBoolean(const QString& argument)
{
    return findConstantIndex(argument, {"GL_FALSE", "GL_TRUE", "false", "true", "0", "1", "FALSE", "TRUE"}) % 2 == 1;
}

float parseFloat(const QString& argument)
{
    bool isNumber = false;
    const float value = argument.toLower().remove('f').toFloat(&isNumber);
    if (!isNumber)
        throw InputError{.cause = argument + " is not a number."};
    return value;
}

/// The low eight bits, which are all that the stencil buffer has.
int parseStencilBits(const QString& argument)
{
    bool isNumber = false;
    const qlonglong value =
        argument.toLower().replace("uint_max", "255").remove('~').remove('u').remove('l').toLongLong(&isNumber, 0);
    if (!isNumber)
        throw InputError{.cause = argument + " is not an integer such as 0 or 0xFF."};
    return int((argument.startsWith('~') ? ~value : value) & 0xFF);
}

Blend parseBlendFunction(const QString& source, const QString& destination)
{
    const QMap<QString, Blend> functions{{"GL_ONE, GL_ONE", Blend::Add},
                                         {"GL_SRC_ALPHA, GL_ONE", Blend::Add},
                                         {"GL_ONE_MINUS_DST_ALPHA, GL_ONE", Blend::Add},
                                         {"GL_ONE, GL_ZERO", Blend::Off},
                                         {"GL_DST_COLOR, GL_ZERO", Blend::Multiply},
                                         {"GL_ZERO, GL_SRC_COLOR", Blend::Multiply},
                                         {"GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA", Blend::Alpha}};
    return functions.values()[findConstantIndex(source + ", " + destination, functions.keys())];
}

} // namespace

GlStateModel::Functions GlStateModel::bindFunctions(const QStringList& arguments)
{
    const auto choose = [&](const QStringList& names) { return findConstantIndex(arguments[0], names); };
    auto& [enabled, color, depth, polygon, stencil] = m_state;
    return {{"glEnable", {1, [&] { setEnabled(arguments[0], true); }}},
            {"glDisable", {1, [&] { setEnabled(arguments[0], false); }}},
            {"glClear", {1, [&] { clear(arguments[0]); }}},
            {"glPushAttrib", {1, [&] { m_attributeStack.emplace_back(arguments[0], m_state); }}},
            {"glPopAttrib", {0, [&] { popAttributes(); }}},
            {"glColorMask", {4, [&] { color.write = std::ranges::count_if(arguments.first(3), parseBoolean) == 3; }}},
            {"glDrawBuffer",
             {1, [&, choose] { color.hasDrawBuffer = choose({"GL_NONE", "GL_BACK", "GL_COLOR_ATTACHMENT0"}) > 0; }}},
            {"glBlendFunc", {2, [&] { color.blend = parseBlendFunction(arguments[0], arguments[1]); }}},
            {"glBlendEquation", {1, [choose] { choose({"GL_FUNC_ADD"}); }}},
            {"glDepthFunc", {1, [&] { depth.compare = parseEnum(arguments[0], Compare::Always); }}},
            {"glDepthMask", {1, [&] { depth.write = parseBoolean(arguments[0]); }}},
            {"glCullFace", {1, [&, choose] { polygon.culled = Face(1 + choose({"GL_FRONT", "GL_BACK"})); }}},
            {"glFrontFace", {1, [&, choose] { polygon.frontIsClockwise = choose({"GL_CCW", "GL_CW"}) == 1; }}},
            {"glPolygonOffset", {2, [&] { polygon.offset = {parseFloat(arguments[0]), parseFloat(arguments[1])}; }}},
            {"glClearStencil", {1, [&] { stencil.clearValue = parseStencilBits(arguments[0]); }}},
            {"glActiveStencilFace", {1, [&, choose] { stencil.backIsActive = choose({"GL_FRONT", "GL_BACK"}) == 1; }}},
            {"glStencilFunc", {3, [&] { setStencilFunction({}, arguments); }}},
            {"glStencilFuncSeparate", {4, [&] { setStencilFunction(arguments[0], arguments.mid(1)); }}},
            {"glStencilOp", {3, [&] { setStencilOps({}, arguments); }}},
            {"glStencilOpSeparate", {4, [&] { setStencilOps(arguments[0], arguments.mid(1)); }}},
            {"glStencilMask", {1, [&] { setStencilMask({}, arguments[0]); }}},
            {"glStencilMaskSeparate", {2, [&] { setStencilMask(arguments[0], arguments[1]); }}}};
}

void GlStateModel::call(const QString& function, const QStringList& arguments)
{
    static const QRegularExpression vendorSuffix("_?(EXT|ARB|NV|ATI)$");
    // Fixed-function shading, which the passes' shaders replace, and calls that change no image.
    static const QRegularExpression noEffect(
        R"(^gl(ShadeModel|(Light|LightModel|Material)[fi]v?|Color[34]\w+|ClearColor|ClearDepthf?|Flush|Finish)$)");
    const QStringList coreArguments = QStringList(arguments).replaceInStrings(vendorSuffix, "");
    const Functions functions = bindFunctions(coreArguments);
    const auto [parameterCount, implementation] = functions.value(QString(function).remove(vendorSuffix));
    if (function.contains(noEffect))
        return;
    if (!implementation)
        throw InputError{.cause = QString("There is no function %1() here.").arg(function),
                         .remedy = function.startsWith("gl") ? suggestName(function, functions.keys()) : ""};
    if (arguments.size() != parameterCount)
        throw InputError{.cause =
                             QString("The number of arguments to %1() must be %2.").arg(function).arg(parameterCount)};
    implementation();
}

void GlStateModel::setEnabled(const QString& capability, bool enabled)
{
    static const QRegularExpression noEffect(
        R"(^GL_(LIGHTING|LIGHT[0-7]|COLOR_MATERIAL|TEXTURE_2D|FOG|MULTISAMPLE|(ALPHA|SCISSOR|DEPTH_BOUNDS)_TEST)$)");
    if (capability.contains(noEffect))
        return;
    findConstantIndex(capability, capabilityGroups.keys());
    if (enabled)
        m_state.enabled.insert(capability);
    else if (m_state.enabled.remove(capability) && capability == "GL_STENCIL_TEST_TWO_SIDE")
        m_state.stencil.faces[1] = m_state.stencil.faces[0];
}

std::span<GlStateModel::StencilFace> GlStateModel::selectFaces(const QString& faces)
{
    const std::span both(m_state.stencil.faces);
    const bool backIsActive = m_state.stencil.backIsActive;
    const int index = !faces.isEmpty() ? findConstantIndex(faces, {"GL_FRONT", "GL_BACK", "GL_FRONT_AND_BACK"})
                      : backIsActive || isEnabled("GL_STENCIL_TEST_TWO_SIDE") ? int(backIsActive)
                                                                              : 2;
    return index == 2 ? both.subspan(0, 2) : both.subspan(index, 1);
}

void GlStateModel::setStencilFunction(const QString& faces, const QStringList& arguments)
{
    for (StencilFace& face : selectFaces(faces)) {
        face.compare = parseEnum(arguments[0], Compare::Always);
        face.reference = parseStencilBits(arguments[1]);
        if (parseStencilBits(arguments[2]) != 0xFF && face.compare != Compare::Always)
            throw InputError{.cause = "The stencil test must compare all bits here.", .remedy = "Use the mask 0xFF."};
    }
}

void GlStateModel::setStencilOps(const QString& faces, const QStringList& arguments)
{
    const auto parseOp = [&](int index) { return parseEnum(arguments[index], StencilOp::DecrementWrap); };
    for (StencilFace& face : selectFaces(faces)) {
        face.onStencilFail = parseOp(0);
        face.ops = {parseOp(1), parseOp(2)};
    }
}

void GlStateModel::setStencilMask(const QString& faces, const QString& mask)
{
    const int bits = parseStencilBits(mask);
    if (bits != 0 && bits != 0xFF)
        throw InputError{.cause = "The stencil write mask must be all bits or none here.", .remedy = "Use 0xFF or 0."};
    for (StencilFace& face : selectFaces(faces))
        face.write = bits != 0;
}

void GlStateModel::clear(const QString& buffers)
{
    for (const QString& buffer : buffers.split('|')) {
        const int index =
            findConstantIndex(buffer, {"GL_COLOR_BUFFER_BIT", "GL_DEPTH_BUFFER_BIT", "GL_STENCIL_BUFFER_BIT"});
        if (index == 0 && writesColor())
            m_pendingClear.color = glm::vec4(0);
        m_pendingClear.depth |= index == 1 && m_state.depth.write;
        if (index == 2 && m_state.stencil.faces[0].write) {
            m_pendingClear.stencil = true;
            m_pendingClear.stencilValue = m_state.stencil.clearValue;
        }
    }
}

void GlStateModel::popAttributes()
{
    if (m_attributeStack.empty())
        throw InputError{.cause = "glPopAttrib() has no matching glPushAttrib()."};
    const auto [groups, saved] = m_attributeStack.back();
    m_attributeStack.pop_back();
    const auto isSaved = [&](const QString& group) { return groups.contains(group) || groups.contains("GL_ALL_"); };
    for (const auto& [capability, group] : capabilityGroups.asKeyValueRange())
        if (isSaved(group) || isSaved("GL_ENABLE_BIT"))
            setEnabled(capability, saved.enabled.contains(capability));
    m_state.color = isSaved("GL_COLOR_BUFFER_BIT") ? saved.color : m_state.color;
    m_state.depth = isSaved("GL_DEPTH_BUFFER_BIT") ? saved.depth : m_state.depth;
    m_state.polygon = isSaved("GL_POLYGON_BIT") ? saved.polygon : m_state.polygon;
    m_state.stencil = isSaved("GL_STENCIL_BUFFER_BIT") ? saved.stencil : m_state.stencil;
}

std::pair<GlStateModel::StencilFace, GlStateModel::StencilFace> GlStateModel::resolveFaces() const
{
    auto [front, back] = m_state.stencil.faces;
    if (isEnabled("GL_CULL_FACE"))
        front = back = m_state.polygon.culled == Face::Front ? back : front;
    return m_state.polygon.frontIsClockwise ? std::pair(back, front) : std::pair(front, back);
}

GlStateModel GlStateModel::draw()
{
    // PipelineState has one stencil function for both faces, and no operation for a failed stencil test.
    if (const auto [front, back] = resolveFaces(); isEnabled("GL_STENCIL_TEST")) {
        if (front.compare != back.compare || (front.compare != Compare::Always && front.reference != back.reference))
            throw InputError{.cause = "Front and back faces that are drawn together need the same stencil function."};
        for (const StencilFace& face : {front, back})
            if (face.write && face.compare != Compare::Always && face.onStencilFail != StencilOp::Keep)
                throw InputError{.cause =
                                     "Where the stencil test can fail, glStencilOp's first operation must be GL_KEEP."};
    }
    GlStateModel snapshot = *this;
    m_pendingClear = {};
    return snapshot;
}

void GlStateModel::applyTo(Pass& pass) const
{
    const auto& [enabled, color, depth, polygon, stencil] = m_state;
    PipelineState& state = pass.state;
    if (m_pendingClear != Clear())
        pass.clear = m_pendingClear;
    // A pass without colour output stays so, and additive blending is left to the pass's own factors.
    state.colorWrite &= writesColor();
    if (state.colorWrite && query("GL_BLEND") == "GL_FALSE")
        state.blend = isEnabled("GL_BLEND") ? color.blend : Blend::Off;
    // A disabled test is expressed as one that passes everything and writes nothing.
    state.depthTest = isEnabled("GL_DEPTH_TEST") ? depth.compare : Compare::Always;
    state.depthWrite = isEnabled("GL_DEPTH_TEST") && depth.write;
    state.depthClamp = isEnabled("GL_DEPTH_CLAMP");
    const bool cullsFront = (polygon.culled == Face::Front) != polygon.frontIsClockwise;
    state.cull = !isEnabled("GL_CULL_FACE") ? Face::None : cullsFront ? Face::Front : Face::Back;
    if (isEnabled("GL_POLYGON_OFFSET_FILL"))
        state.offset = {state.offset.slope + polygon.offset.slope, state.offset.units + polygon.offset.units};

    state.stencil = StencilTest();
    if (!isEnabled("GL_STENCIL_TEST"))
        return;
    const auto [front, back] = resolveFaces();
    state.stencil = {front.compare, front.reference, front.write ? front.ops : StencilOps()};
    if (const StencilOps backOps = back.write ? back.ops : StencilOps(); backOps != state.stencil->ops)
        state.stencil->backOps = backOps;
}

QString GlStateModel::query(const QString& parameter) const
{
    const int index = findConstantIndex(
        parameter, {"GL_DEPTH_WRITEMASK", "GL_DEPTH_CLAMP", "GL_COLOR_WRITEMASK", "GL_BLEND", "GL_DEPTH_FUNC"});
    const std::array booleans{isEnabled("GL_DEPTH_TEST") && m_state.depth.write, isEnabled("GL_DEPTH_CLAMP"),
                              writesColor(), isEnabled("GL_BLEND") && m_state.color.blend == Blend::Add};
    if (index < std::ssize(booleans))
        return booleans[index] ? "GL_TRUE" : "GL_FALSE";
    // An offset towards the eye lets GL_LESS pass the depths that are in the buffer.
    const bool isNearer = isEnabled("GL_POLYGON_OFFSET_FILL") && m_state.polygon.offset.units < 0;
    const Compare compare = isEnabled("GL_DEPTH_TEST") ? m_state.depth.compare : Compare::Always;
    return glName(compare == Compare::Less && isNearer ? Compare::LessOrEqual : compare).name;
}

} // namespace shadowlab
