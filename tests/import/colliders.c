// A map's merged outlines, measured by area and checked against the terrain under random points.
#include <math.h>

#include "import/maps.h"

enum { CAPACITY = 4096 };

typedef struct collider {
    double xyz[CAPACITY][3];
    uint32_t lengths[CAPACITY];
    uint32_t point_count;
    uint32_t ring_count;
} collider;

static collider got;

static void get_collider(tsz_scene *scene, tsz_tilemap map, const uint32_t *terrains, uint32_t count)
{
    assert_ok(scene,
              tsz_tilemap_get_collider_rings(scene, map, terrains, count, got.lengths, CAPACITY, &got.ring_count));
    assert_ok(scene,
              tsz_tilemap_get_collider_points(scene, map, terrains, count, got.xyz[0], CAPACITY, &got.point_count));
    assert_in_range(got.point_count, 0, CAPACITY);
}

// The signed area, and the winding number around a point.
static double measure(const double point[2], int *winding)
{
    double area = 0;
    *winding = 0;
    for (uint32_t ring = 0, first = 0; ring < got.ring_count; first += got.lengths[ring++]) {
        for (uint32_t i = 0; i < got.lengths[ring]; i++) {
            const double *a = got.xyz[first + i];
            const double *b = got.xyz[first + (i + 1) % got.lengths[ring]];
            area += (a[0] * b[1] - a[1] * b[0]) / 2;
            if ((a[1] > point[1]) != (b[1] > point[1]) &&
                a[0] + (point[1] - a[1]) / (b[1] - a[1]) * (b[0] - a[0]) > point[0]) {
                *winding += b[1] > a[1] ? 1 : -1;
            }
        }
    }
    return area;
}

static void expect(double area, uint32_t rings, uint32_t points)
{
    assert_near(measure((double[]){0, 0}, &(int){0}), area, 1e-6);
    assert_int_equal(got.ring_count, rings);
    assert_int_equal(got.point_count, points);
}

static tsz_tilemap load_map(tsz_scene *scene, const char *keys)
{
    tsz_tilemap map;
    assert_ok(scene, try_load(scene, &map, "scene.json", "{\"items\": [{\"type\": \"tilemap\", %s}]}", keys));
    return map;
}

static void cells_merge_into_corners_alone_and_follow_edits(void **state)
{
    tsz_scene *scene = *state;
    const tsz_tilemap map = load_map(scene, "\"tile_size\": 10, \"terrains\": {\"#\": {}, \"~\": {}, \".\": {}},"
                                            "\"layers\": [{\"rows\": [\"##~.\", \"#.~.\", \"###.\", \"...#\"]}]");
    get_collider(scene, map, (uint32_t[]){1, 2}, 2);
    expect(900, 3, 12);
    get_collider(scene, map, (uint32_t[]){2}, 1);
    expect(200, 1, 4);
    assert_ok(scene, tsz_tilemap_set_cell(scene, map, 0, 1, 1, 2));
    get_collider(scene, map, (uint32_t[]){2}, 1);
    expect(300, 1, 6);
    get_collider(scene, map, NULL, 0);
    expect(0, 0, 0);
    assert_fails(scene, tsz_tilemap_get_collider_rings(scene, map, (uint32_t[]){4}, 1, NULL, 0, &got.ring_count),
                 TSZ_NOT_FOUND, "no terrain 4");
}

static void on_every_grid_the_collider_holds_what_the_terrain_query_says(void **state)
{
    static const char *const grids[] = {
        "\"scale\": [-2, 1, 1], \"rotation\": 30",
        "\"orientation\": \"isometric\", \"cell_size\": [15, 8]",
        "\"orientation\": \"staggered\", \"first_cell\": [-3, 1]",
        "\"orientation\": \"hexagonal\", \"hex_side\": 6",
        "\"orientation\": \"hexagonal\", \"hex_side\": 8, \"stagger\": \"even_columns\"",
        "\"orientation\": \"oblique\", \"skew\": [5, -3]",
    };
    tsz_scene *scene = *state;
    uint64_t random = 5;
    for (size_t i = 0; i < sizeof grids / sizeof *grids; i++) {
        char keys[300];
        snprintf(keys, sizeof keys, "%s, \"size\": [12, 12], \"terrains\": {\"#\": {}}, \"layers\": [{}]", grids[i]);
        const tsz_tilemap map = load_map(scene, keys);
        const tsz_tilemap_desc desc = desc_of(scene, map);
        for (int32_t k = 0; k < 144; k++) {
            tsz_tilemap_set_cell(scene, map, 0, desc.first_cell[0] + k % 12, desc.first_cell[1] + k / 12,
                                 random_next(&random) % 5 < 3);
        }
        get_collider(scene, map, (uint32_t[]){1}, 1);
        int solid = 0;
        for (int k = 0; k < 5000; k++) {
            const double point[3] = {random_between(&random, -300, 300), random_between(&random, -300, 20), 0};
            uint32_t terrain;
            int winding;
            assert_ok(scene, tsz_tilemap_get_terrains_at(scene, map, point, 1, &terrain));
            measure(point, &winding);
            assert_int_equal(winding, terrain);
            solid += winding;
        }
        assert_true(solid > 50);
    }
}

#define SHAPED_TILES                                                                                                   \
    "\"tile_size\": 10, \"tiles\": [{\"objects\": [{\"size\": [10, 10]}, {\"position\": [2, 2], \"size\": [3, 3]}]},"  \
    "{\"objects\": [{\"points\": [[0, 10], [10, 10], [10, 0]]}]}, {\"objects\": [{\"position\": [0, 5], \"size\": "    \
    "[15, 5]}]}], \"layers\": [{\"cells\": [\"2 1 2x 0 3 3\"], \"visible\": false},"                                   \
    "{\"cells\": [\"0 0 0 1\"], \"terrain\": false}]"

static void the_shapes_of_tiles_are_flipped_and_united(void **state)
{
    int winding;
    get_collider(*state, load_map(*state, SHAPED_TILES), NULL, 0);
    expect(200 + 125, 2, 8);
    measure((double[]){22, -5}, &winding);
    assert_int_equal(winding, 1);
}

static void each_allocation_may_fail(void **state)
{
    (void)state;
    tsz_status status = TSZ_OUT_OF_MEMORY;
    for (long turn = 1; status != TSZ_OK; turn++) {
        watched_memory memory = {0};
        tsz_scene *scene = new_watched_scene(&memory);
        const tsz_tilemap map = load_map(scene, SHAPED_TILES);
        memory.fail_at = memory.allocations + turn;
        status = tsz_tilemap_get_collider_rings(scene, map, NULL, 0, NULL, 0, &got.ring_count);
        assert_int_equal(status, memory.allocations < memory.fail_at ? TSZ_OK : TSZ_OUT_OF_MEMORY);
        tsz_scene_destroy(scene);
        assert_int_equal(memory.live_blocks, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(cells_merge_into_corners_alone_and_follow_edits),
        SCENE_TEST(on_every_grid_the_collider_holds_what_the_terrain_query_says),
        SCENE_TEST(the_shapes_of_tiles_are_flipped_and_united),
        SCENE_TEST(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
