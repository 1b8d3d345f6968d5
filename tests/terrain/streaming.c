// Which chunks are there as players move, and what the game is told.
#include <math.h>
#include <string.h>

#include "fixture.h"
#include "scene/scene.h"
#include "terrain/model/terrain.h"

enum { LIST_CAPACITY = 512 };

typedef struct chunk_list {
    int64_t keys[LIST_CAPACITY][2];
    uint32_t count;
} chunk_list;

static chunk_list list_loaded(const fixture *world)
{
    chunk_list list;
    assert_ok(world->scene,
              tsz_terrain_list_chunks(world->scene, world->terrain, (int64_t *)list.keys, LIST_CAPACITY, &list.count));
    assert_true(list.count <= LIST_CAPACITY);
    return list;
}

static int find(const chunk_list *list, const int64_t key[2])
{
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->keys[i][0] == key[0] && list->keys[i][1] == key[1]) {
            return (int)i;
        }
    }
    return -1;
}

static double distance_to_chunk(const fixture *world, const double at[2], const int64_t key[2])
{
    double gaps[2];
    for (int axis = 0; axis < 2; axis++) {
        double start = (double)key[axis] * world->desc.chunk_size;
        gaps[axis] = at[axis] - fmin(fmax(at[axis], start), start + world->desc.chunk_size);
    }
    return hypot(gaps[0], gaps[1]);
}

// Every chunk in a player's view is there, and none that is two chunks beyond all views.
static void check_cover(const fixture *world, const double *players, size_t count)
{
    chunk_list list = list_loaded(world);
    for (uint32_t i = 0; i < list.count; i++) {
        double nearest = INFINITY;
        for (size_t k = 0; k < count; k++) {
            nearest = fmin(nearest, distance_to_chunk(world, players + 2 * k, list.keys[i]));
        }
        assert_true(nearest <= world->desc.view_distance + 2 * world->desc.chunk_size);
    }
    for (const double *at = players; at < players + 2 * count; at += 2) {
        for (int i = 0; i < 15 * 15; i++) {
            int64_t key[2] = {(int64_t)(at[0] / world->desc.chunk_size) + i % 15 - 7,
                              (int64_t)(at[1] / world->desc.chunk_size) + i / 15 - 7};
            assert_true(distance_to_chunk(world, at, key) > world->desc.view_distance || find(&list, key) >= 0);
        }
    }
}

// Keeps the list that a game would keep. No chunk may appear twice, or go without having appeared.
static void follow_events(const fixture *world, chunk_list *known)
{
    for (tsz_terrain_event event = next_event(world); event.type != TSZ_TERRAIN_EVENT_NONE; event = next_event(world)) {
        int index = find(known, event.chunk);
        if (event.type == TSZ_TERRAIN_EVENT_CHUNK_APPEARED) {
            assert_true(index < 0 && known->count < LIST_CAPACITY);
            memcpy(known->keys[known->count++], event.chunk, sizeof event.chunk);
        } else if (event.type == TSZ_TERRAIN_EVENT_CHUNK_WENT_AWAY) {
            assert_true(index >= 0);
            memmove(known->keys[index], known->keys[--known->count], sizeof event.chunk);
        }
    }
    chunk_list loaded = list_loaded(world);
    assert_int_equal(loaded.count, known->count);
    for (uint32_t i = 0; i < loaded.count; i++) {
        assert_true(find(known, loaded.keys[i]) >= 0);
    }
}

static void wander(uint32_t threaded)
{
    tsz_terrain_desc desc = small_desc();
    desc.threaded = threaded;
    desc.time_budget = 0;
    fixture world = fixture_open(&desc);
    chunk_list known = {.count = 0};
    double players[6] = {0, 0, 20, 20, -500, 0};
    uint64_t random = 5;
    uint32_t count = 3;
    for (int step = 0; step < 400; step++) {
        for (int i = 0; i < 6; i++) {
            players[i] +=
                random_next(&random) % 150 ? random_between(&random, -6, 6) : random_between(&random, -1e8, 1e8);
        }
        count = step % 50 ? count : random_next(&random) % 4;
        assert_ok(world.scene, tsz_terrain_update(world.scene, world.terrain, players, count));
        if (step % 37 == 0) {
            set_flat_chunk(&world, (int64_t)(players[0] / 16), (int64_t)(players[1] / 16), (float)step);
        }
        if (step % 97 == 0) {
            world.desc.seed++;
            fixture_apply(&world);
        }
        if (random_next(&random) % 5 == 0) {
            assert_ok(world.scene, tsz_terrain_wait(world.scene, world.terrain, -1, NULL));
            check_cover(&world, players, count);
        }
        if (random_next(&random) % 7 == 0) {
            follow_events(&world, &known);
        }
    }
    tsz_scene_destroy(world.scene);
}

