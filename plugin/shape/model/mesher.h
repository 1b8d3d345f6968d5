// A mesh in the making, and the parts that add to it.
#ifndef SHAPE_MODEL_MESHER_H
#define SHAPE_MODEL_MESHER_H

#include "shape/model/mesh.h"

typedef struct growing_part {
    mesh_key key;
    uint32_array indices;
} growing_part;

typedef struct mesher {
    owner *owner;
    shape_geometry *geometry;
    shape_geometry *base; // the shape's, if `geometry` is a chunk's
    xy_box clip;          // the chunk's box, or everywhere
    const design_data *design;
    uint32_t layer;
    ARRAY(shape_vertex) vertices;
    ARRAY(growing_part) parts;
    xy_box box;
    xy_box window;
    size_t vertex_limit;
} mesher;

// The geometry must be built.
mesher mesher_start(owner *owner, shape_geometry *geometry);

// The indices of the part for two pictures on the current layer. They last until the next call.
tsz_status mesher_part(mesher *mesh, mesh_stage stage, uint32_t first_picture, uint32_t second_picture,
                       uint32_array **indices);

// Make room first, then fill in each vertex where it lies.
tsz_status mesher_grow(mesher *mesh, size_t added);

static inline tsz_status mesher_reserve(mesher *mesh, size_t added)
{
    size_t wanted = mesh->vertices.count + added;
    return wanted <= mesh->vertices.capacity && wanted <= mesh->vertex_limit ? TSZ_OK : mesher_grow(mesh, added);
}

static inline shape_vertex *mesher_next_vertex(mesher *mesh, xy at)
{
    mesh->box = xy_box_add(mesh->box, at);
    shape_vertex *vertex = &mesh->vertices.items[mesh->vertices.count++];
    *vertex = (shape_vertex){.at = {(float)at.x, (float)at.y}};
    return vertex;
}

// Two triangles between the pairs of vertices that start at `first` and at `second`.
tsz_status mesher_join_pairs(mesher *mesh, uint32_array *indices, uint32_t first, uint32_t second);

tsz_status mesh_fill(mesher *mesh, const region *filled);
tsz_status mesh_coarse_fill(mesher *mesh, const region *filled, double error);

// A ring or an open path whose outside is on its left, where art is laid from left to right.
typedef struct rim_path {
    const contour_point *points;
    uint32_t count;
    bool closed;
    built_layer *layer;
    uint32_t road; // of an open one
} rim_path;

tsz_status mesh_edges(mesher *mesh, rim_path path, bool behind);
tsz_status mesh_corners(mesher *mesh, rim_path path);
tsz_status mesh_details(mesher *mesh, built_layer *top);
// Adds all that mesh_details could draw to the mesher's box, and adds no vertex.
void measure_details(mesher *mesh, const built_layer *top);

typedef struct sprite {
    xy at;
    xy up;        // a unit vector
    double width; // negative to mirror it
    const float *pivot;
    uint32_t picture;
    bool scattered;
} sprite;

typedef ARRAY(sprite) sprite_array;

// Lists what mesh_details would draw, in its order. Free the list after a failure too.
tsz_status list_details(mesher *mesh, built_layer *top, sprite_array *sprites);

// Bit 0 of `corner` is for the right of the picture, and bit 1 for its bottom.
xy sprite_corner(const design_data *design, const sprite *of, int corner);
tsz_status mesh_sprite(mesher *mesh, mesh_stage stage, const sprite *added);

#endif
