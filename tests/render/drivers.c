// What other drivers and targets would show, and Mesa's usual ones hide.
#include <math.h>
#include <string.h>

#include "base/owner.h"
#include "support/canvas.h"

enum { SIZE = 96, PIXELS = SIZE * SIZE };

static int set_up(void **state)
{
    static canvas made;
    tsz_scene *scene = new_scene();
    load_everything(scene);
    add_sorted_content(scene);
    spy = (gl_spy){0};
    made = canvas_open(scene, SIZE, SIZE);
    *state = &made;
    return 0;
}

static int tear_down(void **state)
{
    canvas *made = *state;
    canvas_close(made);
    tsz_scene_destroy(made->scene);
    return 0;
}

static void assert_draw_fails(const canvas *canvas, tsz_status status, const char *words)
{
    assert_int_equal(tsz_renderer_draw(canvas->renderer, &canvas->view), status);
    assert_non_null(strstr(tsz_renderer_get_error(canvas->renderer), words));
}

static void a_viewport_that_gl_would_shrink_is_refused(void **state)
{
    canvas *canvas = *state;
    GLint most[2];
    canvas->gl->GetIntegerv(GL_MAX_VIEWPORT_DIMS, most);
    for (int axis = 0; axis < 2; axis++) {
        canvas->view.viewport[2 + axis] = most[axis] + 1;
        assert_draw_fails(canvas, TSZ_OVER_LIMIT, "driver's limit");
        canvas->view.viewport[2 + axis] = SIZE;
    }
}

static long framebuffers_of_a_frame(canvas *canvas)
{
    long before = spy.framebuffers;
    canvas_render(canvas);
    return spy.framebuffers - before;
}

static void a_draw_makes_framebuffers_once_at_most(void **state)
{
    canvas *canvas = *state;
    // The host's texture, and within that the map's and the translucent shadow's.
    headless_target other;
    assert_true(headless_target_open(canvas->gl, &other, SIZE, SIZE, GL_RGBA8));
    canvas_look_2d(canvas, 0, 16, 2);
    canvas->view.hidden_kinds = 0;
    canvas->view.color_texture = other.color;
    assert_int_equal(framebuffers_of_a_frame(canvas), 1);
    headless_target_close(canvas->gl, &other);
}

// The shape's translucent shadow goes through a texture of the viewport's size where it can.
static void nothing_is_drawn_into_that_is_larger_than_a_renderbuffer(void **state)
{
    canvas *canvas = *state;
    canvas->view.hidden_kinds = ~(1u << TSZ_KIND_SHAPE);
    spy.max_renderbuffer_size = 512;
    canvas->view.viewport[2] = 513;
    assert_int_equal(framebuffers_of_a_frame(canvas), 0);
    canvas->view.viewport[2]--;
    assert_int_equal(framebuffers_of_a_frame(canvas), 1);
}

static void gl_is_asked_nothing_once_a_draw_has_drawn(void **state)
{
    canvas *canvas = *state;
    canvas_render(canvas);
    for (uint32_t flags = 0; flags <= TSZ_VIEW_NO_RESTORE; flags += TSZ_VIEW_NO_RESTORE) {
        canvas->view.flags = flags;
        spy.has_drawn = false;
        spy.late_queries = 0;
        canvas_render(canvas);
        assert_true(spy.has_drawn);
        assert_int_equal(spy.late_queries, 0);
    }
}

static void a_renderer_keeps_within_its_limit_on_gl_memory(void **state)
{
    canvas *canvas = *state;
    canvas_render(canvas);
    const uint64_t needed = canvas_stats(canvas).gpu_bytes;
    tsz_renderer_desc desc;
    tsz_renderer_desc_init(&desc, sizeof desc);
    for (uint64_t share = 1; share <= 8; share *= 2) {
        desc.gpu_memory_limit = needed * 2 / share / share;
        tsz_renderer_destroy(canvas->renderer);
        assert_ok(canvas->scene, tsz_renderer_create(canvas->scene, &desc, &canvas->renderer));
        if (share == 1) {
            canvas_draw(canvas);
        } else {
            assert_draw_fails(canvas, TSZ_OUT_OF_MEMORY, "gpu_memory_limit");
        }
        assert_true(canvas_stats(canvas).gpu_bytes <= desc.gpu_memory_limit);
    }
}

