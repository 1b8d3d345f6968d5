// Parameters by key, as numbers and as JSON. The oracles are the structs' own calls, and a scene file's reader.
#include <stdio.h>
#include <string.h>

#include "formats/scene_file.h"
#include "support/check.h"

enum { KEY_CAPACITY = 128 };

// Tests write JSON with single quotes.
static const char *json(const char *text)
{
    static char converted[2048];
    snprintf(converted, sizeof converted, "%s", text);
    for (char *at = converted; (at = strchr(at, '\'')) != NULL;) {
        *at = '"';
    }
    return converted;
}

static tsz_status set(tsz_scene *scene, tsz_handle handle, const char *part, const char *text)
{
    return tsz_object_set_json(scene, handle, part, json(text), NULL);
}

static tsz_handle add(tsz_scene *scene, uint32_t kind, const char *text)
{
    tsz_handle handle;
    assert_ok(scene, tsz_scene_add_json(scene, kind, json(text), NULL, &handle));
    return handle;
}

static double number(tsz_scene *scene, tsz_handle handle, const char *key)
{
    double first;
    uint32_t count;
    assert_ok(scene, tsz_object_get_value(scene, handle, key, &first, 1, &count));
    return first;
}

static tsz_handle first_of(tsz_scene *scene, uint32_t kind)
{
    tsz_handle handle = 0;
    uint32_t count;
    assert_ok(scene, tsz_scene_list(scene, kind, &handle, 1, &count));
    return handle;
}

static char *text_of(tsz_scene *scene)
{
    const char *text;
    assert_ok(scene, tsz_scene_get_text(scene, source_path(EVERYTHING), &text));
    return strdup(text);
}

// Takes a key off its value, to the first of some others that the object accepts, and back.
static bool changes_and_returns(tsz_scene *scene, tsz_handle handle, const char *key)
{
    static const double candidates[] = {0.75, 2, 1, 0, 8, 40};
    tsz_field field = {.struct_size = sizeof field};
    double before[4];
    double numbers[4];
    uint32_t count;
    assert_ok(scene, tsz_object_get_field(scene, handle, key, &field));
    assert_ok(scene, tsz_object_get_value(scene, handle, key, before, 4, &count));
    assert_int_equal(count, field.count);
    for (size_t i = 0; i < sizeof candidates / sizeof candidates[0]; i++) {
        memcpy(numbers, before, sizeof numbers);
        numbers[0] = candidates[i];
        if (field.type != TSZ_FIELD_HANDLE && numbers[0] != before[0] &&
            tsz_object_set_value(scene, handle, key, numbers, count) == TSZ_OK) {
            assert_near(number(scene, handle, key), candidates[i], 0);
            assert_ok(scene, tsz_object_set_value(scene, handle, key, before, count));
            assert_near(number(scene, handle, key), before[0], 0);
            return true;
        }
        assert_near(number(scene, handle, key), before[0], 0);
    }
    return false;
}

