// A shape's rings and roads: their list in the panel, and the pen that draws new ones.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "viewer/tools/shape_tool.h"

enum { KIND_ROAD = TSZ_SHAPE_OPERATION_EVEN_ODD + 1 }; // The other kinds of outline are the operations.
enum { ROAD_VARIANT = 1, DUPLICATE_SHIFT = 20 };

static uint32_t kind_of_outline(const drawing *d, uint32_t index)
{
    return d->outlines[index].open ? KIND_ROAD : d->operations[index];
}

static void set_kind(drawing *d, uint32_t index, uint32_t kind)
{
    d->outlines[index].open = kind == KIND_ROAD;
    d->operations[index] = kind == KIND_ROAD ? TSZ_SHAPE_OPERATION_PLAIN : kind;
}

static void shift_outline(workbench *bench, drawing *d, uint32_t index, vector world)
{
    tsz_shape_node *nodes = &d->nodes[first_node_of(d, index)];
    float first[2];
    store_place(bench, d->matrix, world, first);
    const vector shift = vector_subtract(flat(first), flat(nodes[0].at));
    // Finer than any coordinate that was placed by eye, so that only the floats' own error is rounded away.
    const double precision =
        viewport_point_size(&bench->viewport, world) / vector_length(matrix_column(d->matrix, 0)) / 100;
    for (uint32_t i = 0; i < d->outlines[index].count; i++) {
        store_tidy(vector_add(flat(nodes[i].at), shift), precision, nodes[i].at);
    }
}

void move_outline(workbench *bench, tsz_shape shape, vector world)
{
    drawing d = read_drawing(bench, shape);
    if (bench->focus.outline - 1 < d.outline_count) {
        shift_outline(bench, &d, bench->focus.outline - 1, world);
        write_drawing(bench, shape, &d);
    }
    free_drawing(&d);
}

// ---- The list ----

// Edits a list of where each outline's nodes start, and then gathers the nodes in that order.
static void rearrange(workbench *bench, tsz_shape shape, drawing *d, list_edit edit)
{
    uint32_t *firsts = allocate(d->outline_count + 1, sizeof *firsts);
    for (uint32_t i = 0; i < d->outline_count; i++) {
        firsts[i + 1] = firsts[i] + d->outlines[i].count;
    }
    tsz_shape_node *nodes = allocate(d->count + d->outlines[edit.index].count, sizeof *nodes);
    list_apply(edit, firsts, sizeof *firsts, &(uint32_t){d->outline_count});
    list_apply(edit, d->operations, sizeof *d->operations, &(uint32_t){d->outline_count});
    list_apply(edit, d->outlines, sizeof *d->outlines, &d->outline_count);
    d->count = 0;
    for (uint32_t i = 0; i < d->outline_count; d->count += d->outlines[i++].count) {
        memcpy(&nodes[d->count], &d->nodes[firsts[i]], d->outlines[i].count * sizeof *nodes);
    }
    free(firsts);
    free(d->nodes);
    d->nodes = nodes;
    if (edit.action == LIST_DUPLICATE && d->outlines[edit.to].count) {
        const viewport *viewport = &bench->viewport;
        const vector start = world_part(d, first_node_of(d, edit.to), PART_NODE);
        const vector aside = vector_step(start, vector_subtract(viewport->right, viewport->up),
                                         DUPLICATE_SHIFT * viewport_point_size(viewport, start));
        shift_outline(bench, d, edit.to, aside);
    }
    write_drawing(bench, shape, d);
}

void delete_outline(workbench *bench, tsz_shape shape)
{
    drawing d = read_drawing(bench, shape);
    if (bench->focus.outline - 1 < d.outline_count) {
        rearrange(bench, shape, &d, (list_edit){.action = LIST_DELETE, .index = bench->focus.outline - 1});
    }
    bench->focus.outline = 0;
    free_drawing(&d);
}

static void describe_outline(workbench *bench, const void *context, uint32_t index, list_row *row)
{
    (void)bench;
    const uint32_t kind = kind_of_outline(context, index);
    const bool cuts = kind == TSZ_SHAPE_OPERATION_SUBTRACT;
    row->icon = kind == KIND_ROAD ? "∿" : cuts ? "⊖" : "⊕";
    const char *noun = kind == KIND_ROAD ? "road" : cuts ? "cut" : "ring";
    snprintf(row->label, sizeof row->label, "%s %" PRIu32, noun, index + 1);
    snprintf(row->detail, sizeof row->detail, "%" PRIu32 " nodes", ((const drawing *)context)->outlines[index].count);
}

