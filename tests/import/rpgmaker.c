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
    assert_fails(scene, load_cell(scene, 1, "0,9000,0,0,0,0"), TSZ_BAD_FILE,
                 "layer 2, column 0, row 0: unknown tile id 9000");
    assert_fails(scene, load_cell(scene, 1, "4352,0,0,0,0,0"), TSZ_BAD_FILE,
                 "sheet A3, which the tileset leaves empty");
    assert_fails(scene, load_cell(scene, 1, "16,0,0,0,0,0"), TSZ_BAD_FILE, "lies outside sheet B");
    assert_fails(scene, load_cell(scene, 2, "0,0,0,0,0,0"), TSZ_BAD_FILE, "Tilesets.json has no tileset 2");
    assert_int_equal(remove(scratch_path("game/img/tilesets/Ground.png")), 0);
    assert_fails(scene, load_cell(scene, 1, "0,0,0,0,0,0"), TSZ_NOT_FOUND, "Tilesets.json: [1].tilesetNames[1]: ");
    copy_samples();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(stored_shapes_and_water_frames_are_kept),
        SCENE_TEST(starred_tiles_are_drawn_above_characters),
        SCENE_TEST(the_terrain_is_the_first_tag_from_layer_4_down),
        SCENE_TEST(regions_passage_and_events_reach_the_game),
        SCENE_TEST(a_wrong_map_is_an_error_with_its_file_place_and_cause),
    };
    return cmocka_run_group_tests(tests, prepare_files, NULL);
}
