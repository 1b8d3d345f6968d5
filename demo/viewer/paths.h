// Paths and the contents of folders. A folder's path is absolute, and has a slash at its end.
#ifndef VIEWER_PATHS_H
#define VIEWER_PATHS_H

#include "viewer/support.h"

// Follows `relative`, which may also be absolute, from a folder, and works out "." and "..". The result ends with a
// slash only if it is a root. It may overwrite either argument. False if it is too long.
bool path_join(const char *folder, const char *relative, char path[PATH_SIZE]);
// The same, for a `relative` that is a folder.
bool folder_join(const char *folder, const char *relative, char joined[PATH_SIZE]);
// The folder that holds a file. A relative path starts from the current folder.
void folder_of(const char *path, char folder[PATH_SIZE]);

// A file, or with a slash at its end a folder, among the scenes and the art that come with the program.
void shipped_path(const char *relative, char path[PATH_SIZE]);

// A file's name without its folder and its ending.
void file_stem(const char *path, char *stem, size_t size);
// Whether a name ends, in any case, with one of several endings that have spaces between them.
bool has_ending(const char *name, const char *endings);

typedef struct folder_entry {
    char *name;
    bool is_folder;
} folder_entry;

typedef struct listing {
    folder_entry *entries;
    size_t count;
    size_t capacity;
} listing;

// Lists the folders, and then the files that have one of the `endings`, or all for null. Each part is in the order of
// the alphabet. False if the folder cannot be read.
bool listing_read(listing *listing, const char *folder, const char *endings);
void listing_read_drives(listing *listing);
void listing_free(listing *listing);

#endif
