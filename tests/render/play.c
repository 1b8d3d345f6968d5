// The demo's scenes, played from many cameras after a warm-up: no program is linked, and the driver warns of nothing.
#include <string.h>

#include "base/owner.h"
#include "support/canvas.h"

// From KHR_debug, which the loader does not declare.
enum { DEBUG_OUTPUT = 0x92E0, DEBUG_OUTPUT_SYNCHRONOUS = 0x8242, DEBUG_SEVERITY_NOTIFICATION = 0x826B };
typedef void (*debug_callback)(GLenum, GLenum, GLuint, GLenum, GLsizei, const GLchar *, const void *);

static int warnings;

static void hear(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length, const GLchar *message,
                 const void *user)
{
    (void)source, (void)type, (void)id, (void)length, (void)user;
    if (severity != DEBUG_SEVERITY_NOTIFICATION) {
        print_error("the driver says: %s\n", message);
        warnings++;
    }
}

// Other drivers also report their own recompiles, which no program can avoid.
static void listen_to_mesa(const GladGLContext *gl)
{
    void (*set_callback)(debug_callback, const void *);
    void *address = headless_loader("glDebugMessageCallback");
    memcpy(&set_callback, &address, sizeof address);
    if (strstr((const char *)gl->GetString(GL_VERSION), "Mesa")) {
        set_callback(hear, NULL);
        gl->Enable(DEBUG_OUTPUT);
        gl->Enable(DEBUG_OUTPUT_SYNCHRONOUS);
    }
}

// The spy also checks each draw's buffers, which a driver that does no work has not filled.
static void *counting_loader(const char *name)
{
    return strcmp(name, "glLinkProgram") == 0 ? spy_loader(name) : headless_loader(name);
}

static void move_nearer(tsz_camera *camera, double factor)
{
    camera->zoom *= factor;
    for (int i = 0; i < 3; i++) {
        camera->eye[i] = camera->target[i] + (camera->eye[i] - camera->target[i]) / factor;
    }
}

static void play(const char *file)
{
    static const double factors[] = {1, 1, 1.01, 1.01, 2, 3.3, 4, 0.02, 0.3, 0.3};
    tsz_scene *scene = new_scene();
    tsz_camera camera;
    assert_ok(scene, tsz_scene_load(scene, source_path(file), NULL, NULL));
    canvas canvas = canvas_open(scene, 96, 64);
    tsz_renderer_desc desc;
    tsz_renderer_desc_init(&desc, sizeof desc);
    desc.gl_loader = counting_loader;
    tsz_renderer_destroy(canvas.renderer);
    assert_ok(scene, tsz_renderer_create(scene, &desc, &canvas.renderer));
    tsz_camera_init(&camera, sizeof camera);
    assert_ok(scene, tsz_scene_get_camera(scene, &camera));
    assert_ok(scene, tsz_scene_fit_camera(scene, 96, 64, &camera));
    stream_terrains(scene, camera.eye[0], camera.eye[2]);
    listen_to_mesa(canvas.gl);
    warnings = 0;
    spy.programs = 0;
    assert_int_equal(tsz_renderer_warm_up(canvas.renderer, &canvas.view), TSZ_OK);
    assert_int_equal(canvas_stats(&canvas).draw_calls, 0);
    const long linked = spy.programs;
    assert_true(linked > 0);
    for (size_t i = 0; i < COUNT_OF(factors); i++) {
        move_nearer(&camera, factors[i]);
        for (int frame = 0; frame < 3; frame++) {
            camera.center[0] += 0.37 / camera.zoom;
            canvas.view.time += 0.2;
            assert_ok(scene, tsz_scene_aim_view(scene, &camera, &canvas.view));
            canvas_draw(&canvas);
        }
    }
    assert_int_equal(spy.programs, linked);
    assert_int_equal(warnings, 0);
    canvas_close(&canvas);
    tsz_scene_destroy(scene);
}

static void a_warm_scene_links_nothing_and_draws_no_warning(void **state)
{
    play(*state);
}

#define SCENE(name)                                                                                                    \
    {                                                                                                                  \
        name, a_warm_scene_links_nothing_and_draws_no_warning, NULL, NULL, "demo/scenes/" name                         \
    }

int main(void)
{
    // A shader that comes from Mesa's cache is not compiled, and gives no warning.
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
    // No picture is read, so Mesa need not draw one.
    setenv("GALLIUM_NOOP", "1", 1);
    setenv("GALLIUM_THREAD", "0", 1);
    const struct CMUnitTest tests[] = {
        SCENE("tactics.json"),  SCENE("beams.json"),      SCENE("shapes.json"),
        SCENE("combined.json"), SCENE("maps/garden.tmx"),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
