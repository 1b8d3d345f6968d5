// The land beyond chunk_distance: whole, steady, true to the heights, shaded, and small.
#include <math.h>
#include <string.h>

#include "base/array.h"
#include "base/placement.h"
#include "survey.h"

// Full chunks give way near 280 units, and the far tiers near 510 and 1,020.
static tsz_terrain_desc far_desc(void)
{
    tsz_terrain_desc desc;
    tsz_terrain_desc_init(&desc, sizeof desc);
    desc.seed = 7;
    desc.octaves = 5;
    desc.chunk_distance = 300;
    desc.view_distance = 1500;
    desc.fog_start = 1;
    desc.haze = 0;
    desc.threaded = 0;
    return desc;
}

static void close_both(canvas *canvas, const fixture *world)
{
    canvas_close(canvas);
    tsz_scene_destroy(world->scene);
}

static void lay_heightmap(const fixture *world, double x, double z, double spacing, double highest, uint32_t side,
                          const float *samples)
{
    tsz_terrain_heightmap map;
    tsz_terrain_heightmap_init(&map, sizeof map);
    map.at[0] = x;
    map.at[1] = z;
    map.spacing = spacing;
    map.heights[0] = 0;
    map.heights[1] = highest;
    map.blend = spacing;
    assert_ok(world->scene, tsz_terrain_set_heightmap(world->scene, world->terrain, &map));
    assert_ok(world->scene, tsz_terrain_set_heightmap_samples(world->scene, world->terrain, side, side, samples));
}

// For a level camera each column is a vertical plane, in which a lower ray meets a height field no later than a higher
// one. So a crack is found whether sky or farther land shows through it.
static int count_cracks(canvas *canvas)
{
    canvas_render(canvas);
    float *depths = canvas_read_depth(canvas);
    int cracks = 0;
    int covered = 0;
    for (int i = canvas->width; i < canvas->width * canvas->height; i++) {
        // One less the depth is about one over the distance.
        cracks += 1 - depths[i] < 0.98f * (1 - depths[i - canvas->width]);
        covered += depths[i] < 1;
    }
    free(depths);
    assert_true(covered > canvas->width * canvas->height / 8);
    return cracks;
}

static void fly_and_look_for_cracks(fixture *world, double start)
{
    canvas canvas = canvas_open(world->scene, 320, 180);
    canvas.view.flags |= TSZ_VIEW_DEPTH_ONLY;
    for (int step = 0; step < 12; step++) {
        double x = start + 9.7 * step;
        double z = 4.1 * step;
        double y = 145 + 60 * (step % 4);
        world->desc.pixel_error = 0.25f * (float)(1 << step % 3 * 2);
        fixture_apply(world);
        load_around(world, x, z);
        aim_at(&canvas, (double[]){x, y, z}, (double[]){x + cos(2.4 * step), y, z + sin(2.4 * step)}, 1);
        assert_int_equal(count_cracks(&canvas), 0);
    }
    close_both(&canvas, world);
}

