// The tactics scene at night. A shader lights it with the braziers and the units' torches, one layer of colours is the
// fog of war and another the knight's movement range, and a second shader dissolves the beam.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <json.h>

#include "viewer/options.h"
#include "viewer/queries.h"
#include "viewer/tour/route.h"
#include "viewer/tour/tour.h"

enum { TORCH_LIMIT = 12, UNIT_COUNT = 2, FOG_ORDER = 9, MOVES = 4 };

// In cells.
static const double clear_sight = 5;
static const double last_sight = 10;
static const double torch_reach = 6;
static const double brazier_reach = 4.5;

static const double dissolve_seconds = 7;
static const uint8_t fog_color[4] = {4, 6, 18, 185};
static const uint8_t range_color[4] = {90, 170, 255, 110};

// The shader of this name, which is loaded from beside the scene if it is not there yet. 0 if that fails.
static tsz_shader reach_shader(const show *show, tsz_scene *scene, const char *name)
{
    tsz_shader shader = find_object(scene, TSZ_KIND_SHADER, name);
    char path[PATH_SIZE];
    tour_scene_path(show->stop, path);
    size_t folder = (size_t)(file_name(path) - path);
    if (!shader && snprintf(path + folder, PATH_SIZE - folder, "%s.glsl", name) < (int)(PATH_SIZE - folder)) {
        json_object *file = json_object_new_object();
        json_object_object_add(file, "file", json_object_new_string(path));
        tsz_load_options options = options_for_load();
        tsz_scene_add_json(scene, TSZ_KIND_SHADER, json_object_to_json_string(file), &options, &shader);
        json_object_put(file);
        tsz_object_set_name(scene, shader, name);
    }
    return shader;
}

static uint32_t reach_color_layer(tsz_scene *scene, tsz_tilemap stage, const char *name, int32_t order, uint32_t edges)
{
    uint32_t index = 0;
    if (tsz_tilemap_find_layer(scene, stage, name, &index) != TSZ_OK) {
        tsz_tilemap_layer layer;
        tsz_tilemap_layer_init(&layer, sizeof layer);
        layer.type = TSZ_TILEMAP_LAYER_COLORS;
        layer.name = name;
        layer.order = order;
        layer.tint_edges = edges;
        layer.transient = 1;
        tsz_tilemap_add_layer(scene, stage, &layer, &index);
    }
    return index;
}

// NOLINTNEXTLINE(misc-no-recursion): it goes only as deep as there are moves.
static void mark_range(const cost_grid *grid, int column, int row, double moves, uint8_t (*range)[4])
{
    if (column < 0 || row < 0 || column >= grid->columns || row >= grid->rows) {
        return;
    }
    size_t cell = (size_t)row * (size_t)grid->columns + (size_t)column;
    moves -= fmax(grid->costs[cell], 1);
    for (int side = 0; side < 4 && moves >= 0; side++) {
        memcpy(range[cell], range_color, sizeof range_color);
        mark_range(grid, column + (side == 0) - (side == 1), row + (side == 2) - (side == 3), moves, range);
    }
}

static void tint_cells(tsz_scene *scene, tsz_tilemap stage, const cost_grid *grid, const vector units[UNIT_COUNT])
{
    size_t count = (size_t)grid->columns * (size_t)grid->rows;
    uint8_t(*fog)[4] = allocate(2 * count, sizeof *fog);
    uint8_t(*range)[4] = fog + count;
    for (size_t i = 0; i < count; i++) {
        size_t row = i / (size_t)grid->columns;
        vector cell = {(double)(i % (size_t)grid->columns), (double)row, 0};
        double distance = fmin(vector_distance(cell, units[0]), vector_distance(cell, units[1]));
        memcpy(fog[i], fog_color, sizeof fog_color);
        fog[i][3] = (uint8_t)(fog_color[3] * clamp((distance - clear_sight) / (last_sight - clear_sight), 0, 1));
        memset(range[i], 0, sizeof range_color);
    }
    mark_range(grid, (int)lround(units[0].x), (int)lround(units[0].y), MOVES, range);
    const tsz_tilemap_desc desc = map_desc(scene, stage);
    for (int i = 0; i < 2; i++) {
        uint32_t layer = i == 0 ? reach_color_layer(scene, stage, "fog", FOG_ORDER, TSZ_TILEMAP_TINT_EDGES_SMOOTH)
                                : reach_color_layer(scene, stage, "range", 0, TSZ_TILEMAP_TINT_EDGES_HARD);
        tsz_tilemap_set_tints(scene, stage, layer, desc.first_cell[0], desc.first_cell[1], (uint32_t)grid->columns,
                              (uint32_t)grid->rows, i == 0 ? fog[0] : range[0]);
    }
    free(fog);
}

static void light_torches(tsz_scene *scene, tsz_shader night, tsz_tilemap stage, const cost_grid *grid,
                          const vector units[UNIT_COUNT])
{
    const tsz_tilemap_desc desc = map_desc(scene, stage);
    uint32_t brazier = UINT32_MAX;
    tsz_tileset_find_terrain(scene, desc.tileset, "brazier", &brazier);
    double torches[TORCH_LIMIT][3] = {{0}};
    int count = 0;
    for (int i = -UNIT_COUNT; i < grid->columns * grid->rows && count < TORCH_LIMIT; i++) {
        int row = i / grid->columns;
        uint32_t terrain = 0;
        tsz_tilemap_get_terrain(scene, stage, desc.first_cell[0] + i % grid->columns, desc.first_cell[1] + row,
                                &terrain);
        if (i < 0 || terrain == brazier) {
            vector at = cost_grid_to_world(grid, i < 0 ? units[i + UNIT_COUNT] : (vector){i % grid->columns, row, 0});
            at.z = (i < 0 ? torch_reach : brazier_reach) * vector_length(grid->axes[0]);
            vector_store(at, torches[count++]);
        }
    }
    tsz_shader_set_uniform(scene, night, "torches", torches[0], 3 * TORCH_LIMIT);
}

void play_night(const show *show, tsz_scene *scene, tsz_camera *camera, double time)
{
    (void)camera;
    tsz_tilemap stage = find_object(scene, TSZ_KIND_TILEMAP, "stage");
    if (!stage) {
        return;
    }
    cost_grid grid = cost_grid_read(scene, stage);
    vector units[UNIT_COUNT];
    play_patrols(show, scene, &grid, time, units);
    tint_cells(scene, stage, &grid, units);

    tsz_scene_settings settings = settings_of(scene);
    settings.shader = reach_shader(show, scene, "night");
    memcpy(settings.background, (float[4]){0.01f, 0.02f, 0.05f, 1}, sizeof settings.background);
    tsz_scene_set_settings(scene, &settings);
    light_torches(scene, settings.shader, stage, &grid, units);
    cost_grid_free(&grid);

    const double dissolve = reach_shader(show, scene, "dissolve");
    const double amount = 0.4 - 0.4 * cos(2 * PI * time / dissolve_seconds);
    tsz_object_set_value(scene, find_object(scene, TSZ_KIND_BEAM, "link"), "shader", &dissolve, 1);
    tsz_shader_set_uniform(scene, (tsz_shader)dissolve, "amount", &amount, 1);
}
