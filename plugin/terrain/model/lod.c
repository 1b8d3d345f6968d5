#include "terrain/model/lod.h"

#include <math.h>

// Even flat ground counts as straying by this share of its cells, so that it is not far coarser than its neighbours.
#define LEAST_ERROR_PER_CELL (1.0f / 64)

// Cells go in strips this wide, so that a row's vertices are still in the GPU's cache for the next row.
enum { STRIP_CELLS = 7 };

patch_grid lod_patch_grid(uint32_t resolution)
{
    patch_grid grid = {.resolution = resolution, .count = (resolution + PATCH_CELL_LIMIT - 1) / PATCH_CELL_LIMIT};
    grid.cells = (resolution + grid.count - 1) / grid.count;
    while ((1u << grid.top_level) < grid.cells) {
        grid.top_level++;
    }
    return grid;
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

// The farthest that a level lies above or below the full detail.
static float level_error(const float *corner, size_t stride, uint32_t width, uint32_t depth, uint32_t step)
{
    float error = 0;
    for (uint32_t z = 0; z < depth; z += step) {
        for (uint32_t x = 0; x < width; x += step) {
            error =
                greater(error, coarse_cell_error(corner + z * stride + x, stride, width - x < step ? width - x : step,
                                                 depth - z < step ? depth - z : step));
        }
    }
    return error;
}

lod_patch lod_measure_patch(patch_grid grid, uint32_t number, const float *chunk_heights, float cell_size)
{
    size_t stride = grid.resolution + 1;
    uint32_t width = lod_patch_cells(grid, number % grid.count);
    uint32_t depth = lod_patch_cells(grid, number / grid.count);
    const float *corner = chunk_heights + (number / grid.count * stride + number % grid.count) * grid.cells;
    lod_patch patch = {.lowest = corner[0], .highest = corner[0]};
    for (uint32_t z = 0; z <= depth; z++) {
        for (uint32_t x = 0; x <= width; x++) {
            patch.lowest = -greater(-patch.lowest, -corner[z * stride + x]);
            patch.highest = greater(patch.highest, corner[z * stride + x]);
        }
    }
    float error = 0;
    for (uint32_t level = 0; level < grid.top_level; level++) {
        uint32_t step = 2u << level;
        float least = (float)step * cell_size * LEAST_ERROR_PER_CELL;
        // Beside a coarser edge, the cells of this patch and of its neighbours become longer triangles, which are not
        // measured. The margin for them grows with the share of the cells that lie on an edge.
        float margin = 1 + (float)step / (float)(1u << grid.top_level);
        float next = greater(margin * level_error(corner, stride, width, depth, step), least);
        // One morph must end before the next begins.
        error = greater(next, error / MORPH_START);
        patch.errors[level] = error;
    }
    return patch;
}

static tsz_status add_level(owner *owner, uint32_t patch_cells, uint32_t step, lod_mesh *mesh)
{
    uint32_t cells = (patch_cells + step - 1) / step;
    uint32_t side = cells + 1;
    uint32_t base = (uint32_t)(mesh->vertices.count / 2);
    TRY(ARRAY_RESERVE(owner, &mesh->vertices, mesh->vertices.count + 2 * (size_t)side * side));
    TRY(ARRAY_RESERVE(owner, &mesh->indices, mesh->indices.count + 6 * (size_t)cells * cells));
    for (uint32_t z = 0; z < side; z++) {
        for (uint32_t x = 0; x < side; x++) {
            mesh->vertices.items[mesh->vertices.count++] = (uint16_t)(x < cells ? x * step : patch_cells);
            mesh->vertices.items[mesh->vertices.count++] = (uint16_t)(z < cells ? z * step : patch_cells);
        }
    }
    // Counter-clockwise from above, and split along the diagonal that the queries use.
    const uint32_t corners[6] = {0, side, side + 1, 0, side + 1, 1};
    for (uint32_t strip = 0; strip < cells; strip += STRIP_CELLS) {
        for (uint32_t z = 0; z < cells; z++) {
            for (uint32_t x = strip; x < cells && x < strip + STRIP_CELLS; x++) {
                for (size_t i = 0; i < COUNT_OF(corners); i++) {
                    mesh->indices.items[mesh->indices.count++] = base + z * side + x + corners[i];
                }
            }
        }
    }
    return TSZ_OK;
}

tsz_status lod_build_mesh(owner *owner, patch_grid grid, lod_mesh *mesh)
{
    for (uint32_t level = 0; level <= grid.top_level; level++) {
        TRY(add_level(owner, grid.cells, 1u << level, mesh));
        mesh->first_index[level + 1] = mesh->indices.count;
    }
    return TSZ_OK;
}

void lod_free_mesh(lod_mesh *mesh)
{
    ARRAY_FREE(&mesh->vertices);
    ARRAY_FREE(&mesh->indices);
}
