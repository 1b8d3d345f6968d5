// Levels of detail: geomipmapping (de Boer, 2000) with continuous levels. At level 2.3 a part of a chunk is drawn with
// the mesh of level 2, whose vertices have slid three tenths of the way onto those of level 3.
#ifndef TERRAIN_MODEL_LOD_H
#define TERRAIN_MODEL_LOD_H

#include "base/array.h"

// Level n keeps every 2^n-th row and column of a part's vertices, and always the last. The coarsest is two triangles.
// A part takes one level for its worst error and its nearest point: with sides twice as long, a usual view has 2.5
// times the triangles. With half, it has half the triangles, but four times the parts for the host to choose.
enum { LEVEL_LIMIT = 6, PART_CELL_LIMIT = 1 << (LEVEL_LIMIT - 1) };

// How a chunk is cut into parts, which are numbered in rows as its heights are.
typedef struct part_grid {
    uint32_t resolution;
    uint32_t count; // along each side
    uint32_t cells; // along a part; those of the last row and column may have fewer
    uint32_t top_level;
} part_grid;

part_grid detail_part_grid(uint32_t resolution);

// The cells along a part of this row or column.
static inline uint32_t detail_part_cells(part_grid grid, uint32_t index)
{
    return index + 1 < grid.count ? grid.cells : grid.resolution - index * grid.cells;
}

typedef struct chunk_part {
    float lowest;
    float highest;
    float errors[LEVEL_LIMIT - 1]; // what must be allowed to pass from each level to the next
} chunk_part;

chunk_part detail_measure_part(part_grid grid, uint32_t number, const float *chunk_heights, float cell_size);

// Unlike fmaxf, this compiles to one instruction.
static inline float greater(float a, float b)
{
    return a > b ? a : b;
}

// A slide toward the next level begins when this share of its error is allowed.
#define SLIDE_START 0.6f

// The coarsest level at which a part strays by at most `allowed` world units. It is continuous in `allowed`.
static inline float detail_choose_level(const chunk_part *part, uint32_t top_level, float allowed)
{
    // The errors ascend. Counting them takes no branch that depends on the ground.
    uint32_t level = 0;
    for (uint32_t i = 0; i < top_level; i++) {
        level += allowed >= part->errors[i];
    }
    float slide = level < top_level ? (allowed / part->errors[level] - SLIDE_START) * (1 / (1 - SLIDE_START)) : 0;
    return (float)level + greater(slide, 0);
}

// Triangles for every level of a part. A vertex is its column and row at full detail.
typedef struct detail_mesh {
    ARRAY(uint16_t) vertices;
    uint32_array indices;
    size_t first_index[LEVEL_LIMIT + 1]; // of each level, and then the end
} detail_mesh;

// Starts from a zeroed mesh, which the caller frees also after a failure.
tsz_status detail_build_mesh(owner *owner, part_grid grid, detail_mesh *mesh);
void detail_free_mesh(detail_mesh *mesh);

#endif
