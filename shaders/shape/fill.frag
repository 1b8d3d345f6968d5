#version 330 core
#include "common/color.glsl"
#include "shape/shading.glsl"

layout(constant_id = 0) const int LINEAR_TARGET = 0;
layout(constant_id = 1) const int TEXTURED = 0;
layout(constant_id = 2) const int SOFT = 0;

uniform sampler2D u_image;
uniform int u_image_flags;
uniform float u_mipmap_bias;
uniform vec4 u_color;

in vec2 v_uv;
in float v_coverage;

out vec4 o_color;

void main()
{
    // With multisampling, a pixel's centre may lie outside its triangle.
    o_color = u_color * (SOFT != 0 ? smoothstep(0.0, 1.0, v_coverage) : clamp(v_coverage, 0.0, 1.0));
    if (TEXTURED != 0) {
        o_color *= image_color(texture(u_image, v_uv, u_mipmap_bias), u_image_flags, LINEAR_TARGET != 0);
    }
#ifdef SHADED
    o_color = shade_shape(o_color);
#endif
}
