// What outlines enclose, and what the game is told about it.
#include "helpers.h"

#include <stdio.h>

static void rings_enclose_what_their_nesting_says(void **state)
{
    (void)state;
#define BOX(left, low, right, high)                                                                                    \
    "[[" #left "," #low "],[" #right "," #low "],[" #right "," #high "],[" #left "," #high "]]"
    static const struct {
        const char *name;
        const char *rings;
        double area;
        uint32_t crossings;
    } cases[] = {
        {"bow-tie", "[[0,0],[2,2],[2,0],[0,2]]", 2, 1},
        {"bow-tie through a node", "[[0,0],[1,1],[2,2],[2,0],[1,1],[0,2]]", 2, 1},
        {"bow-tie beside a box", "[[0,0],[2,2],[2,0],[0,2]]," BOX(3, 0, 4, 1), 3, 1},
        {"bow-tie as a hole", "[[0,0],[2,2],[2,0],[0,2]]," BOX(-1, -1, 3, 3), 14, 1},
        {"ring that touches itself", "[[0,0],[1,1],[2,0],[2,2],[1,1],[0,2]]", 2, 0},
        {"hole of the same winding", BOX(0, 0, 4, 4) "," BOX(1, 1, 2, 2), 15, 0},
        {"hole of the other winding, first", BOX(2, 1, 1, 2) "," BOX(0, 0, 4, 4), 15, 0},
        {"island in a lake", BOX(0, 0, 6, 6) "," BOX(1, 1, 5, 5) "," BOX(2, 2, 3, 3), 21, 0},
        {"overlap", BOX(0, 0, 2, 2) "," BOX(1, 1, 3, 3), 7, 2},
        {"overlap of opposite windings", BOX(0, 0, 2, 2) "," BOX(3, 1, 1, 3), 7, 2},
        {"overlap along shared sides", BOX(0, 0, 2, 1) "," BOX(1, 0, 4, 1), 4, 0},
        {"twice the same", BOX(0, 0, 2, 2) "," BOX(0, 0, 2, 2), 4, 0},
        {"hole where two overlap", BOX(0, 0, 4, 4) "," BOX(1, 1, 5, 5) "," BOX(2, 2, 3, 3), 22, 2},
        {"holes that overlap", BOX(0, 0, 5, 5) "," BOX(1, 1, 3, 3) "," BOX(2, 2, 4, 4), 18, 2},
        {"hole that touches four sides", BOX(0, 0, 2, 2) ",[[1,0],[2,1],[1,2],[0,1]]", 2, 0},
        {"repeated points", "[[0,0],[0,0],[2,0],[2,0],[2,2],[0,0]]", 2, 0},
        {"no area", "[[0,0],[1,0],[2,0]],[[5,5]],[],[[1,1],[2,2]]", 0, 0},
        {"open path", "{'open': true, 'nodes': " BOX(0, 0, 2, 2) "}", 0, 0},
    };
    static const double rotations[] = {0, 90, 33.3};
    tsz_scene *scene = new_scene();
    for (size_t i = 0; i < COUNT_OF(cases) * COUNT_OF(rotations); i++) {
        size_t row = i / COUNT_OF(rotations);
        tsz_shape made =
            add_shapef(scene, "'outlines': [%s], 'rotation': %g", cases[row].rings, rotations[i % COUNT_OF(rotations)]);
        if (fabs(area_of(scene, made, 0) - cases[row].area) > 1e-6 ||
            (cases[row].area > 0 && crossings_of(scene, made) != cases[row].crossings)) {
            fail_msg("%s, turn %zu: area %g with %u crossings", cases[row].name, i % COUNT_OF(rotations),
                     area_of(scene, made, 0), crossings_of(scene, made));
        }
    }
    tsz_scene_destroy(scene);
}

static void crossings_are_placed_in_the_world(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_shape tie = add_shape(scene, "'outlines': [[[0,0],[4,4],[4,0],[0,1]]], 'position': [10, 20], 'rotation': 90");
    double at[3];
    uint32_t count;
    assert_ok(scene, tsz_shape_get_crossings(scene, tie, at, 1, &count));
    assert_int_equal(count, 1);
    assert_near(at[0], 10 - 0.8, 1e-9);
    assert_near(at[1], 20 + 0.8, 1e-9);
    tsz_scene_destroy(scene);
}

