// With no option set, a small file is either drawn in little memory or refused by the load's limit.
#include <png.h>
#include <stdio.h>
#include <string.h>
#include <zlib.h>

#include "support/canvas.h"

enum { MEBIBYTE = 1 << 20, TEXT_CAPACITY = 1 << 16 };

static char text[TEXT_CAPACITY];

// A JSON list's elements, or with an empty `between` any repeated text.
static const char *write_repeated(const char *name, const char *start, const char *middle, const char *between,
                                  int count, const char *end)
{
    size_t length = (size_t)snprintf(text, sizeof text, "%s", start);
    for (int i = 0; i < count; i++) {
        length += (size_t)snprintf(text + length, sizeof text - length, "%s%s", i ? between : "", middle);
        assert_true(length < sizeof text);
    }
    length += (size_t)snprintf(text + length, sizeof text - length, "%s", end);
    return write_scratch_file(name, text, length);
}

// White, and one bit deep, so that the file is tiny beside its pixels.
static void write_png(const char *name, uint32_t side)
{
    static uint8_t row[TSZ_IMAGE_SIDE_LIMIT / 8];
    memset(row, UINT8_MAX, sizeof row);
    FILE *file = fopen(scratch_path(name), "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, side, side, 1, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE, 0, 0);
    png_set_compression_level(png, Z_BEST_SPEED);
    png_write_info(png, info);
    for (uint32_t y = 0; y < side; y++) {
        png_write_row(png, row);
    }
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(file);
}

static uint64_t scene_bytes(tsz_scene *scene)
{
    uint64_t bytes = 0;
    assert_ok(scene, tsz_scene_get_memory(scene, &bytes));
    return bytes;
}

static uint64_t bytes_after_loading(const char *path)
{
    tsz_scene *scene = new_scene();
    assert_ok(scene, tsz_scene_load(scene, path, NULL, NULL));
    uint64_t bytes = scene_bytes(scene);
    tsz_scene_destroy(scene);
    return bytes;
}

// It is drawn close up, and from so far that `extent` units fit.
static void assert_draws_in_256_megabytes(const char *path, double extent)
{
    enum { SIDE = 64 };
    tsz_scene *scene = new_scene();
    assert_ok(scene, tsz_scene_load(scene, path, NULL, NULL));
    canvas canvas = canvas_open(scene, SIDE, SIDE);
    for (int far = 0; far < 2; far++) {
        canvas_look_2d(&canvas, 0, 0, far ? SIDE / (2 * extent) : 1);
        canvas_render(&canvas);
        tsz_renderer_stats stats = canvas_stats(&canvas);
        assert_in_range(scene_bytes(scene) + stats.cpu_bytes + stats.gpu_bytes, 0, 256 * 1000 * 1000);
        assert_true(far || stats.draw_calls > 0);
    }
    canvas_close(&canvas);
    tsz_scene_destroy(scene);
}

// The scene's allocator shows that no large block was asked for first.
static void *refuse_large_blocks(void *user, void *block, size_t old_size, size_t new_size)
{
    (void)user, (void)old_size;
    assert_true(new_size < (size_t)16 * MEBIBYTE);
    if (new_size == 0) {
        free(block);
        return NULL;
    }
    return realloc(block, new_size);
}

static void assert_refused_at_once(const char *path, const char *place)
{
    const tsz_scene_desc desc = {.struct_size = sizeof desc, .reallocate = refuse_large_blocks};
    tsz_scene *scene = NULL;
    assert_int_equal(tsz_scene_create(&desc, &scene), TSZ_OK);
    assert_fails(scene, tsz_scene_load(scene, path, NULL, NULL), TSZ_OVER_LIMIT,
                 "the memory limit of 512 MiB for a load; raise it with the load option memory_limit");
    assert_non_null(strstr(tsz_scene_get_error(scene), place));
    tsz_scene_destroy(scene);
}

static void what_would_pass_the_default_limit_is_refused_before_it_is_allocated(void **state)
{
    (void)state;
    write_png("vast.png", 12000);
    assert_refused_at_once(write_repeated("a.json", "{\"images\": {\"a\": \"vast.png\"}}", "", "", 0, ""), "vast.png");
    assert_refused_at_once(write_repeated("a.tmx", "<map width='8000' height='8000' tilewidth='8' tileheight='8'>",
                                          "<layer><data encoding='base64' compression='zlib'>eJw=</data></layer>", "",
                                          5, "</map>"),
                           "a.tmx:1");
}

static void the_option_or_the_scenes_own_limit_replaces_the_default(void **state)
{
    (void)state;
    write_png("four.png", 1024);
    const char *path = write_repeated("a.json", "{\"images\": {\"a\": \"four.png\"}}", "", "", 0, "");
    tsz_scene *scene = new_scene();
    tsz_load_options options = {.struct_size = sizeof options, .memory_limit = (uint64_t)4 * MEBIBYTE};
    assert_fails(scene, tsz_scene_load(scene, path, &options, NULL), TSZ_OVER_LIMIT, "memory limit of 4 MiB");
    // It counts what the load adds, and not what the scene holds already.
    options.memory_limit = (uint64_t)5 * MEBIBYTE;
    tsz_image image;
    for (int i = 0; i < 3; i++) {
        assert_ok(scene, tsz_image_load(scene, scratch_path("four.png"), &options, &image));
    }
    tsz_scene_destroy(scene);

    // The layers are empty, but only after the limit has let them pass is that found out.
    path = write_repeated("a.tmx", "<map width='8000' height='8000' tilewidth='8' tileheight='8'>",
                          "<layer><data encoding='csv'/></layer>", "", 5, "</map>");
    for (int in_scene = 0; in_scene < 2; in_scene++) {
        const tsz_scene_desc desc = {.struct_size = sizeof desc, .memory_limit = in_scene ? UINT32_MAX : 0};
        options.memory_limit = in_scene ? 0 : UINT64_MAX;
        assert_int_equal(tsz_scene_create(&desc, &scene), TSZ_OK);
        assert_fails(scene, tsz_scene_load(scene, path, &options, NULL), TSZ_BAD_FILE, "holds 0 cells");
        tsz_scene_destroy(scene);
    }
}

static void a_file_named_twice_is_stored_once(void **state)
{
    enum { SIDE = 512 };
    (void)state;
    write_png("four.png", 1024);
    const char *path = write_repeated(
        "a.json", "{\"images\": {\"a\": \"four.png\", \"b\": \"./four.png\", \"c\": \"FOUR.png\"}}", "", "", 0, "");
    assert_in_range(bytes_after_loading(path), 4 * MEBIBYTE, 4.1 * MEBIBYTE);

    FILE *file = fopen(scratch_path("map.tmx"), "w");
    fprintf(file,
            "<map width='%d' height='%d' tilewidth='512' tileheight='512'><tileset firstgid='1' tilewidth='512' "
            "tileheight='512'><image source='four.png' trans='ffffff'/></tileset><layer><data encoding='csv'>",
            SIDE, SIDE);
    for (int i = 0; i < SIDE * SIDE; i++) {
        fprintf(file, "%d,", 1 + i % 3);
    }
    fputs("</data></layer></map>", file);
    fclose(file);
    static const char item[] = "{\"type\": \"tilemap\", \"file\": \"map.tmx\"}";
    const uint64_t once = bytes_after_loading(write_repeated("a.json", "{\"items\": [", item, ",", 1, "]}"));
    tsz_scene *scene = new_scene();
    assert_ok(scene, tsz_scene_load(scene, write_repeated("a.json", "{\"items\": [", item, ",", 3, "]}"), NULL, NULL));
    assert_in_range(scene_bytes(scene), once, once + SIDE * SIDE / 2); // a copy of the cells would be four times that

    tsz_tilemap maps[3];
    uint32_t count;
    assert_ok(scene, tsz_scene_list(scene, TSZ_KIND_TILEMAP, maps, 3, &count));
    assert_ok(scene, tsz_tilemap_set_cell(scene, maps[1], 0, 1, 0, 4));
    for (int i = 0; i < 3; i++) {
        tsz_cell cell;
        assert_ok(scene, tsz_tilemap_get_cell(scene, maps[i], 0, 1, 0, &cell));
        assert_int_equal(cell, i == 1 ? 4 : 2);
    }
    tsz_scene_destroy(scene);
}

static void details_all_over_vast_shapes_take_little(void **state)
{
    (void)state;
    assert_draws_in_256_megabytes(
        write_repeated(
            "a.json", "{\"designs\": {\"d\": {\"layers\": [{}], \"details\": [{\"density\": 2}]}}, \"items\": [",
            "{\"type\": \"shape\", \"design\": \"d\", \"outlines\": [[[-3000, -3000], [3000, -3000], [0, 3000]]]}", ",",
            40, "]}"),
        3000);
}

static void vast_layers_of_one_tile_take_little(void **state)
{
    (void)state;
    write_png("tile.png", 16);
    assert_draws_in_256_megabytes(
        write_repeated(
            "a.json", "{\"items\": [",
            "{\"type\": \"tilemap\", \"size\": [8000, 8000], \"terrains\": {\"a\": {\"image\": \"tile.png\"}}, "
            "\"layers\": [{\"fill\": \"a\"}, {\"fill\": \"a\"}, {\"fill\": \"a\"}, {\"fill\": \"a\"}]}",
            ",", 2, "]}"),
        8000 * 16);
}

static void a_few_cells_far_apart_take_little(void **state)
{
    (void)state;
    write_png("tile.png", 16);
    assert_draws_in_256_megabytes(
        write_repeated("a.tmx",
                       "<map infinite='1' tilewidth='16' tileheight='16'><tileset firstgid='1' tilewidth='16' "
                       "tileheight='16'><image source='tile.png'/></tileset>",
                       "<layer><data encoding='csv'><chunk x='0' y='0' width='1' height='1'>1</chunk>"
                       "<chunk x='7999' y='7999' width='1' height='1'>1</chunk></data></layer>",
                       "", 6, "</map>"),
        8000 * 16);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_would_pass_the_default_limit_is_refused_before_it_is_allocated),
        cmocka_unit_test(the_option_or_the_scenes_own_limit_replaces_the_default),
        cmocka_unit_test(a_file_named_twice_is_stored_once),
        cmocka_unit_test(details_all_over_vast_shapes_take_little),
        cmocka_unit_test(vast_layers_of_one_tile_take_little),
        cmocka_unit_test(a_few_cells_far_apart_take_little),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
