#version 330 core
// A pixel belongs to the segment along which the strand stops nearing its ray, so a strand is drawn once however its
// quads overlap, and is round at every turn.
#include "beam/variants.glsl"

#include "beam/material.glsl"
#include "beam/ray.glsl"
#include "beam/shading.glsl"
#define VARYING in
#include "beam/quad_varyings.glsl"

#include "beam/joins.glsl"

uniform vec3 light;   // along the window's x and y, and toward the eye
uniform float mirror; // -1 where the picture is mirrored, else 1

#ifdef SHADED
flat in vec4 v_start_position; // see quad.glsl
flat in vec4 v_end_position;
#endif

out vec4 target;

// On a path with round coordinates, whole rows of pixels would lie on a joint, where rounding decides.
const vec2 TIE_BREAK = vec2(0.0171, 0.0109);

// `rim` is the offset from the middle, 1 long at the edge. A tube too thin to show its roundness is lit evenly.
vec4 shade_tube(vec4 color, vec2 rim, float half_width)
{
    rim *= min(half_width / 1.5, 1.0) / max(length(rim), 1.0);
    vec3 normal = vec3(rim, sqrt(max(1.0 - dot(rim, rim), 0.0)));
    vec3 highlight = light + vec3(0.0, 0.0, 1.001);
    float diffuse = min(0.3 + 0.85 * max(dot(normal, light), 0.0), 1.0);
    float gloss = pow(max(dot(normal, normalize(highlight)), 0.1), 28.0) * clamp(half_width - 1.0, 0.0, 1.0);
    return vec4(mix(color.rgb * diffuse, vec3(color.a), 0.55 * gloss), color.a);
}

void main()
{
    vec2 pixel = gl_FragCoord.xy - viewport_middle + (JOINS != 0 ? TIE_BREAK : vec2(0.0));
    vec2 start = from_ray(v_start.xyz, pixel);
    vec2 end = from_ray(v_end.xyz, pixel);
    vec2 bend = from_ray(v_bend.xyz, pixel);
    vec2 start_tangent = from_ray(v_start_tangent.xyz, pixel);
    vec2 end_tangent = from_ray(v_end_tangent.xyz, pixel);
    vec2 velocity = end - start - bend;
    float t = nearest_on_parabola(start, velocity, bend);

    float per_w = 1.0 / max(mix(v_start.z, v_end.z, t), 1e-20);
    vec2 away = (start + t * (velocity + t * bend)) * -per_w;
    float away_length = length(away);
    float pixels = pixels_per_unit * per_w;
    float thickness = PROFILES != 0 ? mix(v_bend.w, v_end_thickness, t) : v_bend.w;
    float scale = thickness * pixels;
    float repeat_pixels = v_repeat_length * pixels;
    float turns = mix(v_start.w, v_end.w, t);
    vec2 fade_and_half = mix(v_fade_and_halves.xz, v_fade_and_halves.yw, t);
    vec4 plain = gradient(mix(v_start_tangent.w, v_end_tangent.w, t)) * v_tint;

    // Past the segment's ends, the pulse and the image go on as they would along the next. Around a sharp corner, where
    // the segment has no length, the image fans out.
    vec2 heading = velocity + (2.0 * t) * bend + 1e-4 * v_repeat_length * (start_tangent + end_tangent);
    heading *= inversesqrt(dot(heading, heading) + 1e-30);
    bool fans = abs(v_end.w - v_start.w) < 1e-5 && start_tangent != vec2(0.0) && end_tangent != vec2(0.0);
    turns += fans ? 0.0 : dot(away, heading) / repeat_pixels;
    float strength = pulse(turns, repeat_pixels);

    vec4 color = to_target(plain) * strength;
    if (STYLE == STYLE_TUBE) {
        // A tube stays solid between its pulses.
        float half_width = max(strand_radius * scale, 1e-6);
        color = to_target(shade_tube(plain, away / half_width, half_width)) * vec4(vec3(strength), 1.0);
    }
    if (TEXTURED != 0) {
        float across = away.x * heading.y - away.y * heading.x;
        color *= sample_picture(turns, mirror * (fans ? sign(across) * away_length : across) / scale);
    }
    // How far the pixel is past the start and past the end, from 0 to 1. The beam's own ends have no tangent.
    vec2 past = -vec2(dot(start, start_tangent), dot(end, end_tangent));
    vec2 blend = 2.0 * hand_over() * strand_radius * vec2(v_bend.w, v_end_thickness) * pixels_per_unit * pixels_per_unit;
    past = hand_over() > 0.0 ? clamp(0.5 + past / (blend + 1e-30), 0.0, 1.0) : step(0.0, past);
    float share = max((start_tangent == vec2(0.0) ? 1.0 : past.x) - (end_tangent == vec2(0.0) ? 0.0 : past.y), 0.0);
    vec2 cover = strand_cover(away_length, scale) * (share > 0.0 && fade_and_half.y >= 0.0 ? ease(fade_and_half.x) : 0.0);
    cover *= depth_fade();
    if (JOINS != 0 && cover.x > 0.0 && v_window.x < v_window.y) {
        cover = another_piece_is_nearer(pixel, away_length, 1.0 / per_w) ? vec2(0.0) : cover;
    }
    color = strand_color(color, cover);
    if (LAYERS != 0 && share < 1.0) {
        // Shares that cover each other must blend to the whole.
        share = (1.0 - pow(max(1.0 - color.a, 1e-4), share)) / max(color.a, 1e-6);
    }
    target = for_blending(cut_out(color * share));
#ifdef SHADED
    vec2 rim = away / max(max(strand_radius * scale, away_length), 1e-20);
    float side = mirror * (away.x * heading.y - away.y * heading.x) / max(strand_radius * scale, 1e-20);
    target = shade_beam(target, v_tint, STYLE == STYLE_TUBE ? vec3(rim, sqrt(max(1.0 - dot(rim, rim), 0.0))) : FACING_THE_EYE,
                        mix(v_start_position.xyz, v_end_position.xyz, t),
                        vec4(turns + v_start_position.w, mix(v_start_tangent.w, v_end_tangent.w, t), side, v_end_position.w));
#endif
}