static void a_texture_is_not_read_while_it_is_drawn_into(void **state)
{
    canvas *canvas = *state;
    tsz_image grass;
    assert_ok(canvas->scene, tsz_scene_find(canvas->scene, TSZ_KIND_IMAGE, "grass", &grass));
    canvas->view.color_texture = canvas->target.color;
    canvas->view.depth_texture = canvas->target.depth;
    for (int depth = 0; depth < 2; depth++) {
        GLuint texture = depth ? canvas->target.depth : canvas->target.color;
        assert_int_equal(tsz_renderer_bind_texture(canvas->renderer, grass, texture, 0), TSZ_OK);
        assert_draw_fails(canvas, TSZ_BAD_ARGUMENT, "while the view draws into it");
    }
}

static void a_draw_without_the_restore_leaves_no_texture_sampler_or_buffer_bound(void **state)
{
    static const GLenum bindings[] = {GL_SAMPLER_BINDING, GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_2D_ARRAY,
                                      GL_ARRAY_BUFFER_BINDING};
    canvas *canvas = *state;
    canvas->view.flags = TSZ_VIEW_NO_RESTORE;
    canvas_draw(canvas);
    for (GLenum unit = 16; unit-- > 0;) {
        canvas->gl->ActiveTexture(GL_TEXTURE0 + unit);
        for (size_t i = 0; i < COUNT_OF(bindings); i++) {
            GLint name;
            canvas->gl->GetIntegerv(bindings[i], &name);
            assert_int_equal(name, 0);
        }
    }
}

// ---- Float targets, which clamp nothing: one NaN in a host's bloom blackens a whole block ----

static GLuint float_framebuffer(const GladGLContext *gl, int samples, GLuint *color)
{
    GLuint framebuffer;
    gl->GenFramebuffers(1, &framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl->GenRenderbuffers(1, color);
    gl->BindRenderbuffer(GL_RENDERBUFFER, *color);
    gl->RenderbufferStorageMultisample(GL_RENDERBUFFER, samples, GL_RGBA16F, SIZE, SIZE);
    gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, *color);
    assert_int_equal(gl->CheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_COMPLETE);
    return framebuffer;
}

// Returns how many pixels have colour.
static int assert_light_is_real(const GladGLContext *gl, const GLuint framebuffers[2], int view)
{
    static float rgba[PIXELS][4];
    const float rounding = 1e-4f;
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffers[1]);
    gl->BlitFramebuffer(0, 0, SIZE, SIZE, 0, 0, SIZE, SIZE, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    gl->BindFramebuffer(GL_FRAMEBUFFER, framebuffers[1]);
    gl->ReadPixels(0, 0, SIZE, SIZE, GL_RGBA, GL_FLOAT, rgba);
    int lit = 0;
    for (int i = 0; i < PIXELS; i++) {
        for (int channel = 0; channel < 4; channel++) {
            float value = rgba[i][channel];
            if (!(value > -rounding && value < (channel == 3 ? 1.001f : 1000))) {
                fail_msg("view %d: channel %d at %d, %d is %g", view, channel, i % SIZE, i / SIZE, value);
            }
        }
        lit += rgba[i][0] + rgba[i][1] + rgba[i][2] > 0;
    }
    return lit;
}

// From afar, from among the items, and along the planes that they lie in.
static void look_from_anywhere(canvas *canvas, uint64_t *random, int view, double height)
{
    double reach = exp2(random_between(random, 2, 9));
    double eye[3];
    double target[3];
    for (int axis = 0; axis < 3; axis++) {
        bool level = view % 5 == axis;
        target[axis] = (axis == 1 ? height : 0) + (level ? 0 : random_between(random, -6, 6));
        eye[axis] =
            target[axis] + (level ? random_between(random, -0.01, 0.01) : random_between(random, -reach, reach));
    }
    canvas_look_3d(canvas, eye, target, 50);
}

