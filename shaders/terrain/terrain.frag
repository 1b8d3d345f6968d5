#version 330 core
// Colours stay in sRGB until the end, so that both kinds of target get one picture. Light is summed in linear terms
// and applied as its square root, which is near enough to that curve. Lengths are in cells, and x and z count from the player.

#include "common/color.glsl"
#include "common/surface.glsl"
#include "terrain/packing.glsl"

layout(constant_id = 0) const int DEPTH_ONLY = 0;
layout(constant_id = 1) const int BAKE = 0;   // writes the lit colour into a page
layout(constant_id = 2) const int CACHED = 0; // reads it from there
layout(constant_id = 3) const int LINEAR_TARGET = 0;
layout(constant_id = 4) const int FINE_GRAINS = 0; // scales beside the coarsest: none, one, or with 2 all
layout(constant_id = 5) const int GENTLE = 0;      // no steep face, shadow or fog
layout(constant_id = 6) const int OVERLAY = 0;
layout(constant_id = 7) const int IMAGE_MASK = 0;  // a bit for each layer
layout(constant_id = 8) const int IMAGE_FLAGS = 0; // two bits for each

in vec4 in_chunk;
flat in vec4 chunk;

out vec4 color;

// An atlas is addressed in steps, which are 256ths of a texel.
uniform sampler2DArray surfaces; // surface_texel in plugin/terrain/model/chunk.h
uniform float surface_cell_steps;
uniform float surface_chunk_steps;
uniform float surface_step_size;
uniform sampler2DArray horizons; // the sines of the two on either side of the sun
uniform float horizon_cell_steps;
uniform float horizon_chunk_steps;
uniform float horizon_step_size;

// A texture that repeats has an offset, which is the player's place in it, and a scale in repeats for each cell.
uniform sampler2D grain; // the slopes of its creases, their height, and a speckle
uniform vec3 grain_offsets[7];
uniform float grain_scales[7];
uniform int grain_scale_count;
uniform float grain_fade; // a finer scale has faded out where this, times the scale and the clip w, is 1

uniform sampler2DArray palette; // by height and slope: the colour and the grain, and then the images' shares
uniform float palette_lowest;
uniform float palette_per_height;
uniform vec2 variation_shift; // how far noise moves a look-up in the palette
uniform sampler2D image_0, image_1, image_2, image_3, image_4, image_5, image_6, image_7;
uniform vec3 image_tints[8];
uniform vec3 image_offsets[8];
uniform float image_scales[8];

uniform vec3 sun_direction;
uniform vec3 sun_light;
uniform vec3 sky_light;
uniform float horizon_blend; // the sun's place between the two horizons
uniform float shadow_sharpness;
uniform float shadow_strength;
uniform float highlight_knee;

uniform float per_view_distance;
uniform vec3 haze_color;
uniform float haze_strength;
uniform vec4 fog_color;
uniform float fog_start;
uniform float fog_steepness;

uniform float chunks_per_cell;

uniform sampler2D pages;
uniform sampler2DArray heights;
uniform int resolution;
uniform float cell_size;

#ifdef SHADED
uniform vec3 player_position; // less the view's origin, and at the terrain's height 0
uniform vec2 center_in_terrain;

// What shade_ground() found. Its `sunlight` is the colour without the sun, until main() has fogged that.
tsz_surface found;
#endif

const float VARIATION_RANGE = 1.25;
const float AMBIENT_RANGE = 1.4;
const float PAGE_RANGE = 1.5; // the brightest that a page holds
const float HIGHLIGHT_ROOM = 0.4; // from the knee up to 1
const float PALETTE_ROWS = 91.0;
const float SEAM_SHARPNESS = 12.0;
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

