// The beam scene's show: a blade that whirls round the spire and leaves a trail.
#include <math.h>

#include "viewer/queries.h"
#include "viewer/tour/tour.h"

#define TRAIL_SECONDS 1.5
#define RADIANS_A_SECOND 2.6
#define SWING_PERIOD 31.41592653589793 // Five turns, and four tilts.

enum { POINTS_A_SECOND = 40 };

static tsz_beam_point blade_at(double time)
{
    const float angle = (float)fmod(RADIANS_A_SECOND * time, SWING_PERIOD);
    const float tilt = 0.35f * sinf(0.8f * angle + 2.0f);
    const float outward[3] = {cosf(angle) * cosf(tilt), sinf(tilt), -sinf(angle) * cosf(tilt)};
    return (tsz_beam_point){
        time, {2.6f * outward[0], 4.2f + 2.6f * outward[1], 2.6f * outward[2]}, {outward[0], outward[1], outward[2]}};
}

// A game adds one point in each frame. A show may be scrubbed to any time, so it lays the whole trail again.
void play_blade(const show *show, tsz_scene *scene, tsz_camera *camera, double time)
{
    (void)camera;
    const tsz_beam blade = find_object(scene, TSZ_KIND_BEAM, "blade");
    if (!blade || show->user_routes) {
        return;
    }
    tsz_beam_set_path(scene, blade, NULL, 0);
    tsz_beam_set_sides(scene, blade, NULL, 0);
    const double first = floor((time - TRAIL_SECONDS) * POINTS_A_SECOND);
    for (int i = 0; i <= (int)(TRAIL_SECONDS * POINTS_A_SECOND) + 1; i++) {
        const tsz_beam_point point = blade_at(fmin((first + i) / POINTS_A_SECOND, time));
        tsz_beam_add_points(scene, blade, &point, 1);
    }
    tsz_beam_expire_points(scene, blade, time - TRAIL_SECONDS);
}