static void every_key_of_every_object_and_part_can_be_read_and_changed(void **state)
{
    (void)state;
    static const struct {
        uint32_t kind;
        const char *part;
        const char *structure;
    } places[] = {
        {UINT32_MAX, "", "tsz_scene_settings"},
        {UINT32_MAX, "camera", "tsz_camera"},
        {TSZ_KIND_BEAM, "", "tsz_placement"},
        {TSZ_KIND_BEAM, "", "tsz_beam_desc"},
        {TSZ_KIND_BEAM, "", "tsz_beam_material_desc"},
        {TSZ_KIND_BEAM_MATERIAL, "", "tsz_beam_material_desc"},
        {TSZ_KIND_TILEMAP, "", "tsz_tilemap_desc"},
        {TSZ_KIND_TILEMAP, "layers[1]", "tsz_tilemap_layer"},
        {TSZ_KIND_TILEMAP, "objects[0]", "tsz_map_object"},
        {TSZ_KIND_TILESET, "", "tsz_tileset_desc"},
        {TSZ_KIND_TILESET, "tiles[0]", "tsz_tile"},
        {TSZ_KIND_SHAPE, "", "tsz_shape_desc"},
        {TSZ_KIND_SHAPE, "props[0]", "tsz_shape_prop"},
        {TSZ_KIND_SHAPE_DESIGN, "", "tsz_shape_design_desc"},
        {TSZ_KIND_SHAPE_DESIGN, "layers[1]", "tsz_shape_layer"},
        {TSZ_KIND_SHAPE_DESIGN, "edges[0]", "tsz_shape_edge"},
        {TSZ_KIND_SHAPE_DESIGN, "corners[0]", "tsz_shape_corner"},
        {TSZ_KIND_SHAPE_DESIGN, "details[0]", "tsz_shape_detail"},
        {TSZ_KIND_TERRAIN, "", "tsz_terrain_desc"},
        {TSZ_KIND_TERRAIN, "layers[2]", "tsz_terrain_layer"},
    };
    tsz_scene *scene = new_scene();
    load_everything(scene);
    assert_ok(scene,
              set(scene, first_of(scene, TSZ_KIND_TILEMAP), "layers[3]", "{'type': 'objects', 'objects': [{}]}"));
    assert_ok(scene, set(scene, first_of(scene, TSZ_KIND_SHAPE), "props[0]", "{'at': [0, 0]}"));
    assert_ok(scene, set(scene, first_of(scene, TSZ_KIND_SHAPE_DESIGN), "",
                         "{'layers': [{'edges': [{}], 'corners': [{}]}, {}], 'details': [{}]}"));
    for (size_t i = 0; i < sizeof places / sizeof places[0]; i++) {
        tsz_handle handle = places[i].kind == UINT32_MAX ? 0 : first_of(scene, places[i].kind);
        tsz_field field = {.struct_size = sizeof field};
        const char *keys[KEY_CAPACITY];
        uint32_t count;
        uint32_t row = 0;
        uint32_t changed = 0;
        assert_ok(scene, tsz_object_list_keys(scene, handle, places[i].part, keys, KEY_CAPACITY, &count));
        for (; tsz_field_get(places[i].structure, row, &field) == TSZ_OK; row++) {
            uint32_t listed = 0;
            for (uint32_t k = 0; k < count; k++) {
                listed += strcmp(keys[k], field.key) == 0;
            }
            assert_int_equal(listed, 1);
            char key[KEY_CAPACITY];
            snprintf(key, sizeof key, "%s%s%s", places[i].part, *places[i].part ? "." : "", field.key);
            changed += changes_and_returns(scene, handle, key);
        }
        assert_true(row > 0 && 3 * changed >= 2 * row); // the rest are resources, or depend on other keys
    }
    tsz_scene_destroy(scene);
}

