// Culling and the level of detail: whether a view sees a section of a beam, in which form, and with how many segments.
#ifndef BEAM_DRAW_LOD_H
#define BEAM_DRAW_LOD_H

#include "render/frustum.h"
#include "tsuzura/beam.h"

// The helix's radius in pixels up to which the flat form is drawn. Up to twice that, strands are partly flattened.
#define FLAT_RADIUS_PIXELS 4.0f

// All that the instances take from a view. Zero it before it is filled, and two can be compared as bytes.
typedef struct beam_view {
    double anchor[3]; // near the origin, but it seldom moves, and so neither do the instances' offsets
    frustum frustum;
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
float material_strand_reach(const tsz_beam_material_desc *material);
bool material_flattens(const tsz_beam_material_desc *material);
// Whether its strands hide each other, so that their far halves must be drawn before their near ones.
bool material_sorts_halves(const tsz_beam_material_desc *material);

// What the detail takes from a view and a material.
typedef struct lod_rules {
    beam_view view;
    float reach;
    float width;
    float winding; // the helix's circumference
    float turn_rate;
    bool snaps;
    float fixed_segments; // segments to a turn, or 0
    float helix_segments; // segments to a turn, where the material's unit is one pixel
    float taper_segments; // segments to a unit, likewise
    float depth_segments; // segments to a unit, where a unit is one pixel
    float flat_scale;     // the most pixels to the material's unit at which the flat form will do; 0 for none
} lod_rules;

lod_rules lod_rules_from(const beam_view *view, const tsz_beam_material_desc *material);

enum {
    LOD_VISIBLE = 1,
    LOD_FLAT = 2,
    LOD_EXACT = 4, // corners have segments of their own
    LOD_WIDE = 8,  // its strands are too wide on screen for strips
    LOD_HALVE = 16,
};

enum { LOD_BLOCK = 16, LOD_VECTOR = 4 };

// Sections side by side, to be measured several at once. Each pair is at the start and at the end.
typedef struct lod_block {
    float center[3][LOD_BLOCK]; // less the view's anchor
    float distances[2][LOD_BLOCK];
    float turns[2][LOD_BLOCK];
    float pauses[2][LOD_BLOCK]; // ends of arcs passed, from the section's first corner on
    float length[LOD_BLOCK];    // of the whole beam, as are the next four
    float turn[LOD_BLOCK];
    float min_radius[LOD_BLOCK];
    float max_radius[LOD_BLOCK];
    float thickness[LOD_BLOCK];

    // The results. shaders/beam/line.glsl says how segments are counted.
    float per_unit[LOD_BLOCK];
    float per_radian[LOD_BLOCK];
    float counts[2][LOD_BLOCK];
    float flags[LOD_BLOCK]; // the sum of its LOD_ flags
} lod_block;

// `count` is a multiple of LOD_VECTOR.
void lod_measure(const lod_rules *rules, lod_block *block, int count);

#endif
