// Strips of art along a path. The picture is never squeezed or sheared to fit a corner: on the corner's inner side
// the strip is cropped where it would meet itself, and on its outer side it runs on to the bisector.
#include "shape/model/art_runs.h"
#include "shape/model/edge_spans.h"
#include "shape/model/obstacles.h"

// The outer side of a corner that turns by more is rounded, since its mitre would be a spike.
#define MOST_MITRED_TURN (110 * RADIANS_PER_DEGREE)
#define FAN_STEP (15 * RADIANS_PER_DEGREE)
#define CROPPED_FAN_STEP (10 * RADIANS_PER_DEGREE)
// The strip reaches past its picture by this share of the width, so that the shader can smooth the picture's border.
#define PADDING 0.1
// The share of its depth within which a cropped strip follows the line where it meets itself.
#define CROP_TOLERANCE (1.0 / 256)
// Carved rims are cropped nearly everywhere, and are built while the game runs.
#define CARVED_CROP_TOLERANCE (1.0 / 96)
// In depths of the strip.
#define SHORT_PIECE 0.25
// A strip skips the points of a path that stray by less than this share of its width, about a texel of common art,
// and that turn by less than the angle with this sine.
#define THINNING_TOLERANCE (1.0 / 128)
#define THINNING_SINE 0.07
// A path with more corners than its art can show is simplified by this share of the art's width.
#define ROUGH_TOLERANCE 0.25

enum {
    // Repeats are counted from a multiple of this, so that floats stay exact on a long ring.
    REPEAT_WRAP = 64,
    CROP_HALVINGS = 24,
    // The search for obstacles beside long segments may halve them so often: a fixed number, and more for each.
    PROBE_ALLOWANCE = 8192,
    PROBES_FOR_A_SEGMENT = 64,
    NO_SEGMENT = INT32_MAX,
};

// A line across the strip.
typedef struct section {
    double distance;
    double depths[2];
} section;

typedef struct strip {
    mesher *mesh;
    bool behind;
    contours simplified;
    centerline centerline;
    obstacles obstacles;
    size_t probes_left;
    edge_span_array spans;
    art_run_array runs;
    // Of the span and the run in hand.
    const edge_span *span;
    const art_run *run;
    uint32_array *indices;
    uint8_t pictures[2];
    double repeats_per_unit[2];
    double depths[2];
    // The last section that was added, and the segment that may start with it.
    section last;
    double last_wrap;
    uint32_t last_pair;
    uint32_t continued;
} strip;

static const tsz_shape_edge *edge_at(const strip *work, int index)
{
    return index == NO_EDGE ? NULL : (const tsz_shape_edge *)design_items(work->mesh->design, DESIGN_EDGES) + index;
}

static double repeats_at(const strip *work, int picture, double distance)
{
    return (work->run->origin + work->run->sense * distance) * work->repeats_per_unit[picture];
}

static double repeats_skipped(const strip *work, int picture, double distance)
{
    return REPEAT_WRAP * (double)(int64_t)(repeats_at(work, picture, distance) / REPEAT_WRAP);
}

// What the vertices across the strip share. `anchor` is a distance in the span that decides the blend, and `wrap` one
// that all of a triangle shares.
static shape_vertex vertex_along(const strip *work, double distance, double anchor, double wrap)
{
    const edge_span *part = work->span;
    shape_vertex vertex = {.pictures = {work->pictures[0], work->pictures[1]}};
    if (part->blends[0] != part->blends[1]) {
        double share = (anchor - part->start) / (part->end - part->start);
        vertex.blend = (uint8_t)lround(UINT8_MAX * (part->blends[0] + share * (part->blends[1] - part->blends[0])));
    }
    for (int i = 0; i < 2; i++) {
        vertex.as.uv[i][0] = (float)(repeats_at(work, i, distance) - repeats_skipped(work, i, wrap));
    }
    return vertex;
}

static tsz_status add_vertex(const strip *work, const shape_vertex *along, xy at, double outward)
{
    TRY(mesher_reserve(work->mesh, 1));
    shape_vertex *vertex = mesher_next_vertex(work->mesh, at);
    vertex->blend = along->blend;
    for (int i = 0; i < 2; i++) {
        const tsz_shape_edge *edge = edge_at(work, work->span->edges[i]);
        vertex->pictures[i] = along->pictures[i];
        vertex->as.uv[i][0] = along->as.uv[i][0];
        vertex->as.uv[i][1] = edge ? (float)(edge->outside - outward / edge->width) : -1;
    }
    return TSZ_OK;
}

