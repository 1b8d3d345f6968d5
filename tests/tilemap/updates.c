// What a renderer keeps of a map: edits, the driver's limits, memory and failures.
#include "stage.h"

enum { TILE = 2, SIDE = 70, PIXELS = TILE * SIDE, KINDS = 8 };

static void add_every_layout(stage *stage)
{
    tsz_image art = noise_image(stage->scene, 8 * TILE, 8 * TILE, 1, true);
    for (uint32_t layout = 0; layout < KINDS; layout++) {
        tsz_tile tile = tile_of(art, layout);
        tile.joins = (uint32_t[]){2};
        tile.join_count = layout % 2;
        stage_add_tile(stage, tile);
    }
}

static void assert_same_as_fresh(canvas *kept, stage *stage)
{
    canvas fresh = stage_canvas(stage, kept->width, kept->height);
    canvas_render(&fresh);
    canvas_render(kept);
    assert_int_equal(canvas_differences(kept, fresh.rgba, 2), 0);
    canvas_close(&fresh);
}

static void the_same_cells_in_100_orders_give_one_picture(void **state)
{
    (void)state;
    enum { WIDTH = 6, CELLS = WIDTH * WIDTH };
    stage stage = stage_open(TILE, TILE, WIDTH, WIDTH, 0);
    add_every_layout(&stage);
    canvas canvas = stage_canvas(&stage, WIDTH * TILE, WIDTH * TILE);
    uint64_t seed = 2;
    tsz_cell cells[CELLS];
    int order[CELLS];
    for (int i = 0; i < CELLS; i++) {
        cells[i] = (const tsz_cell[]){0, 2, 2, 3, 3, 6, 8}[random_next(&seed) % 7];
        order[i] = i;
    }
    uint8_t *first = NULL;
    for (int round = 0; round < 100; round++) {
        stage_add_layer(&stage, layer_of(TSZ_TILEMAP_LAYER_TILES));
        for (int i = 0; i < CELLS; i++) {
            int other = i + (int)(random_next(&seed) % (uint32_t)(CELLS - i));
            int chosen = order[other];
            order[other] = order[i];
            order[i] = chosen;
            stage_set(&stage, 0, chosen % WIDTH, chosen / WIDTH, cells[chosen]);
            if (i % 9 == 0) {
                canvas_draw(&canvas);
            }
        }
        canvas_render(&canvas);
        first = first ? first : canvas_snapshot(&canvas);
        assert_int_equal(canvas_differences(&canvas, first, 0), 0);
        assert_ok(stage.scene, tsz_tilemap_remove_layer(stage.scene, stage.map, 0));
    }
    free(first);
    canvas_close(&canvas);
    stage_close(&stage);
}

static void edit_at_random(stage *stage, uint64_t *seed, uint32_t kinds)
{
    uint32_t size[2];
    int32_t at[2];
    for (int i = 0; i < 2; i++) {
        size[i] = random_next(seed) % 3 ? 1 : 1 + random_next(seed) % 40;
        at[i] = (int32_t)(random_next(seed) % (SIDE - size[i] + 1));
        // Half of the single cells lie at a chunk's border.
        at[i] = size[i] == 1 && at[i] % 2 ? 31 + at[i] / 2 % 2 : at[i];
    }
    assert_ok(stage->scene, tsz_tilemap_fill_cells(stage->scene, stage->map, random_next(seed) % 2, at[0], at[1],
                                                   size[0], size[1], random_next(seed) % (kinds + 1)));
}

static void renderers_that_follow_edits_match_a_fresh_one(void **state)
{
    (void)state;
    stage stage = stage_open(TILE, TILE, SIDE, SIDE, 2);
    add_every_layout(&stage);
    canvas eager = stage_canvas(&stage, PIXELS, PIXELS);
    canvas lazy = stage_canvas(&stage, PIXELS, PIXELS);
    uint64_t seed = 3;
    for (int round = 0; round < 4; round++) {
        // In the last rounds, the lazy one falls further behind than the map remembers.
        for (int i = 0; i < (round < 2 ? 20 : 250); i++) {
            edit_at_random(&stage, &seed, round == 0 ? KINDS - 1 : KINDS);
            canvas_draw(&eager);
        }
        assert_same_as_fresh(&eager, &stage);
        canvas_render(&lazy);
        assert_int_equal(canvas_differences(&lazy, eager.rgba, 0), 0);
    }
    canvas_close(&eager);
    canvas_close(&lazy);
    stage_close(&stage);
}

