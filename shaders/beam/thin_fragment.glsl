// The other end of thin_vertex.glsl.
#include "beam/material.glsl"

centroid in vec4 v_color;
centroid in vec4 v_thin;

vec2 thin_cover(float away)
{
    return PLAIN != 0 ? vec2(soften(clamp(v_thin.x - away, 0.0, 1.0), v_thin.y), 0.0) : strand_cover(away, v_thin.y);
}

vec4 thin_color(float turns)
{
    return (PLAIN != 0 ? v_color : to_target(gradient(v_thin.w) * v_color)) * pulse(turns, v_thin.z);
}
