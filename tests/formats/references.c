// Image files, and how one file finds another.
#include <fcntl.h>
#include <png.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <jpeglib.h>

#include "support/check.h"

static const char *write_png(const char *name, uint32_t format, const void *samples, const void *palette)
{
    png_image image = {.version = PNG_IMAGE_VERSION, .width = 2, .height = 1, .format = format, .colormap_entries = 2};
    const char *path = write_scratch_file(name, "", 0);
    assert_true(png_image_write_to_file(&image, path, 0, samples, 0, palette));
    return path;
}

static const uint8_t two_pixels[8] = {200, 100, 50, 255, 1, 2, 3, 128};

static void assert_pixels(const char *path, const uint8_t expected[8], int tolerance)
{
    tsz_scene *scene = new_scene();
    tsz_image image;
    const uint8_t *rgba;
    assert_ok(scene, tsz_image_load(scene, path, NULL, &image));
    assert_ok(scene, tsz_image_get_pixels(scene, image, NULL, NULL, &rgba));
    for (int i = 0; i < 8; i++) {
        assert_near(rgba[i], expected[i], tolerance);
    }
    tsz_scene_destroy(scene);
}

static const char *write_jpeg(void)
{
    struct jpeg_compress_struct jpeg;
    struct jpeg_error_mgr errors;
    uint8_t row[6] = {200, 100, 50, 200, 100, 50};
    const char *path = scratch_path("photo.png"); // the content decides, not the name
    FILE *file = fopen(path, "wb");
    jpeg.err = jpeg_std_error(&errors);
    jpeg_create_compress(&jpeg);
    jpeg_stdio_dest(&jpeg, file);
    jpeg.image_width = 2;
    jpeg.image_height = 1;
    jpeg.input_components = 3;
    jpeg.in_color_space = JCS_RGB;
    jpeg_set_defaults(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    jpeg_write_scanlines(&jpeg, (JSAMPROW[]){row}, 1);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    fclose(file);
    return path;
}

static void every_kind_of_image_comes_out_as_rgba(void **state)
{
    (void)state;
    assert_pixels(write_png("a.png", PNG_FORMAT_RGBA, two_pixels, NULL), two_pixels, 0);
    assert_pixels(write_png("b.png", PNG_FORMAT_RGBA_COLORMAP, (uint8_t[]){0, 1}, two_pixels), two_pixels, 0);
    assert_pixels(write_png("c.png", PNG_FORMAT_GA, (uint8_t[]){9, 255, 70, 3}, NULL),
                  (uint8_t[]){9, 9, 9, 255, 70, 70, 70, 3}, 0);
    assert_pixels(write_png("d.png", PNG_FORMAT_LINEAR_Y, (uint16_t[]){0x4040, 0xFFFF}, NULL),
                  (uint8_t[]){64, 64, 64, 255, 255, 255, 255, 255}, 0);
    assert_pixels(write_jpeg(), (uint8_t[]){200, 100, 50, 255, 200, 100, 50, 255}, 3);
}

static void an_image_cut_short_at_any_length_is_an_error(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    for (int jpeg = 0; jpeg < 2; jpeg++) {
        size_t size;
        tsz_image image;
        tsz_load_options options;
        tsz_load_options_init(&options, sizeof options);
        char *data =
            read_whole_file(jpeg ? write_jpeg() : write_png("a.png", PNG_FORMAT_RGBA, two_pixels, NULL), &size);
        options.data = data;
        for (options.size = 0; options.size < size - (jpeg ? 2 : 0); options.size++) { // a JPEG may lack its end marker
            assert_fails(scene, tsz_image_load(scene, "cut", &options, &image), TSZ_BAD_FILE, "cut: ");
        }
        free(data);
    }
    tsz_scene_destroy(scene);
}

static tsz_status load_with_image(tsz_scene *scene, const char *reference, const tsz_load_options *options)
{
    char text[512];
    snprintf(text, sizeof text, "{\"items\": [{\"type\": \"beam\", \"points\": [], \"image\": \"%s\"}]}", reference);
    return tsz_scene_load(scene, write_scratch_file("mod/scenes/scene.json", text, strlen(text)), options, NULL);
}

static uint32_t count_images(tsz_scene *scene)
{
    uint32_t count;
    assert_ok(scene, tsz_scene_list(scene, TSZ_KIND_IMAGE, NULL, 0, &count));
    return count;
}

static void a_windows_path_resolves_and_its_image_goes_with_its_item(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_item beam;
    uint32_t count;
    write_png("mod/Art/Spark.png", PNG_FORMAT_RGBA, two_pixels, NULL);
    assert_ok(scene, load_with_image(scene, "..\\\\art\\\\SPARK.PNG", NULL));
    assert_int_equal(count_images(scene), 1);
    assert_ok(scene, tsz_scene_list(scene, TSZ_KIND_BEAM, &beam, 1, &count));
    assert_ok(scene, tsz_object_destroy(scene, beam));
    assert_int_equal(count_images(scene), 0);
    write_png("mod/scenes/Łąka/e\xcc\x81te\xcc\x81.png", PNG_FORMAT_RGBA, two_pixels, NULL); // as macOS spells it
    assert_ok(scene, load_with_image(scene, "łĄKA/Été.png", NULL));
    assert_fails(scene, load_with_image(scene, "gone.png", NULL), TSZ_NOT_FOUND, "scenes/gone.png: no such file");
    assert_non_null(strstr(tsz_scene_get_error(scene), "scene.json: items[0].image: "));
    tsz_scene_destroy(scene);
}

static void folders_pipes_devices_rings_and_huge_files_are_refused(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    int huge = open(write_scratch_file("mod/scenes/huge.png", "", 0), O_WRONLY);
    assert_int_equal(ftruncate(huge, (128 << 20) + 1), 0);
    close(huge);
    assert_int_equal(mkfifo(scratch_path("mod/scenes/pipe.png"), 0600), 0);
    assert_fails(scene, load_with_image(scene, "../scenes", NULL), TSZ_IO_ERROR, "this is a folder");
    assert_fails(scene, load_with_image(scene, "pipe.png", NULL), TSZ_IO_ERROR, "this is a pipe");
    assert_fails(scene, load_with_image(scene, "/dev/zero", NULL), TSZ_IO_ERROR, "this is a device");
    assert_fails(scene, load_with_image(scene, "scene.json", NULL), TSZ_BAD_FILE, "in a cycle");
    assert_fails(scene, load_with_image(scene, "huge.png", NULL), TSZ_OVER_LIMIT, "limit of 128 MiB");
    static const char *const slow[][2] = {{"a,b", "sheet is larger than the limit of 40 MiB"},
                                          {"\xFF\xFE,", "limit of 40 MiB for UTF-16"}};
    for (size_t i = 0; i < 2; i++) {
        const char *path = write_scratch_file("huge.csv", slow[i][0], 3);
        assert_int_equal(truncate(path, (40 << 20) + 2), 0);
        assert_fails(scene, tsz_scene_load(scene, path, NULL, NULL), TSZ_OVER_LIMIT, slow[i][1]);
    }
    tsz_scene_destroy(scene);
}

static void a_root_folder_confines_references_and_links(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_load_options options;
    char *root = strdup(scratch_path("mod"));
    tsz_load_options_init(&options, sizeof options);
    options.root = root;
    write_png("mod/inside.png", PNG_FORMAT_RGBA, two_pixels, NULL);
    const char *outside = write_png("mod2/outside.png", PNG_FORMAT_RGBA, two_pixels, NULL);
    assert_int_equal(symlink(outside, scratch_path("mod/link.png")), 0);
    assert_fails(scene, load_with_image(scene, outside, &options), TSZ_IO_ERROR, "outside the root folder");
    assert_fails(scene, load_with_image(scene, "../../mod2/outside.png", &options), TSZ_IO_ERROR, "outside the root");
    assert_fails(scene, load_with_image(scene, "../link.png", &options), TSZ_IO_ERROR, "outside the root folder");
    assert_ok(scene, load_with_image(scene, "../inside.png", &options));
    assert_ok(scene, load_with_image(scene, "../link.png", NULL));
    free(root);
    tsz_scene_destroy(scene);
}

typedef struct archive {
    char *png;
    size_t png_size;
    char heard[128];
} archive;

static tsz_status read_archive(void *user, const char *path, const void **data, uint64_t *size)
{
    static const char scene[] = "{\"images\": {\"a\": \"../a.png\", \"b\": \"..\\\\a.png\"}}";
    const archive *files = user;
    bool image = strcmp(path, "a.png") == 0;
    *data = image ? files->png : scene;
    *size = image ? files->png_size : sizeof scene - 1;
    return image || strcmp(path, "levels/one.json") == 0 ? TSZ_OK : TSZ_NOT_FOUND;
}

static void hear(void *user, const char *path)
{
    char *heard = ((archive *)user)->heard;
    snprintf(heard + strlen(heard), 32, "%s;", path);
}

static void the_host_can_supply_and_watch_the_files(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    archive files = {0};
    tsz_handle found;
    files.png = read_whole_file(write_png("a.png", PNG_FORMAT_RGBA, two_pixels, NULL), &files.png_size);
    tsz_load_options options = {.struct_size = sizeof options, .read = read_archive, .notify = hear, .user = &files};
    assert_ok(scene, tsz_scene_load(scene, "./levels/one.json", &options, NULL));
    assert_ok(scene, tsz_scene_find(scene, TSZ_KIND_IMAGE, "a", &found));
    assert_ok(scene, tsz_scene_find(scene, TSZ_KIND_IMAGE, "b", &found));
    assert_fails(scene, tsz_scene_load(scene, "two.json", &options, NULL), TSZ_NOT_FOUND, "two.json: no such file");
    assert_string_equal(files.heard, "levels/one.json;a.png;two.json;");
    free(files.png);
    tsz_scene_destroy(scene);
}

static void a_failed_load_names_every_missing_file_that_it_would_have_read(void **state)
{
    (void)state;
    static const char text[] = "{\"comment\": \"not.png\", \"images\": {\"a\": \"first.png\", \"b\": \"art/b.png\"},"
                               "\"items\": [{\"type\": \"beam\", \"image\": \"art/b.png\"}, // \"nor.png\"\n"
                               "{\"type\": \"tilemap\", \"file\": \"cave.tmx\"}]}";
    tsz_scene *scene = new_scene();
    tsz_load_options options = {.struct_size = sizeof options, .data = text, .size = sizeof text - 1};
    assert_fails(scene, tsz_scene_load(scene, "s.json", &options, NULL), TSZ_NOT_FOUND, "first.png: no such file");
    assert_string_equal(strchr(tsz_scene_get_error(scene), ';'), "; 2 more missing: art/b.png, cave.tmx");
    tsz_scene_destroy(scene);
}

static void assert_image_fails(const void *data, size_t size, tsz_status status, const char *words)
{
    tsz_scene_desc desc;
    tsz_scene_desc_init(&desc, sizeof desc);
    desc.memory_limit = 1 << 20;
    tsz_scene *scene = NULL;
    tsz_image image;
    const tsz_load_options options = {.struct_size = sizeof options, .data = data, .size = size};
    assert_int_equal(tsz_scene_create(&desc, &scene), TSZ_OK);
    assert_fails(scene, tsz_image_load(scene, "image", &options, &image), status, words);
    tsz_scene_destroy(scene);
}

static size_t find_marker(const uint8_t *jpeg, uint8_t marker)
{
    size_t at = 2;
    while (jpeg[at + 1] != marker) {
        at += 2 + ((size_t)jpeg[at + 2] << 8 | jpeg[at + 3]);
    }
    return at;
}

static void a_jpeg_that_asks_for_too_much_is_refused_before_it_is_decoded(void **state)
{
    (void)state;
    static uint8_t jpeg[1 << 16];
    size_t size;
    char *data = read_whole_file(write_jpeg(), &size);
    memcpy(jpeg, data, size);
    free(data);
    const uint8_t cmyk[] = {0xFF, 0xD8, 0xFF, 0xC0, 0, 20,   8, 0,    1,    0, 1, 4, 1, 0x11, 0, 2,  0x11,
                            0,    3,    0x11, 0,    4, 0x11, 0, 0xFF, 0xDA, 0, 8, 1, 1, 0,    0, 63, 0};
    assert_image_fails(cmyk, sizeof cmyk, TSZ_UNSUPPORTED, "CMYK");
    uint8_t *height_and_width = jpeg + find_marker(jpeg, 0xC0) + 5;
    memcpy(height_and_width, (uint8_t[]){0, 1, 0xFF, 0xFF}, 4);
    assert_image_fails(jpeg, size, TSZ_OVER_LIMIT, "65535 x 1 is over the limit of 32768 on a side");
    memcpy(height_and_width, (uint8_t[]){0x40, 0, 0x40, 0}, 4);
    assert_image_fails(jpeg, sizeof jpeg, TSZ_BAD_FILE, "too short for an image of 16384 x 16384");
    size_t start = find_marker(jpeg, 0xDA);
    size_t scan = size - 2 - start;
    for (size_t i = 1; i <= 200; i++) {
        memcpy(jpeg + start + i * scan, jpeg + start, scan);
    }
    assert_image_fails(jpeg, start + 201 * scan, TSZ_OVER_LIMIT, "limit of 200 scans");
    assert_image_fails(jpeg, start + 200 * scan, TSZ_BAD_FILE, "too short");
}

static size_t put_chunk(uint8_t *png, size_t at, const char *name, const uint8_t *data, uint32_t size)
{
    png_save_uint_32(png + at, size);
    memcpy(png + at + 4, name, 4);
    memcpy(png + at + 8, data, size);
    png_save_uint_32(png + at + 8 + size, (uint32_t)crc32(0, png + at + 4, size + 4));
    return at + 12 + size;
}

static void a_png_whose_data_does_not_fit_its_size_is_refused(void **state)
{
    (void)state;
    static const struct {
        uint32_t side;
        tsz_status status;
        const char *words;
    } cases[] = {
        {1, TSZ_BAD_FILE, "more data than its rows"},
        {16384, TSZ_BAD_FILE, "too short for an image of 16384 x 16384"},
        {16385, TSZ_OVER_LIMIT, "268435456 pixels"},
    };
    static uint8_t zeros[100000], stored[101000], png[102000] = "\x89PNG\r\n\x1A\n";
    uLongf length = sizeof stored;
    assert_int_equal(compress2(stored, &length, zeros, sizeof zeros, 0), Z_OK);
    for (size_t i = 0; i < 3; i++) {
        uint8_t header[13] = {[8] = 8, [9] = PNG_COLOR_TYPE_RGBA};
        png_save_uint_32(header, cases[i].side);
        png_save_uint_32(header + 4, cases[i].side);
        size_t size =
            put_chunk(png, put_chunk(png, 8, "IHDR", header, sizeof header), "IDAT", stored, (uint32_t)length);
        assert_image_fails(png, put_chunk(png, size, "IEND", zeros, 0), cases[i].status, cases[i].words);
    }
}

static tsz_status read_endless_designs(void *user, const char *path, const void **data, uint64_t *size)
{
    (void)path;
    ++*(int *)user;
    *data = "{}";
    *size = 2;
    return TSZ_OK;
}

static void a_load_reads_only_so_many_files(void **state)
{
    (void)state;
    enum { LIMIT = 20000 };
    static char text[LIMIT * 20] = "{\"designs\": {";
    size_t length = strlen(text);
    for (int i = 0; i < LIMIT; i++) {
        length +=
            (size_t)snprintf(text + length, sizeof text - length, "\"%d\":\"%d\"%s", i, i, i + 1 < LIMIT ? "," : "}}");
    }
    int files = 1;
    tsz_scene *scene = new_scene();
    const tsz_load_options options = {
        .struct_size = sizeof options, .data = text, .size = length, .read = read_endless_designs, .user = &files};
    assert_fails(scene, tsz_scene_load(scene, "scene.json", &options, NULL), TSZ_OVER_LIMIT, "limit of 20000 files");
    assert_int_equal(files, LIMIT);
    tsz_scene_destroy(scene);
}

static void a_root_folder_confines_every_reader_and_the_hosts_files(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"mod/a.tmx",
         "<map width='1' height='1' tilewidth='1' tileheight='1'><tileset firstgid='1' source='../t'/></map>"},
        {"mod/a.json", "{\"tilesetId\": 1, \"width\": 1, \"height\": 1, \"data\": [0, 0, 0, 0, 0, 0]}"},
        {"mod/a.json", "{\"items\": [{\"type\": \"tilemap\", \"layers\": [{\"file\": \"..\\\\mod2\\\\a.csv\"}]}]}"},
        {"mod/a.json", "{\"designs\": {\"a\": \"/mod/a.json\"}}"},
    };
    tsz_scene *scene = new_scene();
    int files = 0;
    tsz_load_options options = {.struct_size = sizeof options, .read = read_endless_designs, .user = &files};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        options.root = i == 1 ? "mod/maps" : "mod";
        options.data = cases[i][1];
        options.size = strlen(cases[i][1]);
        assert_fails(scene, tsz_scene_load(scene, cases[i][0], &options, NULL), TSZ_IO_ERROR,
                     "outside the root folder");
    }
    assert_int_equal(files, 0);
    tsz_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_image_comes_out_as_rgba),
        cmocka_unit_test(an_image_cut_short_at_any_length_is_an_error),
        cmocka_unit_test(a_windows_path_resolves_and_its_image_goes_with_its_item),
        cmocka_unit_test(folders_pipes_devices_rings_and_huge_files_are_refused),
        cmocka_unit_test(a_root_folder_confines_references_and_links),
        cmocka_unit_test(the_host_can_supply_and_watch_the_files),
        cmocka_unit_test(a_failed_load_names_every_missing_file_that_it_would_have_read),
        cmocka_unit_test(a_jpeg_that_asks_for_too_much_is_refused_before_it_is_decoded),
        cmocka_unit_test(a_png_whose_data_does_not_fit_its_size_is_refused),
        cmocka_unit_test(a_load_reads_only_so_many_files),
        cmocka_unit_test(a_root_folder_confines_every_reader_and_the_hosts_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
