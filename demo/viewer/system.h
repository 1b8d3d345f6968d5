// What the viewer asks of the operating system. Paths are UTF-8 with forward slashes on every system.
#ifndef VIEWER_SYSTEM_H
#define VIEWER_SYSTEM_H

#include "viewer/support.h"

// Respells a path that the system gave, such as an argument or a dropped file's.
void system_tidy_path(char *path);

// The folder of the running program, with a slash at its end. False if the system does not tell.
bool system_program_folder(char folder[PATH_SIZE]);

// Each has a slash at its end, too.
bool system_current_folder(char folder[PATH_SIZE]);
bool system_home_folder(char folder[PATH_SIZE]);

// The bytes of "/" or "C:/" at the start of an absolute path, and 0 for a relative one.
size_t system_root_length(const char *path);

bool system_is_folder(const char *path);
// After a failure, errno says why.
bool system_make_folder(const char *path);

typedef void (*entry_visitor)(void *user, const char *name, bool is_folder);
// Visits the files and folders that are not hidden. False if the folder cannot be read.
bool system_list_folder(const char *folder, entry_visitor visit, void *user);
// Visits the roots of the file system by their paths.
void system_list_drives(entry_visitor visit, void *user);

// It changes whenever a file does, and is all zero for a missing file.
typedef struct file_stamp {
    int64_t time[2];
    int64_t size;
    int64_t identity;
} file_stamp;

file_stamp system_file_stamp(const char *path);

#endif
