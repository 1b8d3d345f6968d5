// The second promise, for format version 2. The expected values are worked out from the file's text, and from the
// edits that release 1.1 saved into it.
#include "support/check.h"

#define EVERYTHING_2 "tests/project/version_2/everything.json"

static const struct {
    const char *item;
    const char *key;
    double first;
} values[] = {
    {"hero", "pivot", 0.25},
    {"hero", "frames", 2},
    {"hero", "flip_x", 1},
    {"stage", "layers[0].y_sort", 1},
    {"stage", "layers[0].scroll", 3},
    {"chain", "frames", TSZ_BEAM_FRAMES_UPRIGHT},
    {"drawing", "design_scale", 32},
    {"land", "chunk_distance", 64},
    {"land", "sky", 1},
    {"land", "sea_level", -20},
    {"land", "climate_wavelength", 1500},
    {"land", "layers[1].detile", 1},
    {"land", "scatter[0].chance", 0.5},
};

static tsz_item named(tsz_scene *scene, const char *name)
{
    tsz_item item;
    assert_ok(scene, tsz_scene_find(scene, TSZ_KIND_ANY_ITEM, name, &item));
    return item;
}

static double value_of(tsz_scene *scene, tsz_handle object, const char *key)
{
    double numbers[4];
    uint32_t count;
    assert_ok(scene, tsz_object_get_value(scene, object, key, numbers, 4, &count));
    return numbers[0];
}

static void assert_maps(tsz_scene *scene)
{
    static const char *const expected[2][3] = {{"grass", "sea", "tree"}, {"sea", "sea", "grass"}};
    const tsz_item stage = named(scene, "stage");
    for (int i = 0; i < 6; i++) {
        const char *name;
        uint32_t terrain;
        assert_ok(scene, tsz_tilemap_get_terrain(scene, stage, i % 3, i / 3, &terrain));
        assert_ok(scene,
                  tsz_tileset_get_terrain_name(scene, (tsz_tileset)value_of(scene, stage, "tileset"), terrain, &name));
        assert_string_equal(name, expected[i / 3][i % 3]);
    }
    // The second cell is empty in the Tiled map, and was painted like the first.
    tsz_cell cells[2];
    for (int i = 0; i < 2; i++) {
        assert_ok(scene, tsz_tilemap_get_cell(scene, named(scene, "room"), 0, i, 0, &cells[i]));
    }
    assert_true(cells[0] != 0 && cells[0] == cells[1]);
}

static void assert_beam(tsz_scene *scene)
{
    const tsz_item beam = named(scene, "chain");
    const tsz_beam_material material = (tsz_beam_material)value_of(scene, beam, "material");
    float pair[2];
    uint32_t count;
    double amount;
    tsz_beam_stop stops[2];
    tsz_shading shading = {.struct_size = sizeof shading};
    assert_ok(scene, tsz_beam_get_widths(scene, beam, pair, 2, &count));
    assert_true(count == 2 && pair[0] == 1 && pair[1] == 0);
    assert_ok(scene, tsz_beam_get_rolls(scene, beam, pair, 2, &count));
    assert_true(count == 2 && pair[0] == 0 && pair[1] == 90);
    assert_ok(scene, tsz_beam_material_get_gradient(scene, material, stops, 2, &count));
    assert_true(count == 2 && stops[1].at == 0.25f && stops[1].color[2] == 1);
    assert_ok(scene, tsz_mesh_get_indices(scene, (tsz_mesh)value_of(scene, material, "mesh"), NULL, 0, &count));
    assert_true(count > 0);
    assert_ok(scene, tsz_item_get_shading(scene, beam, &shading));
    assert_ok(scene, tsz_shader_get_uniform(scene, shading.shader, "amount", &amount, 1, &count));
    assert_near(amount, 0.5, 0);
}

// The heightmap rises by 1 in 2 along x. A hill of 3, paint, a hole and a clearing lie along z = 20.
static void assert_land(tsz_scene *scene)
{
    const tsz_item land = named(scene, "land");
    double numbers[3];
    float weights[TSZ_TERRAIN_LAYER_LIMIT];
    uint8_t holes[2];
    uint64_t removed;
    uint32_t count;
    assert_ok(scene, tsz_terrain_get_heights(scene, land, (const double[]){10, 20, 20, 20}, 2, numbers, NULL));
    assert_near(numbers[0], 5, 1e-3);
    assert_near(numbers[1], 10 + 3, 1e-3);
    assert_ok(scene, tsz_terrain_get_layer_weights(scene, land, (const double[]){40, 20}, 1, weights));
    assert_near(weights[1], 1, 1e-6);
    assert_ok(scene, tsz_terrain_get_cell_holes(scene, land, 59, 20, 2, 1, holes));
    assert_true(!holes[0] && holes[1]);
    assert_ok(scene, tsz_terrain_get_removed(scene, land, &removed, 1, &count));
    assert_true(count == 1 && removed == UINT64_C(18446744073709551000));
    assert_ok(scene, tsz_terrain_get_clearings(scene, land, numbers, 1, &count));
    assert_true(count == 1 && numbers[0] == 40 && numbers[1] == 25 && numbers[2] == 12);
}

static tsz_scene *load_whole(const char *path)
{
    tsz_scene *scene = new_scene();
    const tsz_load_options options = {.struct_size = sizeof options, .flags = TSZ_LOAD_SHADERS, .root = "/"};
    assert_ok(scene, tsz_scene_load(scene, path, &options, NULL));
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
        assert_near(value_of(scene, named(scene, values[i].item), values[i].key), values[i].first, 0);
    }
    double area;
    assert_ok(scene, tsz_shape_get_area(scene, named(scene, "drawing"), 0, &area));
    assert_near(area, 10 * 6, 1e-6);
    assert_ok(scene, tsz_shape_get_area(scene, named(scene, "bitten"), 0, &area));
    assert_near(area, 16 - 1, 1e-6);
    assert_maps(scene);
    assert_beam(scene);
    assert_land(scene);
    return scene;
}

static void a_version_2_scene_opens_whole_and_stays_so_in_another_folder(void **state)
{
    (void)state;
    tsz_scene *scene = load_whole(source_path(EVERYTHING_2));
    assert_ok(scene, tsz_scene_save(scene, scratch_path("moved.json")));
    tsz_scene_destroy(load_whole(scratch_path("moved.json")));
    tsz_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_version_2_scene_opens_whole_and_stays_so_in_another_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
