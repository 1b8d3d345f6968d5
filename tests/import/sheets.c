// Spreadsheets, as Excel and LibreOffice save them.
#include "import/maps.h"

#define TERRAINS                                                                                                          \
    "\"terrains\": {\".\": {\"name\": \"grass\"}, \"~\": {\"name\": \"water\"}, \"W\": {\"name\": \"wall\"}, "            \
    "\"w\": {\"name\": \"well\"}, \",\": {\"name\": \"sand\"}, \"7\": {\"name\": \"forêt\"}, \"森\": {}, \"ソ\": {}, " \
    "\"\\\"\": {\"name\": \"tuft\"}}"
#define SAVED(text) text, sizeof(text) - 1

static tsz_status load_layer(tsz_scene *scene, tsz_tilemap *map, const char *bytes, size_t size, const char *more)
{
    write_scratch_file("stage.csv", bytes, size);
    return try_load(scene, map, "scene.json",
                    "{\"tsuzura\": 2, \"items\": [{\"type\": \"tilemap\", " TERRAINS
                    ", \"layers\": [{\"file\": \"stage.csv\"%s}]}]}",
                    more);
}

static tsz_status load_alone(tsz_scene *scene, tsz_tilemap *map, const char *bytes, size_t size, const char *encoding)
{
    const tsz_load_options options = {.struct_size = sizeof options, .encoding = encoding};
    return tsz_scene_load(scene, write_scratch_file("alone.csv", bytes, size), &options, map);
}

static void every_way_of_saving_gives_the_right_cells(void **state)
{
    static const char usual[] = "grass water|wall well";
    static const struct {
        const char *bytes;
        size_t size;
        const char *terrain;
    } cases[] = {
        {SAVED(".,~\nW,w"), usual},
        {SAVED(".;~\r\nW;w\r\n"), usual},
        {SAVED(".\t~\rW\tw\r"), usual},
        {SAVED(".,~\r\r\nW,w\r\r\n"), usual},
        {SAVED("\xef\xbb\xbf\".\",\"water\"\n\"wall\",w\n"), usual},
        {SAVED("\xff\xfe.\0\t\0~\0\r\0\n\0W\0\t\0w\0"), usual},
        {SAVED("\xfe\xff\0.\0,\0~\0\n\0W\0,\0w"), usual},
        {SAVED("\xef\xbb\xbf\xef\xbb\xbf.,~\nW,w"), usual},
        {SAVED("\xff\xfe\xff\xfe.\0,\0~\0\n\0W\0,\0w\0"), usual},
        {SAVED(" . , \"~\" \n\xe3\x80\x80W\xc2\xa0,\tw\n"), usual},
        {SAVED("GRASS,Water\nWALL,wELL\n"), usual},
        {SAVED("．,～\nwall,well\n"), usual},
        {SAVED(".,~,,\nW,w,,\n,,,\n\n  \n"), usual},
        {SAVED("\"Stage 1; the ford, by night\",\n.,~\nW,w\n"), usual},
        {SAVED("Stage 1, by night;\n.;~\nW;w\n"), usual},
        {SAVED(",\"Two\nlines\"\n.,~\nW,w\n"), usual},
        {SAVED("Stage 1\n\n.,~\nW,w\n"), usual},
        {SAVED("Stage 1,\r\n,\r\n,\r\n.,~\r\nW,w\r\n"), usual},
        {SAVED("sep=;\r\n.;~\r\nW;w\r\n"), usual},
        {SAVED("\n,.,~\n\n,,W\n"), "- - -|- grass water|- - -|- - wall"},
        {SAVED("~\n.,.\n"), "water -|grass grass"},
        {SAVED(",;,;.\n.;,\n"), "sand sand grass|grass sand -"},
        {SAVED("\",\",\"\"\"\"\n"), "sand tuft"},
        {SAVED("7.0,07,=\"7\"\n"), "forêt forêt forêt"},
        {SAVED("fore\xcc\x82t,FORÊT\n"), "forêt forêt"},
        {SAVED("ｿ,〜\n"), "ソ water"},
    };
    tsz_scene *scene = *state;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        tsz_tilemap map;
        assert_ok(scene, load_layer(scene, &map, cases[i].bytes, cases[i].size, ""));
        assert_string_equal(terrain_text(scene, map), cases[i].terrain);
    }
}

