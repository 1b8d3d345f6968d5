#version 330 core
#include "common/color.glsl"
#include "shape/place.glsl"

layout(constant_id = 0) const int LINEAR_TARGET = 0;

uniform highp sampler2D u_pictures; // a line for each: its region, then its colour

out vec4 v_uv;
out float v_blend;
flat out vec4 v_first_region;
flat out vec4 v_second_region;
flat out vec4 v_first_color;
flat out vec4 v_second_color;

void main()
{
    v_uv = a_data;
    v_blend = float(a_bytes.z) / 255.0;
    v_first_region = texelFetch(u_pictures, ivec2(0, a_bytes.x), 0);
    v_second_region = texelFetch(u_pictures, ivec2(0, a_bytes.y), 0);
    v_first_color = straight_to_target(texelFetch(u_pictures, ivec2(1, a_bytes.x), 0), LINEAR_TARGET != 0);
    v_second_color = straight_to_target(texelFetch(u_pictures, ivec2(1, a_bytes.y), 0), LINEAR_TARGET != 0);
    gl_Position = is_drawn() ? plane_to_clip() * vec3(a_at, 1.0) : NOWHERE;
}
