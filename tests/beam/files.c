// Beams and materials in scene files.
#include <stdio.h>

#include "beam/model/fields.h"
#include "helpers.h"

static tsz_status load_items(tsz_scene *scene, const char *items, tsz_item *first)
{
    char text[1024];
    snprintf(text, sizeof text, "{\"tsuzura\": 1, \"materials\": {\"heal\": {\"strands\": 3}}, \"items\": [%s]}",
             items);
    return load_text(scene, text, first);
}

static void an_item_may_carry_the_keys_of_a_material(void **state)
{
    tsz_beam beam;
    assert_ok(*state,
              load_items(*state,
                         "{\"type\": \"beam\", \"points\": [[0, 0], [8, 0, 0], [8, 0, 6]], \"corner_radius\": 1.5,"
                         " \"max_deviation\": 0.7, \"reference_length\": 5, \"strands\": 4, \"radius\": 0.25,"
                         " \"width\": 0.125, \"taper\": 2, \"speed\": 3, \"colors\": [\"#ff0000\", \"#0000ff00\"]}",
                         &beam));
    assert_near(length_of(*state, beam), 11 + 0.75 * PI, 1e-5);
    tsz_beam_material material = beam_desc_of(*state, beam).material;
    tsz_beam_material_desc material_desc = material_desc_of(*state, material);
    assert_true(material_desc.reference_length == 5 && material_desc.strands == 4 && material_desc.radius == 0.25f &&
                material_desc.width == 0.125f && material_desc.taper == 2 && material_desc.speed == 3);
    float colors[8];
    uint32_t count;
    assert_ok(*state, tsz_beam_material_get_colors(*state, material, colors, 2, &count));
    assert_int_equal(count, 2);
    assert_memory_equal(colors, ((const float[]){1, 0, 0, 1, 0, 0, 1, 0}), sizeof colors);

    assert_ok(*state, tsz_object_destroy(*state, beam));
    assert_int_equal(tsz_object_get_kind(*state, material, &count), TSZ_BAD_HANDLE);
}

static void beams_share_a_named_material(void **state)
{
    assert_ok(*state, load_items(*state,
                                 "{\"type\": \"beam\", \"points\": [], \"material\": \"heal\"},"
                                 "{\"type\": \"beam\", \"points\": [[1, 2]], \"material\": \"heal\", \"thickness\": 2}",
                                 NULL));
    tsz_beam beams[2];
    tsz_beam_material heal;
    uint32_t count;
    assert_ok(*state, tsz_scene_list(*state, TSZ_KIND_BEAM, beams, 2, &count));
    assert_ok(*state, tsz_scene_find(*state, TSZ_KIND_BEAM_MATERIAL, "heal", &heal));
    assert_int_equal(beam_desc_of(*state, beams[0]).material, heal);
    assert_int_equal(beam_desc_of(*state, beams[1]).material, heal);
    assert_int_equal(material_desc_of(*state, heal).strands, 3);
}

