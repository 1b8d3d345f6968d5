// Chunks' borders, and heights that the game supplies.
#include <math.h>
#include <string.h>

#include "fixture.h"
#include "scene/scene.h"
#include "terrain/model/terrain.h"

static const terrain_chunk *loaded_chunk(const fixture *world, int64_t x, int64_t z)
{
    const terrain_item *terrain = (const terrain_item *)slots_find(&world->scene->slots, world->terrain);
    const chunk_slot *slot = chunk_table_find(&terrain->stream.loaded, (chunk_key){x, z});
    assert_non_null(slot);
    return slot->block;
}

// Compares the last column or row of one grid with the first of the next.
static void check_border(const void *first, const void *second, size_t size, size_t cells, bool along_z)
{
    size_t along = along_z ? cells + 1 : 1;
    size_t across = along_z ? 1 : cells + 1;
    for (size_t i = 0; i <= cells; i++) {
        assert_memory_equal((const char *)first + (i * along + cells * across) * size,
                            (const char *)second + i * along * size, size);
    }
}

static void check_borders(const fixture *world)
{
    for (int i = 0; i < 32; i++) {
        bool along_z = i % 2;
        const terrain_chunk *first = loaded_chunk(world, i / 2 % 4 - 2, i / 8 - 2);
        const terrain_chunk *second = loaded_chunk(world, first->key.x + along_z, first->key.z + !along_z);
        check_border(first->heights, second->heights, sizeof(float), world->desc.resolution, along_z);
        check_border(first->surface, second->surface, sizeof(surface_texel), world->desc.resolution, along_z);
    }
}

static void borders_share_heights_normals_and_light_in_any_order(void **state)
{
    (void)state;
    uint64_t random = 1;
    for (uint32_t round = 0; round < 12; round++) {
        tsz_terrain_desc desc = small_desc();
        desc.seed = round;
        desc.resolution = 1 + round * round % 19;
        desc.chunk_size = random_between(&random, 10, 16);
        fixture world = fixture_open(&desc);
        load_around(&world, round % 2 ? -50 : 50, 0);
        load_around(&world, 0, 0);
        check_borders(&world);
        for (int edit = 0; edit < 3; edit++) {
            int64_t x = (int64_t)(random_next(&random) % 3) - 1;
            set_flat_chunk(&world, x, (int64_t)(random_next(&random) % 3) - 1, 10.0f * (float)edit);
        }
        load_around(&world, 0, 0);
        check_borders(&world);
        tsz_scene_destroy(world.scene);
    }
}

static void supplied_rows_run_along_x_from_the_least_z(void **state)
{
    (void)state;
    fixture world = fixture_open(NULL);
    float heights[81];
    for (int i = 0; i < 81; i++) {
        heights[i] = (float)i;
    }
    assert_ok(world.scene, tsz_terrain_set_chunk_heights(world.scene, world.terrain, -2, 1, heights, 81));
    assert_near(height_at(&world, -32 + 2 * 3, 16 + 2 * 5), 5 * 9 + 3, 0);
    assert_near(height_at(&world, -16, 32), 80, 0);

    float part[23] = {[22] = -1};
    uint32_t count;
    assert_ok(world.scene, tsz_terrain_get_chunk_heights(world.scene, world.terrain, -2, 1, part, 22, &count));
    assert_memory_equal(part, heights, 22 * sizeof *part);
    assert_true(count == 81 && part[22] == -1);
    tsz_scene_destroy(world.scene);
}

static void supplied_heights_stay_until_they_are_removed(void **state)
{
    (void)state;
    fixture world = fixture_open(NULL);
    set_flat_chunk(&world, 0, 0, 99);
    load_around(&world, 0, 0);
    load_around(&world, 1e6, 0);
    world.desc.seed = 8;
    fixture_apply(&world);
    load_around(&world, 0, 0);
    assert_near(height_at(&world, 5, 5), 99, 0);
    int64_t keys[2] = {1, 1};
    uint32_t count;
    assert_ok(world.scene, tsz_terrain_list_supplied_chunks(world.scene, world.terrain, keys, 1, &count));
    assert_true(count == 1 && keys[0] == 0 && keys[1] == 0);

    fixture plain = fixture_open(&world.desc);
    world.desc.resolution = 16;
    assert_fails(world.scene, tsz_terrain_set_desc(world.scene, world.terrain, &world.desc), TSZ_IN_USE, "supplied");
    assert_ok(world.scene, tsz_terrain_set_chunk_heights(world.scene, world.terrain, 0, 0, NULL, 0));
    assert_near(height_at(&world, 5, 5), height_at(&plain, 5, 5), 0);
    assert_near(height_at(&world, -1, -1), height_at(&plain, -1, -1), 0);
    fixture_apply(&world);
    tsz_scene_destroy(plain.scene);
    tsz_scene_destroy(world.scene);
}

