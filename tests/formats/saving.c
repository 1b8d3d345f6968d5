// A save changes what was edited and nothing else.
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "support/check.h"

static const char typed[] =
    "// The first stage.\n"
    "{\n"
    "  \"tsuzura\": 2,\n"
    "  \"items\": [\n"
    "    // To the boss.\n"
    "    {\"type\": \"beam\", \"name\": \"a\", \"points\": [[0,0], [ 4.0, 0 ], [4,4]]}, // keep\n"
    "    {\n"
    "      \"type\": \"beam\",\n"
    "      \"name\": \"b\",\n"
    "      \"lift\": 0.50, // off the floor\n"
    "      \"order\": 0,\n"
    "      \"points\": [[1,1], [2,2]] // short\n"
    "    }\n"
    "  ]\n"
    "}\n";

static tsz_scene *open_typed(const char *text)
{
    tsz_scene *scene = new_scene();
    assert_ok(scene, load_text(scene, text, NULL));
    return scene;
}

static tsz_beam named(tsz_scene *scene, const char *name)
{
    tsz_beam beam;
    assert_ok(scene, tsz_scene_find(scene, TSZ_KIND_BEAM, name, &beam));
    return beam;
}

static const char *text_of(tsz_scene *scene)
{
    const char *text;
    assert_ok(scene, tsz_scene_get_text(scene, scratch_path("scene.json"), &text));
    return text;
}

// The scene's text must be the typed one with `from` replaced by `to`. The scene is then destroyed.
static void assert_only_change(tsz_scene *scene, const char *from, const char *to)
{
    char expected[1024];
    const char *at = strstr(typed, from);
    assert_non_null(at);
    snprintf(expected, sizeof expected, "%.*s%s%s", (int)(at - typed), typed, to, at + strlen(from));
    assert_string_equal(text_of(scene), expected);
    tsz_scene_destroy(scene);
}

static tsz_scene *with_desc(float lift, float phase)
{
    tsz_scene *scene = open_typed(typed);
    tsz_beam_desc desc = {.struct_size = sizeof desc};
    assert_ok(scene, tsz_beam_get_desc(scene, named(scene, "b"), &desc));
    desc.lift = lift;
    desc.phase = phase;
    assert_ok(scene, tsz_beam_set_desc(scene, named(scene, "b"), &desc));
    return scene;
}

static tsz_scene *with_path(const float *xyz, uint32_t count)
{
    tsz_scene *scene = open_typed(typed);
    assert_ok(scene, tsz_beam_set_path(scene, named(scene, "a"), xyz, count));
    return scene;
}

static void one_edit_changes_one_place(void **state)
{
    (void)state;
    assert_only_change(open_typed(typed), "", "");
    assert_only_change(with_desc(0.1f, 0), "0.50", "0.1");
    assert_only_change(with_desc(0, 0), "      \"lift\": 0.50, // off the floor\n", "");
    assert_only_change(with_desc(0.5f, 0.25f), "]] // short\n", "]], // short\n      \"phase\": 0.25\n");
    assert_only_change(with_path((float[]){0, 0, 0, 4, 7, 0, 4, 4, 0}, 3), "[ 4.0, 0 ]", "[ 4.0, 7 ]");
    assert_only_change(with_path((float[]){0, 0, 0, 4, 4, 0}, 2), " [ 4.0, 0 ],", "");
    assert_only_change(with_path((float[]){0, 0, 0, 1, 2, 0, 4, 0, 0, 4, 4, 0}, 4), " [ 4.0", " [1, 2], [ 4.0");
}

static void a_destroyed_item_takes_only_its_own_text(void **state)
{
    (void)state;
    tsz_scene *scene = open_typed(typed);
    assert_ok(scene, tsz_object_destroy(scene, named(scene, "a")));
    assert_only_change(
        scene, "    {\"type\": \"beam\", \"name\": \"a\", \"points\": [[0,0], [ 4.0, 0 ], [4,4]]}, // keep\n", "");
}

