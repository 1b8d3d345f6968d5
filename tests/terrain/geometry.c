// What is drawn, as the depth buffer shows it: exact at full detail, and without cracks, pops or much error below it.
#include <math.h>
#include <string.h>

#include "base/placement.h"
#include "survey.h"

static void height_query_matches_the_depth_buffer(void **state)
{
    (void)state;
    static const double places[][2] = {{0, 0}, {1e9, -1e9}, {-999999990.3, 123456789.7}};
    static const double layouts[][2] = {{16, 8}, {10.1, 7}, {70, 35}};
    for (size_t i = 0; i < COUNT_OF(places) * COUNT_OF(layouts); i++) {
        const double *at = places[i / COUNT_OF(layouts)];
        tsz_terrain_desc desc = small_desc();
        desc.chunk_size = layouts[i % COUNT_OF(layouts)][0];
        desc.resolution = (uint32_t)layouts[i % COUNT_OF(layouts)][1];
        desc.pixel_error = 0;
        double cell = desc.chunk_size / desc.resolution;
        fixture world = fixture_open(&desc);
        load_around(&world, at[0], at[1]);
        canvas canvas = canvas_open(world.scene, 96, 96);
        aim_down(&canvas, at[0], at[1], 6, 32);
        survey from_above = measure_depth_error(&world, &canvas);
        assert_int_equal(from_above.covered, 96 * 96);
        assert_near(from_above.height_error, 0, 0.001 * cell);

        // The usual pixel error leaves the ground within the detail distance as it is.
        world.desc.pixel_error = 2;
        world.desc.detail_distance = 40;
        fixture_apply(&world);
        double ground = height_at(&world, at[0], at[1]);
        aim_at(&canvas, (double[]){at[0] + 1, ground + 9, at[1] + 2}, (double[]){at[0], ground, at[1]}, 1);
        survey from_near = measure_depth_error(&world, &canvas);
        assert_int_equal(from_near.covered, 96 * 96);
        assert_near(from_near.height_error, 0, 0.001 * cell);
        canvas_close(&canvas);
        tsz_scene_destroy(world.scene);
    }
}

static int count_holes(canvas *canvas)
{
    canvas_render(canvas);
    int holes = 0;
    for (int i = 0; i < canvas->width * canvas->height; i++) {
        holes += canvas->rgba[4 * i + 3] != 255;
    }
    return holes;
}

static tsz_terrain_desc flight_desc(uint32_t resolution)
{
    tsz_terrain_desc desc = small_desc();
    desc.resolution = resolution;
    desc.view_distance = 160;
    desc.detail_distance = 0;
    desc.fog_start = 1;
    return desc;
}

static void a_flight_shows_no_background_through_the_ground(void **state)
{
    (void)state;
    static const uint32_t resolutions[] = {16, 13, 20, 67};
    for (size_t i = 0; i < COUNT_OF(resolutions); i++) {
        tsz_terrain_desc desc = flight_desc(resolutions[i]);
        fixture world = fixture_open(&desc);
        canvas canvas = canvas_open(world.scene, 160, 100);
        for (int step = 0; step < 25; step++) {
            double x = (i == 1 ? -1e9 : 0) + 7.3 * step - 90;
            double z = 3.1 * step - 40;
            world.desc.pixel_error = 0.3f * (float)(1 << step % 5);
            fixture_apply(&world);
            load_around(&world, x, z);
            aim_at(&canvas, (double[]){x, 30, z}, (double[]){x + 25 * cos(step), 0, z + 25 * sin(step)}, 1);
            assert_int_equal(count_holes(&canvas), 0);
        }
        canvas_close(&canvas);
        tsz_scene_destroy(world.scene);
    }
}

// Rough chunks stay at level 0 while the smooth ones between them pass through every level.
static void neighbors_any_number_of_levels_apart_leave_no_gap(void **state)
{
    (void)state;
    tsz_terrain_desc desc = flight_desc(16);
    desc.view_distance = 60;
    fixture world = fixture_open(&desc);
    uint64_t random = 1;
    for (int i = 0; i < 4; i++) {
        float *heights = chunk_heights(&world, i % 2 * 2 - 1, i / 2 * 2 - 1);
        for (int k = 17; k < 17 * 16; k++) {
            heights[k] += k % 17 % 16 ? (float)random_between(&random, -8, 8) : 0;
        }
        assert_ok(world.scene, tsz_terrain_set_chunk_heights(world.scene, world.terrain, i % 2 * 2 - 1, i / 2 * 2 - 1,
                                                             heights, 17 * 17));
        free(heights);
    }
    load_around(&world, 8, 8);
    canvas canvas = canvas_open(world.scene, 160, 160);
    for (int step = 0; step < 20; step++) {
        world.desc.pixel_error = 0.2f * powf(1.3f, (float)step);
        fixture_apply(&world);
        aim_at(&canvas, (double[]){8 + 12 * cos(step), 40, 8 + 12 * sin(step)}, (double[]){8, 0, 8}, 1);
        assert_int_equal(count_holes(&canvas), 0);
    }
    canvas_close(&canvas);
    tsz_scene_destroy(world.scene);
}

