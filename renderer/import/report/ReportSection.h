#pragma once

#include <QStringList>

namespace shadowlab {

struct ReportSection {
    QString title;
    QStringList lines; ///< Plain text.
};

} // namespace shadowlab
