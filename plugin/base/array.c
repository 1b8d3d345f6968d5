#include "base/array.h"

#include <string.h>

enum { SMALLEST_CAPACITY = 4 };

// The pointer's own type is unknown here, so it is read and written as bytes.
static char *read_pointer(const void *items)
{
    char *pointer;
    memcpy(&pointer, items, sizeof pointer);
    return pointer;
}

tsz_status array_grow(owner *owner, void *items, size_t *capacity, size_t wanted, size_t size)
{
    if (wanted <= *capacity) {
        return TSZ_OK;
    }
    size_t roomy = *capacity + *capacity / 2 + SMALLEST_CAPACITY;
    size_t chosen = wanted > roomy ? wanted : roomy;
    void *grown = memory_resize(owner, read_pointer(items), chosen, size);
    if (!grown) {
        return TSZ_OUT_OF_MEMORY;
    }
    memcpy(items, &grown, sizeof grown);
    *capacity = chosen;
    return TSZ_OK;
}

tsz_status array_resize(owner *owner, void *items, size_t *count, size_t *capacity, size_t wanted, size_t size)
{
    TRY(array_grow(owner, items, capacity, wanted, size));
    if (wanted > *count) {
        memset(read_pointer(items) + *count * size, 0, (wanted - *count) * size);
    }
    *count = wanted;
    return TSZ_OK;
}

tsz_status array_append(owner *owner, void *items, size_t *count, size_t *capacity, const void *source, size_t added,
                        size_t size)
{
    if (added == 0) {
        return TSZ_OK;
    }
    TRY(array_grow(owner, items, capacity, added > SIZE_MAX - *count ? SIZE_MAX : *count + added, size));
    memcpy(read_pointer(items) + *count * size, source, added * size);
    *count += added;
    return TSZ_OK;
}

tsz_status array_give(owner *owner, const void *items, size_t total, size_t size, void *out, uint32_t capacity,
                      uint32_t *count)
{
    TRY(REQUIRE(owner, count));
    if (!out && capacity != 0) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "the array is null, but its capacity is %u", capacity);
    }
    if (total > UINT32_MAX) {
        return FAIL(owner, TSZ_OVER_LIMIT, "the list has more than the limit of %u elements", UINT32_MAX);
    }
    size_t given = total < capacity ? total : capacity;
    if (given != 0) {
        memcpy(out, items, given * size);
    }
    *count = (uint32_t)total;
    return TSZ_OK;
}
