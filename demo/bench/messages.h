// What the harness and a contender's process say to each other, over a socket that keeps messages apart.
#ifndef BENCH_MESSAGES_H
#define BENCH_MESSAGES_H

#include "bench/peer.h"

// A contender's environment.
#define VARIABLE_CASE "TSUZURA_BENCH_CASE"
#define VARIABLE_FOLDER "TSUZURA_BENCH_FOLDER"       // Where `prepare` wrote, for engines that change folder.
#define VARIABLE_CONTENDER "TSUZURA_BENCH_CONTENDER" // Set only where the program is tsuzura-bench itself.
#define VARIABLE_SCALE "TSUZURA_BENCH_SCALE"
#define VARIABLE_SCENE "TSUZURA_BENCH_SCENE"
#define VARIABLE_VIEWS "TSUZURA_BENCH_VIEWS"
#define VARIABLE_GLES "TSUZURA_BENCH_GLES"

enum {
    CHANNEL_DESCRIPTOR = 3,
    TURN_MAX_STEPS = 256,
    MESSAGE_TEXT_SIZE = 1024,
    PICTURE_BYTES = PEER_WIDTH * PEER_HEIGHT * 4,
};

// From the harness: take a turn. Closing the socket's sending side ends the run.
typedef struct turn_order {
    uint32_t skipped_steps;
    uint32_t steps;
    bool keeps_heap;  // Give no freed memory back to the system.
    bool on_gpu;      // Frames are timed by the wall clock and by timer queries, and not by the process's CPU time.
    bool fresh_pages; // Have new memory paged in before each step.
    double budget_ms; // The turn ends early once this is spent; 0 for no limit.
    char picture[64]; // If not empty, the file that gets the last step's RGBA rows, top first.
} turn_order;

typedef struct step_times {
    double frame_ms;
    double host_ms;
    double gpu_ms;
} step_times;

typedef enum reply_kind {
    REPLY_OPENED,
    REPLY_TURN,
    REPLY_NOTE,
    REPLY_FAILURE,
} reply_kind;

typedef struct peer_reply {
    reply_kind kind;
    char text[MESSAGE_TEXT_SIZE]; // The driver's name, a note's label, or the reason for a failure.
    double value;                 // A note's.
    double startup_ms;            // From peer_open to the end of step 0.
    double memory_bytes;          // Resident now, and not at peer_open.
    peer_counts counts;
    uint32_t steps;
    step_times total; // Of the turn's steps.
    step_times worst;
} peer_reply;

void peer_fail(const char *reason);

#endif
