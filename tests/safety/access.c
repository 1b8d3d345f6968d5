// Which files a load reads with no option set. The private files are this test's own, in its scratch folder.
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "formats/path.h"
#include "support/check.h"

#define SHEET_AS_ITEM "{\"items\": [{\"type\": \"tilemap\", \"file\": \"%s\"}]}"
#define SHEET_AS_LAYER                                                                                                 \
    "{\"tsuzura\": %d, \"items\": [{\"type\": \"tilemap\", \"terrains\": {\"secret\": {}}, \"layers\": [{\"file\": "   \
    "\"%s\"}]}]}"

static const char *write_text(const char *name, const char *text)
{
    return write_scratch_file(name, text, strlen(text));
}

static tsz_status load_as_layer(tsz_scene *scene, const char *name, const char *reference, int version,
                                const char *root)
{
    char text[1024];
    snprintf(text, sizeof text, SHEET_AS_LAYER, version, reference);
    const tsz_load_options options = {.struct_size = sizeof options, .root = root};
    return tsz_scene_load(scene, write_text(name, text), &options, NULL);
}

static void without_a_root_only_sheets_near_the_loaded_file_are_read(void **state)
{
    (void)state;
    static const struct {
        const char *scene;
        const char *reference;
        const char *file;
        const char *objection; // null if it loads
    } cases[] = {
        {"home/game/scenes/a.json", "one.csv", "home/game/scenes/one.csv", NULL},
        {"home/game/scenes/a.json", "../stages/one.CSV", "home/game/stages/one.CSV", NULL},
        {"home/game/scenes/a.json", "below/one.txt", "home/game/scenes/below/one.txt", NULL},
        {"home/a.json", "beside.csv", "home/beside.csv", NULL},
        {"opt/scenes/a.json", "../stages/one.tsv", "opt/stages/one.tsv", NULL},
        {"home/game/scenes/a.json", "../private/notes.txt", "home/game/private/notes.txt", "in or below"},
        {"home/game/scenes/a.json", "token", "home/game/scenes/token", "must end in .csv"},
        {"home/game/scenes/a.json", "../../accounts.csv", "home/accounts.csv", "home folder"},
        {"home/game/scenes/a.json", "../../papers/accounts.csv", "home/papers/accounts.csv", "home folder"},
        {"home/game/scenes/a.json", "../../../opt/one.csv", "opt/one.csv", "home folder"},
        {"home/a.json", "papers/accounts.csv", "home/papers/accounts.csv", "home folder"},
        {"opt/scenes/a.json", "../../home/papers/accounts.csv", "home/papers/accounts.csv", "home folder"},
    };
    tsz_scene *scene = new_scene();
    assert_int_equal(setenv("HOME", scratch_path("home"), 1), 0);
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        const size_t row = i / 2;
        write_text(cases[row].file, "secret");
        tsz_status status = load_as_layer(scene, cases[row].scene, cases[row].reference, 1 + (int)(i % 2), NULL);
        if (cases[row].objection) {
            assert_fails(scene, status, TSZ_IO_ERROR, cases[row].objection);
            assert_non_null(strstr(tsz_scene_get_error(scene), "the load option root"));
            status = load_as_layer(scene, cases[row].scene, cases[row].reference, 2, i % 2 ? "/" : scratch_path(""));
        }
        assert_ok(scene, status);
    }
    // The host may name any file itself.
    assert_ok(scene, tsz_scene_load(scene, scratch_path("home/game/private/notes.txt"), NULL, NULL));

    char text[1024];
    snprintf(text, sizeof text, SHEET_AS_ITEM, "../private/notes.txt");
    assert_fails(scene, tsz_scene_load(scene, write_text("home/game/scenes/a.json", text), NULL, NULL), TSZ_IO_ERROR,
                 "in or below");
    assert_int_equal(symlink(scratch_path("home/accounts.csv"), scratch_path("home/game/scenes/link.csv")), 0);
    assert_int_equal(symlink("token", scratch_path("home/game/scenes/token.csv")), 0);
    assert_fails(scene, load_as_layer(scene, "home/game/scenes/a.json", "link.csv", 2, NULL), TSZ_IO_ERROR, "home");
    assert_fails(scene, load_as_layer(scene, "home/game/scenes/a.json", "token.csv", 2, NULL), TSZ_IO_ERROR, ".csv");
    tsz_scene_destroy(scene);
}

