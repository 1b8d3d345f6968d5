// A layer's images at a point of the ground. plugin/terrain/draw/layer_images.h says what the slices hold.

uniform sampler2DArray layer_images;
uniform sampler2D image_0, image_1, image_2, image_3, image_4, image_5, image_6, image_7; // those of OWN_IMAGES
uniform vec4 layer_slices[8];   // of the colour and of the relief, or -1; the normals' strength; the macro variation
uniform vec4 layer_mappings[8]; // the offset and the scale, as for the grain
uniform vec4 macro_mappings[8]; // the offset of the enlarged copy, and whether to detile
uniform float anisotropy;

const float MACRO_SCALE = 0.137;
const float MACRO_FULL_PIXELS = 160.0; // the enlarged copy is at full strength where a repeat is smaller than this
const int DETILE_PERIOD = 64;

struct layer_sample {
    vec3 color;
    vec3 tilt; // of the normal, in the world
    float height; // around 0
};

// A place in an image, in two grids of squares that lie half a square apart. Each square shifts the image at random,
// and gives way to the other grid toward its border, so the image does not repeat and has no seam.
struct image_place {
    vec2 first;
    vec2 second;
    float blend; // from -0.5 for the first to 0.5 for the second
    vec2 dx;
    vec2 dy;
};

vec2 random_shift(vec2 at, uint salt)
{
    uvec2 square = uvec2(ivec2(floor(at)) & DETILE_PERIOD - 1);
    uint bits = (square.x + (square.y << 8) + salt) * 0x9e3779b1u;
    bits = (bits ^ bits >> 15) * 0x85ebca6bu;
    return vec2(ivec2(bits >> 24, bits >> 16 & 255u)) / 256.0;
}

image_place place_in_image(vec2 at, vec2 dx, vec2 dy, bool detile)
{
    if (!DETILE || !detile) {
        return image_place(at, at, -0.5, dx, dy);
    }
    vec2 off_center = abs(fract(at) - 0.5);
    float in_first = 0.5 - max(off_center.x, off_center.y);
    float in_second = min(off_center.x, off_center.y);
    return image_place(at + random_shift(at, 0x10000u), at + random_shift(at + 0.5, 0x20000u),
                       in_second / (in_first + in_second + 1e-6) - 0.5, dx, dy);
}

// Without the driver's anisotropic filter, it takes a few samples along the longer axis of the pixel's footprint, as in
// McCormack and others, "Feline", 1999. Each is about two texels wide.
vec4 read_slice(vec2 at, float slice, image_place place)
{
    if (!OWN_FILTER) {
        return textureGrad(layer_images, vec3(at, slice), place.dx, place.dy);
    }
    vec2 size = vec2(textureSize(layer_images, 0).xy);
    vec2 lengths = vec2(length(place.dx * size), length(place.dy * size));
    vec2 major = lengths.x > lengths.y ? place.dx : place.dy;
    float longer = max(lengths.x, lengths.y);
    float area = abs(place.dx.x * place.dy.y - place.dx.y * place.dy.x) * size.x * size.y;
    float width = max(max(area / max(longer, 1e-9), 1.3 * longer / anisotropy), 1.0);
    float taps = clamp(ceil(0.6 * longer / width), 1.0, anisotropy);
    vec4 sum = vec4(0.0);
    for (float tap = 0.5; tap < taps; tap++) {
        sum += textureLod(layer_images, vec3(at + (tap / taps - 0.5) * major, slice), log2(width));
    }
    return sum / taps;
}

// The higher of the two squares wins, so that stones and leaves stay whole.
float second_share(image_place place, float lead)
{
    return ease(0.5 + 4.0 * place.blend + clamp(3.0 * lead, -1.5, 1.5));
}

// Around 0. `share` gets that of the second square.
vec4 read_relief(image_place place, float slice, inout float share)
{
    vec4 first = read_slice(place.first, slice, place);
    share = 0.0;
    if (DETILE && place.blend > -0.5) {
        vec4 second = read_slice(place.second, slice, place);
        share = second_share(place, second.w - first.w);
        first = mix(first, second, share);
    }
    return first - 128.0 / 255.0;
}