static void events_and_chunks_keep_up_with_players_who_wander_and_teleport(void **state)
{
    (void)state;
    wander(0);
    wander(1);
}

static void without_a_thread_chunks_come_nearest_first_within_the_budget(void **state)
{
    (void)state;
    tsz_terrain_desc desc = small_desc();
    desc.time_budget = 0;
    fixture world = fixture_open(&desc);
    const double at[2] = {-3, 21};
    double distance = 0;
    for (uint32_t made = 1; made <= 30; made++) {
        assert_ok(world.scene, tsz_terrain_update(world.scene, world.terrain, at, 1));
        assert_int_equal(loaded_count(&world), made);
        assert_true(made > 1 || next_event(&world).type == TSZ_TERRAIN_EVENT_PLAYER_ENTERED);
        tsz_terrain_event event = next_event(&world);
        assert_int_equal(event.type, TSZ_TERRAIN_EVENT_CHUNK_APPEARED);
        assert_true(distance_to_chunk(&world, at, event.chunk) >= distance);
        distance = distance_to_chunk(&world, at, event.chunk);
    }
    uint32_t missing;
    assert_ok(world.scene, tsz_terrain_wait(world.scene, world.terrain, 0, &missing));
    load_around(&world, at[0], at[1]);
    assert_int_equal(loaded_count(&world), 30 + missing);
    tsz_scene_destroy(world.scene);
}

static void each_player_is_reported_as_it_enters_a_chunk(void **state)
{
    (void)state;
    fixture world = fixture_open(NULL);
    assert_ok(world.scene, tsz_terrain_update(world.scene, world.terrain, (double[]){1, 1, 100, 0.5}, 2));
    assert_int_equal(drain_events(&world, TSZ_TERRAIN_EVENT_PLAYER_ENTERED), 2);
    assert_ok(world.scene, tsz_terrain_update(world.scene, world.terrain, (double[]){2, 2, 100, -0.5}, 2));
    tsz_terrain_event event = next_event(&world);
    assert_true(event.type == TSZ_TERRAIN_EVENT_PLAYER_ENTERED && event.player == 1);
    assert_true(event.chunk[0] == 6 && event.chunk[1] == -1);
    assert_int_equal(drain_events(&world, TSZ_TERRAIN_EVENT_PLAYER_ENTERED), 0);
    tsz_scene_destroy(world.scene);
}

static void pacing_along_a_border_makes_no_work(void **state)
{
    (void)state;
    watched_memory watched = {0};
    fixture world = {.scene = new_watched_scene(&watched), .desc = small_desc()};
    assert_ok(world.scene, tsz_terrain_create(world.scene, &world.desc, &world.terrain));
    // Small steps cost nothing from the start; long ones only until both ends have been seen.
    static const double strides[][2] = {{1, 1}, {7.5, 3}};
    for (int i = 0; i < 2; i++) {
        long allocations = 0;
        for (int step = 0; step < 20; step++) {
            allocations = step == strides[i][1] ? watched.allocations : allocations;
            load_around(&world, step % 2 ? strides[i][0] : -strides[i][0], 5);
            drain_events(&world, 0);
        }
        assert_int_equal(watched.allocations, allocations);
    }
    tsz_scene_destroy(world.scene);
}

static void memory_is_flat_over_a_long_walk_even_if_nobody_polls(void **state)
{
    (void)state;
    tsz_terrain_desc desc = small_desc();
    desc.view_distance = 12;
    desc.resolution = 2;
    fixture world = fixture_open(&desc);
    uint64_t most[2] = {0, 0};
    for (int step = 0; step < 6000; step++) {
        load_around(&world, 16.0 * step, 4);
        uint64_t *half = &most[step / 3000];
        *half = scene_bytes(&world) > *half ? scene_bytes(&world) : *half;
    }
    assert_true(most[1] <= most[0]);
    assert_in_range(drain_events(&world, TSZ_TERRAIN_EVENT_PLAYER_ENTERED), 1024, 4096);
    tsz_scene_destroy(world.scene);
}

