// Turns beams into the instances of a draw, in two steps.
//
// A section is a part of a beam with one LOD. A beam starts as one section. Each is culled and measured by lod.c, and
// one that is long or reaches far in depth is halved and measured again, so a long beam costs what is visible of it.
// All instances of a draw have as many vertices, so the sections are then cut into instances of one size.
#ifndef BEAM_DRAW_SECTIONS_H
#define BEAM_DRAW_SECTIONS_H

#include "beam/draw/lines.h"
#include "beam/draw/lod.h"
#include "beam/model/fields.h"

enum {
    INSTANCE_SEGMENT_LIMIT = 255,

    // `corners_and_flags` starts with the number of the section's corners. Then come how many more the beam has before
    // them and after them, each up to the limit.
    INSTANCE_BEFORE_SHIFT = 20,
    INSTANCE_AFTER_SHIFT = 24,
    INSTANCE_NEIGHBOR_LIMIT = 15,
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
    uint32_t first_corner;
    uint32_t corners_and_flags;
    uint32_t skipped; // segments of the section that earlier instances draw
    uint32_t phase_and_roll;
    uint8_t tint[4];
    uint32_t profile; // 1 more than the record of its header, or 0
    uint32_t member;  // whose it is, for the CPU alone
} beam_instance;

typedef ARRAY(beam_instance) beam_instance_array;

// The instances of one form in one batch, each with room for `segments`.
typedef struct instance_range {
    size_t first;
    size_t count;
    float max_pixels;  // to a unit, in any of them
    uint32_t segments; // 0 until it is chosen
    bool has_profiles;
} instance_range;

// Beams with equal materials, as indices of proxies, in the order in which they are drawn.
typedef struct beam_group {
    const beam_material_data *material;
    const uint32_t *members;
    uint32_t first;
    uint32_t count;
} beam_group;

// A beam's position with its lift, less the view's anchor.
static inline void beam_offset(const beam_lines *lines, uint32_t index, const beam_view *view, float offset[3])
{
    const beam_proxy *proxy = &lines->proxies.items[index];
    for (int i = 0; i < 3; i++) {
        offset[i] = (float)((proxy->moved ? lines->poses.items[index].position[i] : 0.0) - view->anchor[i]);
    }
    offset[1] += proxy->lift * view->up;
}

// Appends a group's instances to the list of each form. A range that comes with its `segments` keeps them.
tsz_status beam_choose_instances(owner *owner, const beam_lines *lines, const beam_view *view, const beam_group *group,
                                 beam_instance_array lists[FORM_COUNT], instance_range ranges[FORM_COUNT]);

#endif
