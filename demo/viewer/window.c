#include "viewer/window.h"

#include <ctype.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/headless.h"
#include "viewer/events.h"
#include "viewer/queries.h"
#include "viewer/ui/painter.h"
#include "viewer/workbench/thumbnail.h"

static const double idle_wait_seconds = 0.1;
static const double stats_memory_seconds = 0.3;

enum { FALLBACK_REFRESH_RATE = 60 };

static volatile sig_atomic_t interrupted;
static document *open_document;

typedef struct window {
    GLFWwindow *handle;
    GladGLContext gl;
    painter painter;
    workbench *bench;
    tsz_renderer *renderer;
    unsigned scene_number; // The one that the renderer draws.
    tsz_renderer *inset_renderer;
    unsigned inset_number;
    double last_frame; // 0 after a rest.
    int refresh_rate;
    char title[PATH_SIZE];
} window;

static void on_signal(int number)
{
    (void)number;
    interrupted = 1;
}

// Also runs at exit, which is how Xlib ends a program whose window or display is gone.
static void rescue_edits(void)
{
    if (open_document && document_is_dirty(open_document)) {
        document_save_recovery(open_document);
    }
    open_document = NULL;
}

static void *find_gl_function(const char *name)
{
    GLFWglproc function = glfwGetProcAddress(name);
    void *pointer;
    memcpy(&pointer, &function, sizeof pointer);
    return pointer;
}

static tsz_renderer *make_renderer(tsz_scene *scene)
{
    tsz_renderer_desc desc = options_for_renderer();
    tsz_renderer *renderer = NULL;
    desc.gl_loader = find_gl_function;
    tsz_renderer_create(scene, &desc, &renderer);
    return renderer;
}

// Only the driver can tell whether a shader compiles. Any other failure is left for the draw to show.
static bool check_shaders(tsz_scene *scene, char error[MESSAGE_SIZE])
{
    uint32_t count = 0;
    tsz_scene_list(scene, TSZ_KIND_SHADER, NULL, 0, &count);
    if (count == 0) {
        return true;
    }
    tsz_view view;
    tsz_view_init(&view, sizeof view);
    view.viewport[2] = view.viewport[3] = 1;
    tsz_renderer *renderer = make_renderer(scene);
    bool refused = tsz_renderer_warm_up(renderer, &view) == TSZ_GL_ERROR;
    if (refused) {
        snprintf(error, MESSAGE_SIZE, "%s", tsz_renderer_get_error(renderer));
    }
    tsz_renderer_destroy(renderer);
    return !refused;
}

static void follow_scene(window *window)
{
    workbench *bench = window->bench;
    if (window->scene_number != bench->scene_number) {
        tsz_renderer_destroy(window->renderer);
        window->renderer = make_renderer(bench->scene);
        window->scene_number = bench->scene_number;
        bench->stats = (frame_stats){0};
    }
}

static bool draw_thumbnail(void *user, const tsz_view *view, uint8_t *rgba)
{
    window *window = user;
    headless_target target;
    follow_scene(window);
    bool drawn = headless_target_open(&window->gl, &target, view->viewport[2], view->viewport[3], GL_RGBA8);
    if (drawn) {
        framebuffer_clear(&window->gl, (const float[4]){0});
        drawn = tsz_renderer_draw(window->renderer, view) == TSZ_OK;
        framebuffer_read(&window->gl, target.width, target.height, rgba);
        headless_target_close(&window->gl, &target);
    }
    window->gl.BindFramebuffer(GL_FRAMEBUFFER, 0);
    return drawn;
}