static void a_key_lands_in_its_struct_and_goes_back_to_its_default(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_beam beam = add(scene, TSZ_KIND_BEAM, "{'points': [], 'position': [1, 2, 3], 'rotation': [4, 5, 6]}");
    tsz_placement placement = {.struct_size = sizeof placement};
    tsz_field field = {.struct_size = sizeof field};
    assert_ok(scene, tsz_object_set_value(scene, beam, "position", (double[]){7, 1e9 + 0.25}, 2));
    assert_ok(scene, tsz_object_set_value(scene, beam, "rotation", (double[]){30}, 1));
    assert_ok(scene, tsz_object_set_value(scene, beam, "scale", (double[]){2}, 1));
    assert_ok(scene, tsz_item_get_placement(scene, beam, &placement));
    assert_memory_equal(placement.position, ((double[]){7, 1e9 + 0.25, 3}), sizeof placement.position);
    assert_memory_equal(placement.rotation, ((float[]){0, 0, 30}), sizeof placement.rotation);
    assert_memory_equal(placement.scale, ((float[]){2, 2, 2}), sizeof placement.scale);
    assert_ok(scene, tsz_object_set_value(scene, beam, "scale", NULL, 0));
    assert_ok(scene, tsz_object_get_field(scene, beam, "scale", &field));
    assert_true(number(scene, beam, "scale") == 1 && field.initial[2] == 1 && field.minimum < 0 && *field.help);

    const double half[] = {0.5, 0.5};
    assert_fails(scene, tsz_object_set_value(scene, beam, "order", half, 1), TSZ_BAD_ARGUMENT, "order must be a whole");
    assert_fails(scene, tsz_object_set_value(scene, beam, "lift", half, 2), TSZ_BAD_ARGUMENT, "takes 1 number, but");
    assert_fails(scene, tsz_object_set_value(scene, beam, "strand", half, 1), TSZ_NOT_FOUND, "mean \"strands\"");
    assert_fails(scene, tsz_object_set_value(scene, beam, "layers[0].top", half, 1), TSZ_NOT_FOUND, "beam has no part");
    tsz_terrain land = add(scene, TSZ_KIND_TERRAIN, "{'layers': [{}, {}]}");
    assert_near(number(scene, land, "layers"), 2, 0);
    assert_fails(scene, tsz_object_set_value(scene, land, "layers[2].grain", half, 1), TSZ_NOT_FOUND, "terrain has 2");
    static const char *const odd[] = {"layers[.grain",
                                      "layers[-1].grain",
                                      "layers[0]x.grain",
                                      "[0].seed",
                                      "layers[4294967296].grain",
                                      "layers.grain",
                                      "."};
    for (size_t i = 0; i < sizeof odd / sizeof odd[0]; i++) {
        assert_int_equal(tsz_object_set_value(scene, land, odd[i], half, 1), TSZ_NOT_FOUND);
    }
    tsz_scene_destroy(scene);
}

static void a_beams_look_changes_no_other_beam(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    uint32_t count;
    tsz_beam_material gold = add(scene, TSZ_KIND_BEAM_MATERIAL, "{'name': 'gold', 'strands': 4, 'width': 2}");
    tsz_beam first = add(scene, TSZ_KIND_ANY_ITEM, "{'type': 'beam', 'points': [], 'material': 'gold'}");
    tsz_beam second = add(scene, TSZ_KIND_BEAM, "{'points': [], 'material': 'gold'}");
    assert_int_equal(set(scene, first, "", "{'width': 3, 'colors': []}"), TSZ_BAD_FILE);
    assert_near(number(scene, first, "material"), gold, 0);
    assert_ok(scene, tsz_object_set_value(scene, first, "width", (double[]){3}, 1));
    assert_ok(scene, set(scene, first, "", "{'colors': [[1, 0.3, 0]]}"));
    assert_true(number(scene, first, "strands") == 4 && number(scene, second, "width") == 2);
    float color[4];
    assert_ok(scene,
              tsz_beam_material_get_colors(scene, (tsz_handle)number(scene, first, "material"), color, 1, &count));
    assert_memory_equal(color, ((float[]){1, 0.3f, 0, 1}), sizeof color);
    assert_ok(scene, tsz_object_destroy(scene, first));
    assert_ok(scene, tsz_scene_list(scene, TSZ_KIND_BEAM_MATERIAL, NULL, 0, &count));
    assert_int_equal(count, 1);
    tsz_scene_destroy(scene);
}

#define TILES "{'key': '.', 'terrain': 'grass', 'image': 'grass'}"
#define WATER                                                                                                          \
    "{'key': '~', 'terrain': 'water', 'image': 'grass', 'size': 4, 'at': [1, 2], 'joins': ['.'], "                     \
    "'frames': {'count': 2}, 'objects': [{'size': [3, 3]}], 'properties': {'depth': 2}}"
#define LAKE "{'name': 'Lake', 'rows': [' ~', '~.'], 'opacity': 0.5, 'properties': {'cold': true}}"
#define THINGS "{'type': 'objects', 'objects': [{'name': 'gate', 'class': 'door', 'points': [[0, 0], [1, 2]]}]}"

