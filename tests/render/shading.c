// Tints and users' shaders, on every kind of item.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "support/canvas.h"

enum { SIDE = 64, MIDDLE = SIDE / 2 };

#define SHADE(body) "vec4 tsz_shade(tsz_surface s) {" body "}"
#define BAR                                                                                                            \
    "\"type\": \"beam\", \"points\": [[-8, 0], [8, 0]], \"taper\": 0, \"blend\": \"alpha\", \"softness\": 0, "         \
    "\"core\": 0, \"pulse\": 0, \"intensity\": 1, \"reference_length\": 4, \"colors\": [\"#ffffff\"], "
#define SQUARE "\"type\": \"shape\", \"outlines\": [[[-8, -8], [8, -8], [8, 8], [-8, 8]]], "

// Each is white over the middle of the picture.
static const char *const flat_items[] = {
    "\"type\": \"tilemap\", \"tile_size\": 1, \"terrains\": {\"w\": {\"image\": \"white\"}}, \"scale\": 4, "
    "\"position\": [-7, 10], \"size\": [4, 4], \"layers\": [{\"fill\": \"w\"}, {\"fill\": \"w\"}]",
    SQUARE "\"position\": [1, 2], \"design\": {\"layers\": [{\"fill\": \"#ffffff\"}, {\"fill\": \"#ffffff\"}]}",
    BAR "\"position\": [1, 2], \"strands\": 1, \"radius\": 0, \"width\": 16, \"glow\": 0",
};
enum { MAP, SHAPE, BEAM };

static tsz_item add(tsz_scene *scene, const char *keys)
{
    char text[1024];
    tsz_item item;
    snprintf(text, sizeof text, "{%s}", keys);
    assert_ok(scene, tsz_scene_add_json(scene, TSZ_KIND_ANY_ITEM, text, NULL, &item));
    return item;
}

static canvas open_with(const char *keys, tsz_item *item)
{
    tsz_scene *scene = new_scene();
    tsz_image white;
    assert_ok(scene, tsz_image_create(scene, 1, 1, (uint8_t[]){255, 255, 255, 255}, &white));
    assert_ok(scene, tsz_object_set_name(scene, white, "white"));
    *item = add(scene, keys);
    canvas canvas = canvas_open(scene, SIDE, SIDE);
    canvas_look_2d(&canvas, 0, 0, 2);
    return canvas;
}

static void close_all(canvas *canvas)
{
    canvas_close(canvas);
    tsz_scene_destroy(canvas->scene);
}

static tsz_shader make(tsz_scene *scene, const char *text)
{
    tsz_shader shader;
    assert_ok(scene, tsz_shader_create(scene, text, &shader));
    return shader;
}

static tsz_shader shade(tsz_scene *scene, tsz_item item, const char *text)
{
    tsz_shader shader = make(scene, text);
    assert_ok(scene, tsz_object_set_value(scene, item, "shader", (double[]){shader}, 1));
    return shader;
}

static void check_pixel(const canvas *canvas, int x, int y, const double expected[4], double tolerance)
{
    for (int i = 0; i < 4; i++) {
        assert_near(canvas_pixel(canvas, x, y)[i], 255 * expected[i], tolerance);
    }
}

// The view cache takes still content after a few frames.
static void render_until_cached(canvas *canvas)
{
    for (int i = 0; i < 4; i++) {
        canvas_render(canvas);
    }
}

static void a_tint_multiplies_every_kind(void **state)
{
    (void)state;
    for (size_t i = 0; i < sizeof flat_items / sizeof *flat_items; i++) {
        tsz_item item;
        canvas canvas = open_with(flat_items[i], &item);
        render_until_cached(&canvas);
        uint8_t *plain = canvas_snapshot(&canvas);
        assert_ok(canvas.scene, tsz_object_set_value(canvas.scene, item, "tint", (double[]){1, 0.5, 0, 1}, 4));
        for (int frame = 0; frame < 4; frame++) {
            canvas_render(&canvas);
            check_pixel(&canvas, MIDDLE, MIDDLE, (double[]){1, 0.5, 0, 1}, 1);
        }
        // Two layers at a half cover three quarters.
        assert_ok(canvas.scene, tsz_object_set_value(canvas.scene, item, "tint", (double[]){1, 1, 1, 0.5}, 4));
        render_until_cached(&canvas);
        assert_near(canvas_pixel(&canvas, MIDDLE, MIDDLE)[3], i == BEAM ? 128 : 191, 1.5);
        assert_ok(canvas.scene, tsz_object_set_value(canvas.scene, item, "tint", NULL, 0));
        render_until_cached(&canvas);
        assert_int_equal(canvas_differences(&canvas, plain, 0), 0);
        free(plain);
        close_all(&canvas);
    }
}

