// How far full chunks reach: chunk_distance, its default, and what becomes of scenes from before it.
#include <stdio.h>
#include <string.h>

#include "base/array.h"
#include "fixture.h"

// Chunks of two triangles, so that a long reach is quick.
#define CHEAP "\"chunk_size\": 100, \"resolution\": 1, \"octaves\": 1, \"threaded\": false"

// The farthest edge along +x of the chunks that the game is told of, for a player at the origin.
static double announced_reach(const fixture *world)
{
    assert_ok(world->scene, tsz_terrain_update(world->scene, world->terrain, NULL, 0));
    drain_events(world, 0);
    load_around(world, 0, 0);
    int64_t last = 0;
    uint32_t count = 0;
    for (tsz_terrain_event event = next_event(world); event.type != TSZ_TERRAIN_EVENT_NONE; event = next_event(world)) {
        count += event.type == TSZ_TERRAIN_EVENT_CHUNK_APPEARED;
        last = event.chunk[0] > last ? event.chunk[0] : last;
    }
    assert_int_equal(count, loaded_count(world));
    return (double)(last + 1) * world->desc.chunk_size;
}

static fixture load(const char *version, const char *keys)
{
    char text[512];
    snprintf(text, sizeof text, "{%s\"items\": [\n  {\"type\": \"terrain\", %s} // the land\n]}", version, keys);
    fixture world = {.scene = new_scene(), .desc = {.struct_size = sizeof world.desc}};
    const char *path = write_scratch_file("land.json", text, strlen(text));
    assert_ok(world.scene, tsz_scene_load(world.scene, path, NULL, &world.terrain));
    assert_ok(world.scene, tsz_terrain_get_desc(world.scene, world.terrain, &world.desc));
    return world;
}

static const char *warnings_of(const fixture *world)
{
    const char *text;
    assert_ok(world->scene, tsz_scene_get_warnings(world->scene, &text));
    return text;
}

static void chunks_and_their_events_reach_as_far_as_the_chunk_distance(void **state)
{
    (void)state;
    // The view distance, the chunk distance, and the reach.
    static const double cases[][3] = {{900, 0, 900},    {16000, 0, 1500},    {16000, 400, 400},
                                      {700, 5000, 700}, {16000, 3000, 3000}, {1e7, 200, 200}};
    fixture world = load("\"tsuzura\": 2, ", CHEAP);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        world.desc.view_distance = cases[i][0];
        world.desc.chunk_distance = cases[i][1];
        fixture_apply(&world);
        assert_near(announced_reach(&world), cases[i][2] + 100, 0);
    }
    tsz_scene_destroy(world.scene);
}

static void a_version_1_scene_keeps_chunks_over_its_whole_view_also_after_a_save(void **state)
{
    (void)state;
    static const char *const versions[] = {"\"tsuzura\": 1, ", ""};
    for (size_t i = 0; i < COUNT_OF(versions); i++) {
        fixture world = load(versions[i], CHEAP ", \"view_distance\": 4000");
        assert_string_equal(warnings_of(&world), "");
        assert_near(announced_reach(&world), 4100, 0);
        assert_ok(world.scene, tsz_scene_save(world.scene, scratch_path("land.json")));
        tsz_scene_destroy(world.scene);
        char *saved = read_whole_file(scratch_path("land.json"), NULL);
        assert_true(strstr(saved, "\"tsuzura\": 2") && strstr(saved, "\"chunk_distance\": 4000") &&
                    strstr(saved, "// the land"));
        free(saved);
        world.scene = new_scene();
        assert_ok(world.scene, tsz_scene_load(world.scene, scratch_path("land.json"), NULL, &world.terrain));
        assert_near(announced_reach(&world), 4100, 0);
        tsz_scene_destroy(world.scene);
    }
}

