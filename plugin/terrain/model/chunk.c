#include "terrain/model/chunk.h"

#include <math.h>
#include <string.h>

static uint8_t signed_byte(float value)
{
    return (uint8_t)(127.5f * value + 128.0f);
}

// The apron holds the neighbours' heights, so both sides of a border work out the same bytes.
static void copy_surface(terrain_chunk *chunk, const height_field *field, const float *with_apron)
{
    ptrdiff_t side = field->resolution + 1;
    ptrdiff_t stride = side + 2 * SURFACE_APRON;
    float per_two_cells = (float)(0.5 * field->resolution / field->chunk_size);
    for (ptrdiff_t z = 0; z < side; z++) {
        const float *at = with_apron + (z + SURFACE_APRON) * stride + SURFACE_APRON;
        uint8_t *texel = chunk->surface + 4 * z * side;
        memcpy(chunk->heights + z * side, at, (size_t)side * sizeof *at);
        for (ptrdiff_t x = 0; x < side; x++, at++, texel += 4) {
            float fall_x = (at[-1] - at[1]) * per_two_cells;
            float fall_z = (at[-stride] - at[stride]) * per_two_cells;
            float up = 1 / sqrtf(fall_x * fall_x + fall_z * fall_z + 1);
            float bulge = (4 * at[0] - at[-2] - at[2] - at[-2 * stride] - at[2 * stride]) * per_two_cells * up;
            texel[0] = signed_byte(fall_x * up);
            texel[1] = signed_byte(up);
            texel[2] = signed_byte(fall_z * up);
            texel[3] = signed_byte(bulge / (fabsf(bulge) + 0.5f));
        }
    }
}

static void measure_patches(terrain_chunk *chunk, const height_field *field, patch_grid grid)
{
    chunk->lowest = INFINITY;
    chunk->highest = -INFINITY;
    for (uint32_t i = 0; i < grid.count * grid.count; i++) {
        chunk->patches[i] = lod_measure_patch(grid, i, chunk->heights, (float)(field->chunk_size / field->resolution));
        chunk->lowest = fminf(chunk->lowest, chunk->patches[i].lowest);
        chunk->highest = fmaxf(chunk->highest, chunk->patches[i].highest);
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

static void make_light(terrain_chunk *chunk, const height_field *field, float *scratch)
{
    ptrdiff_t side = field->light_resolution + 1;
    noise_grid grid = height_field_chunk_grid(field, chunk->key, field->light_resolution, HORIZON_REACH);
    ptrdiff_t stride = grid.count[0];
    float cell = (float)(field->chunk_size / field->light_resolution);
    height_field_fill(field, &grid, scratch, (size_t)stride);
    for (ptrdiff_t z = 0; z < side; z++) {
        for (ptrdiff_t x = 0; x < side; x++) {
            const float *at = scratch + (z + HORIZON_REACH) * stride + x + HORIZON_REACH;
            find_horizons(&chunk->light[z * side + x], at, stride, cell);
        }
    }

    grid = height_field_chunk_grid(field, chunk->key, field->light_resolution, 0);
    noise_fill(&field->variation, &grid, scratch, (size_t)side);
    for (ptrdiff_t i = 0; i < side * side; i++) {
        chunk->light[i].variation = signed_byte(scratch[i]);
    }
}

tsz_status chunk_make(owner *owner, const height_field *field, chunk_key key, terrain_chunk **made)
{
    size_t vertices = height_field_chunk_vertices(field);
    size_t light_side = field->light_resolution + 1;
    patch_grid patches = lod_patch_grid(field->resolution);
    size_t patch_count = (size_t)patches.count * patches.count;
    size_t bytes = sizeof(terrain_chunk) + patch_count * sizeof(lod_patch) + vertices * (sizeof(float) + 4) +
                   light_side * light_side * sizeof(light_sample);
    noise_grid grid = height_field_chunk_grid(field, key, field->resolution, SURFACE_APRON);
    size_t horizon_side = light_side + 2 * HORIZON_REACH;
    size_t scratch_side = grid.count[0] > horizon_side ? grid.count[0] : horizon_side;

    terrain_chunk *chunk = memory_uninitialized(owner, 1, bytes);
    float *scratch = chunk ? memory_uninitialized(owner, scratch_side * scratch_side, sizeof *scratch) : NULL;
    if (!scratch) {
        memory_release(chunk);
        return TSZ_OUT_OF_MEMORY;
    }
    *chunk = (terrain_chunk){.key = key, .patches = (lod_patch *)(chunk + 1)};
    chunk->heights = (float *)(chunk->patches + patch_count);
    chunk->surface = (uint8_t *)(chunk->heights + vertices);
    chunk->light = (light_sample *)(chunk->surface + 4 * vertices);

    height_field_fill(field, &grid, scratch, grid.count[0]);
    copy_surface(chunk, field, scratch);
    measure_patches(chunk, field, patches);
    make_light(chunk, field, scratch);
    memory_release(scratch);
    *made = chunk;
    return TSZ_OK;
}
