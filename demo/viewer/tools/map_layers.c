// A map's layers in the panel.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "viewer/queries.h"
#include "viewer/tools/map_tool.h"
#include "viewer/workbench/picker.h"

static const struct {
    const char *icon;
    const char *name;
} types[] = {
    [TSZ_TILEMAP_LAYER_TILES] = {"▦", "tiles"},     [TSZ_TILEMAP_LAYER_IMAGE] = {"▣", "image"},
    [TSZ_TILEMAP_LAYER_OBJECTS] = {"⚑", "objects"}, [TSZ_TILEMAP_LAYER_NUMBERS] = {"№", "numbers"},
    [TSZ_TILEMAP_LAYER_COLORS] = {"◐", "colours"},
};

tsz_tilemap_layer layer_of(workbench *bench, tsz_tilemap map, uint32_t index)
{
    tsz_tilemap_layer layer = {.struct_size = sizeof layer};
    tsz_tilemap_get_layer(bench->scene, map, index, &layer);
    return layer;
}

bool layer_takes_paint(workbench *bench, tsz_tilemap map, uint32_t index)
{
    return tsz_tilemap_get_cell(bench->scene, map, index, 0, 0, &(tsz_cell){0}) == TSZ_OK;
}

bool copy_properties(workbench *bench, tsz_tilemap map, uint32_t part, uint32_t from, uint32_t to)
{
    uint32_t count = 0;
    tsz_map_property_list(bench->scene, map, part, from, NULL, 0, &count);
    const char **names = allocate(count, sizeof *names);
    tsz_map_property_list(bench->scene, map, part, from, names, count, &count);
    bool copied = true;
    for (uint32_t i = 0; i < count && copied; i++) {
        tsz_map_property property = {.struct_size = sizeof property};
        tsz_map_property_get(bench->scene, map, part, from, names[i], &property);
        copied = session_edit(bench, tsz_map_property_set(bench->scene, map, part, to, &property));
    }
    free(names);
    return copied;
}

static bool copy_cells(workbench *bench, tsz_tilemap map, uint32_t from, uint32_t to)
{
    const tsz_tilemap_desc desc = map_desc(bench->scene, map);
    tsz_cell *cells = allocate(desc.size[0], sizeof *cells);
    bool copied = true;
    for (uint32_t i = 0; i < desc.size[1] && copied; i++) {
        const int32_t row = desc.first_cell[1] + (int32_t)i;
        if (tsz_tilemap_get_cells(bench->scene, map, from, desc.first_cell[0], row, desc.size[0], 1, cells) != TSZ_OK) {
            break; // The layer has no cells.
        }
        copied = session_edit(
            bench, tsz_tilemap_set_cells(bench->scene, map, to, desc.first_cell[0], row, desc.size[0], 1, cells));
    }
    free(cells);
    return copied;
}

static void choose_layer(workbench *bench, tsz_tilemap map, uint32_t index)
{
    bench->focus.mode = layer_takes_paint(bench, map, index) ? bench->focus.mode : MAP_SELECT;
    bench->focus.layer = index;
    bench->focus.layer_chosen = true;
    bench->focus.handle = NO_HANDLE;
}

// Puts a layer above the chosen one, under a name that no other has. With `copy` it gets all that the chosen one holds.
static void insert_layer(workbench *bench, tsz_tilemap map, tsz_tilemap_layer layer, bool copy)
{
    const uint32_t chosen = bench->focus.layer;
    const char *stem = layer.name && *layer.name ? layer.name : types[layer.type].name;
    char name[ENTRY_SIZE];
    uint32_t added;
    snprintf(name, sizeof name, "%.200s", stem);
    for (uint32_t number = 2; tsz_tilemap_find_layer(bench->scene, map, name, &added) == TSZ_OK; number++) {
        snprintf(name, sizeof name, "%.200s %" PRIu32, stem, number);
    }
    layer.name = name;
    layer.order = layer_of(bench, map, chosen).order;
    if (!session_edit(bench, tsz_tilemap_add_layer(bench->scene, map, &layer, &added))) {
        return;
    }
    if (copy && !(copy_cells(bench, map, chosen, added) && copy_objects(bench, map, chosen, added) &&
                  copy_properties(bench, map, TSZ_MAP_PART_LAYER, chosen, added))) {
        tsz_tilemap_remove_layer(bench->scene, map, added);
        return;
    }
    const uint32_t place = chosen < added ? chosen + 1 : added;
    session_edit(bench, tsz_tilemap_move_layer(bench->scene, map, added, place));
    choose_layer(bench, map, place);
}

