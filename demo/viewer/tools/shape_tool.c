// Shapes: their nodes and handles are dragged, added and removed.
#include "viewer/tools/shape_tool.h"

#include <stdlib.h>
#include <string.h>

#include "viewer/queries.h"

enum { PART_NODE, PART_IN, PART_OUT, PART_COUNT, PART_WHOLE_SHAPE };
enum { CURVE_STEPS = 16, MAX_NODES_WITH_HANDLES = 48 };

typedef struct drawing {
    tsz_shape_node *nodes; // With room for one more.
    uint32_t count;
    tsz_shape_outline *outlines; // The same.
    uint32_t outline_count;
    uint32_t *operations; // For each outline.
    uint32_t *next;       // For each node, the one that its curve leads to; its own index at the end of an open path.
    double matrix[16];
} drawing;

static drawing read_drawing(workbench *bench, tsz_shape shape)
{
    drawing d = {0};
    tsz_shape_get_nodes(bench->scene, shape, NULL, 0, &d.count);
    tsz_shape_get_outlines(bench->scene, shape, NULL, 0, &d.outline_count);
    d.nodes = allocate(d.count + 1, sizeof *d.nodes);
    d.next = allocate(d.count, sizeof *d.next);
    d.outlines = allocate(d.outline_count + 1, sizeof *d.outlines);
    tsz_shape_get_nodes(bench->scene, shape, d.nodes, d.count, &d.count);
    tsz_shape_get_outlines(bench->scene, shape, d.outlines, d.outline_count, &d.outline_count);
    d.operations = allocate(d.outline_count + 1, sizeof *d.operations);
    tsz_shape_get_operations(bench->scene, shape, d.operations, d.outline_count, &(uint32_t){0});
    tsz_item_get_matrix(bench->scene, shape, d.matrix);
    for (uint32_t ring = 0, first = 0; ring < d.outline_count; first += d.outlines[ring++].count) {
        for (uint32_t i = first, end = first + d.outlines[ring].count; i < end; i++) {
            d.next[i] = i + 1 < end ? i + 1 : d.outlines[ring].open ? i : first;
        }
    }
    return d;
}

static void free_drawing(drawing *d)
{
    free(d->nodes);
    free(d->next);
    free(d->outlines);
    free(d->operations);
}

static tsz_shape_outline *outline_of(const drawing *d, uint32_t node)
{
    tsz_shape_outline *outline = d->outlines;
    while (node >= outline->count) {
        node -= outline++->count;
    }
    return outline;
}

static vector flat(const float xy[2])
{
    return (vector){xy[0], xy[1], 0};
}

static void store_flat(vector v, float xy[2])
{
    xy[0] = (float)v.x;
    xy[1] = (float)v.y;
}

static vector local_part(const tsz_shape_node *node, int part)
{
    vector handle = flat(part == PART_IN ? node->handle_in : node->handle_out);
    return vector_step(flat(node->at), handle, part != PART_NODE);
}

static vector world_part(const drawing *d, uint32_t node, int part)
{
    return transform_point(d->matrix, local_part(&d->nodes[node], part));
}

// De Casteljau's construction on the curve that leaves a node: the five new control points that cut it at `t`.
static void cut_curve(const drawing *d, uint32_t node, double t, vector cut[5])
{
    const tsz_shape_node *from = &d->nodes[node];
    const tsz_shape_node *to = &d->nodes[d->next[node]];
    vector middle = vector_mix(local_part(from, PART_OUT), local_part(to, PART_IN), t);
    cut[0] = vector_mix(flat(from->at), local_part(from, PART_OUT), t);
    cut[4] = vector_mix(local_part(to, PART_IN), flat(to->at), t);
    cut[1] = vector_mix(cut[0], middle, t);
    cut[3] = vector_mix(middle, cut[4], t);
    cut[2] = vector_mix(cut[1], cut[3], t);
}

static bool is_straight(const drawing *d, uint32_t node)
{
    return vector_length(flat(d->nodes[node].handle_out)) + vector_length(flat(d->nodes[d->next[node]].handle_in)) == 0;
}

