#pragma once

#include "renderer/scene/AxisScale.h"
#include "renderer/scene/Settings.h"
#include "widgets/core/Document.h"

#include <QWidget>

class QFormLayout;

namespace shadowlab {

/// Rows of editors, each bound to a value by a getter and a setter.
class Form : public QWidget {
public:
    template <class T>
    struct Binding {
        std::function<T()> get;
        std::function<void(T)> set;
    };
    using Range = AxisScale;

    explicit Form(Document& document);

    /// Each returns its editor.
    QWidget* addCheck(const QString& label, const Binding<bool>& value);
    QWidget* addChoice(const QString& label, const QStringList& choices, const Binding<int>& value);
    QWidget* addNumber(const QString& label, Range range, const Binding<double>& value);
    /// A slider with a spin box. A drag is one undo step. Unless `live` is set, the value changes only on release.
    QWidget* addSlider(const QString& label, Range range, const Binding<double>& value, bool live = true);
    QWidget* addTriple(const QString& label, const Binding<glm::dvec3>& value);
    QWidget* addColor(const QString& label, const Binding<glm::vec3>& value);
    QWidget* addText(const QString& label, const Binding<QString>& value);
    QWidget* addButtons(const std::vector<std::pair<QString, std::function<void()>>>& buttons);
    QWidget* addTechniqueChoice(const Binding<QString>& id);
    /// Adds the editor for the setting's type, visible only while the setting has an effect. Its object name is the
    /// key.
    QWidget* addSetting(const SettingInfo& setting, const std::function<const Settings&()>& settings,
                        const std::function<void(SettingValue)>& set);
    /// Binds the editor to the document's settings.
    QWidget* addSetting(const SettingInfo& setting);
    /// Null if it has no such row.
    QWidget* findLabel(const SettingInfo& setting) const;

    /// Reads every value again.
    void refresh();

private:
    QWidget* addRow(const QString& label, QWidget* editor, std::function<void()> read);

    Document& m_document;
    QFormLayout* m_rows;
    std::vector<std::function<void()>> m_refreshers;
};

} // namespace shadowlab
