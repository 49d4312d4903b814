#include "widgets/analysis/SaveFigure.h"

#include "renderer/core/InputError.h"
#include "renderer/io/Files.h"
#include "renderer/views/Figure.h"

#include <QBuffer>
#include <QFileDialog>

namespace shadowlab {

std::optional<Destination> askForSavePath(Document& document, QWidget& parent, const QString& name,
                                          const QStringList& filters)
{
    const auto parseSuffix = [](const QString& filter) { return filter.section('.', -1).chopped(1); };
    QFileDialog dialog(&parent, "Save the " + name, name, filters.join(";;"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(parseSuffix(filters.first()));
    QObject::connect(&dialog, &QFileDialog::filterSelected,
                     [&](const QString& filter) { dialog.setDefaultSuffix(parseSuffix(filter)); });
    if (dialog.exec() != QDialog::Accepted)
        return std::nullopt;

    const QString path = dialog.selectedFiles().first(), suffix = QFileInfo(path).suffix().toLower();
    if (!filters.filter("(*." + suffix + ')').isEmpty())
        return Destination{path, suffix, filters.indexOf(dialog.selectedNameFilter())};
    const InputError error{.file = path,
                           .cause = "Nothing was saved under this name.",
                           .remedy = "Use one of: " + filters.join(", ") + '.'};
    document.notify({Notification::Kind::Error, error.message()});
    return std::nullopt;
}

bool saveAndNotify(Document& document, const QString& path, const QByteArray& bytes)
try {
    writeFile(path, bytes);
    document.notify({Notification::Kind::Information, "Saved " + path});
    return true;
} catch (const InputError& error) {
    document.notify({Notification::Kind::Error, error.message()});
    return false;
}

void askToExport(Document& document, QWidget& parent, const QString& name, const QStringList& filters,
                 const std::function<QByteArray(const QString& suffix)>& encode)
{
    if (const std::optional<Destination> target = askForSavePath(document, parent, name, filters))
        saveAndNotify(document, target->path, encode(target->suffix));
}

QByteArray encodePng(const QImage& image)
{
    QBuffer buffer;
    image.save(&buffer, "png");
    return buffer.data();
}

QByteArray encodeFigure(const QString& suffix, const Figure& figure)
{
    constexpr glm::ivec2 size(1280, 720);
    return suffix == "svg" ? renderFigureToSvg(figure, size) : encodePng(renderFigureToImage(figure, size));
}

} // namespace shadowlab
