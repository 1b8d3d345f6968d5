// How a sprite looks.
#include "helpers.h"

enum { SIDE = 64, MIDDLE = SIDE / 2 };

static void close_all(canvas *picture)
{
    tsz_scene *scene = picture->scene;
    canvas_close(picture);
    tsz_scene_destroy(scene);
}

// Every pixel shows its texel of a region whose top left corner lies at (left, top), and all others are empty.
static void check_region(const canvas *picture, const int region[4], int left, int top, int zoom, int flips)
{
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = (int)floor((double)(i % SIDE - left) / zoom);
        int y = (int)floor((floor((double)i / SIDE) - top) / zoom);
        bool inside = x >= 0 && y >= 0 && x < region[2] && y < region[3];
        x = flips & 1 ? region[2] - 1 - x : x;
        y = flips & 2 ? region[3] - 1 - y : y;
        assert_int_equal(color_at(picture, i % SIDE, i / SIDE), inside ? texel_color(region[0] + x, region[1] + y) : 0);
    }
}

static void it_stands_upright_on_its_pivot_whichever_way_y_points(void **state)
{
    (void)state;
    for (int variant = 0; variant < 16; variant++) {
        int flips = variant & 3;
        tsz_scene *scene = scene_with_y(variant & 4 ? TSZ_Y_DOWN : TSZ_Y_UP);
        uint32_t side = variant & 8 ? 300 : 16;
        add_item(scene,
                 "{'type': 'sprite', 'image': %u, 'region': [2, 3, 4, 8], 'pivot': [0.25, 1], 'position': [1e9, 7], "
                 "'flip_x': %s, 'flip_y': %s}",
                 numbered_image(scene, side, side), flips & 1 ? "true" : "false", flips & 2 ? "true" : "false");
        canvas picture = canvas_open(scene, SIDE, SIDE);
        canvas_look_2d(&picture, 1e9 + 0.1, 7, 3);
        canvas_render(&picture);
        check_region(&picture, (int[]){2, 3, 4, 8}, MIDDLE - 3, MIDDLE - 24, 3, flips);
        close_all(&picture);
    }
}

static void frames_follow_the_clock_and_wrap_at_the_edge_of_the_image(void **state)
{
    (void)state;
    static const struct {
        const char *keys;
        double time;
        int at[2];
    } cases[] = {
        {"{}", 0, {4, 2}},
        {"{}", 0.1, {8, 2}},
        {"{}", 0.3, {4, 6}},
        {"{}", 0.59, {4, 2}},
        {"{'loop': false}", 9, {8, 6}},
        {"{'frame': 1, 'start_time': 20}", 9, {8, 2}},
        {"{'frame': 7, 'frame_rate': 0}", 99, {12, 2}},
    };
    tsz_scene *scene = new_scene();
    tsz_sprite sprite = add_item(scene,
                                 "{'type': 'sprite', 'image': %u, 'region': [4, 2, 4, 4], 'frames': 5, "
                                 "'frame_rate': 10, 'pivot': [0, 0]}",
                                 numbered_image(scene, 16, 16));
    canvas picture = canvas_open(scene, SIDE, SIDE);
    canvas_look_2d(&picture, 0, 0, 1);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        set_keys(scene, sprite, "", "%s", cases[i].keys);
        picture.view.time = cases[i].time;
        canvas_render(&picture);
        check_region(&picture, (int[]){cases[i].at[0], cases[i].at[1], 4, 4}, MIDDLE, MIDDLE, 1, 0);
    }
    close_all(&picture);
}

static void a_tint_multiplies_and_new_pixels_show(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_image image = plain_image(scene, 1, 1, WHITE);
    add_item(scene, "{'type': 'sprite', 'image': %u, 'scale': 9, 'pivot': [0.5, 0.5], 'tint': '#ff800080'}", image);
    canvas picture = canvas_open(scene, SIDE, SIDE);
    canvas_look_2d(&picture, 0, 0, 1.3);
    canvas_render(&picture);
    assert_int_equal(color_at(&picture, MIDDLE, MIDDLE), 0x80400080);
    assert_ok(scene, tsz_image_set_pixels(scene, image, (uint8_t[]){0, 255, 255, 255}));
    canvas_render(&picture);
    assert_int_equal(color_at(&picture, MIDDLE, MIDDLE), 0x00400080);
    close_all(&picture);
}

