// Layers, orientations and objects, against a plain painter.
#include <math.h>

#include "stage.h"

enum { TILE = 8, SIDE = 6, PIXELS = TILE * SIDE };

static const uint8_t red[4] = {255, 0, 0, 255};
static const uint8_t blue[4] = {0, 0, 255, 255};

static void assert_pixel(const canvas *canvas, int x, int y, const uint8_t rgba[4])
{
    assert_memory_equal(canvas_pixel(canvas, x, y), rgba, 4);
}

static uint32_t add_solid(stage *stage, const uint8_t rgba[4])
{
    return stage_add_tile(stage, tile_of(solid_image(stage->scene, TILE, TILE, rgba), TSZ_TILE_LAYOUT_1X1));
}

// Fills a layer with one tile in random flips, and paints the same.
static void scatter(stage *stage, uint32_t index, uint64_t seed, painting *expected)
{
    tsz_tilemap_layer layer = stage_layer(stage, index);
    tsz_image art = noise_image(stage->scene, TILE, TILE, seed, true);
    uint32_t number = stage_add_tile(stage, tile_of(art, TSZ_TILE_LAYOUT_1X1));
    layer.tint[3] *= layer.opacity * (float)layer.visible;
    for (int i = 0; i < SIDE * SIDE; i++) {
        uint32_t flips = random_next(&seed) % 8 * TSZ_CELL_FLIP_X;
        if (random_next(&seed) % 4 != 0) {
            stage_set(stage, index, i % SIDE, i / SIDE, number | flips);
            paint(expected, stage->scene, (brush){art, {0, 0}, {TILE, TILE}, flips, layer.tint},
                  i % SIDE * TILE + (int)layer.offset[0], i / SIDE * TILE + (int)layer.offset[1]);
        }
    }
}

static void a_layer_takes_one_draw_and_a_still_view_takes_one_in_all(void **state)
{
    (void)state;
    stage stage = stage_open(TILE, TILE, SIDE, SIDE, 0);
    canvas canvas = stage_canvas(&stage, PIXELS, PIXELS);
    painting expected = painting_open(PIXELS, PIXELS);
    for (uint32_t i = 0; i < 9; i++) {
        scatter(&stage, stage_add_layer(&stage, layer_of(TSZ_TILEMAP_LAYER_TILES)), i + 1, &expected);
        assert_shows(&canvas, &expected, 3);
        assert_shows(&canvas, &expected, 3);
        assert_shows(&canvas, &expected, 3);
        assert_int_equal(canvas_stats(&canvas).draw_calls, 1);
        canvas.view.flags = TSZ_VIEW_NO_CACHE;
        assert_shows(&canvas, &expected, 3);
        assert_int_equal(canvas_stats(&canvas).draw_calls, i + 1);
        canvas.view.flags = 0;
    }
    painting_close(&expected);
    canvas_close(&canvas);
    stage_close(&stage);
}

static void a_layer_scrolls_from_the_corner_of_the_view(void **state)
{
    (void)state;
    stage stage = stage_open(TILE, TILE, SIDE, SIDE, 1);
    canvas canvas = stage_canvas(&stage, PIXELS, PIXELS);
    stage_fill(&stage, 0, add_solid(&stage, blue));
    stage_set(&stage, 0, 0, 0, add_solid(&stage, red));
    stage.desc.parallax_anchor[0] = stage.desc.parallax_anchor[1] = 0;
    stage_apply(&stage);
    tsz_tilemap_layer layer = stage_layer(&stage, 0);
    layer.parallax[0] = layer.parallax[1] = 0;
    layer.scroll[0] = 3;
    stage_set_layer(&stage, 0, layer);
    canvas_look_2d(&canvas, 500, -70, 2);
    for (int second = 0; second < 4; second++) {
        canvas.view.time = second;
        canvas_render(&canvas);
        assert_pixel(&canvas, 2 * (TILE + 3 * second) - 1, 2 * TILE - 1, red);
        assert_pixel(&canvas, 2 * (TILE + 3 * second), 2 * TILE - 1, blue);
        assert_pixel(&canvas, 2 * (TILE + 3 * second) - 1, 2 * TILE, blue);
    }
    canvas_close(&canvas);
    stage_close(&stage);
}