// A curve as a polyline in the world. Returns the number of steps.
static int trace_curve(const drawing *d, uint32_t node, vector points[CURVE_STEPS + 1])
{
    int steps = d->next[node] == node ? 0 : is_straight(d, node) ? 1 : CURVE_STEPS;
    for (int i = 0; steps && i <= steps; i++) {
        vector cut[5];
        cut_curve(d, node, (double)i / steps, cut);
        points[i] = transform_point(d->matrix, cut[2]);
    }
    return steps;
}

// Returns the node that the curve leaves, and how far along it the pointer is.
static int curve_under_pointer(workbench *bench, const drawing *d, double *t)
{
    int found = NO_HANDLE;
    float least = 2 * LINE_REACH;
    for (uint32_t node = 0; node < d->count; node++) {
        vector points[CURVE_STEPS + 1];
        int steps = trace_curve(d, node, points);
        for (int i = 0; i < steps; i++) {
            double share;
            float distance = pointer_distance_to_line(bench, points[i], points[i + 1], &share);
            if (distance < least) {
                least = distance;
                found = (int)node;
                *t = (i + share) / steps;
            }
        }
    }
    return found;
}

static bool shows_part(const workbench *bench, tsz_shape shape, const drawing *d, uint32_t node, int part)
{
    bool in_focus = d->count <= MAX_NODES_WITH_HANDLES || (int)node == bench->focus.handle;
    return part == PART_NODE || (shape == bench->selected && in_focus &&
                                 vector_distance(local_part(&d->nodes[node], part), flat(d->nodes[node].at)) > 0);
}

static int node_under_pointer(workbench *bench, tsz_shape shape, const drawing *d, int *found_part)
{
    int found = NO_HANDLE;
    float least = HANDLE_REACH;
    for (uint32_t node = 0; node < d->count; node++) {
        for (int part = 0; part < PART_COUNT; part++) {
            float distance =
                shows_part(bench, shape, d, node, part) ? pointer_distance(bench, world_part(d, node, part)) : INFINITY;
            if (distance < least) {
                least = distance;
                found = (int)node;
                *found_part = part;
            }
        }
    }
    return found;
}

static vector plane_normal(const drawing *d)
{
    return vector_cross(matrix_column(d->matrix, 0), matrix_column(d->matrix, 1));
}

static bool pointer_is_inside(workbench *bench, tsz_shape shape, const drawing *d)
{
    vector hit;
    double xyz[3];
    uint32_t inside = 0;
    if (viewport_hit_plane(&bench->viewport, bench->input.pointer, matrix_column(d->matrix, 3), plane_normal(d),
                           &hit)) {
        vector_store(hit, xyz);
        tsz_shape_test_points(bench->scene, shape, TSZ_SHAPE_COLLIDER, xyz, 1, &inside);
    }
    return inside;
}

static pick hit_test_shape(workbench *bench, tsz_shape shape)
{
    drawing d = read_drawing(bench, shape);
    int part;
    double t;
    pick pick = node_under_pointer(bench, shape, &d, &part) != NO_HANDLE ? PICK_HANDLE
                : curve_under_pointer(bench, &d, &t) != NO_HANDLE        ? PICK_LINE
                : pointer_is_inside(bench, shape, &d)                    ? PICK_AREA
                                                                         : PICK_NONE;
    free_drawing(&d);
    return pick;
}

static void write_drawing(workbench *bench, tsz_shape shape, const drawing *d)
{
    session_edit(bench, tsz_shape_set_outlines_and_operations(bench->scene, shape, d->nodes, d->count, d->outlines,
                                                              d->outline_count, d->operations, d->outline_count));
}

