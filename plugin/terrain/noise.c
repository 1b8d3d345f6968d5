#include "terrain/noise.h"

#include <math.h>

// An octave this weak is lost in the rounding of the sum.
#define WEAKEST_OCTAVE 1e-8
// Scales the sum so that the highest summits come near `height`.
#define SPREAD 1.7
// The mean of |n|. Taking it off keeps folded octaves from raising or sinking the land as a whole.
#define MEAN_MAGNITUDE 0.18
#define FOLD_STRENGTH 1.7

static void init_octaves(fractal_noise *noise, const tsz_terrain_desc *desc)
{
    double strengths[TSZ_TERRAIN_OCTAVE_LIMIT];
    double strength = 1;
    double power = 0;
    uint32_t count = 0;
    for (; count < desc->octaves && strength >= WEAKEST_OCTAVE; count++) {
        strengths[count] = strength;
        power += strength * strength;
        strength *= desc->gain;
    }

    uint64_t seed_key = noise_hash(0, desc->seed);
    double frequency = 1 / desc->wavelength;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t key = noise_hash(seed_key, i);
        double scale = SPREAD * strengths[i] / sqrt(power);
        // The first octave is never folded, which would halve its wavelength.
        double peaks = i == 0 ? 0 : desc->peaks;
        double fold = scale * peaks * FOLD_STRENGTH;
        noise->octaves[i] = (noise_octave){
            .key = noise_hash(key, 0),
            .frequency = frequency,
            .offset = {noise_fraction(noise_hash(key, 1)), noise_fraction(noise_hash(key, 2))},
            .plain = (float)(scale * (1 - peaks)),
            .lift = (float)(fold * MEAN_MAGNITUDE),
            .fold = (float)fold,
        };
        frequency *= desc->lacunarity;
    }
    noise->octave_count = count;
}

void noise_init(fractal_noise *noise, const tsz_terrain_desc *desc)
{
    noise_kernel fast = noise_find_avx2_kernel();
    double plains = desc->plains;
    *noise = (fractal_noise){
        .kernel = fast ? fast : noise_kernel_plain,
        .weight_base = (float)(1 - 0.35 * plains),
        .weight_rise = (float)(1.2 * plains),
        .weight_least = (float)(1 - 0.6 * plains),
        .curve_slope = (float)(1 - 0.9 * plains),
        .curve_bend = (float)(0.95 * plains),
        .curve_knee = -0.15f,
        .curve_shift = (float)(-0.12 * plains),
        // A little less, so that no rounding carries a height past the limit.
        .height = (float)(desc->height * 0.999999),
    };
    init_octaves(noise, desc);
}

static uint32_t tile_side(uint32_t remaining)
{
    return remaining < NOISE_TILE ? remaining : NOISE_TILE;
}

void noise_fill(const fractal_noise *noise, const noise_grid *grid, float *heights, size_t stride)
{
    for (uint32_t row = 0; row < grid->count[1]; row += NOISE_TILE) {
        for (uint32_t column = 0; column < grid->count[0]; column += NOISE_TILE) {
            noise_grid tile = *grid;
            tile.first[0] += column;
            tile.first[1] += row;
            tile.count[0] = tile_side(grid->count[0] - column);
            tile.count[1] = tile_side(grid->count[1] - row);
            noise->kernel(noise, &tile, heights + row * stride + column, stride);
        }
    }
}