static void a_views_tint_multiplies_that_of_every_kind(void **state)
{
    (void)state;
    for (size_t i = 0; i < sizeof flat_items / sizeof *flat_items; i++) {
        tsz_item item;
        canvas canvas = open_with(flat_items[i], &item);
        render_until_cached(&canvas);
        canvas.view.tint[1] = 0.5f;
        canvas_render(&canvas);
        check_pixel(&canvas, MIDDLE, MIDDLE, (double[]){1, 0.5, 1, 1}, 1);
        assert_ok(canvas.scene, tsz_object_set_value(canvas.scene, item, "tint", (double[]){0, 0.5, 1, 1}, 4));
        render_until_cached(&canvas);
        check_pixel(&canvas, MIDDLE, MIDDLE, (double[]){0, 0.25, 1, 1}, 1);
        canvas.view.tint[3] = 0.5f;
        canvas_render(&canvas);
        assert_near(canvas_pixel(&canvas, MIDDLE, MIDDLE)[3], i == BEAM ? 128 : 191, 1.5);
        canvas.view.tint[0] = NAN;
        assert_int_equal(tsz_renderer_draw(canvas.renderer, &canvas.view), TSZ_BAD_ARGUMENT);
        close_all(&canvas);
    }
}

static void a_tint_leaves_other_shapes_of_the_design_alone(void **state)
{
    (void)state;
    tsz_item first;
    canvas canvas =
        open_with(SQUARE "\"position\": [-9, 0], \"design\": {\"layers\": [{\"fill\": \"#ffffff\"}]}", &first);
    double design;
    uint32_t count;
    tsz_item second = add(canvas.scene, SQUARE "\"position\": [9, 0]");
    assert_ok(canvas.scene, tsz_object_get_value(canvas.scene, first, "design", &design, 1, &count));
    assert_ok(canvas.scene, tsz_object_set_value(canvas.scene, second, "design", &design, 1));
    for (int step = 0; step <= 4; step++) {
        const double tint[] = {1, fabs(step - 2.0) / 2, 1, 1};
        assert_ok(canvas.scene, tsz_object_set_value(canvas.scene, first, "tint", tint, 4));
        canvas_render(&canvas);
        check_pixel(&canvas, 10, MIDDLE, tint, 1);
        check_pixel(&canvas, SIDE - 10, MIDDLE, (double[]){1, 1, 1, 1}, 0);
    }
    close_all(&canvas);
}

static void a_beam_has_one_tint(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_item beam = add(scene, BAR "\"tint\": \"#ff0000\"");
    tsz_beam_desc desc = {.struct_size = sizeof desc};
    tsz_shading shading = {.struct_size = sizeof shading};
    assert_ok(scene, tsz_object_set_value(scene, beam, "glow", (double[]){0.1}, 1));
    assert_ok(scene, tsz_beam_get_desc(scene, beam, &desc));
    assert_true(desc.tint[0] == 1 && desc.tint[1] == 0);
    desc.tint[1] = 0.5f;
    assert_ok(scene, tsz_beam_set_desc(scene, beam, &desc));
    assert_ok(scene, tsz_item_get_shading(scene, beam, &shading));
    assert_true(shading.tint[1] == 0.5f);
    tsz_scene_destroy(scene);
}

