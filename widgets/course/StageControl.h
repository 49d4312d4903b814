#pragma once

#include "widgets/core/Document.h"

#include <QAbstractSlider>

namespace shadowlab {

/// A large editor for one setting: a switch for a Boolean, and otherwise a slider. Its size follows the font.
class StageControl : public QAbstractSlider {
public:
    StageControl(Document& document, const SettingInfo& setting, QWidget* parent);

    int heightForWidth(int width) const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    bool isSwitch() const { return std::holds_alternative<bool>(m_setting.initial); }
    /// The line on which the handle's centre moves.
    QLineF trackLine() const;
    QRect labelRect() const;
    SettingValue toSettingValue(int position) const;
    int toPosition(const SettingValue& value) const;
    void readSetting();

    Document& m_document;
    const SettingInfo& m_setting;
};

} // namespace shadowlab
