#version 330 core
// Thin strands: a strip for each, turned to face the eye.
#include "beam/variants.glsl"

#include "beam/helix.glsl"
#include "beam/thin_vertex.glsl"

out vec2 v_away;  // across the strand and past its end
out vec3 v_marks; // turns; across the strand, in the material's sizes; the half of the helix

void main()
{
    Strand strand = find_strand(strip_step());
    vec3 facing = direction(toward_eye(strand.position));
    vec3 across = direction(cross(strand.tangent, facing));
    vec2 away = vec2(strip_edge(), strand.cap) * strand_reach(strand_radius, strand.pixel);
    gl_Position = to_clip * vec4(strand.position + across * away.x + cross(facing, across) * away.y, 1.0);
    v_away = away * pass_thin_material(strand.pixel, strand.marks.y, strand.repeat_length);
    v_marks = vec3(strand.marks.x + away.y / strand.repeat_length, away.x / instance_offset.w, strand.marks.z);
}
