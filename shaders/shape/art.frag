#version 330 core
#include "common/color.glsl"
#include "shape/shading.glsl"

layout(constant_id = 0) const int LINEAR_TARGET = 0;
layout(constant_id = 1) const int STRIP = 0;
layout(constant_id = 2) const int DEPTH_ONLY = 0;

uniform sampler2D u_image;
uniform sampler2D u_second_image;
uniform int u_image_flags;
uniform int u_second_image_flags;
uniform float u_pixel_width; // of the screen's pixels, in those of the target

in vec4 v_uv;
in float v_blend;
flat in vec4 v_first_region;
flat in vec4 v_second_region;
flat in vec4 v_first_color;
flat in vec4 v_second_color;

out vec4 o_color;

// Keeps the filter, at whichever mipmap level, off the region's neighbours in the sheet. A strip that spans its
// whole image is left to wrap by itself.
vec4 sample_region(sampler2D image, int flags, vec4 region, vec2 uv)
{
    vec2 size = vec2(textureSize(image, 0));
    vec2 texels = region.zw * size;
    vec2 across = dFdx(uv) * texels * u_pixel_width;
    vec2 down = dFdy(uv) * texels * u_pixel_width;
    float footprint = max(length(across), length(down));
    // In the slivers of a tight bend the picture runs fast along the strip, which must not blur it across.
    const float MOST_BLUR = 1.5;
    footprint = max(STRIP != 0 ? min(footprint, MOST_BLUR * length(vec2(across.y, down.y))) : footprint, 1.0);
    vec2 margin = min(0.5 * footprint / texels, 0.5);
    if (STRIP != 0) {
        uv.x = fract(uv.x);
        margin.x *= float(region.z < 1.0);
    }
    vec2 within = clamp(uv, margin, 1.0 - margin);
    return image_color(textureLod(image, region.xy + within * region.zw, log2(footprint)), flags, LINEAR_TARGET != 0);
}

// The share of the pixel that lies between the top and the bottom of a strip's picture.
float strip_coverage(float v)
{
    float per_pixel = max(length(vec2(dFdx(v), dFdy(v))) * u_pixel_width, 1e-6);
    return clamp((1.0 - v) / per_pixel + 0.5, 0.0, 1.0) - clamp(0.5 - v / per_pixel, 0.0, 1.0);
}

void main()
{
    o_color = v_first_color * sample_region(u_image, u_image_flags, v_first_region, v_uv.xy);
    if (STRIP != 0) {
        vec4 second = v_second_color * sample_region(u_second_image, u_second_image_flags, v_second_region, v_uv.zw);
        o_color = mix(o_color * strip_coverage(v_uv.y), second * strip_coverage(v_uv.w), smoothstep(0.0, 1.0, v_blend));
    }
#ifdef SHADED
    o_color = shade_shape(o_color);
#endif
    if (DEPTH_ONLY != 0 && o_color.a <= 0.0) {
        discard;
    }
}
