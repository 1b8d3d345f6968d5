// What one system works out once for a whole load or save, since many of its items may need it.
#ifndef FORMATS_CACHE_H
#define FORMATS_CACHE_H

#include "base/memory.h"

// Zeroed, it is empty.
typedef struct format_caches {
    struct {
        void *data;
        void (*clear)(void *data);
    } by_kind[TSZ_KIND_IMAGE];
} format_caches;

// The cache of a kind of item: `size` bytes, zeroed at first. `clear` frees what it holds, at the end.
tsz_status format_caches_get(owner *owner, format_caches *caches, uint32_t kind, size_t size, void (*clear)(void *data),
                             void **data);
void format_caches_free(format_caches *caches);

#endif
