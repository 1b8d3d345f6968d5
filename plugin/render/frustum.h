// The view frustum as six planes, and the tests of boxes against it. The planes are sums of the rows of the matrix to
// clip space (Gribb and Hartmann, "Fast Extraction of Viewing Frustum Planes from the World-View-Projection Matrix").
#ifndef RENDER_FRUSTUM_H
#define RENDER_FRUSTUM_H

#include "render/frame.h"

// The sides come first: left, right, bottom, top. The near and the far plane follow.
enum { FRUSTUM_SIDES = 4, FRUSTUM_NEAR = 4, FRUSTUM_FAR = 5, FRUSTUM_PLANES = 6 };

typedef struct frustum {
    double origin[3];
    // Each gives the distance inward, for a point less `origin`. A plane at infinity has every point inside.
    double planes[FRUSTUM_PLANES][4];
} frustum;

// The frustum in the world. Its sides lie `margin` pixels outside the viewport.
frustum frustum_in_world(const frame *frame, double margin);
// The frustum in an item's own coordinates. `to_clip` takes them, less `anchor`, to clip space, as the result of
// frame_item_to_clip does. `anchor` may be null.
frustum frustum_from_matrix(const frame *frame, const double to_clip[16], const double anchor[3], double margin);

// Whether any of a box, grown by `reach` on every side, may be visible. An empty box is not.
static inline bool frustum_meets_box(const frustum *frustum, const bounds *box, double reach)
{
    for (int i = 0; i < FRUSTUM_PLANES; i++) {
        if (!(bounds_most_in_plane(box, frustum->planes[i], frustum->origin) + reach >= 0)) {
            return false;
        }
    }
    return true;
}

// Whether all of a box is inside, so that its parts need no test of their own.
bool frustum_contains_box(const frustum *frustum, const bounds *box);

#endif
