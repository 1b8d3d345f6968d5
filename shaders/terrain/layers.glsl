// The colour of the layers.

uniform sampler2DArray palette; // by height and slope: the colour and the grain, and then the images' shares
uniform float palette_lowest;
uniform float palette_per_height;
uniform vec2 variation_shift; // how far noise moves a look-up in the palette
uniform sampler2D image_0, image_1, image_2, image_3, image_4, image_5, image_6, image_7;
uniform vec3 image_tints[8];
uniform vec3 image_offsets[8];
uniform float image_scales[8];

const float PALETTE_ROWS = 91.0;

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
