#pragma once

#include "tests/support/ReferenceVisibility.h"
#include "tests/support/RenderFixture.h"

#include <QTest>

/// Fails the test if `errors` has more than `maximum` wrong pixels, or no compared pixels.
#define VERIFY_AT_MOST_WRONG(errors, maximum)                                                                          \
    do {                                                                                                               \
        const shadowlab::test::Errors found = (errors);                                                                \
        QVERIFY2(found.lit + found.dark > 0 && found.wrong() <= (maximum), found.text());                              \
    } while (false)

namespace shadowlab::test {

/// Compares the state's mask with ground truth. Planar shadows are compared only on planes.
inline Errors countMaskErrors(RenderFixture& fixture, const SceneState& state, int margin = 1)
{
    const ComparedSurfaces surfaces =
        state.technique == "planar" ? ComparedSurfaces::PlanesOnly : ComparedSurfaces::Everything;
    return countMaskErrors(fixture.mask(state), traceReferenceVisibility(state.scene, defaultImageSize, surfaces),
                           margin);
}

inline SceneState withPassCursor(SceneState state, PassCursor pass)
{
    state.pass = std::move(pass);
    return state;
}

} // namespace shadowlab::test
