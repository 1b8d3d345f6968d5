// A save and the files around it: paths, links, names, pixels, and the read-back that stands behind them all.
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/picture.h"
#include "support/check.h"

#define BEAM(keys) "{\"type\": \"beam\", \"points\": [[0, 0], [1, 0]]" keys "}"
#define SCENE(items) "// kept\n{\"tsuzura\": 2, \"items\": [" items "]}"
#define TEXTURED SCENE(BEAM(", \"image\": \"../art/a.png\""))

static const char *write_text(const char *name, const char *text)
{
    return write_scratch_file(name, text, strlen(text));
}

static void write_pixel(const char *name, uint8_t red)
{
    assert_true(picture_write(write_text(name, ""), 1, 1, (uint8_t[]){red, 0, 0, 255}));
}

static tsz_scene *open_file(const char *name)
{
    tsz_scene *scene = new_scene();
    assert_ok(scene, tsz_scene_load(scene, scratch_path(name), NULL, NULL));
    return scene;
}

static tsz_beam beam_at(tsz_scene *scene, uint32_t index)
{
    tsz_beam beams[4];
    uint32_t count;
    assert_ok(scene, tsz_scene_list(scene, TSZ_KIND_BEAM, beams, 4, &count));
    assert_true(index < count);
    return beams[index];
}

static tsz_image image_of(tsz_scene *scene, uint32_t index)
{
    tsz_beam_desc desc = {.struct_size = sizeof desc};
    tsz_beam_material_desc material = {.struct_size = sizeof material};
    assert_ok(scene, tsz_beam_get_desc(scene, beam_at(scene, index), &desc));
    assert_ok(scene, tsz_beam_material_get_desc(scene, desc.material, &material));
    return material.image;
}

// Of a beam in a file, which is loaded into a scene of its own.
static uint8_t red_in(const char *name, uint32_t index)
{
    tsz_scene *scene = open_file(name);
    const uint8_t *rgba;
    assert_ok(scene, tsz_image_get_pixels(scene, image_of(scene, index), NULL, NULL, &rgba));
    const uint8_t red = rgba[0];
    tsz_scene_destroy(scene);
    return red;
}

static bool file_has(const char *name, const char *words)
{
    char *text = read_whole_file(scratch_path(name), NULL);
    const bool found = strstr(text, words) != NULL;
    free(text);
    return found;
}

static const char *warnings_of(tsz_scene *scene)
{
    const char *text;
    assert_ok(scene, tsz_scene_get_warnings(scene, &text));
    return text;
}

static void save_and_close(tsz_scene *scene, const char *name)
{
    assert_ok(scene, tsz_scene_save(scene, scratch_path(name)));
    assert_string_equal(warnings_of(scene), "");
    assert_true(file_has(name, "// kept"));
    tsz_scene_destroy(scene);
}

static int write_art(void **state)
{
    (void)state;
    write_pixel("game/art/a.png", 10);
    write_pixel("game/art/b.png", 20);
    write_text("game/levels/one.json", TEXTURED);
    return 0;
}

static void the_working_directory_may_change_before_a_save(void **state)
{
    (void)state;
    char before[4096];
    tsz_scene *scene = new_scene();
    assert_true(getcwd(before, sizeof before) && chdir(scratch_path("game")) == 0);
    assert_ok(scene, tsz_scene_load(scene, "levels/one.json", NULL, NULL));
    assert_int_equal(chdir(before), 0);
    save_and_close(scene, "game/levels/one.json");
    assert_true(file_has("game/levels/one.json", TEXTURED));
}