static section section_at(strip *work, uint32_t segment, double distance)
{
    const centerline_place place = centerline_place_at(&work->centerline, segment, distance);
    obstacles_aim(&work->obstacles, &work->centerline, work->simplified.points.items, segment, distance);
    section across = {.distance = distance};
    for (centerline_side side = OUTSIDE; side <= INSIDE; side++) {
        const double depth = centerline_clearance(&work->centerline, segment, distance, side, work->depths[side]);
        const xy way = xy_scale(place.outward, side == OUTSIDE ? 1 : -1);
        // Nothing faces a convex ring from outside, and within it a bend that crops the strip is its narrowest part.
        const bool is_free = work->obstacles.convex && (side == OUTSIDE || depth < work->depths[side]);
        across.depths[side] = is_free ? depth : obstacles_clearance(&work->obstacles, place.at, way, depth);
    }
    return across;
}

// Whether two distances count their repeats from the same one.
static bool wrap_alike(const strip *work, double first, double second)
{
    bool alike = true;
    for (int i = 0; i < 2; i++) {
        alike &= repeats_skipped(work, i, first) == repeats_skipped(work, i, second);
    }
    return alike;
}

// Adds a section's two vertices, and makes it the last.
static tsz_status add_section(strip *work, uint32_t segment, section across, double wrap)
{
    centerline_place place = centerline_place_at(&work->centerline, segment, across.distance);
    work->last = across;
    work->last_wrap = wrap;
    work->last_pair = (uint32_t)work->mesh->vertices.count;
    work->continued = segment;
    shape_vertex along = vertex_along(work, across.distance, across.distance, wrap);
    for (int side = OUTSIDE; side <= INSIDE; side++) {
        double outward = side == OUTSIDE ? across.depths[side] : -across.depths[side];
        TRY(add_vertex(work, &along, xy_advance(place.at, place.outward, outward), outward));
    }
    return TSZ_OK;
}

static double crop_tolerance(const strip *work)
{
    return (work->mesh->base ? CARVED_CROP_TOLERANCE : CROP_TOLERANCE) * (work->depths[OUTSIDE] + work->depths[INSIDE]);
}

// Whether the depths change evenly from one section to another, and if not, gives the one between them. One look at the
// middle would miss an obstacle beside a long piece, so such a piece is searched in halves.
static bool runs_straight(strip *work, uint32_t segment, section from, section to, section *middle)
{
    const double length = to.distance - from.distance;
    const double depth = greater(work->depths[OUTSIDE], work->depths[INSIDE]);
    // What crops neither end of a short piece hardly crops its middle.
    bool is_whole = length < SHORT_PIECE * depth;
    for (int side = OUTSIDE; side <= INSIDE; side++) {
        is_whole &= from.depths[side] == work->depths[side] && to.depths[side] == work->depths[side];
    }
    if (is_whole) {
        return true;
    }
    *middle = section_at(work, segment, (from.distance + to.distance) / 2);
    for (int side = OUTSIDE; side <= INSIDE; side++) {
        if (fabs(middle->depths[side] - (from.depths[side] + to.depths[side]) / 2) > crop_tolerance(work)) {
            return false;
        }
    }
    const xy at = centerline_place_at(&work->centerline, segment, middle->distance).at;
    if (length < depth || work->probes_left == 0 || !obstacles_within(&work->obstacles, at, length / 2 + 2 * depth)) {
        return true;
    }
    work->probes_left--;
    section quarter;
    return runs_straight(work, segment, from, *middle, &quarter) && runs_straight(work, segment, *middle, to, &quarter);
}

static tsz_status add_piece(strip *work, uint32_t segment, section from, section to, int halvings)
{
    section middle;
    if (halvings > 0 && to.distance - from.distance > 2 * crop_tolerance(work) &&
        !runs_straight(work, segment, from, to, &middle)) {
        TRY(add_piece(work, segment, from, middle, halvings - 1));
        return add_piece(work, segment, middle, to, halvings - 1);
    }
    if (work->continued != segment || !wrap_alike(work, work->last_wrap, from.distance)) {
        TRY(add_section(work, segment, from, from.distance));
    }
    uint32_t first_pair = work->last_pair;
    TRY(add_section(work, segment, to, from.distance));
    return mesher_join_pairs(work->mesh, work->indices, first_pair, work->last_pair);
}

// A segment's half of the wedge on the open side of the sharp corner at one of its ends.
typedef struct wedge {
    uint32_t segment;
    const joint *corner;
    xy direction;  // of the segment
    double depth;  // negative inside
    double onward; // the same length, negative at the segment's start
    bool round;
} wedge;

