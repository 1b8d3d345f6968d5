#include "beam/line.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>

#include <cglm/struct/vec3.h>

// Below this sine a turn is rounding noise, which says nothing about the plane of the corner.
#define LEAST_SINE 1e-6f
// Squares above this still have all their bits.
#define LEAST_SQUARE 1e-30f

typedef struct leg {
    vec3s end;
    vec3s heading;
    float length;
} leg;

static inline vec3s add_scaled(vec3s base, vec3s added, float factor)
{
    return glms_vec3_add(base, glms_vec3_scale(added, factor));
}

static inline vec3s read_point(const float *xyz, const line_axes *axes)
{
    vec3s point = {{xyz[0], xyz[1], xyz[2]}};
    if (axes) {
        for (int i = 0; i < 3; i++) {
            point.raw[i] = axes->axes[0][i] * xyz[0] + axes->axes[1][i] * xyz[1] + axes->axes[2][i] * xyz[2];
        }
    }
    return point;
}

// False for a repeated point, and for one that differs only in its last bit and so gives no direction.
static inline bool measure_leg(vec3s start, vec3s end, leg *measured)
{
    vec3s step = glms_vec3_sub(end, start);
    float square = glms_vec3_norm2(step);
    if (square <= FLT_EPSILON * FLT_EPSILON * glms_vec3_norm2(start) + LEAST_SQUARE) {
        return false;
    }
    measured->end = end;
    measured->length = sqrtf(square);
    measured->heading = glms_vec3_scale(step, 1.0f / measured->length);
    return true;
}

// +y where the heading is level. It leans to +z as the heading nears the vertical, so that a beam which swings
// through the vertical under a 2D camera turns its frame over smoothly.
static inline vec3s first_normal(vec3s heading)
{
    float steep = heading.y * heading.y;
    steep *= steep;
    vec3s up = {{0.0f, 1.0f, steep * steep}};
    vec3s across = add_scaled(up, heading, -glms_vec3_dot(up, heading));
    float square = glms_vec3_norm2(across);
    if (square < 1e-4f) {
        across = add_scaled((vec3s){{1.0f, 0.0f, 0.0f}}, heading, -heading.x);
        square = glms_vec3_norm2(across);
    }
    return glms_vec3_scale(across, 1.0f / sqrtf(square));
}

// Abramowitz and Stegun 4.4.49: within 2e-8 from 0 to 1. The terms are paired so that they need not wait in line.
static inline float arc_tangent(float x)
{
    float x2 = x * x;
    float x4 = x2 * x2;
    float low = (-0.3333314528f + 0.1999355085f * x2) + (-0.1420889944f + 0.1065626393f * x2) * x4;
    float high = (-0.0752896400f + 0.0429096138f * x2) + (-0.0161657367f + 0.0028662257f * x2) * x4;
    return x + x * x2 * (low + high * (x4 * x4));
}

// The direction across `in` toward `out`. It starts from their difference or their sum, whichever is small, so as
// to keep its bits near a straight line and near a hairpin. An exact hairpin turns about the normal.
static inline vec3s bend_direction(vec3s in, vec3s out, vec3s normal, float cosine)
{
    vec3s small = add_scaled(out, in, -copysignf(1.0f, cosine));
    vec3s across = add_scaled(small, in, -glms_vec3_dot(small, in));
    float square = glms_vec3_norm2(across);
    if (square < LEAST_SINE * LEAST_SINE) {
        return glms_vec3_cross(in, normal);
    }
    return glms_vec3_scale(across, 1.0f / sqrtf(square));
}

