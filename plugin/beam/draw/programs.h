// The program that draws a material in a form, and its uniforms.
#ifndef BEAM_DRAW_PROGRAMS_H
#define BEAM_DRAW_PROGRAMS_H

#include "beam/draw/batches.h"

enum { BEAM_CORNER_UNIT, BEAM_PICTURE_UNIT };

// Makes the program current, and sets all its uniforms. The corners' texture is for the caller to bind.
tsz_status beam_use_program(render_context *context, const beam_lines *lines, const frame *frame, const beam_view *view,
                            const material_mirror *material, beam_form form);

// Links every program that a material can need in views with the frame's flags.
tsz_status beam_link_programs(render_context *context, const frame *frame, const material_mirror *material);

#endif
