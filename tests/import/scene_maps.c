// Tile maps in scene files, read and saved.
#include "import/maps.h"

#define ITEM(keys) "{\"tsuzura\": 2, \"items\": [{\"type\": \"tilemap\", " keys "}]}"
#define GRASS "\"terrains\": {\".\": {}}, "

static int prepare_files(void **state)
{
    (void)state;
    copy_samples();
    return 0;
}

static void layers_stack_and_the_map_holds_the_largest(void **state)
{
    tsz_scene *scene = *state;
    tsz_tilemap map = load_scratch(scene, "scene.json");
    assert_string_equal(terrain_text(scene, map),
                        "grass water water water|deep grass deep grass|grass grass grass grass");
    assert_int_equal(cell_of(scene, map, find_layer(scene, map, "regions"), 1, 0), 4000000000u);
    assert_int_equal(object_of(scene, map, "flower").cell, 4 | TSZ_CELL_FLIP_X | TSZ_CELL_FLIP_DIAGONAL);
    assert_int_equal(object_of(scene, map, "zone").type, TSZ_MAP_OBJECT_POLYGON);
    assert_int_equal(layer_of(scene, map, "sky").type, TSZ_TILEMAP_LAYER_IMAGE);
    assert_int_equal(property_of(scene, map, TSZ_MAP_PART_TERRAIN, 1, "step").type, TSZ_MAP_PROPERTY_FILE);
    tsz_tile water = tile_of(scene, map, 2);
    assert_true(water.at[0] == 16 && water.frame_count == 3 && water.frames[2].at[0] == 48 && water.joins[0] == 3);
}

static void a_code_point_is_a_cell(void **state)
{
    tsz_tilemap map;
    assert_ok(*state, load_text(*state,
                                ITEM("\"terrains\": {\"森\": {}, \"🌊\": {\"name\": \"sea\"}}, "
                                     "\"layers\": [{\"rows\": [\"森 🌊\", \"🌊\"]}]"),
                                &map));
    assert_string_equal(terrain_text(*state, map), "森 - sea|sea - -");
}

static void maps_share_a_named_tileset(void **state)
{
    tsz_scene *scene = *state;
    write_text("land.json", "{\"tile_size\": 8, \"tiles\": [{\"image\": \"sheet.png\", \"terrain\": \"rock\"}]}");
    tsz_tilemap map;
    assert_ok(scene, load_text(scene,
                               "{\"tilesets\": {\"land\": \"land.json\"}, \"items\": ["
                               "{\"type\": \"tilemap\", \"tileset\": \"land\", \"layers\": [{\"cells\": [\"1y 0\"]}]},"
                               "{\"type\": \"tilemap\", \"tileset\": \"land\", \"size\": [2, 2]}]}",
                               &map));
    assert_string_equal(terrain_text(scene, map), "rock -");
    uint32_t count;
    assert_ok(scene, tsz_scene_list(scene, TSZ_KIND_TILESET, NULL, 0, &count));
    assert_int_equal(count, 1);
}

