#include "render/frustum.h"

#include <math.h>
#include <string.h>

#include "base/matrix.h"

// A flat scene may lie right on the near or the far plane, which is for GL to judge. So those two give way by this
// share of the clip w.
#define DEPTH_SLACK 1e-5

// The plane where `of_w` * w + `sign` * the clip coordinate `axis` is 0.
static void extract_plane(const double to_clip[16], int axis, double sign, double of_w, double plane[4])
{
    for (int i = 0; i < 4; i++) {
        plane[i] = of_w * to_clip[4 * i + 3] + sign * to_clip[4 * i + axis];
    }
    double length = vector_normalize(plane);
    plane[3] = length > 0 ? plane[3] / length : 0;
}

frustum frustum_from_matrix(const frame *frame, const double to_clip[16], const double anchor[3], double margin)
{
    frustum made = {0};
    if (anchor) {
        memcpy(made.origin, anchor, sizeof made.origin);
    }
    for (int side = 0; side < FRUSTUM_SIDES; side++) {
        int axis = side / 2;
        extract_plane(to_clip, axis, side % 2 ? -1 : 1, 1 + 2 * margin / frame->view.viewport[2 + axis],
                      made.planes[side]);
    }
    bool reversed = frame->view.flags & TSZ_VIEW_REVERSED_Z;
    double least_depth = frame->view.flags & TSZ_VIEW_DEPTH_ZERO_TO_ONE ? 0 : -1;
    extract_plane(to_clip, 2, 1, DEPTH_SLACK - least_depth, made.planes[reversed ? FRUSTUM_FAR : FRUSTUM_NEAR]);
    extract_plane(to_clip, 2, -1, 1 + DEPTH_SLACK, made.planes[reversed ? FRUSTUM_NEAR : FRUSTUM_FAR]);
    return made;
}

frustum frustum_in_world(const frame *frame, double margin)
{
    frustum made = frustum_from_matrix(frame, frame->relative_to_clip, NULL, margin);
    memcpy(made.origin, frame->view.origin, sizeof made.origin);
    return made;
}

bool frustum_contains_box(const frustum *frustum, const bounds *box)
{
    for (int i = 0; i < FRUSTUM_PLANES; i++) {
        const double *plane = frustum->planes[i];
        const double outward[4] = {-plane[0], -plane[1], -plane[2], -plane[3]};
        if (bounds_most_in_plane(box, outward, frustum->origin) > 0) {
            return false;
        }
    }
    return true;
}
