// Where the strands are drawn, against the helix worked out here from the line's frames.
#include "pictures.h"

#define WEEK 604800.0

// Between two distances, each strand is lit, and nothing is lit `slack` pixels past a strand's edge.
static void check_part(stage *stage, double from, double to, double slack)
{
    enum { SAMPLES = 1200 };
    canvas *canvas = &stage->canvas;
    canvas_render(canvas);
    tsz_beam_material_desc material_desc = material_desc_of(stage->scene, stage->material);
    double half_width = 0.5 * material_desc.width * beam_desc_of(stage->scene, stage->beam).thickness;
    bool near[HEIGHT][WIDTH] = {0};
    size_t seen = 0;
    for (uint32_t i = 0; i < material_desc.strands * SAMPLES; i++) {
        triple at =
            project(canvas, helix_point(stage, from + (to - from) * (i % SAMPLES) / (SAMPLES - 1), i / SAMPLES));
        double reach = fmax(half_width * at.z, 0.5) + 0.5 + slack;
        int brightest = 0;
        for (int y = (int)fmax(at.y - reach, 0); at.z > 0 && y < fmin(at.y + reach, HEIGHT); y++) {
            for (int x = (int)fmax(at.x - reach, 0); x < fmin(at.x + reach, WIDTH); x++) {
                near[y][x] |= hypot(x + 0.5 - at.x, y + 0.5 - at.y) <= reach;
                brightest = (int)fmax(brightest, canvas_pixel(canvas, x, y)[0]);
            }
        }
        if (at.z > 0 && at.x > 2 && at.x < WIDTH - 2 && at.y > 2 && at.y < HEIGHT - 2) {
            assert_true(brightest > 100 * fmin(2 * half_width * at.z, 1));
            seen++;
        }
    }
    assert_true(seen > 50);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        if (!near[i / WIDTH][i % WIDTH] && canvas_pixel(canvas, i % WIDTH, i / WIDTH)[0] > 8) {
            canvas_save(canvas, "beam-stray");
            fail_msg("pixel %d, %d is lit but on no strand", i % WIDTH, i / WIDTH);
        }
    }
}

static void check_strands(stage *stage, double slack)
{
    tsz_beam_desc desc = beam_desc_of(stage->scene, stage->beam);
    double length = length_of(stage->scene, stage->beam);
    check_part(stage, desc.visible_range[0] * length, desc.visible_range[1] * length, slack);
}

static void one_to_eight_strands_wind_around_the_line_and_close_on_its_ends(void **state)
{
    stage *stage = *state;
    set_path(stage, POINTS(-5, -2.5f, 0, 1, -2.5f, 0, 1, 2.5f, 0, 5, 1, 0));
    round_beam(stage->scene, stage->beam, 1.5f, 1);
    EDIT_MATERIAL(stage->scene, stage->material, radius, 0.7f);
    for (uint32_t strands = 1; strands <= 8; strands++) {
        EDIT_MATERIAL(stage->scene, stage->material, strands, strands);
        stage->canvas.view.time = 0.3 * strands;
        check_strands(stage, 0.6);
    }
    EDIT_MATERIAL(stage->scene, stage->material, strands, 2);
    EDIT_MATERIAL(stage->scene, stage->material, taper, 0);
    EDIT_MATERIAL(stage->scene, stage->material, snap, 1);
    EDIT_BEAM(stage->scene, stage->beam, phase, -1.3f);
    EDIT_BEAM(stage->scene, stage->beam, thickness, 1.25f);
    EDIT_BEAM(stage->scene, stage->beam, lift, 0.3f);
    check_strands(stage, 0.6);
}

static void strands_follow_the_frames_in_perspective(void **state)
{
    stage *stage = *state;
    set_path(stage, POINTS(-4, 0, 2, 0, 0, 2, 0, 4, 2, 3, 4, -3, 4, 0, -2));
    EDIT_MATERIAL(stage->scene, stage->material, radius, 0.6f);
    EDIT_MATERIAL(stage->scene, stage->material, segments, 48);
    canvas_look_3d(&stage->canvas, (const double[]){5, 6, 9}, (const double[]){0, 2, 0}, 45);
    check_strands(stage, 0.7);
}