static void a_renderer_follows_new_pixels_tilesets_sizes_and_layers(void **state)
{
    (void)state;
    stage other = stage_open(TILE, TILE, 1, 1, 0);
    stage stage = stage_open_in(other.scene, TILE, TILE, SIDE, SIDE, 2);
    add_every_layout(&stage);
    uint64_t seed = 4;
    for (int i = 0; i < 30; i++) {
        edit_at_random(&stage, &seed, 3);
    }
    canvas canvas = stage_canvas(&stage, PIXELS, PIXELS);
    canvas_render(&canvas);
    tsz_tile first = {.struct_size = sizeof first};
    const uint8_t *rgba;
    assert_ok(stage.scene, tsz_tileset_get_tile(stage.scene, stage.tileset, 1, &first));
    tsz_image fresh_art = noise_image(stage.scene, 8 * TILE, 8 * TILE, 5, true);
    assert_ok(stage.scene, tsz_image_get_pixels(stage.scene, fresh_art, NULL, NULL, &rgba));
    assert_ok(stage.scene, tsz_image_set_pixels(stage.scene, first.image, rgba));
    assert_same_as_fresh(&canvas, &stage);

    add_every_layout(&other);
    stage.desc.tileset = other.tileset;
    stage.desc.first_cell[0] = 5;
    stage_apply(&stage);
    assert_ok(stage.scene, tsz_object_destroy(stage.scene, stage.tileset));
    assert_same_as_fresh(&canvas, &stage);

    assert_ok(stage.scene, tsz_tilemap_remove_layer(stage.scene, stage.map, 0));
    stage.desc.orientation = TSZ_TILEMAP_ORIENTATION_ISOMETRIC;
    stage_apply(&stage);
    assert_same_as_fresh(&canvas, &stage);
    canvas_close(&canvas);
    stage_close(&stage);
}

static void a_scroll_allocates_nothing_and_a_still_frame_uploads_nothing(void **state)
{
    (void)state;
    watched_memory watched = {0};
    stage stage = stage_open_in(new_watched_scene(&watched), TILE, TILE, SIDE, SIDE, 5);
    add_every_layout(&stage);
    for (uint32_t layer = 0; layer < 5; layer++) {
        stage_fill(&stage, layer, 2);
    }
    stage_make_irregular(&stage, 4);
    canvas canvas = stage_canvas(&stage, 32, 32);
    for (int direct = 0; direct < 2; direct++) {
        canvas.view.flags = direct ? TSZ_VIEW_NO_CACHE : 0;
        long before = 0;
        // The first lap grows the buffers.
        for (int i = 0; i < 40; i++) {
            before = i == 20 ? watched.allocations + spy.waits : before;
            canvas_look_2d(&canvas, 40 + 3.3 * abs(i % 20 - 10), 40 + abs(i % 20 - 10), 3);
            assert_int_equal(tsz_renderer_draw(canvas.renderer, &canvas.view), TSZ_OK);
        }
        assert_int_equal(watched.allocations + spy.waits, before);
        stage_set(&stage, 2, 60 + direct, 60, 0);
        canvas_draw(&canvas);
        assert_int_equal(canvas_stats(&canvas).uploaded_bytes, 0);
    }
    canvas_close(&canvas);
    stage_close(&stage);
}

static void four_layers_take_nothing_for_a_cell_on_the_gpu_and_under_10_bytes_in_all(void **state)
{
    (void)state;
    uint64_t gpu[2];
    uint64_t all[2];
    for (uint32_t i = 0; i < 2; i++) {
        stage stage = stage_open(TILE, TILE, 256, 256 << i, 4);
        add_every_layout(&stage);
        for (uint32_t layer = 0; layer < 4; layer++) {
            stage_fill(&stage, layer, layer + 1);
            for (int32_t chunk = 0; chunk < 256 << i; chunk++) {
                stage_set(&stage, layer, chunk % 16 * 16, chunk / 16 * 16, 0);
            }
        }
        canvas canvas = stage_canvas(&stage, 8, 8);
        canvas_draw(&canvas);
        assert_ok(stage.scene, tsz_scene_get_memory(stage.scene, &all[i]));
        gpu[i] = canvas_stats(&canvas).gpu_bytes;
        all[i] += gpu[i] + canvas_stats(&canvas).cpu_bytes;
        canvas_close(&canvas);
        stage_close(&stage);
    }
    assert_int_equal(gpu[1], gpu[0]);
    assert_in_range(all[1] - all[0], 8 * 256 * 256, 10 * 256 * 256);
}

