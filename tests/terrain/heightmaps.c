// Heightmaps: where they lie, how they meet the noise, and their files.
#include <math.h>
#include <png.h>
#include <stdio.h>
#include <string.h>

#include "base/owner.h"
#include "common/picture.h"
#include "fixture.h"

enum { COLUMNS = 7, ROWS = 5, COUNT = COLUMNS * ROWS };
#define PLACE "\"at\": [-12, 6], \"spacing\": 6, \"heights\": [-20, 90], \"blend\": 30"

static uint16_t sample_at(int column, int row)
{
    return (uint16_t)(9000 * column + 701 * row * row + 53 * (column * row % 3));
}

// As PLACE has it.
static double expected_height(double x, double z)
{
    const int column = (int)fmin((x + 12) / 6, COLUMNS - 2);
    const int row = (int)fmin((z - 6) / 6, ROWS - 2);
    const double u = (x + 12) / 6 - column;
    const double v = (z - 6) / 6 - row;
    const double value = (1 - v) * ((1 - u) * sample_at(column, row) + u * sample_at(column + 1, row)) +
                         v * ((1 - u) * sample_at(column, row + 1) + u * sample_at(column + 1, row + 1));
    return -20 + 110 * value / 65535;
}

static void assert_follows_the_samples(const fixture *world, double tolerance)
{
    for (int z = 6; z <= 30; z += 2) {
        for (int x = -12; x <= 24; x += 2) {
            float height;
            assert_ok(world->scene,
                      tsz_terrain_get_vertex_heights(world->scene, world->terrain, x / 2, z / 2, 1, 1, &height));
            assert_near(height, expected_height(x, z), tolerance);
        }
    }
}

static const char *write_raw(const char *name, bool big_endian)
{
    uint8_t bytes[COUNT][2];
    for (int i = 0; i < COUNT; i++) {
        bytes[i][big_endian] = (uint8_t)sample_at(i % COLUMNS, i / COLUMNS);
        bytes[i][!big_endian] = (uint8_t)(sample_at(i % COLUMNS, i / COLUMNS) >> 8);
    }
    return write_scratch_file(name, bytes, sizeof bytes);
}

// With a gamma, as image editors write one, which must not bend the heights.
static const char *write_png(const char *name, int depth, int color_type, int interlace)
{
    FILE *file = fopen(scratch_path(name), "wb");
    assert_non_null(file);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, COLUMNS, ROWS, depth, color_type, interlace, PNG_COMPRESSION_TYPE_BASE,
                 PNG_FILTER_TYPE_BASE);
    png_set_gAMA(png, info, 0.45455);
    png_color palette[256];
    for (int i = 0; i < 256; i++) {
        palette[i] = (png_color){(png_byte)(255 - i), (png_byte)(255 - i), (png_byte)(255 - i)};
    }
    if (color_type == PNG_COLOR_TYPE_PALETTE) {
        png_set_PLTE(png, info, palette, 256);
    }
    png_write_info(png, info);
    const int size = png_get_channels(png, info) * depth / 8;
    uint8_t bytes[ROWS][COLUMNS * 8];
    png_bytep rows[ROWS];
    for (int row = 0; row < ROWS; row++) {
        rows[row] = bytes[row];
        for (int at = 0; at < COLUMNS * size; at++) {
            const int value = sample_at(at / size, row);
            const int byte = depth == 8 ? (value + 128) / 257 : at % 2 ? value : value >> 8;
            bytes[row][at] = (uint8_t)(color_type == PNG_COLOR_TYPE_PALETTE ? 255 - byte : byte);
        }
    }
    png_write_image(png, rows);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(file);
    return scratch_path(name);
}

// Over the land of small_desc.
static fixture load(const char *keys, tsz_status expected, const char *words)
{
    char text[1024];
    snprintf(text, sizeof text,
             "{\"tsuzura\": 2, \"items\": [{\"type\": \"terrain\", \"seed\": 7, \"height\": 20, \"wavelength\": 60, "
             "\"octaves\": 4, \"chunk_size\": 16, \"resolution\": 8, \"view_distance\": 48, \"heightmap\": {%s}}]}",
             keys);
    fixture world = {.scene = new_scene(), .desc = small_desc()};
    assert_fails(world.scene, load_text(world.scene, text, &world.terrain), expected, words);
    return world;
}

