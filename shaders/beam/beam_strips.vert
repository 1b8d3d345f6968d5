#version 330 core
// Thin strands: a strip for each, turned to face the eye.
#include "beam/variants.glsl"

#include "beam/helix.glsl"

out vec2 v_away; // across the strand and past its end, in the world
out vec3 v_marks;
flat out vec4 v_tint;
flat out vec2 v_scale; // the thickness, and the length of a repeat

void main()
{
    Strand strand = find_strand(strip_step());
    vec3 facing = direction(toward_eye(strand.position));
    vec3 across = direction(cross(strand.tangent, facing));
    v_away = vec2(strip_edge(), strand.cap) * strand_reach(sizes.y, strand.pixel);
    gl_Position = to_clip * vec4(strand.position + across * v_away.x + cross(facing, across) * v_away.y, 1.0);
    v_marks = strand.marks;
    v_tint = premultiplied_tint();
    v_scale = vec2(patch_offset.w, strand.repeat_length);
}
