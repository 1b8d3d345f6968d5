#include "shape/model/nodes.h"

#include <string.h>

#include "base/contours.h"

// The sine of the widest angle at which two handles still count as one line. Typed numbers are rounded.
#define HANDLE_SLACK 1e-4

static bool is_coordinate(const float pair[2])
{
    return fabsf(pair[0]) <= (float)TSZ_SHAPE_COORDINATE_LIMIT && fabsf(pair[1]) <= (float)TSZ_SHAPE_COORDINATE_LIMIT;
}

static tsz_status check_node(owner *owner, const tsz_shape_node *node, uint32_t index)
{
    if (!is_coordinate(node->at) || !is_coordinate(node->handle_in) || !is_coordinate(node->handle_out)) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "node %u has a coordinate that is not finite or is beyond 1e9", index);
    }
    if (node->type > TSZ_SHAPE_NODE_AUTOMATIC) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "node %u has the unknown type %u", index, node->type);
    }
    if (node->variant > TSZ_SHAPE_VARIANT_LIMIT) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "node %u has variant %u, but the last is %d", index, node->variant,
                    TSZ_SHAPE_VARIANT_LIMIT);
    }
    return TSZ_OK;
}

static bool are_opposite(xy a, xy b)
{
    return xy_dot(a, b) < 0 && fabs(xy_cross(xy_unit(a), xy_unit(b))) <= HANDLE_SLACK;
}

uint32_t node_type_by_handles(const tsz_shape_node *node)
{
    xy in = xy_from_floats(node->handle_in);
    xy out = xy_from_floats(node->handle_out);
    if (xy_length(in) == 0 && xy_length(out) == 0) {
        return TSZ_SHAPE_NODE_LINEAR;
    }
    return are_opposite(in, out) ? TSZ_SHAPE_NODE_SMOOTH : TSZ_SHAPE_NODE_BROKEN;
}

static void set_handle(float handle[2], xy direction, double length)
{
    length = fmin(length, TSZ_SHAPE_COORDINATE_LIMIT);
    handle[0] = (float)(direction.x * length);
    handle[1] = (float)(direction.y * length);
}

static void turn_opposite(const float leader[2], float follower[2])
{
    xy lead = xy_from_floats(leader);
    xy follow = xy_from_floats(follower);
    if (xy_length(lead) > 0 && xy_length(follow) > 0 && !are_opposite(lead, follow)) {
        set_handle(follower, xy_unit(xy_scale(lead, -1)), xy_length(follow));
    }
}

// Each handle is as long as that of a circular arc over its own chord, so even polygons become circles, and a short
// side beside a long one makes no loop.
static void derive_handles(tsz_shape_node *nodes, tsz_shape_outline outline, uint32_t index)
{
    uint32_t before = outline.open && index == 0 ? index : ring_previous(index, outline.count);
    uint32_t after = outline.open && index + 1 == outline.count ? index : ring_next(index, outline.count);
    tsz_shape_node *node = &nodes[index];
    xy in = xy_subtract(xy_from_floats(node->at), xy_from_floats(nodes[before].at));
    xy out = xy_subtract(xy_from_floats(nodes[after].at), xy_from_floats(node->at));
    xy tangent = xy_unit(xy_add(xy_unit(in), xy_unit(out)));
    double share = 2 / (3 * (1 + xy_dot(tangent, xy_unit(xy_length(out) > 0 ? out : in))));
    set_handle(node->handle_in, xy_scale(tangent, -1), share * xy_length(in));
    set_handle(node->handle_out, tangent, share * xy_length(out));
}

static void settle_node(tsz_shape_node *nodes, tsz_shape_outline outline, uint32_t index)
{
    tsz_shape_node *node = &nodes[index];
    if (node->type == TSZ_SHAPE_NODE_LINEAR) {
        memset(node->handle_in, 0, sizeof node->handle_in);
        memset(node->handle_out, 0, sizeof node->handle_out);
    } else if (node->type == TSZ_SHAPE_NODE_SMOOTH) {
        turn_opposite(node->handle_out, node->handle_in);
    } else if (node->type == TSZ_SHAPE_NODE_AUTOMATIC) {
        derive_handles(nodes, outline, index);
    }
}

static tsz_status check_limits(owner *owner, size_t node_count, size_t outline_count)
{
    if (node_count > TSZ_SHAPE_NODE_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, "%zu nodes are over the limit of %d in a shape", node_count,
                    TSZ_SHAPE_NODE_LIMIT);
    }
    if (outline_count > TSZ_SHAPE_OUTLINE_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, "%zu outlines are over the limit of %d in a shape", outline_count,
                    TSZ_SHAPE_OUTLINE_LIMIT);
    }
    return TSZ_OK;
}

static tsz_status check_counts(owner *owner, uint32_t node_count, const tsz_shape_outline *outlines,
                               uint32_t outline_count)
{
    TRY(check_limits(owner, node_count, outline_count));
    if (outline_count == 0) {
        return TSZ_OK;
    }
    TRY(REQUIRE(owner, outlines));
    uint64_t total = 0;
    for (uint32_t i = 0; i < outline_count; i++) {
        if (outlines[i].open > 1) {
            return FAIL(owner, TSZ_BAD_ARGUMENT, "outline %u: open must be 0 or 1", i);
        }
        total += outlines[i].count;
    }
    if (total != node_count) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "the outlines take %llu nodes, but there are %u",
                    (unsigned long long)total, node_count);
    }
    return TSZ_OK;
}

