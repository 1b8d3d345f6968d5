// Heights, rays, draped paths and scatter points.
#include <math.h>
#include <string.h>

#include "base/placement.h"
#include "fixture.h"

static void negative_positions_fall_in_negative_chunks(void **state)
{
    (void)state;
    static const double cases[][2] = {{-0.5, -1},  {-32, -1}, {-32.001, -2}, {0, 0},
                                      {31.999, 0}, {32, 1},   {-1e-300, -1}, {1e9, 31250000}};
    tsz_terrain_desc desc = small_desc();
    desc.chunk_size = 32;
    fixture world = fixture_open(&desc);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        int64_t chunk[2];
        assert_ok(world.scene, tsz_terrain_find_chunk(world.scene, world.terrain, cases[i][0], 40, chunk));
        assert_true(chunk[0] == (int64_t)cases[i][1] && chunk[1] == 1);
        assert_ok(world.scene, tsz_terrain_find_chunk(world.scene, world.terrain, 40, cases[i][0], chunk));
        assert_true(chunk[1] == (int64_t)cases[i][1] && chunk[0] == 1);
    }
    tsz_scene_destroy(world.scene);
}

static void a_saddle_is_two_triangles_and_not_bilinear(void **state)
{
    (void)state;
    tsz_terrain_desc desc = small_desc();
    desc.chunk_size = desc.resolution = 1;
    fixture world = fixture_open(&desc);
    assert_ok(world.scene, tsz_terrain_set_chunk_heights(world.scene, world.terrain, 0, 0, (float[]){0, 1, 1, 0}, 4));
    assert_near(height_at(&world, 0.5, 0.5), 0, 0);
    assert_near(height_at(&world, 0.75, 0.25), 0.5, 0);
    assert_ok(world.scene, tsz_terrain_set_chunk_heights(world.scene, world.terrain, 0, 0, (float[]){1, 0, 0, 1}, 4));
    assert_near(height_at(&world, 0.5, 0.5), 1, 0);
    tsz_scene_destroy(world.scene);
}

static void every_corner_of_the_triangle_lies_in_the_queried_plane(void **state)
{
    (void)state;
    fixture world = fixture_open(NULL);
    float *heights = chunk_heights(&world, -1, 2);
    uint64_t random = 1;
    for (int round = 0; round < 500; round++) {
        double u = random_between(&random, 0, 8);
        double v = random_between(&random, 0, 8);
        double height;
        double normal[3];
        assert_ok(world.scene,
                  tsz_terrain_get_height(world.scene, world.terrain, 2 * u - 16, 2 * v + 32, &height, normal));
        assert_near(hypot(hypot(normal[0], normal[1]), normal[2]), 1, 1e-12);
        assert_true(normal[1] > 0);
        int along_x = u - floor(u) >= v - floor(v);
        const int corners[3][2] = {{0, 0}, {1, 1}, {along_x, !along_x}};
        for (int i = 0; i < 3; i++) {
            int x = (int)u + corners[i][0];
            int z = (int)v + corners[i][1];
            assert_near(2 * (x - u) * normal[0] + (heights[9 * z + x] - height) * normal[1] + 2 * (z - v) * normal[2],
                        0, 1e-9);
        }
    }
    free(heights);
    tsz_scene_destroy(world.scene);
}

static void single_bulk_loaded_and_unloaded_queries_agree(void **state)
{
    (void)state;
    enum { COUNT = 2000 };
    static double xz[COUNT][2];
    static double heights[2][COUNT];
    static double normals[2][COUNT][3];
    fixture world = fixture_open(NULL);
    uint64_t random = 2;
    for (int i = 0; i < 2 * COUNT; i++) {
        // Runs of small steps, with a jump between them.
        double *at = &xz[i / 2][i % 2];
        *at = i % 100 < 2 ? random_between(&random, -80, 80) : xz[i / 2 - 1][i % 2] + random_between(&random, -2, 2);
    }
    for (int loaded = 0; loaded < 2; loaded++) {
        assert_ok(world.scene, tsz_terrain_get_heights(world.scene, world.terrain, (double *)xz, COUNT, heights[loaded],
                                                       (double *)normals[loaded]));
        for (int i = 0; i < COUNT; i++) {
            assert_true(heights[loaded][i] == height_at(&world, xz[i][0], xz[i][1]));
        }
        load_around(&world, 0, 0);
    }
    assert_memory_equal(heights[0], heights[1], sizeof heights[0]);
    assert_memory_equal(normals[0], normals[1], sizeof normals[0]);
    tsz_scene_destroy(world.scene);
}