static void the_greater_chunk_wins_a_disputed_border_whichever_came_first(void **state)
{
    (void)state;
    static const int64_t keys[3][2] = {{0, 0}, {1, 0}, {0, 1}};
    for (int start = 0; start < 3; start++) {
        fixture world = fixture_open(NULL);
        for (int i = start; i < start + 3; i++) {
            set_flat_chunk(&world, keys[i % 3][0], keys[i % 3][1], (float)(i % 3));
        }
        assert_near(height_at(&world, 16, 8), 1, 0);
        assert_near(height_at(&world, 15, 8), 0.5, 0);
        assert_near(height_at(&world, 16, 16), 2, 0);
        tsz_scene_destroy(world.scene);
    }
}

static void the_game_hears_of_the_nine_chunks_whose_heights_changed(void **state)
{
    (void)state;
    fixture world = fixture_open(NULL);
    load_around(&world, 0, 0);
    drain_events(&world, 0);
    set_flat_chunk(&world, 0, 0, 50);
    load_around(&world, 0, 0);
    for (int i = 0; i < 9; i++) {
        tsz_terrain_event gone = next_event(&world);
        tsz_terrain_event back = next_event(&world);
        assert_true(gone.type == TSZ_TERRAIN_EVENT_CHUNK_WENT_AWAY && back.type == TSZ_TERRAIN_EVENT_CHUNK_APPEARED);
        assert_memory_equal(gone.chunk, back.chunk, sizeof gone.chunk);
        assert_true(llabs(gone.chunk[0]) <= 1 && llabs(gone.chunk[1]) <= 1);
    }
    assert_int_equal(next_event(&world).type, TSZ_TERRAIN_EVENT_NONE);
    tsz_scene_destroy(world.scene);
}

static double crater_depth(double x, double z)
{
    return 3.5 * fmax(0, 1 - (x * x + z * z) / 36);
}

static void a_crater_on_a_corner_of_four_chunks_is_as_deep_as_asked(void **state)
{
    (void)state;
    enum { SIDE = 7, CELL = 2 };
    fixture plain = fixture_open(NULL);
    for (int loaded = 0; loaded < 2; loaded++) {
        fixture world = fixture_open(NULL);
        if (loaded) {
            load_around(&world, 0, 0);
        }
        float heights[SIDE][SIDE];
        assert_ok(world.scene,
                  tsz_terrain_get_vertex_heights(world.scene, world.terrain, -3, -3, SIDE, SIDE, heights[0]));
        for (int row = 0; row < SIDE; row++) {
            for (int column = 0; column < SIDE; column++) {
                heights[row][column] -= (float)crater_depth(CELL * (column - 3), CELL * (row - 3));
            }
        }
        assert_ok(world.scene,
                  tsz_terrain_set_vertex_heights(world.scene, world.terrain, -3, -3, SIDE, SIDE, heights[0]));
        for (int z = -20; z <= 20; z += CELL) {
            for (int x = -20; x <= 20; x += CELL) {
                assert_near(height_at(&plain, x, z) - height_at(&world, x, z), crater_depth(x, z), 1e-5);
            }
        }
        tsz_scene_destroy(world.scene);
    }
    tsz_scene_destroy(plain.scene);
}