// From the corner to the wedge's border, at an angle from the segment's normal.
static xy wedge_ray(const wedge *half, double angle)
{
    const xy across = xy_scale(xy_left(half->direction), half->depth * (half->round ? cos(angle) : 1));
    return xy_advance(across, half->direction, half->onward * (half->round ? sin(angle) : tan(angle)));
}

// The share of that ray which obstacles leave.
static double wedge_clearance(strip *work, const wedge *half, double angle)
{
    if (work->obstacles.convex && half->depth > 0) {
        return 1;
    }
    const xy ray = wedge_ray(half, angle);
    obstacles_aim(&work->obstacles, &work->centerline, work->simplified.points.items, half->segment,
                  half->corner->distance);
    work->obstacles.direction = xy_unit(xy_scale(xy_right(ray), half->depth));
    return obstacles_clearance(&work->obstacles, half->corner->at, xy_unit(ray), xy_length(ray)) / xy_length(ray);
}

static tsz_status add_wedge(strip *work, uint32_t segment, int end)
{
    const joint *ends = &work->centerline.joints.items[segment];
    const double spread = fabs(ends[end].turn) / 2;
    const double distance = ends[end].distance;
    const double depth = ends[end].turn > 0 ? -work->depths[INSIDE] : work->depths[OUTSIDE];
    const wedge half = {
        segment, &ends[end], ends[0].direction, depth, end ? fabs(depth) : -fabs(depth), 2 * spread > MOST_MITRED_TURN};
    const bool cropped = wedge_clearance(work, &half, 0) < 1 || wedge_clearance(work, &half, spread) < 1;
    const int steps = cropped || half.round ? (int)ceil(spread / (cropped ? CROPPED_FAN_STEP : FAN_STEP)) : 1;
    uint32_t hub = (uint32_t)work->mesh->vertices.count;
    shape_vertex along = vertex_along(work, distance, distance, distance);
    TRY(add_vertex(work, &along, ends[end].at, 0));
    for (int step = 0; step <= steps; step++) {
        const double angle = spread * step / steps;
        const double share = cropped ? wedge_clearance(work, &half, angle) : 1;
        const double onward = half.onward * (half.round ? angle : share * tan(angle));
        along = vertex_along(work, distance + onward, distance, distance);
        TRY(add_vertex(work, &along, xy_advance(ends[end].at, wedge_ray(&half, angle), share), share * depth));
        const uint32_t triangle[3] = {hub, hub + step, hub + step + 1};
        TRY(ARRAY_APPEND(work->mesh->owner, work->indices, triangle, step ? COUNT_OF(triangle) : 0));
    }
    return TSZ_OK;
}

// Whether a segment can start with the section that ended the one before: the same limits must hold for both.
static bool may_continue(const strip *work, uint32_t segment)
{
    const joint *start = &work->centerline.joints.items[segment];
    bool alike = work->continued == segment && segment > 0;
    for (centerline_side side = OUTSIDE; alike && side <= INSIDE; side++) {
        double depth = work->last.depths[side];
        alike = start->cramped[side] == start[-1].cramped[side] &&
                centerline_unfolded_depth(&work->centerline, segment, side, depth) == depth;
    }
    return alike;
}

static tsz_status add_segment(strip *work, uint32_t segment)
{
    const joint *ends = &work->centerline.joints.items[segment];
    double from = greater(ends[0].distance, greater(work->span->start, work->run->start));
    double to = lesser(ends[1].distance, lesser(work->span->end, work->run->end));
    if (from >= to) {
        return TSZ_OK;
    }
    if (from == ends[0].distance && ends[0].sharp) {
        TRY(add_wedge(work, segment, 0));
    }
    work->continued = may_continue(work, segment) ? segment : NO_SEGMENT;
    section start = work->continued == segment ? work->last : section_at(work, segment, from);
    TRY(add_piece(work, segment, start, section_at(work, segment, to), CROP_HALVINGS));
    if (to == ends[1].distance && ends[1].sharp) {
        return add_wedge(work, segment, 1);
    }
    work->continued = segment + 1;
    return TSZ_OK;
}

