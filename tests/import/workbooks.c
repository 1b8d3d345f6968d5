// Workbooks as maps and as tables: those that real programs saved, and parts that are written here after ECMA-376.
#include <sys/stat.h>
#include <unistd.h>
#include <zip.h>

#include "import/maps.h"

#define TERRAINS                                                                                                       \
    "\"terrains\": {\"~\": {\"name\": \"sea\", \"cell_color\": \"#4f81bd\"}, \"tree\": {}, \"house\": {}, \"1.1\": "   \
    "{},"                                                                                                              \
    "\".\": {\"name\": \"grass\", \"cell_color\": \"#99cc00\"}, \"pale\": {\"cell_color\": \"#d9e1f2\"}, \"森\": {}}"
#define STAGE "sea sea sea sea sea|sea grass tree grass sea|sea house house tree sea"
#define RELATIONSHIP(id, type, target) "<Relationship Id='" id "' Type='http://x/" type "' Target='" target "'/>"

static const char *const real_files[] = {"xlsxwriter.xlsx", "libreoffice.xlsx", "openpyxl.xlsx", "libreoffice.xls",
                                         "libreoffice.ods"};

static int copy_workbooks(void **state)
{
    (void)state;
    for (size_t i = 0; i < sizeof real_files / sizeof *real_files; i++) {
        char path[100];
        size_t size;
        snprintf(path, sizeof path, "tests/import/workbooks/%s", real_files[i]);
        char *data = read_whole_file(source_path(path), &size);
        write_scratch_file(real_files[i], data, size);
        free(data);
    }
    return 0;
}

static void add_part(zipFile archive, const char *name, const char *start, const char *middle, int count,
                     const char *end)
{
    assert_int_equal(zipOpenNewFileInZip(archive, name, NULL, NULL, 0, NULL, 0, NULL, Z_DEFLATED, 1), ZIP_OK);
    zipWriteInFileInZip(archive, start, (unsigned)strlen(start));
    for (int i = 0; i < count; i++) {
        zipWriteInFileInZip(archive, middle, (unsigned)strlen(middle));
    }
    zipWriteInFileInZip(archive, end, (unsigned)strlen(end));
    zipCloseFileInZip(archive);
}

// Its cell formats are: none, sea by RGB, grass by the palette, a tint of the theme, white, and red. One part has
// the backslash that some zip writers on Windows put.
static void write_repeated_workbook(const char *sheet, int count)
{
    static const char *const parts[][2] = {
        {"_rels/.rels", "<R>" RELATIONSHIP("a", "officeDocument", "/xl/Book.xml") "</R>"},
        {"xl/book.xml", "<x:workbook><x:sheet name='Old' state='hidden' r:id='o'/><x:sheet name='Map' q:id='m'/>"
                        "</x:workbook>"},
        {"xl/_rels/book.xml.rels", "<R>" RELATIONSHIP("o", "worksheet", "old.xml") RELATIONSHIP(
                                       "m", "worksheet", "../map.xml") RELATIONSHIP("s", "sharedStrings", "s.xml")
                                       RELATIONSHIP("y", "styles", "y.xml") RELATIONSHIP("t", "theme", "t.xml") "</R>"},
        {"xl\\s.xml", "<sst><si><t>森</t><rPh sb='0' eb='1'><t>モリ</t></rPh><phoneticPr fontId='1'/></si>"
                      "<si>\n<r><t>hou</t></r>\n<r><t xml:space='preserve'>se_x000D_ </t></r></si><si><t/></si></sst>"},
        {"xl/t.xml", "<a:theme><a:clrScheme><a:dk1><a:sysClr val='windowText' lastClr='000000'/></a:dk1><a:lt1>"
                     "<a:sysClr val='window' lastClr='FFFFFF'/></a:lt1><a:accent2><a:srgbClr val='4472C4'/>"
                     "</a:accent2></a:clrScheme><a:accent2><a:srgbClr val='000000'/></a:accent2></a:theme>"},
        {"xl/y.xml",
         "<s><fills><fill><patternFill patternType='none'><fgColor rgb='FF010203'/></patternFill></fill>"
         "<fill><patternFill patternType='solid'><fgColor rgb='004F81BD'/><bgColor indexed='64'/></patternFill></fill>"
         "<fill><patternFill patternType='solid'><fgColor indexed='1'/></patternFill></fill>"
         "<fill><patternFill patternType='solid'><fgColor theme='5' tint='0.79998168889431442'/></patternFill></fill>"
         "<fill><patternFill patternType='solid'><fgColor theme='0'/></patternFill></fill>"
         "<fill><patternFill patternType='solid'><fgColor rgb='FFFF0000'/></patternFill></fill></fills>"
         "<cellStyleXfs><xf fillId='5'/></cellStyleXfs><cellXfs><xf/><xf fillId='1'/><xf fillId='2'/><xf fillId='3'/>"
         "<xf fillId='4'/><xf fillId='5'/></cellXfs>"
         "<colors><indexedColors><rgbColor rgb='FF000000'/><rgbColor rgb='FF99CC00'/></indexedColors></colors></s>"},
    };
    zipFile archive = zipOpen(scratch_path("made.xlsx"), APPEND_STATUS_CREATE);
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        add_part(archive, parts[i][0], parts[i][1], "", 0, "");
    }
    add_part(archive, "map.xml", "\xef\xbb\xbf<worksheet>", sheet, count, "</worksheet>");
    zipClose(archive, NULL);
}

