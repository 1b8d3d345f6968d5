#include "viewer/workbench/history.h"

#include <stdlib.h>
#include <string.h>

#include "viewer/support.h"

enum { MAX_BYTES = 256 << 20, MIN_STATES = 2 };

static void free_state(history_state *state)
{
    free(state->text);
    free(state->path);
}

static void drop_oldest(history *history)
{
    size_t bytes = 0;
    size_t kept = 0;
    while (kept < history->count && (bytes <= MAX_BYTES || kept < MIN_STATES)) {
        bytes += strlen(history->states[history->count - ++kept].text);
    }
    size_t dropped = history->count - kept;
    for (size_t i = 0; i < dropped; i++) {
        free_state(&history->states[i]);
    }
    memmove(history->states, history->states + dropped, kept * sizeof *history->states);
    history->count = kept;
}

void history_push(history *history, const char *text, const char *path)
{
    if (history->current < history->count && strcmp(history->states[history->current].text, text) == 0 &&
        strcmp(history->states[history->current].path, path) == 0) {
        return;
    }
    while (history->count > history->current + 1) {
        free_state(&history->states[--history->count]);
    }
    history->states = grow(history->states, &history->capacity, history->count + 1, sizeof *history->states);
    history->states[history->count++] = (history_state){copy_text(text), copy_text(path)};
    drop_oldest(history);
    history->current = history->count - 1;
}

void history_replace(history *history, const char *text, const char *path)
{
    if (history->current < history->count) {
        free_state(&history->states[history->current]);
        history->states[history->current] = (history_state){copy_text(text), copy_text(path)};
    }
}

const history_state *history_peek(const history *history, int steps)
{
    size_t index = history->current + (size_t)steps;
    return index < history->count ? &history->states[index] : NULL;
}

void history_free(history *history)
{
    for (size_t i = 0; i < history->count; i++) {
        free_state(&history->states[i]);
    }
    free(history->states);
    *history = (struct history){0};
}
