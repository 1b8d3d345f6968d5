// The second promise: a file of format version 1 always opens, whole. The expected values are worked out from its text.
#include <math.h>
#include <string.h>

#include "support/check.h"

static tsz_item named(tsz_scene *scene, const char *name)
{
    tsz_item item;
    assert_ok(scene, tsz_scene_find(scene, TSZ_KIND_ANY_ITEM, name, &item));
    return item;
}

static void assert_terrain_map(tsz_scene *scene)
{
    // The spreadsheet's first row is a title, and its thicket lies over the water and the grass.
    static const char *const expected[3][4] = {{"thicket", "thicket", "water", "water"},
                                               {"grass", "thicket", "thicket", "water"},
                                               {"grass", "grass", "grass", "grass"}};
    tsz_tilemap_desc desc = {.struct_size = sizeof desc};
    tsz_map_property cost = {.struct_size = sizeof cost};
    uint32_t terrain = 0;
    assert_ok(scene, tsz_tilemap_get_desc(scene, named(scene, "map"), &desc));
    assert_true(desc.size[0] == 4 && desc.size[1] == 3);
    for (int i = 0; i < 12; i++) {
        const char *name;
        assert_ok(scene, tsz_tilemap_get_terrain(scene, named(scene, "map"), i % 4, i / 4, &terrain));
        assert_ok(scene, tsz_tileset_get_terrain_name(scene, desc.tileset, terrain, &name));
        assert_string_equal(name, expected[i / 4][i % 4]);
    }
    assert_ok(scene, tsz_map_property_get(scene, desc.tileset, TSZ_MAP_PART_TERRAIN, terrain, "cost", &cost));
    assert_near(cost.number, 1.5, 0);
}

static void assert_everything(tsz_scene *scene)
{
    double number;
    uint32_t count;
    tsz_terrain_desc land = {.struct_size = sizeof land};
    assert_ok(scene, tsz_scene_list(scene, TSZ_KIND_ANY_ITEM, NULL, 0, &count));
    assert_int_equal(count, 6);
    assert_ok(scene, tsz_beam_get_length(scene, named(scene, "link"), &number));
    assert_near(number, 24 + 10 - 2 * 1.5 + 1.5 * acos(0), 1e-4);
    assert_ok(scene, tsz_shape_get_area(scene, named(scene, "square"), 0, &number));
    assert_near(number, 16 - 4, 1e-6);
    assert_ok(scene, tsz_shape_get_layer_count(scene, named(scene, "island"), &count));
    assert_int_equal(count, 3);
    assert_ok(scene, tsz_terrain_get_desc(scene, named(scene, "land"), &land));
    assert_true(land.seed == 7 && land.resolution == 8 && land.wavelength == 40 && land.octaves == 3);
    assert_terrain_map(scene);
}

static void a_version_1_scene_opens_whole(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    load_everything(scene);
    assert_everything(scene);
    tsz_scene_destroy(scene);
}

// In the second round the text is all the writer's own.
static void it_is_still_whole_after_a_save_to_another_folder(void **state)
{
    (void)state;
    for (uint32_t flags = 0; flags <= TSZ_LOAD_KEEP_SETTINGS; flags++) {
        tsz_scene *scene = new_scene();
        tsz_scene *again = new_scene();
        tsz_load_options options = {.struct_size = sizeof options, .flags = flags};
        assert_ok(scene, tsz_scene_load(scene, source_path(EVERYTHING), &options, NULL));
        assert_ok(scene, tsz_scene_save(scene, scratch_path("moved.json")));
        assert_ok(again, tsz_scene_load(again, scratch_path("moved.json"), NULL, NULL));
        assert_everything(again);
        tsz_scene_destroy(again);
        tsz_scene_destroy(scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_version_1_scene_opens_whole),
        cmocka_unit_test(it_is_still_whole_after_a_save_to_another_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
