// The terrain's sea and its sky.
#include <string.h>

#include "plain.h"

enum { SIDE = 64 };

// Red ground that falls toward +x by a quarter, and meets a still blue sea at x = 0.
static fixture open_shore(void)
{
    enum { VERTICES = 65 };
    tsz_terrain_layer red;
    fixture world = open_plain(&red);
    memcpy(red.color, (float[]){0.5f, 0, 0, 1}, sizeof red.color);
    assert_ok(world.scene, tsz_terrain_set_layers(world.scene, world.terrain, &red, 1));
    float heights[VERTICES * VERTICES];
    for (int i = 0; i < VERTICES * VERTICES; i++) {
        heights[i] = 16 - 0.5f * (float)(i % VERTICES);
    }
    assert_ok(world.scene,
              tsz_terrain_set_vertex_heights(world.scene, world.terrain, -32, -32, VERTICES, VERTICES, heights));
    world.desc.sea = 1;
    world.desc.wave_size = 0;
    world.desc.sea_clarity = 6;
    memcpy(world.desc.sea_color, (float[]){0, 0, 0.5f, 1}, sizeof world.desc.sea_color);
    fixture_apply(&world);
    load_around(&world, 0, 0);
    return world;
}

static void the_sea_starts_at_its_level_and_hides_the_bed_with_depth(void **state)
{
    (void)state;
    fixture world = open_shore();
    canvas canvas = canvas_open(world.scene, SIDE, SIDE);
    look_down(&canvas, 0, 0, SIDE);
    for (int level = 0; level <= 2; level += 2) {
        world.desc.sea_level = (float)level;
        fixture_apply(&world);
        canvas_render(&canvas);
        int shore = SIDE / 2 - 4 * level;
        int dry = canvas_pixel(&canvas, shore - 2, 20)[0];
        for (int x = 1; x < SIDE; x++) {
            const uint8_t *pixel = canvas_pixel(&canvas, x, 20);
            assert_int_equal(pixel[2] > 0, x >= shore);
            assert_true(pixel[0] <= canvas_pixel(&canvas, x - 1, 20)[0] + 1 && pixel[3] == 255);
        }
        assert_true(canvas_pixel(&canvas, shore + 1, 20)[0] > 0.6 * dry);
        assert_true(canvas_pixel(&canvas, shore + 24, 20)[0] < 0.08 * dry);
    }

    // It has a depth of its own, but casts no shadow.
    canvas_look_3d(&canvas, (double[]){0, 30, 1}, (double[]){0, 0, 0}, 60);
    canvas_render(&canvas);
    float *with_sea = canvas_read_depth(&canvas);
    canvas.view.flags = TSZ_VIEW_DEPTH_ONLY;
    canvas_render(&canvas);
    float *without = canvas_read_depth(&canvas);
    assert_true(with_sea[SIDE - 1] < without[SIDE - 1] && with_sea[0] == without[0]);
    free(with_sea);
    free(without);
    canvas_close(&canvas);
    tsz_scene_destroy(world.scene);
}

static void a_beach_keeps_to_the_water_on_patchy_land(void **state)
{
    (void)state;
    fixture world = open_shore();
    tsz_terrain_layer layers[2] = {{.struct_size = sizeof layers[0]}};
    uint32_t count;
    assert_ok(world.scene, tsz_terrain_get_layers(world.scene, world.terrain, layers, 1, &count));
    layers[1] = layers[0];
    memcpy(layers[1].color, (float[]){0, 0.5f, 0, 1}, sizeof layers[1].color);
    layers[1].heights[1] = 2;
    assert_ok(world.scene, tsz_terrain_set_layers(world.scene, world.terrain, layers, 2));
    world.desc.height = 100;
    world.desc.patchiness = 1;
    fixture_apply(&world);
    load_around(&world, 0, 0);
    canvas canvas = canvas_open(world.scene, SIDE, SIDE);
    look_down(&canvas, 0, 0, SIDE);
    canvas_render(&canvas);
    for (int y = 0; y < SIDE; y++) {
        assert_int_equal(canvas_pixel(&canvas, SIDE / 2 - 2, y)[0], 0);
        assert_int_equal(canvas_pixel(&canvas, 8, y)[1], 0);
    }
    canvas_close(&canvas);
    tsz_scene_destroy(world.scene);
}

