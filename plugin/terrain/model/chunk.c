#include "terrain/model/chunk.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "terrain/model/horizon.h"

enum { OCCLUSION_DIRECTIONS = 8 };
// shaders/terrain/terrain.frag undoes these two.
#define VARIATION_RANGE 1.25f
#define AMBIENT_RANGE 1.4f

// What a chunk is made from. The first two have a value for each point of the horizon grid.
typedef struct chunk_scratch {
    float *openness; // the share of the sky that is seen
    float *noise;
    float *heights; // a horizon window, and later the chunk's with an apron
} chunk_scratch;

static void find_openness_and_noise(const height_field *field, const chunk_layout *layout, chunk_key key,
                                    const chunk_scratch *scratch)
{
    uint32_t directions[OCCLUSION_DIRECTIONS];
    for (uint32_t i = 0; i < OCCLUSION_DIRECTIONS; i++) {
        directions[i] = i * HORIZON_DIRECTIONS / OCCLUSION_DIRECTIONS;
    }
    horizon_window window = horizon_open_window(field, layout, key, directions, OCCLUSION_DIRECTIONS, scratch->heights);
    noise_grid grid = layout_grid(layout, key, layout->horizon_resolution, 0);
    float *sines = scratch->noise;
    for (uint32_t i = 0; i < OCCLUSION_DIRECTIONS; i++) {
        horizon_march(&window, directions[i], sines);
        for (uint32_t k = 0; k < grid.count[0] * grid.count[1]; k++) {
            scratch->openness[k] = (i > 0 ? scratch->openness[k] : 1) - sines[k] / OCCLUSION_DIRECTIONS;
        }
    }
    noise_fill(&field->variation, &grid, scratch->noise, grid.count[0]);
}

// Where a row or a column of vertices lies on the horizon grid.
typedef struct coarse_place {
    uint32_t before;
    uint32_t after;
    float blend;
} coarse_place;

static coarse_place place_on_coarse_grid(const chunk_layout *layout, uint32_t vertex)
{
    uint32_t before = vertex * layout->horizon_resolution / layout->resolution;
    uint32_t rest = vertex * layout->horizon_resolution % layout->resolution;
    return (coarse_place){before, before + (rest > 0), (float)rest / (float)layout->resolution};
}

static inline float interpolate(const float *values, size_t stride, coarse_place at)
{
    return values[at.before * stride] + (values[at.after * stride] - values[at.before * stride]) * at.blend;
}

// From -1 to 1.
static inline uint8_t signed_byte(float value)
{
    return (uint8_t)(127.5f * value + 128.0f);
}

static inline surface_texel make_texel(const float *at, ptrdiff_t stride, float per_two_cells, float openness,
                                       float noise)
{
    float fall_x = (at[-1] - at[1]) * per_two_cells;
    float fall_z = (at[-stride] - at[stride]) * per_two_cells;
    float onto_octahedron = 1 / (fabsf(fall_x) + 1 + fabsf(fall_z));
    float bulge = (4 * at[0] - at[-2] - at[2] - at[-2 * stride] - at[2 * stride]) * per_two_cells;
    float curvature = bulge / (fabsf(bulge) + 0.5f * sqrtf(fall_x * fall_x + 1 + fall_z * fall_z));
    float variation = (0.8f * noise + 0.6f * curvature) * (1 / VARIATION_RANGE);
    return (surface_texel){
        .normal = {signed_byte(fall_x * onto_octahedron), signed_byte(fall_z * onto_octahedron)},
        .variation = signed_byte(-greater(-1, -greater(-1, variation))),
        .ambient = (uint8_t)(openness * (1 + 0.4f * curvature) * (255 / AMBIENT_RANGE) + 0.5f),
    };
}

