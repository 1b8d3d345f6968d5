// Rings that are subtracted and added at run time, and colliders. The oracle is a rectangle and a list of circles.
#include "helpers.h"

#include <string.h>

#define FIELD_KEYS "'outlines': [[[-30, -20], [30, -20], [30, 20], [-30, 20]]], 'design': " LAND
// How far a flattened circle of four nodes may stray from the true one.
#define SLACK 0.02

enum { MOST_CIRCLES = 1000, MOST_CHUNKS = 1024, MOST_POINTS = 32768 };

typedef struct circle {
    xy center;
    double radius;
    bool adds;
} circle;

typedef struct land_field {
    tsz_scene *scene;
    tsz_shape shape;
    circle circles[MOST_CIRCLES];
    size_t count;
    uint64_t random;
} land_field;

static land_field *open_field(void)
{
    land_field *land = calloc(1, sizeof *land);
    assert_non_null(land);
    land->scene = new_scene();
    land->shape = add_shape(land->scene, FIELD_KEYS);
    land->random = 18;
    return land;
}

static void close_field(land_field *land)
{
    tsz_scene_destroy(land->scene);
    free(land);
}

static xy random_place(land_field *land)
{
    const double x = random_between(&land->random, -33, 33);
    return (xy){x, random_between(&land->random, -23, 23)};
}

static void carve_at_random(land_field *land, size_t count, uint32_t adds_one_in)
{
    for (size_t i = 0; i < count; i++) {
        circle *made = &land->circles[land->count++];
        made->center = random_place(land);
        made->radius = random_between(&land->random, 0.3, 1.6);
        made->adds = adds_one_in && land->count % adds_one_in == 0;
        assert_ok(land->scene,
                  carve_circle(land->scene, land->shape, made->center.x, made->center.y, made->radius, made->adds));
    }
}

// Negative on land. It is exact in sign, and no greater than the true distance from the rim.
static double signed_distance(const land_field *land, xy at)
{
    double distance = fmax(fabs(at.x) - 30, fabs(at.y) - 20);
    for (const circle *each = land->circles; each < land->circles + land->count; each++) {
        const double to_circle = xy_distance(at, each->center) - each->radius;
        distance = each->adds ? fmin(distance, to_circle) : fmax(distance, -to_circle);
    }
    return distance;
}

static void expect_land(land_field *land)
{
    for (int i = 0; i < 2000; i++) {
        const xy at = random_place(land);
        const double distance = signed_distance(land, at);
        if (fabs(distance) > SLACK) {
            assert_int_equal(holds(land->scene, land->shape, TSZ_SHAPE_COLLIDER, at.x, at.y), distance < 0);
        }
    }
}

static void carved_land_is_what_its_rings_make_in_turn_also_after_a_save(void **state)
{
    (void)state;
    land_field *land = open_field();
    for (int round = 0; round < 4; round++) {
        carve_at_random(land, 250, 2);
        expect_land(land);
    }
    const double area = area_of(land->scene, land->shape, TSZ_SHAPE_COLLIDER);
    assert_ok(land->scene, tsz_scene_save(land->scene, scratch_path("carved.json")));
    tsz_scene_destroy(land->scene);
    land->scene = new_scene();
    assert_ok(land->scene, tsz_scene_load(land->scene, scratch_path("carved.json"), NULL, &land->shape));
    expect_land(land);
    assert_near(area_of(land->scene, land->shape, TSZ_SHAPE_COLLIDER), area, 1e-6);
    close_field(land);
}

static void a_chunks_layers_are_those_of_the_whole_shape(void **state)
{
    (void)state;
    land_field *land = open_field();
    carve_at_random(land, 200, 5);
    for (int32_t layer = 1; layer < 3; layer++) {
        polygons whole = polygons_of_layer(land->scene, land->shape, layer);
        for (int i = 0; i < 1000; i++) {
            const xy at = random_place(land);
            if (polygons_distance(&whole, at.x, at.y) > 1e-3) {
                assert_int_equal(holds(land->scene, land->shape, layer, at.x, at.y),
                                 polygons_winding(&whole, at.x, at.y) > 0);
            }
        }
        polygons_free(&whole);
    }
    close_field(land);
}

