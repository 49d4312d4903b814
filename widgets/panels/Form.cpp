#include "widgets/panels/Form.h"

#include "renderer/io/JsonField.h"
#include "renderer/techniques/Techniques.h"
#include "widgets/core/Actions.h"
#include "widgets/core/Theme.h"
#include "widgets/panels/NumberSpinBox.h"

#include <QCheckBox>
#include <QColorDialog>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QSlider>
#include <QWheelEvent>

namespace shadowlab {
namespace {

/// Ignores wheel events, so that they scroll the enclosing panel.
template <class Editor>
class WithoutWheel : public Editor {
public:
    using Editor::Editor;

protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

/// Converts between slider positions and values.
struct SliderMapping {
    static constexpr int maxPosition = 180;

    int toPosition(double number) const { return int(std::round(range.toFraction(number) * maxPosition)); }
    double fromFraction(int position) const { return range.fromFraction(double(position) / maxPosition, 3); }

    Form::Range range;
};

QWidget* arrangeInRow(const std::vector<QWidget*>& widgets)
{
    auto* holder = new QWidget;
    auto* row = new QHBoxLayout(holder);
    row->setContentsMargins({});
    row->setSpacing(spacing::small);
    for (QWidget* widget : widgets)
        row->addWidget(widget);
    return holder;
}

} // namespace

Form::Form(Document& document) : m_document(document), m_rows(new QFormLayout(this))
{
    m_rows->setContentsMargins({});
    m_rows->setVerticalSpacing(spacing::small);
    m_rows->setHorizontalSpacing(spacing::medium);
    m_rows->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
}

QWidget* Form::addRow(const QString& label, QWidget* editor, std::function<void()> read)
{
    if (label.isEmpty())
        m_rows->addRow(editor);
    else
        m_rows->addRow(label, editor);
    for (QWidget* part : editor->findChildren<QWidget*>(Qt::FindDirectChildrenOnly) + QWidgetList{editor})
        if (part->accessibleName().isEmpty())
            part->setAccessibleName(label);
    read();
    m_refreshers.push_back(std::move(read));
    return editor;
}

void Form::refresh()
{
    for (const auto& read : m_refreshers)
        read();
}

QWidget* Form::addCheck(const QString& label, const Binding<bool>& value)
{
    auto* box = new QCheckBox(label);
    connect(box, &QCheckBox::clicked, this, value.set);
    return addRow({}, box, [=] { box->setChecked(value.get()); });
}

QWidget* Form::addChoice(const QString& label, const QStringList& choices, const Binding<int>& value)
{
    auto* box = new WithoutWheel<QComboBox>;
    box->addItems(choices);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    connect(box, &QComboBox::activated, this, value.set);
    return addRow(label, box, [=] { box->setCurrentIndex(value.get()); });
}

QWidget* Form::addNumber(const QString& label, Range range, const Binding<double>& value)
{
    auto* box = new NumberSpinBox(range.minimum, range.maximum, range.isInteger);
    connect(box, &NumberSpinBox::valueChanged, this, value.set);
    return addRow(label, box, [=] { box->display(value.get()); });
}

QWidget* Form::addSlider(const QString& label, Range range, const Binding<double>& value, bool live)
{
    const SliderMapping mapping{range};
    auto* slider = new WithoutWheel<QSlider>(Qt::Horizontal);
    slider->setRange(0, SliderMapping::maxPosition);
    slider->setSingleStep(5);
    slider->setPageStep(20);
    slider->setTracking(live);
    auto* box = new NumberSpinBox(range.minimum, range.maximum, range.isInteger);
    box->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    connect(slider, &QSlider::sliderPressed, &m_document, &Document::beginGesture);
    connect(slider, &QSlider::sliderReleased, &m_document, &Document::endGesture);
    connect(slider, &QSlider::sliderMoved, this, [=](int position) { box->display(mapping.fromFraction(position)); });
    connect(slider, &QSlider::valueChanged, this, [=](int position) { value.set(mapping.fromFraction(position)); });
    connect(box, &NumberSpinBox::valueChanged, this, value.set);
    return addRow(label, arrangeInRow({slider, box}), [=] {
        const QSignalBlocker blocker(slider);
        if (slider->isSliderDown())
            return;
        if (mapping.fromFraction(slider->value()) != value.get())
            slider->setValue(mapping.toPosition(value.get()));
        box->display(value.get());
    });
}

QWidget* Form::addTriple(const QString& label, const Binding<glm::dvec3>& value)
{
    std::array<NumberSpinBox*, 3> boxes{};
    for (int axis = 0; axis < 3; ++axis) {
        boxes[axis] = new NumberSpinBox(-JsonField::maxMagnitude, JsonField::maxMagnitude);
        boxes[axis]->setAccessibleName(label + ' ' + "XYZ"[axis]);
        connect(boxes[axis], &NumberSpinBox::valueChanged, this, [=](double number) {
            glm::dvec3 triple = value.get();
            triple[axis] = number;
            value.set(triple);
        });
    }
    return addRow(label, arrangeInRow({boxes.begin(), boxes.end()}), [=] {
        for (int axis = 0; axis < 3; ++axis)
            boxes[axis]->display(value.get()[axis]);
    });
}

QWidget* Form::addColor(const QString& label, const Binding<glm::vec3>& value)
{
    const auto current = [value] {
        const glm::vec3 color = glm::clamp(value.get(), 0.f, 1.f);
        return QColor::fromRgbF(color.r, color.g, color.b);
    };
    auto* button = new QPushButton;
    connect(button, &QPushButton::clicked, this, [=, this] {
        // Parented to the form, so that it closes if the edited item is deleted.
        auto* dialog = new QColorDialog(current(), this);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        connect(dialog, &QColorDialog::colorSelected, this, [=](const QColor& color) {
            value.set(glm::round(glm::vec3(color.redF(), color.greenF(), color.blueF()) * 1000.f) / 1000.f);
        });
        dialog->open();
    });
    return addRow(label, button, [=] {
        if (button->text() == current().name())
            return;
        QPixmap swatch(16, 16);
        swatch.fill(current());
        button->setIcon(swatch);
        button->setText(current().name());
    });
}

QWidget* Form::addText(const QString& label, const Binding<QString>& value)
{
    auto* box = new QLineEdit;
    connect(box, &QLineEdit::editingFinished, this, [=] {
        if (box->isModified()) {
            box->setModified(false);
            value.set(box->text());
        }
        box->clearFocus();
    });
    return addRow(label, box, [=] {
        if (!box->isModified() && box->text() != value.get())
            box->setText(value.get());
    });
}

QWidget* Form::addButtons(const std::vector<std::pair<QString, std::function<void()>>>& buttons)
{
    std::vector<QWidget*> widgets;
    for (const auto& [text, action] : buttons) {
        auto* button = new QPushButton(text);
        button->setMinimumWidth(10);
        connect(button, &QPushButton::clicked, this, action);
        widgets.push_back(button);
    }
    return addRow({}, arrangeInRow(widgets), [] {});
}

QWidget* Form::addTechniqueChoice(const Binding<QString>& id)
{
    QStringList titles;
    for (const Technique& each : getTechniques())
        titles << each.title;
    QWidget* editor = addChoice("Technique", titles,
                                {[=] { return int(&findTechnique(id.get()) - getTechniques().data()); },
                                 [=](int index) { id.set(getTechniques()[index].id); }});
    editor->setToolTip("The algorithm that finds the shadows.");
    return editor;
}

QWidget* Form::findLabel(const SettingInfo& setting) const
{
    auto* editor = findChild<QWidget*>(setting.key);
    return editor && m_rows->labelForField(editor) ? m_rows->labelForField(editor) : editor;
}

QWidget* Form::addSetting(const SettingInfo& setting)
{
    return addSetting(
        setting, [this]() -> const Settings& { return m_document.state().settings; },
        [this, &setting](const SettingValue& value) { changeSetting(m_document, setting, value); });
}

QWidget* Form::addSetting(const SettingInfo& setting, const std::function<const Settings&()>& settings,
                          const std::function<void(SettingValue)>& set)
{
    const Binding<SettingValue> value{[=, &setting] { return settings().value(setting); }, set};
    QWidget* editor = nullptr;
    if (std::holds_alternative<bool>(setting.initial)) {
        editor = addCheck(setting.label, {[=] { return std::get<bool>(value.get()); }, value.set});
    } else if (std::holds_alternative<QString>(setting.initial)) {
        editor = addChoice(setting.label, setting.choices,
                           {[=, &setting] { return int(setting.choices.indexOf(std::get<QString>(value.get()))); },
                            [=, &setting](int index) { value.set(setting.choices[index]); }});
    } else {
        const bool isInteger = std::holds_alternative<int>(setting.initial);
        editor = addSlider(
            setting.label, {setting.minimum, setting.maximum, isInteger, setting.logarithmic},
            {[=] { return isInteger ? std::get<int>(value.get()) : std::get<double>(value.get()); },
             [=](double number) { value.set(isInteger ? SettingValue(int(number)) : SettingValue(number)); }});
    }
    editor->setObjectName(setting.key);
    m_refreshers.emplace_back([=, this, &setting] {
        const bool hasEffect = setting.isRelevant(settings());
        if (hasEffect != m_rows->isRowVisible(editor))
            m_rows->setRowVisible(editor, hasEffect);
    });
    const QString tip = QString("<p>%1</p><p><tt>%2</tt>, normally %3</p>")
                            .arg(setting.help.toHtmlEscaped(), setting.key, toText(setting.initial));
    for (QWidget* part : {editor, m_rows->labelForField(editor)})
        if (part)
            part->setToolTip(tip);
    return editor;
}

} // namespace shadowlab
