// Two segments cross if each has its ends on both sides of the other. Where a point of one lies on the other, the rings
// cross there if the first one's two neighbours of that point are on different sides, and otherwise they only touch.
#include "shape/model/contacts.h"

typedef struct segment {
    xy before; // the point before `from`
    xy from;
    xy to;
} segment;

typedef struct contact_search {
    owner *owner;
    const segment_bvh *bvh;
    contact_array *found;
    size_t most;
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

static segment segment_at(const contours *rings, bvh_segment given)
{
    contour ring = rings->list.items[given.ring];
    const contour_point *points = rings->points.items;
    return (segment){points[ring.first + ring_previous(given.from - ring.first, ring.count)].at, points[given.from].at,
                     points[given.to].at};
}

static tsz_status test_pair(void *user, const bvh_segment pair[2])
{
    contact_search *search = user;
    if (pair[0].to == pair[1].from || pair[1].to == pair[0].from) {
        return TSZ_OK;
    }
    segment a = segment_at(search->bvh->rings, pair[0]);
    segment b = segment_at(search->bvh->rings, pair[1]);
    contact met = {.rings = {pair[0].ring, pair[1].ring}};
    if (!segments_meet(&a, &b, search->bvh->precision, &met)) {
        return TSZ_OK;
    }
    if (search->found->count >= search->most) {
        return TSZ_OVER_LIMIT;
    }
    return ARRAY_PUSH(search->owner, search->found, met);
}

tsz_status contacts_find(owner *owner, const segment_bvh *bvh, size_t most, contact_array *found)
{
    contact_search search = {owner, bvh, found, most};
    return segment_bvh_visit_pairs(bvh, 1, test_pair, &search);
}
