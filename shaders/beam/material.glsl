// The colour of a strand, in every form. Lengths here are in pixels.
#include "common/color.glsl"

uniform int last_color;
uniform float intensity;
uniform float core_strength;
uniform float pulse_depth;
uniform float alpha_blend; // 1 if the beam covers what is behind it, and 0 if it adds light
uniform float min_alpha;   // above 0 in a depth-only view
uniform sampler2D picture;
uniform int picture_flags;
uniform vec4 color_places[16]; // four to an element
uniform sampler2D scene_depth;
uniform vec4 depth_rows[2]; // from a fragment's coordinates to its distance from the eye's plane, as a quotient
uniform float depth_fade_rate;

// An edge of more than two pixels is eased, or its ends would show as lines. `slope` is 1 over its width.
float soften(float cover, float slope)
{
    return SHAPED != 0 ? mix(cover, cover * cover * (3.0 - 2.0 * cover), max(1.0 - 2.0 * slope, 0.0)) : cover;
}

float band(float away, float half_width, float softness)
{
    vec3 ramp = band_ramp(half_width, softness);
    return soften(clamp(ramp.x - away * ramp.y, 0.0, 1.0), ramp.y) * ramp.z;
}

// The strand's body, and its white core. `scale` is the pixels to a unit of the material's sizes.
vec2 strand_cover(float away, float scale)
{
    float body = band(away, strand_radius * scale, edge_softness);
    return vec2(body, PLAIN == 0 ? min(core_strength * band(away, 0.7 * strand_radius * scale, 1.0), body) : 0.0);
}

// `away` is a share of the reach.
float glow_falloff(float away)
{
    float near = max(1.0 - away, 0.0);
    return near * near * (0.4 + 0.6 * near);
}

float glow_cover(float away, float scale)
{
    float reach = (strand_radius + glow_width) * scale;
    float drawn = max(reach, 1.0);
    return glow_strength * glow_falloff(away / drawn) * (reach / drawn);
}

// Thins the colour of a glow that covers, so that any split of it into layers blends to the same.
float glow_opacity(float alpha)
{
    return alpha > 1e-3 ? (1.0 - exp(-alpha)) / alpha : 1.0;
}

// A comet to each repeat, with its head toward the target. Where a repeat is too short to show, only its mean is left.
float pulse(float turns, float repeat_pixels)
{
    if (SHAPED == 0) {
        return 1.0;
    }
    float x = fract(turns - pulse_phase);
    float comet = min(x * x * 1.4, smoothstep(0.0, 0.16, 1.0 - x));
    return 1.0 - pulse_depth * (1.0 - mix(0.36, comet, clamp(0.25 * repeat_pixels - 0.5, 0.0, 1.0)));
}

float color_place(int stop)
{
    return dot(color_places[stop >> 2], vec4(equal(ivec4(stop & 3), ivec4(0, 1, 2, 3))));
}

vec4 gradient(float share)
{
    if (FULL_GRADIENT == 0) {
        return mix(colors[0], colors[1], share);
    }
    share = 1.0 - abs(1.0 - mod(share - gradient_phase, 2.0));
    if (FULL_GRADIENT == 1) {
        float at = share * float(last_color);
        int stop = clamp(int(at), 0, last_color - 1);
        return mix(colors[stop], colors[stop + 1], at - float(stop));
    }
    int stop = 0;
    for (int jump = 32; jump > 0; jump >>= 1) {
        int next = min(stop + jump, last_color - 1);
        stop = color_place(next) <= share ? next : stop;
    }
    float from = color_place(stop);
    return mix(colors[stop], colors[stop + 1], clamp((share - from) / max(color_place(stop + 1) - from, 1e-9), 0.0, 1.0));
}

float distance_at_depth(float depth)
{
    vec4 window = vec4(gl_FragCoord.xy, depth, 1.0);
    return dot(depth_rows[0], window) / max(dot(depth_rows[1], window), 1e-20);
}

// It reaches 0 where the depth test would cut.
float depth_fade()
{
    if (DEPTH_FADE == 0) {
        return 1.0;
    }
    float behind = texelFetch(scene_depth, min(ivec2(gl_FragCoord.xy), textureSize(scene_depth, 0) - 1), 0).r;
    return ease((distance_at_depth(behind) - distance_at_depth(gl_FragCoord.z)) * depth_fade_rate);
}

vec4 to_target(vec4 color)
{
    return premultiplied_to_target(color, LINEAR_TARGET != 0);
}

// `across` is in the material's sizes. The image repeats along the strand, but not across it.
vec4 sample_picture(float turns, float across)
{
    vec2 at = vec2(turns - image_phase, 0.5 + across / max(2.0 * strand_radius, 1e-20));
    vec2 step_x = dFdx(at);
    vec2 step_y = dFdy(at);
    float margin = min(max(0.5 / float(textureSize(picture, 0).y), length(vec2(step_x.y, step_y.y))), 0.5);
    vec4 texel = textureGrad(picture, vec2(at.x, clamp(at.y, margin, 1.0 - margin)), step_x, step_y);
    return image_color(texel, picture_flags, LINEAR_TARGET != 0);
}

vec4 strand_color(vec4 color, vec2 cover)
{
    return color * cover.x + (PLAIN == 0 ? (vec4(color.a) - color) * cover.y : vec4(0.0));
}

// What is too faint must not write depth.
vec4 cut_out(vec4 color)
{
    if (color.a < min_alpha) {
        discard;
    }
    return color;
}

// Premultiplied colour without alpha is added light, also when the host lays the target over something else later.
vec4 for_blending(vec4 color)
{
    return vec4(color.rgb * intensity, color.a * alpha_blend);
}
