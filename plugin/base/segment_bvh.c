// The leaves lie in the order of the rings, where neighbours are near each other anyway. In a large set they lie along
// a Morton curve: Lauterbach and others, "Fast BVH construction on GPUs" (2009). A node also knows whether its segments
// are one monotone chain. Such a chain cannot meet itself, which spares a smooth outline nearly all pairs.
#include "base/segment_bvh.h"

#include "base/point_sort.h"

enum {
    LEAF_SEGMENTS = 6,
    UNSORTED_LEAVES = 512,
    PLACE_BITS = 16,
    // The pairs of leaves that a search may compare: a fixed allowance, and more for each leaf.
    PAIR_ALLOWANCE = 500000,
    PAIRS_FOR_A_LEAF = 24,
};

typedef struct bvh_node {
    xy_box box;
    // Of a leaf or a chain. The segments are those that start at the points from `first` up to `end`.
    uint32_t ring;
    uint32_t first;
    uint32_t end;
    uint32_t headings; // a bit for each of +x, -x, +y and -y that all segments go toward; 0 if it is no monotone chain
} bvh_node;

static bvh_segment segment_of(const segment_bvh *bvh, const bvh_node *leaf, uint32_t from)
{
    contour ring = bvh->rings->list.items[leaf->ring];
    return (bvh_segment){leaf->ring, from, from + 1 < ring.first + ring.count ? from + 1 : ring.first};
}

// Moves each of the low 16 bits to twice its place.
static uint32_t spread_bits(uint32_t bits)
{
    bits = (bits | bits << 8) & 0x00ff00ffU;
    bits = (bits | bits << 4) & 0x0f0f0f0fU;
    bits = (bits | bits << 2) & 0x33333333U;
    return (bits | bits << 1) & 0x55555555U;
}

static uint32_t morton_code(xy point, xy_box box)
{
    double size = xy_box_size(box);
    xy cell = xy_scale(xy_subtract(point, box.low), size > 0 ? ((1 << PLACE_BITS) - 1) / size : 0);
    return spread_bits((uint32_t)cell.x) | spread_bits((uint32_t)cell.y) << 1;
}

static bvh_node make_leaf(const segment_bvh *bvh, uint32_t ring, uint32_t first, uint32_t end)
{
    const contour_point *points = bvh->rings->points.items;
    xy from = points[first].at;
    bvh_node leaf = {{from, from}, ring, first, end, UINT32_MAX};
    uint32_t last = segment_of(bvh, &leaf, end - 1).to;
    for (uint32_t i = first + 1; i <= end; i++) {
        xy to = points[i < end ? i : last].at;
        leaf.box = xy_box_add(leaf.box, to);
        leaf.headings &= (to.x > from.x) | (to.x < from.x) << 1 | (to.y > from.y) << 2 | (to.y < from.y) << 3;
        from = to;
    }
    leaf.box = xy_box_grow(leaf.box, bvh->precision);
    return leaf;
}

static void make_leaves(const segment_bvh *bvh)
{
    bvh_node *leaf = bvh->nodes + bvh->first_leaf;
    for (uint32_t index = 0; index < bvh->rings->list.count; index++) {
        contour ring = bvh->rings->list.items[index];
        for (uint32_t first = ring.first, end = first + ring.count; first < end; first += LEAF_SEGMENTS) {
            *leaf++ = make_leaf(bvh, index, first, end - first < LEAF_SEGMENTS ? end : first + LEAF_SEGMENTS);
        }
    }
    for (; leaf < bvh->nodes + 2 * bvh->first_leaf; leaf++) {
        *leaf = (bvh_node){.box = xy_box_empty()};
    }
}

static tsz_status sort_leaves(owner *owner, const segment_bvh *bvh)
{
    // The inner nodes are not made yet, so their room holds the leaves meanwhile.
    bvh_node *unsorted = bvh->nodes;
    bvh_node *leaves = bvh->nodes + bvh->first_leaf;
    xy_box all = xy_box_empty();
    for (size_t i = 0; i < bvh->leaf_count; i++) {
        unsorted[i] = leaves[i];
        all = xy_box_unite(all, leaves[i].box);
    }
    indexed_point_array order = {0};
    TRY(ARRAY_RESIZE(owner, &order, bvh->leaf_count));
    for (uint32_t i = 0; i < bvh->leaf_count; i++) {
        order.items[i] = (indexed_point){{0, morton_code(bvh->rings->points.items[leaves[i].first].at, all)}, i};
    }
    tsz_status status = point_sort(owner, &order);
    for (size_t i = 0; i < bvh->leaf_count; i++) {
        leaves[i] = unsorted[order.items[i].index];
    }
    ARRAY_FREE(&order);
    return status;
}