static void an_oblique_map_shifts_its_rows_and_columns(void **state)
{
    (void)state;
    stage stage = stage_open(TILE, TILE, SIDE, SIDE, 1);
    canvas canvas = stage_canvas(&stage, PIXELS, PIXELS);
    painting expected = painting_open(PIXELS, PIXELS);
    tsz_image art = noise_image(stage.scene, TILE, TILE, 1, true);
    stage_fill(&stage, 0, stage_add_tile(&stage, tile_of(art, TSZ_TILE_LAYOUT_1X1)));
    stage.desc.orientation = TSZ_TILEMAP_ORIENTATION_OBLIQUE;
    stage.desc.skew[0] = -3;
    stage.desc.skew[1] = 2;
    stage_apply(&stage);
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int x = i % SIDE;
        const int y = i / SIDE;
        double center[3];
        int32_t found[2];
        paint(&expected, stage.scene, (brush){art, {0, 0}, {TILE, TILE}, 0, NULL}, x * TILE + 3 * (SIDE - 1 - y),
              y * TILE + 2 * x);
        assert_ok(stage.scene, tsz_tilemap_get_cell_center(stage.scene, stage.map, x, y, center));
        assert_ok(stage.scene, tsz_tilemap_find_cell(stage.scene, stage.map, center, &found[0], &found[1]));
        assert_true(found[0] == x && found[1] == y);
    }
    for (int frame = 0; frame < 3; frame++) {
        assert_shows(&canvas, &expected, 3);
    }
    painting_close(&expected);
    canvas_close(&canvas);
    stage_close(&stage);
}

static void layers_have_opacity_tint_offset_visibility_and_order(void **state)
{
    (void)state;
    static const uint32_t bottom_first[] = {2, 0, 1, 3, 5, 4};
    stage stage = stage_open(TILE, TILE, SIDE, SIDE, 6);
    painting expected = painting_open(PIXELS, PIXELS);
    for (uint32_t i = 0; i < 6; i++) {
        uint32_t index = bottom_first[i];
        tsz_tilemap_layer layer = stage_layer(&stage, index);
        layer.order = index == 2 ? -1 : index == 4;
        layer.opacity = index == 1 ? 0.5f : 1;
        layer.tint[1] = index % 2 ? 0.25f : 1;
        layer.offset[0] = index == 5 ? 3 : 0;
        layer.offset[1] = index == 5 ? -5 : 0;
        layer.visible = index != 3;
        stage_set_layer(&stage, index, layer);
        scatter(&stage, index, 20 + i, &expected);
    }
    stage_make_irregular(&stage, 1);
    canvas canvas = stage_canvas(&stage, PIXELS, PIXELS);
    assert_shows(&canvas, &expected, 3);
    painting_close(&expected);
    canvas_close(&canvas);
    stage_close(&stage);
}

static void a_range_of_orders_lets_the_host_draw_between_layers(void **state)
{
    (void)state;
    stage stage = stage_open(TILE, TILE, 2, 1, 2);
    tsz_tilemap_layer roof = stage_layer(&stage, 1);
    roof.order = 10;
    stage_set_layer(&stage, 1, roof);
    stage_fill(&stage, 0, add_solid(&stage, red));
    stage_set(&stage, 1, 1, 0, add_solid(&stage, blue));
    canvas canvas = stage_canvas(&stage, 2 * TILE, TILE);
    canvas.view.last_order = 9;
    canvas_render(&canvas);
    assert_pixel(&canvas, TILE, 0, red);
    canvas.view.first_order = canvas.view.last_order = 10;
    canvas_render(&canvas);
    assert_pixel(&canvas, 0, 0, (uint8_t[4]){0});
    assert_pixel(&canvas, TILE, 0, blue);
    canvas_close(&canvas);
    stage_close(&stage);
}

static void the_first_row_is_on_top_whichever_way_y_points(void **state)
{
    (void)state;
    stage stage = stage_open(TILE, TILE, SIDE, SIDE, 2);
    painting expected = painting_open(PIXELS, PIXELS);
    scatter(&stage, 0, 30, &expected);
    scatter(&stage, 1, 31, &expected);
    stage_make_irregular(&stage, 1);
    canvas canvas = stage_canvas(&stage, PIXELS, PIXELS);
    assert_shows(&canvas, &expected, 2);
    tsz_scene_settings settings = {.struct_size = sizeof settings, .y_axis = TSZ_Y_UP};
    assert_ok(stage.scene, tsz_scene_set_settings(stage.scene, &settings));
    canvas_look_2d(&canvas, PIXELS / 2.0, -PIXELS / 2.0, 1);
    assert_shows(&canvas, &expected, 2);
    painting_close(&expected);
    canvas_close(&canvas);
    stage_close(&stage);
}

