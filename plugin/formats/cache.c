#include "formats/cache.h"

tsz_status format_caches_get(owner *owner, format_caches *caches, uint32_t kind, size_t size, void (*clear)(void *data),
                             void **data)
{
    if (!caches->by_kind[kind].data) {
        caches->by_kind[kind].data = memory_zeroed(owner, 1, size);
        caches->by_kind[kind].clear = clear;
    }
    *data = caches->by_kind[kind].data;
    return *data ? TSZ_OK : TSZ_OUT_OF_MEMORY;
}

void format_caches_free(format_caches *caches)
{
    for (size_t kind = 0; kind < COUNT_OF(caches->by_kind); kind++) {
        if (caches->by_kind[kind].data) {
            caches->by_kind[kind].clear(caches->by_kind[kind].data);
            memory_release(caches->by_kind[kind].data);
        }
    }
    *caches = (format_caches){0};
}
