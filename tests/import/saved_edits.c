// What a save accepts loads again as the scene was, also after later work in Tiled or Excel.
#include <dirent.h>

#include "import/maps.h"

#define ITEM(keys) "{\"tsuzura\": 2, \"items\": [{\"type\": \"tilemap\", " keys "}]}"
#define TOWN(keys) ITEM("\"file\": \"town.tmx\"" keys)
#define GROUND(name, cells)                                                                                            \
    "<layer id='1' name='" name "' width='4' height='2'><data encoding='csv'>" cells "</data></layer>"
#define PLAIN_GROUND GROUND("Ground", "1,1,1,1,1,1,1,1")
#define ROOF "<layer id='2' name='Roof' width='4' height='2'><data encoding='csv'>0,0,0,0,0,0,0,0</data></layer>"
#define THINGS "<objectgroup id='3' name='Things'/>"

// A map of 4 x 2 cells. Its tileset "land" has `columns` x `rows` tiles, and "props", which may be left out, has two.
static void write_town(int columns, int rows, bool with_props, const char *layers)
{
    write_picture("land.png", 8 * columns, 8 * rows);
    write_picture("props.png", 16, 8);
    char props[256] = "";
    snprintf(props, with_props ? sizeof props : 1,
             "<tileset firstgid='%d' name='props' tilewidth='8' tileheight='8'><image source='props.png'/></tileset>",
             1 + columns * rows);
    snprintf(
        formatted, TEXT_CAPACITY,
        "<map orientation='orthogonal' width='4' height='2' tilewidth='8' tileheight='8'>"
        "<tileset firstgid='1' name='land' tilewidth='8' tileheight='8'><image source='land.png'/></tileset>%s%s</map>",
        props, layers);
    write_text("town.tmx", formatted);
}

// Each test has one scene at a time, which is its state.
static tsz_tilemap reopen(void **state, const char *name)
{
    tsz_scene_destroy(*state);
    *state = new_scene();
    return load_scratch(*state, name);
}

static tsz_tilemap open_typed(void **state, const char *text)
{
    write_text("level.json", text);
    return reopen(state, "level.json");
}

static tsz_tilemap open_town(void **state, const char *text)
{
    write_town(4, 2, true, PLAIN_GROUND ROOF THINGS);
    return open_typed(state, text);
}

static tsz_tilemap save_and_reopen(void **state)
{
    save_cleanly(*state, "level.json");
    return reopen(state, "level.json");
}

static void assert_saved(const char *words)
{
    char *text = read_whole_file(scratch_path("level.json"), NULL);
    if (!strstr(text, words)) {
        fail_msg("no %s in\n%s", words, text);
    }
    free(text);
}

static void paint(tsz_scene *scene, tsz_tilemap map, const char *layer, int32_t column, int32_t row, tsz_cell cell)
{
    assert_ok(scene, tsz_tilemap_set_cell(scene, map, find_layer(scene, map, layer), column, row, cell));
}

static tsz_cell cell_in(tsz_scene *scene, tsz_tilemap map, const char *layer, int32_t column, int32_t row)
{
    return cell_of(scene, map, find_layer(scene, map, layer), column, row);
}

static void set_key(tsz_scene *scene, tsz_tilemap map, uint32_t number, const char *key)
{
    tsz_tile tile = tile_of(scene, map, number);
    tile.key = key;
    assert_ok(scene, tsz_tileset_set_tile(scene, desc_of(scene, map).tileset, number, &tile));
}

static uint32_t add_fog_tile(tsz_scene *scene, tsz_tilemap map, uint8_t shade)
{
    uint8_t rgba[8 * 8 * 4];
    memset(rgba, shade, sizeof rgba);
    tsz_tile tile;
    uint32_t number;
    tsz_tile_init(&tile, sizeof tile);
    assert_ok(scene, tsz_image_create(scene, 8, 8, rgba, &tile.image));
    assert_ok(scene, tsz_tileset_add_terrain(scene, desc_of(scene, map).tileset, "fog", &tile.terrain));
    assert_ok(scene, tsz_tileset_add_tile(scene, desc_of(scene, map).tileset, &tile, &number));
    return number;
}

