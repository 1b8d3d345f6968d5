// How drawing threads share a scene with the thread that edits it.
#ifndef SCENE_SHARING_H
#define SCENE_SHARING_H

#include "scene/scene.h"

// What one reader has seen. Zeroed, it has seen nothing.
typedef struct scene_reader {
    uint64_t epoch;
    uint64_t timed_out_group; // the group for which it has already waited in vain
} scene_reader;

typedef enum reading {
    READING_BEGUN, // the scene is locked, until scene_end_reading
    READING_NOT_NOW,
    READING_DESTROYED,
} reading;

reading scene_begin_reading(tsz_scene *scene, scene_reader *reader);
// Unless `complete`, the next reading gives the same changes again.
void scene_end_reading(tsz_scene *scene, scene_reader *reader, bool complete);
void scene_close_to_readers(tsz_scene *scene);
// For a drawing thread. While a group is open the scene cannot be asked, and any handle but 0 passes.
bool scene_may_have(tsz_scene *scene, tsz_handle handle, uint32_t kind);

// A reference keeps the lock and the memory account alive, also after the host has destroyed the scene.
void scene_retain(tsz_scene *scene);
void scene_release(tsz_scene *scene);

#endif
