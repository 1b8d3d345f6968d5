// Levels of detail: geomipmapping (de Boer, "Fast Terrain Rendering Using Geometrical MipMapping", 2000), with the
// morphing of Strugar's "Continuous Distance-Dependent Level of Detail for Rendering Heightmaps" (2009).
//
// At level 2.3 a patch of a chunk is drawn with
// the mesh of level 2, whose vertices have morphed three tenths of the way onto those of level 3.
#ifndef TERRAIN_MODEL_LOD_H
#define TERRAIN_MODEL_LOD_H

#include "base/array.h"

// Level n keeps every 2^n-th row and column of a patch's vertices, and always the last. The coarsest is two triangles.
// A patch takes one level for its worst error and its nearest point: with sides twice as long, a usual view has 2.5
// times the triangles. With half, it has half the triangles, but four times the patches for the host to choose.
enum { LOD_LIMIT = 6, PATCH_CELL_LIMIT = 1 << (LOD_LIMIT - 1) };

// How a chunk is cut into patches, which are numbered in rows as its heights are.
typedef struct patch_grid {
    uint32_t resolution;
    uint32_t count; // along each side
    uint32_t cells; // along a patch; those of the last row and column may have fewer
    uint32_t top_level;
} patch_grid;

patch_grid lod_patch_grid(uint32_t resolution);

// The cells along a patch of this row or column.
static inline uint32_t lod_patch_cells(patch_grid grid, uint32_t index)
{
    return index + 1 < grid.count ? grid.cells : grid.resolution - index * grid.cells;
}

typedef struct lod_patch {
    float lowest;
    float highest;
    float errors[LOD_LIMIT - 1]; // what must be allowed to pass from each level to the next
    float slope;                 // the steepest of its smooth normals, as rise over run
} lod_patch;

lod_patch lod_measure_patch(patch_grid grid, uint32_t number, const float *chunk_heights, float cell_size);

// Unlike fmaxf, this compiles to one instruction.
static inline float greater(float a, float b)
{
    return a > b ? a : b;
}

// A morph toward the next level begins when this share of its error is allowed.
#define MORPH_START 0.6f

// The coarsest level at which a patch strays by at most `allowed` world units. It is continuous in `allowed`.
static inline float lod_choose_level(const lod_patch *patch, uint32_t top_level, float allowed)
{
    // The errors ascend. Counting them takes no branch that depends on the ground.
    uint32_t level = 0;
    for (uint32_t i = 0; i < top_level; i++) {
        level += allowed >= patch->errors[i];
    }
    float morph = level < top_level ? (allowed / patch->errors[level] - MORPH_START) * (1 / (1 - MORPH_START)) : 0;
    return (float)level + greater(morph, 0);
}

// Triangles for every level of a patch. A vertex is its column and row at full detail.
typedef struct lod_mesh {
    ARRAY(uint16_t) vertices;
    uint32_array indices;
    size_t first_index[LOD_LIMIT + 1]; // of each level, and then the end
} lod_mesh;

// Starts from a zeroed mesh, which the caller frees also after a failure.
tsz_status lod_build_mesh(owner *owner, patch_grid grid, lod_mesh *mesh);
void lod_free_mesh(lod_mesh *mesh);

#endif