static const char *warnings_of(const fixture *world)
{
    const char *text;
    assert_ok(world->scene, tsz_scene_get_warnings(world->scene, &text));
    return text;
}

static void every_kind_of_file_gives_the_same_heights(void **state)
{
    (void)state;
    static const int types[] = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA, PNG_COLOR_TYPE_RGB,
                                PNG_COLOR_TYPE_RGB_ALPHA, PNG_COLOR_TYPE_PALETTE};
    const double eight_bits = 0.5 * 110 / 255;
    for (size_t i = 0; i < 4 * COUNT_OF(types); i++) {
        const int depth = i % 2 && types[i / 4] != PNG_COLOR_TYPE_PALETTE ? 16 : 8;
        write_png("hills.png", depth, types[i / 4], i / 2 % 2 ? PNG_INTERLACE_ADAM7 : PNG_INTERLACE_NONE);
        fixture world = load("\"file\": \"hills.png\", " PLACE, TSZ_OK, "");
        assert_follows_the_samples(&world, depth == 16 ? 1e-5 : eight_bits);
        assert_string_equal(warnings_of(&world), "");
        tsz_scene_destroy(world.scene);
    }
    write_raw("Hills.R16", false);
    fixture world = load("\"file\": \"hills.r16\", \"columns\": 7, " PLACE, TSZ_OK, "");
    assert_follows_the_samples(&world, 1e-5);
    assert_string_equal(warnings_of(&world), "");

    uint8_t tga[18 + COUNT] = {[2] = 3, [12] = COLUMNS, [14] = ROWS, [16] = 8, [17] = 0x20};
    for (int i = 0; i < COUNT; i++) {
        tga[18 + i] = (uint8_t)((sample_at(i % COLUMNS, i / COLUMNS) + 128) / 257);
    }
    assert_ok(world.scene, tsz_terrain_load_heightmap(world.scene, world.terrain,
                                                      write_scratch_file("hills.tga", tga, sizeof tga), 0, NULL));
    assert_follows_the_samples(&world, eight_bits);
    tsz_scene_destroy(world.scene);
}

static void the_land_returns_to_the_noise_within_the_blend_and_has_no_step(void **state)
{
    (void)state;
    write_png("hills.png", 16, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE);
    fixture world = load("\"file\": \"hills.png\", " PLACE, TSZ_OK, "");
    fixture plain = fixture_open(NULL);
    for (int loaded = 0; loaded < 2; loaded++) {
        for (int z = -40; z <= 76; z += 2) {
            for (int x = -58; x <= 70; x += 2) {
                const double distance = hypot(fmax(0, fmax(-12 - x, x - 24)), fmax(0, fmax(6 - z, z - 30)));
                const double height = height_at(&world, x, z);
                assert_true(distance < 30 || height == height_at(&plain, x, z));
                assert_true(distance <= 20 || fabs(height - height_at(&plain, x, z)) < 30);
                assert_near(height_at(&world, x + 2, z), height, 12);
                assert_near(height_at(&world, x, z + 2), height, 12);
                if (distance == 2) { // 1.3% of the way to the noise, from a mean over two thirds of a sample
                    assert_near(height, expected_height(fmin(fmax(x, -12), 24), fmin(fmax(z, 6), 30)), 1.4 + 2.5);
                }
            }
        }
        load_around(&world, 0, 0);
    }
    assert_ok(world.scene,
              tsz_object_set_json(world.scene, world.terrain, "", "{\"heightmap\": {\"blend\": 0}}", NULL));
    assert_follows_the_samples(&world, 1e-5);
    assert_near(height_at(&world, 26, 10), height_at(&plain, 26, 10), 0);
    assert_ok(world.scene, tsz_object_set_json(world.scene, world.terrain, "", "{\"heightmap\": false}", NULL));
    assert_near(height_at(&world, 0, 10), height_at(&plain, 0, 10), 0);
    tsz_scene_destroy(plain.scene);
    tsz_scene_destroy(world.scene);
}

// Catmull-Rom splines give any parabola exactly, where straight lines would cut across it.
static void a_smooth_one_curves_through_its_samples(void **state)
{
    (void)state;
    float samples[COUNT];
    for (int i = 0; i < COUNT; i++) {
        const int row = i / COLUMNS;
        samples[i] = (float)(i % COLUMNS * (i % COLUMNS) + row * row) / 85;
    }
    fixture world = load("\"spacing\": 8, \"heights\": [0, 85], \"smooth\": true", TSZ_OK, "");
    assert_ok(world.scene, tsz_terrain_set_heightmap_samples(world.scene, world.terrain, COLUMNS, ROWS, samples));
    for (int z = 8; z <= 24; z += 2) {
        for (int x = 8; x <= 40; x += 2) {
            assert_near(height_at(&world, x, z), (x * x + z * z) / 64.0, 1e-5);
        }
    }
    tsz_scene_destroy(world.scene);
}

