// Brushes, paint and holes. The oracles are formulas, and a second terrain that nobody edits.
#include <math.h>
#include <string.h>

#include "fixture.h"
#include "scene/scene.h"
#include "terrain/model/terrain.h"

enum { CELL = 2, REACH = 40, SIDE = 2 * REACH + 1, LAYERS = TSZ_TERRAIN_LAYER_LIMIT };

// All that a brush can change around the origin.
typedef struct snapshot {
    float heights[SIDE][SIDE];
    uint8_t paint[SIDE][SIDE][LAYERS];
    uint8_t holes[SIDE][SIDE];
} snapshot;

static snapshot before;
static snapshot after;

static void take(const fixture *world, snapshot *taken)
{
    tsz_scene *scene = world->scene;
    tsz_terrain land = world->terrain;
    assert_ok(scene, tsz_terrain_get_vertex_heights(scene, land, -REACH, -REACH, SIDE, SIDE, taken->heights[0]));
    assert_ok(scene, tsz_terrain_get_vertex_paint(scene, land, -REACH, -REACH, SIDE, SIDE, taken->paint[0][0]));
    assert_ok(scene, tsz_terrain_get_cell_holes(scene, land, -REACH, -REACH, SIDE, SIDE, taken->holes[0]));
}

static void assert_unchanged(const fixture *world)
{
    take(world, &after);
    assert_memory_equal(after.heights, before.heights, sizeof after.heights);
    assert_memory_equal(after.paint, before.paint, sizeof after.paint);
    assert_memory_equal(after.holes, before.holes, sizeof after.holes);
}

static tsz_terrain_brush brush_of(uint32_t action, double radius, float softness)
{
    tsz_terrain_brush brush;
    tsz_terrain_brush_init(&brush, sizeof brush);
    brush.action = action;
    brush.radius = radius;
    brush.softness = softness;
    return brush;
}

static void stroke(const fixture *world, tsz_terrain_brush brush, const double *xyz, uint32_t count)
{
    assert_ok(world->scene, tsz_terrain_apply_brush(world->scene, world->terrain, &brush, xyz, count));
}

static height_field *field_of(const fixture *world)
{
    return &((terrain_item *)slots_find(&world->scene->slots, world->terrain))->stream.field;
}

static double distance_from_path(const double *xyz, size_t count, double x, double z)
{
    double nearest = hypot(x - xyz[0], z - xyz[2]);
    for (const double *a = xyz, *b = xyz + 3; b < xyz + 3 * count; a += 3, b += 3) {
        double length = hypot(b[0] - a[0], b[2] - a[2]);
        double along = ((x - a[0]) * (b[0] - a[0]) + (z - a[2]) * (b[2] - a[2])) / length;
        double aside = ((x - a[0]) * (b[2] - a[2]) - (z - a[2]) * (b[0] - a[0])) / length;
        nearest = fmin(nearest, along > 0 && along < length ? fabs(aside) : hypot(x - b[0], z - b[2]));
    }
    return nearest;
}

static double falloff(const tsz_terrain_brush *brush, double distance)
{
    double t = fmin(1, fmax(0, (brush->radius - distance) / (brush->radius * brush->softness)));
    return brush->strength * t * t * (3 - 2 * t);
}

static void a_stroke_moves_each_vertex_once_by_its_distance_from_the_path(void **state)
{
    (void)state;
    uint64_t random = 1;
    for (uint32_t round = 0; round < 12; round++) {
        fixture world = fixture_open(NULL);
        if (round % 2) {
            load_around(&world, 0, 0);
        }
        double path[6 * 3];
        for (size_t i = 0; i < COUNT_OF(path); i++) {
            path[i] = random_between(&random, -60, 60);
        }
        const uint32_t count = 1 + round / 2;
        tsz_terrain_brush brush = brush_of(round % 3 ? TSZ_TERRAIN_BRUSH_LOWER : TSZ_TERRAIN_BRUSH_RAISE,
                                           random_between(&random, 1, 19), (float)random_between(&random, 0.1, 1));
        brush.height = 3.5;
        brush.strength = 0.75f;
        take(&world, &before);
        stroke(&world, brush, path, count);
        for (int z = -REACH; z <= REACH; z++) {
            for (int x = -REACH; x <= REACH; x++) {
                double share = falloff(&brush, distance_from_path(path, count, CELL * x, CELL * z));
                assert_near(height_at(&world, CELL * x, CELL * z) - before.heights[z + REACH][x + REACH],
                            (round % 3 ? -3.5 : 3.5) * share, share > 0 ? 1e-5 : 0);
            }
        }
        tsz_scene_destroy(world.scene);
    }
}

