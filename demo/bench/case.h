// What a benchmark case is made of.
//
// Every contender runs in a process of its own, so that its memory and start-up can be told apart, and so that it can
// be run again on a driver that draws nothing. The harness gives the processes turns. In each of them the order is:
//
//     case.setup, contender.open, then for step 0, 1, 2...: case.advance, clear, contender.step
//
// All contenders' pictures are taken at the same step. After that, unless the case gives `steps`, a fast one takes more
// steps than a slow one, so any run of steps must be about as much work as any other.
#ifndef BENCH_CASE_H
#define BENCH_CASE_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include <glad/gl.h>
#include <tsuzura.h>

#include "bench/peer.h"

enum {
    BENCH_MAX_RIVALS = 5,
    BENCH_MAX_WORDS = 8,
    BENCH_GROWTH = 10,
    BENCH_GROWTH_LIMIT = 20, // Room for n log n and for caches. A cost that is quadratic grows a hundredfold.
    BENCH_STEPS_A_SECOND = 60,
};

// What one process works with. A function that is given it returns false after bench_fail or bench_check.
typedef struct bench_run {
    const void *workload;    // The case's.
    uint32_t scale;          // 1, or BENCH_GROWTH when the case's `growth` is measured.
    const GladGLContext *gl; // Null in a BENCH_CPU case. A PEER_WIDTH x PEER_HEIGHT framebuffer is bound.
    bool es;
    tsz_scene *scene; // Empty at first. Each step starts by clearing to its background.
    tsz_renderer *renderer;
    tsz_view view;      // The viewport is set; the camera and the time are yours.
    void *input;        // For the case's `setup` and `advance`.
    void *state;        // For the contender.
    peer_counts counts; // Of the last step. bench_draw fills in all but `items` and `result`.
} bench_run;

// A contender that is another program, and speaks through peer.h. It starts in the folder that `prepare` wrote to.
typedef struct bench_program {
    const char *package; // The Debian package to name when it is missing.
    // A word that starts with "@/" is a file that was built or installed with the benchmark, such as "@/beams/peer".
    const char *command[BENCH_MAX_WORDS];
    const char *preload; // A library for LD_PRELOAD, or null.
    bool needs_display;
} bench_program;

typedef struct bench_contender {
    const char *name; // "tsuzura" for ours.
    bool (*open)(bench_run *run);
    bool (*step)(bench_run *run, uint32_t step); // What is timed.
    void (*close)(bench_run *run);               // May be null. It runs after a failed `open` too.
    const bench_program *program;                // In place of the three functions.
    bool draws_nothing;                          // Its `counts.result` is compared with ours, in place of a picture.
} bench_contender;

typedef struct bench_rival {
    const bench_contender *contender;
    double target; // The speed-up that we aim for, or 0.
    // The share of the picture that may differ from ours; 1 where it is another by design.
    // Where there is no picture, the share by which `counts.result` may differ.
    double tolerance;
    bool other_filter; // It filters or antialiases in another way, so blocks of pixels are compared: see pictures.h.
} bench_rival;

// Which time the speed-up compares.
typedef enum bench_measure {
    BENCH_FRAME, // The whole frame, with the driver's work.
    BENCH_HOST,  // The CPU time of the thread that edits and draws.
    BENCH_CPU,   // The same, in a case that has no GL context.
} bench_measure;

typedef struct bench_case {
    const char *name;    // Such as "tiles/1x". Null ends a table.
    const char *summary; // The workload, in a line.
    const char *unit;    // What `counts.items` counts, such as "beams".
    const char *growth;  // What `scale` multiplies, such as "map cells"; null if the case ignores it.
    double growth_limit; // The growth of the time that we aim to stay under, or 0.
    // The cases of one map follow each other and have the same `group`. They are reported as one row, in which the last
    // part of each name heads a column.
    const char *group;
    bench_measure measure;
    bool also_host;   // A BENCH_FRAME case is worth a second run for its host time, where that takes one.
    bool settles;     // The warm-up is longer, so that the picture and the times are those of a cache that has filled.
    bool depth;       // The framebuffer has a depth buffer.
    bool in_window;   // Or it is a window's, as the rival engine's is: see window.h.
    uint32_t repeats; // Times are divided by this, where a step repeats something too short to time; 0 means 1.
    uint32_t steps;   // All contenders take this many timed steps; 0 takes as many as fit the turns.
    const void *workload;
    // The next four may be null, and are not timed.
    // One step of this, in a process of its own, writes the contenders' input files to the current folder.
    const bench_contender *prepare;
    bool (*setup)(bench_run *run); // Makes the game's own data, in `input`.
    void (*advance)(bench_run *run, uint32_t step);
    void (*teardown)(bench_run *run);
    const bench_contender *ours;
    bench_rival rivals[BENCH_MAX_RIVALS];
} bench_case;

// The tables that `bench_tables` names in meson.build, and then null.
extern const bench_case *const bench_tables[];

// The step's time, for the view's clock.
static inline double bench_time(uint32_t step)
{
    return (double)step / BENCH_STEPS_A_SECOND;
}

// Draws the run's scene with its view, with the state guard on, and counts.
bool bench_draw(bench_run *run);

// Whether a call on the run's scene went well. If not, reports the scene's message.
bool bench_check(bench_run *run, tsz_status status);

// Reports why a contender cannot go on, and returns false.
bool bench_fail(const char *reason);

// Closes a file that was written, and reports a failure to write or, if it is null, to open it.
bool bench_close_file(FILE *file);

// Links a rival's shaders, written without a #version line for both GL 3.3 and GLES 3.0. The names are those of files
// that came with the benchmark, such as "@/tiles/quads.vert". Returns 0 after bench_fail.
GLuint bench_link(const bench_run *run, const char *vertex_file, const char *fragment_file);

#endif
