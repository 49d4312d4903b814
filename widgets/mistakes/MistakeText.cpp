#include "widgets/mistakes/MistakeText.h"

#include <QFontDatabase>

namespace shadowlab {
namespace {

/// Sets both colours, so that it is legible in dark and light themes.
QString formatCodeRow(const QString& label, const QString& code, const QString& background)
{
    return QString("<tr bgcolor='%1' style='color: white'><td style='white-space: nowrap'>%2</td>"
                   "<td width='100%' style='font-family: \"%3\"'>%4</td></tr>")
        .arg(background, label, QFontDatabase::systemFont(QFontDatabase::FixedFont).family(),
             code.toHtmlEscaped().replace('\n', "<br>"));
}

} // namespace

QString describeMistake(const Mistake& mistake)
{
    return QString("<p style='margin: 0 0 4px 0'><b><big>%1</big></b></p>"
                   "<p style='margin: 0 0 4px 0'><b>Symptom.</b> %2</p>"
                   "<p style='margin: 0 0 6px 0'><b>Cause.</b> %3</p>"
                   "<table width='100%' cellspacing='0' cellpadding='3'>%4%5</table>")
        .arg(mistake.title.toHtmlEscaped(), mistake.symptom.toHtmlEscaped(), mistake.cause.toHtmlEscaped(),
             formatCodeRow("Wrong", mistake.wrongLine, "#6b2a28"),
             formatCodeRow("Right", mistake.correctedLine, "#235733"));
}

} // namespace shadowlab
