// Wide strands and glows, against distances to the strand that are measured here, and paths that jitter.
#include "pictures.h"

static void make_plain_line(stage *stage, float width)
{
    EDIT_MATERIAL(stage->scene, stage->material, strands, 1);
    EDIT_MATERIAL(stage->scene, stage->material, radius, 0);
    EDIT_MATERIAL(stage->scene, stage->material, width, width);
}

// For each pixel, how far it lies outside the nearest disc of `radius` along the first strand, in pixels.
typedef struct distances {
    float outside[HEIGHT][WIDTH];
} distances;

static distances *measure_strand(const stage *stage, double radius)
{
    enum { SAMPLES = 1000, NEAR = 4 };
    distances *field = malloc(sizeof *field);
    assert_non_null(field);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        field->outside[i / WIDTH][i % WIDTH] = NEAR;
    }
    double length = length_of(stage->scene, stage->beam);
    for (int i = 0; i <= SAMPLES; i++) {
        triple at = project(&stage->canvas, helix_point(stage, length * i / SAMPLES, 0));
        double reach = radius * at.z + NEAR;
        for (int y = (int)fmax(at.y - reach, 0); y < fmin(at.y + reach, HEIGHT); y++) {
            for (int x = (int)fmax(at.x - reach, 0); x < fmin(at.x + reach, WIDTH); x++) {
                double squared = (x + 0.5 - at.x) * (x + 0.5 - at.x) + (y + 0.5 - at.y) * (y + 0.5 - at.y);
                field->outside[y][x] = fminf(field->outside[y][x], (float)(sqrt(squared) - radius * at.z));
            }
        }
    }
    return field;
}

// Every pixel inside the strand has a red between the two, none has more, and none outside it has any.
static void check_filled(stage *stage, double slack, int least, int most)
{
    canvas_render(&stage->canvas);
    distances *field = measure_strand(stage, 0.5 * material_desc_of(stage->scene, stage->material).width);
    int inside_count = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        double outside = field->outside[i / WIDTH][i % WIDTH];
        int red = canvas_pixel(&stage->canvas, i % WIDTH, i / WIDTH)[0];
        if (red > (outside > slack ? 0 : most) || (outside < -slack && red < least)) {
            canvas_save(&stage->canvas, "beam-wide");
            fail_msg("pixel %d, %d is %d, and lies %g outside the strand", i % WIDTH, i / WIDTH, red, outside);
        }
        inside_count += outside < -slack;
    }
    assert_true(inside_count > 300);
    free(field);
}

static void a_translucent_line_is_blended_once_at_any_corner(void **state)
{
    stage *stage = *state;
    make_plain_line(stage, 1);
    EDIT_BEAM(stage->scene, stage->beam, tint[3], 0.5f);
    set_path(stage, POINTS(-5, -3, 0, -5, 1, 0, -3, 1, 0, -2, -3, 0, -1.5f, 3, 0, -1, -3, 0, 2, 0, 0, 2.25f, -0.25f, 0,
                           5, 0.25f, 0, 5, 3, 0));
    for (int step = 0; step < 12; step++) {
        EDIT_MATERIAL(stage->scene, stage->material, blend, (uint32_t)step % 2);
        EDIT_BEAM(stage->scene, stage->beam, corner_radius, 0.3f * (float)(step % 3 * (step % 3)));
        // Half a pixel puts the centres of pixels right on the joints.
        canvas_look_2d(&stage->canvas, step / 3 % 2 / 32.0, step / 3 % 2 / 32.0, 16);
        if (step >= 6) {
            canvas_look_3d(&stage->canvas, (const double[]){step - 9, -6, 10}, (const double[]){0, 0, 0}, 42);
        }
        check_filled(stage, 1, 126, 129);
    }
}

static void a_wide_strand_has_no_notch_from_any_side(void **state)
{
    stage *stage = *state;
    make_plain_line(stage, 0.7f);
    EDIT_MATERIAL(stage->scene, stage->material, radius, 0.8f);
    EDIT_MATERIAL(stage->scene, stage->material, reference_length, 6);
    EDIT_MATERIAL(stage->scene, stage->material, taper, 3);
    set_path(stage, POINTS(-4, 0, 0, 4, 0, 0));
    for (int degrees = 0; degrees <= 90; degrees += 6) {
        double lean = degrees * RADIANS_PER_DEGREE;
        canvas_look_3d(&stage->canvas, (const double[]){12 * sin(lean), 0, 12 * cos(lean)}, (const double[]){0, 0, 0},
                       30);
        stage->canvas.view.time = 0.37 * degrees;
        check_filled(stage, 1.1, 252, 255);
    }
}