// Of the chain that two nodes make together.
static uint32_t joint_headings(const bvh_node *a, const bvh_node *b)
{
    return a->ring == b->ring && (a->end == b->first || b->end == a->first) ? a->headings & b->headings : 0;
}

tsz_status segment_bvh_build(owner *owner, const contours *rings, double precision, segment_bvh *bvh)
{
    *bvh = (segment_bvh){.rings = rings, .first_leaf = 1, .precision = precision};
    for (size_t i = 0; i < rings->list.count; i++) {
        bvh->leaf_count += (rings->list.items[i].count + LEAF_SEGMENTS - 1) / LEAF_SEGMENTS;
    }
    while (bvh->first_leaf < bvh->leaf_count) {
        bvh->first_leaf *= 2;
    }
    bvh->nodes = memory_uninitialized(owner, 2 * bvh->first_leaf, sizeof(bvh_node));
    if (bvh->nodes) {
        make_leaves(bvh);
    }
    if (!bvh->nodes || (bvh->leaf_count > UNSORTED_LEAVES && sort_leaves(owner, bvh) != TSZ_OK)) {
        segment_bvh_free(bvh);
        return TSZ_OUT_OF_MEMORY;
    }
    for (size_t node = bvh->first_leaf - 1; node > 0; node--) {
        const bvh_node *a = &bvh->nodes[2 * node];
        const bvh_node *b = a + 1;
        bvh->nodes[node] = (bvh_node){xy_box_unite(a->box, b->box), a->ring, a->first < b->first ? a->first : b->first,
                                      a->end > b->end ? a->end : b->end, joint_headings(a, b)};
    }
    return TSZ_OK;
}

void segment_bvh_free(segment_bvh *bvh)
{
    memory_release(bvh->nodes);
    *bvh = (segment_bvh){0};
}

// The next leaf whose box meets `box`, or null. Start with a `node` of 1.
static const bvh_node *next_leaf(const segment_bvh *bvh, xy_box box, size_t *node)
{
    while (*node) {
        size_t visited = *node;
        bool meets = xy_boxes_meet(bvh->nodes[visited].box, box);
        if (meets && visited < bvh->first_leaf) {
            *node *= 2;
            continue;
        }
        while (*node & 1) {
            *node /= 2;
        }
        *node += *node != 0;
        if (meets) {
            return &bvh->nodes[visited];
        }
    }
    return NULL;
}

int segment_bvh_winding(const segment_bvh *bvh, xy point, winding_listener listen, void *user)
{
    const contour_point *points = bvh->rings->points.items;
    xy_box ray = {point, {bvh->nodes[1].box.high.x, point.y}};
    int total = 0;
    size_t node = 1;
    for (const bvh_node *leaf; (leaf = next_leaf(bvh, ray, &node)) != NULL;) {
        int winding = 0;
        for (uint32_t i = leaf->first; i < leaf->end; i++) {
            xy from = points[i].at;
            xy to = points[segment_of(bvh, leaf, i).to].at;
            if ((from.y <= point.y) != (to.y <= point.y)) {
                int sense = to.y > from.y ? 1 : -1;
                winding += sense * xy_cross(xy_subtract(to, from), xy_subtract(point, from)) > 0 ? sense : 0;
            }
        }
        total += winding;
        if (listen) {
            listen(user, leaf->ring, winding);
        }
    }
    return total;
}

bool segment_bvh_is_near(const segment_bvh *bvh, xy point, double distance, uint32_t ring)
{
    xy_box around = xy_box_grow((xy_box){point, point}, distance);
    size_t node = 1;
    for (const bvh_node *leaf; (leaf = next_leaf(bvh, around, &node)) != NULL;) {
        const contour_point *points = bvh->rings->points.items;
        for (uint32_t i = leaf->first; (ring == ANY_RING || leaf->ring == ring) && i < leaf->end; i++) {
            xy to = points[segment_of(bvh, leaf, i).to].at;
            if (xy_squared_distance_to_segment(point, points[i].at, to) < distance * distance) {
                return true;
            }
        }
    }
    return false;
}

typedef struct nearest_search {
    const segment_bvh *bvh;
    xy point;
    bvh_filter accepts;
    const void *user;
    double squared_distance;
    bvh_point *nearest;
    bool found;
} nearest_search;

