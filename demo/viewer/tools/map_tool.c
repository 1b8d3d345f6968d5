// Tile maps: the brush.
#include "viewer/tools/map_tool.h"

#include <stdlib.h>

#include "viewer/queries.h"

enum { MAX_CELLS_SEARCHED_ACROSS = 256, MAX_STROKE_CELLS = 2 * TSZ_TILEMAP_SIDE_LIMIT };

static cell_range brush_range(workbench *bench, tsz_tilemap map, const int32_t cell[2], int reach)
{
    cell_range range;
    for (int axis = 0; axis < 2; axis++) {
        range.low[axis] = (int32_t)clamp((double)cell[axis] - reach, INT32_MIN, INT32_MAX);
        range.high[axis] = (int32_t)clamp((double)cell[axis] + reach + 1, INT32_MIN, INT32_MAX);
    }
    return range_within_map(bench, map, range);
}

static bool is_empty(cell_range range)
{
    return range.low[0] == range.high[0] || range.low[1] == range.high[1];
}

static pick hit_test_map(workbench *bench, tsz_tilemap map)
{
    int32_t cell[2];
    return cell_at(bench, map, bench->input.pointer, cell) && !is_empty(brush_range(bench, map, cell, 0)) ? PICK_AREA
                                                                                                          : PICK_NONE;
}

static bool layer_has_tile(workbench *bench, tsz_tilemap map, uint32_t layer, cell_range range, uint32_t tile)
{
    int32_t across = 1 + (range.high[0] - range.low[0]) / MAX_CELLS_SEARCHED_ACROSS;
    int32_t down = 1 + (range.high[1] - range.low[1]) / MAX_CELLS_SEARCHED_ACROSS;
    for (int32_t row = range.low[1]; row < range.high[1]; row += down) {
        for (int32_t column = range.low[0]; column < range.high[0]; column += across) {
            tsz_cell cell = 0;
            tsz_tilemap_get_cell(bench->scene, map, layer, column, row, &cell);
            if ((cell & TSZ_CELL_TILE_MASK) == tile) {
                return true;
            }
        }
    }
    return false;
}

void choose_brush(workbench *bench, tsz_tilemap map, uint32_t tile)
{
    focus *focus = &bench->focus;
    focus->painting = true;
    focus->brush = tile;
    cell_range range = range_in_view(bench, map);
    for (uint32_t layer = part_count(bench->scene, map, TSZ_MAP_PART_LAYER); !focus->layer_chosen && layer--;) {
        if (layer_of(bench, map, layer).type != TSZ_TILEMAP_LAYER_TILES) {
            continue;
        }
        if (layer_has_tile(bench, map, layer, range, tile)) {
            focus->layer = layer;
            return;
        }
    }
    // A tile that is nowhere yet goes on top, where it is seen.
    for (uint32_t layer = 0; !focus->layer_chosen && layer < part_count(bench->scene, map, TSZ_MAP_PART_LAYER);
         layer++) {
        focus->layer = layer_of(bench, map, layer).type == TSZ_TILEMAP_LAYER_TILES ? layer : focus->layer;
    }
}

// Takes the topmost tile of a cell for the brush, with its layer.
static void pick_up_tile(workbench *bench, tsz_tilemap map, const int32_t at[2])
{
    for (uint32_t index = part_count(bench->scene, map, TSZ_MAP_PART_LAYER); index--;) {
        tsz_tilemap_layer layer = layer_of(bench, map, index);
        tsz_cell cell = 0;
        if (layer.type == TSZ_TILEMAP_LAYER_TILES && layer.visible &&
            tsz_tilemap_get_cell(bench->scene, map, index, at[0], at[1], &cell) == TSZ_OK && cell) {
            bench->focus.painting = true;
            bench->focus.brush = cell & ~(tsz_cell)TSZ_CELL_SHAPE_MASK;
            bench->focus.layer = index;
            return;
        }
    }
}

// Clears the terrain of the layers above the brush's, or grass painted over a lake would stay hidden under it.
static void erase_above(workbench *bench, tsz_tilemap map, cell_range range)
{
    tsz_tileset tileset = map_desc(bench->scene, map).tileset;
    if (!tile_of(bench, tileset, bench->focus.brush & TSZ_CELL_TILE_MASK).terrain) {
        return;
    }
    for (uint32_t index = bench->focus.layer + 1; index < part_count(bench->scene, map, TSZ_MAP_PART_LAYER); index++) {
        tsz_tilemap_layer layer = layer_of(bench, map, index);
        bool covers = layer.type == TSZ_TILEMAP_LAYER_TILES && layer.visible && layer.terrain;
        for (int32_t row = range.low[1]; covers && row < range.high[1]; row++) {
            for (int32_t column = range.low[0]; column < range.high[0]; column++) {
                tsz_cell cell = 0;
                tsz_tilemap_get_cell(bench->scene, map, index, column, row, &cell);
                if (cell && tile_of(bench, tileset, cell & TSZ_CELL_TILE_MASK).terrain) {
                    session_edit(bench, tsz_tilemap_set_cell(bench->scene, map, index, column, row, 0));
                }
            }
        }
    }
}

