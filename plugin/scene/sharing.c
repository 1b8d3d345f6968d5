#include "scene/sharing.h"

// Bounded, so that a game thread which waits for its drawing thread inside a group cannot deadlock.
#define LONGEST_WAIT_SECONDS 0.05

tsz_status tsz_scene_begin_edits(tsz_scene *scene)
{
    if (!scene) {
        return TSZ_BAD_ARGUMENT;
    }
    mutex_lock(&scene->lock);
    if (scene->group_depth == 0) {
        // Readers that waited for the last group go first, or a busy editor would shut them out for good.
        while (scene->waiting_readers > 0) {
            condition_wait(&scene->group_changed, &scene->lock);
        }
        scene->group_number++;
        scene->group_thread = thread_identity();
        scene->epoch_before_group = slots_last_change(&scene->slots);
    }
    scene->group_depth++;
    mutex_unlock(&scene->lock);
    return TSZ_OK;
}

tsz_status tsz_scene_end_edits(tsz_scene *scene)
{
    if (!scene) {
        return TSZ_BAD_ARGUMENT;
    }
    if (scene->group_depth == 0) {
        return FAIL(&scene->owner, TSZ_BAD_ARGUMENT, "no group of edits is open");
    }
    mutex_lock(&scene->lock);
    if (--scene->group_depth == 0) {
        condition_wake_all(&scene->group_changed);
    }
    mutex_unlock(&scene->lock);
    return TSZ_OK;
}

static void wait_for_group(tsz_scene *scene, scene_reader *reader)
{
    double deadline = clock_seconds() + LONGEST_WAIT_SECONDS;
    scene->waiting_readers++;
    for (double left = LONGEST_WAIT_SECONDS; scene->group_depth > 0 && left > 0; left = deadline - clock_seconds()) {
        condition_wait_for(&scene->group_changed, &scene->lock, left);
    }
    scene->waiting_readers--;
    reader->timed_out_group = scene->group_number;
    condition_wake_all(&scene->group_changed);
}

reading scene_begin_reading(tsz_scene *scene, scene_reader *reader)
{
    mutex_lock(&scene->lock);
    if (scene->group_depth > 0 && scene->epoch_before_group > reader->epoch &&
        scene->group_thread != thread_identity() && scene->group_number != reader->timed_out_group) {
        wait_for_group(scene, reader);
    }
    reading result = scene->destroyed ? READING_DESTROYED : scene->group_depth > 0 ? READING_NOT_NOW : READING_BEGUN;
    if (result != READING_BEGUN) {
        mutex_unlock(&scene->lock);
    }
    return result;
}

void scene_end_reading(tsz_scene *scene, scene_reader *reader, bool complete)
{
    if (complete) {
        reader->epoch = scene->slots.epoch++;
    }
    mutex_unlock(&scene->lock);
}

void scene_close_to_readers(tsz_scene *scene)
{
    mutex_lock(&scene->lock);
    scene->destroyed = true;
    scene->group_depth = 0;
    condition_wake_all(&scene->group_changed);
    mutex_unlock(&scene->lock);
}

void scene_retain(tsz_scene *scene)
{
    counter_add(&scene->references, 1);
}

void scene_release(tsz_scene *scene)
{
    if (counter_add(&scene->references, -1) == 0) {
        condition_destroy(&scene->group_changed);
        mutex_destroy(&scene->lock);
        scene->memory.reallocate(scene->memory.user, scene, sizeof *scene, 0);
    }
}

bool scene_may_have(tsz_scene *scene, tsz_handle handle, uint32_t kind)
{
    mutex_lock(&scene->lock);
    bool possible = handle != 0 && !scene->destroyed;
    if (possible && scene->group_depth == 0) {
        const object *found = slots_find(&scene->slots, handle);
        possible = found && object_is(found, kind);
    }
    mutex_unlock(&scene->lock);
    return possible;
}
