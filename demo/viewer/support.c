#include "viewer/support.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *or_exit(void *block)
{
    if (!block) {
        complain("out of memory");
        exit(EXIT_FAILURE);
    }
    return block;
}

void *allocate(size_t count, size_t size)
{
    return or_exit(calloc(count ? count : 1, size));
}

void *grow(void *items, size_t *capacity, size_t count, size_t size)
{
    if (items && count <= *capacity) {
        return items;
    }
    *capacity = count + count / 2 + 1;
    return or_exit(*capacity > SIZE_MAX / size ? NULL : realloc(items, *capacity * size));
}

char *copy_text(const char *text)
{
    size_t size = strlen(text) + 1;
    return memcpy(allocate(size, 1), text, size);
}

bool complain(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("tsuzura-view: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return false;
}

const char *file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}
