// Autotile layouts, against the tables of RPG Maker's and others' own run-times.
#include <json.h>

#include "stage.h"

// Each of the 256 neighbourhoods has a patch of 4 x 4 cells, with its middle cell at (1, 1).
enum { TILE = 4, HALF = TILE / 2, PATCH = 4, SIDE = 16 * PATCH };

static const int neighbours[8][2] = {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}};

static json_object *load_json(const char *name)
{
    json_object *root = json_object_from_file(shared_data_path(name));
    assert_non_null(root);
    return root;
}

static json_object *follow(json_object *from, const char *format, int index)
{
    json_object *found = NULL;
    assert_int_equal(json_pointer_getf(from, &found, format, index), 0);
    return found;
}

static int number_at(json_object *list, int index)
{
    return json_object_get_int(json_object_array_get_idx(list, (size_t)index));
}

static canvas draw_neighbourhoods(stage *stage, tsz_tile tile, bool irregular)
{
    uint32_t number = stage_add_tile(stage, tile);
    for (int mask = 0; mask < 256; mask++) {
        int x = mask % 16 * PATCH + 1;
        int y = mask / 16 * PATCH + 1;
        stage_set(stage, 0, x, y, number);
        for (int i = 0; i < 8; i++) {
            stage_set(stage, 0, x + neighbours[i][0], y + neighbours[i][1], mask >> i & 1 ? number : 0);
        }
    }
    if (irregular) {
        stage_make_irregular(stage, 0);
    }
    canvas made = stage_canvas(stage, SIDE * TILE, SIDE * TILE);
    canvas_render(&made);
    return made;
}

// `source` is in half tiles.
static void assert_quarter(const canvas *canvas, tsz_image image, int column, int row, int quarter, const int source[2])
{
    uint32_t width;
    const uint8_t *rgba;
    assert_ok(canvas->scene, tsz_image_get_pixels(canvas->scene, image, &width, NULL, &rgba));
    for (int y = 0; y < HALF; y++) {
        assert_memory_equal(
            canvas_pixel(canvas, column * TILE + quarter % 2 * HALF, row * TILE + quarter / 2 * HALF + y),
            rgba + ((size_t)(source[1] * HALF + y) * width + source[0] * HALF) * 4, HALF * 4);
    }
}

static void assert_middle(const canvas *canvas, tsz_image image, int mask, int quarter, json_object *quarters)
{
    json_object *source = json_object_array_get_idx(quarters, (size_t)quarter);
    assert_quarter(canvas, image, mask % 16 * PATCH + 1, mask / 16 * PATCH + 1, quarter,
                   (int[]){number_at(source, 0), number_at(source, 1)});
}

static void assert_whole_tile(const canvas *canvas, tsz_image image, int column, int row, int from_x, int from_y)
{
    for (int quarter = 0; quarter < 4; quarter++) {
        assert_quarter(canvas, image, column, row, quarter,
                       (int[]){2 * from_x + quarter % 2, 2 * from_y + quarter / 2});
    }
}

static void all_neighbourhoods_match_rpg_maker_on_both_paths(void **state)
{
    (void)state;
    json_object *shapes = load_json("autotiles/mv_shapes.json");
    for (int irregular = 0; irregular < 2; irregular++) {
        stage stage = stage_open(TILE, TILE, SIDE, SIDE, 1);
        tsz_image art = noise_image(stage.scene, 2 * TILE, 3 * TILE, 1, false);
        canvas canvas = draw_neighbourhoods(&stage, tile_of(art, TSZ_TILE_LAYOUT_2X3), irregular);
        for (int i = 0; i < 256 * 4; i++) {
            assert_middle(&canvas, art, i / 4, i % 4, follow(shapes, "/masks/%d/quarters", i / 4));
        }
        canvas_close(&canvas);
        stage_close(&stage);
    }
    json_object_put(shapes);
}

