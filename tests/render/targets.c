// The host's conventions and targets. Each picture is compared with a plain one of the same scene, or with a formula.
#include <math.h>
#include <string.h>

#include "support/canvas.h"

enum { WIDTH = 128, HEIGHT = 96, PIXELS = WIDTH * HEIGHT };

typedef struct fixture {
    canvas canvas;
    uint8_t *plain;
} fixture;

static int set_up(void **state)
{
    static fixture made;
    tsz_scene *scene = new_scene();
    load_everything(scene);
    made.canvas = canvas_open(scene, WIDTH, HEIGHT);
    canvas_render(&made.canvas);
    canvas_save(&made.canvas, "everything");
    made.plain = canvas_snapshot(&made.canvas);
    *state = &made;
    return 0;
}

static int tear_down(void **state)
{
    fixture *made = *state;
    canvas_close(&made->canvas);
    tsz_scene_destroy(made->canvas.scene);
    free(made->plain);
    return 0;
}

static void render_with(canvas *canvas, uint32_t flags)
{
    canvas->view.flags = flags;
    assert_ok(canvas->scene, tsz_scene_aim_view(canvas->scene, NULL, &canvas->view));
    canvas_render(canvas);
}

// A pixel whose middle lies on an edge goes to the other side when y is flipped.
static void a_flipped_target_has_the_picture_upside_down(void **state)
{
    fixture *f = *state;
    static uint8_t flipped[PIXELS * 4];
    for (size_t y = 0; y < HEIGHT; y++) {
        memcpy(flipped + y * WIDTH * 4, f->plain + (HEIGHT - 1 - y) * WIDTH * 4, WIDTH * 4);
    }
    render_with(&f->canvas, TSZ_VIEW_FLIP_Y);
    assert_in_range(canvas_differences(&f->canvas, flipped, 4), 0, PIXELS / 500);
}

static void every_depth_convention_hides_the_same_things(void **state)
{
    fixture *f = *state;
    for (uint32_t flags = 0; flags < 4; flags++) {
        render_with(&f->canvas, (flags & 1 ? TSZ_VIEW_REVERSED_Z : 0) | (flags & 2 ? TSZ_VIEW_DEPTH_ZERO_TO_ONE : 0));
        assert_in_range(canvas_differences(&f->canvas, f->plain, 2), 0, 4);
    }
    // Without a depth buffer, the part of the diving beam that is under the ground shows too.
    f->canvas.gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_TEXTURE_2D, 0, 0);
    render_with(&f->canvas, 0);
    assert_in_range(canvas_differences(&f->canvas, f->plain, 2), 20, PIXELS / 10);
}

static void a_multisampled_target_differs_only_along_edges(void **state)
{
    fixture *f = *state;
    const GladGLContext *gl = f->canvas.gl;
    GLuint buffers[2];
    GLuint sampled;
    gl->GenFramebuffers(1, &sampled);
    gl->BindFramebuffer(GL_FRAMEBUFFER, sampled);
    gl->GenRenderbuffers(2, buffers);
    for (int i = 0; i < 2; i++) {
        gl->BindRenderbuffer(GL_RENDERBUFFER, buffers[i]);
        gl->RenderbufferStorageMultisample(GL_RENDERBUFFER, 4, i ? GL_DEPTH_COMPONENT24 : GL_RGBA8, WIDTH, HEIGHT);
        gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, i ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                    buffers[i]);
    }
    framebuffer_clear(gl, (float[]){0x20 / 255.0f, 0x30 / 255.0f, 0x40 / 255.0f, 1});
    assert_int_equal(tsz_renderer_draw(f->canvas.renderer, &f->canvas.view), TSZ_OK);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, f->canvas.target.framebuffer);
    gl->BlitFramebuffer(0, 0, WIDTH, HEIGHT, 0, 0, WIDTH, HEIGHT, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    canvas_read(&f->canvas);
    canvas_save(&f->canvas, "multisampled");
    assert_in_range(canvas_differences(&f->canvas, f->plain, 24), 0, PIXELS / 50);
    gl->DeleteRenderbuffers(2, buffers);
    gl->DeleteFramebuffers(1, &sampled);
}

