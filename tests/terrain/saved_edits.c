// Edits in scene files, and the file beside the scene that holds them.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/owner.h"
#include "fixture.h"

enum { LAYERS = TSZ_TERRAIN_LAYER_LIMIT, NAME_CAPACITY = 128 };

static fixture open_default(void)
{
    tsz_terrain_desc desc;
    tsz_terrain_desc_init(&desc, sizeof desc);
    return fixture_open(&desc);
}

static void dab(const fixture *world, uint32_t action, double radius, double x, double z)
{
    tsz_terrain_brush brush;
    tsz_terrain_brush_init(&brush, sizeof brush);
    brush.action = action;
    brush.radius = radius;
    brush.height = 3.5;
    brush.layer = 3;
    assert_ok(world->scene, tsz_terrain_apply_brush(world->scene, world->terrain, &brush, (double[]){x, 0, z}, 1));
}

static void edit_in_every_way(const fixture *world)
{
    set_flat_chunk(world, -1, 0, 0.1f);
    dab(world, TSZ_TERRAIN_BRUSH_LOWER, 9, 0, 0);
    dab(world, TSZ_TERRAIN_BRUSH_PAINT, 12, 5, -3);
    dab(world, TSZ_TERRAIN_BRUSH_CUT, 4, -7, 2);
}

// Saves as `name`, and gives the name of the file of edits, or "".
static void save(const fixture *world, const char *name, char edits[NAME_CAPACITY])
{
    assert_ok(world->scene, tsz_scene_save(world->scene, scratch_path(name)));
    const char *warnings;
    assert_ok(world->scene, tsz_scene_get_warnings(world->scene, &warnings));
    assert_string_equal(warnings, "");
    char *text = read_whole_file(scratch_path(name), NULL);
    const char *key = strstr(text, "\"edits\": \"");
    key = key ? key + strlen("\"edits\": \"") : "";
    snprintf(edits, NAME_CAPACITY, "%.*s", (int)strcspn(key, "\""), key);
    free(text);
}

static size_t size_of(const char *name)
{
    size_t size;
    free(read_whole_file(scratch_path(name), &size));
    return size;
}

static bool exists(const char *name)
{
    FILE *file = fopen(scratch_path(name), "rb");
    return file && fclose(file) == 0;
}

static fixture load(const char *name)
{
    fixture world = {.scene = new_scene(), .desc = {.struct_size = sizeof world.desc}};
    assert_ok(world.scene, tsz_scene_load(world.scene, scratch_path(name), NULL, &world.terrain));
    assert_ok(world.scene, tsz_terrain_get_desc(world.scene, world.terrain, &world.desc));
    return world;
}

static void assert_same_land(const fixture *first, const fixture *second, int64_t corner, uint32_t side)
{
    const size_t size = (size_t)side * (sizeof(float) + LAYERS + 1);
    float *rows[2] = {calloc(size, 1), calloc(size, 1)};
    assert_true(rows[0] && rows[1]);
    for (int64_t z = corner; z < corner + side; z += 1 + side / 200) {
        for (int i = 0; i < 2; i++) {
            tsz_scene *scene = i ? second->scene : first->scene;
            tsz_terrain land = i ? second->terrain : first->terrain;
            uint8_t *paint = (uint8_t *)(rows[i] + side);
            assert_ok(scene, tsz_terrain_get_vertex_heights(scene, land, corner, z, side, 1, rows[i]));
            assert_ok(scene, tsz_terrain_get_vertex_paint(scene, land, corner, z, side, 1, paint));
            assert_ok(scene,
                      tsz_terrain_get_cell_holes(scene, land, corner, z, side, 1, paint + (size_t)side * LAYERS));
        }
        assert_true(memcmp((const char *)rows[0], (const char *)rows[1], size) == 0);
    }
    free(rows[0]);
    free(rows[1]);
}

