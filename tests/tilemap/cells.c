// Cells, where they lie, and the terrain map.
#include <math.h>
#include <string.h>

#include "stage.h"

static uint32_t add_terrain_tile(stage *stage, const char *name)
{
    tsz_tile tile = tile_of(0, TSZ_TILE_LAYOUT_1X1);
    if (name) {
        assert_ok(stage->scene, tsz_tileset_add_terrain(stage->scene, stage->tileset, name, &tile.terrain));
    }
    return stage_add_tile(stage, tile);
}

static tsz_cell cell_at(stage *stage, uint32_t layer, int32_t column, int32_t row)
{
    tsz_cell cell;
    assert_ok(stage->scene, tsz_tilemap_get_cell(stage->scene, stage->map, layer, column, row, &cell));
    return cell;
}

enum { WIDTH = 75, HEIGHT = 40, FIRST = -16, LAYERS = 4 };

typedef struct model {
    tsz_cell cells[LAYERS][HEIGHT][WIDTH];
    tsz_tilemap_layer layers[LAYERS];
} model;

// Tiles 1 to 3 have terrains 1 to 3, and tile 4 has none.
static uint32_t modelled_terrain(const model *model, int x, int y)
{
    uint32_t terrain = 0;
    int32_t highest = INT32_MIN;
    for (int i = 0; i < LAYERS; i++) {
        const tsz_tilemap_layer *layer = &model->layers[i];
        uint32_t number = model->cells[i][y][x] & TSZ_CELL_TILE_MASK;
        if (layer->visible && layer->opacity > 0 && layer->terrain && number % 4 && layer->order >= highest) {
            terrain = number;
            highest = layer->order;
        }
    }
    return terrain;
}

static void edit_both(stage *stage, model *model, uint64_t *seed)
{
    uint32_t index = random_next(seed) % LAYERS;
    tsz_tilemap_layer *layer = &model->layers[index];
    layer->order = (int32_t)(random_next(seed) % 3) - 1;
    layer->visible = random_next(seed) % 5 != 0;
    layer->terrain = random_next(seed) % 5 != 0;
    layer->opacity = (float)(random_next(seed) % 5) / 4;
    stage_set_layer(stage, index, *layer);

    uint32_t columns = 1 + random_next(seed) % WIDTH;
    uint32_t rows = 1 + random_next(seed) % HEIGHT;
    uint32_t left = random_next(seed) % (WIDTH - columns + 1);
    uint32_t top = random_next(seed) % (HEIGHT - rows + 1);
    tsz_cell given[WIDTH * HEIGHT];
    for (uint32_t i = 0; i < columns * rows; i++) {
        given[i] = random_next(seed) % 5 | random_next(seed) % 32 * TSZ_CELL_FLIP_X |
                   random_next(seed) % 49 << TSZ_CELL_SHAPE_SHIFT;
        model->cells[index][top + i / columns][left + i % columns] = given[i];
    }
    assert_ok(stage->scene, tsz_tilemap_set_cells(stage->scene, stage->map, index, FIRST + (int32_t)left,
                                                  FIRST + (int32_t)top, columns, rows, given));
}

static void cells_read_back_and_terrain_is_the_topmost_that_is_shown(void **state)
{
    (void)state;
    static model model;
    static uint32_t read[HEIGHT][WIDTH];
    stage stage = stage_open(16, 16, WIDTH, HEIGHT, LAYERS);
    stage.desc.first_cell[0] = stage.desc.first_cell[1] = FIRST;
    stage_apply(&stage);
    for (int i = 0; i < 4; i++) {
        add_terrain_tile(&stage, (const char *[]){"grass", "water", "bridge", NULL}[i]);
        model.layers[i] = layer_of(TSZ_TILEMAP_LAYER_TILES);
    }
    uint64_t seed = 1;
    for (uint32_t round = 0; round < 100; round++) {
        edit_both(&stage, &model, &seed);
        assert_ok(stage.scene,
                  tsz_tilemap_get_cells(stage.scene, stage.map, round % LAYERS, FIRST, FIRST, WIDTH, HEIGHT, *read));
        assert_memory_equal(read, model.cells[round % LAYERS], sizeof read);
        assert_ok(stage.scene, tsz_tilemap_get_terrains(stage.scene, stage.map, FIRST, FIRST, WIDTH, HEIGHT, *read));
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            assert_int_equal(read[i / WIDTH][i % WIDTH], modelled_terrain(&model, i % WIDTH, i / WIDTH));
        }
    }
    stage_close(&stage);
}

