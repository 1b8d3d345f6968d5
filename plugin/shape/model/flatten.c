// Each cubic is cut into even steps of its parameter, as many as Wang's formula asks for the tolerance (it is given in
// Goldman, "Pyramid algorithms", 2002). Steps that still turn sharply are halved. Every point keeps the curve's
// tangent, so that an offset can push it along the true normal.
#include "shape/model/flatten.h"

#include "base/placement.h"

#define AUTOMATIC_TOLERANCE_SHARE (1.0 / 8192)
#define AUTOMATIC_TOLERANCE_MOST 0.01
// Of an edge's width: under a texel of common art.
#define ART_TOLERANCE_SHARE (1.0 / 256)
// Finer than this, floats on the GPU would show no difference.
#define LEAST_TOLERANCE_SHARE 2e-7
#define PRECISION_SHARE 1e-7
// An offset magnifies a bend, however small it is, so a segment also turns by 10 degrees at most. It shrinks a crater,
// whose segments need only stay short of a corner.
#define MOST_TURN (10 * RADIANS_PER_DEGREE)
#define MOST_SUBTRACTED_TURN (14.5 * RADIANS_PER_DEGREE)
// Even steps of the parameter turn unevenly, so they aim at this share of that.
#define EVEN_TURN_SHARE 0.92
// Tangents within a quarter of a degree make a node smooth.
#define SMOOTH_COSINE 0.99999

enum { BEND_HALVINGS = 5 };

typedef struct cubic {
    xy control[4];
    uint8_t variant;
    bool straight;
} cubic;

typedef struct flattener {
    owner *owner;
    flat_outlines *flat;
    contours *target;
    double most_turn;
    double most_turn_cosine;
} flattener;

tolerance_rule tolerance_rule_of(const tsz_shape_desc *desc, const design_data *design)
{
    // A rim that painted art runs along needs to be no finer than that art.
    const tsz_shape_edge *edges = design_items(design, DESIGN_EDGES);
    double narrowest = design->counts[DESIGN_EDGES] > 0 ? INFINITY : 0;
    for (uint32_t i = 0; i < design->counts[DESIGN_EDGES]; i++) {
        narrowest = fmin(narrowest, edges[i].image ? edges[i].width : 0);
    }
    return (tolerance_rule){desc->tolerance, ART_TOLERANCE_SHARE * narrowest * desc->design_scale,
                            AUTOMATIC_TOLERANCE_MOST * desc->design_scale};
}

double flatten_tolerance(tolerance_rule rule, double size)
{
    double wanted = rule.fixed > 0 ? rule.fixed : fmin(fmax(size * AUTOMATIC_TOLERANCE_SHARE, rule.least), rule.most);
    return fmax(wanted, size * LEAST_TOLERANCE_SHARE);
}

static xy place(const flattener *work, const tsz_shape_node *node)
{
    return xy_apply(work->flat->space.basis, xy_subtract(xy_from_floats(node->at), work->flat->space.center));
}

static cubic cubic_between(const flattener *work, const tsz_shape_node *from, const tsz_shape_node *to)
{
    xy out = xy_apply(work->flat->space.basis, xy_from_floats(from->handle_out));
    xy in = xy_apply(work->flat->space.basis, xy_from_floats(to->handle_in));
    xy start = place(work, from);
    xy end = place(work, to);
    return (cubic){{start, xy_add(start, out), xy_add(end, in), end},
                   (uint8_t)from->variant,
                   xy_dot(out, out) == 0 && xy_dot(in, in) == 0};
}

// The direction in which a curve leaves one of its ends, toward the other.
static xy end_direction(const cubic *curve, int end)
{
    xy direction = {0, 0};
    for (int step = 1; step < 4 && xy_dot(direction, direction) == 0; step++) {
        direction = xy_subtract(curve->control[end ? 3 - step : step], curve->control[end ? 3 : 0]);
    }
    return xy_unit(direction);
}