static void a_wrong_item_is_an_error_with_its_place(void **state)
{
    static const char *const cases[][2] = {
        {ITEM(GRASS "\"layers\": [{\"rows\": [\".\", \".x\"]}]"), "layers[0].rows[1]: cell 2: unknown terrain \"x\""},
        {ITEM(GRASS "\"layers\": [{\"cells\": [\"1 2\"]}]"), "layers[0].cells[0]: "},
        {ITEM(GRASS "\"layers\": [{\"cells\": [\"1q\"]}]"), "\"1q\" is not a tile"},
        {ITEM(GRASS "\"layers\": [{\"row\": []}]"), "did you mean \"rows\""},
        {ITEM(GRASS "\"size\": [1, 1], \"layers\": [{\"rows\": [\"..\"]}]"), "layers[0].rows[0]: "},
        {ITEM(GRASS "\"layers\": [{\"rows\": [], \"file\": \"stage.csv\"}]"), "from one of"},
        {ITEM(GRASS "\"layers\": [{\"rows\": [\".\"], \"painted\": {\"0\": \".\"}}]"), "a column and a row"},
        {ITEM(GRASS "\"layers\": []"), "needs a \"file\", a \"size\""},
        {ITEM(GRASS "\"file\": \"stage.csv\""), "make it a layer"},
        {ITEM("\"size\": [1, 1], \"terrains\": {\".\": {\"image\": \"sheet.png\", \"at\": [4, 0]}}"), "terrains..: "},
        {ITEM("\"size\": [1, 1], \"terrains\": {\".\": {\"joins\": [\"sea\"]}}"), "joins[0]: unknown terrain \"sea\""},
        {ITEM("\"file\": \"castle.tmx\", \"tile_ids\": [{\"first\": 1}]"), "tile_ids[0].tileset: this key is missing"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_fails(*state, load_text(*state, cases[i][0], NULL), TSZ_BAD_FILE, cases[i][1]);
    }
}

static const char *saved_text(tsz_scene *scene)
{
    const char *text = "";
    assert_ok(scene, tsz_scene_get_text(scene, scratch_path("saved.json"), &text));
    return text;
}

static void painting_a_row_changes_only_that_row_of_the_text(void **state)
{
    tsz_scene *scene = *state;
    tsz_tilemap map;
    assert_ok(scene, load_text(scene, ITEM(GRASS "\"layers\": [{\"rows\": [\"...\", /* sea */ \".\", \" \"]}]"), &map));
    assert_ok(scene, tsz_tilemap_set_cell(scene, map, 0, 2, 1, 1));
    assert_string_equal(saved_text(scene), ITEM(GRASS "\"layers\": [{\"rows\": [\"...\", /* sea */ \". .\", \" \"]}]"));
}

static void a_painted_cell_lies_over_a_file_that_is_edited_later(void **state)
{
    static const char *const items[] = {
        ITEM("\"file\": \"field.csv\""),
        ITEM("\"terrains\": {\"a\": {}, \"b\": {}}, \"layers\": [{\"file\": \"field.csv\"}]"),
    };
    (void)state;
    for (size_t i = 0; i < 2; i++) {
        tsz_scene *scene = new_scene();
        tsz_tilemap map;
        write_text("field.csv", "a,b,a\n");
        assert_ok(scene, load_text(scene, items[i], &map));
        assert_ok(scene, tsz_tilemap_set_cell(scene, map, 0, 1, 0, 1));
        assert_ok(scene, tsz_scene_save(scene, scratch_path("saved.json")));
        char *sheet = read_whole_file(scratch_path("field.csv"), NULL);
        assert_string_equal(sheet, "a,b,a\n");
        free(sheet);
        write_text("field.csv", "a,b,b\n");
        assert_string_equal(terrain_text(scene, load_scratch(scene, "saved.json")), "a a b");
        tsz_scene_destroy(scene);
    }
}

static void an_untouched_import_is_saved_as_its_file_alone(void **state)
{
    load_scratch(*state, "castle.tmx");
    assert_non_null(strstr(saved_text(*state), "{\"type\": \"tilemap\", \"file\": \"castle.tmx\"}"));
    assert_fails(*state, tsz_scene_save(*state, scratch_path("castle.tmx")), TSZ_IO_ERROR, "not overwritten");
}

static uint32_t pick(uint64_t *random, uint32_t count)
{
    return count ? random_next(random) % count : 0;
}

static uint32_t pick_part(uint64_t *random, tsz_scene *scene, tsz_handle holder, uint32_t part)
{
    uint32_t count = 0;
    assert_ok(scene, tsz_map_part_get_count(scene, holder, part, &count));
    return pick(random, count) + (part >= TSZ_MAP_PART_TILE);
}

static void edit_layer(uint64_t *random, tsz_scene *scene, tsz_tilemap map, uint32_t index)
{
    tsz_tilemap_layer layer = {.struct_size = sizeof layer};
    if (pick(random, 3) == 0 || tsz_tilemap_get_layer(scene, map, index, &layer) != TSZ_OK) {
        tsz_tilemap_layer_init(&layer, sizeof layer);
        layer.type = pick(random, 4);
        assert_ok(scene, tsz_tilemap_add_layer(scene, map, &layer, NULL));
        return;
    }
    layer.opacity = pick(random, 2) ? 1 : 0.3f;
    layer.visible = pick(random, 2);
    layer.repeat[pick(random, 2)] ^= 1;
    layer.image = pick(random, 2) ? layer.image : 0;
    layer.name = pick(random, 2) ? layer.name : "renamed";
    assert_ok(scene, tsz_tilemap_set_layer(scene, map, index, &layer));
}

static void edit_tileset(uint64_t *random, tsz_scene *scene, tsz_tilemap map)
{
    tsz_tileset tileset = desc_of(scene, map).tileset;
    uint32_t number = pick_part(random, scene, tileset, TSZ_MAP_PART_TILE);
    tsz_tile tile = tile_of(scene, map, number);
    tile.at[1] = pick(random, 2) * (pick(random, 2) ? 8 : 3);
    tile.frame_count -= tile.frame_count > 0 && pick(random, 2);
    if (pick(random, 2)) {
        (void)tsz_tileset_set_tile(scene, tileset, number, &tile);
    } else if (pick(random, 2)) {
        tile.key = pick(random, 2) ? "" : "+";
        (void)tsz_tileset_add_tile(scene, tileset, &tile, NULL);
    } else if (pick(random, 2)) {
        (void)tsz_tileset_set_terrain_name(scene, tileset, 3, "abyss");
    } else {
        (void)tsz_tileset_add_terrain(scene, tileset, "spare", &number);
    }
}

// Edits that the map refuses, such as a cell on a layer of objects, change nothing and so do no harm.
static void edit_map(uint64_t *random, tsz_scene *scene, tsz_tilemap map, bool tileset_too)
{
    tsz_tilemap_desc desc = desc_of(scene, map);
    uint32_t layer = pick_part(random, scene, map, TSZ_MAP_PART_LAYER);
    uint32_t part = pick(random, tileset_too ? 5 : 3);
    tsz_cell cell = pick(random, 4) | (pick(random, 6) ? 0 : TSZ_CELL_FLIP_Y | 5 << TSZ_CELL_SHAPE_SHIFT);
    uint32_t type = pick(random, 7);
    bool is_text = type < TSZ_MAP_PROPERTY_FLOAT;
    tsz_map_property property = {sizeof property, type, is_text ? 0 : pick(random, 2), "cost",
                                 is_text ? "#11223344" : ""};
    tsz_map_object object;
    tsz_map_object_init(&object, sizeof object);
    object.parent = layer;
    object.type = pick(random, 8);
    object.cell = object.type == TSZ_MAP_OBJECT_TILE ? cell : 0;
    switch (pick(random, 12)) {
    case 0:
        (void)tsz_tilemap_remove_layer(scene, map, layer);
        break;
    case 1:
    case 2:
        edit_layer(random, scene, map, layer);
        break;
    case 3:
        desc.size[pick(random, 2)] += 1 + pick(random, 2);
        desc.first_cell[0] -= desc.size[0] > 4 && desc.first_cell[0] == 0;
        desc.filter = pick(random, 3);
        assert_ok(scene, tsz_tilemap_set_desc(scene, map, &desc));
        break;
    case 4:
        (void)tsz_map_property_set(scene, map, part, part ? pick_part(random, scene, map, part) : 0, &property);
        break;
    case 5:
        (void)(pick(random, 2) ? tsz_map_object_add(scene, map, &object, NULL) : tsz_map_object_remove(scene, map, 0));
        break;
    case 6:
        if (tileset_too) {
            edit_tileset(random, scene, map);
        }
        break;
    case 7:
        (void)tsz_tilemap_move_layer(scene, map, layer, pick_part(random, scene, map, TSZ_MAP_PART_LAYER));
        break;
    default:
        (void)tsz_tilemap_fill_cells(scene, map, layer, desc.first_cell[0] + (int32_t)pick(random, desc.size[0]),
                                     (int32_t)pick(random, desc.size[1]), 1 + pick(random, 2), 1, cell);
    }
}

static void check_edits_survive(const char *name, bool tileset_too, uint64_t seed)
{
    char *expected = NULL;
    for (int generation = 0; generation < 3; generation++) {
        tsz_scene *scene = new_scene();
        tsz_tilemap map = load_scratch(scene, generation == 0 ? name : "saved.json");
        char *found = describe_map(scene, map);
        if (expected && strcmp(found, expected) != 0) {
            size_t line = 0;
            for (size_t i = 0; found[i] == expected[i]; i++) {
                line = found[i] == '\n' ? i + 1 : line;
            }
            fprintf(stderr, "%s\n", saved_text(scene));
            fail_msg("%s came back with\n%.200s\nfor\n%.200s", name, found + line, expected + line);
        }
        free(found);
        free(expected);
        for (uint32_t count = 1 + pick(&seed, 8); count > 0; count--) {
            edit_map(&seed, scene, map, tileset_too);
        }
        expected = describe_map(scene, map);
        save_cleanly(scene, "saved.json");
        tsz_scene_destroy(scene);
    }
    free(expected);
}

// The last three have art that no image file holds.
static void random_edits_survive_a_save(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= 90; seed++) {
        check_edits_survive("scene.json", true, seed);
        check_edits_survive("castle.tmx", true, seed);
        if (seed % 30 == 0) {
            check_edits_survive("old.json", true, seed);
            check_edits_survive("stage.csv", true, seed);
            check_edits_survive("game/data/Map001.json", seed % 60 == 0, seed);
        }
    }
}

