#include "formats/disk.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"

_Static_assert(PATH_MAX <= PATH_LIMIT, "realpath needs more room");

static tsz_status fail_with_errno(owner *owner, const char *path, const char *action)
{
    int cause = errno;
    char words[128] = "";
    strerror_r(cause, words, sizeof words);
    return FAIL(owner, TSZ_IO_ERROR, "%s: cannot %s the file: %s", path, action, words);
}

static tsz_status check_plain(owner *owner, const char *path, const struct stat *status)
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
    TRY(check_plain(owner, path, &status));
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
    TRY(check_plain(owner, *path ? path : ".", &status));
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

// Writes beside the file and renames. A link is followed, and the old file's permissions are kept.
tsz_status disk_write(owner *owner, const char *path, const char *data, size_t size)
{
    char followed[PATH_LIMIT];
    char temporary[PATH_LIMIT + 64];
    struct stat old;
    bool exists = disk_true_path(path, followed) && stat(followed, &old) == 0;
    if (exists && access(followed, W_OK) != 0) {
        return fail_with_errno(owner, path, "write");
    }
    const char *target = exists ? followed : path;
    snprintf(temporary, sizeof temporary, "%s.%lx-%llx.tmp", target, (unsigned long)getpid(),
             (unsigned long long)(clock_seconds() * 1e6));
    int file = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0) {
        return fail_with_errno(owner, path, "write");
    }
    if (exists) {
        fchmod(file, old.st_mode & 0777);
    }
    tsz_status status = write_all(file, data, size) ? TSZ_OK : fail_with_errno(owner, path, "write");
    if ((close(file) != 0 || status != TSZ_OK || rename(temporary, target) != 0)) {
        status = status != TSZ_OK ? status : fail_with_errno(owner, path, "write");
        unlink(temporary);
    }
    return status;
}

// `name` is the last part of `path`. Of several matches it takes the least, so that the result is always the same.
static bool match_last_part(char *path, char *name)
{
    if (access(path, F_OK) == 0) {
        return true;
    }
    char first = *name;
    *name = '\0';
    DIR *folder = opendir(name == path ? "." : path);
    *name = first;
    bool found = false;
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        if (text_equal_any_case(entry->d_name, name) && (!found || strcmp(entry->d_name, name) < 0)) {
            memcpy(name, entry->d_name, strlen(name));
            found = true;
        }
    }
    if (folder) {
        closedir(folder);
    }
    return found;
}

void disk_match_case(char path[PATH_LIMIT])
{
    if (access(path, F_OK) == 0) {
        return;
    }
    char matched[PATH_LIMIT];
    size_t length = strlen(path);
    memcpy(matched, path, length + 1);
    for (size_t start = path[0] == '/'; start < length;) {
        size_t end = start + strcspn(path + start, "/");
        matched[end] = '\0';
        if (!match_last_part(matched, matched + start)) {
            return;
        }
        matched[end] = path[end];
        start = end + 1;
    }
    memcpy(path, matched, length);
}

bool disk_true_path(const char *path, char found[PATH_LIMIT])
{
    return realpath(*path ? path : ".", found) != NULL;
}