static void a_brush_takes_world_positions_however_far_out(void **state)
{
    (void)state;
    fixture world = fixture_open(NULL);
    tsz_placement placement = {.struct_size = sizeof placement};
    assert_ok(world.scene, tsz_item_get_placement(world.scene, world.terrain, &placement));
    memcpy(placement.position, (double[]){1000, 50, -7}, sizeof placement.position);
    assert_ok(world.scene, tsz_item_set_placement(world.scene, world.terrain, &placement));
    const double outside = height_at(&world, -9e9 + 12, 3);
    stroke(&world, brush_of(TSZ_TERRAIN_BRUSH_FLATTEN, 9, 0), (double[]){-9e9, 61, 3}, 1);
    assert_near(height_at(&world, -9e9 + 8, 3), 61, 0);
    assert_near(height_at(&world, -9e9 + 12, 3), outside, 0);
    tsz_scene_destroy(world.scene);
}

static void flattening_makes_an_even_ramp_whatever_its_points(void **state)
{
    (void)state;
    fixture world = fixture_open(NULL);
    const double path[] = {-50, -5, -25, -48, -4.8, -24, -48, -4.8, -24, 2, 0.2, 1, 50, 5, 25};
    stroke(&world, brush_of(TSZ_TERRAIN_BRUSH_FLATTEN, 16, 0.5f), path, 5);
    for (int x = -46; x <= 46; x += CELL) {
        for (int z = -40; z <= 40; z += CELL) {
            double along = (2.0 * x + z) / 2.5; // as the x of the nearest point on the path
            if (fabs(x - 2.0 * z) / sqrt(5) <= 8 && fabs(along) <= 50) {
                assert_near(height_at(&world, x, z), 0.1 * along, 1e-5);
            }
        }
    }
    tsz_scene_destroy(world.scene);
}

static void a_climbing_road_has_no_step_inside_its_bend(void **state)
{
    (void)state;
    fixture world = fixture_open(NULL);
    stroke(&world, brush_of(TSZ_TERRAIN_BRUSH_FLATTEN, 30, 0), (double[]){-70, -7, 0, 0, 0, 0, 0, 7, 70}, 3);
    for (int x = -26; x < 20; x += CELL) {
        assert_near(height_at(&world, x - 20, 0), 0.1 * (x - 20), 1e-5);
        for (int z = -20; z < 26; z += CELL) {
            // The two legs' own levels differ by up to 5 there.
            assert_near(height_at(&world, x + CELL, z), height_at(&world, x, z), 1.2);
        }
    }
    tsz_scene_destroy(world.scene);
}

static void smoothing_removes_ripples_and_keeps_a_slope(void **state)
{
    (void)state;
    fixture world = fixture_open(NULL);
    for (int z = 0; z < SIDE; z++) {
        for (int x = 0; x < SIDE; x++) {
            before.heights[z][x] = 0.25f * (float)(x - REACH) + (float)((x + z) % 2 * 2 - 1);
        }
    }
    assert_ok(world.scene, tsz_terrain_set_vertex_heights(world.scene, world.terrain, -REACH, -REACH, SIDE, SIDE,
                                                          before.heights[0]));
    stroke(&world, brush_of(TSZ_TERRAIN_BRUSH_SMOOTH, 50, 0.2f), (double[]){0, 0, 0}, 1);
    for (int z = -28; z <= 28; z += CELL) {
        for (int x = -28; x <= 28; x += CELL) {
            assert_near(height_at(&world, x, z), 0.125 * x, 0.001);
        }
    }
    assert_near(height_at(&world, 52, 0), before.heights[REACH][REACH + 26], 0);
    tsz_scene_destroy(world.scene);
}