static void only_a_new_landscape_makes_the_chunks_again(void **state)
{
    (void)state;
    fixture world = fixture_open(NULL);
    load_around(&world, 0, 0);
    int count = drain_events(&world, TSZ_TERRAIN_EVENT_CHUNK_APPEARED);
    world.desc.sun_direction[0] = 1;
    world.desc.pixel_error = 5;
    fixture_apply(&world);
    load_around(&world, 0, 0);
    assert_int_equal(next_event(&world).type, TSZ_TERRAIN_EVENT_NONE);
    world.desc.gain = 0.4;
    fixture_apply(&world);
    assert_int_equal(drain_events(&world, TSZ_TERRAIN_EVENT_CHUNK_WENT_AWAY), count);
    world.desc.view_distance = 80;
    fixture_apply(&world);
    assert_ok(world.scene, tsz_terrain_wait(world.scene, world.terrain, -1, NULL));
    check_cover(&world, (double[]){0, 0}, 1);
    tsz_scene_destroy(world.scene);
}

static void a_view_too_large_to_hold_is_refused_but_can_be_queried(void **state)
{
    (void)state;
    fixture world = fixture_open(NULL);
    double height = height_at(&world, 2, 2);
    world.desc.view_distance = world.desc.chunk_distance = 1e6;
    fixture_apply(&world);
    assert_fails(world.scene, tsz_terrain_update(world.scene, world.terrain, (double[]){0, 0}, 1), TSZ_OVER_LIMIT,
                 "262144 chunks");
    world.desc.view_distance = 1000;
    world.desc.resolution = 1024;
    fixture_apply(&world);
    assert_fails(world.scene, tsz_terrain_update(world.scene, world.terrain, (double[]){0, 0}, 1), TSZ_OVER_LIMIT,
                 "268435456 heights");
    assert_true(height_at(&world, 2, 2) == height && scene_bytes(&world) < 100000);
    assert_int_equal(next_event(&world).type, TSZ_TERRAIN_EVENT_NONE);
    tsz_scene_destroy(world.scene);
}

static void a_refused_update_drops_no_chunk(void **state)
{
    (void)state;
    fixture world = fixture_open(NULL);
    load_around(&world, 0, 0);
    int count = drain_events(&world, TSZ_TERRAIN_EVENT_CHUNK_APPEARED);
    // One such view is within the limit, and so are many in one place, but not three that are apart.
    world.desc.view_distance = world.desc.chunk_distance = 3000;
    fixture_apply(&world);
    assert_fails(world.scene, tsz_terrain_update(world.scene, world.terrain, (double[]){1e4, 0, 2e4, 0, 3e4, 0}, 3),
                 TSZ_OVER_LIMIT, "chunk_distance");
    assert_int_equal(loaded_count(&world), count);
    assert_int_equal(next_event(&world).type, TSZ_TERRAIN_EVENT_NONE);
    assert_ok(world.scene, tsz_terrain_update(world.scene, world.terrain, (double[]){0, 0, 50, 0, 0, 50}, 3));
    tsz_scene_destroy(world.scene);
}

// The test plays the worker's thread, which makes two chunks between each update and the next edit.
static void digging_in_every_frame_does_not_stop_the_streaming(void **state)
{
    (void)state;
    tsz_terrain_desc desc = small_desc();
    desc.time_budget = 0;
    fixture world = fixture_open(&desc);
    object *found = NULL;
    assert_ok(world.scene, scene_lookup(world.scene, world.terrain, TSZ_KIND_TERRAIN, &found));
    chunk_worker *worker = &((terrain_item *)found)->stream.worker;
    for (int frame = 0; frame < 16; frame++) {
        assert_ok(world.scene, tsz_terrain_update(world.scene, world.terrain, (double[]){0, 0}, 1));
        worker_help(worker);
        worker_help(worker);
        float height = (float)frame;
        assert_ok(world.scene, tsz_terrain_set_vertex_heights(world.scene, world.terrain, 4, 4, 1, 1, &height));
    }
    assert_true(loaded_count(&world) > 40);
    assert_near(height_at(&world, 8, 8), 15, 0);
    tsz_scene_destroy(world.scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_and_chunks_keep_up_with_players_who_wander_and_teleport),
        cmocka_unit_test(without_a_thread_chunks_come_nearest_first_within_the_budget),
        cmocka_unit_test(each_player_is_reported_as_it_enters_a_chunk),
        cmocka_unit_test(pacing_along_a_border_makes_no_work),
        cmocka_unit_test(memory_is_flat_over_a_long_walk_even_if_nobody_polls),
        cmocka_unit_test(only_a_new_landscape_makes_the_chunks_again),
        cmocka_unit_test(a_refused_update_drops_no_chunk),
        cmocka_unit_test(digging_in_every_frame_does_not_stop_the_streaming),
        cmocka_unit_test(a_view_too_large_to_hold_is_refused_but_can_be_queried),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