static void the_scissor_and_the_stencil_clip_the_draw(void **state)
{
    fixture *f = *state;
    const GladGLContext *gl = f->canvas.gl;
    canvas_clear(&f->canvas);
    gl->Enable(GL_SCISSOR_TEST);
    gl->Scissor(0, 0, WIDTH, 70);
    gl->ClearBufferiv(GL_STENCIL, 0, (GLint[]){1});
    gl->Scissor(20, 0, 80, HEIGHT);
    gl->Enable(GL_STENCIL_TEST);
    gl->StencilFunc(GL_EQUAL, 1, 255);
    canvas_draw(&f->canvas);
    gl->Disable(GL_STENCIL_TEST);
    gl->Disable(GL_SCISSOR_TEST);
    canvas_read(&f->canvas);
    for (int i = 0; i < PIXELS; i++) {
        bool open = i % WIDTH >= 20 && i % WIDTH < 100 && i / WIDTH >= HEIGHT - 70;
        assert_memory_equal(f->canvas.rgba + 4 * i, open ? f->plain + 4 * i : (const uint8_t *)"\x20\x30\x40\xFF", 4);
    }
}

static void a_viewport_moves_the_picture_and_nothing_falls_outside_it(void **state)
{
    fixture *f = *state;
    canvas wide = canvas_open(f->canvas.scene, WIDTH + 31, HEIGHT + 17);
    wide.view = f->canvas.view;
    wide.view.viewport[0] = 30;
    wide.view.viewport[1] = 16;
    canvas_render(&wide);
    for (int y = 0; y < HEIGHT; y++) {
        memcpy(f->canvas.rgba + y * WIDTH * 4, canvas_pixel(&wide, 30, y + 1), WIDTH * 4);
        assert_memory_equal(canvas_pixel(&wide, 29, y), "\x20\x30\x40\xFF", 4);
    }
    assert_in_range(canvas_differences(&f->canvas, f->plain, 2), 0, 4);
    canvas_close(&wide);
}

static void a_draw_into_textures_leaves_the_bound_framebuffer_alone(void **state)
{
    fixture *f = *state;
    canvas other = canvas_open(f->canvas.scene, WIDTH, HEIGHT);
    canvas_clear(&other);
    canvas_clear(&f->canvas);
    f->canvas.view.color_texture = other.target.color;
    f->canvas.view.depth_texture = other.target.depth;
    canvas_draw(&f->canvas);
    canvas_read(&other);
    canvas_read(&f->canvas);
    assert_int_equal(canvas_differences(&other, f->plain, 0), 0);
    assert_memory_equal(canvas_pixel(&f->canvas, WIDTH / 2, HEIGHT - 1), "\x20\x30\x40\xFF", 4);

    f->canvas.view.flags = TSZ_VIEW_CLEAR_TEXTURES | TSZ_VIEW_DEPTH_ONLY;
    f->canvas.view.hidden_kinds = 1 << TSZ_KIND_TERRAIN;
    canvas_draw(&f->canvas);
    canvas_read(&other);
    float *depths = canvas_read_depth(&other);
    int covered = 0;
    for (int i = 0; i < PIXELS; i++) {
        assert_memory_equal(other.rgba + 4 * i, "\0\0\0\0", 4);
        covered += depths[i] < 1;
    }
    assert_in_range(covered, PIXELS / 20, PIXELS / 3);
    free(depths);

    f->canvas.view.color_texture = 12345;
    assert_int_equal(tsz_renderer_draw(f->canvas.renderer, &f->canvas.view), TSZ_BAD_ARGUMENT);
    canvas_close(&other);
}

static double encode(double linear)
{
    return 255 * (1.055 * pow(linear, 1 / 2.4) - 0.055);
}

