// What layers show beyond height and slope: normal and height maps, detiling, the climate, paint and holes.
#include <string.h>

#include "plain.h"
#include "tsuzura/terrain_edits.h"

enum { SIDE = 64, TEXELS = 32 };

static void set_layers(const fixture *world, const tsz_terrain_layer *layers, uint32_t count)
{
    assert_ok(world->scene, tsz_terrain_set_layers(world->scene, world->terrain, layers, count));
}

// Half red, half green and half blue, below the highlights. The later two have no cover.
static fixture open_three(tsz_terrain_layer layers[3])
{
    fixture world = open_plain(layers);
    for (int i = 2; i >= 0; i--) {
        layers[i] = layers[0];
        memcpy(layers[i].color, (float[]){i == 0 ? 0.5f : 0, i == 1 ? 0.5f : 0, i == 2 ? 0.5f : 0, i == 0},
               sizeof layers[i].color);
    }
    memcpy(world.desc.sun_color, (float[]){1, 1, 1, 1}, sizeof world.desc.sun_color);
    world.desc.sky_color[3] = 0;
    fixture_apply(&world);
    return world;
}

static tsz_image make_image(const fixture *world, uint32_t width, uint32_t height,
                            uint8_t (*grey)(uint32_t x, uint32_t y))
{
    uint8_t texels[TEXELS * TEXELS][4];
    for (uint32_t i = 0; i < width * height; i++) {
        memset(texels[i], grey(i % width, i / width), 3);
        texels[i][3] = 255;
    }
    tsz_image image;
    assert_ok(world->scene, tsz_image_create(world->scene, width, height, texels[0], &image));
    return image;
}

static uint8_t left_half(uint32_t x, uint32_t y)
{
    (void)y;
    return x < TEXELS / 2 ? 255 : 0;
}

static uint8_t speckle(uint32_t x, uint32_t y)
{
    uint32_t bits = (x / 2 + 97 * (y / 2) + 1) * 0x9e3779b1u;
    return (uint8_t)((bits ^ bits >> 15) * 0x85ebca6bu >> 24);
}

static double share_of(const uint8_t *pixel, int channel)
{
    return pixel[channel] / (double)(pixel[0] + pixel[1] + pixel[2]);
}

static void stroke(const fixture *world, uint32_t action, uint32_t layer, double x, double z, double radius)
{
    tsz_terrain_brush brush;
    tsz_terrain_brush_init(&brush, sizeof brush);
    brush.action = action;
    brush.layer = layer;
    brush.radius = radius;
    assert_ok(world->scene, tsz_terrain_apply_brush(world->scene, world->terrain, &brush, (double[]){x, 0, z}, 1));
}

// Lambert's law is the oracle: with no sky light, a pixel is the root of the cosine.
static void a_normal_map_tilts_the_light_on_the_ground_and_on_walls(void **state)
{
    (void)state;
    tsz_terrain_layer layers[3];
    fixture world = open_three(layers);
    // To the right by 0.5 and up the image by 0.25.
    assert_ok(world.scene, tsz_image_create(world.scene, 1, 1, (uint8_t[]){192, 160, 234, 255}, &layers[0].normal_map));
    set_layers(&world, layers, 1);
    set_flat_chunk(&world, 0, 0, 400);
    load_around(&world, 0, 0);
    canvas canvas = canvas_open(world.scene, SIDE, SIDE);
    static const struct {
        double point[3], from[3], tilted[3];
    } faces[] = {{{-20, 0, -20}, {0, 30, 1}, {0.5, 1, -0.25}},
                 {{-1, 200, 8}, {-30, 0, 0}, {-1, 0.25, 0.5}},
                 {{8, 200, 17}, {0, 0, 30}, {0.5, 0.25, 1}}};
    world.desc.shadows = 0;
    for (size_t i = 0; i < COUNT_OF(faces); i++) {
        const double *tilted = faces[i].tilted;
        double facing_the_sun = 0;
        for (int axis = -1; axis < 3; axis++) {
            double cosine = 0;
            float *sun = world.desc.sun_direction;
            for (int k = 0; k < 3; k++) {
                sun[k] = (float)(tilted[k] + (k == axis ? copysign(3, tilted[k]) : 0));
                cosine += sun[k] * tilted[k];
            }
            cosine /= hypotf(hypotf(sun[0], sun[1]), sun[2]) * hypot(hypot(tilted[0], tilted[1]), tilted[2]);
            fixture_apply(&world);
            double light = pow(color_at(&canvas, faces[i].point, faces[i].from)[0], 2);
            facing_the_sun = axis < 0 ? light : facing_the_sun;
            assert_near(light / facing_the_sun, cosine, 0.025);
        }
    }
    canvas_close(&canvas);
    tsz_scene_destroy(world.scene);
}

