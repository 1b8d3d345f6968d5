// Strips of art along a track. The picture is never squeezed or sheared to fit a corner: on the corner's inner side
// the strip is cropped at the bisector, and on its outer side it runs on to the bisector.
#include "shape/stretches.h"

#include <string.h>

#define SHARP_TURN (16 * RADIANS_PER_DEGREE)
// The outer side of a corner that turns by more is rounded, since its mitre would be a spike.
#define MOST_MITRED_TURN (110 * RADIANS_PER_DEGREE)
#define FAN_STEP (15 * RADIANS_PER_DEGREE)
// Cropping reaches at most this many depths from a corner.
#define MOST_CROP_SLOPE 6
// The strip reaches past its picture by this share of the width, so that the shader can smooth the picture's border.
#define PADDING 0.1
// A track with more corners than its art can show is simplified by this share of the art's width.
#define ROUGH_TOLERANCE 0.25

// Repeats are counted from a multiple of this, so that floats stay exact on a long ring.
enum { REPEAT_WRAP = 64 };
enum { OUTSIDE, INSIDE };

typedef struct joint {
    xy direction; // of the segment that leaves it
    double turn;
    // The nearest sharp joints, at or before it and at or after it.
    double corner_distances[2];
    double corner_turns[2];
} joint;

typedef struct strip {
    mesher *mesh;
    rim_track track;
    bool behind;
    uint32_t segment_count;
    contours simplified;
    double_array distances;
    ARRAY(joint) joints; // one for each distance
    stretch_array stretches;
    // Of the stretch in hand.
    const stretch *stretch;
    uint32_array *indices;
    uint8_t pictures[2];
    double repeats_per_unit[2];
    double depths[2];
} strip;

static const tsz_shape_edge *edge_at(const strip *work, int index)
{
    return index == NO_EDGE ? NULL : (const tsz_shape_edge *)design_items(work->mesh->design, DESIGN_EDGES) + index;
}

static bool is_sharp(const joint *at)
{
    return fabs(at->turn) > SHARP_TURN;
}

static void find_nearest_corners(strip *work, int way)
{
    uint32_t last = work->segment_count;
    double distance = way ? INFINITY : -INFINITY;
    double turn = 0;
    // A first lap finds the corner beyond a ring's seam.
    for (int lap = work->track.closed ? 0 : 1; lap < 2; lap++) {
        for (uint32_t step = 0; step <= last; step++) {
            uint32_t i = way ? last - step : step;
            joint *at = &work->joints.items[i];
            if (is_sharp(at)) {
                distance = work->distances.items[i];
                turn = at->turn;
            }
            at->corner_distances[way] = distance;
            at->corner_turns[way] = turn;
        }
        distance += (way ? 1 : -1) * work->distances.items[last];
    }
}

static tsz_status measure(strip *work, uint32_t *corner_count)
{
    rim_track track = work->track;
    uint32_t last = work->segment_count = track.count - !track.closed;
    TRY(ARRAY_RESIZE(work->mesh->owner, &work->distances, last + 1));
    TRY(ARRAY_RESIZE(work->mesh->owner, &work->joints, last + 1));
    joint *joints = work->joints.items;
    for (uint32_t i = 0; i < last; i++) {
        xy along = xy_subtract(track.points[ring_next(i, track.count)].at, track.points[i].at);
        work->distances.items[i + 1] = work->distances.items[i] + xy_length(along);
        joints[i].direction = xy_unit(along);
    }
    joints[last].direction = joints[track.closed ? 0 : last - 1].direction;
    *corner_count = 0;
    for (uint32_t i = 1; i <= last; i++) {
        joints[i].turn = xy_turn(joints[i - 1].direction, joints[i].direction);
        *corner_count += is_sharp(&joints[i]);
    }
    joints[0].turn = joints[last].turn;
    find_nearest_corners(work, 0);
    find_nearest_corners(work, 1);
    return TSZ_OK;
}

// A left turn closes in on the outside, and a right turn on the inside.
static int cramped_side(double turn)
{
    return turn > 0 ? OUTSIDE : INSIDE;
}

static double crop_slope(double turn)
{
    return fmin(tan(fabs(turn) / 2), MOST_CROP_SLOPE);
}

// At a smooth joint, the radius of its bend if that is on this side.
static double bend_room(const strip *work, uint32_t index, int side)
{
    const joint *at = &work->joints.items[index];
    if (at->turn == 0 || is_sharp(at) || cramped_side(at->turn) != side) {
        return work->depths[side];
    }
    const double *distances = work->distances.items;
    uint32_t after = index % work->segment_count;
    uint32_t before = ring_previous(after, work->segment_count);
    double length = (distances[after + 1] - distances[after] + distances[before + 1] - distances[before]) / 2;
    return fmin(work->depths[side], length / fabs(at->turn));
}

