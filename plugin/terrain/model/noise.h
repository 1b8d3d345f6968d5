// Fractal gradient noise (Perlin, "Improving Noise", 2002), evaluated on grids.
//
// A seed's landscape is stored data, so nothing that reaches a height may ever change: no constant, and no order of
// operations. It uses only integers and the operations that IEEE 754 rounds exactly, and never a fused one.
#ifndef TERRAIN_MODEL_NOISE_H
#define TERRAIN_MODEL_NOISE_H

#include <float.h>
#include <stdbool.h>

#include "tsuzura/terrain.h"

#if defined(__FAST_MATH__) || (defined(FLT_EVAL_METHOD) && (FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2))
#error "Terrain heights need strict floating point: build without -ffast-math, and for 32-bit x86 with SSE2."
#endif
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

// With n as its noise, an octave adds: lowland * n + ruggedness * (highland * n + (lift - fold * |n|)).
typedef struct noise_octave {
    uint64_t key;
    double frequency;
    double offset[2]; // so that the octaves are not all zero at the same places
    float lowland;
    float highland;
    float lift;
    float fold;
} noise_octave;

// The points (first + i) * length / divisions, along x and z. Grids of any spacing then get the same double, and so
// the same height, at a point that they share.
typedef struct noise_grid {
    int64_t first[2];
    uint32_t count[2];
    double length;
    uint32_t divisions;
} noise_grid;

enum { NOISE_TILE = 72 }; // the most points along a side for a kernel

typedef struct fractal_noise fractal_noise;
typedef void (*noise_kernel)(const fractal_noise *noise, const noise_grid *tile, float *heights, size_t stride);

struct fractal_noise {
    noise_kernel kernel;
    noise_octave octaves[TSZ_TERRAIN_OCTAVE_LIMIT];
    uint32_t octave_count;
    // The ruggedness is 0 for the first octave, and then this plus the sum so far, kept within 0 and 1.
    float rugged_shift;
    // The height curve: slope * sum + bend * max(sum - knee, 0)^2 + shift, eased into -1 to 1, times height.
    float curve_slope;
    float curve_bend;
    float curve_knee;
    float curve_shift;
    float height;
};

// Takes the landscape's members of a checked description, and chooses the fastest kernel.
void noise_init(fractal_noise *noise, const tsz_terrain_desc *desc);
// Writes rows along x, `stride` floats apart.
void noise_fill(const fractal_noise *noise, const noise_grid *grid, float *heights, size_t stride);

// With the SIMD that every processor of the target has.
void noise_kernel_baseline(const fractal_noise *noise, const noise_grid *tile, float *heights, size_t stride);
// Null where the machine lacks AVX2.
noise_kernel noise_find_avx2_kernel(void);

// The finaliser of SplitMix64 (Steele, Lea and Flood, 2014). No two inputs give the same output.
static inline uint64_t noise_mix(uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebu;
    return bits ^ (bits >> 31);
}

// Hashes one more number into a key. Chained calls, unlike a sum of products, repeat along no line of the lattice.
static inline uint64_t noise_hash(uint64_t key, int64_t number)
{
    return noise_mix(key + ((uint64_t)number + 1) * 0x9e3779b97f4a7c15u);
}

// A hash as a number from 0 up to 1.
static inline double noise_fraction(uint64_t hash)
{
    return (double)(hash >> 11) / 9007199254740992.0;
}

static inline int64_t floor_to_integer(double value)
{
    int64_t whole = (int64_t)value;
    return whole - (value < (double)whole);
}

#endif