static void where_layers_meet_the_higher_image_shows(void **state)
{
    (void)state;
    tsz_terrain_layer layers[3];
    fixture world = open_three(layers);
    layers[1].color[3] = 0.5f;
    layers[1].height_map = make_image(&world, TEXELS, 1, left_half);
    set_layers(&world, layers, 2);
    assert_int_equal(tsz_object_destroy(world.scene, layers[1].height_map), TSZ_IN_USE);
    load_around(&world, 0, 0);
    canvas canvas = canvas_open(world.scene, SIDE, SIDE);
    look_down(&canvas, 4, 4, 8);
    canvas_render(&canvas);
    assert_true(share_of(canvas_pixel(&canvas, SIDE / 4, 9), 1) > 0.97);
    assert_true(share_of(canvas_pixel(&canvas, 3 * SIDE / 4, 9), 0) > 0.97);

    // However high it is, a layer stays out of ground that it does not cover.
    layers[1].color[3] = 0;
    set_layers(&world, layers, 2);
    canvas_render(&canvas);
    assert_int_equal(canvas_pixel(&canvas, SIDE / 4, 9)[1], 0);
    canvas_close(&canvas);
    tsz_scene_destroy(world.scene);
}

// The mean difference between pixels that are `shift` apart along a row.
static double difference(const canvas *canvas, int shift)
{
    double sum = 0;
    for (int y = 0; y < canvas->height; y++) {
        for (int x = shift; x < canvas->width; x++) {
            sum += abs(canvas_pixel(canvas, x, y)[0] - canvas_pixel(canvas, x - shift, y)[0]);
        }
    }
    return sum / (canvas->height * (canvas->width - shift));
}

static void a_detiled_image_keeps_its_contrast_and_its_place_but_does_not_repeat(void **state)
{
    (void)state;
    tsz_terrain_layer layers[3];
    fixture world = open_three(layers);
    layers[0].image = layers[0].height_map = make_image(&world, TEXELS, TEXELS, speckle);
    layers[0].image_size = 0.5f;
    set_layers(&world, layers, 1);
    load_around(&world, 1e9, 0);
    canvas canvas = canvas_open(world.scene, 8 * TEXELS, 4 * TEXELS);
    look_down(&canvas, 1e9, 0, 1);
    canvas_render(&canvas);
    double contrast = difference(&canvas, 10);
    assert_true(contrast > 15 && difference(&canvas, 2 * TEXELS) < 1);

    layers[0].detile = 1;
    layers[0].macro_variation = 0.2f;
    set_layers(&world, layers, 1);
    canvas_render(&canvas);
    assert_true(difference(&canvas, 10) > 0.8 * contrast && difference(&canvas, 2 * TEXELS) > 0.8 * contrast);
    // The player walks past the end of the shifts' period.
    uint8_t *before = canvas_snapshot(&canvas);
    load_around(&world, 1e9 - 33, 21);
    canvas_render(&canvas);
    assert_true(canvas_differences(&canvas, before, 12) < 40);
    free(before);
    canvas_close(&canvas);
    tsz_scene_destroy(world.scene);
}

static void from_afar_an_image_has_the_brightness_of_its_mean(void **state)
{
    (void)state;
    enum { LARGE = 256 };
    static uint8_t texels[LARGE * LARGE][4];
    double mean = 0;
    for (uint32_t i = 0; i < LARGE * LARGE; i++) {
        memset(texels[i], speckle(2 * (i % LARGE), 6 * (i / LARGE)), 3);
        texels[i][3] = 255;
        mean += texels[i][0] / (255.0 * LARGE * LARGE);
    }
    tsz_terrain_layer layers[3];
    fixture world = open_three(layers);
    load_around(&world, 0, 0);
    canvas canvas = canvas_open(world.scene, SIDE, SIDE);
    layers[0].color[0] = (float)mean;
    set_layers(&world, layers, 1);
    const int plain = color_at(&canvas, (double[]){0, 0, 0}, (double[]){0, 20, 1})[0];
    assert_ok(world.scene, tsz_image_create(world.scene, LARGE, LARGE, texels[0], &layers[0].image));
    layers[0].color[0] = layers[0].macro_variation = 1;
    layers[0].image_size = 0.01f;
    set_layers(&world, layers, 1);
    assert_true(plain > 60);
    assert_near(color_at(&canvas, (double[]){0, 0, 0}, (double[]){0, 20, 1})[0], plain, 1);
    canvas_close(&canvas);
    tsz_scene_destroy(world.scene);
}

