// Runs the SIMD kernels of the noise and of beams' lines, and the climate, and prints a hash of what they give.
// instruction_sets.py builds it for each instruction set. For WebAssembly it is a bare module, whose two functions node
// calls.
#include "base/simd.h"
#include "beam/model/line.h"
#include "terrain/model/climate.h"
#include "terrain/model/noise.h"

enum { SIDE = 75, POINTS = 9 };

const char *simd_name(void);
uint64_t hash_of_kernels(void);

static uint64_t add_floats(uint64_t hash, const void *floats, size_t bytes)
{
    for (size_t at = 0; at < bytes; at += sizeof(uint32_t)) {
        uint32_t bits;
        memcpy(&bits, (const char *)floats + at, sizeof bits);
        hash = noise_hash(hash, bits);
    }
    return hash;
}

static double fraction(uint64_t *state)
{
    *state = noise_hash(*state, 0);
    return noise_fraction(*state);
}

static uint64_t add_noise(uint64_t hash, uint32_t round)
{
    uint64_t state = round;
    tsz_terrain_desc desc = {.seed = round, .octaves = 1 + round % 11};
    desc.height = round % 10 ? 500 * fraction(&state) : 0;
    desc.wavelength = 1 + 500 * fraction(&state);
    desc.gain = fraction(&state);
    desc.lacunarity = 1 + 2 * fraction(&state);
    desc.plains = fraction(&state);
    desc.peaks = fraction(&state);
    desc.climate_wavelength = desc.wavelength;
    climate here = climate_at(&desc, 1e9 * fraction(&state), -33.3 * round);
    hash = add_floats(hash, &here, sizeof here);
    fractal_noise noise;
    noise_init(&noise, &desc);
#ifndef WITH_AVX2
    noise.kernel = noise_kernel_baseline;
#endif
    static float heights[SIDE * SIDE];
    uint32_t side = round % 3 ? SIDE : 2;
    noise_grid grid = {{round % 2 ? -30 : 1000000000, -(int64_t)round}, {side, side}, 33.3, 1 + round};
    noise_fill(&noise, &grid, heights, side);
    return add_floats(hash, heights, sizeof *heights * side * side);
}

static uint64_t add_lines(uint64_t hash, uint32_t round)
{
    static float xyz[LINE_BATCH][3 * POINTS];
    static line_corner corners[LINE_BATCH][POINTS];
    uint64_t state = round;
    line_batch batch = {.point_count = 2 + round % (POINTS - 1)};
    for (int lane = 0; lane < LINE_BATCH; lane++) {
        // Whole coordinates in a small cube bring repeats, straight corners and hairpins.
        for (int i = 0; i < 3 * POINTS; i++) {
            double value = 3 * fraction(&state);
            xyz[lane][i] = lane % 2 ? (float)value : (float)(int)value;
        }
        line_batch_add(&batch, xyz[lane], (line_rounding){0.2f * (float)lane, 0.3f}, corners[lane]);
    }
#ifdef WITH_AVX2
    hash = noise_hash(hash, line_solve(&batch, processor_has_avx2()));
#else
    hash = noise_hash(hash, line_solve(&batch, false));
#endif
    return add_floats(add_floats(hash, corners, sizeof corners), batch.length, sizeof batch.length);
}

const char *simd_name(void)
{
    return SIMD_NAME;
}

uint64_t hash_of_kernels(void)
{
    uint64_t hash = 0;
    for (uint32_t round = 0; round < 60; round++) {
        hash = add_lines(add_noise(hash, round), round);
    }
    return hash;
}

#ifndef __wasm__
#include <stdio.h>

int main(void)
{
    printf("%s: %llu\n", simd_name(), (unsigned long long)hash_of_kernels());
    return 0;
}
#endif
