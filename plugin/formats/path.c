#include "formats/path.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"

static bool is_slash(char character)
{
    return character == '/' || character == '\\';
}

size_t path_root_length(const char *path)
{
    bool letter = (path[0] | 0x20) >= 'a' && (path[0] | 0x20) <= 'z';
    if (letter && path[1] == ':' && is_slash(path[2])) {
        return 3;
    }
#ifdef _WIN32
    if (is_slash(path[0]) && is_slash(path[1])) {
        return 2;
    }
#endif
    return is_slash(path[0]);
}

const char *path_file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool starts_by_going_up(const char *path)
{
    return strncmp(path, "..", 2) == 0 && (path[2] == '/' || path[2] == '\0');
}

static tsz_status too_long(owner *owner)
{
    return FAIL(owner, TSZ_OVER_LIMIT, "a path is longer than the limit of %d bytes", PATH_LIMIT - 1);
}

static void simplify(const char *path, char *simple)
{
    size_t root = path_root_length(path);
    size_t floor = root; // ".." cannot take away what lies before this
    size_t length = root;
    for (size_t i = 0; i < root; i++) {
        simple[i] = is_slash(path[i]) ? '/' : path[i];
    }
    for (const char *part = path + root; *part;) {
        size_t size = strcspn(part, "/\\");
        bool up = size == 2 && part[0] == '.' && part[1] == '.';
        if (up && length > floor) {
            while (length > floor && simple[--length] != '/') {
            }
        } else if (size > 0 && !(size == 1 && part[0] == '.') && !(up && root > 0)) {
            if (length > root) {
                simple[length++] = '/';
            }
            memcpy(simple + length, part, size);
            length += size;
            floor = up ? length : floor;
        }
        part += size + (part[size] != '\0');
    }
    simple[length] = '\0';
}

tsz_status path_resolve(owner *owner, const char *base, const char *reference, char resolved[PATH_LIMIT])
{
    size_t folder = path_root_length(reference) > 0 ? 0 : strlen(base);
    while (folder > 0 && !is_slash(base[folder - 1])) {
        folder--;
    }
    if (folder + strlen(reference) >= PATH_LIMIT) {
        return too_long(owner);
    }
    char joined[PATH_LIMIT];
    memcpy(joined, base, folder);
    memcpy(joined + folder, reference, strlen(reference) + 1);
    simplify(joined, resolved);
    return TSZ_OK;
}

bool path_is_inside(const char *path, const char *folder)
{
    size_t length = strlen(folder);
    if (length == 0) {
        return path_root_length(path) == 0 && !starts_by_going_up(path);
    }
    if (strncmp(path, folder, length) != 0) {
        return false;
    }
    return folder[length - 1] == '/' || (path[length] == '/' && !starts_by_going_up(path + length + 1));
}

// Compares as Windows compares names: ASCII letters in any case, and either slash.
static bool starts_alike(const char *text, const char *start, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (text_fold(text[i]) != text_fold(start[i]) && !(is_slash(text[i]) && is_slash(start[i]))) {
            return false;
        }
    }
    return true;
}

static bool starts_with(const char *text, const char *start)
{
    return starts_alike(text, start, strlen(start));
}

bool path_names_host(const char *path)
{
    static const char *const starts[] = {"//", "/?\?/", "file:/", "ftp:/", "http:", "https:", "nfs:/", "smb:/"};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        if (starts_with(path, starts[i])) {
            return true;
        }
    }
    return false;
}

// The length of "//host", or 0. Windows' long forms have the host or the drive after a prefix.
static size_t host_length(const char *path)
{
    static const char *const prefixes[] = {"//?/unc/", "//./unc/", "//?/", "//./", "//"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        if (starts_with(path, prefixes[i])) {
            return strlen(prefixes[i]) + strcspn(path + strlen(prefixes[i]), "/\\");
        }
    }
    return 0;
}

bool path_same_host(const char *path, const char *other)
{
    size_t length = host_length(path);
    return length > 0 && length == host_length(other) && starts_alike(path, other, length);
}

tsz_status path_relative(owner *owner, const char *base, const char *target, char relative[PATH_LIMIT])
{
    size_t shared = 0;
    for (size_t i = 0; base[i] && base[i] == target[i]; i++) {
        shared = base[i] == '/' ? i + 1 : shared;
    }
    size_t length = 0;
    for (const char *at = base + shared; shared > 0 && *at && length < PATH_LIMIT - 3; at++) {
        if (*at == '/') {
            memcpy(relative + length, "../", 3);
            length += 3;
        }
    }
    if (length + strlen(target + shared) >= PATH_LIMIT - 3) {
        return too_long(owner);
    }
    memcpy(relative + length, target + shared, strlen(target + shared) + 1);
    return TSZ_OK;
}
