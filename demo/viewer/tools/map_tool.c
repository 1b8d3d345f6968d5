// Tile maps: the brush, the rectangle and the fill.
#include "viewer/tools/map_tool.h"

#include <stdio.h>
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

static cell_range whole_map(workbench *bench, tsz_tilemap map)
{
    return range_within_map(bench, map, (cell_range){{INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX}});
}

// From the cell that was pressed to the one that the pointer has reached.
static cell_range dragged_range(workbench *bench, tsz_tilemap map)
{
    const focus *focus = &bench->focus;
    cell_range range;
    for (int axis = 0; axis < 2; axis++) {
        range.low[axis] = (int32_t)fmin(focus->first_cell[axis], focus->last_cell[axis]);
        range.high[axis] = (int32_t)fmin(fmax(focus->first_cell[axis], focus->last_cell[axis]) + 1, INT32_MAX);
    }
    return range_within_map(bench, map, range);
}

static pick hit_test_map(workbench *bench, tsz_tilemap map)
{
    if (map == bench->selected && pointer_is_on_object(bench, map)) {
        return PICK_LINE;
    }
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
    focus->mode = focus->mode == MAP_SELECT ? MAP_BRUSH : focus->mode;
    focus->brush = tile;
    focus->handle = NO_HANDLE;
    focus->layer_chosen &= layer_takes_paint(bench, map, focus->layer);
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

// Finds a tile and a layer to paint with, if there are none yet or an undo has taken them away.
static void enter_map_mode(workbench *bench, tsz_tilemap map)
{
    focus *focus = &bench->focus;
    const uint32_t tiles = part_count(bench->scene, map, TSZ_MAP_PART_TILE);
    const uint32_t tile = focus->brush & TSZ_CELL_TILE_MASK;
    const bool has_tile = tile >= 1 && tile <= tiles;
    focus->handle = NO_HANDLE;
    if (focus->mode != MAP_SELECT && !tiles) {
        focus->mode = MAP_SELECT;
        session_notify(bench, "The map has no tiles yet. Drop an image here to make some.");
    } else if (focus->mode != MAP_SELECT && !(has_tile && layer_takes_paint(bench, map, focus->layer))) {
        choose_brush(bench, map, has_tile ? tile : 1);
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
            bench->focus.mode = bench->focus.mode == MAP_SELECT ? MAP_BRUSH : bench->focus.mode;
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

// The right button erases.
static bool paint_range(workbench *bench, tsz_tilemap map, cell_range range)
{
    tsz_cell value = (bench->input.buttons | bench->input.released) & BUTTON_RIGHT ? 0 : bench->focus.brush;
    bool painted = !is_empty(range) &&
                   session_edit(bench, tsz_tilemap_fill_cells(bench->scene, map, bench->focus.layer, range.low[0],
                                                              range.low[1], (uint32_t)(range.high[0] - range.low[0]),
                                                              (uint32_t)(range.high[1] - range.low[1]), value));
    if (painted && value && !bench->focus.layer_chosen) {
        erase_above(bench, map, range);
    }
    return painted;
}

static void stamp_brush(workbench *bench, tsz_tilemap map, const int32_t cell[2])
{
    paint_range(bench, map, brush_range(bench, map, cell, bench->focus.brush_reach));
}

// What a fill tells cells apart by, for all of the map: the terrain that is seen, or the chosen layer's tiles.
static uint32_t *read_kinds(workbench *bench, tsz_tilemap map, const tsz_tilemap_desc *desc, const int32_t cell[2])
{
    const int32_t *first = desc->first_cell;
    const size_t count = (size_t)desc->size[0] * desc->size[1];
    uint32_t *kinds = allocate(count, sizeof *kinds);
    uint32_t terrain = 0;
    tsz_tilemap_get_terrain(bench->scene, map, cell[0], cell[1], &terrain);
    if (terrain && !bench->focus.layer_chosen) {
        tsz_tilemap_get_terrains(bench->scene, map, first[0], first[1], desc->size[0], desc->size[1], kinds);
        return kinds;
    }
    tsz_tilemap_get_cells(bench->scene, map, bench->focus.layer, first[0], first[1], desc->size[0], desc->size[1],
                          kinds);
    for (size_t i = 0; i < count; i++) {
        kinds[i] &= TSZ_CELL_TILE_MASK;
    }
    return kinds;
}

// A scanline flood fill: each seed grows into a run of its row, which seeds the runs above and below it.
static void flood_fill(workbench *bench, tsz_tilemap map, const int32_t cell[2])
{
    const tsz_tilemap_desc desc = map_desc(bench->scene, map);
    const int32_t *first = desc.first_cell;
    const int32_t columns = (int32_t)desc.size[0];
    const int32_t cell_count = columns * (int32_t)desc.size[1];
    uint32_t *kinds = read_kinds(bench, map, &desc, cell);
    size_t capacity = 0;
    int32_t *seeds = grow(NULL, &capacity, 1, sizeof *seeds);
    seeds[0] = (cell[1] - first[1]) * columns + (cell[0] - first[0]);
    const uint32_t kind = kinds[seeds[0]];
    for (size_t count = 1; count > 0;) {
        int32_t start = seeds[--count];
        if (kinds[start] != kind) {
            continue;
        }
        while (start % columns > 0 && kinds[start - 1] == kind) {
            start--;
        }
        int32_t end = start;
        do {
            kinds[end++] = ~kind;
        } while (end % columns > 0 && kinds[end] == kind);
        const int32_t column = first[0] + start % columns;
        const int32_t row = first[1] + start / columns;
        if (!paint_range(bench, map, (cell_range){{column, row}, {column + (end - start), row + 1}})) {
            break;
        }
        for (int32_t step = -columns; step <= columns; step += 2 * columns) {
            for (int32_t i = start + step; i >= 0 && i < cell_count && i < end + step; i++) {
                if (kinds[i] == kind && (i == start + step || kinds[i - 1] != kind)) {
                    seeds = grow(seeds, &capacity, count + 1, sizeof *seeds);
                    seeds[count++] = i;
                }
            }
        }
    }
    free(seeds);
    free(kinds);
}

static bool press_map(workbench *bench, tsz_tilemap map)
{
    const input *input = &bench->input;
    focus *focus = &bench->focus;
    int32_t *cell = focus->last_cell;
    if (input->pressed == BUTTON_MIDDLE || !cell_at(bench, map, input->pointer, cell)) {
        return false;
    }
    focus->first_cell[0] = cell[0];
    focus->first_cell[1] = cell[1];
    focus->picking = input->modifiers & GLFW_MOD_CONTROL;
    if (focus->mode != MAP_SELECT) {
        enter_map_mode(bench, map);
    }
    if (focus->picking) {
        pick_up_tile(bench, map, cell);
    } else if (focus->mode == MAP_SELECT) {
        return press_object(bench, map);
    } else if (focus->mode == MAP_BRUSH) {
        stamp_brush(bench, map, cell);
    } else if (focus->mode == MAP_FILL && !is_empty(brush_range(bench, map, cell, 0))) {
        flood_fill(bench, map, cell);
    }
    return true;
}

// Steps along one axis at a time, since autotiles that meet only at a corner do not join.
static void draw_stroke(workbench *bench, tsz_tilemap map, int32_t cell[2], const int32_t end[2])
{
    const int64_t span[2] = {llabs((int64_t)end[0] - cell[0]), llabs((int64_t)end[1] - cell[1])};
    int64_t taken[2] = {0, 0};
    while (taken[0] + taken[1] < span[0] + span[1] && span[0] + span[1] <= MAX_STROKE_CELLS) {
        int axis = (2 * taken[0] + 1) * span[1] < (2 * taken[1] + 1) * span[0] ? 0 : 1;
        cell[axis] += end[axis] > cell[axis] ? 1 : -1;
        taken[axis]++;
        stamp_brush(bench, map, cell);
    }
}

static void drag_map(workbench *bench, tsz_tilemap map)
{
    focus *focus = &bench->focus;
    int32_t end[2];
    if (focus->picking || !cell_at(bench, map, bench->input.pointer, end)) {
        return;
    }
    if (focus->mode == MAP_SELECT) {
        drag_object(bench, map);
    } else if (focus->mode == MAP_BRUSH) {
        draw_stroke(bench, map, focus->last_cell, end);
    }
    focus->last_cell[0] = end[0];
    focus->last_cell[1] = end[1];
}

static void release_map(workbench *bench, tsz_tilemap map)
{
    if (bench->focus.mode == MAP_RECTANGLE && !bench->focus.picking) {
        paint_range(bench, map, dragged_range(bench, map));
    }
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
    // While the user paints, Delete must not take the whole map.
    if ((focus->handle != NO_HANDLE || focus->mode != MAP_SELECT) && take_delete_key(bench)) {
        delete_object(bench, map);
    }
    int change = input_take_key(input, GLFW_KEY_RIGHT_BRACKET) - input_take_key(input, GLFW_KEY_LEFT_BRACKET);
    focus->brush_reach = (int)clamp(focus->brush_reach + change, 0, MAX_BRUSH_REACH);
}

static void sketch_map_handles(workbench *bench, tsz_tilemap map)
{
    const focus *focus = &bench->focus;
    sketch_range(bench, map, whole_map(bench, map), color_with_alpha(COLOR_ACCENT, 0xb0));
    sketch_objects(bench, map);
    int32_t cell[2];
    if (focus->mode == MAP_SELECT || bench->ui.over_panel || !cell_at(bench, map, bench->input.pointer, cell)) {
        return;
    }
    const bool dragging = focus->mode == MAP_RECTANGLE && bench->mouse == MOUSE_ON_TOOL && !focus->picking;
    const cell_range range = dragging
                                 ? dragged_range(bench, map)
                                 : brush_range(bench, map, cell, focus->mode == MAP_BRUSH ? focus->brush_reach : 0);
    if (is_empty(range)) {
        return;
    }
    sketch_range(bench, map, range, bench->input.buttons & BUTTON_RIGHT ? COLOR_ERROR : COLOR_WHITE);
    if (dragging) {
        char size[32];
        snprintf(size, sizeof size, "%d × %d", range.high[0] - range.low[0], range.high[1] - range.low[1]);
        const ray ray = viewport_ray(&bench->viewport, bench->input.pointer);
        overlay_label(bench, vector_add(ray.origin, ray.direction), size, COLOR_TEXT);
    }
}

static const hint hints[] = {
    {"1 to 9", "choose a tile"},
    {"B  U  L", "brush, box, fill"},
    {"Ctrl+click", "pick up a tile"},
    {"Drag", "move an object"},
    {0},
};

static const hint brush_hints[] = {
    {"Drag", "paint"},           {"Right drag", "erase"},          {"[  ]", "size"},
    {"1 to 9", "choose a tile"}, {"Ctrl+click", "pick up a tile"}, {0},
};

static const hint rectangle_hints[] = {
    {"Drag", "paint"}, {"Right drag", "erase"}, {"1 to 9", "choose a tile"}, {"Ctrl+click", "pick up a tile"}, {0},
};

static const hint fill_hints[] = {
    {"Click", "fill"}, {"Right click", "erase"}, {"1 to 9", "choose a tile"}, {"Ctrl+click", "pick up a tile"}, {0},
};

static const mode modes[] = {
    [MAP_SELECT] = {"↖", "Select", GLFW_KEY_M, "moves objects and the camera", NULL},
    [MAP_BRUSH] = {"✎", "Brush", GLFW_KEY_B, "paints along a stroke", brush_hints},
    [MAP_RECTANGLE] = {"▭", "Box", GLFW_KEY_U, "paints a rectangle", rectangle_hints},
    [MAP_FILL] = {"◩", "Fill", GLFW_KEY_L, "paints all that is joined to a cell and like it", fill_hints},
    {0},
};

const tool map_tool = {
    .icon = "▦",
    .hints = hints,
    .modes = modes,
    .snaps = true,
    .hit_test = hit_test_map,
    .panel = map_panel,
    .sketch_overlay = sketch_map_overlay,
    .sketch_handles = sketch_map_handles,
    .press = press_map,
    .drag = drag_map,
    .release = release_map,
    .key = key_map,
    .enter_mode = enter_map_mode,
};
