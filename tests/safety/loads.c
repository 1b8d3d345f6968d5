// A load that fails anywhere, for want of memory or because a file is cut short, leaves the scene as it was.
#include <stdio.h>
#include <string.h>

#include "support/check.h"

typedef struct cut_files {
    const char *victim; // the end of the path that is cut short
    size_t length;
    size_t whole_length;
    char *data;
} cut_files;

static tsz_status read_cut(void *user, const char *path, const void **data, uint64_t *size)
{
    cut_files *files = user;
    size_t length;
    FILE *probe = fopen(path, "rb");
    if (!probe) {
        return TSZ_NOT_FOUND;
    }
    fclose(probe);
    free(files->data);
    *data = files->data = read_whole_file(path, &length);
    if (strstr(path, files->victim)) {
        files->whole_length = length;
        length = files->length < length ? files->length : length;
    }
    *size = length;
    return TSZ_OK;
}

static void assert_empty(tsz_scene *scene)
{
    static const uint32_t kinds[] = {TSZ_KIND_ANY_ITEM, TSZ_KIND_IMAGE, TSZ_KIND_BEAM_MATERIAL, TSZ_KIND_TILESET,
                                     TSZ_KIND_SHAPE_DESIGN};
    tsz_camera camera = {.struct_size = sizeof camera};
    for (size_t i = 0; i < sizeof kinds / sizeof kinds[0]; i++) {
        uint32_t count;
        assert_ok(scene, tsz_scene_list(scene, kinds[i], NULL, 0, &count));
        assert_int_equal(count, 0);
    }
    assert_ok(scene, tsz_scene_get_camera(scene, &camera));
    assert_int_equal(camera.type, TSZ_CAMERA_AUTOMATIC);
}

static void each_allocation_of_a_load_may_fail(void **state)
{
    (void)state;
    static const char *const files[] = {EVERYTHING, "demo/scenes/tactics.json"};
    for (size_t i = 0; i < sizeof files / sizeof files[0]; i++) {
        long failures = 0;
        for (bool reached = true; reached; failures++) {
            watched_memory watched = {0};
            tsz_scene *scene = new_watched_scene(&watched);
            watched.fail_at = watched.allocations + failures + 1;
            tsz_status status = tsz_scene_load(scene, source_path(files[i]), NULL, NULL);
            reached = watched.allocations >= watched.fail_at;
            watched.fail_at = 0;
            if (!reached || status != TSZ_OK) { // a reader may do without a block that only saved it time
                assert_fails(scene, status, reached ? TSZ_OUT_OF_MEMORY : TSZ_OK, reached ? "out of memory" : "");
            }
            if (status != TSZ_OK) {
                assert_empty(scene);
            }
            tsz_scene_destroy(scene);
            assert_int_equal(watched.live_blocks, 0);
        }
        assert_true(failures > 100);
    }
}

static void each_file_of_a_scene_may_be_cut_short_anywhere(void **state)
{
    (void)state;
    static const char *const victims[] = {"everything.json", "design.json", "grass.png", "thicket.png"};
    for (size_t i = 0; i < sizeof victims / sizeof victims[0]; i++) {
        cut_files files = {.victim = victims[i], .whole_length = 2};
        tsz_load_options options = {.struct_size = sizeof options, .read = read_cut, .user = &files};
        for (; files.length + 1 < files.whole_length; files.length++) { // the last byte of a text is its newline
            watched_memory watched = {0};
            tsz_scene *scene = new_watched_scene(&watched);
            assert_fails(scene, tsz_scene_load(scene, source_path(EVERYTHING), &options, NULL), TSZ_BAD_FILE,
                         victims[i]);
            assert_empty(scene);
            tsz_scene_destroy(scene);
            assert_int_equal(watched.live_blocks, 0);
        }
        assert_true(files.length > 50);
        free(files.data);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_allocation_of_a_load_may_fail),
        cmocka_unit_test(each_file_of_a_scene_may_be_cut_short_anywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
