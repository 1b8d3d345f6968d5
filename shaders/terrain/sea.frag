#version 330 core
// The sea, blended over its bed. Its depth comes from the terrain's heights, so it needs no copy of the host's target.
// Deeper water hides more of the bed, waves bend a reflection of the sky and the sun, and foam runs up the shore.

#include "common/surface.glsl"
#include "terrain/atmosphere.glsl"
#include "terrain/clouds.glsl"
#include "terrain/variants.glsl"

#include "terrain/tile.glsl"

#include "terrain/ground_maps.glsl"

out vec4 color;

uniform vec4 sea_color;
uniform float sea_clarity;
uniform vec2 sea_ring;         // the distances from the player between which this draw has the sea, in cells
uniform vec4 wave_mappings[4]; // the direction times the scale, and the offset; the longest waves first
uniform float wave_strength;   // 0 or 1
uniform float surf_depth;      // where the foam ends
uniform float surf_phase;

const vec3 SHALLOW_TINT = vec3(0.72, 1.1, 0.94);
const float SHARPENING = -0.7; // in mipmap levels: water is seen at a slant, and may sparkle
const float SWASH = 0.09; // in depths of the surf
const float WETNESS = 0.2;
const float FOAM_ALBEDO = 0.92;
const float SEA_LAYER = -1.0; // for a user's shader

// The smooth noise and the billows, and the slopes along x and z. All are around 0.
vec4 read_waves(int scale)
{
    vec4 mapping = wave_mappings[scale];
    mat2 to_texture = mat2(mapping.x, -mapping.y, mapping.y, mapping.x);
    vec4 texel = 2.0 * texture(weather, to_texture * from_player() + mapping.zw, SHARPENING) - 256.0 / 255.0;
    return vec4(texel.xy, texel.zw * to_texture / length(mapping.xy));
}

// A line at the water's edge, and broken bands that roll toward it.
float find_foam(float depth, float broad, float fine)
{
    float out_at_sea = depth / surf_depth;
    float blur = fwidth(out_at_sea);
    float band = fract(1.7 * out_at_sea + surf_phase + 0.8 * broad);
    band = mix(ease(band * 12.0) * (1.0 - band) * (1.0 - band), 0.3, min(4.0 * blur, 1.0));
    float amount = max(1.0 - out_at_sea, 0.0) * band + 0.75 * exp2(-14.0 * max(out_at_sea, 0.0));
    return 0.85 * wave_strength * ease(2.4 * amount - 0.45 - 1.5 * fine) * min(6.0 * amount, 1.0) / (1.0 + blur);
}

void main()
{
    float calm_depth = (in_chunk.y - read_height()) * cell_size;
    vec3 ray = view_ray();
    vec4 swell = read_waves(0);
    vec4 waves = read_waves(1);
    vec4 ripples = read_waves(2);
    vec4 wrinkles = read_waves(3);
    // The water's edge runs back down the shore between two bands of surf, and leaves it wet.
    float depth = calm_depth - wave_strength * SWASH * surf_depth * (1.0 + sin(6.2832 * (surf_phase + 0.6 * swell.x)));
    float pixel = length(fwidth(from_player())) * length(wave_mappings[1].xy);
    // From afar, even the swell would show its repeats.
    swell /= 1.0 + 0.6 * pixel;
    // Gusts roughen some of the water more than the rest.
    float wind = wave_strength * (1.0 + 0.8 * swell.x) * (0.4 + 0.6 * ease(depth / surf_depth));
    vec2 slopes = wind * (0.04 * swell.zw + 0.13 * waves.zw + 0.15 * ripples.zw + 0.11 * wrinkles.zw);
    vec3 normal = normalize(vec3(slopes.x, 1.0, slopes.y));
    // Of waves too small to see, the flanks that face the eye fill most of a pixel, and their glints merge.
    float unseen = pixel / (pixel + 0.02);
    vec3 facet = normalize(normal - vec3(ray.x, 0.0, ray.z) * (wind * (0.04 + 0.09 * unseen)));
    float fresnel = 0.03 + 0.97 * pow(clamp(1.0 + dot(ray, facet), 0.0, 1.0), 4.0);
    vec3 bounced = reflect(ray, facet);
    bounced.y = abs(bounced.y);
    vec3 mirrored = clear_sky(bounced);
    if (SKY != 0) {
        mirrored = mix(mirrored, add_clouds(mirrored, bounced, 1.5), 1.0 - 0.7 * wave_strength);
    }

    float sunlit = read_sun_visibility();
    float spread = 0.0002 + 0.01 * unseen * wave_strength;
    float off_sun = 1.0 - dot(normal, normalize(sun_direction - ray));
    vec3 glint = sun_glow * (sunlit * 0.04 * inversesqrt(spread) * exp2(-off_sun / spread));

    // Light goes down to the bed, and comes back at a slant.
    float murk = max(depth, 0.0) / sea_clarity;
    float opacity = 1.0 - exp2(-murk * (6.0 + 3.0 * (1.0 + ray.y)));
    vec3 albedo = mix(sea_color.rgb, sqrt(sea_color.rgb) * SHALLOW_TINT, exp2(-3.2 * murk));
    float foam = find_foam(depth, waves.x, 0.5 * ripples.y + 0.25 * (waves.y + wrinkles.y));
    vec4 body = mix(vec4(albedo, 1.0) * (opacity * (1.0 - fresnel)), vec4(vec3(FOAM_ALBEDO), 1.0), foam);
    vec3 shine = mirrored * (fresnel * (1.0 - foam));
    float water = ease(40.0 * depth / surf_depth);
    float wet = WETNESS * wave_strength * ease(12.0 * calm_depth / surf_depth) * exp2(-8.0 * murk);
    float alpha = max(mix(wet, 1.0, water * (body.a + fresnel * (1.0 - foam))), 1e-3);
    vec3 lit = (body.rgb * light_surface(normal, sunlit, 1.0) + shine + glint) * (water / alpha);
#ifdef SHADED
    vec3 unsunned = (body.rgb * light_surface(normal, 0.0, 1.0) + shine) * (water / alpha);
#endif

    float far = length(from_player());
    vec2 atmosphere = find_atmosphere(far * per_view_distance, SKY != 0);
    alpha *= sea_color.a;
    color = alpha * apply_atmosphere(lit, atmosphere, SKY != 0, LINEAR_TARGET != 0);
#ifdef SHADED
    vec3 sunlight = color.rgb - alpha * apply_atmosphere(unsunned, atmosphere, SKY != 0, LINEAR_TARGET != 0).rgb;
    vec3 position = vec3(from_player(), in_chunk.y).xzy;
    color = shade_terrain(tsz_surface(color, albedo, normal, position, vec4(0.0, 0.0, 0.0, SEA_LAYER), sunlight, sunlit, 0.0),
                          atmosphere);
#endif
    if (calm_depth <= 0.0 || far < sea_ring.x || far >= sea_ring.y) {
        discard;
    }
    cut_holes();
}