static tsz_status edit_tileset_data(tsz_scene *scene, tsz_tilemap map, int edit)
{
    tsz_tileset tileset = desc_of(scene, map).tileset;
    const tsz_map_property cost = {sizeof cost, TSZ_MAP_PROPERTY_INT, 3, "cost", ""};
    tsz_map_object box;
    tsz_map_object_init(&box, sizeof box);
    box.parent = 1;
    box.name = "box";
    switch (edit) {
    case 0:
        return tsz_tileset_set_terrain_name(scene, tileset, 1, "stone");
    case 1:
        return tsz_tileset_add_terrain(scene, tileset, "sand", &(uint32_t){0});
    case 2:
        return tsz_map_property_set(scene, tileset, TSZ_MAP_PART_WHOLE, 0, &cost);
    case 3:
        return tsz_map_property_set(scene, map, TSZ_MAP_PART_TERRAIN, 1, &cost);
    case 4:
        return tsz_map_property_remove(scene, map, TSZ_MAP_PART_TILE, 1, "hard");
    case 5:
        return tsz_map_object_add(scene, tileset, &box, NULL);
    case 6:
        return tsz_map_object_set(scene, tileset, 0, &box);
    default:
        return tsz_map_object_remove(scene, tileset, 0);
    }
}

static void each_edit_to_a_tileset_of_its_own_file_survives_a_save(void **state)
{
    (void)state;
    write_text("own.json", "{\"tile_size\": 8, \"tiles\": [{\"image\": \"sheet.png\", \"terrain\": \"rock\", "
                           "\"properties\": {\"hard\": true}, \"objects\": [{\"name\": \"wall\"}]}]}");
    for (int edit = 0; edit < 8; edit++) {
        tsz_scene *scene = new_scene();
        tsz_tilemap map;
        assert_ok(scene, load_text(scene, ITEM("\"tileset\": \"own.json\", \"size\": [2, 2]"), &map));
        assert_non_null(strstr(saved_text(scene), "own.json"));
        char *before = describe_map(scene, map);
        assert_ok(scene, edit_tileset_data(scene, map, edit));
        char *expected = describe_map(scene, map);
        assert_ok(scene, tsz_scene_save(scene, scratch_path("saved.json")));
        char *found = describe_map(scene, load_scratch(scene, "saved.json"));
        assert_string_not_equal(expected, before);
        assert_string_equal(found, expected);
        free(before);
        free(expected);
        free(found);
        tsz_scene_destroy(scene);
    }
}

