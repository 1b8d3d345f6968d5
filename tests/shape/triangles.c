// Filling and triangulating rings that cross, touch and overlap, against an exact integration by slabs.
#include "helpers.h"

#include "scene/scene.h"
#include "shape/model/triangulate.h"

enum { MOST_POINTS = 40, MOST_LEVELS = MOST_POINTS * MOST_POINTS, PROBES = 12 };

typedef struct side {
    xy from;
    xy to;
} side;

typedef struct hit {
    double x; // first, for compare_numbers
    int sense;
} hit;

static int compare_numbers(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static size_t list_sides(const contours *rings, side *sides)
{
    for (size_t index = 0; index < rings->list.count; index++) {
        contour ring = rings->list.items[index];
        const contour_point *points = rings->points.items + ring.first;
        for (uint32_t i = 0; i < ring.count; i++) {
            sides[ring.first + i] = (side){points[i].at, points[(i + 1) % ring.count].at};
        }
    }
    return rings->points.count;
}

static bool is_filled(fill_rule rule, int winding)
{
    return rule == FILL_POSITIVE ? winding > 0 : winding != 0;
}

// How much of the level line at `y` is filled, left of `end`. Also gives the winding number there.
static double filled_length(const side *sides, size_t count, fill_rule rule, double y, double end, int *winding)
{
    hit hits[MOST_POINTS];
    size_t found = 0;
    for (const side *at = sides; at < sides + count; at++) {
        if ((at->from.y < y) != (at->to.y < y)) {
            double share = (y - at->from.y) / (at->to.y - at->from.y);
            hits[found++] = (hit){at->from.x + share * (at->to.x - at->from.x), at->to.y < at->from.y ? 1 : -1};
        }
    }
    qsort(hits, found, sizeof *hits, compare_numbers);
    double length = 0;
    *winding = 0;
    for (size_t i = 0; i < found && hits[i].x < end; i++) {
        length += is_filled(rule, *winding) ? hits[i].x - hits[i - 1].x : 0;
        *winding += hits[i].sense;
    }
    return length;
}

// Between the heights of corners and crossings, the filled length is linear in y.
static double slab_area(const side *sides, size_t count, fill_rule rule)
{
    double levels[MOST_LEVELS];
    size_t found = 0;
    for (const side *a = sides; a < sides + count; a++) {
        levels[found++] = a->from.y;
        for (const side *b = sides; b < a; b++) {
            xy along = xy_subtract(b->to, b->from);
            double share =
                xy_cross(xy_subtract(b->from, a->from), along) / xy_cross(xy_subtract(a->to, a->from), along);
            if (share > 0 && share < 1) {
                levels[found++] = a->from.y + share * (a->to.y - a->from.y);
            }
        }
    }
    qsort(levels, found, sizeof *levels, compare_numbers);
    double area = 0;
    for (size_t i = 1; i < found; i++) {
        int winding;
        double middle = (levels[i] + levels[i - 1]) / 2;
        area += (levels[i] - levels[i - 1]) * filled_length(sides, count, rule, middle, INFINITY, &winding);
    }
    return area;
}

// Gives the triangles' area, and counts those that cover a point.
static double measure_triangles(const region *filled, const uint32_array *indices, xy probe, int *cover)
{
    double area = 0;
    *cover = 0;
    for (size_t i = 0; i < indices->count; i += 3) {
        xy at[3];
        for (size_t k = 0; k < 3; k++) {
            assert_true(indices->items[i + k] < filled->rim.points.count);
            at[k] = filled->rim.points.items[indices->items[i + k]].at;
        }
        double doubled = xy_cross(xy_subtract(at[1], at[0]), xy_subtract(at[2], at[0]));
        assert_true(doubled >= 0);
        area += doubled / 2;
        bool inside = true;
        for (size_t k = 0; k < 3; k++) {
            inside &= xy_cross(xy_subtract(at[(k + 1) % 3], at[k]), xy_subtract(probe, at[k])) > 0;
        }
        *cover += inside;
    }
    return area;
}

static void check_rings(owner *owner, const contours *rings, fill_rule rule, uint64_t *random)
{
    side sides[MOST_POINTS] = {0};
    size_t count = list_sides(rings, sides);
    double expected = slab_area(sides, count, rule);
    region filled;
    uint32_array indices = {0};
    assert_int_equal(region_fill(owner, rings, (fill_options){.rule = rule, .most_contacts = 100000}, &filled), TSZ_OK);
    assert_int_equal(triangulate(owner, &filled, 0, &indices), TSZ_OK);
    assert_near(filled.area, expected, 1e-10);
    for (int i = 0; i < PROBES; i++) {
        xy probe = {random_between(random, -2, 2), random_between(random, -2, 2)};
        int cover;
        int winding;
        assert_near(measure_triangles(&filled, &indices, probe, &cover), expected, 1e-10);
        filled_length(sides, count, rule, probe.y, probe.x, &winding);
        assert_int_equal(cover, is_filled(rule, winding));
    }
    ARRAY_FREE(&indices);
    region_free(&filled);
}

typedef xy (*point_maker)(uint64_t *random, uint32_t index);

// The points are turned, and shaken by anything from the last bit of a double up to a hair.
static void check_random_rings(point_maker make, int rounds)
{
    tsz_scene *scene = new_scene();
    uint64_t random = 7;
    for (int round = 0; round < rounds; round++) {
        double angle = round % 3 ? random_between(&random, 0, round % 3 == 1 ? 7 : 1e-12) : 0;
        double shake = round % 4 ? pow(10, random_between(&random, -16, -9)) : 0;
        contours rings = {0};
        for (uint32_t ring = 0, ring_count = 1 + random_next(&random) % 3; ring < ring_count; ring++) {
            for (uint32_t i = 0, count = 3 + random_next(&random) % 11; i < count; i++) {
                xy at = xy_rotate(make(&random, i), angle);
                at.x += shake * random_between(&random, -1, 1);
                at.y += shake * random_between(&random, -1, 1);
                assert_int_equal(ARRAY_PUSH(&scene->owner, &rings.points, (contour_point){.at = at}), TSZ_OK);
            }
            assert_int_equal(contours_finish(&scene->owner, &rings, true, 0), TSZ_OK);
        }
        check_rings(&scene->owner, &rings, round % 5 < 2 ? FILL_POSITIVE : FILL_NONZERO, &random);
        contours_free(&rings);
    }
    tsz_scene_destroy(scene);
}

static xy anywhere(uint64_t *random, uint32_t index)
{
    (void)index;
    double x = random_between(random, -2, 2);
    return (xy){x, random_between(random, -2, 2)};
}

static xy on_a_lattice(uint64_t *random, uint32_t index)
{
    (void)index;
    double x = (double)(random_next(random) % 5) - 2;
    return (xy){x, (double)(random_next(random) % 5) - 2};
}

// Every other side runs through one point.
static xy across_a_hub(uint64_t *random, uint32_t index)
{
    static xy arm;
    arm = index % 2 ? xy_scale(arm, -random_between(random, 0.1, 1)) : anywhere(random, index);
    return xy_add(arm, (xy){0.1, 1.0 / 3});
}

static xy along_two_lines(uint64_t *random, uint32_t index)
{
    (void)index;
    double x = random_between(random, -2, 2);
    return (xy){x, random_next(random) % 4 ? x / 3 : 1 - x / 7};
}

enum { ROUNDS = 1500 };

static void rings_that_cross_at_random_are_filled_exactly(void **state)
{
    (void)state;
    check_random_rings(anywhere, ROUNDS);
}

static void rings_that_share_corners_and_sides_are_filled_exactly(void **state)
{
    (void)state;
    check_random_rings(on_a_lattice, ROUNDS);
}

static void sides_that_all_cross_at_one_point_are_filled_exactly(void **state)
{
    (void)state;
    check_random_rings(across_a_hub, ROUNDS);
}

static void sides_that_nearly_coincide_are_filled_exactly(void **state)
{
    (void)state;
    check_random_rings(along_two_lines, ROUNDS);
}

// The sweep line cuts every tooth at once.
static void a_comb_of_fifty_thousand_teeth_has_two_triangles_fewer_than_points(void **state)
{
    (void)state;
    enum { TEETH = 50000, COUNT = 2 * TEETH + 3 };
    static tsz_shape_node nodes[COUNT];
    for (uint32_t i = 0; i <= 2 * TEETH; i++) {
        nodes[i] = (tsz_shape_node){.at = {(float)i, i % 2 ? -10 : 0}};
    }
    nodes[COUNT - 2] = (tsz_shape_node){.at = {2 * TEETH, 3}};
    nodes[COUNT - 1] = (tsz_shape_node){.at = {0, 3}};
    tsz_scene *scene = new_scene();
    tsz_shape comb = add_shape(scene, "'outlines': []");
    assert_ok(scene, tsz_shape_set_outlines(scene, comb, nodes, COUNT, NULL, 0));
    assert_near(area_of(scene, comb, 0), TEETH * (10 + 2 * 3), 0);
    uint32_t count;
    assert_ok(scene, tsz_shape_get_triangles(scene, comb, 0, NULL, 0, &count));
    assert_int_equal(count, COUNT - 2);
    tsz_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rings_that_cross_at_random_are_filled_exactly),
        cmocka_unit_test(rings_that_share_corners_and_sides_are_filled_exactly),
        cmocka_unit_test(sides_that_all_cross_at_one_point_are_filled_exactly),
        cmocka_unit_test(sides_that_nearly_coincide_are_filled_exactly),
        cmocka_unit_test(a_comb_of_fifty_thousand_teeth_has_two_triangles_fewer_than_points),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
