// The rounded line and its frames, against closed forms worked out here in doubles.
#include <json.h>

#include "helpers.h"

#define MAX_TURN 10.0f

// The rule for a corner, straight from its definition.
static double expected_cut(const float *corner, double radius, double max_deviation, double *turn)
{
    triple in = minus(TRIPLE(corner), TRIPLE(corner - 3));
    triple out = minus(TRIPLE(corner + 3), TRIPLE(corner));
    *turn = angle_between(in, out);
    if (*turn == 0) {
        return 0;
    }
    double deviation_per_radius = 1 / cos(*turn / 2) - 1;
    return fmin(fmin(radius, max_deviation / deviation_per_radius) * tan(*turn / 2), fmin(norm(in), norm(out)) / 2);
}

static void check_legs_and_corners(tsz_scene *scene, tsz_beam beam, const float *xyz, uint32_t count)
{
    tsz_beam_desc desc = beam_desc_of(scene, beam);
    double distance = 0;
    double cut_before = 0;
    for (const float *point = xyz + 3; point < xyz + 3 * count; point += 3) {
        triple leg = minus(TRIPLE(point), TRIPLE(point - 3));
        double turn = 0;
        double cut =
            point + 3 < xyz + 3 * count ? expected_cut(point, desc.corner_radius, desc.max_deviation, &turn) : 0;
        double straight = norm(leg) - cut_before - cut;
        for (int step = 0; step <= 2; step++) {
            triple on_leg = plus(TRIPLE(point - 3), unit(leg), cut_before + straight * step / 2);
            assert_triple(TRIPLE(frame_of(scene, beam, distance + straight * step / 2).position), on_leg, 2e-4);
        }
        double arc = turn > 0 ? cut * turn / tan(turn / 2) : 0;
        double passes =
            norm(minus(TRIPLE(frame_of(scene, beam, distance + straight + arc / 2).position), TRIPLE(point)));
        assert_near(passes, cut * tan(turn / 4), 2e-4);
        assert_true(passes <= desc.max_deviation + 1e-4);
        distance += straight + arc;
        cut_before = cut;
    }
    assert_near(length_of(scene, beam), distance, 2e-4);
}

// Turns `normal` by the least rotation that takes one heading to the other.
static triple carry(triple normal, triple from, triple to)
{
    return plus(normal, plus(from, to, 1), -dot(normal, to) / (1 + dot(from, to)));
}

static void check_frames(tsz_scene *scene, tsz_beam beam, const float *xyz, uint32_t count)
{
    uint32_t frame_count;
    tsz_beam_frame *frames = centerline_of(scene, beam, MAX_TURN, &frame_count);
    assert_true(frame_count >= 2);
    assert_triple(TRIPLE(frames[0].position), TRIPLE(xyz), 0);
    assert_triple(TRIPLE(frames[frame_count - 1].position), TRIPLE(xyz + 3 * (count - 1)), 0);
    for (const tsz_beam_frame *at = frames; at < frames + frame_count; at++) {
        triple heading = TRIPLE(at->binormal);
        assert_near(norm(heading), 1, 1e-5);
        assert_near(norm(TRIPLE(at->normal)), 1, 1e-5);
        assert_near(dot(heading, TRIPLE(at->normal)), 0, 1e-5);
        assert_triple(TRIPLE(at->side), cross(heading, TRIPLE(at->normal)), 1e-5);
        if (at == frames) {
            continue;
        }
        assert_true(at->distance >= at[-1].distance);
        assert_true(angle_between(heading, TRIPLE(at[-1].binormal)) <= (MAX_TURN + 1e-3) * RADIANS_PER_DEGREE);
        assert_triple(TRIPLE(at->normal), carry(TRIPLE(at[-1].normal), TRIPLE(at[-1].binormal), heading), 1e-4);
        triple chord = minus(TRIPLE(at->position), TRIPLE(at[-1].position));
        if (at->distance > at[-1].distance + 1e-9) {
            assert_true(angle_between(chord, heading) <= 0.51 * MAX_TURN * RADIANS_PER_DEGREE);
        }
    }
    free(frames);
}

static void check_path(void *scene, const float *xyz, uint32_t count)
{
    static const float roundings[][2] = {{1, 0.6f}, {5, 0.6f}, {0.2f, 10}};
    tsz_beam beam = add_beam(scene, 0, xyz, count);
    for (size_t i = 0; i < COUNT_OF(roundings); i++) {
        round_beam(scene, beam, roundings[i][0], roundings[i][1]);
        check_legs_and_corners(scene, beam, xyz, count);
        check_frames(scene, beam, xyz, count);
    }
    assert_ok(scene, tsz_object_destroy(scene, beam));
}