static void stripes_that_run_away_from_the_eye_stay_sharp(void **state)
{
    (void)state;
    tsz_terrain_layer layers[3];
    fixture world = open_three(layers);
    layers[0].image = make_image(&world, TEXELS, TEXELS, left_half);
    layers[0].image_size = 0.3f;
    set_layers(&world, layers, 1);
    load_around(&world, 0, 0);
    canvas canvas = canvas_open(world.scene, SIDE, SIDE);
    double contrasts[2];
    for (int i = 0; i < 2; i++) {
        world.desc.anisotropy = i ? 8 : 1;
        fixture_apply(&world);
        // A stripe is five pixels wide, and a pixel covers eight times as much along it as across.
        color_at(&canvas, (double[]){0, 0, 0}, (double[]){0, 2.75, 22});
        contrasts[i] = difference(&canvas, 5);
    }
    assert_true(contrasts[1] > 45 && contrasts[0] < 0.3 * contrasts[1]);
    canvas_close(&canvas);
    tsz_scene_destroy(world.scene);
}

static void shared_and_small_images_take_no_room_beside_a_large_one(void **state)
{
    (void)state;
    enum { LARGE = 512 };
    tsz_terrain_layer layers[3];
    fixture world = open_three(layers);
    uint8_t *white = malloc((size_t)4 * LARGE * LARGE);
    memset(white, 255, (size_t)4 * LARGE * LARGE);
    assert_ok(world.scene, tsz_image_create(world.scene, LARGE, LARGE, white, &layers[0].image));
    free(white);
    set_layers(&world, layers, 3);
    load_around(&world, 0, 0);
    canvas canvas = canvas_open(world.scene, SIDE, SIDE);
    look_down(&canvas, 4, 4, 8);
    canvas_render(&canvas);
    uint64_t bytes = canvas_stats(&canvas).gpu_bytes;

    layers[1].image = layers[0].image;
    layers[2].image = make_image(&world, TEXELS, 1, left_half);
    layers[1].color[3] = 1;
    layers[2].color[3] = 0.5f;
    set_layers(&world, layers, 3);
    canvas_render(&canvas);
    assert_true(canvas_stats(&canvas).gpu_bytes < bytes + 4096);
    assert_near(share_of(canvas_pixel(&canvas, SIDE / 4, 9), 2), 0.5, 0.02);
    assert_near(share_of(canvas_pixel(&canvas, 3 * SIDE / 4, 9), 1), 1, 0.02);
    canvas_close(&canvas);
    tsz_scene_destroy(world.scene);
}

static double fade(double inside, double blend)
{
    double t = fmin(fmax(0.5 + inside / blend, 0), 1);
    return t * t * (3 - 2 * t);
}

// Beyond the full chunks too, and where pages are shown.
static void layers_follow_the_climate_that_the_query_gives(void **state)
{
    (void)state;
    enum { WIDTH = 640 };
    tsz_terrain_layer layers[3];
    fixture world = open_three(layers);
    layers[1].color[3] = layers[2].color[3] = 1;
    layers[1].moisture[0] = 0.45f;
    layers[2].temperature[1] = 0.3f;
    layers[1].climate_blend = layers[2].climate_blend = 0.3f;
    set_layers(&world, layers, 3);
    world.desc.view_distance = 600;
    world.desc.chunk_distance = 150;
    world.desc.chunk_size = world.desc.resolution = 32;
    canvas canvas = canvas_open(world.scene, SIDE, SIDE);
    for (int wavelength = 0; wavelength <= 600; wavelength += 300) {
        world.desc.climate_wavelength = wavelength;
        fixture_apply(&world);
        load_around(&world, -1e8, 0);
        look_down(&canvas, -1e8, 0, WIDTH);
        canvas_render(&canvas);
        double error = 0;
        double green = 0;
        for (int i = 0; i < SIDE * SIDE; i++) {
            const int at[2] = {i % SIDE, i / SIDE};
            double moisture;
            double temperature;
            assert_ok(world.scene,
                      tsz_terrain_get_climate(world.scene, world.terrain, -1e8 + ((at[0] + 0.5) / SIDE - 0.5) * WIDTH,
                                              ((at[1] + 0.5) / SIDE - 0.5) * WIDTH, &moisture, &temperature));
            const uint8_t *pixel = canvas_pixel(&canvas, at[0], at[1]);
            double cold = fade(0.3 - temperature, 0.3);
            error +=
                fabs(share_of(pixel, 2) - cold) + fabs(share_of(pixel, 1) - (1 - cold) * fade(moisture - 0.45, 0.3));
            green += share_of(pixel, 1);
        }
        assert_true(error / (SIDE * SIDE) < 0.04 && green > 0.1 * SIDE * SIDE && green < 0.9 * SIDE * SIDE);
    }
    canvas_close(&canvas);
    tsz_scene_destroy(world.scene);
}

