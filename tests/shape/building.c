// A renderer builds what its views need, and no more, and never while it holds the scene's lock.
#include "helpers.h"

#include <string.h>

#include "scene/scene.h"
#include "support/canvas.h"

enum { SIDE = 96, MEGABYTE = 1 << 20, RED = 0 };

#define FIELD_OF(details)                                                                                              \
    "'outlines': [[[-150,-150],[150,-150],[150,150],[-150,150]]], 'rotation': 20,"                                     \
    "'design': {'layers': [{'fill': '#000000'}], 'details': [" details "]}"

static canvas open_direct(tsz_scene *scene)
{
    canvas picture = canvas_open(scene, SIDE, SIDE);
    picture.view.flags |= TSZ_VIEW_NO_CACHE;
    return picture;
}

static uint64_t bytes_held(canvas *picture)
{
    tsz_renderer_stats stats = canvas_stats(picture);
    return stats.cpu_bytes + stats.gpu_bytes;
}

static void check_against_new_renderer(canvas *followed)
{
    canvas_render(followed);
    canvas fresh = open_direct(followed->scene);
    fresh.view = followed->view;
    canvas_render(&fresh);
    assert_int_equal(canvas_differences(&fresh, followed->rgba, 0), 0);
    canvas_close(&fresh);
}

// An allocator that plays the game's thread: it notes whether that would have to wait, and edits the shape once.
typedef struct onlooker {
    tsz_scene *scene; // null while it only allocates
    tsz_shape shape;
    size_t bytes[2]; // allocated with the lock free, and held
    bool edited;
} onlooker;

static void *look_on(void *user, void *block, size_t old_size, size_t new_size)
{
    (void)old_size;
    onlooker *game = user;
    tsz_scene *scene = game->scene;
    if (scene) {
        bool held = pthread_mutex_trylock(&scene->lock.native) != 0;
        game->bytes[held] += new_size;
        if (!held) {
            mutex_unlock(&scene->lock);
        }
        if (!held && !game->edited && game->bytes[true] > 0) {
            game->edited = true;
            assert_ok(scene, tsz_shape_set_node(scene, game->shape, 0, &(tsz_shape_node){.at = {0, 2.5F}}));
            assert_ok(scene, tsz_shape_set_props(scene, game->shape, &(tsz_shape_prop){.at = {2, 2}, .scale = 1}, 1));
        }
    }
    if (new_size == 0) {
        free(block);
        return NULL;
    }
    return realloc(block, new_size);
}

static void the_game_can_edit_a_shape_while_a_renderer_builds_it(void **state)
{
    (void)state;
    onlooker game = {0};
    tsz_scene *scene;
    tsz_scene_desc desc = {.struct_size = sizeof desc, .reallocate = look_on, .user = &game};
    assert_int_equal(tsz_scene_create(&desc, &scene), TSZ_OK);
    game.shape =
        add_shape(scene, "'outlines': [" CIRCLE "], 'tolerance': 1e-6, 'props': [{'at': [0, 0]}], 'design':"
                         "{'layers': [" GROUND ", " CLIFF "], 'details': [{'density': 0, 'color': '#0000ff'}]}");
    canvas pictures[2] = {open_direct(scene), open_direct(scene)};
    for (int i = 0; i < 2; i++) {
        canvas_look_2d(&pictures[i], 0, 0, 16);
        game.scene = i ? scene : NULL;
        canvas_render(&pictures[i]);
    }
    game.scene = NULL;
    assert_true(game.edited && 100 * game.bytes[true] < game.bytes[false]);
    // The frame shows the shape as it was when the frame began, and the next one shows the edits.
    assert_int_equal(canvas_differences(&pictures[1], pictures[0].rgba, 0), 0);
    check_against_new_renderer(&pictures[1]);
    assert_true(canvas_differences(&pictures[1], pictures[0].rgba, 0) > 100);
    canvas_close(&pictures[0]);
    canvas_close(&pictures[1]);
    tsz_scene_destroy(scene);
}

static void fine_fills_exist_only_near_where_the_camera_has_been_of_late(void **state)
{
    (void)state;
    enum { COUNT = 240, SPACING = 4 };
    tsz_scene *scene = new_scene();
    for (int i = 0; i < COUNT; i++) {
        add_shapef(scene, "'outlines': [" CIRCLE "], 'tolerance': 1e-6, 'position': [%d, 0]", SPACING * i);
    }
    uint32_t points;
    assert_ok(scene, tsz_shape_get_points(scene, add_shape(scene, "'outlines': [" CIRCLE "], 'tolerance': 1e-6"), 0,
                                          NULL, 0, &points));
    // Two vertices of 32 bytes and three triangles for each point, on the CPU and in GL.
    uint64_t all_fine = (uint64_t)COUNT * points * 2 * 100;
    canvas picture = open_direct(scene);
    canvas_look_2d(&picture, SPACING * COUNT / 2.0, 0, 0.1);
    canvas_draw(&picture);
    assert_true(bytes_held(&picture) < all_fine / 20);
    for (int i = COUNT; i-- > 0;) {
        canvas_look_2d(&picture, SPACING * i, 0, 40);
        canvas_draw(&picture);
        assert_true(bytes_held(&picture) < all_fine / 2);
    }
    canvas_close(&picture);
    tsz_scene_destroy(scene);
}

