// The program's manifest makes UTF-8 its code page, so the calls that take bytes serve, the C library's included.
#include "viewer/system.h"

#include <ctype.h>
#include <direct.h>
#include <stdio.h>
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

// Takes the `length` that a call gave for the path that it wrote.
static bool finish_folder(char folder[PATH_SIZE], DWORD length)
{
    const bool known = length > 0 && length < PATH_SIZE - 1;
    folder[known ? length : 0] = '\0';
    system_tidy_path(folder);
    if (!known || *file_name(folder)) {
        strcat(folder, "/");
    }
    return known;
}

bool system_current_folder(char folder[PATH_SIZE])
{
    return finish_folder(folder, GetCurrentDirectoryA(PATH_SIZE, folder));
}

bool system_home_folder(char folder[PATH_SIZE])
{
    return finish_folder(folder, GetEnvironmentVariableA("USERPROFILE", folder, PATH_SIZE));
}

size_t system_root_length(const char *path)
{
    if (isalpha((unsigned char)path[0]) && path[1] == ':' && path[2] == '/') {
        return strlen("C:/");
    }
    return path[0] != '/' ? 0 : path[1] == '/' ? strlen("//") : 1;
}

bool system_is_folder(const char *path)
{
    const DWORD attributes = GetFileAttributesA(path);
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY);
}

bool system_make_folder(const char *path)
{
    return _mkdir(path) == 0;
}

// The call that gives bytes has no room for a long name in UTF-8.
bool system_list_folder(const char *folder, entry_visitor visit, void *user)
{
    char text[PATH_SIZE + 1];
    WCHAR pattern[PATH_SIZE + 1];
    WIN32_FIND_DATAW entry;
    snprintf(text, sizeof text, "%s*", folder);
    if (!MultiByteToWideChar(CP_UTF8, 0, text, -1, pattern, COUNT_OF(pattern))) {
        return false;
    }
    HANDLE search = FindFirstFileW(pattern, &entry);
    if (search == INVALID_HANDLE_VALUE) {
        return GetLastError() == ERROR_FILE_NOT_FOUND; // An empty drive.
    }
    do {
        if (entry.cFileName[0] != L'.' && !(entry.dwFileAttributes & FILE_ATTRIBUTE_HIDDEN) &&
            WideCharToMultiByte(CP_UTF8, 0, entry.cFileName, -1, text, sizeof text, NULL, NULL)) {
            visit(user, text, entry.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY);
        }
    } while (FindNextFileW(search, &entry));
    return FindClose(search);
}

void system_list_drives(entry_visitor visit, void *user)
{
    const DWORD drives = GetLogicalDrives();
    for (char root[] = "A:/"; root[0] <= 'Z'; root[0]++) {
        if (drives >> (root[0] - 'A') & 1) {
            visit(user, root, true);
        }
    }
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
