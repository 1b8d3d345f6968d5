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

uint32_t next_code_point(const char **text)
{
    const uint8_t *bytes = (const uint8_t *)*text;
    int more = *bytes >= 0xf0 ? 3 : *bytes >= 0xe0 ? 2 : *bytes >= 0xc0 ? 1 : 0;
    uint32_t code_point = *bytes++ & (more ? 0x3f >> more : 0xff);
    for (; more && (*bytes & 0xc0) == 0x80; more--) {
        code_point = code_point << 6 | (*bytes++ & 0x3f);
    }
    *text = (const char *)bytes;
    return code_point < ' ' ? ' ' : code_point;
}

size_t control_length(const char *text)
{
    const unsigned char *at = (const unsigned char *)text;
    if (at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0) {
        return 2;
    }
    return (*at > 0 && *at < ' ') || *at == 0x7F;
}

void replace_controls(char *text, const char *kept)
{
    for (; *text; text++) {
        memset(text, '?', strchr(kept, *text) ? 0 : control_length(text));
    }
}

bool complain(const char *format, ...)
{
    char message[PATH_SIZE + MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    replace_controls(message, "\n");
    fprintf(stderr, "tsuzura-view: %s\n", message);
    return false;
}

const char *file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}
