// A path with its corners rounded, as one record for each corner. Queries and the vertex shader read the same records.
//
// The line is straight legs joined by circular arcs. Its frames are rotation-minimising (Bishop, "There is More than
// One Way to Frame a Curve", 1975): along a leg the frame stays, and through an arc it turns about the arc's axis and
// no other. So each record gives exact frames in closed form, where a general curve needs the stepwise method of Wang,
// Juettler, Zheng and Liu, "Computation of Rotation Minimizing Frames", 2008.
#ifndef BEAM_MODEL_LINE_H
#define BEAM_MODEL_LINE_H

#include <float.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A leg is a repeated point if its square is below the first of these, or below the second times the square of the
// point's distance from 0: a difference in the last bit gives no direction.
#define LINE_MIN_SQUARE 1e-30f
#define LINE_NOISE_SQUARE (FLT_EPSILON * FLT_EPSILON)

// A circular arc. The line comes to it along `heading`, and leaves it straight up to the next corner.
// shaders/beam/corners.glsl reads this as four texels.
typedef struct line_corner {
    float distance;    // along the line to the start of the arc
    float turn_before; // radians, summed over the earlier corners
    float normal[2];   // along `bend` and along heading x bend, which stay through the arc; but see upright.h
    float point[3];    // the path's own
    float cut;         // from the start of the arc to `point`; negated if the leg before is the shorter one
    float heading[3];
    float radius;
    float bend[3]; // across `heading`, toward the arc's centre
    float turn;    // radians
} line_corner;

typedef struct line_rounding {
    float radius;
    float max_deviation;
} line_rounding;

// What scales and turns the points: where the x, y and z unit vectors go.
typedef struct line_axes {
    float axes[3][3];
} line_axes;

// `axes` may be null, here and below.
static inline void line_axes_apply(const line_axes *axes, const float point[3], float placed[3])
{
    for (int i = 0; i < 3; i++) {
        placed[i] =
            axes ? axes->axes[0][i] * point[0] + axes->axes[1][i] * point[1] + axes->axes[2][i] * point[2] : point[i];
    }
}

float line_leg_length(const line_axes *axes, const float from[3], const float to[3]);

// The last corner that starts at or before a distance, or else the first.
static inline uint32_t line_find_corner(const line_corner *corners, uint32_t count, float distance)
{
    uint32_t low = 0;
    uint32_t high = count - 1;
    while (low < high) {
        uint32_t middle = (low + high + 1) / 2;
        if (corners[middle].distance <= distance) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return low;
}

// A straight path has one corner, which does not turn.
static inline uint32_t line_corner_capacity(uint32_t point_count)
{
    return point_count > 2 ? point_count - 2 : point_count / 2;
}

// Where a path's points may wait to be solved: the far end of the room for its corners.
static inline float *line_point_room(line_corner *corners, uint32_t point_count)
{
    return (float *)(corners + line_corner_capacity(point_count)) - 3 * (size_t)point_count;
}

enum { LINE_BATCH = 8 };

// Paths with the same number of points, two or more, to be solved side by side.
typedef struct line_batch {
    int count;
    uint32_t point_count;
    const float *xyz[LINE_BATCH];
    float *corners[LINE_BATCH]; // each is room for line_corner_capacity(point_count) corners
    float radius[LINE_BATCH];
    float max_deviation[LINE_BATCH];
    double *distances; // null, or for a batch of one: gets the distance of each corner that turns, in full precision

    float length[LINE_BATCH];
    float length_rest[LINE_BATCH]; // what rounding took from it
    float turn[LINE_BATCH];
    float min_radius[LINE_BATCH];
    float center[3][LINE_BATCH]; // between the ends
} line_batch;

// Returns the path's index in the batch.
static inline int line_batch_add(line_batch *batch, const float *xyz, line_rounding rounding, line_corner *corners)
{
    batch->xyz[batch->count] = xyz;
    batch->corners[batch->count] = (float *)corners;
    batch->radius[batch->count] = rounding.radius;
    batch->max_deviation[batch->count] = rounding.max_deviation;
    return batch->count++;
}

// Returns a bit for each path that has a repeated point: clean it and solve it again. `wide` allows AVX2.
int line_solve(line_batch *batch, bool wide);
int line_solve_avx2(line_batch *batch);

// Applies `axes`, which may be null, drops repeated points and updates `count`. The points that it returns lie at the
// far end of the room for the path's corners, and last until those are solved.
const float *line_clean_points(const float *xyz, uint32_t *count, const line_axes *axes, line_corner *corners);

// Rounds a placement's axes. Returns null, for line_clean_points to skip them, if they change nothing.
const line_axes *line_axes_from(const double axes[3][3], line_axes *rounded);

#endif
