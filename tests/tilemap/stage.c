#include "stage.h"

#include <math.h>
#include <string.h>

stage stage_open_in(tsz_scene *scene, uint32_t tile_width, uint32_t tile_height, uint32_t columns, uint32_t rows,
                    uint32_t layers)
{
    stage made = {.scene = scene};
    tsz_scene_settings settings = {.struct_size = sizeof settings, .y_axis = TSZ_Y_DOWN};
    tsz_tileset_desc set = {.struct_size = sizeof set, .tile_size = {tile_width, tile_height}};
    assert_ok(scene, tsz_scene_set_settings(scene, &settings));
    assert_ok(scene, tsz_tileset_create(scene, &set, &made.tileset));
    tsz_tilemap_desc_init(&made.desc, sizeof made.desc);
    made.desc.tileset = made.tileset;
    made.desc.size[0] = columns;
    made.desc.size[1] = rows;
    assert_ok(scene, tsz_tilemap_create(scene, &made.desc, &made.map));
    for (uint32_t i = 0; i < layers; i++) {
        assert_ok(scene, tsz_tilemap_add_layer(scene, made.map, NULL, NULL));
    }
    return made;
}

stage stage_open(uint32_t tile_width, uint32_t tile_height, uint32_t columns, uint32_t rows, uint32_t layers)
{
    return stage_open_in(new_scene(), tile_width, tile_height, columns, rows, layers);
}

void stage_close(stage *stage)
{
    tsz_scene_destroy(stage->scene);
}

void stage_apply(stage *stage)
{
    assert_ok(stage->scene, tsz_tilemap_set_desc(stage->scene, stage->map, &stage->desc));
}

static tsz_image make_image(tsz_scene *scene, uint32_t width, uint32_t height, uint64_t seed, const uint8_t low[4],
                            const uint8_t high[4])
{
    uint8_t *rgba = malloc((size_t)width * height * 4);
    assert_non_null(rgba);
    for (size_t i = 0; i < (size_t)width * height * 4; i++) {
        rgba[i] = (uint8_t)(low[i % 4] + random_next(&seed) % (high[i % 4] - low[i % 4] + 1u));
    }
    tsz_image image;
    assert_ok(scene, tsz_image_create(scene, width, height, rgba, &image));
    free(rgba);
    return image;
}

tsz_image noise_image(tsz_scene *scene, uint32_t width, uint32_t height, uint64_t seed, bool translucent)
{
    return make_image(scene, width, height, seed, (uint8_t[]){0, 0, 0, translucent ? 0 : 255},
                      (uint8_t[]){255, 255, 255, 255});
}

tsz_image solid_image(tsz_scene *scene, uint32_t width, uint32_t height, const uint8_t rgba[4])
{
    return make_image(scene, width, height, 1, rgba, rgba);
}

tsz_tile tile_of(tsz_image image, uint32_t layout)
{
    tsz_tile tile;
    tsz_tile_init(&tile, sizeof tile);
    tile.image = image;
    tile.layout = layout;
    return tile;
}

uint32_t stage_add_tile(stage *stage, tsz_tile tile)
{
    uint32_t number;
    assert_ok(stage->scene, tsz_tileset_add_tile(stage->scene, stage->tileset, &tile, &number));
    return number;
}

tsz_tilemap_layer layer_of(uint32_t type)
{
    tsz_tilemap_layer layer;
    tsz_tilemap_layer_init(&layer, sizeof layer);
    layer.type = type;
    return layer;
}

uint32_t stage_add_layer(stage *stage, tsz_tilemap_layer layer)
{
    uint32_t index;
    assert_ok(stage->scene, tsz_tilemap_add_layer(stage->scene, stage->map, &layer, &index));
    return index;
}

tsz_tilemap_layer stage_layer(stage *stage, uint32_t index)
{
    tsz_tilemap_layer layer = {.struct_size = sizeof layer};
    assert_ok(stage->scene, tsz_tilemap_get_layer(stage->scene, stage->map, index, &layer));
    return layer;
}

void stage_set_layer(stage *stage, uint32_t index, tsz_tilemap_layer layer)
{
    assert_ok(stage->scene, tsz_tilemap_set_layer(stage->scene, stage->map, index, &layer));
}

void stage_set(stage *stage, uint32_t layer, int32_t column, int32_t row, tsz_cell cell)
{
    assert_ok(stage->scene, tsz_tilemap_set_cell(stage->scene, stage->map, layer, column, row, cell));
}

void stage_fill(stage *stage, uint32_t layer, tsz_cell cell)
{
    const tsz_tilemap_desc *desc = &stage->desc;
    assert_ok(stage->scene, tsz_tilemap_fill_cells(stage->scene, stage->map, layer, desc->first_cell[0],
                                                   desc->first_cell[1], desc->size[0], desc->size[1], cell));
}