static void mistakes_are_named_with_their_place(void **state)
{
    static const char *const mistakes[][2] = {
        {"", "items[0].points"},
        {", \"points\": [[0, 0], [1]]", "items[0].points[1]"},
        {", \"points\": [[0, 0], [1, 2, 3, 4]]", "items[0].points[1]"},
        {", \"points\": [[1e40, 0]]", "items[0].points[0]: lies past the limit"},
        {", \"points\": [], \"strand\": 2", "did you mean \"strands\""},
        {", \"points\": [], \"strands\": 9", "items[0].strands"},
        {", \"points\": [], \"reference_length\": 0", "items[0].reference_length"},
        {", \"points\": [], \"colors\": []", "items[0].colors: a gradient needs"},
        {", \"points\": [], \"colors\": [\"red\"]", "items[0].colors[0]"},
        {", \"points\": [], \"material\": \"heal\", \"width\": 1", "items[0].width: this beam takes its look"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        char item[256];
        snprintf(item, sizeof item, "{\"type\": \"beam\"%s}", mistakes[i][0]);
        assert_fails(*state, load_items(*state, item, NULL), TSZ_BAD_FILE, mistakes[i][1]);
        uint32_t count;
        assert_ok(*state, tsz_scene_list(*state, TSZ_KIND_BEAM_MATERIAL, NULL, 0, &count));
        assert_int_equal(count, 0);
    }
}

static void randomize(const field_table *table, void *desc, uint64_t *seed)
{
    for (const field *row = table->fields; row < table->fields + table->count; row++) {
        for (uint32_t i = 0; i < field_count(row) && row->type != TSZ_FIELD_HANDLE; i++) {
            double value = random_between(seed, fmax(row->minimum, -8) + 1e-3, fmin(row->maximum, 8));
            value = row->type == TSZ_FIELD_COLOR ? (float)(random_next(seed) % 256) / 255.0f : value;
            value = row->type == TSZ_FIELD_BOOL || row->type == TSZ_FIELD_CHOICE ? random_next(seed) % 2 : value;
            field_set(row, desc, i, value);
        }
    }
}

static void a_saved_beam_loads_as_it_was(void **state)
{
    (void)state;
    for (uint64_t seed = 1, round = 0; round < 20; round++) {
        tsz_scene *scenes[] = {new_scene(), new_scene()};
        tsz_beam beams[2];
        assert_ok(scenes[0], load_items(scenes[0],
                                        round % 2 ? "{\"type\": \"beam\", \"points\": [], \"material\": \"heal\"}"
                                                  : "{\"type\": \"beam\", \"points\": []}",
                                        &beams[0]));
        tsz_beam_desc desc = beam_desc_of(scenes[0], beams[0]);
        tsz_beam_material_desc material_desc = material_desc_of(scenes[0], desc.material);
        randomize(&beam_fields, &desc, &seed);
        randomize(&beam_material_fields, &material_desc, &seed);
        assert_ok(scenes[0], tsz_beam_set_desc(scenes[0], beams[0], &desc));
        assert_ok(scenes[0], tsz_beam_material_set_desc(scenes[0], desc.material, &material_desc));
        assert_ok(scenes[0], tsz_beam_material_set_colors(scenes[0], desc.material, desc.tint, 1));
        assert_ok(scenes[0], tsz_beam_set_path(scenes[0], beams[0], POINTS(0.1f, 2, 0, desc.lift, 1, desc.phase)));

        const char *text;
        assert_ok(scenes[0], tsz_scene_get_text(scenes[0], scratch_path("scene.json"), &text));
        assert_int_equal(strstr(text, "\"material\"") != NULL, round % 2);
        assert_ok(scenes[1], load_text(scenes[1], text, &beams[1]));
        tsz_beam_desc loaded = beam_desc_of(scenes[1], beams[1]);
        tsz_beam_material_desc loaded_material = material_desc_of(scenes[1], loaded.material);
        float color[4];
        uint32_t count;
        assert_ok(scenes[1], tsz_beam_material_get_colors(scenes[1], loaded.material, color, 1, &count));
        loaded.material = desc.material;
        assert_memory_equal(&loaded, &desc, sizeof desc);
        assert_memory_equal(&loaded_material, &material_desc, sizeof material_desc);
        assert_memory_equal(color, desc.tint, sizeof color);
        assert_near(length_of(scenes[1], beams[1]), length_of(scenes[0], beams[0]), 0);
        tsz_scene_destroy(scenes[0]);
        tsz_scene_destroy(scenes[1]);
    }
}

static void a_beam_without_a_material_is_saved(void **state)
{
    tsz_scene *scene = *state;
    tsz_scene *again = new_scene();
    tsz_beam beam;
    assert_ok(scene, tsz_beam_create(scene, NULL, &beam));
    assert_ok(scene, tsz_beam_set_path(scene, beam, POINTS(0, 0, 0, 3, 4, 0)));
    assert_ok(scene, tsz_scene_save(scene, scratch_path("plain.json")));
    assert_ok(again, tsz_scene_load(again, scratch_path("plain.json"), NULL, &beam));
    assert_near(length_of(again, beam), 5, 1e-6);
    tsz_scene_destroy(again);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(an_item_may_carry_the_keys_of_a_material), SCENE_TEST(beams_share_a_named_material),
        SCENE_TEST(mistakes_are_named_with_their_place),      SCENE_TEST(a_beam_without_a_material_is_saved),
        cmocka_unit_test(a_saved_beam_loads_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
