#include "formats/disk.h"

#include <stdio.h>
#include <windows.h>

#include "base/memory.h"

enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

// A long path must be absolute and start with \\?\, or with \\?\UNC\ in place of a server's two backslashes.
static bool widen(const char *path, wchar_t wide[PATH_LIMIT])
{
    enum { LONGEST_PLAIN = MAX_PATH - 13, PREFIX_ROOM = 8 };
    wchar_t full[PATH_LIMIT - PREFIX_ROOM];
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, *path ? path : ".", -1, wide, PATH_LIMIT)) {
        return false;
    }
    const DWORD length = GetFullPathNameW(wide, COUNT_OF(full), full, NULL);
    if (length > LONGEST_PLAIN && length < COUNT_OF(full) && full[2] != L'?' && full[2] != L'.') {
        const bool on_network = full[1] == L'\\';
        wcscpy(wide, on_network ? L"\\\\?\\UNC" : L"\\\\?\\");
        wcscat(wide, full + on_network);
    }
    return true;
}

// Backup semantics let it open a folder too, which the caller can then name as one.
static HANDLE open_path(const char *path, DWORD access, DWORD creation)
{
    wchar_t wide[PATH_LIMIT];
    return widen(path, wide) ? CreateFileW(wide, access, SHARE_ALL, NULL, creation, FILE_FLAG_BACKUP_SEMANTICS, NULL)
                             : INVALID_HANDLE_VALUE;
}

static tsz_status fail_with_last_error(owner *owner, const char *path, const char *action)
{
    return FAIL(owner, TSZ_IO_ERROR, "%s: cannot %s the file: Windows error %lu", path, action, GetLastError());
}

static tsz_status read_open_file(owner *owner, const char *path, HANDLE file, char **data, size_t *size)
{
    BY_HANDLE_FILE_INFORMATION about;
    if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &about)) {
        return FAIL(owner, TSZ_IO_ERROR, "%s: this is a device or a pipe, not a file", path);
    }
    if (about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) {
        return FAIL(owner, TSZ_IO_ERROR, "%s: this is a folder, not a file", path);
    }
    if (about.nFileSizeHigh != 0 || about.nFileSizeLow > FILE_SIZE_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, FILE_SIZE_MESSAGE, path);
    }
    char *bytes = memory_uninitialized(owner, (size_t)about.nFileSizeLow + 1, 1);
    DWORD length = 0;
    if (!bytes) {
        return TSZ_OUT_OF_MEMORY;
    }
    if (!ReadFile(file, bytes, about.nFileSizeLow, &length, NULL)) {
        tsz_status failure = fail_with_last_error(owner, path, "read");
        memory_release(bytes);
        return failure;
    }
    bytes[length] = '\0';
    *data = bytes;
    *size = length;
    return TSZ_OK;
}

tsz_status disk_read(owner *owner, const char *path, char **data, size_t *size)
{
    HANDLE file = open_path(path, GENERIC_READ, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE) {
        bool missing = GetLastError() == ERROR_FILE_NOT_FOUND || GetLastError() == ERROR_PATH_NOT_FOUND;
        return missing ? FAIL(owner, TSZ_NOT_FOUND, "%s: no such file", path)
                       : fail_with_last_error(owner, path, "read");
    }
    tsz_status status = read_open_file(owner, path, file, data, size);
    CloseHandle(file);
    return status;
}

tsz_status disk_write(owner *owner, const char *path, const char *data, size_t size)
{
    char temporary[PATH_LIMIT + 64];
    wchar_t from[PATH_LIMIT];
    wchar_t to[PATH_LIMIT];
    // The name is always the same, so this takes over what a killed save left. Nobody else may write it meanwhile.
    snprintf(temporary, sizeof temporary, "%s" TEMPORARY_SUFFIX, path);
    HANDLE file = widen(temporary, from) && widen(path, to)
                      ? CreateFileW(from, GENERIC_WRITE, 0, NULL, CREATE_ALWAYS, 0, NULL)
                      : INVALID_HANDLE_VALUE;
    if (file == INVALID_HANDLE_VALUE) {
        return fail_with_last_error(owner, path, "write");
    }
    DWORD put = 0;
    bool written = WriteFile(file, data, (DWORD)size, &put, NULL) && put == size && FlushFileBuffers(file);
    tsz_status status = written ? TSZ_OK : fail_with_last_error(owner, path, "write");
    CloseHandle(file);
    if (written && !MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
        status = fail_with_last_error(owner, path, "write");
    }
    if (status != TSZ_OK) {
        DeleteFileW(from);
    }
    return status;
}

void disk_remove(const char *path)
{
    wchar_t wide[PATH_LIMIT];
    if (widen(path, wide)) {
        DeleteFileW(wide);
    }
}

tsz_status disk_list_folder(owner *owner, const char *path, char_array *names)
{
    char text[PATH_LIMIT + 2];
    wchar_t wide[PATH_LIMIT];
    WIN32_FIND_DATAW entry;
    snprintf(text, sizeof text, "%s/*", *path ? path : ".");
    HANDLE search = widen(text, wide) ? FindFirstFileW(wide, &entry) : INVALID_HANDLE_VALUE;
    if (search == INVALID_HANDLE_VALUE) {
        return TSZ_OK;
    }
    tsz_status status;
    do {
        const int size = WideCharToMultiByte(CP_UTF8, 0, entry.cFileName, -1, text, PATH_LIMIT, NULL, NULL);
        status = ARRAY_APPEND(owner, names, text, (size_t)size);
    } while (status == TSZ_OK && FindNextFileW(search, &entry));
    FindClose(search);
    return status;
}

// Windows ignores letter case by itself.
tsz_status disk_match_case(owner *owner, folder_lists *lists, char path[PATH_LIMIT])
{
    (void)owner, (void)lists, (void)path;
    return TSZ_OK;
}

bool disk_real_path(const char *path, char found[PATH_LIMIT])
{
    wchar_t wide[PATH_LIMIT];
    char narrow[PATH_LIMIT];
    HANDLE file = open_path(path, 0, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE) {
        return false;
    }
    DWORD length = GetFinalPathNameByHandleW(file, wide, PATH_LIMIT, FILE_NAME_NORMALIZED);
    CloseHandle(file);
    if (length < 4 || length >= PATH_LIMIT ||
        !WideCharToMultiByte(CP_UTF8, 0, wide, -1, narrow, PATH_LIMIT, NULL, NULL)) {
        return false;
    }
    // It comes as \\?\C:\folder or as \\?\UNC\server\share.
    bool on_network = strncmp(narrow + 4, "UNC\\", 4) == 0;
    narrow[6] = on_network ? '\\' : narrow[6];
    owner ignored;
    return path_resolve(&ignored, "", narrow + (on_network ? 6 : 4), found) == TSZ_OK;
}

bool disk_home_folder(char found[PATH_LIMIT])
{
    wchar_t wide[PATH_LIMIT];
    DWORD length = GetEnvironmentVariableW(L"USERPROFILE", wide, PATH_LIMIT);
    return length > 0 && length < PATH_LIMIT &&
           WideCharToMultiByte(CP_UTF8, 0, wide, -1, found, PATH_LIMIT, NULL, NULL) != 0;
}