static void a_ribbon_that_turns_toward_the_eye_has_no_notch(void **state)
{
    stage *stage = *state;
    make_plain_line(stage, 1.2f);
    for (int step = 0; step < 6; step++) {
        set_path(stage, POINTS(-5, 0, -2, 0.3f * (float)step, 0, -2, 0.3f * (float)step, 0, 4));
        canvas_look_3d(&stage->canvas, (const double[]){0.5, 0.3, 9}, (const double[]){0, 0, 0}, 40);
        check_filled(stage, 1.1, 255, 255);
    }
}

static void wide_strands_that_cannot_fold_are_strips(void **state)
{
    stage *stage = *state;
    EDIT_MATERIAL(stage->scene, stage->material, width, 0.4f);
    EDIT_MATERIAL(stage->scene, stage->material, radius, 0.5f);
    EDIT_MATERIAL(stage->scene, stage->material, taper, 2);
    EDIT_BEAM(stage->scene, stage->beam, corner_radius, 2);
    set_path(stage, POINTS(-5, 0, 0, 0, 0, 0, 5, 2, 0));
    canvas_render(&stage->canvas);
    assert_int_equal(canvas_stats(&stage->canvas).draw_calls, 1);
    // The last leg comes toward the eye, and only that part needs the other form.
    set_path(stage, POINTS(-5, 0, 0, 3, 0, 0, 4, 0, 5));
    canvas_render(&stage->canvas);
    assert_int_equal(canvas_stats(&stage->canvas).draw_calls, 2);
}

// A glow that came in pieces would show a step between neighbouring pixels, or reach too far.
static void a_glow_is_smooth_from_any_side(void **state)
{
    stage *stage = *state;
    make_plain_line(stage, 0);
    EDIT_MATERIAL(stage->scene, stage->material, radius, 0.7f);
    EDIT_MATERIAL(stage->scene, stage->material, glow, 0.4f);
    EDIT_MATERIAL(stage->scene, stage->material, glow_width, 1.5f);
    for (int degrees = 0; degrees <= 90; degrees += 10) {
        float lean = (float)(degrees * RADIANS_PER_DEGREE);
        set_path(stage, POINTS(-4 * cosf(lean), 0, -4 * sinf(lean), 4 * cosf(lean), 0, 4 * sinf(lean)));
        stage->canvas.view.time = 0.13 * degrees;
        canvas_render(&stage->canvas);
        distances *field = measure_strand(stage, 1.5);
        for (int i = WIDTH; i < WIDTH * HEIGHT; i++) {
            int red = canvas_pixel(&stage->canvas, i % WIDTH, i / WIDTH)[0];
            int above = canvas_pixel(&stage->canvas, i % WIDTH, i / WIDTH - 1)[0];
            int before = canvas_pixel(&stage->canvas, (i - 1) % WIDTH, (i - 1) / WIDTH)[0];
            double near = fmax(-field->outside[i / WIDTH][i % WIDTH] / 24, 0);
            assert_true(red >= 0.6 * 255 * 0.4 * near * near * (0.4 + 0.6 * near) - 3);
            assert_true(near > 0 || red <= 2);
            assert_in_range(abs(red - above), 0, 5 + red / 3);
            assert_in_range(abs(red - before), 0, 5 + red / 3);
        }
        free(field);
    }
}

static void only_strands_write_depth(void **state)
{
    stage *stage = *state;
    canvas *canvas = &stage->canvas;
    EDIT_MATERIAL(stage->scene, stage->material, strands, 1);
    EDIT_MATERIAL(stage->scene, stage->material, glow, 1);
    EDIT_MATERIAL(stage->scene, stage->material, radius, 0.8f);
    set_path(stage, POINTS(-4, 0, 0, 2, 0, 0, 3, 1, 3));
    // In colour these would be the flat form, strips and quads.
    static const float cases[][2] = {{0.3f, 70}, {0.2f, 20}, {0.8f, 11}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        EDIT_MATERIAL(stage->scene, stage->material, width, cases[i][0]);
        canvas_look_3d(canvas, (const double[]){0, 0, cases[i][1]}, (const double[]){0, 0, 0}, 40);
        canvas->view.flags = TSZ_VIEW_DEPTH_ONLY;
        canvas_render(canvas);
        float *depths = canvas_read_depth(canvas);
        distances *field = measure_strand(stage, 0.5 * cases[i][0]);
        int written = 0;
        for (int at = 0; at < WIDTH * HEIGHT; at++) {
            double outside = field->outside[at / WIDTH][at % WIDTH];
            assert_true(depths[at] < 1 ? outside < 1 : outside > -0.8);
            written += depths[at] < 1;
        }
        assert_true(written > 10);
        free(field);
        free(depths);
    }
}

