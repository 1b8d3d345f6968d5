// Terrains in scene files.
#include <stdio.h>
#include <string.h>

#include "base/owner.h"
#include "common/picture.h"
#include "fixture.h"

static fixture load(const char *keys, tsz_status expected, const char *words)
{
    char text[1024];
    snprintf(text, sizeof text, "{\"tsuzura\": 1, \"items\": [{\"type\": \"terrain\"%s%s}]}", *keys ? ", " : "", keys);
    fixture world = {.scene = new_scene(), .desc = {.struct_size = sizeof world.desc}};
    assert_fails(world.scene, load_text(world.scene, text, &world.terrain), expected, words);
    if (expected == TSZ_OK) {
        assert_ok(world.scene, tsz_terrain_get_desc(world.scene, world.terrain, &world.desc));
    }
    return world;
}

static void a_terrain_needs_no_keys(void **state)
{
    (void)state;
    tsz_terrain_desc defaults;
    tsz_terrain_desc_init(&defaults, sizeof defaults);
    fixture world = load("", TSZ_OK, "");
    assert_memory_equal(&world.desc, &defaults, sizeof defaults);
    tsz_scene_destroy(world.scene);
}

static void a_terrain_made_by_calls_is_the_same_after_a_save(void **state)
{
    (void)state;
    fixture made = fixture_open(NULL);
    made.desc.seed = UINT32_MAX;
    made.desc.chunk_size = 0.1 + 0.2;
    made.desc.gain = 1.0 / 3;
    made.desc.sun_direction[1] = 0.123f;
    made.desc.sky = made.desc.sea = made.desc.anisotropy = 1;
    made.desc.climate_wavelength = 1000.0 / 3;
    made.desc.clouds = made.desc.sea_level = made.desc.sea_clarity = made.desc.wave_size = 0.2f;
    memcpy(made.desc.sea_color, (float[]){0, 0.2f, 0.4f, 1}, sizeof made.desc.sea_color);
    fixture_apply(&made);
    set_flat_chunk(&made, -30000000000, 2, 0.1f);
    tsz_terrain_layer layers[2];
    tsz_terrain_layer_init(&layers[0], sizeof layers[0]);
    layers[1] = layers[0];
    layers[1].slopes[0] = 35;
    assert_true(picture_write(scratch_path("rock.png"), 1, 1, (uint8_t[]){9, 9, 9, 255}));
    assert_ok(made.scene, tsz_image_load(made.scene, scratch_path("rock.png"), NULL, &layers[1].image));
    layers[1].normal_map = layers[1].height_map = layers[1].image;
    layers[1].moisture[1] = layers[1].temperature[0] = layers[1].macro_variation = layers[1].normal_strength = 0.7f;
    layers[1].detile = 1;
    assert_ok(made.scene, tsz_terrain_set_layers(made.scene, made.terrain, layers, 2));
    assert_ok(made.scene, tsz_scene_save(made.scene, scratch_path("saved.json")));

    fixture read = {.scene = new_scene(), .desc = {.struct_size = sizeof read.desc}};
    assert_ok(read.scene, tsz_scene_load(read.scene, scratch_path("saved.json"), NULL, &read.terrain));
    assert_ok(read.scene, tsz_terrain_get_desc(read.scene, read.terrain, &read.desc));
    assert_memory_equal(&read.desc, &made.desc, sizeof made.desc);
    assert_near(height_at(&read, -8999999999.85, 0.75), 0.1f, 0);
    tsz_terrain_layer back[2] = {{.struct_size = sizeof back[0]}};
    uint32_t count;
    assert_ok(read.scene, tsz_terrain_get_layers(read.scene, read.terrain, back, 2, &count));
    assert_true(count == 2 && back[1].image != 0);
    assert_true(back[1].normal_map == back[1].image && back[1].height_map == back[1].image);
    back[1].image = back[1].normal_map = back[1].height_map = layers[1].image;
    assert_memory_equal(back, layers, sizeof layers);
    tsz_scene_destroy(read.scene);
    tsz_scene_destroy(made.scene);
}

