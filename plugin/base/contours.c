#include "base/contours.h"

// Simplifying follows Douglas and Peucker, "Algorithms for the reduction of the number of points required to represent
// a digitized line or its caricature" (1973). It is quadratic at worst, so it is given pieces of this many segments.
enum { SIMPLIFIED_SPAN = 256 };

void contours_clear(contours *set)
{
    set->points.count = 0;
    set->list.count = 0;
}

void contours_free(contours *set)
{
    ARRAY_FREE(&set->points);
    ARRAY_FREE(&set->list);
}

static bool coincide(const contour_point *a, const contour_point *b, double precision)
{
    return fabs(a->at.x - b->at.x) <= precision && fabs(a->at.y - b->at.y) <= precision;
}

static uint32_t unfinished_start(const contours *set)
{
    const contour *last = set->list.count ? &set->list.items[set->list.count - 1] : NULL;
    return last ? last->first + last->count : 0;
}

tsz_status contours_finish(owner *owner, contours *set, bool closed, double precision)
{
    uint32_t first = unfinished_start(set);
    contour_point *points = set->points.items;
    uint32_t end = first;
    for (uint32_t i = first; i < set->points.count; i++) {
        if (end > first && coincide(&points[end - 1], &points[i], precision)) {
            points[end - 1].variant = points[i].variant;
        } else {
            points[end++] = points[i];
        }
    }
    while (closed && end > first + 1 && coincide(&points[end - 1], &points[first], precision)) {
        end--;
    }
    if (end - first < (closed ? 3U : 2U)) {
        set->points.count = first;
        return TSZ_OK;
    }
    set->points.count = end;
    return ARRAY_PUSH(owner, &set->list, (contour){first, end - first});
}

tsz_status contours_add(owner *owner, contours *set, const contour_point *points, uint32_t count, bool backwards)
{
    uint32_t first = (uint32_t)set->points.count;
    TRY(ARRAY_APPEND(owner, &set->points, points, count));
    for (uint32_t i = 0; backwards && i < count; i++) {
        contour_point *copy = &set->points.items[first + count - 1 - i];
        *copy = points[i];
        copy->variant = points[ring_previous(i, count)].variant;
    }
    return ARRAY_PUSH(owner, &set->list, (contour){first, count});
}

// Pushes what is kept from `from` up to, but without, `to`, which may be `count` for the start of a ring.
static void keep_farthest(contours *set, const contour_point *points, uint32_t count, uint32_t from, uint32_t to,
                          double tolerance)
{
    double farthest = tolerance * tolerance;
    uint32_t split = from;
    xy start = points[from].at;
    xy chord = xy_subtract(points[to < count ? to : 0].at, start);
    double length = xy_length(chord);
    xy direction = length > 0 ? xy_scale(chord, 1 / length) : (xy){1, 0};
    for (uint32_t i = from + 1; i < to; i++) {
        xy away = xy_subtract(points[i].at, start);
        double aside = xy_cross(direction, away);
        double beyond = fabs(xy_dot(direction, away) - length / 2) - length / 2;
        double distance = aside * aside + (beyond > 0 ? beyond * beyond : 0);
        if (distance > farthest) {
            farthest = distance;
            split = i;
        }
    }
    if (split == from) {
        set->points.items[set->points.count++] = points[from];
        return;
    }
    keep_farthest(set, points, count, from, split, tolerance);
    keep_farthest(set, points, count, split, to, tolerance);
}

tsz_status contours_add_simplified(owner *owner, contours *set, const contour_point *points, uint32_t count,
                                   bool closed, double tolerance)
{
    TRY(ARRAY_RESERVE(owner, &set->points, set->points.count + count));
    uint32_t last = closed ? count : count - 1;
    // A ring keeps three points at least.
    uint32_t span = closed && count / 3 < SIMPLIFIED_SPAN ? count / 3 : SIMPLIFIED_SPAN;
    for (uint32_t from = 0, to = 0; from < last; from = to) {
        to = from + 1;
        while (to < last && to - from < span && points[to].variant == points[from].variant) {
            to++;
        }
        keep_farthest(set, points, count, from, to, tolerance);
    }
    if (!closed) {
        set->points.items[set->points.count++] = points[last];
    }
    return contours_finish(owner, set, closed, 0);
}

tsz_status contours_measure(owner *owner, const contours *set, double_array *distances)
{
    TRY(ARRAY_RESIZE(owner, distances, set->points.count));
    for (size_t index = 0; index < set->list.count; index++) {
        const contour line = set->list.items[index];
        double distance = 0;
        for (uint32_t i = line.first; i < line.first + line.count; i++) {
            distance += i > line.first ? xy_distance(set->points.items[i - 1].at, set->points.items[i].at) : 0;
            distances->items[i] = distance;
        }
    }
    return TSZ_OK;
}

double ring_area(const contour_point *points, uint32_t count)
{
    double sum = 0;
    for (uint32_t i = 2; i < count; i++) {
        sum += xy_cross(xy_subtract(points[i - 1].at, points[0].at), xy_subtract(points[i].at, points[0].at));
    }
    return sum / 2;
}

double ring_length(const contour_point *points, uint32_t count)
{
    double sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        sum += xy_distance(points[i].at, points[ring_next(i, count)].at);
    }
    return sum;
}

xy_box contour_box(const contour_point *points, size_t count)
{
    xy_box box = xy_box_empty();
    for (size_t i = 0; i < count; i++) {
        box = xy_box_add(box, points[i].at);
    }
    return box;
}
