#include "terrain/model/chunk_table.h"

#include <stdlib.h>

int chunk_key_compare(const void *a, const void *b)
{
    const chunk_key *first = a;
    const chunk_key *second = b;
    return first->z != second->z ? (first->z > second->z) - (first->z < second->z)
                                 : (first->x > second->x) - (first->x < second->x);
}

tsz_status chunk_table_reserve(owner *owner, chunk_table *table, size_t count)
{
    TRY(ARRAY_RESERVE(owner, &table->slots, count));
    return hash_map_reserve(owner, &table->indices, count);
}

chunk_slot *chunk_table_find(const chunk_table *table, chunk_key key)
{
    const uint32_t *index = hash_map_find(&table->indices, &key, sizeof key);
    return index ? &table->slots.items[*index] : NULL;
}

chunk_slot *chunk_table_put(chunk_table *table, chunk_key key, const void *block)
{
    chunk_slot *found = chunk_table_find(table, key);
    if (!found) {
        hash_map_put(&table->indices, &key, sizeof key, (uint32_t)table->slots.count);
        found = &table->slots.items[table->slots.count++];
        *found = (chunk_slot){.key = key};
    }
    memory_release(found->block);
    found->block = block;
    return found;
}

void chunk_table_remove(chunk_table *table, chunk_slot *removed)
{
    const chunk_slot *last = &table->slots.items[--table->slots.count];
    hash_map_put(&table->indices, &last->key, sizeof last->key, (uint32_t)(removed - table->slots.items));
    hash_map_remove(&table->indices, &removed->key, sizeof removed->key);
    memory_release(removed->block);
    *removed = *last;
}

void chunk_table_free(chunk_table *table)
{
    for (size_t i = 0; i < table->slots.count; i++) {
        memory_release(table->slots.items[i].block);
    }
    ARRAY_FREE(&table->slots);
    hash_map_free(&table->indices);
}

chunk_key *chunk_table_sorted_keys(owner *owner, const chunk_table *table)
{
    chunk_key *keys = memory_uninitialized(owner, table->slots.count, sizeof *keys);
    if (!keys) {
        return NULL;
    }
    for (size_t i = 0; i < table->slots.count; i++) {
        keys[i] = table->slots.items[i].key;
    }
    qsort(keys, table->slots.count, sizeof *keys, chunk_key_compare);
    return keys;
}
