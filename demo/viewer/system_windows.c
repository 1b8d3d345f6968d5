// The program's manifest makes UTF-8 its code page, so the calls that take bytes serve, the C library's included.
#include "viewer/system.h"

#include <string.h>
#include <windows.h>

void system_tidy_path(char *path)
{
    for (char *slash = path; (slash = strchr(slash, '\\'));) {
        *slash = '/';
    }
}

bool system_program_folder(char folder[PATH_SIZE])
{
    memset(folder, 0, PATH_SIZE);
    const bool found = GetModuleFileNameA(NULL, folder, PATH_SIZE - 1) > 0;
    system_tidy_path(folder);
    folder[file_name(folder) - folder] = '\0';
    return found;
}

file_stamp system_file_stamp(const char *path)
{
    WIN32_FILE_ATTRIBUTE_DATA about;
    if (!GetFileAttributesExA(path, GetFileExInfoStandard, &about)) {
        return (file_stamp){0};
    }
    return (file_stamp){{about.ftLastWriteTime.dwHighDateTime, about.ftLastWriteTime.dwLowDateTime},
                        (int64_t)about.nFileSizeHigh << 32 | about.nFileSizeLow,
                        about.ftCreationTime.dwLowDateTime};
}
