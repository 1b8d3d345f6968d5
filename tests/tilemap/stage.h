// A map to test, and a plain painter that says what it should look like.
#ifndef TILEMAP_STAGE_H
#define TILEMAP_STAGE_H

#include "support/canvas.h"

// A scene with y down, so that the world is map space.
typedef struct stage {
    tsz_scene *scene;
    tsz_tileset tileset;
    tsz_tilemap map;
    tsz_tilemap_desc desc; // change it, then call stage_apply
} stage;

// The map has `layers` layers of tiles.
stage stage_open(uint32_t tile_width, uint32_t tile_height, uint32_t columns, uint32_t rows, uint32_t layers);
stage stage_open_in(tsz_scene *scene, uint32_t tile_width, uint32_t tile_height, uint32_t columns, uint32_t rows,
                    uint32_t layers);
void stage_close(stage *stage);
void stage_apply(stage *stage);

// Random colours; with `translucent`, random alphas too.
tsz_image noise_image(tsz_scene *scene, uint32_t width, uint32_t height, uint64_t seed, bool translucent);
tsz_image solid_image(tsz_scene *scene, uint32_t width, uint32_t height, const uint8_t rgba[4]);
tsz_tile tile_of(tsz_image image, uint32_t layout);
uint32_t stage_add_tile(stage *stage, tsz_tile tile);
tsz_tilemap_layer layer_of(uint32_t type);
uint32_t stage_add_layer(stage *stage, tsz_tilemap_layer layer);
tsz_tilemap_layer stage_layer(stage *stage, uint32_t index);
void stage_set_layer(stage *stage, uint32_t index, tsz_tilemap_layer layer);
void stage_set(stage *stage, uint32_t layer, int32_t column, int32_t row, tsz_cell cell);
void stage_fill(stage *stage, uint32_t layer, tsz_cell cell);
// Makes a layer one whose tiles need not fill their cells, for good, with a tile of another size that shows nothing.
void stage_make_irregular(stage *stage, uint32_t layer);
// A canvas with the map's corner in its corner, at a pixel for each texel.
canvas stage_canvas(stage *stage, int width, int height);

// Premultiplied floats.
typedef struct painting {
    int width;
    int height;
    float *rgba;
} painting;

typedef struct brush {
    tsz_image image;
    int at[2];
    int size[2];
    uint32_t flips;
    const float *tint; // straight; null for white
} brush;

painting painting_open(int width, int height);
void painting_close(painting *painting);
// (x, y) is the top left corner of the flipped rectangle.
void paint(painting *painting, tsz_scene *scene, brush brush, int x, int y);
// What a camera sees of a painting: the texel under each pixel's middle, or the average that the sharp filter promises.
// That is of those under the pixel, or when reduced under the nearest square whose side is a power of two.
painting painting_view(const painting *source, int width, int height, const double center[2], double zoom,
                       bool average);

// Renders the canvas, and compares it with a painting of its size, in steps of 1/255.
#define assert_shows(canvas, painting, tolerance) check_shows(canvas, painting, tolerance, __FILE__, __LINE__)
void check_shows(canvas *canvas, const painting *expected, double tolerance, const char *file, int line);

#endif
