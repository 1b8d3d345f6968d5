// Making and changing beams: what is kept, what is refused, and that a refusal changes nothing.
#include "helpers.h"

static const float long_path[] = {0, 0, 0, 1, 0, 0, 2, 0, 0, 2, 0, 0, 3, 0, 0, 4, 0, 0, 5, 0, 0, 6, 0, 0, 7, 0, 0};

static void assert_path(tsz_scene *scene, tsz_beam beam, const float *xyz, uint32_t count)
{
    float held[COUNT_OF(long_path)];
    uint32_t held_count;
    assert_ok(scene, tsz_beam_get_path(scene, beam, held, COUNT_OF(held) / 3, &held_count));
    assert_int_equal(held_count, count);
    assert_memory_equal(held, xyz, 3 * sizeof *xyz * count);
}

static void a_path_reads_back_as_it_was_set_at_any_length(void **state)
{
    tsz_beam beam = add_beam(*state, 0, NULL, 0);
    for (uint32_t step = 0; step < 20; step++) {
        uint32_t count = step < 10 ? step : 19 - step;
        assert_ok(*state, tsz_beam_set_path(*state, beam, long_path, count));
        assert_path(*state, beam, long_path, count);
        assert_near(length_of(*state, beam), count > 0 ? long_path[3 * (count - 1)] : 0, 1e-6);
    }
}

static void the_bulk_call_deals_the_points_out_in_order(void **state)
{
    tsz_beam beams[3];
    for (int i = 2; i >= 0; i--) {
        beams[i] = add_beam(*state, 0, POINTS(9, 9, 9));
    }
    assert_ok(*state, tsz_beam_set_paths(*state, beams, (const uint32_t[]){2, 0, 7}, long_path, 3));
    assert_path(*state, beams[0], long_path, 2);
    assert_path(*state, beams[1], long_path, 0);
    assert_path(*state, beams[2], long_path + 6, 7);
    assert_ok(*state, tsz_beam_set_paths(*state, NULL, NULL, NULL, 0));
}

static void a_bad_coordinate_anywhere_leaves_every_old_path(void **state)
{
    enum { FIRST = 30, NUMBERS = 3 * (FIRST + 20) };
    const tsz_beam beams[] = {add_beam(*state, 0, long_path, 2), add_beam(*state, 0, long_path, 9)};
    const uint32_t counts[] = {FIRST, 20};
    const float bad[] = {NAN, INFINITY, -INFINITY, -2e9f};
    for (size_t at = 0; at < NUMBERS; at++) {
        float xyz[NUMBERS] = {0};
        xyz[at] = bad[at % COUNT_OF(bad)];
        const char *place = at / 3 == FIRST + 2 ? "path 1: point 2 " : isfinite(xyz[at]) ? "limit" : "not finite";
        assert_fails(*state, tsz_beam_set_paths(*state, beams, counts, xyz, 2), TSZ_BAD_ARGUMENT, place);
        assert_path(*state, beams[0], long_path, 2);
        assert_path(*state, beams[1], long_path, 9);
    }
}

static void stale_and_foreign_handles_are_refused(void **state)
{
    tsz_scene *scene = *state;
    assert_int_equal(tsz_beam_set_path(scene, 1, long_path, 2), TSZ_BAD_HANDLE);
    tsz_beam stale = add_beam(scene, 0, long_path, 2);
    assert_ok(scene, tsz_object_destroy(scene, stale));
    tsz_beam live = add_beam(scene, 0, long_path, 2);
    tsz_beam_material material = add_plain_material(scene);
    const tsz_handle wrong[] = {0, stale, material, UINT32_MAX};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        double length;
        const tsz_beam pair[] = {live, wrong[i]};
        assert_int_equal(tsz_beam_set_paths(scene, pair, (const uint32_t[]){3, 3}, long_path, 2), TSZ_BAD_HANDLE);
        assert_int_equal(tsz_beam_get_length(scene, wrong[i], &length), TSZ_BAD_HANDLE);
        assert_path(scene, live, long_path, 2);
    }
    tsz_beam_desc desc = beam_desc_of(scene, live);
    desc.material = live;
    assert_int_equal(tsz_beam_set_desc(scene, live, &desc), TSZ_BAD_HANDLE);
    assert_int_equal(tsz_beam_material_set_colors(scene, live, long_path, 1), TSZ_BAD_HANDLE);
}