static bool open_window(window *window, const options *options)
{
    glfwWindowHint(GLFW_CLIENT_API, options->gles ? GLFW_OPENGL_ES_API : GLFW_OPENGL_API);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, options->gles ? 0 : 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, options->gles ? GLFW_OPENGL_ANY_PROFILE : GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, !options->gles);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "tsuzura-view");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "tsuzura-view");
    window->handle = glfwCreateWindow(options->width, options->height, "tsuzura-view", NULL, NULL);
    if (!window->handle) {
        const char *reason = NULL;
        glfwGetError(&reason);
        return complain("cannot open a window with %s: %s", options->gles ? "OpenGL ES 3.0" : "OpenGL 3.3",
                        reason ? reason : "no reason given");
    }

    glfwMakeContextCurrent(window->handle);
    glfwSwapInterval(1);
    const GLFWvidmode *mode = glfwGetPrimaryMonitor() ? glfwGetVideoMode(glfwGetPrimaryMonitor()) : NULL;
    window->refresh_rate = mode && mode->refreshRate > 0 ? mode->refreshRate : FALLBACK_REFRESH_RATE;
    if (!(options->gles ? gladLoadGLES2Context : gladLoadGLContext)(&window->gl, glfwGetProcAddress)) {
        return complain("cannot load OpenGL's functions");
    }
    document_check_shaders = check_shaders;
    thumbnail_draw = draw_thumbnail;
    thumbnail_draw_user = window;
    events_connect(window->handle, window->bench);
    return painter_open(&window->painter, &window->gl, options->gles);
}

static void update_title(window *window)
{
    const workbench *bench = window->bench;
    const char *news = workbench_question(bench) ? workbench_question(bench) : *bench->problem ? "Error" : NULL;
    char state[ENTRY_SIZE] = "";
    if (news) {
        snprintf(state, sizeof state, " (%c%s)", tolower(*news), news + 1);
    }
    char title[PATH_SIZE];
    snprintf(title, sizeof title, "%s%.255s%s - tsuzura-view", document_is_dirty(&bench->document) ? "*" : "",
             file_name(bench->document.path), state);
    replace_controls(title, "");
    if (strcmp(title, window->title) != 0) {
        glfwSetWindowTitle(window->handle, memcpy(window->title, title, sizeof title));
    }
}

static void smooth(double *average, double value, double elapsed)
{
    *average = *average > 0 ? value + (*average - value) * exp(-elapsed / stats_memory_seconds) : value;
}

static void draw_scene(window *window)
{
    workbench *bench = window->bench;
    follow_scene(window);
    // A window cannot be seen through, so a clear background lies on dark grey.
    static const float backdrop[] = {0.04f, 0.045f, 0.06f};
    tsz_scene_settings settings = settings_of(bench->scene);
    float background[4] = {0, 0, 0, 1};
    for (int i = 0; i < 3; i++) {
        background[i] = backdrop[i] + (settings.background[i] - backdrop[i]) * settings.background[3];
    }
    framebuffer_clear(&window->gl, background);

    bool first_draw = !bench->stats.renderer.struct_size; // It compiles shaders, and is no measure of the rest.
    double start = glfwGetTime();
    tsz_status status = tsz_renderer_draw(window->renderer, &bench->viewport.view);
    bool drawn = status == TSZ_OK;
    smooth(&bench->stats.draw_seconds, first_draw ? 0 : glfwGetTime() - start, bench->stats.frame_seconds);
    bench->busy |= first_draw || drawn != !*bench->draw_problem;
    snprintf(bench->draw_problem, sizeof bench->draw_problem, "%s",
             drawn ? "" : tsz_renderer_get_error(window->renderer));
    // A mistake in a shader is reported once, so it is shown as a file's error is, until the next load.
    if (status == TSZ_GL_ERROR && strcmp(bench->problem, bench->draw_problem) != 0) {
        complain("%s", (const char *)memcpy(bench->problem, bench->draw_problem, sizeof bench->problem));
    }
    bench->stats.renderer.struct_size = sizeof bench->stats.renderer;
    tsz_renderer_get_stats(window->renderer, &bench->stats.renderer);
}

