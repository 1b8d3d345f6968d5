// The new ring winds as the rim does, plus once for each strip that a segment sweeps on its way. Where a strip folds
// over, its far part counts the other way. Beside an island that does no harm, but across a lake or a bay it would cut
// a gap into the ground that it lands on.
#include "shape/model/raw_offset.h"

// The ends of a loop are sought this far from its backward side: in lengths of that side, and in segments.
#define LOOP_REACH 4
enum { LOOP_SEGMENT_LIMIT = 64 };

static xy end_of(ray along)
{
    return xy_add(along.from->at, along.push);
}

// The middle of a join by spokes.
static bool is_hub(ray along)
{
    return along.push.x == 0 && along.push.y == 0;
}

static tsz_status add_point(raw_offset *work, ray along, double rounded_turn)
{
    contour_point point = {.at = end_of(along),
                           .rounded_turn = (float)rounded_turn,
                           .variant = along.from->variant,
                           .own_variant = along.from->own_variant,
                           .source = along.from->source};
    return ARRAY_PUSH(work->owner, &work->rings->points, point);
}

// Whether two vectors, the second starting at `apart`, cross. `share` is then how far along the first.
static bool find_crossing(xy first, xy apart, xy second, double *share)
{
    double opening = xy_cross(first, second);
    double on_first = xy_cross(apart, second) * opening;
    double on_second = xy_cross(apart, first) * opening;
    double whole = opening * opening;
    if (on_first <= 0 || on_first >= whole || on_second <= 0 || on_second >= whole) {
        return false;
    }
    *share = on_first / whole;
    return true;
}

// Whether rays that cross have met in a bend. Otherwise a mitre has crossed them, or they make an ear, which shows.
static bool meet_in_bend(offsets by, ray first, ray second, xy along)
{
    bool offsets_agree = by.side * (along.x <= 0 ? by.top : by.bottom) > 0;
    if (offsets_agree && !first.mitred && !second.mitred) {
        return true;
    }
    bool outward = xy_cross(first.push, along) > 0;
    return outward ? first.turn < 0 || second.turn < 0 : offsets_agree && (first.turn > 0 || second.turn > 0);
}

// The segment from the last ray to the next. In a bend that is tighter than the push, it goes only as far as the focus
// where they cross, so that the ring follows the bend's evolute.
static tsz_status sweep_segment(raw_offset *work, ray next)
{
    ray last = work->last;
    xy along = xy_subtract(next.from->at, last.from->at);
    double share;
    bool focused = find_crossing(last.push, along, next.push, &share) && meet_in_bend(work->by, last, next, along);
    // The ring never runs out along a ray and back: the triangulator misplaces the crossings of such a needle.
    bool leaves_along_ray = focused || (last.from == next.from && is_hub(next));
    if (work->rings->points.count == work->first_point + 1) {
        work->first_leaves_along_ray = leaves_along_ray;
    }
    work->rings->points.count -= leaves_along_ray && work->came_along_ray;
    work->came_along_ray = focused || (last.from == next.from && is_hub(last));
    if (focused) {
        TRY(add_point(work, (ray){.from = last.from, .push = xy_scale(last.push, share)}, 0));
    }
    if ((last.mitred || next.mitred) && xy_dot(along, xy_subtract(end_of(next), end_of(last))) < 0) {
        TRY(ARRAY_PUSH(work->owner, &work->backward_ends, (uint32_t)work->rings->points.count - work->first_point));
    }
    return TSZ_OK;
}

tsz_status raw_offset_add(raw_offset *work, ray next, double rounded_turn)
{
    if (work->last.from) {
        TRY(sweep_segment(work, next));
    } else {
        work->first = next;
        work->first_point = (uint32_t)work->rings->points.count;
    }
    work->last = next;
    return add_point(work, next, rounded_turn);
}

// Draws the points from `first` to `last` together where their loop closes, if it is a clockwise one.
static void drop_loop(contour_point *ring, uint32_t count, uint32_t first, uint32_t last, xy crossing)
{
    double area = 0;
    for (uint32_t i = first; i != last; i = ring_next(i, count)) {
        area += xy_cross(xy_subtract(ring[i].at, crossing), xy_subtract(ring[ring_next(i, count)].at, crossing));
    }
    for (uint32_t i = first; area < 0 && i != ring_next(last, count); i = ring_next(i, count)) {
        ring[i].at = crossing;
        ring[i].rounded_turn = 0;
    }
}

// A side that is shorter than its mitre's cut runs backwards, and the sides before and after it cross.
static void untie_side(contour_point *ring, uint32_t count, uint32_t end)
{
    uint32_t first = ring_previous(end, count);
    double reach = LOOP_REACH * xy_distance(ring[first].at, ring[end].at);
    double behind = 0;
    for (uint32_t back = 0; back < LOOP_SEGMENT_LIMIT && behind < reach; back++, first = ring_previous(first, count)) {
        xy from = ring[ring_previous(first, count)].at;
        xy before = xy_subtract(ring[first].at, from);
        double ahead = 0;
        uint32_t last = end;
        for (uint32_t on = 0; on < LOOP_SEGMENT_LIMIT && ahead < reach && back + on + 4 <= count; on++) {
            xy after = xy_subtract(ring[ring_next(last, count)].at, ring[last].at);
            double share;
            if (find_crossing(before, xy_subtract(ring[last].at, from), after, &share)) {
                drop_loop(ring, count, first, last, xy_advance(from, before, share));
                return;
            }
            ahead += xy_length(after);
            last = ring_next(last, count);
        }
        behind += xy_length(before);
    }
}

tsz_status raw_offset_finish_ring(raw_offset *work, double precision)
{
    TRY(sweep_segment(work, work->first));
    uint32_t count = (uint32_t)work->rings->points.count - work->first_point;
    contour_point *ring = work->rings->points.items + work->first_point;
    if (work->came_along_ray && work->first_leaves_along_ray) {
        ring[0].at = ring[count - 1].at;
    }
    for (size_t i = 0; i < work->backward_ends.count; i++) {
        untie_side(ring, count, work->backward_ends.items[i] % count);
    }
    work->backward_ends.count = 0;
    work->last.from = NULL;
    work->came_along_ray = false;
    return contours_finish(work->owner, work->rings, true, precision);
}

void raw_offset_free(raw_offset *work)
{
    ARRAY_FREE(&work->backward_ends);
}