// Each texture and buffer is refused in turn. The next draw must then give the whole picture.
static void a_draw_recovers_when_gl_has_had_no_memory(void **state)
{
    (void)state;
    fixture world = open_shore();
    tsz_terrain_layer layers[2];
    tsz_terrain_layer_init(&layers[0], sizeof layers[0]);
    assert_ok(world.scene, tsz_image_create(world.scene, 1, 1, (uint8_t[]){99, 160, 234, 255}, &layers[0].image));
    layers[1] = layers[0];
    layers[1].color[0] = layers[1].moisture[0] = 0.5f;
    assert_ok(world.scene, tsz_terrain_set_layers(world.scene, world.terrain, layers, 2));
    world.desc.sky = world.desc.anisotropy = 1;
    world.desc.climate_wavelength = 40;
    fixture_apply(&world);
    uint8_t *whole = NULL;
    for (long refused = 0, count = 1; refused <= count; refused++) {
        canvas canvas = canvas_open(world.scene, SIDE, SIDE);
        canvas_look_3d(&canvas, (double[]){-9, 8, 0}, (double[]){9, 0, 0}, 70);
        long before = spy.allocations;
        spy.fail_at = refused > 0 ? before + refused : 0;
        tsz_status status = tsz_renderer_draw(canvas.renderer, &canvas.view);
        assert_true(status == TSZ_OK || (refused > 0 && status == TSZ_OUT_OF_MEMORY));
        count = refused > 0 ? count : spy.allocations - before;
        spy.fail_at = 0;
        canvas_render(&canvas);
        whole = whole ? whole : canvas_snapshot(&canvas);
        assert_int_equal(canvas_differences(&canvas, whole, 8), 0);
        canvas_close(&canvas);
    }
    free(whole);
    tsz_scene_destroy(world.scene);
}

static void waves_move_with_the_clock_and_not_with_the_player(void **state)
{
    (void)state;
    fixture world = open_shore();
    world.desc.wave_size = 6;
    fixture_apply(&world);
    canvas canvas = canvas_open(world.scene, SIDE, SIDE);
    canvas_look_3d(&canvas, (double[]){-2, 4, 0}, (double[]){4, 0, 0}, 25);
    canvas.view.time = 1e7;
    canvas_render(&canvas);
    uint8_t *first = canvas_snapshot(&canvas);
    load_around(&world, 19, -5);
    canvas_render(&canvas);
    assert_true(canvas_differences(&canvas, first, 4) < 20);
    canvas.view.time += 1;
    canvas_render(&canvas);
    assert_true(canvas_differences(&canvas, first, 4) > 200);
    free(first);
    canvas_close(&canvas);
    tsz_scene_destroy(world.scene);
}

// The full chunks and the far ones overlap, where clear water must not be laid twice.
static void the_sea_is_one_sheet_over_all_tiers(void **state)
{
    (void)state;
    tsz_terrain_layer white;
    fixture world = open_plain(&white);
    world.desc.view_distance = 700;
    world.desc.chunk_distance = 100;
    world.desc.sea = 1;
    world.desc.sea_level = 2;
    world.desc.wave_size = 0;
    fixture_apply(&world);
    load_around(&world, 0, 0);
    canvas canvas = canvas_open(world.scene, 2 * SIDE, 2 * SIDE);
    look_down(&canvas, 0, 0, 400);
    canvas_render(&canvas);
    for (int i = 0; i < 4 * SIDE * SIDE; i++) {
        assert_near(canvas.rgba[4 * i], canvas_pixel(&canvas, SIDE, SIDE)[0], 2);
    }
    assert_true(canvas.rgba[0] < 0.6 * canvas.rgba[2]);
    canvas_close(&canvas);
    tsz_scene_destroy(world.scene);
}

static void the_sun_stands_in_its_direction_in_any_kind_of_view(void **state)
{
    (void)state;
    tsz_terrain_layer white;
    fixture world = open_plain(&white);
    world.desc.sky = 1;
    world.desc.clouds = 0;
    fixture_apply(&world);
    canvas canvas = canvas_open(world.scene, SIDE, SIDE);
    // It is 6 degrees above the middle of a view of 20, and no chunk is loaded.
    double up = atan2(0.42, hypot(0.8, 0.3)) - 6 * RADIANS_PER_DEGREE;
    double offset = 0.5 * SIDE * tan(6 * RADIANS_PER_DEGREE) / tan(10 * RADIANS_PER_DEGREE);
    canvas_look_3d(&canvas, (double[]){1e9, 5, 0}, (double[]){1e9 - 0.8, 5 + hypot(0.8, 0.3) * tan(up), 0.3}, 20);
    for (int flipped = 0; flipped < 2; flipped++) {
        canvas.view.flags = flipped ? TSZ_VIEW_FLIP_Y : 0;
        canvas_render(&canvas);
        double sum[3] = {0};
        for (int y = 0; y < SIDE; y++) {
            for (int x = 0; x < SIDE; x++) {
                const uint8_t *pixel = canvas_pixel(&canvas, x, y);
                bool is_sun = pixel[0] == 255 && pixel[2] == 255;
                assert_int_equal(pixel[3], 255);
                sum[0] += is_sun * (x + 0.5);
                sum[1] += is_sun * (y + 0.5);
                sum[2] += is_sun;
            }
        }
        assert_true(sum[2] > 4 && sum[2] < 100);
        assert_near(sum[0] / sum[2], 0.5 * SIDE, 0.6);
        assert_near(sum[1] / sum[2], 0.5 * SIDE + (flipped ? offset : -offset), 0.6);
    }
    canvas.view.flags = TSZ_VIEW_DEPTH_ONLY;
    canvas_render(&canvas);
    float *depths = canvas_read_depth(&canvas);
    assert_true(depths[0] == 1 && canvas.rgba[3] == 0);
    free(depths);
    canvas_close(&canvas);
    tsz_scene_destroy(world.scene);
}

