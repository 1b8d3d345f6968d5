// Strips of art along a path. The picture is never squeezed or sheared to fit a corner: on the corner's inner side
// the strip is cropped where it would meet itself, and on its outer side it runs on to the bisector.
#include <string.h>

#include "shape/model/edge_spans.h"

// The outer side of a corner that turns by more is rounded, since its mitre would be a spike.
#define MOST_MITRED_TURN (110 * RADIANS_PER_DEGREE)
#define FAN_STEP (15 * RADIANS_PER_DEGREE)
// The strip reaches past its picture by this share of the width, so that the shader can smooth the picture's border.
#define PADDING 0.1
// The share of its depth within which a cropped strip follows the line where it meets itself.
#define CROP_TOLERANCE 0.002
// A path with more corners than its art can show is simplified by this share of the art's width.
#define ROUGH_TOLERANCE 0.25

enum {
    // Repeats are counted from a multiple of this, so that floats stay exact on a long ring.
    REPEAT_WRAP = 64,
    CROP_HALVINGS = 24,
};

typedef struct strip {
    mesher *mesh;
    bool behind;
    contours simplified;
    centerline centerline;
    edge_span_array spans;
    // Of the span in hand.
    const edge_span *span;
    uint32_array *indices;
    uint8_t pictures[2];
    double repeats_per_unit[2];
    double depths[2];
} strip;

// A line across the strip.
typedef struct section {
    double distance;
    double depths[2];
} section;

static const tsz_shape_edge *edge_at(const strip *work, int index)
{
    return index == NO_EDGE ? NULL : (const tsz_shape_edge *)design_items(work->mesh->design, DESIGN_EDGES) + index;
}