// Shapes then come into their stores out of order, and at both LODs.
static void a_wandering_camera_sees_what_a_new_renderer_does(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    uint64_t random = 4;
    add_shape(scene, FIELD_OF("{'density': 0.3, 'width': 1, 'rotation_variation': 40}"));
    for (int i = 0; i < 150; i++) {
        double x = random_between(&random, -25, 25);
        add_shapef(scene,
                   "'outlines': [" CIRCLE "], 'scale': 2, 'position': [%g, %g], 'design': {'layers': [{'edges':"
                   "[{'color': '#0000ff80'}]}, " CLIFF "], 'details': [{'color': '#ff00ff80'}]}",
                   x, random_between(&random, -25, 25));
    }
    canvas picture = open_direct(scene);
    for (int frame = 1; frame <= 120; frame++) {
        canvas_look_2d(&picture, 25 * sin(frame * 0.11), 25 * cos(frame * 0.07), 12 * pow(2, sin(frame * 0.15)));
        canvas_draw(&picture);
        if (frame % 24 == 0) {
            check_against_new_renderer(&picture);
        }
    }
    canvas_close(&picture);
    tsz_scene_destroy(scene);
}

static double mean_red(const canvas *picture, int first_row, int end_row)
{
    double sum = 0;
    for (int i = first_row * SIDE; i < end_row * SIDE; i++) {
        sum += picture->rgba[4 * i + RED] / 255.0;
    }
    return sum / (SIDE * (end_row - first_row));
}

static void scattered_details_fade_out_between_two_pixels_and_one(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    add_shape(scene, FIELD_OF("{'density': 0.1, 'width': 1, 'size_variation': 0}"));
    canvas picture = open_direct(scene);
    static const double cases[][2] = {{3, 0.1}, {2, 0.1}, {1.5, 0.05}, {1, 0}, {0.9, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        canvas_look_2d(&picture, 0, 0, cases[i][0]);
        canvas_render(&picture);
        assert_near(mean_red(&picture, 0, SIDE), cases[i][1], 0.1 * cases[i][1]);
    }
    // In perspective they are there near the eye, and gone toward the horizon.
    canvas_look_3d(&picture, (double[3]){0, -30, 14}, (double[3]){0, 0, 0}, 50);
    canvas_render(&picture);
    assert_near(mean_red(&picture, SIDE / 2, SIDE), 0.1, 0.03);
    assert_near(mean_red(&picture, 10, 12), 0, 0);
    canvas_close(&picture);
    tsz_scene_destroy(scene);
}

static void millions_of_details_and_repeats_take_a_few_megabytes_at_any_zoom(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    for (int i = 0; i < 100; i++) {
        add_shape(scene, "'outlines': [[[0,0],[9000,0],[0,9000]]],"
                         "'design': {'layers': [{'edges': [{'width': 0.001}]}], 'details': [{'density': 1}]}");
    }
    canvas picture = open_direct(scene);
    assert_ok(scene, tsz_scene_aim_view(scene, NULL, &picture.view));
    for (int step = 0; step < 8; step++) {
        canvas_draw(&picture);
        uint64_t in_scene;
        assert_ok(scene, tsz_scene_get_memory(scene, &in_scene));
        assert_true(in_scene + bytes_held(&picture) < 8 * (uint64_t)MEGABYTE);
        canvas_look_2d(&picture, 10, 10, 0.04 * pow(4, step));
    }
    canvas_close(&picture);
    tsz_scene_destroy(scene);
}

static void a_view_of_too_many_details_is_refused_until_the_host_sets_its_own_limit(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    // Each is a pixel and a half high, and next to no width, so that it is cheap to draw.
    static const uint8_t tall[4 * 64] = {0};
    add_image(scene, "tall", 1, 64, tall);
    for (int i = 0; i < 5; i++) {
        add_shape(scene, FIELD_OF("{'image': 'tall', 'density': 9, 'width': 0.12}"));
    }
    canvas picture = open_direct(scene);
    canvas_look_2d(&picture, 0, 0, 0.2);
    assert_int_equal(tsz_renderer_draw(picture.renderer, &picture.view), TSZ_OVER_LIMIT);
    assert_non_null(strstr(tsz_renderer_get_error(picture.renderer), "memory_limit"));
    assert_true(bytes_held(&picture) < 100 * (uint64_t)MEGABYTE);
    tsz_renderer *generous;
    tsz_renderer_desc desc = {.struct_size = sizeof desc, .memory_limit = 1000 * (uint64_t)MEGABYTE};
    assert_ok(scene, tsz_renderer_create(scene, &desc, &generous));
    assert_int_equal(tsz_renderer_draw(generous, &picture.view), TSZ_OK);
    tsz_renderer_destroy(generous);
    canvas_look_2d(&picture, 0, 0, 0.1);
    canvas_draw(&picture);
    canvas_close(&picture);
    tsz_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_game_can_edit_a_shape_while_a_renderer_builds_it),
        cmocka_unit_test(fine_fills_exist_only_near_where_the_camera_has_been_of_late),
        cmocka_unit_test(a_wandering_camera_sees_what_a_new_renderer_does),
        cmocka_unit_test(scattered_details_fade_out_between_two_pixels_and_one),
        cmocka_unit_test(millions_of_details_and_repeats_take_a_few_megabytes_at_any_zoom),
        cmocka_unit_test(a_view_of_too_many_details_is_refused_until_the_host_sets_its_own_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