static void fogged_land_has_the_colour_of_the_sky_behind_it(void **state)
{
    (void)state;
    tsz_terrain_layer white;
    fixture world = open_plain(&white);
    world.desc.sky = 1;
    world.desc.clouds = 0;
    world.desc.fog_start = 0.5f;
    memcpy(world.desc.fog_color, (float[]){1, 0.5f, 0.2f, 1}, sizeof world.desc.fog_color);
    fixture_apply(&world);
    canvas canvas = canvas_open(world.scene, SIDE, SIDE);
    canvas_look_3d(&canvas, (double[]){0, 2, 8}, (double[]){48, 12, 8}, 40);
    canvas_render(&canvas);
    uint8_t *sky = canvas_snapshot(&canvas);
    // Opposite the sun, the horizon has the fog's colour, and the sky is bluer above it.
    const uint8_t *horizon = canvas_pixel(&canvas, SIDE / 2, SIDE - 1);
    assert_true(horizon[0] > 250 && abs(horizon[1] - 128) < 5 && abs(horizon[2] - 51) < 5 && sky[2] > sky[0]);

    // A wall at the end of the view.
    set_flat_chunk(&world, 3, 0, 30);
    load_around(&world, 0, 8);
    canvas_render(&canvas);
    float *depths = canvas_read_depth(&canvas);
    int fogged = 0;
    for (int i = 0; i < SIDE * SIDE / 2; i++) {
        fogged += depths[i] < 1;
        for (int channel = 0; channel < 3; channel++) {
            assert_near(canvas.rgba[4 * i + channel], sky[4 * i + channel], 3);
        }
    }
    assert_true(fogged > 200 && canvas_differences(&canvas, sky, 30) > 200);
    free(depths);
    free(sky);
    canvas_close(&canvas);
    tsz_scene_destroy(world.scene);
}

static void the_sky_stays_behind_the_land_under_reversed_depths(void **state)
{
    (void)state;
    fixture world = open_shore();
    world.desc.sky = 1;
    fixture_apply(&world);
    canvas canvas = canvas_open(world.scene, SIDE, SIDE);
    canvas_look_3d(&canvas, (double[]){-9, 8, 0}, (double[]){9, 0, 0}, 70);
    canvas_render(&canvas);
    uint8_t *usual = canvas_snapshot(&canvas);
    for (int column = 0; column < 4; column++) {
        canvas.view.projection[4 * column + 2] *= -1;
    }
    canvas.view.flags = TSZ_VIEW_REVERSED_Z;
    canvas_clear(&canvas);
    canvas.gl->ClearBufferfv(GL_DEPTH, 0, (GLfloat[]){0});
    canvas_draw(&canvas);
    canvas_read(&canvas);
    assert_true(canvas_differences(&canvas, usual, 2) < 10 && usual[3] == 255);
    free(usual);
    canvas_close(&canvas);
    tsz_scene_destroy(world.scene);
}

static void clouds_says_about_how_much_of_the_sky_is_covered(void **state)
{
    (void)state;
    tsz_terrain_layer white;
    fixture world = open_plain(&white);
    world.desc.sky = 1;
    canvas canvas = canvas_open(world.scene, SIDE, SIDE);
    canvas_look_3d(&canvas, (double[]){0, 2, 0}, (double[]){0, 99, 1}, 130);
    uint8_t *clear = NULL;
    for (int quarters = 0; quarters <= 4; quarters++) {
        world.desc.clouds = 0.25f * (float)quarters;
        fixture_apply(&world);
        double covered = 0;
        for (int i = 0; i < 8; i++) {
            canvas.view.time = 333 * i;
            canvas_render(&canvas);
            clear = clear ? clear : canvas_snapshot(&canvas);
            covered += (double)canvas_differences(&canvas, clear, 12) / (8 * SIDE * SIDE);
        }
        assert_near(covered, world.desc.clouds, quarters > 0 ? 0.15 : 0);
    }
    free(clear);
    canvas_close(&canvas);
    tsz_scene_destroy(world.scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sea_starts_at_its_level_and_hides_the_bed_with_depth),
        cmocka_unit_test(a_beach_keeps_to_the_water_on_patchy_land),
        cmocka_unit_test(a_draw_recovers_when_gl_has_had_no_memory),
        cmocka_unit_test(waves_move_with_the_clock_and_not_with_the_player),
        cmocka_unit_test(the_sea_is_one_sheet_over_all_tiers),
        cmocka_unit_test(the_sun_stands_in_its_direction_in_any_kind_of_view),
        cmocka_unit_test(fogged_land_has_the_colour_of_the_sky_behind_it),
        cmocka_unit_test(the_sky_stays_behind_the_land_under_reversed_depths),
        cmocka_unit_test(clouds_says_about_how_much_of_the_sky_is_covered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
