// The shade map, in which scatter leaves its shadows on the ground around the eye. Red is how much of the sun is
// hidden, green how much of the sky, and blue the height up to which the shadow reaches. The map is warped, so that it
// is finest near its middle. terrain_set_scatter_shade sets the uniforms.
#ifndef TERRAIN_SCATTER_SHADE_GLSL
#define TERRAIN_SCATTER_SHADE_GLSL

#include "terrain/lighting.glsl"

uniform sampler2D shade_map;
uniform vec2 shade_map_middle; // from the player
uniform vec2 shade_map_warp;   // the square of the distance within which it is about even, and the scale
uniform float shade_map_used;  // the share of the texture's side
uniform float shade_map_per_height;

const float HIDDEN_SKY_DARKNESS = 0.22;

// From -1 to 1. The distance from the middle goes into its fourth root.
vec2 warp_to_shade_map(vec2 from_player)
{
    vec2 offset = from_player - shade_map_middle;
    float nearness = inversesqrt(shade_map_warp.x + dot(offset, offset));
    return offset * (sqrt(nearness * sqrt(nearness)) * shade_map_warp.y);
}

vec3 read_shade_map(vec2 warped)
{
    return textureLod(shade_map, (0.5 + 0.5 * clamp(warped, -1.0, 1.0)) * shade_map_used, 0.0).rgb;
}

// What to multiply the ground's lit colour by. It needs nothing else of the ground, so it also serves its pages.
vec3 shade_of_scatter(vec3 hidden)
{
    const vec3 UP = vec3(0.0, 1.0, 0.0);
    vec3 in_shadow = light_surface(UP, 0.0, 1.0) / max(light_surface(UP, 1.0, 1.0), 1e-4);
    return mix(vec3(1.0), in_shadow, hidden.r) * (1.0 - HIDDEN_SKY_DARKNESS * hidden.g);
}

#endif
