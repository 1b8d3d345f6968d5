// Reference-counted blocks of memory by chunk. Zeroed, a table is empty.
#ifndef TERRAIN_MODEL_CHUNK_TABLE_H
#define TERRAIN_MODEL_CHUNK_TABLE_H

#include "base/hash_map.h"

typedef struct chunk_key {
    int64_t x;
    int64_t z;
} chunk_key;

typedef struct chunk_slot {
    chunk_key key;
    const void *block; // the table holds a reference to it
    uint32_t number;   // this and the rest are the user's
    bool announced;
    bool dirty;
} chunk_slot;

typedef struct chunk_table {
    ARRAY(chunk_slot) slots;
    hash_map indices; // into `slots`, by key
} chunk_table;

static inline bool chunk_key_equal(chunk_key a, chunk_key b)
{
    return a.x == b.x && a.z == b.z;
}

// Orders keys by z and then by x, for qsort.
int chunk_key_compare(const void *a, const void *b);

// Makes room for `count` blocks in all. Slots move when it grows, and when one is removed.
tsz_status chunk_table_reserve(owner *owner, chunk_table *table, size_t count);
chunk_slot *chunk_table_find(const chunk_table *table, chunk_key key);
// Takes over a reference, and drops that to the block which the key had. A new key needs reserved room.
chunk_slot *chunk_table_put(chunk_table *table, chunk_key key, const void *block);
// The last block moves into the slot, so a loop that removes goes backward.
void chunk_table_remove(chunk_table *table, chunk_slot *removed);
void chunk_table_free(chunk_table *table);
// All keys in order, for memory_release; null when memory runs out.
chunk_key *chunk_table_sorted_keys(owner *owner, const chunk_table *table);

#endif
