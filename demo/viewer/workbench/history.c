#include "viewer/workbench/history.h"

#include <stdlib.h>
#include <string.h>

#include "viewer/support.h"

enum { MAX_BYTES = 256 << 20, MIN_STATES = 2 };

static void drop_oldest(history *history)
{
    size_t bytes = 0;
    size_t kept = 0;
    while (kept < history->count && (bytes <= MAX_BYTES || kept < MIN_STATES)) {
        bytes += strlen(history->texts[history->count - ++kept]);
    }
    size_t dropped = history->count - kept;
    for (size_t i = 0; i < dropped; i++) {
        free(history->texts[i]);
    }
    memmove(history->texts, history->texts + dropped, kept * sizeof *history->texts);
    history->count = kept;
}

void history_push(history *history, const char *text)
{
    const char *current = history_peek(history, 0);
    if (current && strcmp(current, text) == 0) {
        return;
    }
    while (history->count > history->current + 1) {
        free(history->texts[--history->count]);
    }
    history->texts = grow(history->texts, &history->capacity, history->count + 1, sizeof *history->texts);
    history->texts[history->count++] = copy_text(text);
    drop_oldest(history);
    history->current = history->count - 1;
}

const char *history_peek(const history *history, int steps)
{
    size_t index = history->current + (size_t)steps;
    return index < history->count ? history->texts[index] : NULL;
}

void history_free(history *history)
{
    for (size_t i = 0; i < history->count; i++) {
        free(history->texts[i]);
    }
    free(history->texts);
    *history = (struct history){0};
}
