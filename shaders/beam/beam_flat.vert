#version 330 core
// The far form: one strip along the line, on which the fragment shader draws every strand. It needs no segments but
// those that round the corners.
#include "beam/variants.glsl"

#include "beam/line.glsl"

out vec4 v_place; // across the line and past its end, in the world; turns; the share of the length
out vec4 v_helix; // the frame's two axes across the strip, times the radius; how deep into the tapers
out float v_slant; // the length on screen of a unit along the line, against one across it
flat out vec4 v_tint;
flat out vec3 v_scale; // the thickness, the length of a repeat, and 1 over the taper

void main()
{
    Place place = find_place(strip_step());
    float thickness = patch_offset.w;
    vec3 facing = direction(toward_eye(place.position));
    vec3 slanted = cross(place.heading, facing);
    vec3 across = direction(slanted);

    float tip = strand_reach(sizes.y + sizes.z, pixel_size(place.position));
    float reach = sizes.x * thickness + tip;
    vec3 position = place.position + across * (strip_edge() * reach) + cross(facing, across) * (place.cap * tip);
    gl_Position = to_clip * vec4(position, 1.0);

    float turns = place.along * place.turn_rate - patch_line.w;
    v_place = vec4(strip_edge() * reach, place.cap * tip, turns, place.along / patch_line.x);
    v_helix = vec4(vec2(dot(place.normal, across), dot(place.side, across)) * (sizes.x * thickness), place.taper_depth);
    v_slant = dot(slanted, across);
    v_tint = premultiplied_tint();
    v_scale = vec3(thickness, 1.0 / place.turn_rate, repeat.z);
}
