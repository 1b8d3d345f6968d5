// The queries for places on a shape, a design at another scale, and round cliffs.
#include "helpers.h"

#include <stdio.h>
#include <string.h>

static void expect_vector(const double actual[3], double x, double y)
{
    assert_near(actual[0], x, 2e-3);
    assert_near(actual[1], y, 2e-3);
}

static void the_nearest_rim_point_has_its_normal_and_a_signed_distance(void **state)
{
    (void)state;
    for (int down = 0; down < 2; down++) {
        tsz_scene *scene = new_scene();
        if (down) {
            point_y_down(scene);
        }
        const tsz_shape made =
            add_shape(scene, "'outlines': [[[-1, -1], {'at': [1, -1], 'variant': 3}, [1, 1], [-1, 1]]], 'scale': 2, "
                             "'position': [10, 20], 'design': " LAND);
        tsz_shape_rim_point point = {.struct_size = sizeof point};
        assert_ok(scene, tsz_shape_find_rim_point(scene, made, TSZ_SHAPE_COLLIDER, (double[3]){15, 26, 7}, &point));
        expect_vector(point.position, 12, 22);
        expect_vector(point.normal, 0.6, 0.8);
        assert_near(point.distance, 5, 1e-6);
        for (int on_rim = 0; on_rim < 2; on_rim++) {
            const double position[3] = {on_rim ? 12.2 : 11.5, 20.5, 0};
            assert_ok(scene, tsz_shape_find_rim_point(scene, made, 1, position, &point));
            expect_vector(point.position, 12.2, 20.5);
            expect_vector(point.normal, 1, 0);
            assert_near(point.distance, on_rim ? 0 : -0.7, 1e-6);
            assert_int_equal(point.variant, 3);
        }
        const tsz_shape empty = add_shape(scene, "'outlines': []");
        assert_fails(scene, tsz_shape_find_rim_point(scene, empty, 0, (double[3]){0}, &point), TSZ_NOT_FOUND, "empty");
        tsz_scene_destroy(scene);
    }
}

static void a_point_along_a_path_follows_its_arc_length(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    const tsz_shape made =
        add_shape(scene, "'scale': 4, 'outlines': [" SQUARE ", {'open': true, 'nodes': [[3, 3]]}, {'open': true, "
                         "'nodes': [{'at': [1, 0], 'out': [0, 0.5523]}, {'at': [0, 1], 'in': [0.5523, 0], "
                         "'variant': 2}, [-1, 1]]}]");
    tsz_shape_path_point point = {.struct_size = sizeof point};
    assert_ok(scene, tsz_shape_get_path_point(scene, made, 2, 4 * 0.6, &point));
    expect_vector(point.position, 4 * cos(0.6), 4 * sin(0.6));
    assert_near(atan2(point.direction[1], point.direction[0]), 0.6 + PI / 2, 0.03);
    assert_near(point.length, 2 * PI + 4, 2e-3);
    assert_ok(scene, tsz_shape_get_path_point(scene, made, 2, 1e9, &point));
    expect_vector(point.position, -4, 4);
    expect_vector(point.direction, -1, 0);
    assert_int_equal(point.variant, 2);
    assert_ok(scene, tsz_shape_get_path_point(scene, made, 2, -1, &point));
    expect_vector(point.position, 4, 0);
    for (uint32_t index = 0; index < 4; index += index == 1 ? 2 : 1) {
        assert_fails(scene, tsz_shape_get_path_point(scene, made, index, 0, &point), TSZ_NOT_FOUND, "no open path");
    }
    tsz_scene_destroy(scene);
}

static void details_and_props_are_found_around_a_position(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    const tsz_shape made = add_shape(
        scene, "'outlines': [" SQUARE "], 'scale': 100, 'props': [{'at': [0.5, 0.5], 'detail': 1, 'scale': -2, "
               "'rotation': 30}], 'design': {'layers': [{}], 'details': [{'density': 1}, {'density': 0, 'width': 3}]}");
    tsz_shape_placed_detail found[400];
    uint32_t count;
    assert_ok(scene, tsz_shape_find_details(scene, made, (double[3]){50, 50, 0}, 10, found, 400, &count));
    assert_near(count, 100 * PI, 12);
    uint32_t props = 0;
    for (const tsz_shape_placed_detail *each = found; each < found + count; each++) {
        assert_true(hypot(each->position[0] - 50, each->position[1] - 50) <= 10);
        assert_int_equal(each->detail, !each->scattered);
        if (!each->scattered) {
            props++;
            expect_vector(each->position, 50, 50);
            expect_vector((double[3]){each->width, each->rotation, 0}, -6, 30);
        }
    }
    assert_int_equal(props, 1);
    assert_fails(scene, tsz_shape_find_details(scene, made, (double[3]){0}, -1, NULL, 0, &count), TSZ_BAD_ARGUMENT,
                 "radius");
    tsz_scene_destroy(scene);
}