static void nulls_and_huge_counts_are_refused(void **state)
{
    tsz_scene *scene = *state;
    tsz_beam_material material = add_plain_material(scene);
    tsz_beam beam = add_beam(scene, material, long_path, 2);
    tsz_beam_frame frame;
    uint32_t count = 2;
    const tsz_status refused[] = {
        tsz_beam_create(NULL, NULL, &beam),
        tsz_beam_create(scene, NULL, NULL),
        tsz_beam_get_desc(scene, beam, NULL),
        tsz_beam_set_desc(scene, beam, NULL),
        tsz_beam_set_path(scene, beam, NULL, 2),
        tsz_beam_set_paths(scene, NULL, &count, long_path, 1),
        tsz_beam_set_paths(scene, &beam, NULL, long_path, 1),
        tsz_beam_get_path(scene, beam, NULL, 2, &count),
        tsz_beam_get_length(scene, beam, NULL),
        tsz_beam_get_uv_repeats(scene, beam, NULL),
        tsz_beam_get_frame(scene, beam, 0, NULL),
        tsz_beam_get_frame(scene, beam, NAN, &frame),
        tsz_beam_get_centerline(scene, beam, NAN, NULL, 0, &count),
        tsz_beam_get_centerline(scene, beam, 0, NULL, 0, &count),
        tsz_beam_get_centerline(scene, beam, 10, NULL, 1, &count),
        tsz_beam_get_mesh_vertices(scene, beam, NULL, NULL, 0, NULL),
        tsz_beam_material_create(scene, NULL, NULL),
        tsz_beam_material_set_desc(scene, material, NULL),
        tsz_beam_material_set_colors(scene, material, NULL, 1),
        tsz_beam_material_set_colors(scene, material, long_path, 0),
        tsz_beam_material_set_colors(scene, material, (const float[]){0, NAN, 0, 1}, 1),
    };
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        assert_int_equal(refused[i], TSZ_BAD_ARGUMENT);
    }
    assert_fails(scene, tsz_beam_set_path(scene, beam, long_path, UINT32_MAX), TSZ_OVER_LIMIT, "1000000");
    assert_fails(scene, tsz_beam_set_paths(scene, &beam, &count, long_path, UINT32_MAX), TSZ_OVER_LIMIT, "limit");
    assert_fails(scene, tsz_beam_material_set_colors(scene, material, long_path, 65), TSZ_OVER_LIMIT, "64");
    tsz_beam_material_desc material_desc = material_desc_of(scene, material);
    material_desc.strands = 9;
    assert_fails(scene, tsz_beam_material_set_desc(scene, material, &material_desc), TSZ_BAD_ARGUMENT, "strands");
    assert_int_equal(material_desc_of(scene, material).strands, 2);
}

static void what_is_in_use_cannot_be_destroyed(void **state)
{
    tsz_scene *scene = *state;
    tsz_image image;
    assert_ok(scene, tsz_image_create(scene, 1, 1, (const uint8_t[]){1, 2, 3, 4}, &image));
    tsz_beam_material material = add_plain_material(scene);
    EDIT_MATERIAL(scene, material, image, image);
    tsz_beam beam = add_beam(scene, material, long_path, 2);
    assert_int_equal(tsz_object_destroy(scene, material), TSZ_IN_USE);
    assert_int_equal(tsz_object_destroy(scene, image), TSZ_IN_USE);
    EDIT_BEAM(scene, beam, material, 0);
    assert_ok(scene, tsz_object_destroy(scene, material));
    assert_ok(scene, tsz_object_destroy(scene, image));
}

// Each call is tried again after it ran out of memory, and must have left things as they were.
static bool edit_with_a_failure(long fail_at)
{
    watched_memory watched = {0};
    tsz_scene *scene = new_watched_scene(&watched);
    watched.fail_at = watched.allocations + fail_at;
    uint32_t count;
    tsz_beam_desc desc;
    tsz_beam_desc_init(&desc, sizeof desc);
    while (tsz_beam_material_create(scene, NULL, &desc.material) == TSZ_OUT_OF_MEMORY) {
    }
    tsz_beam beams[2];
    for (uint32_t i = 0; i < 2; i++) {
        while (tsz_beam_create(scene, &desc, &beams[i]) == TSZ_OUT_OF_MEMORY) {
            assert_ok(scene, tsz_scene_list(scene, TSZ_KIND_BEAM, NULL, 0, &count));
            assert_int_equal(count, i);
        }
        assert_ok(scene, tsz_beam_set_path(scene, beams[i], long_path, 2));
    }
    float xyz[2 * COUNT_OF(long_path)];
    memcpy(xyz, long_path, sizeof long_path);
    memcpy(xyz + COUNT_OF(long_path), long_path, sizeof long_path);
    while (tsz_beam_set_paths(scene, beams, (const uint32_t[]){9, 9}, xyz, 2) == TSZ_OUT_OF_MEMORY) {
        assert_path(scene, beams[0], long_path, 2);
        assert_path(scene, beams[1], long_path, 2);
    }
    double length;
    while (tsz_beam_get_length(scene, beams[1], &length) == TSZ_OUT_OF_MEMORY) {
    }
    assert_near(length, 7, 1e-6);
    bool failed = watched.allocations >= watched.fail_at;
    tsz_scene_destroy(scene);
    assert_int_equal(watched.live_blocks, 0);
    return failed;
}

static void each_allocation_may_fail(void **state)
{
    (void)state;
    long fail_at = 1;
    while (edit_with_a_failure(fail_at)) {
        fail_at++;
    }
    assert_true(fail_at > 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_path_reads_back_as_it_was_set_at_any_length),
        SCENE_TEST(the_bulk_call_deals_the_points_out_in_order),
        SCENE_TEST(a_bad_coordinate_anywhere_leaves_every_old_path),
        SCENE_TEST(stale_and_foreign_handles_are_refused),
        SCENE_TEST(nulls_and_huge_counts_are_refused),
        SCENE_TEST(what_is_in_use_cannot_be_destroyed),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