// Pixel (x, y) sees the world at ((x + 0.5 - 32) / 2, (32 - y - 0.5) / 2).
static void position_and_normal_are_the_worlds_on_both_paths(void **state)
{
    (void)state;
    for (size_t i = 0; i < 2 * sizeof flat_items / sizeof *flat_items; i++) {
        tsz_item item;
        canvas canvas = open_with(flat_items[i / 2], &item);
        const char *text =
            SHADE("vec3 p = s.position + tsz_origin; return vec4(p.xy / 16.0 + 0.5, s.normal.z + p.z, 1.0);");
        canvas_look_2d(&canvas, 1, 1, 2);
        if (i % 2) {
            canvas.view.shader = make(canvas.scene, text);
        } else {
            shade(canvas.scene, item, text);
        }
        render_until_cached(&canvas);
        check_pixel(&canvas, 40, 26, (double[]){5.25 / 16 + 0.5, 3.75 / 16 + 0.5, 1, 1}, 1.5);
        check_pixel(&canvas, 1, 1, (double[4]){0}, 0);
        close_all(&canvas);
    }
}

// The middle of a viewport sees the camera's target. A translucent shape goes through a render target of its own.
static void position_holds_in_perspective_and_in_part_of_a_flipped_target(void **state)
{
    (void)state;
    const char *const items[] = {flat_items[MAP], flat_items[SHAPE],
                                 SQUARE "\"design\": {\"layers\": [{\"fill\": \"#ffffff80\"}]}"};
    for (size_t i = 0; i < sizeof items / sizeof *items; i++) {
        tsz_item item;
        canvas canvas = open_with(items[i], &item);
        shade(canvas.scene, item, SHADE("return vec4(0.5 + 0.25 * (s.position + tsz_origin - vec3(3, 4, 0)), 1.0);"));
        memcpy(canvas.view.viewport, (int32_t[]){20, 10, 41, 31}, sizeof canvas.view.viewport);
        canvas.view.flags = TSZ_VIEW_FLIP_Y;
        canvas_look_3d(&canvas, (double[]){-2, -9, 12}, (double[]){3, 4, 0}, 40);
        canvas_render(&canvas);
        check_pixel(&canvas, 40, SIDE - 1 - 25, (double[]){0.5, 0.5, 0.5, 1}, 2);
        close_all(&canvas);
    }
}

static void place_is_the_items_own_and_the_layer(void **state)
{
    (void)state;
    // The top layer of a map is its last, and that of a design its first.
    const double expected[][4] = {{(4.25 + 7) / 4 / 16 + 0.5, (2.75 - 10) / 4 / 16 + 0.5, 1, 1},
                                  {3.25 / 16 + 0.5, 0.75 / 16 + 0.5, 0, 1}};
    for (int i = MAP; i <= SHAPE; i++) {
        tsz_item item;
        canvas canvas = open_with(flat_items[i], &item);
        canvas.view.shader = make(canvas.scene, SHADE("return vec4(s.place.xy / 16.0 + 0.5, s.place.w, 1.0);"));
        render_until_cached(&canvas);
        check_pixel(&canvas, 40, 26, expected[i], 1.5);
        close_all(&canvas);
    }
}

// The line runs from -8 to 8 in four repeats. The forms are strips, quads, a tube, the flat one, and a glow alone.
static void every_form_of_a_beam_has_the_same_place(void **state)
{
    (void)state;
    static const char *const forms[] = {
        BAR "\"strands\": 1, \"radius\": 0, \"width\": 1.5, \"glow\": 0, \"phase\": 0.3",
        BAR "\"strands\": 1, \"radius\": 0.01, \"width\": 12, \"glow\": 0, \"phase\": 0.3",
        BAR "\"strands\": 1, \"radius\": 0, \"width\": 12, \"glow\": 0, \"style\": \"tube\"",
        BAR "\"strands\": 2, \"radius\": 0.05, \"width\": 0.6, \"glow\": 0, \"phase\": 0.3",
        BAR "\"strands\": 1, \"radius\": 0, \"width\": 0.1, \"glow\": 1, \"glow_width\": 8, \"phase\": 0.3",
    };
    static const int rows[] = {MIDDLE - 1, MIDDLE - 6, MIDDLE - 6, MIDDLE - 1, MIDDLE - 6};
    static const double across[] = {0.25 / 0.75, 2.75 / 6, 2.75 / 6, 0.25 / 0.3, 1};
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        tsz_item item;
        canvas canvas = open_with(forms[i], &item);
        shade(canvas.scene, item, SHADE("return vec4(s.place.x / 4.0, s.place.y, 0.5 + 0.5 * s.place.z, 1.0);"));
        canvas_render(&canvas);
        for (int x = 22; x <= 42; x += 10) {
            double share = ((x + 0.5 - MIDDLE) / 2 + 8) / 16;
            assert_near(canvas_pixel(&canvas, x, rows[i])[0], 255 * share, 3);
            assert_near(canvas_pixel(&canvas, x, rows[i])[1], 255 * share, 3);
            assert_near(canvas_pixel(&canvas, x, rows[i])[2], 255 * (0.5 - 0.5 * across[i]), 25);
        }
        close_all(&canvas);
    }
}

