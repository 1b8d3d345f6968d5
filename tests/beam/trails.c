// Widths, colour stops, bands, trails and the fade into the host's depth, in pictures.
#include "pictures.h"

enum { MIDDLE_ROW = HEIGHT / 2 };

static void make_line(stage *stage, uint32_t style, float width)
{
    EDIT_MATERIAL(stage->scene, stage->material, strands, 1);
    EDIT_MATERIAL(stage->scene, stage->material, radius, 0);
    EDIT_MATERIAL(stage->scene, stage->material, style, style);
    EDIT_MATERIAL(stage->scene, stage->material, width, width);
}

static void widths_run_straight_from_stop_to_stop_in_every_form(void **state)
{
    static const struct {
        uint32_t style;
        float width;
        float radius;
    } forms[] = {{TSZ_BEAM_STYLE_RIBBON, 0.1f, 0.001f},
                 {TSZ_BEAM_STYLE_RIBBON, 1, 0},
                 {TSZ_BEAM_STYLE_FLAT, 1, 0},
                 {TSZ_BEAM_STYLE_TUBE, 1, 0}};
    stage *stage = *state;
    set_path(stage, POINTS(-5, 0, 0, 5, 0, 0));
    assert_ok(stage->scene, tsz_beam_set_widths(stage->scene, stage->beam, (float[]){1, 2, 0}, 3));
    assert_ok(stage->scene, tsz_beam_set_sides(stage->scene, stage->beam, POINTS(0, 1, 0)));
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        make_line(stage, forms[i].style, forms[i].width);
        EDIT_MATERIAL(stage->scene, stage->material, radius, forms[i].radius);
        EDIT_MATERIAL(stage->scene, stage->material, blend, TSZ_BEAM_BLEND_ALPHA);
        canvas_render(&stage->canvas);
        for (int x = 20; x < WIDTH - 24; x++) {
            const double share = (x + 0.5 - 16) / 160;
            double covered = 0;
            for (int y = 0; y < HEIGHT; y++) {
                covered += canvas_pixel(&stage->canvas, x, y)[3] / 255.0;
            }
            assert_near(covered, 16 * forms[i].width * fmin(1 + 2 * share, 4 - 4 * share), 0.1 + 0.6 * forms[i].width);
        }
    }
}

static void colour_stops_lie_where_they_are_put(void **state)
{
    stage *stage = *state;
    const tsz_beam_stop stops[] = {
        {0.2f, {1, 0, 0, 1}}, {0.3f, {0, 0, 0, 1}}, {0.3f, {0.5f, 0, 0, 1}}, {0.9f, {1, 0, 0, 1}}};
    make_line(stage, TSZ_BEAM_STYLE_RIBBON, 1);
    set_path(stage, POINTS(-5, 0, 0, 5, 0, 0));
    assert_ok(stage->scene, tsz_beam_material_set_gradient(stage->scene, stage->material, stops, 4));
    canvas_render(&stage->canvas);
    for (int x = 16; x < WIDTH - 16; x++) {
        const double share = (x + 0.5 - 16) / 160;
        const double red = share < 0.3 ? 3 - 10 * share : 0.5 + (share - 0.3) / 1.2;
        assert_near(canvas_pixel(&stage->canvas, x, MIDDLE_ROW)[0], 255 * fmin(red, 1), 2);
    }
}

static void a_band_keeps_the_side_that_it_was_given(void **state)
{
    stage *stage = *state;
    make_line(stage, TSZ_BEAM_STYLE_FLAT, 4);
    // Half of it lies along the line, and some of it toward the camera.
    const tsz_beam_point points[] = {{0, {-3, 0, 0}, {2, 2, 1}}, {1, .position = {3, 0, 0}}};
    assert_ok(stage->scene, tsz_beam_add_points(stage->scene, stage->beam, points, 2));
    canvas_render(&stage->canvas);
    assert_near(column_light(&stage->canvas, WIDTH / 2, NULL), 16 * 4 * 2 / 3.0, 0.3);
    const triple tip = project(&stage->canvas, (triple){4, 1.2, 0});
    assert_int_equal(canvas_pixel(&stage->canvas, (int)tip.x, (int)tip.y)[0], 255);
    assert_int_equal(canvas_pixel(&stage->canvas, (int)tip.x, HEIGHT - (int)tip.y)[0], 0);
}

static tsz_beam_point wander(int frame)
{
    const float angle = 0.13f * (float)frame;
    return (tsz_beam_point){frame, .position = {0.5f * (float)frame, 2 * sinf(angle), cosf(1.7f * angle)}};
}

static void advance(stage *stage, int frame, double lifetime, bool oriented)
{
    tsz_beam_point point = wander(frame);
    point.side[1] = oriented ? 1 : 0;
    point.side[2] = oriented ? sinf(0.3f * (float)frame) : 0;
    assert_ok(stage->scene, tsz_beam_add_points(stage->scene, stage->beam, &point, 1));
    assert_ok(stage->scene, tsz_beam_expire_points(stage->scene, stage->beam, frame - lifetime));
}