static void an_srgb_target_keeps_opaque_colours_and_blends_in_linear_light(void **state)
{
    (void)state;
    static const uint8_t grey[4] = {128, 128, 128, 255};
    tsz_scene *scene = new_scene();
    tsz_image image;
    assert_ok(scene, tsz_image_create(scene, 1, 1, grey, &image));
    assert_ok(scene, tsz_object_set_name(scene, image, "grey"));
    assert_ok(scene, load_text(scene,
                               "{\"background\": \"#000000\", \"camera\": {\"zoom\": 8}, \"items\": ["
                               "{\"type\": \"shape\", \"outlines\": [[[-4, 0], [0, 0], [0, 4], [-4, 4]]], \"design\": "
                               "{\"layers\": [{\"fill\": \"#808080\"}]}},"
                               "{\"type\": \"shape\", \"outlines\": [[[4, 0], [0, 0], [0, 4], [4, 4]]], \"design\": "
                               "{\"layers\": [{\"fill\": \"#ffffff80\"}]}},"
                               "{\"type\": \"tilemap\", \"position\": [-4, 0], \"scale\": 4, \"tile_size\": 1, "
                               "\"terrains\": {\"g\": {\"image\": \"grey\"}},"
                               " \"layers\": [{\"rows\": [\"g\"]}, {\"rows\": [\" g\"], \"opacity\": 0.5}]}]}",
                               NULL));
    canvas canvas = canvas_open(scene, 64, 64);
    headless_target_close(canvas.gl, &canvas.target);
    assert_true(headless_target_open(canvas.gl, &canvas.target, 64, 64, GL_SRGB8_ALPHA8));
    render_with(&canvas, TSZ_VIEW_LINEAR);
    assert_near(canvas_pixel(&canvas, 16, 16)[0], 128, 1);
    assert_near(canvas_pixel(&canvas, 48, 16)[0], encode(128 / 255.0), 1.5);
    assert_near(canvas_pixel(&canvas, 16, 48)[0], 128, 1);
    assert_near(canvas_pixel(&canvas, 48, 48)[0], encode(0.5 * pow((128 / 255.0 + 0.055) / 1.055, 2.4)), 1.5);
    canvas_close(&canvas);
    tsz_scene_destroy(scene);
}

static void a_hosts_texture_stands_in_for_an_image_and_survives_the_renderer(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_image image;
    headless_target red;
    assert_ok(scene, tsz_image_create(scene, 1, 1, (uint8_t[]){0, 0, 255, 255}, &image));
    assert_ok(scene, tsz_object_set_name(scene, image, "paint"));
    assert_ok(scene, load_text(scene,
                               "{\"items\": [{\"type\": \"shape\", \"outlines\": [[[0, 0], [4, 0], [4, 4], [0, 4]]],"
                               "\"design\": {\"layers\": [{\"fill\": \"#ffffff\", \"image\": \"paint\"}]}}]}",
                               NULL));
    canvas canvas = canvas_open(scene, 16, 16);
    assert_true(headless_target_open(canvas.gl, &red, 4, 4, GL_RGBA8));
    framebuffer_clear(canvas.gl, (float[]){1, 0, 0, 1});
    assert_int_equal(tsz_renderer_bind_texture(canvas.renderer, image + 1, red.color, 0), TSZ_BAD_HANDLE);
    assert_int_equal(tsz_renderer_bind_texture(canvas.renderer, image, red.color, 0), TSZ_OK);
    canvas_render(&canvas);
    assert_memory_equal(canvas_pixel(&canvas, 8, 8), "\xFF\0\0\xFF", 4);
    assert_int_equal(tsz_renderer_bind_texture(canvas.renderer, image, 0, 0), TSZ_OK);
    assert_ok(scene, tsz_image_set_pixels(scene, image, (uint8_t[]){0, 255, 0, 255}));
    canvas_render(&canvas);
    assert_memory_equal(canvas_pixel(&canvas, 8, 8), "\0\xFF\0\xFF", 4);
    assert_int_equal(tsz_renderer_bind_texture(canvas.renderer, image, red.color, 0), TSZ_OK);
    canvas_close(&canvas);
    assert_true(canvas.gl->IsTexture(red.color));
    headless_target_close(canvas.gl, &red);
    tsz_scene_destroy(scene);
}

#define WITH_EVERYTHING(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_EVERYTHING(a_flipped_target_has_the_picture_upside_down),
        WITH_EVERYTHING(every_depth_convention_hides_the_same_things),
        WITH_EVERYTHING(a_multisampled_target_differs_only_along_edges),
        WITH_EVERYTHING(the_scissor_and_the_stencil_clip_the_draw),
        WITH_EVERYTHING(a_viewport_moves_the_picture_and_nothing_falls_outside_it),
        WITH_EVERYTHING(a_draw_into_textures_leaves_the_bound_framebuffer_alone),
        cmocka_unit_test(an_srgb_target_keeps_opaque_colours_and_blends_in_linear_light),
        cmocka_unit_test(a_hosts_texture_stands_in_for_an_image_and_survives_the_renderer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