// Triplanar mapping: three projections, each only where the ground faces it.
// The derivatives were taken before any branch.
vec4 project_image(sampler2D image, vec3 offset, float scale, ground here)
{
    vec3 weights = max(abs(here.normal) - 0.45, 0.0);
    weights *= weights;
    weights /= weights.x + weights.y + weights.z;
    vec3 upright = vec3(1.0, -1.0, 1.0);
    vec3 at = (here.position * scale + offset) * upright;
    vec3 dx = here.position_dx * scale * upright;
    vec3 dy = here.position_dy * scale * upright;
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
    vec4 texel = project_image(image, image_offsets[index], image_scales[index], here);
    texel = image_color(texel, IMAGE_FLAGS >> 2 * index & 3, false);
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

bool faces_up(vec3 faces)
{
    return GENTLE != 0 || faces.y > max(faces.x, faces.z);
}

vec2 project(vec3 vector, vec3 faces)
{
    return faces_up(faces) ? vector.xz : faces.x > faces.z ? vector.zy : vector.xy;
}

vec2 grain_coordinates(int scale, ground here, vec3 faces)
{
    return project(here.position * grain_scales[scale] + grain_offsets[scale], faces);
}

vec4 read_grain(int scale, ground here, vec3 faces)
{
    return 2.0 * texture(grain, grain_coordinates(scale, here, faces)) - 1.0;
}

float grain_strength(int scale)
{
    return ease(1.5 - 1.5 * in_chunk.w * grain_scales[scale] * grain_fade);
}

// The sum of all scales but the coarsest.
vec4 read_fine_grain(ground here, vec3 faces)
{
    vec4 sum = grain_strength(1) * read_grain(1, here, faces);
    if (FINE_GRAINS > 1) {
        vec2 dx = project(here.position_dx, faces);
        vec2 dy = project(here.position_dy, faces);
        for (int scale = 2; scale < grain_scale_count; scale++) {
            vec2 at = grain_coordinates(scale, here, faces);
            vec4 texel = textureGrad(grain, at, dx * grain_scales[scale], dy * grain_scales[scale]);
            sum += 0.8 * grain_strength(scale) * (2.0 * texel - 1.0);
        }
    }
    return sum;
}

// The grain's slopes as a vector in the world.
vec3 grain_tilt(vec2 slopes, vec3 faces)
{
    return faces_up(faces) ? vec3(slopes.x, 0.0, slopes.y) : faces.x > faces.z ? vec3(0.0, slopes.yx) : vec3(slopes, 0.0);
}

vec2 atlas_slot()
{
    float row = floor(chunk.z * (1.0 / ROW_STEP));
    return vec2(chunk.z - ROW_STEP * row, row);
}

// A page is baked from one flat square, so each texel finds its own height. GLES does not filter float textures.
float read_height()
{
    vec2 cell = clamp(floor(in_chunk.xz), 0.0, float(resolution - 1));
    vec2 within = in_chunk.xz - cell;
    ivec3 at = ivec3(atlas_slot() * float(resolution + 1) + cell, chunk.w);
    vec2 least_x = vec2(texelFetch(heights, at, 0).r, texelFetch(heights, at + ivec3(0, 1, 0), 0).r);
    vec2 greatest_x = vec2(texelFetch(heights, at + ivec3(1, 0, 0), 0).r, texelFetch(heights, at + ivec3(1, 1, 0), 0).r);
    vec2 rows = mix(least_x, greatest_x, within.x);
    return mix(rows.x, rows.y, within.y) / cell_size;
}

vec3 atlas_coordinates(float cell_steps, float chunk_steps, float step_size)
{
    // A pixel's centre may lie outside its triangle, with multisampling or as a neighbour for derivatives.
    vec2 steps = clamp(floor(in_chunk.xz * cell_steps + 0.5), 0.0, chunk_steps);
    // From the middle of the first texel. Keeping clear of where filters round makes a chunk look the same anywhere.
    return vec3((atlas_slot() * (chunk_steps + 256.0) + steps + 128.25) * step_size, floor(chunk.w));
}

float sun_visibility()
{
    if (GENTLE != 0) {
        return 1.0;
    }
    vec2 sines = texture(horizons, atlas_coordinates(horizon_cell_steps, horizon_chunk_steps, horizon_step_size)).xy;
    float horizon = mix(sines.x, sines.y, horizon_blend);
    return 1.0 - shadow_strength * ease(0.5 + (horizon - sun_direction.y) * shadow_sharpness);
}

vec3 light_ground(vec3 normal, float open_sky)
{
    vec3 ambient = mix(BOUNCED_LIGHT * sun_light, sky_light, 0.5 + 0.5 * normal.y) * open_sky;
#ifdef SHADED
    found.sunlight = sqrt(max(ambient, 0.0));
    found.sunlit = sun_visibility();
#endif
    return sqrt(max(sun_light * (max(dot(normal, sun_direction), 0.0) * sun_visibility()) + ambient, 0.0));
}

// Past the knee a parabola takes over, which levels out at 1.
vec3 ease_highlights(vec3 lit)
{
    vec3 limited = min(lit, highlight_knee + 2.0 * HIGHLIGHT_ROOM);
    vec3 excess = max(limited - highlight_knee, 0.0);
    return limited - excess * excess * (0.25 / HIGHLIGHT_ROOM);
}

vec3 show_levels(vec3 lit)
{
    vec3 tint = 0.55 + 0.45 * cos(1.1 * LEVEL_STEPS * fract(chunk.w) + vec3(0.0, -2.1, 2.1));
    vec2 across = in_chunk.xz * chunks_per_cell;
    vec2 pixel = fwidth(in_chunk.xz) * chunks_per_cell;
    vec2 pixels_to_border = min(across, 1.0 - across) / max(pixel, 1e-9);
    return mix(lit, tint, 0.45) * (0.25 + 0.75 * ease(min(pixels_to_border.x, pixels_to_border.y)));
}

vec3 shade_ground()
{
    vec4 surface = texture(surfaces, atlas_coordinates(surface_cell_steps, surface_chunk_steps, surface_step_size));
    vec2 octahedral = 2.0 * surface.xy - 1.0;
    vec3 normal = normalize(vec3(octahedral.x, 1.0 - abs(octahedral.x) - abs(octahedral.y), octahedral.y));
    float variation = (2.0 * surface.z - 1.0) * VARIATION_RANGE;
    vec3 position = vec3(in_chunk.x + chunk.x, BAKE != 0 ? read_height() : in_chunk.y, in_chunk.z + chunk.y);
    ground here = ground(normal, position, dFdx(position), dFdy(position));

    vec3 faces = facing(normal);
    vec4 coarse = read_grain(0, here, faces) * (GENTLE != 0 ? 1.0 : away_from_seams(faces));
    vec4 fine = vec4(0.0);
    if (FINE_GRAINS != 0) {
        fine = read_fine_grain(here, faces);
    }

    float wander = variation + 0.7 * coarse.z + 0.6 * coarse.w + 0.4 * fine.z + 0.2 * fine.w;
    float column = (position.y - palette_lowest) * palette_per_height;
    vec2 entry = vec2(column, (slope_degrees(normal.y) + 0.5) * (1.0 / PALETTE_ROWS));
    vec4 paint = paint_layers(entry + variation_shift * wander, here);

    vec3 mottle = vec3(0.5 * fine.w + 0.15 * fine.z + 0.2 * coarse.w + 0.15 * coarse.z);
    mottle += variation * mix(vec3(0.52, 0.25, 0.13), vec3(0.2), paint.a);
    vec3 albedo = paint.rgb * (1.0 + paint.a * mottle);
    vec3 bumped = normalize(normal + 0.7 * paint.a * grain_tilt(coarse.xy + fine.xy, faces));
#ifdef SHADED
    found.albedo = albedo;
    found.normal = bumped;
    found.position = position * cell_size;
#endif
    return albedo * light_ground(bumped, surface.w * AMBIENT_RANGE);
}

// The shares of the haze and of the fog.
vec2 find_atmosphere()
{
    float far = length(CACHED != 0 ? in_chunk.xy : in_chunk.xz + chunk.xy) * per_view_distance;
    return vec2(haze_strength * min(far, 1.0), GENTLE != 0 ? 0.0 : ease((far - fog_start) * fog_steepness));
}

vec4 finish(vec3 lit, vec2 atmosphere)
{
    lit = ease_highlights(lit);
    if (OVERLAY != 0) {
        lit = show_levels(lit);
    }
    vec4 fogged = vec4(mix(lit, haze_color, atmosphere.x), 1.0);
    if (GENTLE == 0) {
        fogged = mix(fogged, fog_color, atmosphere.y);
    }
    return premultiplied_to_target(fogged, LINEAR_TARGET != 0);
}

#ifdef SHADED
// Pages hold only the lit colour, so they serve a tint, but are not used with a user's shader.
vec4 shade_terrain(vec4 lit, vec2 atmosphere)
{
    found.color = lit;
    found.sunlight = lit.rgb - finish(found.albedo * found.sunlight, atmosphere).rgb;
    found.albedo = LINEAR_TARGET != 0 ? srgb_to_linear(found.albedo) : found.albedo;
    found.place = vec4(found.position + vec3(center_in_terrain.x, 0.0, center_in_terrain.y), 0.0);
    found.position += player_position;
    found.fog = 1.0 - (1.0 - atmosphere.x) * (1.0 - atmosphere.y);
    return shade_surface(found);
}
#endif

void main()
{
    if (BAKE != 0) {
        color = vec4(shade_ground() / PAGE_RANGE, 1.0);
        return;
    }
#ifdef SHADED
    found = tsz_surface(vec4(0.0), vec3(0.0), vec3(0.0), vec3(0.0), vec4(0.0), vec3(0.0), 1.0, 0.0);
#else
    if (DEPTH_ONLY != 0) {
        color = vec4(0.0);
        return;
    }
#endif
    vec2 atmosphere = find_atmosphere();
    color = finish(CACHED != 0 ? PAGE_RANGE * texture(pages, in_chunk.zw).rgb : shade_ground(), atmosphere);
#ifdef SHADED
    color = shade_terrain(color, atmosphere) * (DEPTH_ONLY != 0 ? 0.0 : 1.0);
#endif
}
