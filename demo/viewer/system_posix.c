#include "viewer/system.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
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

static bool copy_folder(const char *path, char folder[PATH_SIZE])
{
    const bool known = path && *path == '/';
    snprintf(folder, PATH_SIZE, "%.*s%s", PATH_SIZE - 2, known ? path : "/", known && *file_name(path) ? "/" : "");
    return known;
}

bool system_current_folder(char folder[PATH_SIZE])
{
    char path[PATH_SIZE];
    return copy_folder(getcwd(path, sizeof path), folder);
}

bool system_home_folder(char folder[PATH_SIZE])
{
    return copy_folder(getenv("HOME"), folder);
}

size_t system_root_length(const char *path)
{
    return *path == '/';
}

bool system_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool system_make_folder(const char *path)
{
    return mkdir(path, S_IRWXU | S_IRWXG | S_IRWXO) == 0;
}

bool system_list_folder(const char *folder, entry_visitor visit, void *user)
{
    DIR *stream = opendir(folder);
    for (const struct dirent *entry; stream && (entry = readdir(stream));) {
        struct stat status;
        if (entry->d_name[0] != '.' && fstatat(dirfd(stream), entry->d_name, &status, 0) == 0 &&
            (S_ISDIR(status.st_mode) || S_ISREG(status.st_mode))) {
            visit(user, entry->d_name, S_ISDIR(status.st_mode));
        }
    }
    return stream && closedir(stream) == 0;
}

void system_list_drives(entry_visitor visit, void *user)
{
    visit(user, "/", true);
}

file_stamp system_file_stamp(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return (file_stamp){0};
    }
    return (file_stamp){{status.st_mtim.tv_sec, status.st_mtim.tv_nsec}, status.st_size, (int64_t)status.st_ino};
}