static contour_point sample(const cubic *curve, double t)
{
    const xy *control = curve->control;
    xy middle = xy_mix(control[1], control[2], t);
    xy before = xy_mix(xy_mix(control[0], control[1], t), middle, t);
    xy after = xy_mix(middle, xy_mix(control[2], control[3], t), t);
    xy tangent = t == 0   ? end_direction(curve, 0)
                 : t == 1 ? xy_scale(end_direction(curve, 1), -1)
                          : xy_unit(xy_subtract(after, before));
    return (contour_point){
        .at = xy_mix(before, after, t), .tangent = tangent, .variant = curve->variant, .own_variant = curve->variant};
}

static tsz_status push(const flattener *work, contour_point point)
{
    const flat_outlines *flat = work->flat;
    if (flat->points_before + flat->rings.points.count + flat->paths.points.count >= TSZ_SHAPE_POINT_LIMIT) {
        return FAIL(work->owner, TSZ_OVER_LIMIT,
                    "the outlines flatten to more than the limit of %d points; raise the tolerance",
                    TSZ_SHAPE_POINT_LIMIT);
    }
    return ARRAY_PUSH(work->owner, &work->target->points, point);
}

// Pushes the points that a tight bend needs strictly between two parameters.
static tsz_status push_bend(const flattener *work, const cubic *curve, double from, double to, const xy tangents[2],
                            int halvings)
{
    if (halvings == 0 || xy_dot(tangents[0], tangents[1]) >= work->most_turn_cosine) {
        return TSZ_OK;
    }
    double middle = (from + to) / 2;
    contour_point point = sample(curve, middle);
    const xy three[3] = {tangents[0], point.tangent, tangents[1]};
    TRY(push_bend(work, curve, from, middle, three, halvings - 1));
    TRY(push(work, point));
    return push_bend(work, curve, middle, to, three + 1, halvings - 1);
}

// Wang's formula gives the number of even steps that keep within the tolerance. Two at least, so that an S shows.
static tsz_status push_inner_points(const flattener *work, const cubic *curve, double tolerance)
{
    const xy *control = curve->control;
    double bend = 2 * fmax(xy_distance(xy_mix(control[0], control[2], 0.5), control[1]),
                           xy_distance(xy_mix(control[1], control[3], 0.5), control[2]));
    uint32_t steps = (uint32_t)fmax(2, fmin(ceil(sqrt(0.75 * bend / tolerance)), TSZ_SHAPE_POINT_LIMIT));
    // Even steps that are short enough for the bend are fewer than those that halving would make.
    const xy middle = xy_subtract(control[2], control[1]);
    const double turn =
        fabs(xy_turn(end_direction(curve, 0), middle)) + fabs(xy_turn(middle, xy_scale(end_direction(curve, 1), -1)));
    steps = (uint32_t)fmax(steps, ceil(turn / (EVEN_TURN_SHARE * work->most_turn)));
    contour_point before = sample(curve, 0);
    for (uint32_t step = 1; step <= steps; step++) {
        contour_point point = sample(curve, (double)step / steps);
        const xy tangents[2] = {before.tangent, point.tangent};
        TRY(push_bend(work, curve, (step - 1.0) / steps, (double)step / steps, tangents, BEND_HALVINGS));
        if (step < steps) {
            TRY(push(work, point));
        }
        before = point;
    }
    return TSZ_OK;
}

static double outline_size(const flattener *work, const tsz_shape_node *nodes, uint32_t count)
{
    xy_box box = xy_box_empty();
    for (const tsz_shape_node *node = nodes; node < nodes + count; node++) {
        xy at = place(work, node);
        box = xy_box_add(box, at);
        box = xy_box_add(box, xy_add(at, xy_apply(work->flat->space.basis, xy_from_floats(node->handle_in))));
        box = xy_box_add(box, xy_add(at, xy_apply(work->flat->space.basis, xy_from_floats(node->handle_out))));
    }
    return xy_box_size(box);
}