static void a_fallen_bridge_shows_the_water_by_cell_and_by_position(void **state)
{
    (void)state;
    stage stage = stage_open(16, 16, 4, 4, 3);
    stage_fill(&stage, 1, add_terrain_tile(&stage, "water"));
    stage_set(&stage, 2, 2, 1, add_terrain_tile(&stage, "bridge"));
    assert_ok(stage.scene, tsz_tilemap_remove_layer(stage.scene, stage.map, 0));
    tsz_scene_settings settings = {.struct_size = sizeof settings, .y_axis = TSZ_Y_UP};
    assert_ok(stage.scene, tsz_scene_set_settings(stage.scene, &settings));
    tsz_placement placement;
    tsz_placement_init(&placement, sizeof placement);
    placement.position[0] = 1e9;
    placement.scale[0] = placement.scale[1] = 1.0f / 16;
    assert_ok(stage.scene, tsz_item_set_placement(stage.scene, stage.map, &placement));

    const double positions[] = {1e9 + 2.5, -1.5, 7, 1e9 + 1.99, -1.5, 0, 1e9 + 2.5, 0.01, 0, 1e300, -1e300, 0};
    uint32_t terrains[4];
    assert_ok(stage.scene, tsz_tilemap_get_terrains_at(stage.scene, stage.map, positions, 4, terrains));
    assert_memory_equal(terrains, ((uint32_t[]){2, 1, 0, 0}), sizeof terrains);
    stage_set(&stage, 1, 2, 1, 0);
    const char *name;
    assert_ok(stage.scene, tsz_tilemap_get_terrain(stage.scene, stage.map, 2, 1, terrains));
    assert_ok(stage.scene, tsz_tileset_get_terrain_name(stage.scene, stage.tileset, terrains[0], &name));
    assert_string_equal(name, "water");
    stage_close(&stage);
}

// From Tiled's own formulas, for cells of 32 x 16, hexagon sides of 8 and a map of 5 x 4.
static void cells_and_bounds_lie_where_tiled_has_them(void **state)
{
    (void)state;
    static const struct {
        uint32_t orientation, stagger;
        double center[2]; // of cell (3, 1)
        double size[2];
    } cases[] = {{TSZ_TILEMAP_ORIENTATION_ORTHOGONAL, 0, {112, 24}, {160, 64}},
                 {TSZ_TILEMAP_ORIENTATION_ISOMETRIC, 0, {96, 40}, {144, 72}},
                 {TSZ_TILEMAP_ORIENTATION_STAGGERED, TSZ_TILEMAP_STAGGER_ODD_ROWS, {128, 16}, {176, 40}},
                 {TSZ_TILEMAP_ORIENTATION_STAGGERED, TSZ_TILEMAP_STAGGER_EVEN_COLUMNS, {64, 24}, {96, 72}},
                 {TSZ_TILEMAP_ORIENTATION_HEXAGONAL, TSZ_TILEMAP_STAGGER_EVEN_ROWS, {112, 20}, {176, 52}},
                 {TSZ_TILEMAP_ORIENTATION_HEXAGONAL, TSZ_TILEMAP_STAGGER_ODD_COLUMNS, {76, 32}, {112, 72}}};
    stage stage = stage_open(32, 16, 5, 4, 1);
    tsz_tilemap_layer layer = stage_layer(&stage, 0);
    layer.offset[0] = -2.5f;
    layer.offset[1] = 3;
    stage_set_layer(&stage, 0, layer);
    stage.desc.hex_side = 8;
    double low[3];
    double high[3];
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        stage.desc.orientation = cases[i].orientation;
        stage.desc.stagger = cases[i].stagger;
        stage_apply(&stage);
        double center[3];
        assert_ok(stage.scene, tsz_tilemap_get_cell_center(stage.scene, stage.map, 3, 1, center));
        assert_ok(stage.scene, tsz_item_get_bounds(stage.scene, stage.map, low, high));
        for (int axis = 0; axis < 2; axis++) {
            assert_near(center[axis], cases[i].center[axis], 0);
            assert_near(low[axis], axis ? 0 : -3, 0);
            assert_near(high[axis], cases[i].size[axis] + (axis ? 3 : 0), 0);
        }
    }
    memcpy(stage.desc.bounds, (float[]){1, 2, 30, 40}, sizeof stage.desc.bounds);
    stage_apply(&stage);
    assert_ok(stage.scene, tsz_item_get_bounds(stage.scene, stage.map, low, high));
    assert_true(low[0] == 1 && low[1] == 2 && high[0] == 31 && high[1] == 42);
    stage_close(&stage);
}

