// Tiled's projects and worlds, and what its newer versions write.
#include "import/maps.h"

#define MAP(body) "<map width='2' height='1' tilewidth='8' tileheight='8'>" body "</map>"
#define LAYER(keys, cells) "<layer name='Ground' " keys "><data encoding='csv'>" cells "</data></layer>"
#define CLASSES                                                                                                        \
    MAP("<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='../../sheet.png'/><tile id='0' "            \
        "type='Swamp'/>"                                                                                               \
        "</tileset>" LAYER("class='Room'",                                                                             \
                           "1,2") "<objectgroup><object name='slime' type='Enemy'><properties>"                        \
                                  "<property name='hp' type='int' value='7'/><property name='loot' type='class' "      \
                                  "propertytype='Loot'><properties>"                                                   \
                                  "<property name='gems' type='int' "                                                  \
                                  "value='2'/></properties></property></properties></object></objectgroup>")

static void assert_defaults(tsz_scene *scene, tsz_tilemap map)
{
    static const struct {
        const char *name;
        double number;
    } numbers[] = {{"hp", 7}, {"speed", 2}, {"loot.gold", 5}, {"loot.gems", 2}};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        assert_near(property_of(scene, map, TSZ_MAP_PART_OBJECT, 0, numbers[i].name).number, numbers[i].number, 0);
    }
    assert_string_equal(property_of(scene, map, TSZ_MAP_PART_OBJECT, 0, "loot.glow").text, "#ff000080");
    assert_string_equal(property_of(scene, map, TSZ_MAP_PART_OBJECT, 0, "cry").text, "../roar.ogg");
    assert_near(property_of(scene, map, TSZ_MAP_PART_LAYER, 0, "dark").number, 1, 0);
    assert_near(property_of(scene, map, TSZ_MAP_PART_TERRAIN, 1, "cost").number, 5, 0);
    assert_string_equal(terrain_text(scene, map), "bog -");
}

static void classes_take_their_defaults_from_the_nearest_project(void **state)
{
    tsz_scene *scene = *state;
    tsz_tilemap map;
    write_text("far.tiled-project", "{ cut");
    assert_ok(scene, try_load(scene, &map, "parts/maps/a.tmx", CLASSES));
    assert_defaults(scene, map);
    assert_ok(scene, try_load(scene, &map, "other/maps/a.tmx", CLASSES));
    assert_non_null(strstr(warnings_of(scene), "far.tiled-project:1:"));
    assert_int_equal(remove(scratch_path("far.tiled-project")), 0);
}

static tsz_status read_like_a_host(void *user, const char *path, const void **data, uint64_t *size)
{
    size_t length;
    free(*(char **)user);
    *data = *(char **)user = read_whole_file(scratch_path(path), &length);
    *size = length;
    return TSZ_OK;
}

static void a_host_that_cannot_list_folders_names_the_project_and_the_maps(void **state)
{
    tsz_scene *scene = *state;
    char *last = NULL;
    const tsz_load_options options = {.struct_size = sizeof options, .read = read_like_a_host, .user = &last};
    tsz_tilemap map;
    write_text("parts/maps/a.tmx", CLASSES);
    write_text("named.json", "{\"items\": [{\"type\": \"tilemap\", \"file\": \"parts/maps/a.tmx\", \"project\": "
                             "\"parts/game.tiled-project\"}]}");
    assert_ok(scene, tsz_scene_load(scene, "named.json", &options, &map));
    assert_defaults(scene, map);
    write_text("a.world", "{\"patterns\": [{\"regexp\": \"(.)(.)\"}]}");
    assert_fails(scene, tsz_scene_load(scene, "a.world", &options, NULL), TSZ_UNSUPPORTED, "list the world's maps");
    free(last);
}

static void a_named_project_is_saved(void **state)
{
    write_text("other/maps/a.tmx", CLASSES);
    assert_ok(*state, load_text(*state,
                                "{\"items\": [{\"type\": \"tilemap\", \"file\": \"other/maps/a.tmx\", \"project\": "
                                "\"parts/game.tiled-project\"}]}",
                                NULL));
    save_cleanly(*state, "saves/named.json");
}

