// Handles, names, placement, structs that grow, and memory limits.
#include <math.h>
#include <string.h>

#include "support/check.h"

static const uint8_t one_pixel[4] = {1, 2, 3, 4};

static tsz_beam new_beam(tsz_scene *scene)
{
    tsz_beam beam;
    assert_ok(scene, tsz_beam_create(scene, NULL, &beam));
    return beam;
}

static void a_stale_handle_stays_stale_while_slots_are_used_again(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_image first;
    uint32_t kind;
    uint64_t bytes[2];
    assert_ok(scene, tsz_image_create(scene, 1, 1, one_pixel, &first));
    assert_ok(scene, tsz_object_destroy(scene, first));
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < 50000; i++) {
            tsz_image later;
            assert_int_equal(tsz_image_create(scene, 1, 1, one_pixel, &later), TSZ_OK);
            assert_int_equal(tsz_object_get_kind(scene, first, &kind), TSZ_BAD_HANDLE);
            assert_int_equal(tsz_object_destroy(scene, later), TSZ_OK);
        }
        assert_ok(scene, tsz_scene_get_memory(scene, &bytes[round]));
    }
    assert_int_equal(bytes[0], bytes[1]);
    tsz_scene_destroy(scene);
}

// Each scene makes the same objects in the same order, and every other one takes the address of the one before.
static void no_scene_takes_a_handle_of_another(void **state)
{
    (void)state;
    enum { SCENES = 20000 };
    tsz_scene *first = new_scene();
    tsz_beam before = new_beam(first);
    uint32_t kind;
    int taken = 0;
    for (int i = 0; i < SCENES; i++) {
        tsz_scene *scene = new_scene();
        tsz_beam beam = new_beam(scene);
        taken += tsz_object_get_kind(first, beam, &kind) == TSZ_OK;
        taken += tsz_object_get_kind(scene, before, &kind) == TSZ_OK;
        before = beam;
        tsz_scene_destroy(scene);
    }
    assert_in_range(taken, 0, 1); // 32 bits give one in 100,000 runs of this test, and 12 bits ten in each
    tsz_scene_destroy(first);
}

static void a_handle_of_another_kind_is_named_in_the_message(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_image image;
    double matrix[16];
    assert_ok(scene, tsz_image_create(scene, 1, 1, one_pixel, &image));
    assert_fails(scene, tsz_item_get_matrix(scene, image, matrix), TSZ_BAD_HANDLE, "is an image, not an item");
    assert_fails(scene, tsz_image_set_pixels(scene, new_beam(scene), one_pixel), TSZ_BAD_HANDLE,
                 "a beam, not an image");
    tsz_scene_destroy(scene);
}

static void a_resource_in_use_is_not_destroyed(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_beam_material material;
    tsz_beam_material_desc desc;
    tsz_beam_material_desc_init(&desc, sizeof desc);
    assert_ok(scene, tsz_image_create(scene, 1, 1, one_pixel, &desc.image));
    assert_ok(scene, tsz_beam_material_create(scene, &desc, &material));
    assert_fails(scene, tsz_object_destroy(scene, desc.image), TSZ_IN_USE, "in use");
    assert_ok(scene, tsz_object_destroy(scene, material));
    assert_ok(scene, tsz_object_destroy(scene, desc.image));
    tsz_scene_destroy(scene);
}

static void lists_and_searches_go_by_age_whatever_the_slots(void **state)
{
    (void)state;
    enum { MADE = 3000 };
    tsz_scene *scene = new_scene();
    tsz_beam made[MADE];
    tsz_beam listed[MADE];
    uint32_t count;
    tsz_handle found;
    for (int i = 0; i < MADE; i++) {
        made[i] = new_beam(scene);
    }
    for (int i = MADE - 1; i >= 0; i--) {
        assert_ok(scene, tsz_object_destroy(scene, made[i]));
    }
    for (int i = 0; i < MADE; i++) {
        made[i] = new_beam(scene);
        assert_ok(scene, tsz_object_set_name(scene, made[i], i < 5 ? "" : "link"));
    }
    assert_ok(scene, tsz_scene_list(scene, TSZ_KIND_ANY_ITEM, listed, MADE, &count));
    assert_int_equal(count, MADE);
    assert_memory_equal(listed, made, sizeof made);
    assert_ok(scene, tsz_scene_find(scene, TSZ_KIND_BEAM, "link", &found));
    assert_int_equal(found, made[5]);
    assert_fails(scene, tsz_scene_find(scene, TSZ_KIND_SHAPE, "link", &found), TSZ_NOT_FOUND, "no shape is named");
    tsz_scene_destroy(scene);
}

static void an_item_is_scaled_then_turned_then_moved(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_beam beam = new_beam(scene);
    double matrix[16];
    tsz_placement placement = {sizeof placement, 0, {1e9, 2, 3}, {90, 0, 90}, {2, -3, 4}, 1, 0, 0, 0};
    assert_ok(scene, tsz_item_set_placement(scene, beam, &placement));
    assert_ok(scene, tsz_item_get_matrix(scene, beam, matrix));
    // About z, x goes to y and y to -x. Then about x, y goes to z and z to -y.
    const double expected[16] = {0, 0, 2, 0, 3, 0, 0, 0, 0, -4, 0, 0, 1e9, 2, 3, 1};
    for (int i = 0; i < 16; i++) {
        assert_near(matrix[i], expected[i], 0);
    }
    placement.position[1] = NAN;
    assert_fails(scene, tsz_item_set_placement(scene, beam, &placement), TSZ_BAD_ARGUMENT, "position must be a finite");
    assert_ok(scene, tsz_item_get_placement(scene, beam, &placement));
    assert_near(placement.position[1], 2, 0);
    tsz_scene_destroy(scene);
}

