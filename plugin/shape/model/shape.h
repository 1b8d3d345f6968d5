// A shape in a scene. It keeps the geometry that the game's queries have needed. Renderers build their own.
#ifndef SHAPE_MODEL_SHAPE_H
#define SHAPE_MODEL_SHAPE_H

#include "base/origin.h"
#include "shape/model/carving.h"

typedef struct shape {
    item item;
    tsz_shape_desc desc;
    design *design;          // or null
    const design_data *data; // the design's, or the plain one
    // A snapshot may share the blocks of these two. Replace such a block, and never write to what it holds.
    outline_set source;
    prop_array props;
    // The last of the outlines, which were carved since any other edit.
    uint32_t carved_rings;
    size_t carved_nodes;
    size_t carved_points;
    uint64_t mesh_revision;     // rises whenever its snapshot changes
    uint64_t geometry_revision; // the same, but for props and carved rings
    uint32_t collider_revision; // that of all chunks; a carved ring's number is added to it
    uint32_t collider_chunks;   // the most that it has had
    shape_geometry geometry;
    shape_geometry *whole; // with the carved rings, for the queries that give all of a layer; or null
    xy_box box;            // in the upright plane, if `measured`
    bool measured;
    origin *origin; // of outlines that came from a file, or null
} shape;

extern const object_class shape_class;

// The snapshot is borrowed: it lasts until the next edit, unless it is retained.
shape_snapshot shape_get_snapshot(const shape *of);
// What is built in it lasts until the next edit.
shape_geometry *shape_get_geometry(shape *of);

// The same with the carved rings as outlines like the others, which takes as long as building the shape anew.
tsz_status shape_get_whole(owner *owner, shape *of, shape_geometry **whole);
// Appends the one ring of `ring`. A failure changes nothing.
tsz_status shape_carve(owner *owner, shape *changed, const outline_set *ring, uint32_t operation);

// Call one of these after any other edit.
void shape_invalidate_geometry(shape *changed);
void shape_invalidate_mesh(shape *changed);
// Takes a reference to `data`.
void shape_take_design(shape *changed, design *taken, const design_data *data);

// 1 if the world's y axis points up the screen, and otherwise -1.
double shape_upward(const shape *of);
// From the upright plane to the world, with unit axes. `placed` is the item's transform, and `center` its geometry's.
transform upright_plane(const tsz_placement *placement, const transform *placed, double upward, xy center);
// The same for one of a shape's geometries that is built.
transform shape_plane(const shape *of, const shape_geometry *geometry);
bounds plane_bounds(const transform *plane, xy_box box);

#endif