static void a_placement_moves_the_land_and_cannot_turn_it(void **state)
{
    (void)state;
    fixture world = fixture_open(NULL);
    double before = height_at(&world, 3.25, -4.5);
    tsz_placement placement;
    tsz_placement_init(&placement, sizeof placement);
    memcpy(placement.position, (double[]){1e11, 30, -100}, sizeof placement.position);
    assert_ok(world.scene, tsz_item_set_placement(world.scene, world.terrain, &placement));
    assert_near(height_at(&world, 1e11 + 3.25, -104.5), before + 30, 1e-12);
    tsz_terrain_hit hit = {.struct_size = sizeof hit};
    assert_ok(world.scene, tsz_terrain_cast_ray(world.scene, world.terrain, (double[]){1e11 + 3.25, 500, -104.5},
                                                (double[]){0, -2, 0}, 1000, &hit));
    assert_near(hit.position[1], before + 30, 1e-9);
    assert_near(hit.distance, 470 - before, 1e-9);
    placement.rotation[1] = 10;
    assert_fails(world.scene, tsz_item_set_placement(world.scene, world.terrain, &placement), TSZ_BAD_ARGUMENT,
                 "rotation");
    tsz_scene_destroy(world.scene);
}

static void check_ray(const fixture *world, const double origin[3], const double direction[3], int *hits)
{
    enum { REACH = 100, STEPS = 300 };
    tsz_terrain_hit hit = {.struct_size = sizeof hit};
    assert_ok(world->scene, tsz_terrain_cast_ray(world->scene, world->terrain, origin, direction, REACH, &hit));
    double length = hypot(hypot(direction[0], direction[1]), direction[2]);
    bool above = origin[1] > height_at(world, origin[0], origin[2]);
    for (int step = 0; step < STEPS; step++) {
        double t = (hit.found ? hit.distance : REACH) * step / STEPS / length;
        double ground = height_at(world, origin[0] + t * direction[0], origin[2] + t * direction[2]);
        assert_true(above == (origin[1] + t * direction[1] > ground));
    }
    if (hit.found) {
        double height;
        double normal[3];
        assert_ok(world->scene, tsz_terrain_get_height(world->scene, world->terrain, hit.position[0], hit.position[2],
                                                       &height, normal));
        assert_near(hit.position[1], height, 1e-5);
        for (int axis = 0; axis < 3; axis++) {
            assert_near(hit.position[axis], origin[axis] + hit.distance * direction[axis] / length, 1e-5);
            assert_near(hit.normal[axis], normal[axis], 1e-9);
        }
        ++*hits;
    }
}

static void a_ray_stops_where_it_first_meets_the_ground(void **state)
{
    (void)state;
    fixture world = fixture_open(NULL);
    load_around(&world, 0, 0);
    uint64_t random = 3;
    int hits = 0;
    for (int round = 0; round < 200; round++) {
        double origin[3];
        double direction[3];
        for (int axis = 0; axis < 3; axis++) {
            origin[axis] = random_between(&random, -15, 30) + (round % 2 && axis != 1 ? -1e9 : 0);
            direction[axis] = random_between(&random, -2, 2) - (axis == 1 ? 0.5 : 0);
        }
        // Also along the cells' edges and diagonals, and level.
        direction[0] = round % 7 == 0 ? 0 : round % 7 == 1 ? direction[2] : direction[0];
        direction[1] = round % 11 == 0 ? 0 : direction[1];
        check_ray(&world, origin, direction, &hits);
    }
    assert_in_range(hits, 60, 160);
    tsz_scene_destroy(world.scene);
}

