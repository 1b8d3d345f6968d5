// What a frame of beams costs, by counting, and that the renderer's caches never change the picture.
#include "helpers.h"
#include "support/canvas.h"

enum { WIDTH = 128, HEIGHT = 96, CROWD = 500, MAX_POINTS = 8, CORNER_BYTES = 64, INSTANCE_BYTES = 68 };

typedef struct crowd {
    watched_memory watched;
    tsz_scene *scene;
    canvas canvas;
    tsz_beam_material materials[3];
    tsz_beam beams[CROWD];
    uint64_t seed;
} crowd;

static void scatter(crowd *crowd, tsz_beam beam, uint32_t count)
{
    float xyz[3 * MAX_POINTS] = {0};
    for (uint32_t i = 0; i < 3 * count; i++) {
        xyz[i] =
            (float)(i < 3 ? random_between(&crowd->seed, -5, 5) : xyz[i - 3] + random_between(&crowd->seed, -2, 2));
    }
    assert_ok(crowd->scene, tsz_beam_set_path(crowd->scene, beam, xyz, count));
}

static void open_crowd(crowd *crowd, size_t count)
{
    *crowd = (struct crowd){.seed = 5};
    spy = (gl_spy){0};
    crowd->scene = new_watched_scene(&crowd->watched);
    for (size_t i = 0; i < COUNT_OF(crowd->materials); i++) {
        crowd->materials[i] = add_plain_material(crowd->scene);
        EDIT_MATERIAL(crowd->scene, crowd->materials[i], intensity, 0.1f);
    }
    for (size_t i = 0; i < count; i++) {
        crowd->beams[i] = add_beam(crowd->scene, crowd->materials[i % 3], NULL, 0);
        scatter(crowd, crowd->beams[i], 4);
    }
    crowd->canvas = canvas_open(crowd->scene, WIDTH, HEIGHT);
    canvas_look_2d(&crowd->canvas, 0, 0, 5);
}

static void close_crowd(crowd *crowd)
{
    canvas_close(&crowd->canvas);
    tsz_scene_destroy(crowd->scene);
    assert_int_equal(crowd->watched.live_blocks, 0);
}

static tsz_renderer_stats draw(crowd *crowd)
{
    canvas_render(&crowd->canvas);
    return canvas_stats(&crowd->canvas);
}

static void assert_same_as_a_new_renderer(crowd *crowd)
{
    draw(crowd);
    canvas fresh = canvas_open(crowd->scene, WIDTH, HEIGHT);
    fresh.view = crowd->canvas.view;
    canvas_render(&fresh);
    assert_int_equal(canvas_differences(&fresh, crowd->canvas.rgba, 0), 0);
    canvas_close(&fresh);
}

static void beams_with_equal_materials_take_one_call(void **state)
{
    crowd *crowd = *state;
    open_crowd(crowd, CROWD);
    assert_int_equal(draw(crowd).draw_calls, 1);
    canvas_look_2d(&crowd->canvas, 0, 0, 30);
    assert_int_equal(draw(crowd).draw_calls, 1);
    EDIT_MATERIAL(crowd->scene, crowd->materials[1], strands, 3);
    assert_int_equal(draw(crowd).draw_calls, 2);
    crowd->canvas.view.flags = TSZ_VIEW_DEPTH_ONLY;
    assert_int_equal(draw(crowd).draw_calls, 2);
    crowd->canvas.view.hidden_kinds = 1 << TSZ_KIND_BEAM;
    assert_int_equal(draw(crowd).draw_calls, 0);
    crowd->canvas.view.hidden_kinds = 0;
    crowd->canvas.view.flags = 0;
    canvas_look_2d(&crowd->canvas, 100, 0, 5);
    assert_int_equal(draw(crowd).draw_calls, 0);
    close_crowd(crowd);
}

static void a_steady_frame_allocates_uploads_and_waits_for_nothing(void **state)
{
    crowd *crowd = *state;
    open_crowd(crowd, CROWD);
    draw(crowd);
    long allocations = crowd->watched.allocations;
    gl_spy before = spy;
    for (int frame = 1; frame < 4; frame++) {
        canvas_look_2d(&crowd->canvas, 0.1 * frame, 0, 5);
        crowd->canvas.view.time = frame;
        assert_int_equal(draw(crowd).uploaded_bytes, 0);
    }
    assert_int_equal(crowd->watched.allocations, allocations);
    assert_int_equal(spy.allocations, before.allocations);
    assert_int_equal(spy.waits, before.waits);
    close_crowd(crowd);
}

