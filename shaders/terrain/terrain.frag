#version 330 core
// Shades the ground: it reads a surface texel, adds the grain, paints the layers, and lights and fogs the result.

#include "common/surface.glsl"
#include "terrain/atmosphere.glsl"
#include "terrain/scatter_shade.glsl"
#include "terrain/variants.glsl"

#include "terrain/tile.glsl"

#include "terrain/grain.glsl"
#include "terrain/layers.glsl"

out vec4 color;

struct material {
    vec3 albedo;
    vec3 normal;
};

material find_material(ground here)
{
    vec3 faces = facing(here.normal);
    vec4 coarse = read_grain(0, here, faces) * (GENTLE != 0 ? 1.0 : away_from_seams(faces));
    vec4 fine = vec4(0.0);
    if (FINE_GRAINS != 0) {
        fine = read_fine_grain(here, faces);
    }

    float wander = here.variation + 0.7 * coarse.z + 0.6 * coarse.w + 0.4 * fine.z + 0.2 * fine.w;
    layer_mix paint = paint_layers(here, wander);

    vec3 mottle = vec3(0.5 * fine.w + 0.15 * fine.z + 0.2 * coarse.w + 0.15 * coarse.z);
    mottle += here.variation * mix(vec3(0.52, 0.25, 0.13), vec3(0.2), paint.grain);
    vec3 tilt = 0.7 * paint.grain * grain_tilt(coarse.xy + fine.xy, faces) + paint.tilt;
    return material(paint.color * (1.0 + paint.grain * mottle), normalize(here.normal + tilt));
}

vec4 shade_ground()
{
    ground here = read_ground(BAKE != 0 ? read_height() : in_chunk.y);
    material found = find_material(here);
    float sunlit = GENTLE != 0 ? 1.0 : read_sun_visibility();
    vec3 lit = found.albedo * light_surface(found.normal, sunlit, here.open_sky);
    if (BAKE != 0) {
        return vec4(lit / PAGE_RANGE, 1.0);
    }
    vec3 hidden = vec3(0.0);
    if (SHADE_MAP != 0) {
        hidden = read_shade_map(warp_to_shade_map(from_player() * cell_size));
        lit *= shade_of_scatter(hidden);
    }
    if (OVERLAY != 0) {
        lit = show_levels(lit);
    }
    vec2 atmosphere = find_atmosphere(length(from_player()) * per_view_distance, SKY != 0);
    atmosphere.y = GENTLE != 0 ? 0.0 : atmosphere.y;
    vec4 fogged = apply_atmosphere(lit, atmosphere, SKY != 0, LINEAR_TARGET != 0);
#ifdef SHADED
    vec3 unsunned = found.albedo * light_surface(found.normal, 0.0, here.open_sky);
    if (SHADE_MAP != 0) {
        unsunned = min(unsunned * shade_of_scatter(vec3(0.0, hidden.gb)), lit);
        sunlit *= 1.0 - hidden.r;
    }
    vec3 sunlight = fogged.rgb - apply_atmosphere(unsunned, atmosphere, SKY != 0, LINEAR_TARGET != 0).rgb;
    tsz_surface s = tsz_surface(fogged, found.albedo, found.normal, here.position, vec4(0.0), sunlight, sunlit, 0.0);
    fogged = shade_terrain(s, atmosphere);
#endif
    return fogged;
}

void main()
{
#ifdef SHADED
    color = shade_ground() * (DEPTH_ONLY != 0 ? 0.0 : 1.0);
#else
    color = vec4(0.0);
    if (DEPTH_ONLY == 0) {
        color = shade_ground();
    }
#endif
    cut_holes();
}
