// The rules that leave scatter points out, the list of what stands on a terrain, and how both are saved.
#include <math.h>
#include <stdio.h>

#include "base/owner.h"
#include "fixture.h"

enum { MOST_POINTS = 4096, CHUNKS = 4 };

typedef struct point_set {
    tsz_terrain_point points[MOST_POINTS];
    uint32_t count;
} point_set;

static point_set all;
static point_set kept;

static tsz_terrain_scatter_desc dense(void)
{
    tsz_terrain_scatter_desc desc;
    tsz_terrain_scatter_desc_init(&desc, sizeof desc);
    desc.spacing = 1;
    return desc;
}

// Of the 64 x 64 units around the terrain's position.
static void gather(const fixture *world, const tsz_terrain_scatter_desc *desc, point_set *set)
{
    set->count = 0;
    for (int i = 0; i < CHUNKS * CHUNKS; i++) {
        uint32_t count;
        assert_ok(world->scene, tsz_terrain_scatter(world->scene, world->terrain, i % CHUNKS - 2, i / CHUNKS - 2, desc,
                                                    set->points + set->count, MOST_POINTS - set->count, &count));
        set->count += count;
    }
}

// Which of `all` are in `kept`, which must hold no others.
static const bool *find_kept(void)
{
    static bool is_kept[MOST_POINTS];
    uint32_t next = 0;
    for (uint32_t i = 0; i < all.count; i++) {
        is_kept[i] = next < kept.count && kept.points[next].id == all.points[i].id;
        if (is_kept[i]) {
            assert_near(kept.points[next].position[0], all.points[i].position[0], 0);
            assert_near(kept.points[next++].position[2], all.points[i].position[2], 0);
        }
    }
    assert_int_equal(next, kept.count);
    return is_kept;
}

static void points_keep_to_their_climate_and_out_of_the_sea(void **state)
{
    (void)state;
    fixture world = fixture_open(NULL);
    tsz_terrain_scatter_desc desc = dense();
    gather(&world, &desc, &all);
    world.desc.climate_wavelength = 40;
    world.desc.sea = 1;
    world.desc.sea_level = -3;
    fixture_apply(&world);
    desc.moisture[0] = 0.4f;
    desc.climate_blend = 0.02f;
    desc.above_sea = 1;
    gather(&world, &desc, &kept);
    const bool *is_kept = find_kept();
    int kinds[3] = {0};
    for (uint32_t i = 0; i < all.count; i++) {
        const double *at = all.points[i].position;
        double moisture;
        assert_ok(world.scene, tsz_terrain_get_climate(world.scene, world.terrain, at[0], at[2], &moisture, NULL));
        if (fabs(moisture - 0.4) > 0.011) {
            assert_int_equal(is_kept[i], moisture > 0.4 && at[1] >= -2);
            kinds[moisture < 0.4 ? 0 : at[1] < -2 ? 1 : 2]++;
        }
    }
    assert_true(kinds[0] > 50 && kinds[1] > 50 && kinds[2] > 50);
    tsz_scene_destroy(world.scene);
}

static void clumps_cover_their_share_and_keep_neighbours_together(void **state)
{
    (void)state;
    fixture world = fixture_open(NULL);
    tsz_terrain_scatter_desc desc = dense();
    gather(&world, &desc, &all);
    desc.clump_size = 5;
    static const float covers[] = {0, 0.25f, 0.6f, 1};
    for (size_t k = 0; k < COUNT_OF(covers); k++) {
        desc.clump_cover = covers[k];
        gather(&world, &desc, &kept);
        assert_near((double)kept.count / all.count, covers[k], k % 3 ? 0.08 : 0);
        const bool *is_kept = find_kept();
        uint32_t changes = 0;
        for (uint32_t i = 1; i < all.count; i++) {
            changes += is_kept[i] != is_kept[i - 1];
        }
        // Points that were chosen one by one would change this often.
        assert_true(changes <= 0.6 * (2 * covers[k] * (1 - covers[k]) * all.count));
    }
    tsz_scene_destroy(world.scene);
}

