// Chooses what a view needs of a batch: the shapes in the frustum, the LOD of their fills, and the art that is large
// enough to be seen.
#ifndef SHAPE_DRAW_LOD_H
#define SHAPE_DRAW_LOD_H

#include "render/view_cache.h"
#include "shape/draw/batches.h"
#include "shape/draw/mesh_cache.h"

// What is drawn in `frame` is as fine as `camera` needs. They differ when a part of the view cache is painted. Rims and
// images are then filtered for the camera's pixels too, since finer samples would shimmer as those slide over them.
typedef struct lod_view {
    const frame *frame;
    const frame *camera;
    cache_fill *fill; // null in a direct draw; it is told where the shapes are
} lod_view;

typedef struct visible_shape {
    shape_mirror *shape;
    stored_mesh *meshes[MESH_KIND_COUNT]; // null for those that are not drawn
    uint32_t chunk_count;                 // how many of the set's chunks are its own
} visible_shape;

typedef struct visible_set {
    ARRAY(visible_shape) shapes;
    ARRAY(const chunk_mirror *) chunks; // of each carved shape in turn
    ARRAY(const stored_mesh *) sorted;  // a scratch list
    bounds box;
    mesh_kind fill;
    double pixel_width; // of the camera's pixels, in the frame's
    double vanishing_w; // the frame's clip w at which scattered details have faded out
    store_run_array runs[MESH_KIND_COUNT];
} visible_set;

// Builds and uploads what is missing. The set lasts until the next call.
tsz_status lod_select(render_context *context, mesh_cache *cache, lod_view view, const batch_planner *planner,
                      const shape_batch *batch, visible_set *visible);
// Gives the details of one shape for a direct draw, or null. Scattered ones fade out toward a clip w of `vanishing_w`.
tsz_status lod_get_details(render_context *context, mesh_cache *cache, const frame *frame, shape_mirror *shape,
                           double *vanishing_w, const shape_mesh **mesh);
void visible_set_free(visible_set *visible);

#endif
