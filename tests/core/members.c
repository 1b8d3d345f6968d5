// The constants, limits and members of core.h and the tile map's headers that no system's own test comes across.
#include <stdio.h>
#include <string.h>

#include "support/check.h"

static tsz_tilemap new_map(tsz_scene *scene, const char *json)
{
    tsz_tilemap map;
    assert_ok(scene, tsz_scene_add_json(scene, TSZ_KIND_TILEMAP, json, NULL, &map));
    return map;
}

static void the_library_has_the_headers_version(void **state)
{
    (void)state;
    char expected[64];
    snprintf(expected, sizeof expected, "version: '%d.%d.%d'", TSZ_VERSION_MAJOR, TSZ_VERSION_MINOR, TSZ_VERSION_PATCH);
    char *build = read_whole_file(source_path("meson.build"), NULL);
    assert_non_null(strstr(build, expected));
    assert_int_equal(tsz_version(), TSZ_VERSION_MAJOR * 10000 + TSZ_VERSION_MINOR * 100 + TSZ_VERSION_PATCH);
    free(build);
}

static void a_files_words_give_the_headers_constants(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_tilemap_desc desc = {.struct_size = sizeof desc};
    tsz_tilemap map = new_map(scene, "{\"size\": [1, 1], \"layers\": [{\"type\": \"objects\", \"objects\": ["
                                     "{\"type\": \"point\"}, {\"type\": \"polyline\"}, {\"type\": \"text\"}, "
                                     "{\"type\": \"capsule\"}]}]}");
    assert_ok(scene, tsz_tilemap_get_desc(scene, map, &desc));
    assert_true(desc.cell_order == TSZ_TILEMAP_CELL_ORDER_RIGHT_DOWN && desc.depth == TSZ_TILEMAP_DEPTH_NONE &&
                desc.filter == TSZ_TILEMAP_FILTER_SHARP);
    assert_ok(scene, tsz_object_set_json(scene, map, "", "{\"cell_order\": \"left_up\"}", NULL));
    assert_ok(scene, tsz_tilemap_get_desc(scene, map, &desc));
    assert_int_equal(desc.cell_order, TSZ_TILEMAP_CELL_ORDER_LEFT_UP);
    const uint32_t types[] = {TSZ_MAP_OBJECT_POINT, TSZ_MAP_OBJECT_POLYLINE, TSZ_MAP_OBJECT_TEXT,
                              TSZ_MAP_OBJECT_CAPSULE};
    for (uint32_t i = 0; i < 4; i++) {
        tsz_map_object object = {.struct_size = sizeof object};
        assert_ok(scene, tsz_map_object_get(scene, map, i, &object));
        assert_int_equal(object.type, types[i]);
    }
    tsz_scene_destroy(scene);
}

static void a_cell_size_spaces_the_cells_apart_from_their_tiles(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_tileset_desc tiles;
    tsz_tilemap_desc desc;
    tsz_tilemap map;
    double center[3];
    tsz_tileset_desc_init(&tiles, sizeof tiles);
    tsz_tilemap_desc_init(&desc, sizeof desc);
    assert_ok(scene, tsz_tileset_create(scene, &tiles, &desc.tileset));
    desc.cell_size[0] = 10;
    assert_ok(scene, tsz_tilemap_create(scene, &desc, &map));
    assert_ok(scene, tsz_tilemap_get_cell_center(scene, map, 3, 2, center));
    assert_near(center[0], 35, 0);
    assert_near(center[1], -2.5 * tiles.tile_size[1], 0);
    tsz_scene_destroy(scene);
}

static void a_stored_shape_lies_within_its_mask(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_cell cell;
    tsz_tilemap map = new_map(scene, "{\"tiles\": [{\"layout\": \"2x3\"}], \"layers\": [{\"cells\": [\"1s47\"]}]}");
    assert_ok(scene, tsz_tilemap_get_cell(scene, map, 0, 0, 0, &cell));
    assert_int_equal((cell & TSZ_CELL_SHAPE_MASK) >> TSZ_CELL_SHAPE_SHIFT, 47 + 1);
    assert_int_equal(cell & ~(uint32_t)TSZ_CELL_SHAPE_MASK, 1);
    tsz_scene_destroy(scene);
}

typedef tsz_status (*adder)(tsz_scene *scene, tsz_handle holder, const char *name);

static void expect_limit(tsz_scene *scene, tsz_handle holder, adder add, uint32_t room, const char *limit)
{
    char name[16];
    for (uint32_t i = 0; i < room; i++) {
        snprintf(name, sizeof name, "%08u", i);
        assert_ok(scene, add(scene, holder, name));
    }
    assert_fails(scene, add(scene, holder, "one more"), TSZ_OVER_LIMIT, limit);
}

static tsz_status add_layer(tsz_scene *scene, tsz_handle map, const char *name)
{
    (void)name;
    return tsz_tilemap_add_layer(scene, map, NULL, NULL);
}

static tsz_status add_object(tsz_scene *scene, tsz_handle map, const char *name)
{
    return tsz_map_object_add(scene, map, &(tsz_map_object){.struct_size = sizeof(tsz_map_object), .name = name}, NULL);
}

static tsz_status add_property(tsz_scene *scene, tsz_handle map, const char *name)
{
    tsz_map_property property;
    tsz_map_property_init(&property, sizeof property);
    property.name = name;
    return tsz_map_property_set(scene, map, TSZ_MAP_PART_WHOLE, 0, &property);
}

