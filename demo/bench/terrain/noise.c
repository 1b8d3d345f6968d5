// Our side of terrain/noise.
#include <stdlib.h>

#include "contenders.h"

typedef struct noise_state {
    tsz_terrain terrain;
    float heights[HILLS_CHUNK_POINTS];
} noise_state;

static bool open_noise(bench_run *run)
{
    noise_state *state = run->state = malloc(sizeof *state);
    return state ? hills_create(run, &state->terrain) : bench_fail("out of memory");
}

static bool step_noise(bench_run *run, uint32_t step)
{
    noise_state *state = run->state;
    for (int x = 0; x < NOISE_CHUNKS; x++) {
        uint32_t count;
        if (!bench_check(run, tsz_terrain_get_chunk_heights(run->scene, state->terrain, x, step, state->heights,
                                                            HILLS_CHUNK_POINTS, &count))) {
            return false;
        }
    }
    run->counts.items = NOISE_CHUNKS * HILLS_CHUNK_POINTS;
    return true;
}

static void close_noise(bench_run *run)
{
    free(run->state);
}

const bench_contender terrain_noise_ours = {
    .name = "tsuzura", .open = open_noise, .step = step_noise, .close = close_noise};