static void straight_legs_stay_on_the_path_at_any_corner_and_any_zoom(void **state)
{
    stage *stage = *state;
    EDIT_MATERIAL(stage->scene, stage->material, radius, 0);
    EDIT_MATERIAL(stage->scene, stage->material, strands, 1);
    set_path(stage, POINTS(-5, -3, 0, 0, -2.9f, 0, 5, -3, 0, -4, 0, 0, 3, 0.5f, 0, 3, 3, 0, -5, 3, 0));
    for (int step = 0; step < 9; step++) {
        round_beam(stage->scene, stage->beam, (float)(step % 3), 0.6f);
        canvas_look_2d(&stage->canvas, 0, 0, 18.0 / (1 << step / 3));
        check_strands(stage, 0.4);
    }
}

static void a_tiny_leg_leaves_the_strands_undisturbed(void **state)
{
    stage *stage = *state;
    EDIT_MATERIAL(stage->scene, stage->material, radius, 1);
    EDIT_MATERIAL(stage->scene, stage->material, width, 0.4f);
    set_path(stage, POINTS(-4, 0, 0, 5, 0, 0));
    canvas_render(&stage->canvas);
    uint8_t *straight = canvas_snapshot(&stage->canvas);
    set_path(stage, POINTS(-4, 0, 0, 0, 0, 0, 0, 0.002f, 0, 5, 0.002f, 0));
    canvas_render(&stage->canvas);
    assert_int_equal(canvas_differences(&stage->canvas, straight, 80), 0);
    free(straight);
}

static void the_visible_range_shoots_a_beam_out_and_pulls_it_in(void **state)
{
    stage *stage = *state;
    set_path(stage, POINTS(-5, -2, 0, 0, -2, 0, 0, 2, 0, 5, 2, 0));
    EDIT_MATERIAL(stage->scene, stage->material, radius, 0.6f);
    for (int step = 1; step < 10; step++) {
        EDIT_BEAM(stage->scene, stage->beam, visible_range[0], fmaxf(0.17f * (float)(step - 4), 0));
        EDIT_BEAM(stage->scene, stage->beam, visible_range[1], fminf(0.17f * (float)step, 1));
        check_strands(stage, 0.6);
    }
    EDIT_BEAM(stage->scene, stage->beam, visible_range[1], 0.2f);
    canvas_render(&stage->canvas);
    assert_near(total_light(&stage->canvas), 0, 0);
}

static void a_long_beam_is_as_smooth_as_a_short_one_and_costs_what_is_seen(void **state)
{
    enum { COUNT = 100000 };
    stage *stage = *state;
    float *xyz = calloc(COUNT, 3 * sizeof *xyz);
    assert_non_null(xyz);
    for (size_t i = 0; i < COUNT; i++) {
        xyz[3 * i] = 0.25f * (float)i;
        xyz[3 * i + 1] = sinf(0.1f * (float)i);
    }
    set_path(stage, xyz, COUNT);
    free(xyz);
    canvas_look_2d(&stage->canvas, 20000, 0, 32);
    double middle = length_of(stage->scene, stage->beam) * 0.8;
    check_part(stage, middle - 8, middle + 8, 0.7);
    assert_in_range(canvas_stats(&stage->canvas).triangles, 1, 2000);

    canvas_look_2d(&stage->canvas, 12500, 0, WIDTH / 25000.0);
    EDIT_BEAM(stage->scene, stage->beam, thickness, 200);
    canvas_render(&stage->canvas);
    assert_true(column_light(&stage->canvas, WIDTH / 2, NULL) > 0);
    assert_in_range(canvas_stats(&stage->canvas).triangles, 1, 2000);

    EDIT_BEAM(stage->scene, stage->beam, thickness, 1);
    set_path(stage, POINTS(0, 0, 0, 20000, 0, 0));
    canvas_look_2d(&stage->canvas, 15000, 0, 32);
    check_part(stage, 14995, 15005, 0.6);
    assert_in_range(canvas_stats(&stage->canvas).triangles, 1, 2000);
}

