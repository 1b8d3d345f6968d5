// The other end of thin_vertex.glsl.
#include "beam/material.glsl"
#include "beam/shading.glsl"

centroid in vec4 v_color;
centroid in vec4 v_thin;

#ifdef SHADED
in vec3 v_position;
flat in vec4 v_own_tint;
flat in vec2 v_phase_and_strand;

// Its derivatives are undefined after a discard.
vec3 band_normal()
{
    return cross(dFdx(v_position), dFdy(v_position));
}

// Only a band uses `normal`.
vec4 shade_thin(vec4 color, vec3 normal, float turns, float across, float strand)
{
    vec4 place = vec4(turns + v_phase_and_strand.x, v_thin.w, across, strand);
    if (STYLE == STYLE_BAND) {
        normal *= inversesqrt(dot(normal, normal) + 1e-36);
        normal *= dot(normal, surface_eye.xyz - (v_position + anchor) * surface_eye.w) < 0.0 ? -1.0 : 1.0;
        return shade_strand(color, v_own_tint, normal, v_position + anchor, place);
    }
    return shade_beam(color, v_own_tint, FACING_THE_EYE, v_position, place);
}
#endif

vec2 thin_cover(float away)
{
    return PLAIN != 0 ? vec2(soften(clamp(v_thin.x - away, 0.0, 1.0), v_thin.y), 0.0) : strand_cover(away, v_thin.y);
}

vec4 thin_color(float turns)
{
    return (PLAIN != 0 ? v_color : to_target(gradient(v_thin.w) * v_color)) * pulse(turns, v_thin.z);
}
