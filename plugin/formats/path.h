// Paths as text. Nothing here looks at the disk.
#ifndef FORMATS_PATH_H
#define FORMATS_PATH_H

#include "base/owner.h"

enum { PATH_LIMIT = 4096 };

// The length of the "/", "C:/" or "//" that starts an absolute path; 0 for a relative one.
size_t path_root_length(const char *path);

// What follows the last slash of a resolved path.
const char *path_file_name(const char *path);

// Joins `reference` to the folder of the file at `base`, with forward slashes and without "." and "..", but for those
// at the start of a relative path.
tsz_status path_resolve(owner *owner, const char *base, const char *reference, char resolved[PATH_LIMIT]);

// Whether one resolved path lies in the folder at another. "" is the folder that relative paths start from.
bool path_is_inside(const char *path, const char *folder);

// Whether a path or a reference, with either kind of slash, is one that some system takes to a network host: such as
// \\host\share, or a URL. The answer is the same on every system.
bool path_names_host(const char *path);
// Whether both are shared folders, or files in them, on one host.
bool path_same_host(const char *path, const char *other);

// The way from the folder of the file at `base` to `target`. Both are resolved and absolute.
tsz_status path_relative(owner *owner, const char *base, const char *target, char relative[PATH_LIMIT]);

#endif
