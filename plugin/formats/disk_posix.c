#include "formats/disk.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "formats/unicode.h"

_Static_assert(PATH_MAX <= PATH_LIMIT, "realpath needs more room");

static tsz_status fail_with_errno(owner *owner, const char *path, const char *action)
{
    int cause = errno;
    char words[128] = "";
    strerror_r(cause, words, sizeof words);
    return FAIL(owner, TSZ_IO_ERROR, "%s: cannot %s the file: %s", path, action, words);
}

static tsz_status check_regular(owner *owner, const char *path, const struct stat *status)
{
    if (S_ISREG(status->st_mode)) {
        return TSZ_OK;
    }
    const char *kind = S_ISDIR(status->st_mode)    ? "a folder"
                       : S_ISFIFO(status->st_mode) ? "a pipe"
                                                   : "a device or socket";
    return FAIL(owner, TSZ_IO_ERROR, "%s: this is %s, not a file", path, kind);
}

static tsz_status read_open_file(owner *owner, const char *path, int file, char **data, size_t *size)
{
    struct stat status;
    if (fstat(file, &status) != 0) {
        return fail_with_errno(owner, path, "read");
    }
    TRY(check_regular(owner, path, &status));
    if (status.st_size > FILE_SIZE_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, FILE_SIZE_MESSAGE, path);
    }
    size_t wanted = (size_t)status.st_size;
    char *bytes = memory_uninitialized(owner, wanted + 1, 1);
    if (!bytes) {
        return TSZ_OUT_OF_MEMORY;
    }
    size_t length = 0;
    for (ssize_t got = 1; length < wanted && got != 0; length += got > 0 ? (size_t)got : 0) {
        got = read(file, bytes + length, wanted - length);
        if (got < 0 && errno != EINTR) {
            tsz_status failure = fail_with_errno(owner, path, "read");
            memory_release(bytes);
            return failure;
        }
    }
    bytes[length] = '\0';
    *data = bytes;
    *size = length;
    return TSZ_OK;
}

// It looks before it opens, since merely opening a device can act on it, and again after, in case of a swap.
tsz_status disk_read(owner *owner, const char *path, char **data, size_t *size)
{
    struct stat status;
    if (stat(*path ? path : ".", &status) != 0) {
        return errno == ENOENT || errno == ENOTDIR ? FAIL(owner, TSZ_NOT_FOUND, "%s: no such file", path)
                                                   : fail_with_errno(owner, path, "read");
    }
    TRY(check_regular(owner, *path ? path : ".", &status));
    int file = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (file < 0) {
        return fail_with_errno(owner, path, "read");
    }
    tsz_status result = read_open_file(owner, path, file, data, size);
    close(file);
    return result;
}

static bool write_all(int file, const char *data, size_t size)
{
    while (size > 0) {
        ssize_t put = write(file, data, size);
        if (put < 0 && errno != EINTR) {
            return false;
        }
        data += put > 0 ? put : 0;
        size -= put > 0 ? (size_t)put : 0;
    }
    return fsync(file) == 0;
}

// The temporary file always has one name, so the next save takes over what a killed one left. A lock keeps two saves
// apart, and the one that waited finds that the file has been renamed.
static int open_temporary(const char *path)
{
    for (;;) {
        struct stat opened;
        struct stat named;
        int file = open(path, O_WRONLY | O_CREAT | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0666);
        if (file < 0 || flock(file, LOCK_EX) != 0 || fstat(file, &opened) != 0 ||
            (lstat(path, &named) == 0 && named.st_ino == opened.st_ino)) {
            return file;
        }
        close(file);
    }
}

// Writes beside the file and renames. The old file's permissions are kept.
tsz_status disk_write(owner *owner, const char *path, const char *data, size_t size)
{
    char temporary[PATH_LIMIT + sizeof TEMPORARY_SUFFIX];
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && access(path, W_OK) != 0) {
        return fail_with_errno(owner, path, "write");
    }
    snprintf(temporary, sizeof temporary, "%s" TEMPORARY_SUFFIX, path);
    int file = open_temporary(temporary);
    if (file < 0) {
        return fail_with_errno(owner, path, "write");
    }
    if (exists) {
        fchmod(file, old.st_mode & 0777);
    }
    tsz_status status = TSZ_OK;
    if (ftruncate(file, 0) != 0 || !write_all(file, data, size) || rename(temporary, path) != 0) {
        status = fail_with_errno(owner, path, "write");
        unlink(temporary);
    }
    close(file);
    return status;
}