static void a_wrong_sheet_is_an_error_with_its_row_and_column(void **state)
{
    tsz_scene *scene = *state;
    assert_fails(scene, load_layer(scene, NULL, SAVED("Title\n.,.\n.,.,x\n"), ""), TSZ_BAD_FILE,
                 "stage.csv:3:3: unknown terrain \"x\"; the scene defines \".\", \"~\", \"W\"");
    assert_fails(scene, load_layer(scene, NULL, SAVED("Stage,1\n.,.\n"), ""), TSZ_BAD_FILE, "stage.csv:1:1: unknown");
    assert_fails(scene, load_layer(scene, NULL, SAVED(".,Ｗ\n"), ""), TSZ_BAD_FILE, "stage.csv:1:2: ambiguous");
    assert_fails(scene, load_layer(scene, NULL, SAVED(".,.\n.,\"~\n"), ""), TSZ_BAD_FILE, "stage.csv:2:2: the quote");
    assert_fails(scene, load_layer(scene, NULL, SAVED("PK\3\4"), ""), TSZ_BAD_FILE, "cut short or damaged");
    assert_fails(scene, load_layer(scene, NULL, SAVED(""), ""), TSZ_BAD_FILE, "the file is empty");
    assert_fails(scene, load_layer(scene, NULL, SAVED("."), ", \"range\": \"3B\""), TSZ_BAD_FILE, "no range like");
}

static const char *sheet_text(tsz_scene *scene, tsz_tilemap map, uint32_t column, uint32_t row)
{
    const char *text = NULL;
    assert_ok(scene, tsz_tilemap_get_sheet_text(scene, map, 0, column, row, &text));
    return text;
}

static void a_range_picks_the_grid_and_the_game_reads_the_rest(void **state)
{
    static const char *const ranges[] = {", \"range\": \"B3:C5\"", ", \"range\": \"$c$5:$b$3\""};
    tsz_scene *scene = *state;
    for (size_t i = 0; i < 2; i++) {
        tsz_tilemap map;
        assert_ok(scene, load_layer(scene, &map, SAVED("Turns,12\n\n1,.,~,\"Knight, \"\"Sir\"\"\"\n2,W\n"), ranges[i]));
        assert_string_equal(terrain_text(scene, map), "grass water|wall -|- -");
        assert_string_equal(sheet_text(scene, map, 1, 0), "12");
        assert_string_equal(sheet_text(scene, map, 3, 2), "Knight, \"Sir\"");
        assert_string_equal(sheet_text(scene, map, 1, 2), "");
        assert_string_equal(sheet_text(scene, map, UINT32_MAX, 0), "");
    }
}

static void the_api_loads_a_sheet_into_part_of_a_layer(void **state)
{
    tsz_scene *scene = *state;
    tsz_tilemap map;
    const char *text;
    assert_ok(scene, try_load(scene, &map, "scene.json",
                              "{\"items\": [{\"type\": \"tilemap\", " TERRAINS
                              ", \"layers\": [{\"rows\": [\"...\", \"...\"]}]}]}"));
    assert_fails(scene, tsz_tilemap_get_sheet_text(scene, map, 0, 0, 0, &text), TSZ_NOT_FOUND, "spreadsheet");
    char path[512];
    snprintf(path, sizeof path, "%s", write_text("room.csv", "note,~,\n"));
    assert_fails(scene, tsz_tilemap_load_sheet(scene, map, 0, 2, 1, path, "B1:C1", NULL), TSZ_BAD_ARGUMENT, "");
    assert_fails(scene, tsz_tilemap_load_sheet(scene, map, 1, 0, 0, path, NULL, NULL), TSZ_NOT_FOUND, "");
    assert_fails(scene, tsz_tilemap_load_sheet(scene, 0, 0, 0, 0, path, NULL, NULL), TSZ_BAD_HANDLE, "");
    assert_fails(scene, tsz_tilemap_load_sheet(scene, map, 0, 0, 0, NULL, NULL, NULL), TSZ_BAD_ARGUMENT, "path");
    assert_int_equal(tsz_tilemap_load_sheet(NULL, map, 0, 0, 0, path, NULL, NULL), TSZ_BAD_ARGUMENT);
    assert_string_equal(terrain_text(scene, map), "grass grass grass|grass grass grass");

    assert_ok(scene, tsz_tilemap_load_sheet(scene, map, 0, 1, 1, path, "B1:C1", NULL));
    assert_ok(scene, tsz_scene_save(scene, scratch_path("scene.json")));
    for (int round = 0; round < 2; round++, map = load_scratch(scene, "scene.json")) {
        assert_string_equal(terrain_text(scene, map), "grass grass grass|grass water -");
        assert_string_equal(sheet_text(scene, map, 0, 0), "note");
    }
}

