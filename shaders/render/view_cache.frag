#version 330 core
// Shows a surface of the view cache, which wraps around as its sampler does.

#include "common/sharp.glsl"
#include "common/surface.glsl"
#include "render/view_cache.glsl"

uniform sampler2D surface;
uniform sampler2D coarser_surface;
uniform vec2 sharpness;
uniform vec4 edges;            // of the content, as places
uniform vec4 sample_limits[2]; // the middles of the outermost samples within those
uniform float fade;

in vec2 place;
in vec2 coarser_place;
layout(location = 0) out vec4 color;

void main()
{
    if (LOOKUP == LOOKUP_PLAIN) {
        color = texture(surface, place);
    } else if (LOOKUP == LOOKUP_SHARP) {
        color = texture(surface, sharpen(place, sharpness) * texel_sizes[0]);
    } else {
        vec2 inside = step(edges.xy, place) - step(edges.zw, place);
        vec2 at = clamp(place, sample_limits[0].xy, sample_limits[0].zw);
        vec4 value = texture(surface, sharpen(at, sharpness) * texel_sizes[0]);
        if (LOOKUP == LOOKUP_FADING) {
            at = clamp(coarser_place, sample_limits[1].xy, sample_limits[1].zw);
            value = mix(value, texture(coarser_surface, at * texel_sizes[1]), fade);
        }
        color = value * (inside.x * inside.y);
    }
#ifdef SHADED
    color = shade_plane(color);
#endif
}
