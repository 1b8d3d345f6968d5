// How a view sees one layer. All of it is worked out in doubles; shaders get coordinates from an anchor in view.
#ifndef TILEMAP_DRAW_LAYER_VIEW_H
#define TILEMAP_DRAW_LAYER_VIEW_H

#include "tilemap/draw/mirror.h"

// A pixel whose middle is on the border between two texels shows the second, whatever the rounding. This is in pixels.
#define TIE_BREAK (1.0 / 512)

// Its coordinates are the layer's: map space, before the layer's offset and parallax.
typedef struct layer_view {
    double to_clip[3][4]; // the images of the x and y axes and of the origin
    int32_t viewport[4];
    extent seen;
    double focus[2];            // in view, where precision matters most
    double texels_per_pixel[2]; // at the focus, along the layer's x and y
    bool perspective;
    bool aligned; // the layer's axes are the screen's
    bool filtered;
} layer_view;

// Where a layer lies in map space, by its offset and its parallax.
void layer_view_find_shift(const render_context *context, const frame *frame, const map_mirror *map,
                           const tsz_tilemap_layer *layer, double shift[2]);

// False if nothing within `limits` is in view.
bool layer_view_init(layer_view *view, const render_context *context, const frame *frame, const map_mirror *map,
                     const double shift[2], extent limits);
// The view of a viewport whose pixels lie `step` texels apart, from `corner` on.
layer_view layer_view_of_samples(const double corner[2], const double step[2], const int32_t viewport[4],
                                 bool filtered);

// The viewport's pixels along an axis of an aligned layer, in ascending order: pixel n starts at start + n * step.
typedef struct pixel_axis {
    double start;
    double step;
    int32_t count;
} pixel_axis;

pixel_axis layer_view_pixel_axis(const layer_view *view, int axis);

void layer_view_to_clip(const layer_view *view, const double point[2], double clip[4]);
// The `pixel_to_map` of shaders/tilemap/pixel.glsl.
void layer_view_from_pixels(const layer_view *view, const double anchor[2], float matrix[9]);

// Art that lies half way between two pixels goes to the second, as in Tiled's exports.
double layer_view_round_like_tiled(double position);

#endif
