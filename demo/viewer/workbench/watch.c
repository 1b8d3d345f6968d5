#include "viewer/workbench/watch.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "viewer/support.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

// All zero for a missing file.
typedef struct stamp {
    int64_t seconds, nanoseconds, size, inode;
} stamp;

typedef struct watched_file {
    char *path;
    stamp stamp;
} watched_file;

static stamp stamp_of(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return (stamp){0};
    }
    return (stamp){status.st_mtim.tv_sec, status.st_mtim.tv_nsec, status.st_size, (int64_t)status.st_ino};
}

void watch_add(void *user, const char *path)
{
    watch *watch = user;
    for (size_t i = 0; i < watch->count; i++) {
        if (strcmp(watch->files[i].path, path) == 0) {
            return;
        }
    }
    watch->files = grow(watch->files, &watch->capacity, watch->count + 1, sizeof *watch->files);
    watch->files[watch->count++] = (watched_file){copy_text(path), stamp_of(path)};
}

bool watch_poll(watch *watch, const char *path)
{
    bool changed = false;
    for (size_t i = 0; i < watch->count; i++) {
        watched_file *file = &watch->files[i];
        if (!path || strcmp(file->path, path) == 0) {
            stamp now = stamp_of(file->path);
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