static void the_nearest_rim_point_of_carved_land_is_that_of_the_whole_shape(void **state)
{
    (void)state;
    land_field *land = open_field();
    carve_at_random(land, 60, 5);
    polygons whole = polygons_of_layer(land->scene, land->shape, TSZ_SHAPE_COLLIDER);
    for (int i = 0; i < 500; i++) {
        const xy at = xy_scale(random_place(land), 1.3);
        tsz_shape_rim_point point = {.struct_size = sizeof point};
        assert_ok(land->scene, tsz_shape_find_rim_point(land->scene, land->shape, TSZ_SHAPE_COLLIDER,
                                                        (double[3]){at.x, at.y, 0}, &point));
        const double sign = polygons_winding(&whole, at.x, at.y) > 0 ? -1 : 1;
        assert_near(point.distance, sign * polygons_distance(&whole, at.x, at.y), 1e-5);
    }
    polygons_free(&whole);
    close_field(land);
}

typedef struct chunk_fixtures {
    tsz_shape_fixture fixtures[MOST_POINTS];
    double xyz[3 * MOST_POINTS];
    uint32_t count;
    uint32_t point_count;
} chunk_fixtures;

// It lasts until the next call.
static const chunk_fixtures *fixtures_of(tsz_scene *scene, tsz_shape asked, uint32_t chunk,
                                         const tsz_shape_collider_desc *desc)
{
    static chunk_fixtures found;
    assert_ok(scene, tsz_shape_get_collider_fixtures(scene, asked, TSZ_SHAPE_COLLIDER, chunk, desc, found.fixtures,
                                                     MOST_POINTS, &found.count));
    assert_ok(scene, tsz_shape_get_collider_points(scene, asked, TSZ_SHAPE_COLLIDER, chunk, desc, found.xyz,
                                                   MOST_POINTS, &found.point_count));
    assert_true(found.point_count <= MOST_POINTS);
    return &found;
}

static uint32_t list_changes(land_field *land, uint32_t *revision, tsz_shape_collider_change changes[MOST_CHUNKS])
{
    uint32_t count;
    assert_ok(land->scene,
              tsz_shape_get_collider_changes(land->scene, land->shape, *revision, changes, MOST_CHUNKS, &count));
    assert_true(count <= MOST_CHUNKS);
    for (uint32_t i = 0; i < count; i++) {
        *revision = changes[i].revision > *revision ? changes[i].revision : *revision;
    }
    return count;
}

static xy point_of(const double *xyz, size_t index)
{
    return (xy){xyz[3 * index], xyz[3 * index + 1]};
}

// Checks one fixture, and gives what it adds to the land's area. The steps at a chain's ends belong to the next chunk.
static double check_fixture(const land_field *land, const tsz_shape_collider_desc *desc, tsz_shape_fixture fixture,
                            const double *xyz)
{
    const bool open = fixture.type == TSZ_SHAPE_FIXTURE_CHAIN;
    assert_int_equal(fixture.type == TSZ_SHAPE_FIXTURE_POLYGON, desc->solid);
    assert_true(fixture.count >= 3 && (!desc->solid || fixture.count <= 8));
    double area = 0;
    for (uint32_t i = 0; i < fixture.count - open; i++) {
        const xy from = point_of(xyz, i);
        const xy to = point_of(xyz, (i + 1) % fixture.count);
        assert_true(xy_distance(from, to) >= desc->spacing * (1 - 1e-6));
        if (desc->solid) {
            assert_true(xy_cross(xy_subtract(to, from), xy_subtract(point_of(xyz, (i + 2) % fixture.count), to)) > 0);
        } else {
            assert_near(signed_distance(land, xy_mix(from, to, 0.5)), 0, SLACK + desc->tolerance + desc->spacing);
        }
        area += open && (i == 0 || i + 2 == fixture.count) ? 0 : xy_cross(from, to) / 2;
    }
    return area;
}

static void fixtures_that_follow_the_changes_are_spaced_and_enclose_the_land(void **state)
{
    (void)state;
    for (uint32_t solid = 0; solid < 2; solid++) {
        land_field *land = open_field();
        const tsz_shape_collider_desc desc = {sizeof desc, .tolerance = 0.002f, .spacing = 0.01f, .solid = solid};
        static tsz_shape_collider_change changes[MOST_CHUNKS];
        double areas[MOST_CHUNKS] = {0};
        uint32_t revision = 0;
        for (int round = 0; round <= 150; round++) {
            // The last edit builds the shape anew, with fewer chunks.
            if (round == 150) {
                assert_ok(land->scene,
                          tsz_shape_set_desc(land->scene, land->shape, &(tsz_shape_desc){.struct_size = 4}));
            } else {
                carve_at_random(land, 1, 7);
            }
            for (uint32_t i = list_changes(land, &revision, changes); i-- > 0;) {
                const chunk_fixtures *found = fixtures_of(land->scene, land->shape, changes[i].chunk, &desc);
                areas[changes[i].chunk] = 0;
                for (size_t k = 0, first = 0; k < found->count; first += found->fixtures[k++].count) {
                    areas[changes[i].chunk] += check_fixture(land, &desc, found->fixtures[k], found->xyz + 3 * first);
                }
            }
            double area = 0;
            for (size_t i = 0; i < MOST_CHUNKS; i++) {
                area += areas[i];
            }
            if (round % 30 == 0 || round == 149) {
                assert_near(area, area_of(land->scene, land->shape, TSZ_SHAPE_COLLIDER), 1.0);
            }
        }
        assert_int_equal(list_changes(land, &revision, changes), 0);
        move_to(land->scene, land->shape, 1, 0);
        assert_true(list_changes(land, &revision, changes) >= 2);
        close_field(land);
    }
}

