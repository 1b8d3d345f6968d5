// Rings that are subtracted or added at run time change only the land near them.
//
// A geometry keeps the land as it was before the first such ring. Its carving divides the plane into chunks, by a k-d
// tree that is split wherever rings arrive. Each chunk holds the present land within its box and an apron around it,
// which is as wide as the design looks. So a chunk's layers, art and colliders are built from the chunk alone, and what
// lies within its box is what the whole shape would have there.
#ifndef SHAPE_MODEL_CARVING_H
#define SHAPE_MODEL_CARVING_H

#include "shape/model/geometry.h"

typedef struct land_chunk {
    shape_geometry geometry; // with the land as its outline, and no paths; its snapshot holds no block
    xy_box box;              // its sides may be infinite
    xy_box touched;          // around the rings that have changed it; whoever reads this may empty it
    uint32_t revision;       // the number of the ring that changed it last, from 1
} land_chunk;

// A leaf has no `children`. Those of another node lie side by side, the low one first.
typedef struct chunk_node {
    double split;
    uint32_t axis;
    uint32_t children;
    uint32_t chunk;
} chunk_node;

typedef struct carving {
    ARRAY(chunk_node) nodes;
    ARRAY(land_chunk *) chunks; // the same rings always give the same chunks, in the same order
    design_reach reach;
    uint32_t ring_count; // of those that it holds
    size_t node_count;   // of their nodes
    xy_box added;        // around the rings that added land
    xy_box roads_touched;
    uint32_t roads_revision;
} carving;

static inline uint32_t snapshot_carved_rings(const shape_snapshot *snapshot)
{
    return (uint32_t)(snapshot->carved.outlines.count - snapshot->source.outlines.count);
}

// What one carved ring encloses, in a built geometry's plane. `points_before` count toward the limit of points, and
// the ring's are added to them. After a failure the region is zeroed.
tsz_status carving_fill_ring(owner *owner, const shape_geometry *base, const outline_set *ring, uint32_t operation,
                             size_t *points_before, region *filled);
// Builds a geometry, and carves those rings of its snapshot that it lacks. After a failure it is cleared.
tsz_status carving_update(owner *owner, shape_geometry *base);
void carving_free(carving *freed);

// The geometry that holds the present land around a point: a chunk's, or `base` itself if it is not carved.
shape_geometry *carving_find(shape_geometry *base, xy at);

typedef struct chunk_visitor {
    bool (*wants)(void *user, xy_box box);
    tsz_status (*visit)(void *user, uint32_t chunk);
    void *user;
    xy first; // the chunks on this point's side of a split are visited first
} chunk_visitor;

// Visits the chunks that lie in wanted boxes.
tsz_status carving_visit(const carving *carved, const chunk_visitor *visitor);
// The box around a chunk's fills and rim art.
xy_box chunk_drawn_box(const carving *carved, const land_chunk *chunk);
// The box around all that is drawn on land which lies within a box.
xy_box land_drawn_box(design_reach reach, xy_box land);

#endif
