// The rival in terrain/noise: stb_perlin's fractal noise, which has only a 3D form, a point at a time.
#include <stdlib.h>

#include "contenders.h"

#ifdef WITH_STB

#define STB_PERLIN_IMPLEMENTATION
#include <stb/stb_perlin.h>

static bool open_stb(bench_run *run)
{
    run->state = calloc(HILLS_CHUNK_POINTS, sizeof(float));
    return run->state || bench_fail("out of memory");
}

static bool step_stb(bench_run *run, uint32_t step)
{
    const float frequency = 1.0f / HILLS_WAVELENGTH;
    for (uint32_t chunk = 0; chunk < NOISE_CHUNKS; chunk++) {
        float *height = run->state;
        for (uint32_t z = step * HILLS_CELLS; z <= (step + 1) * HILLS_CELLS; z++) {
            for (uint32_t x = chunk * HILLS_CELLS; x <= (chunk + 1) * HILLS_CELLS; x++) {
                *height++ = HILLS_HEIGHT * stb_perlin_fbm_noise3((float)x * frequency, 0, (float)z * frequency, 2, 0.5f,
                                                                 HILLS_OCTAVES);
            }
        }
    }
    run->counts.items = NOISE_CHUNKS * HILLS_CHUNK_POINTS;
    return true;
}

static void close_stb(bench_run *run)
{
    free(run->state);
}

const bench_contender terrain_noise_stb = {.name = "stb", .open = open_stb, .step = step_stb, .close = close_stb};

#else

const bench_contender terrain_noise_stb = {.name = "stb", .program = &(bench_program){.package = "libstb-dev"}};

#endif
