#include "contenders.h"

// The rivals' noise and triangles are others by design, so no result is compared.
enum { ANY_RESULT = 1 };

bool land_create(bench_run *run, double view_distance, float pixel_error, tsz_terrain *terrain)
{
    tsz_terrain_desc desc;
    tsz_terrain_desc_init(&desc, sizeof desc);
    desc.seed = 7;
    desc.octaves = LAND_OCTAVES;
    desc.wavelength = LAND_WAVELENGTH;
    desc.height = LAND_HEIGHT;
    desc.chunk_size = desc.resolution = LAND_CELLS;
    desc.view_distance = view_distance;
    desc.pixel_error = pixel_error;
    return bench_check(run, tsz_terrain_create(run->scene, &desc, terrain));
}

const bench_case terrain_cases[] = {
    {
        .name = "terrain/noise",
        .summary = "the heights of one chunk of 64 x 64 cells, from five octaves, on one thread. Ours also shapes them "
                   "into plains and peaks.",
        .unit = "points",
        .measure = BENCH_CPU,
        .repeats = NOISE_CHUNKS,
        .ours = &land_noise_ours,
        .rivals = {{&land_noise_stb, 20, ANY_RESULT}},
    },
    {
        .name = "terrain/frame",
        .summary = "hills out to 1,000 units, in cells of one unit, with at most 2 pixels of error, from a camera 30 "
                   "units up that drifts and sways. The rival draws the same culled chunks at full detail.",
        .unit = "chunks",
        .growth = "area, loaded and in sight",
        .depth = true,
        .ours = &land_frame_ours,
        .rivals = {{&land_frame_full, 5, 0.1}},
    },
    {
        .name = "terrain/walk",
        .summary = "the same hills streamed over more than 10,000 chunks, at half a chunk a frame. The worker catches "
                   "up between frames, untimed. The picture is 160 x 90, as only host time and memory matter here.",
        .unit = "chunks",
        .measure = BENCH_HOST,
        .depth = true,
        .steps = WALK_FRAMES,
        .advance = land_walk_pause,
        .ours = &land_walk_ours,
    },
    {0},
};