static void a_file_that_is_saved_through_a_link_loads_by_both_names(void **state)
{
    (void)state;
    write_text("far/away/real.json", "");
    assert_int_equal(symlink(scratch_path("far/away/real.json"), scratch_path("game/link.json")), 0);
    assert_int_equal(symlink(scratch_path("far/away"), scratch_path("game/folder")), 0);
    static const char *const names[][2] = {{"game/link.json", "far/away/real.json"},
                                           {"game/folder/new.json", "far/away/new.json"}};
    for (size_t i = 0; i < 2; i++) {
        save_and_close(open_file("game/levels/one.json"), names[i][0]);
        assert_true(red_in(names[i][0], 0) == 10 && red_in(names[i][1], 0) == 10);
        save_and_close(open_file(names[i][0]), names[i][0]);
        assert_true(red_in(names[i][0], 0) == 10 && red_in(names[i][1], 0) == 10);
    }
    assert_int_equal(symlink(scratch_path("game"), scratch_path("far/game")), 0);
    save_and_close(open_file("far/game/levels/one.json"), "far/game/levels/one.json");
    assert_true(file_has("game/levels/one.json", TEXTURED));
}

static void a_named_resource_from_before_the_level_is_saved_with_it(void **state)
{
    (void)state;
    write_text("game/named.json", SCENE(BEAM(", \"image\": \"glow\"")));
    for (int round = 0; round < 2; round++) {
        tsz_scene *scene = new_scene();
        tsz_image images[2];
        assert_ok(scene, tsz_image_load(scene, scratch_path("game/art/b.png"), NULL, &images[0]));
        assert_ok(scene, tsz_image_create(scene, 1, 1, (uint8_t[]){1, 2, 3, 4}, &images[1]));
        assert_ok(scene, tsz_object_set_name(scene, images[0], "glow"));
        assert_ok(scene, tsz_object_set_name(scene, images[1], "cursor"));
        assert_ok(scene, tsz_scene_load(scene, scratch_path("game/named.json"), NULL, NULL));
        save_and_close(scene, "game/named.json");
        assert_int_equal(red_in("game/named.json", 0), 20);
        assert_false(file_has("game/named.json", "cursor"));
    }
}

static void an_image_whose_name_is_not_utf8_is_saved_as_pixels(void **state)
{
    (void)state;
    write_pixel("game/caf\xe9.png", 30);
    tsz_scene *scene = open_file("game/levels/one.json");
    tsz_beam_material_desc material;
    tsz_beam_desc desc;
    tsz_beam_material_desc_init(&material, sizeof material);
    tsz_beam_desc_init(&desc, sizeof desc);
    assert_ok(scene, tsz_image_load(scene, scratch_path("game/caf\xe9.png"), NULL, &material.image));
    assert_ok(scene, tsz_beam_material_create(scene, &material, &desc.material));
    assert_ok(scene, tsz_beam_set_desc(scene, beam_at(scene, 0), &desc));
    save_and_close(scene, "game/odd.json");
    assert_int_equal(red_in("game/odd.json", 0), 30);
}

static void new_pixels_in_an_image_that_a_material_file_names_are_saved(void **state)
{
    (void)state;
    write_text("game/laser.json", "{\"image\": \"art/a.png\"}");
    write_text("game/uses.json", SCENE(BEAM(", \"material\": \"laser.json\"")));
    save_and_close(open_file("game/uses.json"), "game/uses.json");
    assert_true(file_has("game/uses.json", "laser.json"));
    tsz_scene *scene = open_file("game/uses.json");
    assert_ok(scene, tsz_image_set_pixels(scene, image_of(scene, 0), (uint8_t[]){40, 0, 0, 255}));
    save_and_close(scene, "game/uses.json");
    assert_true(red_in("game/uses.json", 0) == 40 && red_in("game/levels/one.json", 0) == 10);
}

static void a_name_takes_over_no_reference_to_a_file(void **state)
{
    (void)state;
    write_text("game/art/laser.json", "{\"image\": \"a.png\"}");
    write_text("game/art/two.json", SCENE(BEAM(", \"image\": \"a.png\"") "," BEAM(", \"image\": \"b.png\"") "," BEAM(
                                        ", \"material\": \"laser.json\"")));
    tsz_scene *scene = open_file("game/art/two.json");
    assert_ok(scene, tsz_object_set_name(scene, image_of(scene, 1), "a.png"));
    save_and_close(scene, "game/art/two.json");
    for (uint32_t i = 0; i < 3; i++) {
        assert_int_equal(red_in("game/art/two.json", i), i == 1 ? 20 : 10);
    }
}