tsz_status outline_set_fill(owner *owner, outline_set *set, const tsz_shape_node *nodes, uint32_t node_count,
                            const tsz_shape_outline *outlines, uint32_t outline_count)
{
    TRY(check_counts(owner, node_count, outlines, outline_count));
    TRY(ARRAY_APPEND(owner, &set->outlines, outlines, outline_count));
    if (node_count == 0) {
        return TSZ_OK;
    }
    TRY(REQUIRE(owner, nodes));
    for (uint32_t i = 0; i < node_count; i++) {
        TRY(check_node(owner, &nodes[i], i));
    }
    TRY(ARRAY_APPEND(owner, &set->nodes, nodes, node_count));
    if (outline_count == 0) {
        TRY(ARRAY_PUSH(owner, &set->outlines, (tsz_shape_outline){.count = node_count}));
    }
    tsz_shape_node *first = set->nodes.items;
    for (size_t i = 0; i < set->outlines.count; i++) {
        tsz_shape_outline outline = set->outlines.items[i];
        for (uint32_t index = 0; index < outline.count; index++) {
            settle_node(first, outline, index);
        }
        first += outline.count;
    }
    return TSZ_OK;
}

tsz_status outline_set_fill_operations(owner *owner, outline_set *set, const uint32_t *operations, uint32_t count)
{
    if (count > set->outlines.count) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "there are %u operations for %zu outlines", count, set->outlines.count);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        TRY(REQUIRE(owner, operations));
        if (operations[i] > TSZ_SHAPE_OPERATION_EVEN_ODD) {
            return FAIL(owner, TSZ_BAD_ARGUMENT, "outline %u has the unknown operation %u", i, operations[i]);
        }
        if (operations[i] != TSZ_SHAPE_OPERATION_PLAIN && set->outlines.items[i].open) {
            return FAIL(owner, TSZ_BAD_ARGUMENT, "outline %u is open, so it can be neither filled nor subtracted", i);
        }
        kept = operations[i] != TSZ_SHAPE_OPERATION_PLAIN ? i + 1 : kept;
    }
    return ARRAY_APPEND(owner, &set->operations, operations, kept);
}

// As ARRAY_RESERVE, for a block that may be shared. `items` is the address of the array's pointer.
static tsz_status reserve_shared(owner *owner, void *items, size_t count, size_t *capacity, size_t wanted, size_t size)
{
    if (wanted <= *capacity) {
        return TSZ_OK;
    }
    void *block = memory_uninitialized(owner, wanted + wanted / 2, size);
    if (!block) {
        return TSZ_OUT_OF_MEMORY;
    }
    void *old;
    memcpy(&old, items, sizeof old);
    if (count > 0) {
        memcpy(block, old, count * size);
    }
    memory_release(old);
    memcpy(items, &block, sizeof block);
    *capacity = wanted + wanted / 2;
    return TSZ_OK;
}

#define RESERVE_SHARED(owner, array, wanted)                                                                           \
    reserve_shared(owner, &(array)->items, (array)->count, &(array)->capacity, wanted, sizeof *(array)->items)

tsz_status outline_set_append(owner *owner, outline_set *set, const outline_set *ring, uint32_t operation, bool moves)
{
    const size_t outline_count = set->outlines.count + 1;
    TRY(check_limits(owner, set->nodes.count + ring->nodes.count, outline_count));
    set->nodes.capacity = moves ? set->nodes.count : set->nodes.capacity;
    TRY(RESERVE_SHARED(owner, &set->outlines, outline_count));
    TRY(RESERVE_SHARED(owner, &set->operations, outline_count));
    TRY(RESERVE_SHARED(owner, &set->nodes, set->nodes.count + ring->nodes.count));
    memcpy(set->nodes.items + set->nodes.count, ring->nodes.items, ring->nodes.count * sizeof *ring->nodes.items);
    set->nodes.count += ring->nodes.count;
    set->outlines.items[set->outlines.count++] = ring->outlines.items[0];
    while (set->operations.count + 1 < outline_count) {
        set->operations.items[set->operations.count++] = TSZ_SHAPE_OPERATION_PLAIN;
    }
    set->operations.items[set->operations.count++] = operation;
    return TSZ_OK;
}

tsz_status outline_set_change_node(owner *owner, outline_set *set, uint32_t index, const tsz_shape_node *node)
{
    TRY(check_node(owner, node, index));
    if (memory_is_shared(set->nodes.items)) {
        tsz_shape_node *copy = memory_duplicate(owner, set->nodes.items, set->nodes.count, sizeof *copy);
        if (!copy) {
            return TSZ_OUT_OF_MEMORY;
        }
        memory_release(set->nodes.items);
        set->nodes.items = copy;
        set->nodes.capacity = set->nodes.count;
    }
    tsz_shape_node *first = set->nodes.items;
    const tsz_shape_outline *outline = set->outlines.items;
    for (; index >= outline->count; outline++) {
        index -= outline->count;
        first += outline->count;
    }
    tsz_shape_node *changed = &first[index];
    bool out_stays = changed->handle_out[0] == node->handle_out[0] && changed->handle_out[1] == node->handle_out[1];
    bool in_stays = changed->handle_in[0] == node->handle_in[0] && changed->handle_in[1] == node->handle_in[1];
    *changed = *node;
    if (node->type == TSZ_SHAPE_NODE_SMOOTH && out_stays && !in_stays) {
        turn_opposite(changed->handle_in, changed->handle_out);
    }
    settle_node(first, *outline, index);
    settle_node(first, *outline, ring_previous(index, outline->count));
    settle_node(first, *outline, ring_next(index, outline->count));
    return TSZ_OK;
}

void outline_set_free(outline_set *set)
{
    ARRAY_FREE(&set->nodes);
    ARRAY_FREE(&set->outlines);
    ARRAY_FREE(&set->operations);
}
