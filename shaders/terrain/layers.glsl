// The layers at a point of the ground. Plain colours that follow height and slope alone come mixed from the palette.
// Otherwise it gives each layer's coverage, and only the layers that show are read.
#include "terrain/ground_maps.glsl"
#include "terrain/layer_images.glsl"

uniform sampler2DArray palette; // see plugin/terrain/model/fields.h
uniform float palette_lowest;
uniform float palette_per_height;
uniform vec3 variation_shift; // how far noise moves a look-up in the palette, and the climate
uniform vec2 shore;           // the sea level, and 1 over the height from there at which noise has its full say

uniform vec4 layer_colors[8];     // and the grain
uniform vec4 climate_ranges[10];  // for four layers: the ends of the moisture and of the temperature, and 1 over the blend
uniform int layer_count;
uniform vec4 has_heights[2];      // 1 for a layer with a height map
uniform float height_blend_scale; // the heights no longer show where this, times a pixel's size, is 1

const float PALETTE_ROWS = 91.0;
const float LEAST_SHARE = 0.004;
// A layer that is higher by the whole range of a height map counts 2 to the power of this times as much.
const float HEIGHT_ADVANTAGE = 6.0;
const float HEIGHT_SHARPNESS = 4.0;

struct layer_mix {
    vec3 color;
    float grain;
    vec3 tilt;
};

// The arc cosine to a third of a degree.
float slope_degrees(float up)
{
    return sqrt(max(1.0 - up, 0.0)) * (89.7 - 9.2 * up);
}

vec4 climate_coverage(vec2 climate, int first)
{
    vec4 steepness = climate_ranges[first + 4];
    vec4 wet = min(climate.x - climate_ranges[first], climate_ranges[first + 1] - climate.x);
    vec4 warm = min(climate.y - climate_ranges[first + 2], climate_ranges[first + 3] - climate.y);
    return smoothstep(-0.5, 0.5, wet * steepness) * smoothstep(-0.5, 0.5, warm * steepness);
}

// From the top down, each of four layers takes its coverage of what is still uncovered.
vec4 take_shares(vec4 coverage, inout float uncovered)
{
    vec4 shares = vec4(0.0);
    for (int i = 3; i >= 0; i--) {
        shares[i] = uncovered * coverage[i];
        uncovered -= shares[i];
    }
    return shares;
}

mat2x4 find_shares(vec2 entry, float wander)
{
    mat2x4 shares = mat2x4(textureLod(palette, vec3(entry, 0.0), 0.0), textureLod(palette, vec3(entry, 1.0), 0.0));
    mat2x4 paint = mat2x4(0.0);
    if (CLIMATE || PAINT) {
        map_entry mapped = read_map_entry();
        if (CLIMATE) {
            vec2 climate = clamp(mapped.climate + variation_shift.z * vec2(-wander, wander), 0.0, 1.0);
            shares[0] *= climate_coverage(climate, 0);
            shares[1] *= climate_coverage(climate, 5);
        }
        if (PAINT && mapped.page >= 0) {
            // Paint of a layer that the terrain lacks is no paint.
            paint = read_paint(mapped.page);
            paint[0] *= vec4(lessThan(ivec4(0, 1, 2, 3), ivec4(layer_count)));
            paint[1] *= vec4(lessThan(ivec4(4, 5, 6, 7), ivec4(layer_count)));
        }
    }
    float uncovered = max(1.0 - dot(paint[0] + paint[1], vec4(1.0)), 0.0);
    shares[1] = take_shares(shares[1], uncovered);
    shares[0] = take_shares(vec4(1.0, shares[0].yzw), uncovered);
    return shares + paint;
}

// Where two layers meet, the one whose image is higher there shows: sand fills the cracks of rock before it covers it.
// From afar the heights blur, and the edges with them.
layer_mix blend_layers(mat2x4 shares, ground here)
{
    float pixel = sqrt(length(cross(here.position_dx, here.position_dy)));
    float by_heights = dot(shares[0], has_heights[0]) + dot(shares[1], has_heights[1]);
    float sharpness = 1.0 + (HEIGHT_SHARPNESS - 1.0) * by_heights / (1.0 + pixel * height_blend_scale);
    vec3 projections = projection_weights(here.normal);
    vec4 bits = vec4(1.0, 2.0, 4.0, 8.0);
    int left = int(dot(step(LEAST_SHARE, shares[0]) + 16.0 * step(LEAST_SHARE, shares[1]), bits));

    layer_mix sum = layer_mix(vec3(0.0), 0.0, vec3(0.0));
    float total = 1e-30;
    for (; left != 0; left &= left - 1) {
        int layer = int(log2(float(left & -left)) + 0.5);
        float weight = dot(layer < 4 ? shares[0] : shares[1], vec4(equal(ivec4(layer & 3), ivec4(0, 1, 2, 3))));
        layer_sample found = layer_sample(vec3(1.0), vec3(0.0), 0.0);
        if (SLICES || OWN_IMAGES != 0) {
            found = sample_layer(layer, projections, here);
        }
        if (RELIEF) {
            weight = exp2(sharpness * (log2(weight) + HEIGHT_ADVANTAGE * found.height));
        }
        sum.color += weight * layer_colors[layer].rgb * found.color;
        sum.grain += weight * layer_colors[layer].a;
        sum.tilt += weight * found.tilt;
        total += weight;
    }
    return layer_mix(sum.color / total, sum.grain / total, sum.tilt / total);
}

// `wander` is noise, which moves the layers' edges.
layer_mix paint_layers(ground here, float wander)
{
    float column = (here.position.y - palette_lowest) * palette_per_height;
    vec2 entry = vec2(column, (slope_degrees(here.normal.y) + 0.5) * (1.0 / PALETTE_ROWS));
    // Near the sea it moves heights less, so that a beach keeps to the water.
    float freedom = SHORE ? min(abs(here.position.y - shore.x) * shore.y + 0.02, 1.0) : 1.0;
    entry += variation_shift.xy * vec2(freedom * wander, wander);
    if (SEPARATE) {
        return blend_layers(find_shares(entry, wander), here);
    }
    vec4 mixed = textureLod(palette, vec3(entry, 0.0), 0.0);
    return layer_mix(mixed.rgb, mixed.a, vec3(0.0));
}