static double depth_at(const strip *work, uint32_t segment, double distance, double share, int side)
{
    double depth = (1 - share) * bend_room(work, segment, side) + share * bend_room(work, segment + 1, side);
    for (int way = 0; way < 2; way++) {
        const joint *at = &work->joints.items[segment + way];
        if (at->corner_turns[way] != 0 && cramped_side(at->corner_turns[way]) == side) {
            depth = fmin(depth, fabs(distance - at->corner_distances[way]) / crop_slope(at->corner_turns[way]));
        }
    }
    return depth;
}

// The outward direction at one end of a segment.
static xy end_normal(const strip *work, uint32_t segment, int end)
{
    const joint *at = &work->joints.items[segment + end];
    xy normal = xy_left(work->joints.items[segment].direction);
    if (is_sharp(at) || at->turn == 0) {
        return normal;
    }
    uint32_t neighbour = end ? segment + 1 : ring_previous(segment, work->segment_count);
    return xy_miter(normal, xy_left(work->joints.items[neighbour].direction), 2);
}

// `anchor` is a distance in the stretch that decides the blend, and `wrap` one that all of a triangle shares.
static shape_vertex art_vertex(const strip *work, double distance, double outward, double anchor, double wrap)
{
    const stretch *part = work->stretch;
    double share = (anchor - part->start) / (part->end - part->start);
    shape_vertex vertex = {.pictures = {work->pictures[0], work->pictures[1]}};
    vertex.blend = (uint8_t)lround(UINT8_MAX * (part->blends[0] + share * (part->blends[1] - part->blends[0])));
    for (int i = 0; i < 2; i++) {
        const tsz_shape_edge *edge = edge_at(work, part->edges[i]);
        double skipped = REPEAT_WRAP * floor(wrap * work->repeats_per_unit[i] / REPEAT_WRAP);
        vertex.as.uv[i][0] = (float)(distance * work->repeats_per_unit[i] - skipped);
        vertex.as.uv[i][1] = edge ? (float)(edge->outside - outward / edge->width) : -1;
    }
    return vertex;
}

// Adds the two vertices across the strip at a distance, unless they are the last two, and gives the first's index.
static tsz_status add_section(strip *work, uint32_t segment, double distance, double wrap, uint32_t *first)
{
    const double *distances = work->distances.items + segment;
    double share = (distance - distances[0]) / (distances[1] - distances[0]);
    const contour_point *points = work->track.points;
    xy at = xy_mix(points[segment].at, points[ring_next(segment, work->track.count)].at, share);
    xy normal = xy_mix(end_normal(work, segment, 0), end_normal(work, segment, 1), share);
    mesher *mesh = work->mesh;
    *first = (uint32_t)mesh->vertices.count;
    for (int side = OUTSIDE; side <= INSIDE; side++) {
        double outward = (side == OUTSIDE ? 1 : -1) * depth_at(work, segment, distance, share, side);
        TRY(mesher_add_vertex(mesh, xy_advance(at, normal, outward),
                              art_vertex(work, distance, outward, distance, wrap)));
    }
    const uint8_t *pair = (const uint8_t *)&mesh->vertices.items[*first];
    if (*first >= 2 && memcmp(pair - 2 * sizeof(shape_vertex), pair, 2 * sizeof(shape_vertex)) == 0) {
        mesh->vertices.count -= 2;
        *first -= 2;
    }
    return TSZ_OK;
}

// The first distance past `from` at which a segment's cropping changes its slope, or `to`.
static double next_break(const strip *work, uint32_t segment, double from, double to)
{
    const joint *joints = work->joints.items + segment;
    double turns[2] = {joints[0].corner_turns[0], joints[1].corner_turns[1]};
    double corners[2] = {joints[0].corner_distances[0], joints[1].corner_distances[1]};
    double slopes[2] = {crop_slope(turns[0]), crop_slope(turns[1])};
    double breaks[3] = {corners[0] + slopes[0] * work->depths[cramped_side(turns[0])],
                        corners[1] - slopes[1] * work->depths[cramped_side(turns[1])], to};
    if (turns[0] * turns[1] > 0 && breaks[0] > breaks[1]) {
        breaks[2] = (corners[0] * slopes[1] + corners[1] * slopes[0]) / (slopes[0] + slopes[1]);
    }
    for (size_t i = 0; i < COUNT_OF(breaks); i++) {
        to = breaks[i] > from && breaks[i] < to ? breaks[i] : to;
    }
    return to;
}

// Fills a segment's half of the wedge on the open side of the sharp corner at one of its ends.
static tsz_status add_wedge(strip *work, uint32_t segment, int end)
{
    double turn = work->joints.items[segment + end].turn;
    double distance = work->distances.items[segment + end];
    xy corner = work->track.points[(segment + end) % work->track.count].at;
    xy direction = work->joints.items[segment].direction;
    double depth = turn > 0 ? -work->depths[INSIDE] : work->depths[OUTSIDE];
    double onward = end ? fabs(depth) : -fabs(depth);
    bool round = fabs(turn) > MOST_MITRED_TURN;
    int steps = round ? (int)ceil(fabs(turn) / 2 / FAN_STEP) : 1;
    uint32_t hub = (uint32_t)work->mesh->vertices.count;
    TRY(mesher_add_vertex(work->mesh, corner, art_vertex(work, distance, 0, distance, distance)));
    for (int step = 0; step <= steps; step++) {
        double angle = fabs(turn) / 2 * step / steps;
        xy at = xy_advance(corner, xy_left(direction), depth * (round ? cos(angle) : 1));
        at = xy_advance(at, direction, onward * (round ? sin(angle) : tan(angle)));
        double along = distance + onward * (round ? angle : tan(angle));
        TRY(mesher_add_vertex(work->mesh, at, art_vertex(work, along, depth, distance, distance)));
        const uint32_t triangle[3] = {hub, hub + step, hub + step + 1};
        TRY(ARRAY_APPEND(work->mesh->owner, work->indices, triangle, step ? COUNT_OF(triangle) : 0));
    }
    return TSZ_OK;
}

