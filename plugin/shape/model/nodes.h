// The nodes of outlines as the user gave them, and the rules that tie their handles together.
#ifndef SHAPE_MODEL_NODES_H
#define SHAPE_MODEL_NODES_H

#include "base/array.h"
#include "tsuzura/shape.h"

typedef struct outline_set {
    ARRAY(tsz_shape_node) nodes;
    ARRAY(tsz_shape_outline) outlines;
    uint32_array operations; // TSZ_SHAPE_OPERATION_ values of the first outlines; the others are plain
} outline_set;

static inline uint32_t outline_operation(const outline_set *set, size_t index)
{
    return index < set->operations.count ? set->operations.items[index] : TSZ_SHAPE_OPERATION_PLAIN;
}

// Makes a set that a reader has gathered a shape's.
static inline tsz_status outline_set_give(tsz_scene *scene, tsz_shape shape, const outline_set *set)
{
    return tsz_shape_set_outlines_and_operations(scene, shape, set->nodes.items, (uint32_t)set->nodes.count,
                                                 set->outlines.items, (uint32_t)set->outlines.count,
                                                 set->operations.items, (uint32_t)set->operations.count);
}

// Checks and copies what tsz_shape_set_outlines was given into an empty set. Free it after a failure too.
tsz_status outline_set_fill(owner *owner, outline_set *set, const tsz_shape_node *nodes, uint32_t node_count,
                            const tsz_shape_outline *outlines, uint32_t outline_count);
// The same for the operations, once the set has its outlines.
tsz_status outline_set_fill_operations(owner *owner, outline_set *set, const uint32_t *operations, uint32_t count);
// Appends the one ring of `ring`. Snapshots that share the set's blocks read no further than their own counts, so it
// writes into the room at their ends. With `moves`, the nodes get a new block in any case.
tsz_status outline_set_append(owner *owner, outline_set *set, const outline_set *ring, uint32_t operation, bool moves);
// It copies the nodes first if a snapshot shares them.
tsz_status outline_set_change_node(owner *owner, outline_set *set, uint32_t index, const tsz_shape_node *node);
void outline_set_free(outline_set *set);

// The type that a node's handles suggest, for files that name none.
uint32_t node_type_by_handles(const tsz_shape_node *node);

#endif