static void five_state_layouts_match_their_tables(void **state)
{
    (void)state;
    static const struct {
        uint32_t layout;
        const char *table;
    } cases[] = {{TSZ_TILE_LAYOUT_1X5, "/layouts/wolf_1x5/quarters"},
                 {TSZ_TILE_LAYOUT_2X2, "/layouts/mv_wall_2x2/quarters"},
                 {TSZ_TILE_LAYOUT_WATERFALL, "/layouts/mv_waterfall_2x1/quarters"}};
    json_object *shapes = load_json("autotiles/mv_shapes.json");
    json_object *layouts = load_json("autotiles/layouts.json");
    for (size_t c = 0; c < sizeof cases / sizeof *cases; c++) {
        stage stage = stage_open(TILE, TILE, SIDE, SIDE, 1);
        tsz_image art = noise_image(stage.scene, 2 * TILE, 5 * TILE, 2, false);
        canvas canvas = draw_neighbourhoods(&stage, tile_of(art, cases[c].layout), false);
        for (int i = 0; i < 256 * 4; i++) {
            json_object *name = json_object_array_get_idx(follow(shapes, "/masks/%d/states", i / 4), i % 4);
            json_object *table = follow(layouts, cases[c].table, 0);
            assert_middle(&canvas, art, i / 4, i % 4, json_object_object_get(table, json_object_get_string(name)));
        }
        canvas_close(&canvas);
        stage_close(&stage);
    }
    json_object_put(shapes);
    json_object_put(layouts);
}

static void layout_3x4_follows_its_exact_rule(void **state)
{
    (void)state;
    json_object *shapes = load_json("autotiles/mv_shapes.json");
    json_object *layouts = load_json("autotiles/layouts.json");
    stage stage = stage_open(TILE, TILE, SIDE, SIDE, 1);
    tsz_image art = noise_image(stage.scene, 3 * TILE, 4 * TILE, 3, false);
    canvas canvas = draw_neighbourhoods(&stage, tile_of(art, TSZ_TILE_LAYOUT_3X4), false);
    for (int i = 0; i < 256 * 4; i++) {
        int shape = json_object_get_int(follow(shapes, "/masks/%d/shape", i / 4));
        assert_middle(&canvas, art, i / 4, i % 4, follow(layouts, "/layouts/xp_3x4/quarters_by_mv_shape/%d", shape));
    }
    canvas_close(&canvas);
    stage_close(&stage);
    json_object_put(shapes);
    json_object_put(layouts);
}

static void a_blob_ascends_or_follows_its_sheet(void **state)
{
    (void)state;
    json_object *layouts = load_json("autotiles/layouts.json");
    int32_t backward[49] = {-1, -1};
    for (int i = 0; i < 47; i++) {
        backward[48 - i] = json_object_get_int(follow(layouts, "/layouts/blob_47/canonical_masks_ascending/%d", i));
    }
    for (int custom = 0; custom < 2; custom++) {
        stage stage = stage_open(TILE, TILE, SIDE, SIDE, 1);
        tsz_tile blob = tile_of(noise_image(stage.scene, 8 * TILE, 7 * TILE, 4, false), TSZ_TILE_LAYOUT_BLOB);
        blob.sheet = backward;
        blob.sheet_count = custom ? 49 : 0;
        blob.sheet_columns = custom ? 7 : 0;
        canvas canvas = draw_neighbourhoods(&stage, blob, false);
        for (int mask = 0; mask < 256; mask++) {
            int place = json_object_get_int(follow(layouts, "/layouts/blob_47/mask_to_index/%d", mask));
            place = custom ? 48 - place : place;
            assert_whole_tile(&canvas, blob.image, mask % 16 * PATCH + 1, mask / 16 * PATCH + 1, place % (8 - custom),
                              place / (8 - custom));
        }
        canvas_close(&canvas);
        stage_close(&stage);
    }
    json_object_put(layouts);
}

enum { DUAL_SIDE = 12 };

