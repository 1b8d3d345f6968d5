// The colours of the ground: layers, images, the sun and the fog.
#include <math.h>
#include <string.h>

#include "plain.h"

enum { SIDE = 64 };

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

// Rays toward the sun are the oracle. Points near the edge of the true shadow are left out, since ours is soft.
static void one_mesa_casts_one_unbroken_shadow(void **state)
{
    (void)state;
    enum { HALF_WIDTH = 40, SOFT_EDGE = 3 };
    tsz_terrain_layer white;
    fixture world = open_plain(&white);
    world.desc.view_distance = 80;
    float mesa[25];
    for (size_t i = 0; i < COUNT_OF(mesa); i++) {
        mesa[i] = 14;
    }
    assert_ok(world.scene, tsz_terrain_set_vertex_heights(world.scene, world.terrain, -2, -2, 5, 5, mesa));
    fixture_apply(&world);
    load_around(&world, 0, 0);
    canvas canvas = canvas_open(world.scene, 2 * HALF_WIDTH, 2 * HALF_WIDTH);
    canvas_look_3d(&canvas, (double[]){0, 4000, 0.01}, (double[]){0, 0, 0}, 2 * atan(HALF_WIDTH / 4000.0) * 180 / PI);
    for (int turn = 0; turn < 9; turn++) {
        const double sun[3] = {cos(0.39 + 0.71 * turn), 0.4, sin(0.39 + 0.71 * turn)};
        memcpy(world.desc.sun_direction, (float[]){(float)sun[0], 0.4f, (float)sun[2]},
               sizeof world.desc.sun_direction);
        fixture_apply(&world);
        canvas_render(&canvas);
        int lit = canvas_pixel(&canvas, (int)(HALF_WIDTH + 35 * sun[0]), (int)(HALF_WIDTH + 35 * sun[2]))[0];
        int shaded_points = 0;
        for (int i = 0; i < 4 * HALF_WIDTH * HALF_WIDTH; i += 3) {
            int column = i % (2 * HALF_WIDTH);
            int row = i / (2 * HALF_WIDTH);
            const double at[2] = {column + 0.5 - HALF_WIDTH, row + 0.5 - HALF_WIDTH};
            int hits = 0;
            for (int corner = 0; corner < 4; corner++) {
                double aside = corner % 2 ? SOFT_EDGE : -SOFT_EDGE;
                const double origin[3] = {at[0] - aside * sun[2], corner / 2 ? 3 : 0.01, at[1] + aside * sun[0]};
                tsz_terrain_hit hit = {.struct_size = sizeof hit};
                assert_ok(world.scene, tsz_terrain_cast_ray(world.scene, world.terrain, origin, sun, 60, &hit));
                hits += (int)hit.found;
            }
            int red = canvas_pixel(&canvas, column, row)[0];
            bool beside = fabs(at[0] * sun[2] - at[1] * sun[0]) > 8.5 + SOFT_EDGE;
            if (hypot(at[0], at[1]) > 12) {
                assert_true(hits == 4 ? red < 0.75 * lit : !beside || red > 0.93 * lit);
                shaded_points += hits == 4;
            }
        }
        assert_true(shaded_points > 10);
    }
    canvas_close(&canvas);
    tsz_scene_destroy(world.scene);
}

// A grey ground stays below the highlights, where the picture is the root of the light.
static fixture open_grey(void)
{
    tsz_terrain_layer grey;
    fixture world = open_plain(&grey);
    grey.color[0] = grey.color[1] = grey.color[2] = 0.5f;
    assert_ok(world.scene, tsz_terrain_set_layers(world.scene, world.terrain, &grey, 1));
    return world;
}

static void shadows_says_how_much_of_the_sunlight_a_hill_takes(void **state)
{
    (void)state;
    fixture world = open_grey();
    set_flat_chunk(&world, 0, 0, 20);
    load_around(&world, 0, 0);
    canvas canvas = canvas_open(world.scene, SIDE, SIDE);
    memcpy(world.desc.sun_direction, (float[]){1, 0.5f, 0}, sizeof world.desc.sun_direction);
    world.desc.sky_color[3] = 0;
    double light[3];
    for (int i = 0; i < 3; i++) {
        world.desc.shadows = 0.5f * (float)i;
        fixture_apply(&world);
        light[i] = pow(color_at(&canvas, (double[]){-10, 0, 8}, from_above)[0] / 255.0, 2);
    }
    assert_true(light[0] > 0.1);
    assert_near(light[1] / light[0], 0.5, 0.03);
    assert_near(light[2] / light[0], 0, 0.01);
    canvas_close(&canvas);
    tsz_scene_destroy(world.scene);
}

static void sun_color_and_sky_color_are_two_lights_with_alpha_as_strength(void **state)
{
    (void)state;
    fixture world = open_grey();
    load_around(&world, 0, 0);
    canvas canvas = canvas_open(world.scene, SIDE, SIDE);
    uint8_t colors[2][4];
    for (int i = 0; i < 2; i++) {
        memcpy(world.desc.sun_color, (float[]){1, 0, 0, i ? 0.25f : 1}, sizeof world.desc.sun_color);
        memcpy(world.desc.sky_color, (float[]){0, 0, 1, i ? 1 : 0.25f}, sizeof world.desc.sky_color);
        fixture_apply(&world);
        memcpy(colors[i], color_at(&canvas, (double[]){0, 0, 0}, from_above), sizeof colors[i]);
    }
    assert_true(colors[0][0] > 80 && colors[0][1] == 0 && colors[1][2] > 80);
    assert_near(colors[0][0], 2 * colors[1][0], 2);
    assert_near(colors[1][2], 2 * colors[0][2], 2);
    canvas_close(&canvas);
    tsz_scene_destroy(world.scene);
}