static void navmesh_paths_keep_their_legs_and_round_their_corners_without_twist(void **state)
{
    for_each_navmesh_path(check_path, *state);
}

static void random_paths_keep_their_legs_and_round_their_corners_without_twist(void **state)
{
    uint64_t seed = 2;
    for (int round = 0; round < 300; round++) {
        float xyz[3 * 12] = {0};
        uint32_t count = 2 + random_next(&seed) % 11;
        for (uint32_t i = 3; i < 3 * count; i += 3) {
            double step = pow(10, random_between(&seed, -2, 1));
            for (uint32_t axis = 0; axis < 3; axis++) {
                xyz[i + axis] = (float)(xyz[i + axis - 3] + random_between(&seed, -step, step));
            }
        }
        check_path(*state, xyz, count);
    }
}

static void a_right_angle_is_a_quarter_circle_unless_that_leaves_the_navmesh(void **state)
{
    tsz_beam beam = add_beam(*state, 0, POINTS(0, 0, 0, 10, 0, 0, 10, 0, 10));
    round_beam(*state, beam, 5, 100);
    assert_near(length_of(*state, beam), 10 + 2.5 * PI, 1e-5);
    round_beam(*state, beam, 5, 0.6f);
    tsz_beam_frame middle = frame_of(*state, beam, length_of(*state, beam) / 2);
    assert_xyz(middle.position, 10 - 0.6 / sqrt(2), 0, 0.6 / sqrt(2), 1e-5);
    round_beam(*state, beam, 0, 0.6f);
    assert_near(length_of(*state, beam), 20, 1e-6);
}

static void frames_do_not_flip_on_vertical_legs_and_s_bends(void **state)
{
    check_path(*state, POINTS(0, 0, 0, 2, 0, 0, 2, 3, 0, 4, 3, 0));
    check_path(*state, POINTS(0, 0, 0, 0, 5, 0));
    check_path(*state, POINTS(0, 0, 0, 0, -5, 0, 1, -5, 0));

    uint32_t count;
    tsz_beam level = add_beam(*state, 0, POINTS(0, 0, 0, 4, 0, 0, 4, 0, 4, 8, 0, 4));
    tsz_beam_frame *frames = centerline_of(*state, level, 5, &count);
    for (uint32_t i = 0; i < count; i++) {
        assert_xyz(frames[i].normal, 0, 1, 0, 1e-6);
    }
    free(frames);
}

static void a_hairpin_turns_back_within_its_deviation_and_keeps_its_normal(void **state)
{
    tsz_beam beam = add_beam(*state, 0, POINTS(0, 0, 0, 5, 0, 0, 1, 0, 0));
    round_beam(*state, beam, 1, 0.5f);
    assert_near(length_of(*state, beam), 8, 1e-5);
    assert_xyz(frame_of(*state, beam, 6).position, 3, 0, 0, 1e-5);
    assert_xyz(frame_of(*state, beam, 6).normal, 0, 1, 0, 1e-5);
    for (int power = 0; power < 12; power++) {
        const float xyz[] = {0, 0, 0, 3, 4, 0, 0.75f, 1, powf(10, (float)-power)};
        check_frames(*state, add_beam(*state, 0, xyz, 3), xyz, 3);
    }
}

static void the_first_normal_moves_smoothly_as_the_target_circles_the_source(void **state)
{
    tsz_beam beam = add_beam(*state, 0, NULL, 0);
    for (int plane = 1; plane <= 2; plane++) {
        triple before = {0, 1, 0};
        for (int degrees = 0; degrees <= 360; degrees++) {
            float xyz[6] = {[3] = (float)cos(degrees * RADIANS_PER_DEGREE)};
            xyz[3 + plane] = (float)sin(degrees * RADIANS_PER_DEGREE);
            assert_ok(*state, tsz_beam_set_path(*state, beam, xyz, 2));
            triple normal = TRIPLE(frame_of(*state, beam, 0).normal);
            assert_true(angle_between(normal, before) < 5 * RADIANS_PER_DEGREE);
            before = normal;
        }
    }
}

static void repeated_points_change_nothing(void **state)
{
    tsz_beam plain = add_beam(*state, 0, POINTS(0, 0, 0, 1, 0, 0, 1, 0, 1));
    tsz_beam repeated = add_beam(*state, 0, POINTS(0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 1, 1e-8f, 0, 1, 0, 1, 1, 0, 1));
    uint32_t counts[2];
    tsz_beam_frame *frames[] = {centerline_of(*state, plain, 5, counts),
                                centerline_of(*state, repeated, 5, counts + 1)};
    assert_int_equal(counts[0], counts[1]);
    assert_memory_equal(frames[0], frames[1], counts[0] * sizeof *frames[0]);
    free(frames[0]);
    free(frames[1]);
}