static uint8_t first_byte(tsz_scene *scene, tsz_image image)
{
    const uint8_t *rgba;
    assert_ok(scene, tsz_image_get_pixels(scene, image, NULL, NULL, &rgba));
    return rgba[0];
}

static int count_files(const char *part)
{
    DIR *folder = opendir(scratch_path(""));
    int count = 0;
    assert_non_null(folder);
    for (const struct dirent *entry; (entry = readdir(folder));) {
        count += strstr(entry->d_name, part) != NULL;
    }
    closedir(folder);
    return count;
}

static void changes_in_any_order_keep_their_layers_and_comments(void **state)
{
    tsz_tilemap map = open_town(state, TOWN(", \"changes\": [\n{\"layer\": \"Roof\", \"order\": 2}, // above\n"
                                            "{\"layer\": 0, \"order\": 1} // below\n]"));
    paint(*state, map, "Ground", 1, 0, 5);
    map = save_and_reopen(state);
    assert_true(cell_in(*state, map, "Ground", 1, 0) == 5 && cell_in(*state, map, "Roof", 1, 0) == 0);
    assert_saved("{\"layer\": \"Roof\", \"order\": 2}, // above\n{\"layer\": 0, \"order\": 1, \"id\": 1");
    assert_saved("} // below");
}

static void paint_follows_layers_that_are_swapped_and_renamed(void **state)
{
    tsz_tilemap map = open_town(state, TOWN(""));
    paint(*state, map, "Ground", 0, 0, 2);
    paint(*state, map, "Roof", 1, 0, 3);
    save_cleanly(*state, "level.json");
    write_town(4, 2, true, ROOF GROUND("Soil", "1,1,1,1,1,1,1,1"));
    map = reopen(state, "level.json");
    assert_string_equal(warnings_of(*state), "");
    paint(*state, map, "Soil", 2, 1, 4);
    map = save_and_reopen(state);
    assert_true(cell_in(*state, map, "Soil", 0, 0) == 2 && cell_in(*state, map, "Soil", 2, 1) == 4);
    assert_true(cell_in(*state, map, "Roof", 1, 0) == 3 && cell_in(*state, map, "Roof", 2, 1) == 0);
}

static void new_paint_wins_over_a_run_that_the_map_has_caught_up_with(void **state)
{
    tsz_tilemap map = open_town(state, TOWN(""));
    paint(*state, map, "Ground", 1, 0, 2);
    paint(*state, map, "Ground", 3, 0, 2);
    save_cleanly(*state, "level.json");
    write_town(4, 2, true, GROUND("Ground", "1,1,1,2,1,1,1,1"));
    map = reopen(state, "level.json");
    assert_ok(*state, tsz_tilemap_fill_cells(*state, map, 0, 0, 0, 4, 1, 7));
    map = save_and_reopen(state);
    for (int32_t x = 0; x < 4; x++) {
        assert_int_equal(cell_of(*state, map, 0, x, 0), 7);
    }
}

// Tile 6 is the second of the second row, and 10 is the second of "props".
static void assert_town_paint(tsz_scene *scene, tsz_tilemap map, uint32_t columns, uint32_t rows)
{
    const uint32_t props = columns * rows + 1;
    assert_int_equal(cell_in(scene, map, "Ground", 1, 0), columns + 2);
    assert_int_equal(cell_in(scene, map, "Ground", 2, 0), (props + 1) | TSZ_CELL_FLIP_X);
    assert_int_equal(cell_in(scene, map, "Roof", 3, 1), props);
    assert_int_equal(cell_in(scene, map, "Marks", 0, 1), props);
    assert_int_equal(object_of(scene, map, "chest").cell, props + 1);
    assert_string_equal(warnings_of(scene), "");
}