static tsz_status flatten_outline(flattener *work, const tsz_shape_node *nodes, tsz_shape_outline outline,
                                  uint32_t operation)
{
    double size = outline_size(work, nodes, outline.count);
    if (size == 0) {
        return TSZ_OK;
    }
    // A ring that starts a figure, such as a crater, needs to be no finer than the land that it changes.
    flat_space *space = &work->flat->space;
    space->largest = fmax(space->largest, size);
    const double tolerance =
        flatten_tolerance(space->tolerance, operation == TSZ_SHAPE_OPERATION_PLAIN ? size : space->largest);
    work->most_turn = operation == TSZ_SHAPE_OPERATION_SUBTRACT ? MOST_SUBTRACTED_TURN : MOST_TURN;
    work->most_turn_cosine = cos(work->most_turn);
    work->target = outline.open ? &work->flat->paths : &work->flat->rings;
    cubic before = cubic_between(work, &nodes[outline.count - 1], &nodes[0]);
    for (uint32_t i = 0; i < outline.count; i++) {
        cubic curve = cubic_between(work, &nodes[i], &nodes[ring_next(i, outline.count)]);
        contour_point point = {.at = curve.control[0], .variant = curve.variant, .own_variant = curve.variant};
        if (!before.straight || !curve.straight) {
            xy tangent = end_direction(&curve, 0);
            point.tangent = -xy_dot(tangent, end_direction(&before, 1)) >= SMOOTH_COSINE ? tangent : (xy){0, 0};
        }
        TRY(push(work, point));
        if (!curve.straight && !(outline.open && i + 1 == outline.count)) {
            TRY(push_inner_points(work, &curve, tolerance));
        }
        before = curve;
    }
    return contours_finish(work->owner, work->target, !outline.open, 2 * space->precision);
}

flat_space flat_space_of(const outline_set *set, xy_basis basis, tolerance_rule tolerance)
{
    flat_outlines flat = {.space = {.basis = basis, .tolerance = tolerance}};
    xy_box box = xy_box_empty();
    for (size_t i = 0; i < set->nodes.count; i++) {
        box = xy_box_add(box, xy_from_floats(set->nodes.items[i].at));
    }
    if (set->nodes.count > 0) {
        flat.space.center = xy_mix(box.low, box.high, 0.5);
        flat.space.precision =
            PRECISION_SHARE * outline_size(&(flattener){.flat = &flat}, set->nodes.items, (uint32_t)set->nodes.count);
    }
    return flat.space;
}

void flat_outlines_free(flat_outlines *flat)
{
    ARRAY_FREE(&flat->figures);
    contours_free(&flat->rings);
    contours_free(&flat->paths);
    ARRAY_FREE(&flat->path_sources);
}

tsz_status flatten_outlines(owner *owner, const outline_set *set, flat_outlines *flat)
{
    if (set->nodes.count == 0) {
        return TSZ_OK;
    }
    flattener work = {.owner = owner, .flat = flat};
    const tsz_shape_node *nodes = set->nodes.items;
    for (size_t i = 0; i < set->outlines.count; i++) {
        const uint32_t operation = outline_operation(set, i);
        const bool starts_figure = operation != TSZ_SHAPE_OPERATION_PLAIN || i == 0 ||
                                   outline_operation(set, i - 1) == TSZ_SHAPE_OPERATION_SUBTRACT;
        if (set->operations.count > 0 && starts_figure) {
            TRY(ARRAY_PUSH(owner, &flat->figures, (figure){(uint32_t)flat->rings.list.count, operation}));
        }
        TRY(flatten_outline(&work, nodes, set->outlines.items[i], operation));
        if (flat->paths.list.count > flat->path_sources.count) {
            TRY(ARRAY_PUSH(owner, &flat->path_sources, (path_source){(uint32_t)i, (uint32_t)flat->rings.list.count}));
        }
        nodes += set->outlines.items[i].count;
    }
    return TSZ_OK;
}