// `anchor` is a distance in the span that decides the blend, and `wrap` one that all of a triangle shares.
static shape_vertex art_vertex(const strip *work, double distance, double outward, double anchor, double wrap)
{
    const edge_span *part = work->span;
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

static section section_at(const strip *work, uint32_t segment, double distance)
{
    return (section){distance,
                     {centerline_clearance(&work->centerline, segment, distance, OUTSIDE, work->depths[OUTSIDE]),
                      centerline_clearance(&work->centerline, segment, distance, INSIDE, work->depths[INSIDE])}};
}

// Adds a section's two vertices, unless they are the last two, and gives the first one's index.
static tsz_status add_section(strip *work, uint32_t segment, section across, double wrap, uint32_t *first)
{
    centerline_place place = centerline_place_at(&work->centerline, segment, across.distance);
    mesher *mesh = work->mesh;
    *first = (uint32_t)mesh->vertices.count;
    for (int side = OUTSIDE; side <= INSIDE; side++) {
        double outward = side == OUTSIDE ? across.depths[side] : -across.depths[side];
        TRY(mesher_add_vertex(mesh, xy_advance(place.at, place.outward, outward),
                              art_vertex(work, across.distance, outward, across.distance, wrap)));
    }
    const uint8_t *pair = (const uint8_t *)&mesh->vertices.items[*first];
    if (*first >= 2 && memcmp(pair - 2 * sizeof(shape_vertex), pair, 2 * sizeof(shape_vertex)) == 0) {
        mesh->vertices.count -= 2;
        *first -= 2;
    }
    return TSZ_OK;
}

static tsz_status add_piece(strip *work, uint32_t segment, section from, section to, int halvings)
{
    double tolerance = CROP_TOLERANCE * (work->depths[OUTSIDE] + work->depths[INSIDE]);
    section middle = section_at(work, segment, (from.distance + to.distance) / 2);
    for (int side = OUTSIDE; halvings > 0 && to.distance - from.distance > 2 * tolerance && side <= INSIDE; side++) {
        if (fabs(middle.depths[side] - (from.depths[side] + to.depths[side]) / 2) > tolerance) {
            TRY(add_piece(work, segment, from, middle, halvings - 1));
            return add_piece(work, segment, middle, to, halvings - 1);
        }
    }
    uint32_t firsts[2];
    TRY(add_section(work, segment, from, from.distance, &firsts[0]));
    TRY(add_section(work, segment, to, from.distance, &firsts[1]));
    return mesher_join_pairs(work->mesh, work->indices, firsts[0], firsts[1]);
}

// Fills a segment's half of the wedge on the open side of the sharp corner at one of its ends.
static tsz_status add_wedge(strip *work, uint32_t segment, int end)
{
    const joint *ends = &work->centerline.joints.items[segment];
    double turn = ends[end].turn;
    double distance = ends[end].distance;
    xy corner = ends[end].at;
    xy direction = ends[0].direction;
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
    const joint *ends = &work->centerline.joints.items[segment];
    double from = fmax(ends[0].distance, work->span->start);
    double to = fmin(ends[1].distance, work->span->end);
    if (from >= to) {
        return TSZ_OK;
    }
    if (from == ends[0].distance && ends[0].sharp) {
        TRY(add_wedge(work, segment, 0));
    }
    TRY(add_piece(work, segment, section_at(work, segment, from), section_at(work, segment, to), CROP_HALVINGS));
    return to == ends[1].distance && ends[1].sharp ? add_wedge(work, segment, 1) : TSZ_OK;
}

static tsz_status take_span(strip *work, const edge_span *part)
{
    const design_data *design = work->mesh->design;
    double length = work->centerline.length;
    work->span = part;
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

static tsz_status add_spans(strip *work)
{
    const joint *joints = work->centerline.joints.items;
    uint32_t count = work->centerline.segment_count;
    uint32_t first = 0;
    for (size_t i = 0; i < work->spans.count; i++) {
        const edge_span *part = &work->spans.items[i];
        if (part->edges[0] == NO_EDGE && part->edges[1] == NO_EDGE) {
            continue;
        }
        TRY(take_span(work, part));
        while (first + 1 < count && joints[first + 1].distance <= part->start) {
            first++;
        }
        for (uint32_t segment = first; segment < count && joints[segment].distance < part->end; segment++) {
            TRY(add_segment(work, segment));
        }
    }
    return TSZ_OK;
}

static tsz_status add_strip(strip *work, rim_path path)
{
    owner *owner = work->mesh->owner;
    double narrowest = INFINITY;
    double reach = 0;
    for (int i = 0; i < (int)work->mesh->design->counts[DESIGN_EDGES]; i++) {
        const tsz_shape_edge *edge = edge_at(work, i);
        if (edge->layer == work->mesh->layer && edge->behind == work->behind) {
            narrowest = fmin(narrowest, edge->width);
            reach = fmax(reach, edge->width * (fmaxf(edge->outside, 1 - edge->outside) + PADDING));
        }
    }
    if (reach == 0) {
        return TSZ_OK;
    }
    TRY(centerline_measure(owner, path, reach, &work->centerline));
    if (work->centerline.corner_count * narrowest > work->centerline.length) {
        contours *simple = &work->simplified;
        TRY(contours_add_simplified(owner, simple, path.points, path.count, path.closed, narrowest * ROUGH_TOLERANCE));
        if (simple->list.count == 0) {
            return TSZ_OK;
        }
        path = (rim_path){simple->points.items, (uint32_t)simple->points.count, path.closed};
        TRY(centerline_measure(owner, path, reach, &work->centerline));
    }
    TRY(edge_spans_find(work->mesh, path, &work->centerline, work->behind, &work->spans));
    return add_spans(work);
}

tsz_status mesh_edges(mesher *mesh, rim_path path, bool behind)
{
    strip work = {.mesh = mesh, .behind = behind};
    tsz_status status = add_strip(&work, path);
    contours_free(&work.simplified);
    ARRAY_FREE(&work.centerline.joints);
    ARRAY_FREE(&work.spans);
    return status;
}
