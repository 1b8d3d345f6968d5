#version 330 core
// A picture of the quad batch's atlas, or a region of an image.

#include "common/atlas.glsl"
#include "common/backdrop.glsl"
#include "common/color.glsl"
#include "common/sharp.glsl"
#include "common/surface.glsl"
#include "render/quad.glsl"

uniform sampler2D source_0;
uniform sampler2D source_1;
uniform sampler2D source_2;
uniform sampler2D source_3;
uniform sampler2D source_4;
uniform sampler2D source_5;
uniform sampler2D source_6;
uniform sampler2D source_7;

centroid in vec2 plain_place;
centroid in vec4 tint;
in vec2 texel;
flat in vec4 piece;
flat in vec2 texel_size;
flat in ivec4 settings;
#ifdef SHADED
in vec3 position;
flat in vec3 normal;
in vec3 item_place;
#endif

layout(location = 0) out vec4 color;

// GLES 3.0 indexes no samplers.
vec4 read_source(vec2 place, float level)
{
    if (SOURCES > 2) {
        switch (settings.x) {
        case 2: return textureLod(source_2, place, level);
        case 3: return textureLod(source_3, place, level);
        case 4: return textureLod(source_4, place, level);
        case 5: return textureLod(source_5, place, level);
        case 6: return textureLod(source_6, place, level);
        case 7: return textureLod(source_7, place, level);
        }
    }
    if (SOURCES > 1) {
        if (settings.x == 1) {
            return textureLod(source_1, place, level);
        }
    }
    return textureLod(source_0, place, level);
}

ivec2 source_size()
{
    if (SOURCES > 2) {
        switch (settings.x) {
        case 2: return textureSize(source_2, 0);
        case 3: return textureSize(source_3, 0);
        case 4: return textureSize(source_4, 0);
        case 5: return textureSize(source_5, 0);
        case 6: return textureSize(source_6, 0);
        case 7: return textureSize(source_7, 0);
        }
    }
    if (SOURCES > 1) {
        if (settings.x == 1) {
            return textureSize(source_1, 0);
        }
    }
    return textureSize(source_0, 0);
}

bool has_option(int option)
{
    return (settings.z & option) != 0;
}

// Where to look for a pixel that is `width` texels wide, in a rectangle of `size` texels.
vec2 filtered_place(vec2 place, vec2 size, float width)
{
    if (has_option(OPTION_NEAREST)) {
        return clamp(floor(place), vec2(0.0), size - 1.0) + 0.5;
    }
    return sharpen(clamp(place, vec2(0.0), size), vec2(has_option(OPTION_SMOOTH) ? 1.0 : max(1.0 / width, 1.0)));
}

vec4 read_level(int number, float width)
{
    mip_level level = find_level(piece, min(number, settings.y));
    return read_source((level.corner + filtered_place(texel * (level.size / piece.zw), level.size, width)) * texel_size, 0.0);
}

vec4 read_atlas(float width)
{
    float finer = floor(log2(max(width, 1.0)) + 1e-4);
    float blend = clamp(width * exp2(-finer) - 1.0, 0.0, 1.0);
    return mix(read_level(int(finer), width), read_level(int(finer) + 1, 1.0), blend);
}

// The host's texture may have another size than the image that it stands in for. The margin keeps the filter off the
// region's neighbours.
vec4 read_image(float width)
{
    vec2 size = vec2(source_size());
    vec2 scale = size * texel_size;
    vec2 region = piece.zw * scale;
    width *= max(scale.x, scale.y);
    vec2 margin = min(vec2(0.5 * max(width, 1.0)), 0.5 * region);
    vec2 place = clamp(filtered_place(texel * scale, region, width), margin, region - margin);
    return read_source((piece.xy * scale + place) / size, log2(max(width, 1.0)));
}

// Two soft edges over each other let the background through, so the tile that holds the pixel's middle covers it fully.
vec4 interlock(vec4 value, vec2 nudge)
{
    vec4 own = read_source((piece.xy + clamp(floor(texel + nudge), vec2(0.0), piece.zw - 1.0) + 0.5) * texel_size, 0.0);
    return value + own * (max(own.a - value.a, 0.0) / max(own.a, 1e-6));
}

void main()
{
    vec4 value = vec4(0.0);
    vec2 across = dFdx(texel);
    vec2 up = dFdy(texel);
    float width = has_option(OPTION_NEAREST) ? 1.0 : sqrt(max(max(dot(across, across), dot(up, up)), 1e-12));
    if (ABILITY < ABILITY_SHARP) {
        value = textureLod(source_0, plain_place, 0.0);
    } else if (ABILITY == ABILITY_SHARP) {
        value = textureLod(source_0, (piece.xy + filtered_place(texel, piece.zw, width)) * texel_size, 0.0);
    } else if (ABILITY == ABILITY_IMAGES && has_option(OPTION_IMAGE)) {
        value = read_image(width);
    } else {
        value = read_atlas(width);
    }
    if (ABILITY >= ABILITY_CUT && has_option(OPTION_INTERLOCKS)) {
        value = interlock(value, 0.0137 * across + 0.0093 * up);
    }
    if (ABILITY == ABILITY_IMAGES) {
        value = image_color(value, settings.w, LINEAR_TARGET != 0);
    } else {
        value = premultiplied_to_target(value, LINEAR_TARGET != 0);
    }
    if (ABILITY >= ABILITY_CUT && has_option(OPTION_CUTS)) {
        if (value.a < 0.5) {
            discard;
        }
    }
    // A sliver under multisampling interpolates poorly.
    color = ABILITY >= ABILITY_TINT ? value * vec4(max(tint.rgb, 0.0), clamp(tint.a, 0.0, 1.0)) : value;
#ifdef SHADED
    color = shade_unlit(color, normal, position, vec4(item_place.xy, 0.0, round(item_place.z)));
#endif
    if (READS_BACKDROP != 0) {
        color = blend_with_backdrop(color);
    }
}
