#include "viewer/workbench/watch.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "viewer/system.h"

typedef struct watched_file {
    char *path;
    file_stamp stamp;
} watched_file;

void watch_add(void *user, const char *path)
{
    watch *watch = user;
    for (size_t i = 0; i < watch->count; i++) {
        if (strcmp(watch->files[i].path, path) == 0) {
            return;
        }
    }
    watch->files = grow(watch->files, &watch->capacity, watch->count + 1, sizeof *watch->files);
    watch->files[watch->count++] = (watched_file){copy_text(path), system_file_stamp(path)};
}

void watch_remove(watch *watch, const char *path)
{
    for (size_t i = 0; i < watch->count; i++) {
        if (strcmp(watch->files[i].path, path) == 0) {
            free(watch->files[i].path);
            watch->files[i] = watch->files[--watch->count];
            return;
        }
    }
}

bool watch_poll(watch *watch, const char *path)
{
    bool changed = false;
    for (size_t i = 0; i < watch->count; i++) {
        watched_file *file = &watch->files[i];
        if (!path || strcmp(file->path, path) == 0) {
            file_stamp now = system_file_stamp(file->path);
            changed |= memcmp(&now, &file->stamp, sizeof now) != 0;
            file->stamp = now;
        }
    }
    return changed;
}

void watch_free(watch *watch)
{
    for (size_t i = 0; i < watch->count; i++) {
        free(watch->files[i].path);
    }
    free(watch->files);
    *watch = (struct watch){0};
}
