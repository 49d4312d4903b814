#include "lessons/Handout.h"
#include "lessons/LessonLoader.h"
#include "tests/lessons/TemporaryLessonDirectory.h"
#include "tests/support/RenderFixture.h"

#include <QImage>
#include <QRegularExpression>

using namespace shadowlab;
using namespace shadowlab::test;

class HandoutTest : public QObject {
    Q_OBJECT

    RenderFixture m_fixture;

    Handout sample(Answers answers)
    {
        return {m_fixture.renderer(), openPlaylist(FIXTURES "/format-1/lesson.md").lessons, answers};
    }

private slots:
    void embedsHighResolutionImages()
    {
        const QString html = sample(Answers::Hidden).html();
        int sharp = 0;
        for (const auto& match : QRegularExpression("(?:src|href)=\"([^\"]*)\"").globalMatch(html)) {
            const QString address = match.captured(1);
            if (address.startsWith('#'))
                QVERIFY(html.contains("id=\"" + address.mid(1) + '"'));
            else
                QVERIFY(address.startsWith("data:image/png;base64,"));
            sharp += QImage::fromData(QByteArray::fromBase64(address.section(',', 1).toLatin1())).width() > 1000;
        }
        QCOMPARE(sharp, 6);
        QVERIFY(html.contains(">32<"));
    }

    void includesAnswersOnlyOnRequest()
    {
        const QString hidden = sample(Answers::Hidden).html(), shown = sample(Answers::Shown).html();
        QVERIFY(hidden.contains("Is the point lit?") && hidden.contains("Sharpen the shadow."));
        for (const char* secret : {"The cube is in the way.", "1024 of them.", ">in shadow<", "✓"})
            QVERIFY2(shown.contains(secret) && !hidden.contains(secret), secret);
    }

    void pdfHasLosslessImages()
    {
        const QByteArray pdf = sample(Answers::Shown).pdf();
        QVERIFY(pdf.startsWith("%PDF") && pdf.trimmed().endsWith("%%EOF"));
        QVERIFY(pdf.count("/Type /Page\n") >= 2);
        QVERIFY(pdf.count("/Width 1080") >= 6);
        QVERIFY(!pdf.contains("DCTDecode"));
    }

    void escapesTitles()
    {
        const TemporaryLessonDirectory directory;
        const QString path = directory.write("odd.md", "format: 1\n# </title><script>%3\n## <script>\n<script>\n");
        const QString html = Handout(m_fixture.renderer(), openPlaylist(path).lessons, Answers::Shown).html();
        QVERIFY(!html.contains("<script"));
        QCOMPARE(html.count("&lt;script&gt;"), 4);
    }
};

int main(int argc, char** argv)
{
    return runLessonTest(argc, argv, [] { return new HandoutTest; });
}

#include "HandoutTest.moc"
