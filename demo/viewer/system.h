// What the viewer asks of the operating system. Paths are UTF-8 with forward slashes on every system.
#ifndef VIEWER_SYSTEM_H
#define VIEWER_SYSTEM_H

#include "viewer/support.h"

// Respells a path that the system gave, such as an argument or a dropped file's.
void system_tidy_path(char *path);

// The folder of the running program, with a slash at its end. False if the system does not tell.
bool system_program_folder(char folder[PATH_SIZE]);

// It changes whenever a file does, and is all zero for a missing file.
typedef struct file_stamp {
    int64_t time[2];
    int64_t size;
    int64_t identity;
} file_stamp;

file_stamp system_file_stamp(const char *path);

#endif