static void dab(const fixture *world, uint32_t action, uint32_t layer, double x, double z)
{
    tsz_terrain_brush brush = {sizeof brush, action, .radius = 10, .strength = 1, .layer = layer};
    assert_ok(world->scene, tsz_terrain_apply_brush(world->scene, world->terrain, &brush, (double[]){x, 0, z}, 1));
}

static void paint_and_holes_decide_where_points_are(void **state)
{
    (void)state;
    fixture world = fixture_open(NULL);
    tsz_terrain_scatter_desc desc = dense();
    gather(&world, &desc, &all);
    static const double middles[3][2] = {{-16, -16}, {16, -16}, {0, 16}};
    dab(&world, TSZ_TERRAIN_BRUSH_PAINT, 1, -16, -16);
    dab(&world, TSZ_TERRAIN_BRUSH_PAINT, 2, 16, -16);
    dab(&world, TSZ_TERRAIN_BRUSH_CUT, 0, 0, 16);
    for (int only_on_paint = 0; only_on_paint < 2; only_on_paint++) {
        desc.on_paint[2] = (float)only_on_paint;
        desc.off_paint = (float)!only_on_paint;
        gather(&world, &desc, &kept);
        const bool *is_kept = find_kept();
        for (uint32_t i = 0; i < all.count; i++) {
            bool is_far = true;
            for (int k = 0; k < 3; k++) {
                double away =
                    hypot(all.points[i].position[0] - middles[k][0], all.points[i].position[2] - middles[k][1]);
                assert_true(away > 7 || is_kept[i] == (only_on_paint && k == 1));
                is_far &= away > 13;
            }
            assert_true(!is_far || is_kept[i] == !only_on_paint);
        }
    }
    tsz_scene_destroy(world.scene);
}

static tsz_mesh add_triangle(tsz_scene *scene)
{
    const tsz_mesh_vertex corners[] = {{.position = {0, 0, 0}}, {.position = {1, 0, 0}}, {.position = {0, 1, 0}}};
    tsz_mesh mesh;
    assert_ok(scene, tsz_mesh_create(scene, corners, 3, (const uint32_t[]){0, 1, 2}, 3, &mesh));
    return mesh;
}

static void removed_points_stay_away_through_a_save_and_can_come_back(void **state)
{
    (void)state;
    fixture world = fixture_open(NULL);
    tsz_scene *scene = world.scene;
    assert_ok(scene, tsz_object_set_value(scene, world.terrain, "position", (const double[]){1000, 5, -300}, 3));
    tsz_terrain_scatter_desc desc = dense();
    desc.mesh = add_triangle(scene);
    desc.on_paint[7] = 0.25f;
    assert_ok(scene, tsz_terrain_set_scatter(scene, world.terrain, &desc, 1));
    gather(&world, &desc, &all);
    for (uint32_t i = 0; i < 2 * all.count; i += 8) {
        assert_ok(scene, tsz_terrain_remove_point(scene, world.terrain, all.points[i % all.count].id));
    }
    assert_ok(scene, tsz_terrain_clear_area(scene, world.terrain, 1003, -298, 11));
    assert_ok(scene, tsz_terrain_clear_area(scene, world.terrain, 1003, -298, 11));
    assert_ok(scene, tsz_scene_save(scene, scratch_path("wood.json")));

    fixture loaded = {.scene = new_scene()};
    assert_ok(loaded.scene, tsz_scene_load(loaded.scene, scratch_path("wood.json"), NULL, &loaded.terrain));
    uint32_t count;
    double circle[3];
    assert_ok(loaded.scene, tsz_terrain_get_scatter(loaded.scene, loaded.terrain, &desc, 1, &count));
    assert_true(count == 1 && desc.mesh != 0 && desc.on_paint[7] == 0.25f);
    assert_ok(loaded.scene, tsz_terrain_get_removed(loaded.scene, loaded.terrain, NULL, 0, &count));
    assert_int_equal(count, all.count / 8);
    assert_ok(loaded.scene, tsz_terrain_get_clearings(loaded.scene, loaded.terrain, circle, 1, &count));
    assert_true(count == 1 && circle[0] == 3 && circle[1] == 2 && circle[2] == 11);
    gather(&loaded, &desc, &kept);
    const bool *is_kept = find_kept();
    for (uint32_t i = 0; i < all.count; i++) {
        const double *at = all.points[i].position;
        assert_int_equal(is_kept[i], i % 8 != 0 && hypot(at[0] - 1003, at[2] + 298) > 11);
    }
    assert_ok(loaded.scene, tsz_terrain_set_removed(loaded.scene, loaded.terrain, &all.points[1].id, 1));
    assert_ok(loaded.scene, tsz_terrain_set_clearings(loaded.scene, loaded.terrain, NULL, 0));
    gather(&loaded, &desc, &kept);
    assert_true(kept.count == all.count - 1 && !find_kept()[1]);
    tsz_scene_destroy(loaded.scene);
    tsz_scene_destroy(scene);
}

