// Each ring is turned counter-clockwise and given a weight, so that the weights around a point add up to more than
// zero exactly where there is land. The positive winding rule does the rest.
#include "shape/model/resolve.h"

#include <stdlib.h>

#include "shape/model/contacts.h"

enum {
    // Rings that only touch are cheap to fill, so there may be more such places than crossings.
    CONTACT_LIMIT = 4 * TSZ_SHAPE_CROSSING_LIMIT,
    // The leaves of the BVH that all the rays of the nesting test may pass.
    NESTING_WORK_LIMIT = 20000000,
};

typedef enum relation { APART, TOUCHING, CROSSING } relation;

typedef struct ring_facts {
    int64_t weight;
    uint32_t depth;
    bool placed;
    bool tangled; // it meets itself
    uint32_t first_contact;
    // With regard to the ring that is being placed.
    bool listed;
    int winding;
    relation relation;
} ring_facts;

typedef struct ring_size {
    double box_size;
    double area;
    uint32_t ring;
} ring_size;

typedef struct resolver {
    owner *owner;
    const contours *rings;
    segment_bvh bvh;
    contact_array contacts;
    ARRAY(ring_facts) facts;
    ARRAY(ring_size) sizes;
    uint32_array candidates;
    contours weighted;
    ARRAY(int32_t) weights;
    size_t work;
    uint32_t probed_ring;
    int probed_winding;
} resolver;

static tsz_status find_crossings(resolver *work, double precision, xy_array *crossings)
{
    TRY(segment_bvh_build(work->owner, work->rings, precision, &work->bvh));
    TRY(contacts_find(work->owner, &work->bvh, CONTACT_LIMIT, &work->contacts));
    for (size_t i = 0; i < work->contacts.count; i++) {
        if (work->contacts.items[i].crosses) {
            TRY(ARRAY_PUSH(work->owner, crossings, work->contacts.items[i].at));
        }
    }
    return crossings->count > TSZ_SHAPE_CROSSING_LIMIT ? TSZ_OVER_LIMIT : TSZ_OK;
}

static int compare_contacts(const void *left, const void *right)
{
    return (int)((const contact *)left)->rings[0] - (int)((const contact *)right)->rings[0];
}

// The largest first, so that a ring comes after all that contain it.
static int compare_sizes(const void *left, const void *right)
{
    const ring_size *a = left;
    const ring_size *b = right;
    if (a->box_size != b->box_size) {
        return a->box_size > b->box_size ? -1 : 1;
    }
    if (a->area != b->area) {
        return a->area > b->area ? -1 : 1;
    }
    return (int)a->ring - (int)b->ring;
}

static tsz_status sort_rings(resolver *work)
{
    size_t count = work->rings->list.count;
    TRY(ARRAY_RESIZE(work->owner, &work->facts, count));
    TRY(ARRAY_RESIZE(work->owner, &work->sizes, count));
    TRY(ARRAY_RESERVE(work->owner, &work->candidates, count));
    for (uint32_t i = 0; i < count; i++) {
        contour ring = work->rings->list.items[i];
        const contour_point *points = work->rings->points.items + ring.first;
        xy_box box = contour_box(points, ring.count);
        // Rounded, so that boxes that differ only by rounding leave the choice to the areas.
        float box_size = (float)sqrt((box.high.x - box.low.x) * (box.high.y - box.low.y));
        work->sizes.items[i] = (ring_size){box_size, fabs(ring_area(points, ring.count)), i};
    }
    qsort(work->sizes.items, count, sizeof(ring_size), compare_sizes);
    return TSZ_OK;
}

// Lists each contact under both of its rings.
static tsz_status sort_contacts(resolver *work)
{
    for (size_t i = 0, count = work->contacts.count; i < count; i++) {
        contact met = work->contacts.items[i];
        if (met.rings[0] == met.rings[1]) {
            work->facts.items[met.rings[0]].tangled = true;
        } else {
            TRY(ARRAY_PUSH(work->owner, &work->contacts, (contact){met.at, {met.rings[1], met.rings[0]}, met.crosses}));
        }
    }
    if (work->contacts.count > 1) {
        qsort(work->contacts.items, work->contacts.count, sizeof(contact), compare_contacts);
    }
    for (size_t i = work->contacts.count; i-- > 0;) {
        work->facts.items[work->contacts.items[i].rings[0]].first_contact = (uint32_t)i;
    }
    return TSZ_OK;
}