// Release 1.0 wrote the file, after it had painted the town and a sheet.
static void a_save_of_release_1_0_is_migrated_and_then_outlives_a_growing_tileset(void **state)
{
    char *text = read_whole_file(source_path("tests/import/saved_by_1_0/painted.json"), NULL);
    write_text("field.csv", "a,a,a\na,a,a\n");
    const tsz_tilemap as_saved = open_town(state, text);
    free(text);
    assert_town_paint(*state, as_saved, 4, 2);
    save_cleanly(*state, "level.json");
    assert_saved("// The town.\n{\n  \"tsuzura\": 2,");
    assert_saved("// from Tiled");
    for (int columns = 4; columns <= 5; columns++) {
        write_town(columns, 3, true, THINGS ROOF PLAIN_GROUND);
        tsz_tilemap map = reopen(state, "level.json");
        assert_town_paint(*state, map, (uint32_t)columns, 3);
        paint(*state, map, "Roof", 0, 0, (uint32_t)columns * 3);
        map = save_and_reopen(state);
        assert_town_paint(*state, map, (uint32_t)columns, 3);
        assert_int_equal(cell_in(*state, map, "Roof", 0, 0), columns * 3);
    }
    tsz_tilemap field;
    assert_ok(*state, tsz_scene_find(*state, TSZ_KIND_TILEMAP, "field", &field));
    assert_string_equal(terrain_text(*state, field), "a a a|a a b");
}

static void edits_whose_place_is_gone_are_reported_and_come_back(void **state)
{
    char *text = read_whole_file(source_path("tests/import/saved_by_1_0/painted.json"), NULL);
    write_text("field.csv", "a,a,a\na,a,a\n");
    open_town(state, text);
    free(text);
    save_cleanly(*state, "level.json");
    write_town(4, 2, false, PLAIN_GROUND THINGS);
    write_text("field.csv", "a,a\n");
    tsz_tilemap map = reopen(state, "level.json");
    static const char *const expected[] = {
        "changes[1]: town.tmx no longer has this layer, \"Roof\"", "changes[0].painted.1,0",
        "changes[2].objects[0]: ", "items[0].layers[0].cells[1]: 1 of", "items[1].layers[0].painted.2,1: 1 of"};
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++) {
        assert_non_null(strstr(warnings_of(*state), expected[i]));
    }
    assert_true(cell_in(*state, map, "Ground", 1, 0) == 6 && cell_in(*state, map, "Ground", 2, 0) == 1);
    paint(*state, map, "Ground", 0, 0, 3);
    paint(*state, map, "Marks", 1, 1, 3);
    save_and_reopen(state);
    save_cleanly(*state, "level.json");
    write_town(4, 2, true, PLAIN_GROUND ROOF THINGS);
    write_text("field.csv", "a,a,a,a\na,a,a,a\n");
    map = reopen(state, "level.json");
    assert_town_paint(*state, map, 4, 2);
    assert_ok(*state, tsz_scene_find(*state, TSZ_KIND_TILEMAP, "field", &map));
    assert_string_equal(terrain_text(*state, map), "a a a a|a a b a");
}

static void paint_on_a_sheet_opened_alone_keeps_its_words(void **state)
{
    write_text("words.csv", "grass,water\ngrass,grass\n");
    tsz_tilemap map = open_typed(state, ITEM("\"file\": \"words.csv\""));
    assert_ok(*state, tsz_tilemap_set_cell(*state, map, 0, 0, 1, 2));
    save_cleanly(*state, "level.json");
    write_text("words.csv", "sand,grass\ngrass,water\n");
    assert_string_equal(terrain_text(*state, reopen(state, "level.json")), "sand grass|water water");
}

static void a_sheet_that_the_saved_file_may_not_read_is_copied_into_it(void **state)
{
    write_text("words.txt", "grass,water\n");
    write_text("saves/keep", "");
    open_typed(state, ITEM("\"file\": \"words.txt\""));
    assert_ok(*state, tsz_scene_save(*state, scratch_path("saves/slot.json")));
    assert_non_null(strstr(warnings_of(*state), "holds a copy of its cells"));
    assert_string_equal(terrain_text(*state, reopen(state, "saves/slot.json")), "grass water");
}

static void a_map_with_an_added_layer_still_grows_with_its_sheet(void **state)
{
    write_text("field.csv", "a,a\n");
    tsz_tilemap map = open_typed(state, ITEM("\"terrains\": {\"a\": {}}, \"layers\": [{\"file\": \"field.csv\"}]"));
    assert_ok(*state, tsz_tilemap_add_layer(*state, map, NULL, NULL));
    save_cleanly(*state, "level.json");
    write_text("field.csv", "a,a,a\n");
    assert_string_equal(terrain_text(*state, reopen(state, "level.json")), "a a a");
}