static void rectangles_undo_every_brush_and_leave_nothing_stored(void **state)
{
    (void)state;
    fixture world = fixture_open(NULL);
    tsz_scene *scene = world.scene;
    load_around(&world, 0, 0);
    take(&world, &before);
    const double path[] = {-30, 4, -20, 25, 9, 31};
    for (uint32_t action = TSZ_TERRAIN_BRUSH_FILL + 1; action-- > 0;) {
        stroke(&world, brush_of(action, 10 + action, 0.5f), path, 2);
    }
    take(&world, &after);
    assert_true(after.heights[REACH][REACH] != before.heights[REACH][REACH] && after.holes[REACH][REACH] == 1 &&
                after.paint[REACH][REACH][0] == 255);
    assert_ok(scene,
              tsz_terrain_set_vertex_heights(scene, world.terrain, -REACH, -REACH, SIDE, SIDE, before.heights[0]));
    assert_ok(scene,
              tsz_terrain_set_vertex_paint(scene, world.terrain, -REACH, -REACH, SIDE, SIDE, before.paint[0][0]));
    assert_ok(scene, tsz_terrain_set_cell_holes(scene, world.terrain, -REACH, -REACH, SIDE, SIDE, before.holes[0]));
    assert_unchanged(&world);
    world.desc.resolution = 16; // which is refused while anything is stored
    fixture_apply(&world);
    tsz_scene_destroy(scene);
}

static void each_brush_has_one_that_takes_it_back(void **state)
{
    (void)state;
    static const uint32_t pairs[][2] = {{TSZ_TERRAIN_BRUSH_RAISE, TSZ_TERRAIN_BRUSH_RESTORE},
                                        {TSZ_TERRAIN_BRUSH_PAINT, TSZ_TERRAIN_BRUSH_ERASE},
                                        {TSZ_TERRAIN_BRUSH_CUT, TSZ_TERRAIN_BRUSH_FILL}};
    for (size_t i = 0; i < 2 * COUNT_OF(pairs); i++) {
        fixture world = fixture_open(NULL);
        take(&world, &before);
        stroke(&world, brush_of(pairs[i / 2][0], 20, 1), (double[]){1, 0, 1}, 1);
        world.desc.resolution = 16;
        assert_fails(world.scene, tsz_terrain_set_desc(world.scene, world.terrain, &world.desc), TSZ_IN_USE, "edits");
        if (i % 2) {
            stroke(&world, brush_of(pairs[i / 2][1], 20, 0), (double[]){1, 0, 1}, 1);
        } else {
            assert_ok(world.scene, tsz_terrain_clear_edits(world.scene, world.terrain));
        }
        assert_unchanged(&world);
        fixture_apply(&world);
        tsz_scene_destroy(world.scene);
    }
}

static void a_whole_chunk_replaces_the_digging_in_it(void **state)
{
    (void)state;
    fixture world = fixture_open(NULL);
    const double natural = height_at(&world, 8, 8);
    stroke(&world, brush_of(TSZ_TERRAIN_BRUSH_FLATTEN, 40, 0), (double[]){8, 77, 8}, 1);
    set_flat_chunk(&world, 0, 0, 5);
    assert_true(height_at(&world, 0, 16) == 5 && height_at(&world, -2, 16) == 77);
    stroke(&world, brush_of(TSZ_TERRAIN_BRUSH_RAISE, 3, 0), (double[]){8, 0, 8}, 1);
    assert_near(height_at(&world, 8, 8), 6, 0);
    assert_ok(world.scene, tsz_terrain_set_chunk_heights(world.scene, world.terrain, 0, 0, NULL, 0));
    assert_true(height_at(&world, 8, 8) == natural && height_at(&world, 18, 8) == 77);
    tsz_scene_destroy(world.scene);
}