static void a_refused_list_changes_nothing_and_a_used_mesh_stays(void **state)
{
    (void)state;
    fixture world = fixture_open(NULL);
    tsz_scene *scene = world.scene;
    tsz_terrain_scatter_desc entries[2] = {dense(), dense()};
    tsz_mesh mesh = entries[0].lod_1 = entries[0].mesh = add_triangle(scene);
    assert_ok(scene, tsz_terrain_set_scatter(scene, world.terrain, entries, 1));
    entries[1].sizes[0] = 2;
    assert_fails(scene, tsz_terrain_set_scatter(scene, world.terrain, entries, 2), TSZ_BAD_ARGUMENT,
                 "scatter[1]: sizes must give the lower number first");
    entries[1] = dense();
    entries[1].mesh = world.terrain;
    assert_fails(scene, tsz_terrain_set_scatter(scene, world.terrain, entries, 2), TSZ_BAD_HANDLE, "scatter[1]");
    assert_fails(scene, tsz_terrain_set_scatter(scene, world.terrain, entries, 65), TSZ_OVER_LIMIT, "limit of 64");
    assert_fails(scene, tsz_terrain_clear_area(scene, world.terrain, 0, 0, NAN), TSZ_BAD_ARGUMENT, "radius");
    uint32_t count;
    assert_ok(scene, tsz_terrain_get_scatter(scene, world.terrain, NULL, 0, &count));
    assert_int_equal(count, 1);
    assert_fails(scene, tsz_object_destroy(scene, mesh), TSZ_IN_USE, "");
    assert_ok(scene, tsz_terrain_set_scatter(scene, world.terrain, NULL, 0));
    assert_ok(scene, tsz_object_destroy(scene, mesh));
    tsz_scene_destroy(scene);
}

static void mistakes_in_a_file_are_named(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"\"scatter\": [{\"spaceing\": 4}]", "items[0].scatter[0].spaceing: unknown key; did you mean \"spacing\""},
        {"\"scatter\": [{}, {\"moisture\": [1, 0]}]", "items[0].scatter[1]: moisture must give the lower"},
        {"\"removed\": [12]", "items[0].removed[0]: expected a point's id"},
        {"\"removed\": [\"18446744073709551616\"]", "items[0].removed[0]: expected a point's id"},
        {"\"clearings\": [[0, 0, 1], [0, 0, -1]]", "clearings[1]: a clearing's radius"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[256];
        (void)snprintf(text, sizeof text, "{\"items\": [{\"type\": \"terrain\", %s}]}", cases[i][0]);
        tsz_scene *scene = new_scene();
        assert_fails(scene, load_text(scene, text, NULL), TSZ_BAD_FILE, cases[i][1]);
        tsz_scene_destroy(scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_keep_to_their_climate_and_out_of_the_sea),
        cmocka_unit_test(clumps_cover_their_share_and_keep_neighbours_together),
        cmocka_unit_test(paint_and_holes_decide_where_points_are),
        cmocka_unit_test(removed_points_stay_away_through_a_save_and_can_come_back),
        cmocka_unit_test(a_refused_list_changes_nothing_and_a_used_mesh_stays),
        cmocka_unit_test(mistakes_in_a_file_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
