// The pictures of carved shapes, and of the demo's designs as a game uses them.
#include "helpers.h"

#include "support/canvas.h"

// Its art is plain, so that the picture does not depend on where a strip's repeats start.
#define PLAIN_ART                                                                                                      \
    "{'round_cliffs': true, 'layers': [{'fill': '#00ff00', 'edges': [{'color': '#0000ff80', 'width': 0.5}, "           \
    "{'color': '#ffffff', 'variant': 1}]}, " CLIFF ", {'fill': '#ff00ff80', 'bottom': 0.9, 'side': 0.4, "              \
    "'softness': 0.4}], 'details': [{'color': '#ffff00', 'density': 0.5}]}"
#define FIELD_KEYS                                                                                                     \
    "'outlines': [[[-11, -7], [11, -7], [11, 8], [-11, 8]], {'open': true, 'nodes': [{'at': [-9, 0], 'variant': 1}, "  \
    "[9, 2]]}], 'design': " PLAIN_ART

enum { WIDTH = 320, HEIGHT = 240, FEW_PIXELS = WIDTH * HEIGHT / 2000 };

static canvas open_scene(void)
{
    return canvas_open(new_scene(), WIDTH, HEIGHT);
}

static void close_scene(canvas *picture)
{
    tsz_scene *scene = picture->scene;
    canvas_close(picture);
    tsz_scene_destroy(scene);
}

static void carve_at_random(tsz_scene *scene, tsz_shape carved, uint64_t *random, double reach, bool adds)
{
    const double x = random_between(random, -reach, reach);
    const double y = random_between(random, -reach, reach) * 0.75;
    assert_ok(scene, carve_circle(scene, carved, x, y, random_between(random, 0.5, 1.5), adds));
}

static void expect_picture(canvas *picture, uint8_t *expected, int tolerance, size_t allowed)
{
    assert_in_range(canvas_differences(picture, expected, tolerance), 0, allowed);
    free(expected);
}

// Setting the description builds the shape anew, as one piece.
static void build_anew(tsz_scene *scene, tsz_shape built)
{
    assert_ok(scene, tsz_shape_set_desc(scene, built, &(tsz_shape_desc){.struct_size = sizeof(uint32_t)}));
}

static void chunks_draw_what_the_whole_shape_draws(void **state)
{
    (void)state;
    for (int tilted = 0; tilted < 2; tilted++) {
        canvas picture = open_scene();
        const tsz_shape made = add_shape(picture.scene, FIELD_KEYS);
        canvas_look_2d(&picture, 0.013, 0.2, 12);
        if (tilted) {
            canvas_look_3d(&picture, (double[3]){6, -9, 16}, (double[3]){0}, 60);
        }
        picture.view.flags |= TSZ_VIEW_NO_CACHE;
        uint64_t random = 3;
        for (int i = 0; i < 40; i++) {
            carve_at_random(picture.scene, made, &random, 12, i % 4 == 3);
            if (i % 8 == 0) {
                canvas_draw(&picture);
            }
        }
        canvas_render(&picture);
        canvas_save(&picture, tilted ? "chunks-tilted" : "chunks");
        uint8_t *chunks = canvas_snapshot(&picture);
        build_anew(picture.scene, made);
        canvas_render(&picture);
        canvas_save(&picture, tilted ? "whole-tilted" : "whole");
        // Other triangles antialias a rim a little otherwise. A crack would differ by more.
        assert_in_range(canvas_differences(&picture, chunks, 24), 0, 12 * FEW_PIXELS);
        expect_picture(&picture, chunks, 120, FEW_PIXELS / 2);
        close_scene(&picture);
    }
}

