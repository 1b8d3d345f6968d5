// LÖVE as a rival, and what its script reads: the map's sprites, and view.txt. That has a line with the map's name, the
// filter and the steps in a second, and then one for each step with the camera's offset, zoom and angle.
#include "bench/tiles/contenders.h"
#include "bench/tiles/sprite_file.h"
#include "bench/tiles/sprites.h"

static bool write_view(const tile_workload *workload)
{
    FILE *file = fopen("view.txt", "w");
    if (file) {
        fprintf(file, "%s %s %d\n", workload->map->file_name, view_is_whole(&workload->view) ? "nearest" : "linear",
                BENCH_STEPS_A_SECOND);
        for (uint32_t step = 0; step < CAMERA_PERIOD; step++) {
            camera_pose pose = view_pose(&workload->view, step);
            fprintf(file, "%.17g %.17g %.17g %.17g\n", pose.offset[0], pose.offset[1], pose.zoom, pose.radians);
        }
    }
    return bench_close_file(file);
}

static bool write_files(bench_run *run, uint32_t step)
{
    (void)step;
    const tile_workload *workload = run->workload;
    const map_source *map = workload->map;
    placed_map placed;
    return write_view(workload) &&
           (sprite_file_exists(map->file_name) ||
            (map->make(run, map, &placed) && write_map_as_sprites(run, &placed, map->file_name)));
}

const bench_contender tiles_love_files = {.name = "prepare", .step = write_files};

const bench_contender tiles_love = {
    .name = "love",
    .program =
        &(const bench_program){.package = "love", .command = {"love", "@/tiles/love", "@/tiles/engine-hooks.so"}},
};
