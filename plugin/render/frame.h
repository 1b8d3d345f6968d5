// A view, checked and worked out for the passes.
#ifndef RENDER_FRAME_H
#define RENDER_FRAME_H

#include "base/placement.h"
#include "tsuzura/render.h"

// "Relative" coordinates are the world's less `view.origin`. The matrices include the flip of y, and the clip
// origin is the lower left, so gl_FragCoord and the viewport give the clip position back.
typedef struct frame {
    tsz_view view;
    double relative_to_clip[16];
    double clip_to_relative[16];
    double eye[3];          // relative; in a parallel projection, a point on the line through the viewport's middle
    double toward_eye[3];   // a unit vector against the direction of view
    double pixels_per_unit; // at a clip w of 1: divide it by w
    bool perspective;
    bool linear;   // TSZ_VIEW_LINEAR: give it to shaders/common/color.glsl
    bool mirrored; // counter-clockwise in the world is clockwise on the target
} frame;

tsz_status frame_init(owner *owner, frame *frame, const tsz_view *given);

// The matrix from an item's coordinates, less `anchor`, to clip space. Work it out here in doubles, with an anchor
// near what is seen, and only then round it to floats. `anchor` may be null.
void frame_item_to_clip(const frame *frame, const transform *transform, const double anchor[3], double matrix[16]);

// A colour of the API as the target takes it: decoded if that is linear, and premultiplied.
void frame_color(const frame *frame, const float color[4], float target[4]);

#endif