static void edits_come_back_bit_for_bit_from_a_save_and_from_text(void **state)
{
    (void)state;
    fixture made = fixture_open(NULL);
    char edits[NAME_CAPACITY];
    edit_in_every_way(&made);
    dab(&made, TSZ_TERRAIN_BRUSH_RAISE, 5, -9e9, 9e9);
    save(&made, "every.json", edits);
    const char *text;
    assert_ok(made.scene, tsz_scene_get_text(made.scene, scratch_path("text.json"), &text));
    write_scratch_file("text.json", text, strlen(text));
    for (int i = 0; i < 2; i++) {
        fixture read = load(i ? "text.json" : "every.json");
        assert_same_land(&made, &read, -20, 40);
        assert_near(height_at(&read, -9e9, 9e9), height_at(&made, -9e9, 9e9), 0);
        int64_t chunk[2];
        uint32_t count;
        assert_ok(read.scene, tsz_terrain_list_supplied_chunks(read.scene, read.terrain, chunk, 1, &count));
        assert_true(count == 1 && chunk[0] == -1 && chunk[1] == 0);
        tsz_scene_destroy(read.scene);
    }
    tsz_scene_destroy(made.scene);
}

static void a_save_keeps_one_file_of_edits_for_as_long_as_there_are_any(void **state)
{
    (void)state;
    static const char typed[] = "{\"items\": [\n  // the quarry\n  {\"type\": \"terrain\", \"seed\": 3}\n]}\n";
    write_scratch_file("quarry.json", typed, strlen(typed));
    char names[4][NAME_CAPACITY];
    for (int round = 0; round < 4; round++) {
        fixture world = load("quarry.json");
        if (round == 3) {
            assert_ok(world.scene, tsz_object_set_json(world.scene, world.terrain, "", "{\"edits\": false}", NULL));
        } else if (round != 1) {
            dab(&world, TSZ_TERRAIN_BRUSH_LOWER, 9, 0, 0);
        }
        save(&world, "quarry.json", names[round]);
        assert_true(round == 3 ? !*names[round] : exists(names[round]));
        tsz_scene_destroy(world.scene);
    }
    assert_string_equal(names[0], names[1]);
    assert_false(exists(names[1]) || exists(names[2]));
    char *text = read_whole_file(scratch_path("quarry.json"), NULL);
    assert_non_null(strstr(text, "// the quarry"));
    free(text);
}

static void a_crater_takes_a_kilobyte_or_two_however_it_was_dug(void **state)
{
    (void)state;
    fixture dug = open_default();
    fixture supplied = open_default();
    dab(&dug, TSZ_TERRAIN_BRUSH_LOWER, 8, 64, 64);
    for (int i = 0; i < 4; i++) {
        float *heights = chunk_heights(&dug, i % 2, i / 2);
        assert_ok(supplied.scene,
                  tsz_terrain_set_chunk_heights(supplied.scene, supplied.terrain, i % 2, i / 2, heights, 65 * 65));
        free(heights);
    }
    for (int i = 0; i < 2; i++) {
        char edits[NAME_CAPACITY];
        save(i ? &supplied : &dug, "crater.json", edits);
        assert_in_range(size_of("crater.json") + size_of(edits), 500, 2500);
        fixture read = load("crater.json");
        assert_same_land(&dug, &read, 0, 129);
        tsz_scene_destroy(read.scene);
    }
    tsz_scene_destroy(dug.scene);
    tsz_scene_destroy(supplied.scene);
}

static void ten_square_kilometres_save_and_load_with_no_options(void **state)
{
    (void)state;
    fixture made = open_default();
    char edits[NAME_CAPACITY];
    made.desc.view_distance = 64; // so that only the edits can pass the limit below
    fixture_apply(&made);
    dab(&made, TSZ_TERRAIN_BRUSH_LOWER, 1790, 0, 0);
    save(&made, "province.json", edits);
    assert_in_range(size_of(edits), 10000000, 35000000);
    fixture read = load("province.json");
    assert_same_land(&made, &read, -1800, 3600);
    tsz_scene_destroy(read.scene);

    tsz_load_options options = {.struct_size = sizeof options, .memory_limit = 30 << 20};
    assert_fails(made.scene, tsz_scene_load(made.scene, scratch_path("province.json"), &options, NULL), TSZ_OVER_LIMIT,
                 "memory_limit");
    tsz_scene_destroy(made.scene);
}

