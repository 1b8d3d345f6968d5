// A view as the beams need it, and the margin within which a camera may move before instances are chosen again.
#ifndef BEAM_DRAW_VIEW_H
#define BEAM_DRAW_VIEW_H

#include "render/frustum.h"

typedef struct beam_view {
    double anchor[3]; // near the origin, but it seldom moves, and so neither do the instances' offsets
    // It has sides alone. A near or a far plane would end the margin at the camera's first step.
    frustum frustum;
    // The rest is relative to the anchor.
    float planes[FRUSTUM_SIDES][4];
    float to_clip[16];
    float eye[4];           // its position and 1, or the direction toward it and 0
    float toward_screen[3]; // against the direction of view
    float near_plane[4];
    float near_w;      // the clip w of the near plane, in perspective
    float depth_slope; // how fast clip w grows with the distance
    float pixels_per_unit;
    float up; // 1 or -1
    bool depth_only;
} beam_view;

beam_view beam_view_from(const frame *frame, uint32_t y_axis);

// Moves the sides of a frame's view out by the margin. `max_pixels` is the most pixels to a unit among the beams that
// were last visible, or 0.
void beam_view_add_margin(beam_view *view, const frame *frame, float max_pixels);

// Whether instances that were chosen for `chosen`, with at most `max_pixels` to a unit, will do for a frame's view:
// it sees nothing that was culled, and nothing has changed much in size.
bool beam_view_serves(const beam_view *chosen, float max_pixels, const beam_view *view, const frame *frame);

#endif
