#include "terrain/model/chunk_table.h"

#include <stdlib.h>

#include "terrain/model/noise.h"

enum { SMALLEST_CAPACITY = 16 };

int chunk_key_compare(const void *a, const void *b)
{
    const chunk_key *first = a;
    const chunk_key *second = b;
    return first->z != second->z ? (first->z > second->z) - (first->z < second->z)
                                 : (first->x > second->x) - (first->x < second->x);
}

static size_t home_of(const chunk_table *table, chunk_key key)
{
    return (size_t)noise_hash((uint64_t)key.z, key.x) & (table->capacity - 1);
}

// The key's slot, or the free one that it would take.
static chunk_slot *search(const chunk_table *table, chunk_key key)
{
    size_t index = home_of(table, key);
    while (table->slots[index].block && !chunk_key_equal(table->slots[index].key, key)) {
        index = (index + 1) & (table->capacity - 1);
    }
    return &table->slots[index];
}

tsz_status chunk_table_reserve(owner *owner, chunk_table *table, size_t count)
{
    if (2 * count <= table->capacity) {
        return TSZ_OK;
    }
    chunk_table grown = {.capacity = SMALLEST_CAPACITY, .count = table->count};
    while (grown.capacity < 2 * count) {
        grown.capacity *= 2;
    }
    grown.slots = memory_zeroed(owner, grown.capacity, sizeof *grown.slots);
    if (!grown.slots) {
        return TSZ_OUT_OF_MEMORY;
    }
    for (size_t i = 0; i < table->capacity; i++) {
        if (table->slots[i].block) {
            *search(&grown, table->slots[i].key) = table->slots[i];
        }
    }
    memory_release(table->slots);
    *table = grown;
    return TSZ_OK;
}

chunk_slot *chunk_table_find(const chunk_table *table, chunk_key key)
{
    chunk_slot *found = table->count > 0 ? search(table, key) : NULL;
    return found && found->block ? found : NULL;
}

chunk_slot *chunk_table_put(chunk_table *table, chunk_key key, const void *block)
{
    chunk_slot *found = search(table, key);
    table->count += !found->block;
    memory_release(found->block);
    found->key = key;
    found->block = block;
    return found;
}

// Later slots of the cluster move back over the gap, so an endless walk leaves no tombstones.
void chunk_table_remove(chunk_table *table, chunk_slot *removed)
{
    size_t mask = table->capacity - 1;
    size_t gap = (size_t)(removed - table->slots);
    memory_release(removed->block);
    for (size_t i = (gap + 1) & mask; table->slots[i].block; i = (i + 1) & mask) {
        if (((i - home_of(table, table->slots[i].key)) & mask) >= ((i - gap) & mask)) {
            table->slots[gap] = table->slots[i];
            gap = i;
        }
    }
    table->slots[gap] = (chunk_slot){0};
    table->count--;
}

void chunk_table_free(chunk_table *table)
{
    for (size_t i = 0; i < table->capacity; i++) {
        memory_release(table->slots[i].block);
    }
    memory_release(table->slots);
    *table = (chunk_table){0};
}

chunk_key *chunk_table_sorted_keys(owner *owner, const chunk_table *table)
{
    chunk_key *keys = memory_uninitialized(owner, table->count, sizeof *keys);
    if (!keys) {
        return NULL;
    }
    size_t found = 0;
    for (size_t i = 0; i < table->capacity; i++) {
        if (table->slots[i].block) {
            keys[found++] = table->slots[i].key;
        }
    }
    qsort(keys, found, sizeof *keys, chunk_key_compare);
    return keys;
}
