#include "terrain/model/worker.h"

void worker_init(chunk_worker *worker, const height_field *field, memory *memory)
{
    *worker = (chunk_worker){.field = field, .memory = memory};
    mutex_init(&worker->lock);
    condition_init(&worker->changed);
}

void chunk_list_release(terrain_chunk *first)
{
    while (first) {
        terrain_chunk *next = first->next;
        memory_release(first);
        first = next;
    }
}

void worker_destroy(chunk_worker *worker)
{
    worker_set_running(worker, false);
    chunk_list_release(worker->first_finished);
    ARRAY_FREE(&worker->queue);
    condition_destroy(&worker->changed);
    mutex_destroy(&worker->lock);
}

// Called with the lock, which it gives up while it works.
static void make_next(chunk_worker *worker)
{
    chunk_request request = worker->queue.items[worker->next++];
    uint64_t queue_number = worker->queue_number;
    mutex_unlock(&worker->lock);
    owner maker = {.memory = worker->memory};
    terrain_chunk *chunk = NULL;
    tsz_status status = chunk_make(&maker, worker->field, request.tier, request.key, &chunk);
    mutex_lock(&worker->lock);

    if (status != TSZ_OK && queue_number != worker->queue_number) {
        worker->lost = true;
        return;
    }
    if (status != TSZ_OK) {
        worker->failed = true;
        worker->queue_number++;
        worker->next = worker->queue.count;
        return;
    }
    *(worker->last_finished ? &worker->last_finished->next : &worker->first_finished) = chunk;
    worker->last_finished = chunk;
}

static void work(void *argument)
{
    chunk_worker *worker = argument;
    mutex_lock(&worker->lock);
    while (!worker->quitting) {
        if (worker->next == worker->queue.count) {
            condition_wait(&worker->changed, &worker->lock);
            continue;
        }
        worker->making = worker->queue.items[worker->next];
        worker->busy = true;
        make_next(worker);
        worker->busy = false;
        condition_wake_all(&worker->changed);
    }
    mutex_unlock(&worker->lock);
}

void worker_set_running(chunk_worker *worker, bool running)
{
    if (running && !worker->running) {
        worker->quitting = false;
        worker->running = thread_start(&worker->thread, work, worker);
    } else if (!running && worker->running) {
        mutex_lock(&worker->lock);
        worker->quitting = true;
        condition_wake_all(&worker->changed);
        mutex_unlock(&worker->lock);
        thread_join(&worker->thread);
        worker->running = false;
    }
}

void worker_swap_queue(chunk_worker *worker, chunk_request_array *requests)
{
    mutex_lock(&worker->lock);
    chunk_request_array before = worker->queue;
    worker->queue = *requests;
    worker->next = 0;
    worker->queue_number++;
    *requests = before;
    mutex_unlock(&worker->lock);
    condition_wake_all(&worker->changed);
}

worker_report worker_collect(chunk_worker *worker, bool drop_queue)
{
    mutex_lock(&worker->lock);
    if (drop_queue) {
        worker->queue_number++;
        worker->next = worker->queue.count;
    }
    worker_report report = {
        .finished = worker->first_finished,
        .unfinished_count = worker->queue.count - worker->next + worker->busy,
        .making = worker->making,
        .busy = worker->busy,
        .failed = worker->failed,
        .lost = worker->lost,
    };
    worker->first_finished = worker->last_finished = NULL;
    worker->failed = worker->lost = false;
    mutex_unlock(&worker->lock);
    return report;
}

void worker_halt(chunk_worker *worker)
{
    mutex_lock(&worker->lock);
    worker->next = worker->queue.count;
    while (worker->busy) {
        condition_wait(&worker->changed, &worker->lock);
    }
    mutex_unlock(&worker->lock);
}

void worker_filter_finished(chunk_worker *worker, bool (*keep)(terrain_chunk *chunk, const void *argument),
                            const void *argument)
{
    mutex_lock(&worker->lock);
    worker->last_finished = NULL;
    for (terrain_chunk **link = &worker->first_finished; *link;) {
        terrain_chunk *chunk = *link;
        if (keep(chunk, argument)) {
            worker->last_finished = chunk;
            link = &chunk->next;
        } else {
            *link = chunk->next;
            memory_release(chunk);
        }
    }
    mutex_unlock(&worker->lock);
}

bool worker_help(chunk_worker *worker)
{
    mutex_lock(&worker->lock);
    bool any = worker->next < worker->queue.count;
    if (any) {
        make_next(worker);
    }
    mutex_unlock(&worker->lock);
    return any;
}

void worker_wait(chunk_worker *worker, double seconds)
{
    mutex_lock(&worker->lock);
    if (worker->busy) {
        condition_wait_for(&worker->changed, &worker->lock, seconds);
    }
    mutex_unlock(&worker->lock);
}
