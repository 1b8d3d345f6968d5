#include "beam/model/smoothing.h"

#include <math.h>
#include <string.h>

#include <cglm/vec3.h>

// One step smooths the direction, and a second the curvature. Each reaches over this share of the beam's size.
enum { STEPS = 2, MIN_POINTS = 4 };
#define STEP_REACH 0.25f

static float leg_length(const float *xyz, size_t leg)
{
    return glm_vec3_distance((float *)xyz + 3 * leg, (float *)xyz + 3 * leg + 3);
}

// From 0 to 1: how freely the point between two legs moves.
static float freedom(float before, float after, float size)
{
    return glm_clamp_zo(2.0f - 2.0f * fmaxf(before, after) / size);
}

bool line_needs_smoothing(const float *xyz, uint32_t count, float size)
{
    float before = size;
    for (size_t leg = 0; count >= MIN_POINTS && leg + 1 < count; leg++) {
        float after = leg_length(xyz, leg);
        if (before < size && after < size) {
            return true;
        }
        before = after;
    }
    return false;
}

// Solves new - reach^2 * new'' = old for the points' shifts, by the Thomas algorithm. `carried` is its scratch.
static void diffuse(const float *xyz, size_t count, float size, float *shifts, float *carried)
{
    carried[0] = 0.0f;
    for (size_t i = 1; i + 1 < count; i++) {
        double before = leg_length(xyz, i - 1);
        double after = leg_length(xyz, i);
        double reach = (double)STEP_REACH * size;
        double stiffness = 2.0 * freedom((float)before, (float)after, size) * reach * reach / (before + after);
        double back = stiffness / before;
        double ahead = stiffness / after;
        double pivot = 1.0 + ahead + back * (1.0 - carried[i - 1]);
        carried[i] = (float)(ahead / pivot);
        for (size_t at = 3 * i; at < 3 * i + 3; at++) {
            double pull = back * ((double)xyz[at - 3] - xyz[at]) + ahead * ((double)xyz[at + 3] - xyz[at]);
            shifts[at] = (float)((shifts[at] + pull + back * shifts[at - 3]) / pivot);
        }
    }
    for (size_t i = count - 2; i > 0; i--) {
        glm_vec3_muladds(shifts + 3 * i + 3, carried[i], shifts + 3 * i);
    }
}

const float *line_smooth(const float *xyz, uint32_t *count, float size, float max_shift, line_corner *corners)
{
    // A corner's room holds 16 floats, which from MIN_POINTS up leaves 7 for each point.
    size_t floats = 3 * (size_t)*count;
    float *points = memmove(line_point_room(corners, *count), xyz, floats * sizeof *xyz);
    float *shifts = memset(corners, 0, floats * sizeof *xyz);
    for (int step = 0; step < STEPS; step++) {
        diffuse(points, *count, size, shifts, shifts + floats);
    }
    for (size_t at = 0; at < floats; at += 3) {
        float shift = glm_vec3_norm(shifts + at);
        glm_vec3_muladds(shifts + at, shift > max_shift ? max_shift / shift : 1.0f, points + at);
    }
    return line_clean_points(points, count, NULL, corners);
}