static void one_that_stands_alone_has_no_ground_around_it(void **state)
{
    (void)state;
    write_png("hills.png", 16, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE);
    fixture world = load("\"file\": \"hills.png\", \"alone\": true, " PLACE, TSZ_OK, "");
    assert_follows_the_samples(&world, 1e-5);
    assert_ok(world.scene, tsz_terrain_set_cell_holes(world.scene, world.terrain, -8, 4, 4, 1, (uint8_t[4]){0}));
    for (int z = 1; z < 36; z += 2) {
        for (int x = -17; x < 30; x += 2) {
            const bool inside = x > -12 && x < 24 && z > 6 && z < 30;
            tsz_terrain_hit hit = {.struct_size = sizeof hit};
            assert_ok(world.scene, tsz_terrain_cast_ray(world.scene, world.terrain, (double[]){x, 500, z},
                                                        (double[]){0, -1, 0}, 1000, &hit));
            assert_true(hit.found == inside && !isnan(height_at(&world, x, z)) == inside);
        }
    }
    tsz_terrain_hit hit = {.struct_size = sizeof hit};
    assert_ok(world.scene, tsz_terrain_cast_ray(world.scene, world.terrain, (double[]){-1e9, 35, 6.001},
                                                (double[]){1, 0, 0}, 2e9, &hit));
    assert_near(hit.position[0], -12 + 6 * 32767.5 / 9000, 0.01);
    uint32_t count;
    assert_ok(world.scene, tsz_terrain_get_chunk_triangles(world.scene, world.terrain, -1, 0, NULL, 0, &count));
    assert_int_equal(count, 2 * 6 * 5);
    tsz_scene_destroy(world.scene);
}

static void the_built_in_layers_and_the_camera_follow_it(void **state)
{
    (void)state;
    enum { WET_GRASS = 1, SNOW = 6 };
    fixture world = load("\"at\": [9000, 0], \"spacing\": 900, \"heights\": [300, 900], \"alone\": true", TSZ_OK, "");
    assert_ok(world.scene, tsz_terrain_set_heightmap_samples(world.scene, world.terrain, 2, 2, (float[]){0, 1, 0, 1}));
    float weights[3][TSZ_TERRAIN_LAYER_LIMIT];
    assert_ok(world.scene, tsz_terrain_get_layer_weights(world.scene, world.terrain,
                                                         (double[]){9001, 9, 9700, 9, 9899, 9}, 3, weights[0]));
    assert_true(weights[0][WET_GRASS] > 0 && weights[1][SNOW] == 0 && weights[2][SNOW] == 1);
    tsz_camera camera;
    tsz_camera_init(&camera, sizeof camera);
    assert_ok(world.scene, tsz_scene_fit_camera(world.scene, 64, 64, &camera));
    assert_true(camera.target[0] == 9450 && camera.target[2] == 450 && camera.eye[1] > 900);
    tsz_scene_destroy(world.scene);
}