static void search_leaf(nearest_search *search, const bvh_node *leaf)
{
    const contour_point *points = search->bvh->rings->points.items;
    for (uint32_t i = leaf->first; i < leaf->end; i++) {
        const bvh_segment segment = segment_of(search->bvh, leaf, i);
        const xy along = xy_subtract(points[segment.to].at, points[i].at);
        const xy from_start = xy_subtract(search->point, points[i].at);
        const double span = xy_dot(along, along);
        const double across = xy_cross(along, from_start);
        if (across * across > search->squared_distance * span) {
            continue;
        }
        const double reach = xy_dot(from_start, along);
        bvh_point candidate = {.segment = segment, .share = reach <= 0 ? 0 : reach >= span ? 1 : reach / span};
        candidate.at = xy_advance(points[i].at, along, candidate.share);
        const xy away = xy_subtract(search->point, candidate.at);
        if (xy_dot(away, away) < search->squared_distance &&
            (!search->accepts || search->accepts(search->user, &candidate))) {
            search->squared_distance = xy_dot(away, away);
            candidate.distance = sqrt(search->squared_distance);
            *search->nearest = candidate;
            search->found = true;
        }
    }
}

static void search_node(nearest_search *search, size_t node)
{
    const bvh_node *nodes = search->bvh->nodes;
    if (node >= search->bvh->first_leaf) {
        search_leaf(search, &nodes[node]);
        return;
    }
    const double distances[2] = {squared_distance_to_box(search->point, nodes[2 * node].box),
                                 squared_distance_to_box(search->point, nodes[2 * node + 1].box)};
    for (size_t i = 0, child = distances[1] < distances[0]; i < 2; i++, child ^= 1) {
        if (distances[child] < search->squared_distance) {
            search_node(search, 2 * node + child);
        }
    }
}

bool segment_bvh_nearest(const segment_bvh *bvh, xy point, double distance, bvh_filter accepts, const void *user,
                         bvh_point *found)
{
    nearest_search search = {bvh, point, accepts, user, distance > 0 ? distance * distance : 0, found, false};
    search_node(&search, 1);
    return search.found;
}

typedef struct pair_search {
    const segment_bvh *bvh;
    pair_visitor visit;
    void *user;
    size_t pairs_left;
} pair_search;

static tsz_status visit_leaves(const pair_search *search, const bvh_node *a, const bvh_node *b)
{
    const segment_bvh *bvh = search->bvh;
    const contour_point *points = bvh->rings->points.items;
    for (uint32_t i = a->first; i < a->end; i++) {
        bvh_segment pair[2] = {segment_of(bvh, a, i)};
        xy_box box = xy_box_grow(xy_box_of_segment(points[i].at, points[pair[0].to].at), bvh->precision);
        if (!xy_boxes_meet(box, b->box)) {
            continue;
        }
        for (uint32_t k = a == b ? i + 1 : b->first; k < b->end; k++) {
            pair[1] = segment_of(bvh, b, k);
            if (xy_boxes_meet(box, xy_box_of_segment(points[k].at, points[pair[1].to].at))) {
                TRY(search->visit(search->user, pair));
            }
        }
    }
    return TSZ_OK;
}

// Two nodes of one level, the lower first.
static tsz_status visit_nodes(pair_search *search, size_t a, size_t b)
{
    const bvh_node *nodes = search->bvh->nodes;
    if (!xy_boxes_meet(nodes[a].box, nodes[b].box) ||
        (a == b ? nodes[a].headings : joint_headings(&nodes[a], &nodes[b]))) {
        return TSZ_OK;
    }
    if (a >= search->bvh->first_leaf) {
        return search->pairs_left-- ? visit_leaves(search, &nodes[a], &nodes[b]) : TSZ_OVER_LIMIT;
    }
    TRY(visit_nodes(search, 2 * a, 2 * b));
    TRY(visit_nodes(search, 2 * a, 2 * b + 1));
    if (a != b) {
        TRY(visit_nodes(search, 2 * a + 1, 2 * b));
    }
    return visit_nodes(search, 2 * a + 1, 2 * b + 1);
}

tsz_status segment_bvh_visit_pairs(const segment_bvh *bvh, size_t effort, pair_visitor visit, void *user)
{
    pair_search search = {bvh, visit, user, effort * (PAIR_ALLOWANCE + PAIRS_FOR_A_LEAF * bvh->leaf_count)};
    return visit_nodes(&search, 1, 1);
}