// Every file is a sheet of one cell, and none is looked for anywhere.
static tsz_status read_any_sheet(void *user, const char *path, const void **data, uint64_t *size)
{
    (void)path;
    ++*(int *)user;
    *data = "a";
    *size = 1;
    return TSZ_OK;
}

static tsz_status load_from_host(tsz_scene *scene, const char *path, const char *reference, int *reads)
{
    char text[1024];
    snprintf(text, sizeof text, SHEET_AS_ITEM, reference);
    const tsz_load_options options = {
        .struct_size = sizeof options, .data = text, .size = strlen(text), .read = read_any_sheet, .user = reads};
    return tsz_scene_load(scene, path, &options, NULL);
}

static void the_rule_goes_by_the_text_of_a_hosts_own_paths(void **state)
{
    (void)state;
    static const char *const allowed[][2] = {
        {"a.json", "stages/one.txt"},
        {"levels/a.json", "../stages/one.csv"},
        {"res://levels/a.json", "../one.csv"},
        {"../game/levels/a.json", "../one.csv"},
        {"/game/levels/a.json", "/game/b.csv"},
        {"C:/game/levels/a.json", "../one.csv"},
        {"/a.json", "one.csv"},
    };
    static const char *const refused[][2] = {
        {"a.json", "../one.csv"},           {"a.json", "/etc/one.csv"},          {"../a.json", "../one.csv"},
        {"/game/a.json", "../etc/one.csv"}, {"C:/game/a.json", "D:/game/a.csv"}, {"C:/game/a.json", "../b/one.csv"},
    };
    tsz_scene *scene = new_scene();
    int reads = 0;
    for (size_t i = 0; i < COUNT_OF(allowed); i++) {
        assert_ok(scene, load_from_host(scene, allowed[i][0], allowed[i][1], &reads));
    }
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        assert_fails(scene, load_from_host(scene, refused[i][0], refused[i][1], &reads), TSZ_IO_ERROR,
                     "top of the disk");
    }
    tsz_scene_destroy(scene);
}

// As text only: the host's read function stands in for the system, and must never be called.
static void a_reference_to_a_network_host_is_refused_by_its_text(void **state)
{
    (void)state;
    static const char *const references[] = {
        "\\\\\\\\other.invalid\\\\share\\\\a.csv",
        "//other.invalid/share/a.csv",
        "\\\\/other.invalid/share/a.csv",
        "\\\\\\\\?\\\\UNC\\\\other.invalid\\\\share\\\\a.csv",
        "\\\\?\?\\\\UNC\\\\other.invalid\\\\share\\\\a.csv",
        "file://other.invalid/a.csv",
        "HTTPS://other.invalid/a.csv",
    };
    tsz_scene *scene = new_scene();
    int reads = 0;
    for (size_t i = 0; i < COUNT_OF(references); i++) {
        assert_fails(scene, load_from_host(scene, "a.json", references[i], &reads), TSZ_IO_ERROR,
                     "another network host");
    }
    assert_int_equal(reads, 0);
    tsz_scene_destroy(scene);

    assert_true(path_same_host("\\\\Studio\\art\\a.png", "//studio/maps/a.tmx"));
    assert_true(path_same_host("//?/C:/art/a.png", "//?/c:/maps/a.tmx"));
    assert_false(path_same_host("//studio2/art/a.png", "//studio/maps/a.tmx"));
    assert_false(path_same_host("//?/UNC/other/a.png", "//?/UNC/studio/a.tmx"));
    assert_false(path_same_host("//?/UNC/other/a.png", "//?/C:/a.tmx"));
    assert_false(path_same_host("https://other/a.png", "a.tmx"));
}

static void a_message_is_one_line_of_printable_text(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    assert_fails(scene, load_text(scene, "{\"\\u001b[2J\\u009b\\u007f\\r\\n\": 1}", NULL), TSZ_BAD_FILE,
                 "\\u001b[2J\\u009b\\u007f\\u000d : unknown key");
    assert_fails(scene, tsz_scene_load(scene, scratch_path("\x9b.json"), NULL, NULL), TSZ_NOT_FOUND,
                 "/?.json: no such");
    tsz_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_a_root_only_sheets_near_the_loaded_file_are_read),
        cmocka_unit_test(the_rule_goes_by_the_text_of_a_hosts_own_paths),
        cmocka_unit_test(a_reference_to_a_network_host_is_refused_by_its_text),
        cmocka_unit_test(a_message_is_one_line_of_printable_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
