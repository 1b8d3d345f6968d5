#version 330 core
#include "beam/variants.glsl"

#include "beam/material.glsl"

uniform vec3 light; // along the window's x and y, and toward the eye
uniform float mirror; // -1 where the picture is mirrored, else 1

flat in vec4 v_ends;
flat in vec4 v_tangents;
flat in vec4 v_first;
flat in vec4 v_second;
flat in vec4 v_tint;
flat in vec2 v_scale;
flat in vec2 v_heading;

out vec4 target;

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

// The share of a round blur that falls on this segment. Along a straight strand the shares add up to 1.
float blur_share(float along, float across, float span_length, float reach)
{
    float half_chord = sqrt(max(reach * reach - across * across, 1e-6));
    vec2 before = smoothstep(-1.0, 1.0, vec2(along, along - span_length) / half_chord);
    return before.x - before.y;
}

void main()
{
    vec2 from_first = gl_FragCoord.xy - v_ends.xy;
    vec2 span = v_ends.zw - v_ends.xy;
    float span_length = length(span);
    float along = dot(from_first, v_heading);
    float across = from_first.x * v_heading.y - from_first.y * v_heading.x;
    float share = clamp(along / max(span_length, 1e-3), 0.0, 1.0);
    float pixels = mix(v_first.w, v_second.w, share);
    float scale = v_scale.x * pixels;
    vec3 marks = mix(v_first.xyz, v_second.xyz, share * v_second.w / pixels);
    // Past the segment's ends, the pulse and the image go on as they would along the next.
    float turns = marks.x + (along - share * span_length) / (v_scale.y * pixels);
    vec4 plain = gradient(marks.y) * v_tint;

    if (HALO != 0) {
        float reach = max((strand_radius + glow_width) * scale, 1.0);
        float cover = glow_cover(abs(across), scale) * blur_share(along, across, span_length, reach);
        target = for_blending(to_target(plain) * (cover * pulse(turns, v_scale.y * pixels)));
        return;
    }

    vec2 away = from_first - span * share;
    float strength = pulse(turns, v_scale.y * pixels);
    vec4 color = to_target(plain) * strength;
    if (TUBE != 0) {
        // A tube stays solid between its pulses.
        float half_width = max(strand_radius * scale, 1e-6);
        color = to_target(shade_tube(plain, away / half_width, half_width)) * vec4(vec3(strength), 1.0);
    }
    if (TEXTURED != 0) {
        color *= sample_picture(turns, mirror * across / scale);
    }
    // A pixel belongs to the segment along which the strand stops nearing it, and so is drawn once.
    bool owned = dot(from_first, v_tangents.xy) >= 0.0 && dot(gl_FragCoord.xy - v_ends.zw, v_tangents.zw) < 0.0;
    target = for_blending(strand_color(color, strand_cover(length(away), scale)) * (owned ? in_drawn_half(marks.z) : 0.0));
}
