#include "widgets/panels/PassStrip.h"

#include "renderer/frame/Schedule.h"
#include "renderer/views/Figure.h"
#include "widgets/core/Actions.h"
#include "widgets/core/FlatStyle.h"
#include "widgets/core/Theme.h"

#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QWheelEvent>

namespace shadowlab {
namespace {

constexpr int costRole = Qt::UserRole, isPendingRole = Qt::UserRole + 1, thumbnailRole = Qt::UserRole + 2;
constexpr int itemPadding = spacing::small;

QString abbreviateCount(std::size_t count)
{
    if (count < 10'000)
        return formatCount(count);
    return count < 1'000'000 ? QString("%1k").arg(count / 1000) : QString("%1M").arg(double(count) / 1e6, 0, 'f', 1);
}

QString formatPassCost(const Frame& frame, std::size_t index)
{
    const Pass& pass = frame.plan.passes[index];
    if (index < frame.passReports.size())
        return formatNumber(frame.passReports[index].milliseconds, 2) + " ms";
    if (pass.fromCache || frame.reused.contains(pass.id))
        return "reused";
    return pass.isIllustration() ? "CPU" : abbreviateCount(pass.triangleCount()) + " △";
}

void paintBadge(QPainter& painter, const QRect& thumbnail, Qt::Alignment corner, const QString& text)
{
    const QSize size = painter.fontMetrics().size(0, text) + QSize(spacing::medium, 0);
    const QRect badge = QStyle::alignedRect(Qt::LeftToRight, corner, size, thumbnail.adjusted(2, 2, -2, -2));
    fillRoundedRect(painter, badge, QColor(15, 15, 20, 190));
    painter.setPen(Qt::white);
    painter.drawText(badge, Qt::AlignCenter, text);
}

class PassItemDelegate : public QStyledItemDelegate {
public:
    explicit PassItemDelegate(PassStrip* strip) : QStyledItemDelegate(strip), m_strip(*strip) {}

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override { return m_strip.gridSize(); }
    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        painter->save();
        m_strip.paintItem(*painter, option.rect, index.row(), option.state.testFlag(QStyle::State_MouseOver));
        painter->restore();
    }

private:
    const PassStrip& m_strip;
};

} // namespace

PassStrip::PassStrip(Session& session, PassThumbnailer& thumbnailer) : m_session(session), m_thumbnailer(thumbnailer)
{
    setAccessibleName("Passes");
    setFlow(LeftToRight);
    setFrameShape(NoFrame);
    setUniformItemSizes(true);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setItemDelegate(new PassItemDelegate(this));
    setMinimumSize(60, 30);
    viewport()->setBackgroundRole(QPalette::Window);
    viewport()->setAttribute(Qt::WA_Hover);
    connect(&thumbnailer, &PassThumbnailer::changed, this, &PassStrip::refresh);
    connect(this, &QListWidget::currentRowChanged, this, [this](int row) {
        if (row >= 0)
            stepTo(m_session, m_ranges[row].last + 1);
    });
}

std::vector<PassStrip::PassRange> PassStrip::foldGroups(const Passes& passes, std::optional<std::size_t> stepCount)
{
    std::vector<PassRange> ranges;
    for (std::size_t first = 0, last = 0; first < passes.size(); first = ++last) {
        const QString& group = passes[first].group;
        while (!group.isEmpty() && last + 1 < passes.size() && passes[last + 1].group == group)
            ++last;
        // At its last pass a group is complete, and stays folded.
        if (last > first && !(stepCount > first && stepCount <= last))
            ranges.push_back({first, last, group});
        else
            for (std::size_t index = first; index <= last; ++index)
                ranges.push_back({index, index, passes[index].title});
    }
    return ranges;
}

void PassStrip::listItems()
{
    clear();
    for (const PassRange& range : m_ranges)
        addItem(range.title);
    fitItems();
}

void PassStrip::refresh()
{
    if (!m_session.frame() || !isVisible())
        return;
    const Frame& frame = *m_session.frame();
    const Passes& passes = frame.plan.passes;
    // Use the document's pass, not the frame's, so that the highlight does not jump back.
    const std::optional<std::size_t> stepCount = getStepCount(passes, m_session.state().pass);
    const QSignalBlocker blocker(this);
    if (std::exchange(m_ranges, foldGroups(passes, stepCount)) != m_ranges)
        listItems();

    for (int row = 0; row < count(); ++row) {
        const auto& [first, last, title] = m_ranges[row];
        item(row)->setData(costRole, formatPassCost(frame, last));
        item(row)->setData(isPendingRole, stepCount && first >= *stepCount);
        if (const QImage thumbnail = m_thumbnailer.findThumbnail(passes[last]);
            thumbnail.cacheKey() != getThumbnail(row).cacheKey())
            item(row)->setData(thumbnailRole, thumbnail);
        if (last > first)
            item(row)->setData(costRole, QString("× %1").arg(last - first + 1));
    }
    const auto current = std::ranges::find(m_ranges, stepCount.value_or(0) - 1, &PassRange::last);
    if (const int row = current == m_ranges.end() ? -1 : int(current - m_ranges.begin()); row != currentRow())
        setCurrentRow(row, QItemSelectionModel::ClearAndSelect);
    // Changed data schedules a layout on a timer, which would compose the window a second time.
    executeDelayedItemsLayout();
    requestThumbnails();
}

void PassStrip::requestThumbnails()
{
    // A group can have hundreds of passes. Blocks of rows keep each step from needing a new thumbnail.
    constexpr int blockSize = 24;
    const int currentBlock = std::max(currentRow(), 0) / blockSize;
    std::set<std::size_t> passIndices;
    for (int row = 0; row < count(); ++row)
        if (std::abs(row / blockSize - currentBlock) <= 1)
            passIndices.insert(m_ranges[row].last);
    m_thumbnailer.setRequestedPasses(std::move(passIndices));
}

void PassStrip::fitItems()
{
    const QFontMetrics metrics(makeFont(TextSize::Small));
    const auto measureTitles = [&](int width) {
        QSize size;
        for (const PassRange& range : m_ranges)
            size = size.expandedTo(metrics.boundingRect({0, 0, width, 0}, Qt::TextWordWrap, range.title).size());
        return size;
    };
    const double aspect = double(maxPassThumbnailSize.x) / maxPassThumbnailSize.y;
    const int line = metrics.lineSpacing();
    const int availableHeight = height() - horizontalScrollBar()->sizeHint().height() - 3 * itemPadding;
    const int maxWidth = std::min(int((availableHeight - 2 * line) * aspect), 16 * line);
    int itemWidth = std::max(std::min(width() / std::max(count(), 1) - 2 * itemPadding, maxWidth), 6 * line);
    QSize titleSize = measureTitles(itemWidth);
    while ((titleSize.width() > itemWidth || titleSize.height() > 3 * line + 2) && itemWidth < 30 * line)
        titleSize = measureTitles(itemWidth += line / 2);

    m_titleHeight = titleSize.height();
    m_thumbnailSize = {itemWidth, std::max(std::min(availableHeight - m_titleHeight, int(itemWidth / aspect)), line)};
    setGridSize({itemWidth + 2 * itemPadding, m_thumbnailSize.height() + m_titleHeight + 3 * itemPadding});
}

QImage PassStrip::getThumbnail(int row) const
{
    return item(row)->data(thumbnailRole).value<QImage>();
}

QRect PassStrip::getTitleRect() const
{
    return {itemPadding, m_thumbnailSize.height() + 2 * itemPadding, m_thumbnailSize.width(), m_titleHeight};
}

void PassStrip::paintItem(QPainter& painter, const QRect& area, int row, bool isHovered) const
{
    if (row == currentRow() || isHovered)
        fillRoundedRect(painter, area, row == currentRow() ? getSelectionTint(palette()) : palette().alternateBase());
    const bool isPending = item(row)->data(isPendingRole).toBool();
    const QRect frame(area.topLeft() + QPoint(itemPadding, itemPadding), m_thumbnailSize);
    painter.setOpacity(isPending ? 0.45 : 1);
    fillRoundedRect(painter, frame, toQColor(emptyColor));
    if (const QImage thumbnail = getThumbnail(row); !thumbnail.isNull()) {
        const QRect target = QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter,
                                                 thumbnail.size().scaled(frame.size(), Qt::KeepAspectRatio), frame);
        // QPainter's own scaling is bilinear, which aliases below half size.
        const QImage scaled =
            thumbnail.scaled(target.size() * devicePixelRatio(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        painter.drawImage(target, scaled);
    }
    painter.setOpacity(1);
    painter.setFont(makeFont(TextSize::Small));
    const auto& [first, last, title] = m_ranges[row];
    paintBadge(painter, frame, Qt::AlignLeft | Qt::AlignTop,
               last > first ? QString("%1–%2").arg(first + 1).arg(last + 1) : QString::number(first + 1));
    paintBadge(painter, frame, Qt::AlignRight | Qt::AlignBottom, item(row)->data(costRole).toString());
    painter.setPen(palette().color(isPending ? QPalette::PlaceholderText : QPalette::Text));
    painter.drawText(getTitleRect().translated(area.topLeft()), Qt::TextWordWrap, title);
}

bool PassStrip::event(QEvent* event)
{
    if (event->type() == QEvent::FontChange)
        fitItems();
    if (event->type() == QEvent::Hide)
        m_thumbnailer.setRequestedPasses({});
    return QListWidget::event(event);
}

void PassStrip::resizeEvent(QResizeEvent* event)
{
    QListWidget::resizeEvent(event);
    fitItems();
}

// QAbstractItemView makes the first item current when it gains the focus, which would step to it.
void PassStrip::focusInEvent(QFocusEvent* event)
{
    QAbstractScrollArea::focusInEvent(event); // NOLINT(bugprone-parent-virtual-call)
}

void PassStrip::wheelEvent(QWheelEvent* event)
{
    const QPoint delta = event->angleDelta();
    horizontalScrollBar()->setValue(horizontalScrollBar()->value() - delta.x() - delta.y());
}

} // namespace shadowlab
