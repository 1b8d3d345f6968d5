#version 330 core
// Colours stay in sRGB until the end, so that both kinds of target get one picture. Light is summed in linear terms
// and applied as its square root, which is near enough to that curve.

#include "common/color.glsl"
#include "terrain/packing.glsl"

layout(constant_id = 0) const int DEPTH_ONLY = 0;
layout(constant_id = 1) const int FINE_GRAIN = 0;
layout(constant_id = 2) const int LINEAR_TARGET = 0;
layout(constant_id = 3) const int OVERLAY = 0;
layout(constant_id = 4) const int IMAGE_MASK = 0;  // a bit for each layer
layout(constant_id = 5) const int IMAGE_FLAGS = 0; // two bits for each

in vec4 in_chunk;
flat in vec4 chunk;

out vec4 color;

uniform sampler2DArray surfaces; // the normal, and the curvature
uniform sampler2DArray lights;   // the horizons on either side of the sun, the open sky, and a broad noise
uniform sampler2DArray palette;  // by height and slope: the colour and the grain, and then the images' shares
uniform sampler2D grain;
uniform float cell_size;
uniform vec2 cell_steps;  // 256ths of a texel of the surfaces and of the lights to a cell
uniform vec4 grain_mappings[2]; // the anchor within the grain's repeat, and repeats for each unit
uniform float fine_grain_fade;  // one over the clip w at which the fine grain has faded out
uniform float palette_lowest;
uniform float palette_per_height;
uniform vec2 fog_center;
uniform float per_view_distance;
uniform vec2 atlas_steps; // a 256th of a texel of the surfaces and of the lights
uniform vec2 chunk_steps; // how many of those lie along a chunk
uniform vec2 patch_shift; // how far noise moves a look-up in the palette

uniform sampler2D image_0, image_1, image_2, image_3, image_4, image_5, image_6, image_7;
uniform vec3 image_tints[8];
uniform vec4 image_mappings[8]; // the anchor within the image's repeat, and repeats for each unit

uniform vec3 sun_direction;
uniform vec3 sun_light;
uniform vec3 sky_light;
uniform float horizon_blend;
uniform float shadow_strength;
uniform vec3 haze_color;
uniform float haze_strength;
uniform vec4 fog_color;
uniform float fog_start;
uniform float fog_steepness;
uniform float chunks_per_unit;
uniform float chunks_per_cell;

const float PALETTE_ROWS = 91.0;
const float SEAM_SHARPNESS = 12.0;
const float SHADOW_SHARPNESS = 7.0;
const vec3 BOUNCED_LIGHT = vec3(0.1, 0.09, 0.06);

struct ground {
    vec3 normal;
    vec3 position;
    vec3 position_dx;
    vec3 position_dy;
};

float ease(float t)
{
    float within = clamp(t, 0.0, 1.0);
    return within * within * (3.0 - 2.0 * within);
}

// The arc cosine to a third of a degree.
float slope_degrees(float up)
{
    return sqrt(max(1.0 - up, 0.0)) * (89.7 - 9.2 * up);
}

