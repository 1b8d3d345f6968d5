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
                    "{\"items\": [{\"type\": \"tilemap\", " TERRAINS ", \"layers\": [{\"file\": \"stage.csv\"%s}]}]}",
                    more);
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
        {SAVED(".\0,\0~\0\n\0W\0,\0w\0"), usual},
        {SAVED(" . , \"~\" \n\xe3\x80\x80W\xc2\xa0,\tw\n"), usual},
        {SAVED("GRASS,Water\nWALL,wELL\n"), usual},
        {SAVED("．,～\nwall,well\n"), usual},
        {SAVED(".,~,,\nW,w,,\n,,,\n\n  \n"), usual},
        {SAVED("\"Stage 1; the ford, by night\",\n.,~\nW,w\n"), usual},
        {SAVED("Stage 1, by night;\n.;~\nW;w\n"), usual},
        {SAVED(",\"Two\nlines\"\n.,~\nW,w\n"), usual},
        {SAVED("sep=;\r\n.;~\r\nW;w\r\n"), usual},
        {SAVED("\n,.,~\n\n,,W\n"), "- - -|- grass water|- - -|- - wall"},
        {SAVED("~\n.,.\n"), "water -|grass grass"},
        {SAVED(",;,;.\n.;,\n"), "sand sand grass|grass sand -"},
        {SAVED("\",\",\"\"\"\"\n"), "sand tuft"},
        {SAVED("7.0,07,=\"7\"\n"), "forêt forêt forêt"},
        {SAVED("fore\xcc\x82t,FORÊT\n"), "forêt forêt"},
        {SAVED("for\xeat;.\r\n"), "forêt grass"},
        // In Shift-JIS the second byte of ソ is a backslash.
        {SAVED("\x90\x58,\x83\x5c,~\r\n"), "森 ソ water"},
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
    assert_fails(scene, load_layer(scene, NULL, SAVED("PK\3\4"), ""), TSZ_BAD_FILE, "save the sheet as CSV");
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
    assert_ok(scene, try_load(scene, &map, "alone.csv", "for\xeat,d\xe9sert\n"));
    assert_string_equal(terrain_text(scene, map), "forêt désert");
    assert_ok(scene, try_load(scene, &map, "alone.csv", "\x91\x90\x8c\xb4,\x90\x58,\x8e\x52\n"));
    assert_string_equal(terrain_text(scene, map), "草原 森 山");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(every_way_of_saving_gives_the_right_cells),
        SCENE_TEST(a_wrong_sheet_is_an_error_with_its_row_and_column),
        SCENE_TEST(a_range_picks_the_grid_and_the_game_reads_the_rest),
        SCENE_TEST(the_api_loads_a_sheet_into_part_of_a_layer),
        SCENE_TEST(a_sheet_alone_gets_a_colour_for_each_terrain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
