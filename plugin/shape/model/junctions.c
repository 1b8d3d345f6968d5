// An end that lies on the art of another road of its variant is moved onto that road's centreline, or to an earlier end
// that lies there. The strips then only need cropping where they overlap, which obstacles.c does.
#include "shape/model/roads.h"

#include "base/placement.h"

// All of these are in reaches of the road's art.
// An end joins its own road only where that is farther along, as a loop does.
#define LEAST_LOOP 4.0
// The length over which an end bends toward its junction.
#define BEND_LENGTH 2.0
// What lies nearer is at the same place.
#define SAME_PLACE 1e-3

// More ends than this at one place hardly leave half of the circle free.
enum { MOST_WEDGED_ENDS = 8 };

// Ends are numbered: twice the line's number, and one more for its last point.
typedef struct road_end {
    xy at;
    xy inward; // the direction in which its road leaves it
    xy wedge;  // a short step on from it, or zero
    double reach;
    double trimmed; // the length of the line that gives way to the bend
    uint32_t next;  // the ends at one place form a ring
    uint8_t variant;
    bool joined;
} road_end;

typedef struct joiner {
    owner *owner;
    const road_network *given;
    ARRAY(road_end) ends;
    uint32_t end; // the one in hand
} joiner;

// The point of an end's line that lies `distance` from it.
static contour_point point_inward(const road_network *network, uint32_t end, double distance)
{
    const contour line = network->lines.list.items[end / 2];
    const contour_point *points = network->lines.points.items + line.first;
    const double *distances = network->distances.items + line.first;
    const double along = end % 2 ? distances[line.count - 1] - distance : distance;
    uint32_t i = end % 2 ? line.count - 2 : 0;
    while (end % 2 ? i > 0 && distances[i] > along : i + 2 < line.count && distances[i + 1] < along) {
        i = end % 2 ? i - 1 : i + 1;
    }
    contour_point point = points[i];
    const double length = distances[i + 1] - distances[i];
    point.at = xy_mix(points[i].at, points[i + 1].at, length > 0 ? (along - distances[i]) / length : 0);
    return point;
}

static bool may_join(const void *user, const bvh_point *candidate)
{
    const joiner *work = user;
    const road_end *end = &work->ends.items[work->end];
    const bvh_segment segment = candidate->segment;
    if (segment.to < segment.from || work->given->lines.points.items[segment.from].variant != end->variant) {
        return false;
    }
    const double own = work->end % 2 ? road_length(work->given, work->end / 2) : 0;
    return segment.ring != work->end / 2 || fabs(road_distance(work->given, candidate) - own) > LEAST_LOOP * end->reach;
}

// The end of a candidate's line that is nearer along it.
static uint32_t nearer_end(const joiner *work, const bvh_point *candidate)
{
    const uint32_t line = candidate->segment.ring;
    return 2 * line + (2 * road_distance(work->given, candidate) > road_length(work->given, line));
}

static bool is_at_earlier_end(const void *user, const bvh_point *candidate)
{
    const joiner *work = user;
    const road_end *ends = work->ends.items;
    return may_join(user, candidate) && nearer_end(work, candidate) < work->end &&
           xy_distance(ends[nearer_end(work, candidate)].at, ends[work->end].at) < ends[work->end].reach;
}

static bool passes_through(const void *user, const bvh_point *candidate)
{
    const joiner *work = user;
    const road_end *ends = work->ends.items;
    return may_join(user, candidate) && !xy_equal(ends[nearer_end(work, candidate)].at, ends[work->end].at);
}

static void place_end(joiner *work)
{
    road_end *ends = work->ends.items;
    road_end *end = &ends[work->end];
    const xy given = end->at;
    bvh_point found;
    if (segment_bvh_nearest(&work->given->bvh, given, end->reach, is_at_earlier_end, work, &found)) {
        road_end *earlier = &ends[nearer_end(work, &found)];
        end->at = earlier->at;
        end->next = earlier->next;
        earlier->next = work->end;
        end->joined = earlier->joined = true;
    } else if (segment_bvh_nearest(&work->given->bvh, given, end->reach, may_join, work, &found)) {
        end->at = found.at;
        end->joined = true;
    }
    const double longest = road_length(work->given, work->end / 2) / 3;
    const bool moved = xy_distance(given, end->at) > SAME_PLACE * end->reach;
    end->trimmed = lesser((moved ? BEND_LENGTH : 10 * SAME_PLACE) * end->reach, longest);
    end->inward = xy_unit(xy_subtract(point_inward(work->given, work->end, end->trimmed).at, end->at));
}