static void a_sheet_alone_gets_a_colour_for_each_terrain(void **state)
{
    tsz_scene *scene = *state;
    tsz_tilemap map;
    assert_ok(scene, try_load(scene, &map, "alone.tsv", "Stage 1\t\t\ngrass\tGrass\tW\nw\t\tsea\n"));
    assert_string_equal(terrain_text(scene, map), "grass grass W|w - sea");
    assert_string_equal(sheet_text(scene, map, 0, 0), "Stage 1");
    const uint8_t *rgba;
    assert_ok(scene, tsz_image_get_pixels(scene, tile_of(scene, map, 1).image, NULL, NULL, &rgba));
    for (uint32_t a = 1; a <= 4; a++) {
        for (uint32_t b = 1; b < a; b++) {
            const uint8_t *first = &rgba[4 * (size_t)tile_of(scene, map, a).at[0]];
            const uint8_t *second = &rgba[4 * (size_t)tile_of(scene, map, b).at[0]];
            assert_true(abs(first[0] - second[0]) + abs(first[1] - second[1]) + abs(first[2] - second[2]) > 60);
        }
    }
    assert_ok(scene, try_load(scene, &map, "alone.csv", "sea,\nsea,sand\n"));
    assert_string_equal(terrain_text(scene, map), "sea -|sea sand");
    assert_ok(scene, try_load(scene, &map, "alone.csv", "Stage 1\n\nsea,sand\n"));
    assert_string_equal(terrain_text(scene, map), "sea sand");
}

static void names_match_in_any_case_and_numbers_by_value(void **state)
{
    tsz_scene *scene = *state;
    tsz_tilemap map;
    write_text("stage.csv", "Łąka;STRASSE;ΔΆΣΟΣ;ҚҰМ\n1,5;1.50;1E+00;１\n");
    assert_ok(
        scene,
        try_load(scene, &map, "scene.json",
                 "{\"items\": [{\"type\": \"tilemap\", \"terrains\": {\"łąka\": {}, \"Straße\": {}, "
                 "\"δάσος\": {}, \"құм\": {}, \"1.5\": {}, \"1\": {}}, \"layers\": [{\"file\": \"stage.csv\"}]}]}"));
    assert_string_equal(terrain_text(scene, map), "łąka Straße δάσος құм|1.5 1.5 1 1");
    assert_ok(scene, try_load(scene, &map, "codes.csv", "0E1,0E2,12345678901234567,12345678901234568\n"));
    assert_string_equal(terrain_text(scene, map), "0E1 0E2 12345678901234567 12345678901234568");
}

// The bytes are from Python's codecs.
static void a_named_encoding_opens_its_sheet_and_none_is_guessed(void **state)
{
    static const struct {
        const char *encoding;
        const char *bytes;
        size_t size;
        const char *terrain;
    } cases[] = {
        {"utf-16le", SAVED("\xee\x68\x2c\x00\x61\x00"), "森 a"},
        {"utf-16be", SAVED("\x68\xee\x00\x2c\x00\x61"), "森 a"},
        {"cp932", SAVED("\x91\x90\x8c\xb4\x2c\x90\x58"), "草原 森"},
        {"cp936", SAVED("\xb2\xdd\xb5\xd8\x2c\xca\xf7"), "草地 树"},
        {"cp949", SAVED("\xc7\xae\xb9\xe7\x2c\xbd\xa3"), "풀밭 숲"},
        {"cp950", SAVED("\xaf\xf3\xa6\x61\x2c\xbe\xf0"), "草地 樹"},
        {"cp1250", SAVED("\xb3\xb9\x6b\x61\x2c\x6c\x61\x73"), "łąka las"},
        {"cp1251", SAVED("\xf2\xf0\xe0\xe2\xe0\x2c\xeb\xe5\xf1"), "трава лес"},
        {"cp1252", SAVED("\x66\x6f\x72\xea\x74\x2c\x64\xe9\x73\x65\x72\x74"), "forêt désert"},
        {"cp1253", SAVED("\xe4\xdc\xf3\xef\xf2\x2c\x61"), "δάσος a"},
        {"cp1254", SAVED("\x64\x61\xf0\x2c\x67\xf6\x6c"), "dağ göl"},
        {"cp1255", SAVED("\xe9\xed\x2c\xe9\xf2\xf8"), "ים יער"},
        {"cp1256", SAVED("\xc8\xcd\xd1\x2c\xcc\xc8\xe1"), "بحر جبل"},
        {"cp1257", SAVED("\x6a\xfb\x72\x61\x2c\x61"), "jūra a"},
        {"cp1258", SAVED("\xf0\xea\x2c\x73\xf4\x6e\x67"), "đê sông"},
        {"macintosh", SAVED("\x66\x6f\x72\x90\x74\x2c\x64\x8e\x73\x65\x72\x74"), "forêt désert"},
    };
    tsz_scene *scene = *state;
    tsz_tilemap map;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_fails(scene, load_alone(scene, &map, cases[i].bytes, cases[i].size, NULL), TSZ_BAD_FILE, "--encoding");
        assert_ok(scene, load_alone(scene, &map, cases[i].bytes, cases[i].size, cases[i].encoding));
        assert_string_equal(terrain_text(scene, map), cases[i].terrain);
        assert_ok(scene,
                  try_load(scene, &map, "scene.json",
                           "{\"items\": [{\"type\": \"tilemap\", \"file\": \"alone.csv\", \"encoding\": \"%s\"}]}",
                           cases[i].encoding));
        assert_string_equal(terrain_text(scene, map), cases[i].terrain);
    }
    // In Shift-JIS the second byte of ソ is a backslash.
    assert_ok(scene, load_layer(scene, &map, SAVED("\x90\x58,\x83\x5c,~\r\n"), ", \"encoding\": \"CP932\""));
    assert_string_equal(terrain_text(scene, map), "森 ソ water");
    assert_fails(scene, load_layer(scene, NULL, SAVED(".\n\x90\x58\n"), ""), TSZ_BAD_FILE,
                 "stage.csv:2: the text is not UTF-8; save the sheet as CSV UTF-8, or name its encoding");
    assert_fails(scene, load_alone(scene, NULL, SAVED("a\nb\n\x90,"), "cp932"), TSZ_BAD_FILE,
                 ":3: the text is not cp932");
    assert_fails(scene, load_alone(scene, NULL, SAVED("\xef\xbb\xbf森"), "cp932"), TSZ_BAD_FILE, "mark says utf-8");
    assert_fails(scene, load_alone(scene, NULL, SAVED("a"), "ebcdic"), TSZ_BAD_ARGUMENT, "the encodings are utf-8");
    assert_fails(scene, load_layer(scene, NULL, SAVED("."), ", \"encoding\": \"ebcdic\""), TSZ_BAD_FILE,
                 "unknown encoding");
}

