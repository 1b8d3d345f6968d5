// Loads and unloads the library again and again, as an editor that reloads its plugins does.
// usage: dlopen_host LIBRARY
#include <dirent.h>
#include <dlfcn.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "common/headless.h"
#include "tsuzura.h"

#include <cmocka.h>

static const char *library_path;
static long live_blocks;

static void *reallocate(void *user, void *block, size_t old_size, size_t new_size)
{
    (void)user, (void)old_size;
    __atomic_add_fetch(&live_blocks, (block == NULL) - (new_size == 0), __ATOMIC_RELAXED);
    if (new_size == 0) {
        free(block);
        return NULL;
    }
    return realloc(block, new_size);
}

static int count_entries(const char *path)
{
    DIR *folder = opendir(path);
    int count = 0;
    while (folder && readdir(folder)) {
        count++;
    }
    return folder && closedir(folder) == 0 ? count : -1;
}

static GLADapiproc find(void *library, const char *name)
{
    void *address = dlsym(library, name);
    GLADapiproc function;
    assert_non_null(address);
    memcpy(&function, &address, sizeof function);
    return function;
}

#define CALL(name, ...) ((__typeof__(&(name)))find(library, #name))(__VA_ARGS__)

// The scene is destroyed while its terrain's worker is busy.
static void use_once(const headless *context, bool draw)
{
    void *library = dlopen(library_path, RTLD_NOW | RTLD_LOCAL);
    tsz_scene_desc desc = {.struct_size = sizeof desc, .reallocate = reallocate};
    tsz_scene *scene;
    tsz_renderer *renderer;
    tsz_item terrain;
    tsz_view view;
    assert_non_null(library);
    assert_int_equal(CALL(tsz_scene_create, &desc, &scene), TSZ_OK);
    assert_int_equal(
        CALL(tsz_scene_load, scene, SOURCE_ROOT "/tests/project/version_1/everything.json", NULL, &terrain), TSZ_OK);
    assert_int_equal(CALL(tsz_renderer_create, scene, NULL, &renderer), TSZ_OK);
    CALL(tsz_view_init, &view, sizeof view);
    view.viewport[2] = view.viewport[3] = 32;
    view.hidden_kinds = draw ? 0 : ~(1u << TSZ_KIND_SHAPE); // compiling every shader each time would take long
    assert_int_equal(CALL(tsz_scene_aim_view, scene, NULL, &view), TSZ_OK);
    assert_int_equal(CALL(tsz_renderer_draw, renderer, &view), TSZ_OK);
    assert_int_equal(CALL(tsz_terrain_update, scene, terrain, (double[]){0, 0}, 1), TSZ_OK);
    CALL(tsz_scene_destroy, scene);
    CALL(tsz_renderer_destroy, renderer);
    assert_int_equal(dlclose(library), 0);
    assert_null(dlopen(library_path, RTLD_NOW | RTLD_NOLOAD));
    assert_int_equal(context->gl.GetError(), GL_NO_ERROR);
}

static int count_gl_objects(const GladGLContext *gl)
{
    int count = 0;
    for (GLuint name = 1; name < 20000; name++) {
        count += gl->IsTexture(name) + gl->IsBuffer(name) + gl->IsProgram(name) + gl->IsShader(name) +
                 gl->IsSampler(name) + gl->IsVertexArray(name) + gl->IsFramebuffer(name);
    }
    return count;
}

static void a_hundred_loads_leave_no_memory_thread_file_or_gl_object(void **state)
{
    (void)state;
    headless context;
    headless_target target;
    assert_null(headless_open(&context, false, NULL));
    assert_true(headless_target_open(&context.gl, &target, 32, 32, GL_RGBA8));
    int objects = count_gl_objects(&context.gl);
    use_once(&context, true); // the driver starts threads of its own
    int threads = count_entries("/proc/self/task");
    int files = count_entries("/proc/self/fd");
    for (int i = 0; i < 100; i++) {
        use_once(&context, i % 25 == 0);
    }
    // A joined thread stays listed for a moment, and the driver's shader cache may have a file open.
    for (int i = 0; i < 500 && (count_entries("/proc/self/task") > threads || count_entries("/proc/self/fd") > files);
         i++) {
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
    }
    assert_int_equal(live_blocks, 0);
    assert_in_range(count_entries("/proc/self/task"), 1, threads);
    assert_in_range(count_entries("/proc/self/fd"), 1, files);
    assert_int_equal(count_gl_objects(&context.gl), objects);
    headless_close(&context);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_hundred_loads_leave_no_memory_thread_file_or_gl_object)};
    library_path = argc > 1 ? argv[1] : "libtsuzura.so";
    return cmocka_run_group_tests(tests, NULL, NULL);
}