// The apron holds the neighbours' heights, so both sides of a border work out the same bytes.
static void make_surface(terrain_chunk *chunk, const chunk_layout *layout, const chunk_scratch *scratch)
{
    ptrdiff_t side = layout->resolution + 1;
    ptrdiff_t stride = side + 2 * SURFACE_APRON;
    size_t coarse_side = layout->horizon_resolution + 1;
    float per_two_cells = (float)(0.5 * layout->resolution / layout->size);
    coarse_place places[TSZ_TERRAIN_RESOLUTION_LIMIT + 1];
    for (ptrdiff_t i = 0; i < side; i++) {
        places[i] = place_on_coarse_grid(layout, (uint32_t)i);
    }
    for (ptrdiff_t z = 0; z < side; z++) {
        float openness[HORIZON_RESOLUTION_LIMIT + 1] = {0};
        float noise[HORIZON_RESOLUTION_LIMIT + 1] = {0};
        for (size_t x = 0; x < coarse_side; x++) {
            openness[x] = interpolate(scratch->openness + x, coarse_side, places[z]);
            noise[x] = interpolate(scratch->noise + x, coarse_side, places[z]);
        }
        const float *row = scratch->heights + (z + SURFACE_APRON) * stride + SURFACE_APRON;
        memcpy(chunk->heights + z * side, row, (size_t)side * sizeof *row);
        for (ptrdiff_t x = 0; x < side; x++) {
            chunk->surface[z * side + x] = make_texel(
                row + x, stride, per_two_cells, interpolate(openness, 1, places[x]), interpolate(noise, 1, places[x]));
        }
    }
}

static inline float squared_slope(surface_texel texel)
{
    int x = abs(2 * texel.normal[0] - 255);
    int z = abs(2 * texel.normal[1] - 255);
    int y = 255 - x - z; // odd, and so never 0
    return (float)(x * x + z * z) / (float)(y * y);
}

static float steepest_slope(const terrain_chunk *chunk, patch_grid grid, uint32_t column, uint32_t row)
{
    size_t stride = grid.resolution + 1;
    const surface_texel *corner = chunk->surface + (row * stride + column) * grid.cells;
    uint32_t width = lod_patch_cells(grid, column);
    float steepest = 0;
    for (uint32_t z = 0; z <= lod_patch_cells(grid, row); z++) {
        for (uint32_t x = 0; x <= width; x++) {
            steepest = greater(steepest, squared_slope(corner[z * stride + x]));
        }
    }
    return sqrtf(steepest);
}

static void measure_patches(terrain_chunk *chunk, const chunk_layout *layout, patch_grid grid)
{
    float cell_size = (float)(layout->size / layout->resolution);
    chunk->lowest = INFINITY;
    chunk->highest = -INFINITY;
    for (uint32_t row = 0; row < grid.count; row++) {
        for (uint32_t column = 0; column < grid.count; column++) {
            uint32_t number = row * grid.count + column;
            lod_patch *patch = &chunk->patches[number];
            *patch = lod_measure_patch(grid, number, chunk->heights, cell_size);
            patch->slope = steepest_slope(chunk, grid, column, row);
            chunk->lowest = fminf(chunk->lowest, patch->lowest);
            chunk->highest = fmaxf(chunk->highest, patch->highest);
        }
    }
}

size_t chunk_bytes(uint32_t resolution)
{
    size_t patches = lod_patch_grid(resolution).count;
    size_t side = resolution + 1;
    return sizeof(terrain_chunk) + patches * patches * sizeof(lod_patch) +
           side * side * (sizeof(float) + sizeof(surface_texel));
}

tsz_status chunk_make(owner *owner, const height_field *field, uint32_t tier, chunk_key key, terrain_chunk **made)
{
    const chunk_layout layout = tier_layout(field, tier);
    patch_grid patches = lod_patch_grid(layout.resolution);
    noise_grid grid = layout_grid(&layout, key, layout.resolution, SURFACE_APRON);
    size_t coarse = horizon_grid_size(&layout);
    size_t heights = (size_t)grid.count[0] * grid.count[1];
    heights = heights > horizon_window_size(&layout) ? heights : horizon_window_size(&layout);

    terrain_chunk *chunk = memory_uninitialized(owner, 1, chunk_bytes(layout.resolution));
    float *floats = chunk ? memory_uninitialized(owner, 2 * coarse + heights, sizeof *floats) : NULL;
    if (!floats) {
        memory_release(chunk);
        return TSZ_OUT_OF_MEMORY;
    }
    *chunk = (terrain_chunk){.key = key, .tier = tier, .patches = (lod_patch *)(chunk + 1)};
    chunk->heights = (float *)(chunk->patches + (size_t)patches.count * patches.count);
    chunk->surface = (surface_texel *)(chunk->heights + layout_vertices(&layout));

    chunk_scratch scratch = {floats, floats + coarse, floats + 2 * coarse};
    find_openness_and_noise(field, &layout, key, &scratch);
    height_field_fill(field, &grid, scratch.heights, grid.count[0]);
    make_surface(chunk, &layout, &scratch);
    measure_patches(chunk, &layout, patches);
    memory_release(floats);
    *made = chunk;
    return TSZ_OK;
}
