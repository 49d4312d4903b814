#pragma once

#include "widgets/panels/PassThumbnailer.h"

#include <QListWidget>

namespace shadowlab {

/// The frame's passes from left to right, each as a thumbnail with its title. A group of passes is one item, unless
/// it contains the current pass.
class PassStrip : public QListWidget {
    Q_OBJECT

public:
    PassStrip(Session& session, PassThumbnailer& thumbnailer);

    void refresh();
    /// The item's thumbnail, which is null until it has been rendered.
    QImage getThumbnail(int row) const;
    /// Where the item's title is painted, relative to the item.
    QRect getTitleRect() const;
    void paintItem(QPainter& painter, const QRect& area, int row, bool isHovered) const;

protected:
    bool event(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    /// The passes that an item stands for.
    struct PassRange {
        std::size_t first, last;
        QString title;

        bool operator==(const PassRange&) const = default;
    };

    static std::vector<PassRange> foldGroups(const Passes& passes, std::optional<std::size_t> stepCount);
    void listItems();
    /// Sizes the items so that every title fits whole.
    void fitItems();
    void requestThumbnails();

    Session& m_session;
    PassThumbnailer& m_thumbnailer;
    std::vector<PassRange> m_ranges; ///< One for each item.
    QSize m_thumbnailSize;
    int m_titleHeight = 0;
};

} // namespace shadowlab