static void two_shaders_run_in_turn_and_keep_their_names_apart(void **state)
{
    (void)state;
    tsz_item item;
    canvas canvas = open_with(flat_items[SHAPE], &item);
    tsz_scene *scene = canvas.scene;
    tsz_shader own =
        shade(scene, item,
              "#define K 0.5\r\n// \xE7\x82\x8E\r\nuniform highp float amount, light[2];\r\nuniform vec3 color;\r\n"
              "struct lamp { float amount; };\r\nfloat part(lamp l) { return l.amount * K; }\r\n" SHADE(
                  "return vec4(part(lamp(amount)), light[1], color.b, s.color.a);"));
    canvas.view.shader = make(scene, "#define K 1.0\nuniform float amount; uniform sampler2D image, unset;\n"
                                     "uniform ivec2 steps; uniform mat2 turn; uniform bool on;\n"
                                     "struct lamp { int a; };\nfloat part() { return amount * K; }\n" SHADE(
                                         "float blue = on ? turn[1][0] * float(steps.y) : 0.0;"
                                         "return s.color * vec4(part(), texture(image, vec2(0.5)).g, blue, 1.0) *"
                                         "texture(unset, vec2(0.5));"));
    tsz_image grey;
    assert_ok(scene, tsz_image_create(scene, 1, 1, (uint8_t[]){0, 128, 0, 255}, &grey));
    char values[256];
    snprintf(values, sizeof values,
             "{\"uniforms\": {\"amount\": 0.5, \"image\": %u, \"steps\": [9, 2], \"on\": true, \"turn\": [[0, 0], "
             "[0.25, 0]]}}",
             grey);
    assert_ok(scene, tsz_object_set_json(scene, canvas.view.shader, "", values, NULL));
    assert_ok(scene, tsz_shader_set_uniform(scene, own, "amount", (double[]){0.8}, 1));
    assert_ok(scene, tsz_shader_set_uniform(scene, own, "light", (double[]){0, 0.6}, 2));
    assert_ok(scene, tsz_shader_set_uniform(scene, own, "color", (double[]){0, 0, 0.9}, 3));
    canvas_render(&canvas);
    check_pixel(&canvas, MIDDLE, MIDDLE, (double[]){0.2, 0.3, 0.45, 1}, 1.5);
    assert_fails(scene, tsz_object_destroy(scene, grey), TSZ_IN_USE, "in use");

    assert_ok(scene, tsz_shader_set_uniform(scene, own, "amount", NULL, 0));
    assert_int_equal(tsz_renderer_abandon(canvas.renderer), TSZ_OK);
    canvas_render(&canvas);
    check_pixel(&canvas, MIDDLE, MIDDLE, (double[]){0, 0.3, 0.45, 1}, 1.5);
    close_all(&canvas);
}