static void moving_every_beam_each_frame_allocates_and_waits_for_nothing(void **state)
{
    crowd *crowd = *state;
    open_crowd(crowd, CROWD);
    draw(crowd);
    long allocations = crowd->watched.allocations;
    long waits = spy.waits;
    for (int frame = 0; frame < 4; frame++) {
        for (size_t i = 0; i < CROWD; i++) {
            scatter(crowd, crowd->beams[i], 4);
        }
        assert_true(draw(crowd).uploaded_bytes <= CROWD * (2 * CORNER_BYTES + 3 * INSTANCE_BYTES));
    }
    assert_int_equal(crowd->watched.allocations, allocations);
    assert_int_equal(spy.waits, waits);
    close_crowd(crowd);
}

static void only_the_beam_that_changed_is_uploaded(void **state)
{
    crowd *crowd = *state;
    open_crowd(crowd, CROWD);
    tsz_beam beam = crowd->beams[CROWD / 3];
    draw(crowd);
    for (int frame = 0; frame < 20; frame++) {
        scatter(crowd, beam, 2 + (uint32_t)frame % 7);
        assert_true(draw(crowd).uploaded_bytes <= 16 * (CORNER_BYTES + INSTANCE_BYTES));
    }
    assert_same_as_a_new_renderer(crowd);
    close_crowd(crowd);
}

static void repeated_points_and_scaled_beams_draw_as_their_plain_paths_do(void **state)
{
    crowd *crowd = *state;
    uint8_t *plain = NULL;
    for (int way = 0; way < 3; way++) {
        open_crowd(crowd, 21);
        tsz_placement placement;
        tsz_placement_init(&placement, sizeof placement);
        placement.scale[0] = way == 2 ? 2 : 1;
        for (size_t i = 0; i < 21; i++) {
            float xyz[3 * 5];
            uint32_t count;
            assert_ok(crowd->scene, tsz_beam_get_path(crowd->scene, crowd->beams[i], xyz, 4, &count));
            if (way > 0 && i % 5 < 4) {
                memmove(xyz + 3 * (i % 5 + 1), xyz + 3 * (i % 5), 3 * (count++ - i % 5) * sizeof *xyz);
            }
            for (size_t point = 0; point < count; point++) {
                xyz[3 * point] /= placement.scale[0];
            }
            assert_ok(crowd->scene, tsz_beam_set_path(crowd->scene, crowd->beams[i], xyz, count));
            assert_ok(crowd->scene, tsz_item_set_placement(crowd->scene, crowd->beams[i], &placement));
        }
        draw(crowd);
        plain = plain ? plain : canvas_snapshot(&crowd->canvas);
        assert_int_equal(canvas_differences(&crowd->canvas, plain, 0), 0);
        close_crowd(crowd);
    }
    free(plain);
}

// The ends of every range, together: the draw must come back, with a bounded number of triangles.
static void extreme_numbers_draw_without_harm(void **state)
{
    static const float sizes[] = {0, 1e-30f, 1e-6f, 1, 1e6f};
    crowd *crowd = *state;
    open_crowd(crowd, 1);
    tsz_scene *scene = crowd->scene;
    for (int round = 0; round < 60; round++) {
        float picks[8];
        for (size_t i = 0; i < COUNT_OF(picks); i++) {
            picks[i] = sizes[random_next(&crowd->seed) % COUNT_OF(sizes)];
        }
        EDIT_MATERIAL(scene, crowd->materials[0], radius, picks[0]);
        EDIT_MATERIAL(scene, crowd->materials[0], width, fminf(picks[1], 1));
        EDIT_MATERIAL(scene, crowd->materials[0], taper, picks[2]);
        EDIT_MATERIAL(scene, crowd->materials[0], reference_length, fmaxf(picks[3], 2e-6f));
        EDIT_BEAM(scene, crowd->beams[0], thickness, fminf(picks[4], 1));
        round_beam(scene, crowd->beams[0], picks[5], picks[6]);
        float far = 1e3f * picks[7];
        assert_ok(scene,
                  tsz_beam_set_path(scene, crowd->beams[0], POINTS(-far, 0, 0, 0, 0, 0, far, far, 0, 0, 0, far)));
        if (round % 2) {
            canvas_look_3d(&crowd->canvas, (const double[]){0, 0, 1}, (const double[]){0, 0, 0}, 60);
        } else {
            canvas_look_2d(&crowd->canvas, 0, 0, 5);
        }
        // Triangles are only counted here, so none need be filled.
        crowd->canvas.gl->Enable(GL_SCISSOR_TEST);
        crowd->canvas.gl->Scissor(0, 0, 0, 0);
        assert_in_range(draw(crowd).triangles, 0, 1000000);
        crowd->canvas.gl->Disable(GL_SCISSOR_TEST);
    }
    close_crowd(crowd);
}

