// The file system, on POSIX and on Windows. Paths are UTF-8, and each message starts with one.
#ifndef FORMATS_DISK_H
#define FORMATS_DISK_H

#include "base/hash_map.h"
#include "formats/path.h"

enum { FILE_SIZE_LIMIT = 128 << 20 };

#define TEMPORARY_SUFFIX ".tsuzura.tmp"
#define FILE_SIZE_MESSAGE "%s: the file is larger than the limit of 128 MiB"

// Reads a regular file into a block for memory_release, with a NUL after it.
tsz_status disk_read(owner *owner, const char *path, char **data, size_t *size);

// Replaces a file's content, all at once or not at all.
tsz_status disk_write(owner *owner, const char *path, const char *data, size_t size);
// Does nothing if it cannot.
void disk_remove(const char *path);

// Appends the names in a folder, in any order and each with a NUL after it. A folder that cannot be read has none.
tsz_status disk_list_folder(owner *owner, const char *path, char_array *names);

// The folders that were searched, so that each is listed once. Zeroed, it is empty.
typedef struct folder_lists {
    hash_map places; // in `names`, by a folder and a folded name; the empty name marks a folder as listed
    char_array names;
} folder_lists;

// Where nothing is at `path`, changes it to that of a file which differs only in letter case or in how its accents are
// composed, if there is one.
tsz_status disk_match_case(owner *owner, folder_lists *lists, char path[PATH_LIMIT]);

// The absolute path of something that exists, with every link followed.
bool disk_real_path(const char *path, char found[PATH_LIMIT]);

// The user's home folder as the environment gives it. False if there is none.
bool disk_home_folder(char found[PATH_LIMIT]);

// `path` made absolute, without a look at any link.
tsz_status disk_absolute_path(owner *owner, const char *path, char absolute[PATH_LIMIT]);
// Where a file lies or would lie, once links are followed. False if that is no other place than `path` says.
bool disk_path_through_links(const char *path, char real[PATH_LIMIT]);

#endif
