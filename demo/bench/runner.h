// The harness's side of one contender's process.
#ifndef BENCH_RUNNER_H
#define BENCH_RUNNER_H

#include "bench/options.h"
#include "bench/process.h"
#include "bench/results.h"

typedef struct runner {
    entry *entry; // Hears of notes, and of why the contender is missing or has failed.
    process process;
    char log[64];
    bool opened; // It has a context, and has begun its work.
    peer_reply last_turn;
} runner;

typedef struct runner_setting {
    const bench_options *options;
    const bench_case *benchmark;
    bool noop_driver;
    bool on_gpu;
} runner_setting;

bool runner_start(runner *contender, entry *of, const runner_setting *setting);
bool runner_take_turn(runner *contender, const turn_order *order);

// Lets the process finish, and takes its last notes.
void runner_finish(runner *contender);

// Keeps the first reason given. Returns false.
bool entry_give_up(entry *of, outcome why, const char *format, ...) __attribute__((format(printf, 3, 4)));

#endif
