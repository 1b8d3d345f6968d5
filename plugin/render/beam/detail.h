// Culling and the level of detail: which stretches of which beams a view needs, in which form and how finely.
#ifndef RENDER_BEAM_DETAIL_H
#define RENDER_BEAM_DETAIL_H

#include "render/beam/lines.h"
#include "render/frame.h"
#include "tsuzura/beam.h"

// The helix's radius in pixels up to which the flat form is drawn. Up to twice that, strands are partly flattened.
#define FLAT_RADIUS_PIXELS 4.0f

typedef enum beam_form {
    FORM_STRANDS, // strips or capsules for each strand
    FORM_FLAT,    // one strip, with the strands made in the fragment shader
    FORM_COUNT,
} beam_form;

enum {
    PATCH_WIDE = 1 << 27,  // its strands are too wide on screen for strips
    PATCH_EXACT = 1 << 28, // a vertex lands on each end of each arc
    PATCH_STARTS = 1 << 29,
    PATCH_ENDS = 1 << 30,
};
#define PATCH_FRONT 0x80000000u // of a woven beam, the half of the helix that is toward the eye

// One instance of a draw. shaders/beam/line.glsl says how segments are counted.
typedef struct beam_patch {
    float offset[3]; // the beam's position, less the view's anchor
    float thickness;
    float per_unit;
    float per_radian;
    float counts[2]; // at the two ends of the stretch
    float length;
    float visible[2];
    float phase;
    uint32_t first_corner;
    uint32_t corners_and_flags;
    uint32_t skipped; // segments of the stretch that earlier patches draw
    uint8_t tint[4];
    uint32_t member; // whose it is, for the CPU alone
} beam_patch;

typedef ARRAY(beam_patch) beam_patch_array;

// All that the patches take from a view. Zero it before it is filled, and two can be compared as bytes.
typedef struct beam_view {
    double anchor[3]; // near the origin, but it seldom moves, and so neither do the patches' offsets
    float to_clip[16];
    float planes[4][4]; // each side's distance inward, for the four in turn: x, y, z, and the constant
    float eye[4];
    float depth_slope; // how fast clip w grows with the distance
    float pixels_per_unit;
    float up; // 1 or -1
    float unused;
} beam_view;

beam_view beam_view_from(const frame *frame, uint32_t y_axis);

// The patches of one form in one batch, each with room for `segments`.
typedef struct patch_range {
    size_t first;
    size_t count;
    size_t wide;       // patches with PATCH_WIDE
    uint32_t segments; // 0 until it is chosen
} patch_range;

// Beams that look alike, as indices of tracks, in the order in which they are drawn.
typedef struct beam_group {
    const tsz_beam_material_desc *look;
    const uint32_t *members;
    uint32_t first;
    uint32_t count;
} beam_group;

// How far a strand and its glow reach from the strand's middle, and from the line.
float look_strand_reach(const tsz_beam_material_desc *look);
float look_reach(const tsz_beam_material_desc *look);
bool look_flattens(const tsz_beam_material_desc *look);
// Whether its strands hide each other, so that their far halves must be drawn before their near ones.
bool look_is_woven(const tsz_beam_material_desc *look);

// Appends a group's patches to the list of each form. A range that comes with its `segments` keeps them.
tsz_status beam_choose_patches(owner *owner, const beam_lines *lines, const beam_view *view, const beam_group *group,
                               beam_patch_array lists[FORM_COUNT], patch_range ranges[FORM_COUNT]);

#endif
