// What an RPG Maker map tells the game. rpgmaker_pictures.py checks how it looks.
#include "import/maps.h"

static int prepare_files(void **state)
{
    (void)state;
    copy_samples();
    return 0;
}

static void stored_shapes_and_water_frames_are_kept(void **state)
{
    tsz_scene *scene = *state;
    tsz_tilemap map = load_scratch(scene, "game/data/Map001.json");
    assert_int_equal(cell_of(scene, map, find_layer(scene, map, "layer 1"), 1, 0), 2048 | 47 << TSZ_CELL_SHAPE_SHIFT);
    tsz_tile water = tile_of(scene, map, 2048);
    assert_true(water.layout == TSZ_TILE_LAYOUT_2X3 && water.frame_count == 4);
    for (uint32_t frame = 0; frame < 4; frame++) {
        assert_int_equal(water.frames[frame].at[0], ((uint32_t[]){0, 8, 16, 8})[frame]);
        assert_near(water.frames[frame].duration, 30.0 / 60, 0);
    }
}

static void starred_tiles_are_drawn_above_characters(void **state)
{
    tsz_scene *scene = *state;
    tsz_tilemap map = load_scratch(scene, "game/data/Map001.json");
    assert_int_equal(cell_of(scene, map, find_layer(scene, map, "above 4"), 1, 0), 2);
    assert_int_equal(cell_of(scene, map, find_layer(scene, map, "layer 4"), 1, 0), 0);
    assert_int_equal(layer_of(scene, map, "layer 4").order, 0);
    assert_int_equal(layer_of(scene, map, "above 4").order, 1);
}

// In the last cell, tile 1 on layer 3 has tag 1 and is drawn above tile 3 on layer 4, which has tag 2.
static void the_terrain_is_the_first_tag_from_layer_4_down(void **state)
{
    assert_string_equal(terrain_text(*state, load_scratch(*state, "game/data/Map001.json")), "- -|- 2");
}

static void regions_passage_and_events_reach_the_game(void **state)
{
    tsz_scene *scene = *state;
    tsz_tilemap map = load_scratch(scene, "game/data/Map001.json");
    assert_int_equal(cell_of(scene, map, find_layer(scene, map, "regions"), 1, 0), 9);
    assert_int_equal(cell_of(scene, map, find_layer(scene, map, "passage"), 1, 1), 15);
    assert_int_equal(cell_of(scene, map, find_layer(scene, map, "passage"), 1, 0), 0);
    assert_near(property_of(scene, map, TSZ_MAP_PART_TILE, 3, "flags").number, 8207, 0);
    assert_near(object_of(scene, map, "Keeper").position[0], 4, 0);
    assert_string_equal(property_of(scene, map, TSZ_MAP_PART_OBJECT, 0, "note").text, "<shop>");
    assert_string_equal(property_of(scene, map, TSZ_MAP_PART_WHOLE, 0, "displayName").text, "Inn");
    assert_near(layer_of(scene, map, "parallax").parallax[0], 1, 0);
}

static tsz_status load_cell(tsz_scene *scene, int tileset, const char *data)
{
    return try_load(scene, NULL, "game/data/Map002.json",
                    "{\"tilesetId\": %d, \"width\": 1, \"height\": 1, \"data\": [%s]}", tileset, data);
}

static void a_wrong_map_is_an_error_with_its_file_place_and_cause(void **state)
{
    tsz_scene *scene = *state;
    assert_fails(scene, load_cell(scene, 1, "0,0,0,0,0"), TSZ_BAD_FILE, "Map002.json: data: it holds 5 cells");
    assert_fails(scene, load_cell(scene, 2, "0,0,0,0,0,0"), TSZ_BAD_FILE, "Tilesets.json has no tileset 2");
    assert_int_equal(remove(scratch_path("game/img/tilesets/Ground.png")), 0);
    assert_ok(scene, load_cell(scene, 1, "1,0,0,0,0,0"));
    assert_fails(scene, load_cell(scene, 1, "2816,0,0,0,0,0"), TSZ_NOT_FOUND, "Tilesets.json: [1].tilesetNames[1]: ");
    static const char *const encrypted[] = {"game/img/tilesets/Ground.png_", "game/img/tilesets/Ground.rpgmvp"};
    for (size_t i = 0; i < 2; i++) {
        write_text(encrypted[i], "RPGMV");
        assert_fails(scene, load_cell(scene, 1, "2816,0,0,0,0,0"), TSZ_UNSUPPORTED, "the picture is encrypted");
        assert_int_equal(remove(scratch_path(encrypted[i])), 0);
    }
    copy_samples();
}

