// The smooth noise and the waves are sums of sines with whole frequencies and random phases, so they tile. The billows
// are octaves of cellular noise (Worley, "A Cellular Texture Basis Function", 1996).
#include "terrain/model/weather.h"

#include <math.h>

#include "base/placement.h"
#include "terrain/model/noise.h"

enum { SINE_COUNT = 96, FEWEST_BILLOWS = 12, BILLOW_OCTAVES = 3 };
enum { SMOOTH, BILLOWS, SLOPE_U, SLOPE_V, CHANNELS };

typedef struct sine {
    int32_t frequency[2];
    uint32_t phase; // in texels
    float strength;
} sine;

// The frequencies rise evenly in their logarithm, and the directions lie within `spread` radians of u.
static sine choose_sine(uint64_t key, uint32_t index, double lowest, double highest, double spread, double falloff)
{
    uint64_t hash = noise_hash(key, index);
    double frequency = lowest * pow(highest / lowest, (double)index / SINE_COUNT);
    double angle = spread * (2 * noise_fraction(hash) - 1);
    return (sine){{(int32_t)lround(frequency * cos(angle)), (int32_t)lround(frequency * sin(angle))},
                  (uint32_t)hash % WEATHER_SIDE,
                  (float)pow(frequency / lowest, -falloff)};
}

static void add_sine(const float table[WEATHER_SIDE], sine wave, float weight, uint32_t y, float row[WEATHER_SIDE])
{
    uint32_t at = wave.phase + y * (uint32_t)wave.frequency[1];
    for (uint32_t x = 0; x < WEATHER_SIDE; x++, at += (uint32_t)wave.frequency[0]) {
        row[x] += weight * wave.strength * table[at % WEATHER_SIDE];
    }
}

static void add_billows(uint32_t cells, float strength, uint32_t y, float row[WEATHER_SIDE])
{
    const float mean = 0.22f;
    float scale = (float)cells / WEATHER_SIDE;
    float points[3][(FEWEST_BILLOWS << (BILLOW_OCTAVES - 1)) + 2][2] = {{{0}}};
    for (uint32_t line = 0; line < 3; line++) {
        uint32_t cell_row = y * cells / WEATHER_SIDE + line;
        for (uint32_t column = 0; column < cells + 2; column++) {
            uint64_t hash = noise_hash(noise_hash(cells, cell_row % cells), column % cells);
            points[line][column][0] = (float)column - 1 + (float)noise_fraction(hash);
            points[line][column][1] = (float)cell_row - 1 + (float)noise_fraction(noise_mix(hash));
        }
    }
    for (uint32_t x = 0; x < WEATHER_SIDE; x++) {
        float nearest = 1;
        for (uint32_t i = 0; i < 9; i++) {
            const float *point = points[i / 3][x * cells / WEATHER_SIDE + i % 3];
            float across = point[0] - (float)x * scale;
            float down = point[1] - (float)y * scale;
            float squared = across * across + down * down;
            nearest = squared < nearest ? squared : nearest;
        }
        row[x] += strength * (mean - nearest);
    }
}

void terrain_make_weather(uint8_t *rgba)
{
    float table[WEATHER_SIDE];
    for (uint32_t i = 0; i < WEATHER_SIDE; i++) {
        table[i] = (float)sin(2 * PI * i / WEATHER_SIDE);
    }
    sine smooth[SINE_COUNT];
    sine waves[SINE_COUNT];
    for (uint32_t i = 0; i < SINE_COUNT; i++) {
        smooth[i] = choose_sine(4, i, 2.2, 36, PI, 0.8);
        waves[i] = choose_sine(5, i, 4, 56, 1.15, 0.2);
    }
    for (uint32_t y = 0; y < WEATHER_SIDE; y++) {
        float rows[CHANNELS][WEATHER_SIDE] = {{0}};
        for (uint32_t i = 0; i < SINE_COUNT; i++) {
            add_sine(table, smooth[i], 0.14f, y, rows[SMOOTH]);
            float length = hypotf((float)waves[i].frequency[0], (float)waves[i].frequency[1]);
            for (uint32_t axis = 0; axis < 2; axis++) {
                add_sine(table, waves[i], 0.09f * (float)waves[i].frequency[axis] / length, y, rows[SLOPE_U + axis]);
            }
        }
        for (uint32_t octave = 0; octave < BILLOW_OCTAVES; octave++) {
            add_billows(FEWEST_BILLOWS << octave, 2.2f / (float)(1u << octave), y, rows[BILLOWS]);
        }
        for (uint32_t i = 0; i < CHANNELS * WEATHER_SIDE; i++) {
            float value = rows[i % CHANNELS][i / CHANNELS];
            *rgba++ = (uint8_t)(128 + 127 * value / sqrtf(1 + value * value));
        }
    }
}