static int clamp_to_map(int cell)
{
    return cell < 0 ? 0 : cell < DUAL_SIDE ? cell : DUAL_SIDE - 1;
}

static void dual_grids_spill_over_their_cells_and_each_other(void **state)
{
    (void)state;
    json_object *layouts = load_json("autotiles/layouts.json");
    for (int irregular = 0; irregular < 2; irregular++) {
        stage stage = stage_open(TILE, TILE, DUAL_SIDE, DUAL_SIDE, 1);
        tsz_image art[2];
        tsz_cell cells[DUAL_SIDE * DUAL_SIDE];
        uint64_t seed = 5;
        for (int i = 0; i < 2; i++) {
            art[i] = noise_image(stage.scene, 4 * TILE, 4 * TILE, 6 + i, true);
            tsz_tile dual = tile_of(art[i], TSZ_TILE_LAYOUT_DUAL);
            dual.offset[0] = (float)irregular;
            stage_add_tile(&stage, dual);
        }
        for (int i = 0; i < DUAL_SIDE * DUAL_SIDE; i++) {
            cells[i] = i == 0 ? 2 : random_next(&seed) % 3;
            stage_set(&stage, 0, i % DUAL_SIDE, i / DUAL_SIDE, cells[i]);
        }
        painting expected = painting_open(DUAL_SIDE * TILE, DUAL_SIDE * TILE);
        for (int i = 0; i < 2 * (DUAL_SIDE + 1) * (DUAL_SIDE + 1); i++) {
            int x = i % (DUAL_SIDE + 1);
            int y = i / (DUAL_SIDE + 1) % (DUAL_SIDE + 1);
            uint32_t kind = (uint32_t)i / ((DUAL_SIDE + 1) * (DUAL_SIDE + 1));
            int mask = 0;
            for (int c = 0; c < 4; c++) {
                mask |= (cells[clamp_to_map(y - 1 + c / 2) * DUAL_SIDE + clamp_to_map(x - 1 + c % 2)] == kind + 1) << c;
            }
            json_object *at = follow(layouts, "/layouts/dual_grid_16/tile_by_corner_mask/%d", mask);
            brush tile = {
                art[kind], {number_at(at, 0) * TILE, number_at(at, 1) * TILE}, {TILE, mask ? TILE : 0}, 0, NULL};
            paint(&expected, stage.scene, tile, x * TILE - HALF + irregular, y * TILE - HALF);
        }
        canvas canvas = stage_canvas(&stage, expected.width, expected.height);
        assert_shows(&canvas, &expected, 2);
        painting_close(&expected);
        canvas_close(&canvas);
        stage_close(&stage);
    }
    json_object_put(layouts);
}

static void stored_shapes_ignore_their_neighbours(void **state)
{
    (void)state;
    json_object *shapes = load_json("autotiles/mv_shapes.json");
    stage stage = stage_open(TILE, TILE, 16, 17, 1);
    tsz_image art = noise_image(stage.scene, 2 * TILE, 3 * TILE, 8, false);
    uint32_t floor = stage_add_tile(&stage, tile_of(art, TSZ_TILE_LAYOUT_2X3));
    for (int mask = 0; mask < 256; mask++) {
        uint32_t shape = (uint32_t)json_object_get_int(follow(shapes, "/masks/%d/shape", mask));
        stage_set(&stage, 0, mask % 16, mask / 16, floor | (shape + 1) << TSZ_CELL_SHAPE_SHIFT);
    }
    stage_set(&stage, 0, 0, 16, floor | 48u << TSZ_CELL_SHAPE_SHIFT);
    canvas canvas = stage_canvas(&stage, 16 * TILE, 17 * TILE);
    canvas_render(&canvas);
    for (int i = 0; i < 256 * 4; i++) {
        json_object *source = json_object_array_get_idx(follow(shapes, "/masks/%d/quarters", i / 4), i % 4);
        assert_quarter(&canvas, art, i / 4 % 16, i / 64, i % 4, (int[]){number_at(source, 0), number_at(source, 1)});
    }
    assert_whole_tile(&canvas, art, 0, 16, 0, 0);
    canvas_close(&canvas);
    stage_close(&stage);
    json_object_put(shapes);
}