static void chunks_that_a_file_lists_stay_listed_under_new_edits(void **state)
{
    (void)state;
    static const char typed[] =
        "{\"tsuzura\": 1, \"items\": [{\"type\": \"terrain\", \"chunk_size\": 64, \"resolution\": "
        "2, \"chunks\": [{\"at\": [0, 0], \"heights\": [[5,5,5], [5,9,5], [5,5,5]]}]}]}";
    write_scratch_file("listed.json", typed, strlen(typed));
    fixture world = load("listed.json");
    char edits[NAME_CAPACITY];
    save(&world, "listed.json", edits);
    assert_string_equal(edits, "");
    dab(&world, TSZ_TERRAIN_BRUSH_RAISE, 9, 32, 32);
    set_flat_chunk(&world, 4, 0, 2);
    save(&world, "listed.json", edits);
    char *text = read_whole_file(scratch_path("listed.json"), NULL);
    assert_non_null(strstr(text, "[[5,5,5], [5,9,5], [5,5,5]]}]"));
    free(text);
    fixture read = load("listed.json");
    assert_true(height_at(&read, 32, 32) == 12.5 && height_at(&read, 0, 32) == 5 && height_at(&read, 280, 9) == 2);
    tsz_scene_destroy(read.scene);
    tsz_scene_destroy(world.scene);
}

// Python's struct and zlib made this from the manual's account of the format, which no release may stop reading.
static void the_format_is_the_one_that_the_manual_gives(void **state)
{
    (void)state;
    static const char text[] =
        "{\"items\": [{\"type\": \"terrain\", \"height\": 0, \"chunk_size\": 1, \"resolution\": 1, "
        "\"view_distance\": 4, \"edits\": \"data:application/octet-stream;base64,"
        "VFNaRURJVFMBAAAAAQAAAAAAAAABAAAAJgAAAHja+/8fApgYIOA/AwZgxCI2bMGo/zGA4v2R7X/H/SPI"
        "/wD5HQ/3AQAAAAEAAAAfAAAAeNpjZBgFKOCExWgYjIJRMApGwUgE5idHtPcBDZcCAgIAAAABAAAAEQAA"
        "AHjaY2BAB4z/GUYwAAD+EQEBAwAAAAEAAAAaAAAAeNpjZ4AAdij9n/E/BDfWM/w/aM8AAErECAsAAAAA"
        "AAAAAAAAAAA="
        "\"}]}";
    fixture world = {.scene = new_scene()};
    assert_ok(world.scene, load_text(world.scene, text, &world.terrain));
    assert_true(height_at(&world, -16 + 3, 32 + 1) == 2.5 && height_at(&world, -16 + 4, 32 + 1) == 0);
    assert_true(isnan(height_at(&world, 2.5, 0.5)) && height_at(&world, 3.5, 0.5) == 0);
    assert_true(height_at(&world, 8, 7) == -4 && height_at(&world, 7, 8) == 0);
    uint8_t paint[LAYERS];
    assert_ok(world.scene, tsz_terrain_get_vertex_paint(world.scene, world.terrain, 17, 0, 1, 1, paint));
    assert_memory_equal(paint, ((uint8_t[]){0, 200, 0, 0, 0, 0, 0, 55}), LAYERS);
    tsz_scene_destroy(world.scene);
}

static tsz_status replace_edits(const fixture *world, const char *bytes, size_t size)
{
    char json[512];
    snprintf(json, sizeof json, "{\"edits\": \"%s\"}", write_scratch_file("other.bin", bytes, size));
    const tsz_load_options options = {.struct_size = sizeof options, .root = "/"};
    return tsz_object_set_json(world->scene, world->terrain, "", json, &options);
}

