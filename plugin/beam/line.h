// A path with its corners rounded, as one record for each corner. Queries and the vertex shader read the same records.
#ifndef BEAM_LINE_H
#define BEAM_LINE_H

#include <stdint.h>

// A circular arc. The line comes to it along `heading`, and leaves it straight up to the next corner.
// shaders/beam/line.glsl reads this as four texels.
typedef struct line_corner {
    float distance;    // along the line to the start of the arc
    float turn_before; // radians, summed over the earlier corners
    float normal[2];   // along `bend` and along heading x bend, which is all that stays the same through the arc
    float point[3];    // the path's own
    float cut;         // from the start of the arc to `point`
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

typedef struct line_summary {
    double length;
    float turn;
    float least_radius;
    uint32_t corner_count; // 0 without two distinct points; a straight path has one corner that does not turn
    float first[4]; // the ends; the fourth number is unused
    float last[4];
} line_summary;

static inline uint32_t line_corner_capacity(uint32_t point_count)
{
    return point_count > 2 ? point_count - 2 : point_count / 2;
}

enum { LINE_BATCH = 4 };

typedef struct line_job {
    const float *xyz;
    const line_axes *axes; // may be null
    line_corner *corners;  // with room for line_corner_capacity(count)
    double *distances;     // may be null; gets each corner's distance in full precision
    uint32_t count;
    line_rounding rounding;
    line_summary summary; // the result
} line_job;

// Solves 1 to LINE_BATCH paths side by side, in the time that the longest of them takes.
void line_solve(line_job *jobs, int count);

// Rounds a placement's axes. Returns null, for line_solve to skip them, if they change nothing.
const line_axes *line_axes_from(const double axes[3][3], line_axes *rounded);

#endif