static void a_repeating_image_with_parallax_lags_behind_the_camera(void **state)
{
    (void)state;
    stage stage = stage_open(TILE, TILE, SIDE, SIDE, 0);
    tsz_tilemap_layer sky = layer_of(TSZ_TILEMAP_LAYER_IMAGE);
    sky.image = noise_image(stage.scene, 13, 7, 32, false);
    sky.repeat[0] = 1;
    sky.offset[1] = 4;
    sky.parallax[0] = 0.25f;
    stage_add_layer(&stage, sky);
    stage.desc.parallax_origin[0] = 100;
    canvas canvas = stage_canvas(&stage, PIXELS, PIXELS);
    canvas_look_2d(&canvas, 1000100, PIXELS / 2.0, 1);
    for (uint32_t parallax = 0; parallax < 2; parallax++) {
        stage.desc.parallax = parallax;
        stage_apply(&stage);
        painting expected = painting_open(PIXELS, PIXELS);
        for (int x = -((parallax ? 250100 : 1000100) - PIXELS / 2) % 13; x < PIXELS; x += 13) {
            paint(&expected, stage.scene, (brush){.image = sky.image, .size = {13, 7}}, x, 4);
        }
        assert_shows(&canvas, &expected, 0);
        painting_close(&expected);
    }
    canvas_close(&canvas);
    stage_close(&stage);
}

typedef struct placed_cell {
    double key; // of the drawing order
    int corner[2];
    tsz_cell cell;
} placed_cell;

static int compare_placed(const void *a, const void *b)
{
    double difference = ((const placed_cell *)a)->key - ((const placed_cell *)b)->key;
    return (difference > 0) - (difference < 0);
}

// Tall, wide tiles overlap in every direction, so a wrong order shows. Views cut the map at each side.
static void check_overlapping_cells(stage *stage, tsz_image art)
{
    const tsz_tilemap_desc *desc = &stage->desc;
    double across = desc->cell_order & TSZ_TILEMAP_CELL_ORDER_LEFT_DOWN ? -1 : 1;
    double down = desc->cell_order & TSZ_TILEMAP_CELL_ORDER_RIGHT_UP ? -1 : 1;
    placed_cell cells[SIDE * (SIDE + 1)];
    uint64_t seed = 33;
    for (int i = 0; i < SIDE * (SIDE + 1); i++) {
        int column = desc->first_cell[0] + i % SIDE;
        int row = desc->first_cell[1] + i / SIDE;
        double center[3];
        assert_ok(stage->scene, tsz_tilemap_get_cell_center(stage->scene, stage->map, column, row, center));
        cells[i] = (placed_cell){down * 1000 * center[1] + across * center[0],
                                 {(int)center[0] - TILE, (int)center[1] + TILE / 2},
                                 1 | random_next(&seed) % 8 * TSZ_CELL_FLIP_X};
        stage_set(stage, 0, column, row, cells[i].cell);
    }
    qsort(cells, sizeof cells / sizeof *cells, sizeof *cells, compare_placed);
    painting whole = painting_open(256, 256);
    for (int i = 0; i < SIDE * (SIDE + 1); i++) {
        paint(&whole, stage->scene, (brush){.image = art, .size = {20, 30}, .flips = cells[i].cell},
              64 + cells[i].corner[0] - 2,
              64 + cells[i].corner[1] + 3 - (cells[i].cell & TSZ_CELL_FLIP_DIAGONAL ? 20 : 30));
    }
    canvas canvas = stage_canvas(stage, 40, 40);
    for (int i = 0; i < 25; i++) {
        int center[2] = {i % 5 * 31 - 12, i / 5 * 23 - 27};
        painting expected = painting_view(&whole, 40, 40, (double[]){64 + center[0], 64 + center[1]}, 1, false);
        canvas_look_2d(&canvas, center[0], center[1], 1);
        assert_shows(&canvas, &expected, 0);
        painting_close(&expected);
    }
    painting_close(&whole);
    canvas_close(&canvas);
}

static void every_orientation_draws_from_back_to_front(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 16; i++) {
        stage stage = stage_open(2 * TILE, TILE, SIDE, SIDE + 1, 1);
        stage.desc.orientation = i / 4;
        stage.desc.stagger = i % 4;
        stage.desc.cell_order = i < 4 ? i : 0;
        stage.desc.hex_side = 4;
        stage.desc.first_cell[0] = stage.desc.first_cell[1] = -(int32_t)(i % 3);
        stage_apply(&stage);
        tsz_tile tree = tile_of(noise_image(stage.scene, 20, 30, 34, false), TSZ_TILE_LAYOUT_1X1);
        tree.size[0] = 20;
        tree.size[1] = 30;
        tree.offset[0] = -2;
        tree.offset[1] = 3;
        stage_add_tile(&stage, tree);
        check_overlapping_cells(&stage, tree.image);
        stage_close(&stage);
    }
}

