#include "beam/model/mesh.h"

#include <math.h>

#include "base/placement.h"

tsz_beam_vertex mesh_vertex(const tsz_beam_frame *frame, float radius, uint32_t sides, uint32_t index)
{
    double angle = 2.0 * PI * (index % sides) / sides;
    double along_side = cos(angle);
    double along_normal = sin(angle);
    tsz_beam_vertex vertex = {.uv = {frame->u, (float)index / (float)sides}};
    for (int i = 0; i < 3; i++) {
        double outward = frame->side[i] * along_side + frame->normal[i] * along_normal;
        vertex.position[i] = (float)(frame->position[i] + outward * radius);
        vertex.normal[i] = (float)outward;
        vertex.binormal[i] = frame->binormal[i];
    }
    return vertex;
}

void mesh_indices(uint32_t sides, uint32_t *indices, uint32_t count)
{
    uint32_t ring = sides + 1;
    const uint32_t corners[MESH_INDICES_PER_SIDE] = {0, ring, 1, 1, ring, ring + 1};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t quad = i / MESH_INDICES_PER_SIDE;
        indices[i] = quad / sides * ring + quad % sides + corners[i % MESH_INDICES_PER_SIDE];
    }
}