static void shaders_with_one_text_share_programs_but_no_values(void **state)
{
    (void)state;
    const char *text = "uniform float red;" SHADE("return vec4(red, 1.0, 0.0, 1.0);");
    tsz_item first;
    canvas canvas = open_with(SQUARE "\"position\": [-9, 0]", &first);
    tsz_item second = add(canvas.scene, SQUARE "\"position\": [9, 0]");
    assert_ok(canvas.scene,
              tsz_shader_set_uniform(canvas.scene, shade(canvas.scene, first, text), "red", (double[]){1}, 1));
    canvas_render(&canvas);
    long programs = spy.programs;
    shade(canvas.scene, second, text);
    canvas_render(&canvas);
    assert_int_equal(spy.programs, programs);
    check_pixel(&canvas, 10, MIDDLE, (double[]){1, 1, 0, 1}, 0);
    check_pixel(&canvas, SIDE - 10, MIDDLE, (double[]){0, 1, 0, 1}, 0);
    close_all(&canvas);
}

static void expect_mistake(canvas *canvas, const char *words)
{
    canvas_clear(canvas);
    assert_int_equal(tsz_renderer_draw(canvas->renderer, &canvas->view), TSZ_GL_ERROR);
    if (!strstr(tsz_renderer_get_error(canvas->renderer), words)) {
        fail_msg("\"%s\" lacks \"%s\"", tsz_renderer_get_error(canvas->renderer), words);
    }
    canvas_read(canvas);
}

static void a_mistake_is_reported_once_with_its_line(void **state)
{
    (void)state;
    tsz_item item;
    canvas canvas = open_with(flat_items[SHAPE], &item);
    tsz_scene *scene = canvas.scene;
    tsz_shader own =
        shade(scene, item, "/* two\nlines */\nvec4 tsz_shade(tsz_surface s)\n{\n    return s.colour;\n}\n");
    assert_ok(scene, tsz_object_set_name(scene, own, "flash"));
    canvas.view.shader = make(scene, SHADE("return s.color * vec4(0, 1, 1, 1);"));
    expect_mistake(&canvas, "flash:5: ");
    check_pixel(&canvas, MIDDLE, MIDDLE, (double[]){0, 1, 1, 1}, 0);
    canvas_render(&canvas);
    long programs = spy.programs;
    canvas_render(&canvas);
    assert_int_equal(spy.programs, programs);

    assert_ok(scene, tsz_shader_set_text(scene, own, "uniform vec4 edge;" SHADE("return edge;")));
    assert_ok(scene, tsz_shader_set_uniform(scene, own, "edge", (double[]){1, 1, 0}, 3));
    expect_mistake(&canvas, "flash: the uniform \"edge\" takes 4 numbers, but has 3");
    assert_ok(scene, tsz_shader_set_uniform(scene, own, "edge", (double[]){1, 1, 0, 1}, 4));
    canvas_render(&canvas);
    check_pixel(&canvas, MIDDLE, MIDDLE, (double[]){0, 1, 0, 1}, 0);

    canvas.view.shader = item;
    assert_int_equal(tsz_renderer_draw(canvas.renderer, &canvas.view), TSZ_BAD_HANDLE);
    close_all(&canvas);
}

static float depth_at(canvas *canvas, int x, int y)
{
    float *depths = canvas_read_depth(canvas);
    float depth = depths[y * SIDE + x];
    free(depths);
    return depth;
}

static void a_hole_cuts_the_shadow(void **state)
{
    (void)state;
    for (size_t i = 0; i < sizeof flat_items / sizeof *flat_items; i++) {
        tsz_item item;
        canvas canvas = open_with(flat_items[i], &item);
        shade(canvas.scene, item,
              SHADE("if (s.position.x > 3.0) discard; return s.position.x < -3.0 ? vec4(0) : s.color;"));
        canvas.view.flags |= TSZ_VIEW_DEPTH_ONLY;
        canvas_render(&canvas);
        assert_true(depth_at(&canvas, MIDDLE, MIDDLE) < 1);
        assert_true(depth_at(&canvas, MIDDLE + 10, MIDDLE) == 1 && depth_at(&canvas, MIDDLE - 10, MIDDLE) == 1);
        close_all(&canvas);
    }
}