static void coarse_ground_strays_by_no_more_than_the_pixel_error(void **state)
{
    (void)state;
    // The last two are cut into parts, of one size and of two.
    static const uint32_t layouts[][2] = {{25, 32}, {32, 32}, {64, 64}, {101, 96}};
    for (uint32_t round = 0; round < 2 * COUNT_OF(layouts); round++) {
        tsz_terrain_desc desc = flight_desc(layouts[round % COUNT_OF(layouts)][0]);
        desc.seed = round;
        desc.chunk_size = layouts[round % COUNT_OF(layouts)][1];
        desc.view_distance = 250;
        fixture world = fixture_open(&desc);
        load_around(&world, 0, 0);
        canvas canvas = canvas_open(world.scene, 256, 144);
        double eye = height_at(&world, 0, 0) + 3 + 8 * round;
        aim_at(&canvas, (double[]){0, eye, 0}, (double[]){100 * cos(round), 0, 100 * sin(round)}, 1);
        double error = measure_depth_error(&world, &canvas).pixel_error;
        assert_true(error <= desc.pixel_error && error > 0.2 * desc.pixel_error);
        uint64_t triangles = canvas_stats(&canvas).triangles;
        world.desc.pixel_error = 0;
        fixture_apply(&world);
        canvas_render(&canvas);
        assert_true(3 * triangles < canvas_stats(&canvas).triangles);
        canvas_close(&canvas);
        tsz_scene_destroy(world.scene);
    }
}

// Far parts have few cells, most of them beside an edge that a neighbour may bend.
static void distant_hills_stray_by_no_more_than_the_pixel_error(void **state)
{
    (void)state;
    tsz_terrain_desc desc;
    tsz_terrain_desc_init(&desc, sizeof desc);
    desc.seed = 7;
    desc.view_distance = 500;
    desc.pixel_error = 1;
    fixture world = fixture_open(&desc);
    load_around(&world, 0, 0);
    canvas canvas = canvas_open(world.scene, 640, 360);
    double eye = height_at(&world, 0, 0) + 30;
    for (int turn = 0; turn < 4; turn++) {
        aim_at(&canvas, (double[]){0, eye, 0}, (double[]){cos(1.6 * turn), eye - 0.15, sin(1.6 * turn)}, 10);
        double error = measure_depth_error(&world, &canvas).pixel_error;
        assert_true(error <= desc.pixel_error && error > 0.3 * desc.pixel_error);
    }
    canvas_close(&canvas);
    tsz_scene_destroy(world.scene);
}

// A level that switched at once would move the ground by about its whole error in one step.
static void detail_changes_without_a_pop(void **state)
{
    (void)state;
    enum { SIDE = 48, HALF_DEPTH = 32 };
    tsz_terrain_desc desc = flight_desc(12);
    desc.view_distance = 24;
    desc.pixel_error = 0.2f;
    fixture world = fixture_open(&desc);
    load_around(&world, 0, 0);
    canvas canvas = canvas_open(world.scene, SIDE, SIDE);
    aim_down(&canvas, 0, 0, 16, HALF_DEPTH);
    float *before = NULL;
    for (int step = 0; step < 420; step++) {
        world.desc.pixel_error *= 1.01f;
        fixture_apply(&world);
        canvas_render(&canvas);
        float *depths = canvas_read_depth(&canvas);
        double allowed = world.desc.pixel_error * 32 / SIDE;
        for (int i = 0; i < SIDE * SIDE && before; i++) {
            assert_near(2 * HALF_DEPTH * (depths[i] - before[i]), 0, 0.15 * allowed);
        }
        free(before);
        before = depths;
    }
    assert_true(canvas_stats(&canvas).triangles <= 4 * 8);
    free(before);
    canvas_close(&canvas);
    tsz_scene_destroy(world.scene);
}

static void only_chunks_in_view_are_drawn_and_a_steady_frame_uploads_nothing(void **state)
{
    (void)state;
    tsz_terrain_desc desc = flight_desc(8);
    desc.pixel_error = 0;
    fixture world = fixture_open(&desc);
    load_around(&world, 0, 0);
    canvas canvas = canvas_open(world.scene, 32, 32);
    aim_down(&canvas, 0, 0, 10, 32);
    canvas_render(&canvas);
    assert_int_equal(canvas_stats(&canvas).triangles, 4 * 2 * 8 * 8);
    gl_spy before = spy;
    load_around(&world, 0, 0);
    canvas_render(&canvas);
    assert_int_equal(canvas_stats(&canvas).uploaded_bytes, 0);
    assert_true(spy.allocations == before.allocations && spy.waits == before.waits);

    uint64_t bytes = canvas_stats(&canvas).gpu_bytes;
    for (int step = 1; step < 30; step++) {
        load_around(&world, 20 * step, 0);
        aim_down(&canvas, 20 * step + 100, 0, 10, 32);
        assert_near(measure_depth_error(&world, &canvas).height_error, 0, 0.01);
        assert_int_equal(canvas_stats(&canvas).gpu_bytes, bytes);
    }
    canvas_close(&canvas);
    tsz_scene_destroy(world.scene);
}

