#include "renderer/import/fbx/FbxObject.h"

namespace shadowlab {

QByteArray FbxObject::getName() const
{
    // A binary file stores "name\0\1Class", and a text file "Class::name".
    const QByteArray name = record->values.value(1).toByteArray();
    if (const qsizetype separator = name.indexOf('\0'); separator >= 0)
        return name.left(separator);
    return name.contains("::") ? name.mid(name.indexOf("::") + 2) : name;
}

QVariantList FbxObject::findProperty(QByteArrayView name) const
{
    constexpr int firstValue = 4; // After the name, the type, the label and the flags.
    for (const FbxRecord* source : {record, propertyTemplate}) {
        if (!source)
            continue;
        for (const FbxRecord& property : source->findChild("Properties70").children)
            if (property.values.value(0).toByteArray() == name)
                return property.values.mid(firstValue);
    }
    return {};
}

double FbxObject::getNumber(QByteArrayView name, double fallback) const
{
    return findProperty(name).value(0, fallback).toDouble();
}

glm::dvec3 FbxObject::getVector(QByteArrayView name, double fallback) const
{
    const QVariantList values = findProperty(name);
    return {values.value(0, fallback).toDouble(), values.value(1, fallback).toDouble(),
            values.value(2, fallback).toDouble()};
}

} // namespace shadowlab