static tsz_scene *scene_with_grass(void)
{
    tsz_scene *scene = new_scene();
    tsz_image image;
    assert_ok(scene, tsz_image_load(scene, source_path("tests/project/version_1/grass.png"), NULL, &image));
    assert_ok(scene, set(scene, image, "", "{'name': 'grass'}"));
    return scene;
}

// What is added or changed piece by piece is what a file gives at once.
static void parts_take_the_keys_of_scene_files(void **state)
{
    (void)state;
    tsz_scene *whole = scene_with_grass();
    add(whole, TSZ_KIND_TILESET, "{'name': 'set', 'tiles': [" TILES ", " WATER "]}");
    add(whole, TSZ_KIND_TILEMAP, "{'tileset': 'set', 'size': [3, 2], 'layers': [" LAKE ", " THINGS ", " LAKE "]}");

    tsz_scene *scene = scene_with_grass();
    tsz_tileset tiles = add(scene, TSZ_KIND_TILESET, "{'name': 'set', 'tiles': [" TILES "]}");
    tsz_tilemap map = add(scene, TSZ_KIND_TILEMAP, "{'tileset': 'set', 'size': [3, 2]}");
    assert_ok(scene, set(scene, tiles, "tiles[1]", WATER));
    assert_ok(scene, set(scene, tiles, "tiles[1]", WATER));
    assert_ok(scene, set(scene, map, "layers[0]", LAKE));
    assert_ok(scene, set(scene, map, "layers[1]", "{'type': 'objects'}"));
    assert_ok(scene, set(scene, map, "objects[0]", "{'parent': 1, 'points': [[0, 0], [1, 2]]}"));
    assert_ok(scene, set(scene, map, "objects[0]", "{'name': 'gate', 'class': 'door'}"));
    assert_ok(scene, set(scene, map, "layers[2]", "{'rows': ['...', '...'], 'properties': {'old': 1}}"));
    assert_ok(scene, set(scene, map, "layers[2]", LAKE));
    tsz_tile tile[2] = {{.struct_size = sizeof tile[0]}, {.struct_size = sizeof tile[0]}};
    assert_ok(scene, tsz_tileset_get_tile(scene, tiles, 2, &tile[0]));
    assert_ok(whole, tsz_tileset_get_tile(whole, first_of(whole, TSZ_KIND_TILESET), 2, &tile[1]));
    for (int i = 0; i < 2; i++) {
        assert_true(tile[i].at[1] == 8 && tile[i].frame_count == 2 && tile[i].frames[1].at[0] == 8);
        assert_true(tile[i].join_count == 1 && tile[i].joins[0] == 1 && tile[i].terrain == 2);
    }
    assert_near(number(scene, tiles, "objects"), 1, 0);
    char *texts[] = {text_of(scene), text_of(whole)};
    assert_string_equal(strstr(texts[0], "\"items\""), strstr(texts[1], "\"items\""));
    free(texts[0]);
    free(texts[1]);
    tsz_scene_destroy(scene);
    tsz_scene_destroy(whole);
}

static void a_property_that_is_given_back_bare_keeps_its_type(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_tilemap map = add(scene, TSZ_KIND_TILEMAP,
                          "{'size': [1, 1], 'properties': {'a': {'color': '#ff0000ff'}, 'b': {'object': 3}, 'c': 1}}");
    tsz_map_property property = {.struct_size = sizeof property};
    assert_ok(scene, set(scene, map, "", "{'properties': {'a': '#00ff00ff', 'b': 4}}"));
    assert_ok(scene, tsz_map_property_get(scene, map, TSZ_MAP_PART_WHOLE, 0, "a", &property));
    assert_int_equal(property.type, TSZ_MAP_PROPERTY_COLOR);
    assert_ok(scene, tsz_map_property_get(scene, map, TSZ_MAP_PART_WHOLE, 0, "b", &property));
    assert_true(property.type == TSZ_MAP_PROPERTY_OBJECT && property.number == 4);
    assert_int_equal(tsz_map_property_get(scene, map, TSZ_MAP_PART_WHOLE, 0, "c", &property), TSZ_NOT_FOUND);
    tsz_scene_destroy(scene);
}