static tsz_status load_layer(tsz_scene *scene, tsz_tilemap *map, const char *file, const char *keys)
{
    return try_load(scene, map, "scene.json",
                    "{\"items\": [{\"type\": \"tilemap\", " TERRAINS ", \"layers\": [{\"file\": \"%s\"%s}]}]}", file,
                    keys);
}

static tsz_status load_made(tsz_scene *scene, tsz_tilemap *map, const char *sheet, const char *keys)
{
    write_repeated_workbook(sheet, 1);
    return load_layer(scene, map, "made.xlsx", keys);
}

static void each_program_s_workbook_gives_the_same_stage(void **state)
{
    static const char *const keys[] = {"", ", \"sheet\": \"map\", \"range\": \"A3:E5\""};
    for (size_t i = 0; i < 4; i++) {
        tsz_tilemap map;
        const char *title;
        assert_ok(*state, load_layer(*state, &map, real_files[i / 2], keys[i % 2]));
        assert_string_equal(terrain_text(*state, map), STAGE);
        assert_ok(*state, tsz_tilemap_get_sheet_text(*state, map, 0, 0, 0, &title));
        assert_string_equal(title, "Stage 1");
    }
}

static void a_formula_without_a_result_stops_only_a_range_that_holds_it(void **state)
{
    tsz_tilemap map;
    assert_fails(*state, load_layer(*state, &map, "openpyxl.xlsx", ""), TSZ_BAD_FILE,
                 "openpyxl.xlsx:Map!D5: the formula has no stored result; open the workbook");
    assert_ok(*state, load_layer(*state, &map, "openpyxl.xlsx", ", \"range\": \"A4:C5\""));
    assert_string_equal(terrain_text(*state, map), "sea grass tree|sea house house");
}

