// Moves a place, in texels, so that a bilinear lookup there blends two texels only in the pixel that straddles them,
// by how much of each it covers. `sharpness` is the pixels in a texel; 1 leaves the place as it is.
vec2 sharpen(vec2 place, vec2 sharpness)
{
    vec2 border = floor(place + 0.5);
    return border + clamp((place - border) * sharpness, -0.5, 0.5);
}

// The same in fewer steps, for a place to which the vertex shader has added 0.5 / sharpness.
vec2 sharpen_advanced(vec2 place, vec2 sharpness)
{
    vec2 border = floor(place);
    return (border - 0.5) + clamp((place - border) * sharpness, 0.0, 1.0);
}