static void rows_of_heights_run_along_x(void **state)
{
    (void)state;
    fixture world =
        load("\"chunk_size\": 10, \"resolution\": 1, \"chunks\": [{\"at\": [-1, 0], \"heights\": [[1, 2], [3, 4]]}]",
             TSZ_OK, "");
    assert_near(height_at(&world, 0, 0), 2, 0);
    assert_near(height_at(&world, -10, 10), 3, 0);
    tsz_scene_destroy(world.scene);
}

static void mistakes_are_named_with_their_place(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"\"octaves\": 500", "items[0].octaves"},
        {"\"resolution\": 0", "items[0].resolution"},
        {"\"chunk_size\": -4", "items[0].chunk_size"},
        {"\"wavelenght\": 4", "wavelength"},
        {"\"overlay\": true", "unknown key"},
        {"\"sun_direction\": [0, 0, 0]", "sun_direction"},
        {"\"rotation\": 30", "rotation"},
        {"\"layers\": [{}, {\"heights\": [5, 1]}]", "layers[1]: heights"},
        {"\"chunks\": [{\"heights\": []}]", "chunks[0].at"},
        {"\"chunks\": [{\"at\": [0, 0], \"heights\": [[1, 2], [3, 4]]}]", "needs 65"},
        {"\"resolution\": 1, \"chunks\": [{\"at\": [0, 0], \"heights\": [[1, 2], [3]]}]", "heights[1]"},
        {"\"resolution\": 1, \"chunks\": [{\"at\": [0, 0], \"heights\": [[1, 2], [3, 1e300]]}]", "heights[1][1]"},
        {"\"resolution\": 1, \"chunks\": [{\"at\": [0, 0], \"heights\": [[1, 2], [3, 4]]}, {\"at\": [0, 0]}]", "twice"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tsz_scene_destroy(load(cases[i][0], TSZ_BAD_FILE, cases[i][1]).scene);
    }
}

static void a_small_file_cannot_ask_for_more_chunks_than_the_budget_holds(void **state)
{
    (void)state;
    static const char *const greedy[] = {"\"view_distance\": 5000, \"chunk_distance\": 5000", "\"resolution\": 256"};
    for (size_t i = 0; i < COUNT_OF(greedy); i++) {
        tsz_scene_destroy(load(greedy[i], TSZ_OVER_LIMIT, "view_distance").scene);
    }
    tsz_scene_destroy(load("\"view_distance\": 2400", TSZ_OK, "").scene);

    // This one takes nothing, since no update accepts it.
    fixture endless = load("\"view_distance\": 1e7, \"chunk_size\": 0.01", TSZ_OK, "");
    assert_fails(endless.scene, tsz_terrain_update(endless.scene, endless.terrain, (double[]){0, 0}, 1), TSZ_OVER_LIMIT,
                 "view_distance");
    tsz_scene_destroy(endless.scene);

    char text[4096] = "{\"items\": [{\"type\": \"terrain\"}";
    size_t length = strlen(text);
    for (int i = 0; i < 100; i++) {
        length +=
            (size_t)snprintf(text + length, sizeof text - length, ", {\"type\": \"terrain\"}%s", i < 99 ? "" : "]}");
    }
    tsz_scene *scene = new_scene();
    assert_fails(scene, load_text(scene, text, NULL), TSZ_OVER_LIMIT, "memory_limit");
    tsz_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_terrain_needs_no_keys),
        cmocka_unit_test(a_terrain_made_by_calls_is_the_same_after_a_save),
        cmocka_unit_test(rows_of_heights_run_along_x),
        cmocka_unit_test(mistakes_are_named_with_their_place),
        cmocka_unit_test(a_small_file_cannot_ask_for_more_chunks_than_the_budget_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
