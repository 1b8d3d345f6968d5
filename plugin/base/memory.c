#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

typedef struct header {
    counter references;
    memory *memory;
    size_t bytes;                                         // with the header
    char padding[24 - sizeof(memory *) - sizeof(size_t)]; // to keep the allocator's alignment
} header;

static void *reallocate_with_libc(void *user, void *block, size_t old_size, size_t new_size)
{
    (void)user;
    (void)old_size;
    if (new_size == 0) {
        free(block);
        return NULL;
    }
    return realloc(block, new_size);
}

void memory_init(memory *memory, tsz_reallocate_function reallocate, void *user, uint64_t limit)
{
    *memory = (struct memory){reallocate ? reallocate : reallocate_with_libc, user, limit, {0}};
}

tsz_status memory_check_budget(owner *owner, uint64_t bytes)
{
    memory_budget *budget = owner->budget;
    if (!budget) {
        return TSZ_OK;
    }
    uint64_t used = (uint64_t)counter_read(&owner->memory->used);
    uint64_t taken = (used > budget->start ? used - budget->start : 0) + budget->promised;
    if (taken <= budget->bytes && bytes <= budget->bytes - taken) {
        return TSZ_OK;
    }
    budget->refused = true;
    // A limit is told in the largest unit that it is a whole number of.
    const int shift = budget->bytes % (1 << 20) == 0 ? 20 : budget->bytes % (1 << 10) == 0 ? 10 : 0;
    const char *unit = shift == 20 ? "MiB" : shift == 10 ? "KiB" : "bytes";
    const uint64_t needed = bytes > UINT64_MAX - taken ? UINT64_MAX : taken + bytes;
    return FAIL(owner, TSZ_OVER_LIMIT, "at least %llu %s are needed, which is over the memory limit of %llu %s%s",
                (unsigned long long)((needed - 1) >> shift) + 1, unit, (unsigned long long)budget->bytes >> shift, unit,
                budget->advice);
}

tsz_status memory_promise(owner *owner, uint64_t bytes)
{
    TRY(memory_check_budget(owner, bytes));
    if (owner->budget) {
        owner->budget->promised += bytes;
    }
    return TSZ_OK;
}

static header *header_of(const void *block)
{
    return (header *)block - 1;
}

void *memory_resize(owner *owner, void *block, size_t count, size_t size)
{
    const size_t most = PTRDIFF_MAX / 2;
    if (size != 0 && count > most / size) {
        owner_say(owner, "out of memory: %zu blocks of %zu bytes cannot exist", count, size);
        return NULL;
    }
    header *old = block ? header_of(block) : NULL;
    memory *account = old ? old->memory : owner->memory;
    size_t old_bytes = old ? old->bytes : 0;
    size_t bytes = sizeof(header) + count * size;
    int64_t growth = (int64_t)bytes - (int64_t)old_bytes;
    if (growth > 0 && memory_check_budget(owner, (uint64_t)growth) != TSZ_OK) {
        return NULL;
    }

    uint64_t used = (uint64_t)counter_add(&account->used, growth);
    bool over_limit = growth > 0 && account->limit != 0 && used > account->limit;
    header *resized = over_limit ? NULL : account->reallocate(account->user, old, old_bytes, bytes);
    if (!resized) {
        counter_add(&account->used, -growth);
        if (over_limit) {
            owner_say(owner, "out of memory: %zu more bytes would pass the memory limit of %llu", bytes - old_bytes,
                      (unsigned long long)account->limit);
        } else {
            owner_say(owner, "out of memory: the allocator refused %zu bytes", bytes);
        }
        return NULL;
    }
    resized->references.value = 1;
    resized->memory = account;
    resized->bytes = bytes;
    return resized + 1;
}

void *memory_uninitialized(owner *owner, size_t count, size_t size)
{
    return memory_resize(owner, NULL, count, size);
}

void *memory_zeroed(owner *owner, size_t count, size_t size)
{
    void *block = memory_uninitialized(owner, count, size);
    return block ? memset(block, 0, count * size) : NULL;
}

void *memory_duplicate(owner *owner, const void *source, size_t count, size_t size)
{
    void *block = memory_uninitialized(owner, count, size);
    if (block && count != 0) {
        memcpy(block, source, count * size);
    }
    return block;
}

void *memory_retain(const void *block)
{
    if (block) {
        counter_add(&header_of(block)->references, 1);
    }
    return (void *)block;
}

void memory_release(const void *block)
{
    if (!block || counter_add(&header_of(block)->references, -1) != 0) {
        return;
    }
    header *freed = header_of(block);
    memory *account = freed->memory;
    counter_add(&account->used, -(int64_t)freed->bytes);
    account->reallocate(account->user, freed, freed->bytes, 0);
}

bool memory_is_shared(const void *block)
{
    return block && counter_read(&header_of(block)->references) > 1;
}
