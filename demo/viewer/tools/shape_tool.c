// Shapes: their nodes and handles are dragged, added and removed.
#include "viewer/tools/shape_tool.h"

#include <string.h>

#include "viewer/queries.h"

enum { MAX_NODES_WITH_HANDLES = 48 };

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

static int chosen_node(const workbench *bench)
{
    return bench->focus.part < PART_COUNT ? bench->focus.handle : NO_HANDLE;
}

static bool shows_part(const workbench *bench, tsz_shape shape, const drawing *d, uint32_t node, int part)
{
    bool in_focus = d->count <= MAX_NODES_WITH_HANDLES || (int)node == chosen_node(bench);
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

static bool pointer_is_inside(workbench *bench, tsz_shape shape, const drawing *d)
{
    vector hit;
    double xyz[3];
    uint32_t inside = 0;
    if (viewport_hit_plane(&bench->viewport, bench->input.pointer, matrix_column(d->matrix, 3), drawing_normal(d),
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
    const bool on_handle = node_under_pointer(bench, shape, &d, &part) != NO_HANDLE ||
                           (shape == bench->selected && prop_under_pointer(bench, shape, HANDLE_REACH) != NO_HANDLE);
    pick pick = on_handle                                         ? PICK_HANDLE
                : curve_under_pointer(bench, &d, &t) != NO_HANDLE ? PICK_LINE
                : pointer_is_inside(bench, shape, &d)             ? PICK_AREA
                                                                  : PICK_NONE;
    free_drawing(&d);
    return pick;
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

// Until the last outline has three nodes it has no area, and a new node goes at its end.
static void append_node(workbench *bench, tsz_shape shape, drawing *d)
{
    vector hit;
    if ((d->outline_count > 0 && d->outlines[d->outline_count - 1].count >= 3) || !pointer_on_drawing(bench, d, &hit)) {
        return;
    }
    d->outline_count += d->outline_count == 0;
    d->outlines[d->outline_count - 1].count++;
    d->nodes[d->count] = (tsz_shape_node){.type = TSZ_SHAPE_NODE_LINEAR};
    store_place(bench, d->matrix, hit, d->nodes[d->count].at);
    bench->focus.handle = (int)d->count++;
    write_drawing(bench, shape, d);
}

static void choose_outline_of(workbench *bench, const drawing *d, int node)
{
    bench->focus.outline = (uint32_t)(outline_of(d, (uint32_t)node) - d->outlines) + 1;
}

static bool grab_part(workbench *bench, tsz_shape shape, drawing *d)
{
    const input *input = &bench->input;
    focus *focus = &bench->focus;
    int part = PART_NODE;
    focus->handle = node_under_pointer(bench, shape, d, &part);
    focus->part = part;
    focus->outline = 0;
    const bool on_node = focus->handle != NO_HANDLE;
    const int prop = prop_under_pointer(
        bench, shape, on_node ? pointer_distance(bench, world_part(d, (uint32_t)focus->handle, part)) : HANDLE_REACH);
    if (prop != NO_HANDLE) {
        grab_prop(bench, shape, prop);
        return true;
    }
    double t = 0;
    const int curve = on_node ? NO_HANDLE : curve_under_pointer(bench, d, &t);
    if (!on_node && (input->double_click || (input->modifiers & GLFW_MOD_CONTROL))) {
        if (curve != NO_HANDLE) {
            add_node(bench, shape, d, (uint32_t)curve, t);
        } else {
            append_node(bench, shape, d);
        }
    }
    if (focus->handle != NO_HANDLE) {
        choose_outline_of(bench, d, focus->handle);
        handle_grab(bench, world_part(d, (uint32_t)focus->handle, focus->part), drawing_normal(d));
    } else if ((input->modifiers & GLFW_MOD_SHIFT) && pointer_is_inside(bench, shape, d)) {
        focus->part = PART_WHOLE_SHAPE;
        handle_grab(bench, matrix_column(d->matrix, 3), drawing_normal(d));
    } else if (curve != NO_HANDLE) {
        focus->part = PART_OUTLINE;
        choose_outline_of(bench, d, curve);
        handle_grab(bench, world_part(d, first_node_of(d, focus->outline - 1), PART_NODE), drawing_normal(d));
    }
    return focus->handle != NO_HANDLE || focus->part > PART_COUNT;
}

static bool press_shape(workbench *bench, tsz_shape shape)
{
    if (bench->input.pressed != BUTTON_LEFT) {
        return false;
    }
    if (bench->focus.mode != SHAPE_SELECT) {
        return bench->focus.mode == SHAPE_PROP ? place_prop(bench, shape) : press_pen(bench, shape);
    }
    drawing d = read_drawing(bench, shape);
    const bool grabbed = grab_part(bench, shape, &d);
    free_drawing(&d);
    return grabbed;
}

// With Shift, a node pulls out a pair of handles, and a handle moves without its twin.
static void move_part(tsz_shape_node *node, int part, bool shifted, vector to, double precision)
{
    vector offset = vector_subtract(to, flat(node->at));
    if (part != PART_NODE) {
        store_tidy(offset, precision, part == PART_IN ? node->handle_in : node->handle_out);
        node->type = shifted || node->type == TSZ_SHAPE_NODE_BROKEN ? TSZ_SHAPE_NODE_BROKEN : TSZ_SHAPE_NODE_SMOOTH;
    } else if (shifted) {
        store_tidy(offset, precision, node->handle_out);
        store_tidy(vector_scale(offset, -1), precision, node->handle_in);
        node->type = TSZ_SHAPE_NODE_SMOOTH;
    } else {
        store_tidy(to, precision, node->at);
    }
}

static bool is_drawing(const workbench *bench)
{
    return bench->focus.mode != SHAPE_SELECT && bench->focus.mode != SHAPE_PROP;
}

static void drag_shape(workbench *bench, tsz_shape shape)
{
    double matrix[16];
    tsz_item_get_matrix(bench->scene, shape, matrix);
    vector to;
    if (is_drawing(bench)) {
        drag_pen(bench, shape);
        return;
    }
    if (!handle_follow(bench, &to)) {
        return;
    }
    double precision = pointer_precision(bench, to);
    uint32_t index = (uint32_t)bench->focus.handle;
    tsz_shape_node node;
    if (bench->focus.part == PART_WHOLE_SHAPE) {
        move_item(bench, shape, to);
    } else if (bench->focus.part == PART_OUTLINE) {
        move_outline(bench, shape, to);
    } else if (bench->focus.part == PART_PROP) {
        move_prop(bench, shape, to);
    } else if (tsz_shape_get_node(bench->scene, shape, index, &node) == TSZ_OK) {
        move_part(&node, bench->focus.part, bench->input.modifiers & GLFW_MOD_SHIFT, untransform_point(matrix, to),
                  precision / vector_length(matrix_column(matrix, 0)));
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
        bench->focus.outline = 0;
    }
    free_drawing(&d);
}

static void key_shape(workbench *bench, tsz_shape shape)
{
    const focus *focus = &bench->focus;
    if (is_drawing(bench)) {
        key_pen(bench, shape);
    }
    if (input_take_key(&bench->input, GLFW_KEY_C)) {
        switch_design(bench, shape);
    } else if (chosen_node(bench) != NO_HANDLE && take_delete_key(bench)) {
        remove_node(bench, shape);
    } else if ((focus->handle != NO_HANDLE || focus->mode == SHAPE_PROP) && take_delete_key(bench)) {
        delete_prop(bench, shape);
    } else if (focus->outline && take_delete_key(bench)) {
        delete_outline(bench, shape);
    }
}

static void enter_shape_mode(workbench *bench, tsz_shape shape)
{
    (void)shape;
    bench->focus.pen_count = bench->focus.outline = 0;
    bench->focus.handle = NO_HANDLE;
}

static void sketch_shape_handles(workbench *bench, tsz_shape shape)
{
    bool selected = shape == bench->selected;
    drawing d = read_drawing(bench, shape);
    for (uint32_t ring = 0, first = 0; ring < d.outline_count; first += d.outlines[ring++].count) {
        const color usual = d.operations[ring] == TSZ_SHAPE_OPERATION_SUBTRACT ? COLOR_ERROR : COLOR_WHITE;
        const color color = selected && ring + 1 == bench->focus.outline ? COLOR_ACCENT : usual;
        sketch_curves(bench, &d, first, d.outlines[ring].count, selected ? color : color_with_alpha(color, 0x70));
    }
    if (selected && is_drawing(bench)) {
        sketch_pen(bench, shape);
    } else if (selected) {
        sketch_props(bench, shape);
    }
    for (uint32_t node = 0; node < d.count && bench->focus.mode == SHAPE_SELECT; node++) {
        bool chosen = selected && (int)node == chosen_node(bench);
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
    {"Drag", "move a node, line or prop"},
    {"Ctrl+click", "add a node"},
    {"Delete", "remove it"},
    {"C", "next design"},
    {"Shift+drag", "curve, break or move"},
    {0},
};

static const hint pen_hints[] = {
    {"Click", "add a corner"}, {"Drag", "add a curve"}, {"Enter", "finish"},
    {"Delete", "go back"},     {"Esc", "cancel"},       {0},
};

static const hint prop_hints[] = {{"Click", "place a prop"}, {"Delete", "remove it"}, {"M", "done"}, {0}};

static const mode modes[] = {
    [SHAPE_SELECT] = {"↖", "Select", GLFW_KEY_M, "moves nodes, outlines, props and the camera", NULL},
    [SHAPE_RING] = {"⊕", "Ring", GLFW_KEY_B, "draws a ring that adds land", pen_hints},
    [SHAPE_CUT] = {"⊖", "Cut", GLFW_KEY_U, "draws a ring that takes land away", pen_hints},
    [SHAPE_ROAD] = {"∿", "Road", GLFW_KEY_L, "draws an open path, such as a road or a fence", pen_hints},
    [SHAPE_PROP] = {"♣", "Prop", GLFW_KEY_P, "places one of the design's details", prop_hints},
    {0},
};

const tool shape_tool = {
    .icon = "◆",
    .hints = hints,
    .modes = modes,
    .snaps = true,
    .hit_test = hit_test_shape,
    .panel = shape_panel,
    .sketch_overlay = sketch_shape_overlay,
    .sketch_handles = sketch_shape_handles,
    .press = press_shape,
    .drag = drag_shape,
    .key = key_shape,
    .enter_mode = enter_shape_mode,
};
