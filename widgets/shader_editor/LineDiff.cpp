#include "widgets/shader_editor/LineDiff.h"

#include "renderer/frame/TextureDesc.h"

namespace shadowlab {

QStringList diffLines(const QString& before, const QString& after)
{
    const QStringList oldLines = before.split('\n'), newLines = after.split('\n');
    const int oldCount = int(oldLines.size()), newCount = int(newLines.size());
    // common[{i, j}] is the length of the longest common subsequence of the lines from i and from j on.
    Array2D<int> common({oldCount + 1, newCount + 1});
    for (int j = newCount; j-- > 0;)
        for (int i = oldCount; i-- > 0;)
            common[{i, j}] = oldLines[i] == newLines[j] ? common[{i + 1, j + 1}] + 1
                                                        : std::max(common[{i + 1, j}], common[{i, j + 1}]);

    QStringList lines;
    for (int i = 0, j = 0; i < oldCount || j < newCount;) {
        if (i < oldCount && j < newCount && oldLines[i] == newLines[j]) {
            lines << "  " + oldLines[i++];
            ++j;
        } else if (j == newCount || (i < oldCount && common[{i + 1, j}] >= common[{i, j + 1}])) {
            lines << "- " + oldLines[i++];
        } else {
            lines << "+ " + newLines[j++];
        }
    }
    return lines;
}

} // namespace shadowlab