static void only_depth_views_inherit_the_polygon_offset(void **state)
{
    (void)state;
    tsz_item item;
    canvas canvas =
        open_with(SQUARE "\"design\": {\"depth_write\": true, \"layers\": [{\"fill\": \"#ffffff\"}]}", &item);
    canvas_look_3d(&canvas, (double[]){0, 0, 20}, (double[3]){0}, 60);
    float depths[2][2];
    for (int i = 0; i < 4; i++) {
        canvas.view.flags = i / 2 ? TSZ_VIEW_DEPTH_ONLY : 0;
        canvas.gl->PolygonOffset(0, -10000);
        (i % 2 ? canvas.gl->Enable : canvas.gl->Disable)(GL_POLYGON_OFFSET_FILL);
        canvas_render(&canvas);
        assert_int_equal(canvas.gl->IsEnabled(GL_POLYGON_OFFSET_FILL), i % 2);
        canvas.gl->Disable(GL_POLYGON_OFFSET_FILL);
        depths[i / 2][i % 2] = depth_at(&canvas, MIDDLE, MIDDLE);
    }
    assert_true(depths[0][0] == depths[0][1] && depths[1][1] < depths[1][0] - 1e-4f);
    close_all(&canvas);
}

// A shader that changes nothing leaves the picture as it was, and the warm-up leaves nothing to link.
static void everything_can_be_shaded(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    load_everything(scene);
    canvas canvas = canvas_open(scene, 160, 120);
    canvas.view.flags |= TSZ_VIEW_NO_CACHE;
    canvas_render(&canvas);
    uint8_t *plain = canvas_snapshot(&canvas);
    tsz_shader shader = make(scene, "uniform float gone;" SHADE("return s.color * (1.0 - gone);"));
    assert_ok(scene, tsz_object_set_value(scene, 0, "shader", (double[]){shader}, 1));
    assert_int_equal(tsz_renderer_warm_up(canvas.renderer, &canvas.view), TSZ_OK);
    long programs = spy.programs;
    canvas_render(&canvas);
    assert_int_equal(spy.programs, programs);
    assert_in_range(canvas_differences(&canvas, plain, 12), 0, 40);

    canvas_clear(&canvas);
    canvas_read(&canvas);
    memcpy(plain, canvas.rgba, (size_t)160 * 120 * 4);
    assert_ok(scene, tsz_shader_set_uniform(scene, shader, "gone", (double[]){1}, 1));
    canvas_render(&canvas);
    assert_int_equal(canvas_differences(&canvas, plain, 0), 0);
    free(plain);
    close_all(&canvas);
}

// Seen from above, with the height and the slope from the terrain's own query.
static void the_terrain_describes_its_ground(void **state)
{
    (void)state;
    tsz_item item;
    canvas canvas = open_with("\"type\": \"terrain\", \"position\": [5, 3, 0], \"height\": 20, \"wavelength\": 60, "
                              "\"view_distance\": 100, \"chunk_size\": 64, \"resolution\": 64, \"pixel_error\": 0, "
                              "\"layers\": [{\"color\": \"#ff8000\", \"grain\": 0}]",
                              &item);
    tsz_scene *scene = canvas.scene;
    double height;
    double normal[3];
    assert_ok(scene, tsz_terrain_get_height(scene, item, 1000, 500, &height, normal));
    stream_terrains(scene, 1000, 500);
    canvas_look_3d(&canvas, (double[]){1000, height + 30, 500.5}, (double[]){1000, height, 500}, 5);
    tsz_shader shader = shade(scene, item,
                              "uniform int shown; uniform vec3 own;" SHADE(
                                  "vec3 world = s.position + tsz_origin - vec3(5, 3, 0);"
                                  "return vec4(shown == 0 ? 0.5 + 0.5 * (world - own) : shown == 1 ? 0.5 + 0.5 * "
                                  "(s.place.xyz - own) : 0.5 + 0.5 * s.normal, 1.0);"));
    assert_ok(scene, tsz_shader_set_uniform(scene, shader, "own", (double[]){995, height - 3, 500}, 3));
    for (int shown = 0; shown < 3; shown++) {
        assert_ok(scene, tsz_shader_set_uniform(scene, shader, "shown", (double[]){shown}, 1));
        canvas_render(&canvas);
        for (int i = 0; i < 3; i++) {
            assert_near(canvas_pixel(&canvas, MIDDLE, MIDDLE)[i], 127.5 * (1 + (shown == 2 ? normal[i] : 0)), 14);
        }
    }
    // Taking the sunlight away is what putting the sun out does, but for the light that the ground bounces.
    assert_ok(scene, tsz_shader_set_text(scene, shader, SHADE("return s.color - vec4(s.sunlight, 0.0);")));
    canvas_render(&canvas);
    uint8_t *shadowed = canvas_snapshot(&canvas);
    assert_ok(scene, tsz_object_set_json(scene, item, "", "{\"shader\": false, \"sun_color\": \"#000000\"}", NULL));
    canvas_render(&canvas);
    assert_int_equal(canvas_differences(&canvas, shadowed, 6), 0);

    const uint8_t red = canvas_pixel(&canvas, MIDDLE, MIDDLE)[0];
    assert_ok(scene, tsz_object_set_value(scene, item, "tint", (double[]){0.5, 1, 1, 1}, 4));
    canvas_render(&canvas);
    assert_near(canvas_pixel(&canvas, MIDDLE, MIDDLE)[0], red / 2.0, 1);
    free(shadowed);
    close_all(&canvas);
}