static void stamp_brush(workbench *bench, tsz_tilemap map, const int32_t cell[2])
{
    cell_range range = brush_range(bench, map, cell, bench->focus.brush_reach);
    tsz_cell value = bench->input.buttons & BUTTON_RIGHT ? 0 : bench->focus.brush;
    bool painted = !is_empty(range) &&
                   session_edit(bench, tsz_tilemap_fill_cells(bench->scene, map, bench->focus.layer, range.low[0],
                                                              range.low[1], (uint32_t)(range.high[0] - range.low[0]),
                                                              (uint32_t)(range.high[1] - range.low[1]), value));
    if (painted && value && !bench->focus.layer_chosen) {
        erase_above(bench, map, range);
    }
}

static bool press_map(workbench *bench, tsz_tilemap map)
{
    const input *input = &bench->input;
    int32_t *cell = bench->focus.last_cell;
    if (input->pressed == BUTTON_MIDDLE || !cell_at(bench, map, input->pointer, cell)) {
        return false;
    }
    if (input->modifiers & GLFW_MOD_CONTROL) {
        pick_up_tile(bench, map, cell);
        return true;
    }
    if (bench->focus.painting) {
        stamp_brush(bench, map, cell);
    }
    return bench->focus.painting;
}

// Steps along one axis at a time, since autotiles that meet only at a corner do not join.
static void drag_map(workbench *bench, tsz_tilemap map)
{
    int32_t *cell = bench->focus.last_cell;
    int32_t end[2];
    if (!bench->focus.painting || (bench->input.modifiers & GLFW_MOD_CONTROL) ||
        !cell_at(bench, map, bench->input.pointer, end)) {
        return;
    }
    const int64_t span[2] = {llabs((int64_t)end[0] - cell[0]), llabs((int64_t)end[1] - cell[1])};
    int64_t taken[2] = {0, 0};
    while (taken[0] + taken[1] < span[0] + span[1] && span[0] + span[1] <= MAX_STROKE_CELLS) {
        int axis = (2 * taken[0] + 1) * span[1] < (2 * taken[1] + 1) * span[0] ? 0 : 1;
        cell[axis] += end[axis] > cell[axis] ? 1 : -1;
        taken[axis]++;
        stamp_brush(bench, map, cell);
    }
    cell[0] = end[0];
    cell[1] = end[1];
}

static void key_map(workbench *bench, tsz_tilemap map)
{
    input *input = &bench->input;
    focus *focus = &bench->focus;
    uint32_t tiles = part_count(bench->scene, map, TSZ_MAP_PART_TILE);
    for (uint32_t tile = 1; tile <= 9 && tile <= tiles; tile++) {
        if (input_take_key(input, GLFW_KEY_0 + (int)tile)) {
            choose_brush(bench, map, tile);
        }
    }
    if (input_take_key(input, GLFW_KEY_B) && tiles) {
        focus->painting = !focus->painting;
        if (focus->painting && !focus->brush) {
            choose_brush(bench, map, 1);
        }
    }
    int change = input_take_key(input, GLFW_KEY_RIGHT_BRACKET) - input_take_key(input, GLFW_KEY_LEFT_BRACKET);
    focus->brush_reach = (int)clamp(focus->brush_reach + change, 0, MAX_BRUSH_REACH);
}

static void sketch_map_handles(workbench *bench, tsz_tilemap map)
{
    cell_range whole = range_within_map(bench, map, (cell_range){{INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX}});
    sketch_range(bench, map, whole, color_with_alpha(COLOR_ACCENT, 0xb0));
    int32_t cell[2];
    if (bench->focus.painting && !bench->ui.over_panel && cell_at(bench, map, bench->input.pointer, cell)) {
        cell_range range = brush_range(bench, map, cell, bench->focus.brush_reach);
        if (!is_empty(range)) {
            sketch_range(bench, map, range, COLOR_WHITE);
        }
    }
}

static const hint hints[] = {
    {"1 to 9", "choose a tile"},
    {"Drag", "paint"},
    {"Right drag", "erase"},
    {"B", "brush on or off"},
    {"Ctrl+click", "pick up a tile"},
    {"[  ]", "brush size"},
    {0},
};

const tool map_tool = {
    .icon = "▦",
    .hints = hints,
    .hit_test = hit_test_map,
    .panel = map_panel,
    .sketch_overlay = sketch_map_overlay,
    .sketch_handles = sketch_map_handles,
    .press = press_map,
    .drag = drag_map,
    .key = key_map,
};
