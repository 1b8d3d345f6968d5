// Pushes every point, joins the corners, and leaves the loops that this makes to the positive winding rule, as in
// Chen and McMains, "Polygon offsetting by computing winding numbers" (2005).
//
// The push is not along the normal, so the two sides of a corner also slide along themselves. A join that swept the
// formula through the corner's normals would stick out past those sides as a horn. Joins therefore stay within the
// two pushed sides: they cut them back to where they meet, or round off the gap between them.
//
// A swept layer is the Minkowski sum with an ellipse: each point goes to the ellipse's own point with the same normal.
#include "shape/model/offset.h"

#include "base/placement.h"
#include "shape/model/raw_offset.h"
#include "tsuzura/shape.h"

// A point that turns by less is part of a curve.
#define GENTLE_TURN (15 * RADIANS_PER_DEGREE)
#define STRAIGHT_TURN 1e-5
// A curved side is cut back by at most this many times what its tangent would be.
#define MOST_CUT_FACTOR 3
// Nor by more than this turn around a bay, past which it would be the far shore that is cut.
#define MOST_CUT_TURN (60 * RADIANS_PER_DEGREE)
// How far a rounded join may reach from its chord toward the mitre.
#define MOST_BULGE 0.8
// A coast with far finer detail than the offset makes loops by the million, nearly all hidden. Its detail is
// dropped, starting with this share of the offset, until the loops are few.
#define FIRST_SIMPLIFICATION (1.0 / 256)

enum { JOIN_STEP_LIMIT = 64, ARC_HALVINGS = 6, SIMPLIFICATION_ROUNDS = 10 };
// The loops that count as few, in crossings. A short rim may have several for a point, and a long one far fewer.
enum {
    SHORT_ALLOWANCE = 5000,
    CONTACTS_FOR_A_POINT = 3,
    LONG_ALLOWANCE = 15000,
    POINTS_FOR_A_CONTACT = 8,
    CONTACTS_FOR_A_RING = 16
};

typedef enum join {
    JOIN_PUSHED,  // one point, by the formula
    JOIN_MITRE,   // one point, where the pushed sides meet
    JOIN_ROUND,   // a conic across the gap
    JOIN_BEVEL,   // straight from one side's end to the other's
    JOIN_SPOKES,  // the same by way of the unpushed point, so that each side covers all that it sweeps
    JOIN_TRIMMED, // nothing: a mitre has cut it off
} join;

typedef struct vertex {
    contour_point point;
    xy in; // unit directions
    xy out;
    double length; // of the segment that leaves it
    double turn;
    double gap_in; // from each pushed side's end on to where they meet; negative if it is past that
    double gap_out;
    xy mitre; // the push to where they meet
    join join;
} vertex;

typedef struct offsetter {
    owner *owner;
    offsets by;
    double tolerance;
    double precision;
    ARRAY(vertex) ring;
    contours simplified;
    contours pushed;
    raw_offset raw; // into `pushed`
} offsetter;

static xy push_for(offsets by, xy normal)
{
    const double vertical = normal.y >= 0 ? by.top : by.bottom;
    const xy push = {by.side * normal.x, vertical * normal.y};
    // Offsets of opposite signs make no ellipse.
    if (!by.swept || by.side * vertical < 0 || xy_dot(push, push) == 0) {
        return push;
    }
    const xy unit = xy_unit(push);
    return (xy){fabs(by.side) * unit.x, fabs(vertical) * unit.y};
}

static double thickness(offsets by, xy normal)
{
    return xy_dot(push_for(by, normal), normal);
}

static xy bisector(const vertex *at)
{
    return fabs(at->turn) < PI / 2 ? xy_unit(xy_right(xy_add(at->in, at->out)))
                                   : xy_unit(xy_scale(xy_subtract(at->in, at->out), at->turn));
}

static void measure(offsetter *work)
{
    vertex *ring = work->ring.items;
    uint32_t count = (uint32_t)work->ring.count;
    for (uint32_t i = 0; i < count; i++) {
        vertex *next = &ring[ring_next(i, count)];
        xy along = xy_subtract(next->point.at, ring[i].point.at);
        ring[i].length = xy_length(along);
        ring[i].out = next->in = xy_unit(along);
    }
    for (uint32_t i = 0; i < count; i++) {
        ring[i].turn = xy_turn(ring[i].in, ring[i].out);
        ring[i].join = JOIN_PUSHED;
    }
}

static bool is_on_curve(const vertex *at)
{
    if (fabs(at->turn) >= GENTLE_TURN) {
        return false;
    }
    return fabs(at->turn) < STRAIGHT_TURN || fabs(xy_dot(at->point.tangent, at->out)) > cos(GENTLE_TURN);
}

