#include "terrain/chunk.h"

#include <math.h>
#include <string.h>

uint32_t chunk_top_level(uint32_t resolution)
{
    uint32_t level = 0;
    while ((1u << level) < resolution) {
        level++;
    }
    return level;
}

// Unlike fmaxf, this compiles to one instruction.
static float greater(float a, float b)
{
    return a > b ? a : b;
}

static uint8_t signed_byte(float value)
{
    return (uint8_t)(127.5f * value + 128.0f);
}

// The apron holds the neighbours' heights, so both sides of a border work out the same bytes.
static void copy_surface(land_chunk *chunk, const land *land, const float *with_apron)
{
    ptrdiff_t side = land->resolution + 1;
    ptrdiff_t stride = side + 2 * SURFACE_APRON;
    float per_two_cells = (float)(0.5 * land->resolution / land->chunk_size);
    chunk->lowest = INFINITY;
    chunk->highest = -INFINITY;
    for (ptrdiff_t z = 0; z < side; z++) {
        const float *at = with_apron + (z + SURFACE_APRON) * stride + SURFACE_APRON;
        uint8_t *texel = chunk->surface + 4 * z * side;
        memcpy(chunk->heights + z * side, at, (size_t)side * sizeof *at);
        float lowest = chunk->lowest;
        float highest = chunk->highest;
        for (ptrdiff_t x = 0; x < side; x++, at++, texel += 4) {
            float fall_x = (at[-1] - at[1]) * per_two_cells;
            float fall_z = (at[-stride] - at[stride]) * per_two_cells;
            float up = 1 / sqrtf(fall_x * fall_x + fall_z * fall_z + 1);
            float bulge = (4 * at[0] - at[-2] - at[2] - at[-2 * stride] - at[2 * stride]) * per_two_cells * up;
            texel[0] = signed_byte(fall_x * up);
            texel[1] = signed_byte(up);
            texel[2] = signed_byte(fall_z * up);
            texel[3] = signed_byte(bulge / (fabsf(bulge) + 0.5f));
            lowest = -greater(-lowest, -at[0]);
            highest = greater(highest, at[0]);
        }
        chunk->lowest = lowest;
        chunk->highest = highest;
    }
}

// Along a row, a coarse cell is two lines that meet on its diagonal: their maximum in a valley, else their minimum.
static float coarse_cell_error(const float *corner, size_t stride, uint32_t width, uint32_t depth)
{
    const float *far_row = corner + depth * stride;
    float per_column = 1.0f / (float)width;
    float per_row = 1.0f / (float)depth;
    float near_rise = (corner[width] - corner[0]) * per_column;
    float far_rise = (far_row[width] - far_row[0]) * per_column;
    float sign = near_rise > far_rise ? 1.0f : -1.0f;
    float error = 0;
    for (uint32_t z = 0; z <= depth; z++) {
        float v = (float)z * per_row;
        float near_start = corner[0] + v * (far_row[width] - corner[width]);
        float far_start = corner[0] + v * (far_row[0] - corner[0]);
        for (uint32_t x = 0; x <= width; x++) {
            float coarse =
                greater(sign * (near_start + (float)x * near_rise), sign * (far_start + (float)x * far_rise));
            error = greater(error, fabsf(coarse - sign * corner[z * stride + x]));
        }
    }
    return error;
}

static void measure_levels(land_chunk *chunk, uint32_t resolution)
{
    size_t stride = resolution + 1;
    uint32_t top = chunk_top_level(resolution);
    for (uint32_t level = 1; level <= top; level++) {
        uint32_t step = 1u << level;
        float error = 0;
        for (uint32_t z = 0; z < resolution; z += step) {
            for (uint32_t x = 0; x < resolution; x += step) {
                uint32_t width = resolution - x < step ? resolution - x : step;
                uint32_t depth = resolution - z < step ? resolution - z : step;
                error = greater(error, coarse_cell_error(chunk->heights + z * stride + x, stride, width, depth));
            }
        }
        chunk->errors[level] = error;
    }
}

