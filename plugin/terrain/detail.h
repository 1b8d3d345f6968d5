// Levels of detail: geomipmapping (de Boer, 2000) with continuous levels. At level 2.3 a chunk is drawn with the mesh
// of level 2, whose vertices have slid three tenths of the way onto those of level 3.
#ifndef TERRAIN_DETAIL_H
#define TERRAIN_DETAIL_H

#include "terrain/chunk.h"

// The coarsest level at which a chunk strays by at most `allowed` world units. It is continuous in `allowed`.
float detail_choose_level(const land_chunk *chunk, uint32_t top_level, float cell_size, float allowed);

// Triangles for every level of one resolution. A vertex is its column and row at full detail.
typedef struct detail_mesh {
    ARRAY(uint16_t) vertices;
    uint32_array indices;
    size_t first_index[LEVEL_LIMIT + 1]; // of each level, and then the end
} detail_mesh;

// Starts from a zeroed mesh, which the caller frees also after a failure.
tsz_status detail_build_mesh(owner *owner, uint32_t resolution, detail_mesh *mesh);
void detail_free_mesh(detail_mesh *mesh);

#endif
