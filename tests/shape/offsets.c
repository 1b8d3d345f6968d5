// Layers: outlines pushed along their normals.
#include "helpers.h"

#include <json.h>

static double number_at(json_object *parent, const char *key, size_t index)
{
    json_object *value = key ? json_object_object_get(parent, key) : parent;
    return json_object_get_double(json_object_is_type(value, json_type_array) ? json_object_array_get_idx(value, index)
                                                                              : value);
}

// Returns how many smooth nodes it checked.
static int check_worked_case(json_object *worked, double tolerance)
{
    enum { MOST_NODES = 8 };
    json_object *by = json_object_object_get(worked, "offsets");
    json_object *list = json_object_object_get(worked, "nodes");
    uint32_t count = (uint32_t)json_object_array_length(list);
    assert_true(count <= MOST_NODES);
    tsz_shape_node nodes[MOST_NODES] = {0};
    for (size_t i = 0; i < 2 * (size_t)count; i++) {
        json_object *given = json_object_array_get_idx(list, i / 2);
        nodes[i / 2].at[i % 2] = (float)number_at(given, "position", i % 2);
        nodes[i / 2].handle_in[i % 2] = (float)number_at(given, "left", i % 2);
        nodes[i / 2].handle_out[i % 2] = (float)number_at(given, "right", i % 2);
    }
    tsz_scene *scene = new_scene();
    tsz_shape made =
        add_shapef(scene,
                   "'outlines': [], 'rotation': %g, 'scale': [%g, %g], 'design': {'layers': [{'top': %g, 'bottom': %g, "
                   "'side': %g}]}",
                   number_at(worked, "rotation_deg", 0), number_at(worked, "scale", 0), number_at(worked, "scale", 1),
                   number_at(by, "top", 0), number_at(by, "bottom", 0), number_at(by, "side", 0));
    assert_ok(scene, tsz_shape_set_outlines(scene, made, nodes, count, NULL, 0));
    polygons layer = polygons_of_layer(scene, made, 0);
    int checked = 0;
    for (size_t i = 0; i < count; i++) {
        const float *in = nodes[i].handle_in;
        const float *out = nodes[i].handle_out;
        if (fabsf(in[0] * out[1] - in[1] * out[0]) < 1e-6 && in[0] * out[0] + in[1] * out[1] < 0) {
            json_object *expected = json_object_array_get_idx(json_object_object_get(worked, "expected_world"), i);
            assert_near(polygons_distance(&layer, number_at(expected, NULL, 0), number_at(expected, NULL, 1)), 0,
                        tolerance);
            checked++;
        }
    }
    polygons_free(&layer);
    tsz_scene_destroy(scene);
    return checked;
}

static void layers_pass_through_the_worked_points_of_smooth_nodes(void **state)
{
    (void)state;
    json_object *root = json_object_from_file(shared_data_path("shape_offsets.json"));
    json_object *cases = json_object_object_get(root, "cases");
    int checked = 0;
    for (size_t i = 0; i < json_object_array_length(cases); i++) {
        checked += check_worked_case(json_object_array_get_idx(cases, i), number_at(root, "tolerance", 0));
    }
    assert_int_equal(checked, 18);
    json_object_put(root);
}

static void the_cliff_faces_down_and_keeps_its_thickness_however_the_shape_is_placed(void **state)
{
    (void)state;
    uint64_t random = 5;
    for (int round = 0; round < 24; round++) {
        tsz_scene *scene = new_scene();
        double up = round & 1 ? -1 : 1;
        double radii[2] = {random_between(&random, 1, 2), random_between(&random, 1, 2)};
        double turn = floor(random_between(&random, 0, 360));
        tsz_shape made =
            add_shapef(scene, "'outlines': [" CIRCLE "], 'design': " LAND ", 'rotation': %g, 'scale': [%f, %f]", turn,
                       round & 2 ? -radii[0] : radii[0], round & 4 ? -radii[1] : radii[1]);
        if (up < 0) {
            point_y_down(scene);
        }
        polygons cliff = polygons_of_layer(scene, made, 1);
        turn *= RADIANS_PER_DEGREE;
        for (int step = 0; step < 100; step++) {
            double angle = 2 * PI * step / 100;
            double local[2] = {radii[0] * cos(angle), radii[1] * sin(angle)};
            double normal = turn + atan2(sin(angle) / radii[1], cos(angle) / radii[0]);
            double x = local[0] * cos(turn) - local[1] * sin(turn) + 0.2 * cos(normal);
            double y = local[0] * sin(turn) + local[1] * cos(turn) + (up * sin(normal) >= 0 ? -0.1 : 0.5) * sin(normal);
            assert_near(polygons_distance(&cliff, x, y), 0, 2e-3);
        }
        polygons_free(&cliff);
        tsz_scene_destroy(scene);
    }
}

