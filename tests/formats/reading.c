// Scene files as people type them, and the messages for those that are wrong.
#include <locale.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/check.h"

#define BEAM "{\"type\": \"beam\", \"points\": [[0, 0], [1.5, 2]]"

static void assert_is_the_sample(const void *data, size_t size)
{
    tsz_scene *scene = new_scene();
    tsz_item beam;
    double length;
    assert_ok(scene, tsz_scene_load(scene, write_scratch_file("typed.json", data, size), NULL, &beam));
    assert_ok(scene, tsz_beam_get_length(scene, beam, &length));
    assert_near(length, 2.5, 1e-6);
    tsz_scene_destroy(scene);
}

static void a_bom_crlf_comments_and_trailing_commas_change_nothing(void **state)
{
    (void)state;
    static const char *const texts[] = {
        "\xEF\xBB\xBF{\"items\": [" BEAM "}]}",
        "{\"comment\": \"\\\" /* \\\\\", /* \" **/ \"items\": [" BEAM "}]}",
        "{\r\n\t\"items\": [\r\n" BEAM "}\r\n]\r\n}\r\n",
        "// it's a scene {\n{/** \" **/\"items\": [" BEAM ", // why\n\"comment\": \"//\",},],} // the end",
        "{\"items\": [{\"type\": \"Beam\", \"points\": [[0, 0, 0], [15e-1, 2.0, 0]]}], \"y_axis\": \"DOWN\"}",
    };
    for (size_t i = 0; i < sizeof texts / sizeof texts[0]; i++) {
        assert_is_the_sample(texts[i], strlen(texts[i]));
    }
}

static void utf16_reads_in_both_orders_but_only_with_a_bom(void **state)
{
    (void)state;
    const char *text = "{\"items\": [" BEAM "}]}";
    for (int form = 0; form < 2; form++) {
        uint8_t bytes[256] = {form % 2 ? 0xFE : 0xFF, form % 2 ? 0xFF : 0xFE};
        for (size_t i = 0; text[i]; i++) {
            bytes[2 + 2 * i + form % 2] = (uint8_t)text[i];
        }
        assert_is_the_sample(bytes, 2 + 2 * strlen(text));
        tsz_scene *scene = new_scene();
        const tsz_load_options options = {.struct_size = sizeof options, .size = 2 * strlen(text), .data = bytes + 2};
        assert_fails(scene, tsz_scene_load(scene, "a.json", &options, NULL), TSZ_BAD_FILE, "save the file as UTF-8");
        tsz_scene_destroy(scene);
    }
}

static void each_mistake_is_named_with_its_place_and_changes_nothing(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        tsz_status status;
        const char *words;
    } cases[] = {
        {"{\"y_axis\": \"down\", \"items\": [" BEAM "}, " BEAM "}, " BEAM ", \"strand\": 2}]}", TSZ_BAD_FILE,
         "scene.json: items[2].strand: unknown key; did you mean \"strands\"?"},
        {"{\"Items\": []}", TSZ_BAD_FILE, "Items: unknown key; did you mean \"items\"?"},
        {"{\"items\": [" BEAM ", \"strands\": \"2\"}]}", TSZ_BAD_FILE, "strands: must be a number, but is a string"},
        {"{\"items\": [" BEAM ", \"strands\": 2.5}]}", TSZ_BAD_FILE, "strands: must be a whole number, but is 2.5"},
        {"{\"items\": [" BEAM ", \"strands\": 9}]}", TSZ_BAD_FILE, "strands: must be from 1 to 8, but is 9"},
        {"{\"items\": [" BEAM ", \"radius\": NaN}]}", TSZ_BAD_FILE, "radius: must be a finite number"},
        {"{\"items\": [" BEAM ", \"radius\": null}]}", TSZ_BAD_FILE, "radius: may not be null"},
        {"{\"items\": [" BEAM ", \"position\": [1]}]}", TSZ_BAD_FILE, "position: must be a list of 2 or 3 numbers"},
        {"{\"items\": [" BEAM ", \"material\": \"fire\"}]}", TSZ_BAD_FILE,
         "neither one of the \"materials\" nor a file"},
        {"{\"items\": [{\"type\": \"bean\"}]}", TSZ_BAD_FILE, "items[0].type: unknown type \"bean\""},
        {"{\"items\": [{}]}", TSZ_BAD_FILE, "an item needs a type"},
        {"{\"items\": {}}", TSZ_BAD_FILE, "items: must be a list, but is an object"},
        {"{\"background\": \"red\"}", TSZ_BAD_FILE, "background: \"red\" is no colour"},
        {"{\"y_axis\": \"left\"}", TSZ_BAD_FILE, "must be one of \"up\", \"down\", but is \"left\""},
        {"{\"camera\": {\"zoom\": 2, \"eye\": [1, 2, 3]}}", TSZ_BAD_FILE, "not both"},
        {"{\"camera\": {\"eye\": [0, 0, 0]}}", TSZ_BAD_FILE, "camera: the camera's eye and target are the same"},
        {"{\"tsuzura\": 3, \"novelty\": 1}", TSZ_UNSUPPORTED, "format version 3, which needs a newer tsuzura"},
        {"{\n  \"tsuzura\": 1\n  \"items\": []\n}", TSZ_BAD_FILE, "scene.json:3:3: this is not valid JSON"},
        {"{\"items\": [", TSZ_BAD_FILE, "ends before its JSON does"},
        {"{} {}", TSZ_BAD_FILE, "scene.json:1:4: there is more text"},
        {"", TSZ_BAD_FILE, "scene.json:1:1: the file ends"},
        {"[]", TSZ_BAD_FILE, "must be an object, but is a list"},
        {"{\n\"comment\": \"caf\xE9\"}", TSZ_BAD_FILE, "scene.json:2: the text is not UTF-8"},
    };
    tsz_scene *scene = new_scene();
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        tsz_scene_settings settings = {.struct_size = sizeof settings};
        uint32_t count;
        assert_fails(scene, load_text(scene, cases[i].text, NULL), cases[i].status, cases[i].words);
        assert_ok(scene, tsz_scene_get_settings(scene, &settings));
        assert_int_equal(settings.y_axis, TSZ_Y_UP);
        assert_ok(scene, tsz_scene_list(scene, TSZ_KIND_ANY_ITEM, NULL, 0, &count));
        assert_int_equal(count, 0);
        assert_ok(scene, tsz_scene_list(scene, TSZ_KIND_BEAM_MATERIAL, NULL, 0, &count));
        assert_int_equal(count, 0);
    }
    tsz_scene_destroy(scene);
}

