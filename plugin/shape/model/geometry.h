// The rims that follow from a shape, each built when it is first asked for.
//
// Geometry lies in the "upright" plane: the shape is centred, scaled and turned about z, and y points up the screen.
// So offsets are in world units, and moving or tilting a shape builds nothing.
#ifndef SHAPE_MODEL_GEOMETRY_H
#define SHAPE_MODEL_GEOMETRY_H

#include "base/segment_bvh.h"
#include "shape/model/design.h"
#include "shape/model/flatten.h"
#include "shape/model/offset.h"
#include "shape/model/roads.h"

typedef ARRAY(tsz_shape_prop) prop_array;

// All that geometry and meshes are built from. A shape never writes to a block that something else holds, so a
// snapshot that is retained can be built from on any thread, without the scene's lock.
typedef struct shape_snapshot {
    outline_set source;
    outline_set carved; // the same blocks, with the counts that take in the rings that were carved since (carving.h)
    prop_array props;
    const design_data *design; // before its `design_scale`
    tsz_shape_desc desc;
    xy_basis basis; // from the shape's own coordinates, less the geometry's `center`
} shape_snapshot;

void snapshot_retain(const shape_snapshot *snapshot);
void snapshot_release(const shape_snapshot *snapshot);

// How many vertices a shape may have in one mesh, and a renderer in one frame: a fixed number, and more for each node
// and prop. So a few bytes of a file cannot ask for gigabytes.
enum { VERTEX_ALLOWANCE = 1500000, VERTICES_FOR_A_NODE = 512, VERTEX_LIMIT = 16000000 };
size_t snapshot_size(const shape_snapshot *snapshot);
size_t snapshot_vertex_limit(const shape_snapshot *snapshot);

typedef struct built_layer {
    offsets by;
    region region;
    // Built by the first query that needs them.
    segment_bvh bvh;
    uint32_array triangles;
    double_array art_distances; // for art_runs.c
    struct built_layer *next;
} built_layer;

// Zeroed but for `from`, it is ready. Clear it when anything in `from` changes but the props and the carved rings.
typedef struct shape_geometry {
    shape_snapshot from;
    bool built;
    const design_data *design; // scaled
    flat_space space;
    double size;        // of the outline
    size_t flat_points; // which count toward the limit
    contours paths;
    path_source_array path_sources;
    double_array path_distances; // built by the first query that needs them
    road_network roads;
    xy_array crossings;
    built_layer outline;     // and after it, one for each other set of offsets
    struct carving *carving; // or null
} shape_geometry;

tsz_status geometry_build(owner *owner, shape_geometry *geometry);
// `index` may be TSZ_SHAPE_COLLIDER.
tsz_status geometry_get_layer(owner *owner, shape_geometry *geometry, int32_t index, built_layer **layer);
// For a layer that geometry_get_layer gave.
tsz_status geometry_get_bvh(owner *owner, const shape_geometry *geometry, built_layer *layer, const segment_bvh **bvh);
// Of all that is built.
size_t geometry_point_count(const shape_geometry *geometry);
// Refuses a number of points that would take the shape past its limit of vertices.
tsz_status geometry_check_points(owner *owner, const shape_geometry *geometry, size_t count);
// Only the outline stays.
void geometry_drop_layers(shape_geometry *geometry);
void geometry_clear(shape_geometry *geometry);

// Open paths have no outside to be pushed toward, so a layer moves them down by its `bottom`.
xy layer_path_shift(const built_layer *layer);

#endif
