// The processes that the harness starts. None of them outlives it.
#ifndef BENCH_PROCESS_H
#define BENCH_PROCESS_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

typedef struct process {
    pid_t id;    // 0 when there is none.
    int channel; // Our end of the socket that it has as CHANNEL_DESCRIPTOR.
} process;

typedef struct variable {
    const char *name;  // Null ends a list.
    const char *value; // Null removes it.
} variable;

// `words[0]` is a path. All that the process prints goes to the file `log`.
bool process_start(process *child, char *const *words, const variable *environment, const char *log);

// Waits for a message and returns its size, or 0 if the process has ended or hangs, or the user has interrupted.
size_t process_receive(const process *child, void *message, size_t capacity);

// Ends the process if it is still there.
void process_end(process *child);

// Lets Ctrl-C and its like end waiting, and not the program, so that the temporary folder can be removed.
void catch_interruptions(void);
bool was_interrupted(void);

// The name of an X display of our own, which starts at the first call; null if Xvfb cannot be started.
const char *virtual_display(void);
void virtual_display_end(void);

#endif
