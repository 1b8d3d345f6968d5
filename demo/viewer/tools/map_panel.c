// A map's palette, terrains and numbers.
#include <stdio.h>

#include "viewer/queries.h"
#include "viewer/tools/map_tool.h"
#include "viewer/workbench/picker.h"

enum { PALETTE_COLUMNS = 6, MAX_TERRAINS_LISTED = 32 };
enum { MAX_PROPERTIES_LISTED = 4 };

tsz_tile tile_of(workbench *bench, tsz_tileset tileset, uint32_t number)
{
    tsz_tile tile = {.struct_size = sizeof tile};
    tsz_tileset_get_tile(bench->scene, tileset, number, &tile);
    return tile;
}

void tile_size_of(workbench *bench, tsz_tileset tileset, uint32_t number, uint32_t size[2])
{
    const tsz_tile tile = tile_of(bench, tileset, number);
    tsz_tileset_desc desc = {.struct_size = sizeof desc};
    tsz_tileset_get_desc(bench->scene, tileset, &desc);
    for (int axis = 0; axis < 2; axis++) {
        size[axis] = tile.size[axis] ? tile.size[axis] : desc.tile_size[axis];
    }
}

// An autotile is shown by the first tile of its block, which in most layouts is the one that stands alone.
static void palette_cell(workbench *bench, tsz_tilemap map, tsz_tileset tileset, uint32_t number, box area)
{
    ui *ui = &bench->ui;
    focus *focus = &bench->focus;
    bool chosen = focus->mode != MAP_SELECT && (focus->brush & TSZ_CELL_TILE_MASK) == number;
    const tsz_tile tile = tile_of(bench, tileset, number);
    uint32_t region[4] = {tile.at[0], tile.at[1]};
    tile_size_of(bench, tileset, number, &region[2]);
    const char *name = terrain_name(bench->scene, tileset, tile.terrain);
    if (palette_button(bench, area, &(swatch){tile.image, region, NULL}, chosen, name)) {
        choose_brush(bench, map, number);
        focus->mode = chosen ? MAP_SELECT : focus->mode;
    }
    if (number <= 9) {
        box corner = {area.x + area.width - 14, area.y + area.height - 15, 12, 13};
        sketch_fill(&ui->sketch, corner, 3, COLOR_INK);
        sketch_text(&ui->sketch, corner, ALIGN_CENTER, (char[]){(char)('0' + number), '\0'}, 9, COLOR_TEXT);
    }
}

static void palette(workbench *bench, tsz_tilemap map, tsz_tileset tileset)
{
    ui *ui = &bench->ui;
    focus *focus = &bench->focus;
    uint32_t count = part_count(bench->scene, map, TSZ_MAP_PART_TILE);
    uint32_t first = page_turner(ui, &focus->palette_page, count, PALETTE_PAGE);
    box row = {0};
    for (uint32_t i = first; i < count && i < first + PALETTE_PAGE; i++) {
        row = i % PALETTE_COLUMNS ? row : ui_row(ui, THUMBNAIL_SIDE + 8);
        palette_cell(bench, map, tileset, i + 1, ui_split(row, i % PALETTE_COLUMNS, PALETTE_COLUMNS));
    }
    tsz_image image = 0;
    if (picker_button(bench, ui_row(ui, ROW_HEIGHT), "+ Tiles from an image…", TSZ_KIND_IMAGE, &image)) {
        tile_dialog_take_image(bench, image);
    }
    double reach = focus->brush_reach;
    ui_number(ui, ui_labelled_row(ui, "reach", "[ and ]: the cells that it paints beyond the one under the pointer."),
              &reach, 0, MAX_BRUSH_REACH, true);
    focus->brush_reach = (int)reach;
}

static void describe_properties(workbench *bench, tsz_tileset tileset, uint32_t terrain, char text[ENTRY_SIZE])
{
    const char *names[MAX_PROPERTIES_LISTED];
    uint32_t count = 0;
    tsz_map_property_list(bench->scene, tileset, TSZ_MAP_PART_TERRAIN, terrain, names, COUNT_OF(names), &count);
    int length = 0;
    for (uint32_t i = 0; i < count && i < COUNT_OF(names) && length < ENTRY_SIZE; i++) {
        tsz_map_property property = {.struct_size = sizeof property};
        tsz_map_property_get(bench->scene, tileset, TSZ_MAP_PART_TERRAIN, terrain, names[i], &property);
        char number[32];
        snprintf(number, sizeof number, "%g", property.number);
        length += snprintf(text + length, (size_t)(ENTRY_SIZE - length), "%s%s %s", i ? ", " : "", names[i],
                           property.type < TSZ_MAP_PROPERTY_FLOAT && property.text ? property.text : number);
    }
}

// The key to the overlay's colours.
static void terrain_list(workbench *bench, tsz_tileset tileset, uint32_t count)
{
    ui *ui = &bench->ui;
    uint32_t first = page_turner(ui, &bench->focus.list_places[TERRAIN_SLOT], count, MAX_TERRAINS_LISTED);
    for (uint32_t terrain = first + 1; terrain <= count && terrain <= first + MAX_TERRAINS_LISTED; terrain++) {
        box row = ui_row(ui, ROW_HEIGHT - 4);
        box dot = box_take_left(&row, 18);
        sketch_disc(&ui->sketch, (point){dot.x + 6, dot.y + dot.height / 2}, 4.5f, color_of_index(terrain));
        sketch_text(&ui->sketch, box_take_left(&row, LABEL_WIDTH - dot.width), ALIGN_LEFT,
                    terrain_name(bench->scene, tileset, terrain), TEXT_SIZE, COLOR_TEXT);
        char properties[ENTRY_SIZE] = "";
        describe_properties(bench, tileset, terrain, properties);
        sketch_text(&ui->sketch, row, ALIGN_LEFT, properties, TEXT_SIZE, COLOR_LABEL);
    }
}

void map_panel(workbench *bench, tsz_tilemap map)
{
    ui *ui = &bench->ui;
    tsz_tilemap_desc desc = map_desc(bench->scene, map);
    if (ui_section(ui, "Paint", true)) {
        palette(bench, map, desc.tileset);
    }
    layer_sections(bench, map);
    object_section(bench, map);
    uint32_t terrains = part_count(bench->scene, map, TSZ_MAP_PART_TERRAIN);
    if (terrains && ui_section(ui, "Terrain map", true)) {
        terrain_list(bench, desc.tileset, terrains);
    }
    if (ui_section(ui, "Map", false) && edit_fields(bench, "tsz_tilemap_desc", &desc)) {
        session_edit(bench, tsz_tilemap_set_desc(bench->scene, map, &desc));
    }
}
