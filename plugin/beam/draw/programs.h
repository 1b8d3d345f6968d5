// The program that draws a material in a form, and its uniforms.
#ifndef BEAM_DRAW_PROGRAMS_H
#define BEAM_DRAW_PROGRAMS_H

#include "beam/draw/batches.h"
#include "render/meshes.h"

enum { BEAM_CORNER_UNIT, BEAM_PICTURE_UNIT, BEAM_DEPTH_UNIT };

typedef struct beam_drawing {
    render_context *context;
    const beam_lines *lines;
    const frame *frame;
    const beam_view *view;
} beam_drawing;

typedef struct beam_variant {
    const material_mirror *material;
    beam_form form;
    bool has_profiles;
    const mesh_mirror *mesh; // these two are for FORM_MESH
    uint32_t part;
} beam_variant;

// Makes the program current, and sets its uniforms but for those of a mesh's part. The textures of the corners and of
// the scene's depth are for the caller to bind.
tsz_status beam_use_program(const beam_drawing *drawing, const beam_variant *variant, gl_program **program);

// Links every program that a material can need in views of the frame's kind.
tsz_status beam_link_programs(render_context *context, const frame *frame, const material_mirror *material,
                              bool has_profiles);

#endif
