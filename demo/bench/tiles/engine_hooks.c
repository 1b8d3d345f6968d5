// With peer.c, a library that LÖVE's script loads and that is preloaded into Godot 3. To Godot 4 it is an
// extension.
//
// A Godot script cannot time the engine's drawing, so a step runs from the end of one frame to that of the next.
// The script reads the step from the environment, and passes its counts through a file, as it can set no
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
    return dlsym(dlopen("libGL.so.1", RTLD_LAZY), name);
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

static void end_frame(void)
{
    static peer_counts counts;
    static uint32_t step;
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

// Godot 3's frame ends here.
void glXSwapBuffers(void *display, unsigned long drawable)
{
    (void)display;
    (void)drawable;
    end_frame();
}

typedef void (*any_function)(void);

typedef struct extension_levels {
    int minimum;
    void *user;
    void (*initialize)(void *user, int level);
    void (*deinitialize)(void *user, int level);
} extension_levels;

static void ignore_level(void *user, int level)
{
    (void)user;
    (void)level;
}

// Godot 4 finds the swap by itself. So its script draws without one, and the engine calls us after each frame.
bool bench_godot4_init(any_function (*load)(const char *name), void *library, extension_levels *levels);
bool bench_godot4_init(any_function (*load)(const char *name), void *library, extension_levels *levels)
{
    const any_function start_stop_and_frame[] = {NULL, NULL, end_frame};
    ((void (*)(void *, const any_function *))load("register_main_loop_callbacks"))(library, start_stop_and_frame);
    *levels = (extension_levels){.initialize = ignore_level, .deinitialize = ignore_level};
    return true;
}
