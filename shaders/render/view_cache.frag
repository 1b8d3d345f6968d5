#version 330 core
// Shows a surface of the view cache, which wraps around as its sampler does.

#include "common/sharp.glsl"
#include "common/surface.glsl"
#include "render/view_cache.glsl"

uniform sampler2D surface;
uniform sampler2D coarser_surface;
uniform vec4 edges;            // of the content, as places
uniform vec4 sample_limits[2]; // the middles of the outermost samples within those

noperspective in vec2 place;
noperspective in vec2 coarser_place;
flat in vec2 texel_size;
flat in vec2 sharpness;
flat in float fade;
layout(location = 0) out vec4 color;

void main()
{
    if (LOOKUP == LOOKUP_PLAIN) {
        color = texture(surface, place);
    } else if (LOOKUP == LOOKUP_SHARP) {
        color = texture(surface, sharpen_advanced(place, sharpness) * texel_size);
    } else if (LOOKUP == LOOKUP_FADING) {
        color = mix(texture(surface, place), texture(coarser_surface, coarser_place), fade);
    } else {
        vec2 inside = step(edges.xy, place) - step(edges.zw, place);
        vec2 at = clamp(place, sample_limits[0].xy, sample_limits[0].zw);
        vec4 value = texture(surface, sharpen(at, sharpness) * texel_size);
        if (LOOKUP == LOOKUP_BOUNDED_FADING) {
            at = clamp(coarser_place, sample_limits[1].xy, sample_limits[1].zw);
            value = mix(value, texture(coarser_surface, at * texel_sizes[1]), fade);
        }
        color = value * (inside.x * inside.y);
    }
#ifdef SHADED
    color = shade_plane(color);
#endif
}
