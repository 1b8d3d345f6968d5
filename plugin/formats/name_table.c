#include "formats/name_table.h"

#include <string.h>

enum { FIRST_BUCKET_COUNT = 64 };

// FNV-1a, with the high half folded in since only the low bits are used.
static size_t hash_name(const char *name, size_t length)
{
    uint64_t hash = 0xcbf29ce484222325u;
    for (size_t i = 0; i < length; i++) {
        hash = (hash ^ (uint8_t)name[i]) * 0x100000001b3u;
    }
    return (size_t)(hash ^ hash >> 32);
}

// The bucket that holds the name, or the empty one where it belongs.
static uint32_t *find_bucket(const name_table *table, const char *name, size_t length)
{
    for (size_t at = hash_name(name, length);; at++) {
        uint32_t *bucket = &table->buckets.items[at & (table->buckets.count - 1)];
        if (*bucket == 0) {
            return bucket;
        }
        const name_entry *entry = &table->entries.items[*bucket - 1];
        if (entry->length == length && memcmp(table->text.items + entry->start, name, length) == 0) {
            return bucket;
        }
    }
}

uint32_t *name_table_find(const name_table *table, const char *name, size_t length)
{
    uint32_t found = table->entries.count > 0 ? *find_bucket(table, name, length) : 0;
    return found ? &table->entries.items[found - 1].value : NULL;
}

static tsz_status grow_buckets(owner *owner, name_table *table)
{
    size_t count = table->buckets.count ? 2 * table->buckets.count : FIRST_BUCKET_COUNT;
    TRY(ARRAY_RESIZE(owner, &table->buckets, count));
    memset(table->buckets.items, 0, count * sizeof *table->buckets.items);
    for (size_t i = 0; i < table->entries.count; i++) {
        *find_bucket(table, name_table_name(table, i), table->entries.items[i].length) = (uint32_t)i + 1;
    }
    return TSZ_OK;
}

tsz_status name_table_set(owner *owner, name_table *table, const char *name, size_t length, uint32_t value)
{
    uint32_t *known = name_table_find(table, name, length);
    if (known) {
        *known = value;
        return TSZ_OK;
    }
    if (2 * table->entries.count >= table->buckets.count) {
        TRY(grow_buckets(owner, table));
    }
    name_entry entry = {.start = table->text.count, .length = length, .value = value};
    TRY(ARRAY_APPEND(owner, &table->text, name, length));
    TRY(ARRAY_PUSH(owner, &table->text, '\0'));
    TRY(ARRAY_PUSH(owner, &table->entries, entry));
    *find_bucket(table, name, length) = (uint32_t)table->entries.count;
    return TSZ_OK;
}

const char *name_table_name(const name_table *table, size_t index)
{
    return table->text.items + table->entries.items[index].start;
}

void name_table_free(name_table *table)
{
    ARRAY_FREE(&table->entries);
    ARRAY_FREE(&table->buckets);
    ARRAY_FREE(&table->text);
}
