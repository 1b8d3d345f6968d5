// Image files, and how one file finds another.
#include <fcntl.h>
#include <png.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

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
        for (options.size = 0; options.size < size; options.size++) {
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
    assert_fails(scene, load_with_image(scene, "gone.png", NULL), TSZ_NOT_FOUND, "scenes/gone.png: no such file");
    assert_non_null(strstr(tsz_scene_get_error(scene), "scene.json: items[0].image: "));
    tsz_scene_destroy(scene);
}

static void folders_pipes_devices_rings_and_huge_files_are_refused(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    int huge = open(write_scratch_file("mod/scenes/huge.png", "", 0), O_WRONLY);
    assert_int_equal(ftruncate(huge, 300 << 20), 0);
    close(huge);
    assert_int_equal(mkfifo(scratch_path("mod/scenes/pipe.png"), 0600), 0);
    assert_fails(scene, load_with_image(scene, "../scenes", NULL), TSZ_IO_ERROR, "this is a folder");
    assert_fails(scene, load_with_image(scene, "pipe.png", NULL), TSZ_IO_ERROR, "this is a pipe");
    assert_fails(scene, load_with_image(scene, "/dev/zero", NULL), TSZ_IO_ERROR, "this is a device");
    assert_fails(scene, load_with_image(scene, "scene.json", NULL), TSZ_BAD_FILE, "in a ring");
    assert_fails(scene, load_with_image(scene, "huge.png", NULL), TSZ_OVER_LIMIT, "limit of 256 MiB");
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
    assert_string_equal(files.heard, "levels/one.json;a.png;a.png;two.json;");
    free(files.png);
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
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
