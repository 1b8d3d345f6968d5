// What an LDtk project tells the game. reference_maps.py checks how real ones look.
#include "import/maps.h"

#define LEVEL(keys) "{\"items\": [{\"type\": \"tilemap\", " keys "}]}"

static void each_level_is_an_item_at_its_place_in_the_world(void **state)
{
    tsz_scene *scene = *state;
    const tsz_tilemap first = load_scratch(scene, "caves.ldtk");
    assert_int_equal(first, find_map(scene, "Cave"));
    const tsz_tilemap hall = find_map(scene, "Hall");
    assert_position(scene, hall, 32, -8);
    assert_int_equal(cell_of(scene, hall, find_layer(scene, hall, "Far"), 1, 0), 2 | TSZ_CELL_FLIP_Y);
    assert_near(layer_of(scene, hall, "Far").parallax[0], 0.5, 0);
    assert_string_equal(warnings_of(scene), "");
}

static void values_are_terrains_and_tiles_keep_their_order(void **state)
{
    tsz_scene *scene = *state;
    const tsz_tilemap map = load_scratch(scene, "caves.ldtk");
    assert_string_equal(terrain_text(scene, map), "stone - - 2|stone stone stone stone");
    assert_near(
        property_of(scene, map, TSZ_MAP_PART_TILE, cell_of(scene, map, find_layer(scene, map, "Walls"), 3, 0), "value")
            .number,
        2, 0);
    const uint32_t art = find_layer(scene, map, "Walls tiles");
    assert_int_equal(cell_of(scene, map, art, 0, 0), 2 | TSZ_CELL_FLIP_X);
    assert_int_equal(cell_of(scene, map, art, 3, 1), 10);
    assert_int_equal(cell_of(scene, map, art + 1, 0, 0), 3);
    assert_int_equal(find_layer(scene, map, "Walls tiles objects 2"), art + 2);
    assert_int_equal(cell_of(scene, map, art + 3, 1, 0), 9); // over the tile that lies between two cells
    assert_true(layer_of(scene, map, "Walls tiles 3").opacity == 0.5f &&
                layer_of(scene, map, "Walls tiles").offset[0] == 3);
    assert_string_equal(property_of(scene, map, TSZ_MAP_PART_TILE, 2, "data").text, "slippery");
    assert_near(property_of(scene, map, TSZ_MAP_PART_TILE, 2, "Solid").number, 1, 0);
    const tsz_map_object background = object_of(scene, map, "background");
    assert_true(background.parent == 0 && background.size[0] == 24 && tile_of(scene, map, background.cell).at[1] == 6);
}

static void entities_are_objects_and_fields_are_properties(void **state)
{
    tsz_scene *scene = *state;
    const tsz_tilemap map = load_scratch(scene, "caves.ldtk");
    const tsz_map_object lever = object_of(scene, map, "Lever");
    const uint32_t index = find_object(scene, map, "Lever");
    assert_true(lever.position[0] == 12 && lever.anchor[0] == 0.5f && lever.anchor[1] == 1 && lever.size[1] == 4);
    assert_near(property_of(scene, map, TSZ_MAP_PART_OBJECT, index, "opens").number, object_of(scene, map, "Door").id,
                0);
    assert_near(property_of(scene, map, TSZ_MAP_PART_OBJECT, index, "path.0.cx").number, 3, 0);
    assert_string_equal(property_of(scene, map, TSZ_MAP_PART_OBJECT, index, "light").text, "#ff8000ff");
    assert_string_equal(property_of(scene, map, TSZ_MAP_PART_OBJECT, index, "tags.0").text, "switch");
    assert_int_equal(property_of(scene, map, TSZ_MAP_PART_OBJECT, index, "sound").type, TSZ_MAP_PROPERTY_FILE);
    assert_int_equal(property_of(scene, map, TSZ_MAP_PART_WHOLE, 0, "gravity").type, TSZ_MAP_PROPERTY_FLOAT);
}

static void an_item_names_its_level(void **state)
{
    tsz_scene *scene = *state;
    tsz_tilemap map;
    assert_fails(scene, load_text(scene, LEVEL("\"file\": \"caves.ldtk\""), NULL), TSZ_BAD_FILE,
                 "one of \"Cave\", \"Hall\"");
    assert_fails(scene, load_text(scene, LEVEL("\"file\": \"caves.ldtk\", \"level\": \"Cove\""), NULL), TSZ_BAD_FILE,
                 "no level is called \"Cove\"");
    assert_fails(scene, load_text(scene, LEVEL("\"file\": \"castle.tmx\", \"level\": \"Cave\""), NULL), TSZ_BAD_FILE,
                 "an LDtk project");
    assert_fails(scene, tsz_scene_load(scene, scratch_path("parts/Hall.ldtkl"), NULL, NULL), TSZ_BAD_FILE,
                 "open the project");
    assert_ok(scene, load_text(scene, LEVEL("\"file\": \"caves.ldtk\", \"level\": \"cave-iid\""), &map));
    assert_int_equal(desc_of(scene, map).size[0], 4);
}

