// A shape's props: placed and dragged in the window, and listed in the panel.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "viewer/queries.h"
#include "viewer/tools/shape_tool.h"

enum { PALETTE_COLUMNS = 6, DUPLICATE_SHIFT = 20 };

static const color prop_color = 0x7fe3ffff;

typedef struct props {
    tsz_shape_prop *items; // With room for one more.
    uint32_t count;
    double matrix[16];
} props;

static props read_props(workbench *bench, tsz_shape shape)
{
    props props = {0};
    tsz_shape_get_props(bench->scene, shape, NULL, 0, &props.count);
    props.items = allocate(props.count + 1, sizeof *props.items);
    tsz_shape_get_props(bench->scene, shape, props.items, props.count, &props.count);
    tsz_item_get_matrix(bench->scene, shape, props.matrix);
    return props;
}

static bool write_props(workbench *bench, tsz_shape shape, const props *props)
{
    return session_edit(bench, tsz_shape_set_props(bench->scene, shape, props->items, props->count));
}

static uint32_t read_details(workbench *bench, tsz_shape shape, tsz_shape_detail details[TSZ_SHAPE_ART_LIMIT])
{
    uint32_t count = 0;
    details[0].struct_size = sizeof details[0];
    tsz_shape_design_get_details(bench->scene, shape_desc_of(bench, shape).design, details, TSZ_SHAPE_ART_LIMIT,
                                 &count);
    return count;
}

// Past the end for none.
static uint32_t chosen_prop(const workbench *bench)
{
    return bench->focus.part == PART_PROP ? (uint32_t)bench->focus.handle : UINT32_MAX;
}

static vector place_of(const props *props, uint32_t index)
{
    return transform_point(props->matrix, flat(props->items[index].at));
}

static vector normal_of(const props *props)
{
    return vector_cross(matrix_column(props->matrix, 0), matrix_column(props->matrix, 1));
}

static void choose_prop(workbench *bench, const props *props, uint32_t index)
{
    focus *focus = &bench->focus;
    focus->part = PART_PROP;
    focus->outline = 0;
    focus->handle = index < props->count ? (int)index : NO_HANDLE;
    focus->detail = index < props->count ? props->items[index].detail : focus->detail;
}

int prop_under_pointer(workbench *bench, tsz_shape shape, float distance)
{
    props props = read_props(bench, shape);
    int found = NO_HANDLE;
    for (uint32_t i = props.count; i--;) {
        const float to_prop = pointer_distance(bench, place_of(&props, i));
        if (to_prop < distance) {
            distance = to_prop;
            found = (int)i;
        }
    }
    free(props.items);
    return found;
}

void grab_prop(workbench *bench, tsz_shape shape, int index)
{
    props props = read_props(bench, shape);
    choose_prop(bench, &props, (uint32_t)index);
    handle_grab(bench, place_of(&props, (uint32_t)index), normal_of(&props));
    free(props.items);
}

bool place_prop(workbench *bench, tsz_shape shape)
{
    tsz_shape_detail details[TSZ_SHAPE_ART_LIMIT];
    const uint32_t detail_count = read_details(bench, shape, details);
    if (!detail_count) {
        session_notify(bench, "A prop is one of a design's details, and this design has none");
        return false;
    }
    props props = read_props(bench, shape);
    vector place;
    bool placed = pointer_on_plane(bench, matrix_column(props.matrix, 3), normal_of(&props), &place);
    if (placed) {
        tsz_shape_prop *added = &props.items[props.count++];
        *added = (tsz_shape_prop){.scale = 1, .detail = bench->focus.detail < detail_count ? bench->focus.detail : 0};
        store_place(bench, props.matrix, place, added->at);
        placed = write_props(bench, shape, &props);
    }
    if (placed) {
        grab_prop(bench, shape, (int)props.count - 1);
    }
    free(props.items);
    return placed;
}

void move_prop(workbench *bench, tsz_shape shape, vector world)
{
    props props = read_props(bench, shape);
    if (chosen_prop(bench) < props.count) {
        store_place(bench, props.matrix, world, props.items[chosen_prop(bench)].at);
        write_props(bench, shape, &props);
    }
    free(props.items);
}

void delete_prop(workbench *bench, tsz_shape shape)
{
    props props = read_props(bench, shape);
    if (chosen_prop(bench) < props.count) {
        list_apply((list_edit){.action = LIST_DELETE, .index = chosen_prop(bench)}, props.items, sizeof *props.items,
                   &props.count);
        write_props(bench, shape, &props);
    }
    bench->focus.handle = NO_HANDLE;
    free(props.items);
}