static void a_transient_item_is_left_out(void **state)
{
    (void)state;
    write_text("three.json", SCENE(BEAM(" /* one */") "," BEAM(" /* two */") "," BEAM(" /* three */")));
    tsz_scene *scene = open_file("three.json");
    tsz_placement placement;
    tsz_placement_init(&placement, sizeof placement);
    placement.transient = 1;
    assert_ok(scene, tsz_item_set_placement(scene, beam_at(scene, 1), &placement));
    save_and_close(scene, "three.json");
    assert_true(file_has("three.json", SCENE(BEAM(" /* one */") "," BEAM(" /* three */"))));
}

// The file spells its path in another letter case, which the patch does not see, and an image then gets that name.
static void a_patch_that_would_load_as_another_scene_gives_way_to_fresh_text(void **state)
{
    (void)state;
    static const char typed[] = SCENE(BEAM(", \"image\": \"A.PNG\"") "," BEAM(", \"image\": \"b.png\""));
    write_text("game/art/case.json", typed);
    tsz_scene *scene = open_file("game/art/case.json");
    assert_ok(scene, tsz_object_set_name(scene, image_of(scene, 1), "A.PNG"));
    for (int round = 0; round < 2; round++) {
        assert_ok(scene, tsz_scene_save(scene, scratch_path("game/art/case.json")));
        assert_non_null(strstr(warnings_of(scene), "written afresh"));
        assert_non_null(strstr(warnings_of(scene), "items[0].image would not load as it is"));
        assert_true(red_in("game/art/case.json", 0) == 10 && red_in("game/art/case.json", 1) == 20);
        assert_true(file_has("game/art/case.json.bak", typed));
        assert_int_not_equal(access(scratch_path("game/art/case.json.2.bak"), F_OK), 0);
    }
    tsz_scene_destroy(scene);
}

static void a_text_that_would_not_load_replaces_nothing(void **state)
{
    (void)state;
    tsz_scene *scene = open_file("game/levels/one.json");
    assert_ok(scene, tsz_object_set_name(scene, beam_at(scene, 0), "edited"));
    assert_int_equal(remove(scratch_path("game/art/a.png")), 0);
    assert_fails(scene, tsz_scene_save(scene, scratch_path("game/levels/one.json")), TSZ_IO_ERROR,
                 "a.png: no such file");
    assert_true(file_has("game/levels/one.json", TEXTURED));
    tsz_scene_destroy(scene);
}

static void a_save_takes_over_the_temporary_file_of_one_that_was_killed(void **state)
{
    (void)state;
    write_text("game/levels/one.json.tsuzura.tmp", TEXTURED TEXTURED);
    save_and_close(open_file("game/levels/one.json"), "game/levels/one.json");
    assert_int_not_equal(access(scratch_path("game/levels/one.json.tsuzura.tmp"), F_OK), 0);
    assert_int_equal(red_in("game/levels/one.json", 0), 10);
}

// A host's file system, which lies under "game" in the scratch folder.
static tsz_status read_hosted(void *user, const char *path, const void **data, uint64_t *size)
{
    char **held = user;
    char name[256];
    size_t length;
    snprintf(name, sizeof name, "game/%s", path);
    if (access(scratch_path(name), F_OK) != 0) {
        return TSZ_NOT_FOUND;
    }
    free(*held);
    *data = *held = read_whole_file(scratch_path(name), &length);
    *size = length;
    return TSZ_OK;
}

