// A road is cut by sphere tracing: its distance from the subtracted rings says how far it can be followed before its
// state can change.
#include "shape/model/roads.h"

#include "shape/model/figures.h"

// A segment is followed in steps of at least this share of its length, and of the art's reach.
#define LEAST_STEP_OF_LENGTH (1.0 / 1024)
#define LEAST_STEP_OF_REACH (1.0 / 8)

enum { CUT_HALVINGS = 16 };

typedef struct cutter {
    owner *owner;
    const design_data *design;
    const road_network *given;
    road_network kept;
    segment_bvh rings;
    xy_box box;                   // around the rings
    const uint32_t *ring_numbers; // among all of the shape's; null if they are the rim of one region
    bool cut;
    // Of the road in hand.
    road facts;
    double reach;
    int winding;
    bool inside;
} cutter;

void roads_free(road_network *network)
{
    contours_free(&network->lines);
    ARRAY_FREE(&network->roads);
    ARRAY_FREE(&network->distances);
    segment_bvh_free(&network->bvh);
}

tsz_status roads_get_bvh(owner *owner, road_network *network, const segment_bvh **bvh)
{
    *bvh = &network->bvh;
    return network->bvh.nodes ? TSZ_OK : segment_bvh_build(owner, &network->lines, 0, &network->bvh);
}

tsz_status roads_finish(owner *owner, road_network *network, road facts)
{
    TRY(contours_finish(owner, &network->lines, false, 0));
    return network->lines.list.count > network->roads.count ? ARRAY_PUSH(owner, &network->roads, facts) : TSZ_OK;
}

static bool ring_cuts(const cutter *work, uint32_t ring)
{
    return !work->ring_numbers || work->ring_numbers[ring] >= work->facts.rings_before;
}

static bool is_on_cutting_ring(const void *user, const bvh_point *candidate)
{
    return ring_cuts(user, candidate->segment.ring);
}

static void add_winding(void *user, uint32_t ring, int winding)
{
    cutter *work = user;
    work->winding += ring_cuts(work, ring) ? winding : 0;
}

// How far a point is at least from where it would be cut, or negatively from where it would not. It looks no farther
// than `horizon`.
static double clearance_at(cutter *work, xy at, double horizon)
{
    bvh_point nearest = {.distance = horizon + work->reach};
    segment_bvh_nearest(&work->rings, at, nearest.distance, is_on_cutting_ring, work, &nearest);
    work->winding = 0;
    segment_bvh_winding(&work->rings, at, add_winding, work);
    return (work->winding != 0 ? -nearest.distance : nearest.distance) - work->reach;
}

// Ends the piece in hand, or starts one, at a point that is `distance` along the path.
static tsz_status change_state(cutter *work, contour_point at, double distance)
{
    work->cut = true;
    work->inside = !work->inside;
    TRY(ARRAY_PUSH(work->owner, &work->kept.lines.points, at));
    if (work->inside) {
        road ended = work->facts;
        ended.joined[1] = false;
        return roads_finish(work->owner, &work->kept, ended);
    }
    work->facts.start = distance;
    work->facts.joined[0] = false;
    return TSZ_OK;
}

static tsz_status trace_segment(cutter *work, const contour_point ends[2], double start)
{
    const double length = xy_distance(ends[0].at, ends[1].at);
    const double least_step = greater(length * LEAST_STEP_OF_LENGTH, work->reach * LEAST_STEP_OF_REACH);
    double clearance = clearance_at(work, ends[0].at, length);
    for (double done = 0; done < length;) {
        const double next = lesser(done + greater(fabs(clearance), least_step), length);
        clearance = clearance_at(work, xy_mix(ends[0].at, ends[1].at, next / length), length);
        if ((clearance < 0) != work->inside) {
            double past = next;
            for (int i = 0; i < CUT_HALVINGS; i++) {
                const double middle = (done + past) / 2;
                const bool inside = clearance_at(work, xy_mix(ends[0].at, ends[1].at, middle / length), length) < 0;
                *(inside == work->inside ? &done : &past) = middle;
            }
            contour_point cut = ends[0];
            cut.at = xy_mix(ends[0].at, ends[1].at, past / length);
            TRY(change_state(work, cut, start + past));
        }
        done = next;
    }
    return TSZ_OK;
}

