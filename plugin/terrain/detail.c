#include "terrain/detail.h"

// A slide toward the next level begins when this share of its error is allowed.
#define SLIDE_START 0.6f
// Even flat ground counts as straying by this share of its cells, so that it is not far coarser than its neighbours.
#define LEAST_ERROR_PER_CELL (1.0f / 64)

// Cells go in strips this wide, so that a row's vertices are still in the GPU's cache for the next row.
enum { STRIP_CELLS = 7 };

float detail_choose_level(const land_chunk *chunk, uint32_t top_level, float cell_size, float allowed)
{
    float error = 0;
    for (uint32_t level = 0; level < top_level; level++) {
        float least = (float)(2u << level) * cell_size * LEAST_ERROR_PER_CELL;
        float next = chunk->errors[level + 1] > least ? chunk->errors[level + 1] : least;
        // One slide must end before the next begins.
        error = next > error / SLIDE_START ? next : error / SLIDE_START;
        if (allowed < error) {
            float slide = (allowed / error - SLIDE_START) / (1 - SLIDE_START);
            return (float)level + (slide > 0 ? slide : 0);
        }
    }
    return (float)top_level;
}

static tsz_status add_level(owner *owner, uint32_t resolution, uint32_t step, detail_mesh *mesh)
{
    uint32_t cells = (resolution + step - 1) / step;
    uint32_t side = cells + 1;
    uint32_t base = (uint32_t)(mesh->vertices.count / 2);
    TRY(ARRAY_RESERVE(owner, &mesh->vertices, mesh->vertices.count + 2 * (size_t)side * side));
    TRY(ARRAY_RESERVE(owner, &mesh->indices, mesh->indices.count + 6 * (size_t)cells * cells));
    for (uint32_t z = 0; z < side; z++) {
        for (uint32_t x = 0; x < side; x++) {
            mesh->vertices.items[mesh->vertices.count++] = (uint16_t)(x < cells ? x * step : resolution);
            mesh->vertices.items[mesh->vertices.count++] = (uint16_t)(z < cells ? z * step : resolution);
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

tsz_status detail_build_mesh(owner *owner, uint32_t resolution, detail_mesh *mesh)
{
    uint32_t top = chunk_top_level(resolution);
    for (uint32_t level = 0; level <= top; level++) {
        TRY(add_level(owner, resolution, 1u << level, mesh));
        mesh->first_index[level + 1] = mesh->indices.count;
    }
    return TSZ_OK;
}

void detail_free_mesh(detail_mesh *mesh)
{
    ARRAY_FREE(&mesh->vertices);
    ARRAY_FREE(&mesh->indices);
}
