#version 330 core
// Colours stay in sRGB until the end, so that both kinds of target get one picture. Light is summed in linear terms
// and applied as its square root, which is near enough to that curve.

#include "common/color.glsl"

layout(constant_id = 0) const int DEPTH_ONLY = 0;
layout(constant_id = 1) const int LINEAR_TARGET = 0;
layout(constant_id = 2) const int OVERLAY = 0;
layout(constant_id = 3) const int LAYER_COUNT = 1;
layout(constant_id = 4) const int IMAGE_MASK = 0;  // a bit for each layer
layout(constant_id = 5) const int IMAGE_FLAGS = 0; // two bits for each

centroid in vec4 atlas_coordinates;
flat in vec4 layer_level_and_corner;
in vec3 position;

out vec4 color;

uniform sampler2DArray surfaces; // the normal, and the curvature
uniform sampler2DArray lights;   // the horizons on either side of the sun, the open sky, and a broad noise
uniform sampler2D grain;
uniform vec4 grain_mappings[4]; // from a position to u and v, for the fine and for the coarse grain

// Height, height, slope and slope, times the scales, plus the offsets, are 0 to 1 across the ends of a layer's ranges.
uniform vec4 layer_scales[8];
uniform vec4 layer_offsets[8];
uniform vec4 layer_colors[8];
uniform vec4 layer_noises[8];   // how far noise shifts the height and the slope, and the grain
uniform vec4 layer_mappings[8]; // the anchor within the image's repeat, and repeats for each unit
uniform sampler2D image_0, image_1, image_2, image_3, image_4, image_5, image_6, image_7;

uniform vec3 sun_direction;
uniform vec3 sun_light;
uniform vec3 sky_light;
uniform vec2 shadow; // the sun's place between the two horizons, and the shadows' strength
uniform vec4 haze;   // its colour and strength
uniform vec4 fog_color;
uniform vec3 fog_center; // x, z, and one over the view distance
uniform vec2 fog_ramp;
uniform vec2 overlay_mapping; // cells and chunks for each unit

const float SHADOW_SHARPNESS = 7.0;
const vec3 BOUNCED_LIGHT = vec3(0.07, 0.065, 0.04);

struct ground {
    vec3 normal;
    float slope; // in degrees
    float noise;
    vec3 position_dx;
    vec3 position_dy;
};

float ease(float t)
{
    float within = clamp(t, 0.0, 1.0);
    return within * within * (3.0 - 2.0 * within);
}

// The arc cosine to a fifth of a degree.
float slope_degrees(float up)
{
    return sqrt(max(1.0 - up, 0.0)) * (89.9 - 9.05 * up);
}

// Three projections, each only where the ground faces it. The derivatives were taken before any branch.
vec4 project_image(sampler2D image, vec4 mapping, ground here)
{
    vec3 weights = max(abs(here.normal) - 0.45, 0.0);
    weights *= weights;
    weights /= weights.x + weights.y + weights.z;
    vec3 upright = vec3(1.0, -1.0, 1.0);
    vec3 at = (position * mapping.w + mapping.xyz) * upright;
    vec3 dx = here.position_dx * mapping.w * upright;
    vec3 dy = here.position_dy * mapping.w * upright;
    vec4 sum = vec4(0.0);
    if (weights.x > 0.0) {
        vec2 unmirror = vec2(-sign(here.normal.x), 1.0);
        sum += weights.x * textureGrad(image, at.zy * unmirror, dx.zy * unmirror, dy.zy * unmirror);
    }
    if (weights.y > 0.0) {
        sum += weights.y * textureGrad(image, at.xz, dx.xz, dy.xz);
    }
    if (weights.z > 0.0) {
        vec2 unmirror = vec2(sign(here.normal.z), 1.0);
        sum += weights.z * textureGrad(image, at.xy * unmirror, dx.xy * unmirror, dy.xy * unmirror);
    }
    return sum;
}

// `paint` is a colour and its grain.
void add_layer(inout vec4 paint, int index, sampler2D image, ground here)
{
    if (index >= LAYER_COUNT) {
        return;
    }
    vec4 tint = layer_colors[index];
    if (index > 0) {
        vec2 shifted = vec2(position.y, here.slope) + layer_noises[index].xy * here.noise;
        vec4 ramps = shifted.xxyy * layer_scales[index] + layer_offsets[index];
        tint.a *= ease(min(min(ramps.x, ramps.y), min(ramps.z, ramps.w)));
    }
    if ((IMAGE_MASK >> index & 1) != 0 && (index == 0 || tint.a > 0.0)) {
        vec4 texel = image_color(project_image(image, layer_mappings[index], here), IMAGE_FLAGS >> 2 * index & 3, false);
        tint *= vec4(texel.rgb / max(texel.a, 1e-4), texel.a);
    }
    paint = mix(paint, vec4(tint.rgb, layer_noises[index].z), index == 0 ? 1.0 : tint.a);
}

