// The triangles that draw a shape, in its upright plane. One block that never changes, shared with renderers.
#ifndef SHAPE_MODEL_MESH_H
#define SHAPE_MODEL_MESH_H

#include "shape/model/shape.h"

typedef struct shape_vertex {
    float at[2];
    union {
        struct {
            float spread[2];  // the mitre along which the rim's antialiasing moves it
            float most_inset; // how far it may move inward
        } fill;
        float uv[2][2]; // in each of two pictures, in repeats
    } as;
    uint8_t pictures[2];
    uint8_t blend; // the second picture's share
    uint8_t outer; // a fill's vertex is on the outer side of the rim
    uint32_t slot; // for the renderer
} shape_vertex;

// In the order in which a layer draws them. It draws one of its two fills.
typedef enum mesh_stage {
    STAGE_EDGES_BEHIND,
    STAGE_FILL,
    STAGE_COARSE_FILL,
    STAGE_EDGES,
    STAGE_CORNERS,
    STAGE_DETAILS
} mesh_stage;

// What triangles must share to be drawn in one call. Keys sort in the order of drawing.
typedef uint32_t mesh_key;

static inline mesh_key mesh_key_make(uint32_t layer, mesh_stage stage, uint32_t first_picture, uint32_t second_picture)
{
    return (TSZ_SHAPE_LAYER_LIMIT - 1 - layer) << 24 | (uint32_t)stage << 16 | first_picture << 8 | second_picture;
}

static inline uint32_t mesh_key_layer(mesh_key key)
{
    return TSZ_SHAPE_LAYER_LIMIT - 1 - (key >> 24);
}

static inline mesh_stage mesh_key_stage(mesh_key key)
{
    return (mesh_stage)(key >> 16 & 0xff);
}

static inline uint32_t mesh_key_picture(mesh_key key, int which)
{
    return key >> (which ? 0 : 8) & 0xff;
}

typedef struct mesh_part {
    mesh_key key;
    uint32_t count;
    const uint32_t *indices;
} mesh_part;

typedef struct shape_mesh {
    xy_box box;
    double coarse_error; // how far a coarse fill strays
    const shape_vertex *vertices;
    uint32_t vertex_count;
    uint32_t part_count;
    mesh_part parts[];
} shape_mesh;

tsz_status shape_mesh_build(owner *owner, shape *of, const shape_mesh **built);
bounds shape_mesh_bounds(const shape_mesh *mesh, const transform *plane);

#endif