// The new node leaves the curve as it was, so its neighbours' handles are no longer automatic.
static void add_node(workbench *bench, tsz_shape shape, drawing *d, uint32_t after, double t)
{
    tsz_shape_node *from = &d->nodes[after];
    tsz_shape_node *to = &d->nodes[d->next[after]];
    tsz_shape_node added = {.type = TSZ_SHAPE_NODE_LINEAR, .variant = from->variant};
    store_flat(vector_mix(flat(from->at), flat(to->at), t), added.at);
    if (!is_straight(d, after)) {
        vector cut[5];
        cut_curve(d, after, t, cut);
        added.type = TSZ_SHAPE_NODE_SMOOTH;
        store_flat(cut[2], added.at);
        store_flat(vector_subtract(cut[1], cut[2]), added.handle_in);
        store_flat(vector_subtract(cut[3], cut[2]), added.handle_out);
        store_flat(vector_subtract(cut[0], flat(from->at)), from->handle_out);
        store_flat(vector_subtract(cut[4], flat(to->at)), to->handle_in);
        from->type = from->type == TSZ_SHAPE_NODE_AUTOMATIC ? TSZ_SHAPE_NODE_SMOOTH : from->type;
        to->type = to->type == TSZ_SHAPE_NODE_AUTOMATIC ? TSZ_SHAPE_NODE_SMOOTH : to->type;
    }
    outline_of(d, after)->count++;
    memmove(from + 2, from + 1, (d->count++ - after - 1) * sizeof added);
    from[1] = added;
    write_drawing(bench, shape, d);
    bench->focus.handle = (int)after + 1;
}

static void store_tidy(vector v, double point_size, float xy[2])
{
    xy[0] = (float)tidy_coordinate(v.x, point_size);
    xy[1] = (float)tidy_coordinate(v.y, point_size);
}

// Until the last outline has three nodes it has no area, and a new node goes at its end.
static void append_node(workbench *bench, tsz_shape shape, drawing *d)
{
    vector hit;
    if ((d->outline_count > 0 && d->outlines[d->outline_count - 1].count >= 3) ||
        !viewport_hit_plane(&bench->viewport, bench->input.pointer, matrix_column(d->matrix, 3), plane_normal(d),
                            &hit)) {
        return;
    }
    d->outline_count += d->outline_count == 0;
    d->outlines[d->outline_count - 1].count++;
    d->nodes[d->count] = (tsz_shape_node){.type = TSZ_SHAPE_NODE_LINEAR};
    double point_size = viewport_point_size(&bench->viewport, hit) / vector_length(matrix_column(d->matrix, 0));
    store_tidy(untransform_point(d->matrix, hit), point_size, d->nodes[d->count].at);
    bench->focus.handle = (int)d->count++;
    write_drawing(bench, shape, d);
}

static bool press_shape(workbench *bench, tsz_shape shape)
{
    const input *input = &bench->input;
    focus *focus = &bench->focus;
    if (input->pressed != BUTTON_LEFT) {
        return false;
    }
    drawing d = read_drawing(bench, shape);
    focus->part = PART_NODE;
    focus->handle = node_under_pointer(bench, shape, &d, &focus->part);
    if (focus->handle == NO_HANDLE && (input->double_click || (input->modifiers & GLFW_MOD_CONTROL))) {
        double t = 0;
        int after = curve_under_pointer(bench, &d, &t);
        if (after != NO_HANDLE) {
            add_node(bench, shape, &d, (uint32_t)after, t);
        } else {
            append_node(bench, shape, &d);
        }
    }
    bool shifted = input->modifiers & GLFW_MOD_SHIFT;
    if (focus->handle != NO_HANDLE) {
        handle_grab(bench, world_part(&d, (uint32_t)focus->handle, focus->part), plane_normal(&d));
    } else if (shifted && pointer_is_inside(bench, shape, &d)) {
        focus->part = PART_WHOLE_SHAPE;
        handle_grab(bench, matrix_column(d.matrix, 3), plane_normal(&d));
    }
    free_drawing(&d);
    return focus->handle != NO_HANDLE || focus->part == PART_WHOLE_SHAPE;
}

// With Shift, a node pulls out a pair of handles, and a handle moves without its twin.
static void move_part(tsz_shape_node *node, int part, bool shifted, vector to, double point_size)
{
    vector offset = vector_subtract(to, flat(node->at));
    if (part != PART_NODE) {
        store_tidy(offset, point_size, part == PART_IN ? node->handle_in : node->handle_out);
        node->type = shifted || node->type == TSZ_SHAPE_NODE_BROKEN ? TSZ_SHAPE_NODE_BROKEN : TSZ_SHAPE_NODE_SMOOTH;
    } else if (shifted) {
        store_tidy(offset, point_size, node->handle_out);
        store_tidy(vector_scale(offset, -1), point_size, node->handle_in);
        node->type = TSZ_SHAPE_NODE_SMOOTH;
    } else {
        store_tidy(to, point_size, node->at);
    }
}