static void a_polygon_grows_on_every_side_in_either_order_and_has_no_horns(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    const char *const orders[] = {SQUARE, "[[-1, 1], [1, 1], [1, -1], [-1, -1]]"};
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        tsz_shape made = add_shapef(scene, "'outlines': [%s], 'design': " LAND, orders[i]);
        // A box from 0.9 down to -1.5, with quarter ellipses at its two lower corners.
        assert_near(area_of(scene, made, 1), 2.4 * 2.4 - 2 * 0.2 * 0.5 * (1 - PI / 4), 1e-3);
        polygons cliff = polygons_of_layer(scene, made, 1);
        for (size_t k = 0; k < cliff.point_count; k++) {
            assert_true(fabs(cliff.xyz[3 * k]) < 1.2 + 1e-6 && fabs(cliff.xyz[3 * k + 1] + 0.3) < 1.2 + 1e-6);
        }
        polygons_free(&cliff);
    }
    tsz_scene_destroy(scene);
}

static void the_layers_of_a_convex_polygon_are_convex_and_have_no_spikes(void **state)
{
    (void)state;
    uint64_t random = 8;
    tsz_scene *scene = new_scene();
    for (int round = 0; round < 200; round++) {
        double width = random_between(&random, 0.6, 9);
        tsz_shape made = add_shapef(scene, "'outlines': [[[0, 0], [%f, 9], [%f, 9]]], 'rotation': %d, 'design': " LAND,
                                    -width, width, round * 7);
        polygons ground = polygons_of_layer(scene, made, 0);
        polygons cliff = polygons_of_layer(scene, made, 1);
        assert_int_equal(cliff.contour_count, 1);
        for (size_t i = 0, count = cliff.contours[0].count; i < count; i++) {
            const double *a = cliff.xyz + 3 * i;
            const double *b = cliff.xyz + 3 * ((i + 1) % count);
            const double *c = cliff.xyz + 3 * ((i + 2) % count);
            assert_true((b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0]) > -1e-9);
            assert_true(polygons_winding(&ground, a[0], a[1]) || polygons_distance(&ground, a[0], a[1]) < 0.5 * 1.1);
        }
        polygons_free(&ground);
        polygons_free(&cliff);
    }
    tsz_scene_destroy(scene);
}

static void equal_offsets_give_all_points_within_that_distance(void **state)
{
    (void)state;
    uint64_t random = 3;
    tsz_scene *scene = new_scene();
    for (int round = 0; round < 120; round++) {
        double by = (round % 2 ? -1 : 1) * random_between(&random, 0.05, 1.2);
        tsz_shape made = add_shapef(
            scene, "'outlines': [], 'design': {'layers': [{'top': %f, 'bottom': %f, 'side': %f}]}", by, by, by);
        polygons star = random_star(&random, 3 + round / 2, round % 3 ? 0.5 : 2.9, 3);
        give_polygons(scene, made, &star);
        for (int probe = 0; probe < 400; probe++) {
            double x = random_between(&random, -4, 4);
            double y = random_between(&random, -4, 4);
            double distance = (polygons_winding(&star, x, y) ? -1 : 1) * polygons_distance(&star, x, y);
            if (fabs(distance - by) > 0.02 * fabs(by) && holds(scene, made, 0, x, y) != (distance < by)) {
                fail_msg("round %d, offset %g: (%g, %g) is at %g", round, by, x, y, distance);
            }
        }
        polygons_free(&star);
        assert_ok(scene, tsz_object_destroy(scene, made));
    }
    tsz_scene_destroy(scene);
}

static void what_is_turned_inside_out_vanishes(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    const char *const rings[] = {CIRCLE, SQUARE, "[[-1, -1], [1, -1], [0, 1]]"};
    for (size_t i = 0; i < COUNT_OF(rings); i++) {
        tsz_shape island = add_shapef(
            scene, "'outlines': [%s], 'design': {'layers': [{'top': -1.5, 'bottom': -1.5, 'side': -1.5}]}", rings[i]);
        assert_near(area_of(scene, island, 0), 0, 1e-9);
        tsz_shape lake = add_shapef(scene,
                                    "'outlines': [%s, [[-9,-9],[9,-9],[9,9],[-9,9]]],"
                                    "'design': {'layers': [{'top': 1.2, 'bottom': 3, 'side': 1.5}]}",
                                    rings[i]);
        polygons layer = polygons_of_layer(scene, lake, 0);
        assert_int_equal(layer.contour_count, 1);
        polygons_free(&layer);
    }
    tsz_scene_destroy(scene);
}