static void calls_say_what_a_file_says_and_a_save_keeps_it(void **state)
{
    (void)state;
    float samples[COUNT];
    for (int i = 0; i < COUNT; i++) {
        samples[i] = (float)sample_at(i % COLUMNS, i / COLUMNS) / 65535;
    }
    const tsz_terrain_heightmap place = {sizeof place, 0, {-12, 6}, 6, {-20, 90}, 30, 0, 0};
    static const char *const mentions[] = {"-data-", "\"wide.raw\"", "\"hills.png\""};
    fixture world = fixture_open(NULL);
    tsz_scene *scene = world.scene;
    load_around(&world, 0, 0);
    for (size_t way = 0; way < COUNT_OF(mentions); way++) {
        const char *path = way == 1 ? write_raw("wide.raw", false) : write_png("hills.png", 16, PNG_COLOR_TYPE_GRAY, 0);
        assert_ok(scene, way == 0 ? tsz_terrain_set_heightmap_samples(scene, world.terrain, COLUMNS, ROWS, samples)
                                  : tsz_terrain_load_heightmap(scene, world.terrain, path, COLUMNS, NULL));
        assert_ok(scene, tsz_terrain_set_heightmap(scene, world.terrain, &place));
        assert_near(height_at(&world, 0, 12), expected_height(0, 12), 1e-5);
        assert_ok(scene, tsz_scene_save(scene, scratch_path("saved.json")));
        assert_string_equal(warnings_of(&world), "");
        char *text = read_whole_file(scratch_path("saved.json"), NULL);
        assert_non_null(strstr(text, mentions[way]));
        free(text);

        // A second save, under another name and as text, must not lean on the first one's files.
        fixture read = {.scene = new_scene()};
        const char *again;
        assert_ok(read.scene, tsz_scene_load(read.scene, scratch_path("saved.json"), NULL, NULL));
        assert_ok(read.scene, tsz_scene_get_text(read.scene, scratch_path("scene.json"), &again));
        assert_null(strstr(again, "saved.json"));
        assert_ok(read.scene, load_text(read.scene, again, &read.terrain));
        assert_follows_the_samples(&read, 1e-5);
        uint32_t size[2];
        assert_ok(read.scene, tsz_terrain_get_heightmap_size(read.scene, read.terrain, &size[0], &size[1]));
        assert_true(size[0] == COLUMNS && size[1] == ROWS);
        tsz_scene_destroy(read.scene);
    }
    tsz_scene_destroy(scene);
}