static void refused_json_names_its_place_and_changes_nothing(void **state)
{
    (void)state;
    static const struct {
        uint32_t kind;
        const char *part;
        const char *text;
        const char *message;
    } cases[] = {
        {TSZ_KIND_BEAM, "", "{'order': 3, 'lift': 1, 'glow': 1, 'points': [[0]]}", "points[0]: "},
        {TSZ_KIND_BEAM, "", "{'point': []}", "point: unknown key; did you mean \"points\"?"},
        {TSZ_KIND_BEAM, "", "{'order': 3, 'material': 12345}", "material: handle 12345"},
        {TSZ_KIND_BEAM, "", "[]", ""},
        {TSZ_KIND_SHAPE, "", "{'design': {'layers': [{}]}, 'outlines': 3}", "outlines: "},
        {TSZ_KIND_SHAPE_DESIGN, "", "{'layers': [{'edges': [{'image': 'grass', 'region': [999, 0, 9, 9]}]}]}",
         "layers"},
        {TSZ_KIND_TERRAIN, "", "{'seed': 9, 'chunks': [{'at': [0, 0], 'heights': [[1]]}]}", "chunks[0].heights: "},
        {TSZ_KIND_TILEMAP, "", "{'file': 'a.tmx'}", "file: only a new tile map"},
        {TSZ_KIND_TILEMAP, "", "{'properties': {'a': 1, 'b': []}}", "properties.b: "},
        {TSZ_KIND_TILEMAP, "layers[3]", "{'rows': ['..', '?']}", "rows[1]: "},
        {TSZ_KIND_TILEMAP, "layers[0]", "{'properties': {'a': 1}, 'rows': ['~~', '?']}", "rows[1]: "},
        {TSZ_KIND_TILEMAP, "layers[4]", "{}", "there is no layer 4"},
        {TSZ_KIND_TILEMAP, "objects[0]", "{'parent': 0}", "layer 0 is not"},
        {TSZ_KIND_TILESET, "tiles[3]", "{'terrain': 'lava', 'objects': [{}, {'sise': 1}]}", "objects[1].sise: "},
        {TSZ_KIND_TILESET, "tiles[0]", "{'terrain': 'lava', 'objects': [{}], 'at': [99, 0]}", ""},
        {TSZ_KIND_TILESET, "terrain_types[0]", "{'name': 'water', 'properties': {}}", "name: "},
    };
    tsz_scene *scene = new_scene();
    load_everything(scene);
    char *before = text_of(scene);
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        assert_int_not_equal(set(scene, first_of(scene, cases[i].kind), cases[i].part, cases[i].text), TSZ_OK);
        if (strncmp(tsz_scene_get_error(scene), cases[i].message, strlen(cases[i].message)) != 0) {
            fail_msg("%s gave: %s", cases[i].text, tsz_scene_get_error(scene));
        }
        char *after = text_of(scene);
        if (strcmp(after, before) != 0) {
            fail_msg("%s changed the scene", cases[i].text);
        }
        free(after);
    }
    free(before);
    tsz_scene_destroy(scene);
}

static void supplied_heights_are_replaced_as_a_list(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_terrain land =
        add(scene, TSZ_KIND_TERRAIN,
            "{'resolution': 1, 'chunk_size': 2, 'chunks': [{'at': [5, 5], 'heights': [[1, 1], [1, 1]]}]}");
    int64_t chunk[2];
    uint32_t count;
    double height;
    assert_ok(scene, set(scene, land, "", "{'chunks': [{'at': [0, 0], 'heights': [[3, 3], [3, 3]]}]}"));
    assert_ok(scene, tsz_terrain_list_supplied_chunks(scene, land, chunk, 1, &count));
    assert_ok(scene, tsz_terrain_get_height(scene, land, 1, 1, &height, NULL));
    assert_true(count == 1 && chunk[0] == 0 && height == 3);
    tsz_scene_destroy(scene);
}