// Three projections, each only where the ground faces it. The derivatives were taken before any branch.
vec4 project_image(sampler2D image, vec4 mapping, ground here)
{
    vec3 weights = max(abs(here.normal) - 0.45, 0.0);
    weights *= weights;
    weights /= weights.x + weights.y + weights.z;
    vec3 upright = vec3(1.0, -1.0, 1.0);
    vec3 at = (here.position * mapping.w + mapping.xyz) * upright;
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

vec3 paint_image(int index, sampler2D image, float share, ground here)
{
    if ((IMAGE_MASK >> index & 1) == 0 || share == 0.0) {
        return vec3(0.0);
    }
    vec4 texel = image_color(project_image(image, image_mappings[index], here), IMAGE_FLAGS >> 2 * index & 3, false);
    return share * image_tints[index] * (texel.rgb + 1.0 - texel.a);
}

// Gives the colour, and its grain.
vec4 paint_layers(vec2 entry, ground here)
{
    vec4 paint = textureLod(palette, vec3(entry, 0.0), 0.0);
    if ((IMAGE_MASK & 0x0f) != 0) {
        vec4 shares = textureLod(palette, vec3(entry, 1.0), 0.0);
        paint.rgb += paint_image(0, image_0, shares.x, here) + paint_image(1, image_1, shares.y, here) +
                     paint_image(2, image_2, shares.z, here) + paint_image(3, image_3, shares.w, here);
    }
    if ((IMAGE_MASK & 0xf0) != 0) {
        vec4 shares = textureLod(palette, vec3(entry, 2.0), 0.0);
        paint.rgb += paint_image(4, image_4, shares.x, here) + paint_image(5, image_5, shares.y, here) +
                     paint_image(6, image_6, shares.z, here) + paint_image(7, image_7, shares.w, here);
    }
    return paint;
}

// Grain is projected along the one axis that the ground faces most, with a leaning toward y.
vec3 facing(vec3 normal)
{
    return abs(normal) * vec3(1.0, 1.3, 1.0);
}

// From 0 where the axis changes up to 1. The coarse grain fades out there; in the fine one the seam does not show.
float away_from_seams(vec3 faces)
{
    float side = max(faces.x, faces.z);
    return min(SEAM_SHARPNESS * max(faces.y - side, min(side - faces.y, abs(faces.x - faces.z))), 1.0);
}

// Gives the creases and the speckle, and adds the creases' slopes to `tilt`.
vec2 read_grain(vec3 position, vec4 mapping, float strength, vec3 faces, inout vec3 tilt)
{
    vec3 at = position * mapping.w + mapping.xyz;
    bool from_above = faces.y > max(faces.x, faces.z);
    bool from_x = !from_above && faces.x > faces.z;
    vec4 texel = strength * (2.0 * texture(grain, vec2(from_x ? at.z : at.x, from_above ? at.z : at.y)) - 1.0);
    tilt += from_above ? vec3(texel.x, 0.0, texel.y) : from_x ? vec3(0.0, texel.y, texel.x) : vec3(texel.xy, 0.0);
    return texel.zw;
}

vec3 light_ground(vec3 normal, vec4 light, float curvature)
{
    float horizon = mix(light.x, light.y, horizon_blend);
    float sunlit = 1.0 - shadow_strength * ease(0.5 + (horizon - sun_direction.y) * SHADOW_SHARPNESS);
    float open_sky = light.z * (1.0 + 0.4 * curvature);
    vec3 ambient = mix(BOUNCED_LIGHT * sun_light, sky_light, 0.5 + 0.5 * normal.y) * open_sky;
    return sqrt(max(sun_light * (max(dot(normal, sun_direction), 0.0) * sunlit) + ambient, 0.0));
}

vec3 show_levels(vec3 lit, ground here)
{
    vec3 tint = 0.55 + 0.45 * cos(1.1 * LEVEL_STEPS * fract(chunk.w) + vec3(0.0, -2.1, 2.1));
    vec2 across = in_chunk.xz * chunks_per_cell;
    vec2 pixel = (abs(here.position_dx.xz) + abs(here.position_dy.xz)) * chunks_per_unit;
    vec2 pixels_to_border = min(across, 1.0 - across) / max(pixel, 1e-9);
    return mix(lit, tint, 0.45) * (0.25 + 0.75 * ease(min(pixels_to_border.x, pixels_to_border.y)));
}

void main()
{
    if (DEPTH_ONLY != 0) {
        color = vec4(0.0);
        return;
    }
    // A pixel's centre may lie outside its triangle, with multisampling or as a neighbour for derivatives.
    vec4 steps = clamp(floor(in_chunk.xzxz * cell_steps.xxyy + 0.5), vec4(0.0), chunk_steps.xxyy);
    float row = floor(chunk.z / ROW_STEP);
    vec2 place = vec2(chunk.z - ROW_STEP * row, row);
    // From the middle of the first texel. Keeping clear of where filters round makes a chunk look the same anywhere.
    vec4 atlas_coordinates = (place.xyxy * (chunk_steps.xxyy + 256.0) + steps + 128.25) * atlas_steps.xxyy;
    vec4 surface = 2.0 * texture(surfaces, vec3(atlas_coordinates.xy, floor(chunk.w))) - 1.0;
    vec4 light = texture(lights, vec3(atlas_coordinates.zw, floor(chunk.w)));
    vec3 position = vec3(in_chunk.x + chunk.x, in_chunk.y, in_chunk.z + chunk.y) * vec3(cell_size, 1.0, cell_size);
    float curvature = surface.w;
    float patches = 2.0 * light.w - 1.0;
    ground here = ground(normalize(surface.xyz), position, dFdx(position), dFdy(position));

    vec3 tilt = vec3(0.0);
    vec3 faces = facing(here.normal);
    vec2 coarse = read_grain(position, grain_mappings[1], away_from_seams(faces), faces, tilt);
    vec2 fine = vec2(0.0);
    if (FINE_GRAIN != 0) {
        fine = read_grain(position, grain_mappings[0], ease(1.5 - 1.5 * in_chunk.w * fine_grain_fade), faces, tilt);
    }

    float wander = 0.8 * patches + 0.7 * coarse.x + 0.6 * coarse.y + 0.4 * fine.x + 0.2 * fine.y + 0.6 * curvature;
    float column = (position.y - palette_lowest) * palette_per_height;
    vec2 entry = vec2(column, (slope_degrees(here.normal.y) + 0.5) / PALETTE_ROWS);
    vec4 paint = paint_layers(entry + patch_shift * wander, here);

    vec3 mottle = vec3(0.5 * fine.y + 0.15 * fine.x + 0.2 * coarse.y + 0.15 * coarse.x + 0.2 * curvature);
    mottle += patches * vec3(0.5, 0.22, 0.1) * (1.0 - paint.a);
    vec3 bumped = normalize(here.normal + 0.7 * paint.a * tilt);
    vec3 lit = paint.rgb * (1.0 + paint.a * mottle) * light_ground(bumped, light, curvature);
    if (OVERLAY != 0) {
        lit = show_levels(lit, here);
    }

    float far = distance(position.xz, fog_center) * per_view_distance;
    lit = mix(min(lit, 1.0), haze_color, haze_strength * min(far, 1.0));
    vec4 fogged = mix(vec4(lit, 1.0), fog_color, ease((far - fog_start) * fog_steepness));
    color = premultiplied_to_target(fogged, LINEAR_TARGET != 0);
}
