#include "terrain/model/horizon.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/placement.h"
#include "base/simd.h"

// Steps are counted in parts of a cell, so that the axes and the diagonals are exact.
enum { CELL_PARTS = 256 };
// Hills count less over the last sixth of a march, so that a shadow fades where that ends.
#define FADE_RATE 6.0f

typedef struct march_step {
    int parts[2]; // along x and z; one of them is a whole cell
} march_step;

static march_step step_toward(uint32_t direction)
{
    float angle = (float)direction * (float)(2 * PI / HORIZON_DIRECTIONS);
    float x = cosf(angle);
    float z = sinf(angle);
    float scale = CELL_PARTS / fmaxf(fabsf(x), fabsf(z));
    return (march_step){{(int)lroundf(x * scale), (int)lroundf(z * scale)}};
}

size_t horizon_window_size(const chunk_layout *layout)
{
    size_t side = layout->horizon_resolution + 1 + 2 * layout->horizon_reach;
    return side * side + SIMD_WIDTH;
}

size_t horizon_grid_size(const chunk_layout *layout)
{
    size_t side = layout->horizon_resolution + 1;
    return side * side + SIMD_WIDTH;
}

horizon_window horizon_open_window(const height_field *field, const chunk_layout *layout, chunk_key key,
                                   const uint32_t *directions, size_t count, float *heights)
{
    uint32_t aprons[2][2] = {{0}}; // by axis: before the chunk, and after it
    for (size_t i = 0; i < count; i++) {
        march_step step = step_toward(directions[i]);
        for (int axis = 0; axis < 2; axis++) {
            uint32_t *apron = &aprons[axis][step.parts[axis] > 0];
            uint32_t cells = ((uint32_t)abs(step.parts[axis]) * layout->horizon_reach + CELL_PARTS - 1) / CELL_PARTS;
            *apron = cells > *apron ? cells : *apron;
        }
    }
    noise_grid grid = layout_grid(layout, key, layout->horizon_resolution, 0);
    for (int axis = 0; axis < 2; axis++) {
        grid.first[axis] -= aprons[axis][0];
        grid.count[axis] += aprons[axis][0] + aprons[axis][1];
    }
    size_t stride = grid.count[0];
    height_field_fill(field, &grid, heights, stride);
    memset(heights + stride * grid.count[1], 0, SIMD_WIDTH * sizeof *heights);
    return (horizon_window){
        .corner = heights + aprons[1][0] * stride + aprons[0][0],
        .stride = (ptrdiff_t)stride,
        .resolution = layout->horizon_resolution,
        .reach = (int)layout->horizon_reach,
        .cell_size = (float)(layout->size / layout->horizon_resolution),
    };
}

// Each step ends on a line of the grid, between two of its points.
typedef struct march_tap {
    ptrdiff_t offsets[2];
    float blend;
    float per_distance;
} march_tap;

static void plan_march(const horizon_window *window, march_step step, march_tap taps[HORIZON_REACH])
{
    const ptrdiff_t strides[2] = {step.parts[0] < 0 ? -1 : 1, step.parts[1] < 0 ? -window->stride : window->stride};
    const int parts[2] = {abs(step.parts[0]), abs(step.parts[1])};
    int minor = parts[0] == CELL_PARTS;
    float length = window->cell_size * sqrtf((float)(parts[0] * parts[0] + parts[1] * parts[1])) / CELL_PARTS;
    for (int i = 0; i < window->reach; i++) {
        int aside = (i + 1) * parts[minor];
        ptrdiff_t offset = (i + 1) * strides[!minor] + aside / CELL_PARTS * strides[minor];
        float weight = fminf(FADE_RATE * (float)(window->reach - i) / (float)window->reach, 1);
        taps[i] = (march_tap){
            .offsets = {offset, offset + (aside % CELL_PARTS ? strides[minor] : 0)},
            .blend = (float)(aside % CELL_PARTS) / CELL_PARTS,
            .per_distance = weight / ((float)(i + 1) * length),
        };
    }
}

// A row's last lanes spill into the next row, which then overwrites them.
void horizon_march(const horizon_window *window, uint32_t direction, float *sines)
{
    march_tap taps[HORIZON_REACH];
    plan_march(window, step_toward(direction), taps);
    size_t side = window->resolution + 1;
    for (size_t z = 0; z < side; z++) {
        for (size_t x = 0; x < side; x += SIMD_WIDTH) {
            const float *at = window->corner + (ptrdiff_t)z * window->stride + x;
            simd_float ground = simd_load(at);
            simd_float steepest = simd_splat(0);
            for (const march_tap *tap = taps; tap < taps + window->reach; tap++) {
                simd_float first = simd_load(at + tap->offsets[0]);
                simd_float change = simd_subtract(simd_load(at + tap->offsets[1]), first);
                simd_float rise = simd_add_product(simd_subtract(first, ground), change, simd_splat(tap->blend));
                steepest = simd_max(steepest, simd_scale(rise, tap->per_distance));
            }
            simd_float slant = simd_sqrt(simd_add_product(simd_splat(1), steepest, steepest));
            simd_store(sines + z * side + x, simd_divide(steepest, slant));
        }
    }
}