static void a_position_lies_within_the_outline_of_the_cell_that_is_found(void **state)
{
    (void)state;
    uint64_t seed = 2;
    stage stage = stage_open(32, 16, 5, 4, 0);
    for (uint32_t i = 0; i < 16 * 500; i++) {
        stage.desc.orientation = i % 4;
        stage.desc.stagger = i / 4 % 4;
        stage.desc.hex_side = 8;
        stage.desc.first_cell[0] = stage.desc.first_cell[1] = -(int32_t)(i % 3);
        stage_apply(&stage);
        double position[3] = {random_between(&seed, -200, 400), random_between(&seed, -200, 400), 0};
        int32_t cell[2];
        double center[3];
        assert_ok(stage.scene, tsz_tilemap_find_cell(stage.scene, stage.map, position, &cell[0], &cell[1]));
        assert_ok(stage.scene, tsz_tilemap_get_cell_center(stage.scene, stage.map, cell[0], cell[1], center));
        double away[2] = {fabs(position[0] - center[0]) / 16, fabs(position[1] - center[1]) / 8};
        int pointed = stage.desc.stagger < TSZ_TILEMAP_STAGGER_ODD_COLUMNS;
        double side = i % 4 == TSZ_TILEMAP_ORIENTATION_ORTHOGONAL  ? 1
                      : i % 4 == TSZ_TILEMAP_ORIENTATION_HEXAGONAL ? 0.25 * (1 + pointed)
                                                                   : 0;
        assert_true(away[!pointed] <= 1 && away[pointed] <= 1 - (1 - side) * away[!pointed] + 1e-9);
    }
    stage_close(&stage);
}

static void a_resized_map_keeps_cells_at_their_coordinates(void **state)
{
    (void)state;
    stage stage = stage_open(16, 16, 40, 40, 0);
    stage_add_layer(&stage, layer_of(TSZ_TILEMAP_LAYER_NUMBERS));
    for (int i = 0; i < 40 * 40; i++) {
        stage_set(&stage, 0, i % 40, i / 40, UINT32_MAX - (uint32_t)i);
    }
    stage.desc.first_cell[0] = -21;
    stage.desc.first_cell[1] = 7;
    stage.desc.size[0] = 55;
    stage_apply(&stage);
    for (int y = -30; y < 60; y++) {
        for (int x = -30; x < 60; x++) {
            bool kept = x >= 0 && x < 34 && y >= 7 && y < 40;
            assert_int_equal(cell_at(&stage, 0, x, y), kept ? UINT32_MAX - (uint32_t)(y * 40 + x) : 0);
        }
    }
    stage_close(&stage);
}