// Roads that end together in a corner leave a wedge open on its outside. The road before the wedge, counter-clockwise,
// takes a short step along the one after it, and so gets the corner that any path has there.
static void find_wedge(joiner *work)
{
    road_end *ends = work->ends.items;
    road_end *end = &ends[work->end];
    double least_turn = INFINITY;
    xy onward = {0, 0};
    uint32_t count = 0;
    for (uint32_t other = end->next; other != work->end; other = ends[other].next) {
        const double turn = xy_turn(end->inward, ends[other].inward);
        if (++count == MOST_WEDGED_ENDS || turn >= 0) {
            return;
        }
        onward = turn < least_turn ? ends[other].inward : onward;
        least_turn = lesser(turn, least_turn);
    }
    const double step = SAME_PLACE * end->reach;
    bvh_point found;
    if (count > 0 && least_turn > SAME_PLACE - PI &&
        !segment_bvh_nearest(&work->given->bvh, end->at, step, passes_through, work, &found)) {
        end->wedge = xy_scale(onward, step);
    }
}

// Pushes the three points of a joined end, in the line's order. Those that coincide are merged later.
static tsz_status push_end(const joiner *work, uint32_t index, contours *lines)
{
    const road_end *end = &work->ends.items[index];
    const contour_point bend = point_inward(work->given, index, end->trimmed);
    const xy places[3] = {xy_add(end->at, end->wedge), end->at, bend.at};
    for (uint32_t i = 0; i < 3; i++) {
        const contour_point point = {
            .at = places[index % 2 ? 2 - i : i], .variant = bend.variant, .own_variant = bend.variant};
        TRY(ARRAY_PUSH(work->owner, &lines->points, point));
    }
    return TSZ_OK;
}

static tsz_status add_road(const joiner *work, uint32_t index, road_network *joined)
{
    const road_network *given = work->given;
    const road_end *ends = &work->ends.items[2 * (size_t)index];
    const contour line = given->lines.list.items[index];
    if (ends[0].joined) {
        TRY(push_end(work, 2 * index, &joined->lines));
    }
    for (uint32_t i = line.first; i < line.first + line.count; i++) {
        const double distance = given->distances.items[i];
        if ((!ends[0].joined || distance > ends[0].trimmed) &&
            (!ends[1].joined || distance < road_length(given, index) - ends[1].trimmed)) {
            TRY(ARRAY_PUSH(work->owner, &joined->lines.points, given->lines.points.items[i]));
        }
    }
    if (ends[1].joined) {
        TRY(push_end(work, 2 * index + 1, &joined->lines));
    }
    const road facts = {.rings_before = given->roads.items[index].rings_before,
                        .joined = {ends[0].joined, ends[1].joined}};
    return roads_finish(work->owner, joined, facts);
}

static tsz_status join(joiner *work, const design_data *design, road_network *joined)
{
    const contours *lines = &work->given->lines;
    TRY(ARRAY_RESIZE(work->owner, &work->ends, 2 * lines->list.count));
    for (uint32_t i = 0; i < work->ends.count; i++) {
        const contour line = lines->list.items[i / 2];
        const contour_point *segment = &lines->points.items[line.first + (i % 2 ? line.count - 2 : 0)];
        work->ends.items[i] = (road_end){.at = segment[i % 2].at,
                                         .reach = design_path_reach(design, segment->variant),
                                         .next = i,
                                         .variant = segment->variant};
    }
    for (work->end = 0; work->end < work->ends.count; work->end++) {
        place_end(work);
    }
    for (work->end = 0; work->end < work->ends.count; work->end++) {
        find_wedge(work);
    }
    for (uint32_t i = 0; i < lines->list.count; i++) {
        TRY(add_road(work, i, joined));
    }
    return TSZ_OK;
}

tsz_status roads_join(owner *owner, const road_network *given, const design_data *design, road_network *joined)
{
    joiner work = {.owner = owner, .given = given};
    const tsz_status status = join(&work, design, joined);
    ARRAY_FREE(&work.ends);
    return status;
}
