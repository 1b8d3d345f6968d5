#include "shape/model/segment_bvh.h"

#include <stdlib.h>

enum {
    RUN_LENGTH = 6,
    PLACE_BITS = 16,
    // The pairs of runs that a search may compare: a fixed allowance, and more for each run.
    PAIR_ALLOWANCE = 500000,
    PAIRS_FOR_A_RUN = 24,
};

static const contour_point *run_ring(const segment_bvh *bvh, const segment_run *run, uint32_t *count)
{
    contour ring = bvh->rings->list.items[run->ring];
    *count = ring.count;
    return bvh->rings->points.items + ring.first;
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

static int compare_runs(const void *left, const void *right)
{
    const segment_run *a = left;
    const segment_run *b = right;
    if (a->place != b->place) {
        return a->place < b->place ? -1 : 1;
    }
    return a->ring != b->ring ? (int)a->ring - (int)b->ring : (int)a->first - (int)b->first;
}

static tsz_status list_runs(owner *owner, segment_bvh *bvh)
{
    const contours *rings = bvh->rings;
    xy_box all = contour_box(rings->points.items, rings->points.count);
    for (uint32_t index = 0; index < rings->list.count; index++) {
        contour ring = rings->list.items[index];
        for (uint32_t first = 0; first < ring.count; first += RUN_LENGTH) {
            uint32_t count = ring.count - first < RUN_LENGTH ? ring.count - first : RUN_LENGTH;
            uint32_t place = morton_code(rings->points.items[ring.first + first].at, all);
            TRY(ARRAY_PUSH(owner, &bvh->runs, (segment_run){index, first, count, place}));
        }
    }
    if (bvh->runs.count > 1) {
        qsort(bvh->runs.items, bvh->runs.count, sizeof(segment_run), compare_runs);
    }
    return TSZ_OK;
}

static xy_box run_box(const segment_bvh *bvh, const segment_run *run)
{
    uint32_t count;
    const contour_point *ring = run_ring(bvh, run, &count);
    xy_box box = xy_box_add(contour_box(ring + run->first, run->count), ring[(run->first + run->count) % count].at);
    return xy_box_grow(box, bvh->precision);
}

tsz_status segment_bvh_build(owner *owner, const contours *rings, double precision, segment_bvh *bvh)
{
    *bvh = (segment_bvh){.rings = rings, .first_leaf = 1, .precision = precision};
    if (list_runs(owner, bvh) == TSZ_OK) {
        while (bvh->first_leaf < bvh->runs.count) {
            bvh->first_leaf *= 2;
        }
        bvh->boxes = memory_uninitialized(owner, 2 * bvh->first_leaf, sizeof(xy_box));
    }
    if (!bvh->boxes) {
        segment_bvh_free(bvh);
        return TSZ_OUT_OF_MEMORY;
    }
    for (size_t i = 0; i < bvh->first_leaf; i++) {
        bvh->boxes[bvh->first_leaf + i] = i < bvh->runs.count ? run_box(bvh, &bvh->runs.items[i]) : xy_box_empty();
    }
    for (size_t node = bvh->first_leaf - 1; node > 0; node--) {
        bvh->boxes[node] = xy_box_unite(bvh->boxes[2 * node], bvh->boxes[2 * node + 1]);
    }
    return TSZ_OK;
}

void segment_bvh_free(segment_bvh *bvh)
{
    ARRAY_FREE(&bvh->runs);
    memory_release(bvh->boxes);
    *bvh = (segment_bvh){0};
}

// The next run whose box meets `box`, or null. Start with a `node` of 1.
static const segment_run *next_run(const segment_bvh *bvh, xy_box box, size_t *node)
{
    while (*node) {
        size_t visited = *node;
        bool meets = xy_boxes_meet(bvh->boxes[visited], box);
        if (meets && visited < bvh->first_leaf) {
            *node *= 2;
            continue;
        }
        while (*node & 1) {
            *node /= 2;
        }
        *node += *node != 0;
        if (meets) {
            return &bvh->runs.items[visited - bvh->first_leaf];
        }
    }
    return NULL;
}

int segment_bvh_winding(const segment_bvh *bvh, xy point, winding_listener listen, void *user)
{
    xy_box ray = {point, {bvh->boxes[1].high.x, point.y}};
    int total = 0;
    size_t node = 1;
    for (const segment_run *run; (run = next_run(bvh, ray, &node)) != NULL;) {
        uint32_t count;
        const contour_point *ring = run_ring(bvh, run, &count);
        int winding = 0;
        for (uint32_t i = run->first; i < run->first + run->count; i++) {
            xy from = ring[i].at;
            xy to = ring[ring_next(i, count)].at;
            if ((from.y <= point.y) != (to.y <= point.y)) {
                int sense = to.y > from.y ? 1 : -1;
                winding += sense * xy_cross(xy_subtract(to, from), xy_subtract(point, from)) > 0 ? sense : 0;
            }
        }
        total += winding;
        if (listen) {
            listen(user, run->ring, winding);
        }
    }
    return total;
}

bool segment_bvh_is_near(const segment_bvh *bvh, xy point, double distance, uint32_t wanted_ring)
{
    xy_box around = xy_box_grow((xy_box){point, point}, distance);
    size_t node = 1;
    for (const segment_run *run; (run = next_run(bvh, around, &node)) != NULL;) {
        uint32_t count;
        const contour_point *ring = run_ring(bvh, run, &count);
        bool wanted = wanted_ring == ANY_RING || run->ring == wanted_ring;
        for (uint32_t i = run->first; wanted && i < run->first + run->count; i++) {
            if (xy_squared_distance_to_segment(point, ring[i].at, ring[ring_next(i, count)].at) < distance * distance) {
                return true;
            }
        }
    }
    return false;
}

// ---- Contacts ----

typedef struct segment {
    xy before; // the point before `from`
    xy from;
    xy to;
} segment;

typedef struct contact_search {
    owner *owner;
    const segment_bvh *bvh;
    contact_array *found;
    size_t count;
    size_t most;
    size_t pairs_left;
} contact_search;

// Which side of the corner `wedge[0]`, origin, `wedge[1]` a ray from the origin is on; 0 if it runs along it.
static int wedge_side(const xy wedge[2], xy ray)
{
    const double slack = 1e-6;
    double opening = xy_turn(wedge[0], wedge[1]);
    double angle = xy_turn(wedge[0], ray);
    if (fabs(angle) < slack || fabs(xy_turn(wedge[1], ray)) < slack) {
        return 0;
    }
    return (angle > 0) == (opening > 0) && fabs(angle) < fabs(opening) ? 1 : -1;
}

// Whether `visitor` starts on `host`. The host's far end belongs to its next segment.
static bool starts_on(const segment *visitor, const segment *host, double precision, contact *met)
{
    xy at = visitor->from;
    if (xy_squared_distance_to_segment(at, host->from, host->to) > precision * precision ||
        xy_distance(at, host->to) <= precision) {
        return false;
    }
    xy behind = xy_distance(at, host->from) <= precision ? host->before : host->from;
    const xy wedge[2] = {xy_subtract(behind, at), xy_subtract(host->to, at)};
    met->at = at;
    met->crosses =
        wedge_side(wedge, xy_subtract(visitor->before, at)) * wedge_side(wedge, xy_subtract(visitor->to, at)) < 0;
    return true;
}

static bool ends_on(const segment *visitor, const segment *host, double precision)
{
    return xy_squared_distance_to_segment(visitor->to, host->from, host->to) <= precision * precision;
}

static bool segments_meet(const segment *a, const segment *b, double precision, contact *met)
{
    if (starts_on(a, b, precision, met) || starts_on(b, a, precision, met)) {
        return true;
    }
    xy along_a = xy_subtract(a->to, a->from);
    xy along_b = xy_subtract(b->to, b->from);
    double a_from = xy_cross(along_b, xy_subtract(a->from, b->from));
    double a_to = xy_cross(along_b, xy_subtract(a->to, b->from));
    double b_from = xy_cross(along_a, xy_subtract(b->from, a->from));
    double b_to = xy_cross(along_a, xy_subtract(b->to, a->from));
    if (a_from * a_to >= 0 || b_from * b_to >= 0 || ends_on(a, b, precision) || ends_on(b, a, precision)) {
        return false;
    }
    met->at = xy_mix(a->from, a->to, a_from / (a_from - a_to));
    met->crosses = true;
    return true;
}

static segment segment_at(const contour_point *ring, uint32_t count, uint32_t index)
{
    return (segment){ring[ring_previous(index, count)].at, ring[index].at, ring[ring_next(index, count)].at};
}

static tsz_status compare_segments(contact_search *search, const segment_run *run_a, const segment_run *run_b)
{
    const segment_bvh *bvh = search->bvh;
    uint32_t count_a;
    uint32_t count_b;
    const contour_point *ring_a = run_ring(bvh, run_a, &count_a);
    const contour_point *ring_b = run_ring(bvh, run_b, &count_b);
    xy_box box_b = bvh->boxes[bvh->first_leaf + (size_t)(run_b - bvh->runs.items)];
    for (uint32_t i = run_a->first; i < run_a->first + run_a->count; i++) {
        segment a = segment_at(ring_a, count_a, i);
        xy_box box_a = xy_box_grow(xy_box_add((xy_box){a.from, a.from}, a.to), bvh->precision);
        if (!xy_boxes_meet(box_a, box_b)) {
            continue;
        }
        for (uint32_t k = run_a == run_b ? i + 2 : run_b->first; k < run_b->first + run_b->count; k++) {
            xy from = ring_b[k].at;
            if (!xy_boxes_meet(box_a, xy_box_add((xy_box){from, from}, ring_b[ring_next(k, count_b)].at))) {
                continue;
            }
            segment b = segment_at(ring_b, count_b, k);
            bool neighbours = ring_a == ring_b && (ring_next(i, count_a) == k || ring_next(k, count_a) == i);
            contact met = {.rings = {run_a->ring, run_b->ring}};
            if (!neighbours && segments_meet(&a, &b, bvh->precision, &met)) {
                search->count++;
                if (search->found) {
                    TRY(ARRAY_PUSH(search->owner, search->found, met));
                }
            }
        }
    }
    return TSZ_OK;
}

static bool has_given_up(const contact_search *search)
{
    return search->count > search->most || search->pairs_left == 0;
}

// Two nodes of one level, the lower first.
static tsz_status compare_nodes(contact_search *search, size_t a, size_t b)
{
    const segment_bvh *bvh = search->bvh;
    if (!xy_boxes_meet(bvh->boxes[a], bvh->boxes[b]) || has_given_up(search)) {
        return TSZ_OK;
    }
    if (a >= bvh->first_leaf) {
        search->pairs_left--;
        const segment_run *runs = bvh->runs.items;
        return compare_segments(search, &runs[a - bvh->first_leaf], &runs[b - bvh->first_leaf]);
    }
    TRY(compare_nodes(search, 2 * a, 2 * b));
    TRY(compare_nodes(search, 2 * a, 2 * b + 1));
    if (a != b) {
        TRY(compare_nodes(search, 2 * a + 1, 2 * b));
    }
    return compare_nodes(search, 2 * a + 1, 2 * b + 1);
}

tsz_status segment_bvh_find_contacts(owner *owner, const segment_bvh *bvh, size_t most, contact_array *found,
                                     size_t *count)
{
    contact_search search = {owner, bvh, found, 0, most, PAIR_ALLOWANCE + PAIRS_FOR_A_RUN * bvh->runs.count};
    TRY(compare_nodes(&search, 1, 1));
    *count = has_given_up(&search) ? SIZE_MAX : search.count;
    return TSZ_OK;
}
