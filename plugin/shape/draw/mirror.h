// A shape as a renderer last saw it.
#ifndef SHAPE_DRAW_MIRROR_H
#define SHAPE_DRAW_MIRROR_H

#include "render/plane_view.h"
#include "shape/draw/mesh_store.h"

// The batches of a group of entries: see batches.h.
typedef struct group_plan {
    uint64_t revision;
    uint32_t first_batch;
    uint32_t batch_count;
    size_t entry_count;
} group_plan;

// A shape has one mesh of each kind but details. Of those it has several windows, for the several views of a frame.
enum { DETAIL_WINDOWS = 4, SHAPE_MESHES = MESH_DETAILS + DETAIL_WINDOWS };

// The meshes of one chunk of a carved shape.
typedef struct chunk_mirror {
    stored_mesh meshes[MESH_DETAILS];
    xy_box box;        // around them
    uint32_t revision; // the chunk's
} chunk_mirror;

typedef struct shape_mirror {
    // Copied from the scene.
    shape_geometry geometry; // whose snapshot is retained
    uint64_t mesh_revision;
    uint64_t geometry_revision;
    uint64_t placement_revision;
    uint64_t serial;
    tsz_placement placement;
    tsz_shading shading;
    transform placed;
    double upward;
    bool mesh_dirty;
    bool geometry_dirty; // more has changed than its props and its carved rings
    bool picture_dirty;  // more has changed than its carved rings
    size_t queue_place;  // counted from 1; 0 if it waits for no upload

    // Worked out in the upload.
    int32_t order;
    bool visible;
    xy_box box; // in its plane
    transform plane;
    double coarse_error;
    bool scatters;
    struct shape_pool *pool; // null if it draws nothing
    uint32_t slot;           // of its instance record

    // For mesh_cache.c.
    stored_mesh meshes[SHAPE_MESHES];
    ARRAY(chunk_mirror *) chunks; // as in the geometry's carving
    struct shape_mirror *older;   // among those that have their geometry
    struct shape_mirror *newer;
    size_t cached_points;

    // For batches.c. The plans are of the groups that start with one of its entries, by the entry's top layer.
    group_plan plans[TSZ_SHAPE_LAYER_LIMIT];
    uint64_t planned; // the planner's revision, if it has a member
    uint32_t member;  // the last that was planned, counted from 1
} shape_mirror;

static inline world_plane plane_of(const transform *plane)
{
    const double(*axes)[3] = plane->axes;
    return (world_plane){{plane->position[0], plane->position[1], plane->position[2]},
                         {{axes[0][0], axes[0][1], axes[0][2]}, {axes[1][0], axes[1][1], axes[1][2]}}};
}

// How far a plane's origin is from the world's, along the plane's axes.
static inline xy plane_offset(const transform *plane)
{
    xy offset = {0, 0};
    for (int axis = 0; axis < 3; axis++) {
        offset = xy_advance(offset, (xy){plane->axes[0][axis], plane->axes[1][axis]}, plane->position[axis]);
    }
    return offset;
}

// A shape's box in the coordinates of the view cache, which count from the plane's point nearest to the world's origin.
static inline xy_box cached_box(const shape_mirror *shape)
{
    return xy_box_move(shape->box, plane_offset(&shape->plane));
}

#endif
