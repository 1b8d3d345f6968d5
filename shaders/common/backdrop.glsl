// The blend modes that GL's blending cannot express, as in the W3C's Compositing and Blending: see
// plugin/render/backdrop.h.
uniform sampler2D backdrop;
uniform int backdrop_mode; // a gl_blend, counted from BLEND_OVERLAY

vec3 hard_light(vec3 under, vec3 own)
{
    return mix(2.0 * under * own, 1.0 - 2.0 * (1.0 - under) * (1.0 - own), greaterThan(own, vec3(0.5)));
}

vec3 color_dodge(vec3 under, vec3 own)
{
    return min(under / max(1.0 - own, 1e-6), max(under, 1.0));
}

vec3 soft_light(vec3 under, vec3 own)
{
    vec3 lifted = mix(((16.0 * under - 12.0) * under + 4.0) * under, sqrt(under), greaterThan(under, vec3(0.25)));
    return under + (2.0 * own - 1.0) * mix(under * (1.0 - under), lifted - under, greaterThan(own, vec3(0.5)));
}

vec3 mix_colors(vec3 under, vec3 own)
{
    switch (backdrop_mode) {
    case 0:
        return hard_light(own, under);
    case 1:
        return min(under, own);
    case 2:
        return max(under, own);
    case 3:
        return color_dodge(under, own);
    case 4:
        return 1.0 - color_dodge(1.0 - under, 1.0 - own);
    case 5:
        return hard_light(under, own);
    case 6:
        return soft_light(under, own);
    default:
        return abs(under - own);
    }
}

// The premultiplied colour that gives the mode's result when it is laid over the target as usual.
vec4 blend_with_backdrop(vec4 value)
{
    vec4 under = max(texelFetch(backdrop, ivec2(gl_FragCoord.xy), 0), 0.0);
    vec3 mixed = mix_colors(under.rgb / max(under.a, 1e-6), value.rgb / max(value.a, 1e-6));
    return vec4(mix(value.rgb, value.a * mixed, min(under.a, 1.0)), value.a);
}