static void the_view_cache_follows_craters_and_props(void **state)
{
    (void)state;
    canvas picture = open_scene();
    const tsz_shape made = add_shape(picture.scene, FIELD_KEYS);
    canvas_look_2d(&picture, 0, 0, 12);
    uint64_t random = 4;
    for (int i = 0; i < 30; i++) {
        carve_at_random(picture.scene, made, &random, 12, i % 4 == 3);
        if (i == 12) {
            const tsz_shape_prop prop = {.at = {12, -9}, .scale = 3};
            assert_ok(picture.scene, tsz_shape_set_props(picture.scene, made, &prop, 1));
        }
        canvas_draw(&picture);
    }
    canvas_render(&picture);
    canvas fresh = canvas_open(picture.scene, WIDTH, HEIGHT);
    canvas_look_2d(&fresh, 0, 0, 12);
    for (int i = 0; i < 4; i++) {
        canvas_render(&fresh);
    }
    expect_picture(&picture, canvas_snapshot(&fresh), 8, 0);
    canvas_close(&fresh);
    close_scene(&picture);
}

static void a_crater_is_drawn_after_the_failure_of_any_allocation(void **state)
{
    (void)state;
    watched_memory watched = {0};
    canvas picture = canvas_open(new_watched_scene(&watched), 48, 32);
    canvas_look_2d(&picture, 0, 0, 2);
    picture.view.flags |= TSZ_VIEW_NO_CACHE;
    uint8_t *expected = NULL;
    // It takes hundreds of allocations, so only every third is refused.
    for (long allowed = 0, failed = 1; failed; allowed += 3) {
        const tsz_shape made = add_shape(picture.scene, FIELD_KEYS ", 'tolerance': 0.1");
        assert_ok(picture.scene, carve_circle(picture.scene, made, -11, 8, 1, false));
        canvas_draw(&picture);
        assert_ok(picture.scene, carve_circle(picture.scene, made, 9, 2, 1, false));
        watched.fail_at = allowed ? watched.allocations + allowed : 0;
        const tsz_status status = tsz_renderer_draw(picture.renderer, &picture.view);
        failed = watched.allocations >= watched.fail_at;
        assert_true(status == TSZ_OK || (failed && status == TSZ_OUT_OF_MEMORY));
        watched.fail_at = 0;
        canvas_render(&picture);
        expected = expected ? expected : canvas_snapshot(&picture);
        assert_int_equal(canvas_differences(&picture, expected, 0), 0);
        assert_ok(picture.scene, tsz_object_destroy(picture.scene, made));
        assert_true(failed || allowed > 100);
    }
    free(expected);
    close_scene(&picture);
    assert_int_equal(watched.live_blocks, 0);
}

static void late_craters_upload_about_as_much_as_early_ones(void **state)
{
    (void)state;
    enum { CRATERS = 400, MEASURED = 50 };
    canvas picture = canvas_open(new_scene(), 64, 48);
    const tsz_shape made =
        add_shape(picture.scene, "'outlines': [[[-99, -80], [99, -80], [99, 80], [-99, 80]]], 'design': " LAND);
    canvas_look_2d(&picture, 0, 0, 0.32);
    uint64_t random = 5;
    uint64_t uploaded[CRATERS / MEASURED] = {0};
    for (int i = 0; i < CRATERS; i++) {
        carve_at_random(picture.scene, made, &random, 95, false);
        canvas_draw(&picture);
        uploaded[i / MEASURED] += canvas_stats(&picture).uploaded_bytes;
    }
    // Building all again would upload fifteen times as much.
    assert_in_range(uploaded[CRATERS / MEASURED - 1], 1, 3 * uploaded[0]);
    close_scene(&picture);
}