static void haze_and_fog_color_grow_with_the_distance_from_the_player(void **state)
{
    (void)state;
    fixture world = open_grey();
    load_around(&world, 0, 0);
    canvas canvas = canvas_open(world.scene, SIDE, SIDE);
    const double point[3] = {0.75 * world.desc.view_distance, 0, 0};
    uint8_t clear[4];
    memcpy(clear, color_at(&canvas, point, from_above), sizeof clear);

    world.desc.haze = 0.8f;
    fixture_apply(&world);
    const uint8_t *hazy = color_at(&canvas, point, from_above);
    for (int i = 0; i < 3; i++) {
        assert_near(hazy[i], 0.4 * clear[i] + 0.6 * 255 * world.desc.sky_color[i], 1.5);
    }

    // The point lies half way through the fog.
    world.desc.haze = 0;
    world.desc.fog_start = 0.5f;
    memcpy(world.desc.fog_color, (float[]){1, 0, 0.4f, 1}, sizeof world.desc.fog_color);
    fixture_apply(&world);
    const uint8_t *fogged = color_at(&canvas, point, from_above);
    for (int i = 0; i < 4; i++) {
        assert_near(fogged[i], 0.5 * clear[i] + 0.5 * 255 * world.desc.fog_color[i], 1.5);
    }
    canvas_close(&canvas);
    tsz_scene_destroy(world.scene);
}

static void light_on_white_ground_is_not_clipped(void **state)
{
    (void)state;
    tsz_terrain_layer white;
    fixture world = open_plain(&white);
    load_around(&world, 0, 0);
    canvas canvas = canvas_open(world.scene, SIDE, SIDE);
    GladGLContext *gl = canvas.gl;
    GLuint framebuffer;
    GLuint floats;
    gl->GenRenderbuffers(1, &floats);
    gl->BindRenderbuffer(GL_RENDERBUFFER, floats);
    gl->RenderbufferStorage(GL_RENDERBUFFER, GL_RGBA16F, SIDE, SIDE);
    gl->GenFramebuffers(1, &framebuffer);
    int byte_before = 0;
    float float_before = 0;
    // From a sun at 25 degrees, where white ground is about white, to one at 65.
    for (int degrees = 25; degrees <= 65; degrees += 20) {
        float radians = (float)(degrees * RADIANS_PER_DEGREE);
        memcpy(world.desc.sun_direction, (float[]){cosf(radians), sinf(radians), 0}, sizeof world.desc.sun_direction);
        fixture_apply(&world);
        canvas.view.flags = 0;
        gl->BindFramebuffer(GL_FRAMEBUFFER, canvas.target.framebuffer);
        int byte = color_at(&canvas, (double[]){0, 0, 0}, from_above)[0];
        assert_true(byte > byte_before + 2 && byte < 255);
        byte_before = byte;

        canvas.view.flags = TSZ_VIEW_LINEAR;
        gl->BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, floats);
        assert_int_equal(tsz_renderer_draw(canvas.renderer, &canvas.view), TSZ_OK);
        float pixel[4];
        gl->ReadPixels(SIDE / 2, SIDE / 2, 1, 1, GL_RGBA, GL_FLOAT, pixel);
        assert_true(pixel[0] > float_before + 0.25f);
        float_before = pixel[0];
    }
    assert_true(float_before > 1.6f);
    gl->DeleteFramebuffers(1, &framebuffer);
    gl->DeleteRenderbuffers(1, &floats);
    canvas_close(&canvas);
    tsz_scene_destroy(world.scene);
}

static void the_ground_underfoot_is_sharp_under_any_wavelength(void **state)
{
    (void)state;
    static const double wavelengths[] = {450, 6000, 1e5, 1e7};
    tsz_terrain_layer layer;
    fixture world = open_plain(&layer);
    layer.color[0] = 0.5f;
    layer.grain = 0.5f;
    assert_ok(world.scene, tsz_terrain_set_layers(world.scene, world.terrain, &layer, 1));
    canvas canvas = canvas_open(world.scene, SIDE, SIDE);
    for (size_t i = 0; i < COUNT_OF(wavelengths); i++) {
        world.desc.wavelength = wavelengths[i];
        fixture_apply(&world);
        load_around(&world, 0, 0);
        // From the height of a player's eyes, with as many pixels a degree as a usual picture.
        color_at(&canvas, (double[]){3, 0, 3}, (double[]){0, 1.7, 0.5});
        double change = 0;
        for (int k = 0; k < SIDE * (SIDE - 1); k++) {
            change += abs(canvas.rgba[4 * (k + SIDE)] - canvas.rgba[4 * k]);
        }
        assert_true(change / (SIDE * SIDE) > 1);
    }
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
        cmocka_unit_test(one_mesa_casts_one_unbroken_shadow),
        cmocka_unit_test(shadows_says_how_much_of_the_sunlight_a_hill_takes),
        cmocka_unit_test(sun_color_and_sky_color_are_two_lights_with_alpha_as_strength),
        cmocka_unit_test(haze_and_fog_color_grow_with_the_distance_from_the_player),
        cmocka_unit_test(light_on_white_ground_is_not_clipped),
        cmocka_unit_test(the_ground_underfoot_is_sharp_under_any_wavelength),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
