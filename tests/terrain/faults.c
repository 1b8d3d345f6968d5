// Bad arguments, and memory that runs out.
#include <math.h>
#include <string.h>

#include "fixture.h"

enum { CALL_COUNT = 15 };

// Every call that takes a terrain, with `number` for its numbers, `count` for its counts and `data` for its pointers.
static tsz_status call(int which, tsz_scene *scene, tsz_terrain terrain, double number, uint32_t count, void *data)
{
    int64_t chunk = number == 0 ? 0 : INT64_MIN;
    switch (which) {
    case 0:
        return tsz_terrain_get_desc(scene, terrain, data);
    case 1:
        return tsz_terrain_set_desc(scene, terrain, data);
    case 2:
        return tsz_terrain_set_layers(scene, terrain, data, count);
    case 3:
        return tsz_terrain_get_layers(scene, terrain, data, count, data);
    case 4:
        return tsz_terrain_update(scene, terrain, data, count);
    case 5:
        return tsz_terrain_list_chunks(scene, terrain, data, count, data);
    case 6:
        return tsz_terrain_poll_event(scene, terrain, data);
    case 7:
        return tsz_terrain_list_supplied_chunks(scene, terrain, data, count, data);
    case 8:
        return tsz_terrain_get_heights(scene, terrain, data, count, data, data);
    case 9:
        return tsz_terrain_get_chunk_heights(scene, terrain, chunk, 0, data, count, data);
    case 10:
        return tsz_terrain_set_chunk_heights(scene, terrain, 0, chunk, data, count);
    case 11:
        return tsz_terrain_find_chunk(scene, terrain, number, 0, data);
    case 12:
        return tsz_terrain_cast_ray(scene, terrain, data, data, number, data);
    case 13:
        return tsz_terrain_drape(scene, terrain, data, count, number, 0, NULL, data, count, data);
    default:
        return tsz_terrain_scatter(scene, terrain, chunk, chunk, NULL, data, count, data);
    }
}

static void every_call_refuses_bad_handles_and_null_pointers(void **state)
{
    (void)state;
    fixture world = fixture_open(NULL);
    tsz_terrain stale;
    tsz_image image;
    assert_ok(world.scene, tsz_terrain_create(world.scene, NULL, &stale));
    assert_ok(world.scene, tsz_object_destroy(world.scene, stale));
    assert_ok(world.scene, tsz_image_create(world.scene, 1, 1, (uint8_t[4]){0}, &image));
    double zeros[64] = {0};
    for (int i = 0; i < CALL_COUNT; i++) {
        assert_int_equal(call(i, NULL, world.terrain, 0, 1, zeros), TSZ_BAD_ARGUMENT);
        assert_int_equal(call(i, world.scene, stale, 0, 1, zeros), TSZ_BAD_HANDLE);
        assert_int_equal(call(i, world.scene, image, 0, 1, zeros), TSZ_BAD_HANDLE);
        assert_int_equal(call(i, world.scene, world.terrain, 0, 1, NULL), TSZ_BAD_ARGUMENT);
    }
    assert_int_equal(tsz_terrain_wait(world.scene, stale, 0, NULL), TSZ_BAD_HANDLE);
    assert_int_equal(tsz_terrain_create(world.scene, NULL, NULL), TSZ_BAD_ARGUMENT);
    tsz_scene_destroy(world.scene);
}

static void numbers_that_are_not_finite_and_huge_counts_are_refused(void **state)
{
    (void)state;
    fixture world = fixture_open(NULL);
    double data[64];
    static const int with_numbers[] = {4, 8, 9, 10, 11, 12, 13, 14};
    static const double numbers[] = {NAN, INFINITY, -1e300};
    for (size_t i = 0; i < 3 * sizeof with_numbers / sizeof *with_numbers; i++) {
        for (int k = 0; k < 64; k++) {
            data[k] = numbers[i % 3];
        }
        assert_int_not_equal(call(with_numbers[i / 3], world.scene, world.terrain, numbers[i % 3], 1, data), TSZ_OK);
    }
    memset(data, 0, sizeof data);
    static const int with_counts[] = {2, 4, 8, 10, 13};
    for (size_t i = 0; i < sizeof with_counts / sizeof *with_counts; i++) {
        assert_int_not_equal(call(with_counts[i], world.scene, world.terrain, 0, UINT32_MAX, data), TSZ_OK);
    }
    assert_fails(world.scene, tsz_terrain_wait(world.scene, world.terrain, NAN, NULL), TSZ_BAD_ARGUMENT, "seconds");
    float heights[81] = {[80] = NAN};
    assert_fails(world.scene, tsz_terrain_set_chunk_heights(world.scene, world.terrain, 0, 0, heights, 81),
                 TSZ_BAD_ARGUMENT, "heights[80]");
    uint32_t count;
    assert_fails(
        world.scene,
        tsz_terrain_drape(world.scene, world.terrain, (double[]){0, 0, 1e9, 0}, 2, 0, 0, NULL, NULL, 0, &count),
        TSZ_OVER_LIMIT, "1048576");
    tsz_terrain_scatter_desc dense;
    tsz_terrain_scatter_desc_init(&dense, sizeof dense);
    dense.spacing = 0.001;
    assert_fails(world.scene, tsz_terrain_scatter(world.scene, world.terrain, 0, 0, &dense, NULL, 0, &count),
                 TSZ_OVER_LIMIT, "1024");
    tsz_scene_destroy(world.scene);
}

