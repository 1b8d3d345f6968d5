// The contenders that draw: terrain/frame, terrain/horizon, terrain/walk and terrain/forest.
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "contenders.h"

enum {
    EYE_HEIGHT = 30,
    HORIZON_EYE_HEIGHT = 150,
    FAR_VIEW_DISTANCE = 16000,
    WALK_SHRINK = 8,
    PAUSE_NANOSECONDS = 5000000
};
#define MEGABYTE 1e6

static const float sky[3] = {0.7f, 0.8f, 0.92f};

typedef struct hills_state {
    tsz_terrain terrain;
    double chunks_made;
    double most_bytes[2]; // In each half of the walk.
} hills_state;

static bool open_terrain(bench_run *run, const tsz_terrain_desc *desc)
{
    hills_state *state = run->state = calloc(1, sizeof *state);
    if (!state) {
        return bench_fail("out of memory");
    }
    tsz_scene_settings settings = {.struct_size = sizeof settings, .background = {sky[0], sky[1], sky[2], 1}};
    if (!bench_check(run, tsz_scene_set_settings(run->scene, &settings)) ||
        !bench_check(run, tsz_terrain_create(run->scene, desc, &state->terrain)) ||
        !bench_check(run, tsz_terrain_update(run->scene, state->terrain, (double[]){0, 0}, 1))) {
        return false;
    }
    return bench_check(run, tsz_terrain_wait(run->scene, state->terrain, -1, NULL));
}

static bool open_hills(bench_run *run)
{
    tsz_terrain_desc desc = hills_desc(run);
    return open_terrain(run, &desc);
}

static bool open_forest(bench_run *run)
{
    return open_hills(run) && trees_plant(run, ((const hills_state *)run->state)->terrain);
}

// A default terrain, which is rougher than the hills. A `view_distance` of 0 leaves that too at its default.
static bool open_mountains(bench_run *run, double view_distance)
{
    tsz_terrain_desc desc;
    tsz_terrain_desc_init(&desc, sizeof desc);
    desc.seed = 7;
    desc.view_distance = view_distance > 0 ? view_distance : desc.view_distance;
    return open_terrain(run, &desc);
}

static bool open_far_view(bench_run *run)
{
    return open_mountains(run, FAR_VIEW_DISTANCE);
}

static bool open_near_view(bench_run *run)
{
    return open_mountains(run, 0);
}

static bool place_camera(bench_run *run, tsz_terrain terrain, double x, double heading, tsz_camera *camera)
{
    tsz_camera_init(camera, sizeof *camera);
    camera->type = TSZ_CAMERA_3D;
    camera->fov = HILLS_FOV;
    bool placed = bench_check(run, tsz_terrain_get_height(run->scene, terrain, x, 0, &camera->eye[1], NULL));
    camera->eye[0] = x;
    camera->eye[1] += EYE_HEIGHT;
    camera->eye[2] = 0;
    camera->target[0] = x + cos(heading);
    camera->target[1] = camera->eye[1] - 0.15;
    camera->target[2] = sin(heading);
    return placed;
}

// It drifts and sways near the origin.
static bool place_drifting_camera(bench_run *run, tsz_terrain terrain, uint32_t step, tsz_camera *camera)
{
    double phase = 2 * M_PI * step / HILLS_POSES;
    return place_camera(run, terrain, 10 * sin(2 * phase), 0.1 * sin(29 * phase), camera);
}

// What a game does in a frame.
static bool draw_from(bench_run *run, const tsz_camera *camera)
{
    hills_state *state = run->state;
    if (!bench_check(run, tsz_terrain_update(run->scene, state->terrain, (double[]){camera->eye[0], 0}, 1))) {
        return false;
    }
    tsz_terrain_event event = {.struct_size = sizeof event};
    while (tsz_terrain_poll_event(run->scene, state->terrain, &event) == TSZ_OK &&
           event.type != TSZ_TERRAIN_EVENT_NONE) {
        state->chunks_made += event.type == TSZ_TERRAIN_EVENT_CHUNK_APPEARED;
    }
    uint32_t loaded = 0;
    tsz_terrain_list_chunks(run->scene, state->terrain, NULL, 0, &loaded);
    run->counts.items = loaded;
    return bench_check(run, tsz_scene_aim_view(run->scene, camera, &run->view)) && bench_draw(run);
}

static bool step_frame(bench_run *run, uint32_t step)
{
    const hills_state *state = run->state;
    tsz_camera camera;
    return place_drifting_camera(run, state->terrain, step, &camera) && draw_from(run, &camera);
}

// From above the summits, so that they hide little of the far land.
static bool step_horizon(bench_run *run, uint32_t step)
{
    const hills_state *state = run->state;
    tsz_camera camera;
    bool placed = place_drifting_camera(run, state->terrain, step, &camera);
    camera.eye[1] += HORIZON_EYE_HEIGHT - EYE_HEIGHT;
    camera.target[1] += HORIZON_EYE_HEIGHT - EYE_HEIGHT;
    return placed && draw_from(run, &camera);
}

