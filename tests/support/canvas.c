#include "support/canvas.h"

#include <stdio.h>
#include <string.h>

#include "common/picture.h"
#include "gl/program.h"

extern const shader_source depth_shader;

static headless context;

static void close_context(void)
{
    headless_close(&context);
}

headless *test_context(void)
{
    if (!context.context) {
        const char *fault = headless_open(&context, getenv("TSZ_TEST_GLES") != NULL, NULL);
        if (fault) {
            fail_msg("%s", fault);
        }
        atexit(close_context);
    }
    return &context;
}

static size_t byte_count(const canvas *canvas)
{
    return (size_t)canvas->width * (size_t)canvas->height * 4;
}

canvas canvas_open(tsz_scene *scene, int width, int height)
{
    canvas opened = {.gl = &test_context()->gl, .scene = scene, .width = width, .height = height};
    tsz_renderer_desc desc;
    tsz_renderer_desc_init(&desc, sizeof desc);
    desc.gl_loader = spy_loader;
    assert_ok(scene, tsz_renderer_create(scene, &desc, &opened.renderer));
    assert_true(headless_target_open(opened.gl, &opened.target, width, height, GL_RGBA8));
    tsz_view_init(&opened.view, sizeof opened.view);
    opened.view.viewport[2] = width;
    opened.view.viewport[3] = height;
    assert_ok(scene, tsz_scene_aim_view(scene, NULL, &opened.view));
    opened.rgba = calloc(byte_count(&opened), 1);
    assert_non_null(opened.rgba);
    return opened;
}

void canvas_close(canvas *canvas)
{
    tsz_renderer_destroy(canvas->renderer);
    headless_target_close(canvas->gl, &canvas->target);
    free(canvas->rgba);
    assert_int_equal(canvas->gl->GetError(), GL_NO_ERROR);
}

void canvas_look_2d(canvas *canvas, double x, double y, double zoom)
{
    tsz_camera camera;
    tsz_camera_init(&camera, sizeof camera);
    camera.type = TSZ_CAMERA_2D;
    camera.center[0] = x;
    camera.center[1] = y;
    camera.zoom = zoom;
    assert_ok(canvas->scene, tsz_scene_aim_view(canvas->scene, &camera, &canvas->view));
}

void canvas_look_3d(canvas *canvas, const double eye[3], const double target[3], double fov)
{
    tsz_camera camera;
    tsz_camera_init(&camera, sizeof camera);
    camera.type = TSZ_CAMERA_3D;
    memcpy(camera.eye, eye, sizeof camera.eye);
    memcpy(camera.target, target, sizeof camera.target);
    camera.fov = fov;
    assert_ok(canvas->scene, tsz_scene_aim_view(canvas->scene, &camera, &canvas->view));
}

void canvas_clear(canvas *canvas)
{
    tsz_scene_settings settings = {.struct_size = sizeof settings};
    const GLfloat farthest = canvas->view.flags & TSZ_VIEW_REVERSED_Z ? 0.0f : 1.0f;
    assert_ok(canvas->scene, tsz_scene_get_settings(canvas->scene, &settings));
    canvas->gl->BindFramebuffer(GL_FRAMEBUFFER, canvas->target.framebuffer);
    framebuffer_clear(canvas->gl, settings.background);
    canvas->gl->ClearBufferfv(GL_DEPTH, 0, &farthest);
}

void canvas_draw(canvas *canvas)
{
    canvas->gl->BindFramebuffer(GL_FRAMEBUFFER, canvas->target.framebuffer);
    if (tsz_renderer_draw(canvas->renderer, &canvas->view) != TSZ_OK) {
        fail_msg("the draw failed: %s", tsz_renderer_get_error(canvas->renderer));
    }
    assert_int_equal(canvas->gl->GetError(), GL_NO_ERROR);
}

void canvas_read(canvas *canvas)
{
    canvas->gl->BindFramebuffer(GL_FRAMEBUFFER, canvas->target.framebuffer);
    framebuffer_read(canvas->gl, canvas->width, canvas->height, canvas->rgba);
}

void canvas_render(canvas *canvas)
{
    canvas_clear(canvas);
    canvas_draw(canvas);
    canvas_read(canvas);
}

const uint8_t *canvas_pixel(const canvas *canvas, int x, int y)
{
    assert_true(x >= 0 && x < canvas->width && y >= 0 && y < canvas->height);
    return canvas->rgba + ((size_t)y * (size_t)canvas->width + (size_t)x) * 4;
}

float *canvas_read_depth(canvas *canvas)
{
    memory account;
    owner owner = {.memory = &account};
    gl_device device;
    gl_program *program;
    headless_target bytes;
    float *depths = malloc(byte_count(canvas));
    memory_init(&account, NULL, NULL, 0);
    assert_non_null(depths);
    assert_true(headless_target_open(canvas->gl, &bytes, canvas->width, canvas->height, GL_RGBA8));
    assert_int_equal(gl_device_open(&device, &owner, headless_loader), TSZ_OK);
    assert_int_equal(gl_device_begin(&device, 0, false, (GLint[]){0, 0, canvas->width, canvas->height}), TSZ_OK);
    assert_int_equal(gl_program_use(&device, &depth_shader, NULL, 0, &program), TSZ_OK);
    gl_reset_pass_state(&device);
    gl_set_blend(&device, BLEND_NONE);
    gl_guard_select_unit(&device, 0);
    canvas->gl->BindTexture(GL_TEXTURE_2D, canvas->target.depth);
    gl_draw_arrays(&device, GL_TRIANGLES, 0, 3, 1);
    gl_device_end(&device);
    gl_device_close(&device);
    framebuffer_read(canvas->gl, canvas->width, canvas->height, (uint8_t *)depths);
    headless_target_close(canvas->gl, &bytes);
    canvas->gl->BindFramebuffer(GL_FRAMEBUFFER, canvas->target.framebuffer);
    return depths;
}

tsz_renderer_stats canvas_stats(canvas *canvas)
{
    tsz_renderer_stats stats = {.struct_size = sizeof stats};
    assert_int_equal(tsz_renderer_get_stats(canvas->renderer, &stats), TSZ_OK);
    return stats;
}

uint8_t *canvas_snapshot(const canvas *canvas)
{
    uint8_t *copy = malloc(byte_count(canvas));
    assert_non_null(copy);
    return memcpy(copy, canvas->rgba, byte_count(canvas));
}

size_t canvas_differences(const canvas *canvas, const uint8_t *other, int tolerance)
{
    size_t count = 0;
    for (size_t at = 0; at < byte_count(canvas); at += 4) {
        bool differs = false;
        for (size_t i = at; i < at + 4; i++) {
            differs = differs || abs(canvas->rgba[i] - other[i]) > tolerance;
        }
        count += differs;
    }
    return count;
}

void canvas_save(const canvas *canvas, const char *name)
{
    const char *folder = getenv("TSZ_TEST_PICTURES");
    if (folder) {
        char path[4096];
        snprintf(path, sizeof path, "%s/%s.png", folder, name);
        assert_true(picture_write(path, canvas->width, canvas->height, canvas->rgba));
    }
}
