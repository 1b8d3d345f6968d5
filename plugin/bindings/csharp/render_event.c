#include "render_event.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _MSC_VER
#include <intrin.h>
#define EXCHANGE(target, value) _InterlockedExchange(target, value)
#else
#define EXCHANGE(target, value) __atomic_exchange_n(target, value, __ATOMIC_ACQ_REL)
#endif

// The host never says whether an event ran or was dropped, so slots are used in a ring and freed only with the queue.
// An event that waits for a whole round draws a newer view, which is harmless.
enum { SLOT_COUNT = 256, MESSAGE_SIZE = 1024 };

typedef struct slot {
    event_queue *queue;
    tsz_view view;
} slot;

struct event_queue {
    tsz_renderer *renderer;
    volatile long busy; // guards the views and the failure, and is held only for a copy
    tsz_status failure;
    char message[MESSAGE_SIZE];
    char taken_message[MESSAGE_SIZE];
    unsigned next_slot;
    slot slots[SLOT_COUNT];
};

static void lock(event_queue *queue)
{
    while (EXCHANGE(&queue->busy, 1)) {
    }
}

static void unlock(event_queue *queue)
{
    (void)EXCHANGE(&queue->busy, 0);
}

static void use_view(const slot *stored, tsz_status (*call)(tsz_renderer *, const tsz_view *))
{
    event_queue *queue = stored->queue;
    lock(queue);
    tsz_view view = stored->view;
    unlock(queue);

    tsz_status status = call(queue->renderer, &view);
    lock(queue);
    if (status != TSZ_OK && queue->failure == TSZ_OK) {
        queue->failure = status;
        (void)snprintf(queue->message, sizeof queue->message, "%s", tsz_renderer_get_error(queue->renderer));
    }
    unlock(queue);
}

static void EVENT_CALL run_event(int event, void *data)
{
    if (!data) {
        return;
    }
    if (event == EVENT_DRAW || event == EVENT_WARM_UP) {
        use_view(data, event == EVENT_DRAW ? tsz_renderer_draw : tsz_renderer_warm_up);
    } else if (event == EVENT_ABANDON) {
        tsz_renderer_abandon(((event_queue *)data)->renderer);
    } else if (event == EVENT_DESTROY) {
        tsz_renderer_destroy(((event_queue *)data)->renderer);
        free(data);
    }
}

event_function tsz_unity_get_event_function(void)
{
    return run_event;
}

event_queue *tsz_unity_queue_create(tsz_renderer *renderer)
{
    event_queue *queue = calloc(1, sizeof *queue);
    if (!queue) {
        return NULL;
    }
    queue->renderer = renderer;
    for (size_t index = 0; index < SLOT_COUNT; index++) {
        queue->slots[index].queue = queue;
    }
    return queue;
}

void *tsz_unity_queue_store(event_queue *queue, const tsz_view *view)
{
    if (!queue || !view) {
        return NULL;
    }
    lock(queue);
    slot *stored = &queue->slots[queue->next_slot++ % SLOT_COUNT];
    stored->view = *view;
    unlock(queue);
    return stored;
}

tsz_status tsz_unity_queue_take_error(event_queue *queue, const char **message)
{
    if (!queue || !message) {
        return TSZ_BAD_ARGUMENT;
    }
    lock(queue);
    tsz_status failure = queue->failure;
    if (failure != TSZ_OK) {
        memcpy(queue->taken_message, queue->message, sizeof queue->message);
        queue->failure = TSZ_OK;
    }
    unlock(queue);
    *message = failure == TSZ_OK ? "" : queue->taken_message;
    return failure;
}