static void deep_nesting_and_too_many_values_are_refused_by_name(void **state)
{
    (void)state;
    enum { SIZE = 9000000 };
    tsz_scene *scene = new_scene();
    char *text = calloc(SIZE + 1, 1);
    assert_non_null(text);
    for (size_t depth = 128; depth <= 129; depth++) {
        memset(text, '[', depth);
        text[depth] = '0';
        memset(text + depth + 1, ']', depth);
        assert_fails(scene, load_text(scene, text, NULL), depth == 128 ? TSZ_BAD_FILE : TSZ_OVER_LIMIT,
                     depth == 128 ? "must be an object" : "json:1:129: values are nested deeper than the limit of 128");
    }
    for (size_t i = 1; i < SIZE; i++) {
        text[i] = i % 2 ? '0' : ',';
    }
    assert_fails(scene, load_text(scene, text, NULL), TSZ_OVER_LIMIT, "limit of 4000000 JSON values");
    free(text);
    tsz_scene_destroy(scene);
}

static void use_decimal_commas(void)
{
    const char *folder = scratch_path("de_DE");
    int status = -1;
    pid_t child = fork();
    if (child == 0) {
        execlp("localedef", "localedef", "-i", "de_DE", "-f", "ISO-8859-1", folder, NULL);
        _exit(127);
    }
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
    setenv("LOCPATH", scratch_path(""), 1);
    assert_non_null(setlocale(LC_NUMERIC, "de_DE"));
    assert_string_equal(localeconv()->decimal_point, ",");
}

static void decimal_commas_in_the_host_change_neither_loads_nor_saves(void **state)
{
    (void)state;
    char *texts[2];
    static const char *const maps[][2] = {
        {"a.tmx", "<map width='1' height='1' tilewidth='1' tileheight='1'><objectgroup>"
                  "<object x='1.25' y='0.1234567890123456789'/></objectgroup></map>"},
        {"a.tmj", "{\"width\":1,\"height\":1,\"tilewidth\":1,\"tileheight\":1,\"layers\":[{\"type\":\"objectgroup\","
                  "\"objects\":[{\"x\":1.25,\"y\":0.1234567890123456789}]}]}"},
    };
    for (int german = 0; german < 2; german++) {
        tsz_scene *scene = new_scene();
        tsz_load_options options;
        const char *text;
        tsz_load_options_init(&options, sizeof options);
        options.flags = TSZ_LOAD_KEEP_SETTINGS; // so that the save is all our own writing
        if (german) {
            use_decimal_commas();
        }
        assert_ok(scene, tsz_scene_load(scene, source_path(EVERYTHING), &options, NULL));
        assert_ok(scene, tsz_scene_get_text(scene, source_path(EVERYTHING), &text));
        texts[german] = strdup(text);
        for (size_t i = 0; i < 2; i++) {
            tsz_tilemap map;
            tsz_map_object object = {.struct_size = sizeof object};
            assert_ok(scene, tsz_scene_load(scene, write_scratch_file(maps[i][0], maps[i][1], strlen(maps[i][1])), NULL,
                                            &map));
            assert_ok(scene, tsz_map_object_get(scene, map, 0, &object));
            assert_near(object.position[0], 1.25, 0);
            assert_near(object.position[1], 0.1234567890123456789, 0);
        }
        tsz_scene_destroy(scene);
    }
    setlocale(LC_NUMERIC, "C");
    assert_non_null(strstr(texts[0], "0.25"));
    assert_string_equal(texts[0], texts[1]);
    free(texts[0]);
    free(texts[1]);
}

static void a_zero_byte_in_a_comment_is_refused_with_its_place(void **state)
{
    (void)state;
    static const char text[] = "{\n// a\0b\n}";
    tsz_scene *scene = new_scene();
    tsz_load_options options = {.struct_size = sizeof options, .size = sizeof text - 1, .data = text};
    assert_int_equal(tsz_scene_load(scene, "zero.json", &options, NULL), TSZ_BAD_FILE);
    assert_non_null(strstr(tsz_scene_get_error(scene), "zero.json:2: the text is not readable: it has a zero byte"));
    tsz_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bom_crlf_comments_and_trailing_commas_change_nothing),
        cmocka_unit_test(utf16_reads_in_both_orders_but_only_with_a_bom),
        cmocka_unit_test(each_mistake_is_named_with_its_place_and_changes_nothing),
        cmocka_unit_test(deep_nesting_and_too_many_values_are_refused_by_name),
        cmocka_unit_test(decimal_commas_in_the_host_change_neither_loads_nor_saves),
        cmocka_unit_test(a_zero_byte_in_a_comment_is_refused_with_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
