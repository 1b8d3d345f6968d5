#version 330 core
// Shows a patch from its page, which holds the lit colour. That serves a tint, but is not used with a user's shader.

#include "common/surface.glsl"
#include "terrain/atmosphere.glsl"
#include "terrain/scatter_shade.glsl"
#include "terrain/variants.glsl"

in vec4 in_chunk; // x and z in cells from the player, and the page's u and v

out vec4 color;

uniform sampler2D pages;
uniform float cell_size;
uniform float per_view_distance;

void main()
{
    vec2 atmosphere = find_atmosphere(length(in_chunk.xy) * per_view_distance, SKY != 0);
    vec3 lit = PAGE_RANGE * texture(pages, in_chunk.zw).rgb;
    if (SHADE_MAP != 0) {
        lit *= shade_of_scatter(read_shade_map(warp_to_shade_map(in_chunk.xy * cell_size)));
    }
    color = apply_atmosphere(lit, atmosphere, SKY != 0, LINEAR_TARGET != 0);
#ifdef SHADED
    color = shade_surface(tsz_surface(color, vec3(0.0), vec3(0.0), vec3(0.0), vec4(0.0), vec3(0.0), 1.0, 0.0));
#endif
}
