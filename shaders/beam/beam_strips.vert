#version 330 core
// Strands that are thin, or that cannot fold: a strip for each, turned to face the eye. Also bands, which are not.
#include "beam/variants.glsl"

#include "beam/helix.glsl"
#include "beam/thin_vertex.glsl"

uniform vec3 toward_screen; // a unit vector against the direction of view
uniform float wide_pixels;  // the width from which a section that may fold is drawn with quads

out vec2 v_away;  // across the strand and past its end; of a band, in the world and from -1 to 1
out vec3 v_marks; // turns; across the strand, in the material's sizes, or a band's thickness; the half of the helix

struct Vertex {
    vec3 position;
    vec2 away; // across the strand and past its end
};

Vertex face_the_eye(Strand strand, float cap)
{
    // A wide strip may go on as quads, so it lies in the plane of the screen as they do, and ends at the same normal.
    float half_width = strand_radius * strand.place.thickness;
    float wide = clamp(4.0 * half_width / max(wide_pixels * strand.pixel, 1e-30) - 2.0, 0.0, 1.0);
    vec3 view = direction(toward_eye(strand.position));
    vec3 facing = mix(view, toward_screen, wide);
    vec3 across = cross(wide > 0.0 ? direction(strand.true_tangent) : strand.tangent, view);
    across = direction(across - toward_screen * (wide * dot(across, toward_screen)));
    vec2 away = vec2(strip_edge(), cap) * strand_reach(half_width, strand.pixel);
    return Vertex(strand.position + across * away.x + cross(facing, across) * away.y, away);
}

// Around a helix, a band lies as tape does on a pole. Its ends are square.
Vertex lie_flat(Strand strand, float cap)
{
    vec3 tangent = direction(strand.tangent);
    vec3 across = strand.place.across * cos(TAU * ROLL) - strand.place.normal * sin(TAU * ROLL);
    across = helix_radius > 0.0 ? direction(cross(tangent, strand.outward)) : across;
    // Seen at a slant, a pixel's margin is longer on the band.
    vec3 view = direction(toward_eye(strand.position));
    float shown = max(abs(dot(across, direction(cross(tangent, view)))), 0.1);
    vec2 away = vec2(strip_edge() * strand_reach(strand_radius * strand.place.thickness, strand.pixel / shown), cap * strand.pixel);
    return Vertex(strand.position + across * away.x + tangent * away.y, away);
}

void main()
{
    vec2 step = strip_count_and_cap();
    Strand strand = find_strand(step.x);
    Vertex vertex = STYLE == STYLE_BAND ? lie_flat(strand, step.y) : face_the_eye(strand, step.y);
    vec2 away = vertex.away;
    gl_Position = to_clip * vec4(vertex.position, 1.0);
    float measure = pass_thin_material(strand.pixel, strand.place);
    v_away = STYLE == STYLE_BAND ? vec2(away.x, step.y) : away * measure;
    // A band's thickness is divided out in each pixel, or its image would be sheared where it narrows.
    float across = STYLE == STYLE_BAND ? strand.place.thickness : away.x / strand.place.thickness;
    v_marks = vec3(strand.place.turns + away.y / strand.repeat_length, across, strand.half_mark);
#ifdef SHADED
    pass_surface(STYLE == STYLE_BAND ? vertex.position : strand.position, strand.place.phase, gl_InstanceID % strand_count);
#endif
}
