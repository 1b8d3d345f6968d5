// What drawing shapes costs, and that following edits gives the picture of a fresh start.
#include "helpers.h"

#include <string.h>

#include "support/canvas.h"

enum { SIDE = 64, ISLANDS = 500, COLUMNS = 25, SPACING = 4, HANDFUL = 5 };

#define DECORATED                                                                                                      \
    "{'layers': [{'edges': [{'color': '#0000ff', 'variant': 1}]}, " SHADOW "], 'details': [{'color': '#ff00ff'}]}"

static tsz_shape add_island(tsz_scene *scene, tsz_shape_design design, uint64_t *random, uint32_t points)
{
    tsz_shape_desc desc;
    tsz_shape_desc_init(&desc, sizeof desc);
    desc.design = design;
    tsz_shape added = 0;
    assert_ok(scene, tsz_shape_create(scene, &desc, &added));
    polygons star = random_star(random, points, 0.9, 1);
    give_polygons(scene, added, &star);
    polygons_free(&star);
    return added;
}

static void load_designs(tsz_scene *scene, tsz_shape_design designs[2])
{
    uint32_t count;
    assert_ok(scene,
              load_quoted(scene, "{'tsuzura': 1, 'designs': {'land': " LAND ", 'decorated': " DECORATED "}}", NULL));
    assert_ok(scene, tsz_scene_list(scene, TSZ_KIND_SHAPE_DESIGN, designs, 2, &count));
}

// Their designs take turns.
static canvas open_archipelago(tsz_scene *scene, int design_count, tsz_shape *last)
{
    tsz_shape_design designs[2];
    load_designs(scene, designs);
    uint64_t random = 1;
    for (int i = 0; i < ISLANDS; i++) {
        int row = i / COLUMNS;
        *last = add_island(scene, designs[i % design_count], &random, 8);
        move_to(scene, *last, SPACING * (i % COLUMNS), SPACING * row);
    }
    canvas picture = canvas_open(scene, SIDE, SIDE);
    picture.view.flags |= TSZ_VIEW_NO_CACHE;
    canvas_look_2d(&picture, SPACING * COLUMNS / 2.0, SPACING * COLUMNS / 2.0, 0.5);
    canvas_render(&picture);
    return picture;
}

static void five_hundred_still_islands_take_a_handful_of_calls_and_no_upload(void **state)
{
    (void)state;
    for (int design_count = 1; design_count <= 2; design_count++) {
        watched_memory watched = {0};
        tsz_scene *scene = new_watched_scene(&watched);
        tsz_shape last;
        canvas picture = open_archipelago(scene, design_count, &last);
        const long before[] = {watched.allocations, spy.allocations, spy.waits};
        picture.view.origin[0] += 1;
        canvas_draw(&picture);
        assert_true(watched.allocations == before[0] && spy.allocations == before[1] && spy.waits == before[2]);
        tsz_renderer_stats stats = canvas_stats(&picture);
        assert_in_range(stats.draw_calls, 3, HANDFUL * design_count);
        assert_int_equal(stats.uploaded_bytes, 0);
        assert_true(stats.triangles > 10 * ISLANDS);
        canvas_close(&picture);
        tsz_scene_destroy(scene);
    }
}

static void cost_follows_what_changed_and_what_is_seen(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_shape last;
    canvas picture = open_archipelago(scene, 1, &last);
    tsz_renderer_stats whole = canvas_stats(&picture);
    move_to(scene, last, 1, 1);
    canvas_draw(&picture);
    assert_in_range(canvas_stats(&picture).uploaded_bytes, 1, 256);
    // The first edit may make room.
    for (int i = 0; i < 2; i++) {
        assert_ok(scene, tsz_shape_set_node(scene, last, 0, &(tsz_shape_node){.at = {1.2F + 0.1F * (float)i, 0}}));
        canvas_draw(&picture);
    }
    assert_in_range(canvas_stats(&picture).uploaded_bytes, 1, 3 * whole.uploaded_bytes / ISLANDS);
    canvas_look_2d(&picture, 10 * SPACING, 10 * SPACING, SIDE / 2.0);
    canvas_draw(&picture);
    // One island, but now with its fine fill.
    assert_in_range(canvas_stats(&picture).triangles, 1, 10 * whole.triangles / ISLANDS);
    // Where no shape was, one that comes is seen.
    canvas_look_2d(&picture, -50, -50, SIDE / 2.0);
    canvas_draw(&picture);
    assert_int_equal(canvas_stats(&picture).triangles, 0);
    move_to(scene, last, -50, -50);
    canvas_draw(&picture);
    assert_in_range(canvas_stats(&picture).triangles, 1, 10 * whole.triangles / ISLANDS);
    canvas_close(&picture);
    tsz_scene_destroy(scene);
}