static void layers_hold_their_images_and_a_bad_list_changes_nothing(void **state)
{
    (void)state;
    fixture world = fixture_open(NULL);
    tsz_terrain_layer layers[2];
    tsz_terrain_layer_init(&layers[0], sizeof layers[0]);
    layers[1] = layers[0];
    assert_ok(world.scene, tsz_image_create(world.scene, 1, 1, (uint8_t[4]){0}, &layers[1].image));
    assert_ok(world.scene, tsz_terrain_set_layers(world.scene, world.terrain, layers, 2));
    assert_int_equal(tsz_object_destroy(world.scene, layers[1].image), TSZ_IN_USE);

    tsz_terrain_layer bad[2] = {layers[0], layers[0]};
    bad[1].slopes[0] = 50;
    bad[1].slopes[1] = 40;
    assert_fails(world.scene, tsz_terrain_set_layers(world.scene, world.terrain, bad, 2), TSZ_BAD_ARGUMENT,
                 "layers[1]: slopes");
    uint32_t count;
    assert_ok(world.scene, tsz_terrain_get_layers(world.scene, world.terrain, bad, 2, &count));
    assert_memory_equal(bad, layers, sizeof layers);

    assert_ok(world.scene, tsz_terrain_set_layers(world.scene, world.terrain, NULL, 0));
    assert_ok(world.scene, tsz_object_destroy(world.scene, layers[1].image));
    tsz_terrain_layer built_in[TSZ_TERRAIN_LAYER_LIMIT] = {{.struct_size = sizeof built_in[0]}};
    assert_ok(world.scene,
              tsz_terrain_get_layers(world.scene, world.terrain, built_in, TSZ_TERRAIN_LAYER_LIMIT, &count));
    assert_true(count > 2);
    assert_ok(world.scene, tsz_terrain_set_layers(world.scene, world.terrain, built_in, count));
    tsz_scene_destroy(world.scene);
}

enum { STORY_LENGTH = 8 };

static tsz_status run_step(fixture *world, int step)
{
    static const float level[81] = {0};
    tsz_terrain_desc reseeded = world->desc;
    reseeded.seed++;
    switch (step) {
    case 0:
        return tsz_terrain_create(world->scene, &world->desc, &world->terrain);
    case 1:
        return tsz_terrain_update(world->scene, world->terrain, (double[]){8, 8}, 1);
    case 3:
        return tsz_terrain_set_chunk_heights(world->scene, world->terrain, 0, 0, level, 81);
    case 4:
        return tsz_terrain_set_chunk_heights(world->scene, world->terrain, 0, 0, NULL, 0);
    case 6:
        return tsz_terrain_set_desc(world->scene, world->terrain, &reseeded);
    default:
        return tsz_terrain_wait(world->scene, world->terrain, -1, NULL);
    }
}

static void each_allocation_may_fail_and_the_call_can_be_repeated(void **state)
{
    (void)state;
    double expected = 0;
    bool failed = true;
    for (long fail_at = 0; failed || fail_at < 2; fail_at++) {
        watched_memory watched = {0};
        fixture world = {.scene = new_watched_scene(&watched), .desc = small_desc()};
        world.desc.view_distance = 10;
        world.desc.time_budget = 0;
        watched.fail_at = fail_at > 0 ? watched.allocations + fail_at : 0;
        failed = false;
        for (int step = 0; step < STORY_LENGTH; step++) {
            double before = step > 0 ? height_at(&world, 5, 5) : 0;
            tsz_status status = run_step(&world, step);
            if (status != TSZ_OK) {
                failed = true;
                assert_int_equal(status, TSZ_OUT_OF_MEMORY);
                assert_true(step == 0 || height_at(&world, 5, 5) == before);
                assert_ok(world.scene, run_step(&world, step));
            }
        }
        expected = fail_at == 0 ? height_at(&world, 5, 5) : expected;
        assert_true(height_at(&world, 5, 5) == expected);
        assert_int_equal(loaded_count(&world), 9);
        assert_int_equal(drain_events(&world, TSZ_TERRAIN_EVENT_CHUNK_APPEARED), 9);
        tsz_scene_destroy(world.scene);
        assert_int_equal(watched.live_blocks, 0);
    }
}

static void a_worker_that_meets_the_memory_limit_is_reported_and_recovers(void **state)
{
    (void)state;
    tsz_scene_desc limits;
    tsz_scene_desc_init(&limits, sizeof limits);
    limits.memory_limit = 300000;
    fixture world = {.desc = small_desc()};
    world.desc.threaded = 1;
    world.desc.view_distance = 200;
    assert_int_equal(tsz_scene_create(&limits, &world.scene), TSZ_OK);
    assert_ok(world.scene, tsz_terrain_create(world.scene, &world.desc, &world.terrain));
    assert_ok(world.scene, tsz_terrain_update(world.scene, world.terrain, (double[]){0, 0}, 1));
    assert_fails(world.scene, tsz_terrain_wait(world.scene, world.terrain, -1, NULL), TSZ_OUT_OF_MEMORY, "memory");
    world.desc.view_distance = 20;
    fixture_apply(&world);
    load_around(&world, 1000, 0);
    assert_in_range(loaded_count(&world), 9, 25);
    tsz_scene_destroy(world.scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_call_refuses_bad_handles_and_null_pointers),
        cmocka_unit_test(numbers_that_are_not_finite_and_huge_counts_are_refused),
        cmocka_unit_test(layers_hold_their_images_and_a_bad_list_changes_nothing),
        cmocka_unit_test(each_allocation_may_fail_and_the_call_can_be_repeated),
        cmocka_unit_test(a_worker_that_meets_the_memory_limit_is_reported_and_recovers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
