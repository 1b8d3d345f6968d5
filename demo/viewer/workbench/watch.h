// Notices when files change. It polls their names, so it sees a save by renaming, and a missing file that appears.
#ifndef VIEWER_WORKBENCH_WATCH_H
#define VIEWER_WORKBENCH_WATCH_H

#include <stdbool.h>
#include <stddef.h>

typedef struct watch {
    struct watched_file *files;
    size_t count;
    size_t capacity;
} watch;

// Remembers a file as it is now. This is a tsz_notify_function, and `user` is the watch.
void watch_add(void *user, const char *path);
void watch_remove(watch *watch, const char *path);
// Whether a file changed since it was added or last polled. Null asks about all of them.
bool watch_poll(watch *watch, const char *path);
void watch_free(watch *watch);

#endif
