#pragma once

#include <QVariant>

#include <vector>

namespace shadowlab {

/// A node of the tree that an FBX file stores, in either its binary or its text form.
struct FbxRecord {
    QByteArray name;
    QVariantList values; ///< Numbers and byte strings.
    std::vector<FbxRecord> children;

    /// Returns an empty record if there is no child of that name.
    const FbxRecord& findChild(QByteArrayView childName) const;
};

/// Parses the records that describe the scene graph and materials, and skips geometry and animation. Throws InputError
/// if the file is truncated or its version is too old for Assimp. Other defects are left for Assimp to report.
FbxRecord parseFbxRecords(const QByteArray& bytes);

} // namespace shadowlab