void sketch_props(workbench *bench, tsz_shape shape)
{
    props props = read_props(bench, shape);
    for (uint32_t i = 0; i < props.count && bench->overlay.count < MAX_OVERLAY_MARKS; i++) {
        point at;
        if (i == chosen_prop(bench)) {
            overlay_handle(bench, place_of(&props, i), 3.5f, false, true);
        } else if (viewport_project(&bench->viewport, place_of(&props, i), &at)) {
            sketch_disc(&bench->overlay, at, 5, COLOR_INK);
            sketch_disc(&bench->overlay, at, 3.5f, prop_color);
        }
    }
    free(props.items);
}

void follow_details(workbench *bench, tsz_shape_design design, list_edit edit)
{
    uint32_t count;
    tsz_shape *shapes = list_objects(bench->scene, TSZ_KIND_SHAPE, &count);
    for (uint32_t i = 0; i < count && edit.action != LIST_KEEP; i++) {
        if (shape_desc_of(bench, shapes[i]).design != design) {
            continue;
        }
        props props = read_props(bench, shapes[i]);
        uint32_t kept = 0;
        for (uint32_t k = 0; k < props.count; k++) {
            props.items[kept] = props.items[k];
            kept += list_follow(edit, &props.items[kept].detail);
        }
        props.count = kept;
        write_props(bench, shapes[i], &props);
        free(props.items);
    }
    free(shapes);
}

// ---- The panel ----

static void describe_prop(workbench *bench, const void *context, uint32_t index, list_row *row)
{
    (void)bench;
    const tsz_shape_prop *prop = &((const props *)context)->items[index];
    row->icon = "♣";
    snprintf(row->label, sizeof row->label, "prop %" PRIu32, index + 1);
    snprintf(row->detail, sizeof row->detail, "%.4g, %.4g", prop->at[0], prop->at[1]);
}

// Returns whether a detail was clicked.
static bool detail_palette(workbench *bench, tsz_shape shape)
{
    ui *ui = &bench->ui;
    tsz_shape_detail details[TSZ_SHAPE_ART_LIMIT];
    const uint32_t count = read_details(bench, shape, details);
    bool clicked = false;
    box row = {0};
    for (uint32_t i = 0; i < count; i++) {
        row = i % PALETTE_COLUMNS ? row : ui_row(ui, THUMBNAIL_SIDE + 8);
        const box area = ui_split(row, i % PALETTE_COLUMNS, PALETTE_COLUMNS);
        const swatch swatch = {details[i].image, details[i].region, details[i].color};
        if (palette_button(bench, area, &swatch, i == bench->focus.detail, NULL)) {
            bench->focus.detail = i;
            clicked = true;
        }
    }
    return clicked;
}

static void carry_out(workbench *bench, tsz_shape shape, props *props, list_edit edit)
{
    tool_set_mode(bench, edit.action == LIST_ADD ? SHAPE_PROP : SHAPE_SELECT);
    if (list_apply(edit, props->items, sizeof *props->items, &props->count)) {
        if (edit.action == LIST_DUPLICATE) {
            const vector place = place_of(props, edit.to);
            const double shift = DUPLICATE_SHIFT * viewport_point_size(&bench->viewport, place);
            store_place(bench, props->matrix, vector_step(place, bench->viewport.right, shift),
                        props->items[edit.to].at);
        }
        write_props(bench, shape, props);
    }
    if (edit.action != LIST_ADD) {
        choose_prop(bench, props, list_chosen_after(edit, props->count));
    }
}

void next_prop_section(workbench *bench, tsz_shape shape)
{
    if (bench->focus.mode == SHAPE_PROP && ui_section(&bench->ui, "Next prop", true)) {
        detail_palette(bench, shape);
    }
}

void prop_section(workbench *bench, tsz_shape shape)
{
    if (!ui_section(&bench->ui, "Props", true)) {
        return;
    }
    props props = read_props(bench, shape);
    const list_view view = {
        .count = props.count,
        .chosen = chosen_prop(bench),
        .slot = PROP_SLOT,
        .add_tip = "P: places props with the mouse.",
        .describe = describe_prop,
        .context = &props,
    };
    const list_edit edit = list_rows(bench, &view);
    if (edit.action != LIST_KEEP) {
        carry_out(bench, shape, &props, edit);
    }
    if (chosen_prop(bench) < props.count) {
        tsz_shape_prop *prop = &props.items[chosen_prop(bench)];
        bool changed = bench->focus.mode != SHAPE_PROP && detail_palette(bench, shape);
        prop->detail = changed ? bench->focus.detail : prop->detail;
        changed |= edit_floats(bench, "at", prop->at, 2);
        changed |= edit_floats(bench, "scale", &prop->scale, 1);
        changed |= edit_floats(bench, "rotation", &prop->rotation, 1);
        if (changed) {
            write_props(bench, shape, &props);
        }
    }
    free(props.items);
}