static void a_version_1_scene_keeps_its_cells_through_a_save(void **state)
{
    static const char layer[] = TERRAINS ", \"layers\": [{\"file\": \"stage.csv\"}]";
    static const char placed[] = TERRAINS ", \"layers\": [{\"file\": \"stage.csv\", \"at\": [1, 1]}]";
    static const char alone[] = "\"file\": \"stage.csv\"";
    static const struct {
        const char *keys;
        const char *bytes;
        size_t size;
        const char *terrain;
        const char *written;
    } cases[] = {
        {layer, SAVED("\x90\x58,\x83\x5c,~\r\n"), "森 ソ water", "cp932"},
        {layer, SAVED("for\xeat;.\r\n"), "forêt grass", "cp1252"}, // which is Shift-JIS too
        {layer, SAVED("l\x92\x65\x61u\nfor\xeat;.\n"), "forêt grass", "cp1252"},
        {layer, SAVED(".\0,\0~\0"), "grass water", "utf-16le"},
        {layer, SAVED("\0.\0,\0~"), "grass water", "utf-16be"},
        {layer, SAVED("Stage 1\n\n.,~\n"), "- -|grass water", "\"at\""},
        {placed, SAVED("Stage 1\n\n.\n"), "- -|- -|- grass", "[1, 2]"},
        {alone, SAVED("for\xeat,d\xe9sert\n"), "forêt désert", "cp1252"},
        {alone, SAVED("\x91\x90\x8c\xb4,\x90\x58,\x8e\x52\n"), "草原 森 山", "cp932"},
        {alone, SAVED("Stage 1\n\n\nsea,sand\n"), "- -|- -|sea sand", "\"at\""},
    };
    (void)state;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        tsz_scene *scene = new_scene();
        tsz_tilemap map;
        write_scratch_file("stage.csv", cases[i].bytes, cases[i].size);
        assert_ok(scene,
                  try_load(scene, &map, "old.json",
                           "{\"tsuzura\": 1, /* mine */ \"items\": [{\"type\": \"tilemap\", %s}]}", cases[i].keys));
        assert_string_equal(terrain_text(scene, map), cases[i].terrain);
        assert_ok(scene, tsz_scene_save(scene, scratch_path("old.json")));
        char *text = read_whole_file(scratch_path("old.json"), NULL);
        assert_true(strstr(text, "\"tsuzura\": 2") && strstr(text, "/* mine */") && strstr(text, cases[i].written));
        free(text);
        assert_string_equal(terrain_text(scene, load_scratch(scene, "old.json")), cases[i].terrain);
        tsz_scene_destroy(scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(every_way_of_saving_gives_the_right_cells),
        SCENE_TEST(a_wrong_sheet_is_an_error_with_its_row_and_column),
        SCENE_TEST(a_range_picks_the_grid_and_the_game_reads_the_rest),
        SCENE_TEST(the_api_loads_a_sheet_into_part_of_a_layer),
        SCENE_TEST(a_sheet_alone_gets_a_colour_for_each_terrain),
        SCENE_TEST(names_match_in_any_case_and_numbers_by_value),
        SCENE_TEST(a_named_encoding_opens_its_sheet_and_none_is_guessed),
        SCENE_TEST(a_version_1_scene_keeps_its_cells_through_a_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
