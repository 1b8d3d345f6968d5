// Where a fragment of a patch lies, and what the atlases hold there. Lengths are in cells, and x and z count from the
// player.
#include "terrain/lighting.glsl"
#include "terrain/packing.glsl"

in vec4 in_chunk;
flat in vec4 chunk;

uniform sampler2DArray surfaces; // surface_texel in plugin/terrain/model/chunk.h
uniform float surface_cell_steps;
uniform float surface_chunk_steps;
uniform float surface_step_size;
uniform sampler2DArray heights;
uniform int resolution;
uniform float cell_size;
uniform float chunks_per_cell;
uniform float per_view_distance;

const float VARIATION_RANGE = 1.25;
const float AMBIENT_RANGE = 1.4;

struct ground {
    vec3 normal;
    vec3 position;
    vec3 position_dx;
    vec3 position_dy;
    float variation; // broad noise and curvature
    float open_sky;
};

vec3 atlas_slot()
{
    float row = floor(chunk.z * (1.0 / ROW_STEP));
    return vec3(chunk.z - ROW_STEP * row, row, floor(chunk.w));
}

vec2 from_player()
{
    return in_chunk.xz + chunk.xy;
}

// For a flat square, which has no heights of its own. GLES does not filter float textures.
float read_height()
{
    vec2 cell = clamp(floor(in_chunk.xz), 0.0, float(resolution - 1));
    vec2 within = in_chunk.xz - cell;
    ivec3 at = ivec3(atlas_slot().xy * float(resolution + 1) + cell, chunk.w);
    vec2 least_x = vec2(texelFetch(heights, at, 0).r, texelFetch(heights, at + ivec3(0, 1, 0), 0).r);
    vec2 greatest_x = vec2(texelFetch(heights, at + ivec3(1, 0, 0), 0).r, texelFetch(heights, at + ivec3(1, 1, 0), 0).r);
    vec2 rows = mix(least_x, greatest_x, within.x);
    return mix(rows.x, rows.y, within.y) / cell_size;
}

float read_sun_visibility()
{
    return sun_visibility(atlas_slot(), in_chunk.xz);
}

ground read_ground(float height)
{
    vec3 at = atlas_coordinates(atlas_slot(), in_chunk.xz, surface_cell_steps, surface_chunk_steps, surface_step_size);
    vec4 surface = texture(surfaces, at);
    vec2 octahedral = 2.0 * surface.xy - 1.0;
    vec3 normal = normalize(vec3(octahedral.x, 1.0 - abs(octahedral.x) - abs(octahedral.y), octahedral.y));
    vec3 position = vec3(from_player(), height).xzy;
    return ground(normal, position, dFdx(position), dFdy(position), (2.0 * surface.z - 1.0) * VARIATION_RANGE,
                  surface.w * AMBIENT_RANGE);
}

vec3 show_levels(vec3 lit)
{
    vec3 tint = 0.55 + 0.45 * cos(1.1 * LEVEL_STEPS * fract(chunk.w) + vec3(0.0, -2.1, 2.1));
    vec2 across = in_chunk.xz * chunks_per_cell;
    vec2 pixel = fwidth(in_chunk.xz) * chunks_per_cell;
    vec2 pixels_to_border = min(across, 1.0 - across) / max(pixel, 1e-9);
    return mix(lit, tint, 0.45) * (0.25 + 0.75 * ease(min(pixels_to_border.x, pixels_to_border.y)));
}

#ifdef SHADED
uniform vec3 player_position; // less the view's origin, and at the terrain's height 0
uniform vec2 center_in_terrain;

// Takes a surface whose albedo is in sRGB and whose position is in cells, and gives it to the tint and the shaders.
vec4 shade_terrain(tsz_surface s, vec2 atmosphere)
{
    s.albedo = LINEAR_TARGET != 0 ? srgb_to_linear(s.albedo) : s.albedo;
    s.place.xyz = s.position * cell_size + vec3(center_in_terrain.x, 0.0, center_in_terrain.y);
    s.position = s.position * cell_size + player_position;
    s.fog = 1.0 - (1.0 - atmosphere.x) * (1.0 - atmosphere.y);
    return shade_surface(s);
}
#endif
