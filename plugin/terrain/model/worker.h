// A queue of chunks to make, and the thread that works through it. Every function is for the scene's thread, which
// may also make chunks from the queue itself.
#ifndef TERRAIN_MODEL_WORKER_H
#define TERRAIN_MODEL_WORKER_H

#include "terrain/model/chunk.h"

typedef struct chunk_request {
    chunk_key key;
    double distance; // from the nearest player
    uint32_t tier;
    bool is_loaded; // only its light is out of date
} chunk_request;

typedef ARRAY(chunk_request) chunk_request_array;

typedef struct chunk_worker {
    const height_field *field; // it may change only after worker_halt
    memory *memory;
    thread thread;
    bool running;

    mutex lock; // for the rest
    condition changed;
    chunk_request_array queue;
    size_t next;
    terrain_chunk *first_finished;
    terrain_chunk *last_finished;
    chunk_request making; // while `busy`
    bool busy;
    bool quitting;
    bool failed;
    bool lost;
    uint64_t queue_number; // rises when the queue is dropped or replaced
} chunk_worker;

// What the worker had to hand over.
typedef struct worker_report {
    terrain_chunk *finished; // a list, oldest first; the references are the caller's
    size_t unfinished_count;
    chunk_request making;
    bool busy;
    bool failed; // memory ran out, and the queue was dropped
    bool lost;   // memory ran out for a chunk of an earlier queue, which the present one may count on
} worker_report;

void worker_init(chunk_worker *worker, const height_field *field, memory *memory);
void worker_destroy(chunk_worker *worker);

// Starts the thread, or ends and joins it. `running` stays false if the system refuses a thread.
void worker_set_running(chunk_worker *worker, bool running);
// Exchanges the queue for `requests`.
void worker_swap_queue(chunk_worker *worker, chunk_request_array *requests);
// With `drop_queue`, nothing more is begun after the chunk that the report names.
worker_report worker_collect(chunk_worker *worker, bool drop_queue);
// Drops the queue, and waits for the chunk in hand. The finished chunks are still to be collected.
void worker_halt(chunk_worker *worker);
// Drops those of a halted worker's finished chunks for which `keep` gives false.
void worker_filter_finished(chunk_worker *worker, bool (*keep)(terrain_chunk *chunk, const void *argument),
                            const void *argument);
// Makes the next chunk on the calling thread. False if the queue is empty.
bool worker_help(chunk_worker *worker);
// Waits until the thread has no chunk in hand, for `seconds` at most.
void worker_wait(chunk_worker *worker, double seconds);

void chunk_list_release(terrain_chunk *first);

#endif