// As a program built before `rotation` was added would have it, with other data right after.
static void a_shorter_struct_is_not_overrun(void **state)
{
    (void)state;
    struct {
        uint32_t struct_size;
        int32_t order;
        double position[3];
        uint8_t neighbour[40];
    } old;
    const size_t size = sizeof old - sizeof old.neighbour;
    tsz_scene *scene = new_scene();
    tsz_beam beam = new_beam(scene);
    tsz_placement whole = {.struct_size = sizeof whole};
    memset(&old, 0xFF, sizeof old);
    tsz_placement_init((tsz_placement *)(void *)&old, size);
    old.order = 7;
    assert_ok(scene, tsz_item_set_placement(scene, beam, (tsz_placement *)(void *)&old));
    assert_ok(scene, tsz_item_get_placement(scene, beam, (tsz_placement *)(void *)&old));
    assert_ok(scene, tsz_item_get_placement(scene, beam, &whole));
    assert_true(whole.order == 7 && whole.scale[2] == 1 && whole.visible == 1 && old.struct_size == size);
    for (size_t i = 0; i < sizeof old.neighbour; i++) {
        assert_int_equal(old.neighbour[i], 0xFF);
    }
    tsz_scene_destroy(scene);
}

static void a_shorter_element_keeps_its_newer_members_when_the_list_is_reordered(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_shape_design design;
    tsz_shape_layer layers[2];
    uint32_t count;
    for (int i = 0; i < 2; i++) {
        tsz_shape_layer_init(&layers[i], sizeof layers[i]);
        layers[i].order = i;
        layers[i].softness = 1.0f + (float)i;
    }
    assert_ok(scene, tsz_shape_design_create(scene, NULL, &design));
    assert_ok(scene, tsz_shape_design_set_layers(scene, design, layers, 2));
    const uint32_t swapped[2][2] = {{8, 1}, {8, 0}}; // struct_size and order
    assert_ok(scene, tsz_shape_design_set_layers(scene, design, (const void *)swapped, 2));
    assert_ok(scene, tsz_shape_design_get_layers(scene, design, layers, 2, &count));
    assert_true(layers[0].order == 1 && layers[0].softness == 2 && layers[1].order == 0 && layers[1].softness == 1);
    tsz_scene_destroy(scene);
}

static void a_longer_struct_works_until_it_sets_an_unknown_member(void **state)
{
    (void)state;
    struct {
        tsz_placement known;
        double future;
    } newer;
    tsz_scene *scene = new_scene();
    tsz_beam beam = new_beam(scene);
    tsz_placement_init(&newer.known, sizeof newer);
    assert_ok(scene, tsz_item_set_placement(scene, beam, &newer.known));
    newer.future = 1;
    assert_fails(scene, tsz_item_set_placement(scene, beam, &newer.known), TSZ_UNSUPPORTED, "newer tsuzura");
    newer.known.struct_size = 0;
    assert_fails(scene, tsz_item_set_placement(scene, beam, &newer.known), TSZ_BAD_ARGUMENT, "struct_size is 0");
    tsz_scene_destroy(scene);
}

static void the_memory_limit_is_kept_and_named(void **state)
{
    (void)state;
    static const uint8_t pixels[256 * 256 * 4];
    tsz_scene_desc desc;
    tsz_scene *scene;
    tsz_image image;
    uint64_t bytes;
    tsz_scene_desc_init(&desc, sizeof desc);
    desc.memory_limit = 600000;
    assert_int_equal(tsz_scene_create(&desc, &scene), TSZ_OK);
    assert_ok(scene, tsz_image_create(scene, 256, 256, pixels, &image));
    assert_ok(scene, tsz_image_create(scene, 256, 256, pixels, &image));
    assert_fails(scene, tsz_image_create(scene, 256, 256, pixels, &image), TSZ_OUT_OF_MEMORY, "limit of 600000");
    assert_ok(scene, tsz_scene_get_memory(scene, &bytes));
    assert_in_range(bytes, 2 * sizeof pixels, desc.memory_limit);
    tsz_scene_destroy(scene);
}

static void fields_describe_the_structs_as_the_compiler_lays_them_out(void **state)
{
    (void)state;
    tsz_field field = {.struct_size = sizeof field};
    assert_int_equal(tsz_field_get("tsz_placement", 2, &field), TSZ_OK);
    assert_string_equal(field.key, "scale");
    assert_true(field.type == TSZ_FIELD_FLOAT && field.count == 3 && field.offset == offsetof(tsz_placement, scale));
    assert_int_equal(tsz_field_get("tsz_scene_settings", 0, &field), TSZ_OK);
    assert_string_equal(field.choices, "up|down");
    assert_near(field.maximum, TSZ_Y_DOWN, 0);
    assert_int_equal(tsz_field_get("tsz_scene_settings", 3, &field), TSZ_NOT_FOUND);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stale_handle_stays_stale_while_slots_are_used_again),
        cmocka_unit_test(no_scene_takes_a_handle_of_another),
        cmocka_unit_test(a_handle_of_another_kind_is_named_in_the_message),
        cmocka_unit_test(a_resource_in_use_is_not_destroyed),
        cmocka_unit_test(lists_and_searches_go_by_age_whatever_the_slots),
        cmocka_unit_test(an_item_is_scaled_then_turned_then_moved),
        cmocka_unit_test(a_shorter_struct_is_not_overrun),
        cmocka_unit_test(a_shorter_element_keeps_its_newer_members_when_the_list_is_reordered),
        cmocka_unit_test(a_longer_struct_works_until_it_sets_an_unknown_member),
        cmocka_unit_test(the_memory_limit_is_kept_and_named),
        cmocka_unit_test(fields_describe_the_structs_as_the_compiler_lays_them_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
