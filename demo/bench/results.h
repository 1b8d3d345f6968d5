// What was measured.
#ifndef BENCH_RESULTS_H
#define BENCH_RESULTS_H

#include "bench/case.h"
#include "bench/messages.h"

enum {
    MAX_NOTES = 8,
    MAX_ENTRIES = BENCH_MAX_RIVALS + 2, // With ours, and ours grown.
};

typedef struct timing {
    double mean_ms;
    double worst_ms;
} timing;

typedef struct note {
    char label[96];
    double value;
} note;

typedef enum outcome {
    OUTCOME_MEASURED,
    OUTCOME_MISSING,
    OUTCOME_FAILED,
} outcome;

// One contender in one case.
typedef struct entry {
    const bench_contender *contender;
    const bench_rival *rival; // Null for ours.
    uint32_t scale;
    outcome outcome;
    char reason[MESSAGE_TEXT_SIZE];
    timing frame;
    timing host;
    timing gpu;
    double startup_ms;
    double memory_bytes;
    double difference; // From our picture or result, as a share.
    peer_counts counts;
    note notes[MAX_NOTES];
    int note_count;
} entry;

typedef struct case_result {
    const bench_case *benchmark;
    entry entries[MAX_ENTRIES]; // Ours is the first.
    int entry_count;
} case_result;

typedef struct bench_results {
    char driver[MESSAGE_TEXT_SIZE]; // Its name, a newline and its version; empty until something has drawn.
    bool on_gpu;
    bool host_on_noop_driver;
    case_result *cases;
    int case_count;
} bench_results;

// The time that the case compares.
static inline double compared_ms(const case_result *result, const entry *of)
{
    return result->benchmark->measure == BENCH_FRAME ? of->frame.mean_ms : of->host.mean_ms;
}

#endif
