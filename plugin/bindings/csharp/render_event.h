// Drives a renderer through events of the form that Unity's CommandBuffer.IssuePluginEventAndData queues for its
// render thread. It is native because a managed callback there keeps the editor from reloading scripts.
// QueuedRenderer.cs is its only caller.
#ifndef CSHARP_RENDER_EVENT_H
#define CSHARP_RENDER_EVENT_H

#include "tsuzura.h"

#ifdef _WIN32
#define EVENT_API __declspec(dllexport)
#define EVENT_CALL __stdcall
#else
#define EVENT_API TSZ_API
#define EVENT_CALL
#endif

enum {
    EVENT_DRAW = 1,    // its data comes from tsz_unity_queue_store
    EVENT_ABANDON = 2, // its data is the queue, as is that of the next
    EVENT_DESTROY = 3,
    EVENT_WARM_UP = 4, // its data is that of a draw
};

typedef struct event_queue event_queue;
typedef void(EVENT_CALL *event_function)(int event, void *data);

EVENT_API event_function tsz_unity_get_event_function(void);

// Takes over a renderer, until EVENT_DESTROY. Null means that memory ran out.
EVENT_API event_queue *tsz_unity_queue_create(tsz_renderer *renderer);

// Keeps a copy of a view, and gives the data of the event that draws it. The event may run any number of times.
EVENT_API void *tsz_unity_queue_store(event_queue *queue, const tsz_view *view);

// Gives the first failure since the last call, or TSZ_OK. The message lasts until the next call.
EVENT_API tsz_status tsz_unity_queue_take_error(event_queue *queue, const char **message);

#endif