// Orders outrank places in the list, so the layer takes its neighbour's order where its own would hold it back.
static void move_layer(workbench *bench, tsz_tilemap map, uint32_t from, uint32_t to)
{
    tsz_tilemap_layer layer = layer_of(bench, map, from);
    const int32_t passed = layer_of(bench, map, to).order;
    if (to > from ? layer.order < passed : layer.order > passed) {
        layer.order = passed;
        session_edit(bench, tsz_tilemap_set_layer(bench->scene, map, from, &layer));
    }
    session_edit(bench, tsz_tilemap_move_layer(bench->scene, map, from, to));
}

static void describe_layer(workbench *bench, const void *context, uint32_t index, list_row *row)
{
    const tsz_tilemap_layer layer = layer_of(bench, *(const tsz_tilemap *)context, index);
    row->icon = types[layer.type].icon;
    row->name = layer.name;
    row->can_hide = true;
    row->visible = layer.visible;
    snprintf(row->label, sizeof row->label, "%s", *layer.name ? layer.name : types[layer.type].name);
    snprintf(row->detail, sizeof row->detail, "%" PRIu32, index + 1);
}

// Opens above the list after Add.
static void type_buttons(workbench *bench, tsz_tilemap map)
{
    const box row = ui_labelled_row(&bench->ui, "new layer of", NULL);
    const box room = {row.x - 24, row.y, row.width + 24, row.height};
    for (uint32_t type = 0; type <= TSZ_TILEMAP_LAYER_OBJECTS; type++) {
        if (ui_button(&bench->ui, ui_split(room, type, 3), types[type].name, BUTTON_PRIMARY, NULL)) {
            tsz_tilemap_layer layer;
            tsz_tilemap_layer_init(&layer, sizeof layer);
            layer.type = type;
            insert_layer(bench, map, layer, false);
            bench->focus.adding_layer = false;
        }
    }
}

static void layer_list(workbench *bench, tsz_tilemap map)
{
    focus *focus = &bench->focus;
    char name[ENTRY_SIZE];
    const list_view view = {
        .count = part_count(bench->scene, map, TSZ_MAP_PART_LAYER),
        .chosen = focus->layer,
        .slot = LAYER_SLOT,
        .add_tip = "A layer of tiles, an image or objects, above the chosen one.",
        .last_on_top = true,
        .describe = describe_layer,
        .context = &map,
        .new_name = name,
    };
    if (focus->adding_layer) {
        type_buttons(bench, map);
        ui_scope(&bench->ui, "layer list", 0);
    }
    const list_edit edit = list_rows(bench, &view);
    tsz_tilemap_layer layer = layer_of(bench, map, edit.index);
    switch (edit.action) {
    case LIST_KEEP:
        return;
    case LIST_ADD:
        focus->adding_layer = !focus->adding_layer;
        return;
    case LIST_TOGGLE:
    case LIST_RENAME:
        layer.visible ^= edit.action == LIST_TOGGLE;
        layer.name = edit.action == LIST_RENAME ? name : layer.name;
        session_edit(bench, tsz_tilemap_set_layer(bench->scene, map, edit.index, &layer));
        return;
    case LIST_DUPLICATE:
        insert_layer(bench, map, layer, true);
        return;
    case LIST_MOVE:
        move_layer(bench, map, edit.index, edit.to);
        break;
    case LIST_DELETE:
        session_edit(bench, tsz_tilemap_remove_layer(bench->scene, map, edit.index));
        break;
    case LIST_CHOOSE:
        break;
    }
    choose_layer(bench, map, list_chosen_after(edit, part_count(bench->scene, map, TSZ_MAP_PART_LAYER)));
}

void layer_sections(workbench *bench, tsz_tilemap map)
{
    ui *ui = &bench->ui;
    uint32_t *chosen = &bench->focus.layer;
    const uint32_t count = part_count(bench->scene, map, TSZ_MAP_PART_LAYER);
    *chosen = *chosen < count ? *chosen : count - (count > 0);
    const bool open = ui_section(ui, "Map layers", true);
    if (open) {
        layer_list(bench, map);
    }
    tsz_tilemap_layer layer = layer_of(bench, map, *chosen);
    if (!layer.name) {
        return;
    }
    char name[ENTRY_SIZE];
    snprintf(name, sizeof name, "%s", layer.name);
    bool changed = open && ui_text(ui, ui_labelled_row(ui, "name", "What the game finds the layer by."), name);
    layer.name = changed ? name : layer.name;
    changed |= open && layer.type == TSZ_TILEMAP_LAYER_IMAGE &&
               picker_field(bench, ui_labelled_row(ui, "image", NULL), TSZ_KIND_IMAGE, &layer.image);
    changed |= ui_section(ui, "Chosen layer", false) && edit_fields(bench, "tsz_tilemap_layer", &layer);
    if (changed) {
        session_edit(bench, tsz_tilemap_set_layer(bench->scene, map, *chosen, &layer));
    }
}