static void draw_interface(window *window, int width, int height)
{
    const inset *inset = &window->bench->inset;
    sketch sketch = window->bench->ui.sketch;
    if (inset->scene) {
        if (window->inset_number != inset->scene_number) {
            tsz_renderer_destroy(window->inset_renderer);
            window->inset_renderer = make_renderer(inset->scene);
            window->inset_number = inset->scene_number;
        }
        sketch.count = inset->marks_below;
        painter_draw(&window->painter, &sketch, width, height);
        for (size_t i = 0; i < COUNT_OF(inset->views); i++) {
            tsz_renderer_draw(window->inset_renderer, &inset->views[i]);
        }
        sketch.marks += inset->marks_below;
        sketch.count = window->bench->ui.sketch.count - inset->marks_below;
    }
    painter_draw(&window->painter, &sketch, width, height);
}

static void draw_frame(window *window, int width, int height)
{
    workbench *bench = window->bench;
    double now = glfwGetTime();
    float scale = display_scale(window->handle);
    if (window->last_frame > 0) {
        smooth(&bench->stats.frame_seconds, now - window->last_frame, now - window->last_frame);
    } else {
        bench->now = 0; // The time of a rest moves neither the clock nor the camera.
    }
    window->last_frame = now;
    workbench_advance(bench, now, (point){(float)width / scale, (float)height / scale}, scale);
    draw_scene(window);
    painter_draw(&window->painter, &bench->overlay, width, height);
    draw_interface(window, width, height);
    glfwSwapBuffers(window->handle);
}

// Not every driver waits for the display, so the loop keeps to the refresh rate itself, a little ahead of it.
static void wait_for_next_frame(const window *window)
{
    glfwPollEvents();
    for (double left; (left = window->last_frame + 0.9 / window->refresh_rate - glfwGetTime()) > 0;) {
        glfwWaitEventsTimeout(left);
    }
}

static void run(window *window)
{
    workbench *bench = window->bench;
    open_document = &bench->document;
    atexit(rescue_edits);
    while (!bench->finished && !interrupted) {
        if (glfwWindowShouldClose(window->handle)) {
            glfwSetWindowShouldClose(window->handle, GLFW_FALSE);
            session_quit(bench);
            glfwRestoreWindow(window->handle);
            continue;
        }
        workbench_watch(bench, glfwGetTime());
        int width, height;
        glfwGetFramebufferSize(window->handle, &width, &height);
        bool seen = width > 0 && height > 0 && !glfwGetWindowAttrib(window->handle, GLFW_ICONIFIED) &&
                    glfwGetWindowAttrib(window->handle, GLFW_VISIBLE);
        if (seen && (!bench->paused || bench->busy || input_is_waiting(&bench->input))) {
            draw_frame(window, width, height);
            update_title(window);
            wait_for_next_frame(window);
        } else {
            window->last_frame = 0;
            glfwWaitEventsTimeout(idle_wait_seconds);
        }
    }
    open_document = bench->finished ? NULL : open_document;
    rescue_edits();
}

window_result window_run(const options *options, const tour_stop *stop)
{
    window window = {.bench = workbench_create(options->file, stop, options->time)};
    if (!window.bench) {
        return WINDOW_FAILED;
    }
    window_result result = WINDOW_NO_DISPLAY;
    if (glfwInit()) {
        result = open_window(&window, options) ? WINDOW_CLOSED : WINDOW_FAILED;
    }
    if (result == WINDOW_CLOSED) {
        signal(SIGINT, on_signal);
        signal(SIGTERM, on_signal);
#ifdef SIGHUP
        signal(SIGHUP, on_signal);
#endif
        run(&window);
        tsz_renderer_destroy(window.renderer);
        tsz_renderer_destroy(window.inset_renderer);
    }
    // GLFW is left for the exit to end. It would unload the driver, and a leak checker then takes its memory for ours.
    if (window.handle) {
        glfwDestroyWindow(window.handle);
    }
    workbench_destroy(window.bench);
    return result;
}