static void outline_fields(workbench *bench, tsz_shape shape, drawing *d, uint32_t index)
{
    ui *ui = &bench->ui;
    uint32_t kind = kind_of_outline(d, index);
    bool changed = edit_choice(
        ui, ui_labelled_row(ui, "kind", "A plain ring inside another is a hole. A nonzero one always adds land."),
        "plain|subtract|nonzero|even-odd|road", &kind);
    set_kind(d, index, kind);
    tsz_shape_node *nodes = &d->nodes[first_node_of(d, index)];
    double variant = nodes[0].variant;
    if (ui_number(ui, ui_labelled_row(ui, "variant", "Chooses the art of all its nodes."), &variant, 0,
                  TSZ_SHAPE_VARIANT_LIMIT, true)) {
        for (uint32_t i = 0; i < d->outlines[index].count; i++) {
            nodes[i].variant = (uint32_t)variant;
        }
        changed = true;
    }
    if (changed) {
        write_drawing(bench, shape, d);
    }
}

void outline_section(workbench *bench, tsz_shape shape)
{
    focus *focus = &bench->focus;
    if (!ui_section(&bench->ui, "Rings and roads", true)) {
        return;
    }
    drawing d = read_drawing(bench, shape);
    const list_view view = {
        .count = d.outline_count,
        .chosen = focus->outline - 1,
        .slot = OUTLINE_SLOT,
        .add_tip = "Draws a ring. The toolbar also draws cuts and roads.",
        .describe = describe_outline,
        .context = &d,
    };
    const list_edit edit = list_rows(bench, &view);
    if (edit.action != LIST_KEEP) {
        tool_set_mode(bench, edit.action == LIST_ADD ? SHAPE_RING : SHAPE_SELECT);
    }
    if (edit.action >= LIST_DUPLICATE) {
        rearrange(bench, shape, &d, edit);
    }
    if (edit.action != LIST_KEEP && edit.action != LIST_ADD) {
        focus->outline = d.outline_count ? list_chosen_after(edit, d.outline_count) + 1 : 0;
    }
    if (focus->outline - 1 < d.outline_count) {
        outline_fields(bench, shape, &d, focus->outline - 1);
    }
    free_drawing(&d);
}

// ---- The pen ----

static uint32_t least_nodes(const workbench *bench)
{
    return bench->focus.mode == SHAPE_ROAD ? 2 : 3;
}

// The variant that the design has for roads, or else 0. Warns of a design in which no road would show.
static uint32_t road_variant(workbench *bench, tsz_shape shape)
{
    tsz_shape_edge edges[TSZ_SHAPE_ART_LIMIT] = {{.struct_size = sizeof edges[0]}};
    uint32_t count = 0;
    tsz_shape_design_get_edges(bench->scene, shape_desc_of(bench, shape).design, edges, COUNT_OF(edges), &count);
    for (uint32_t i = 0; i < count; i++) {
        if (edges[i].variant == ROAD_VARIANT) {
            return ROAD_VARIANT;
        }
    }
    if (!count) {
        session_notify(bench, "A road is drawn with a design's edges, and this design has none");
    }
    return 0;
}

// Appends the pen's nodes as an outline.
static void append_pen(const focus *focus, drawing *d, uint32_t kind, uint32_t variant)
{
    for (uint32_t i = 0; i < focus->pen_count; i++) {
        d->nodes[d->count] = focus->pen[i];
        d->nodes[d->count++].variant = variant;
    }
    d->outlines[d->outline_count].count = focus->pen_count;
    set_kind(d, d->outline_count++, kind);
}

static void finish_pen(workbench *bench, tsz_shape shape)
{
    focus *focus = &bench->focus;
    if (focus->pen_count < least_nodes(bench)) {
        session_notify(bench, "%s", focus->mode == SHAPE_ROAD ? "A road needs two nodes" : "A ring needs three nodes");
        return;
    }
    drawing d = read_drawing(bench, shape);
    if (focus->mode == SHAPE_ROAD) {
        append_pen(focus, &d, KIND_ROAD, road_variant(bench, shape));
    } else if (focus->mode == SHAPE_CUT) {
        append_pen(focus, &d, TSZ_SHAPE_OPERATION_SUBTRACT, 0);
    } else {
        append_pen(focus, &d, d.outline_count ? TSZ_SHAPE_OPERATION_NONZERO : TSZ_SHAPE_OPERATION_PLAIN, 0);
    }
    if (write_drawing(bench, shape, &d)) {
        tool_set_mode(bench, SHAPE_SELECT);
        focus->outline = d.outline_count;
        focus->part = PART_NODE; // The press that finishes drags nothing.
    }
    free_drawing(&d);
}

