// The scene's meshes as a renderer sees them. All passes share one copy of each, which is uploaded when it is first
// bound. In the shaders, common/mesh_vertex.glsl has the attributes and common/mesh_material.glsl the uniforms.
#ifndef RENDER_MESHES_H
#define RENDER_MESHES_H

#include "render/pass.h"
#include "scene/mesh.h"

// A pass's own attributes start at this location.
enum { MESH_ATTRIBUTE_COUNT = 4 };

// render_find_mirror gives it for a mesh's handle.
typedef struct mesh_mirror {
    const mesh_geometry *geometry;
    const tsz_mesh_part *parts;
    uint32_t part_count;
    uint64_t revision; // rises when the parts change
    gl_buffer vertices;
    gl_buffer indices;
} mesh_mirror;

// Binds the buffers and points the mesh's attributes at them. It also enables the pass's own attributes, whose bits are
// set in `own_attributes`; point those afterwards.
tsz_status mesh_bind(render_context *context, mesh_mirror *mirror, uint32_t own_attributes);

// Draws instances of one part of the bound mesh with the current program. It sets the part's uniforms and culling, and
// binds its image to a texture unit.
tsz_status mesh_draw_part(render_context *context, const frame *frame, gl_program *program, const mesh_mirror *mirror,
                          uint32_t part, uint32_t unit, size_t instances);

#endif