static void the_thousandth_crater_changes_only_the_chunks_beside_it(void **state)
{
    (void)state;
    land_field *land = open_field();
    static tsz_shape_collider_change changes[MOST_CHUNKS];
    uint32_t revision = 0;
    carve_at_random(land, 990, 0);
    assert_true(list_changes(land, &revision, changes) > 100);
    uint32_t changed = 0;
    for (int i = 0; i < 10; i++) {
        carve_at_random(land, 1, 0);
        const uint32_t count = list_changes(land, &revision, changes);
        changed += count;
        assert_true(count <= 16);
    }
    assert_true(changed > 0);
    close_field(land);
}

static void paths_are_told_from_land_and_cut_by_craters(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    point_y_down(scene);
    const tsz_shape made =
        add_shape(scene, "'outlines': [[[-9, -9], [-9, 9], [9, 9], [9, -9]], {'open': true, 'nodes': [{'at': [-8, 1], "
                         "'variant': 2}, [8, 1]]}], 'design': {'layers': [{'edges': [{'variant': 2, 'width': 1}]}]}");
    const chunk_fixtures *found = fixtures_of(scene, made, 1, NULL);
    assert_memory_equal(found->fixtures, (&(tsz_shape_fixture){4, TSZ_SHAPE_FIXTURE_LOOP, 0}), sizeof *found->fixtures);
    assert_true(xy_cross(point_of(found->xyz, 0), point_of(found->xyz, 1)) > 0);
    assert_ok(scene, carve_circle(scene, made, 2, 1, 1, false));
    for (int rebuilt = 0; rebuilt < 2; rebuilt++) {
        found = fixtures_of(scene, made, 0, NULL);
        assert_int_equal(found->count, 2);
        assert_int_equal(found->fixtures[1].type, TSZ_SHAPE_FIXTURE_PATH);
        assert_int_equal(found->fixtures[1].variant, 2);
        // It stops half of its width before the crater.
        const double ends[] = {-8, 0.5, 3.5, 8};
        for (size_t i = 0; i < 4; i++) {
            assert_near(xy_distance(point_of(found->xyz, i), (xy){ends[i], 1}), 0, 1e-3);
        }
        assert_ok(scene, tsz_shape_set_desc(scene, made, &(tsz_shape_desc){.struct_size = 4}));
    }
    tsz_scene_destroy(scene);
}

static void a_crater_takes_away_only_the_details_at_its_place(void **state)
{
    (void)state;
    enum { MOST = 1000 };
    static tsz_shape_placed_detail before[MOST];
    static tsz_shape_placed_detail after[MOST];
    tsz_scene *scene = new_scene();
    const tsz_shape made = add_shape(scene, "'outlines': [" SQUARE "], 'scale': 10, 'rotation': 20, 'design': "
                                            "{'layers': [{}], 'details': [{'density': 2, 'margin': 0.5}]}");
    const double middle[3] = {0};
    uint32_t counts[2];
    assert_ok(scene, tsz_shape_find_details(scene, made, middle, 99, before, MOST, &counts[0]));
    assert_ok(scene, carve_circle(scene, made, 0, 0, 0.3, false));
    assert_ok(scene, tsz_shape_find_details(scene, made, middle, 99, after, MOST, &counts[1]));
    uint32_t kept = 0;
    for (uint32_t i = 0; i < counts[0]; i++) {
        const double distance = hypot(before[i].position[0], before[i].position[1]);
        const bool stays = before[i].width == after[kept].width && before[i].position[0] == after[kept].position[0];
        assert_true(fabs(distance - 3.5) < SLACK || stays == (distance > 3.5));
        kept += stays;
    }
    assert_true(kept == counts[1] && kept > 500 && counts[0] - kept > 50);
    assert_ok(scene, carve_circle(scene, made, 3, 0, 0.3, true));
    const double added[3] = {30 * cos(20 * RADIANS_PER_DEGREE), 30 * sin(20 * RADIANS_PER_DEGREE), 0};
    assert_ok(scene, tsz_shape_find_details(scene, made, added, 5, NULL, 0, &counts[1]));
    assert_near(counts[1], 2 * PI * 2.5 * 2.5, 6);
    double box[6];
    assert_ok(scene, tsz_item_get_bounds(scene, made, box, box + 3));
    assert_true(box[3] > added[0] + 3);
    tsz_scene_destroy(scene);
}