static xy curve_push(offsets by, const vertex *at)
{
    xy tangent = at->point.tangent;
    if (xy_dot(tangent, tangent) > 0 && is_on_curve(at)) {
        return push_for(by, xy_dot(tangent, at->out) > 0 ? xy_right(tangent) : xy_left(tangent));
    }
    return xy_scale(push_for(by, bisector(at)), 2 / xy_length(xy_add(at->in, at->out)));
}

// Where one side of a corner overshoots the other and is curved, the two meet on the curve and not on its tangent.
static void meet_on_curve(offsetter *work, uint32_t corner, bool forward)
{
    vertex *ring = work->ring.items;
    uint32_t count = (uint32_t)work->ring.count;
    vertex *at = &ring[corner];
    xy other = forward ? at->in : at->out;
    xy before = push_for(work->by, xy_right(forward ? at->out : at->in));
    double reach = -MOST_CUT_FACTOR * (forward ? at->gap_out : at->gap_in);
    double beyond = xy_cross(other, xy_subtract(before, at->mitre));
    double turned = 0;
    for (uint32_t i = corner; reach > 0;) {
        uint32_t next = forward ? ring_next(i, count) : ring_previous(i, count);
        turned += ring[next].turn;
        if (fabs(ring[next].turn) >= GENTLE_TURN || ring[next].join == JOIN_TRIMMED || turned < -MOST_CUT_TURN) {
            return;
        }
        xy pushed = xy_add(xy_subtract(ring[next].point.at, at->point.at), curve_push(work->by, &ring[next]));
        double still_beyond = xy_cross(other, xy_subtract(pushed, at->mitre));
        if (beyond * still_beyond < 0) {
            at->mitre = xy_mix(before, pushed, beyond / (beyond - still_beyond));
            for (; i != corner; i = forward ? ring_previous(i, count) : ring_next(i, count)) {
                ring[i].join = JOIN_TRIMMED;
            }
            return;
        }
        reach -= ring[forward ? i : next].length;
        before = pushed;
        beyond = still_beyond;
        i = next;
    }
}

static void find_gaps(offsets by, vertex *at)
{
    xy apart = xy_subtract(push_for(by, xy_right(at->out)), push_for(by, xy_right(at->in)));
    // The sides of a needle are parallel. Open it by a hair, so that they meet.
    double sine = copysign(greater(fabs(xy_cross(at->in, at->out)), 1e-9), at->turn);
    at->gap_in = xy_cross(apart, at->out) / sine;
    at->gap_out = xy_cross(at->in, apart) / sine;
    at->mitre = xy_advance(push_for(by, xy_right(at->in)), at->in, at->gap_in);
}

static join choose_gentle_join(const offsetter *work, uint32_t index)
{
    vertex *at = &work->ring.items[index];
    if (is_on_curve(at)) {
        return JOIN_PUSHED;
    }
    find_gaps(work->by, at);
    double before = work->ring.items[ring_previous(index, (uint32_t)work->ring.count)].length;
    return greater(fabs(at->gap_in), fabs(at->gap_out)) <= lesser(before, at->length) / 2 ? JOIN_MITRE : JOIN_PUSHED;
}

// Whether a corner's sides are so short that the push turns it inside out both ways. It then winds as it did before,
// and the winding rule would keep it: a small hole would stay open.
static bool is_inverted(const offsetter *work, uint32_t index)
{
    const vertex *at = &work->ring.items[index];
    double side = work->by.side;
    double vertical = at->in.x + at->out.x <= 0 ? work->by.top : work->by.bottom;
    if (side * vertical <= 0 || side * at->turn >= 0) {
        return false;
    }
    double length = (at->length + work->ring.items[ring_previous(index, (uint32_t)work->ring.count)].length) / 2;
    return fabs(at->turn) * lesser(fabs(side), fabs(vertical)) > length;
}

// Whether an outer corner's mitre would cut off more than all of a side that ends in an inner corner.
static bool cuts_into_nothing(const offsetter *work, uint32_t index, bool forward)
{
    const vertex *ring = work->ring.items;
    uint32_t count = (uint32_t)work->ring.count;
    uint32_t far_end = forward ? ring_next(index, count) : ring_previous(index, count);
    double cut = -(forward ? ring[index].gap_out : ring[index].gap_in);
    return ring[index].turn > 0 && ring[far_end].turn <= -GENTLE_TURN && cut > ring[forward ? index : far_end].length;
}