static void no_crack_opens_between_the_tiers_at_any_resolution(void **state)
{
    (void)state;
    // The size and the resolution of a chunk, how far chunks reach, and where the flight starts.
    static const double cases[][4] = {{64, 64, 300, 0}, {101.5, 67, 520, -1e9}, {30, 7, 40, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tsz_terrain_desc desc = far_desc();
        desc.chunk_size = cases[i][0];
        desc.resolution = (uint32_t)cases[i][1];
        desc.chunk_distance = cases[i][2];
        fixture world = fixture_open(&desc);
        fly_and_look_for_cracks(&world, cases[i][3]);
    }
}

// Coarse cells move a cliff aside, so the tiers differ there by its whole height.
static void no_crack_opens_between_the_tiers_among_cliffs(void **state)
{
    (void)state;
    enum { SIDE = 1100, TERRACE = 23, TERRACES = SIDE / TERRACE + 1 };
    float *samples = calloc((size_t)SIDE * SIDE, sizeof *samples);
    assert_non_null(samples);
    for (int i = 0; i < SIDE * SIDE; i++) {
        uint64_t random = (uint64_t)(i / SIDE / TERRACE) * TERRACES + (uint64_t)(i % SIDE / TERRACE);
        samples[i] = (float)(random_next(&random) % 4) / 3;
    }
    tsz_terrain_desc desc = far_desc();
    fixture world = fixture_open(&desc);
    lay_heightmap(&world, -SIDE, -SIDE, 2, 120, SIDE, samples);
    free(samples);
    fly_and_look_for_cracks(&world, 0);
}

static void far_land_keeps_to_the_heights(void **state)
{
    (void)state;
    tsz_terrain_desc desc;
    tsz_terrain_desc_init(&desc, sizeof desc);
    desc.seed = 7;
    desc.chunk_distance = 600;
    desc.view_distance = 5000;
    desc.fog_start = 1;
    fixture world = fixture_open(&desc);
    load_around(&world, 0, 0);
    canvas canvas = canvas_open(world.scene, 960, 540);
    canvas.view.flags |= TSZ_VIEW_DEPTH_ONLY;
    for (int turn = 0; turn < 2; turn++) {
        double y = 200 + 300 * turn;
        aim_at(&canvas, (double[]){0, y, 0}, (double[]){cos(2.0 * turn), y, sin(2.0 * turn)}, 20);
        survey seen = measure_depth_error(&world, &canvas);
        assert_true(seen.far_covered > 50000 && seen.pixel_error <= 3 * desc.pixel_error);
        assert_true(seen.far_strays < 0.1 * seen.far_covered);
    }
    close_both(&canvas, &world);
}

// The camera stands still, and the player walks away until the ground under it has passed through two handovers.
static void tiers_take_over_without_a_pop(void **state)
{
    (void)state;
    enum { SIDE = 96, HALF_WIDTH = 60, HALF_DEPTH = 200 };
    tsz_terrain_desc desc = far_desc();
    desc.view_distance = 900;
    desc.wavelength = 150;
    desc.height = 60;
    fixture world = fixture_open(&desc);
    canvas canvas = canvas_open(world.scene, SIDE, SIDE);
    float *depths[2] = {NULL, NULL}; // of the first frame and of the last
    uint8_t *colors[2] = {NULL, NULL};
    double greatest_step = 0;
    size_t most_recolored = 0;
    for (int step = 0; step < 500; step++) {
        load_around(&world, -170 - step, 0);
        aim_down(&canvas, 0, 0, HALF_WIDTH, HALF_DEPTH);
        canvas_render(&canvas);
        float *now = canvas_read_depth(&canvas);
        for (int i = 0; i < SIDE * SIDE && step > 0; i++) {
            greatest_step = fmax(greatest_step, 2 * HALF_DEPTH * fabsf(now[i] - depths[step > 1][i]));
        }
        size_t recolored = step > 0 ? canvas_differences(&canvas, colors[step > 1], 6) : 0;
        most_recolored = recolored > most_recolored ? recolored : most_recolored;
        free(depths[step > 0]);
        free(colors[step > 0]);
        depths[step > 0] = now;
        colors[step > 0] = canvas_snapshot(&canvas);
    }
    double whole_change = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        whole_change = fmax(whole_change, 2 * HALF_DEPTH * fabsf(depths[1][i] - depths[0][i]));
    }
    const double pixel = 2.0 * HALF_WIDTH / SIDE;
    assert_true(whole_change > 2 * pixel && greatest_step < 0.5 * pixel);
    assert_true(10 * most_recolored < canvas_differences(&canvas, colors[0], 6));
    for (int i = 0; i < 2; i++) {
        free(depths[i]);
        free(colors[i]);
    }
    close_both(&canvas, &world);
}

static double drawn_height(canvas *canvas, double x, double z)
{
    aim_down(canvas, x, z, 16, 256);
    canvas_render(canvas);
    float *depths = canvas_read_depth(canvas);
    double height = 256 - 512.0 * depths[canvas->height / 2 * canvas->width + canvas->width / 2];
    free(depths);
    return height;
}

static void raise_ground(const fixture *world, double x, double z, double radius, double height)
{
    tsz_terrain_brush brush;
    tsz_terrain_brush_init(&brush, sizeof brush);
    brush.radius = radius;
    brush.height = height;
    brush.softness = 0.2f;
    brush.strength = 1;
    assert_ok(world->scene, tsz_terrain_apply_brush(world->scene, world->terrain, &brush, (double[]){x, 0, z}, 1));
}