static void check_weights(const fixture *world, double x, double z, const double expected[3])
{
    float weights[LAYERS];
    assert_ok(world->scene, tsz_terrain_get_layer_weights(world->scene, world->terrain, (double[]){x, z}, 1, weights));
    for (int i = 0; i < LAYERS; i++) {
        assert_near(weights[i], i < 3 ? expected[i] : 0, 1.5 / 255);
    }
}

static void paint_lies_over_the_rules_and_over_earlier_paint(void **state)
{
    (void)state;
    fixture world = fixture_open(NULL);
    tsz_terrain_layer layers[3];
    for (int i = 0; i < 3; i++) {
        tsz_terrain_layer_init(&layers[i], sizeof layers[i]);
    }
    layers[1].color[3] = 0.25f;
    layers[2].heights[0] = 1000;
    assert_ok(world.scene, tsz_terrain_set_layers(world.scene, world.terrain, layers, 3));
    tsz_terrain_brush brush = brush_of(TSZ_TERRAIN_BRUSH_PAINT, 20, 1);
    brush.layer = 2;
    stroke(&world, brush, (double[]){0, 0, -50, 0, 0, 50}, 2);
    check_weights(&world, 0, 7, (double[]){0, 0, 1});
    check_weights(&world, -10, 7, (double[]){0.375, 0.125, 0.5});
    check_weights(&world, 20, 7, (double[]){0.75, 0.25, 0});
    const double between = 0.5 * (falloff(&brush, 4) + falloff(&brush, 6));
    check_weights(&world, 5, 7, (double[]){0.75 * (1 - between), 0.25 * (1 - between), between});

    brush = brush_of(TSZ_TERRAIN_BRUSH_PAINT, 5, 0);
    brush.layer = 1;
    brush.strength = 0.4f;
    stroke(&world, brush, (double[]){0, 0, 0}, 1);
    check_weights(&world, 0, 0, (double[]){0, 0.4, 0.6});
    brush.strength = 0.01f;
    for (int i = 0; i < 200; i++) {
        stroke(&world, brush, (double[]){0, 0, 0}, 1);
    }
    check_weights(&world, 0, 0, (double[]){0, 1, 0});

    assert_ok(world.scene, tsz_terrain_set_layers(world.scene, world.terrain, layers, 2));
    check_weights(&world, 0, 20, (double[]){0.75, 0.25, 0});
    brush.layer = 2;
    assert_fails(world.scene, tsz_terrain_apply_brush(world.scene, world.terrain, &brush, (double[]){0, 0, 0}, 1),
                 TSZ_NOT_FOUND, "0 to 1");
    tsz_scene_destroy(world.scene);
}

static tsz_terrain_hit cast(const fixture *world, const double origin[3], const double direction[3])
{
    tsz_terrain_hit hit = {.struct_size = sizeof hit};
    assert_ok(world->scene, tsz_terrain_cast_ray(world->scene, world->terrain, origin, direction, 200, &hit));
    return hit;
}