static void maps_atlases_and_images_may_be_larger_than_the_drivers_limit(void **state)
{
    (void)state;
    enum { WIDE = 2100, BIG = 300 };
    spy.max_texture_size = 2048;
    spy.max_texture_layers = 256;
    stage stage = stage_open(BIG, BIG, WIDE, 2, 2);
    tsz_image art = noise_image(stage.scene, WIDE, BIG, 6, true);
    tsz_tile tile = tile_of(art, TSZ_TILE_LAYOUT_1X1);
    for (int i = 0; i < 40; i++) {
        tile.at[0] = 40 * (uint32_t)i;
        stage_set(&stage, 0, 2009 + i, 0, stage_add_tile(&stage, tile));
    }
    tile.at[0] = 0;
    tile.size[0] = WIDE;
    stage_set(&stage, 1, 2042, 0, stage_add_tile(&stage, tile));
    tsz_tilemap_layer picture = layer_of(TSZ_TILEMAP_LAYER_IMAGE);
    picture.image = art;
    picture.offset[0] = 2042 * BIG + 1;
    stage_add_layer(&stage, picture);

    painting expected = painting_open(2 * BIG, BIG);
    paint(&expected, stage.scene, (brush){.image = art, .at = {40 * 38, 0}, .size = {BIG, BIG}}, 0, 0);
    paint(&expected, stage.scene, (brush){.image = art, .at = {40 * 39, 0}, .size = {BIG, BIG}}, BIG, 0);
    paint(&expected, stage.scene, (brush){.image = art, .size = {WIDE, BIG}}, -5 * BIG, 0);
    paint(&expected, stage.scene, (brush){.image = art, .size = {WIDE, BIG}}, -5 * BIG + 1, 0);
    canvas canvas = stage_canvas(&stage, 2 * BIG, BIG);
    canvas_look_2d(&canvas, 2048 * BIG, BIG / 2.0, 1);
    assert_shows(&canvas, &expected, 3);
    spy.max_texture_size = spy.max_texture_layers = 0;
    painting_close(&expected);
    canvas_close(&canvas);
    stage_close(&stage);
}

static void a_layer_with_70000_pictures_still_draws(void **state)
{
    (void)state;
    enum { FRAMES = 1500 };
    static tsz_tile_frame frames[FRAMES];
    for (int i = 0; i < FRAMES; i++) {
        frames[i] = (tsz_tile_frame){.at = {i == FRAMES - 1, 0}, .duration = 1};
    }
    stage stage = stage_open(1, 1, 1, 1, 1);
    tsz_tile water = tile_of(noise_image(stage.scene, 2, 5, 7, false), TSZ_TILE_LAYOUT_1X5);
    water.frames = frames;
    water.frame_count = FRAMES;
    stage_fill(&stage, 0, stage_add_tile(&stage, water));
    painting expected = painting_open(1, 1);
    paint(&expected, stage.scene, (brush){.image = water.image, .at = {1, 4}, .size = {1, 1}}, 0, 0);
    canvas canvas = stage_canvas(&stage, 1, 1);
    canvas.view.time = FRAMES - 1;
    assert_shows(&canvas, &expected, 0);
    painting_close(&expected);
    canvas_close(&canvas);
    stage_close(&stage);
}

static void an_atlas_past_the_limit_is_refused_and_the_renderer_lives_on(void **state)
{
    (void)state;
    static tsz_tile_frame frames[TSZ_TILE_FRAME_LIMIT];
    stage stage = stage_open(512, 512, 1, 1, 1);
    tsz_tile film = tile_of(solid_image(stage.scene, 512, 512, (uint8_t[]){1, 2, 3, 255}), TSZ_TILE_LAYOUT_1X1);
    film.frames = frames;
    film.frame_count = TSZ_TILE_FRAME_LIMIT;
    stage_fill(&stage, 0, stage_add_tile(&stage, film));
    canvas canvas = stage_canvas(&stage, 1, 1);
    assert_int_equal(tsz_renderer_draw(canvas.renderer, &canvas.view), TSZ_OVER_LIMIT);
    film.frame_count = 0;
    assert_ok(stage.scene, tsz_tileset_set_tile(stage.scene, stage.tileset, 1, &film));
    canvas_render(&canvas);
    assert_int_equal(canvas_pixel(&canvas, 0, 0)[2], 3);
    canvas_close(&canvas);
    stage_close(&stage);
}

static void what_was_kept_for_old_window_sizes_is_freed(void **state)
{
    (void)state;
    stage stage = stage_open(TILE, TILE, SIDE, SIDE, 2);
    add_every_layout(&stage);
    stage_fill(&stage, 0, 1);
    stage_fill(&stage, 1, 2);
    canvas canvas = stage_canvas(&stage, 32, 32);
    canvas_draw(&canvas);
    uint64_t bytes = canvas_stats(&canvas).gpu_bytes;
    for (int i = 0; i < 300; i++) {
        canvas.view.viewport[2] = i < 20 ? 10 + i : 32;
        canvas_draw(&canvas);
        assert_true(i != 20 || canvas_stats(&canvas).gpu_bytes > bytes + 200000);
    }
    assert_in_range(canvas_stats(&canvas).gpu_bytes, bytes, bytes + 20000);
    canvas_close(&canvas);
    stage_close(&stage);
}