void read_own_image(int own, sampler2D image, int layer, vec2 at, image_place place, inout vec3 color)
{
    if ((OWN_IMAGES >> own & 1) != 0 && layer == own) {
        vec4 texel = image_color(textureGrad(image, at, place.dx, place.dy), IMAGE_FLAGS >> 2 * own & 3, false);
        color = texel.rgb + 1.0 - texel.a;
    }
}

vec3 read_color(int layer, vec2 at, image_place place)
{
    vec3 color = vec3(1.0);
    if (SLICES && layer_slices[layer].x >= 0.0) {
        color = read_slice(at, layer_slices[layer].x, place).rgb;
    }
    if (OWN_IMAGES != 0) {
        read_own_image(0, image_0, layer, at, place, color);
        read_own_image(1, image_1, layer, at, place, color);
        read_own_image(2, image_2, layer, at, place, color);
        read_own_image(3, image_3, layer, at, place, color);
        read_own_image(4, image_4, layer, at, place, color);
        read_own_image(5, image_5, layer, at, place, color);
        read_own_image(6, image_6, layer, at, place, color);
        read_own_image(7, image_7, layer, at, place, color);
    }
    return color;
}

// `axes` are the directions in the world of the image's right and bottom.
layer_sample project_layer(int layer, mat2x3 axes, ground here)
{
    vec4 slices = layer_slices[layer];
    bool detile = macro_mappings[layer].w != 0.0;
    float scale = layer_mappings[layer].w;
    vec2 dx = here.position_dx * axes * scale;
    vec2 dy = here.position_dy * axes * scale;
    image_place place = place_in_image((here.position * scale + layer_mappings[layer].xyz) * axes, dx, dy, detile);

    float share = second_share(place, 0.0);
    vec4 relief = vec4(0.0);
    if (RELIEF && slices.y >= 0.0) {
        relief = read_relief(place, slices.y, share);
    }
    vec3 color = read_color(layer, share < 1.0 ? place.first : place.second, place);
    if (DETILE && share > 0.0 && share < 1.0) {
        color = mix(color, read_color(layer, place.second, place), share);
    }
    if (MACRO && slices.w > 0.0) {
        vec2 at = (here.position * (scale * MACRO_SCALE) + macro_mappings[layer].xyz) * axes;
        image_place enlarged = place_in_image(at, dx * MACRO_SCALE, dy * MACRO_SCALE, detile);
        // Close up its texels would be blots, so it is weaker there.
        float afar = min(MACRO_FULL_PIXELS * min(length(dx), length(dy)), 1.0);
        vec4 macro = slices.w * (0.25 + 0.75 * afar) * read_relief(enlarged, slices.y, share);
        color *= 1.0 + 2.0 * macro.z;
        relief += macro;
    }
    return layer_sample(color, axes * (relief.xy * vec2(2.0, -2.0) * slices.z), relief.w);
}

// Triplanar mapping: three projections, each only where the ground faces it.
vec3 projection_weights(vec3 normal)
{
    vec3 weights = max(abs(normal) - 0.45, 0.0);
    weights *= weights;
    return weights / (weights.x + weights.y + weights.z);
}

layer_sample sample_layer(int layer, vec3 weights, ground here)
{
    layer_sample sum = layer_sample(vec3(0.0), vec3(0.0), 0.0);
    while (weights != vec3(0.0)) {
        vec3 axis = weights.y != 0.0 ? vec3(0.0, 1.0, 0.0) : weights.x != 0.0 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 0.0, 1.0);
        // On a wall the image is upright, and not mirrored from either side.
        vec3 right = vec3(axis.y + axis.z * sign(here.normal.z), 0.0, -axis.x * sign(here.normal.x));
        layer_sample one = project_layer(layer, mat2x3(right, vec3(0.0, axis.y - 1.0, axis.y)), here);
        float weight = dot(weights, axis);
        sum = layer_sample(sum.color + weight * one.color, sum.tilt + weight * one.tilt, sum.height + weight * one.height);
        weights = mix(weights, vec3(0.0), bvec3(axis));
    }
    return sum;
}