static tsz_status add_segment(strip *work, uint32_t segment)
{
    const double *distances = work->distances.items + segment;
    double from = fmax(distances[0], work->stretch->start);
    double end = fmin(distances[1], work->stretch->end);
    if (from >= end) {
        return TSZ_OK;
    }
    TRY(from == distances[0] && is_sharp(&work->joints.items[segment]) ? add_wedge(work, segment, 0) : TSZ_OK);
    while (from < end) {
        double to = next_break(work, segment, from, end);
        uint32_t sections[2];
        TRY(add_section(work, segment, from, from, &sections[0]));
        TRY(add_section(work, segment, to, from, &sections[1]));
        TRY(mesher_join_pairs(work->mesh, work->indices, sections[0], sections[1]));
        from = to;
    }
    return end == distances[1] && is_sharp(&work->joints.items[segment + 1]) ? add_wedge(work, segment, 1) : TSZ_OK;
}

static tsz_status take_stretch(strip *work, const stretch *part)
{
    const design_data *design = work->mesh->design;
    double length = work->distances.items[work->segment_count];
    work->stretch = part;
    work->depths[OUTSIDE] = work->depths[INSIDE] = 0;
    for (int i = 0; i < 2; i++) {
        int index = part->edges[part->edges[i] == NO_EDGE ? 1 - i : i];
        const tsz_shape_edge *edge = edge_at(work, index);
        work->pictures[i] = (uint8_t)(design->first_picture[DESIGN_EDGES] + index);
        double natural = edge->width / design->pictures[work->pictures[i]].proportion;
        work->repeats_per_unit[i] = fmax(1, round(length / natural)) / length;
        work->depths[OUTSIDE] = fmax(work->depths[OUTSIDE], edge->width * (edge->outside + PADDING));
        work->depths[INSIDE] = fmax(work->depths[INSIDE], edge->width * (1 - edge->outside + PADDING));
    }
    return mesher_part(work->mesh, work->behind ? STAGE_EDGES_BEHIND : STAGE_EDGES, work->pictures[0],
                       work->pictures[1], &work->indices);
}

// 0 if the layer has no such edge.
static double narrowest_edge(const strip *work)
{
    double width = 0;
    for (uint32_t i = 0; i < work->mesh->design->counts[DESIGN_EDGES]; i++) {
        const tsz_shape_edge *edge = edge_at(work, (int)i);
        if (edge->layer == work->mesh->layer && edge->behind == work->behind && (width == 0 || edge->width < width)) {
            width = edge->width;
        }
    }
    return width;
}

static tsz_status add_strip(strip *work, double width)
{
    uint32_t corner_count;
    TRY(measure(work, &corner_count));
    rim_track *track = &work->track;
    if (corner_count * width > 2 * work->distances.items[work->segment_count]) {
        TRY(contours_add_simplified(work->mesh->owner, &work->simplified, track->points, track->count, track->closed,
                                    width * ROUGH_TOLERANCE));
        if (work->simplified.list.count == 0) {
            return TSZ_OK;
        }
        *track = (rim_track){work->simplified.points.items, (uint32_t)work->simplified.points.count, track->closed};
        TRY(measure(work, &corner_count));
    }
    const double *distances = work->distances.items;
    TRY(stretches_find(work->mesh, *track, distances, work->behind, &work->stretches));
    uint32_t first = 0;
    for (size_t i = 0; i < work->stretches.count; i++) {
        const stretch *part = &work->stretches.items[i];
        if (part->edges[0] == NO_EDGE && part->edges[1] == NO_EDGE) {
            continue;
        }
        TRY(take_stretch(work, part));
        while (first + 1 < work->segment_count && distances[first + 1] <= part->start) {
            first++;
        }
        for (uint32_t segment = first; segment < work->segment_count && distances[segment] < part->end; segment++) {
            TRY(add_segment(work, segment));
        }
    }
    return TSZ_OK;
}

tsz_status mesh_edges(mesher *mesh, rim_track track, bool behind)
{
    strip work = {.mesh = mesh, .track = track, .behind = behind};
    double width = narrowest_edge(&work);
    tsz_status status = width > 0 ? add_strip(&work, width) : TSZ_OK;
    contours_free(&work.simplified);
    ARRAY_FREE(&work.distances);
    ARRAY_FREE(&work.joints);
    ARRAY_FREE(&work.stretches);
    return status;
}