static void cells_of_every_kind_name_their_tiles(void **state)
{
    static const char *const cases[][3] = {
        {"<row><c t='s'><v>0</v></c><c t='s'><v>1</v></c><c t='s' s='1'><v>2</v></c></row>", "", "森 house sea"},
        {"<row r='2'><c r='B2' t='inlineStr' "
         "s='1'><v>7</v><is><t>TREE</t></is></c><c><v>1.1000000000000001</v></c></row>",
         "", "- - -|- tree 1.1"},
        {"<row><c s='2'/><c s='3'/><c s='4'/><c t='str' s='1'><f>\"\"</f><v></v></c></row>", "", "grass pale - sea"},
        {"<col min='1' max='16384' style='1'/><row><c r='B1' s='0'/></row><row r='2' s='2' customFormat='1'/>",
         ", \"range\": \"A1:C3\"", "sea - sea|grass grass grass|sea sea sea"},
        {"<row><c s='2'/><c s='1'/><c s='1'/></row><mergeCell ref='A1:B2'/>", "", "grass grass sea|grass grass -"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        tsz_tilemap map;
        assert_ok(*state, load_made(*state, &map, cases[i][0], cases[i][1]));
        assert_string_equal(terrain_text(*state, map), cases[i][2]);
    }
}

static void a_mistake_names_its_place_and_the_way_out(void **state)
{
    static const char *const cases[][3] = {
        {"<c r='AB7' t='str'><v>lava</v></c>", "", "made.xlsx:Map!AB7: unknown terrain \"lava\""},
        {"<c r='C7' s='5'/>", "", "made.xlsx:Map!C7: no tile has the \"cell_color\" #ff0000"},
        {"<c r='A1' t='e'><f>1/0</f><v>#DIV/0!</v></c>", "", "Map!A1: the formula gives the error #DIV/0!"},
        {"<c r='A2' t='s'><v>3</v></c>", "", "cell A2 holds \"3\", which is no index"},
        {"<c r='XFE1'/>", "", "\"XFE1\" is no place"},
        {"<c>", "", "made.xlsx: map.xml:1: bad XML"},
        {"", ", \"sheet\": \"Units\"", "no sheet \"Units\"; the workbook has \"Old\", \"Map\""},
        {"", ", \"sheet\": \"Old\"", "lacks its part xl/old.xml"},
        {"", ", \"only\": [\"bush\"]", "only[0]: unknown terrain \"bush\""},
    };
    static const char encrypted[] = "\xd0\xcf\x11\xe0...E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k\0a\0g\0e\0";
    tsz_scene *scene = *state;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_fails(scene, load_made(scene, NULL, cases[i][0], cases[i][1]), TSZ_BAD_FILE, cases[i][2]);
    }
    assert_fails(scene, tsz_scene_load(scene, scratch_path("libreoffice.xls"), NULL, NULL), TSZ_BAD_FILE,
                 "(.xls); save it as an Excel workbook (.xlsx)");
    assert_fails(scene, tsz_scene_load(scene, scratch_path("libreoffice.ods"), NULL, NULL), TSZ_BAD_FILE,
                 "(.ods); save it as an Excel workbook (.xlsx)");
    assert_fails(scene, tsz_scene_load(scene, write_scratch_file("a.xlsx", encrypted, sizeof encrypted), NULL, NULL),
                 TSZ_BAD_FILE, "encrypted; save a copy without a password");
    write_text("a.csv", "tree");
    assert_fails(scene, load_layer(scene, NULL, "a.csv", ", \"sheet\": \"Map\""), TSZ_BAD_FILE, "no sheets to choose");
}

static void one_grid_feeds_two_layers_and_is_saved_so(void **state)
{
    tsz_scene *scene = *state;
    tsz_tilemap map;
    assert_ok(scene, load_layer(scene, &map, "libreoffice.xlsx",
                                ", \"sheet\": \"Map\", \"beneath\": {\"tree\": \".\", \"house\": \"sea\"}},"
                                "{\"file\": \"libreoffice.xlsx\", \"only\": [\"tree\", \"house\"]"));
    assert_string_equal(terrain_text(scene, map), STAGE);
    assert_string_equal(tile_of(scene, map, cell_of(scene, map, 0, 2, 1)).key, ".");
    assert_string_equal(tile_of(scene, map, cell_of(scene, map, 0, 2, 2)).key, "~");
    assert_int_equal(cell_of(scene, map, 1, 1, 1), 0);
    assert_ok(scene, tsz_tilemap_set_cell(scene, map, 1, 2, 1, 0));
    save_cleanly(scene, "elsewhere.json");
    char *text = read_whole_file(scratch_path("elsewhere.json"), NULL);
    assert_true(strstr(text, "\"beneath\"") && strstr(text, "\"only\"") && !strstr(text, "\"rows\""));
    free(text);
    assert_non_null(strstr(terrain_text(scene, load_scratch(scene, "elsewhere.json")), "|sea grass grass grass sea|"));
}

static uint32_t color_at(tsz_scene *scene, tsz_tilemap map, int32_t column, int32_t row)
{
    const tsz_tile tile = tile_of(scene, map, cell_of(scene, map, 0, column, row));
    const uint8_t *rgba;
    uint32_t size[2];
    assert_ok(scene, tsz_image_get_pixels(scene, tile.image, &size[0], &size[1], &rgba));
    rgba += 4 * ((size_t)tile.at[1] * size[0] + tile.at[0]);
    return (uint32_t)(rgba[0] << 16 | rgba[1] << 8 | rgba[2]);
}