static void a_file_may_not_use_what_only_a_host_may(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_item item;
    static const char *const keys[] = {"'image': 0", "'tint': [1, 1, 1]", "'transient': true"};
    for (size_t i = 0; i < sizeof keys / sizeof keys[0]; i++) {
        char text[KEY_CAPACITY];
        snprintf(text, sizeof text, "{'items': [{'type': 'beam', 'points': [], %s}]}", keys[i]);
        assert_int_equal(load_text(scene, json(text), &item), TSZ_BAD_FILE);
        snprintf(text, sizeof text, "{'points': [], %s}", keys[i]);
        item = add(scene, TSZ_KIND_BEAM, text);
    }
    assert_near(number(scene, item, "transient"), 1, 0);
    tsz_scene_destroy(scene);
}

// A key that a format gains must get a setter, or be listed here with those that say how an object is first made.
static void every_key_of_a_scene_file_can_be_changed_later(void **state)
{
    (void)state;
    static const char made_with[] =
        " file level project sheet element layer encoding range at changes tile_ids tileset_ids terrains material ";
    for (const object_format *const *format = object_formats; *format; format++) {
        for (const record_key *key = (*format)->record ? (*format)->record->keys : NULL; key && key->key; key++) {
            char word[KEY_CAPACITY];
            snprintf(word, sizeof word, " %s ", key->key);
            bool found = strstr(made_with, word) || ((*format)->kind == TSZ_KIND_TILEMAP && !strcmp(key->key, "tiles"));
            for (const key_setter *setter = (*format)->setters; setter && setter->key; setter++) {
                found = found || strcmp(setter->key, key->key) == 0;
            }
            if (!found) {
                fail_msg("the %s's \"%s\" has no setter", (*format)->type, key->key);
            }
        }
    }
}

static void one_call_updates_every_terrain(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    const char *small = "{'resolution': 2, 'chunk_size': 8, 'view_distance': 10, 'threaded': false}";
    const tsz_terrain lands[] = {add(scene, TSZ_KIND_TERRAIN, small), add(scene, TSZ_KIND_TERRAIN, small)};
    assert_ok(scene, tsz_scene_update_terrains(scene, (double[]){84, -4}, 1));
    for (size_t i = 0; i < 2; i++) {
        tsz_terrain_event event = {.struct_size = sizeof event};
        do {
            assert_ok(scene, tsz_terrain_poll_event(scene, lands[i], &event));
        } while (event.type == TSZ_TERRAIN_EVENT_CHUNK_APPEARED);
        assert_true(event.type == TSZ_TERRAIN_EVENT_PLAYER_ENTERED && event.chunk[0] == 10 && event.chunk[1] == -1);
    }
    tsz_scene_destroy(scene);
}

static void a_status_has_its_name(void **state)
{
    (void)state;
    assert_string_equal(tsz_status_get_name(TSZ_OK), "TSZ_OK");
    assert_string_equal(tsz_status_get_name(TSZ_GL_ERROR), "TSZ_GL_ERROR");
    assert_string_equal(tsz_status_get_name(-1), "unknown status");
    for (tsz_status status = TSZ_OK; status <= TSZ_GL_ERROR; status++) {
        assert_memory_equal(tsz_status_get_name(status), "TSZ_", 4);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_of_every_object_and_part_can_be_read_and_changed),
        cmocka_unit_test(a_key_lands_in_its_struct_and_goes_back_to_its_default),
        cmocka_unit_test(a_beams_look_changes_no_other_beam),
        cmocka_unit_test(parts_take_the_keys_of_scene_files),
        cmocka_unit_test(a_property_that_is_given_back_bare_keeps_its_type),
        cmocka_unit_test(refused_json_names_its_place_and_changes_nothing),
        cmocka_unit_test(supplied_heights_are_replaced_as_a_list),
        cmocka_unit_test(a_file_may_not_use_what_only_a_host_may),
        cmocka_unit_test(every_key_of_a_scene_file_can_be_changed_later),
        cmocka_unit_test(one_call_updates_every_terrain),
        cmocka_unit_test(a_status_has_its_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