// In a 1x5 block, the rows are: alone, joined up and down, joined sideways, inner corners, and filled.
static void joining_is_the_users_choice_and_may_be_one_way(void **state)
{
    (void)state;
    stage stage = stage_open(TILE, TILE, 5, 3, 1);
    tsz_tile shallow = tile_of(noise_image(stage.scene, TILE, 5 * TILE, 9, false), TSZ_TILE_LAYOUT_1X5);
    tsz_tile deep = tile_of(noise_image(stage.scene, TILE, 5 * TILE, 10, false), TSZ_TILE_LAYOUT_1X5);
    shallow.joins = (uint32_t[]){2};
    shallow.join_count = 1;
    stage_add_tile(&stage, shallow);
    stage_add_tile(&stage, deep);
    assert_ok(stage.scene, tsz_tilemap_set_cells(stage.scene, stage.map, 0, 1, 1, 3, 1, (tsz_cell[]){2, 1, 2}));
    canvas canvas = stage_canvas(&stage, 5 * TILE, 3 * TILE);
    canvas_render(&canvas);
    assert_whole_tile(&canvas, shallow.image, 2, 1, 0, 2);
    assert_whole_tile(&canvas, deep.image, 1, 1, 0, 0);

    shallow.join_count = 0;
    assert_ok(stage.scene, tsz_tileset_set_tile(stage.scene, stage.tileset, 1, &shallow));
    canvas_render(&canvas);
    assert_whole_tile(&canvas, shallow.image, 2, 1, 0, 0);
    canvas_close(&canvas);
    stage_close(&stage);
}

static void the_edge_joins_all_but_walls_unless_told(void **state)
{
    (void)state;
    // Where the top left quarter of a map's only cell comes from, in half tiles.
    static const struct {
        uint32_t layout, edge;
        int source[2];
    } cases[] = {
        {TSZ_TILE_LAYOUT_1X5, TSZ_TILE_EDGE_AUTOMATIC, {0, 8}},  {TSZ_TILE_LAYOUT_1X5, TSZ_TILE_EDGE_APART, {0, 0}},
        {TSZ_TILE_LAYOUT_2X2, TSZ_TILE_EDGE_AUTOMATIC, {0, 0}},  {TSZ_TILE_LAYOUT_2X2, TSZ_TILE_EDGE_JOINED, {2, 2}},
        {TSZ_TILE_LAYOUT_DUAL, TSZ_TILE_EDGE_AUTOMATIC, {5, 3}}, {TSZ_TILE_LAYOUT_DUAL, TSZ_TILE_EDGE_APART, {3, 7}}};
    stage stage = stage_open(TILE, TILE, 1, 1, 1);
    canvas canvas = stage_canvas(&stage, TILE, TILE);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        tsz_tile tile = tile_of(noise_image(stage.scene, 4 * TILE, 5 * TILE, 11, false), cases[i].layout);
        tile.edge = cases[i].edge;
        stage_set(&stage, 0, 0, 0, stage_add_tile(&stage, tile));
        canvas_render(&canvas);
        assert_quarter(&canvas, tile.image, 0, 0, 0, cases[i].source);
    }
    canvas_close(&canvas);
    stage_close(&stage);
}

