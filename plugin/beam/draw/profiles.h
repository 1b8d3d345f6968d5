// Beams that have more than a path: widths, rolls, sides, upright frames or a trail. Each has a block of the corners'
// log, in which a header, its widths and rolls, and its sides come before its corners. shaders/beam/profile.glsl reads
// it. A long trail's block has room to grow, and only its ends are written again.
#ifndef BEAM_DRAW_PROFILES_H
#define BEAM_DRAW_PROFILES_H

#include "beam/api/objects.h"
#include "beam/draw/lines.h"

bool beam_has_profile(const beam *source);

// For a beam that is no trail: appends its block, with room for its corners at the proxy's `first_corner`. Solve the
// line there, and then finish the block. The first and the last function are false if the log has no room.
bool profile_begin_path(beam_lines *lines, const beam *source);
void profile_finish_path(beam_lines *lines, const beam *source);
bool profile_copy_trail(owner *owner, beam_lines *lines, const beam *source);

#endif
