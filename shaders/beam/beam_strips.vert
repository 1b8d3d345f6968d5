#version 330 core
// Strands that are thin, or that cannot fold: a strip for each, turned to face the eye.
#include "beam/variants.glsl"

#include "beam/helix.glsl"
#include "beam/thin_vertex.glsl"

uniform vec3 toward_screen; // a unit vector against the direction of view
uniform float wide_pixels;  // the width from which a section that may fold is drawn with quads

out vec2 v_away;  // across the strand and past its end
out vec3 v_marks; // turns; across the strand, in the material's sizes; the half of the helix

void main()
{
    vec2 step = strip_count_and_cap();
    Strand strand = find_strand(step.x);
    // A wide strip may go on as quads, so it lies in the plane of the screen as they do, and ends at the same normal.
    float wide = clamp(4.0 * strand_radius * THICKNESS / max(wide_pixels * strand.pixel, 1e-30) - 2.0, 0.0, 1.0);
    vec3 view = direction(toward_eye(strand.position));
    vec3 facing = mix(view, toward_screen, wide);
    vec3 across = cross(wide > 0.0 ? direction(strand.true_tangent) : strand.tangent, view);
    across = direction(across - toward_screen * (wide * dot(across, toward_screen)));
    vec2 away = vec2(strip_edge(), step.y) * strand_reach(strand_radius, strand.pixel);
    gl_Position = to_clip * vec4(strand.position + across * away.x + cross(facing, across) * away.y, 1.0);
    v_away = away * pass_thin_material(strand.pixel, strand.along / BEAM_LENGTH, strand.repeat_length);
    v_marks = vec3(strand.turns + away.y / strand.repeat_length, away.x / THICKNESS, strand.half_mark);
#ifdef SHADED
    pass_surface(strand.position, gl_InstanceID % strand_count);
#endif
}
