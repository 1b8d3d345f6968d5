#version 330 core
// Covers a pixel by its distance from a box with round corners, or copies a texel of the atlas.

in vec4 position;
flat in vec4 mark_shape;
flat in vec4 mark_clip;
flat in vec3 mark_texel_softness;
flat in vec4 mark_start_color;
flat in vec4 mark_end_color;

uniform sampler2D atlas;

out vec4 color;

float coverage()
{
    vec2 outside = abs(position.xy) - mark_shape.xy + mark_shape.z;
    float gap = length(max(outside, 0.0)) + min(max(outside.x, outside.y), 0.0) - mark_shape.z;
    float half_stroke = 0.5 * mark_shape.w;
    if (half_stroke > 0.0) {
        gap = abs(gap + half_stroke) - half_stroke;
    }
    return smoothstep(0.0, 1.0, 0.5 - gap / mark_texel_softness.z);
}

void main()
{
    float along = clamp(0.5 + 0.5 * position.x / max(mark_shape.x, 0.5), 0.0, 1.0);
    color = mix(mark_start_color, mark_end_color, along);
    if (mark_texel_softness.x >= 0.0) {
        color *= texelFetch(atlas, ivec2(mark_texel_softness.xy + position.xy + mark_shape.xy), 0);
    } else {
        color *= coverage();
    }
    vec2 inside = step(mark_clip.xy, position.zw) * step(position.zw, mark_clip.zw);
    color *= inside.x * inside.y;
}
