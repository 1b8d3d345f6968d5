// Iterated snap rounding: Halperin and Packer, "Iterated snap rounding" (2002).
//
// Points are rounded to a fine grid. Each round splits segments where they cross, at the nearest grid point, and
// bends a segment through any point that lies within a cell or two of it. That can make new crossings, so rounds follow
// until one splits nothing, which proves by exact tests that none is left. A segment is only ever split inside its own
// AABB, so the pieces get shorter and the rounds end. Two are usual.
#include "base/noding.h"

#include "base/point_sort.h"
#include "base/segment_bvh.h"

enum {
    // A cell is this many halvings of the largest coordinate: some 500 times the error of a computed crossing.
    GRID_BITS = 44,
    DOUBLE_FRACTION_BITS = 52,
    ROUND_LIMIT = 64,
    // Later rounds search among the pieces that the first has made.
    EFFORT_OF_LATER_ROUNDS = 4,
};

#define SNAP_CELLS 1.5

typedef struct split {
    xy at;
    uint32_t segment;
} split;

typedef struct noder {
    owner *owner;
    contours *rings;
    double cell;
    double rounder; // adding and subtracting it rounds to the grid
    ARRAY(split) splits;
    indexed_point_array order; // of the splits: by segment, then along it
    size_t contacts_left;
    bool simple;
} noder;

// What rounding took from a product: Dekker, "A floating-point technique for extending the available precision" (1971).
static double product_error(double a, double b)
{
    const double splitter = (1 << 27) + 1;
    double a_high = splitter * a - (splitter * a - a);
    double b_high = splitter * b - (splitter * b - b);
    double a_low = a - a_high;
    double b_low = b - b_high;
    return a_high * b_high - a * b + a_high * b_low + a_low * b_high + a_low * b_low;
}

double grid_cross_slowly(xy a, xy b)
{
    return xy_cross(a, b) + (product_error(a.x, b.y) - product_error(a.y, b.x));
}

static xy snap(const noder *work, xy at)
{
    return (xy){at.x + work->rounder - work->rounder, at.y + work->rounder - work->rounder};
}

static bool lies_between(xy at, xy from, xy to)
{
    return xy_boxes_meet(xy_box_of_segment(from, to), (xy_box){at, at}) && !xy_equal(at, from) && !xy_equal(at, to);
}

static bool snaps_to(const noder *work, xy at, xy from, xy to)
{
    xy along = xy_subtract(to, from);
    return fabs(xy_cross(along, xy_subtract(at, from))) <= SNAP_CELLS * work->cell * (fabs(along.x) + fabs(along.y)) &&
           lies_between(at, from, to);
}

static bool straddles(const xy line[2], const xy ends[2])
{
    double first = grid_orientation(line[0], line[1], ends[0]);
    double second = grid_orientation(line[0], line[1], ends[1]);
    return (first < 0 && second > 0) || (first > 0 && second < 0);
}

static xy clamp_to(xy at, xy_box box)
{
    return (xy){lesser(greater(at.x, box.low.x), box.high.x), lesser(greater(at.y, box.low.y), box.high.y)};
}

static xy crossing_of(const noder *work, const xy a[2], const xy b[2])
{
    xy along = xy_subtract(b[1], b[0]);
    double before = grid_cross_slowly(along, xy_subtract(a[0], b[0]));
    double after = grid_cross_slowly(along, xy_subtract(a[1], b[0]));
    xy at = snap(work, xy_mix(a[0], a[1], before / (before - after)));
    return clamp_to(clamp_to(at, xy_box_of_segment(a[0], a[1])), xy_box_of_segment(b[0], b[1]));
}

// A segment's far end is left to the next segment, whose start it is.
static tsz_status split_pair(void *user, const bvh_segment pair[2])
{
    noder *work = user;
    const contour_point *points = work->rings->points.items;
    const xy ends[2][2] = {{points[pair[0].from].at, points[pair[0].to].at},
                           {points[pair[1].from].at, points[pair[1].to].at}};
    size_t before = work->splits.count;
    for (int i = 0; i < 2; i++) {
        if (snaps_to(work, ends[1 - i][0], ends[i][0], ends[i][1])) {
            TRY(ARRAY_PUSH(work->owner, &work->splits, (split){ends[1 - i][0], pair[i].from}));
        }
    }
    if (pair[0].to != pair[1].from && pair[1].to != pair[0].from && straddles(ends[0], ends[1]) &&
        straddles(ends[1], ends[0]) && work->splits.count == before &&
        !snaps_to(work, ends[0][1], ends[1][0], ends[1][1]) && !snaps_to(work, ends[1][1], ends[0][0], ends[0][1])) {
        xy at = crossing_of(work, ends[0], ends[1]);
        TRY(ARRAY_PUSH(work->owner, &work->splits, (split){at, pair[0].from}));
        TRY(ARRAY_PUSH(work->owner, &work->splits, (split){at, pair[1].from}));
    }
    work->simple &= work->splits.count == before && !xy_equal(ends[0][0], ends[1][0]);
    return work->splits.count > before && work->contacts_left-- == 0 ? TSZ_OVER_LIMIT : TSZ_OK;
}

