// The numbers of a shape, of its chosen node and of its design.
#include <stdio.h>

#include "viewer/queries.h"
#include "viewer/tools/shape_tool.h"

tsz_shape_desc shape_desc_of(workbench *bench, tsz_shape shape)
{
    tsz_shape_desc desc = {.struct_size = sizeof desc};
    tsz_shape_get_desc(bench->scene, shape, &desc);
    return desc;
}

void switch_design(workbench *bench, tsz_shape shape)
{
    tsz_shape_design design = shape_desc_of(bench, shape).design;
    tsz_shape_design next = design_after(bench->scene, design, 1);
    if (next == design) {
        session_notify(bench, "The scene has no other design. Drop a design file here to use it.");
    } else if (session_edit(bench, replace_design(bench->scene, design, next))) {
        bench->show.user_designs = true;
    }
}

static void node_section(workbench *bench, tsz_shape shape)
{
    ui *ui = &bench->ui;
    uint32_t index = (uint32_t)bench->focus.handle;
    tsz_shape_node node;
    if (bench->focus.handle == NO_HANDLE || bench->focus.part >= PART_COUNT ||
        tsz_shape_get_node(bench->scene, shape, index, &node) != TSZ_OK || !ui_section(ui, "Node", true)) {
        return;
    }
    bool changed = edit_choice(ui, ui_labelled_row(ui, "type", NULL), "broken|linear|smooth|automatic", &node.type);
    changed |= edit_floats(bench, "at", node.at, 2);
    changed |= edit_floats(bench, "in", node.handle_in, 2);
    changed |= edit_floats(bench, "out", node.handle_out, 2);
    double variant = node.variant;
    changed |= ui_number(ui, ui_labelled_row(ui, "variant", "Chooses the art from this node to the next."), &variant, 0,
                         TSZ_SHAPE_VARIANT_LIMIT, true);
    node.variant = (uint32_t)variant;
    if (changed) {
        session_edit(bench, tsz_shape_set_node(bench->scene, shape, index, &node));
    }
}

// The four lists differ only in their names.
#define READ_DESIGN_LIST(title, noun, limit, slot)                                                                     \
    tsz_shape_##noun noun##s[limit];                                                                                   \
    tsz_shape_##noun##_init(noun##s, sizeof noun##s[0]);                                                               \
    edited_list noun##_list = {title, "tsz_shape_" #noun, noun##s, sizeof noun##s[0], 0, limit, slot,                  \
                               true,  (slot) == 0,        {0}};                                                        \
    tsz_shape_design_get_##noun##s(bench->scene, design, noun##s, limit, &noun##_list.count)

#define WRITE_DESIGN_LIST(noun)                                                                                        \
    session_edit(bench, tsz_shape_design_set_##noun##s(bench->scene, design, noun##s, noun##_list.count))

// Edges and corners stay with their layer, and go if it does.
#define FOLLOW_LAYERS(noun)                                                                                            \
    for (uint32_t i = noun##_list.count; i--;) {                                                                       \
        if (!list_follow(layer_list.edit, &noun##s[i].layer)) {                                                        \
            list_apply((list_edit){LIST_DELETE, i, i}, noun##s, sizeof noun##s[0], &noun##_list.count);                \
        }                                                                                                              \
    }

static void design_sections(workbench *bench, tsz_shape_design design)
{
    READ_DESIGN_LIST("Layers", layer, TSZ_SHAPE_LAYER_LIMIT, 0);
    READ_DESIGN_LIST("Edges", edge, TSZ_SHAPE_ART_LIMIT, 1);
    READ_DESIGN_LIST("Corners", corner, TSZ_SHAPE_ART_LIMIT, 2);
    READ_DESIGN_LIST("Details", detail, TSZ_SHAPE_ART_LIMIT, 3);
    if (edit_list(bench, &layer_list, true)) {
        // Art may never be without its layer, so a layer is deleted last and added first.
        const bool deleted = layer_list.edit.action == LIST_DELETE;
        if ((deleted || WRITE_DESIGN_LIST(layer)) && layer_list.edit.action != LIST_KEEP) {
            FOLLOW_LAYERS(edge)
            FOLLOW_LAYERS(corner)
            WRITE_DESIGN_LIST(edge);
            WRITE_DESIGN_LIST(corner);
        }
        if (deleted) {
            WRITE_DESIGN_LIST(layer);
        }
    }
    if (edit_list(bench, &edge_list, false)) {
        WRITE_DESIGN_LIST(edge);
    }
    if (edit_list(bench, &corner_list, false)) {
        WRITE_DESIGN_LIST(corner);
    }
    if (edit_list(bench, &detail_list, false) && WRITE_DESIGN_LIST(detail)) {
        follow_details(bench, design, detail_list.edit);
    }
    tsz_shape_design_desc desc = {.struct_size = sizeof desc};
    tsz_shape_design_get_desc(bench->scene, design, &desc);
    if (ui_section(&bench->ui, "Design", false) && edit_fields(bench, "tsz_shape_design_desc", &desc)) {
        session_edit(bench, tsz_shape_design_set_desc(bench->scene, design, &desc));
    }
}

void shape_panel(workbench *bench, tsz_shape shape)
{
    ui *ui = &bench->ui;
    tsz_shape_desc desc = shape_desc_of(bench, shape);
    tsz_shape_design design = desc.design;
    next_prop_section(bench, shape);
    if (ui_section(ui, "Shape", true)) {
        double area = 0;
        char text[ENTRY_SIZE];
        tsz_shape_get_area(bench->scene, shape, TSZ_SHAPE_COLLIDER, &area);
        snprintf(text, sizeof text, "%.5g", area);
        ui_readout(ui, "area", text);
        if (edit_fields(bench, "tsz_shape_desc", &desc) &&
            session_edit(bench, tsz_shape_set_desc(bench->scene, shape, &desc))) {
            bench->show.user_designs |= desc.design != design;
        }
    }
    outline_section(bench, shape);
    node_section(bench, shape);
    prop_section(bench, shape);
    design = shape_desc_of(bench, shape).design;
    if (design) {
        design_sections(bench, design);
    }
}