static void many_painted_cells_hide_no_later_work_between_them(void **state)
{
    enum { SIDE = 128 };
    static char sheet[2 * SIDE * SIDE + 1];
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < (size_t)SIDE * SIDE; i++) {
            memcpy(&sheet[2 * i], (char[]){round ? 'c' : 'a', (i + 1) % SIDE ? ',' : '\n'}, 2);
        }
        write_text("field.csv", sheet);
        tsz_tilemap map = round ? reopen(state, "level.json")
                                : open_typed(state, ITEM("\"terrains\": {\"a\": {}, \"b\": {}, \"c\": {}}, "
                                                         "\"layers\": [{\"file\": \"field.csv\"}]"));
        for (int32_t i = 0; i < SIDE * SIDE; i++) {
            if (round) {
                assert_int_equal(cell_of(*state, map, 0, i % SIDE, i / SIDE), i % 2 ? 2 : 3);
            } else if (i % 2) {
                assert_ok(*state, tsz_tilemap_set_cell(*state, map, 0, i % SIDE, i / SIDE, 2));
            }
        }
        save_cleanly(*state, "level.json");
    }
}

static void tiles_keep_their_numbers_and_comments_when_keys_change(void **state)
{
    tsz_tilemap map = open_typed(state, ITEM("\"terrains\": {\n\"a\": {\"name\": \"sand\"}, // first\n"
                                             "\"\\u8349\": {\"name\": \"grass\"}, // second\n\"c\": {}\n}, "
                                             "\"layers\": [{\"cells\": [\"1 2x 3\" /* row */]}]"));
    set_key(*state, map, 1, "z");
    assert_ok(*state, tsz_tileset_set_terrain_name(*state, desc_of(*state, map).tileset, 2, "lawn"));
    map = save_and_reopen(state);
    assert_string_equal(terrain_text(*state, map), "sand lawn c");
    assert_saved("\"z\": {\"name\": \"sand\"}, // first\n\"\\u8349\": {\"name\": \"lawn\"}, // second");
    set_key(*state, map, 1, "c2");
    set_key(*state, map, 3, "z");
    set_key(*state, map, 1, "c");
    map = save_and_reopen(state);
    assert_string_equal(terrain_text(*state, map), "sand lawn c");
    assert_saved("[\"1 2x 3\" /* row */]");
}

static void rows_with_paint_over_them_take_new_paint(void **state)
{
    tsz_tilemap map = open_typed(state, ITEM("\"terrains\": {\"a\": {}, \"b\": {}}, "
                                             "\"layers\": [{\"rows\": [\"aaa\"], \"painted\": {\"1,0\": \"bb\"}}]"));
    assert_ok(*state, tsz_tilemap_set_cell(*state, map, 0, 1, 0, 1));
    assert_string_equal(terrain_text(*state, save_and_reopen(state)), "a a b");
}

static void a_tileset_that_is_named_is_written_once_with_its_comments(void **state)
{
    tsz_tilemap map = open_typed(state, ITEM("\"terrains\": {\"a\": {} /* dry */}, \"layers\": [{\"rows\": [\"a\"]}]"));
    assert_ok(*state, tsz_object_set_name(*state, desc_of(*state, map).tileset, "land"));
    map = save_and_reopen(state);
    tsz_tileset sets[2];
    uint32_t count;
    const char *name;
    assert_ok(*state, tsz_scene_list(*state, TSZ_KIND_TILESET, sets, 2, &count));
    assert_ok(*state, tsz_object_get_name(*state, desc_of(*state, map).tileset, &name));
    assert_true(count == 1 && strcmp(name, "land") == 0);
    assert_saved("/* dry */");
}

static void a_tile_object_may_show_a_later_tile(void **state)
{
    tsz_tilemap map = open_typed(state, ITEM("\"size\": [1, 1], \"tiles\": [{}, {}]"));
    tsz_map_object object;
    tsz_map_object_init(&object, sizeof object);
    object.parent = 1;
    object.type = TSZ_MAP_OBJECT_TILE;
    object.cell = 2;
    object.name = "lid";
    assert_ok(*state, tsz_map_object_add(*state, desc_of(*state, map).tileset, &object, NULL));
    map = save_and_reopen(state);
    assert_int_equal(object_of(*state, desc_of(*state, map).tileset, "lid").cell, 2);
}