// The oracle is one array of all the heights around the origin. Whole chunks that dispute their borders are mixed in.
static void rectangles_change_their_own_vertices_and_no_others(void **state)
{
    (void)state;
    enum { SIDE = 33, FIRST = -16, MOST = 12 };
    fixture world = fixture_open(NULL);
    set_flat_chunk(&world, 0, 0, 5);
    set_flat_chunk(&world, -1, 0, 7);
    load_around(&world, 0, 0);
    float expected[SIDE][SIDE];
    float found[SIDE][SIDE];
    assert_ok(world.scene,
              tsz_terrain_get_vertex_heights(world.scene, world.terrain, FIRST, FIRST, SIDE, SIDE, expected[0]));
    uint64_t random = 1;
    for (int round = 0; round < 40; round++) {
        uint32_t columns = random_next(&random) % MOST;
        uint32_t rows = random_next(&random) % MOST;
        uint32_t column = random_next(&random) % (SIDE - MOST);
        uint32_t row = random_next(&random) % (SIDE - MOST);
        float heights[MOST * MOST];
        for (uint32_t i = 0; i < columns * rows; i++) {
            heights[i] = expected[row + i / columns][column + i % columns] = (float)random_between(&random, -9, 9);
        }
        assert_ok(world.scene, tsz_terrain_set_vertex_heights(world.scene, world.terrain, FIRST + (int64_t)column,
                                                              FIRST + (int64_t)row, columns, rows, heights));
        assert_ok(world.scene,
                  tsz_terrain_get_vertex_heights(world.scene, world.terrain, FIRST, FIRST, SIDE, SIDE, found[0]));
        assert_memory_equal(found, expected, sizeof found);
        for (int z = 0; z < SIDE; z++) {
            for (int x = 0; x < SIDE; x++) {
                assert_near(height_at(&world, 2 * (FIRST + x), 2 * (FIRST + z)), expected[z][x], 1e-9);
            }
        }
    }
    load_around(&world, 0, 0);
    check_borders(&world);
    tsz_scene_destroy(world.scene);
}

static size_t tile_count(const fixture *world)
{
    const terrain_item *terrain = (const terrain_item *)slots_find(&world->scene->slots, world->terrain);
    return terrain->stream.field.tiles[PLANE_HEIGHTS].slots.count;
}

static void only_tiles_that_change_are_stored(void **state)
{
    (void)state;
    enum { SIDE = 30 };
    fixture world = fixture_open(NULL);
    float heights[SIDE * SIDE];
    assert_ok(world.scene, tsz_terrain_get_vertex_heights(world.scene, world.terrain, 0, 0, SIDE, SIDE, heights));
    heights[3 * SIDE + 3] += 1;
    assert_ok(world.scene, tsz_terrain_set_vertex_heights(world.scene, world.terrain, 0, 0, SIDE, SIDE, heights));
    assert_int_equal(tile_count(&world), 1);

    heights[0] += 1;
    heights[5] = NAN;
    assert_fails(world.scene, tsz_terrain_set_vertex_heights(world.scene, world.terrain, 0, 0, SIDE, SIDE, heights),
                 TSZ_BAD_ARGUMENT, "heights[5]");
    assert_fails(world.scene, tsz_terrain_set_vertex_heights(world.scene, world.terrain, 0, 0, UINT32_MAX, 2, heights),
                 TSZ_OVER_LIMIT, "vertices");
    assert_fails(world.scene, tsz_terrain_get_vertex_heights(world.scene, world.terrain, INT64_MAX, 0, 2, 2, heights),
                 TSZ_OVER_LIMIT, "1e10");
    assert_int_equal(tile_count(&world), 1);
    tsz_scene_destroy(world.scene);
}

static void a_rectangle_that_runs_out_of_memory_changes_nothing(void **state)
{
    (void)state;
    watched_memory watched = {0};
    fixture world = {.scene = new_watched_scene(&watched), .desc = small_desc()};
    assert_ok(world.scene, tsz_terrain_create(world.scene, &world.desc, &world.terrain));
    load_around(&world, 0, 0);
    double before = height_at(&world, 0, 0);
    tsz_status status = TSZ_OUT_OF_MEMORY;
    long failures = 0;
    for (; status != TSZ_OK; failures++) {
        assert_true(height_at(&world, 0, 0) == before && tile_count(&world) == 0);
        watched.fail_at = watched.allocations + failures + 1;
        status = tsz_terrain_set_vertex_heights(world.scene, world.terrain, 0, 0, 1, 1, (const float[]){30});
        watched.fail_at = 0;
    }
    assert_true(failures > 8 && height_at(&world, 0, 0) == 30 && tile_count(&world) == 1);
    tsz_scene_destroy(world.scene);
    assert_int_equal(watched.live_blocks, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(borders_share_heights_normals_and_light_in_any_order),
        cmocka_unit_test(supplied_rows_run_along_x_from_the_least_z),
        cmocka_unit_test(supplied_heights_stay_until_they_are_removed),
        cmocka_unit_test(the_greater_chunk_wins_a_disputed_border_whichever_came_first),
        cmocka_unit_test(the_game_hears_of_the_nine_chunks_whose_heights_changed),
        cmocka_unit_test(a_crater_on_a_corner_of_four_chunks_is_as_deep_as_asked),
        cmocka_unit_test(rectangles_change_their_own_vertices_and_no_others),
        cmocka_unit_test(only_tiles_that_change_are_stored),
        cmocka_unit_test(a_rectangle_that_runs_out_of_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