static void small_shapes_are_drawn_with_far_fewer_triangles(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    add_shape(scene, "'outlines': [" CIRCLE "], 'design': " LAND);
    canvas picture = canvas_open(scene, SIDE, SIDE);
    uint64_t triangles[2];
    for (int i = 0; i < 2; i++) {
        canvas_look_2d(&picture, 0, 0, i ? 10 : 100);
        canvas_render(&picture);
        triangles[i] = canvas_stats(&picture).triangles;
    }
    assert_true(3 * triangles[1] < triangles[0]);
    canvas_close(&picture);
    tsz_scene_destroy(scene);
}

static void edit_at_random(tsz_scene *scene, tsz_shape *edited, const tsz_shape_design designs[2], uint64_t *random)
{
    uint32_t choice = random_next(random);
    if (!*edited) {
        *edited = add_island(scene, designs[choice % 2], random, 3 + choice % 20);
    }
    tsz_placement placement = {.struct_size = sizeof placement};
    tsz_shape_desc desc = {.struct_size = sizeof desc};
    assert_ok(scene, tsz_item_get_placement(scene, *edited, &placement));
    assert_ok(scene, tsz_shape_get_desc(scene, *edited, &desc));
    tsz_shape_node node = {.at = {(float)random_between(random, -2, 2), 1}, .type = choice % 4, .variant = choice % 3};
    switch (random_next(random) % 8) {
    case 0:
        assert_ok(scene, tsz_object_destroy(scene, *edited));
        *edited = 0;
        return;
    case 1:
        desc.design = designs[choice % 2];
        assert_ok(scene, tsz_shape_set_desc(scene, *edited, &desc));
        return;
    case 2:
    case 3:
        assert_ok(scene, tsz_shape_set_node(scene, *edited, choice % 3, &node));
        return;
    case 4:
        placement.visible = choice % 3 != 0;
        break;
    case 5:
        placement.order = (int32_t)(choice % 2);
        placement.scale[0] = choice % 5 ? 1 : 0;
        break;
    default:
        placement.position[0] = random_between(random, -5, 5);
        placement.position[1] = random_between(random, -5, 5);
    }
    assert_ok(scene, tsz_item_set_placement(scene, *edited, &placement));
}

static void after_any_edits_the_picture_is_that_of_a_new_renderer(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_shape_design designs[2];
    load_designs(scene, designs);
    tsz_shape shapes[12] = {0};
    canvas picture = canvas_open(scene, SIDE, SIDE);
    canvas_look_2d(&picture, 0, 0, 7);
    uint64_t random = 12;
    for (int round = 1; round <= 240; round++) {
        for (uint32_t edits = 1 + random_next(&random) % 3; edits > 0; edits--) {
            edit_at_random(scene, &shapes[random_next(&random) % COUNT_OF(shapes)], designs, &random);
        }
        canvas_render(&picture);
        if (round % 20 == 0) {
            uint8_t *followed = canvas_snapshot(&picture);
            canvas_close(&picture);
            picture = canvas_open(scene, SIDE, SIDE);
            canvas_look_2d(&picture, 0, 0, 7);
            canvas_render(&picture);
            assert_int_equal(canvas_differences(&picture, followed, 0), 0);
            free(followed);
        }
    }
    canvas_close(&picture);
    tsz_scene_destroy(scene);
}

// Small steps mostly keep the batches, and now and then one takes a shape over a neighbour of the other design.
static void drifting_shapes_look_as_in_a_new_renderer(void **state)
{
    (void)state;
    enum { ACROSS = 10, DRIFTERS = 4 * ACROSS };
    tsz_scene *scene = new_scene();
    tsz_shape_design designs[2];
    load_designs(scene, designs);
    tsz_shape shapes[DRIFTERS];
    double places[DRIFTERS][2];
    uint64_t random = 5;
    for (int i = 0; i < DRIFTERS; i++) {
        int row = i / ACROSS;
        shapes[i] = add_island(scene, designs[random_next(&random) % 2], &random, 6);
        move_to(scene, shapes[i], places[i][0] = SPACING * (i % ACROSS), places[i][1] = SPACING * row);
    }
    canvas picture = canvas_open(scene, SIDE, SIDE);
    canvas_look_2d(&picture, SPACING, SPACING, 6);
    for (int round = 1; round <= 12; round++) {
        canvas_draw(&picture);
        int moved = DRIFTERS - 3 * round;
        const double goal[2] = {random_between(&random, 0, 2 * SPACING), random_between(&random, 0, 2 * SPACING)};
        for (int step = 1; step <= 40; step++) {
            move_to(scene, shapes[moved], places[moved][0] + (goal[0] - places[moved][0]) * step / 40,
                    places[moved][1] + (goal[1] - places[moved][1]) * step / 40);
            canvas_draw(&picture);
        }
        canvas_render(&picture);
        uint8_t *followed = canvas_snapshot(&picture);
        canvas_close(&picture);
        picture = canvas_open(scene, SIDE, SIDE);
        canvas_look_2d(&picture, SPACING, SPACING, 6);
        canvas_render(&picture);
        assert_int_equal(canvas_differences(&picture, followed, 0), 0);
        free(followed);
    }
    canvas_close(&picture);
    tsz_scene_destroy(scene);
}

