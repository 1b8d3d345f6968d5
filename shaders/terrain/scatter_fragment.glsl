// How the fragment stages of scatter's meshes and impostors end: they light and fog a surface as the ground is.
#include "common/surface.glsl"
#include "terrain/atmosphere.glsl"
#include "terrain/scatter_shade.glsl"

layout(constant_id = 0) const int DEPTH_ONLY = 0;
layout(constant_id = 1) const int LINEAR_TARGET = 0;
layout(constant_id = 2) const int SKY = 0;
layout(constant_id = 3) const int SHADE_MAP = 0;

#define VARYING in
#include "terrain/scatter_varyings.glsl"

out vec4 color;

uniform vec2 player;
uniform float per_view_distance;
#ifdef SHADED
uniform vec3 anchor_position; // less the view's origin
uniform vec3 anchor_in_terrain;
#endif

const float LEAF_TRANSLUCENCY = 0.4;
const float SHADOW_TOP_SHARPNESS = 12.0;

// Two LODs share the pixels between them by one pattern: Jimenez's interleaved gradient noise ("Next Generation Post
// Processing in Call of Duty: Advanced Warfare", 2014).
bool is_other_lods_pixel()
{
    float dither = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
    return dither < conditions.z || dither >= conditions.w;
}

// `albedo` is in sRGB. Light comes through as much of the surface as is `leaf`.
vec4 shade_scatter(vec3 albedo, vec3 normal, float leaf)
{
    float sunlit = conditions.x;
    float open_sky = conditions.y;
    if (SHADE_MAP != 0) {
        vec3 hidden = read_shade_map(in_shade_map.xy);
        float under = clamp((hidden.b - in_shade_map.z) * SHADOW_TOP_SHARPNESS / max(hidden.b, 0.01), 0.0, 1.0);
        sunlit *= 1.0 - hidden.r * under;
        float dimmed = 1.0 - HIDDEN_SKY_DARKNESS * hidden.g * clamp(1.0 - 8.0 * in_shade_map.z, 0.0, 1.0);
        open_sky *= dimmed * dimmed;
    }
    vec3 light = light_surface(normal, sunlit, open_sky);
    float through = leaf * LEAF_TRANSLUCENCY * sunlit * clamp(0.7 - dot(normal, sun_direction), 0.0, 1.0);
    vec3 lit = albedo * sqrt(light * light + through * sun_light);
    vec2 atmosphere = find_atmosphere(distance(position.xz, player) * per_view_distance, SKY != 0);
    vec4 fogged = apply_atmosphere(lit, atmosphere, SKY != 0, LINEAR_TARGET != 0);
#ifdef SHADED
    vec3 unsunned = albedo * light_surface(normal, 0.0, open_sky);
    vec3 sunlight = fogged.rgb - apply_atmosphere(unsunned, atmosphere, SKY != 0, LINEAR_TARGET != 0).rgb;
    fogged = shade_surface(tsz_surface(fogged, LINEAR_TARGET != 0 ? srgb_to_linear(albedo) : albedo, normal,
                                       position + anchor_position, vec4(position + anchor_in_terrain, 1.0), sunlight,
                                       sunlit, 1.0 - (1.0 - atmosphere.x) * (1.0 - atmosphere.y)));
#endif
    return DEPTH_ONLY != 0 ? vec4(0.0) : fogged;
}