static void a_crater_leaves_the_art_of_the_demo_level_in_place(void **state)
{
    (void)state;
    canvas picture = canvas_open(new_scene(), 2 * WIDTH, 2 * HEIGHT);
    tsz_shape island;
    assert_ok(picture.scene, tsz_scene_load(picture.scene, source_path("demo/scenes/shapes.json"), NULL, &island));
    canvas_look_2d(&picture, 9, 1, 30);
    picture.view.flags |= TSZ_VIEW_NO_CACHE;
    canvas_render(&picture);
    uint8_t *before = canvas_snapshot(&picture);
    // Out of sight, on the same rim and the same road.
    assert_ok(picture.scene, carve_circle(picture.scene, island, -8.4, 2, 1.2, false));
    canvas_render(&picture);
    expect_picture(&picture, before, 64, FEW_PIXELS);
    static const double craters[][3] = {{8, 3, 1.1},    {9.4, 3.6, 1},   {10.8, 3.2, 1}, {12, 2, 0.7},
                                        {12, 6.5, 1.3}, {14.2, -1, 1.6}, {4, 9.5, 1.2},  {4, 6.2, 0.6},
                                        {11, 0, 0.3},   {15.5, 4, -1.4}, {17, 5, -1},    {11, -6, 0.9}};
    for (size_t i = 0; i < sizeof craters / sizeof *craters; i++) {
        const double *at = craters[i];
        assert_ok(picture.scene, carve_circle(picture.scene, island, at[0], at[1], fabs(at[2]), at[2] < 0));
    }
    canvas_render(&picture);
    canvas_save(&picture, "carved-level");
    const uint8_t *water = canvas_pixel(&picture, WIDTH + 12, HEIGHT - 62);
    assert_true(water[2] > water[0] + 40);
    close_scene(&picture);
}

#define ISLAND                                                                                                         \
    "'outlines': [[[-5, -3], {'at': [0, -4], 'type': 'automatic'}, [5, -2], [4, 3], [-4, 4]]], 'design': '%s'"

static void a_design_at_another_scale_gives_the_same_picture(void **state)
{
    (void)state;
    uint8_t *expected = NULL;
    for (int scale = 1; scale <= 32; scale *= 32) {
        canvas picture = open_scene();
        add_shapef(picture.scene, ISLAND ", 'scale': %d, 'design_scale': %d",
                   source_path("demo/assets/designs/grassland.json"), scale, scale);
        canvas_look_2d(&picture, 0, 0, 24.0 / scale);
        canvas_render(&picture);
        if (expected) {
            expect_picture(&picture, expected, 1, 0);
        } else {
            expected = canvas_snapshot(&picture);
        }
        close_scene(&picture);
    }
}

static void a_plateau_stands_on_an_island_in_each_of_the_demos_designs(void **state)
{
    (void)state;
    static const char *const designs[] = {"demo/assets/designs/grassland.json", "demo/assets/designs/desert.json",
                                          "demo/assets/designs/forest.json"};
    for (size_t i = 0; i < 3; i++) {
        canvas picture = open_scene();
        add_shapef(picture.scene, ISLAND ", 'scale': 3, 'detail_density': 0", source_path(designs[i]));
        canvas_look_2d(&picture, 0, 0, 20);
        picture.view.flags |= TSZ_VIEW_NO_CACHE;
        canvas_render(&picture);
        uint8_t *island = canvas_snapshot(&picture);
        add_shapef(picture.scene, "'outlines': [" CIRCLE "], 'design': '%s', 'order': 1, 'detail_density': 0",
                   source_path(designs[i]));
        canvas_render(&picture);
        // Its rim, its cliff and its shadow lie in a box of 3.6 by 4.2, and nothing else shows.
        assert_in_range(canvas_differences(&picture, island, 2), 20 * 20, 72 * 84);
        free(island);
        close_scene(&picture);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chunks_draw_what_the_whole_shape_draws),
        cmocka_unit_test(the_view_cache_follows_craters_and_props),
        cmocka_unit_test(a_crater_is_drawn_after_the_failure_of_any_allocation),
        cmocka_unit_test(late_craters_upload_about_as_much_as_early_ones),
        cmocka_unit_test(a_crater_leaves_the_art_of_the_demo_level_in_place),
        cmocka_unit_test(a_design_at_another_scale_gives_the_same_picture),
        cmocka_unit_test(a_plateau_stands_on_an_island_in_each_of_the_demos_designs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
