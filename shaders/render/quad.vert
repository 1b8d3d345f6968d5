#version 330 core
// A corner of a quad of the batch, which the CPU has projected.

#include "common/color.glsl"
#include "render/quad.glsl"

layout(location = 0) in vec4 clip;
layout(location = 1) in vec2 own_texel;
layout(location = 2) in vec4 own_piece;
layout(location = 3) in vec4 own_tint;
layout(location = 4) in vec4 unit_last_level_and_options;
#ifdef SHADED
layout(location = 5) in vec3 own_position;
layout(location = 6) in vec3 own_normal;
layout(location = 7) in vec3 own_place;
out vec3 position;
flat out vec3 normal;
out vec3 item_place;
#endif

uniform vec3 layouts[8]; // of each source: its size, and its TSZ_TEXTURE_ flags

// Under multisampling, a pixel's middle may lie outside its quad, and beyond the picture's padding.
centroid out vec2 plain_place;
centroid out vec4 tint;
out vec2 texel; // of level 0, within the piece
flat out vec4 piece;
flat out vec2 texel_size;
flat out ivec4 settings; // the unit, the last level, the options and the flags

void main()
{
    gl_Position = clip;
    ivec3 given = ivec3(unit_last_level_and_options.xyz);
    vec3 source = layouts[SOURCES > 1 ? given.x : 0];
    texel = own_texel;
    piece = own_piece;
    texel_size = 1.0 / source.xy;
    plain_place = (own_piece.xy + own_texel) * texel_size;
    settings = ivec4(given, int(source.z));
    tint = straight_to_target(own_tint / 255.0, LINEAR_TARGET != 0);
#ifdef SHADED
    position = own_position;
    normal = own_normal;
    item_place = own_place;
#endif
}
