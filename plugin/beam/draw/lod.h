// Culling and the level of detail: whether a view sees a stretch of a beam, in which form, and with how many segments.
#ifndef BEAM_DRAW_LOD_H
#define BEAM_DRAW_LOD_H

#include "render/frame.h"
#include "tsuzura/beam.h"

// The helix's radius in pixels up to which the flat form is drawn. Up to twice that, strands are partly flattened.
#define FLAT_RADIUS_PIXELS 4.0f

// All that the patches take from a view. Zero it before it is filled, and two can be compared as bytes.
typedef struct beam_view {
    double anchor[3]; // near the origin, but it seldom moves, and so neither do the patches' offsets
    float to_clip[16];
    float planes[4][4]; // the distance inward from each side
    float eye[4];
    float depth_slope; // how fast clip w grows with the distance
    float pixels_per_unit;
    float up; // 1 or -1
    float unused;
} beam_view;

beam_view beam_view_from(const frame *frame, uint32_t y_axis);

// How far a strand and its glow reach from the strand's middle.
float look_strand_reach(const tsz_beam_material_desc *look);
bool look_flattens(const tsz_beam_material_desc *look);
// Whether its strands hide each other, so that their far halves must be drawn before their near ones.
bool look_is_woven(const tsz_beam_material_desc *look);

// What the detail takes from a view and a look.
typedef struct detail_rules {
    beam_view view;
    float reach;
    float width;
    float winding; // the helix's circumference
    float turn_rate;
    bool snaps;
    float fixed_detail; // segments to a turn, or 0
    float helix_detail; // segments to a turn, where the material's unit is one pixel
    float taper_detail; // segments to a unit, likewise
    float depth_detail; // segments to a unit, where a unit is one pixel
    float flat_scale;   // the most pixels to the material's unit at which the flat form will do; 0 for none
} detail_rules;

detail_rules detail_rules_from(const beam_view *view, const tsz_beam_material_desc *look);

// Whether the view may see any of the beams in a box of the world.
bool detail_sees_box(const detail_rules *rules, const bounds *box, float thickness);

enum {
    DETAIL_SEEN = 1,
    DETAIL_FLAT = 2,
    DETAIL_EXACT = 4, // corners have segments of their own
    DETAIL_WIDE = 8,  // its strands are too wide on screen for strips
    DETAIL_HALVE = 16,
};

enum { DETAIL_BLOCK = 16, DETAIL_VECTOR = 4 };

// Stretches side by side, to be measured several at once. Each pair is at the start and at the end.
typedef struct detail_block {
    float center[3][DETAIL_BLOCK]; // less the view's anchor
    float distances[2][DETAIL_BLOCK];
    float turns[2][DETAIL_BLOCK];
    float pauses[2][DETAIL_BLOCK]; // ends of arcs passed, from the stretch's first corner on
    float length[DETAIL_BLOCK];    // of the whole beam, as are the next four
    float turn[DETAIL_BLOCK];
    float least_radius[DETAIL_BLOCK];
    float most_radius[DETAIL_BLOCK];
    float thickness[DETAIL_BLOCK];

    // The results. shaders/beam/line.glsl says how segments are counted.
    float per_unit[DETAIL_BLOCK];
    float per_radian[DETAIL_BLOCK];
    float counts[2][DETAIL_BLOCK];
    float verdict[DETAIL_BLOCK]; // the sum of its DETAIL_ flags
} detail_block;

// `count` is a multiple of DETAIL_VECTOR.
void detail_measure(const detail_rules *rules, detail_block *block, int count);

#endif
