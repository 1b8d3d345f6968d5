// Three octaves of gradient noise, in doubles. One hash of a lattice point gives the gradients of both values.
#include "terrain/model/climate.h"

#include <math.h>

#include "terrain/model/noise.h"

enum { MOISTURE, TEMPERATURE, VALUE_COUNT };

// The later octaves make the regions' borders ragged. Their frequencies are no multiples of each other.
static const struct climate_octave {
    double frequency;
    double strength;
} octaves[] = {{1, 1}, {2.7, 0.36}, {8.3, 0.13}};

static double fade(double t)
{
    return t * t * t * (t * (6 * t - 15) + 10);
}

// A part of a hash, from -1 to 1.
static double signed_part(uint64_t hash, int part)
{
    return (double)(hash >> 16 * part & 0xffff) / 32767.5 - 1;
}

static void add_octave(uint64_t key, double x, double z, double strength, double sums[VALUE_COUNT])
{
    int64_t column = floor_to_integer(x);
    int64_t row = floor_to_integer(z);
    double within[2] = {x - (double)column, z - (double)row};
    double fades[2] = {fade(within[0]), fade(within[1])};
    for (int below = 0; below < 2; below++) {
        uint64_t row_key = noise_hash(key, row + below);
        for (int right = 0; right < 2; right++) {
            uint64_t hash = noise_hash(row_key, column + right);
            double weight = strength * (right ? fades[0] : 1 - fades[0]) * (below ? fades[1] : 1 - fades[1]);
            for (int value = 0; value < VALUE_COUNT; value++) {
                sums[value] += weight * (signed_part(hash, 2 * value) * (within[0] - right) +
                                         signed_part(hash, 2 * value + 1) * (within[1] - below));
            }
        }
    }
}

// Near the sums' distribution function, so that a range of a fifth covers about a fifth of the land.
static float spread_evenly(double sum)
{
    double scaled = 4.3 * sum;
    double bent = scaled * (1 + 0.33 * scaled * scaled);
    return (float)(0.5 + 0.5 * bent / sqrt(1 + bent * bent));
}

climate climate_at(const tsz_terrain_desc *desc, double x, double z)
{
    double sums[VALUE_COUNT] = {0};
    uint64_t seed_key = noise_hash(3, desc->seed);
    for (uint32_t i = 0; i < COUNT_OF(octaves) && desc->climate_wavelength > 0; i++) {
        uint64_t key = noise_hash(seed_key, i);
        double frequency = octaves[i].frequency / desc->climate_wavelength;
        add_octave(key, x * frequency + signed_part(key, 0), z * frequency + signed_part(key, 1), octaves[i].strength,
                   sums);
    }
    return (climate){spread_evenly(sums[MOISTURE]), spread_evenly(sums[TEMPERATURE])};
}

static float range_coverage(float value, const float range[2], float blend)
{
    float above = range[0] > 0 ? value - range[0] : 1;
    float below = range[1] < 1 ? range[1] - value : 1;
    float t = fminf(fmaxf(0.5f + fminf(above, below) / fmaxf(blend, SHARPEST_CLIMATE_BLEND), 0), 1);
    return t * t * (3 - 2 * t);
}

float climate_coverage(climate at, const float moisture[2], const float temperature[2], float blend)
{
    return range_coverage(at.moisture, moisture, blend) * range_coverage(at.temperature, temperature, blend);
}
