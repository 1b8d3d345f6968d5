// The one allocator. A block knows its size and its account, and has a count of references, so that a scene can
// hand immutable data (pixels, a mesh, a chunk) to renderers without a copy.
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include "base/owner.h"
#include "base/thread.h"

// An account. Any thread may allocate from it.
typedef struct memory {
    tsz_reallocate_function reallocate;
    void *user;
    uint64_t limit;
    counter used;
} memory;

void memory_init(memory *memory, tsz_reallocate_function reallocate, void *user, uint64_t limit);

// How much one job may add to its owner's account.
typedef struct memory_budget {
    uint64_t bytes;
    uint64_t start;     // what the account held when the job began
    uint64_t promised;  // what the job's results will take later, when they are drawn
    const char *advice; // how to raise it, for the message
    bool refused;       // something has failed for it
} memory_budget;

// Fails with TSZ_OVER_LIMIT if `bytes` more would pass the owner's budget. Every allocation checks this, so call it
// only to refuse long work before it starts, or for memory that a library takes from malloc.
tsz_status memory_check_budget(owner *owner, uint64_t bytes);
// The same, and the bytes stay counted to the end of the job: for memory that is only allocated after it.
tsz_status memory_promise(owner *owner, uint64_t bytes);

// These return null, and set the owner's message, when the allocator or the limit refuses or the size overflows.
// The caller then returns TSZ_OUT_OF_MEMORY. A count of 0 gives a valid block.
void *memory_zeroed(owner *owner, size_t count, size_t size);
void *memory_uninitialized(owner *owner, size_t count, size_t size);
void *memory_duplicate(owner *owner, const void *source, size_t count, size_t size);
// `block` may be null, must have one reference, and stays valid on failure. New bytes are not cleared.
void *memory_resize(owner *owner, void *block, size_t count, size_t size);

// Adds a reference and returns the block. Both accept null, on any thread.
void *memory_retain(const void *block);
// Drops a reference, and frees the block with the last one.
void memory_release(const void *block);
// Whether something else holds a reference, so that the block must be copied before it is written.
bool memory_is_shared(const void *block);

#endif
