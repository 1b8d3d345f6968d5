// The cache of lit ground: it must show what shading every pixel shows, and follow every change.
#include <math.h>
#include <string.h>

#include "base/owner.h"
#include "fixture.h"
#include "support/canvas.h"

enum { WIDTH = 240, HEIGHT = 136 };

// Hills in patches of 32 cells, which is what the cache takes.
static fixture open_hills(void)
{
    tsz_terrain_desc desc;
    tsz_terrain_desc_init(&desc, sizeof desc);
    desc.seed = 3;
    desc.height = 40;
    desc.wavelength = 200;
    desc.view_distance = 200;
    desc.threaded = 0;
    desc.fog_color[3] = 1;
    fixture world = fixture_open(&desc);
    load_around(&world, 0, 0);
    return world;
}

static void aim(canvas *canvas, double x, double heading)
{
    canvas_look_3d(canvas, (double[]){x, 50, 0}, (double[]){x + 80 * cos(heading), 0, 80 * sin(heading)}, 40);
}

static canvas open_view(const fixture *world)
{
    canvas canvas = canvas_open(world->scene, WIDTH, HEIGHT);
    aim(&canvas, 0, 0);
    return canvas;
}

// A sun that moves in every frame switches the cache off, even if it moves by too little to see.
static void switch_cache_off(fixture *world, canvas *canvas)
{
    for (int i = 0; i < 4; i++) {
        world->desc.sun_direction[1] += 1e-6f;
        fixture_apply(world);
        canvas_render(canvas);
    }
}

static double mean_difference(const uint8_t *a, const uint8_t *b)
{
    double sum = 0;
    for (int i = 0; i < 4 * WIDTH * HEIGHT; i++) {
        sum += abs(a[i] - b[i]);
    }
    return sum / (3 * WIDTH * HEIGHT);
}

static void pages_show_what_direct_shading_shows(void **state)
{
    (void)state;
    fixture world = open_hills();
    canvas canvas = open_view(&world);
    canvas_render(&canvas);
    uint8_t *cached = canvas_snapshot(&canvas);
    switch_cache_off(&world, &canvas);
    double difference = mean_difference(cached, canvas.rgba);
    assert_true(difference > 0.05 && difference < 1.2);
    assert_true(canvas_differences(&canvas, cached, 24) < WIDTH * HEIGHT / 500);

    // Once the sun rests, the pages come back.
    for (int i = 0; i < 40; i++) {
        canvas.view.viewport[2] = canvas.view.viewport[3] = 4;
        canvas_draw(&canvas);
    }
    canvas.view.viewport[2] = WIDTH;
    canvas.view.viewport[3] = HEIGHT;
    canvas_render(&canvas);
    assert_int_equal(canvas_differences(&canvas, cached, 2), 0);
    free(cached);
    canvas_close(&canvas);
    tsz_scene_destroy(world.scene);
}

static void change(fixture *world, tsz_terrain_layer *layer, int step)
{
    static const uint8_t red[4] = {200, 40, 30, 255};
    if (step == 0) {
        world->desc.sun_direction[0] = 0.8f;
    } else if (step == 1) {
        set_flat_chunk(world, 1, 0, 12);
    } else if (step == 2) {
        layer->color[1] = 0.5f;
        assert_ok(world->scene, tsz_terrain_set_layers(world->scene, world->terrain, layer, 1));
    } else {
        assert_ok(world->scene, tsz_image_set_pixels(world->scene, layer->image, red));
    }
    fixture_apply(world);
    load_around(world, 0, 0);
}

static void after_any_change_the_picture_is_that_of_a_new_renderer(void **state)
{
    (void)state;
    fixture world = open_hills();
    tsz_terrain_layer layer;
    tsz_terrain_layer_init(&layer, sizeof layer);
    assert_ok(world.scene, tsz_image_create(world.scene, 1, 1, (const uint8_t[]){90, 140, 70, 255}, &layer.image));
    assert_ok(world.scene, tsz_terrain_set_layers(world.scene, world.terrain, &layer, 1));
    canvas canvas = open_view(&world);
    canvas_render(&canvas);
    for (int step = 0; step < 4; step++) {
        uint8_t *before = canvas_snapshot(&canvas);
        change(&world, &layer, step);
        canvas_render(&canvas);
        assert_true(canvas_differences(&canvas, before, 8) > WIDTH * HEIGHT / 20);
        uint8_t *after = canvas_snapshot(&canvas);
        canvas_close(&canvas);
        canvas = open_view(&world);
        canvas_render(&canvas);
        assert_int_equal(canvas_differences(&canvas, after, 2), 0);
        free(before);
        free(after);
    }
    canvas_close(&canvas);
    tsz_scene_destroy(world.scene);
}