static void a_beam_that_passes_the_eye_is_drawn_up_to_it(void **state)
{
    stage *stage = *state;
    set_path(stage, POINTS(1, -1, 50, 1, -1, -12));
    EDIT_MATERIAL(stage->scene, stage->material, radius, 0);
    canvas_look_3d(&stage->canvas, (const double[]){0, 0, 0}, (const double[]){0, 0, -1}, 60);
    check_part(stage, 50.8, 62, 1.5);
}

static void a_far_world_draws_as_the_origin_does(void **state)
{
    stage *stage = *state;
    set_path(stage, POINTS(-5, -2, 0, 1, -2, 0, 4, 3, 0));
    canvas_render(&stage->canvas);
    uint8_t *near = canvas_snapshot(&stage->canvas);
    move_beam(stage->scene, stage->beam, 1e11 + 77.25, -3e10, 0);
    canvas_look_2d(&stage->canvas, 1e11 + 77.25, -3e10, 16);
    canvas_render(&stage->canvas);
    assert_int_equal(canvas_differences(&stage->canvas, near, 3), 0);
    free(near);

    tsz_placement placement;
    tsz_placement_init(&placement, sizeof placement);
    placement.rotation[2] = 20;
    placement.scale[0] = -0.8f;
    assert_ok(stage->scene, tsz_item_set_placement(stage->scene, stage->beam, &placement));
    canvas_look_2d(&stage->canvas, 0, 0, 16);
    check_strands(stage, 0.6);
}

static void the_twist_does_not_swim_at_the_source_while_the_target_moves(void **state)
{
    stage *stage = *state;
    EDIT_MATERIAL(stage->scene, stage->material, radius, 1);
    EDIT_MATERIAL(stage->scene, stage->material, strands, 1);
    double first[WIDTH];
    for (int step = 0; step < 5; step++) {
        set_path(stage, POINTS(-5, 0, 0, 2, 0, 0, 4 + 0.37f * (float)step, 1.1f * (float)step, 0));
        canvas_render(&stage->canvas);
        for (int x = 20; x < 100; x++) {
            double middle;
            column_light(&stage->canvas, x, &middle);
            first[x] = step == 0 ? middle : first[x];
            assert_near(middle, first[x], 0.3);
        }
    }
}

static void animation_is_smooth_after_a_week(void **state)
{
    stage *stage = *state;
    set_path(stage, POINTS(-5, 0, 0, 5, 0, 0));
    EDIT_MATERIAL(stage->scene, stage->material, radius, 2);
    EDIT_MATERIAL(stage->scene, stage->material, speed, 1.37f);
    for (int frame = 0; frame < 4; frame++) {
        stage->canvas.view.time = WEEK + frame / 60.0;
        check_strands(stage, 0.6);
    }
}

static void changing_the_speed_keeps_the_phase_in_every_renderer(void **state)
{
    stage *stage = *state;
    set_path(stage, POINTS(-5, 0, 0, 5, 0, 0));
    EDIT_MATERIAL(stage->scene, stage->material, pulse, 0.8f);
    stage->canvas.view.time = 1000.3;
    canvas_render(&stage->canvas);
    uint8_t *before = canvas_snapshot(&stage->canvas);
    EDIT_MATERIAL(stage->scene, stage->material, speed, 4);
    canvas_render(&stage->canvas);
    assert_int_equal(canvas_differences(&stage->canvas, before, 1), 0);

    stage->canvas.view.time += 0.05;
    canvas_render(&stage->canvas);
    assert_true(canvas_differences(&stage->canvas, before, 50) > 100);

    canvas other = canvas_open(stage->scene, WIDTH, HEIGHT);
    other.view = stage->canvas.view;
    other.view.time += 0.2;
    canvas_render(&other);
    assert_int_equal(canvas_differences(&other, before, 1), 0);
    canvas_close(&other);
    free(before);
}

