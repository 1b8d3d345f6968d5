// The colours of the ground: layers, images, the sun and the fog.
#include <math.h>
#include <string.h>

#include "base/placement.h"
#include "fixture.h"
#include "support/canvas.h"

enum { SIDE = 64 };

// Level land at height 0 with no haze, and one white layer without grain.
static fixture open_plain(tsz_terrain_layer *white)
{
    tsz_terrain_desc desc = small_desc();
    desc.height = 0;
    desc.haze = desc.patchiness = 0;
    desc.fog_start = 1;
    desc.pixel_error = 0;
    fixture world = fixture_open(&desc);
    tsz_terrain_layer_init(white, sizeof *white);
    white->grain = 0;
    white->height_blend = white->slope_blend = 0;
    assert_ok(world.scene, tsz_terrain_set_layers(world.scene, world.terrain, white, 1));
    return world;
}

// The colour at a point, seen from an offset.
static const uint8_t *color_at(canvas *canvas, const double point[3], const double offset[3])
{
    canvas_look_3d(canvas, (double[]){point[0] + offset[0], point[1] + offset[1], point[2] + offset[2]}, point, 5);
    canvas_render(canvas);
    return canvas_pixel(canvas, SIDE / 2, SIDE / 2);
}

static const double from_above[3] = {0, 30, 1};
static const double from_the_left[3] = {-30, 0, 0};

static void layers_cover_their_heights_and_slopes(void **state)
{
    (void)state;
    tsz_terrain_layer layers[3];
    fixture world = open_plain(layers);
    for (int i = 2; i >= 0; i--) {
        layers[i] = layers[0];
        layers[i].color[(i + 1) % 3] = layers[i].color[(i + 2) % 3] = 0;
    }
    layers[1].heights[0] = 9;
    layers[1].heights[1] = 11;
    layers[2].slopes[0] = 50;
    assert_ok(world.scene, tsz_terrain_set_layers(world.scene, world.terrain, layers, 3));
    set_flat_chunk(&world, 0, 0, 10);
    set_flat_chunk(&world, 0, 2, 12);
    load_around(&world, 0, 0);
    canvas canvas = canvas_open(world.scene, SIDE, SIDE);
    static const double points[][4] = {{-9, 0, 8, 0}, {8, 10, 8, 1}, {-1, 5, 8, 2}, {8, 12, 40, 0}};
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        const uint8_t *color = color_at(&canvas, points[i], i == 2 ? from_the_left : from_above);
        for (int channel = 0; channel < 3; channel++) {
            assert_true(channel == points[i][3] ? color[channel] > 80 : color[channel] == 0);
        }
    }
    canvas_close(&canvas);
    tsz_scene_destroy(world.scene);
}

static void an_image_repeats_upright_and_unstretched_on_a_cliff_far_out(void **state)
{
    (void)state;
    enum { FAR_CHUNK = 62500000 };
    tsz_terrain_layer layer;
    fixture world = open_plain(&layer);
    // Red over green.
    uint8_t stripes[16][4] = {{0}};
    for (int row = 0; row < 16; row++) {
        stripes[row][row / 8] = stripes[row][3] = 255;
    }
    assert_ok(world.scene, tsz_image_create(world.scene, 1, 16, (const uint8_t *)stripes, &layer.image));
    layer.image_size = 4;
    assert_ok(world.scene, tsz_terrain_set_layers(world.scene, world.terrain, &layer, 1));
    set_flat_chunk(&world, 0, FAR_CHUNK, 40);
    load_around(&world, 0, 1e9);
    canvas canvas = canvas_open(world.scene, SIDE, SIDE);
    for (int step = 1; step < 8; step++) {
        double y = 2 * step + 1;
        const uint8_t *cliff = color_at(&canvas, (double[]){y / 20 - 2, y, 1e9 + 8}, from_the_left);
        assert_true(cliff[step % 2] < 5 && cliff[1 - step % 2] > 80);
        const uint8_t *ground = color_at(&canvas, (double[]){-20, 0, 1e9 + y}, from_above);
        assert_true(ground[step % 2] > 80 && ground[1 - step % 2] < 5);
    }
    canvas_close(&canvas);
    tsz_scene_destroy(world.scene);
}