static void assert_shows_the_weights(const fixture *world, canvas *canvas)
{
    look_down(canvas, 0, 0, SIDE);
    canvas_render(canvas);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            float weights[TSZ_TERRAIN_LAYER_LIMIT];
            const double xz[2] = {x + 0.5 - 0.5 * SIDE, y + 0.5 - 0.5 * SIDE};
            assert_ok(world->scene, tsz_terrain_get_layer_weights(world->scene, world->terrain, xz, 1, weights));
            for (uint32_t i = 0; i < 3; i++) {
                assert_near(share_of(canvas_pixel(canvas, x, y), (int)i), weights[i], 0.03);
            }
        }
    }
}

static void paint_shows_as_the_query_says_and_costs_nothing_before(void **state)
{
    (void)state;
    tsz_terrain_layer layers[3];
    fixture world = open_three(layers);
    set_layers(&world, layers, 3);
    load_around(&world, 0, 0);
    canvas canvas = canvas_open(world.scene, SIDE, SIDE);
    assert_shows_the_weights(&world, &canvas);
    uint64_t bare_bytes = canvas_stats(&canvas).gpu_bytes;

    stroke(&world, TSZ_TERRAIN_BRUSH_PAINT, 1, 0, 0, 12);
    stroke(&world, TSZ_TERRAIN_BRUSH_PAINT, 2, 9, -7, 10);
    assert_shows_the_weights(&world, &canvas);
    assert_true(share_of(canvas_pixel(&canvas, 28, 36), 1) > 0.9 && share_of(canvas_pixel(&canvas, 41, 25), 2) > 0.9);
    assert_true(canvas_stats(&canvas).gpu_bytes > bare_bytes);
    // Other chunks take the slots and the pages meanwhile.
    stroke(&world, TSZ_TERRAIN_BRUSH_PAINT, 2, 500, 0, 40);
    load_around(&world, 500, 0);
    canvas_render(&canvas);
    load_around(&world, 0, 0);
    assert_shows_the_weights(&world, &canvas);
    set_layers(&world, layers, 2);
    assert_shows_the_weights(&world, &canvas);
    canvas_close(&canvas);
    tsz_scene_destroy(world.scene);
}

static void holes_show_where_rays_pass_in_colour_and_in_depth(void **state)
{
    (void)state;
    tsz_terrain_layer white;
    fixture world = open_plain(&white);
    load_around(&world, 0, 0);
    canvas canvas = canvas_open(world.scene, SIDE, SIDE);
    look_down(&canvas, 0, 0, SIDE);
    canvas_render(&canvas);
    stroke(&world, TSZ_TERRAIN_BRUSH_CUT, 0, 3, -2, 9);
    // With a fog that fades, the depth goes down first.
    for (int pass = 0; pass < 3; pass++) {
        world.desc.fog_start = pass == 1 ? 0.99f : 1;
        fixture_apply(&world);
        canvas.view.flags = pass == 2 ? TSZ_VIEW_DEPTH_ONLY : 0;
        canvas_render(&canvas);
        float *depths = canvas_read_depth(&canvas);
        int open = 0;
        for (int i = 0; i < SIDE * SIDE; i++) {
            const int at[2] = {i % SIDE, i / SIDE};
            tsz_terrain_hit hit = {.struct_size = sizeof hit};
            const double origin[3] = {at[0] + 0.5 - 0.5 * SIDE, 5, at[1] + 0.5 - 0.5 * SIDE};
            assert_ok(world.scene,
                      tsz_terrain_cast_ray(world.scene, world.terrain, origin, (double[]){0, -1, 0}, 9, &hit));
            assert_int_equal(depths[i] < 1, hit.found);
            assert_int_equal(canvas.rgba[4 * i + 3] > 0, hit.found && pass < 2);
            open += !hit.found;
        }
        assert_near(open, PI * 9 * 9, 25);
        free(depths);
    }
    stroke(&world, TSZ_TERRAIN_BRUSH_FILL, 0, 3, -2, 12);
    canvas.view.flags = 0;
    canvas_render(&canvas);
    assert_int_equal(canvas_pixel(&canvas, 35, 30)[3], 255);
    canvas_close(&canvas);
    tsz_scene_destroy(world.scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_normal_map_tilts_the_light_on_the_ground_and_on_walls),
        cmocka_unit_test(where_layers_meet_the_higher_image_shows),
        cmocka_unit_test(a_detiled_image_keeps_its_contrast_and_its_place_but_does_not_repeat),
        cmocka_unit_test(from_afar_an_image_has_the_brightness_of_its_mean),
        cmocka_unit_test(stripes_that_run_away_from_the_eye_stay_sharp),
        cmocka_unit_test(shared_and_small_images_take_no_room_beside_a_large_one),
        cmocka_unit_test(layers_follow_the_climate_that_the_query_gives),
        cmocka_unit_test(paint_shows_as_the_query_says_and_costs_nothing_before),
        cmocka_unit_test(holes_show_where_rays_pass_in_colour_and_in_depth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
