// A renderer's life in a host: contexts that come, go and share, and memory that runs out.
#include <string.h>

#include "support/canvas.h"

enum { SIZE = 64 };

static canvas open_everything(tsz_scene *scene)
{
    load_everything(scene);
    add_sorted_content(scene);
    canvas opened = canvas_open(scene, SIZE, SIZE);
    canvas_render(&opened);
    return opened;
}

static void assert_draw_fails(const canvas *canvas, tsz_status status, const char *words)
{
    assert_int_equal(tsz_renderer_draw(canvas->renderer, &canvas->view), status);
    assert_non_null(strstr(tsz_renderer_get_error(canvas->renderer), words));
}

// Draws with a renderer in the current context, whichever that is.
static void assert_same_picture_here(const canvas *original, tsz_renderer *renderer)
{
    canvas here = canvas_open(original->scene, SIZE, SIZE);
    tsz_renderer *own = here.renderer;
    here.renderer = renderer;
    canvas_render(&here);
    assert_int_equal(canvas_differences(&here, original->rgba, 0), 0);
    here.renderer = own;
    canvas_close(&here);
}

static void after_a_lost_context_it_deletes_nothing_and_builds_all_again(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    canvas first = open_everything(scene);
    tsz_renderer *renderer;
    assert_ok(scene, tsz_renderer_create(scene, NULL, &renderer)); // with no loader, it finds GL by itself
    for (int life = 0; life < 2; life++) {
        headless context;
        GLuint hosts[16];
        assert_null(headless_open(&context, test_context()->es, NULL));
        context.gl.GenTextures(16, hosts); // the names that the renderer had in the lost context
        for (int i = 0; i < 16; i++) {
            context.gl.BindTexture(GL_TEXTURE_2D, hosts[i]);
        }
        assert_int_equal(tsz_renderer_abandon(renderer), TSZ_OK);
        assert_same_picture_here(&first, renderer);
        for (int i = 0; i < 16; i++) {
            assert_true(context.gl.IsTexture(hosts[i]));
        }
        context.gl.DeleteTextures(16, hosts);
        headless_close(&context);
    }
    tsz_renderer_destroy(renderer);
    headless_make_current(test_context());
    canvas_close(&first);
    tsz_scene_destroy(scene);
}

static void one_renderer_draws_in_contexts_that_share_objects(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    canvas first = open_everything(scene);
    headless shared;
    assert_null(headless_open(&shared, test_context()->es, test_context()));
    assert_same_picture_here(&first, first.renderer);
    headless_close(&shared);
    headless_make_current(test_context());
    assert_same_picture_here(&first, first.renderer);
    canvas_close(&first);
    tsz_scene_destroy(scene);
}

static void edit_every_system(tsz_scene *scene, int step)
{
    tsz_item item;
    tsz_shape_node node = {.at = {1 + 0.1f * (float)step, -1}};
    assert_ok(scene, tsz_scene_find(scene, TSZ_KIND_BEAM, step % 2 ? "link" : "dive", &item));
    assert_ok(scene, tsz_beam_set_path(scene, item, (float[]){(float)step, 9, 0, -9, 9, 5}, 2));
    assert_ok(scene, tsz_scene_find(scene, TSZ_KIND_TILEMAP, "map", &item));
    assert_ok(scene, tsz_tilemap_set_cell(scene, item, 1, step % 4, 2, 3));
    assert_ok(scene, tsz_scene_find(scene, TSZ_KIND_SHAPE, "island", &item));
    assert_ok(scene, tsz_shape_set_node(scene, item, 1, &node));
    stream_terrains(scene, 20.0 * step, 0);
}

static void two_renderers_in_two_contexts_follow_edits_at_their_own_pace(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    canvas eager = open_everything(scene);
    headless other;
    assert_null(headless_open(&other, test_context()->es, NULL));
    canvas idle = canvas_open(scene, SIZE, SIZE);
    canvas_render(&idle);
    headless_make_current(test_context());
    for (int step = 0; step < 4; step++) {
        edit_every_system(scene, step);
        canvas_render(&eager);
    }
    assert_true(canvas_differences(&idle, eager.rgba, 0) > 50);
    canvas fresh = canvas_open(scene, SIZE, SIZE);
    canvas_render(&fresh);
    assert_int_equal(canvas_differences(&fresh, eager.rgba, 1), 0);
    headless_make_current(&other);
    canvas_render(&idle);
    assert_int_equal(canvas_differences(&idle, eager.rgba, 1), 0);
    canvas_close(&idle);
    headless_close(&other);
    headless_make_current(test_context());
    canvas_close(&fresh);
    canvas_close(&eager);
    tsz_scene_destroy(scene);
}

static void a_scene_may_go_before_its_renderer(void **state)
{
    (void)state;
    watched_memory watched = {0};
    tsz_scene *scene = new_watched_scene(&watched);
    canvas canvas = open_everything(scene);
    tsz_scene_destroy(scene);
    assert_draw_fails(&canvas, TSZ_BAD_HANDLE, "scene has been destroyed");
    canvas_close(&canvas);
    assert_int_equal(watched.live_blocks, 0);
}