// A square of land around a lake of curves, of corners, or of both.
static void give_random_lake(tsz_scene *scene, tsz_shape land, uint64_t *random, double share_of_curves)
{
    enum { SHORE = 4, MOST_NODES = 10 };
    double radius = random_between(random, 0.1, 1.2);
    polygons star = random_star(random, 3 + random_next(random) % (MOST_NODES - 2), 0.3 * radius, radius);
    tsz_shape_node nodes[SHORE + MOST_NODES] = {{.at = {-4, -4}}, {.at = {4, -4}}, {.at = {4, 4}}, {.at = {-4, 4}}};
    for (size_t i = 0; i < star.point_count; i++) {
        bool curved = random_between(random, 0, 1) < share_of_curves;
        nodes[SHORE + i] = (tsz_shape_node){.at = {(float)star.xyz[3 * i], (float)star.xyz[3 * i + 1]},
                                            .type = curved ? TSZ_SHAPE_NODE_AUTOMATIC : TSZ_SHAPE_NODE_LINEAR};
    }
    const tsz_shape_outline outlines[] = {{SHORE, 0}, {star.point_count, 0}};
    assert_ok(scene, tsz_shape_set_outlines(scene, land, nodes, SHORE + star.point_count, outlines, 2));
    polygons_free(&star);
}

// A gap of any size has a rim, so no point of a layer's rim may lie deeper in the land than a push can pull it.
static void a_layer_has_no_gaps_under_the_land_around_a_lake(void **state)
{
    (void)state;
    // Top, bottom, side, and the longest push that points into the land.
    static const double designs[][4] = {
        {0, 0.5, 0.2, 0}, {0, 0.8, 0, 0}, {0.1, 0.8, 0.1, 0}, {0.3, 0.3, 0.3, 0}, {-0.1, 1.2, 0.1, 0.1}};
    uint64_t random = 1;
    tsz_scene *scene = new_scene();
    int faulty = 0;
    for (size_t round = 0; round < 900; round++) {
        const double *by = designs[round % COUNT_OF(designs)];
        tsz_shape made =
            add_shapef(scene, "'outlines': [], 'design': {'layers': [{'top': %f, 'bottom': %f, 'side': %f}]}", by[0],
                       by[1], by[2]);
        give_random_lake(scene, made, &random, (double)(round % 3) / 2);
        polygons land = polygons_of_layer(scene, made, TSZ_SHAPE_COLLIDER);
        polygons layer = polygons_of_layer(scene, made, 0);
        const double *at = layer.xyz;
        double deepest = 0;
        for (size_t ring = 0; ring < layer.contour_count; ring++) {
            for (size_t i = 0; i < layer.contours[ring].count; i++, at += 3) {
                double depth = polygons_winding(&land, at[0], at[1]) ? polygons_distance(&land, at[0], at[1]) : 0;
                deepest = fmax(deepest, depth);
            }
        }
        if (deepest > by[3] + 1e-3) {
            print_error("lake %zu has a gap %g under the land\n", round, deepest);
            faulty++;
        }
        polygons_free(&land);
        polygons_free(&layer);
        assert_ok(scene, tsz_object_destroy(scene, made));
    }
    assert_int_equal(faulty, 0);
    tsz_scene_destroy(scene);
}

static void a_hole_shows_its_cliff_along_its_upper_side(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_shape made = add_shape(scene, "'outlines': [" SQUARE ", [[-3,-3],[3,-3],[3,3],[-3,3]]], 'design': " LAND);
    assert_true(holds(scene, made, 1, 0, 0.51) && !holds(scene, made, 1, 0, 0.49));
    assert_true(holds(scene, made, 1, 0.81, 0) && !holds(scene, made, 1, 0.79, 0));
    assert_true(holds(scene, made, 1, 0, -1.11) && !holds(scene, made, 1, 0, -1.09));
    tsz_scene_destroy(scene);
}

static void a_coast_far_finer_than_its_offset_still_gets_its_margin(void **state)
{
    (void)state;
    polygons coast = polygons_from_file("outlines/natural_earth/iceland_10m.json");
    tsz_scene *scene = new_scene();
    tsz_shape made =
        add_shape(scene, "'outlines': [], 'design': {'layers': [{'top': 0.3, 'bottom': 0.3, 'side': 0.3}]}");
    give_polygons(scene, made, &coast);
    uint64_t random = 2;
    for (int probe = 0; probe < 2000; probe++) {
        double x = random_between(&random, -25, -13);
        double y = random_between(&random, 63, 67);
        double distance = polygons_winding(&coast, x, y) ? 0 : polygons_distance(&coast, x, y);
        assert_true(fabs(distance - 0.3) < 0.04 || holds(scene, made, 0, x, y) == (distance < 0.3));
    }
    polygons_free(&coast);
    tsz_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(layers_pass_through_the_worked_points_of_smooth_nodes),
        cmocka_unit_test(the_cliff_faces_down_and_keeps_its_thickness_however_the_shape_is_placed),
        cmocka_unit_test(a_polygon_grows_on_every_side_in_either_order_and_has_no_horns),
        cmocka_unit_test(the_layers_of_a_convex_polygon_are_convex_and_have_no_spikes),
        cmocka_unit_test(equal_offsets_give_all_points_within_that_distance),
        cmocka_unit_test(what_is_turned_inside_out_vanishes),
        cmocka_unit_test(a_layer_has_no_gaps_under_the_land_around_a_lake),
        cmocka_unit_test(a_hole_shows_its_cliff_along_its_upper_side),
        cmocka_unit_test(a_coast_far_finer_than_its_offset_still_gets_its_margin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