static void rays_and_height_queries_find_no_ground_in_a_hole(void **state)
{
    (void)state;
    fixture world = fixture_open(NULL);
    const double path[] = {-9, 0, -3, 11, 0, 4};
    stroke(&world, brush_of(TSZ_TERRAIN_BRUSH_FLATTEN, 79, 0), (double[]){0, 0, 0}, 1);
    stroke(&world, brush_of(TSZ_TERRAIN_BRUSH_CUT, 6, 1), path, 2);
    uint64_t random = 1;
    int holes = 0;
    for (int i = 0; i < 2000; i++) {
        if (i == 1000) {
            load_around(&world, 0, 0);
        }
        const double x = random_between(&random, -20, 20);
        const double z = random_between(&random, -20, 20);
        const bool is_hole = distance_from_path(path, 2, CELL * floor(x / CELL) + 1, CELL * floor(z / CELL) + 1) <= 6;
        const double way[3] = {i % 2 * random_between(&random, -1, 1), i % 4 < 2 ? -1 : 1, i % 2 * 0.3};
        tsz_terrain_hit hit = cast(&world, (double[]){x - 9 * way[0], -9 * way[1], z - 9 * way[2]}, way);
        assert_true((isnan(height_at(&world, x, z)) != 0) == is_hole && hit.found == !is_hole);
        holes += is_hole;
    }
    assert_in_range(holes, 300, 700);
    check_weights(&world, 0, 0, (double[]){0, 0, 0});

    // A ray that has gone in meets the ground again from below.
    stroke(&world, brush_of(TSZ_TERRAIN_BRUSH_FLATTEN, 9, 0), (double[]){40, -30, 1}, 1);
    tsz_terrain_hit hit = cast(&world, (double[]){-10, 1, 0}, (double[]){10, -1, 0});
    assert_true(hit.found && hit.position[0] > 30 && hit.position[0] < 32);
    tsz_scene_destroy(world.scene);
}

static void a_physics_mesh_is_the_queried_ground_without_its_holes(void **state)
{
    (void)state;
    enum { CELLS = 8, MOST = 2 * CELLS * CELLS };
    fixture world = fixture_open(NULL);
    stroke(&world, brush_of(TSZ_TERRAIN_BRUSH_LOWER, 12, 1), (double[]){-16, 0, 16}, 1);
    assert_ok(world.scene,
              tsz_terrain_set_cell_holes(world.scene, world.terrain, -9, 9, 3, 2, (uint8_t[]){1, 1, 0, 1, 1, 1}));
    uint32_t indices[MOST][3] = {{0}};
    uint32_t count;
    assert_ok(world.scene, tsz_terrain_get_chunk_triangles(world.scene, world.terrain, -1, 1, indices[0], 1, &count));
    assert_true(count == MOST - 6 && indices[1][1] == 0);
    assert_ok(world.scene,
              tsz_terrain_get_chunk_triangles(world.scene, world.terrain, -1, 1, indices[0], MOST, &count));
    float *heights = chunk_heights(&world, -1, 1);
    for (uint32_t i = 0; i < count; i++) {
        double x[3];
        double z[3];
        double y = 0;
        for (int k = 0; k < 3; k++) {
            const uint32_t row = indices[i][k] / (CELLS + 1);
            x[k] = -16 + CELL * (double)(indices[i][k] % (CELLS + 1));
            z[k] = 16 + CELL * (double)row;
            y += heights[indices[i][k]] / 3.0;
        }
        assert_true(fabs(height_at(&world, (x[0] + x[1] + x[2]) / 3, (z[0] + z[1] + z[2]) / 3) - y) < 1e-9);
        assert_near((z[1] - z[0]) * (x[2] - x[0]) - (x[1] - x[0]) * (z[2] - z[0]), CELL * CELL, 0);
    }
    free(heights);
    tsz_scene_destroy(world.scene);
}

static void the_game_hears_of_new_holes_but_not_of_paint(void **state)
{
    (void)state;
    fixture world = fixture_open(NULL);
    load_around(&world, 0, 0);
    drain_events(&world, 0);
    stroke(&world, brush_of(TSZ_TERRAIN_BRUSH_PAINT, 20, 1), (double[]){0, 0, 0}, 1);
    assert_int_equal(next_event(&world).type, TSZ_TERRAIN_EVENT_NONE);
    assert_ok(world.scene, tsz_terrain_set_cell_holes(world.scene, world.terrain, 8, -1, 1, 1, (uint8_t[]){1}));
    assert_int_equal(next_event(&world).type, TSZ_TERRAIN_EVENT_CHUNK_WENT_AWAY);
    tsz_terrain_event back = next_event(&world);
    assert_true(back.type == TSZ_TERRAIN_EVENT_CHUNK_APPEARED && back.chunk[0] == 1 && back.chunk[1] == -1);
    assert_int_equal(next_event(&world).type, TSZ_TERRAIN_EVENT_NONE);
    tsz_scene_destroy(world.scene);
}