static void a_file_on_one_line_stays_on_it_and_gains_its_version(void **state)
{
    (void)state;
#define LONG_START                                                                                                     \
    "\"items\": [{\"type\": \"beam\", \"name\": \"a\", \"comment\": \"From the knight at the gate to the archer on "   \
    "the north tower\", "
    tsz_scene *scene = open_typed("{" LONG_START "\"points\": [[0, 0], [4, 0]]}]}");
    assert_ok(scene, tsz_beam_set_path(scene, named(scene, "a"), (float[]){0, 0, 0, 4, 0, 0, 4, 4, 0}, 3));
    assert_string_equal(text_of(scene), "{\"tsuzura\": 2, " LONG_START "\"points\": [[0, 0], [4, 0], [4, 4]]}]}");
    tsz_scene_destroy(scene);
}

static void edit_at_random(tsz_scene *scene, uint64_t *seed)
{
    tsz_beam beams[64];
    uint32_t count;
    assert_ok(scene, tsz_scene_list(scene, TSZ_KIND_BEAM, beams, 64, &count));
    uint32_t choice = count == 0 ? 0 : random_next(seed) % 5;
    tsz_beam beam = count == 0 ? 0 : beams[random_next(seed) % count];
    tsz_placement placement;
    tsz_beam_desc desc;
    float xyz[18];
    if (choice == 0) {
        assert_ok(scene, tsz_beam_create(scene, NULL, &beam));
    } else if (choice == 1) {
        assert_ok(scene, tsz_object_destroy(scene, beam));
    } else if (choice == 2) {
        tsz_placement_init(&placement, sizeof placement);
        placement.order = (int32_t)(random_next(seed) % 2);
        placement.position[random_next(seed) % 3] = random_between(seed, -1e9, 1e9);
        placement.rotation[random_next(seed) % 3] = (float)(random_next(seed) % 2 * 30);
        placement.scale[random_next(seed) % 3] = (float)(1 + random_next(seed) % 2);
        assert_ok(scene, tsz_item_set_placement(scene, beam, &placement));
        assert_ok(scene, tsz_object_set_name(scene, beam, placement.order ? "\"/* \\" : ""));
    } else if (choice == 3) {
        tsz_beam_desc_init(&desc, sizeof desc);
        desc.lift = (float)(random_next(seed) % 3) / 2;
        assert_ok(scene, tsz_beam_set_desc(scene, beam, &desc));
    } else {
        for (int i = 0; i < 18; i++) {
            xyz[i] = i % 3 == 2 ? 0 : (float)(random_next(seed) % 3);
        }
        assert_ok(scene, tsz_beam_set_path(scene, beam, xyz, random_next(seed) % 7));
    }
}

// Spreads comments, line ends and trailing commas between the tokens of a scene.
static void scribble(char *text, uint64_t *seed)
{
    static const char *const fillers[] = {
        "", "", " ", "\n", "\r\n\t", " // a, ] \"\n", "/* } */", " /* a\nb */ ", " /**/ // b\n"};
    const char *plain =
        "{\"tsuzura\":2,\"items\":[{\"type\":\"beam\",\"lift\":0.5,\"points\":[[0,0],[1,2],[2,2]],\"order\":1},"
        "{\"points\":[[1,1],[0,2]],\"type\":\"beam\",\"scale\":[1,2],\"rotation\":30}]}";
    for (; *plain; plain++) {
        bool mark = strchr("{}[],:", *plain) != NULL;
        text += sprintf(text, "%s", strchr("]}", *plain) && random_next(seed) % 4 == 0 ? "," : "");
        text += sprintf(text, "%s%c", mark ? fillers[random_next(seed) % 9] : "", *plain);
        text += sprintf(text, "%s", mark ? fillers[random_next(seed) % 9] : "");
    }
}