static void opened_alone_a_workbook_has_its_own_colors(void **state)
{
    tsz_scene *scene = *state;
    tsz_tilemap map = load_scratch(scene, "xlsxwriter.xlsx");
    assert_non_null(strstr(terrain_text(scene, map), "#4f81bd|#4f81bd #99cc00 tree #99cc00 #4f81bd|"));
    assert_int_equal(color_at(scene, map, 0, 0), 0x4f81bd);
    assert_int_equal(color_at(scene, map, 2, 1), 0x99cc00);
    write_repeated_workbook("<row><c s='1'><v>7</v></c><c s='5'><v>7</v></c><c><v>8</v></c></row>", 1);
    assert_ok(scene, try_load(scene, &map, "scene.json",
                              "{\"items\": [{\"type\": \"tilemap\", \"file\": \"made.xlsx\", \"sheet\": \"Map\", "
                              "\"range\": \"A1:B1\"}]}"));
    assert_string_equal(terrain_text(scene, map), "7 7");
    assert_int_equal(color_at(scene, map, 1, 0), 0xff0000);
    save_cleanly(scene, "both.json");
}

static tsz_map_property value_of(tsz_scene *scene, tsz_table table, uint32_t row, const char *column, uint32_t type)
{
    tsz_map_property value = {.struct_size = sizeof value};
    assert_ok(scene, tsz_table_get_value(scene, table, row, column, &value));
    assert_int_equal(value.type, type);
    return value;
}

static void any_sheet_is_a_table_of_typed_values(void **state)
{
    tsz_scene *scene = *state;
    tsz_table table;
    write_text("units.csv", "\xef\xbb\xbfUnits;;\r\nName;HP;Speed;Flies;Note\r\nKnight;30;1,1;FALSE;slow & sure\r\n"
                            ";;\r\n竜;120;2,5;TRUE\r\n");
    for (size_t i = 0; i < 4; i++) {
        const char *names[8];
        uint32_t count;
        assert_ok(scene, tsz_table_load_sheet(scene, scratch_path(i < 3 ? real_files[i] : "units.csv"),
                                              i < 3 ? "'Hero''s units'!" : NULL, NULL, &table));
        assert_ok(scene, tsz_table_get_columns(scene, table, names, 8, &count));
        assert_int_equal(count, 5);
        assert_string_equal(names[4], "Note");
        assert_ok(scene, tsz_table_get_row_count(scene, table, &count));
        assert_int_equal(count, 2);
        assert_string_equal(value_of(scene, table, 1, "Name", TSZ_MAP_PROPERTY_STRING).text, "竜");
        assert_near(value_of(scene, table, 1, "hp", TSZ_MAP_PROPERTY_INT).number, 120, 0);
        assert_near(value_of(scene, table, 0, "Speed", TSZ_MAP_PROPERTY_FLOAT).number, 1.1, 0);
        assert_near(value_of(scene, table, 0, "Flies", TSZ_MAP_PROPERTY_BOOL).number, 0, 0);
        assert_near(value_of(scene, table, 1, "Flies", TSZ_MAP_PROPERTY_BOOL).number, 1, 0);
        assert_string_equal(value_of(scene, table, 0, "Note", TSZ_MAP_PROPERTY_STRING).text, "slow & sure");
        assert_string_equal(value_of(scene, table, 1, "Note", TSZ_MAP_PROPERTY_STRING).text, "");
    }
    tsz_map_property value = {.struct_size = sizeof value};
    assert_fails(scene, tsz_table_get_value(scene, table, 2, "HP", &value), TSZ_NOT_FOUND, "no row 2");
    assert_fails(scene, tsz_table_get_value(scene, table, 0, "MP", &value), TSZ_NOT_FOUND, "no column \"MP\"");
    assert_ok(scene, tsz_object_set_name(scene, table, "units"));
    save_cleanly(scene, "tables.json");
    assert_fails(scene, tsz_table_load_sheet(scene, write_text("a.csv", "a,b,a\n1,2,3"), NULL, NULL, &table),
                 TSZ_BAD_FILE, "a.csv:1:3: two columns have the name \"a\"");
}

static void sizes_past_a_limit_are_refused(void **state)
{
    static char spaces[(1 << 20) + 1];
    tsz_scene *scene = *state;
    assert_fails(scene, load_made(scene, NULL, "<c s='1'/><mergeCell ref='A1:XFD1048576'/>", ""), TSZ_OVER_LIMIT,
                 "limit of 4194304 cells");
    write_repeated_workbook("<a>", 200);
    assert_fails(scene, load_layer(scene, NULL, "made.xlsx", ""), TSZ_OVER_LIMIT, "deeper than the limit");
    write_repeated_workbook(memset(spaces, ' ', sizeof spaces - 1), 129);
    assert_fails(scene, load_layer(scene, NULL, "made.xlsx", ""), TSZ_OVER_LIMIT, "limit of 128 MiB");
}