static void memory_goes_by_the_edited_area(void **state)
{
    (void)state;
    tsz_terrain_desc desc;
    tsz_terrain_desc_init(&desc, sizeof desc);
    fixture world = fixture_open(&desc);
    const uint64_t bare = scene_bytes(&world);
    stroke(&world, brush_of(TSZ_TERRAIN_BRUSH_LOWER, 8, 1), (double[]){64, 0, 64}, 1);
    assert_in_range(scene_bytes(&world) - bare, 1, 6000);
    // The box around this road has 400 million vertices.
    stroke(&world, brush_of(TSZ_TERRAIN_BRUSH_LOWER, 4, 1), (double[]){0, 0, 0, 20000, 0, 20000}, 2);
    assert_in_range(scene_bytes(&world) - bare, 1, 5000000);
    tsz_scene_destroy(world.scene);
}

static void what_is_past_a_limit_is_refused_and_changes_nothing(void **state)
{
    (void)state;
    fixture world = fixture_open(NULL);
    tsz_scene *scene = world.scene;
    take(&world, &before);
    tsz_terrain_brush brush = brush_of(TSZ_TERRAIN_BRUSH_RAISE, 1e7, 0);
    assert_fails(scene, tsz_terrain_apply_brush(scene, world.terrain, &brush, (double[]){0, 0, 0}, 1), TSZ_OVER_LIMIT,
                 "radius");
    assert_fails(scene, tsz_terrain_apply_brush(scene, world.terrain, NULL, (double[]){0, 0, 0, 9e9, 0, 0}, 2),
                 TSZ_OVER_LIMIT, "split the path");
    assert_fails(scene, tsz_terrain_apply_brush(scene, world.terrain, NULL, (double[]){0, 0, 0, 0, NAN, 0}, 2),
                 TSZ_BAD_ARGUMENT, "position 1");
    assert_fails(scene, tsz_terrain_set_vertex_paint(scene, world.terrain, 0, 0, 2, 1, (uint8_t[16]){9, [9] = 200, 56}),
                 TSZ_BAD_ARGUMENT, "vertex 1 sums to 256");
    assert_fails(scene, tsz_terrain_set_cell_holes(scene, world.terrain, 0, 0, 2, 1, (uint8_t[]){1, 255}),
                 TSZ_BAD_ARGUMENT, "holes[1]");
    assert_unchanged(&world);
    brush = brush_of(TSZ_TERRAIN_BRUSH_RAISE, 5, 0);
    brush.height = 2e6;
    stroke(&world, brush, (double[]){0, 0, 0}, 1);
    assert_near(height_at(&world, 0, 0), 1e6, 0);
    tsz_scene_destroy(scene);
}

static void a_stroke_that_runs_out_of_memory_changes_nothing(void **state)
{
    (void)state;
    static const uint32_t actions[] = {TSZ_TERRAIN_BRUSH_LOWER, TSZ_TERRAIN_BRUSH_PAINT, TSZ_TERRAIN_BRUSH_CUT,
                                       TSZ_TERRAIN_BRUSH_RESTORE};
    watched_memory watched = {0};
    fixture world = {.scene = new_watched_scene(&watched), .desc = small_desc()};
    assert_ok(world.scene, tsz_terrain_create(world.scene, &world.desc, &world.terrain));
    load_around(&world, 0, 0);
    for (size_t i = 0; i < COUNT_OF(actions); i++) {
        const tsz_terrain_brush brush = brush_of(actions[i], 6, 0);
        const double loaded = height_at(&world, 4, 4);
        take(&world, &before);
        drain_events(&world, 0);
        long failures = 0;
        for (tsz_status status = TSZ_OUT_OF_MEMORY; status != TSZ_OK; failures++) {
            assert_unchanged(&world);
            assert_true(isnan(loaded) || height_at(&world, 4, 4) == loaded);
            assert_int_equal(next_event(&world).type, TSZ_TERRAIN_EVENT_NONE);
            watched.fail_at = watched.allocations + failures + 1;
            status = tsz_terrain_apply_brush(world.scene, world.terrain, &brush, (double[]){1, 0, 1}, 1);
            watched.fail_at = 0;
        }
        assert_true(failures > 8);
    }
    tsz_scene_destroy(world.scene);
    assert_int_equal(watched.live_blocks, 0);
}

