// The states that undo and redo step through, each as the text of a scene file.
#ifndef VIEWER_WORKBENCH_HISTORY_H
#define VIEWER_WORKBENCH_HISTORY_H

#include <stddef.h>

typedef struct history_state {
    char *text;
    char *path; // The text's references start from it.
} history_state;

typedef struct history {
    history_state *states;
    size_t count;
    size_t capacity;
    size_t current;
} history;

// Makes a copy of `text` the current state, unless it is that already. What could be redone is dropped, and so are
// the oldest states once there is too much text.
void history_push(history *history, const char *text, const char *path);
// Respells the current state, for a scene file that has moved.
void history_replace(history *history, const char *text, const char *path);
// The state `steps` after the current one, or null.
const history_state *history_peek(const history *history, int steps);
void history_free(history *history);

#endif