static void a_path_without_two_distinct_points_is_empty(void **state)
{
    for (uint32_t points = 0; points <= 3; points++) {
        tsz_beam beam = add_beam(*state, 0, (const float[]){1, 2, 3, 1, 2, 3, 1, 2, 3}, points);
        uint32_t count = 1;
        tsz_beam_frame frame;
        double box[6];
        assert_near(length_of(*state, beam), 0, 0);
        assert_ok(*state, tsz_beam_get_centerline(*state, beam, 10, NULL, 0, &count));
        assert_int_equal(count, 0);
        assert_fails(*state, tsz_beam_get_frame(*state, beam, 0, &frame), TSZ_NOT_FOUND, "two distinct points");
        assert_int_equal(tsz_item_get_bounds(*state, beam, box, box + 3), TSZ_NOT_FOUND);
    }
}

// ---- Curves with known frames ----

static triple helix(double u)
{
    return (triple){cos(u), sin(u), u / 2};
}

static triple torus_knot(double u)
{
    double radius = 0.6 + 0.3 * cos(7 * u);
    return (triple){radius * cos(2 * u), radius * sin(2 * u), 0.3 * sin(7 * u)};
}

// Carries `start` through a beam whose first and last legs are centred on the curve's ends.
static triple carry_along(tsz_scene *scene, triple (*curve)(double), double range, uint32_t legs, triple start)
{
    float *xyz = calloc(legs + 2, 3 * sizeof *xyz);
    assert_non_null(xyz);
    for (uint32_t i = 0; i < legs + 2; i++) {
        triple point = curve(range * (i - 0.5) / legs);
        memcpy(xyz + 3 * i, (const float[]){(float)point.x, (float)point.y, (float)point.z}, 3 * sizeof *xyz);
    }
    tsz_beam beam = add_beam(scene, 0, xyz, legs + 2);
    free(xyz);
    tsz_beam_frame first = frame_of(scene, beam, 0);
    tsz_beam_frame last = frame_of(scene, beam, 1e9);
    triple along_normal = plus((triple){0}, TRIPLE(last.normal), dot(start, TRIPLE(first.normal)));
    return plus(along_normal, TRIPLE(last.side), dot(start, TRIPLE(first.side)));
}

static triple json_triple(json_object *parent, const char *key)
{
    double numbers[3];
    for (size_t i = 0; i < 3; i++) {
        numbers[i] = json_object_get_double(json_object_array_get_idx(json_object_object_get(parent, key), i));
    }
    return TRIPLE(numbers);
}

static void check_convergence(tsz_scene *scene, triple (*curve)(double), triple start, triple end, double last_error)
{
    double error = INFINITY;
    for (uint32_t legs = 128; legs <= 2048; legs *= 2) {
        double before = error;
        error = norm(minus(carry_along(scene, curve, 2 * PI, legs, start), end));
        assert_true(error < before / 3 || error < 2e-5);
    }
    assert_near(error, 0, last_error);
}

static void frames_converge_on_the_published_curves(void **state)
{
    json_object *root = json_object_from_file(shared_data_path("reference_values.json"));
    json_object *knot = json_object_object_get(root, "rmf_torus_knot");
    // Frames that turn with their corners are of second order, as is the file's "rotation" at 2,048 segments.
    json_object *finest = json_object_array_get_idx(json_object_object_get(knot, "computed_here"), 5);
    check_convergence(*state, torus_knot, json_triple(knot, "r0"), json_triple(knot, "r_end"),
                      2 * json_object_get_double(json_object_object_get(finest, "rotation")));
    json_object *samples = json_object_object_get(json_object_object_get(root, "rmf_helix"), "samples");
    check_convergence(*state, helix, json_triple(json_object_array_get_idx(samples, 0), "r"),
                      json_triple(json_object_array_get_idx(samples, 4), "r"), 2e-5);
    json_object_put(root);
}