void stage_make_irregular(stage *stage, uint32_t layer)
{
    tsz_tile odd = tile_of(solid_image(stage->scene, 1, 1, (uint8_t[]){0, 0, 0, 0}), TSZ_TILE_LAYOUT_1X1);
    odd.size[0] = odd.size[1] = 1;
    const int32_t *first = stage->desc.first_cell;
    tsz_cell kept;
    assert_ok(stage->scene, tsz_tilemap_get_cell(stage->scene, stage->map, layer, first[0], first[1], &kept));
    stage_set(stage, layer, first[0], first[1], stage_add_tile(stage, odd));
    stage_set(stage, layer, first[0], first[1], kept);
}

canvas stage_canvas(stage *stage, int width, int height)
{
    canvas made = canvas_open(stage->scene, width, height);
    canvas_look_2d(&made, width / 2.0, height / 2.0, 1);
    return made;
}

painting painting_open(int width, int height)
{
    painting made = {width, height, calloc((size_t)width * height * 4, sizeof(float))};
    assert_non_null(made.rgba);
    return made;
}

void painting_close(painting *painting)
{
    free(painting->rgba);
}

static float *painted(const painting *painting, int x, int y)
{
    bool inside = x >= 0 && y >= 0 && x < painting->width && y < painting->height;
    return inside ? painting->rgba + ((size_t)y * painting->width + x) * 4 : NULL;
}

void paint(painting *painting, tsz_scene *scene, brush brush, int x, int y)
{
    uint32_t width;
    const uint8_t *rgba;
    assert_ok(scene, tsz_image_get_pixels(scene, brush.image, &width, NULL, &rgba));
    const float *tint = brush.tint ? brush.tint : (const float[]){1, 1, 1, 1};
    bool swap = brush.flips & TSZ_CELL_FLIP_DIAGONAL;
    for (int v = 0; v < brush.size[!swap]; v++) {
        for (int u = 0; u < brush.size[swap]; u++) {
            int unflipped[2] = {brush.flips & TSZ_CELL_FLIP_X ? brush.size[swap] - 1 - u : u,
                                brush.flips & TSZ_CELL_FLIP_Y ? brush.size[!swap] - 1 - v : v};
            const uint8_t *from =
                rgba + ((size_t)(brush.at[1] + unflipped[!swap]) * width + brush.at[0] + unflipped[swap]) * 4;
            float *to = painted(painting, x + u, y + v);
            float alpha = (float)from[3] / 255 * tint[3];
            for (int i = 0; to && i < 4; i++) {
                to[i] = (i < 3 ? (float)from[i] / 255 * tint[i] : 1) * alpha + to[i] * (1 - alpha);
            }
        }
    }
}

static void average_box(const painting *source, double left, double top, double side, float *sum)
{
    for (int y = (int)floor(top); y < top + side; y++) {
        for (int x = (int)floor(left); x < left + side; x++) {
            const float *texel = painted(source, x, y);
            double area = (fmin(x + 1, left + side) - fmax(x, left)) * (fmin(y + 1, top + side) - fmax(y, top));
            for (int i = 0; texel && i < 4; i++) {
                sum[i] += (float)(texel[i] * area / (side * side));
            }
        }
    }
}

painting painting_view(const painting *source, int width, int height, const double center[2], double zoom, bool average)
{
    painting made = painting_open(width, height);
    double side = zoom < 1 ? exp2(round(-log2(zoom))) : 1 / zoom;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            double left = center[0] + (x - width / 2.0) / zoom;
            double top = center[1] + (y - height / 2.0) / zoom;
            if (average) {
                average_box(source, left + (1 / zoom - side) / 2, top + (1 / zoom - side) / 2, side,
                            painted(&made, x, y));
            } else {
                average_box(source, floor(left + 0.5 / zoom), floor(top + 0.5 / zoom), 1, painted(&made, x, y));
            }
        }
    }
    return made;
}

void check_shows(canvas *canvas, const painting *expected, double tolerance, const char *file, int line)
{
    canvas_render(canvas);
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            const uint8_t *got = canvas_pixel(canvas, x, y);
            const float *wanted = painted(expected, x, y);
            assert_non_null(wanted);
            for (int i = 0; i < 4; i++) {
                if (fabs(got[i] - 255.0 * wanted[i]) > tolerance + 0.01) {
                    canvas_save(canvas, "tilemap_mismatch");
                    fail_msg("%s:%d: channel %d of pixel (%d, %d) is %d, not %.1f", file, line, i, x, y, got[i],
                             255.0 * wanted[i]);
                }
            }
        }
    }
}