static bool pointer_is_on_pen(workbench *bench, const drawing *d, uint32_t node)
{
    return node < bench->focus.pen_count &&
           pointer_distance(bench, transform_point(d->matrix, flat(bench->focus.pen[node].at))) < HANDLE_REACH;
}

// A click on the last node finishes, and so does one on the first node of a ring.
bool press_pen(workbench *bench, tsz_shape shape)
{
    focus *focus = &bench->focus;
    drawing d = {0};
    tsz_item_get_matrix(bench->scene, shape, d.matrix);
    vector place;
    if (!pointer_on_drawing(bench, &d, &place)) {
        return false;
    }
    tsz_shape_node node = {.type = TSZ_SHAPE_NODE_LINEAR};
    store_place(bench, d.matrix, place, node.at);
    const bool repeats =
        focus->pen_count && vector_distance(flat(node.at), flat(focus->pen[focus->pen_count - 1].at)) == 0;
    if (repeats || pointer_is_on_pen(bench, &d, focus->pen_count - 1) || focus->pen_count == PEN_NODE_LIMIT ||
        (focus->mode != SHAPE_ROAD && pointer_is_on_pen(bench, &d, 0))) {
        finish_pen(bench, shape);
    } else {
        focus->pen[focus->pen_count++] = node;
    }
    return true;
}

void drag_pen(workbench *bench, tsz_shape shape)
{
    focus *focus = &bench->focus;
    drawing d = {0};
    tsz_item_get_matrix(bench->scene, shape, d.matrix);
    vector place;
    if (focus->pen_count && pointer_on_drawing(bench, &d, &place)) {
        tsz_shape_node *node = &focus->pen[focus->pen_count - 1];
        const vector out = vector_subtract(untransform_point(d.matrix, place), flat(node->at));
        const double precision = pointer_precision(bench, place) / vector_length(matrix_column(d.matrix, 0));
        store_tidy(out, precision, node->handle_out);
        store_tidy(vector_scale(out, -1), precision, node->handle_in);
        node->type = TSZ_SHAPE_NODE_SMOOTH;
    }
}

void key_pen(workbench *bench, tsz_shape shape)
{
    input *input = &bench->input;
    focus *focus = &bench->focus;
    const bool undoes = focus->pen_count && input->key == GLFW_KEY_Z && input->modifiers == GLFW_MOD_CONTROL;
    if (input_take_key(input, GLFW_KEY_ENTER) || input_take_key(input, GLFW_KEY_KP_ENTER)) {
        finish_pen(bench, shape);
    } else if (input_take_key(input, GLFW_KEY_ESCAPE)) {
        tool_set_mode(bench, SHAPE_SELECT);
    } else if (undoes || take_delete_key(bench)) {
        focus->pen_count -= focus->pen_count > 0;
        input->key = 0;
    }
}

void sketch_pen(workbench *bench, tsz_shape shape)
{
    const focus *focus = &bench->focus;
    tsz_shape_node nodes[PEN_NODE_LIMIT + 1] = {0};
    uint32_t next[PEN_NODE_LIMIT + 1];
    tsz_shape_outline outline = {focus->pen_count, focus->mode == SHAPE_ROAD};
    drawing d = {.nodes = nodes, .next = next, .outlines = &outline, .outline_count = 1};
    tsz_item_get_matrix(bench->scene, shape, d.matrix);
    memcpy(nodes, focus->pen, focus->pen_count * sizeof *nodes);
    vector place;
    if (bench->mouse == MOUSE_FREE && !bench->ui.over_panel && pointer_on_drawing(bench, &d, &place)) {
        store_place(bench, d.matrix, place, nodes[outline.count++].at);
    }
    if (!outline.count) {
        return;
    }
    link_nodes(&d);
    const color color = focus->mode == SHAPE_CUT ? COLOR_ERROR : COLOR_ACCENT;
    sketch_curves(bench, &d, 0, outline.count - 1, color);
    sketch_curves(bench, &d, outline.count - 1, 1, color_with_alpha(color, 0x70));
    for (uint32_t i = 0; i < outline.count; i++) {
        const bool last = i + 1 == focus->pen_count;
        if (last && nodes[i].type == TSZ_SHAPE_NODE_SMOOTH) {
            overlay_stroke(bench, world_part(&d, i, PART_IN), world_part(&d, i, PART_OUT), 0xffffffa0);
        }
        overlay_handle(bench, world_part(&d, i, PART_NODE), i < focus->pen_count ? 3.5f : 1, true, last);
    }
}
