// The noise that gives bare layers their mottling and bumps: five octaves of value noise on a lattice that wraps, so
// the texture tiles. The slopes are stored beside the values, so that a bump takes one read.
#include <math.h>

#include "terrain/model/fields.h"
#include "terrain/model/noise.h"

enum { FEWEST_CELLS = 8, OCTAVE_COUNT = 5 };

// Smooth value noise along one row of the tile, with `cells` cells across it. It has one more value than the row.
static void noise_row(uint64_t key, uint32_t cells, uint32_t y, float row[GRAIN_SIDE + 1])
{
    uint32_t step = GRAIN_SIDE / cells;
    float fades[GRAIN_SIDE / FEWEST_CELLS];
    for (uint32_t i = 0; i < step; i++) {
        float t = (float)i / (float)step;
        fades[i] = t * t * (3 - 2 * t);
    }
    // Each octave has its own shift, so that their lattices do not line up.
    uint32_t shifted_y = y + (uint32_t)(key >> 32) % GRAIN_SIDE;
    float posts[GRAIN_SIDE / 2 + 1];
    for (uint32_t cell = 0; cell <= cells; cell++) {
        double above = noise_fraction(noise_hash(key, shifted_y / step % cells * cells + cell % cells));
        double below = noise_fraction(noise_hash(key, (shifted_y / step + 1) % cells * cells + cell % cells));
        posts[cell] = (float)(2 * (above + (below - above) * fades[shifted_y % step]) - 1);
    }
    for (uint32_t cell = 0, x = (uint32_t)key; cell < cells; cell++) {
        for (uint32_t i = 0; i < step; i++, x++) {
            row[x % GRAIN_SIDE] = posts[cell] + (posts[cell + 1] - posts[cell]) * fades[i];
        }
    }
    row[GRAIN_SIDE] = row[0];
}

static void make_row(uint32_t y, float texels[GRAIN_SIDE][4])
{
    // The first value is creased like rock, and the slopes are its own. The second is an even speckle.
    static const float crease_strengths[OCTAVE_COUNT] = {1, 0.7f, 0.45f, 0.28f, 0.16f};
    static const float speckle_strengths[OCTAVE_COUNT] = {0.2f, 0.25f, 0.35f, 0.45f, 0.5f};
    const float mean_magnitude = 0.36f;
    const float relief = 3.5f;
    for (uint32_t octave = 0; octave < OCTAVE_COUNT; octave++) {
        uint32_t cells = FEWEST_CELLS << octave;
        uint64_t key = noise_hash(2, cells);
        float here[GRAIN_SIDE + 1];
        float below[GRAIN_SIDE + 1];
        float speckle[GRAIN_SIDE + 1];
        noise_row(key, cells, y, here);
        noise_row(key, cells, y + 1, below);
        noise_row(~key, cells, y, speckle);
        float strength = crease_strengths[octave];
        for (uint32_t x = 0; x < GRAIN_SIDE; x++) {
            texels[x][0] += relief * strength * (fabsf(here[x]) - fabsf(here[x + 1]));
            texels[x][1] += relief * strength * (fabsf(here[x]) - fabsf(below[x]));
            texels[x][2] += strength * (fabsf(here[x]) - mean_magnitude);
            texels[x][3] += speckle_strengths[octave] * speckle[x];
        }
    }
}

void terrain_make_grain(uint8_t *rgba)
{
    for (uint32_t y = 0; y < GRAIN_SIDE; y++) {
        float texels[GRAIN_SIDE][4] = {{0}};
        make_row(y, texels);
        for (uint32_t i = 0; i < 4 * GRAIN_SIDE; i++) {
            float value = texels[i / 4][i % 4];
            *rgba++ = (uint8_t)(128 + 127 * value / sqrtf(1 + value * value));
        }
    }
}