static void paths_in_properties_lead_to_the_same_file_from_another_folder(void **state)
{
    write_town(4, 2, true, "<properties><property name='own' type='file' value='a.ogg'/></properties>" PLAIN_GROUND);
    open_typed(state, TOWN(", \"properties\": {\"own\": {\"file\": \"a.ogg\"}, \"song\": {\"file\": "
                           "\"music/b.ogg\"}, \"site\": {\"file\": \"res://c.ogg\"}}"));
    write_text("saves/keep", "");
    save_cleanly(*state, "saves/slot.json");
    tsz_tilemap map = reopen(state, "saves/slot.json");
    assert_string_equal(property_of(*state, map, TSZ_MAP_PART_WHOLE, 0, "song").text, "../music/b.ogg");
    assert_string_equal(property_of(*state, map, TSZ_MAP_PART_WHOLE, 0, "own").text, "a.ogg");
    assert_string_equal(property_of(*state, map, TSZ_MAP_PART_WHOLE, 0, "site").text, "res://c.ogg");
}

static void a_tile_made_from_pixels_is_saved_beside_the_scene(void **state)
{
    tsz_tilemap map = open_town(state, TOWN(""));
    paint(*state, map, "Roof", 0, 0, add_fog_tile(*state, map, 70));
    save_cleanly(*state, "level.json");
    write_town(4, 3, true, GROUND("Ground", "12,1,1,1,1,1,1,14") ROOF);
    for (uint8_t shade = 70; shade < 73; shade++) {
        map = reopen(state, "level.json");
        tsz_image fog = tile_of(*state, map, cell_in(*state, map, "Roof", 0, 0)).image;
        assert_true(cell_in(*state, map, "Roof", 0, 0) == 15 && cell_in(*state, map, "Ground", 0, 0) == 12);
        assert_int_equal(first_byte(*state, fog), shade);
        save_cleanly(*state, "other.json");
        uint8_t rgba[8 * 8 * 4];
        memset(rgba, shade + 1, sizeof rgba);
        assert_ok(*state, tsz_image_set_pixels(*state, fog, rgba));
        save_cleanly(*state, "level.json");
        assert_true(count_files("level.json-data-") == 1 && count_files("other.json-data-") == 1);
    }
    const char *text;
    assert_ok(*state, tsz_scene_get_text(*state, scratch_path("copy.json"), &text));
    write_text("copy.json", text);
    map = reopen(state, "copy.json");
    assert_int_equal(first_byte(*state, tile_of(*state, map, 15).image), 73);
    map = reopen(state, "other.json");
    assert_int_equal(first_byte(*state, tile_of(*state, map, 15).image), 72);
}

static void a_map_with_a_colour_key_takes_a_new_tile_and_an_edited_one(void **state)
{
    write_picture("land.png", 16, 8);
    write_text(
        "keyed.tmx",
        "<map orientation='orthogonal' width='4' height='2' tilewidth='8' tileheight='8'><tileset "
        "firstgid='1' tilewidth='8' tileheight='8'><image source='land.png' trans='000000'/></tileset>" PLAIN_GROUND
        "</map>");
    tsz_tilemap map = open_typed(state, ITEM("\"file\": \"keyed.tmx\""));
    for (int round = 0; round < 2; round++) {
        if (round == 0) {
            paint(*state, map, "Ground", 0, 0, add_fog_tile(*state, map, 9));
        } else {
            set_key(*state, map, 1, "k");
        }
        char *expected = describe_map(*state, map);
        map = save_and_reopen(state);
        char *found = describe_map(*state, map);
        assert_string_equal(found, expected);
        free(expected);
        free(found);
    }
}

