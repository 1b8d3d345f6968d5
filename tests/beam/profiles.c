// Upright frames, rolls, sides and trails, as the queries and a save see them.
#include "helpers.h"

static tsz_beam add_upright_beam(tsz_scene *scene, const float *xyz, uint32_t count)
{
    tsz_beam beam = add_beam(scene, 0, xyz, count);
    EDIT_BEAM(scene, beam, frames, TSZ_BEAM_FRAMES_UPRIGHT);
    return beam;
}

static void assert_level(const tsz_beam_frame *frame)
{
    assert_triple(TRIPLE(frame->side), unit(cross(TRIPLE(frame->binormal), (triple){0, 1, 0})), 2e-3);
}

static int tilted_frames;

static void check_navmesh_path(void *scene, const float *xyz, uint32_t count)
{
    tsz_beam beam = add_beam(scene, 0, xyz, count);
    tilted_frames += fabsf(frame_of(scene, beam, 1e9).side[1]) > 0.1f;
    EDIT_BEAM(scene, beam, frames, TSZ_BEAM_FRAMES_UPRIGHT);
    uint32_t frame_count;
    tsz_beam_frame *frames = centerline_of(scene, beam, 5, &frame_count);
    bool is_steep = false;
    for (uint32_t i = 0; i < frame_count; i++) {
        is_steep |= fabsf(frames[i].binormal[1]) > 0.98f;
    }
    for (uint32_t i = 0; i < frame_count; i++) {
        if (!is_steep || i + 1 == frame_count) {
            assert_level(&frames[i]);
        }
    }
    free(frames);
    assert_ok(scene, tsz_object_destroy(scene, beam));
}

static void upright_frames_are_level_on_every_navmesh_path(void **state)
{
    for_each_navmesh_path(check_navmesh_path, *state);
    assert_true(tilted_frames > 20);
}

static void assert_continuous(tsz_scene *scene, tsz_beam beam, bool level)
{
    const double length = length_of(scene, beam);
    for (int i = 0; i < 1000; i++) {
        const tsz_beam_frame frame = frame_of(scene, beam, length * i / 1000);
        assert_triple(TRIPLE(frame.normal), TRIPLE(frame_of(scene, beam, length * (i + 1) / 1000).normal), 0.06);
        assert_near(dot(TRIPLE(frame.normal), TRIPLE(frame.binormal)), 0, 1e-5);
        if (level) {
            assert_near(frame.side[1], 0, 1e-5);
        }
    }
    const tsz_beam_frame last = frame_of(scene, beam, length);
    assert_level(&last);
}

static void upright_frames_pass_the_vertical_without_a_jump(void **state)
{
    tsz_scene *scene = *state;
    assert_continuous(scene, add_upright_beam(scene, POINTS(0, 0, 0, 4, 0, 0, 4, 4, 0, 4, 4, 4)), true);
    assert_continuous(scene, add_upright_beam(scene, POINTS(0, 0, 0, 4, 0, 0, 4, -4, 0, 0, -4, 0)), true);
    assert_continuous(scene, add_upright_beam(scene, POINTS(0, 0, 0, 0, 2, 0, 0, 4, 0, 3, 4, 3)), true);
    assert_continuous(scene, add_upright_beam(scene, POINTS(0, 0, 0, 4, 3, 0, 0, 6, 0)), false);
}

static void rolls_and_sides_turn_the_frames(void **state)
{
    tsz_scene *scene = *state;
    tsz_beam beam = add_beam(scene, 0, POINTS(0, 0, 0, 2, 0, 0, 8, 0, 0));
    assert_ok(scene, tsz_beam_set_rolls(scene, beam, (float[]){0, 180, 180}, 3));
    assert_xyz(frame_of(scene, beam, 2).normal, 0, 0, 1, 1e-5);
    assert_xyz(frame_of(scene, beam, 7).normal, 0, -1, 0, 1e-5);
    assert_ok(scene, tsz_beam_set_rolls(scene, beam, NULL, 0));
    assert_ok(scene, tsz_beam_set_sides(scene, beam, POINTS(0, 0, 3, 0, 1, 0)));
    assert_xyz(frame_of(scene, beam, 1).side, 0, sqrt(0.5), sqrt(0.5), 1e-5);
    assert_xyz(frame_of(scene, beam, 6).side, 0, 1, 0, 1e-5);
    assert_fails(scene, tsz_beam_set_sides(scene, beam, POINTS(0, 1, 0, 0, 0, 0)), TSZ_BAD_ARGUMENT, "side 1");
    assert_fails(scene, tsz_beam_set_widths(scene, beam, (float[]){1, -1}, 2), TSZ_BAD_ARGUMENT,
                 "number 1 of the widths");
}

static uint32_t get_path(tsz_scene *scene, tsz_beam beam, float xyz[3 * 64])
{
    uint32_t count;
    assert_ok(scene, tsz_beam_get_path(scene, beam, xyz, 64, &count));
    return count;
}

