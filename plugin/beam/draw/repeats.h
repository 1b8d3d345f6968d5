// Turns beams that have a mesh into instances, one for each repeat of the mesh that the view may see. The vertex shader
// bends it over the two distances in the instance's `counts`.
#ifndef BEAM_DRAW_REPEATS_H
#define BEAM_DRAW_REPEATS_H

#include "beam/draw/sections.h"

// Appends a group's instances to the list, and sets the range.
tsz_status beam_choose_repeats(owner *owner, const beam_lines *lines, const beam_view *view, const beam_group *group,
                               beam_instance_array *list, instance_range *range);

#endif