static void a_world_places_listed_and_matching_maps(void **state)
{
    tsz_scene *scene = *state;
    tsz_item maps[4];
    uint32_t count;
    write_text("parts/room_007_12.tmx", "<map infinite='1' tilewidth='8' tileheight='8'><layer><data encoding='csv'>"
                                        "<chunk x='-16' y='0' width='1' height='1'>0</chunk></data></layer></map>");
    write_text("parts/room_1_1.tmx.bak", "<map");
    write_text("parts/room_1_1.tmx.scene.json", "{}");
    write_text("parts/old_room_1_1.tmx", "<map");
    assert_position(scene, load_scratch(scene, "parts/rooms.world"), 100, -50);
    assert_ok(scene, tsz_scene_list(scene, TSZ_KIND_TILEMAP, maps, 4, &count));
    assert_int_equal(count, 3);
    assert_position(scene, find_map(scene, "room_007_12"), 7 * 16 + 1 - 16 * 8, -12 * 8);
    assert_position(scene, maps[2], 16 + 1, 2 * 8);
    assert_ok(scene, tsz_tilemap_set_cell(scene, maps[2], 0, 0, 0, 5));
    save_cleanly(scene, "saves/world.json");
}

static void a_wrong_world_is_an_error(void **state)
{
    static const struct {
        const char *pattern;
        tsz_status status;
        const char *words;
    } cases[] = {{"(a)(b", TSZ_BAD_FILE, "patterns[0].regexp: the pattern is malformed"},
                 {"(a)+(b)", TSZ_BAD_FILE, "repeated group"},
                 {"(a)[b", TSZ_BAD_FILE, "malformed"},
                 {"(a)", TSZ_BAD_FILE, "two groups"},
                 {"(q)?(zz+?)$", TSZ_BAD_FILE, "no map in its folder fits"},
                 {"(.*)(.*).*.*.*.*.*.*.*.*.*.*.*.*.*.*.*.*.*.*.*.*!", TSZ_OVER_LIMIT, "steps"}};
    tsz_scene *scene = *state;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_fails(scene,
                     try_load(scene, NULL, "a.world", "{\"patterns\": [{\"regexp\": \"%s\"}]}", cases[i].pattern),
                     cases[i].status, cases[i].words);
    }
    assert_fails(scene,
                 try_load(scene, NULL, "a.world", "{\"maps\": [{\"fileName\": \"x.tmx\"}, {\"fileName\": \"y.tmx\"}]}"),
                 TSZ_NOT_FOUND, "also missing: y.tmx");
    assert_fails(scene, load_text(scene, "{\"items\": [{\"type\": \"tilemap\", \"file\": \"a.world\"}]}", NULL),
                 TSZ_BAD_FILE, "a world is several items");
}

static void xml_is_read_in_the_encoding_that_it_declares(void **state)
{
    static const char *const cases[][3] = {
        {"Shift_JIS", "\x90\x58", "森"}, {"windows-1252", "\x80\xe9", "€é"}, {"ISO-8859-1", "\xe9", "é"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        tsz_tilemap map;
        assert_ok(*state,
                  try_load(*state, &map, "a.tmx", "<?xml version='1.0' encoding='%s'?>" MAP("<layer name='%s'/>"),
                           cases[i][0], cases[i][1]));
        assert_int_equal(find_layer(*state, map, cases[i][2]), 0);
    }
}

static void blend_modes_and_skews_are_read(void **state)
{
    tsz_scene *scene = *state;
    tsz_tilemap map;
    assert_ok(scene, try_load(scene, &map, "a.tmx",
                              "<map orientation='oblique' skewx='-4' skewy='2' width='2' height='3' tilewidth='8' "
                              "tileheight='8'><layer name='a' mode='screen'/><layer name='b' "
                              "mode='soft-light'/><objectgroup><object name='o' x='8' "
                              "y='16'><point/></object></objectgroup></map>"));
    assert_int_equal(layer_of(scene, map, "a").blend, TSZ_TILEMAP_BLEND_SCREEN);
    assert_int_equal(layer_of(scene, map, "b").blend, TSZ_TILEMAP_BLEND_SOFT_LIGHT);
    // The top left corner of cell (1, 2), from a map whose last row ends 12 texels left of its first.
    assert_true(object_of(scene, map, "o").position[0] == 8 - 8 + 12 &&
                object_of(scene, map, "o").position[1] == 16 + 2);
}

static int prepare_files(void **state)
{
    (void)state;
    copy_samples();
    write_text("saves/empty", "");
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(classes_take_their_defaults_from_the_nearest_project),
        SCENE_TEST(a_host_that_cannot_list_folders_names_the_project_and_the_maps),
        SCENE_TEST(a_named_project_is_saved),
        SCENE_TEST(a_world_places_listed_and_matching_maps),
        SCENE_TEST(a_wrong_world_is_an_error),
        SCENE_TEST(xml_is_read_in_the_encoding_that_it_declares),
        SCENE_TEST(blend_modes_and_skews_are_read),
    };
    return cmocka_run_group_tests(tests, prepare_files, NULL);
}