// An id of no sheet, of an empty sheet, past the end of a short one, and no id at all. Two cells are surplus.
static void a_bad_cell_shows_nothing_as_in_the_game(void **state)
{
    static const char *const ids[] = {"9000", "4352", "16", "-1", "null"};
    tsz_scene *scene = *state;
    for (size_t i = 0; i < sizeof ids / sizeof *ids; i++) {
        tsz_tilemap map;
        assert_ok(scene,
                  try_load(scene, &map, "game/data/Map002.json",
                           "{\"tilesetId\": 1, \"width\": 1, \"height\": 1, \"data\": [3,%s,0,0,0,0,7,7]}", ids[i]));
        assert_int_equal(cell_of(scene, map, 0, 0, 0), 3);
        assert_int_equal(cell_of(scene, map, 1, 0, 0), 0);
    }
}

static uint32_t tile_size_of(tsz_scene *scene, const char *keys)
{
    tsz_tilemap map;
    tsz_tileset_desc desc = {.struct_size = sizeof desc};
    assert_ok(scene, try_load(scene, &map, "sized.json",
                              "{\"items\": [{\"type\": \"tilemap\", \"file\": \"mv/data/Map001.json\"%s}]}", keys));
    assert_ok(scene, tsz_tileset_get_desc(scene, desc_of(scene, map).tileset, &desc));
    assert_int_equal(cell_of(scene, map, 0, 0, 0), 1); // even if the sheet holds only a part of it
    return desc.tile_size[0];
}

static void tiles_are_48_unless_the_sheets_or_the_item_say_otherwise(void **state)
{
    static const int sheets[][3] = {{512, 512, 32}, {512, 300, 48}, {960, 960, 48}, {60, 20, 48}};
    write_text("mv/data/Tilesets.json",
               "[null, {\"flags\": [], \"tilesetNames\": [\"\", \"\", \"\", \"\", \"\", \"B\"]}]");
    write_text("mv/data/Map001.json", "{\"tilesetId\": 1, \"width\": 1, \"height\": 1, \"data\": [1,0,0,0,0,0]}");
    for (size_t i = 0; i < sizeof sheets / sizeof *sheets; i++) {
        write_picture("mv/img/tilesets/B.png", sheets[i][0], sheets[i][1]);
        assert_int_equal(tile_size_of(*state, ""), sheets[i][2]);
    }
    assert_int_equal(tile_size_of(*state, ", \"tile_size\": 20"), 20);
    save_cleanly(*state, "saved.json");
}

// The game adds half the speed to the backdrop's place in each of 60 ticks, and shows it at half that place.
static void backdrops_scroll_and_events_name_their_pictures(void **state)
{
    tsz_scene *scene = *state;
    tsz_tilemap map;
    write_picture("game/img/parallaxes/Sea.png", 8, 8);
    assert_ok(scene,
              try_load(scene, &map, "game/data/Map002.json",
                       "{\"tilesetId\": 1, \"width\": 1, \"height\": 1, \"data\": [0,0,0,0,0,0], \"parallaxName\": "
                       "\"Sea\", \"parallaxLoopX\": true, \"parallaxSx\": 4, \"parallaxSy\": 9, \"events\": [null, "
                       "{\"x\": 0, \"y\": 0, \"pages\": [{\"image\": {\"characterName\": \"People\", "
                       "\"characterIndex\": 5, \"direction\": 6, \"pattern\": 1}}]}]}"));
    const tsz_tilemap_layer backdrop = layer_of(scene, map, "parallax");
    assert_true(backdrop.scroll[0] == -60 && backdrop.scroll[1] == 0 && desc_of(scene, map).parallax_anchor[0] == 0);
    assert_string_equal(property_of(scene, map, TSZ_MAP_PART_OBJECT, 0, "image").text, "../img/characters/People.png");
    assert_near(property_of(scene, map, TSZ_MAP_PART_OBJECT, 0, "frame.column").number, 4, 0);
    assert_near(property_of(scene, map, TSZ_MAP_PART_OBJECT, 0, "frame.row").number, 6, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(stored_shapes_and_water_frames_are_kept),
        SCENE_TEST(starred_tiles_are_drawn_above_characters),
        SCENE_TEST(the_terrain_is_the_first_tag_from_layer_4_down),
        SCENE_TEST(regions_passage_and_events_reach_the_game),
        SCENE_TEST(a_wrong_map_is_an_error_with_its_file_place_and_cause),
        SCENE_TEST(a_bad_cell_shows_nothing_as_in_the_game),
        SCENE_TEST(tiles_are_48_unless_the_sheets_or_the_item_say_otherwise),
        SCENE_TEST(backdrops_scroll_and_events_name_their_pictures),
    };
    return cmocka_run_group_tests(tests, prepare_files, NULL);
}
