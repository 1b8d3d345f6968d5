// A dash: the source runs along the path, and the camera flies down the beam behind it.
#include "beam/api/objects.h"
#include "pictures.h"

enum { MAX_POINTS = 256 };

// The path from `distance` past point `corner` on; if that is negative, from so far before it. Returns its count.
static uint32_t set_rest_of_path(stage *stage, const float *xyz, uint32_t count, uint32_t corner, double distance)
{
    triple at = TRIPLE(xyz + 3 * corner);
    uint32_t leg = distance < 0 ? corner - 1 : corner;
    at = plus(at, unit(minus(TRIPLE(xyz + 3 * leg + 3), TRIPLE(xyz + 3 * leg))), distance);
    float rest[3 * MAX_POINTS] = {(float)at.x, (float)at.y, (float)at.z};
    memcpy(rest + 3, xyz + 3 * (leg + 1), 3 * (count - leg - 1) * sizeof *rest);
    set_path(stage, rest, count - leg);
    return count - leg;
}

// The direction in which the strands start around the line at the target.
static triple rolled_normal(stage *stage, bool rolled)
{
    tsz_beam_frame frame = frame_of(stage->scene, stage->beam, length_of(stage->scene, stage->beam));
    double angle = rolled ? 2 * PI * ((const beam *)slots_find(&stage->scene->slots, stage->beam))->roll : 0;
    return plus(plus((triple){0}, TRIPLE(frame.normal), cos(angle)), TRIPLE(frame.side), sin(angle));
}

static int corners_where_frames_roll;

static void step_past_each_corner(void *state, const float *xyz, uint32_t count)
{
    stage *stage = state;
    for (uint32_t corner = 1; corner + 1 < count; corner++) {
        // Where legs are shorter than the beam is thick, the strands follow a smoothed line.
        bool has_long_legs = true;
        for (uint32_t leg = corner - 1; leg <= corner; leg++) {
            has_long_legs &= norm(minus(TRIPLE(xyz + 3 * leg + 3), TRIPLE(xyz + 3 * leg))) > 0.4;
        }
        if (has_long_legs) {
            set_rest_of_path(stage, xyz, count, corner, -0.005);
            const triple before[] = {rolled_normal(stage, false), rolled_normal(stage, true)};
            set_rest_of_path(stage, xyz, count, corner, 0.005);
            corners_where_frames_roll += angle_between(before[0], rolled_normal(stage, false)) > 5 * RADIANS_PER_DEGREE;
            assert_near(angle_between(before[1], rolled_normal(stage, true)), 0, 0.5 * RADIANS_PER_DEGREE);
        }
    }
}

static void no_corner_of_a_navmesh_path_rolls_the_strands(void **state)
{
    for_each_navmesh_path(step_past_each_corner, *state);
    assert_true(corners_where_frames_roll > 50);
}

static void a_step_past_a_corner_leaves_the_picture_as_it_was(void **state)
{
    static const float path[] = {-5, -4, 3, -5, -1, 0, -2, 1, 0, 5, 1, 0};
    stage *stage = *state;
    EDIT_MATERIAL(stage->scene, stage->material, pulse, 0.8f);
    // One for the flat form, and one for strips.
    static const float radii[] = {0.2f, 1};
    for (size_t i = 0; i < COUNT_OF(radii); i++) {
        EDIT_MATERIAL(stage->scene, stage->material, radius, radii[i]);
        set_path(stage, NULL, 0);
        uint32_t count = set_rest_of_path(stage, path, 4, 1, -0.002);
        canvas_render(&stage->canvas);
        uint8_t *before = canvas_snapshot(&stage->canvas);
        // Forward, back, and forward again.
        for (int step = 0; step < 3; step++) {
            count = set_rest_of_path(stage, path, 4, 1, step % 2 ? -0.002 : 0.002);
            canvas_render(&stage->canvas);
            assert_int_equal(canvas_differences(&stage->canvas, before, 90), 0);
        }
        canvas other = canvas_open(stage->scene, WIDTH, HEIGHT);
        other.view = stage->canvas.view;
        canvas_render(&other);
        assert_int_equal(canvas_differences(&other, stage->canvas.rgba, 0), 0);
        canvas_close(&other);

        // A beam that is given the same path afresh shows what there was to carry over.
        set_path(stage, NULL, 0);
        assert_int_equal(set_rest_of_path(stage, path, 4, 1, 0.002), count);
        canvas_render(&stage->canvas);
        assert_true(canvas_differences(&stage->canvas, before, 90) > 50);
        free(before);
    }
}

static int steepest_step(const canvas *canvas, int border)
{
    int steepest = 0;
    for (int y = 1; y < HEIGHT; y++) {
        for (int x = 1; x < WIDTH; x++) {
            if (x < border || x > WIDTH - border) {
                int red = canvas_pixel(canvas, x, y)[0];
                int step = abs(red - canvas_pixel(canvas, x - 1, y)[0]) + abs(red - canvas_pixel(canvas, x, y - 1)[0]);
                steepest = step > steepest ? step : steepest;
            }
        }
    }
    return steepest;
}

// The eye passes through a strand in each turn. At the picture's sides a strand is so near that its soft edge takes
// many pixels, so a hard edge could only be a cut.
static void flying_down_a_beam_shows_no_cut_and_no_flicker(void **state)
{
    enum { FRAMES = 120 };
    stage *stage = *state;
    EDIT_MATERIAL(stage->scene, stage->material, softness, 1);
    EDIT_MATERIAL(stage->scene, stage->material, glow, 0.4f);
    set_path(stage, POINTS(0, 0, 0, 16, 0, 0));
    double light[FRAMES];
    double mean = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        double x = 3 + 2.0 * frame / FRAMES;
        tsz_camera camera = {
            sizeof camera, TSZ_CAMERA_3D,       .zoom = 1, .eye = {x, 0.28, -0.1}, .target = {x + 10, 0, 0},
            .fov = 60,     .near_distance = 0.1};
        assert_ok(stage->scene, tsz_scene_aim_view(stage->scene, &camera, &stage->canvas.view));
        canvas_render(&stage->canvas);
        assert_in_range(steepest_step(&stage->canvas, 40), 0, 80);
        light[frame] = total_light(&stage->canvas);
        mean += light[frame] / FRAMES;
    }
    for (int frame = 1; frame + 1 < FRAMES; frame++) {
        assert_near(light[frame], 0.5 * (light[frame - 1] + light[frame + 1]), 0.02 * mean);
        assert_in_range(light[frame], 0.3 * mean, 2 * mean);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(no_corner_of_a_navmesh_path_rolls_the_strands),
        STAGE_TEST(a_step_past_a_corner_leaves_the_picture_as_it_was),
        STAGE_TEST(flying_down_a_beam_shows_no_cut_and_no_flicker),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