static void a_glow_lies_on_the_floor_as_it_does_on_nothing(void **state)
{
    stage *stage = *state;
    canvas *canvas = &stage->canvas;
    EDIT_MATERIAL(stage->scene, stage->material, glow, 0.5f);
    EDIT_MATERIAL(stage->scene, stage->material, glow_width, 1);
    EDIT_BEAM(stage->scene, stage->beam, lift, 0.45f);
    set_path(stage, POINTS(-4, 0, 2, 0, 0, 1, 2, 0, -4));
    canvas_look_3d(canvas, (const double[]){0, 6, 8}, (const double[]){0, 0, 0}, 40);
    canvas_render(canvas);
    uint8_t *alone = canvas_snapshot(canvas);

    tsz_scene *floor_scene = new_scene();
    assert_ok(floor_scene, load_text(floor_scene,
                                     "{\"items\": [{\"type\": \"shape\", \"rotation\": [90, 0, 0], \"design\": "
                                     "{\"layers\": [{\"fill\": \"#000000\"}]},"
                                     " \"outlines\": [[[-9, -9], [9, -9], [9, 9], [-9, 9]]]}]}",
                                     NULL));
    struct canvas floor = canvas_open(floor_scene, WIDTH, HEIGHT);
    floor.view = canvas->view;
    floor.view.flags = TSZ_VIEW_DEPTH_ONLY;
    canvas_clear(canvas);
    assert_int_equal(tsz_renderer_draw(floor.renderer, &floor.view), TSZ_OK);
    canvas_draw(canvas);
    canvas_read(canvas);
    assert_int_equal(canvas_differences(canvas, alone, 2), 0);
    // The floor is there: it hides a beam that is well below it.
    EDIT_BEAM(stage->scene, stage->beam, lift, -2.5f);
    canvas_clear(canvas);
    assert_int_equal(tsz_renderer_draw(floor.renderer, &floor.view), TSZ_OK);
    canvas_draw(canvas);
    canvas_read(canvas);
    assert_near(total_light(canvas), 0, 0);
    canvas_close(&floor);
    tsz_scene_destroy(floor_scene);
    free(alone);
}

// ---- Jitter ----

static void set_trail(stage *stage, double jitter)
{
    enum { COUNT = 200 };
    float xyz[COUNT][3] = {{0}};
    uint64_t seed = 11;
    for (int i = 0; i < COUNT; i++) {
        xyz[i][0] = 0.05f * (float)i - 5;
        xyz[i][1] = sinf(0.03f * (float)i) + (i % (COUNT - 1) == 0 ? 0 : (float)random_between(&seed, -jitter, jitter));
    }
    set_path(stage, xyz[0], COUNT);
}

static void a_trail_that_jitters_draws_as_a_clean_one(void **state)
{
    stage *stage = *state;
    EDIT_MATERIAL(stage->scene, stage->material, radius, 0.6f);
    EDIT_MATERIAL(stage->scene, stage->material, intensity, 0.4f);
    set_trail(stage, 0);
    canvas_render(&stage->canvas);
    uint8_t *clean = canvas_snapshot(&stage->canvas);

    // It starts too thin to be smoothed, so both ways to widen it must smooth it anew.
    for (int way = 0; way < 2; way++) {
        EDIT_BEAM(stage->scene, stage->beam, thickness, way ? 1 : 0.01f);
        EDIT_MATERIAL(stage->scene, stage->material, radius, way ? 0 : 0.6f);
        set_trail(stage, 0.03);
        canvas_render(&stage->canvas);
        EDIT_BEAM(stage->scene, stage->beam, thickness, 1);
        EDIT_MATERIAL(stage->scene, stage->material, radius, 0.6f);
        canvas_render(&stage->canvas);
        assert_int_equal(canvas_differences(&stage->canvas, clean, 70), 0);
    }
    // Queries keep to the points, and so does a line that may not deviate.
    double length = length_of(stage->scene, stage->beam);
    EDIT_BEAM(stage->scene, stage->beam, max_deviation, 0);
    canvas_render(&stage->canvas);
    assert_true(canvas_differences(&stage->canvas, clean, 70) > 100);
    set_trail(stage, 0);
    assert_true(length > 1.02 * length_of(stage->scene, stage->beam));
    free(clean);
}

static void a_translucent_trail_that_jitters_has_no_spikes(void **state)
{
    stage *stage = *state;
    make_plain_line(stage, 1);
    EDIT_BEAM(stage->scene, stage->beam, tint[3], 0.5f);
    set_trail(stage, 0.02);
    check_filled(stage, 1.2, 126, 129);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_translucent_line_is_blended_once_at_any_corner),
        STAGE_TEST(a_wide_strand_has_no_notch_from_any_side),
        STAGE_TEST(a_ribbon_that_turns_toward_the_eye_has_no_notch),
        STAGE_TEST(wide_strands_that_cannot_fold_are_strips),
        STAGE_TEST(a_glow_is_smooth_from_any_side),
        STAGE_TEST(only_strands_write_depth),
        STAGE_TEST(a_glow_lies_on_the_floor_as_it_does_on_nothing),
        STAGE_TEST(a_trail_that_jitters_draws_as_a_clean_one),
        STAGE_TEST(a_translucent_trail_that_jitters_has_no_spikes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
