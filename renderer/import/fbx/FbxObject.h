#pragma once

#include "renderer/import/fbx/FbxRecords.h"

#include <glm/glm.hpp>

namespace shadowlab {

/// A record with typed properties, such as a Model or a NodeAttribute.
struct FbxObject {
    const FbxRecord* record = nullptr;
    const FbxRecord* propertyTemplate = nullptr; ///< Holds the file's defaults for the object's class. May be null.

    /// Without the class that the file stores with it.
    QByteArray getName() const;
    /// Such as "Mesh", "Camera" or "LodGroup".
    QByteArray getSubclass() const { return record->values.value(2).toByteArray(); }

    /// Returns the property's values, or an empty list if neither the object nor its template has it.
    QVariantList findProperty(QByteArrayView name) const;
    double getNumber(QByteArrayView name, double fallback) const;
    glm::dvec3 getVector(QByteArrayView name, double fallback) const;
};

} // namespace shadowlab
