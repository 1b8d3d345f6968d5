// Maps whose pictures, tilesets or tiles are gone, and files of other kinds.
#include "import/maps.h"

#define MAP(body) "<map width='2' height='1' tilewidth='8' tileheight='8'>" body "</map>"
#define LAYER(keys, cells) "<layer name='Ground' " keys "><data encoding='csv'>" cells "</data></layer>"
#define BROKEN_TILESETS                                                                                                \
    "<tileset firstgid='1' name='land' tilewidth='8' tileheight='8'><image source='land.png' width='16' height='8'/>"  \
    "<tile id='0' type='grass'/></tileset><tileset firstgid='10' source='old/props.tsx'/>"                             \
    "<tileset firstgid='20' name='few'><tile id='0'><image source='sheet.png'/></tile><tile id='2'>"                   \
    "<image source='castle.tmx'/></tile></tileset><tileset firstgid='30' source=':/automap-tiles.tsx'/>"
#define BROKEN_MAP                                                                                                     \
    MAP(BROKEN_TILESETS LAYER("", "1,10")                                                                              \
            LAYER("", "21,20") "<imagelayer><image source='sky.png'/></imagelayer>"                                    \
                               "<objectgroup><object template='chest.tx'/></objectgroup>")

static void what_nothing_visible_uses_does_not_stop_a_load(void **state)
{
    tsz_scene *scene = *state;
    tsz_tilemap map;
    assert_ok(scene, try_load(scene, &map, "a.tmx", MAP(BROKEN_TILESETS LAYER("", "20,0"))));
    assert_string_equal(warnings_of(scene), "");
    assert_int_equal(cell_of(scene, map, 0, 0, 0), 20);
    assert_ok(scene, try_load(scene, NULL, "a.tmx",
                              MAP(BROKEN_TILESETS "<group visible='0'>" LAYER(
                                  "", "1,21") "</group><objectgroup><object gid='10' visible='0'/></objectgroup>")));
    assert_non_null(strstr(warnings_of(scene), "props.tsx: no such file"));
}

static void the_error_names_all_that_is_shown(void **state)
{
    tsz_scene *scene = *state;
    assert_fails(scene, try_load(scene, NULL, "a.tmx", BROKEN_MAP), TSZ_NOT_FOUND,
                 "land.png: no such file; also missing: old/props.tsx, tile 1 of \"few\", sky.png, chest.tx");
    assert_null(strstr(tsz_scene_get_error(scene), "automap"));
    assert_fails(scene, try_load(scene, NULL, "a.tmx", MAP(BROKEN_TILESETS LAYER("", "22,0"))), TSZ_UNSUPPORTED,
                 "a map cannot serve as an image");
    uint32_t count;
    assert_ok(scene, tsz_scene_list(scene, TSZ_KIND_ANY_ITEM, NULL, 0, &count));
    assert_int_equal(count, 0);
}

static void the_flag_loads_markers_and_the_scene_can_be_saved(void **state)
{
    tsz_scene *scene = *state;
    const tsz_load_options options = {.struct_size = sizeof options, .flags = TSZ_LOAD_MARK_MISSING_ART};
    tsz_tilemap map;
    write_text("a.tmx", BROKEN_MAP);
    write_text(
        "twice.json",
        "{\"items\": [{\"type\": \"tilemap\", \"file\": \"a.tmx\"}, {\"type\": \"tilemap\", \"file\": \"a.tmx\"}]}");
    assert_ok(scene, tsz_scene_load(scene, scratch_path("twice.json"), &options, &map));
    assert_non_null(strstr(warnings_of(scene), "sky.png"));
    assert_string_equal(terrain_text(scene, map), "grass -");
    assert_int_not_equal(tile_of(scene, map, cell_of(scene, map, 0, 1, 0)).image, 0);
    assert_ok(scene, tsz_tilemap_set_cell(scene, map, 0, 1, 0, 1));
    save_cleanly(scene, "twice.json");
}

static void a_file_of_another_kind_is_told_so(void **state)
{
    static const char *const files[][2] = {{"package.json", "{\"name\": \"game\", \"version\": \"1.0\"}"},
                                           {"save.json", "{\"gold\": 120, \"items\": []}"},
                                           {"Actors.json", "[null, {\"id\": 1}]"},
                                           {"a.tiled-project", "{\"folders\": []}"},
                                           {"Map001.rxdata", "\x04\x08o:"}};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        assert_fails(*state, try_load(*state, NULL, files[i][0], "%s", files[i][1]), TSZ_BAD_FILE,
                     "this is no scene file, Tiled map");
        assert_null(strstr(tsz_scene_get_error(*state), "did you mean"));
    }
}

static void a_small_memory_limit_is_told_in_its_own_unit(void **state)
{
    const tsz_load_options options = {.struct_size = sizeof options, .memory_limit = 4096};
    assert_fails(*state, tsz_scene_load(*state, scratch_path("castle.tmx"), &options, NULL), TSZ_OVER_LIMIT,
                 "limit of 4 KiB");
}

static int prepare_files(void **state)
{
    (void)state;
    copy_samples();
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(what_nothing_visible_uses_does_not_stop_a_load),    SCENE_TEST(the_error_names_all_that_is_shown),
        SCENE_TEST(the_flag_loads_markers_and_the_scene_can_be_saved), SCENE_TEST(a_file_of_another_kind_is_told_so),
        SCENE_TEST(a_small_memory_limit_is_told_in_its_own_unit),
    };
    return cmocka_run_group_tests(tests, prepare_files, NULL);
}