// Whether loading a shape with a design of the demo's warns of its scale.
static bool warns(const char *design, const char *keys)
{
    char text[1024];
    tsz_scene *scene = new_scene();
    snprintf(text, sizeof text, "{'items': [{'type': 'shape', 'design': '%s', %s}]}", source_path(design), keys);
    assert_ok(scene, load_quoted(scene, text, NULL));
    const char *warnings;
    assert_ok(scene, tsz_scene_get_warnings(scene, &warnings));
    const bool warned = *warnings != '\0';
    assert_true(!warned || (strstr(warnings, "items[0].outlines") && strstr(warnings, "\"design_scale\"")));
    tsz_scene_destroy(scene);
    return warned;
}

#define IN_PIXELS "'outlines': [[[90, 110], [200, 70], [320, 120], [290, 220], [130, 240]]]"

static void a_design_for_other_units_is_named_in_a_warning(void **state)
{
    (void)state;
    const char *land = "demo/assets/designs/grassland.json";
    assert_true(warns(land, IN_PIXELS));
    assert_true(warns(land, IN_PIXELS ", 'detail_density': 0, 'scale': 3"));
    assert_true(warns("demo/assets/designs/grassland-sea.json", IN_PIXELS ", 'scale': 6"));
    assert_false(warns(land, IN_PIXELS ", 'design_scale': 32"));
    assert_false(warns(land, IN_PIXELS ", 'scale': 0.25"));
}

static void a_rim_under_painted_art_is_flattened_to_a_texel_of_that_art(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    add_image(scene, "dot", 1, 1, (const uint8_t[4]){0});
    static const char *const edges[] = {"{'width': 0.5}", "{'width': 0.5, 'image': 'dot'}"};
    const double tolerances[] = {2.0 / 8192, 0.5 / 256};
    for (int i = 0; i < 2; i++) {
        const tsz_shape made =
            add_shapef(scene, "'outlines': [" CIRCLE "], 'design': {'layers': [{'edges': [%s]}]}", edges[i]);
        polygons rim = polygons_of_layer(scene, made, TSZ_SHAPE_COLLIDER);
        const double sagitta = 1 - cos(PI / rim.point_count);
        assert_true(sagitta <= tolerances[i] && sagitta > tolerances[i] / 4);
        polygons_free(&rim);
    }
    tsz_scene_destroy(scene);
}

static void a_round_cliff_is_the_outline_swept_by_an_ellipse(void **state)
{
    (void)state;
    const xy radii = {0.2, 0.8};
    static const char *const outlines[] = {
        CIRCLE, SQUARE, "[[-2, -2], [2, -2], [2, 2], [-2, 2]], " CIRCLE, "[[-2, 0], [0, -2], [2, 1], [0, 0], [0.3, 2]]",
        "[[-2, -2], [2, -2], [2, 2], [-2, 2]], [[-0.4, 0], [0, -0.4], [0.4, 0], [0, 0.4]]"};
    for (size_t index = 0; index < sizeof outlines / sizeof *outlines; index++) {
        tsz_scene *scene = new_scene();
        const tsz_shape made = add_shapef(scene,
                                          "'outlines': [%s], 'rotation': 17, 'design': {'round_cliffs': true, "
                                          "'layers': [{'side': 0.2, 'top': 0.8, 'bottom': 0.8}]}",
                                          outlines[index]);
        // Where the ellipse is a unit circle, the layer is all that lies within 1 of the land.
        polygons land = polygons_of_layer(scene, made, TSZ_SHAPE_COLLIDER);
        for (size_t i = 0; i < land.point_count; i++) {
            land.xyz[3 * i] /= radii.x;
            land.xyz[3 * i + 1] /= radii.y;
        }
        uint64_t random = 5;
        for (int i = 0; i < 3000; i++) {
            const double x = random_between(&random, -3.5, 3.5);
            const double y = random_between(&random, -3.5, 3.5);
            const double distance = polygons_winding(&land, x / radii.x, y / radii.y)
                                        ? 0
                                        : polygons_distance(&land, x / radii.x, y / radii.y);
            if (fabs(distance - 1) > 0.02 && holds(scene, made, 0, x, y) != (distance < 1)) {
                fail_msg("outline %zu: (%g, %g) is %g from the land", index, x, y, distance);
            }
        }
        polygons_free(&land);
        tsz_scene_destroy(scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_nearest_rim_point_has_its_normal_and_a_signed_distance),
        cmocka_unit_test(a_point_along_a_path_follows_its_arc_length),
        cmocka_unit_test(details_and_props_are_found_around_a_position),
        cmocka_unit_test(a_design_for_other_units_is_named_in_a_warning),
        cmocka_unit_test(a_rim_under_painted_art_is_flattened_to_a_texel_of_that_art),
        cmocka_unit_test(a_round_cliff_is_the_outline_swept_by_an_ellipse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