// Far land reads every 2^n-th vertex, and a renderer reads a copy that follows only what changed.
static void coarse_grids_of_a_copy_agree_with_the_vertices(void **state)
{
    (void)state;
    fixture world = fixture_open(NULL);
    height_field copy = {.seed = 0};
    uint64_t random = 1;
    stroke(&world, brush_of(TSZ_TERRAIN_BRUSH_RAISE, 400, 1), (double[]){900, 0, 0}, 1);
    for (uint32_t round = 0; round < 40; round++) {
        for (uint32_t i = 0; i < (round == 20 ? 2 * CHANGE_LOG_LENGTH : 3); i++) {
            const double at[3] = {random_between(&random, -70, 70), 3, random_between(&random, -70, 70)};
            stroke(&world, brush_of(random_next(&random) % 9, random_between(&random, 3, 40), 0), at, 1);
        }
        const int64_t chunk = (int64_t)(random_next(&random) % 4) - 2;
        set_flat_chunk(&world, chunk, round % 3, (float)round);
        assert_ok(world.scene, tsz_terrain_set_chunk_heights(world.scene, world.terrain, -chunk, round % 2, NULL, 0));
        assert_ok(world.scene, height_field_copy(&world.scene->owner, &copy, field_of(&world)));
        take(&world, &before);
        const int step = 1 << round % 6;
        const int reach = REACH / step;
        const noise_grid grid = {{-reach, -reach}, {2 * reach + 1, 2 * reach + 1}, 16.0 * step, 8};
        height_field_fill(&copy, &grid, after.heights[0], SIDE);
        height_field_fill_paint(&copy, &grid, (paint_texel *)after.paint, SIDE);
        height_field_fill_holes(&copy, &grid, after.holes[0], SIDE);
        for (int z = 0; z <= 2 * reach; z++) {
            for (int x = 0; x <= 2 * reach; x++) {
                const int column = REACH + (x - reach) * step;
                const int row = REACH + (z - reach) * step;
                assert_true(after.heights[z][x] == before.heights[row][column] &&
                            after.paint[z][x][0] == before.paint[row][column][0] &&
                            after.holes[z][x] == before.holes[row][column]);
            }
        }
    }
    height_field_free(&copy);
    tsz_scene_destroy(world.scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stroke_moves_each_vertex_once_by_its_distance_from_the_path),
        cmocka_unit_test(a_brush_takes_world_positions_however_far_out),
        cmocka_unit_test(flattening_makes_an_even_ramp_whatever_its_points),
        cmocka_unit_test(a_climbing_road_has_no_step_inside_its_bend),
        cmocka_unit_test(smoothing_removes_ripples_and_keeps_a_slope),
        cmocka_unit_test(rectangles_undo_every_brush_and_leave_nothing_stored),
        cmocka_unit_test(each_brush_has_one_that_takes_it_back),
        cmocka_unit_test(a_whole_chunk_replaces_the_digging_in_it),
        cmocka_unit_test(paint_lies_over_the_rules_and_over_earlier_paint),
        cmocka_unit_test(rays_and_height_queries_find_no_ground_in_a_hole),
        cmocka_unit_test(a_physics_mesh_is_the_queried_ground_without_its_holes),
        cmocka_unit_test(the_game_hears_of_new_holes_but_not_of_paint),
        cmocka_unit_test(memory_goes_by_the_edited_area),
        cmocka_unit_test(what_is_past_a_limit_is_refused_and_changes_nothing),
        cmocka_unit_test(a_stroke_that_runs_out_of_memory_changes_nothing),
        cmocka_unit_test(coarse_grids_of_a_copy_agree_with_the_vertices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