static void a_block_may_be_spaced_and_of_odd_size(void **state)
{
    (void)state;
    stage stage = stage_open(5, 3, 1, 1, 1);
    tsz_tile wall = tile_of(noise_image(stage.scene, 16, 12, 12, false), TSZ_TILE_LAYOUT_2X2);
    wall.at[0] = wall.at[1] = 1;
    wall.spacing = 2;
    stage_set(&stage, 0, 0, 0, stage_add_tile(&stage, wall));
    painting expected = painting_open(5, 3);
    paint(&expected, stage.scene, (brush){.image = wall.image, .at = {1, 1}, .size = {2, 1}}, 0, 0);
    paint(&expected, stage.scene, (brush){.image = wall.image, .at = {10, 1}, .size = {3, 1}}, 2, 0);
    paint(&expected, stage.scene, (brush){.image = wall.image, .at = {1, 7}, .size = {2, 2}}, 0, 1);
    paint(&expected, stage.scene, (brush){.image = wall.image, .at = {10, 7}, .size = {3, 2}}, 2, 1);
    canvas canvas = stage_canvas(&stage, 5, 3);
    assert_shows(&canvas, &expected, 0);
    painting_close(&expected);
    canvas_close(&canvas);
    stage_close(&stage);
}

static void animation_follows_the_clock_and_bakes_nothing(void **state)
{
    (void)state;
    static const tsz_tile_frame uneven[] = {{.at = {0, 0}, .duration = 0.1f},
                                            {.at = {TILE, 0}, .duration = 0.2f},
                                            {.at = {0, 0}, .duration = 0},
                                            {.at = {2 * TILE, 0}, .duration = 0.7f}};
    static const tsz_tile_frame even[] = {{.at = {2 * TILE, 0}, .duration = 0.5f}, {.at = {TILE, 0}, .duration = 0.5f}};
    static const struct {
        double time;
        int plain, water;
    } moments[] = {{0, 0, 2},   {0.099, 0, 2}, {0.1, 1, 2},       {0.3, 2, 2},
                   {0.5, 2, 1}, {1, 0, 2},     {604800.15, 1, 2}, {-0.2, 2, 1}};
    for (int irregular = 0; irregular < 2; irregular++) {
        stage stage = stage_open(TILE, TILE, 4, 3, 1);
        tsz_tile plain = tile_of(noise_image(stage.scene, 3 * TILE, 5 * TILE, 13, false), TSZ_TILE_LAYOUT_1X1);
        tsz_tile water = tile_of(plain.image, TSZ_TILE_LAYOUT_1X5);
        plain.frames = uneven;
        plain.frame_count = 4;
        water.frames = even;
        water.frame_count = 2;
        stage_fill(&stage, 0, stage_add_tile(&stage, water));
        stage_set(&stage, 0, 3, 1, stage_add_tile(&stage, plain));
        if (irregular) {
            stage_make_irregular(&stage, 0);
        }
        canvas canvas = stage_canvas(&stage, 4 * TILE, 3 * TILE);
        for (size_t i = 0; i < sizeof moments / sizeof *moments; i++) {
            canvas.view.time = moments[i].time;
            canvas_render(&canvas);
            assert_whole_tile(&canvas, plain.image, 3, 1, moments[i].plain, 0);
            assert_whole_tile(&canvas, plain.image, 1, 1, moments[i].water, 4);
            // No more than the vertices of the twelve cells.
            assert_true(i == 0 || canvas_stats(&canvas).uploaded_bytes <= 12 * 4 * 36);
        }
        canvas_close(&canvas);
        stage_close(&stage);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_neighbourhoods_match_rpg_maker_on_both_paths),
        cmocka_unit_test(five_state_layouts_match_their_tables),
        cmocka_unit_test(layout_3x4_follows_its_exact_rule),
        cmocka_unit_test(a_blob_ascends_or_follows_its_sheet),
        cmocka_unit_test(dual_grids_spill_over_their_cells_and_each_other),
        cmocka_unit_test(stored_shapes_ignore_their_neighbours),
        cmocka_unit_test(joining_is_the_users_choice_and_may_be_one_way),
        cmocka_unit_test(the_edge_joins_all_but_walls_unless_told),
        cmocka_unit_test(a_block_may_be_spaced_and_of_odd_size),
        cmocka_unit_test(animation_follows_the_clock_and_bakes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
