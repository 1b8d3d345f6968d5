// The contenders that draw: terrain/frame and terrain/walk.
#include <math.h>
#include <stdlib.h>
#include <time.h>

#include "contenders.h"

enum { VIEW_DISTANCE = 1000, PIXEL_ERROR = 2, EYE_HEIGHT = 30, WALK_SHRINK = 8, PAUSE_NANOSECONDS = 5000000 };
#define MEGABYTE 1e6

typedef struct land_state {
    tsz_terrain terrain;
    double chunks_made;
    double most_bytes[2]; // In each half of the walk.
} land_state;

static bool open_land(bench_run *run, float pixel_error)
{
    land_state *state = run->state = calloc(1, sizeof *state);
    if (!state) {
        return bench_fail("out of memory");
    }
    tsz_scene_settings settings = {.struct_size = sizeof settings, .background = {0.7f, 0.8f, 0.92f, 1}};
    if (!bench_check(run, tsz_scene_set_settings(run->scene, &settings)) ||
        !land_create(run, VIEW_DISTANCE * sqrt(run->scale), pixel_error, &state->terrain) ||
        !bench_check(run, tsz_terrain_update(run->scene, state->terrain, (double[]){0, 0}, 1))) {
        return false;
    }
    return bench_check(run, tsz_terrain_wait(run->scene, state->terrain, -1, NULL));
}

static bool open_ours(bench_run *run)
{
    return open_land(run, PIXEL_ERROR);
}

static bool open_full(bench_run *run)
{
    return open_land(run, 0);
}

// What a game does in a frame.
static bool draw_from(bench_run *run, double x, double heading)
{
    land_state *state = run->state;
    tsz_camera camera;
    tsz_camera_init(&camera, sizeof camera);
    camera.type = TSZ_CAMERA_3D;
    camera.fov = 60;
    if (!bench_check(run, tsz_terrain_update(run->scene, state->terrain, (double[]){x, 0}, 1)) ||
        !bench_check(run, tsz_terrain_get_height(run->scene, state->terrain, x, 0, &camera.eye[1], NULL))) {
        return false;
    }
    tsz_terrain_event event = {.struct_size = sizeof event};
    while (tsz_terrain_poll_event(run->scene, state->terrain, &event) == TSZ_OK &&
           event.type != TSZ_TERRAIN_EVENT_NONE) {
        state->chunks_made += event.type == TSZ_TERRAIN_EVENT_CHUNK_APPEARED;
    }
    camera.eye[0] = x;
    camera.eye[1] += EYE_HEIGHT;
    camera.eye[2] = 0;
    camera.target[0] = x + cos(heading);
    camera.target[1] = camera.eye[1] - 0.15;
    camera.target[2] = sin(heading);
    uint32_t loaded = 0;
    tsz_terrain_list_chunks(run->scene, state->terrain, NULL, 0, &loaded);
    run->counts.items = loaded;
    return bench_check(run, tsz_scene_aim_view(run->scene, &camera, &run->view)) && bench_draw(run);
}

static bool step_frame(bench_run *run, uint32_t step)
{
    return draw_from(run, 10 * sin(0.05 * step), 0.1 * sin(0.7 * step));
}

void land_walk_pause(bench_run *run, uint32_t step)
{
    land_state *state = run->state;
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
    return draw_from(run, 0.51 * LAND_CELLS * step, 0);
}

static void close_frame(bench_run *run)
{
    free(run->state);
}

static void close_walk(bench_run *run)
{
    const land_state *state = run->state;
    if (state) {
        peer_note("chunks made", state->chunks_made);
        peer_note("most MB in the scene, first half", state->most_bytes[0] / MEGABYTE);
        peer_note("most MB in the scene, second half", state->most_bytes[1] / MEGABYTE);
    }
    close_frame(run);
}

const bench_contender land_frame_ours = {"tsuzura", open_ours, step_frame, close_frame, NULL};
const bench_contender land_frame_full = {"full", open_full, step_frame, close_frame, NULL};
const bench_contender land_walk_ours = {"tsuzura", open_ours, step_walk, close_walk, NULL};