static void a_ray_reaches_supplied_heights_above_the_noise(void **state)
{
    (void)state;
    fixture world = fixture_open(NULL);
    set_flat_chunk(&world, 0, 0, 300);
    tsz_terrain_hit hit = {.struct_size = sizeof hit};
    assert_ok(world.scene, tsz_terrain_cast_ray(world.scene, world.terrain, (double[]){1, 304, 8}, (double[]){3, -4, 0},
                                                1e300, &hit));
    assert_near(hit.distance, 5, 1e-9);
    assert_ok(world.scene, tsz_terrain_cast_ray(world.scene, world.terrain, (double[]){1, 304, 8}, (double[]){3, -4, 0},
                                                4.99, &hit));
    assert_false(hit.found);
    tsz_scene_destroy(world.scene);
}

// Returns the number of points.
static uint32_t check_drape(const fixture *world, double far, double tolerance)
{
    enum { CAPACITY = 600 };
    static float points[CAPACITY][3];
    const double path[][2] = {{far - 30.5, 7.25}, {far + 40, 40}, {far + 40, -20}, {far + 60, 0}};
    uint32_t count;
    assert_ok(world->scene, tsz_terrain_drape(world->scene, world->terrain, (const double *)path, 4, 1.5, tolerance,
                                              (double[]){far, 10, 0}, (float *)points, CAPACITY, &count));
    assert_in_range(count, 4, CAPACITY);
    size_t corners = 0;
    for (uint32_t i = 0; i < count; i++) {
        corners += corners < 4 && points[i][0] == path[corners][0] - far && points[i][2] == path[corners][1];
        for (int step = 0; step < 16 && i > 0; step++) {
            double at[3];
            for (int axis = 0; axis < 3; axis++) {
                at[axis] = points[i][axis] + (points[i - 1][axis] - points[i][axis]) * (double)step / 16;
            }
            assert_near(at[1] + 10, height_at(world, far + at[0], at[2]) + 1.5, tolerance + 1e-4);
        }
    }
    assert_int_equal(corners, 4);
    return count;
}

static void a_draped_path_keeps_its_corners_and_its_lift(void **state)
{
    (void)state;
    fixture world = fixture_open(NULL);
    assert_true(check_drape(&world, 0, 0.5) * 3 < check_drape(&world, 0, 0));
    assert_true(check_drape(&world, 1e9, 0.5) * 3 < check_drape(&world, 1e9, 0));
    tsz_scene_destroy(world.scene);
}

static int compare_ids(const void *a, const void *b)
{
    uint64_t first = ((const tsz_terrain_point *)a)->id;
    uint64_t second = ((const tsz_terrain_point *)b)->id;
    return (first > second) - (first < second);
}

enum { POINT_CAPACITY = 2000 };

// All points from -48 to 48, by id.
static uint32_t gather(const fixture *world, const tsz_terrain_scatter_desc *desc, tsz_terrain_point *points)
{
    int64_t half = (int64_t)(48 / world->desc.chunk_size);
    uint32_t total = 0;
    for (int64_t z = -half; z < half; z++) {
        for (int64_t x = -half; x < half; x++) {
            uint32_t count;
            assert_ok(world->scene, tsz_terrain_scatter(world->scene, world->terrain, x, z, desc, points + total,
                                                        POINT_CAPACITY - total, &count));
            for (uint32_t end = total + count; total < end; total++) {
                assert_true(floor(points[total].position[0] / world->desc.chunk_size) == (double)x);
                assert_true(floor(points[total].position[2] / world->desc.chunk_size) == (double)z);
            }
        }
    }
    qsort(points, total, sizeof *points, compare_ids);
    return total;
}