// Through a narrow lens the patches want the largest pages, of which there are few, so those are used again for others.
static void a_long_walk_ends_in_the_picture_of_a_new_renderer(void **state)
{
    (void)state;
    enum { STEPS = 60, STRIDE = 10, REST = 40 };
    fixture world = open_hills();
    canvas canvas = open_view(&world);
    for (int step = 0; step < STEPS + REST; step++) {
        double z = STRIDE * fmin(step, STEPS);
        load_around(&world, 0, z);
        canvas_look_3d(&canvas, (double[]){0, 100, z + 0.001 * step}, (double[]){110, 0, z}, 8);
        canvas_render(&canvas);
    }
    uint8_t *walked = canvas_snapshot(&canvas);
    tsz_view last = canvas.view;
    canvas_close(&canvas);
    canvas = open_view(&world);
    canvas.view = last;
    canvas_render(&canvas);
    assert_int_equal(canvas_differences(&canvas, walked, 2), 0);
    free(walked);
    canvas_close(&canvas);
    tsz_scene_destroy(world.scene);
}

static void pages_are_baked_once(void **state)
{
    (void)state;
    fixture world = open_hills();
    canvas canvas = open_view(&world);
    uint64_t triangles[5];
    for (size_t i = 0; i < COUNT_OF(triangles); i++) {
        aim(&canvas, 0, i == 2 ? 3 : 0);
        canvas_render(&canvas);
        triangles[i] = canvas_stats(&canvas).triangles;
    }
    assert_true(triangles[1] < triangles[0] && triangles[3] == triangles[1] && triangles[4] == triangles[1]);
    assert_int_equal(canvas_stats(&canvas).uploaded_bytes, 0);
    canvas_close(&canvas);
    tsz_scene_destroy(world.scene);
}

static void without_room_for_pages_the_ground_is_shaded_directly(void **state)
{
    (void)state;
    fixture world = open_hills();
    canvas canvas = open_view(&world);
    switch_cache_off(&world, &canvas);
    uint8_t *direct = canvas_snapshot(&canvas);
    tsz_renderer_desc desc;
    tsz_renderer_desc_init(&desc, sizeof desc);
    desc.gpu_memory_limit = 6 << 20;
    tsz_renderer_destroy(canvas.renderer);
    assert_ok(world.scene, tsz_renderer_create(world.scene, &desc, &canvas.renderer));
    canvas_render(&canvas);
    assert_int_equal(canvas_differences(&canvas, direct, 1), 0);
    free(direct);
    canvas_close(&canvas);
    tsz_scene_destroy(world.scene);
}

static void after_a_warm_up_no_view_links_a_program(void **state)
{
    (void)state;
    fixture world = open_hills();
    world.desc.fog_color[3] = 0;
    fixture_apply(&world);
    assert_ok(world.scene, tsz_terrain_update(world.scene, world.terrain, NULL, 0));
    canvas canvas = open_view(&world);
    long before = spy.programs;
    assert_int_equal(tsz_renderer_warm_up(canvas.renderer, &canvas.view), TSZ_OK);
    long warm = spy.programs;
    assert_true(warm > before);
    load_around(&world, 0, 0);
    canvas_render(&canvas);
    switch_cache_off(&world, &canvas);
    double ground = height_at(&world, 0, 0);
    canvas_look_3d(&canvas, (double[]){0, ground + 0.5, 0}, (double[]){3, ground, 0}, 40);
    canvas_render(&canvas);
    canvas.view.flags |= TSZ_VIEW_DEPTH_ONLY;
    canvas_render(&canvas);
    assert_int_equal(spy.programs, warm);
    canvas_close(&canvas);
    tsz_scene_destroy(world.scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pages_show_what_direct_shading_shows),
        cmocka_unit_test(after_any_change_the_picture_is_that_of_a_new_renderer),
        cmocka_unit_test(a_long_walk_ends_in_the_picture_of_a_new_renderer),
        cmocka_unit_test(pages_are_baked_once),
        cmocka_unit_test(without_room_for_pages_the_ground_is_shaded_directly),
        cmocka_unit_test(after_a_warm_up_no_view_links_a_program),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
