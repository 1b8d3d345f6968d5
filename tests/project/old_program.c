// The first promise: a program that was compiled against the headers of 1.0 runs with today's library.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "common/headless.h"
#include "version_1/tsuzura.h"

enum { SIDE = 64, GUARD = 0x5a };

#define assert_ok(call) assert_int_equal(call, TSZ_OK)

// Declares a struct with its defaults. It is followed by bytes which the library must neither take for newer members
// nor change.
#define DECLARE(type, name)                                                                                            \
    struct {                                                                                                           \
        type value;                                                                                                    \
        uint8_t guard[256];                                                                                            \
    } name##_room;                                                                                                     \
    memset(&name##_room, GUARD, sizeof name##_room);                                                                   \
    type *const name = &name##_room.value; /* NOLINT(bugprone-macro-parentheses) */                                    \
    type##_init(name, sizeof *(name));                                                                                 \
    assert_guard(name)
#define assert_guard(name) assert_true(is_untouched(name##_room.guard, sizeof name##_room.guard))

static bool is_untouched(const uint8_t *guard, size_t size)
{
    return guard[0] == GUARD && memcmp(guard, guard + 1, size - 1) == 0;
}

// It covers the picture, in red.
static void add_map(tsz_scene *scene)
{
    DECLARE(tsz_tileset_desc, tiles);
    DECLARE(tsz_tile, tile);
    DECLARE(tsz_tilemap_desc, desc);
    DECLARE(tsz_tilemap_layer, layer);
    tsz_tilemap map;
    uint32_t number;
    uint32_t index;
    tiles->tile_size[0] = tiles->tile_size[1] = 1;
    desc->size[0] = desc->size[1] = SIDE;
    assert_ok(tsz_image_create(scene, 1, 1, (const uint8_t[]){255, 0, 0, 255}, &tile->image));
    assert_ok(tsz_tileset_create(scene, tiles, &desc->tileset));
    assert_ok(tsz_tileset_add_tile(scene, desc->tileset, tile, &number));
    assert_ok(tsz_tilemap_create(scene, desc, &map));
    assert_ok(tsz_tilemap_add_layer(scene, map, layer, &index));
    assert_ok(tsz_tilemap_fill_cells(scene, map, index, 0, 0, SIDE, SIDE, number));
    assert_ok(tsz_tileset_get_tile(scene, desc->tileset, number, tile));
    assert_ok(tsz_tilemap_get_desc(scene, map, desc));
    assert_ok(tsz_tilemap_get_layer(scene, map, index, layer));
    assert_guard(tile);
    assert_guard(desc);
    assert_guard(layer);
}

// A green square at the top left, over a blue one that is larger.
static void add_shape(tsz_scene *scene)
{
    DECLARE(tsz_shape_design_desc, design);
    DECLARE(tsz_shape_layer, top);
    DECLARE(tsz_shape_desc, desc);
    tsz_shape_layer layers[2] = {*top, *top};
    memcpy(layers[0].fill, (const float[]){0, 1, 0, 1}, sizeof top->fill);
    memcpy(layers[1].fill, (const float[]){0, 0, 1, 1}, sizeof top->fill);
    layers[1].bottom = 8;
    const tsz_shape_node nodes[] = {{.at = {4, -4}}, {.at = {24, -4}}, {.at = {24, -24}}, {.at = {4, -24}}};
    tsz_shape shape;
    assert_ok(tsz_shape_design_create(scene, design, &desc->design));
    assert_ok(tsz_shape_design_set_layers(scene, desc->design, layers, 2));
    assert_ok(tsz_shape_create(scene, desc, &shape));
    assert_ok(tsz_shape_set_outlines(scene, shape, nodes, 4, &(const tsz_shape_outline){.count = 4}, 1));
    assert_ok(tsz_shape_design_get_desc(scene, desc->design, design));
    assert_ok(tsz_shape_get_desc(scene, shape, desc));
    assert_guard(design);
    assert_guard(desc);
}

// A wide, straight strand along row 48.
static void add_beam(tsz_scene *scene)
{
    DECLARE(tsz_beam_material_desc, material);
    DECLARE(tsz_beam_desc, desc);
    tsz_beam beam;
    material->radius = 0;
    material->width = 8;
    assert_ok(tsz_beam_material_create(scene, material, &desc->material));
    assert_ok(tsz_beam_create(scene, desc, &beam));
    assert_ok(tsz_beam_set_path(scene, beam, (const float[]){0, -48, 0, SIDE, -48, 0}, 2));
    assert_ok(tsz_beam_material_get_desc(scene, desc->material, material));
    assert_ok(tsz_beam_get_desc(scene, beam, desc));
    assert_guard(material);
    assert_guard(desc);
}

static void it_draws_a_map_a_shape_and_a_beam(void **state)
{
    (void)state;
    static uint8_t pixels[SIDE][SIDE][4];
    DECLARE(tsz_scene_desc, scene_desc);
    DECLARE(tsz_renderer_desc, renderer_desc);
    DECLARE(tsz_view, view);
    headless context;
    headless_target target;
    tsz_scene *scene;
    tsz_renderer *renderer;
    assert_null(headless_open(&context, false, NULL));
    assert_true(headless_target_open(&context.gl, &target, SIDE, SIDE, GL_RGBA8));
    assert_ok(tsz_scene_create(scene_desc, &scene));
    assert_ok(tsz_renderer_create(scene, renderer_desc, &renderer));
    add_map(scene);
    add_shape(scene);
    add_beam(scene);

    // A unit is a pixel, and the world's origin is at the top left.
    const float projection[16] = {2.0f / SIDE, 0, 0, 0, 0, 2.0f / SIDE, 0, 0, 0, 0, -0.01f, 0, -1, 1, 0, 1};
    memcpy(view->projection, projection, sizeof projection);
    view->viewport[2] = view->viewport[3] = SIDE;
    framebuffer_clear(&context.gl, (const float[]){0, 0, 0, 1});
    assert_ok(tsz_renderer_draw(renderer, view));
    framebuffer_read(&context.gl, SIDE, SIDE, pixels[0][0]);
    assert_memory_equal(pixels[10][50], ((const uint8_t[]){255, 0, 0, 255}), 4);
    assert_memory_equal(pixels[14][14], ((const uint8_t[]){0, 255, 0, 255}), 4);
    assert_memory_equal(pixels[28][14], ((const uint8_t[]){0, 0, 255, 255}), 4);
    assert_true(pixels[48][32][2] > 100 && pixels[58][32][2] == 0);

    tsz_renderer_destroy(renderer);
    tsz_scene_destroy(scene);
    headless_close(&context);
}

static void its_terrain_has_heights_and_scatter_points(void **state)
{
    (void)state;
    DECLARE(tsz_terrain_desc, desc);
    DECLARE(tsz_terrain_layer, layer);
    DECLARE(tsz_terrain_scatter_desc, scatter);
    tsz_scene *scene;
    tsz_terrain terrain;
    tsz_terrain_point point;
    uint32_t count;
    double height;
    assert_ok(tsz_scene_create(NULL, &scene));
    assert_ok(tsz_terrain_create(scene, desc, &terrain));
    assert_ok(tsz_terrain_set_layers(scene, terrain, (const tsz_terrain_layer[]){*layer, *layer}, 2));
    assert_ok(tsz_terrain_get_layers(scene, terrain, layer, 1, &count));
    assert_int_equal(count, 2);
    assert_ok(tsz_terrain_get_desc(scene, terrain, desc));
    assert_guard(desc);
    assert_guard(layer);
    assert_ok(tsz_terrain_scatter(scene, terrain, 0, 0, scatter, &point, 1, &count));
    assert_true(count > 0);
    assert_ok(tsz_terrain_get_height(scene, terrain, point.position[0], point.position[2], &height, NULL));
    assert_float_equal(height, point.position[1], 1e-4);
    tsz_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_draws_a_map_a_shape_and_a_beam),
        cmocka_unit_test(its_terrain_has_heights_and_scatter_points),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
