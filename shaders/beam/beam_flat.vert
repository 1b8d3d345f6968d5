#version 330 core
// The far form: one strip along the line, on which the fragment shader draws every strand. It needs no segments but
// those that round the corners.
#include "beam/variants.glsl"

#include "beam/line.glsl"
#include "beam/thin_vertex.glsl"

out vec4 v_place; // across the line and past its end; turns; a strand's slope for each unit of its depth
out vec4 v_helix; // the frame's two axes across the strip, times the radius; how deep into the tapers
#ifdef SHADED
out float v_strand_radius; // in the measure of v_place
#endif

void main()
{
    vec2 step = strip_count_and_cap();
    Place place = find_place(step.x);
    float pixel = pixel_size(place.position);
    float radius = place.radius;
    float tip = strand_reach((strand_radius + glow_width) * place.thickness, pixel);
    vec2 away = vec2(strip_edge() * (radius + tip), step.y * tip);
    vec3 facing = direction(toward_eye(place.position));
    vec3 slanted = cross(place.heading, facing);
    vec3 across = direction(slanted);
    gl_Position = to_clip * vec4(place.position + across * away.x + cross(facing, across) * away.y, 1.0);

    // Turns that are too short for the pixels would alias, so they give way to a straight line.
    float repeat_across = max(dot(slanted, across), 0.05) / place.turn_rate;
    radius *= clamp(0.5 * repeat_across / max(pixel, 1e-12) - 0.75, 0.0, 1.0);
    float measure = pass_thin_material(pixel, place);
    v_place = vec4(away * measure, place.turns, TAU / (repeat_across * measure));
    vec2 axes = vec2(dot(place.normal, across), -dot(place.side, across));
    vec2 roll = vec2(cos(TAU * ROLL), sin(TAU * ROLL));
    v_helix = vec4(mat2(roll, -roll.y, roll.x) * axes * (radius * measure), place.taper_depth);
#ifdef SHADED
    pass_surface(place.position, place.phase, 0);
    v_strand_radius = strand_radius * place.thickness * measure;
#endif
}