static tsz_status add_terrain(tsz_scene *scene, tsz_handle tileset, const char *name)
{
    uint32_t terrain;
    return tsz_tileset_add_terrain(scene, tileset, name, &terrain);
}

static tsz_status add_tile(tsz_scene *scene, tsz_handle tileset, const char *name)
{
    return tsz_tileset_add_tile(scene, tileset, &(tsz_tile){.struct_size = sizeof(tsz_tile), .key = name}, NULL);
}

static void each_list_takes_its_limit_and_no_more(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_tileset tileset;
    tsz_tilemap map = new_map(scene, "{\"size\": [1, 1], \"layers\": [{\"type\": \"objects\"}]}");
    expect_limit(scene, map, add_layer, TSZ_TILEMAP_LAYER_LIMIT - 1, "TSZ_TILEMAP_LAYER_LIMIT");
    expect_limit(scene, map, add_property, TSZ_MAP_PROPERTY_LIMIT, "TSZ_MAP_PROPERTY_LIMIT");
    expect_limit(scene, map, add_object, TSZ_MAP_OBJECT_LIMIT, "TSZ_MAP_OBJECT_LIMIT");
    assert_ok(scene, tsz_object_destroy(scene, map));
    assert_ok(scene, tsz_tileset_create(scene, NULL, &tileset));
    expect_limit(scene, tileset, add_terrain, TSZ_TILESET_TERRAIN_LIMIT, "TSZ_TILESET_TERRAIN_LIMIT");
    expect_limit(scene, tileset, add_tile, TSZ_TILESET_TILE_LIMIT, "TSZ_TILESET_TILE_LIMIT");
    tsz_scene_destroy(scene);
}

// The lists are far shorter than their counts say, so a call that read them would be caught.
static void a_size_past_its_limit_is_refused_before_anything_is_read(void **state)
{
    (void)state;
    static const uint8_t few[8];
    tsz_scene *scene = new_scene();
    tsz_handle made;
    assert_fails(
        scene,
        tsz_image_create(scene, TSZ_IMAGE_SIDE_LIMIT, TSZ_IMAGE_PIXEL_LIMIT / TSZ_IMAGE_SIDE_LIMIT + 1, few, &made),
        TSZ_OVER_LIMIT, "limit");
    tsz_tileset_desc desc = {sizeof desc, {TSZ_TILE_SIZE_LIMIT + 1, 1}};
    assert_fails(scene, tsz_tileset_create(scene, &desc, &made), TSZ_BAD_ARGUMENT, "tile_size");
    desc.tile_size[0] = TSZ_TILE_SIZE_LIMIT;
    assert_ok(scene, tsz_tileset_create(scene, &desc, &made));
    tsz_tile tile = {
        .struct_size = sizeof tile, .sheet = (const int32_t[]){0}, .sheet_count = TSZ_TILE_SHEET_LIMIT + 1};
    assert_fails(scene, tsz_tileset_add_tile(scene, made, &tile, NULL), TSZ_OVER_LIMIT, "TSZ_TILE_SHEET_LIMIT");
    tsz_map_object object = {
        .struct_size = sizeof object, .points = (const float[]){0, 0}, .point_count = TSZ_MAP_OBJECT_POINT_LIMIT + 1};
    made = new_map(scene, "{\"size\": [1, 1], \"layers\": [{\"type\": \"objects\"}]}");
    assert_fails(scene, tsz_map_object_add(scene, made, &object, NULL), TSZ_OVER_LIMIT, "TSZ_MAP_OBJECT_POINT_LIMIT");
    tsz_scene_destroy(scene);
}

static void *count_bytes(void *user, void *block, size_t old_size, size_t new_size)
{
    *(size_t *)user += new_size - old_size;
    if (new_size == 0) {
        free(block);
        return NULL;
    }
    return realloc(block, new_size);
}

static void an_allocator_is_told_the_true_size_of_each_block(void **state)
{
    (void)state;
    size_t held = 0;
    uint64_t counted;
    tsz_scene *scene;
    const tsz_reallocate_function allocator = count_bytes;
    const tsz_scene_desc desc = {.struct_size = sizeof desc, .reallocate = allocator, .user = &held};
    assert_int_equal(tsz_scene_create(&desc, &scene), TSZ_OK);
    load_everything(scene);
    assert_ok(scene, tsz_scene_get_memory(scene, &counted));
    assert_int_equal(held, counted);
    tsz_scene_destroy(scene);
    assert_int_equal(held, 0);
}

static void file_names_match_in_any_case_and_with_composed_or_separate_accents(void **state)
{
    (void)state;
    assert_true(tsz_file_names_match("\u00C9t\u00E9.PNG", "e\u0301te\u0301.png"));
    assert_true(tsz_file_names_match("\xFF.png", "\xFF.png"));
    assert_false(tsz_file_names_match("\u00E9t\u00E9.png", "ete.png"));
    assert_false(tsz_file_names_match("\xFF.png", "\xFE.png"));
    assert_false(tsz_file_names_match(NULL, NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_library_has_the_headers_version),
        cmocka_unit_test(a_files_words_give_the_headers_constants),
        cmocka_unit_test(a_cell_size_spaces_the_cells_apart_from_their_tiles),
        cmocka_unit_test(a_stored_shape_lies_within_its_mask),
        cmocka_unit_test(each_list_takes_its_limit_and_no_more),
        cmocka_unit_test(a_size_past_its_limit_is_refused_before_anything_is_read),
        cmocka_unit_test(an_allocator_is_told_the_true_size_of_each_block),
        cmocka_unit_test(file_names_match_in_any_case_and_with_composed_or_separate_accents),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
