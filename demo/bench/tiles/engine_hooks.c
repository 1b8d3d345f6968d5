// With peer.c, a library that LÖVE's script loads and that is preloaded into Godot.
//
// A Godot script cannot time the engine's drawing, so its buffer swap is replaced: a step runs from one swap to the
// next. The script reads the step from the environment, and passes its counts through a file, as it can set no
// variable.
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "bench/messages.h"

#define VARIABLE_STEP "TSUZURA_BENCH_STEP"

void glXSwapBuffers(void *display, unsigned long drawable);

static void *find_function(const char *name)
{
    return dlsym(RTLD_DEFAULT, name);
}

// The script writes them during step 2, the last of the warm-up.
static peer_counts read_counts(void)
{
    char path[4096];
    peer_counts counts = {0};
    snprintf(path, sizeof path, "%s/godot-counts.txt", getenv(VARIABLE_FOLDER));
    FILE *file = fopen(path, "r");
    if (file) {
        if (fscanf(file, "%lf %lf", &counts.items, &counts.draw_calls) != 2) {
            counts = (peer_counts){0};
        }
        fclose(file);
    }
    return counts;
}

void glXSwapBuffers(void *display, unsigned long drawable)
{
    static peer_counts counts;
    static uint32_t step;
    (void)display;
    (void)drawable;
    if (!getenv(VARIABLE_STEP)) {
        if (!peer_open(find_function, 0)) {
            _exit(EXIT_FAILURE);
        }
    } else {
        counts = step == 2 ? read_counts() : counts;
        peer_stop(&counts);
    }
    // Freeing two million cells would take the engine seconds.
    if (!peer_next(&step)) {
        _exit(EXIT_SUCCESS);
    }
    char text[16];
    snprintf(text, sizeof text, "%u", step);
    setenv(VARIABLE_STEP, text, 1);
    peer_start();
}
