// A shape, and the geometry that is derived from it on demand.
//
// Geometry lies in the "upright" plane: the shape is centred, scaled and turned about z, and y points up the screen.
// So offsets are in world units, and moving or tilting a shape builds nothing.
#ifndef SHAPE_MODEL_SHAPE_H
#define SHAPE_MODEL_SHAPE_H

#include "shape/model/design.h"
#include "shape/model/flatten.h"
#include "shape/model/offset.h"
#include "shape/model/segment_bvh.h"

typedef struct built_layer {
    offsets by;
    region region;
    segment_bvh bvh; // built by the first query that needs it
    struct built_layer *next;
} built_layer;

typedef struct shape_geometry {
    bool built;
    xy_basis basis; // from the shape's own coordinates, less `center`
    xy center;
    double precision;
    contours paths;
    xy_array crossings;
    built_layer outline; // and after it, one for each other set of offsets
} shape_geometry;

typedef struct shape {
    item item;
    tsz_shape_desc desc;
    design *design;          // or null
    const design_data *data; // the design's, or the plain one
    outline_set source;
    ARRAY(tsz_shape_prop) props;
    shape_geometry geometry;
    const struct shape_mesh *mesh; // null until it is built
} shape;

extern const object_class shape_class;

// Builds the outline and what else `geometry` holds for it. Free it after a failure too.
tsz_status shape_geometry_build(owner *owner, const shape *of, const outline_set *source, shape_geometry *geometry);
void shape_geometry_free(shape_geometry *geometry);

// Call these after an edit.
void shape_invalidate_geometry(shape *changed);
void shape_invalidate_mesh(shape *changed);
// Takes a reference to `data`.
void shape_take_design(shape *changed, design *taken, const design_data *data);

// `index` may be TSZ_SHAPE_COLLIDER. The layer lasts until the next edit.
tsz_status shape_get_layer(owner *owner, shape *of, int32_t index, built_layer **layer);
// For a layer that shape_get_layer gave.
tsz_status shape_layer_bvh(owner *owner, const shape *of, built_layer *layer, const segment_bvh **bvh);
tsz_status shape_get_mesh(owner *owner, shape *of, const struct shape_mesh **mesh);

// Open paths have no outside to be pushed toward, so a layer moves them down by its `bottom`.
xy shape_path_shift(const built_layer *layer);

// From the upright plane to the world, once the geometry is built. The axes are unit vectors.
transform shape_plane(const shape *of);

#endif
