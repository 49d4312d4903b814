#include "lessons/Goal.h"

#include "renderer/techniques/Techniques.h"

#include <QRegularExpression>

#include <algorithm>

namespace shadowlab {
namespace {

/// In the order of Goal::Part.
QStringList listGoalPartNames()
{
    return {"technique", "camera", "lights", "objects", "pass", "probe"};
}

void readAllowedChanges(Goal& goal, const QString& list)
{
    for (const QString& name : list.split(QRegularExpression("[,\\s]+"), Qt::SkipEmptyParts)) {
        if (listGoalPartNames().contains(name))
            goal.parts.push_back(Goal::Part(listGoalPartNames().indexOf(name)));
        else
            goal.settings.push_back(&findSetting(name));
    }
}

Condition readCondition(const QString& line)
{
    static const QRegularExpression parts(R"(^([\w.]+)\s*(<=|>=|=|!=)\s*(.+?)\s*%?$)");
    const auto match = parts.match(line);
    if (!match.hasMatch())
        throw InputError{.cause = "This is not a condition.",
                         .remedy = "Write a quantity, then <=, >=, = or !=, then a value: \"wrong <= 2\"."};
    using Relation = Condition::Relation;
    const auto relation = Relation(QStringList{"<=", ">=", "=", "!="}.indexOf(match.captured(2)));
    bool isNumber = false;
    const double number = match.captured(3).replace(u'−', '-').toDouble(&isNumber);
    if (!isNumber && (relation == Relation::AtMost || relation == Relation::AtLeast))
        throw InputError{.cause = QString("\"%1\" is not a number.").arg(match.captured(3).left(80)),
                         .remedy = "Write it like 2.5."};
    return {&findQuantity(match.captured(1)), relation, isNumber ? Value(number) : Value(match.captured(3))};
}

void copyPart(Goal::Part part, const SceneState& from, SceneState& to)
{
    switch (part) {
    case Goal::Part::Technique:
        to.technique = from.technique;
        break;
    case Goal::Part::Camera:
        to.scene.camera = from.scene.camera;
        break;
    case Goal::Part::Lights:
        to.scene.lights = from.scene.lights;
        break;
    case Goal::Part::Objects:
        to.scene.objects = from.scene.objects;
        break;
    case Goal::Part::Pass:
        to.pass = from.pass;
        break;
    case Goal::Part::Probe:
        to.probe = from.probe;
        break;
    }
}

} // namespace

bool Condition::isSatisfiedBy(const Value& value) const
{
    if (std::holds_alternative<std::monostate>(value))
        return false;
    // Compare as text, because a choice such as map.bits holds its number as a string.
    if (relation == Relation::Is || relation == Relation::IsNot)
        return (quantity->describe(value) == quantity->describe(expected)) == (relation == Relation::Is);
    const double* number = std::get_if<double>(&value);
    return number && (relation == Relation::AtMost ? *number <= std::get<double>(expected)
                                                   : *number >= std::get<double>(expected));
}

QString Condition::describe() const
{
    return std::array{"at most ", "at least ", "", "not "}[int(relation)] + quantity->describe(expected);
}

bool GoalResult::passed() const
{
    return std::ranges::all_of(lines, &Line::isSatisfied);
}

Goal Goal::parse(const SourceSpan& block)
{
    constexpr std::size_t maxConditionCount = 10;
    Goal goal{.line = block.line};
    SourceSpan line{.line = block.line};
    for (const QString& text : block.text.split('\n')) {
        line.text = text.trimmed();
        if (line.text.startsWith("change:", Qt::CaseInsensitive))
            line.locateErrors([&] { readAllowedChanges(goal, line.text.section(':', 1)); });
        else if (!line.text.isEmpty())
            goal.conditions.push_back(line.locateErrors([&] { return readCondition(line.text); }));
        if (goal.conditions.size() > maxConditionCount)
            throw line.error(QString("A goal may have %1 conditions at most.").arg(maxConditionCount));
        ++line.line;
    }
    if (goal.conditions.empty() || goal.listAllowedChanges().isEmpty())
        throw block.error("A goal needs a line such as \"change: map.bias\", and one such as \"wrong <= 2\".");
    return goal;
}

SceneState Goal::applyAllowedChanges(const SceneState& opening, const SceneState& attempt) const
{
    SceneState state = opening;
    for (const SettingInfo* setting : settings)
        state.settings.set(*setting, attempt.settings.value(*setting));
    for (const Part part : parts)
        copyPart(part, attempt, state);
    return state;
}

QStringList Goal::listAllowedChanges() const
{
    QStringList names;
    for (const SettingInfo* setting : settings)
        names << setting->label;
    for (const Part part : parts)
        names << "the " + listGoalPartNames()[int(part)];
    return names;
}

GoalResult Goal::evaluate(Renderer& renderer, const SceneState& attempt, const SceneState& solution,
                          glm::ivec2 size) const
{
    MeasurementLevel level = MeasurementLevel::Frame;
    bool needsSolutionImage = false;
    for (const Condition& condition : conditions) {
        level = std::max(level, condition.quantity->level);
        needsSolutionImage |= condition.quantity->name == "difference";
    }
    const Measurement measurement =
        takeMeasurement(renderer, attempt, level, needsSolutionImage ? &solution : nullptr, size);
    GoalResult result;
    for (const Condition& condition : conditions) {
        const Quantity& quantity = *condition.quantity;
        const Value value = quantity.evaluate(measurement);
        result.lines.push_back(
            {QString("%1: %2 (goal: %3)").arg(quantity.label, quantity.describe(value), condition.describe()),
             condition.isSatisfiedBy(value)});
    }
    return result;
}

} // namespace shadowlab