static join choose_sharp_join(offsetter *work, uint32_t index)
{
    if (is_inverted(work, index)) {
        return JOIN_SPOKES;
    }
    vertex *at = &work->ring.items[index];
    find_gaps(work->by, at);
    if (at->gap_in > 0 && at->gap_out > 0) {
        return JOIN_ROUND;
    }
    bool one_overshoots = at->gap_in >= 0 || at->gap_out >= 0;
    if (one_overshoots && !cuts_into_nothing(work, index, at->gap_out < 0)) {
        // A side that is too short for its cut runs backwards, in a loop that the raw offset drops.
        meet_on_curve(work, index, at->gap_out < 0);
        return JOIN_MITRE;
    }
    // Cutting both sides back takes away ground that they both sweep. Where a ring is turned inside out, that second
    // sweep is what closes it, so it is safe only for a cut that is short beside the sides.
    double room = 4 * greater(1, 1 / tan(fabs(at->turn) / 2));
    double before = work->ring.items[ring_previous(index, (uint32_t)work->ring.count)].length;
    if (!one_overshoots && -at->gap_in * room <= before && -at->gap_out * room <= at->length) {
        return JOIN_MITRE;
    }
    double in = thickness(work->by, xy_right(at->in));
    double out = thickness(work->by, xy_right(at->out));
    return in * out > 0 && in * at->turn < 0 ? JOIN_SPOKES : JOIN_BEVEL;
}

static tsz_status emit(offsetter *work, const vertex *from, xy push, double rounded_turn)
{
    return raw_offset_add(&work->raw, (ray){&from->point, push, from->turn, from->join == JOIN_MITRE}, rounded_turn);
}

// A conic that is tangent to both sides, and as thick at its tip as the formula asks for the bisector. With equal
// offsets it is the arc of a circle.
static tsz_status emit_round(offsetter *work, const vertex *at, xy start, xy end)
{
    xy normal = bisector(at);
    xy mitre = at->mitre;
    xy chord = xy_mix(start, end, 0.5);
    double height = xy_dot(xy_subtract(mitre, chord), normal);
    double wanted = thickness(work->by, normal) - xy_dot(chord, normal);
    double bulge = height != 0 ? greater(0, lesser(wanted / height, MOST_BULGE)) : 0;
    double weight = bulge / (1 - bulge);
    double halves = ceil(sqrt(bulge * fabs(height) / work->tolerance) * 0.75);
    int steps = 2 * (int)greater(1, lesser(halves, JOIN_STEP_LIMIT / 2.0));
    for (int step = 0; step <= steps; step++) {
        double t = (double)step / steps;
        double shares[3] = {(1 - t) * (1 - t), 2 * t * (1 - t) * weight, t * t};
        xy sum = xy_advance(xy_advance(xy_scale(start, shares[0]), mitre, shares[1]), end, shares[2]);
        TRY(emit(work, at, xy_scale(sum, 1 / (shares[0] + shares[1] + shares[2])), 2 * step == steps ? at->turn : 0));
    }
    return TSZ_OK;
}

// Whether a corner's gap is rounded by a swept layer's own ellipse.
static bool is_swept(offsets by, const vertex *at)
{
    const xy normals[] = {xy_right(at->in), bisector(at), xy_right(at->out)};
    bool swept = by.swept;
    for (size_t i = 0; i < COUNT_OF(normals); i++) {
        const double vertical = normals[i].y >= 0 ? by.top : by.bottom;
        swept &= by.side * at->turn > 0 && vertical * at->turn > 0;
    }
    return swept;
}

// The points of the ellipse strictly between two normals.
static tsz_status emit_arc(offsetter *work, const vertex *at, xy from, xy to, int halvings)
{
    const xy middle = xy_unit(xy_add(from, to));
    const xy push = push_for(work->by, middle);
    if (halvings == 0 || xy_squared_distance_to_segment(push, push_for(work->by, from), push_for(work->by, to)) <=
                             work->tolerance * work->tolerance) {
        return TSZ_OK;
    }
    TRY(emit_arc(work, at, from, middle, halvings - 1));
    TRY(emit(work, at, push, 0));
    return emit_arc(work, at, middle, to, halvings - 1);
}

static tsz_status emit_swept(offsetter *work, const vertex *at, xy start, xy end)
{
    TRY(emit(work, at, start, 0));
    TRY(emit_arc(work, at, xy_right(at->in), bisector(at), ARC_HALVINGS));
    TRY(emit(work, at, push_for(work->by, bisector(at)), at->turn));
    TRY(emit_arc(work, at, bisector(at), xy_right(at->out), ARC_HALVINGS));
    return emit(work, at, end, 0);
}

