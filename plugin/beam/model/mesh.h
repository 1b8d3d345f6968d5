// The spline mesh: a ring of vertices around each frame of a line, and the triangles between the rings.
#ifndef BEAM_MODEL_MESH_H
#define BEAM_MODEL_MESH_H

#include "tsuzura/beam.h"

enum { MESH_INDICES_PER_SIDE = 6 };

// Vertex `index`, from 0 to `sides`, of the ring around a frame. The last lies on the first, with a v of 1.
tsz_beam_vertex mesh_vertex(const tsz_beam_frame *frame, float radius, uint32_t sides, uint32_t index);

// Writes the first `count` indices of a tube with so many sides.
void mesh_indices(uint32_t sides, uint32_t *indices, uint32_t count);

#endif
