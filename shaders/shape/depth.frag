#version 330 core
// Writes a fill's depth a hair farther than it is, so that whatever else lies in its plane does not fight with it.
#include "common/color.glsl"
#include "shape/shading.glsl"

uniform float u_farther; // 1, or -1 under reversed Z

in float v_coverage;

#ifdef SHADED
uniform sampler2D u_image;
uniform int u_image_flags;
uniform vec4 u_color;
in vec2 v_uv;
#endif

out vec4 o_color;

void main()
{
    const float SLOPE_SHARE = 0.125;
    const float LEAST_STEP = 4e-7;
    float bias = SLOPE_SHARE * fwidth(gl_FragCoord.z) + LEAST_STEP * (u_farther > 0.0 ? 1.0 : gl_FragCoord.z);
#ifdef SHADED
    if (shade_shape(u_color * image_color(texture(u_image, v_uv), u_image_flags, false)).a < 0.5) {
        discard;
    }
#endif
    if (v_coverage < 0.5) {
        discard;
    }
    gl_FragDepth = clamp(gl_FragCoord.z + u_farther * bias, 0.0, 1.0);
    o_color = vec4(0.0);
}