static void bad_cells_are_refused_and_change_nothing(void **state)
{
    (void)state;
    stage stage = stage_open(16, 16, 4, 4, 1);
    tsz_scene *scene = stage.scene;
    stage_fill(&stage, 0, add_terrain_tile(&stage, NULL));
    uint32_t objects = stage_add_layer(&stage, layer_of(TSZ_TILEMAP_LAYER_OBJECTS));
    tsz_cell cells[2] = {0, 9};
    int32_t column;
    assert_fails(scene, tsz_tilemap_set_cells(scene, stage.map, 0, 1, 2, 2, 1, cells), TSZ_BAD_ARGUMENT,
                 "cell (2, 2): there is no tile 9");
    assert_fails(scene, tsz_tilemap_set_cell(scene, stage.map, 0, 1, 2, 0x80000001), TSZ_BAD_ARGUMENT, "shape");
    assert_fails(scene, tsz_tilemap_set_cell(scene, stage.map, 0, 4, 0, 0), TSZ_BAD_ARGUMENT, "outside");
    assert_fails(scene, tsz_tilemap_fill_cells(scene, stage.map, 0, 1, 1, UINT32_MAX, UINT32_MAX, 0), TSZ_BAD_ARGUMENT,
                 "outside");
    assert_fails(scene, tsz_tilemap_get_cells(scene, stage.map, 0, INT32_MIN, 0, 1u << 31, 1, cells), TSZ_BAD_ARGUMENT,
                 "outside");
    assert_fails(scene, tsz_tilemap_set_cells(scene, stage.map, 0, 0, 0, 1, 1, NULL), TSZ_BAD_ARGUMENT, "null");
    assert_fails(scene, tsz_tilemap_set_cell(scene, stage.map, objects, 0, 0, 0), TSZ_BAD_ARGUMENT, "no cells");
    assert_fails(scene, tsz_tilemap_set_cell(scene, stage.map, 2, 0, 0, 0), TSZ_NOT_FOUND, "no layer 2");
    assert_fails(scene, tsz_tilemap_set_cell(scene, stage.tileset, 0, 0, 0, 0), TSZ_BAD_HANDLE, "");
    assert_fails(scene, tsz_tilemap_find_cell(scene, stage.map, (double[]){0, NAN, 0}, &column, &column),
                 TSZ_BAD_ARGUMENT, "finite");
    stage.desc.tileset = 0;
    assert_fails(scene, tsz_tilemap_set_desc(scene, stage.map, &stage.desc), TSZ_BAD_ARGUMENT, "no tile 1");
    assert_int_equal(cell_at(&stage, 0, 1, 2), 1);
    stage_close(&stage);
}

static void limits_are_named_before_anything_large_is_made(void **state)
{
    (void)state;
    stage stage = stage_open(16, 16, 8192, 8192, 7);
    tsz_scene *scene = stage.scene;
    uint32_t numbers = stage_add_layer(&stage, layer_of(TSZ_TILEMAP_LAYER_NUMBERS));
    assert_fails(scene, tsz_tilemap_add_layer(scene, stage.map, NULL, NULL), TSZ_OVER_LIMIT, "TSZ_TILEMAP_CELL_LIMIT");
    stage.desc.size[0]++;
    assert_fails(scene, tsz_tilemap_set_desc(scene, stage.map, &stage.desc), TSZ_OVER_LIMIT, "TSZ_TILEMAP_AREA_LIMIT");
    stage.desc.size[0] = UINT32_MAX;
    assert_fails(scene, tsz_tilemap_create(scene, &stage.desc, &stage.map), TSZ_OVER_LIMIT, "TSZ_TILEMAP_SIDE_LIMIT");
    static tsz_cell values[256 * 256];
    for (uint32_t i = 0; i < 256 * 256; i++) {
        values[i] = i + 1;
    }
    assert_fails(scene, tsz_tilemap_set_cells(scene, stage.map, numbers, 0, 0, 256, 256, values), TSZ_OVER_LIMIT,
                 "TSZ_TILEMAP_VALUE_LIMIT");
    assert_int_equal(cell_at(&stage, numbers, 0, 0), 0);
    values[0] = 0;
    assert_ok(scene, tsz_tilemap_set_cells(scene, stage.map, numbers, 0, 0, 256, 256, values));
    assert_int_equal(cell_at(&stage, numbers, 255, 255), 65536);
    uint64_t bytes;
    assert_ok(scene, tsz_scene_get_memory(scene, &bytes));
    assert_in_range(bytes, 0, TSZ_TILEMAP_CELL_LIMIT / 16);
    stage_close(&stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cells_read_back_and_terrain_is_the_topmost_that_is_shown),
        cmocka_unit_test(a_fallen_bridge_shows_the_water_by_cell_and_by_position),
        cmocka_unit_test(cells_and_bounds_lie_where_tiled_has_them),
        cmocka_unit_test(a_position_lies_within_the_outline_of_the_cell_that_is_found),
        cmocka_unit_test(a_resized_map_keeps_cells_at_their_coordinates),
        cmocka_unit_test(bad_cells_are_refused_and_change_nothing),
        cmocka_unit_test(limits_are_named_before_anything_large_is_made),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
