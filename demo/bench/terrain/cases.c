#include <math.h>

#include "contenders.h"

// The rivals' noise and shading are others by design, so no result is compared.
enum { ANY_RESULT = 1 };

tsz_terrain_desc hills_desc(const bench_run *run)
{
    tsz_terrain_desc desc;
    tsz_terrain_desc_init(&desc, sizeof desc);
    desc.seed = 7;
    desc.octaves = HILLS_OCTAVES;
    desc.wavelength = HILLS_WAVELENGTH;
    desc.height = HILLS_HEIGHT;
    desc.chunk_size = desc.resolution = HILLS_CELLS;
    desc.view_distance *= sqrt(run->scale);
    return desc;
}

bool hills_create(bench_run *run, tsz_terrain *terrain)
{
    tsz_terrain_desc desc = hills_desc(run);
    return bench_check(run, tsz_terrain_create(run->scene, &desc, terrain));
}

static const bench_contender ogre = {
    .name = "ogre",
    .program = &(
        const bench_program){.package = "libogre-1.12-dev", .command = {"@/terrain/ogre-peer"}, .needs_display = true},
};

const bench_case terrain_cases[] = {
    {
        .name = "terrain/noise",
        .summary = "the heights of one chunk of 64 x 64 cells, from five octaves, on one thread. Ours also shapes them "
                   "into plains and peaks. The rival is scalar, and ours uses SIMD.",
        .unit = "points",
        .measure = BENCH_CPU,
        .repeats = NOISE_CHUNKS,
        .ours = &terrain_noise_ours,
        .rivals = {{&terrain_noise_stb, 40, ANY_RESULT, false}},
    },
    {
        .name = "terrain/frame",
        .summary = "hills out to 1,000 units, in cells of one unit, with at most 2 pixels of error, from a camera 30 "
                   "units up that drifts and sways. The rival has the same heights and pixel error, and a plainer look "
                   "without shadows.",
        .unit = "chunks",
        .growth = "area, loaded and in sight",
        .depth = true,
        .prepare = &terrain_frame_file,
        .ours = &terrain_frame_ours,
        .rivals = {{&ogre, 1.2, ANY_RESULT, false}},
    },
    {
        .name = "terrain/horizon",
        .summary =
            "a default terrain with a view_distance of 16,000, from a camera 150 units up that drifts and sways. "
            "The rival is the same with the default of 1,000. The target for memory is 150 MB in the scene, and "
            "as much in GL.",
        .unit = "chunks",
        .depth = true,
        .ours = &terrain_horizon_ours,
        .rivals = {{&terrain_horizon_near, 0.5, ANY_RESULT, false}},
    },
    {
        .name = "terrain/walk",
        .summary = "the same hills streamed over more than 10,000 chunks, at half a chunk a frame. The worker catches "
                   "up between frames, untimed. The picture is 160 x 90, as only host time and memory matter here.",
        .unit = "chunks",
        .measure = BENCH_HOST,
        .depth = true,
        .steps = WALK_FRAMES,
        .advance = terrain_walk_pause,
        .ours = &terrain_walk_ours,
    },
    {
        .name = "terrain/forest",
        .summary = "the same walk with 100,000 trees of 192 triangles within the view distance, at the default "
                   "settings, which include wind and shadows. The rival is the walk over the bare hills.",
        .unit = "chunks",
        .measure = BENCH_HOST,
        .depth = true,
        .steps = WALK_FRAMES,
        .advance = terrain_walk_pause,
        .ours = &terrain_forest_ours,
        .rivals = {{&terrain_forest_bare, 0.5, ANY_RESULT, false}},
    },
    {0},
};