vec4 paint_layers(ground here)
{
    vec4 paint = vec4(0.0);
    add_layer(paint, 0, image_0, here);
    add_layer(paint, 1, image_1, here);
    add_layer(paint, 2, image_2, here);
    add_layer(paint, 3, image_3, here);
    add_layer(paint, 4, image_4, here);
    add_layer(paint, 5, image_5, here);
    add_layer(paint, 6, image_6, here);
    add_layer(paint, 7, image_7, here);
    return paint;
}

// Each grain is projected along its own slant, so that no cliff stretches both. `tilt` gathers their bumps.
vec2 read_grain(int index, inout vec3 tilt)
{
    vec4 to_u = grain_mappings[2 * index];
    vec4 to_v = grain_mappings[2 * index + 1];
    vec4 texel = 2.0 * texture(grain, vec2(dot(to_u.xyz, position) + to_u.w, dot(to_v.xyz, position) + to_v.w)) - 1.0;
    tilt += texel.x * normalize(to_u.xyz) + texel.y * normalize(to_v.xyz);
    return texel.zw;
}

vec3 light_ground(vec3 normal, vec4 light, float curvature)
{
    float horizon = mix(light.x, light.y, shadow.x);
    float sunlit = 1.0 - shadow.y * ease(0.5 + (horizon - sun_direction.y) * SHADOW_SHARPNESS);
    float open_sky = light.z * (1.0 + 0.6 * curvature);
    vec3 ambient = mix(BOUNCED_LIGHT * sun_light, sky_light, 0.5 + 0.5 * normal.y) * open_sky;
    return sqrt(max(sun_light * (max(dot(normal, sun_direction), 0.0) * sunlit) + ambient, 0.0));
}

vec3 show_levels(vec3 lit, ground here)
{
    float level = layer_level_and_corner.y;
    vec3 tint = 0.55 + 0.45 * cos(1.1 * level + vec3(0.0, -2.1, 2.1));
    vec2 across = (position.xz * overlay_mapping.x - layer_level_and_corner.zw) * (overlay_mapping.y / overlay_mapping.x);
    vec2 pixel = (abs(here.position_dx.xz) + abs(here.position_dy.xz)) * overlay_mapping.y;
    vec2 pixels_to_border = min(across, 1.0 - across) / max(pixel, 1e-9);
    return mix(lit, tint, 0.45) * (0.25 + 0.75 * ease(min(pixels_to_border.x, pixels_to_border.y)));
}

void main()
{
    if (DEPTH_ONLY != 0) {
        color = vec4(0.0);
        return;
    }
    vec4 surface = 2.0 * texture(surfaces, vec3(atlas_coordinates.xy, layer_level_and_corner.x)) - 1.0;
    vec4 light = texture(lights, vec3(atlas_coordinates.zw, layer_level_and_corner.x));
    vec3 tilt = vec3(0.0);
    vec2 fine = read_grain(0, tilt);
    vec2 coarse = read_grain(1, tilt);
    float patches = 2.0 * light.w - 1.0;

    ground here;
    here.normal = normalize(surface.xyz);
    here.slope = slope_degrees(here.normal.y);
    here.noise = patches + 0.6 * coarse.x + 0.3 * fine.x + 0.8 * surface.w;
    here.position_dx = dFdx(position);
    here.position_dy = dFdy(position);
    vec4 paint = paint_layers(here);

    float mottle = 0.35 * fine.y + 0.25 * fine.x + 0.2 * coarse.y + 0.2 * coarse.x + 0.3 * surface.w;
    vec3 bumped = normalize(here.normal + paint.a * 0.6 * tilt);
    vec3 lit = paint.rgb * (1.0 + paint.a * mottle) * light_ground(bumped, light, surface.w);
    if (OVERLAY != 0) {
        lit = show_levels(lit, here);
    }

    float far = length(position.xz - fog_center.xy) * fog_center.z;
    lit = mix(min(lit, 1.0), haze.rgb, haze.a * min(far, 1.0));
    vec4 fogged = mix(vec4(lit, 1.0), fog_color, ease(far * fog_ramp.x + fog_ramp.y));
    color = premultiplied_to_target(fogged, LINEAR_TARGET != 0);
}