static void coming_down_to_the_ground_compiles_nothing(void **state)
{
    (void)state;
    tsz_terrain_desc desc = small_desc();
    fixture world = fixture_open(&desc);
    load_around(&world, 0, 0);
    canvas canvas = canvas_open(world.scene, 128, 128);
    aim_at(&canvas, (double[]){0, 300, 1}, (double[]){0, 0, 0}, 0.1);
    canvas_render(&canvas);
    long programs = spy.programs;
    assert_true(programs > 0 && canvas_stats(&canvas).triangles > 0);
    double ground = height_at(&world, 0, 0);
    aim_at(&canvas, (double[]){0, ground + 0.5, 0}, (double[]){1, ground, 0}, 0.1);
    canvas_render(&canvas);
    assert_int_equal(spy.programs, programs);
    canvas_close(&canvas);
    tsz_scene_destroy(world.scene);
}

static void each_half_of_a_split_screen_shows_its_own_player(void **state)
{
    (void)state;
    const double players[4] = {0, 0, 1e9, -5e8};
    // So fine that the chunks of two players take several layers of the atlas.
    tsz_terrain_desc desc = small_desc();
    desc.resolution = 100;
    desc.view_distance = 20;
    desc.pixel_error = 0;
    fixture world = fixture_open(&desc);
    assert_ok(world.scene, tsz_terrain_update(world.scene, world.terrain, players, 2));
    assert_ok(world.scene, tsz_terrain_wait(world.scene, world.terrain, -1, NULL));
    canvas canvas = canvas_open(world.scene, 64, 64);
    for (size_t i = 0; i < 2; i++) {
        aim_down(&canvas, players[2 * i], players[2 * i + 1], 8, 32);
        survey seen = measure_depth_error(&world, &canvas);
        assert_true(seen.covered == 64 * 64 && seen.height_error < 0.002);
    }
    canvas_close(&canvas);
    tsz_scene_destroy(world.scene);
}

static void a_draw_recovers_after_gl_ran_out_of_memory(void **state)
{
    (void)state;
    tsz_terrain_desc desc = small_desc();
    desc.pixel_error = 0;
    fixture world = fixture_open(&desc);
    load_around(&world, 0, 0);
    tsz_status status = TSZ_OUT_OF_MEMORY;
    long failures = 0;
    for (; status != TSZ_OK; failures++) {
        canvas canvas = canvas_open(world.scene, 32, 32);
        aim_down(&canvas, 0, 0, 4, 32);
        spy.fail_at = spy.allocations + failures + 1;
        status = tsz_renderer_draw(canvas.renderer, &canvas.view);
        spy.fail_at = 0;
        assert_true(status == TSZ_OK || status == TSZ_OUT_OF_MEMORY);
        survey seen = measure_depth_error(&world, &canvas);
        assert_true(seen.covered == 32 * 32 && seen.height_error < 0.002);
        canvas_close(&canvas);
    }
    assert_true(failures > 5);
    tsz_scene_destroy(world.scene);
}

static void ground_past_the_far_plane_is_not_submitted(void **state)
{
    (void)state;
    tsz_terrain_desc desc = flight_desc(8);
    desc.pixel_error = 0;
    fixture world = fixture_open(&desc);
    load_around(&world, 0, 0);
    canvas canvas = canvas_open(world.scene, 32, 32);
    // A shadow cascade: a box of 60 x 60 that looks along -z, from z = 15 to z = -15. It meets 4 x 2 chunks.
    const float identity[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
    const float projection[16] = {[0] = 1.0f / 30, [5] = 1.0f / 30, [10] = -1.0f / 15, [15] = 1};
    memset(canvas.view.origin, 0, sizeof canvas.view.origin);
    memcpy(canvas.view.view, identity, sizeof identity);
    memcpy(canvas.view.projection, projection, sizeof projection);
    canvas.view.flags |= TSZ_VIEW_DEPTH_ONLY;
    canvas_render(&canvas);
    assert_int_equal(canvas_stats(&canvas).triangles, 4 * 2 * 2 * 8 * 8);
    canvas_close(&canvas);
    tsz_scene_destroy(world.scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(height_query_matches_the_depth_buffer),
        cmocka_unit_test(a_flight_shows_no_background_through_the_ground),
        cmocka_unit_test(neighbors_any_number_of_levels_apart_leave_no_gap),
        cmocka_unit_test(coarse_ground_strays_by_no_more_than_the_pixel_error),
        cmocka_unit_test(distant_hills_stray_by_no_more_than_the_pixel_error),
        cmocka_unit_test(detail_changes_without_a_pop),
        cmocka_unit_test(only_chunks_in_view_are_drawn_and_a_steady_frame_uploads_nothing),
        cmocka_unit_test(coming_down_to_the_ground_compiles_nothing),
        cmocka_unit_test(each_half_of_a_split_screen_shows_its_own_player),
        cmocka_unit_test(a_draw_recovers_after_gl_ran_out_of_memory),
        cmocka_unit_test(ground_past_the_far_plane_is_not_submitted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