static void turns_go_clockwise_about_the_middle(void **state)
{
    (void)state;
    enum { SIZE = 32 };
    uint8_t rgba[SIZE][SIZE][4] = {{{0}}};
    for (int i = 0; i < 16; i++) {
        rgba[14 + i / 4][26 + i % 4][0] = rgba[14 + i / 4][26 + i % 4][3] = 255;
    }
    stage stage = stage_open(SIZE, SIZE, 1, 1, 1);
    tsz_image hand;
    assert_ok(stage.scene, tsz_image_create(stage.scene, SIZE, SIZE, (const uint8_t *)rgba, &hand));
    stage_add_tile(&stage, tile_of(hand, TSZ_TILE_LAYOUT_1X1));
    canvas canvas = stage_canvas(&stage, SIZE, SIZE);
    for (uint32_t sixths = 0; sixths < 4; sixths++) {
        stage_set(&stage, 0, 0, 0, 1 | sixths * TSZ_CELL_TURN_60);
        canvas_render(&canvas);
        assert_pixel(&canvas, (int)(16 + 12 * cos(sixths * M_PI / 3)), (int)(16 + 12 * sin(sixths * M_PI / 3)), red);
    }
    canvas_close(&canvas);
    stage_close(&stage);
}

static tsz_map_object tile_object(tsz_cell cell, double x, double y)
{
    tsz_map_object object;
    tsz_map_object_init(&object, sizeof object);
    object.type = TSZ_MAP_OBJECT_TILE;
    object.cell = cell;
    object.position[0] = x;
    object.position[1] = y;
    return object;
}

static void tile_objects_are_anchored_turned_stretched_and_sorted(void **state)
{
    (void)state;
    const double far = 1e8;
    stage stage = stage_open(TILE, 5, SIDE, SIDE, 0);
    stage_add_layer(&stage, layer_of(TSZ_TILEMAP_LAYER_OBJECTS));
    tsz_image art = noise_image(stage.scene, TILE, 5, 35, false);
    stage_add_tile(&stage, tile_of(art, TSZ_TILE_LAYOUT_1X1));
    tsz_image solid = solid_image(stage.scene, 20, 20, blue);
    stage_add_tile(&stage, tile_of(solid, TSZ_TILE_LAYOUT_1X1));
    tsz_map_object objects[] = {tile_object(1 | TSZ_CELL_FLIP_X, far + 10, 12), tile_object(1, far + 14, 6),
                                tile_object(2, far + 30, 30), tile_object(1, far, 0), tile_object(1, far, 0)};
    objects[0].anchor[1] = 1;
    objects[1].rotation = 90;
    objects[2].size[0] = 20;
    objects[2].size[1] = 12;
    objects[2].anchor[0] = objects[2].anchor[1] = objects[2].opacity = 0.5f;
    objects[3].visible = 0;
    objects[4].type = TSZ_MAP_OBJECT_RECTANGLE;
    for (int i = 0; i < 5; i++) {
        assert_ok(stage.scene, tsz_map_object_add(stage.scene, stage.map, &objects[i], NULL));
    }
    const brush brushes[2] = {{art, {0, 0}, {TILE, 5}, TSZ_CELL_FLIP_X, NULL},
                              {art, {0, 0}, {TILE, 5}, TSZ_CELL_FLIP_DIAGONAL | TSZ_CELL_FLIP_X, NULL}};
    canvas canvas = stage_canvas(&stage, PIXELS, PIXELS);
    canvas_look_2d(&canvas, far + PIXELS / 2.0, PIXELS / 2.0, 1);
    for (int sorted = 0; sorted < 2; sorted++) {
        tsz_tilemap_layer layer = stage_layer(&stage, 0);
        layer.sort_objects = (uint32_t)sorted;
        stage_set_layer(&stage, 0, layer);
        painting expected = painting_open(PIXELS, PIXELS);
        for (int i = 0; i < 2; i++) {
            paint(&expected, stage.scene, brushes[i ^ sorted], i ^ sorted ? 9 : 10, i ^ sorted ? 6 : 7);
        }
        paint(&expected, stage.scene, (brush){solid, {0, 0}, {20, 12}, 0, (float[]){1, 1, 1, 0.5f}}, 20, 24);
        assert_shows(&canvas, &expected, 1);
        painting_close(&expected);
    }
    canvas_close(&canvas);
    stage_close(&stage);
}

