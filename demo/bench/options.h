// The command line.
#ifndef BENCH_OPTIONS_H
#define BENCH_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

enum {
    MAX_PREFIXES = 64,
    EXIT_BAD_COMMAND_LINE = 2,
};

typedef struct bench_options {
    const char *prefixes[MAX_PREFIXES];
    int prefix_count;
    const char *against;
    const char *scene;
    bool views;     // The scene is a tile map, to be drawn through the seven views.
    uint32_t steps; // 0 leaves the number to each case.
    const char *pictures;
    const char *page;
    bool json;
    bool list;
    bool quick;
    bool gles;
    bool gpu;
} bench_options;

// Exits after --help, --version or a mistake.
void options_read(bench_options *options, int count, char **words);

#endif
