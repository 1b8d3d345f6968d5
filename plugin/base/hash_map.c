#include "base/hash_map.h"

enum { FEWEST_BUCKETS = 16, ENTRY_LIMIT = 1 << 29 };

static uint32_t *bucket_of(const hash_map *map, size_t index)
{
    return hash_map_bucket(map, hash_map_key(map, index), map->entries.items[index].length);
}

tsz_status hash_map_reserve(owner *owner, hash_map *map, size_t count)
{
    if (count > ENTRY_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, "a table has more than the limit of %d keys", ENTRY_LIMIT);
    }
    TRY(ARRAY_RESERVE(owner, &map->entries, count));
    if (2 * count <= map->buckets.count) {
        return TSZ_OK;
    }
    size_t buckets = FEWEST_BUCKETS;
    while (buckets < 2 * count) {
        buckets *= 2;
    }
    TRY(ARRAY_RESIZE(owner, &map->buckets, buckets));
    memset(map->buckets.items, 0, buckets * sizeof *map->buckets.items);
    for (size_t i = 0; i < map->entries.count; i++) {
        *bucket_of(map, i) = (uint32_t)i + 1;
    }
    return TSZ_OK;
}

static void put_entry(hash_map *map, uint32_t *bucket, hash_entry entry)
{
    *bucket = *bucket ? *bucket : (uint32_t)++map->entries.count;
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): room was reserved.
    map->entries.items[*bucket - 1] = entry;
}

void hash_map_put(hash_map *map, const void *key, size_t length, uint32_t value)
{
    hash_entry entry = {.length = (uint32_t)length, .value = value};
    if (length > 0) {
        memcpy(entry.short_key, key, length);
    }
    put_entry(map, hash_map_bucket(map, key, length), entry);
}

tsz_status hash_map_set(owner *owner, hash_map *map, const void *key, size_t length, uint32_t value)
{
    uint32_t *known = hash_map_find(map, key, length);
    if (known) {
        *known = value;
        return TSZ_OK;
    }
    if (length >= UINT32_MAX) {
        return FAIL(owner, TSZ_OVER_LIMIT, "a name is longer than the limit of 4 GB");
    }
    TRY(hash_map_reserve(owner, map, map->entries.count + 1));
    if (length < HASH_SHORT_KEY) {
        hash_map_put(map, key, length, value);
        return TSZ_OK;
    }
    hash_entry entry = {.long_key = memory_zeroed(owner, length + 1, 1), .length = (uint32_t)length, .value = value};
    if (!entry.long_key) {
        return TSZ_OUT_OF_MEMORY;
    }
    memcpy(entry.long_key, key, length);
    put_entry(map, hash_map_bucket(map, key, length), entry);
    return TSZ_OK;
}

static void release_key(const hash_entry *entry)
{
    if (entry->length >= HASH_SHORT_KEY) {
        memory_release(entry->long_key);
    }
}

// Later buckets of the cluster move back over the gap, so that no tombstones pile up.
static void empty_bucket(hash_map *map, size_t gap)
{
    uint32_t *buckets = map->buckets.items;
    size_t mask = map->buckets.count - 1;
    for (size_t i = (gap + 1) & mask; buckets[i]; i = (i + 1) & mask) {
        size_t index = buckets[i] - 1;
        size_t home = (size_t)hash_bytes(0, hash_map_key(map, index), map->entries.items[index].length);
        if (((i - home) & mask) >= ((i - gap) & mask)) {
            buckets[gap] = buckets[i];
            gap = i;
        }
    }
    buckets[gap] = 0;
}

bool hash_map_remove(hash_map *map, const void *key, size_t length)
{
    const uint32_t *bucket = map->entries.count > 0 ? hash_map_bucket(map, key, length) : NULL;
    if (!bucket || *bucket == 0) {
        return false;
    }
    size_t index = *bucket - 1;
    size_t last = map->entries.count - 1;
    hash_entry removed = map->entries.items[index];
    empty_bucket(map, (size_t)(bucket - map->buckets.items));
    if (index != last) {
        *bucket_of(map, last) = (uint32_t)index + 1;
        map->entries.items[index] = map->entries.items[last];
    }
    map->entries.count = last;
    release_key(&removed);
    return true;
}

void hash_map_clear(hash_map *map)
{
    for (size_t i = 0; i < map->entries.count; i++) {
        release_key(&map->entries.items[i]);
    }
    if (map->entries.count > 0) {
        memset(map->buckets.items, 0, map->buckets.count * sizeof *map->buckets.items);
    }
    map->entries.count = 0;
}

void hash_map_free(hash_map *map)
{
    hash_map_clear(map);
    ARRAY_FREE(&map->entries);
    ARRAY_FREE(&map->buckets);
}