static void far_land_shows_a_heightmap_and_follows_an_edit_at_once(void **state)
{
    (void)state;
    tsz_terrain_desc desc = far_desc();
    desc.pixel_error = 0.1f;
    fixture world = fixture_open(&desc);
    lay_heightmap(&world, 1100, -100, 200, 200, 2, (const float[]){0, 1, 0, 1});
    load_around(&world, 0, 0);
    drain_events(&world, 0);
    canvas canvas = canvas_open(world.scene, 64, 64);
    assert_near(drawn_height(&canvas, 1250, 0), 150, 1);
    // Each lies on a corner of far chunks, in another tier.
    static const double places[] = {-448, -768, -1280};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        double x = places[i];
        double before = drawn_height(&canvas, x, 0);
        raise_ground(&world, x, 0, 30, 50);
        assert_near(drawn_height(&canvas, x, 0), before + 50, 1);
    }
    assert_int_equal(next_event(&world).type, TSZ_TERRAIN_EVENT_NONE);
    close_both(&canvas, &world);
}

// How far along +x from the origin level ground is darker than it is without shadows.
static double shadow_end(fixture *world, canvas *canvas)
{
    aim_down(canvas, 128, 0, 128, 256);
    world->desc.shadows = 0;
    fixture_apply(world);
    canvas_render(canvas);
    uint8_t *lit = canvas_snapshot(canvas);
    world->desc.shadows = 1;
    fixture_apply(world);
    canvas_render(canvas);
    int last = 0;
    for (int x = 0, y = canvas->height / 2; x < canvas->width; x++) {
        last = canvas_pixel(canvas, x, y)[1] < 0.8 * lit[4 * (y * canvas->width + x) + 1] ? x : last;
    }
    free(lit);
    return (last + 1) * 256.0 / canvas->width;
}

static void a_hill_casts_the_same_shadow_in_every_tier(void **state)
{
    (void)state;
    tsz_terrain_desc desc = far_desc();
    desc.height = 0;
    memcpy(desc.sun_direction, (float[]){-2, 1, 0}, sizeof desc.sun_direction);
    fixture world = fixture_open(&desc);
    canvas canvas = canvas_open(world.scene, 128, 128);
    load_around(&world, 0, 1250);
    assert_true(shadow_end(&world, &canvas) < 4);
    // Its top is flat out to 48, and its shadow is twice as long as it is high.
    raise_ground(&world, 0, 0, 60, 50);
    for (int z = 1250; z >= 0; z -= 415) {
        load_around(&world, 0, z);
        assert_near(shadow_end(&world, &canvas), 48 + 2 * 50, 12);
    }
    close_both(&canvas, &world);
}

static void set_background(const fixture *world, float alpha)
{
    tsz_scene_settings settings = {.struct_size = sizeof settings, .background = {1, 1, 1, alpha}};
    assert_ok(world->scene, tsz_scene_set_settings(world->scene, &settings));
}

// Over a white sky of the host's, it must look as it does in a white fog: no hill or tier shows through another.
static void far_land_fades_into_the_hosts_sky_in_one_layer(void **state)
{
    (void)state;
    tsz_terrain_desc desc = far_desc();
    desc.fog_start = 0.4f;
    fixture world = fixture_open(&desc);
    load_around(&world, 0, 0);
    canvas canvas = canvas_open(world.scene, 320, 180);
    // From the player, and from beyond the fog.
    for (int x = 0; x <= 1600; x += 1600) {
        aim_at(&canvas, (double[]){x, 160, 0}, (double[]){700, 0, 0}, 5);
        set_background(&world, 1);
        canvas_render(&canvas);
        uint8_t *in_white_fog = canvas_snapshot(&canvas);
        set_background(&world, 0);
        canvas_render(&canvas);
        int faded = 0;
        for (int i = 0; i < canvas.width * canvas.height; i++) {
            uint8_t *pixel = canvas.rgba + (size_t)4 * i;
            faded += pixel[3] > 0 && pixel[3] < 255;
            for (int channel = 0; channel < 4; channel++) {
                pixel[channel] += 255 - pixel[3];
            }
        }
        // Where two tiers cross, a pixel may have the same depth in both.
        assert_true(faded > 3000 && canvas_differences(&canvas, in_white_fog, 2) < 0.002 * faded);
        free(in_white_fog);
    }
    close_both(&canvas, &world);
}

static void turn_sun(fixture *world, double degrees)
{
    const float sun[3] = {(float)cos(degrees * PI / 180), 0.2f, (float)sin(degrees * PI / 180)};
    memcpy(world->desc.sun_direction, sun, sizeof sun);
    fixture_apply(world);
}