static void a_stated_chunk_distance_a_short_view_and_version_2_need_no_migration(void **state)
{
    (void)state;
    static const struct {
        const char *version;
        const char *keys;
        double chunk_distance;
    } cases[] = {
        {"\"tsuzura\": 1, ", "\"view_distance\": 2000, \"chunk_distance\": 300", 300},
        {"\"tsuzura\": 1, ", "\"view_distance\": 1500", 0},
        {"\"tsuzura\": 2, ", "\"view_distance\": 2000", 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fixture world = load(cases[i].version, cases[i].keys);
        assert_near(world.desc.chunk_distance, cases[i].chunk_distance, 0);
        assert_string_equal(warnings_of(&world), "");
        tsz_scene_destroy(world.scene);
    }
}

static void a_version_1_view_that_full_chunks_cannot_fill_keeps_what_reach_it_can(void **state)
{
    (void)state;
    fixture world = load("\"tsuzura\": 1, ", "\"view_distance\": 16000");
    assert_true(world.desc.chunk_distance == 0 && strstr(warnings_of(&world), "more than a terrain can hold"));
    tsz_scene_destroy(world.scene);

    world = load("\"tsuzura\": 1, ", "\"view_distance\": 5000");
    // 512 MiB hold a disc of 3,000 at 18 bytes for each square unit, and far land takes some of that.
    const double reach = world.desc.chunk_distance;
    assert_true(world.desc.view_distance == 5000 && reach >= 2500 && reach < 3000);
    assert_true(strstr(warnings_of(&world), "land.json") && strstr(warnings_of(&world), "memory_limit"));
    assert_ok(world.scene, tsz_scene_save(world.scene, scratch_path("saved.json")));
    assert_ok(world.scene, tsz_scene_load(world.scene, scratch_path("saved.json"), NULL, &world.terrain));
    assert_ok(world.scene, tsz_terrain_get_desc(world.scene, world.terrain, &world.desc));
    assert_true(world.desc.chunk_distance == reach && *warnings_of(&world) == 0);
    tsz_load_options options;
    tsz_load_options_init(&options, sizeof options);
    options.memory_limit = 2000000000;
    assert_ok(world.scene, tsz_scene_load(world.scene, scratch_path("land.json"), &options, &world.terrain));
    assert_ok(world.scene, tsz_terrain_get_desc(world.scene, world.terrain, &world.desc));
    assert_true(world.desc.chunk_distance == 5000 && *warnings_of(&world) == 0);
    tsz_scene_destroy(world.scene);
}

static void a_version_1_view_leaves_room_for_the_items_after_it(void **state)
{
    (void)state;
    fixture world = load("\"tsuzura\": 1, ", "\"view_distance\": 2900");
    assert_near(world.desc.chunk_distance, 2900, 0);
    tsz_scene_destroy(world.scene);
    world = load("\"tsuzura\": 1, ", "\"view_distance\": 2900}, {\"type\": \"terrain\"");
    assert_in_range(world.desc.chunk_distance, 2000, 2800);
    assert_non_null(strstr(warnings_of(&world), "items[0]"));
    tsz_scene_destroy(world.scene);
}

static void far_land_counts_against_the_limit_of_a_load(void **state)
{
    (void)state;
    fixture world = load("\"tsuzura\": 2, ", "\"view_distance\": 16000, \"chunk_distance\": 100");
    tsz_load_options options;
    tsz_load_options_init(&options, sizeof options);
    options.memory_limit = 50000000;
    assert_fails(world.scene, tsz_scene_load(world.scene, scratch_path("land.json"), &options, NULL), TSZ_OVER_LIMIT,
                 "view_distance");
    tsz_scene_destroy(world.scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chunks_and_their_events_reach_as_far_as_the_chunk_distance),
        cmocka_unit_test(a_version_1_scene_keeps_chunks_over_its_whole_view_also_after_a_save),
        cmocka_unit_test(a_stated_chunk_distance_a_short_view_and_version_2_need_no_migration),
        cmocka_unit_test(a_version_1_view_that_full_chunks_cannot_fill_keeps_what_reach_it_can),
        cmocka_unit_test(a_version_1_view_leaves_room_for_the_items_after_it),
        cmocka_unit_test(far_land_counts_against_the_limit_of_a_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