static void very_many_painted_cells_survive_a_save(void **state)
{
    enum { SIDE = 160 };
    tsz_scene *scene = *state;
    tsz_tilemap map;
    assert_ok(scene, load_text(scene, ITEM("\"file\": \"castle.tmx\", \"size\": [160, 160]"), &map));
    for (int32_t i = 0; i < SIDE * SIDE; i += 3) {
        assert_ok(scene, tsz_tilemap_set_cell(scene, map, 0, i % SIDE, i / SIDE, 1 + (uint32_t)i % 40));
    }
    assert_ok(scene, tsz_scene_save(scene, scratch_path("saved.json")));
    char *expected = describe_map(scene, map);
    char *found = describe_map(scene, load_scratch(scene, "saved.json"));
    assert_true(strcmp(found, expected) == 0);
    free(expected);
    free(found);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(layers_stack_and_the_map_holds_the_largest),
        SCENE_TEST(a_code_point_is_a_cell),
        SCENE_TEST(maps_share_a_named_tileset),
        SCENE_TEST(a_wrong_item_is_an_error_with_its_place),
        SCENE_TEST(painting_a_row_changes_only_that_row_of_the_text),
        SCENE_TEST(a_painted_cell_lies_over_a_file_that_is_edited_later),
        SCENE_TEST(an_untouched_import_is_saved_as_its_file_alone),
        SCENE_TEST(random_edits_survive_a_save),
        SCENE_TEST(each_edit_to_a_tileset_of_its_own_file_survives_a_save),
        SCENE_TEST(very_many_painted_cells_survive_a_save),
    };
    return cmocka_run_group_tests(tests, prepare_files, NULL);
}