static void a_moving_sun_has_its_shadows_found_over_many_frames(void **state)
{
    (void)state;
    tsz_terrain_desc desc = far_desc();
    desc.view_distance = 600;
    desc.overlay = 1; // so that there are no pages, which a moving sun would do without
    fixture world = fixture_open(&desc);
    load_around(&world, 0, 0);
    canvas canvas = canvas_open(world.scene, 96, 96);
    aim_down(&canvas, 0, 0, 500, 256);
    for (int way = -1; way <= 1; way += 2) {
        turn_sun(&world, 90);
        canvas_render(&canvas);
        turn_sun(&world, -4.3 * way);
        canvas_render(&canvas);
        uint64_t all_at_once = canvas_stats(&canvas).uploaded_bytes;
        // Any new choice of patches uploads this much.
        world.desc.detail_distance++;
        fixture_apply(&world);
        canvas_render(&canvas);
        uint64_t patches = canvas_stats(&canvas).uploaded_bytes;
        for (int step = 1; step <= 40; step++) {
            turn_sun(&world, (0.15 * step - 4.3) * way);
            canvas_render(&canvas);
            assert_true(canvas_stats(&canvas).uploaded_bytes < patches + (all_at_once - patches) / 4);
        }
        struct canvas fresh = canvas_open(world.scene, 96, 96);
        fresh.view = canvas.view;
        canvas_render(&fresh);
        assert_int_equal(canvas_differences(&fresh, canvas.rgba, 0), 0);
        canvas_close(&fresh);
    }
    close_both(&canvas, &world);
}

static void far_land_is_the_same_however_it_was_made(void **state)
{
    (void)state;
    uint8_t *first = NULL;
    for (uint32_t threaded = 0; threaded < 2; threaded++) {
        tsz_terrain_desc desc = far_desc();
        desc.threaded = threaded;
        fixture world = fixture_open(&desc);
        // Once before there are any chunks, and once in the midst of their making.
        assert_ok(world.scene, tsz_terrain_update(world.scene, world.terrain, (double[]){0, 0}, threaded));
        for (int i = 0; i < 8; i++) {
            assert_ok(world.scene, tsz_terrain_wait(world.scene, world.terrain, 0.02, NULL));
            raise_ground(&world, 150 * i, 40 * (i % 3), 35, 60);
        }
        load_around(&world, 0, 0);
        canvas canvas = canvas_open(world.scene, 320, 180);
        aim_at(&canvas, (double[]){0, 400, 0}, (double[]){600, 0, 0}, 1);
        canvas_render(&canvas);
        first = first ? first : canvas_snapshot(&canvas);
        assert_int_equal(canvas_differences(&canvas, first, 0), 0);
        close_both(&canvas, &world);
    }
    free(first);
}

static void an_island_is_seen_from_afar_and_nothing_is_drawn_around_it(void **state)
{
    (void)state;
    tsz_terrain_desc desc = far_desc();
    fixture world = fixture_open(&desc);
    lay_heightmap(&world, 1100, -100, 200, 200, 2, (const float[]){0, 1, 0, 1});
    assert_ok(world.scene,
              tsz_object_set_json(world.scene, world.terrain, "", "{\"heightmap\": {\"alone\": true}}", NULL));
    load_around(&world, 0, 0);
    canvas canvas = canvas_open(world.scene, 64, 64);
    assert_near(drawn_height(&canvas, 1200, 0), 100, 8);
    assert_near(drawn_height(&canvas, 1200, 120), -256, 0);
    aim_at(&canvas, (double[]){0, 200, 0}, (double[]){-1000, 0, 0}, 1);
    canvas_render(&canvas);
    assert_int_equal(canvas_stats(&canvas).triangles, 0);
    close_both(&canvas, &world);
}

static void no_sunken_tier_shows_under_the_rim_of_an_island(void **state)
{
    (void)state;
    tsz_terrain_desc desc = far_desc();
    desc.height = 0;
    fixture world = fixture_open(&desc);
    // It is flat, and its near rim runs through the handovers at 510 and 1,020.
    lay_heightmap(&world, -1100, -2650, 2200, 200, 2, (const float[]){0, 0, 0, 0});
    assert_ok(world.scene,
              tsz_object_set_json(world.scene, world.terrain, "", "{\"heightmap\": {\"alone\": true}}", NULL));
    load_around(&world, 0, 0);
    canvas canvas = canvas_open(world.scene, 640, 360);
    aim_at(&canvas, (double[]){0, 700, 800}, (double[]){0, 0, -450}, 10);
    canvas_render(&canvas);
    int lowest = 0;
    for (int i = 0; i < canvas.width * canvas.height; i++) {
        lowest = canvas.rgba[4 * i + 3] ? i / canvas.width : lowest;
    }
    assert_near(lowest, 0.5 * canvas.height, 2);
    close_both(&canvas, &world);
}