static void an_edited_tileset_still_fits_a_map_whose_ids_have_moved(void **state)
{
    tsz_tilemap map = open_town(state, TOWN(""));
    set_key(*state, map, 10, "chest");
    paint(*state, map, "Roof", 0, 0, 10);
    save_cleanly(*state, "level.json");
    write_town(4, 3, true, GROUND("Ground", "14,12,1,1,1,1,1,1") ROOF);
    map = reopen(state, "level.json");
    assert_non_null(strstr(warnings_of(*state), "1 cells or objects of the map show tiles that are newer"));
    for (int round = 0; round < 2; round++, map = save_and_reopen(state)) {
        assert_string_equal(tile_of(*state, map, cell_in(*state, map, "Ground", 0, 0)).key, "chest");
        assert_string_equal(tile_of(*state, map, cell_in(*state, map, "Roof", 0, 0)).key, "chest");
    }
}

static void a_transient_layer_is_left_out(void **state)
{
    static const char *const items[] = {TOWN(""), ITEM("\"size\": [4, 2], \"tiles\": [{}], \"layers\": [{}, {}, {}]")};
    for (size_t i = 0; i < 2; i++) {
        tsz_tilemap map = open_town(state, items[i]);
        tsz_tilemap_layer layer;
        uint32_t count;
        tsz_tilemap_layer_init(&layer, sizeof layer);
        layer.transient = 1;
        assert_ok(*state, tsz_tilemap_add_layer(*state, map, &layer, &count));
        assert_ok(*state, tsz_tilemap_set_cell(*state, map, count, 0, 0, 1));
        assert_ok(*state, tsz_tilemap_set_layer(*state, map, 0, &layer));
        map = save_and_reopen(state);
        assert_ok(*state, tsz_map_part_get_count(*state, map, TSZ_MAP_PART_LAYER, &count));
        assert_int_equal(count, 2);
    }
}

static void a_map_that_is_edited_while_the_scene_is_open_does_not_block_a_save(void **state)
{
    tsz_tilemap map = open_town(state, "// kept\n" TOWN(""));
    paint(*state, map, "Roof", 0, 0, 9);
    write_town(4, 3, true, ROOF GROUND("Ground", "2,2,2,2,2,2,2,2"));
    save_cleanly(*state, "level.json");
    assert_saved("// kept");
    write_text("town.tmx", "<map");
    assert_fails(*state, tsz_scene_save(*state, scratch_path("level.json")), TSZ_IO_ERROR, "town.tmx");
    write_town(4, 3, true, ROOF);
    map = reopen(state, "level.json");
    assert_int_equal(cell_in(*state, map, "Roof", 0, 0), 13);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(changes_in_any_order_keep_their_layers_and_comments),
        SCENE_TEST(paint_follows_layers_that_are_swapped_and_renamed),
        SCENE_TEST(new_paint_wins_over_a_run_that_the_map_has_caught_up_with),
        SCENE_TEST(a_save_of_release_1_0_is_migrated_and_then_outlives_a_growing_tileset),
        SCENE_TEST(edits_whose_place_is_gone_are_reported_and_come_back),
        SCENE_TEST(paint_on_a_sheet_opened_alone_keeps_its_words),
        SCENE_TEST(a_sheet_that_the_saved_file_may_not_read_is_copied_into_it),
        SCENE_TEST(a_map_with_an_added_layer_still_grows_with_its_sheet),
        SCENE_TEST(many_painted_cells_hide_no_later_work_between_them),
        SCENE_TEST(tiles_keep_their_numbers_and_comments_when_keys_change),
        SCENE_TEST(rows_with_paint_over_them_take_new_paint),
        SCENE_TEST(a_tileset_that_is_named_is_written_once_with_its_comments),
        SCENE_TEST(a_tile_object_may_show_a_later_tile),
        SCENE_TEST(paths_in_properties_lead_to_the_same_file_from_another_folder),
        SCENE_TEST(a_tile_made_from_pixels_is_saved_beside_the_scene),
        SCENE_TEST(a_map_with_a_colour_key_takes_a_new_tile_and_an_edited_one),
        SCENE_TEST(an_edited_tileset_still_fits_a_map_whose_ids_have_moved),
        SCENE_TEST(a_transient_layer_is_left_out),
        SCENE_TEST(a_map_that_is_edited_while_the_scene_is_open_does_not_block_a_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
