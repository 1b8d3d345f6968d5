// Each ring is turned counter-clockwise and given a weight, so that the weights around a point add up to more than
// zero exactly where there is land. The positive winding rule does the rest.
#include "shape/model/resolve.h"

#include <stdlib.h>

#include "shape/model/segment_bvh.h"

enum {
    // Rings that only touch are cheap to fill, so there may be more such places than crossings.
    CONTACTS_FOR_A_CROSSING = 4,
    // The runs of segments that all the rays of the nesting test may pass.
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
    size_t work;
    uint32_t probed_ring;
    int probed_winding;
} resolver;

static size_t crossing_limit(const resolver *work)
{
    return tessellate_affords(work->rings, EFFORT_LIMIT, TSZ_SHAPE_CROSSING_LIMIT);
}

static tsz_status refuse_tangle(const resolver *work)
{
    return FAIL(work->owner, TSZ_OVER_LIMIT,
                "the outlines are too tangled: the limit for rings this long is %zu crossings", crossing_limit(work));
}

static tsz_status find_crossings(resolver *work, double precision, xy_array *crossings)
{
    size_t limit = crossing_limit(work);
    size_t count;
    TRY(segment_bvh_build(work->owner, work->rings, precision, &work->bvh));
    TRY(segment_bvh_find_contacts(work->owner, &work->bvh, CONTACTS_FOR_A_CROSSING * limit, &work->contacts, &count));
    if (count == SIZE_MAX) {
        return refuse_tangle(work);
    }
    for (size_t i = 0; i < count; i++) {
        if (work->contacts.items[i].crosses) {
            if (crossings->count >= limit) {
                TRY(refuse_tangle(work));
            }
            TRY(ARRAY_PUSH(work->owner, crossings, work->contacts.items[i].at));
        }
    }
    return TSZ_OK;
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

static tsz_status add_copies(resolver *work, const contour_point *points, uint32_t count, int64_t weight)
{
    for (int64_t i = 0; i < llabs(weight); i++) {
        if (work->weighted.points.count > 2 * (size_t)TSZ_SHAPE_POINT_LIMIT) {
            return refuse_tangle(work);
        }
        TRY(contours_add(work->owner, &work->weighted, points, count, weight < 0));
    }
    return TSZ_OK;
}

static tsz_status add_weighted(resolver *work, uint32_t index)
{
    contour ring = work->rings->list.items[index];
    contour_point *points = work->rings->points.items + ring.first;
    int64_t weight = work->facts.items[index].weight;
    if (!work->facts.items[index].tangled) {
        return add_copies(work, points, ring.count, ring_area(points, ring.count) < 0 ? -weight : weight);
    }
    // Its lobes wind both ways, and the positive rule would drop some.
    contour whole = {0, ring.count};
    contours alone = {{points, ring.count, 0}, {&whole, 1, 0}};
    region lobes;
    tsz_status status = region_fill(work->owner, &alone, FILL_NONZERO, work->bvh.precision, &lobes);
    for (size_t i = 0; status == TSZ_OK && i < lobes.rim.list.count; i++) {
        contour lobe = lobes.rim.list.items[i];
        status = add_copies(work, lobes.rim.points.items + lobe.first, lobe.count, weight);
    }
    region_free(&lobes);
    return status;
}

static tsz_status resolve(resolver *work, double precision, region *filled, xy_array *crossings)
{
    if (work->rings->list.count == 0) {
        return TSZ_OK;
    }
    TRY(find_crossings(work, precision, crossings));
    if (work->rings->list.count == 1) {
        const contour_point *points = work->rings->points.items;
        uint32_t count = work->rings->list.items[0].count;
        TRY(add_copies(work, points, count, ring_area(points, count) < 0 ? -1 : 1));
        return region_fill(work->owner, &work->weighted, FILL_NONZERO, precision, filled);
    }
    TRY(sort_rings(work));
    TRY(sort_contacts(work));
    for (size_t i = 0; i < work->sizes.count; i++) {
        place_ring(work, work->sizes.items[i].ring);
        if (work->work > NESTING_WORK_LIMIT) {
            return FAIL(work->owner, TSZ_OVER_LIMIT, "the outlines are nested beyond the limit; split the shape");
        }
        TRY(add_weighted(work, work->sizes.items[i].ring));
    }
    return region_fill(work->owner, &work->weighted, FILL_POSITIVE, precision, filled);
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
    contours_free(&work.weighted);
    return status;
}
