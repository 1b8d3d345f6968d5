// Colours come in as sRGB with straight alpha and go out premultiplied, in the target's space.
// Pass `linear_target` from a specialisation constant, so that the unused half costs nothing.

vec3 srgb_to_linear(vec3 color)
{
    vec3 curve = pow((max(color, 0.0) + 0.055) / 1.055, vec3(2.4));
    return mix(color / 12.92, curve, step(0.04045, color));
}

vec3 linear_to_srgb(vec3 color)
{
    vec3 curve = 1.055 * pow(max(color, 1e-6), vec3(1.0 / 2.4)) - 0.055;
    return mix(color * 12.92, curve, step(0.0031308, color));
}

vec4 straight_to_target(vec4 color, bool linear_target)
{
    return vec4((linear_target ? srgb_to_linear(color.rgb) : color.rgb) * color.a, color.a);
}

vec4 premultiplied_to_target(vec4 color, bool linear_target)
{
    return linear_target ? straight_to_target(vec4(color.rgb / max(color.a, 1e-6), color.a), true) : color;
}

// A sample of an image, for the target. `flags` are the TSZ_TEXTURE_ flags that came with its binding.
vec4 image_color(vec4 texel, int flags, bool linear_target)
{
    bool premultiplied = (flags & 1) != 0;
    bool linear_texel = (flags & 2) != 0;
    if (linear_texel == linear_target) {
        return premultiplied ? texel : vec4(texel.rgb * texel.a, texel.a);
    }
    vec3 straight = premultiplied ? texel.rgb / max(texel.a, 1e-6) : texel.rgb;
    return vec4((linear_target ? srgb_to_linear(straight) : linear_to_srgb(straight)) * texel.a, texel.a);
}