static void a_hill_casts_its_shadow_away_from_the_sun(void **state)
{
    (void)state;
    tsz_terrain_layer white;
    fixture world = open_plain(&white);
    set_flat_chunk(&world, 0, 0, 20);
    load_around(&world, 0, 0);
    canvas canvas = canvas_open(world.scene, SIDE, SIDE);
    for (int turn = 0; turn < 7; turn++) {
        double x = cos(turn);
        double z = sin(turn);
        memcpy(world.desc.sun_direction, (float[]){(float)x, 0.5f, (float)z}, sizeof world.desc.sun_direction);
        fixture_apply(&world);
        int lit = color_at(&canvas, (double[]){8 + 18 * x, 0, 8 + 18 * z}, from_above)[0];
        assert_true(color_at(&canvas, (double[]){8 - 18 * x, 0, 8 - 18 * z}, from_above)[0] < 0.7 * lit);
    }
    canvas_close(&canvas);
    tsz_scene_destroy(world.scene);
}

// Fog in the background's colour, and a fade into what the host drew, must give one picture.
static void the_fog_hides_the_edge_against_any_sky(void **state)
{
    (void)state;
    tsz_terrain_desc desc = small_desc();
    desc.view_distance = 120;
    desc.fog_start = 0.1f;
    fixture world = fixture_open(&desc);
    load_around(&world, 0, 0);
    canvas canvas = canvas_open(world.scene, 2 * SIDE, SIDE);
    canvas_look_3d(&canvas, (double[]){0, height_at(&world, 0, 0) + 6, 0}, (double[]){100, 0, 30}, 50);
    tsz_scene_settings sky = {.struct_size = sizeof sky, .background = {1, 0, 1, 1}};
    framebuffer_clear(canvas.gl, sky.background);
    canvas_draw(&canvas);
    canvas_read(&canvas);
    uint8_t *faded = canvas_snapshot(&canvas);
    assert_ok(world.scene, tsz_scene_set_settings(world.scene, &sky));
    canvas_render(&canvas);
    assert_int_equal(canvas_differences(&canvas, faded, 2), 0);
    free(faded);

    for (int turn = 0; turn < 6; turn++) {
        double rim[3] = {119.5 * cos(turn), 0, 119.5 * sin(turn)};
        rim[1] = height_at(&world, rim[0], rim[2]);
        canvas_look_3d(&canvas, (double[]){rim[0], rim[1] + 10, rim[2] + 0.1}, rim, 5);
        canvas_render(&canvas);
        assert_memory_equal(canvas_pixel(&canvas, SIDE, SIDE / 2), ((uint8_t[]){255, 0, 255, 255}), 4);
    }
    canvas_close(&canvas);
    tsz_scene_destroy(world.scene);
}

static void the_picture_is_the_same_whatever_the_chunks(void **state)
{
    (void)state;
    tsz_terrain_desc desc = small_desc();
    desc.pixel_error = 0;
    fixture world = fixture_open(&desc);
    canvas canvas = canvas_open(world.scene, 2 * SIDE, 2 * SIDE);
    canvas_look_3d(&canvas, (double[]){1e9, 50, 5}, (double[]){1e9, 0, 0}, 50);
    load_around(&world, 1e9, 0);
    canvas_render(&canvas);
    uint8_t *first = canvas_snapshot(&canvas);
    // The borders now fall elsewhere, so a seam in either picture would show as a difference.
    world.desc.chunk_size = 14;
    world.desc.resolution = 7;
    fixture_apply(&world);
    load_around(&world, 1e9, 0);
    canvas_render(&canvas);
    assert_int_equal(canvas_differences(&canvas, first, 3), 0);

    world.desc.overlay = 1;
    fixture_apply(&world);
    canvas_render(&canvas);
    assert_true(canvas_differences(&canvas, first, 10) > SIDE * SIDE);
    free(first);
    canvas_close(&canvas);
    tsz_scene_destroy(world.scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(layers_cover_their_heights_and_slopes),
        cmocka_unit_test(an_image_repeats_upright_and_unstretched_on_a_cliff_far_out),
        cmocka_unit_test(a_hill_casts_its_shadow_away_from_the_sun),
        cmocka_unit_test(the_fog_hides_the_edge_against_any_sky),
        cmocka_unit_test(the_picture_is_the_same_whatever_the_chunks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