static void a_workbook_that_is_cut_short_or_damaged_is_refused_or_read_whole(void **state)
{
    size_t size;
    char *data = read_whole_file(scratch_path("xlsxwriter.xlsx"), &size);
    tsz_load_options options = {.struct_size = sizeof options, .data = data};
    // The last four bytes are zeros, without which the archive is still whole.
    for (options.size = 0; options.size < size - 4; options.size++) {
        assert_fails(*state, tsz_scene_load(*state, "cut.xlsx", &options, NULL), TSZ_BAD_FILE, "cut.xlsx");
    }
    options.size = size;
    for (size_t at = 0; at < size; at += 11) {
        tsz_tilemap map;
        data[at] ^= 4;
        if (tsz_scene_load(*state, "bent.xlsx", &options, &map) == TSZ_OK) {
            assert_non_null(strstr(terrain_text(*state, map), "#4f81bd|#4f81bd #99cc00 tree #99cc00 #4f81bd|"));
        }
        data[at] ^= 4;
    }
    free(data);
}

static void each_allocation_may_fail(void **state)
{
    (void)state;
    write_text("scene.json", "{\"items\": [{\"type\": \"tilemap\", \"file\": \"xlsxwriter.xlsx\"}, {\"type\": "
                             "\"tilemap\", " TERRAINS ", \"layers\": [{\"file\": \"libreoffice.xlsx\", \"sheet\": "
                             "\"Map\", \"only\": [\"sea\"], \"beneath\": {\"tree\": \"sea\"}}]}]}");
    for (long turn = 0, total = 1; turn <= total; turn++) {
        watched_memory memory = {0};
        tsz_table table;
        tsz_scene *scene = new_watched_scene(&memory);
        const long before = memory.allocations;
        memory.fail_at = turn ? before + turn : 0;
        tsz_status status = tsz_scene_load(scene, scratch_path("scene.json"), NULL, NULL);
        if (status == TSZ_OK) {
            status = tsz_table_load_sheet(scene, scratch_path("openpyxl.xlsx"), "'Hero''s units'!", NULL, &table);
        }
        assert_fails(scene, status, turn ? TSZ_OUT_OF_MEMORY : TSZ_OK, "");
        total = turn ? total : memory.allocations - before;
        tsz_scene_destroy(scene);
        assert_int_equal(memory.live_blocks, 0);
    }
}

static void a_file_cannot_name_a_workbook_by_way_of_the_home_folder(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    assert_int_equal(mkdir(scratch_path("private"), 0700), 0);
    assert_int_equal(link(scratch_path("libreoffice.xlsx"), scratch_path("private/accounts.xlsx")), 0);
    const char *text = "{\"items\": [{\"type\": \"tilemap\", \"file\": \"private/accounts.xlsx\"}]}";
    assert_ok(scene, load_text(scene, text, NULL));
    setenv("HOME", scratch_path(""), 1);
    assert_fails(scene, load_text(scene, text, NULL), TSZ_IO_ERROR, "home folder");
    unsetenv("HOME");
    tsz_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(each_program_s_workbook_gives_the_same_stage),
        SCENE_TEST(a_formula_without_a_result_stops_only_a_range_that_holds_it),
        SCENE_TEST(cells_of_every_kind_name_their_tiles),
        SCENE_TEST(a_mistake_names_its_place_and_the_way_out),
        SCENE_TEST(one_grid_feeds_two_layers_and_is_saved_so),
        SCENE_TEST(opened_alone_a_workbook_has_its_own_colors),
        SCENE_TEST(any_sheet_is_a_table_of_typed_values),
        SCENE_TEST(sizes_past_a_limit_are_refused),
        SCENE_TEST(a_workbook_that_is_cut_short_or_damaged_is_refused_or_read_whole),
        SCENE_TEST(each_allocation_may_fail),
        cmocka_unit_test(a_file_cannot_name_a_workbook_by_way_of_the_home_folder),
    };
    return cmocka_run_group_tests(tests, copy_workbooks, NULL);
}