// The region is a fine red and black check, in a sheet that is green.
static void a_reduced_sprite_is_an_average_of_its_own_region(void **state)
{
    (void)state;
    for (int side = 64; side <= 512; side *= 8) {
        tsz_scene *scene = new_scene();
        int sheet = 3 * side;
        uint8_t *rgba = malloc((size_t)sheet * (size_t)sheet * 4);
        assert_non_null(rgba);
        for (int i = 0; i < sheet * sheet; i++) {
            bool inside = i % sheet / side == 1 && i / sheet / side == 1;
            memcpy(rgba + (size_t)i * 4, (uint8_t[]){inside && (i + i / sheet) % 2 ? 255 : 0, inside ? 0 : 255, 0, 255},
                   4);
        }
        tsz_image image;
        assert_ok(scene, tsz_image_create(scene, (uint32_t)sheet, (uint32_t)sheet, rgba, &image));
        free(rgba);
        add_item(scene, "{'type': 'sprite', 'image': %u, 'region': [%d, %d, %d, %d], 'pivot': [0.5, 0.5]}", image, side,
                 side, side, side);
        canvas picture = canvas_open(scene, SIDE, SIDE);
        canvas_look_2d(&picture, 0, 0, 16.0 / side);
        canvas_render(&picture);
        for (int i = 0; i < 16 * 16; i++) {
            const uint8_t *pixel = canvas_pixel(&picture, MIDDLE - 8 + i % 16, MIDDLE - 8 + i / 16);
            assert_in_range(pixel[0], 126, 129);
            assert_in_range(pixel[1], 0, 1);
        }
        close_all(&picture);
    }
}

// Each texture has twice as many texels as the image that it stands in for.
static void textures_of_the_host_show_among_other_sprites(void **state)
{
    (void)state;
    enum { COUNT = 12 };
    tsz_scene *scene = scene_with_y(TSZ_Y_DOWN);
    canvas picture = canvas_open(scene, SIDE, SIDE);
    const GladGLContext *gl = picture.gl;
    GLuint textures[COUNT];
    gl->GenTextures(COUNT, textures);
    for (int i = 0; i < COUNT; i++) {
        tsz_image image = plain_image(scene, 1, 1, BLUE);
        add_item(scene, "{'type': 'sprite', 'image': %u, 'scale': 4, 'pivot': [0, 0], 'position': [%d, 0]}", image,
                 4 * i);
        gl->BindTexture(GL_TEXTURE_2D, textures[i]);
        gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 2, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                       (uint8_t[]){(uint8_t)(20 * i), 0, 0, 255, 0, 255, 0, 255});
        assert_int_equal(tsz_renderer_bind_texture(picture.renderer, image, i == 3 ? 0 : textures[i], 0), TSZ_OK);
    }
    canvas_look_2d(&picture, MIDDLE, MIDDLE, 1);
    canvas_render(&picture);
    for (int i = 0; i < COUNT; i++) {
        assert_int_equal(color_at(&picture, 4 * i + 1, 1), i == 3 ? BLUE : (uint32_t)(20 * i) << 24 | 0xff);
        assert_int_equal(color_at(&picture, 4 * i + 2, 1), i == 3 ? BLUE : GREEN);
    }
    assert_int_equal(canvas_stats(&picture).draw_calls, 2);
    gl->DeleteTextures(COUNT, textures);
    close_all(&picture);
}

// With a field of view of 90 degrees, a unit at a distance of 16 is two pixels.
static void a_billboard_faces_every_camera_and_the_nearer_is_in_front(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_sprite near =
        add_item(scene, "{'type': 'sprite', 'image': %u, 'facing': 'camera'}", numbered_image(scene, 4, 8));
    canvas picture = canvas_open(scene, SIDE, SIDE);
    for (int turn = 0; turn < 5; turn++) {
        double pitch = turn < 3 ? 0.6 : 0;
        set_keys(scene, near, "", "{'facing': '%s', 'filter': 'nearest'}", turn < 3 ? "camera" : "upright");
        canvas_look_3d(
            &picture, (double[]){16 * sin(1.4 * turn) * cos(pitch), 16 * sin(pitch), 16 * cos(1.4 * turn) * cos(pitch)},
            (double[3]){0}, 90);
        canvas_render(&picture);
        check_region(&picture, (int[]){0, 0, 4, 8}, MIDDLE - 4, MIDDLE - 16, 2, 0);
    }
    tsz_sprite far = add_item(scene, "{'type': 'sprite', 'image': %u, 'facing': 'camera', 'position': [0, 0, -3]}",
                              plain_image(scene, 8, 8, RED));
    for (int i = 0; i < 4; i++) {
        set_keys(scene, near, "", "{'depth': '%s'}", i & 2 ? "test" : "write");
        set_keys(scene, far, "", "{'depth': '%s'}", i & 2 ? "test" : "write");
        canvas_look_3d(&picture, (double[]){0, 0, i & 1 ? -16 : 16}, (double[3]){0}, 90);
        canvas_render(&picture);
        assert_int_equal(color_at(&picture, MIDDLE, MIDDLE - 4) == RED, i & 1);
        float *depth = canvas_read_depth(&picture);
        assert_int_equal(depth[(MIDDLE - 4) * SIDE + MIDDLE] < 1, !(i & 2));
        free(depth);
    }
    close_all(&picture);
}