static void a_damaged_file_is_named_and_costs_none_of_the_old_edits(void **state)
{
    (void)state;
    fixture made = fixture_open(NULL);
    fixture world = fixture_open(NULL);
    char edits[NAME_CAPACITY];
    edit_in_every_way(&made);
    save(&made, "damaged.json", edits);
    size_t size;
    char *bytes = read_whole_file(scratch_path(edits), &size);
    dab(&world, TSZ_TERRAIN_BRUSH_FLATTEN, 9, 50, 50);
    for (size_t length = 0; length < size; length++) {
        assert_fails(world.scene, replace_edits(&world, bytes, length), TSZ_BAD_FILE,
                     "other.bin: the file is cut short");
    }
    // The last 12 bytes end the file, and only their count means anything.
    size_t refused = 0;
    for (size_t at = 0; at + 12 < size; at++) {
        bytes[at] ^= 0x04;
        tsz_status status = replace_edits(&world, bytes, size);
        bytes[at] ^= 0x04;
        refused += status != TSZ_OK;
        if (status == TSZ_OK) { // a bit that deflate does not use
            assert_same_land(&made, &world, -20, 40);
            dab(&world, TSZ_TERRAIN_BRUSH_FLATTEN, 9, 50, 50);
        }
        assert_true(status == TSZ_OK || strstr(tsz_scene_get_error(world.scene), "other.bin: "));
        assert_near(height_at(&world, 50, 50), 0, 0);
    }
    assert_true(refused > size - 40);
    assert_ok(world.scene, replace_edits(&world, bytes, size));
    assert_same_land(&made, &world, -40, 80);

    fixture finer = open_default();
    assert_fails(finer.scene, replace_edits(&finer, bytes, size), TSZ_BAD_FILE, "resolution 8, but the terrain has 64");
    free(bytes);
    tsz_scene_destroy(finer.scene);
    tsz_scene_destroy(world.scene);
    tsz_scene_destroy(made.scene);
}

static void any_allocation_of_a_save_or_a_load_may_fail(void **state)
{
    (void)state;
    watched_memory watched = {0};
    fixture world = {.scene = new_watched_scene(&watched), .desc = small_desc()};
    assert_ok(world.scene, tsz_terrain_create(world.scene, &world.desc, &world.terrain));
    assert_ok(world.scene, tsz_terrain_set_heightmap_samples(world.scene, world.terrain, 3, 2, (float[6]){0.5f, 1}));
    edit_in_every_way(&world);
    fixture read = world;
    for (int loads = 0; loads < 2; loads++) {
        long failures = 0;
        for (tsz_status status = TSZ_OUT_OF_MEMORY; status != TSZ_OK; failures++) {
            assert_int_equal(status, TSZ_OUT_OF_MEMORY);
            watched.fail_at = watched.allocations + failures + 1;
            status = loads ? tsz_scene_load(world.scene, scratch_path("starved.json"), NULL, &read.terrain)
                           : tsz_scene_save(world.scene, scratch_path("starved.json"));
            watched.fail_at = 0;
        }
        assert_true(failures > 20);
    }
    assert_true(read.terrain != world.terrain);
    assert_same_land(&world, &read, -20, 40);
    tsz_scene_destroy(world.scene);
    assert_int_equal(watched.live_blocks, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edits_come_back_bit_for_bit_from_a_save_and_from_text),
        cmocka_unit_test(a_save_keeps_one_file_of_edits_for_as_long_as_there_are_any),
        cmocka_unit_test(a_crater_takes_a_kilobyte_or_two_however_it_was_dug),
        cmocka_unit_test(ten_square_kilometres_save_and_load_with_no_options),
        cmocka_unit_test(chunks_that_a_file_lists_stay_listed_under_new_edits),
        cmocka_unit_test(the_format_is_the_one_that_the_manual_gives),
        cmocka_unit_test(a_damaged_file_is_named_and_costs_none_of_the_old_edits),
        cmocka_unit_test(any_allocation_of_a_save_or_a_load_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