static ring_facts *list_candidate(resolver *work, uint32_t ring)
{
    ring_facts *facts = &work->facts.items[ring];
    if (!facts->listed) {
        facts->listed = true;
        facts->winding = 0;
        facts->relation = APART;
        work->candidates.items[work->candidates.count++] = ring;
    }
    return facts;
}

static void note_candidate_winding(void *user, uint32_t ring, int winding)
{
    resolver *work = user;
    work->work++;
    list_candidate(work, ring)->winding += winding;
}

static void note_probed_winding(void *user, uint32_t ring, int winding)
{
    resolver *work = user;
    work->work++;
    work->probed_winding += ring == work->probed_ring ? winding : 0;
}

// For rings that touch, where one point proves nothing: some part must be inside, and none outside.
static bool lies_within(resolver *work, contour inner, uint32_t outer)
{
    const contour_point *points = work->rings->points.items + inner.first;
    bool some_inside = false;
    work->probed_ring = outer;
    for (uint32_t i = 0; i < 2 * inner.count && work->work <= NESTING_WORK_LIMIT; i++) {
        xy probe = xy_mix(points[i / 2].at, points[ring_next(i / 2, inner.count)].at, i % 2 ? 0.5 : 0);
        work->work++;
        if (!segment_bvh_is_near(&work->bvh, probe, 2 * work->bvh.precision, outer)) {
            work->probed_winding = 0;
            segment_bvh_winding(&work->bvh, probe, note_probed_winding, work);
            if (work->probed_winding == 0) {
                return false;
            }
            some_inside = true;
        }
    }
    return some_inside;
}

static void place_ring(resolver *work, uint32_t index)
{
    contour ring = work->rings->list.items[index];
    ring_facts *placed = &work->facts.items[index];
    work->candidates.count = 0;
    segment_bvh_winding(&work->bvh, work->rings->points.items[ring.first].at, note_candidate_winding, work);
    const contact *contacts = work->contacts.items;
    for (size_t i = placed->first_contact; i < work->contacts.count && contacts[i].rings[0] == index; i++) {
        ring_facts *other = list_candidate(work, contacts[i].rings[1]);
        other->relation = contacts[i].crosses || other->relation == CROSSING ? CROSSING : TOUCHING;
    }
    int64_t weight_around = 0;
    for (size_t i = 0; i < work->candidates.count; i++) {
        uint32_t candidate = work->candidates.items[i];
        ring_facts *other = &work->facts.items[candidate];
        other->listed = false;
        if (other->placed && other->relation != CROSSING &&
            (other->relation == APART ? other->winding != 0 : lies_within(work, ring, candidate))) {
            weight_around += other->weight;
            placed->depth = other->depth >= placed->depth ? other->depth + 1 : placed->depth;
        }
    }
    if (placed->depth % 2) {
        placed->weight = weight_around > 1 ? -weight_around : -1;
    } else {
        placed->weight = weight_around < 0 ? 1 - weight_around : 1;
    }
    placed->placed = true;
}

static tsz_status add_ring(resolver *work, const contour_point *points, uint32_t count, int64_t weight)
{
    if (llabs(weight) > INT32_MAX) {
        return TSZ_OVER_LIMIT;
    }
    TRY(contours_add(work->owner, &work->weighted, points, count, weight < 0));
    return ARRAY_PUSH(work->owner, &work->weights, (int32_t)llabs(weight));
}

static tsz_status add_weighted(resolver *work, uint32_t index)
{
    contour ring = work->rings->list.items[index];
    contour_point *points = work->rings->points.items + ring.first;
    int64_t weight = work->facts.items[index].weight;
    if (!work->facts.items[index].tangled) {
        return add_ring(work, points, ring.count, ring_area(points, ring.count) < 0 ? -weight : weight);
    }
    // Its lobes wind both ways, and the positive rule would drop some.
    contour whole = {0, ring.count};
    contours alone = {{points, ring.count, 0}, {&whole, 1, 0}};
    region lobes;
    fill_options nonzero = {FILL_NONZERO, work->bvh.precision, CONTACT_LIMIT, NULL};
    tsz_status status = region_fill(work->owner, &alone, nonzero, &lobes);
    for (size_t i = 0; status == TSZ_OK && i < lobes.rim.list.count; i++) {
        contour lobe = lobes.rim.list.items[i];
        status = add_ring(work, lobes.rim.points.items + lobe.first, lobe.count, weight);
    }
    region_free(&lobes);
    return status;
}

