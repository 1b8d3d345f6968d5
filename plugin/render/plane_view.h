// How a view sees a plane of 2D content. All of it is worked out in doubles, so give shaders coordinates that count
// from a point near `focus`.
#ifndef RENDER_PLANE_VIEW_H
#define RENDER_PLANE_VIEW_H

#include "render/frame.h"

// A pixel whose middle lies on the border between two texels shows the second, whatever the rounding. In pixels.
#define TIE_BREAK (1.0 / 512)

// Point (x, y) of the plane lies at origin + x * axes[0] + y * axes[1] in the world.
typedef struct world_plane {
    double origin[3];
    double axes[2][3];
} world_plane;

// An affine map that takes `from` to `to`. It stays precise near them, however far they are from 0.
typedef struct xy_mapping {
    xy_basis basis;
    xy from;
    xy to;
} xy_mapping;

static inline xy xy_map(const xy_mapping *mapping, xy point)
{
    return xy_add(mapping->to, xy_apply(mapping->basis, xy_subtract(point, mapping->from)));
}

static inline bool xy_box_contains(xy_box outer, xy_box inner)
{
    return outer.low.x <= inner.low.x && outer.low.y <= inner.low.y && outer.high.x >= inner.high.x &&
           outer.high.y >= inner.high.y;
}

// The box around the image of a box, which may not be empty.
xy_box xy_map_box(const xy_mapping *mapping, xy_box box);
xy_mapping xy_mapping_invert(const xy_mapping *mapping);
// Applies `first`, and then `second`.
xy_mapping xy_mapping_chain(const xy_mapping *first, const xy_mapping *second);

typedef struct plane_view {
    world_plane plane;
    int32_t viewport[4];
    xy focus;             // a point in view, where precision matters most: the middle, or else the nearest
    double to_clip[3][4]; // the images of the x axis, the y axis and the focus
    xy_box seen;          // around all that is in view, within the limits that were given
    xy units_per_pixel;   // at the focus, along the plane's x and y
    bool perspective;

    // Without perspective:
    xy_mapping to_pixels; // from the viewport's lower left corner
    bool aligned;         // the plane's axes lie along the screen's
    bool whole_zoom;      // and a unit is a whole number of pixels
} plane_view;

// False if nothing within `limits` is in view.
bool plane_view_init(plane_view *view, const frame *frame, const world_plane *plane, xy_box limits);
// The view of a viewport in which `to_pixels` places the plane.
plane_view plane_view_from_mapping(const world_plane *plane, const xy_mapping *to_pixels, const int32_t viewport[4]);

// The border between pixels that stands for a border between texels, along an axis on which they ascend or descend.
static inline double snap_border(double position, double direction)
{
    return direction > 0 ? ceil(position - 0.5 - TIE_BREAK) : floor(position + 0.5 + TIE_BREAK);
}

// At a whole zoom, moves the picture by up to half a pixel, so that whole coordinates lie between pixels.
void plane_view_snap(plane_view *view);

void plane_view_to_clip(const plane_view *view, xy point, double clip[4]);
// The box around the part of `seen` where a square unit covers at least so many pixels. It may be empty.
xy_box plane_view_magnified(const plane_view *view, double pixels);

// The greater of `units_per_pixel`.
static inline double plane_view_pixel_width(const plane_view *view)
{
    return fmax(view->units_per_pixel.x, view->units_per_pixel.y);
}

#endif
