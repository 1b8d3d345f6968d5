// The terrain's sun, sky light and shadows, for the ground and for all that stands on it, in either stage.
// terrain_set_lighting sets the uniforms.
//
// Colours stay in sRGB until the end, so that both kinds of target get one picture. Light is summed in linear terms
// and applied as its square root, which is near enough to that curve.
#ifndef TERRAIN_LIGHTING_GLSL
#define TERRAIN_LIGHTING_GLSL

uniform vec3 sun_direction;
uniform vec3 sun_light;
uniform vec3 sky_light;

uniform sampler2DArray horizons; // the sines of those in up to four directions
uniform float horizon_cell_steps;
uniform float horizon_chunk_steps;
uniform float horizon_step_size;
uniform vec4 horizon_weights; // only the two on either side of the sun have any
uniform float shadow_sharpness;
uniform float shadow_strength;

const vec3 BOUNCED_LIGHT = vec3(0.1, 0.09, 0.06);

float ease(float t)
{
    float within = clamp(t, 0.0, 1.0);
    return within * within * (3.0 - 2.0 * within);
}

// `slot` is a chunk's column, row and layer in an atlas, and `cells` a place in the chunk. An atlas is addressed in
// steps, which are 256ths of a texel.
vec3 atlas_coordinates(vec3 slot, vec2 cells, float cell_steps, float chunk_steps, float step_size)
{
    // A pixel's centre may lie outside its triangle, with multisampling or as a neighbour for derivatives.
    vec2 steps = clamp(floor(cells * cell_steps + 0.5), 0.0, chunk_steps);
    // From the middle of the first texel. Keeping clear of where filters round makes a chunk look the same anywhere.
    return vec3((slot.xy * (chunk_steps + 256.0) + steps + 128.25) * step_size, slot.z);
}

// The share of the sunlight that the hills let through to the ground.
float sun_visibility(vec3 slot, vec2 cells)
{
    vec3 at = atlas_coordinates(slot, cells, horizon_cell_steps, horizon_chunk_steps, horizon_step_size);
    float horizon = dot(textureLod(horizons, at, 0.0), horizon_weights);
    return 1.0 - shadow_strength * ease(0.5 + (horizon - sun_direction.y) * shadow_sharpness);
}

// What to multiply an albedo by.
vec3 light_surface(vec3 normal, float sunlit, float open_sky)
{
    vec3 ambient = mix(BOUNCED_LIGHT * sun_light, sky_light, 0.5 + 0.5 * normal.y) * open_sky;
    return sqrt(max(sun_light * (max(dot(normal, sun_direction), 0.0) * sunlit) + ambient, 0.0));
}

#endif