static tsz_status write_hosted(void *user, const char *path, const void *data, uint64_t size)
{
    (void)user;
    char name[256];
    snprintf(name, sizeof name, "game/%s", path);
    if (data) {
        write_scratch_file(name, data, (size_t)size);
    } else {
        remove(scratch_path(name));
    }
    return TSZ_OK;
}

static void a_host_may_keep_the_files_itself(void **state)
{
    (void)state;
    char *held = NULL;
    const tsz_load_options loading = {.struct_size = sizeof loading, .read = read_hosted, .user = &held};
    const tsz_save_options saving = {
        .struct_size = sizeof saving, .read = read_hosted, .write = write_hosted, .user = &held};
    tsz_scene *scene = new_scene();
    assert_ok(scene, tsz_scene_load(scene, "levels/one.json", &loading, NULL));
    assert_ok(scene, tsz_scene_save_with(scene, "saves/1/slot.json", &saving));
    assert_true(*warnings_of(scene) == '\0' && red_in("game/saves/1/slot.json", 0) == 10);
    assert_ok(scene, tsz_scene_save(scene, scratch_path("unchecked.json")));
    assert_non_null(strstr(warnings_of(scene), "was not read back"));
    assert_ok(scene, tsz_image_set_pixels(scene, image_of(scene, 0), (uint8_t[]){50, 0, 0, 255}));
    assert_ok(scene, tsz_scene_save_with(scene, "saves/1/slot.json", &saving));
    assert_int_equal(red_in("game/saves/1/slot.json", 0), 50);
    assert_fails(scene, tsz_scene_save_with(scene, "art/a.png", &saving), TSZ_IO_ERROR, "not a scene file");
    tsz_scene_destroy(scene);
    free(held);
}

static void a_save_that_runs_out_of_memory_leaves_the_old_file(void **state)
{
    (void)state;
    for (long failing = 1;; failing++) {
        watched_memory watched = {0};
        tsz_scene *scene = new_watched_scene(&watched);
        assert_ok(scene, tsz_scene_load(scene, scratch_path("game/levels/one.json"), NULL, NULL));
        assert_ok(scene, tsz_image_set_pixels(scene, image_of(scene, 0), (uint8_t[]){60, 0, 0, 255}));
        watched.fail_at = watched.allocations + failing;
        const tsz_status status = tsz_scene_save(scene, scratch_path("game/levels/one.json"));
        tsz_scene_destroy(scene);
        assert_int_equal(watched.live_blocks, 0);
        assert_int_equal(red_in("game/levels/one.json", 0), status == TSZ_OK ? 60 : 10);
        assert_true(file_has("game/levels/one.json", "// kept"));
        if (watched.allocations < watched.fail_at) {
            assert_int_equal(status, TSZ_OK);
            break;
        }
        assert_true(status == TSZ_OUT_OF_MEMORY || status == TSZ_OK);
        write_text("game/levels/one.json", TEXTURED);
    }
}

#define FILE_TEST(name) cmocka_unit_test_setup(name, write_art)

int main(void)
{
    const struct CMUnitTest tests[] = {
        FILE_TEST(the_working_directory_may_change_before_a_save),
        FILE_TEST(a_file_that_is_saved_through_a_link_loads_by_both_names),
        FILE_TEST(a_named_resource_from_before_the_level_is_saved_with_it),
        FILE_TEST(an_image_whose_name_is_not_utf8_is_saved_as_pixels),
        FILE_TEST(new_pixels_in_an_image_that_a_material_file_names_are_saved),
        FILE_TEST(a_name_takes_over_no_reference_to_a_file),
        FILE_TEST(a_transient_item_is_left_out),
        FILE_TEST(a_patch_that_would_load_as_another_scene_gives_way_to_fresh_text),
        FILE_TEST(a_text_that_would_not_load_replaces_nothing),
        FILE_TEST(a_save_takes_over_the_temporary_file_of_one_that_was_killed),
        FILE_TEST(a_host_may_keep_the_files_itself),
        FILE_TEST(a_save_that_runs_out_of_memory_leaves_the_old_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