static tsz_status find_splits(noder *work, size_t effort)
{
    segment_bvh bvh;
    TRY(segment_bvh_build(work->owner, work->rings, 0, &bvh));
    work->splits.count = 0;
    tsz_status status = segment_bvh_visit_pairs(&bvh, effort, split_pair, work);
    segment_bvh_free(&bvh);
    return status;
}

static tsz_status sort_splits(noder *work)
{
    TRY(ARRAY_RESIZE(work->owner, &work->order, work->splits.count));
    for (uint32_t i = 0; i < work->splits.count; i++) {
        split made = work->splits.items[i];
        xy away = xy_subtract(made.at, work->rings->points.items[made.segment].at);
        work->order.items[i] = (indexed_point){{fabs(away.x) + fabs(away.y), made.segment}, i};
    }
    return point_sort(work->owner, &work->order);
}

static tsz_status apply_splits(noder *work)
{
    TRY(sort_splits(work));
    contours *rings = work->rings;
    const contour_point *old = rings->points.items;
    size_t capacity = rings->points.count + work->splits.count;
    contour_point *points = memory_uninitialized(work->owner, capacity, sizeof *points);
    if (!points) {
        return TSZ_OUT_OF_MEMORY;
    }
    uint32_t count = 0;
    size_t next = 0;
    for (size_t index = 0; index < rings->list.count; index++) {
        contour ring = rings->list.items[index];
        uint32_t first = count;
        for (uint32_t i = 0; i < ring.count; i++) {
            const contour_point *start = &old[ring.first + i];
            points[count++] = *start;
            for (; next < work->order.count && work->order.items[next].at.y == ring.first + i; next++) {
                xy at = work->splits.items[work->order.items[next].index].at;
                if (lies_between(at, points[count - 1].at, old[ring.first + ring_next(i, ring.count)].at)) {
                    points[count++] = (contour_point){.at = at, .variant = start->variant, .source = POINT_CROSSING};
                }
            }
        }
        rings->list.items[index] = (contour){first, count - first};
    }
    memory_release(old);
    rings->points.items = points;
    rings->points.count = count;
    rings->points.capacity = capacity;
    return TSZ_OK;
}

static tsz_status copy_snapped(noder *work, const contours *given)
{
    xy_box box = contour_box(given->points.items, given->points.count);
    int exponent;
    frexp(greater(greater(-box.low.x, box.high.x), greater(-box.low.y, box.high.y)), &exponent);
    work->cell = ldexp(1, exponent - GRID_BITS);
    work->rounder = ldexp(1.5 * work->cell, DOUBLE_FRACTION_BITS);
    TRY(ARRAY_RESERVE(work->owner, &work->rings->points, given->points.count));
    TRY(ARRAY_RESIZE(work->owner, &work->rings->list, given->list.count));
    contour_point *points = work->rings->points.items;
    uint32_t end = 0;
    for (size_t index = 0; index < given->list.count; index++) {
        contour ring = given->list.items[index];
        uint32_t first = end;
        for (uint32_t i = ring.first; i < ring.first + ring.count; i++) {
            points[end] = given->points.items[i];
            points[end].at = snap(work, points[end].at);
            points[end].source = points[end].source == POINT_CUT ? POINT_CUT : POINT_GIVEN;
            end += end == first || !xy_equal(points[end].at, points[end - 1].at);
        }
        end -= end > first && xy_equal(points[end - 1].at, points[first].at);
        end = end - first < 3 ? first : end;
        work->rings->list.items[index] = (contour){first, end - first};
    }
    work->rings->points.count = end;
    return TSZ_OK;
}

static tsz_status run_rounds(noder *work, const contours *given, size_t most_contacts)
{
    TRY(copy_snapped(work, given));
    for (int round = 0; round < ROUND_LIMIT; round++) {
        work->contacts_left = most_contacts;
        TRY(find_splits(work, round ? EFFORT_OF_LATER_ROUNDS : 1));
        if (work->splits.count == 0) {
            return TSZ_OK;
        }
        TRY(apply_splits(work));
    }
    return TSZ_OVER_LIMIT;
}

tsz_status node_rings(owner *owner, const contours *rings, size_t most_contacts, contours *noded, bool *simple)
{
    noder work = {.owner = owner, .rings = noded, .simple = true};
    tsz_status status = rings->points.count ? run_rounds(&work, rings, most_contacts) : TSZ_OK;
    *simple = work.simple;
    ARRAY_FREE(&work.splits);
    ARRAY_FREE(&work.order);
    return status;
}