// A ring that never meets itself, as most do not, needs no search for crossings.
static tsz_status resolve_one(resolver *work, double precision, region *filled, xy_array *crossings)
{
    const contour_point *points = work->rings->points.items;
    uint32_t count = work->rings->list.items[0].count;
    TRY(contours_add(work->owner, &work->weighted, points, count, ring_area(points, count) < 0));
    fill_options options = {.rule = FILL_NONZERO, .precision = precision};
    tsz_status status = region_fill(work->owner, &work->weighted, options, filled);
    if (status != TSZ_OVER_LIMIT) {
        return status;
    }
    TRY(find_crossings(work, precision, crossings));
    options.most_contacts = CONTACT_LIMIT;
    return region_fill(work->owner, &work->weighted, options, filled);
}

static tsz_status resolve(resolver *work, double precision, region *filled, xy_array *crossings)
{
    if (work->rings->list.count == 0) {
        return TSZ_OK;
    }
    if (work->rings->list.count == 1) {
        return resolve_one(work, precision, filled, crossings);
    }
    TRY(find_crossings(work, precision, crossings));
    TRY(sort_rings(work));
    TRY(sort_contacts(work));
    for (size_t i = 0; i < work->sizes.count; i++) {
        place_ring(work, work->sizes.items[i].ring);
        if (work->work > NESTING_WORK_LIMIT) {
            return TSZ_OVER_LIMIT;
        }
        TRY(add_weighted(work, work->sizes.items[i].ring));
    }
    fill_options positive = {FILL_POSITIVE, precision, CONTACT_LIMIT, work->weights.items};
    return region_fill(work->owner, &work->weighted, positive, filled);
}

static tsz_status refuse_tangle(owner *owner)
{
    return FAIL(owner, TSZ_OVER_LIMIT, "the outlines are too tangled: the limit is %d crossings",
                TSZ_SHAPE_CROSSING_LIMIT);
}

tsz_status resolve_rings(owner *owner, const contours *rings, double precision, region *filled, xy_array *crossings)
{
    *filled = (region){0};
    resolver work = {.owner = owner, .rings = rings};
    tsz_status status = resolve(&work, precision, filled, crossings);
    segment_bvh_free(&work.bvh);
    ARRAY_FREE(&work.contacts);
    ARRAY_FREE(&work.facts);
    ARRAY_FREE(&work.sizes);
    ARRAY_FREE(&work.candidates);
    ARRAY_FREE(&work.weights);
    contours_free(&work.weighted);
    if (status == TSZ_OVER_LIMIT && work.work > NESTING_WORK_LIMIT) {
        return FAIL(owner, status, "the outlines are nested beyond the limit; split the shape");
    }
    return status == TSZ_OVER_LIMIT ? refuse_tangle(owner) : status;
}

tsz_status resolve_by_rule(owner *owner, const contours *rings, fill_options options, region *filled)
{
    *filled = (region){0};
    options.most_contacts = CONTACT_LIMIT;
    const tsz_status status = rings->list.count ? region_fill(owner, rings, options, filled) : TSZ_OK;
    return status == TSZ_OVER_LIMIT ? refuse_tangle(owner) : status;
}

void mark_cut_corners(region *filled)
{
    for (size_t i = 0; i < filled->rim.points.count; i++) {
        contour_point *point = &filled->rim.points.items[i];
        // A point of a curve is a corner only if the other rim passes right through it.
        const bool is_smooth = xy_dot(point->tangent, point->tangent) > 0;
        point->source = point->source == POINT_GIVEN && !is_smooth ? POINT_GIVEN : POINT_CUT;
    }
}

tsz_status resolve_crossings(owner *owner, const contours *rings, double precision, xy_array *crossings)
{
    resolver work = {.owner = owner, .rings = rings};
    const tsz_status status = find_crossings(&work, precision, crossings);
    segment_bvh_free(&work.bvh);
    ARRAY_FREE(&work.contacts);
    return status == TSZ_OVER_LIMIT ? refuse_tangle(owner) : status;
}