static tsz_status emit_join(offsetter *work, const vertex *at)
{
    xy start = push_for(work->by, xy_right(at->in));
    xy end = push_for(work->by, xy_right(at->out));
    switch (at->join) {
    case JOIN_PUSHED:
        return emit(work, at, curve_push(work->by, at), 0);
    case JOIN_MITRE:
        return emit(work, at, at->mitre, 0);
    case JOIN_ROUND:
        return is_swept(work->by, at) ? emit_swept(work, at, start, end) : emit_round(work, at, start, end);
    case JOIN_BEVEL:
    case JOIN_SPOKES:
        TRY(emit(work, at, start, 0));
        if (at->join == JOIN_SPOKES) {
            TRY(emit(work, at, (xy){0, 0}, 0));
        }
        return emit(work, at, end, 0);
    default:
        return TSZ_OK;
    }
}

static tsz_status push_ring(offsetter *work, const contour_point *points, uint32_t count)
{
    work->ring.count = 0;
    TRY(ARRAY_RESERVE(work->owner, &work->ring, count));
    TRY(ARRAY_RESERVE(work->owner, &work->pushed.points, work->pushed.points.count + count + count / 4));
    // Crossings can leave segments too short to have a direction.
    for (uint32_t i = 0; i < count; i++) {
        if (xy_distance(points[i].at, points[ring_next(i, count)].at) > work->precision) {
            work->ring.items[work->ring.count++] = (vertex){.point = points[i]};
        }
    }
    if (work->ring.count < 3) {
        return TSZ_OK;
    }
    measure(work);
    for (uint32_t i = 0; i < work->ring.count; i++) {
        vertex *at = &work->ring.items[i];
        if (at->join != JOIN_TRIMMED) {
            at->join = fabs(at->turn) < GENTLE_TURN ? choose_gentle_join(work, i) : choose_sharp_join(work, i);
        }
    }
    for (uint32_t i = 0; i < work->ring.count; i++) {
        TRY(emit_join(work, &work->ring.items[i]));
    }
    return raw_offset_finish_ring(&work->raw, work->precision);
}

static tsz_status push_rings(offsetter *work, const contours *rim, double simplification, size_t most_points)
{
    contours_clear(&work->pushed);
    for (size_t i = 0; i < rim->list.count && work->pushed.points.count <= most_points; i++) {
        const contour_point *points = rim->points.items + rim->list.items[i].first;
        uint32_t count = rim->list.items[i].count;
        if (simplification > 0) {
            contours_clear(&work->simplified);
            TRY(contours_add_simplified(work->owner, &work->simplified, points, count, true, simplification));
            points = work->simplified.points.items;
            count = (uint32_t)work->simplified.points.count;
        }
        TRY(push_ring(work, points, count));
    }
    return TSZ_OK;
}

static size_t few_contacts(const contours *rim)
{
    size_t if_short = SHORT_ALLOWANCE + CONTACTS_FOR_A_POINT * rim->points.count;
    size_t if_long = LONG_ALLOWANCE + rim->points.count / POINTS_FOR_A_CONTACT + CONTACTS_FOR_A_RING * rim->list.count;
    return if_short < if_long ? if_short : if_long;
}

static tsz_status push_and_fill(offsetter *work, const contours *rim, double reach, region *layer)
{
    const size_t most_points = 2 * (size_t)TSZ_SHAPE_POINT_LIMIT;
    const size_t most_contacts = 4 * (size_t)TSZ_SHAPE_CROSSING_LIMIT;
    double tolerance = work->tolerance;
    for (int round = 0; round < SIMPLIFICATION_ROUNDS; round++) {
        double simplification = round ? ldexp(reach * FIRST_SIMPLIFICATION, round - 1) : 0;
        work->tolerance = greater(tolerance, simplification / 4);
        TRY(push_rings(work, rim, simplification, most_points));
        if (work->pushed.points.count > most_points) {
            continue;
        }
        size_t most = few_contacts(rim);
        most = round + 1 == SIMPLIFICATION_ROUNDS || most > most_contacts ? most_contacts : most;
        fill_options options = {.precision = work->precision, .most_contacts = most};
        tsz_status status = region_fill(work->owner, &work->pushed, options, layer);
        if (status != TSZ_OVER_LIMIT) {
            return status;
        }
    }
    return FAIL(work->owner, TSZ_OVER_LIMIT, "an offset of %g takes the outlines over the limit of crossings", reach);
}

tsz_status offset_region(owner *owner, const contours *rim, offsets by, double tolerance, double precision,
                         region *layer)
{
    *layer = (region){0};
    if (rim->list.count == 0) {
        return TSZ_OK;
    }
    offsetter work = {.owner = owner, .by = by, .tolerance = tolerance, .precision = precision};
    work.raw = (raw_offset){.owner = owner, .by = by, .rings = &work.pushed};
    tsz_status status = push_and_fill(&work, rim, offsets_reach(by), layer);
    raw_offset_free(&work.raw);
    ARRAY_FREE(&work.ring);
    contours_free(&work.simplified);
    contours_free(&work.pushed);
    return status;
}