static void a_shader_sees_the_sprites_own_coordinates(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_shader shader;
    assert_ok(scene, tsz_shader_create(scene,
                                       "vec4 tsz_shade(tsz_surface s) { return vec4(step(0.0, s.place.x), "
                                       "step(4.0, s.place.y), step(12.0, s.position.x), 1.0); }",
                                       &shader));
    tsz_image image = plain_image(scene, 8, 8, WHITE);
    add_item(scene, "{'type': 'sprite', 'image': %u, 'position': [10, 0], 'shader': %u}", image, shader);
    add_item(scene, "{'type': 'sprite', 'image': %u}", image);
    canvas picture = canvas_open(scene, SIDE, SIDE);
    canvas_look_2d(&picture, 0, 0, 1);
    canvas_render(&picture);
    assert_int_equal(color_at(&picture, MIDDLE, MIDDLE - 1), WHITE);
    assert_int_equal(color_at(&picture, MIDDLE + 9, MIDDLE - 5), GREEN);
    assert_int_equal(color_at(&picture, MIDDLE + 10, MIDDLE - 4), RED);
    assert_int_equal(color_at(&picture, MIDDLE + 12, MIDDLE - 4), 0xff00ffff);
    close_all(&picture);
}

static void no_program_is_linked_after_a_warm_up_and_a_lost_context_is_rebuilt(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_sprite sprite = add_item(scene, "{'type': 'sprite', 'image': %u}", numbered_image(scene, 8, 8));
    add_item(scene, "{'type': 'sprite', 'image': %u, 'position': [900, 0]}", numbered_image(scene, 400, 400));
    canvas picture = canvas_open(scene, SIDE, SIDE);
    canvas_look_2d(&picture, 0, 0, 1);
    assert_int_equal(tsz_renderer_warm_up(picture.renderer, &picture.view), TSZ_OK);
    long linked = spy.programs;
    for (int i = 0; i < 12; i++) {
        set_keys(scene, sprite, "", "{'tint': '%s'}", i % 2 ? "#ffffff" : "#ff0000");
        canvas_look_2d(&picture, 0, 0, 3 * pow(0.6, i));
        canvas_draw(&picture);
    }
    assert_int_equal(spy.programs, linked);
    assert_int_equal(tsz_renderer_abandon(picture.renderer), TSZ_OK);
    canvas_look_2d(&picture, 0, 0, 1);
    canvas_render(&picture);
    check_region(&picture, (int[]){0, 0, 8, 8}, MIDDLE - 4, MIDDLE - 8, 1, 0);
    close_all(&picture);
}

static void regions_that_come_and_go_do_not_pile_up(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_sprite sprite = add_item(scene, "{'type': 'sprite', 'image': %u}", numbered_image(scene, 512, 256));
    canvas picture = canvas_open(scene, SIDE, SIDE);
    canvas_look_2d(&picture, 0, 0, 1);
    uint64_t most = 0;
    for (int x = 0; x < 96; x++) {
        set_keys(scene, sprite, "", "{'region': [%d, 0, 256, 256], 'pivot': [0, 0]}", x);
        canvas_render(&picture);
        assert_int_equal(color_at(&picture, MIDDLE, MIDDLE), texel_color(x, 0));
        most = canvas_stats(&picture).gpu_bytes > most ? canvas_stats(&picture).gpu_bytes : most;
    }
    assert_true(canvas_stats(&picture).gpu_bytes < most / 2);
    close_all(&picture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_stands_upright_on_its_pivot_whichever_way_y_points),
        cmocka_unit_test(frames_follow_the_clock_and_wrap_at_the_edge_of_the_image),
        cmocka_unit_test(a_tint_multiplies_and_new_pixels_show),
        cmocka_unit_test(a_reduced_sprite_is_an_average_of_its_own_region),
        cmocka_unit_test(textures_of_the_host_show_among_other_sprites),
        cmocka_unit_test(a_billboard_faces_every_camera_and_the_nearer_is_in_front),
        cmocka_unit_test(a_shader_sees_the_sprites_own_coordinates),
        cmocka_unit_test(no_program_is_linked_after_a_warm_up_and_a_lost_context_is_rebuilt),
        cmocka_unit_test(regions_that_come_and_go_do_not_pile_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