static tsz_status shade_and_draw(tsz_scene *scene)
{
    tsz_item item;
    tsz_renderer *renderer = NULL;
    tsz_view view;
    tsz_view_init(&view, sizeof view);
    view.viewport[2] = view.viewport[3] = 8;
    const tsz_renderer_desc desc = {.struct_size = sizeof desc, .gl_loader = headless_loader};
    tsz_status status = tsz_scene_add_json(
        scene, TSZ_KIND_ANY_ITEM,
        "{" SQUARE
        "\"shader\": {\"uniforms\": {\"a\": 1}, \"text\": \"uniform float a;" SHADE("return s.color * a;") "\"}}",
        NULL, &item);
    status = status ? status : tsz_shader_create(scene, "uniform float a;" SHADE("return s.color + a;"), &view.shader);
    status = status ? status : tsz_object_set_json(scene, view.shader, "", "{\"uniforms\": {\"a\": 0}}", NULL);
    status = status ? status : tsz_renderer_create(scene, &desc, &renderer);
    status = status ? status : tsz_renderer_draw(renderer, &view);
    tsz_renderer_destroy(renderer);
    return status;
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    tsz_item item;
    canvas target = open_with(flat_items[SHAPE], &item);
    for (long failing = 1, reached = 1; reached >= failing; failing++) {
        watched_memory watched = {0};
        tsz_scene *scene = new_watched_scene(&watched);
        const long before = watched.allocations;
        watched.fail_at = before + failing;
        tsz_status status = shade_and_draw(scene);
        assert_true(status == TSZ_OK || (status == TSZ_OUT_OF_MEMORY && watched.allocations >= watched.fail_at));
        reached = watched.allocations - before + (watched.allocations >= watched.fail_at);
        tsz_scene_destroy(scene);
        assert_int_equal(watched.live_blocks, 0);
    }
    close_all(&target);
}

static tsz_status load_trusted(tsz_scene *scene, const char *path)
{
    const tsz_load_options options = {.struct_size = sizeof options, .flags = TSZ_LOAD_SHADERS};
    return tsz_scene_load(scene, path, &options, NULL);
}