static tsz_status take_span(strip *work, const edge_span *part, const art_run *run)
{
    const design_data *design = work->mesh->design;
    work->span = part;
    work->run = run;
    work->continued = NO_SEGMENT;
    work->depths[OUTSIDE] = work->depths[INSIDE] = 0;
    for (int i = 0; i < 2; i++) {
        int index = part->edges[part->edges[i] == NO_EDGE ? 1 - i : i];
        const tsz_shape_edge *edge = edge_at(work, index);
        work->pictures[i] = (uint8_t)(design->first_picture[DESIGN_EDGES] + index);
        double natural = edge->width / design->pictures[work->pictures[i]].proportion;
        work->repeats_per_unit[i] =
            run->period > 0 ? greater(1, round(run->period / natural)) / run->period : 1 / natural;
        work->depths[OUTSIDE] = greater(work->depths[OUTSIDE], edge->width * (edge->outside + PADDING));
        work->depths[INSIDE] = greater(work->depths[INSIDE], edge->width * (1 - edge->outside + PADDING));
    }
    return mesher_part(work->mesh, work->behind ? STAGE_EDGES_BEHIND : STAGE_EDGES, work->pictures[0],
                       work->pictures[1], &work->indices);
}

static tsz_status add_spans(strip *work)
{
    const joint *joints = work->centerline.joints.items;
    uint32_t count = work->centerline.segment_count;
    uint32_t first = 0;
    for (size_t span = 0, index = 0; span < work->spans.count && index < work->runs.count;) {
        const edge_span *part = &work->spans.items[span];
        const art_run *run = &work->runs.items[index];
        const double start = greater(part->start, run->start);
        const double end = lesser(part->end, run->end);
        span += part->end == end;
        index += run->end == end;
        if (start >= end || (part->edges[0] == NO_EDGE && part->edges[1] == NO_EDGE)) {
            continue;
        }
        TRY(take_span(work, part, run));
        while (first + 1 < count && joints[first + 1].distance <= start) {
            first++;
        }
        for (uint32_t segment = first; segment < count && joints[segment].distance < end; segment++) {
            TRY(add_segment(work, segment));
        }
    }
    return TSZ_OK;
}

// Skips points for as long as the path keeps to the line on which it left the last one: Reumann and Witkam, "Optimizing
// curve segmentation in computer graphics" (1974). Unlike Douglas and Peucker's method, it sharpens no bend. The ends
// of a path keep their directions, for its junctions.
static tsz_status thin_path(owner *owner, rim_path path, double tolerance, contours *thinned)
{
    TRY(ARRAY_RESERVE(owner, &thinned->points, path.count));
    const contour_point *kept = NULL;
    xy heading = {0, 0};
    for (uint32_t i = 0; i < path.count; i++) {
        const contour_point *point = &path.points[i];
        xy next = path.points[ring_next(i, path.count)].at;
        xy direction = xy_unit(xy_subtract(next, point->at));
        const bool is_at_end = i + 1 == path.count || (!path.closed && (i == 1 || i + 2 == path.count));
        if (!kept || is_at_end || point->variant != kept->variant || xy_dot(heading, direction) <= 0 ||
            fabs(xy_cross(heading, direction)) > THINNING_SINE ||
            fabs(xy_cross(heading, xy_subtract(next, kept->at))) > tolerance) {
            thinned->points.items[thinned->points.count++] = *point;
            kept = point;
            heading = direction;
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
            narrowest = lesser(narrowest, edge->width);
            reach = greater(reach, edge->width * (fmaxf(edge->outside, 1 - edge->outside) + PADDING));
        }
    }
    if (reach == 0) {
        return TSZ_OK;
    }
    contours *simple = &work->simplified;
    // Each chunk would thin a rim in its own way, and their strips would not meet.
    if (work->mesh->base) {
        TRY(contours_add(owner, simple, path.points, path.count, false));
    } else {
        TRY(thin_path(owner, path, narrowest * THINNING_TOLERANCE, simple));
    }
    rim_path given = path;
    path.points = simple->points.items;
    path.count = (uint32_t)simple->points.count;
    TRY(centerline_measure(owner, path, reach, &work->centerline));
    if (work->centerline.corner_count * narrowest > work->centerline.length) {
        contours_clear(simple);
        TRY(contours_add_simplified(owner, simple, given.points, given.count, given.closed,
                                    narrowest * ROUGH_TOLERANCE));
        if (simple->list.count == 0) {
            return TSZ_OK;
        }
        path.points = simple->points.items;
        path.count = (uint32_t)simple->points.count;
        TRY(centerline_measure(owner, path, reach, &work->centerline));
    } else {
        TRY(obstacles_find(work->mesh, path, &work->centerline, 2 * narrowest * THINNING_TOLERANCE, &work->obstacles));
    }
    work->probes_left = PROBE_ALLOWANCE + PROBES_FOR_A_SEGMENT * (size_t)path.count;
    TRY(art_runs_find(work->mesh, path, &work->centerline, narrowest * THINNING_TOLERANCE, &work->runs));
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
    ARRAY_FREE(&work.runs);
    return status;
}