static void drag_shape(workbench *bench, tsz_shape shape)
{
    double matrix[16];
    tsz_item_get_matrix(bench->scene, shape, matrix);
    vector to;
    if (!handle_follow(bench, &to)) {
        return;
    }
    double point_size = viewport_point_size(&bench->viewport, to);
    uint32_t index = (uint32_t)bench->focus.handle;
    tsz_shape_node node;
    if (bench->focus.part == PART_WHOLE_SHAPE) {
        tsz_placement placement = placement_of(bench->scene, shape);
        placement.position[0] = tidy_coordinate(to.x, point_size);
        placement.position[1] = tidy_coordinate(to.y, point_size);
        placement.position[2] = fabs(to.z - placement.position[2]) > point_size / 100 ? to.z : placement.position[2];
        session_edit(bench, tsz_item_set_placement(bench->scene, shape, &placement));
    } else if (tsz_shape_get_node(bench->scene, shape, index, &node) == TSZ_OK) {
        move_part(&node, bench->focus.part, bench->input.modifiers & GLFW_MOD_SHIFT, untransform_point(matrix, to),
                  point_size / vector_length(matrix_column(matrix, 0)));
        session_edit(bench, tsz_shape_set_node(bench->scene, shape, index, &node));
    }
}

static void remove_node(workbench *bench, tsz_shape shape)
{
    drawing d = read_drawing(bench, shape);
    uint32_t index = (uint32_t)bench->focus.handle;
    tsz_shape_outline *outline = index < d.count ? outline_of(&d, index) : NULL;
    if (!outline || outline->count <= (outline->open ? 2 : 3)) {
        session_notify(bench, "%s", outline ? "The outline has no node to spare" : "Click a node first");
    } else {
        outline->count--;
        memmove(&d.nodes[index], &d.nodes[index + 1], (--d.count - index) * sizeof *d.nodes);
        write_drawing(bench, shape, &d);
        bench->focus.handle = NO_HANDLE;
    }
    free_drawing(&d);
}

static void key_shape(workbench *bench, tsz_shape shape)
{
    if (input_take_key(&bench->input, GLFW_KEY_DELETE) || input_take_key(&bench->input, GLFW_KEY_BACKSPACE)) {
        remove_node(bench, shape);
    } else if (input_take_key(&bench->input, GLFW_KEY_C)) {
        switch_design(bench, shape);
    }
}

static void sketch_shape_handles(workbench *bench, tsz_shape shape)
{
    bool selected = shape == bench->selected;
    drawing d = read_drawing(bench, shape);
    for (uint32_t node = 0; node < d.count; node++) {
        vector points[CURVE_STEPS + 1];
        for (int i = 0, steps = trace_curve(&d, node, points); i < steps; i++) {
            overlay_line(bench, points[i], points[i + 1], 1.5f, selected ? COLOR_WHITE : 0xffffff70);
        }
    }
    for (uint32_t node = 0; node < d.count; node++) {
        bool chosen = selected && (int)node == bench->focus.handle;
        for (int part = PART_IN; part <= PART_OUT; part++) {
            if (shows_part(bench, shape, &d, node, part)) {
                overlay_stroke(bench, world_part(&d, node, PART_NODE), world_part(&d, node, part),
                               chosen ? COLOR_ACCENT : 0xffffffa0);
                overlay_handle(bench, world_part(&d, node, part), 2.5f, false, chosen);
            }
        }
        overlay_handle(bench, world_part(&d, node, PART_NODE), selected ? 3.5f : 2.5f, true, chosen);
    }
    free_drawing(&d);
}

static const hint hints[] = {
    {"Drag", "move a node or handle"},
    {"Ctrl+click", "add a node"},
    {"Delete", "remove it"},
    {"C", "next design"},
    {"Shift+drag", "curve, break or move"},
    {0},
};

const tool shape_tool = {
    .icon = "◆",
    .hints = hints,
    .hit_test = hit_test_shape,
    .panel = shape_panel,
    .sketch_overlay = sketch_shape_overlay,
    .sketch_handles = sketch_shape_handles,
    .press = press_shape,
    .drag = drag_shape,
    .key = key_shape,
};