static void mistakes_are_named_with_their_cause(void **state)
{
    (void)state;
    static const char zeros[128];
    write_raw("wide.r16", false);
    write_scratch_file("bytes.raw", zeros, 81);
    write_scratch_file("short.r16", zeros, 127);
    write_scratch_file("one.r16", zeros, 2);
    write_scratch_file("empty.r16", zeros, 0);
    write_scratch_file("notes.txt", zeros, 128);
    static const char *const cases[][2] = {
        {"\"file\": \"wide.r16\"", "wide.r16: the size of this raw heightmap cannot be told, since its 70 bytes"},
        {"\"file\": \"wide.r16\"", "give its \"columns\""},
        {"\"file\": \"wide.r16\", \"columns\": 6", "no whole number of rows of 6"},
        {"\"file\": \"wide.r16\", \"columns\": 35", "at least 2 x 2"},
        {"\"file\": \"wide.r16\", \"columns\": 1e9", "heightmap.columns"},
        {"\"file\": \"bytes.raw\"", "8 or 32 bits"},
        {"\"file\": \"short.r16\"", "cut short"},
        {"\"file\": \"empty.r16\"", "cut short"},
        {"\"file\": \"one.r16\"", "at least 2 x 2"},
        {"\"file\": \"notes.txt\", \"columns\": 8", "does not end in .r16"},
        {"\"file\": 5", "heightmap.file"},
        {"\"spacing\": 0", "heightmap.spacing"},
        {"\"heights\": [0, 1e7]", "heightmap.heights"},
        {"\"bland\": 1", "blend"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tsz_scene_destroy(load(cases[i][0], TSZ_BAD_FILE, cases[i][1]).scene);
    }
    tsz_scene_destroy(load("\"file\": \"lost.png\"", TSZ_NOT_FOUND, "heightmap.file").scene);

    uint8_t slope[100][2];
    for (int i = 0; i < 100; i++) {
        slope[i][0] = (uint8_t)(i * 77 >> 8);
        slope[i][1] = (uint8_t)(i * 77);
    }
    write_scratch_file("mac.raw", slope, sizeof slope);
    assert_true(picture_write(scratch_path("map.png"), 2, 2, (uint8_t[16]){200, 9, 9, 255}));
    static const char *const doubts[][2] = {{"\"file\": \"mac.raw\"", "big-endian"},
                                            {"\"file\": \"map.png\"", "not grey"},
                                            {"\"blend\": 4", "no \"file\""}};
    for (size_t i = 0; i < COUNT_OF(doubts); i++) {
        fixture world = load(doubts[i][0], TSZ_OK, "");
        assert_non_null(strstr(warnings_of(&world), doubts[i][1]));
        tsz_scene_destroy(world.scene);
    }
}

static void a_load_that_fails_leaves_the_old_heightmap(void **state)
{
    (void)state;
    watched_memory watched = {0};
    fixture world = {.scene = new_watched_scene(&watched), .desc = small_desc()};
    tsz_scene *scene = world.scene;
    assert_ok(scene, tsz_terrain_create(scene, &world.desc, &world.terrain));
    assert_ok(scene, tsz_terrain_set_heightmap_samples(scene, world.terrain, 2, 2, (float[]){1, 1, 1, 1}));
    load_around(&world, 0, 0);
    size_t size;
    char *bytes = read_whole_file(write_png("hills.png", 16, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_ADAM7), &size);
    tsz_load_options options = {.struct_size = sizeof options, .data = bytes};
    for (; options.size < size; options.size++) {
        assert_fails(scene, tsz_terrain_load_heightmap(scene, world.terrain, "cut.png", 0, &options), TSZ_BAD_FILE,
                     "cut.png");
    }
    free(bytes);

    options = (tsz_load_options){.struct_size = sizeof options, .data = calloc(2, 40000), .size = 80000};
    assert_fails(scene, tsz_terrain_load_heightmap(scene, world.terrain, "long.r16", 1, &options), TSZ_BAD_FILE,
                 "2 x 2");
    options.memory_limit = 120000;
    assert_fails(scene, tsz_terrain_load_heightmap(scene, world.terrain, "big.r16", 0, &options), TSZ_OVER_LIMIT,
                 "memory_limit");
    assert_fails(scene, tsz_terrain_set_heightmap_samples(scene, world.terrain, 2, 32769, options.data), TSZ_OVER_LIMIT,
                 "32768");
    free((void *)options.data);
    assert_fails(scene, tsz_terrain_set_heightmap_samples(scene, world.terrain, 2, 2, (float[]){0, 0, 2, 0}),
                 TSZ_BAD_ARGUMENT, "samples[2]");

    long failures = 0;
    for (tsz_status status = TSZ_OUT_OF_MEMORY; status != TSZ_OK; failures++) {
        assert_true(status == TSZ_OUT_OF_MEMORY && height_at(&world, 0, 0) == 100 && loaded_count(&world) > 0);
        watched.fail_at = watched.allocations + failures + 1;
        status = tsz_terrain_load_heightmap(scene, world.terrain, scratch_path("hills.png"), 0, NULL);
        watched.fail_at = 0;
    }
    assert_true(failures > 8 && height_at(&world, 0, 0) == 0);
    tsz_scene_destroy(scene);
    assert_int_equal(watched.live_blocks, 0);
}

// The heights are those that the data's own notes give, in metres. A sample is a 32nd of one.
static void the_swabian_jura_has_its_surveyed_heights(void **state)
{
    (void)state;
    static const int surveyed[][3] = {{0, 0, 348},     {512, 0, 530},   {0, 512, 773},
                                      {512, 512, 607}, {256, 256, 745}, {100, 400, 711}};
    static const char *const files[] = {"heightmap/srtm-n48e009/alb-513.png", "heightmap/srtm-n48e009/alb-513.r16"};
    const tsz_terrain_heightmap place = {sizeof place, 0, {-23040, -23040}, 90, {0, 65535.0 / 32}, 2000, 0, 0};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const char *path = shared_data_path(files[i]);
        fixture world = fixture_open(NULL);
        assert_ok(world.scene, tsz_terrain_set_heightmap(world.scene, world.terrain, &place));
        assert_ok(world.scene, tsz_terrain_load_heightmap(world.scene, world.terrain, path, 0, NULL));
        assert_string_equal(warnings_of(&world), "");
        for (size_t k = 0; k < COUNT_OF(surveyed); k++) {
            assert_near(height_at(&world, 90 * (surveyed[k][0] - 256), 90 * (surveyed[k][1] - 256)), surveyed[k][2],
                        1e-4);
        }
        tsz_scene_destroy(world.scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_file_gives_the_same_heights),
        cmocka_unit_test(the_land_returns_to_the_noise_within_the_blend_and_has_no_step),
        cmocka_unit_test(a_smooth_one_curves_through_its_samples),
        cmocka_unit_test(one_that_stands_alone_has_no_ground_around_it),
        cmocka_unit_test(the_built_in_layers_and_the_camera_follow_it),
        cmocka_unit_test(calls_say_what_a_file_says_and_a_save_keeps_it),
        cmocka_unit_test(mistakes_are_named_with_their_cause),
        cmocka_unit_test(a_load_that_fails_leaves_the_old_heightmap),
        cmocka_unit_test(the_swabian_jura_has_its_surveyed_heights),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
