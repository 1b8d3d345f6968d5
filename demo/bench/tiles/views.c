#include "bench/tiles/views.h"

#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "bench/noise.h"
#include "bench/tiles/contenders.h"
#include "bench/tiles/maps.h"

enum { SWAY_PERIOD = 16, ZOOM_PERIOD = 2 * BENCH_STEPS_A_SECOND, JUMP_PIXELS = 12000, NAME_SIZE = 64 };

const map_view map_views[VIEW_COUNT] = {
    {"1x", .zoom = 1},
    {"3x", .zoom = 3},
    {"1.5x", .zoom = 1.5},
    {"0.6x", .zoom = 0.6},
    {"zooming", .zoom = 0.8, .motion = CAMERA_ZOOMS},
    {"turned", .zoom = 2, .degrees = 3},
    {"two-draws", .zoom = 1, .two_draws = true},
};

// Counts up for half a period, and down again.
static double there_and_back(uint32_t step, uint32_t period)
{
    return fmin(step % period, period - step % period);
}

camera_pose view_pose(const map_view *view, uint32_t step)
{
    const double pixels_a_step[2] = {3.71, 1.93};
    const double off_the_grid[2] = {0.31, 0.17};
    camera_pose pose = {.zoom = view->zoom, .radians = view->degrees * M_PI / 180};
    if (view->motion == CAMERA_ZOOMS) {
        pose.zoom *= exp2(-there_and_back(step, ZOOM_PERIOD) / BENCH_STEPS_A_SECOND);
    }
    uint32_t period = view->motion == CAMERA_SWAYS ? SWAY_PERIOD : CAMERA_PERIOD;
    for (uint32_t axis = 0; axis < 2; axis++) {
        double pixels = (there_and_back(step, period) - period / 4.0) * pixels_a_step[axis];
        if (view->motion == CAMERA_JUMPS) {
            pixels = noise_hash(step % period, axis, 2) % JUMP_PIXELS - JUMP_PIXELS / 2.0;
        } else if (view->motion == CAMERA_RESTS) {
            pixels = 0;
        }
        pose.offset[axis] = (pixels + off_the_grid[axis]) / view->zoom;
    }
    return pose;
}

bool view_is_whole(const map_view *view)
{
    return view->zoom == floor(view->zoom) && view->degrees == 0 && view->motion != CAMERA_ZOOMS;
}

bool view_aim(bench_run *run, const map_view *view, const double middle[2], uint32_t step)
{
    camera_pose pose = view_pose(view, step);
    tsz_camera camera;
    tsz_camera_init(&camera, sizeof camera);
    camera.type = TSZ_CAMERA_2D;
    camera.zoom = pose.zoom;
    camera.center[0] = middle[0] + pose.offset[0];
    camera.center[1] = middle[1] + pose.offset[1];
    run->view.time = bench_time(step);
    if (!bench_check(run, tsz_scene_aim_view(run->scene, &camera, &run->view))) {
        return false;
    }
    // The view's origin is the camera's centre, so this turns the world about it.
    float *matrix = run->view.view;
    for (int row = 0; pose.radians != 0 && row < 4; row++) {
        double x = matrix[row];
        double y = matrix[4 + row];
        matrix[row] = (float)(x * cos(pose.radians) + y * sin(pose.radians));
        matrix[4 + row] = (float)(y * cos(pose.radians) - x * sin(pose.radians));
    }
    return true;
}

// What a map's cases point to.
typedef struct view_storage {
    char names[VIEW_COUNT][NAME_SIZE];
    tile_workload workloads[VIEW_COUNT];
} view_storage;

static void add_views(bench_case *cases, view_storage *storage, const char *prefix, const map_source *map,
                      uint32_t steps)
{
    for (int i = 0; i < VIEW_COUNT; i++) {
        snprintf(storage->names[i], NAME_SIZE, "%s/%s", prefix, map_views[i].name);
        storage->workloads[i] = (tile_workload){.map = map, .view = map_views[i]};
        cases[i] = (bench_case){
            .name = storage->names[i],
            .group = map->name,
            .summary = map->summary,
            .settles = true,
            .in_window = true,
            .steps = steps,
            .workload = &storage->workloads[i],
            .prepare = &tiles_love_files,
            .ours = &tiles_ours,
            .rivals = {{&tiles_love, VIEW_TARGET, SAME_BLOCKS, .other_filter = true}},
        };
    }
}

// The file's first tile map, alone and where the file of a Tiled map would put it.
static bool load_first_map(bench_run *run, const map_source *source, placed_map *loaded)
{
    uint32_t count = 0;
    if (!bench_check(run, tsz_scene_load(run->scene, source->recipe, NULL, NULL)) ||
        !bench_check(run, tsz_scene_list(run->scene, TSZ_KIND_TILEMAP, &loaded->map, 1, &count))) {
        return false;
    }
    if (count == 0) {
        char message[NAME_SIZE * 8];
        snprintf(message, sizeof message, "%s holds no tile map, which --views needs", source->name);
        return bench_fail(message);
    }
    tsz_scene_list(run->scene, TSZ_KIND_ANY_ITEM, NULL, 0, &count);
    tsz_item *items = calloc(count, sizeof *items);
    if (!items) {
        return bench_fail("out of memory");
    }
    bool placed = bench_check(run, tsz_scene_list(run->scene, TSZ_KIND_ANY_ITEM, items, count, &count));
    tsz_placement placement;
    tsz_placement_init(&placement, sizeof placement);
    for (uint32_t i = 0; i < count && placed; i++) {
        placement.visible = items[i] == loaded->map;
        placed = bench_check(run, tsz_item_set_placement(run->scene, items[i], &placement));
    }
    free(items);
    return placed && map_place(run, loaded);
}

// The name goes to a terminal and into Markdown, so it keeps no control character or markup.
static const char *plain_file_name(const char *path, char *name, size_t size)
{
    snprintf(name, size, "%s", strrchr(path, '/') ? strrchr(path, '/') + 1 : path);
    for (unsigned char *at = (unsigned char *)name; *at; at++) {
        bool c1_control = at[0] == 0xc2 && at[1] < 0xa0;
        if (c1_control && at[1]) {
            at[1] = '_';
        }
        if (c1_control || !(*at >= 0x80 || isalnum(*at) || strchr(" ._-", *at))) {
            *at = '_';
        }
    }
    return name;
}

const bench_case *views_of_file(const char *path)
{
    static map_source map = {.file_name = "user",
                             .summary = "the file's first tile map, with the settings that it has.",
                             .make = load_first_map};
    static view_storage storage;
    static bench_case table[VIEW_COUNT + 1];
    static char name[NAME_MAX + 1];
    map.name = plain_file_name(path, name, sizeof name);
    map.recipe = path;
    add_views(table, &storage, "views", &map, ZOOM_PERIOD);
    return table;
}

const bench_case *views_of_own_maps(void)
{
    static view_storage storage[OWN_MAP_COUNT];
    static bench_case table[OWN_MAP_COUNT * VIEW_COUNT + 1];
    for (size_t i = 0; i < OWN_MAP_COUNT; i++) {
        char prefix[NAME_SIZE / 2];
        snprintf(prefix, sizeof prefix, "maps/%s", own_maps[i].name);
        add_views(table + i * VIEW_COUNT, &storage[i], prefix, &own_maps[i], ZOOM_PERIOD / 2);
    }
    return table;
}