static void flattened_curves_keep_within_the_tolerance(void **state)
{
    (void)state;
    static const double tolerances[] = {0.05, 0.002, 0.0001};
    tsz_scene *scene = new_scene();
    for (size_t i = 0; i < COUNT_OF(tolerances); i++) {
        tsz_shape made =
            add_shapef(scene,
                       "'outlines': [[{'at': [0, 0], 'out': [1, 3]}, {'at': [2, 0], 'in': [2, 1]}, [1, -1]]],"
                       "'scale': [10, 4], 'tolerance': %g",
                       tolerances[i]);
        polygons flat = polygons_of_layer(scene, made, TSZ_SHAPE_COLLIDER);
        double worst = 0;
        for (int step = 0; step <= 1000; step++) {
            double t = step / 1000.0;
            double shares[3] = {3 * (1 - t) * (1 - t) * t, 3 * (1 - t) * t * t, t * t * t};
            worst = fmax(worst, polygons_distance(&flat, 10 * (shares[0] + 4 * shares[1] + 2 * shares[2]),
                                                  4 * (3 * shares[0] + shares[1])));
        }
        assert_true(worst <= tolerances[i]);
        assert_true(worst > tolerances[i] / 5);
        polygons_free(&flat);
    }
    tsz_scene_destroy(scene);
}

static void automatic_nodes_on_a_square_make_a_circle(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_shape made =
        add_shape(scene, "'outlines': [[{'at': [1, 0], 'type': 'automatic'}, {'at': [0, 1], 'type': 'automatic'},"
                         "{'at': [-1, 0], 'type': 'automatic'}, {'at': [0, -1], 'type': 'automatic'}]]");
    assert_near(area_of(scene, made, 0), PI, 1e-3);
    tsz_scene_destroy(scene);
}

static int compare_numbers(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// The odd rule, integrated along scanlines. Each edge adds to the lines that it spans.
static double scanline_area(const polygons *rings)
{
    enum { LINES = 20000, MOST_HITS = 400 };
    double low = INFINITY;
    double high = -INFINITY;
    for (size_t i = 0; i < rings->point_count; i++) {
        low = fmin(low, rings->xyz[3 * i + 1]);
        high = fmax(high, rings->xyz[3 * i + 1]);
    }
    double step = (high - low) / LINES;
    struct {
        size_t count;
        double x[MOST_HITS];
    } *lines = calloc(LINES + 1, sizeof *lines);
    assert_non_null(lines);
    const double *ring = rings->xyz;
    for (size_t index = 0; index < rings->contour_count; ring += 3 * (size_t)rings->contours[index++].count) {
        for (size_t i = 0, count = rings->contours[index].count; i < count; i++) {
            const double *a = ring + 3 * i;
            const double *b = ring + 3 * ((i + 1) % count);
            int end = (int)ceil((fmax(a[1], b[1]) - low) / step - 0.5);
            for (int line = (int)ceil((fmin(a[1], b[1]) - low) / step - 0.5); line < end; line++) {
                assert_true(lines[line].count < MOST_HITS);
                double y = low + (line + 0.5) * step;
                lines[line].x[lines[line].count++] = a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1]);
            }
        }
    }
    double area = 0;
    for (int line = 0; line < LINES; line++) {
        qsort(lines[line].x, lines[line].count, sizeof(double), compare_numbers);
        for (size_t i = 0; i + 1 < lines[line].count; i += 2) {
            area += (lines[line].x[i + 1] - lines[line].x[i]) * step;
        }
    }
    free(lines);
    return area;
}

static double triangle_area(tsz_scene *scene, tsz_shape made, int32_t layer, const polygons *points)
{
    uint32_t count;
    assert_ok(scene, tsz_shape_get_triangles(scene, made, layer, NULL, 0, &count));
    uint32_t *indices = calloc(count + 1, 3 * sizeof *indices);
    assert_non_null(indices);
    assert_ok(scene, tsz_shape_get_triangles(scene, made, layer, indices, count, &count));
    double total = 0;
    for (const uint32_t *at = indices; at < indices + 3 * (size_t)count; at += 3) {
        assert_true(at[0] < points->point_count && at[1] < points->point_count && at[2] < points->point_count);
        const double *a = points->xyz + 3 * (size_t)at[0];
        const double *b = points->xyz + 3 * (size_t)at[1];
        const double *c = points->xyz + 3 * (size_t)at[2];
        double area = ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;
        assert_true(area > -1e-9);
        total += area;
    }
    free(indices);
    return total;
}

