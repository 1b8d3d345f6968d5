#include "beam/model/line.h"

#include <math.h>

#include "beam/model/line_kernel.h"

static inline float square_of(const float vector[3])
{
    return vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2];
}

// The test of measure_legs, to the bit.
static bool repeats(const float start[3], const float end[3])
{
    const float step[3] = {end[0] - start[0], end[1] - start[1], end[2] - start[2]};
    return square_of(step) < LINE_MIN_SQUARE + square_of(start) * LINE_NOISE_SQUARE;
}

float line_leg_length(const line_axes *axes, const float from[3], const float to[3])
{
    float leg[3];
    line_axes_apply(axes, (float[3]){to[0] - from[0], to[1] - from[1], to[2] - from[2]}, leg);
    return sqrtf(square_of(leg));
}

const float *line_clean_points(const float *xyz, uint32_t *count, const line_axes *axes, line_corner *corners)
{
    if (*count < 2) {
        return xyz;
    }
    float *cleaned = line_point_room(corners, *count);
    size_t kept = 0;
    for (const float *point = xyz; point < xyz + 3 * (size_t)*count; point += 3) {
        float *placed = cleaned + 3 * kept;
        line_axes_apply(axes, point, placed);
        kept += kept == 0 || !repeats(placed - 3, placed);
    }
    *count = (uint32_t)kept;
    return cleaned;
}

int line_solve(line_batch *batch, bool wide)
{
    // Spare lanes do the last path again, which needs no masks.
    for (int lane = batch->count; lane < LINE_BATCH; lane++) {
        batch->xyz[lane] = batch->xyz[lane - 1];
        batch->corners[lane] = batch->corners[lane - 1];
        batch->radius[lane] = batch->radius[lane - 1];
        batch->max_deviation[lane] = batch->max_deviation[lane - 1];
    }
    int used = (1 << batch->count) - 1;
#ifdef PROCESSOR_MAY_HAVE_AVX2
    if (wide && batch->count > SIMD_WIDTH) {
        return line_solve_avx2(batch) & used;
    }
#endif
    (void)wide;
    int repeating = 0;
    for (int from = 0; from < batch->count; from += SIMD_WIDTH) {
        repeating |= solve_paths(batch, from);
    }
    return repeating & used;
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
