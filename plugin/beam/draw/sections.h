// Turns beams into instances: it culls them, halves long ones, and cuts what is left to the one size that a draw takes.
#ifndef BEAM_DRAW_SECTIONS_H
#define BEAM_DRAW_SECTIONS_H

#include "beam/draw/lines.h"
#include "beam/draw/lod.h"

typedef enum beam_form {
    FORM_STRANDS, // strips or capsules for each strand
    FORM_FLAT,    // one strip, with the strands made in the fragment shader
    FORM_COUNT,
} beam_form;

enum {
    INSTANCE_WIDE = 1 << 27,  // its strands are too wide on screen for strips
    INSTANCE_EXACT = 1 << 28, // a vertex lands on each end of each arc
    INSTANCE_STARTS = 1 << 29,
    INSTANCE_ENDS = 1 << 30,
};
#define INSTANCE_FRONT 0x80000000u // of a beam that sorts its halves, the half of the helix that is toward the eye

// One instance of a draw. shaders/beam/line.glsl says how segments are counted.
typedef struct beam_instance {
    float offset[3]; // the beam's position, less the view's anchor
    float thickness;
    float per_unit;
    float per_radian;
    float counts[2]; // at the two ends of the section
    float length;
    float visible[2];
    float phase;
    uint32_t first_corner;
    uint32_t corners_and_flags;
    uint32_t skipped; // segments of the section that earlier instances draw
    uint8_t tint[4];
    uint32_t member; // whose it is, for the CPU alone
} beam_instance;

typedef ARRAY(beam_instance) beam_instance_array;

// The instances of one form in one batch, each with room for `segments`.
typedef struct instance_range {
    size_t first;
    size_t count;
    size_t wide;       // instances with INSTANCE_WIDE
    uint32_t segments; // 0 until it is chosen
} instance_range;

// Beams that look alike, as indices of proxies, in the order in which they are drawn.
typedef struct beam_group {
    const tsz_beam_material_desc *material;
    const uint32_t *members;
    uint32_t first;
    uint32_t count;
} beam_group;

// Appends a group's instances to the list of each form. A range that comes with its `segments` keeps them.
tsz_status beam_choose_instances(owner *owner, const beam_lines *lines, const beam_view *view, const beam_group *group,
                                 beam_instance_array lists[FORM_COUNT], instance_range ranges[FORM_COUNT]);

#endif
