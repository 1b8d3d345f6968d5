#include "terrain/model/noise.h"

#include <math.h>

#include "terrain/model/noise_kernel.h"

// An octave this weak is lost in the rounding of the sum.
#define WEAKEST_OCTAVE 1e-8
// Scales the sum so that the highest summits come near `height`.
#define SPREAD 1.55
// A little over the mean of |n|, so that folded octaves build summits up more than they carve them away.
#define RIDGE_LIFT 0.22
#define FOLD_STRENGTH 2.4
// Each octave is folded less than the one before: large ridges make mountains, but small ones look like worms.
#define FOLD_DECAY 0.85
// How much of the later octaves `plains` takes from low ground.
#define LOWLAND_CALM 0.85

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
    double peaks = desc->peaks;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t key = noise_hash(seed_key, i);
        double scale = SPREAD * strengths[i] / sqrt(power);
        // The first octave stays as it is, and so keeps its wavelength.
        double lowland = i == 0 ? scale : scale * (1 - LOWLAND_CALM * desc->plains);
        double fold = scale * peaks * FOLD_STRENGTH;
        noise->octaves[i] = (noise_octave){
            .key = noise_hash(key, 0),
            .frequency = frequency,
            .offset = {noise_fraction(noise_hash(key, 1)), noise_fraction(noise_hash(key, 2))},
            .lowland = (float)lowland,
            .highland = (float)(scale * (1 - peaks) - lowland),
            .lift = (float)(fold * RIDGE_LIFT),
            .fold = (float)fold,
        };
        frequency *= desc->lacunarity;
        peaks *= i == 0 ? 1 : FOLD_DECAY;
    }
    noise->octave_count = count;
}

void noise_kernel_baseline(const fractal_noise *noise, const noise_grid *tile, float *heights, size_t stride)
{
    fill_tile(noise, tile, heights, stride);
}

void noise_init(fractal_noise *noise, const tsz_terrain_desc *desc)
{
    noise_kernel fast = noise_find_avx2_kernel();
    double plains = desc->plains;
    *noise = (fractal_noise){
        .kernel = fast ? fast : noise_kernel_baseline,
        .rugged_shift = 0.1f,
        .curve_slope = (float)(1 - 0.85 * plains),
        .curve_bend = (float)(0.55 * plains),
        .curve_knee = -0.2f,
        .curve_shift = (float)(-0.1 * plains),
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
