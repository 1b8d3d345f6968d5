// Runs a corpus through the fuzz targets, and draws each scene that comes of it.
// The corpus is tests/fuzz/corpus, or the folder in TSZ_FUZZ_CORPUS, with a folder for each target.
#include <glob.h>
#include <stdio.h>
#include <string.h>

#include "fuzz/targets.h"
#include "support/canvas.h"

static int scenes_drawn;

// A hostile scene may be too much to draw, but must then say so.
static void draw(tsz_scene *scene)
{
    const GladGLContext *gl = &test_context()->gl;
    tsz_renderer_desc desc = {.struct_size = sizeof desc, .memory_limit = 256 << 20};
    tsz_renderer *renderer;
    tsz_view view;
    tsz_view_init(&view, sizeof view);
    view.viewport[2] = view.viewport[3] = 32;
    if (tsz_scene_aim_view(scene, NULL, &view) != TSZ_OK || tsz_renderer_create(scene, &desc, &renderer) != TSZ_OK) {
        return;
    }
    tsz_status status = tsz_renderer_draw(renderer, &view);
    if (status != TSZ_OK && status != TSZ_OUT_OF_MEMORY && status != TSZ_OVER_LIMIT && status != TSZ_BAD_ARGUMENT) {
        fail_msg("the draw failed: %s", tsz_renderer_get_error(renderer));
    }
    scenes_drawn += status == TSZ_OK;
    tsz_renderer_destroy(renderer);
    assert_int_equal(gl->GetError(), GL_NO_ERROR);
}

static void the_corpus_loads_or_is_refused_and_draws(void **state)
{
    (void)state;
    const char *corpus = getenv("TSZ_FUZZ_CORPUS");
    char pattern[4096];
    glob_t found;
    headless_target target;
    snprintf(pattern, sizeof pattern, "%s/*/*", corpus ? corpus : source_path("tests/fuzz/corpus"));
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    assert_true(headless_target_open(&test_context()->gl, &target, 32, 32, GL_RGBA8));
    for (size_t i = 0; i < found.gl_pathc; i++) {
        size_t size;
        char *data = read_whole_file(found.gl_pathv[i], &size);
        print_message("%s\n", found.gl_pathv[i]);
        *strrchr(found.gl_pathv[i], '/') = '\0';
        fuzz_one(strrchr(found.gl_pathv[i], '/') + 1, (const uint8_t *)data, size, draw);
        free(data);
    }
    assert_true(scenes_drawn >= 7);
    globfree(&found);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_corpus_loads_or_is_refused_and_draws)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
