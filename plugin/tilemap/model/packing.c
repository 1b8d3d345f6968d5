#include "tilemap/model/packing.h"

#include <string.h>

packed_part packed_text(void *whole, size_t member)
{
    const char **text = (const char **)((char *)whole + member);
    *text = *text ? *text : "";
    return (packed_part){member, strlen(*text) + 1};
}

void *pack_parts(owner *owner, const void *whole, size_t size, const packed_part *parts, size_t count)
{
    size_t total = size;
    for (size_t i = 0; i < count; i++) {
        total += parts[i].bytes;
    }
    char *block = memory_uninitialized(owner, 1, total);
    if (!block) {
        return NULL;
    }
    memcpy(block, whole, size);
    char *end = block + size;
    for (size_t i = 0; i < count; i++) {
        const void *source;
        memcpy(&source, block + parts[i].member, sizeof source);
        void *copy = parts[i].bytes ? memcpy(end, source, parts[i].bytes) : NULL;
        memcpy(block + parts[i].member, &copy, sizeof copy);
        end += parts[i].bytes;
    }
    return block;
}