static tsz_status cut_road(cutter *work, uint32_t index)
{
    const contour line = work->given->lines.list.items[index];
    const contour_point *points = work->given->lines.points.items + line.first;
    const double start = work->given->roads.items[index].start;
    work->facts = work->given->roads.items[index];
    work->inside = false;
    for (uint32_t i = 0; i < line.count; i++) {
        if (i == 0 || points[i].variant != points[i - 1].variant) {
            work->reach = design_path_reach(work->design, points[i].variant);
        }
        if (i == 0 && xy_boxes_meet(xy_box_grow(work->box, work->reach), xy_box_of_segment(points->at, points->at))) {
            work->inside = clearance_at(work, points->at, xy_box_size(work->box)) < 0;
            work->cut |= work->inside;
        }
        if (!work->inside) {
            TRY(ARRAY_PUSH(work->owner, &work->kept.lines.points, points[i]));
        }
        if (i + 1 < line.count && (work->inside || xy_boxes_meet(xy_box_grow(work->box, work->reach),
                                                                 xy_box_of_segment(points[i].at, points[i + 1].at)))) {
            TRY(trace_segment(work, &points[i], start + work->given->distances.items[line.first + i]));
        }
    }
    return roads_finish(work->owner, &work->kept, work->facts);
}

static tsz_status cut_all(cutter *work, const contours *rings)
{
    work->box = contour_box(rings->points.items, rings->points.count);
    TRY(segment_bvh_build(work->owner, rings, 0, &work->rings));
    for (uint32_t i = 0; i < work->given->roads.count; i++) {
        TRY(cut_road(work, i));
    }
    return contours_measure(work->owner, &work->kept.lines, &work->kept.distances);
}

static tsz_status cut_by_rings(cutter *work, road_network *network, const contours *rings)
{
    if (network->roads.count == 0 || rings->list.count == 0) {
        return TSZ_OK;
    }
    work->given = network;
    const tsz_status status = cut_all(work, rings);
    segment_bvh_free(&work->rings);
    if (status == TSZ_OK && work->cut) {
        roads_free(network);
        *network = work->kept;
    } else {
        roads_free(&work->kept);
    }
    return status;
}

tsz_status roads_cut(owner *owner, road_network *network, const design_data *design, const contours *rim, bool *cut)
{
    cutter work = {.owner = owner, .design = design};
    TRY(cut_by_rings(&work, network, rim));
    *cut = work.cut;
    return TSZ_OK;
}

// They all turn one way, so that overlaps do not cancel.
static tsz_status list_subtracted_rings(owner *owner, const flat_outlines *flat, contours *rings, uint32_array *numbers)
{
    for (size_t i = 0; i < flat->figures.count; i++) {
        const figure listed = flat->figures.items[i];
        if (listed.operation == TSZ_SHAPE_OPERATION_SUBTRACT && listed.first_ring < figure_end(flat, i)) {
            const contour ring = flat->rings.list.items[listed.first_ring];
            const contour_point *points = flat->rings.points.items + ring.first;
            TRY(contours_add(owner, rings, points, ring.count, ring_area(points, ring.count) < 0));
            TRY(ARRAY_PUSH(owner, numbers, listed.first_ring));
        }
    }
    return TSZ_OK;
}

static tsz_status join_paths(owner *owner, const flat_outlines *flat, const design_data *design, road_network *given,
                             road_network *joined)
{
    const segment_bvh *bvh;
    TRY(ARRAY_APPEND(owner, &given->lines.points, flat->paths.points.items, flat->paths.points.count));
    TRY(ARRAY_APPEND(owner, &given->lines.list, flat->paths.list.items, flat->paths.list.count));
    for (size_t i = 0; i < flat->path_sources.count; i++) {
        TRY(ARRAY_PUSH(owner, &given->roads, (road){.rings_before = flat->path_sources.items[i].rings_before}));
    }
    TRY(contours_measure(owner, &given->lines, &given->distances));
    TRY(roads_get_bvh(owner, given, &bvh));
    TRY(roads_join(owner, given, design, joined));
    TRY(contours_measure(owner, &joined->lines, &joined->distances));
    for (uint32_t i = 0; i < joined->roads.count; i++) {
        joined->roads.items[i].path_length = road_length(joined, i);
    }
    return TSZ_OK;
}

tsz_status roads_build(owner *owner, const flat_outlines *flat, const design_data *design, road_network *network)
{
    if (flat->paths.list.count == 0) {
        return TSZ_OK;
    }
    road_network given = {0};
    contours rings = {0};
    uint32_array numbers = {0};
    tsz_status status = join_paths(owner, flat, design, &given, network);
    if (status == TSZ_OK) {
        status = list_subtracted_rings(owner, flat, &rings, &numbers);
    }
    if (status == TSZ_OK) {
        cutter work = {.owner = owner, .design = design, .ring_numbers = numbers.items};
        status = cut_by_rings(&work, network, &rings);
    }
    roads_free(&given);
    contours_free(&rings);
    ARRAY_FREE(&numbers);
    return status;
}
