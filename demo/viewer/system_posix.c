#include "viewer/system.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

void system_tidy_path(char *path) // NOLINT(readability-non-const-parameter)
{
    (void)path;
}

bool system_program_folder(char folder[PATH_SIZE])
{
    memset(folder, 0, PATH_SIZE);
    const bool found = readlink("/proc/self/exe", folder, PATH_SIZE - 1) > 0;
    folder[file_name(folder) - folder] = '\0';
    return found;
}

file_stamp system_file_stamp(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return (file_stamp){0};
    }
    return (file_stamp){{status.st_mtim.tv_sec, status.st_mtim.tv_nsec}, status.st_size, (int64_t)status.st_ino};
}
