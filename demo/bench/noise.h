// Repeatable randomness for the workloads.
#ifndef BENCH_NOISE_H
#define BENCH_NOISE_H

#include <stdint.h>

enum { NOISE_PATCH = 8, NOISE_PERIOD = 1024 };

static inline uint32_t noise_hash(uint32_t a, uint32_t b, uint32_t c)
{
    uint32_t bits = a * 0x9e3779b1u ^ b * 0x85ebca77u ^ c * 0xc2b2ae3du;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    bits = (bits ^ bits >> 12) * 0x297a2d39u;
    return bits ^ bits >> 15;
}

// From 0 up to 1.
static inline float noise_white(uint32_t a, uint32_t b, uint32_t c)
{
    return (float)(noise_hash(a, b, c) >> 8) * 0x1p-24f;
}

// Value noise from 0 to 1, in patches about NOISE_PATCH wide. It repeats after NOISE_PERIOD.
static inline float noise_smooth(uint32_t seed, uint32_t column, uint32_t row)
{
    const uint32_t wrap = NOISE_PERIOD / NOISE_PATCH - 1;
    float x = (float)(column % NOISE_PATCH) / NOISE_PATCH;
    float y = (float)(row % NOISE_PATCH) / NOISE_PATCH;
    float sum = 0;
    for (uint32_t corner = 0; corner < 4; corner++) {
        uint32_t right = corner & 1;
        uint32_t below = corner >> 1;
        float value = noise_white(seed, (column / NOISE_PATCH + right) & wrap, (row / NOISE_PATCH + below) & wrap);
        sum += (right ? x : 1 - x) * (below ? y : 1 - y) * value;
    }
    return sum;
}

#endif
