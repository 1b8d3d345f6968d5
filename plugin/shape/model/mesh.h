// The triangles that draw a shape, in its upright plane. A shape has several meshes, which a renderer builds as it
// needs them. Each is one block that never changes.
#ifndef SHAPE_MODEL_MESH_H
#define SHAPE_MODEL_MESH_H

#include "shape/model/carving.h"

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
    uint8_t fades; // a fill's vertex is on the outer side of the rim; a detail's is of a scattered one
    uint32_t slot; // for the renderer
} shape_vertex;

// In the order in which a layer draws them.
typedef enum mesh_stage { STAGE_EDGES_BEHIND, STAGE_FILL, STAGE_EDGES, STAGE_CORNERS, STAGE_DETAILS } mesh_stage;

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

typedef enum mesh_kind {
    MESH_COARSE_FILL, // the LOD for shapes that are small on the screen
    MESH_FINE_FILL,
    MESH_RIM_ART, // edges and corners
    MESH_DETAILS, // the props, and what is scattered within a window
    MESH_KIND_COUNT
} mesh_kind;

typedef struct shape_mesh {
    xy_box box;
    xy_box window; // it has all scattered details that reach into this
    const shape_vertex *vertices;
    uint32_t vertex_count;
    uint32_t part_count;
    mesh_part parts[];
} shape_mesh;

// `window` is for details, and may be empty. The mesh's own may be larger. A geometry with a carving
// leaves its fills and the art on its rims to its chunks, and keeps its roads and details.
tsz_status shape_mesh_build(owner *owner, shape_geometry *geometry, mesh_kind kind, xy_box window,
                            const shape_mesh **built);

// For any kind but details.
tsz_status chunk_mesh_build(owner *owner, shape_geometry *base, land_chunk *chunk, mesh_kind kind,
                            const shape_mesh **built);

// Finds the box around all that a shape draws, but for carved rings. That takes building its rim art, which it gives
// too.
tsz_status shape_measure(owner *owner, shape_geometry *geometry, xy_box *box, const shape_mesh **art);

// The box around its props, once the outline is built.
xy_box shape_props_box(owner *owner, shape_geometry *geometry);

// How far the coarse fill strays, once the outline is built.
double shape_coarse_error(const shape_geometry *geometry);
bool shape_scatters(const shape_snapshot *snapshot);

#endif