static void a_carved_drawing_is_saved_with_its_craters(void **state)
{
    (void)state;
    const char drawing[] = "<svg><rect width='10' height='10'/></svg>";
    write_scratch_file("square.svg", drawing, strlen(drawing));
    tsz_scene *scene = new_scene();
    point_y_down(scene);
    tsz_shape made = add_shape(scene, "'file': 'square.svg'");
    assert_ok(scene, carve_circle(scene, made, 5, 5, 2, false));
    assert_ok(scene, tsz_scene_save(scene, scratch_path("drawing.json")));
    tsz_scene_destroy(scene);
    scene = new_scene();
    assert_ok(scene, tsz_scene_load(scene, scratch_path("drawing.json"), NULL, &made));
    assert_near(area_of(scene, made, 0), 100 - 4 * PI, 0.02);
    tsz_scene_destroy(scene);
}

static void an_empty_shape_takes_rings_and_a_bad_ring_changes_nothing(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    const tsz_shape made = add_shape(scene, "'outlines': []");
    assert_ok(scene, carve_circle(scene, made, 0, 0, 2, true));
    assert_ok(scene, carve_circle(scene, made, 0, 0, 1, false));
    assert_fails(scene, carve_circle(scene, made, NAN, 0, 1, false), TSZ_BAD_ARGUMENT, "not finite");
    assert_fails(scene, tsz_shape_add_ring(scene, made, NULL, 0), TSZ_BAD_ARGUMENT, "no nodes");
    assert_ok(scene, carve_circle(scene, made, 5, 0, 0, true));
    assert_true(holds(scene, made, 0, 1.5, 0) && !holds(scene, made, 0, 0.5, 0));
    assert_near(area_of(scene, made, 0), 3 * PI, 0.01);
    tsz_scene_destroy(scene);
}

static void carving_survives_the_failure_of_any_allocation(void **state)
{
    (void)state;
    for (long allowed = 1, failed = 1; failed; allowed++) {
        watched_memory watched = {0};
        tsz_scene *scene = new_watched_scene(&watched);
        const tsz_shape made = add_shape(scene, "'outlines': [[[-5, -1], [5, -1], [5, 1], [-5, 1]],"
                                                "{'open': true, 'nodes': [[-4, 0], [4, 0]]}], 'tolerance': 0.1");
        watched.fail_at = watched.allocations + allowed;
        const tsz_status carved = carve_circle(scene, made, 1, 0, 0.5, false);
        const tsz_shape_collider_desc desc = {sizeof desc, .solid = 1};
        uint32_t count;
        const tsz_status asked = tsz_shape_get_collider_fixtures(scene, made, 0, 1, &desc, NULL, 0, &count);
        failed = carved == TSZ_OUT_OF_MEMORY || asked == TSZ_OUT_OF_MEMORY;
        assert_int_equal(failed, watched.allocations >= watched.fail_at);
        watched.fail_at = 0;
        assert_int_equal(holds(scene, made, 0, 1, 0), carved != TSZ_OK);
        tsz_scene_destroy(scene);
        assert_int_equal(watched.live_blocks, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(carved_land_is_what_its_rings_make_in_turn_also_after_a_save),
        cmocka_unit_test(a_chunks_layers_are_those_of_the_whole_shape),
        cmocka_unit_test(the_nearest_rim_point_of_carved_land_is_that_of_the_whole_shape),
        cmocka_unit_test(fixtures_that_follow_the_changes_are_spaced_and_enclose_the_land),
        cmocka_unit_test(the_thousandth_crater_changes_only_the_chunks_beside_it),
        cmocka_unit_test(paths_are_told_from_land_and_cut_by_craters),
        cmocka_unit_test(a_crater_takes_away_only_the_details_at_its_place),
        cmocka_unit_test(a_carved_drawing_is_saved_with_its_craters),
        cmocka_unit_test(an_empty_shape_takes_rings_and_a_bad_ring_changes_nothing),
        cmocka_unit_test(carving_survives_the_failure_of_any_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