static void assert_same_beams(tsz_scene *const scenes[2])
{
    struct {
        uint32_t count;
        struct {
            tsz_placement placement;
            tsz_beam_desc desc;
            float xyz[18];
            uint32_t points;
            char name[8];
        } beams[16];
    } seen[2];
    memset(seen, 0, sizeof seen);
    for (int s = 0; s < 2; s++) {
        tsz_beam beams[16];
        assert_ok(scenes[s], tsz_scene_list(scenes[s], TSZ_KIND_BEAM, beams, 16, &seen[s].count));
        for (uint32_t i = 0; i < seen[s].count; i++) {
            const char *name;
            seen[s].beams[i].placement.struct_size = sizeof(tsz_placement);
            seen[s].beams[i].desc.struct_size = sizeof(tsz_beam_desc);
            assert_ok(scenes[s], tsz_item_get_placement(scenes[s], beams[i], &seen[s].beams[i].placement));
            assert_ok(scenes[s], tsz_beam_get_desc(scenes[s], beams[i], &seen[s].beams[i].desc));
            assert_ok(scenes[s],
                      tsz_beam_get_path(scenes[s], beams[i], seen[s].beams[i].xyz, 6, &seen[s].beams[i].points));
            assert_ok(scenes[s], tsz_object_get_name(scenes[s], beams[i], &name));
            snprintf(seen[s].beams[i].name, sizeof seen[s].beams[i].name, "%s", name);
            seen[s].beams[i].desc.material = 0;
        }
    }
    assert_memory_equal(&seen[0], &seen[1], sizeof seen[0]);
}

static void any_edits_to_any_layout_load_back_the_same(void **state)
{
    (void)state;
    for (uint64_t round = 0; round < 1500; round++) {
        uint64_t seed = round;
        char text[4096];
        scribble(text, &seed);
        tsz_scene *scenes[2] = {open_typed(text), new_scene()};
        assert_string_equal(text_of(scenes[0]), text);
        for (uint32_t edits = 1 + random_next(&seed) % 6; edits > 0; edits--) {
            edit_at_random(scenes[0], &seed);
        }
        if (load_text(scenes[1], text_of(scenes[0]), NULL) != TSZ_OK) {
            fail_msg("%s\n%s\nbecame\n%s", tsz_scene_get_error(scenes[1]), text, text_of(scenes[0]));
        }
        assert_same_beams(scenes);
        tsz_scene_destroy(scenes[0]);
        tsz_scene_destroy(scenes[1]);
    }
}

static void a_shared_resource_is_still_shared_after_a_save(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_shape shapes[2];
    tsz_shape_desc descs[2];
    uint32_t count;
    tsz_shape_desc_init(&descs[0], sizeof descs[0]);
    descs[1] = descs[0];
    assert_ok(scene, tsz_shape_design_create(scene, NULL, &descs[0].design));
    assert_ok(scene, tsz_shape_create(scene, &descs[0], &shapes[0]));
    assert_ok(scene, tsz_shape_create(scene, &descs[0], &shapes[1]));
    tsz_scene *again = open_typed(text_of(scene));
    assert_ok(again, tsz_scene_list(again, TSZ_KIND_SHAPE, shapes, 2, &count));
    assert_ok(again, tsz_shape_get_desc(again, shapes[0], &descs[0]));
    assert_ok(again, tsz_shape_get_desc(again, shapes[1], &descs[1]));
    assert_true(descs[0].design != 0 && descs[0].design == descs[1].design);
    tsz_scene_destroy(again);
    tsz_scene_destroy(scene);
}

static void a_resource_knows_its_file(void **state)
{
    (void)state;
    FILE *file = fopen(scratch_path("plain.json"), "w");
    assert_true(file && fputs("{}", file) >= 0 && fclose(file) == 0);
    tsz_scene *scene = open_typed("{\"designs\": {\"a\": \"./plain.json\", \"b\": {}}, \"items\": []}");
    tsz_shape_design design;
    const char *path;
    assert_ok(scene, tsz_scene_find(scene, TSZ_KIND_SHAPE_DESIGN, "a", &design));
    assert_ok(scene, tsz_object_get_file(scene, design, &path));
    assert_string_equal(path, scratch_path("plain.json"));
    assert_ok(scene, tsz_scene_find(scene, TSZ_KIND_SHAPE_DESIGN, "b", &design));
    assert_ok(scene, tsz_object_get_file(scene, design, &path));
    assert_string_equal(path, "");
    tsz_scene_destroy(scene);
}

