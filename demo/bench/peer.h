// A contender's side of the talk with the harness, which times every contender in the same way. A program that
// wraps another engine links this, and runs:
//
//     peer_open(loader, 0);
//     ...build the scene...
//     while (peer_next(&step)) {
//         peer_start();
//         ...edit, clear and draw, without swapping buffers...
//         peer_stop(&counts);
//     }
#ifndef BENCH_PEER_H
#define BENCH_PEER_H

#include <stdbool.h>
#include <stdint.h>
#include <time.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    PEER_WIDTH = 1280,
    PEER_HEIGHT = 720,
    PEER_FRAMES_IN_FLIGHT = 2, // When a step starts, the driver may still be drawing this many.
    PEER_UPSIDE_DOWN = 1,      // For peer_open: GL's first row holds the top of the picture.
};

// What one step did. 0 stands for unknown too.
typedef struct peer_counts {
    double items; // Beams, tiles or points, for the throughput.
    double draw_calls;
    double triangles;
    double uploaded_bytes;
    double gpu_bytes; // Held in textures and buffers.
    double result;    // Where there is no picture, a number that contenders must agree on, such as an area.
} peer_counts;

double peer_clock_ms(clockid_t clock);

// The name of the case to run.
const char *peer_case(void);

// Call it once the engine's context is current, and before the scene is built: start-up time and memory count from
// here. `loader` finds GL functions, and is null where there is no GL.
bool peer_open(void *(*loader)(const char *name), uint32_t flags);

// Waits for the harness. Steps count up from 0. False means that the run is over.
bool peer_next(uint32_t *step);

void peer_start(void);

// Before peer_stop: what the contender has measured itself stands for the step's host time.
void peer_set_host_time(double milliseconds);

// Submits the frame and stops the clocks. The picture is read from the framebuffer that is bound for drawing.
void peer_stop(const peer_counts *counts);

// Adds a figure to the report, such as ("GPU bytes a cell", 8). The last value under a label counts. It is not for
// use between peer_start and peer_stop; a contender's `close` is a good place.
void peer_note(const char *label, double value);

#ifdef __cplusplus
}
#endif

#endif
