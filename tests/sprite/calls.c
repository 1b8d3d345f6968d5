// The calls on sprites, and their keys in scene files.
#include "helpers.h"

static void a_region_and_its_frames_must_fit_the_image(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_sprite_desc desc;
    tsz_sprite_desc_init(&desc, sizeof desc);
    desc.image = numbered_image(scene, 16, 8);
    memcpy(desc.region, (uint32_t[]){4, 0, 4, 4}, sizeof desc.region);
    desc.frames = 6;
    tsz_sprite sprite;
    assert_ok(scene, tsz_sprite_create(scene, &desc, &sprite));
    assert_fails(scene, tsz_object_destroy(scene, desc.image), TSZ_IN_USE, "");
    desc.frames = 7;
    assert_fails(scene, tsz_sprite_set_desc(scene, sprite, &desc), TSZ_BAD_ARGUMENT, "room for 6 of the 7 frames");
    desc.region[2] = 13;
    assert_fails(scene, tsz_sprite_set_desc(scene, sprite, &desc), TSZ_BAD_ARGUMENT, "which is 16 x 8");
    assert_ok(scene, tsz_sprite_get_desc(scene, sprite, &desc));
    assert_int_equal(desc.frames, 6);
    tsz_scene_destroy(scene);
}

static void a_move_changes_all_positions_or_none(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_image image = numbered_image(scene, 4, 6);
    tsz_sprite sprites[] = {add_item(scene, "{'type': 'sprite', 'image': %u, 'scale': 2}", image),
                            add_item(scene, "{'type': 'sprite'}")};
    assert_ok(scene, tsz_scene_move_sprites(scene, sprites, (double[]){10, 20, 0, 3, 4, 5}, 2));
    assert_fails(scene, tsz_scene_move_sprites(scene, sprites, (double[]){0, 0, 0, 0, NAN, 0}, 2), TSZ_BAD_ARGUMENT,
                 "position 1");
    assert_fails(scene, tsz_scene_move_sprites(scene, (tsz_sprite[]){sprites[0], image}, (double[6]){0}, 2),
                 TSZ_BAD_HANDLE, "sprites[1]");
    double low[3];
    double high[3];
    assert_ok(scene, tsz_item_get_bounds(scene, sprites[0], low, high));
    assert_memory_equal(low, ((double[]){6, 20, 0}), sizeof low);
    assert_memory_equal(high, ((double[]){14, 32, 0}), sizeof high);
    assert_fails(scene, tsz_item_get_bounds(scene, sprites[1], low, high), TSZ_NOT_FOUND, "sprite");
    tsz_scene_destroy(scene);
}

static double value_of(tsz_scene *scene, tsz_handle handle, const char *key)
{
    double value;
    uint32_t count;
    assert_ok(scene, tsz_object_get_value(scene, handle, key, &value, 1, &count));
    return value;
}

static void sprites_and_sorting_come_back_from_a_save(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_image image = numbered_image(scene, 16, 16);
    tsz_sprite sprite = add_item(scene,
                                 "{'type': 'sprite', 'image': %u, 'region': [4, 2, 4, 6], 'pivot': [0.25, 0.5], "
                                 "'flip_x': true, 'frames': 5, 'frame': 2, 'frame_rate': 7.5, 'loop': false, "
                                 "'start_time': 0.1, 'filter': 'smooth', 'facing': 'upright', 'depth': 'test', "
                                 "'y_sort': true}",
                                 image);
    add_item(scene,
             "{'type': 'tilemap', 'size': [2, 2], 'terrains': {'#': {'image': %u, 'foot': 16}}, "
             "'layers': [{'rows': ['#'], 'y_sort': true}, {'type': 'colors', 'tint_edges': 'smooth'}]}",
             image);
    tsz_sprite_desc before = {.struct_size = sizeof before};
    tsz_sprite_desc after = before;
    assert_ok(scene, tsz_sprite_get_desc(scene, sprite, &before));
    assert_ok(scene, tsz_scene_save(scene, scratch_path("scene.json")));
    tsz_scene_destroy(scene);

    scene = new_scene();
    assert_ok(scene, tsz_scene_load(scene, scratch_path("scene.json"), NULL, &sprite));
    assert_ok(scene, tsz_sprite_get_desc(scene, sprite, &after));
    before.image = after.image;
    assert_memory_equal(&before, &after, sizeof before);
    tsz_tilemap map;
    uint32_t count;
    assert_ok(scene, tsz_scene_list(scene, TSZ_KIND_TILEMAP, &map, 1, &count));
    assert_near(value_of(scene, map, "layers[0].y_sort"), 1, 0);
    assert_near(value_of(scene, map, "layers[1].type"), TSZ_TILEMAP_LAYER_COLORS, 0);
    assert_near(value_of(scene, (tsz_tileset)value_of(scene, map, "tileset"), "tiles[0].foot"), 16, 0);
    tsz_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_region_and_its_frames_must_fit_the_image),
        cmocka_unit_test(a_move_changes_all_positions_or_none),
        cmocka_unit_test(sprites_and_sorting_come_back_from_a_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