static void draw_into_floats(tsz_scene *scene, double height)
{
    enum { VIEWS = 40 };
    canvas canvas = canvas_open(scene, SIZE, SIZE);
    const GladGLContext *gl = canvas.gl;
    GLuint colors[2];
    const GLuint framebuffers[2] = {float_framebuffer(gl, 4, &colors[0]), float_framebuffer(gl, 0, &colors[1])};
    uint64_t random = 1;
    int lit = 0;
    for (int view = 0; view < VIEWS; view++) {
        look_from_anywhere(&canvas, &random, view, height);
        canvas.view.time = random_between(&random, 0, 10);
        gl->BindFramebuffer(GL_FRAMEBUFFER, framebuffers[0]);
        framebuffer_clear(gl, (float[4]){0});
        assert_int_equal(tsz_renderer_draw(canvas.renderer, &canvas.view), TSZ_OK);
        lit += assert_light_is_real(gl, framebuffers, view);
    }
    assert_true(lit > VIEWS * PIXELS / 1000);
    gl->DeleteFramebuffers(2, framebuffers);
    gl->DeleteRenderbuffers(2, colors);
    canvas_close(&canvas);
}

static void a_multisampled_float_target_gets_no_nan_and_no_negative_light(void **state)
{
    draw_into_floats(((canvas *)*state)->scene, 12);
}

// With multisampling a pixel's centre may lie outside its triangle, where a gradient would run on past its end.
static void short_thin_and_folded_beams_give_no_nan_and_no_negative_light(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    assert_ok(
        scene,
        load_text(scene,
                  "{\"materials\": {\"fading\": {\"blend\": \"alpha\", \"colors\": [\"#0000ff00\", \"#ffff00\"]}},"
                  " \"items\": ["
                  "{\"type\": \"beam\", \"material\": \"fading\", \"points\": [[2, 1, 0], [2.4, 1, 0.3]]},"
                  "{\"type\": \"beam\", \"material\": \"fading\", \"points\": [[-6, 0], [1, 0], [-3, 0]]},"
                  "{\"type\": \"beam\", \"points\": [[0, 3], [4, 3]], \"colors\": [\"#ff0000\", \"#00ffff\"]},"
                  "{\"type\": \"beam\", \"points\": [[0, -3], [4, -3]], \"width\": 0, \"radius\": 0}]}",
                  NULL));
    draw_into_floats(scene, 0);
    tsz_scene_destroy(scene);
}

#define WITH_EVERYTHING(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(int argc, char **argv)
{
    (void)argv;
    const struct CMUnitTest tests[] = {
        WITH_EVERYTHING(a_viewport_that_gl_would_shrink_is_refused),
        WITH_EVERYTHING(gl_is_asked_nothing_once_a_draw_has_drawn),
        WITH_EVERYTHING(a_renderer_keeps_within_its_limit_on_gl_memory),
        WITH_EVERYTHING(a_draw_makes_framebuffers_once_at_most),
        WITH_EVERYTHING(nothing_is_drawn_into_that_is_larger_than_a_renderbuffer),
        WITH_EVERYTHING(a_texture_is_not_read_while_it_is_drawn_into),
        cmocka_unit_test(short_thin_and_folded_beams_give_no_nan_and_no_negative_light),
        WITH_EVERYTHING(a_draw_without_the_restore_leaves_no_texture_sampler_or_buffer_bound),
    };
    const struct CMUnitTest exhaustive[] = {
        WITH_EVERYTHING(a_multisampled_float_target_gets_no_nan_and_no_negative_light),
    };
    return argc > 1 ? cmocka_run_group_tests(exhaustive, NULL, NULL) : cmocka_run_group_tests(tests, NULL, NULL);
}