static void objects_out_of_view_are_not_drawn(void **state)
{
    (void)state;
    stage stage = stage_open(TILE, TILE, 1, 1, 0);
    stage_add_layer(&stage, layer_of(TSZ_TILEMAP_LAYER_OBJECTS));
    uint32_t number = add_solid(&stage, red);
    for (int i = 0; i < 5000; i++) {
        tsz_map_object object = tile_object(number, 0, i * TILE);
        assert_ok(stage.scene, tsz_map_object_add(stage.scene, stage.map, &object, NULL));
    }
    canvas canvas = stage_canvas(&stage, 2, 300);
    canvas_look_2d(&canvas, 4, 4000 * TILE, 1);
    canvas_render(&canvas);
    assert_pixel(&canvas, 0, 299, red);
    assert_in_range(canvas_stats(&canvas).triangles, 2, 400);
    canvas_look_2d(&canvas, 4, 4700 * TILE, 0.25);
    canvas_render(&canvas);
    for (int y = 0; y < 300; y++) {
        assert_pixel(&canvas, 1, y, red);
    }
    canvas_close(&canvas);
    stage_close(&stage);
}

static void a_linear_target_blends_layers_in_linear_light(void **state)
{
    (void)state;
    stage stage = stage_open(TILE, TILE, 1, 1, 2);
    stage_fill(&stage, 0, add_solid(&stage, (uint8_t[]){128, 128, 128, 255}));
    stage_fill(&stage, 1, add_solid(&stage, (uint8_t[]){255, 0, 0, 128}));
    canvas canvas = stage_canvas(&stage, TILE, TILE);
    canvas.view.flags = TSZ_VIEW_LINEAR;
    canvas_look_2d(&canvas, TILE / 2.0, TILE / 2.0, 3);
    for (int irregular = 0; irregular < 2; irregular++) {
        canvas_render(&canvas);
        double grey = pow((128 / 255.0 + 0.055) / 1.055, 2.4) * 127;
        assert_near(canvas_pixel(&canvas, 1, 1)[0], 128 + grey, 1.5);
        assert_near(canvas_pixel(&canvas, 1, 1)[1], grey, 1.5);
        stage_make_irregular(&stage, 1);
    }
    canvas_close(&canvas);
    stage_close(&stage);
}

static void a_map_that_writes_depth_hides_one_behind_it_but_not_its_own_layers(void **state)
{
    (void)state;
    stage front = stage_open(TILE, TILE, 2, 1, 2);
    stage back = stage_open_in(front.scene, TILE, TILE, 2, 1, 1);
    stage_set(&front, 0, 0, 0, add_solid(&front, (uint8_t[]){0, 255, 0, 255}));
    stage_set(&front, 1, 0, 0, add_solid(&front, red));
    stage_make_irregular(&front, 1);
    stage_fill(&back, 0, add_solid(&back, blue));
    tsz_placement placement;
    tsz_placement_init(&placement, sizeof placement);
    placement.position[2] = 1;
    assert_ok(back.scene, tsz_item_set_placement(back.scene, back.map, &placement));
    back.desc.depth = TSZ_TILEMAP_DEPTH_TEST;
    stage_apply(&back);
    canvas canvas = canvas_open(front.scene, 64, 64);
    canvas_look_3d(&canvas, (double[]){TILE, 0, -20}, (double[]){TILE, TILE / 2.0, 0}, 45);
    canvas_render(&canvas);
    assert_pixel(&canvas, 20, 32, blue);
    front.desc.depth = TSZ_TILEMAP_DEPTH_WRITE;
    stage_apply(&front);
    canvas_render(&canvas);
    assert_pixel(&canvas, 20, 32, red);
    assert_pixel(&canvas, 44, 32, blue);
    canvas_close(&canvas);
    stage_close(&front);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_layer_takes_one_draw_and_a_still_view_takes_one_in_all),
        cmocka_unit_test(a_layer_scrolls_from_the_corner_of_the_view),
        cmocka_unit_test(an_oblique_map_shifts_its_rows_and_columns),
        cmocka_unit_test(layers_have_opacity_tint_offset_visibility_and_order),
        cmocka_unit_test(a_range_of_orders_lets_the_host_draw_between_layers),
        cmocka_unit_test(the_first_row_is_on_top_whichever_way_y_points),
        cmocka_unit_test(a_repeating_image_with_parallax_lags_behind_the_camera),
        cmocka_unit_test(every_orientation_draws_from_back_to_front),
        cmocka_unit_test(turns_go_clockwise_about_the_middle),
        cmocka_unit_test(tile_objects_are_anchored_turned_stretched_and_sorted),
        cmocka_unit_test(objects_out_of_view_are_not_drawn),
        cmocka_unit_test(a_linear_target_blends_layers_in_linear_light),
        cmocka_unit_test(a_map_that_writes_depth_hides_one_behind_it_but_not_its_own_layers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