static void files_hold_shaders_only_with_leave_and_save_them(void **state)
{
    (void)state;
    static const char glsl[] = "\xEF\xBB\xBFuniform float amount;\r\n" SHADE("return s.color * amount;") "\r\n";
    static const char text[] = "{\"shader\": {\"file\": \"dim.glsl\", \"uniforms\": {\"amount\": 0.5, \"amout\": 1}},\n"
                               "\"items\": [{" SQUARE "\"tint\": \"#ff0000\", \"shader\": \"dim.glsl\"}]}";
    write_scratch_file("dim.glsl", glsl, strlen(glsl));
    write_scratch_file("lit.json", text, strlen(text));
    tsz_scene *scene = new_scene();
    assert_fails(scene, tsz_scene_load(scene, scratch_path("lit.json"), NULL, NULL), TSZ_IO_ERROR, "TSZ_LOAD_SHADERS");
    assert_fails(scene, load_text(scene, "{\"shaders\": {\"a\": \"dim.glsl\"}}", NULL), TSZ_IO_ERROR,
                 "TSZ_LOAD_SHADERS");
    assert_fails(scene, load_text(scene, "{\"shader\": {\"text\": \"tsz_shade\"}}", NULL), TSZ_IO_ERROR,
                 "TSZ_LOAD_SHADERS");
    assert_ok(scene, load_trusted(scene, scratch_path("lit.json")));
    const char *said;
    assert_ok(scene, tsz_scene_get_warnings(scene, &said));
    assert_non_null(strstr(said, "shader.uniforms.amout: the shader has no uniform"));

    tsz_shader shaders[2];
    tsz_image image;
    uint32_t count;
    assert_ok(scene, tsz_scene_list(scene, TSZ_KIND_SHADER, shaders, 2, &count));
    assert_ok(scene, tsz_image_create(scene, 1, 1, (uint8_t[]){1, 2, 3, 255}, &image));
    assert_ok(scene, tsz_shader_set_uniform(scene, shaders[0], "amount", (double[]){0.25}, 1));
    assert_ok(scene, tsz_shader_set_text(scene, shaders[1], "uniform sampler2D noise;\n" SHADE("return oops;")));
    assert_ok(scene, tsz_shader_set_image(scene, shaders[1], "noise", image));
    assert_ok(scene, tsz_scene_save(scene, scratch_path("lit.json")));
    tsz_scene_destroy(scene);

    scene = new_scene();
    double amount;
    assert_ok(scene, load_trusted(scene, scratch_path("lit.json")));
    assert_ok(scene, tsz_scene_list(scene, TSZ_KIND_SHADER, shaders, 2, &count));
    assert_ok(scene, tsz_shader_get_uniform(scene, shaders[0], "amount", &amount, 1, &count));
    assert_true(amount == 0.25);
    assert_ok(scene, tsz_shader_get_uniform(scene, shaders[1], "noise", &amount, 1, &count));
    assert_ok(scene, tsz_shader_get_text(scene, shaders[1], &said));
    assert_non_null(strstr(said, "oops"));

    write_scratch_file("bad.glsl", said, strlen(said));
    char keys[512];
    snprintf(keys, sizeof keys, "{\"file\": \"%s\"}", scratch_path("bad.glsl"));
    assert_ok(scene, tsz_object_set_json(scene, shaders[1], "", keys, NULL));
    canvas canvas = canvas_open(scene, SIDE, SIDE);
    expect_mistake(&canvas, "bad.glsl:2: ");
    close_all(&canvas);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tint_multiplies_every_kind),
        cmocka_unit_test(a_views_tint_multiplies_that_of_every_kind),
        cmocka_unit_test(a_tint_leaves_other_shapes_of_the_design_alone),
        cmocka_unit_test(a_beam_has_one_tint),
        cmocka_unit_test(position_and_normal_are_the_worlds_on_both_paths),
        cmocka_unit_test(position_holds_in_perspective_and_in_part_of_a_flipped_target),
        cmocka_unit_test(place_is_the_items_own_and_the_layer),
        cmocka_unit_test(every_form_of_a_beam_has_the_same_place),
        cmocka_unit_test(two_shaders_run_in_turn_and_keep_their_names_apart),
        cmocka_unit_test(shaders_with_one_text_share_programs_but_no_values),
        cmocka_unit_test(a_mistake_is_reported_once_with_its_line),
        cmocka_unit_test(a_hole_cuts_the_shadow),
        cmocka_unit_test(only_depth_views_inherit_the_polygon_offset),
        cmocka_unit_test(everything_can_be_shaded),
        cmocka_unit_test(the_terrain_describes_its_ground),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(files_hold_shaders_only_with_leave_and_save_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