static void a_trail_is_drawn_as_its_path_would_be(void **state)
{
    stage *stage = *state;
    for (uint32_t frames = 0; frames < 2; frames++) {
        EDIT_BEAM(stage->scene, stage->beam, frames, frames);
        set_path(stage, NULL, 0);
        canvas_look_2d(&stage->canvas, 5, 0, 16);
        for (int frame = 0; frame < 20; frame++) {
            advance(stage, frame, 99, false);
        }
        canvas_render(&stage->canvas);
        assert_true(total_light(&stage->canvas) > 300);
        uint8_t *trail = canvas_snapshot(&stage->canvas);
        float xyz[3 * 20];
        uint32_t count;
        assert_ok(stage->scene, tsz_beam_get_path(stage->scene, stage->beam, xyz, 20, &count));
        set_path(stage, xyz, count);
        canvas_render(&stage->canvas);
        assert_int_equal(canvas_differences(&stage->canvas, trail, 8), 0);
        free(trail);
    }
}

// Short trails are copied whole, and long ones at their ends. Both are rearranged several times on the way.
static void a_trail_stays_in_the_world_while_its_ends_move(void **state)
{
    static const double lifetimes[] = {50.5, 90.5, 90.5};
    stage *stage = *state;
    for (size_t i = 0; i < COUNT_OF(lifetimes); i++) {
        set_path(stage, NULL, 0);
        for (int frame = 0; frame < 330; frame++) {
            advance(stage, frame, lifetimes[i], i == 2);
            uint8_t *before = canvas_snapshot(&stage->canvas);
            canvas_render(&stage->canvas);
            if (frame > 60) {
                assert_true(total_light(&stage->canvas) > 300);
                assert_int_equal(canvas_differences(&stage->canvas, before, 100), 0);
            }
            if (frame % 10 == 0) {
                canvas_look_2d(&stage->canvas, 0.5 * frame - 10, 0, 16);
                canvas_render(&stage->canvas);
            }
            free(before);
        }
        // At the tail, a new renderer agrees with the one that has followed every change.
        canvas_look_2d(&stage->canvas, 0.5 * (329 - lifetimes[i]), 0, 16);
        canvas_render(&stage->canvas);
        assert_true(column_light(&stage->canvas, WIDTH / 2 - 6, NULL) == 0 &&
                    column_light(&stage->canvas, WIDTH / 2 + 4, NULL) > 1);
        canvas fresh = canvas_open(stage->scene, WIDTH, HEIGHT);
        fresh.view = stage->canvas.view;
        canvas_render(&fresh);
        assert_int_equal(canvas_differences(&fresh, stage->canvas.rgba, 100), 0);
        canvas_close(&fresh);
    }
}

static void a_longer_trail_uploads_no_more(void **state)
{
    stage *stage = *state;
    for (int points = 200; points <= 20000; points *= 100) {
        set_path(stage, NULL, 0);
        for (int frame = 0; frame < points + 20; frame++) {
            advance(stage, frame, points, true);
            if (frame >= points) {
                canvas_look_2d(&stage->canvas, 0.5 * frame, 0, 16);
                canvas_render(&stage->canvas);
                assert_in_range(canvas_stats(&stage->canvas).uploaded_bytes, 1, frame > points ? 4000 : UINT32_MAX);
            }
        }
    }
}

// The line runs from 0.75 in front of a wall to 0.25 behind it.
static void strands_fade_softly_into_the_depth_that_a_view_supplies(void **state)
{
    static const uint32_t flag_sets[] = {0, TSZ_VIEW_REVERSED_Z};
    stage *stage = *state;
    const GladGLContext *gl = stage->canvas.gl;
    make_line(stage, TSZ_BEAM_STYLE_RIBBON, 0.3f);
    EDIT_MATERIAL(stage->scene, stage->material, depth_fade, 0.5f);
    set_path(stage, POINTS(-5, 0, 0.75f, 5, 0, -0.25f));
    GLuint texture;
    gl->GenTextures(1, &texture);
    for (size_t i = 0; i < COUNT_OF(flag_sets); i++) {
        tsz_view *view = &stage->canvas.view;
        view->flags = flag_sets[i];
        view->scene_depth = texture;
        canvas_look_3d(&stage->canvas, (double[]){0, 0, 10}, (double[]){0, 0, 0}, 45);
        const float wall = 0.5f + 0.5f * (view->projection[14] - 10 * view->projection[10]) / 10;
        gl->BindTexture(GL_TEXTURE_2D, texture);
        gl->TexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, 1, 1, 0, GL_DEPTH_COMPONENT, GL_FLOAT, &wall);
        canvas_render(&stage->canvas);
        for (int step = 1; step < 20; step++) {
            const triple place = {-5 + 0.5 * step, 0, 0.75 - 0.05 * step};
            const double share = fmin(fmax(place.z / 0.5, 0), 1);
            assert_near(canvas_pixel(&stage->canvas, (int)project(&stage->canvas, place).x, MIDDLE_ROW)[0],
                        255 * share * share * (3 - 2 * share), 5);
        }
    }
    gl->DeleteTextures(1, &texture);
    assert_int_equal(tsz_renderer_draw(stage->canvas.renderer, &stage->canvas.view), TSZ_BAD_ARGUMENT);
    assert_non_null(strstr(tsz_renderer_get_error(stage->canvas.renderer), "scene_depth"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(widths_run_straight_from_stop_to_stop_in_every_form),
        STAGE_TEST(colour_stops_lie_where_they_are_put),
        STAGE_TEST(a_band_keeps_the_side_that_it_was_given),
        STAGE_TEST(a_trail_is_drawn_as_its_path_would_be),
        STAGE_TEST(a_trail_stays_in_the_world_while_its_ends_move),
        STAGE_TEST(a_longer_trail_uploads_no_more),
        STAGE_TEST(strands_fade_softly_into_the_depth_that_a_view_supplies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