// Fills all of a corner but its distance and the turn before it, and returns the normal after it.
static inline vec3s round_corner(const leg *in, const leg *out, line_rounding rounding, vec3s normal,
                                 line_corner *corner)
{
    float half_sine = 0.5f * sqrtf(glms_vec3_norm2(glms_vec3_sub(out->heading, in->heading)) + LEAST_SQUARE);
    float half_cosine = 0.5f * sqrtf(glms_vec3_norm2(glms_vec3_add(out->heading, in->heading)) + LEAST_SQUARE);
    float half_tangent = half_sine / half_cosine;
    float quarter_tangent = half_sine / (1.0f + half_cosine);
    float cosine = half_cosine * half_cosine - half_sine * half_sine;
    float sine = 2.0f * half_sine * half_cosine;

    // The arc passes cut * tan(turn / 4) from the corner. With half of each leg at most, neighbours never overlap.
    float room = glm_min(0.5f * glm_min(in->length, out->length), rounding.max_deviation / quarter_tangent);
    corner->cut = glm_min(rounding.radius * half_tangent, room);
    corner->radius = corner->cut / half_tangent;
    corner->turn = 4.0f * arc_tangent(quarter_tangent);

    // The frame turns with the arc, about its axis and no other: that is what leaves it without twist.
    vec3s bend = bend_direction(in->heading, out->heading, normal, cosine);
    vec3s axis = glms_vec3_cross(in->heading, bend);
    float along_bend = glms_vec3_dot(normal, bend);
    float along_axis = glms_vec3_dot(normal, axis);
    // One Newton step toward unit length keeps rounding from adding up over a long path.
    float unit = 1.5f - 0.5f * (along_bend * along_bend + along_axis * along_axis);
    along_bend *= unit;
    along_axis *= unit;

    corner->normal[0] = along_bend;
    corner->normal[1] = along_axis;
    memcpy(corner->point, in->end.raw, sizeof corner->point);
    memcpy(corner->heading, in->heading.raw, sizeof corner->heading);
    memcpy(corner->bend, bend.raw, sizeof corner->bend);
    vec3s bend_after = add_scaled(glms_vec3_scale(bend, cosine), in->heading, -sine);
    return add_scaled(glms_vec3_scale(bend_after, along_bend), axis, along_axis);
}

static line_corner straight_corner(vec3s start, vec3s heading, vec3s normal)
{
    return (line_corner){.normal = {1.0f, 0.0f},
                         .point = {start.x, start.y, start.z},
                         .heading = {heading.x, heading.y, heading.z},
                         .bend = {normal.x, normal.y, normal.z}};
}

line_summary line_solve(const float *xyz, uint32_t count, const line_axes *axes, line_rounding rounding,
                        line_corner *corners, double *distances)
{
    line_summary line = {0};
    if (count < 2) {
        return line;
    }
    const float *end = xyz + 3 * (size_t)count;
    vec3s first = read_point(xyz, axes);
    leg in;
    do {
        xyz += 3;
        if (xyz == end) {
            return line;
        }
    } while (!measure_leg(first, read_point(xyz, axes), &in));

    vec3s normal = first_normal(in.heading);
    double turn = 0.0;
    line.length = in.length;
    line.least_radius = rounding.radius;
    for (xyz += 3; xyz != end; xyz += 3) {
        leg out;
        if (!measure_leg(in.end, read_point(xyz, axes), &out)) {
            continue;
        }
        line_corner *corner = &corners[line.corner_count];
        normal = round_corner(&in, &out, rounding, normal, corner);
        double distance = line.length - corner->cut;
        line.length = distance + (corner->radius * corner->turn + (out.length - corner->cut));
        corner->distance = (float)distance;
        corner->turn_before = (float)turn;
        turn += corner->turn;
        line.least_radius = glm_min(line.least_radius, corner->radius);
        if (distances) {
            distances[line.corner_count] = distance;
        }
        line.corner_count++;
        in = out;
    }
    if (line.corner_count == 0) {
        corners[line.corner_count++] = straight_corner(first, in.heading, normal);
        if (distances) {
            distances[0] = 0.0;
        }
    }
    line.turn = (float)turn;
    memcpy(line.first, first.raw, sizeof line.first);
    memcpy(line.last, in.end.raw, sizeof line.last);
    return line;
}

const line_axes *line_axes_from(const double axes[3][3], line_axes *rounded)
{
    bool identity = true;
    for (int axis = 0; axis < 3; axis++) {
        for (int i = 0; i < 3; i++) {
            rounded->axes[axis][i] = (float)axes[axis][i];
            identity = identity && axes[axis][i] == (axis == i ? 1.0 : 0.0);
        }
    }
    return identity ? NULL : rounded;
}
