// Numbers as text, UTF-8, and paths.
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "formats/path.h"
#include "formats/unicode.h"
#include "support/check.h"

static void numbers_read_and_print_as_the_c_library_has_them(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < 5000; i++) {
        double value = random_between(&seed, -1, 1) / 3 * pow(10, (int)random_between(&seed, -30, 30));
        double back;
        char text[80];
        assert_true(strtod(text_from_double(text, value), NULL) == value);
        assert_true(strtof(text_from_float(text, (float)value), NULL) == (float)value);
        snprintf(text, sizeof text, i % 2 ? "%.20f" : "%.20e", value);
        assert_ptr_equal(text_to_double(text, &back), text + strlen(text));
        assert_true(back == strtod(text, NULL));
        snprintf(text, sizeof text, "%.*g", 1 + i % 17, value);
        assert_true(text_to_double(text, &back) && back == strtod(text, NULL));
    }
    char text[NUMBER_TEXT_CAPACITY];
    double value;
    assert_string_equal(text_from_float(text, 0.1f), "0.1");
    assert_true(strtod(text_from_double(text, -DBL_MAX), NULL) == -DBL_MAX); // 15 digits of it round past any double
    assert_string_equal(text_to_double("1.5e,", &value), "e,");
    assert_null(text_to_double("nan", &value));
    assert_null(text_to_double("1e999", &value));
    assert_null(text_to_double("-.", &value));
}

static void only_well_formed_utf8_decodes(void **state)
{
    (void)state;
    uint32_t code_point;
    assert_int_equal(text_decode("\xE6\xA3\xAE", 3, &code_point), 3);
    assert_int_equal(code_point, 0x68EE);
    assert_int_equal(text_decode("\xF0\x9F\x8C\xB2", 4, &code_point), 4);
    assert_int_equal(code_point, 0x1F332);
    assert_int_equal(text_decode("\xE6\xA3", 2, &code_point), 0);
    assert_int_equal(text_decode("\xC0\xAF", 2, &code_point), 0);
    assert_int_equal(text_decode("\xED\xA0\x80", 3, &code_point), 0);
}

static void paths_resolve_and_lead_back(void **state)
{
    (void)state;
    static const char *const joined[][3] = {
        {"maps/a.tmx", "..\\art\\.\\b.png", "art/b.png"}, {"a.tmx", "../../b.png", "../../b.png"},
        {"../x/a.tmx", "../../b.png", "../../b.png"},     {"/a.tmx", "../b.png", "/b.png"},
        {"maps/a.tmx", "/art//b.png", "/art/b.png"},      {"maps/a.tmx", "C:\\art\\b.png", "C:/art/b.png"},
    };
    static const char *const ways[][3] = {
        {"/game/scenes/a.json", "/game/art/b.png", "../art/b.png"},
        {"/game/a.json", "/game/art/b.png", "art/b.png"},
        {"/game/ab/a.json", "/game/abc/b.png", "../abc/b.png"},
        {"C:/game/a.json", "D:/b.png", "D:/b.png"},
    };
    owner owner;
    char path[PATH_LIMIT];
    for (size_t i = 0; i < COUNT_OF(joined); i++) {
        assert_int_equal(path_resolve(&owner, joined[i][0], joined[i][1], path), TSZ_OK);
        assert_string_equal(path, joined[i][2]);
    }
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        assert_int_equal(path_relative(&owner, ways[i][0], ways[i][1], path), TSZ_OK);
        assert_string_equal(path, ways[i][2]);
    }
    assert_true(path_is_inside("mods/a/b.png", "mods") && path_is_inside("b.png", ""));
    assert_false(path_is_inside("mods2/b.png", "mods") || path_is_inside("../b.png", "") ||
                 path_is_inside("../../b.png", "..") || path_is_inside("/b.png", ""));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_read_and_print_as_the_c_library_has_them),
        cmocka_unit_test(only_well_formed_utf8_decodes),
        cmocka_unit_test(paths_resolve_and_lead_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