static bool fill_page(bench_run *run, tsz_terrain terrain, hills_file *file, int page)
{
    const int chunks = HILLS_PAGE_CELLS / HILLS_CELLS;
    bool filled = true;
    for (int i = 0; i < chunks * chunks && filled; i++) {
        float heights[HILLS_CELLS + 1][HILLS_CELLS + 1];
        uint32_t count;
        filled =
            bench_check(run, tsz_terrain_get_chunk_heights(run->scene, terrain, i % chunks, i / chunks - page * chunks,
                                                           heights[0], HILLS_CHUNK_POINTS, &count));
        for (int z = 0; z <= HILLS_CELLS; z++) {
            float *row = file->heights[page][HILLS_PAGE_CELLS - i / chunks * HILLS_CELLS - z];
            memcpy(row + i % chunks * HILLS_CELLS, heights[z], sizeof heights[z]);
        }
    }
    return filled;
}

static bool write_hills(bench_run *run, uint32_t step)
{
    (void)step;
    static hills_file hills;
    tsz_terrain terrain = 0;
    tsz_terrain_desc desc = {.struct_size = sizeof desc};
    bool filled = hills_create(run, &terrain) && bench_check(run, tsz_terrain_get_desc(run->scene, terrain, &desc)) &&
                  fill_page(run, terrain, &hills, 0) && fill_page(run, terrain, &hills, 1);
    hills.view_distance = (float)desc.view_distance;
    hills.fog_start = desc.fog_start;
    hills.pixel_error = desc.pixel_error;
    memcpy(hills.sun_direction, desc.sun_direction, sizeof hills.sun_direction);
    memcpy(hills.background, sky, sizeof sky);
    for (uint32_t pose = 0; pose < HILLS_POSES && filled; pose++) {
        tsz_camera camera;
        filled = place_drifting_camera(run, terrain, pose, &camera);
        for (int axis = 0; axis < 3; axis++) {
            hills.poses[pose].eye[axis] = (float)camera.eye[axis];
            hills.poses[pose].target[axis] = (float)camera.target[axis];
        }
    }
    FILE *file = fopen(HILLS_FILE, "wb");
    if (file) {
        fwrite(&hills, sizeof hills, 1, file);
    }
    return bench_close_file(file) && filled;
}

void terrain_walk_pause(bench_run *run, uint32_t step)
{
    hills_state *state = run->state;
    uint64_t bytes = 0;
    tsz_scene_get_memory(run->scene, &bytes);
    double *most = &state->most_bytes[step > WALK_FRAMES / 2];
    *most = fmax(*most, (double)bytes);
    nanosleep(&(struct timespec){.tv_nsec = PAUSE_NANOSECONDS}, NULL);
    // On a busy machine the worker would fall behind, and the walk would skip chunks. A failure shows in the next step.
    tsz_terrain_wait(run->scene, state->terrain, -1, NULL);
}

static bool step_walk(bench_run *run, uint32_t step)
{
    run->view.viewport[2] = PEER_WIDTH / WALK_SHRINK;
    run->view.viewport[3] = PEER_HEIGHT / WALK_SHRINK;
    const hills_state *state = run->state;
    tsz_camera camera;
    return place_camera(run, state->terrain, 0.51 * HILLS_CELLS * step, 0, &camera) && draw_from(run, &camera);
}

static void close_frame(bench_run *run)
{
    free(run->state);
}

static void close_horizon(bench_run *run)
{
    uint64_t bytes = 0;
    tsz_scene_get_memory(run->scene, &bytes);
    peer_note("MB in the scene", (double)bytes / MEGABYTE);
    peer_note("MB in GL", run->counts.gpu_bytes / MEGABYTE);
    close_frame(run);
}

static void close_walk(bench_run *run)
{
    const hills_state *state = run->state;
    if (state) {
        peer_note("chunks made", state->chunks_made);
        peer_note("most MB in the scene, first half", state->most_bytes[0] / MEGABYTE);
        peer_note("most MB in the scene, second half", state->most_bytes[1] / MEGABYTE);
    }
    close_frame(run);
}

const bench_contender terrain_frame_ours = {
    .name = "tsuzura", .open = open_hills, .step = step_frame, .close = close_frame};
const bench_contender terrain_frame_file = {.name = "prepare", .step = write_hills};
const bench_contender terrain_horizon_ours = {
    .name = "tsuzura", .open = open_far_view, .step = step_horizon, .close = close_horizon};
const bench_contender terrain_horizon_near = {
    .name = "near", .open = open_near_view, .step = step_horizon, .close = close_horizon};
const bench_contender terrain_walk_ours = {
    .name = "tsuzura", .open = open_hills, .step = step_walk, .close = close_walk};
const bench_contender terrain_forest_ours = {
    .name = "tsuzura", .open = open_forest, .step = step_walk, .close = close_frame};
const bench_contender terrain_forest_bare = {
    .name = "bare", .open = open_hills, .step = step_walk, .close = close_frame};
