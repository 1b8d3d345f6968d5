#include "beam/model/upright.h"

#include <math.h>

#include <cglm/vec3.h>

#include "base/placement.h"
#include "beam/model/frames.h"

// An upright corner's `normal` is no unit vector. Its first number is MODE_STEP times its mode plus the normal's angle
// at the start of the arc, and its second is the twist.
enum { MODE_LEVEL = 1, MODE_TWISTS_IN_ARC, MODE_TWISTS_ALONG_LEG, MODE_STEP = 16 };

// Sines of the angle from the vertical.
#define VERTICAL 1e-3
#define STEEP 0.1

// +y along the direction of the arc's centre and along its axis. Its length is the sine of the angle from the vertical.
static void find_up(const line_corner *corner, double angle, double up[2])
{
    up[0] = corner->bend[1] * cos(angle) - corner->heading[1] * sin(angle);
    up[1] = corner->heading[2] * corner->bend[0] - corner->heading[0] * corner->bend[2];
}

void corner_normal(const line_corner *corner, double angle, double straight, double normal[2])
{
    const int mode = (int)(corner->normal[0] / MODE_STEP + 0.5f);
    normal[0] = corner->normal[0];
    normal[1] = corner->normal[1];
    if (mode == MODE_LEVEL) {
        find_up(corner, angle, normal);
        const double length = hypot(normal[0], normal[1]);
        normal[0] /= length;
        normal[1] /= length;
    } else if (mode > 0) {
        const double twisted = mode == MODE_TWISTS_IN_ARC ? angle / fmax(corner->turn, 1e-20) : fmax(straight, 0);
        const double roll = normal[0] - MODE_STEP * mode + normal[1] * twisted;
        normal[0] = cos(roll);
        normal[1] = sin(roll);
    }
}

// The angle of the normal that comes up a vertical leg. The corner's own is the first leg's.
static double carried_roll(const line_corner *before, const line_corner *corner)
{
    if (!before) {
        return atan2f(corner->normal[1], corner->normal[0]);
    }
    vec3 axis;
    glm_vec3_cross((float *)corner->heading, (float *)corner->bend, axis);
    tsz_beam_frame carried = corner_exit_frame(before);
    return atan2f(glm_vec3_dot(carried.normal, axis), glm_vec3_dot(carried.normal, (float *)corner->bend));
}

static void set_mode(line_corner *corner, int mode, double roll, double twist)
{
    corner->normal[0] = (float)(MODE_STEP * mode + roll);
    corner->normal[1] = (float)twist;
}

float corner_make_upright(line_corner *before, line_corner *corner)
{
    double first[2];
    double last[2];
    find_up(corner, 0, first);
    find_up(corner, corner->turn, last);
    const bool climbs =
        before ? before->normal[0] > (MODE_TWISTS_ALONG_LEG - 0.5f) * MODE_STEP : hypot(first[0], first[1]) < VERTICAL;
    if (before && climbs) {
        before->normal[1] = 0;
    }
    const double end = atan2(last[1], last[0]);
    const double start = climbs ? carried_roll(before, corner) : atan2(first[1], first[0]);
    if (hypot(last[0], last[1]) < VERTICAL) {
        set_mode(corner, MODE_TWISTS_ALONG_LEG, start, 0);
        return 0;
    }
    const double twist = remainder(end - start, 2 * PI);
    const double leg = before ? corner->distance - before->distance - before->radius * before->turn : 0;
    if (climbs && (!before || leg > 1e-3 * fabsf(corner->cut) + 1e-20)) {
        set_mode(corner, MODE_TWISTS_IN_ARC, end, 0);
        if (before) {
            before->normal[1] = (float)(twist / leg);
        }
        return before ? fabsf(before->normal[1]) : 0;
    }
    const double nearest = hypot(first[0] * last[0] < 0 ? 0 : fmin(fabs(first[0]), fabs(last[0])), first[1]);
    set_mode(corner, nearest > STEEP ? MODE_LEVEL : MODE_TWISTS_IN_ARC, start, twist);
    return 0;
}

float line_make_upright(line_corner *corners, uint32_t count)
{
    float fastest = 0;
    for (uint32_t i = 0; i < count; i++) {
        fastest = fmaxf(fastest, corner_make_upright(i > 0 ? &corners[i - 1] : NULL, &corners[i]));
    }
    return fastest;
}