static const GLubyte *old_version(GLenum name)
{
    (void)name;
    return (const GLubyte *)(test_context()->es ? "OpenGL ES 2.0 Mesa" : "3.2 (Core Profile) Mesa");
}

static void *old_loader(const char *name)
{
    PFNGLGETSTRINGPROC function = old_version;
    void *address;
    memcpy(&address, &function, sizeof address);
    return strcmp(name, "glGetString") == 0 ? address : headless_loader(name);
}

static void no_context_and_an_old_one_get_clear_errors(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    canvas used = open_everything(scene);
    canvas unused = used;
    tsz_renderer_desc desc = {.struct_size = sizeof desc, .gl_loader = old_loader};
    assert_ok(scene, tsz_renderer_create(scene, &desc, &unused.renderer));
    assert_draw_fails(&unused, TSZ_NO_CONTEXT, "too old");
    tsz_renderer_destroy(unused.renderer);

    assert_ok(scene, tsz_renderer_create(scene, NULL, &unused.renderer));
    headless_make_current(NULL);
    assert_draw_fails(&used, TSZ_NO_CONTEXT, "no GL context is current");
    assert_draw_fails(&unused, TSZ_NO_CONTEXT, "no GL context is current");
    headless_make_current(test_context());
    assert_same_picture_here(&used, unused.renderer);
    tsz_renderer_destroy(unused.renderer);
    canvas_close(&used);
    tsz_scene_destroy(scene);
}

static void a_steady_frame_allocates_uploads_and_waits_for_nothing(void **state)
{
    (void)state;
    watched_memory watched = {0};
    tsz_scene *scene = new_watched_scene(&watched);
    canvas canvas = open_everything(scene);
    const long allocations = watched.allocations;
    const gl_spy before = spy;
    for (int frame = 0; frame < 20; frame++) {
        // A step of a tile's animation uploads its layer's quads.
        canvas.view.hidden_kinds = frame < 10 ? 0 : 1u << TSZ_KIND_TILEMAP;
        canvas.view.time += frame < 10 ? 0 : 0.13;
        canvas_render(&canvas);
        // Hiding the map leaves the sprite alone in its batch, whose two buffers are filled once more.
        assert_int_equal(canvas_stats(&canvas).uploaded_bytes != 0, frame == 10);
    }
    assert_int_equal(watched.allocations, allocations);
    assert_int_equal(spy.allocations, before.allocations);
    assert_int_equal(spy.waits, before.waits);
    canvas_close(&canvas);
    tsz_scene_destroy(scene);
}

// One renderer fails at each allocation of its first draw in turn, and must come right at the draw after.
static void fail_each_allocation_of_a_draw(bool in_gl)
{
    watched_memory watched = {0};
    tsz_scene *scene = new_watched_scene(&watched);
    canvas canvas = open_everything(scene);
    uint8_t *expected = canvas_snapshot(&canvas);
    long *count = in_gl ? &spy.allocations : &watched.allocations;
    long *fail_at = in_gl ? &spy.fail_at : &watched.fail_at;
    long failures = 0;
    for (bool reached = true; reached; failures += reached) {
        tsz_renderer_destroy(canvas.renderer);
        assert_ok(scene,
                  tsz_renderer_create(scene, &(tsz_renderer_desc){sizeof(tsz_renderer_desc), .gl_loader = spy_loader},
                                      &canvas.renderer));
        *fail_at = *count + failures + 1;
        tsz_status status = tsz_renderer_draw(canvas.renderer, &canvas.view);
        reached = *count >= *fail_at;
        *fail_at = 0;
        assert_int_equal(status, reached ? TSZ_OUT_OF_MEMORY : TSZ_OK);
        assert_true(!reached || strstr(tsz_renderer_get_error(canvas.renderer), "out of memory"));
        canvas_render(&canvas);
        assert_int_equal(canvas_differences(&canvas, expected, 0), 0);
    }
    assert_true(failures > 8);
    free(expected);
    canvas_close(&canvas);
    tsz_scene_destroy(scene);
    assert_int_equal(watched.live_blocks, 0);
}

static void a_draw_survives_each_of_its_allocations_failing(void **state)
{
    (void)state;
    fail_each_allocation_of_a_draw(false);
}

static void gl_running_out_of_memory_is_an_error_that_passes(void **state)
{
    (void)state;
    fail_each_allocation_of_a_draw(true);
}

int main(int argc, char **argv)
{
    (void)argv;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(after_a_lost_context_it_deletes_nothing_and_builds_all_again),
        cmocka_unit_test(one_renderer_draws_in_contexts_that_share_objects),
        cmocka_unit_test(two_renderers_in_two_contexts_follow_edits_at_their_own_pace),
        cmocka_unit_test(a_scene_may_go_before_its_renderer),
        cmocka_unit_test(no_context_and_an_old_one_get_clear_errors),
        cmocka_unit_test(a_steady_frame_allocates_uploads_and_waits_for_nothing),
    };
    const struct CMUnitTest exhaustive[] = {
        cmocka_unit_test(a_draw_survives_each_of_its_allocations_failing),
        cmocka_unit_test(gl_running_out_of_memory_is_an_error_that_passes),
    };
    return argc > 1 ? cmocka_run_group_tests(exhaustive, NULL, NULL) : cmocka_run_group_tests(tests, NULL, NULL);
}