// Horizon mapping (Max, 1988): it gives the shadows of hills for any sun, with no pass of their own.
static void find_horizons(light_sample *sample, const float *at, ptrdiff_t stride, float cell)
{
    static const int directions[HORIZON_DIRECTIONS][2] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                                          {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    static const struct {
        int cells;
        float inverse;
    } distances[] = {
        {1, 1},        {2, 1.0f / 2},   {3, 1.0f / 3},   {4, 1.0f / 4},   {6, 1.0f / 6},
        {8, 1.0f / 8}, {11, 1.0f / 11}, {15, 1.0f / 15}, {19, 1.0f / 19}, {HORIZON_REACH, 1.0f / HORIZON_REACH}};
    float hidden = 0;
    for (int i = 0; i < HORIZON_DIRECTIONS; i++) {
        ptrdiff_t step = directions[i][0] + directions[i][1] * stride;
        float steepest = 0;
        for (size_t j = 0; j < COUNT_OF(distances); j++) {
            steepest = greater(steepest, (at[step * distances[j].cells] - at[0]) * distances[j].inverse);
        }
        float run_squared = cell * cell * (i % 2 ? 2.0f : 1.0f);
        float sine = steepest / sqrtf(steepest * steepest + run_squared);
        sample->horizons[i] = (uint8_t)(255 * sine + 0.5f);
        hidden += sine;
    }
    sample->openness = (uint8_t)(255.5f - 255 * hidden / HORIZON_DIRECTIONS);
}

static void make_light(land_chunk *chunk, const land *land, float *scratch)
{
    ptrdiff_t side = land->light_resolution + 1;
    noise_grid grid = land_chunk_grid(land, chunk->key, land->light_resolution, HORIZON_REACH);
    ptrdiff_t stride = grid.count[0];
    float cell = (float)(land->chunk_size / land->light_resolution);
    land_fill(land, &grid, scratch, (size_t)stride);
    for (ptrdiff_t z = 0; z < side; z++) {
        for (ptrdiff_t x = 0; x < side; x++) {
            const float *at = scratch + (z + HORIZON_REACH) * stride + x + HORIZON_REACH;
            find_horizons(&chunk->light[z * side + x], at, stride, cell);
        }
    }

    grid = land_chunk_grid(land, chunk->key, land->light_resolution, 0);
    noise_fill(&land->patches, &grid, scratch, (size_t)side);
    for (ptrdiff_t i = 0; i < side * side; i++) {
        chunk->light[i].patch = signed_byte(scratch[i]);
    }
}

tsz_status chunk_make(owner *owner, const land *land, chunk_key key, land_chunk **made)
{
    size_t vertices = land_chunk_vertices(land);
    size_t light_side = land->light_resolution + 1;
    size_t bytes = sizeof(land_chunk) + vertices * (sizeof(float) + 4) + light_side * light_side * sizeof(light_sample);
    noise_grid grid = land_chunk_grid(land, key, land->resolution, SURFACE_APRON);
    size_t horizon_side = light_side + 2 * HORIZON_REACH;
    size_t scratch_side = grid.count[0] > horizon_side ? grid.count[0] : horizon_side;

    land_chunk *chunk = memory_uninitialized(owner, 1, bytes);
    float *scratch = chunk ? memory_uninitialized(owner, scratch_side * scratch_side, sizeof *scratch) : NULL;
    if (!scratch) {
        memory_release(chunk);
        return TSZ_OUT_OF_MEMORY;
    }
    *chunk = (land_chunk){.key = key, .heights = (float *)(chunk + 1)};
    chunk->surface = (uint8_t *)(chunk->heights + vertices);
    chunk->light = (light_sample *)(chunk->surface + 4 * vertices);

    land_fill(land, &grid, scratch, grid.count[0]);
    copy_surface(chunk, land, scratch);
    measure_levels(chunk, land->resolution);
    make_light(chunk, land, scratch);
    memory_release(scratch);
    *made = chunk;
    return TSZ_OK;
}
