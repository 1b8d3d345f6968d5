// The game's side of the beam cases: a crowd of paths that all move in every step, and how their beams look.
// At a zoom of 1, a unit is a pixel in the plane z = 0.
#ifndef BENCH_BEAMS_CROWD_H
#define BENCH_BEAMS_CROWD_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    CROWD_BEAMS = 10000,
    CROWD_MOST_POINTS = 12,
    CROWD_STRANDS = 2,
    CROWD_SEGMENTS_A_TURN = 16,
};

#define CROWD_CORNER_RADIUS 12.0f
#define CROWD_MAX_DEVIATION 6.0f
#define CROWD_TURN_LENGTH 25.0f // Snapped to whole turns.
#define CROWD_RADIUS 3.0f
#define CROWD_WIDTH 1.5f
#define CROWD_TAPER 12.0f
#define CROWD_SPEED 0.5f
#define CROWD_INTENSITY 0.2f
#define CROWD_EYE_DISTANCE 1000.0f

// The gradient's two stops.
extern const float crowd_colors[2][4];

typedef struct crowd {
    uint32_t count;
    uint32_t point_total;
    uint32_t *point_counts;
    float *xyz; // Path after path.
    float *homes;
    float *sways;
    double time;
} crowd;

// Four points and a length of about 100 each, or as on a navmesh: 2 to 12 points with legs from 8 to 40.
// They are spread over the screen at that zoom. Close it after a failure too.
bool crowd_open(crowd *opened, uint32_t count, bool navmesh, float zoom);
void crowd_advance(crowd *moved, uint32_t step);
void crowd_close(crowd *closed);

// The camera looks down -z from CROWD_EYE_DISTANCE.
void crowd_camera(float zoom, float view[16], float projection[16]);

#ifdef __cplusplus
}
#endif

#endif
