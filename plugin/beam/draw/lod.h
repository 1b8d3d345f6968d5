// Frustum culling and the level of detail (LOD): whether a view sees a section of a beam, in which form, and with how
// many segments. Sections are measured several at a time, one in each SIMD lane.
#ifndef BEAM_DRAW_LOD_H
#define BEAM_DRAW_LOD_H

#include "beam/draw/view.h"
#include "tsuzura/beam.h"

// In the order in which they are drawn. A section takes one of the forms for its strands.
typedef enum beam_form {
    FORM_GLOW,   // quads for the glow of a section that is not flat
    FORM_FLAT,   // one strip along the line, on which the fragment shader makes the strands and their glow
    FORM_STRIPS, // a strip for each strand
    FORM_QUADS,  // a quad for each segment of each strand, where a strip might fold
    FORM_MESH,   // a repeat of a mesh, in place of all those
    FORM_COUNT,
} beam_form;

// The helix's radius in pixels up to which the flat form is drawn. Up to twice that, strands are partly flattened.
#define FLAT_RADIUS_PIXELS 4.0f
// Up to this width, the fold of a strip at a tight turn is too small to see.
#define WIDE_PIXELS 4.0f

// How far a strand and its glow reach from the strand's middle.
float material_strand_reach(const tsz_beam_material_desc *material);
// Whether any camera can bring a material into a form.
bool material_uses_form(const tsz_beam_material_desc *material, beam_form form, bool depth_only);
// Whether its strands hide each other, so that their far halves must be drawn before their near ones.
bool material_sorts_halves(const tsz_beam_material_desc *material);

// What the LOD takes from a view and a material. A scale is the pixels to a unit of the material's sizes.
typedef struct lod_rules {
    const beam_view *view;
    float reach;
    float strand_radius;
    float strand_reach;
    float helix_radius;
    float turn_rate;
    float taper_rate; // 0 if there is no helix to close
    bool snaps;
    bool glows;
    float fixed_segments; // to a turn, or 0
    float depth_segments; // to a unit, where a unit is one pixel
    float flat_scale;     // the flat form will do below this scale
    float strip_scale;    // and strips below this, or if this is not 0 and they cannot fold
} lod_rules;

lod_rules lod_rules_from(const beam_view *view, const tsz_beam_material_desc *material);

enum { LOD_BLOCK = 16, LOD_VECTOR = 4 };

// How the segments of each section are spread. shaders/beam/line.glsl says how they are counted.
typedef struct lod_spacing {
    float per_unit[LOD_BLOCK];
    float per_radian[LOD_BLOCK];
    float counts[2][LOD_BLOCK];
    uint32_t exact; // a bit for each section whose corners have segments of their own
} lod_spacing;

// Sections side by side. Each pair is at the start and at the end.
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
    float detail[LOD_BLOCK]; // the segments to a unit that its profile asks for

    uint32_t unfolded; // a bit for each section that is known not to fold

    // The results. The masks have a bit for each section, and only `visible` tells of one that is not.
    uint32_t visible;
    uint32_t flat;
    uint32_t quads;
    uint32_t halve;          // its halves are to be measured on their own
    float pixels[LOD_BLOCK]; // to a unit, where it is nearest
    lod_spacing strands;
    lod_spacing glow; // if the rules say that it glows
} lod_block;

// `count` is a multiple of LOD_VECTOR.
void lod_measure(const lod_rules *rules, lod_block *block, int count);

#endif