static void far_land_shows_paint_and_holes(void **state)
{
    (void)state;
    tsz_terrain_desc desc = far_desc();
    desc.height = 0;
    fixture world = fixture_open(&desc);
    load_around(&world, 0, 0);
    canvas canvas = canvas_open(world.scene, 64, 64);
    tsz_terrain_brush brush;
    tsz_terrain_brush_init(&brush, sizeof brush);
    brush.radius = 30;
    brush.strength = 1;
    brush.layer = 1;
    // Green ground, and a white layer that its rules lay nowhere.
    const char *layers = "{\"layers\": [{\"color\": \"#008000\"}, {\"slopes\": [80, 90]}]}";
    assert_ok(world.scene, tsz_object_set_json(world.scene, world.terrain, "", layers, NULL));
    for (int x = 450; x < 1500; x += 400) {
        assert_near(drawn_height(&canvas, x, 0), 0, 0.5);
        int grass_blue = canvas_pixel(&canvas, 32, 32)[2];
        brush.action = TSZ_TERRAIN_BRUSH_PAINT;
        assert_ok(world.scene, tsz_terrain_apply_brush(world.scene, world.terrain, &brush, (double[]){x, 0, 0}, 1));
        assert_near(drawn_height(&canvas, x, 0), 0, 0.5);
        assert_true(canvas_pixel(&canvas, 32, 32)[2] > grass_blue + 100);
        brush.action = TSZ_TERRAIN_BRUSH_CUT;
        assert_ok(world.scene, tsz_terrain_apply_brush(world.scene, world.terrain, &brush, (double[]){x, 0, 0}, 1));
        assert_near(drawn_height(&canvas, x, 0), -256, 0);
    }
    close_both(&canvas, &world);
}

static void a_view_of_16000_takes_at_most_150_megabytes_in_each_place(void **state)
{
    (void)state;
    fixture world = {.scene = new_scene()};
    const char *text = "{\"tsuzura\": 2, \"items\": [{\"type\": \"terrain\", \"view_distance\": 16000}]}";
    assert_ok(world.scene, load_text(world.scene, text, &world.terrain));
    canvas canvas = canvas_open(world.scene, 1280, 720);
    for (int step = 0; step < 4; step++) {
        double x = 70.0 * step;
        load_around(&world, x, x);
        aim_at(&canvas, (double[]){x, 200, x}, (double[]){x + cos(step), 199.7, x + sin(step)}, 1);
        canvas_render(&canvas);
        assert_true(scene_bytes(&world) + canvas_stats(&canvas).cpu_bytes < 150e6);
        assert_true(canvas_stats(&canvas).gpu_bytes < 150e6);
    }
    assert_near(drawn_height(&canvas, 15900, 0), 0, 140);

    // A shorter view gives the far land's textures back.
    uint64_t with_far_land = canvas_stats(&canvas).gpu_bytes;
    assert_ok(world.scene, tsz_object_set_json(world.scene, world.terrain, "", "{\"view_distance\": 1500}", NULL));
    load_around(&world, 210, 210);
    canvas_render(&canvas);
    assert_true(canvas_stats(&canvas).gpu_bytes < with_far_land - 30000000);
    close_both(&canvas, &world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_crack_opens_between_the_tiers_at_any_resolution),
        cmocka_unit_test(no_crack_opens_between_the_tiers_among_cliffs),
        cmocka_unit_test(far_land_keeps_to_the_heights),
        cmocka_unit_test(tiers_take_over_without_a_pop),
        cmocka_unit_test(far_land_shows_a_heightmap_and_follows_an_edit_at_once),
        cmocka_unit_test(a_hill_casts_the_same_shadow_in_every_tier),
        cmocka_unit_test(far_land_fades_into_the_hosts_sky_in_one_layer),
        cmocka_unit_test(a_moving_sun_has_its_shadows_found_over_many_frames),
        cmocka_unit_test(an_island_is_seen_from_afar_and_nothing_is_drawn_around_it),
        cmocka_unit_test(far_land_is_the_same_however_it_was_made),
        cmocka_unit_test(no_sunken_tier_shows_under_the_rim_of_an_island),
        cmocka_unit_test(far_land_shows_paint_and_holes),
        cmocka_unit_test(a_view_of_16000_takes_at_most_150_megabytes_in_each_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
