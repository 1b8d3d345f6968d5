#version 330 core
#include "common/color.glsl"
#include "common/surface.glsl"

layout(constant_id = 0) const int LINEAR_TARGET = 0;
layout(constant_id = 1) const int CLEAR = 0;

uniform sampler2D u_merged;
uniform ivec2 u_viewport_corner;

out vec4 o_color;

void main()
{
    o_color = vec4(0.0);
    if (CLEAR == 0) {
        vec4 merged = texelFetch(u_merged, ivec2(gl_FragCoord.xy) - u_viewport_corner, 0);
        o_color = premultiplied_to_target(merged, LINEAR_TARGET != 0);
#ifdef SHADED
        o_color = shade_plane(o_color);
#endif
    }
}