// "tile_size" spells out a default, and may not stand beside the "tileset" that takes the place of "terrains".
static void a_map_whose_tileset_becomes_shared_still_loads(void **state)
{
    (void)state;
    tsz_scene *scene = open_typed("{\"items\": [{\"type\": \"tilemap\", \"tile_size\": 16, \"comment\": \"kept\", "
                                  "\"terrains\": {\".\": {}}, \"layers\": [{\"rows\": [\"..\"]}]}]}");
    tsz_tilemap map;
    tsz_tilemap_desc desc = {.struct_size = sizeof desc};
    uint32_t count;
    assert_ok(scene, tsz_scene_list(scene, TSZ_KIND_TILEMAP, &map, 1, &count));
    assert_ok(scene, tsz_tilemap_get_desc(scene, map, &desc));
    assert_ok(scene, tsz_tilemap_create(scene, &desc, &map));
    assert_non_null(strstr(text_of(scene), "kept"));
    tsz_scene *again = open_typed(text_of(scene));
    assert_ok(again, tsz_scene_list(again, TSZ_KIND_TILESET, NULL, 0, &count));
    assert_int_equal(count, 1);
    tsz_scene_destroy(again);
    tsz_scene_destroy(scene);
}

static void a_save_replaces_only_scene_files_and_keeps_their_mode(void **state)
{
    (void)state;
    static const char *const others[][2] = {
        {"a.tmx", "<map/>"},
        {"a.csv", "1,2\n"},
        {"tiled.json", "{\"orientation\": \"orthogonal\", \"layers\": [], \"tilesets\": [], \"type\": \"map\"}"},
        {"Map001.json", "{\"tilesetId\": 1, \"width\": 1, \"height\": 1, \"data\": [0]}"},
        {"Tilesets.json", "[null, {\"id\": 1}]"},
        {"tileset.json", "{\"type\": \"tileset\", \"tilewidth\": 16}"},
        {"slot.json", "{\"gold\": 120, \"items\": []}"},
        {"bag.json", "{\"items\": [{\"type\": \"sword\"}, \"rope\"]}"},
        {"design.json", "{\"tsuzura\": 1, \"layers\": []}"},
    };
    tsz_scene *scene = with_desc(2, 0);
    for (size_t i = 0; i < sizeof others / sizeof others[0]; i++) {
        const char *path = write_scratch_file(others[i][0], others[i][1], strlen(others[i][1]));
        assert_fails(scene, tsz_scene_save(scene, path), TSZ_IO_ERROR, "is not overwritten");
        char *kept = read_whole_file(path, NULL);
        assert_string_equal(kept, others[i][1]);
        free(kept);
    }
    struct stat status;
    const char *path = write_scratch_file("scene.json", typed, strlen(typed));
    chmod(path, 0640);
    assert_ok(scene, tsz_scene_save(scene, path));
    char *saved = read_whole_file(path, NULL);
    assert_true(stat(path, &status) == 0 && (status.st_mode & 0777) == 0640);
    assert_string_equal(saved, text_of(scene));
    assert_fails(scene, tsz_scene_save(scene, scratch_path("no/folder.json")), TSZ_IO_ERROR, "cannot write");
    free(saved);
    tsz_scene_destroy(scene);
}

static void a_scene_that_could_not_be_loaded_again_is_not_saved(void **state)
{
    (void)state;
    tsz_scene *scene = open_typed(typed);
    float *xyz = calloc(TSZ_BEAM_POINT_LIMIT, 3 * sizeof *xyz);
    assert_non_null(xyz);
    for (size_t i = 0; i < TSZ_BEAM_POINT_LIMIT; i++) {
        xyz[3 * i] = (float)i;
    }
    assert_ok(scene, tsz_beam_set_path(scene, named(scene, "a"), xyz, TSZ_BEAM_POINT_LIMIT));
    assert_fails(scene, tsz_scene_save(scene, scratch_path("long.json")), TSZ_OVER_LIMIT, "4000000 JSON values");
    assert_int_not_equal(stat(scratch_path("long.json"), &(struct stat){0}), 0);
    free(xyz);
    tsz_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_edit_changes_one_place),
        cmocka_unit_test(a_file_on_one_line_stays_on_it_and_gains_its_version),
        cmocka_unit_test(a_destroyed_item_takes_only_its_own_text),
        cmocka_unit_test(any_edits_to_any_layout_load_back_the_same),
        cmocka_unit_test(a_shared_resource_is_still_shared_after_a_save),
        cmocka_unit_test(a_resource_knows_its_file),
        cmocka_unit_test(a_map_whose_tileset_becomes_shared_still_loads),
        cmocka_unit_test(a_save_replaces_only_scene_files_and_keeps_their_mode),
        cmocka_unit_test(a_scene_that_could_not_be_loaded_again_is_not_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