static void a_trail_keeps_the_last_seconds_and_stops_allocating(void **state)
{
    (void)state;
    watched_memory watched = {0};
    tsz_scene *scene = new_watched_scene(&watched);
    tsz_beam beam = add_beam(scene, 0, NULL, 0);
    float xyz[3 * 64];
    long allocations = 0;
    for (int frame = 0; frame <= 1000; frame++) {
        allocations = frame == 100 ? watched.allocations : allocations;
        assert_ok(scene, tsz_beam_add_points(scene, beam, &(tsz_beam_point){frame, .position = {(float)frame}}, 1));
        assert_ok(scene, tsz_beam_expire_points(scene, beam, frame - 10.25));
        assert_int_equal(get_path(scene, beam, xyz), frame < 11 ? frame + 1 : 12);
        assert_near(xyz[0], fmax(frame - 10.25, 0), 1e-4);
    }
    assert_int_equal(watched.allocations, allocations);
    assert_near(length_of(scene, beam), 10.25, 1e-4);
    assert_fails(scene, tsz_beam_add_points(scene, beam, &(tsz_beam_point){.time = 999}, 1), TSZ_BAD_ARGUMENT,
                 "earlier time");
    // One that stands still shrinks away.
    assert_ok(scene, tsz_beam_add_points(scene, beam, &(tsz_beam_point){2000, .position = {1000}}, 1));
    assert_ok(scene, tsz_beam_expire_points(scene, beam, 1001));
    assert_int_equal(get_path(scene, beam, xyz), 0);
    assert_ok(scene, tsz_beam_set_path(scene, beam, POINTS(0, 0, 0, 1, 0, 0)));
    assert_ok(scene, tsz_beam_expire_points(scene, beam, 1e9));
    assert_ok(scene, tsz_beam_add_points(scene, beam, &(tsz_beam_point){0, .position = {2}}, 1));
    assert_int_equal(get_path(scene, beam, xyz), 3);
    tsz_scene_destroy(scene);
    assert_int_equal(watched.live_blocks, 0);
}

static void a_slow_trail_keeps_its_head_and_few_of_its_points(void **state)
{
    tsz_scene *scene = *state;
    tsz_beam beam = add_beam(scene, 0, NULL, 0);
    float xyz[3 * 64];
    for (int frame = 0; frame <= 500; frame++) {
        const tsz_beam_point point = {frame, .position = {0.01f * (float)frame}};
        assert_ok(scene, tsz_beam_add_points(scene, beam, &point, 1));
        assert_near(xyz[3 * (get_path(scene, beam, xyz) - 1)], point.position[0], 0);
    }
    assert_in_range(get_path(scene, beam, xyz), 14, 18);
}

static void all_that_varies_along_a_beam_is_saved(void **state)
{
    tsz_scene *scene = *state;
    tsz_scene *again = new_scene();
    tsz_beam beam;
    assert_ok(
        scene,
        load_text(scene,
                  "{\"items\": [{\"type\": \"beam\", \"points\": [], \"frames\": \"upright\", \"widths\": [1, 0],"
                  "\"gradient\": [{\"at\": 0.25, \"color\": \"#ff0000\"}, {\"at\": 0.5, \"color\": \"#0000ff\"}]}]}",
                  &beam));
    const tsz_beam_point points[] = {{0, .position = {0}}, {1, {1, 0, 0}, {0, 2, 0}}, {2, .position = {2, 0, 1}}};
    assert_ok(scene, tsz_beam_add_points(scene, beam, points, 3));
    assert_ok(scene, tsz_object_set_json(scene, beam, "", "{\"rolls\": [10, 20]}", NULL));
    assert_ok(scene, tsz_scene_save(scene, scratch_path("saved.json")));
    assert_ok(again, tsz_scene_load(again, scratch_path("saved.json"), NULL, &beam));
    float numbers[9];
    tsz_beam_stop stops[2];
    uint32_t count;
    assert_ok(again, tsz_beam_get_sides(again, beam, numbers, 3, &count));
    assert_memory_equal(numbers, ((float[]){0, 2, 0, 0, 2, 0, 0, 2, 0}), sizeof numbers);
    assert_ok(again, tsz_beam_get_widths(again, beam, numbers, 2, &count));
    assert_ok(again, tsz_beam_get_rolls(again, beam, numbers + 2, 2, &count));
    assert_memory_equal(numbers, ((float[]){1, 0, 10, 20}), 4 * sizeof(float));
    assert_ok(again, tsz_beam_material_get_gradient(again, beam_desc_of(again, beam).material, stops, 2, &count));
    assert_true(stops[0].at == 0.25f && stops[1].at == 0.5f && stops[1].color[2] == 1);
    assert_int_equal(beam_desc_of(again, beam).frames, TSZ_BEAM_FRAMES_UPRIGHT);
    assert_fails(again,
                 tsz_object_set_json(
                     again, beam, "",
                     "{\"gradient\": [{\"at\": 1, \"color\": \"#ffffff\"}, {\"at\": 0, \"color\": \"#ffffff\"}]}",
                     NULL),
                 TSZ_BAD_FILE, "stop 1");
    tsz_scene_destroy(again);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(upright_frames_are_level_on_every_navmesh_path),
        SCENE_TEST(upright_frames_pass_the_vertical_without_a_jump),
        SCENE_TEST(rolls_and_sides_turn_the_frames),
        cmocka_unit_test(a_trail_keeps_the_last_seconds_and_stops_allocating),
        SCENE_TEST(a_slow_trail_keeps_its_head_and_few_of_its_points),
        SCENE_TEST(all_that_varies_along_a_beam_is_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
