#include "widgets/course/ProgressStore.h"

#include "lessons/LessonLoader.h"
#include "widgets/files/Preferences.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QSettings>

#include <algorithm>

namespace shadowlab {
namespace {

constexpr int progressFormat = 1;
constexpr const char* progressKey = "progress";

void appendUnique(QJsonObject& entry, const QString& key, const QString& title)
{
    if (QJsonArray titles = entry[key].toArray(); !titles.contains(title))
        entry[key] = titles << title;
}

} // namespace

ProgressStore::ProgressStore(Document& document, const LessonPlayer& player) : m_document(document), m_player(player)
{
    connect(&player, &LessonPlayer::changed, this, &ProgressStore::recordCurrentStep);
}

void ProgressStore::enablePreferences()
{
    m_isPersistent = true;
    m_json = {};
    loadProgress();
    emit changed();
}

void ProgressStore::loadProgress()
{
    const QVariant value = QSettings().value(progressKey);
    // QSettings parses an unquoted value with commas as a list.
    if (const QString text = value.toStringList().join(',');
        !m_isPersistent || std::exchange(m_storedText, text) == text)
        return;
    const QJsonDocument stored = QJsonDocument::fromJson(m_storedText.toUtf8());
    // Never overwrite a newer format, and back up corrupt JSON.
    if (stored["format"].toInt() > progressFormat)
        m_isPersistent = false;
    else if (stored.isObject())
        m_json = stored.object();
    else if (!m_storedText.isEmpty())
        savePreference("damagedProgress", m_storedText);
}

void ProgressStore::saveProgress()
{
    const QString text = QJsonDocument(m_json).toJson(QJsonDocument::Compact);
    const std::optional<QString> error = savePreference(progressKey, text);
    if (!error)
        m_storedText = text;
    else if (!std::exchange(m_hasWarned, true))
        m_document.notify({Notification::Kind::Warning, "Your progress in the lessons is not being saved. " + *error});
}

QJsonObject ProgressStore::findEntry(const Lesson& lesson) const
{
    return m_json["lessons"][lesson.id].toObject();
}

void ProgressStore::recordCurrentStep()
{
    if (!m_player.isActive())
        return;
    loadProgress(); // Another instance may have changed it.
    const Lesson& lesson = m_player.lesson();
    const Attempt& attempt = m_player.attempt();
    const QString& title = m_player.current().title;
    QJsonObject entry = findEntry(lesson), json = m_json, lessons = json["lessons"].toObject();
    entry["at"] = title;
    appendUnique(entry, "seen", title);
    if (attempt.goalResult && attempt.goalResult->passed() && !attempt.revealed)
        appendUnique(entry, "solved", title);
    lessons[lesson.id] = entry;
    json["lessons"] = lessons;
    json["format"] = progressFormat;
    if (lesson.isBuiltIn())
        json["last"] = lesson.id;
    if (std::exchange(m_json, json) == json)
        return;
    if (m_isPersistent)
        saveProgress();
    emit changed();
}

const Lesson* ProgressStore::findLastLesson() const
{
    const auto found = std::ranges::find(builtInLessons(), m_json["last"].toString(), &Lesson::id);
    return found == builtInLessons().end() ? nullptr : &*found;
}

std::size_t ProgressStore::findLastStep(const Lesson& lesson) const
{
    const auto found = std::ranges::find(lesson.steps, findEntry(lesson)["at"].toString(), &Step::title);
    return found == lesson.steps.end() ? 0 : found - lesson.steps.begin();
}

std::size_t ProgressStore::findResumeStep(const Lesson& lesson) const
{
    return findLastStep(lesson) + 1 < lesson.steps.size() ? findLastStep(lesson) : 0;
}

bool ProgressStore::hasFinished(const Lesson& lesson) const
{
    const QJsonObject entry = findEntry(lesson);
    return std::ranges::all_of(lesson.steps, [&](const Step& step) {
        return entry[step.task ? "solved" : "seen"].toArray().contains(step.title);
    });
}

} // namespace shadowlab