// The two zooms are so close that only a change of form or of detail could tell their pictures apart.
static void zooming_shows_no_pop(void **state)
{
    stage *stage = *state;
    set_path(stage, POINTS(-5, -2, -3, 0, -2, 0, 1, 2, 3, 5, 2, 0));
    EDIT_MATERIAL(stage->scene, stage->material, softness, 0.4f);
    uint64_t fewest = UINT64_MAX;
    uint64_t most = 0;
    for (uint32_t blend = TSZ_BEAM_BLEND_ADD; blend <= TSZ_BEAM_BLEND_ALPHA; blend++) {
        EDIT_MATERIAL(stage->scene, stage->material, blend, blend);
        for (int zoom = 6; zoom <= 28; zoom++) {
            canvas_look_2d(&stage->canvas, 0, 0, zoom * 0.9999);
            canvas_render(&stage->canvas);
            uint8_t *before = canvas_snapshot(&stage->canvas);
            canvas_look_2d(&stage->canvas, 0, 0, zoom * 1.0001);
            canvas_render(&stage->canvas);
            assert_int_equal(canvas_differences(&stage->canvas, before, 110), 0);
            double light = total_light(&stage->canvas);
            memcpy(stage->canvas.rgba, before, 4 * WIDTH * HEIGHT);
            assert_near(total_light(&stage->canvas), light, 0.02 * light);
            free(before);
            uint64_t triangles = canvas_stats(&stage->canvas).triangles;
            fewest = triangles < fewest ? triangles : fewest;
            most = triangles > most ? triangles : most;
        }
    }
    assert_true(most > 5 * fewest);
}

static void draw_navmesh_path(void *state, const float *xyz, uint32_t count)
{
    stage *stage = state;
    set_path(stage, xyz, count);
    double box[6];
    assert_ok(stage->scene, tsz_item_get_bounds(stage->scene, stage->beam, box, box + 3));
    double size = norm(minus(TRIPLE(box), TRIPLE(box + 3)));
    const double center[] = {(box[0] + box[3]) / 2, (box[1] + box[4]) / 2, (box[2] + box[5]) / 2};
    canvas_look_3d(&stage->canvas, (const double[]){center[0], center[1] + 2 * size, center[2] + 0.3 * size}, center,
                   30);
    EDIT_BEAM(stage->scene, stage->beam, thickness, (float)size / 10);
    canvas_render(&stage->canvas);
    double length = length_of(stage->scene, stage->beam);
    for (int step = 0; step <= 40; step++) {
        triple at = project(&stage->canvas, TRIPLE(frame_of(stage->scene, stage->beam, length * step / 40).position));
        assert_true(canvas_pixel(&stage->canvas, (int)at.x, (int)at.y)[0] > 128);
    }
    double pixels = project(&stage->canvas, TRIPLE(center)).z;
    double width = 0.025 * size * pixels;
    assert_true(total_light(&stage->canvas) < 1.2 * width * (length * pixels + width));
}

static void every_navmesh_path_is_drawn_from_end_to_end(void **state)
{
    stage *stage = *state;
    round_beam(stage->scene, stage->beam, 1, 0.6f);
    EDIT_MATERIAL(stage->scene, stage->material, radius, 0);
    EDIT_MATERIAL(stage->scene, stage->material, strands, 1);
    EDIT_MATERIAL(stage->scene, stage->material, width, 0.25f);
    for_each_navmesh_path(draw_navmesh_path, stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(one_to_eight_strands_wind_around_the_line_and_close_on_its_ends),
        STAGE_TEST(strands_follow_the_frames_in_perspective),
        STAGE_TEST(straight_legs_stay_on_the_path_at_any_corner_and_any_zoom),
        STAGE_TEST(a_tiny_leg_leaves_the_strands_undisturbed),
        STAGE_TEST(the_visible_range_shoots_a_beam_out_and_pulls_it_in),
        STAGE_TEST(a_long_beam_is_as_smooth_as_a_short_one_and_costs_what_is_seen),
        STAGE_TEST(a_beam_that_passes_the_eye_is_drawn_up_to_it),
        STAGE_TEST(a_far_world_draws_as_the_origin_does),
        STAGE_TEST(the_twist_does_not_swim_at_the_source_while_the_target_moves),
        STAGE_TEST(animation_is_smooth_after_a_week),
        STAGE_TEST(changing_the_speed_keeps_the_phase_in_every_renderer),
        STAGE_TEST(zooming_shows_no_pop),
        STAGE_TEST(every_navmesh_path_is_drawn_from_end_to_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