static void edit_at_random(crowd *crowd, size_t count)
{
    tsz_scene *scene = crowd->scene;
    tsz_beam *beam = &crowd->beams[random_next(&crowd->seed) % count];
    tsz_beam_material material = crowd->materials[random_next(&crowd->seed) % 3];
    float amount = (float)random_between(&crowd->seed, 0, 1);
    tsz_placement placement = {.struct_size = sizeof placement};
    assert_ok(scene, tsz_item_get_placement(scene, *beam, &placement));
    switch (random_next(&crowd->seed) % 12) {
    case 0:
        assert_ok(scene, tsz_object_destroy(scene, *beam));
        *beam = add_beam(scene, amount < 0.3f ? 0 : material, NULL, 0);
        break;
    case 1:
        EDIT_BEAM(scene, *beam, material, material);
        break;
    case 2:
        EDIT_BEAM(scene, *beam, corner_radius, amount);
        break;
    case 3:
        EDIT_BEAM(scene, *beam, thickness, 6 * amount);
        break;
    case 4:
        EDIT_MATERIAL(scene, material, blend, amount < 0.5f);
        break;
    case 5:
        placement.rotation[2] = 360 * amount;
        placement.order = amount < 0.5f;
        placement.visible = amount < 0.8f;
        assert_ok(scene, tsz_item_set_placement(scene, *beam, &placement));
        break;
    case 6:
        move_beam(scene, *beam, 20 * amount, 0, 0);
        break;
    default:
        scatter(crowd, *beam, random_next(&crowd->seed) % (MAX_POINTS + 1));
    }
}

static void any_run_of_edits_draws_as_a_new_renderer_would(void **state)
{
    crowd *crowd = *state;
    for (size_t count = 1; count <= 36; count *= 6) {
        open_crowd(crowd, count);
        spy.max_texture_size = 128;
        for (int round = 0; round < 8; round++) {
            for (int frame = 0; frame < 25; frame++) {
                edit_at_random(crowd, count);
                edit_at_random(crowd, count);
                canvas_draw(&crowd->canvas);
            }
            crowd->canvas.view.last_order = round % 3;
            assert_same_as_a_new_renderer(crowd);
        }
        close_crowd(crowd);
    }
}

// A renderer that has drawn before culls resting beams in blocks, and a new one each beam alone.
static void a_camera_that_pans_over_resting_beams_misses_none(void **state)
{
    enum { GROUP = 64, APART = 60 };
    crowd *crowd = *state;
    open_crowd(crowd, CROWD);
    for (int i = 0; i < CROWD; i++) {
        int group = (i + 4) / GROUP; // the first handles are the materials'
        move_beam(crowd->scene, crowd->beams[i], APART * group, 0, 0);
    }
    EDIT_BEAM(crowd->scene, crowd->beams[2 * GROUP], lift, 40);
    EDIT_BEAM(crowd->scene, crowd->beams[3 * GROUP], thickness, 150);
    static const double places[][2] = {{APART, 0}, {2 * APART, 40}, {3 * APART, 48}, {4 * APART + 15, 0}, {-APART, 0}};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        draw(crowd);
        if (places[i][0] < 0) {
            move_beam(crowd->scene, crowd->beams[CROWD - 1], places[i][0], 0, 0);
        }
        canvas_look_2d(&crowd->canvas, places[i][0], places[i][1], 5);
        assert_same_as_a_new_renderer(crowd);
        assert_true(canvas_stats(&crowd->canvas).triangles > 0);
    }
    close_crowd(crowd);
}

static void resting_beams_are_chosen_again_only_when_the_camera_leaves_its_margin(void **state)
{
    enum { STEPS = 84 };
    crowd *crowd = *state;
    open_crowd(crowd, CROWD);
    for (int perspective = 0; perspective <= 1; perspective++) {
        int uploads = 0;
        for (int step = 0; step < STEPS; step++) {
            // The view's edge crosses the crowd, by about a pixel in each step.
            double x = 9 + 0.2 * step;
            canvas_look_2d(&crowd->canvas, x, 0, 5);
            if (perspective) {
                canvas_look_3d(&crowd->canvas, (const double[]){x, 0, 200}, (const double[]){x, 0, 0}, 5.5);
            }
            uploads += draw(crowd).uploaded_bytes > 0;
            if (step % 12 == 11) {
                assert_same_as_a_new_renderer(crowd);
            }
        }
        assert_in_range(uploads, 1, 4);
    }
    close_crowd(crowd);
}

