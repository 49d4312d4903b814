#include "renderer/io/SceneWriter.h"
#include "tests/window/WindowDriver.h"
#include "widgets/mistakes/QuizPanel.h"

#include <QCheckBox>
#include <QComboBox>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QTextBrowser>

using namespace shadowlab;
using namespace shadowlab::test;

class GalleryTest : public QObject {
    Q_OBJECT

    static constexpr int patience = 120'000;

    static void clickRow(QListWidget& list, int row)
    {
        list.scrollToItem(list.item(row));
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(list.item(row)).center());
    }

    static void clickButton(const QWidget& panel, const QString& text)
    {
        for (QPushButton* button : panel.findChildren<QPushButton*>())
            if (button->text().remove('&').startsWith(text) && button->isVisible())
                button->click();
    }

    static QImage thumbnailAt(const QListWidget& list, int row)
    {
        return list.item(row)->icon().pixmap(list.iconSize()).toImage();
    }

    static QString mistakeIn(const SceneState& state) { return toText(state.settings.value(setting::mistake)); }

    /// All that the window says outside the quiz's list of possible answers.
    static QString wordsOf(WindowDriver& driver)
    {
        QStringList words{driver.window.windowTitle(), driver.window.document.undoStack().undoText(),
                          QJsonDocument(toJson(driver.state(), {})).toJson()};
        words += driver.frame().plan.notes;
        for (const QWidget* widget : driver.window.findChildren<QWidget*>()) {
            if (const auto* label = qobject_cast<const QLabel*>(widget))
                words << label->text();
            else if (const auto* text = qobject_cast<const QTextEdit*>(widget))
                words << text->toPlainText();
            else if (const auto* box = qobject_cast<const QComboBox*>(widget))
                words << box->currentText();
        }
        return words.join('\n');
    }

private slots:
    void rendersAndAppliesMistakes()
    {
        WindowDriver driver;
        driver.press({"Ctrl+M"});
        auto* gallery = driver.window.findChild<Gallery*>();
        QVERIFY(gallery && QTest::qWaitForWindowExposed(gallery));
        QTRY_VERIFY_WITH_TIMEOUT(!gallery->isDrawing(), patience);
        QListWidget& list = *gallery->findChild<QListWidget*>();
        QCOMPARE(std::size_t(list.count()), getMistakes().size());
        for (int row = 0; row < list.count(); ++row)
            for (int other = 0; other < row; ++other)
                QVERIFY(thumbnailAt(list, row) != thumbnailAt(list, other));

        const Mistake& last = getMistakes().back();
        clickRow(list, list.count() - 1);
        driver.window.waitUntilIdle();
        QCOMPARE(mistakeIn(driver.state()), last.id);
        QVERIFY(driver.frame().plan.hasMistake);
        const QString text = gallery->findChild<QTextBrowser*>()->toPlainText();
        QVERIFY(text.contains(last.symptom) && text.contains(last.cause) &&
                text.contains(last.correctedLine.section('\n', 0, 0)));

        const QImage onItsOwnScene = thumbnailAt(list, 0);
        const Scene scene = driver.state().scene;
        gallery->findChild<QCheckBox*>()->click();
        QTRY_VERIFY_WITH_TIMEOUT(thumbnailAt(list, 0) != onItsOwnScene, patience);
        clickRow(list, 0);
        QVERIFY(driver.state().scene == scene && mistakeIn(driver.state()) == getMistakes()[0].id);
        driver.window.document.undoStack().undo();
        QCOMPARE(mistakeIn(driver.state()), last.id);

        clickButton(*gallery, "Turn it off");
        QVERIFY(gallery->isHidden() && mistakeIn(driver.state()) == "none");
        QTRY_VERIFY_WITH_TIMEOUT(!gallery->isDrawing(), patience);
        driver.window.document.advanceAnimation(1);
        QVERIFY(!gallery->isDrawing());
    }

    void quizRevealsMistakeAfterAnswer()
    {
        WindowDriver driver;
        driver.press({"Ctrl+Shift+M"});
        const Mistake& planted = findMistake(driver.state().hiddenMistake);
        QVERIFY2(driver.frame().plan.hasMistake, qPrintable(planted.id));
        QVERIFY2(!wordsOf(driver).contains(planted.id) && !wordsOf(driver).contains(planted.title),
                 qPrintable(planted.id));

        const QuizPanel& quiz = *driver.window.findChild<QuizPanel*>();
        QListWidget& choices = *quiz.findChild<QListWidget*>();
        const int right = choices.row(choices.findItems(planted.title, Qt::MatchExactly).at(0));
        clickRow(choices, (right + 1) % choices.count());
        clickButton(quiz, "Answer");
        QVERIFY(wordsOf(driver).contains("Not that one") && driver.state().hiddenMistake == planted.id);
        clickRow(choices, right);
        clickButton(quiz, "Answer");
        QVERIFY(wordsOf(driver).contains("first try: 0 of 1") && wordsOf(driver).contains(planted.cause));
        QVERIFY(driver.state().hiddenMistake.isEmpty() && mistakeIn(driver.state()) == planted.id);

        clickButton(quiz, "Plant another");
        QVERIFY(!driver.state().hiddenMistake.isEmpty() && driver.state().hiddenMistake != planted.id);
        driver.window.workspace.dock("quiz")->close();
        driver.window.waitUntilIdle();
        QVERIFY(!driver.frame().plan.hasMistake);
    }
};

int main(int argc, char** argv)
{
    return test::runWindowTest(argc, argv, [] { return new GalleryTest; });
}

#include "GalleryTest.moc"
