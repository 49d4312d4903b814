#include "app/Output.h"

#include "app/SignalHandler.h"
#include "renderer/core/Process.h"
#include "renderer/io/Files.h"

#include <QJsonDocument>
#include <QJsonObject>

#include <atomic>
#include <cstdio>

namespace shadowlab {
namespace {

std::atomic<bool> progressIsShown = false;

void eraseProgress()
{
    if (progressIsShown.exchange(false))
        std::fputs("\r\033[K", stderr);
}

} // namespace

void printLine(const QString& text)
{
    const auto lock = SignalHandler::deferTermination();
    eraseProgress();
    std::puts(qUtf8Printable(text));
}

void printJson(const QJsonObject& json)
{
    printLine(QJsonDocument(json).toJson().trimmed());
}

void saveResult(const QString& path, const QByteArray& bytes)
{
    const auto lock = SignalHandler::deferTermination();
    writeFile(path, bytes);
}

void saveResult(const QString& path, const QImage& image)
{
    const auto lock = SignalHandler::deferTermination();
    writeImage(path, image);
}

void printMessage(const QString& text)
{
    eraseProgress();
    std::fprintf(stderr, "shadowlab: %s\n", qUtf8Printable(text));
}

Progress terminalProgress()
{
    if (!isStderrTerminal())
        return {.stop = SignalHandler::token()};
    const std::shared_ptr<void> eraseWhenDone(nullptr, [](void*) { eraseProgress(); });
    return {[eraseWhenDone](const QString& activity, double fraction) {
                // A line that wraps could not be erased.
                const QString line =
                    activity.simplified().left(64) + (fraction > 0 ? QString("… %1 %").arg(int(100 * fraction)) : "…");
                progressIsShown = true;
                std::fprintf(stderr, "\r\033[K%s", qUtf8Printable(line));
            },
            SignalHandler::token()};
}

Progress terminalProgress(const QString& activity)
{
    Progress progress = terminalProgress();
    progress.report(activity, 0);
    return progress;
}

} // namespace shadowlab