static void a_camera_that_turns_and_flies_misses_no_beam(void **state)
{
    crowd *crowd = *state;
    open_crowd(crowd, 60);
    canvas_clear(&crowd->canvas);
    canvas_read(&crowd->canvas);
    int dark = crowd->canvas.rgba[0];
    for (int step = 0; step < 90; step++) {
        // It turns on the spot, then moves sideways, and then backs away.
        double eye[3] = {0.03 * fmax(step - 30, 0), 0, 6 + 0.1 * fmax(step - 60, 0)};
        const double target[3] = {eye[0] + 0.02 * fmin(step, 30), 0, eye[2] - 1};
        canvas_look_3d(&crowd->canvas, eye, target, 40);
        draw(crowd);
        if (step % 6 == 5) {
            // The LOD may differ by a fraction of a pixel, which leaves no pixel of a strand's middle dark.
            canvas fresh = canvas_open(crowd->scene, WIDTH, HEIGHT);
            fresh.view = crowd->canvas.view;
            canvas_render(&fresh);
            for (size_t at = 0; at < 4 * WIDTH * HEIGHT; at += 4) {
                assert_true(fresh.rgba[at] < dark + 20 || crowd->canvas.rgba[at] > dark);
            }
            canvas_close(&fresh);
        }
    }
    close_crowd(crowd);
}

static void a_warm_up_links_all_that_any_camera_needs(void **state)
{
    crowd *crowd = *state;
    open_crowd(crowd, 12);
    EDIT_MATERIAL(crowd->scene, crowd->materials[1], glow, 0.5f);
    EDIT_MATERIAL(crowd->scene, crowd->materials[2], radius, 0);
    add_beam(crowd->scene, 0, POINTS(0, 0, 0, 1, 0, 0, 1, 0, 4));
    assert_int_equal(tsz_renderer_warm_up(crowd->canvas.renderer, &crowd->canvas.view), TSZ_OK);
    long programs = spy.programs;
    assert_in_range(programs, 4, 10);
    uint32_t most_calls = 0;
    for (int step = 0; step < 10; step++) {
        canvas_look_3d(&crowd->canvas, (const double[]){0, 0, 1 << step}, (const double[]){0, 0, 0}, 20);
        uint32_t calls = draw(crowd).draw_calls;
        most_calls = calls > most_calls ? calls : most_calls;
    }
    assert_true(most_calls > 5);
    assert_int_equal(spy.programs, programs);
    close_crowd(crowd);
}

static void a_draw_recovers_from_each_allocation_that_fails(void **state)
{
    crowd *crowd = *state;
    open_crowd(crowd, 12);
    EDIT_BEAM(crowd->scene, crowd->beams[0], thickness, 8);
    draw(crowd);
    uint8_t *expected = canvas_snapshot(&crowd->canvas);
    long *const counters[][2] = {{&crowd->watched.allocations, &crowd->watched.fail_at},
                                 {&spy.allocations, &spy.fail_at}};
    for (size_t kind = 0; kind < COUNT_OF(counters); kind++) {
        tsz_status status = TSZ_OUT_OF_MEMORY;
        long tried = 0;
        while (status != TSZ_OK) {
            assert_int_equal(status, TSZ_OUT_OF_MEMORY);
            tsz_renderer_destroy(crowd->canvas.renderer);
            tsz_renderer_desc desc = {.struct_size = sizeof desc, .gl_loader = spy_loader};
            assert_ok(crowd->scene, tsz_renderer_create(crowd->scene, &desc, &crowd->canvas.renderer));
            *counters[kind][1] = *counters[kind][0] + ++tried;
            status = tsz_renderer_draw(crowd->canvas.renderer, &crowd->canvas.view);
            *counters[kind][1] = 0;
            draw(crowd);
            assert_int_equal(canvas_differences(&crowd->canvas, expected, 0), 0);
        }
        assert_true(tried > 3);
    }
    free(expected);
    close_crowd(crowd);
}

int main(void)
{
    static crowd shared;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(beams_with_equal_materials_take_one_call, &shared),
        cmocka_unit_test_prestate(a_steady_frame_allocates_uploads_and_waits_for_nothing, &shared),
        cmocka_unit_test_prestate(moving_every_beam_each_frame_allocates_and_waits_for_nothing, &shared),
        cmocka_unit_test_prestate(only_the_beam_that_changed_is_uploaded, &shared),
        cmocka_unit_test_prestate(repeated_points_and_scaled_beams_draw_as_their_plain_paths_do, &shared),
        cmocka_unit_test_prestate(extreme_numbers_draw_without_harm, &shared),
        cmocka_unit_test_prestate(any_run_of_edits_draws_as_a_new_renderer_would, &shared),
        cmocka_unit_test_prestate(a_camera_that_pans_over_resting_beams_misses_none, &shared),
        cmocka_unit_test_prestate(resting_beams_are_chosen_again_only_when_the_camera_leaves_its_margin, &shared),
        cmocka_unit_test_prestate(a_camera_that_turns_and_flies_misses_no_beam, &shared),
        cmocka_unit_test_prestate(a_warm_up_links_all_that_any_camera_needs, &shared),
        cmocka_unit_test_prestate(a_draw_recovers_from_each_allocation_that_fails, &shared),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