static void a_hundred_thousand_points_keep_their_length_and_their_frame(void **state)
{
    enum { TURNS = 100, LEGS = 100000 };
    // Against the Frenet frame, the frame of this helix turns by -1/2 over sqrt(5/4) for each radian.
    double twist = -2 * PI * TURNS / sqrt(5);
    triple frenet_normal = {-1, 0, 0};
    triple frenet_binormal = cross(unit((triple){0, 1, 0.5}), frenet_normal);
    triple expected = plus(plus((triple){0}, frenet_normal, cos(twist)), frenet_binormal, sin(twist));
    triple carried = carry_along(*state, helix, 2 * PI * TURNS, LEGS, frenet_normal);
    assert_triple(carried, expected, 0.01);

    tsz_beam beam;
    uint32_t count;
    assert_ok(*state, tsz_scene_list(*state, TSZ_KIND_BEAM, &beam, 1, &count));
    assert_near(length_of(*state, beam), 2 * PI * TURNS * sqrt(1.25), 0.01);
    assert_near(norm(TRIPLE(frame_of(*state, beam, 1e9).normal)), 1, 1e-6);
}

// ---- Repeats and placement ----

static double repeats_of(tsz_scene *scene, tsz_beam beam)
{
    double repeats;
    assert_ok(scene, tsz_beam_get_uv_repeats(scene, beam, &repeats));
    return repeats;
}

static void doubling_the_length_doubles_the_turns_unless_they_snap(void **state)
{
    tsz_beam_material material = add_plain_material(*state);
    EDIT_MATERIAL(*state, material, reference_length, 2.5f);
    tsz_beam beams[] = {add_beam(*state, material, POINTS(0, 0, 0, 1, 0, 0)),
                        add_beam(*state, material, POINTS(0, 0, 0, 7, 0, 0)),
                        add_beam(*state, material, POINTS(0, 0, 0, 14, 0, 0))};
    const double free_turns[] = {0.4, 2.8, 5.6};
    const double whole_turns[] = {1, 3, 6};
    for (int i = 0; i < 3; i++) {
        EDIT_MATERIAL(*state, material, snap, 0);
        assert_near(repeats_of(*state, beams[i]), free_turns[i], 1e-6);
        assert_near(frame_of(*state, beams[i], 0.5).u, 0.2, 1e-6);
        EDIT_MATERIAL(*state, material, snap, 1);
        assert_near(repeats_of(*state, beams[i]), whole_turns[i], 0);
        assert_near(frame_of(*state, beams[i], 99).u, whole_turns[i], 1e-6);
    }
}

static void a_placement_moves_the_points_and_leaves_the_sizes(void **state)
{
    tsz_beam beam = add_beam(*state, 0, POINTS(0, 0, 0, 2, 0, 0, 2, 2, 0));
    EDIT_BEAM(*state, beam, lift, 0.25f);
    assert_near(length_of(*state, beam), 2 + PI / 2, 1e-6);
    tsz_placement placement;
    tsz_placement_init(&placement, sizeof placement);
    placement.position[0] = 1e10;
    placement.rotation[2] = 90;
    placement.scale[0] = 3;
    assert_ok(*state, tsz_item_set_placement(*state, beam, &placement));
    assert_near(length_of(*state, beam), 6 + PI / 2, 1e-5);
    assert_xyz(frame_of(*state, beam, 99).position, 1e10 - 2, 6.25, 0, 1e-5);

    double box[6];
    assert_ok(*state, tsz_item_get_bounds(*state, beam, box, box + 3));
    assert_xyz(box, 1e10 - 2.35, -0.1, -0.35, 1e-5);
    assert_xyz(box + 3, 1e10 + 0.35, 6.6, 0.35, 1e-5);

    tsz_scene_settings settings = {.struct_size = sizeof settings, .y_axis = TSZ_Y_DOWN};
    assert_ok(*state, tsz_scene_set_settings(*state, &settings));
    assert_xyz(frame_of(*state, beam, -5).position, 1e10, -0.25, 0, 1e-5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(navmesh_paths_keep_their_legs_and_round_their_corners_without_twist),
        SCENE_TEST(random_paths_keep_their_legs_and_round_their_corners_without_twist),
        SCENE_TEST(a_right_angle_is_a_quarter_circle_unless_that_leaves_the_navmesh),
        SCENE_TEST(frames_do_not_flip_on_vertical_legs_and_s_bends),
        SCENE_TEST(a_hairpin_turns_back_within_its_deviation_and_keeps_its_normal),
        SCENE_TEST(the_first_normal_moves_smoothly_as_the_target_circles_the_source),
        SCENE_TEST(repeated_points_change_nothing),
        SCENE_TEST(a_path_without_two_distinct_points_is_empty),
        SCENE_TEST(frames_converge_on_the_published_curves),
        SCENE_TEST(a_hundred_thousand_points_keep_their_length_and_their_frame),
        SCENE_TEST(doubling_the_length_doubles_the_turns_unless_they_snap),
        SCENE_TEST(a_placement_moves_the_points_and_leaves_the_sizes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
