// Picture files of every kind, as Pillow writes them: 6 x 4 texels whose red and green are 40 times their x and y.
#include "import/maps.h"

static const struct {
    const char *name;
    int tolerance;
    size_t spare_bytes; // at its end, which hold no texels
} pictures[] = {{"ramp.bmp", 0, 2},  {"ramp-palette.bmp", 0, 2},     {"ramp.gif", 0, 1},
                {"ramp.tga", 0, 26}, {"ramp-packed.tga", 0, 26},     {"ramp.webp", 0, 0},
                {"ramp.jpg", 12, 2}, {"ramp-progressive.jpg", 12, 2}};

static void assert_ramp(tsz_scene *scene, tsz_image image, int tolerance)
{
    uint32_t size[2];
    const uint8_t *rgba;
    assert_ok(scene, tsz_image_get_pixels(scene, image, &size[0], &size[1], &rgba));
    assert_true(size[0] == 6 && size[1] == 4);
    for (int y = 0; y < 4; y++) {
        for (int x = 0; x < 6; x++, rgba += 4) {
            assert_near(rgba[0], 40 * x, tolerance);
            assert_near(rgba[1], 40 * y, tolerance);
            assert_int_equal(rgba[3], 255);
        }
    }
}

static char *read_picture(size_t index, size_t *size)
{
    char path[256];
    snprintf(path, sizeof path, "tests/fuzz/corpus/image/%s", pictures[index].name);
    return read_whole_file(source_path(path), size);
}

static void a_picture_is_read_whole_or_refused_wherever_it_is_cut(void **state)
{
    tsz_scene *scene = *state;
    for (size_t i = 0; i < sizeof pictures / sizeof *pictures; i++) {
        size_t size;
        char *data = read_picture(i, &size);
        for (size_t length = 0; length <= size; length++) {
            const tsz_load_options options = {.struct_size = sizeof options, .data = data, .size = length};
            tsz_image image;
            const tsz_status status = tsz_image_load(scene, pictures[i].name, &options, &image);
            if (status == TSZ_OK || length + pictures[i].spare_bytes >= size) {
                assert_ok(scene, status);
                assert_ramp(scene, image, pictures[i].tolerance);
            } else {
                assert_fails(scene, status, TSZ_BAD_FILE, pictures[i].name);
            }
        }
        free(data);
    }
}

static void each_allocation_may_fail(void **state)
{
    (void)state;
    for (size_t i = 0; i < sizeof pictures / sizeof *pictures; i++) {
        size_t size;
        char *data = read_picture(i, &size);
        const tsz_load_options options = {.struct_size = sizeof options, .data = data, .size = size};
        tsz_status status = TSZ_OUT_OF_MEMORY;
        for (long turn = 1; status == TSZ_OUT_OF_MEMORY; turn++) {
            watched_memory memory = {0};
            tsz_scene *scene = new_watched_scene(&memory);
            tsz_image image;
            memory.fail_at = memory.allocations + turn;
            status = tsz_image_load(scene, "picture", &options, &image);
            tsz_scene_destroy(scene);
            assert_int_equal(memory.live_blocks, 0);
        }
        assert_int_equal(status, TSZ_OK);
        free(data);
    }
}

static void a_header_that_asks_for_too_much_is_refused(void **state)
{
    static const uint8_t huge[19] = {0, 0, 2, [12] = 0xFF, 0xFF, 0xFF, 0xFF, 32};
    static const uint8_t large[19] = {0, 0, 2, [12] = 0, 0x20, 0, 0x20, 32};
    tsz_load_options options = {.struct_size = sizeof options, .data = huge, .size = sizeof huge};
    tsz_image image;
    assert_fails(*state, tsz_image_load(*state, "a.tga", &options, &image), TSZ_OVER_LIMIT, "65535 x 65535");
    options.data = large;
    assert_fails(*state, tsz_image_load(*state, "a.tga", &options, &image), TSZ_BAD_FILE, "too short");
}

static void a_scene_file_gives_any_image_a_colour_key(void **state)
{
    tsz_scene *scene = *state;
    size_t size;
    char *data = read_picture(0, &size);
    write_scratch_file("ramp.bmp", data, size);
    free(data);
    tsz_tilemap map;
    assert_ok(
        scene,
        try_load(scene, &map, "keyed.json",
                 "{\"items\": [{\"type\": \"tilemap\", \"size\": [1, 1], \"tile_size\": 2, \"tiles\": ["
                 "{\"image\": \"ramp.bmp\"}, {\"image\": {\"file\": \"ramp.bmp\", \"color_key\": \"#280000\"}}]}]}"));
    assert_ramp(scene, tile_of(scene, map, 1).image, 0);
    uint32_t sides[2];
    const uint8_t *rgba;
    assert_ok(scene, tsz_image_get_pixels(scene, tile_of(scene, map, 2).image, &sides[0], &sides[1], &rgba));
    assert_true(rgba[3] == 255 && rgba[7] == 0 && rgba[11] == 255);
    write_text("saves/keyed.json", "{}");
    save_cleanly(scene, "saves/keyed.json");
    char *text = read_whole_file(scratch_path("saves/keyed.json"), NULL);
    assert_non_null(strstr(text, "{\"file\": \"../ramp.bmp\", \"color_key\": \"#280000\"}"));
    free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_picture_is_read_whole_or_refused_wherever_it_is_cut),
        SCENE_TEST(each_allocation_may_fail),
        SCENE_TEST(a_header_that_asks_for_too_much_is_refused),
        SCENE_TEST(a_scene_file_gives_any_image_a_colour_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