static void paint_is_saved_over_the_levels(void **state)
{
    tsz_scene *scene = *state;
    const tsz_tilemap cave = load_scratch(scene, "caves.ldtk");
    const uint32_t walls = find_layer(scene, cave, "Walls");
    assert_ok(scene, tsz_tilemap_set_cell(scene, cave, walls, 1, 0, cell_of(scene, cave, walls, 3, 0)));
    save_cleanly(scene, "saves/caves.json");
    tsz_scene *again = new_scene();
    assert_string_equal(terrain_text(again, load_scratch(again, "saves/caves.json")),
                        "stone 2 - 2|stone stone stone stone");
    assert_position(again, find_map(again, "Hall"), 32, -8);
    tsz_scene_destroy(again);
}

// It is saved as .json, with a byte order mark and the line ends of Windows.
static void several_worlds_lie_below_each_other_and_share_their_tiles(void **state)
{
    tsz_scene *scene = *state;
    tsz_tilemap first;
    assert_ok(
        scene,
        try_load(
            scene, &first, "worlds.json",
            "\xEF\xBB\xBF{\"jsonVersion\": \"1.5.3\", \"defaultGridSize\": 16, \"defs\": {}, \"levels\": "
            "[],\r\n\"worlds\": ["
            "{\"identifier\": \"Day\", \"worldLayout\": \"LinearHorizontal\", \"levels\": [{\"identifier\": \"A\", "
            "\"pxWid\": 64, "
            "\"pxHei\": 48}, {\"identifier\": \"B\", \"pxWid\": 16, \"pxHei\": 16}]},\r\n{\"identifier\": \"Night\", "
            "\"worldLayout\": \"GridVania\", \"levels\": [{\"identifier\": \"A\", \"pxWid\": 16, \"pxHei\": 16, "
            "\"worldX\": 5, "
            "\"worldY\": -256}]}]}"));
    assert_position(scene, find_map(scene, "Day/B"), 64 + 32, 0);
    assert_position(scene, find_map(scene, "Night/A"), 5, -48 - 32);
    assert_int_equal(desc_of(scene, first).tileset, desc_of(scene, find_map(scene, "Night/A")).tileset);
    save_cleanly(scene, "saved.json");
    assert_fails(scene, load_text(scene, LEVEL("\"file\": \"worlds.json\", \"level\": \"A\""), NULL), TSZ_BAD_FILE,
                 "several levels");
}

static void a_level_without_a_name_or_past_a_limit_is_refused(void **state)
{
    assert_fails(*state, try_load(*state, NULL, "a.ldtk", "{\"defs\": {}, \"levels\": [{}]}"), TSZ_BAD_FILE,
                 "needs an identifier");
    assert_fails(*state,
                 try_load(*state, NULL, "a.ldtk",
                          "{\"defs\": {}, \"levels\": [{\"identifier\": \"A\", \"pxWid\": 9000000, \"pxHei\": 1}]}"),
                 TSZ_OVER_LIMIT, "a.ldtk: levels[0]: the map is 562500 x 1 cells");
    assert_fails(*state,
                 try_load(*state, NULL, "a.ldtk",
                          "{\"defs\": {\"tilesets\": [{\"uid\": 1, \"tileGridSize\": 1, \"relPath\": "
                          "\"gone.png\", \"pxWid\": 4000, \"pxHei\": 4000}]}, \"levels\": [{\"identifier\": \"A\"}]}"),
                 TSZ_OVER_LIMIT, "limit of 1048575 tiles");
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
        SCENE_TEST(each_level_is_an_item_at_its_place_in_the_world),
        SCENE_TEST(values_are_terrains_and_tiles_keep_their_order),
        SCENE_TEST(entities_are_objects_and_fields_are_properties),
        SCENE_TEST(an_item_names_its_level),
        SCENE_TEST(paint_is_saved_over_the_levels),
        SCENE_TEST(several_worlds_lie_below_each_other_and_share_their_tiles),
        SCENE_TEST(a_level_without_a_name_or_past_a_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, prepare_files, NULL);
}