void disk_remove(const char *path)
{
    unlink(path);
}

tsz_status disk_list_folder(owner *owner, const char *path, char_array *names)
{
    DIR *folder = opendir(*path ? path : ".");
    tsz_status status = TSZ_OK;
    for (const struct dirent *entry; folder && status == TSZ_OK && (entry = readdir(folder));) {
        status = ARRAY_APPEND(owner, names, entry->d_name, strlen(entry->d_name) + 1);
    }
    if (folder) {
        closedir(folder);
    }
    return status;
}

// Puts a name after the folder at the start of `key`, and returns the length of both.
static size_t make_key(char *key, size_t folder_length, const char *name)
{
    folded_text folded;
    unicode_fold(name, strlen(name), FOLD_CANONICAL, &folded);
    size_t size = folded.size ? folded.size : strlen(name);
    memcpy(key + folder_length, folded.size ? folded.text : name, size);
    return folder_length + size;
}

// Of several matches the least counts, so that the result is always the same.
static tsz_status list_entry(owner *owner, folder_lists *lists, char *key, size_t folder_length, const char *name)
{
    size_t length = make_key(key, folder_length, name);
    const uint32_t *known = hash_map_find(&lists->places, key, length);
    if (known && strcmp(lists->names.items + *known, name) < 0) {
        return TSZ_OK;
    }
    uint32_t place = (uint32_t)lists->names.count;
    TRY(ARRAY_APPEND(owner, &lists->names, name, strlen(name) + 1));
    return hash_map_set(owner, &lists->places, key, length, place);
}

static tsz_status list_folder(owner *owner, folder_lists *lists, char *key, size_t folder_length)
{
    if (hash_map_find(&lists->places, key, folder_length)) {
        return TSZ_OK;
    }
    key[folder_length] = '\0';
    DIR *folder = opendir(folder_length ? key : ".");
    tsz_status status = hash_map_set(owner, &lists->places, key, folder_length, 0);
    for (const struct dirent *entry; folder && status == TSZ_OK && (entry = readdir(folder));) {
        status = list_entry(owner, lists, key, folder_length, entry->d_name);
    }
    if (folder) {
        closedir(folder);
    }
    return status;
}

tsz_status disk_match_case(owner *owner, folder_lists *lists, char path[PATH_LIMIT])
{
    if (access(path, F_OK) == 0) {
        return TSZ_OK;
    }
    // A name's other spelling may have another length.
    char matched[PATH_LIMIT] = "/";
    char key[2 * PATH_LIMIT];
    size_t length = path[0] == '/';
    for (const char *part = path + length; *part;) {
        const size_t folder = length;
        size_t size = strcspn(part, "/");
        if (folder + size + 1 >= PATH_LIMIT) {
            return TSZ_OK;
        }
        memcpy(matched + folder, part, size);
        matched[folder + size] = '\0';
        part += size + (part[size] == '/');
        if (access(matched, F_OK) != 0) {
            memcpy(key, matched, folder);
            TRY(list_folder(owner, lists, key, folder));
            const uint32_t *place = hash_map_find(&lists->places, key, make_key(key, folder, matched + folder));
            size = place ? strlen(lists->names.items + *place) : 0;
            if (!place || folder + size + 1 >= PATH_LIMIT) {
                return TSZ_OK;
            }
            memcpy(matched + folder, lists->names.items + *place, size);
        }
        length = folder + size;
        matched[length++] = *part ? '/' : '\0';
    }
    memcpy(path, matched, length);
    return TSZ_OK;
}

bool disk_real_path(const char *path, char found[PATH_LIMIT])
{
    return realpath(*path ? path : ".", found) != NULL;
}

bool disk_home_folder(char found[PATH_LIMIT])
{
    const char *home = getenv("HOME");
    return home && *home && snprintf(found, PATH_LIMIT, "%s", home) < PATH_LIMIT;
}