static void gles_refuses_more_vertices_than_it_can_index(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    add_shape(scene, "'outlines': [" CIRCLE "], 'design': " LAND);
    spy.max_element_index = 20;
    canvas picture = canvas_open(scene, SIDE, SIDE);
    canvas_look_2d(&picture, 0, 0, 10);
    tsz_status status = tsz_renderer_draw(picture.renderer, &picture.view);
    spy.max_element_index = 0;
    bool es = strstr((const char *)picture.gl->GetString(GL_VERSION), "OpenGL ES") != NULL;
    assert_int_equal(status, es ? TSZ_OVER_LIMIT : TSZ_OK);
    canvas_close(&picture);
    tsz_scene_destroy(scene);
}

static void a_draw_that_runs_out_of_memory_succeeds_later(void **state)
{
    (void)state;
    watched_memory watched = {0};
    tsz_scene *scene = new_watched_scene(&watched);
    tsz_shape edited = add_shape(scene, "'outlines': [" SQUARE "], 'design': " DECORATED);
    canvas picture = canvas_open(scene, SIDE, SIDE);
    canvas_look_2d(&picture, 0, 0, 16);
    const tsz_shape_node corner = {.at = {-1, -1}, .variant = 1};
    assert_ok(scene, tsz_shape_set_node(scene, edited, 0, &corner));
    canvas_render(&picture);
    uint8_t *expected = canvas_snapshot(&picture);
    long *const counts[] = {&watched.allocations, &spy.allocations};
    long *const failures[] = {&watched.fail_at, &spy.fail_at};
    for (size_t kind = 0; kind < COUNT_OF(counts); kind++) {
        tsz_status status = TSZ_OUT_OF_MEMORY;
        for (long failing = 1; status != TSZ_OK; failing++) {
            // Without shapes the renderer lets their buffers go, but keeps its programs.
            assert_ok(scene, tsz_object_destroy(scene, edited));
            canvas_draw(&picture);
            edited = add_shape(scene, "'outlines': [" SQUARE "], 'design': " DECORATED);
            assert_ok(scene, tsz_shape_set_node(scene, edited, 0, &corner));
            *failures[kind] = *counts[kind] + failing;
            status = tsz_renderer_draw(picture.renderer, &picture.view);
            *failures[kind] = 0;
            assert_true(status == TSZ_OUT_OF_MEMORY || (status == TSZ_OK && failing > 3));
            canvas_render(&picture);
            assert_int_equal(canvas_differences(&picture, expected, 0), 0);
        }
    }
    free(expected);
    canvas_close(&picture);
    tsz_scene_destroy(scene);
    assert_int_equal(watched.live_blocks, 0);
}

static void moving_a_twentieth_of_the_shapes_uploads_only_their_records(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_shape shapes[ISLANDS];
    uint32_t count;
    canvas picture = open_archipelago(scene, 2, shapes);
    assert_ok(scene, tsz_scene_list(scene, TSZ_KIND_SHAPE, shapes, ISLANDS, &count));
    for (int i = 0; i < ISLANDS; i += 21) {
        int row = i / COLUMNS;
        move_to(scene, shapes[i], SPACING * (i % COLUMNS) + 0.1, SPACING * row);
    }
    canvas_draw(&picture);
    assert_in_range(canvas_stats(&picture).uploaded_bytes, 1, 128 * ISLANDS / 20);
    canvas_close(&picture);
    tsz_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(five_hundred_still_islands_take_a_handful_of_calls_and_no_upload),
        cmocka_unit_test(cost_follows_what_changed_and_what_is_seen),
        cmocka_unit_test(small_shapes_are_drawn_with_far_fewer_triangles),
        cmocka_unit_test(after_any_edits_the_picture_is_that_of_a_new_renderer),
        cmocka_unit_test(drifting_shapes_look_as_in_a_new_renderer),
        cmocka_unit_test(gles_refuses_more_vertices_than_it_can_index),
        cmocka_unit_test(a_draw_that_runs_out_of_memory_succeeds_later),
        cmocka_unit_test(moving_a_twentieth_of_the_shapes_uploads_only_their_records),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
