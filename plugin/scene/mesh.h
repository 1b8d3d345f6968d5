// Triangles with their materials, as a resource that any system may draw.
#ifndef SCENE_MESH_H
#define SCENE_MESH_H

#include "scene/scene.h"
#include "tsuzura/mesh.h"

typedef struct mesh_vertex {
    float position[3];
    float normal[3]; // a unit vector
    float uv[2];
    uint8_t color[4]; // sRGB with straight alpha
} mesh_vertex;

// One block of memory that never changes, so share it with memory_retain.
typedef struct mesh_geometry {
    bounds box; // around the triangles
    uint32_t vertex_count;
    uint32_t index_count; // at least 3
    const uint32_t *indices;
    mesh_vertex vertices[];
} mesh_geometry;

typedef struct mesh {
    object object;
    const mesh_geometry *geometry;
    const tsz_mesh_part *parts; // a block that is replaced and never changed; each `triangles` is exact, and not 0
    uint32_t part_count;
} mesh;

extern const field_table mesh_part_fields;

tsz_mesh_vertex mesh_vertex_unpack(const mesh_vertex *packed);

#endif