static void real_outlines_fill_with_the_area_of_a_scanline_integration(void **state)
{
    (void)state;
    shared_data_path(real_outlines[0]);
    tsz_scene *scene = new_scene();
    tsz_shape made = add_shape(scene, "'outlines': []");
    for (const char *const *name = real_outlines; *name; name++) {
        polygons rings = polygons_from_file(*name);
        give_polygons(scene, made, &rings);
        double expected = scanline_area(&rings);
        if (fabs(area_of(scene, made, 0) / expected - 1) > 1e-4) {
            fail_msg("%s: area %.9g, but scanlines give %.9g", *name, area_of(scene, made, 0), expected);
        }
        polygons rim = polygons_of_layer(scene, made, 0);
        assert_near(triangle_area(scene, made, 0, &rim) / area_of(scene, made, 0), 1, 1e-9);
        polygons_free(&rim);
        polygons_free(&rings);
    }
    tsz_scene_destroy(scene);
}

static void area_is_as_exact_far_from_the_origin(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_shape tie = add_shape(scene, "'position': [1e11, -1e11], 'rotation': 10,"
                                     "'outlines': [[[1e6, 1e6], [1000004, 1000004], [1000004, 1e6], [1e6, 1000001]]]");
    assert_near(area_of(scene, tie, 0), 1 * 0.8 / 2 + 4 * 3.2 / 2, 1e-7);
    tsz_scene_destroy(scene);
}

static void contours_triangles_area_and_point_tests_agree_on_tangled_outlines(void **state)
{
    (void)state;
    uint64_t random = 11;
    for (int round = 0; round < 60; round++) {
        tsz_scene *scene = new_scene();
        if (round % 2) {
            point_y_down(scene);
        }
        tsz_shape made = add_shapef(scene, "'outlines': [], 'design': " LAND ", 'scale': [%d, 1]", round % 3 ? 1 : -1);
        polygons tangle = random_star(&random, 5 + round / 3, -3, 3);
        give_polygons(scene, made, &tangle);
        for (int32_t layer = 0; layer < 3; layer++) {
            polygons rings = polygons_of_layer(scene, made, layer);
            assert_near(polygons_signed_area(&rings), area_of(scene, made, layer), 1e-5);
            assert_near(triangle_area(scene, made, layer, &rings), area_of(scene, made, layer), 1e-9);
            for (int probe = 0; probe < 100; probe++) {
                double x = random_between(&random, -3, 3);
                double y = random_between(&random, -3, 3);
                assert_int_equal(holds(scene, made, layer, x, y), polygons_winding(&rings, x, y));
                assert_true(layer > 0 ||
                            holds(scene, made, 0, x, y) == (polygons_winding(&tangle, round % 3 ? x : -x, y) != 0));
            }
            polygons_free(&rings);
        }
        polygons_free(&tangle);
        tsz_scene_destroy(scene);
    }
}

static void a_tilted_shape_answers_in_its_own_plane(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_shape made =
        add_shape(scene, "'outlines': [[[0,0],[2,0],[2,1],[0,1]]], 'rotation': [-90, 0, 0], 'position': [0, 5, 0]");
    const double points[] = {1, 9, -0.5, 1, 5, 0.5};
    uint32_t inside[2];
    assert_ok(scene, tsz_shape_test_points(scene, made, 0, points, 2, inside));
    assert_true(inside[0] && !inside[1]);
    polygons rings = polygons_of_layer(scene, made, 0);
    assert_int_equal(rings.point_count, 4);
    for (size_t i = 0; i < 4; i++) {
        assert_near(rings.xyz[3 * i + 1], 5, 1e-12);
        assert_near(fabs(rings.xyz[3 * i + 2] + 0.5), 0.5, 1e-12);
    }
    polygons_free(&rings);
    tsz_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rings_enclose_what_their_nesting_says),
        cmocka_unit_test(crossings_are_placed_in_the_world),
        cmocka_unit_test(flattened_curves_keep_within_the_tolerance),
        cmocka_unit_test(automatic_nodes_on_a_square_make_a_circle),
        cmocka_unit_test(real_outlines_fill_with_the_area_of_a_scanline_integration),
        cmocka_unit_test(area_is_as_exact_far_from_the_origin),
        cmocka_unit_test(contours_triangles_area_and_point_tests_agree_on_tangled_outlines),
        cmocka_unit_test(a_tilted_shape_answers_in_its_own_plane),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
