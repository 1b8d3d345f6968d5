#include "bench/beams/crowd.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "bench/peer.h"

#define STEPS_A_SECOND 60.0
#define SWAY 1.0f

const float crowd_colors[2][4] = {{1.0f, 0.25f, 0.6f, 1.0f}, {0.25f, 0.9f, 1.0f, 1.0f}};

static float random_between(uint64_t *state, float low, float high)
{
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return low + (high - low) * (float)(*state >> 40) / (float)(1 << 24);
}

// Walks from 0 with a turn of 25 to 80 degrees at each point, then moves the path's middle to a random place.
static void make_path(uint64_t *seed, float *xyz, uint32_t count, bool navmesh, float zoom)
{
    float heading = random_between(seed, 0.0f, 6.2832f);
    for (uint32_t i = 1; i < count; i++) {
        float leg = navmesh ? random_between(seed, 8.0f, 40.0f) : random_between(seed, 32.0f, 36.0f);
        float climb = random_between(seed, -0.4f, 0.4f);
        const float direction[] = {cosf(heading) * cosf(climb), sinf(heading) * cosf(climb), sinf(climb)};
        for (uint32_t axis = 0; axis < 3; axis++) {
            xyz[3 * i + axis] = xyz[3 * i + axis - 3] + leg * direction[axis];
        }
        float turn = random_between(seed, 0.44f, 1.4f);
        heading += random_between(seed, -1.0f, 1.0f) < 0.0f ? -turn : turn;
    }
    const float reach[] = {0.5f * PEER_WIDTH / zoom - 70.0f, 0.5f * PEER_HEIGHT / zoom - 60.0f, 50.0f};
    for (uint32_t axis = 0; axis < 3; axis++) {
        float shift = random_between(seed, -reach[axis], reach[axis]) - 0.5f * xyz[3 * (count - 1) + axis];
        for (uint32_t i = 0; i < count; i++) {
            xyz[3 * i + axis] += shift;
        }
    }
}

bool crowd_open(crowd *opened, uint32_t count, bool navmesh, float zoom)
{
    size_t most = (size_t)count * (navmesh ? CROWD_MOST_POINTS : 4) * 3;
    *opened = (crowd){.count = count,
                      .point_counts = calloc(count, sizeof(uint32_t)),
                      .xyz = calloc(most, sizeof(float)),
                      .homes = calloc(most, sizeof(float)),
                      .sways = calloc(most, sizeof(float))};
    if (!opened->point_counts || !opened->xyz || !opened->homes || !opened->sways) {
        return false;
    }
    uint64_t seed = 7;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t points = navmesh ? (uint32_t)random_between(&seed, 2.0f, CROWD_MOST_POINTS + 0.999f) : 4;
        make_path(&seed, opened->homes + 3 * (size_t)opened->point_total, points, navmesh, zoom);
        opened->point_counts[i] = points;
        opened->point_total += points;
    }
    for (size_t i = 0; i < 3 * (size_t)opened->point_total; i++) {
        opened->sways[i] = random_between(&seed, -SWAY, SWAY);
    }
    crowd_advance(opened, 0);
    return true;
}

void crowd_advance(crowd *moved, uint32_t step)
{
    float amount = sinf(0.3f * (float)step);
    for (size_t i = 0; i < 3 * (size_t)moved->point_total; i++) {
        moved->xyz[i] = moved->homes[i] + amount * moved->sways[i];
    }
    moved->time = step / STEPS_A_SECOND;
}

void crowd_close(crowd *closed)
{
    free(closed->point_counts);
    free(closed->xyz);
    free(closed->homes);
    free(closed->sways);
}

void crowd_camera(float zoom, float view[16], float projection[16])
{
    const float near = 100.0f;
    const float far = 4000.0f;
    const float moved_back[16] = {[0] = 1, [5] = 1, [10] = 1, [14] = -CROWD_EYE_DISTANCE, [15] = 1};
    const float perspective[16] = {[0] = 2 * zoom * CROWD_EYE_DISTANCE / PEER_WIDTH,
                                   [5] = 2 * zoom * CROWD_EYE_DISTANCE / PEER_HEIGHT,
                                   [10] = (far + near) / (near - far),
                                   [11] = -1,
                                   [14] = 2 * far * near / (near - far)};
    memcpy(view, moved_back, sizeof moved_back);
    memcpy(projection, perspective, sizeof perspective);
}