// Zoomed out and filtered, a cell reaches pixels well beyond its own.
static void edits_show_at_every_zoom_while_the_camera_rests(void **state)
{
    (void)state;
    static const double zooms[] = {0.1, 0.37, 2.6};
    stage stage = stage_open(TILE, TILE, SIDE, SIDE, 2);
    add_every_layout(&stage);
    canvas kept = stage_canvas(&stage, 60, 60);
    canvas moving = stage_canvas(&stage, 60, 60);
    uint64_t seed = 9;
    for (int i = 0; i < 120; i++) {
        edit_at_random(&stage, &seed, KINDS);
        canvas_look_2d(&kept, 64.2, 63.1, zooms[i / 40]);
        canvas_render(&kept);
        canvas_look_2d(&moving, 0, 0, 0.7);
        canvas_draw(&moving);
        moving.view = kept.view;
        canvas_render(&moving);
        assert_int_equal(canvas_differences(&kept, moving.rgba, 2), 0);
    }
    canvas_close(&kept);
    canvas_close(&moving);
    stage_close(&stage);
}

static stage open_varied_stage(tsz_scene *scene)
{
    stage stage = stage_open_in(scene, TILE, TILE, 4, 4, 2);
    add_every_layout(&stage);
    stage_fill(&stage, 0, 2);
    stage_set(&stage, 1, 1, 1, 3);
    stage_make_irregular(&stage, 1);
    tsz_tilemap_layer picture = layer_of(TSZ_TILEMAP_LAYER_IMAGE);
    picture.image = noise_image(scene, 3, 3, 8, true);
    stage_add_layer(&stage, picture);
    tsz_map_object object;
    tsz_map_object_init(&object, sizeof object);
    object.type = TSZ_MAP_OBJECT_TILE;
    object.parent = stage_add_layer(&stage, layer_of(TSZ_TILEMAP_LAYER_OBJECTS));
    object.cell = 1;
    assert_ok(scene, tsz_map_object_add(scene, stage.map, &object, NULL));
    return stage;
}

// One renderer serves all rounds, so that its shaders are compiled once; each round gives it a new map.
static void fail_each_in_turn(watched_memory *watched, const long *count, long *fail_at)
{
    tsz_scene *scene = new_watched_scene(watched);
    stage stage = open_varied_stage(scene);
    canvas canvas = stage_canvas(&stage, 16, 16);
    canvas_look_2d(&canvas, 4, 4, 2);
    canvas_render(&canvas);
    uint8_t *expected = canvas_snapshot(&canvas);
    long failures = 0;
    for (long nth = 1; nth == failures + 1; nth++) {
        assert_ok(scene, tsz_object_destroy(scene, stage.map));
        stage = open_varied_stage(scene);
        *fail_at = *count + nth;
        tsz_status status = tsz_renderer_draw(canvas.renderer, &canvas.view);
        failures += *count >= *fail_at;
        assert_int_equal(status, *count >= *fail_at ? TSZ_OUT_OF_MEMORY : TSZ_OK);
        *fail_at = 0;
        canvas_render(&canvas);
        assert_int_equal(canvas_differences(&canvas, expected, 0), 0);
    }
    assert_true(failures > 2);
    free(expected);
    canvas_close(&canvas);
    stage_close(&stage);
    assert_int_equal(watched->live_blocks, 0);
}

static void a_draw_recovers_from_each_failed_allocation(void **state)
{
    (void)state;
    watched_memory watched = {0};
    fail_each_in_turn(&watched, &watched.allocations, &watched.fail_at);
}

static void a_draw_recovers_when_gl_runs_out_of_memory(void **state)
{
    (void)state;
    watched_memory watched = {0};
    fail_each_in_turn(&watched, &spy.allocations, &spy.fail_at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_cells_in_100_orders_give_one_picture),
        cmocka_unit_test(renderers_that_follow_edits_match_a_fresh_one),
        cmocka_unit_test(a_renderer_follows_new_pixels_tilesets_sizes_and_layers),
        cmocka_unit_test(a_scroll_allocates_nothing_and_a_still_frame_uploads_nothing),
        cmocka_unit_test(four_layers_take_nothing_for_a_cell_on_the_gpu_and_under_10_bytes_in_all),
        cmocka_unit_test(maps_atlases_and_images_may_be_larger_than_the_drivers_limit),
        cmocka_unit_test(a_layer_with_70000_pictures_still_draws),
        cmocka_unit_test(an_atlas_past_the_limit_is_refused_and_the_renderer_lives_on),
        cmocka_unit_test(what_was_kept_for_old_window_sizes_is_freed),
        cmocka_unit_test(edits_show_at_every_zoom_while_the_camera_rests),
        cmocka_unit_test(a_draw_recovers_from_each_failed_allocation),
        cmocka_unit_test(a_draw_recovers_when_gl_runs_out_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