static void scatter_points_lie_on_the_ground_whatever_the_chunks(void **state)
{
    (void)state;
    static tsz_terrain_point points[2][POINT_CAPACITY];
    tsz_terrain_scatter_desc desc;
    tsz_terrain_scatter_desc_init(&desc, sizeof desc);
    desc.spacing = 3;
    fixture world = fixture_open(NULL);
    assert_int_equal(gather(&world, &desc, points[0]), 32 * 32);
    for (int i = 0; i < 32 * 32; i++) {
        assert_true(points[0][i].position[1] == height_at(&world, points[0][i].position[0], points[0][i].position[2]));
        assert_true(i == 0 || points[0][i].id != points[0][i - 1].id);
    }
    world.desc.chunk_size = 8;
    world.desc.resolution = 4;
    fixture_apply(&world);
    load_around(&world, 0, 0);
    assert_int_equal(gather(&world, &desc, points[1]), 32 * 32);
    for (int i = 0; i < 32 * 32; i++) {
        assert_true(points[0][i].id == points[1][i].id && points[0][i].random == points[1][i].random);
        for (int axis = 0; axis < 3; axis++) {
            assert_near(points[0][i].position[axis], points[1][i].position[axis], 1e-12);
        }
    }

    desc.seed = 1;
    desc.chance = 0.25f;
    uint32_t count = gather(&world, &desc, points[1]);
    assert_in_range(count, 256 - 50, 256 + 50);
    for (uint32_t i = 0; i < count; i++) {
        assert_null(bsearch(&points[1][i], points[0], (size_t)32 * 32, sizeof points[0][0], compare_ids));
    }
    tsz_scene_destroy(world.scene);
}

static void scatter_filters_keep_exactly_the_points_in_range(void **state)
{
    (void)state;
    static tsz_terrain_point all[POINT_CAPACITY];
    static tsz_terrain_point kept[POINT_CAPACITY];
    tsz_terrain_scatter_desc desc;
    tsz_terrain_scatter_desc_init(&desc, sizeof desc);
    desc.spacing = 2.5;
    fixture world = fixture_open(NULL);
    uint32_t total = gather(&world, &desc, all);
    memcpy(desc.heights, (float[]){-2, 5}, sizeof desc.heights);
    memcpy(desc.slopes, (float[]){8, 30}, sizeof desc.slopes);
    uint32_t count = gather(&world, &desc, kept);
    uint32_t matched = 0;
    for (uint32_t i = 0; i < total; i++) {
        double slope = acos(all[i].normal[1]) / RADIANS_PER_DEGREE;
        if (all[i].position[1] >= -2 && all[i].position[1] <= 5 && slope >= 8 && slope <= 30) {
            assert_memory_equal(&all[i], &kept[matched++], sizeof all[i]);
        }
    }
    assert_int_equal(matched, count);
    assert_in_range(count, total / 20, total * 3 / 4);
    tsz_scene_destroy(world.scene);
}

static void jitter_is_the_share_of_its_square_that_a_point_strays_over(void **state)
{
    (void)state;
    fixture world = fixture_open(NULL);
    tsz_terrain_scatter_desc desc;
    tsz_terrain_scatter_desc_init(&desc, sizeof desc);
    desc.spacing = 1;
    for (int quarters = 0; quarters <= 4; quarters++) {
        desc.jitter = 0.25f * (float)quarters;
        tsz_terrain_point points[256];
        uint32_t count;
        assert_ok(world.scene, tsz_terrain_scatter(world.scene, world.terrain, 0, 0, &desc, points, 256, &count));
        assert_int_equal(count, 256);
        double farthest = 0;
        for (uint32_t i = 0; i < count; i++) {
            farthest = fmax(farthest, fabs(fmod(points[i].position[i % 2 ? 0 : 2], 1) - 0.5));
        }
        assert_true(farthest <= 0.5 * desc.jitter && farthest >= 0.48 * desc.jitter);
    }
    tsz_scene_destroy(world.scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(negative_positions_fall_in_negative_chunks),
        cmocka_unit_test(a_saddle_is_two_triangles_and_not_bilinear),
        cmocka_unit_test(every_corner_of_the_triangle_lies_in_the_queried_plane),
        cmocka_unit_test(single_bulk_loaded_and_unloaded_queries_agree),
        cmocka_unit_test(a_placement_moves_the_land_and_cannot_turn_it),
        cmocka_unit_test(a_ray_stops_where_it_first_meets_the_ground),
        cmocka_unit_test(a_ray_reaches_supplied_heights_above_the_noise),
        cmocka_unit_test(a_draped_path_keeps_its_corners_and_its_lift),
        cmocka_unit_test(scatter_points_lie_on_the_ground_whatever_the_chunks),
        cmocka_unit_test(scatter_filters_keep_exactly_the_points_in_range),
        cmocka_unit_test(jitter_is_the_share_of_its_square_that_a_point_strays_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
