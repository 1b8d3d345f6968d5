// The one hash map: from a string of bytes, or an integer, to a 32-bit value. Zeroed, it is empty.
//
// The entries lie in a dense array, in the order of their addition, and a table with linear probing finds them. A
// removal moves the last entry into the gap. To keep more than a number, make the value an index into an array.
#ifndef BASE_HASH_MAP_H
#define BASE_HASH_MAP_H

#include <string.h>

#include "base/array.h"

// A key that is shorter than this takes no allocation.
enum { HASH_SHORT_KEY = 24 };

typedef struct hash_entry {
    union {
        char short_key[HASH_SHORT_KEY];
        char *long_key;
    };
    uint32_t length;
    uint32_t value;
} hash_entry;

typedef struct hash_map {
    ARRAY(hash_entry) entries;
    uint32_array buckets; // a power of two of them; each is an entry's index plus 1, or 0
} hash_map;

// Adds bytes to a hash, which may start as 0. It differs between machines and releases, so never store it.
static inline uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t length)
{
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15u;
    hash += length;
    for (size_t at = 0; at < length; at += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + at, length - at < sizeof word ? length - at : sizeof word);
        hash = (hash ^ word) * golden_ratio;
        hash ^= hash >> 32;
    }
    hash *= golden_ratio;
    return hash ^ hash >> 32;
}

// The key of entry `index`. It ends with a NUL, and lasts until the map changes.
static inline const char *hash_map_key(const hash_map *map, size_t index)
{
    const hash_entry *entry = &map->entries.items[index];
    return entry->length < HASH_SHORT_KEY ? entry->short_key : entry->long_key;
}

// The bucket that holds a key, or the empty one where it belongs. It is inline so that a key of a known length is
// hashed and compared as whole words.
static inline uint32_t *hash_map_bucket(const hash_map *map, const void *key, size_t length)
{
    for (size_t at = (size_t)hash_bytes(0, key, length);; at++) {
        uint32_t *bucket = &map->buckets.items[at & (map->buckets.count - 1)];
        if (*bucket == 0 || (map->entries.items[*bucket - 1].length == length &&
                             (length == 0 || memcmp(hash_map_key(map, *bucket - 1), key, length) == 0))) {
            return bucket;
        }
    }
}

// The key's value, or null. The pointer lasts until a key is added or removed.
static inline uint32_t *hash_map_find(const hash_map *map, const void *key, size_t length)
{
    uint32_t found = map->entries.count > 0 ? *hash_map_bucket(map, key, length) : 0;
    return found ? &map->entries.items[found - 1].value : NULL;
}

// Adds a key, which is copied, or replaces its value. A failure changes nothing.
tsz_status hash_map_set(owner *owner, hash_map *map, const void *key, size_t length, uint32_t value);
// Makes room for `count` entries in all.
tsz_status hash_map_reserve(owner *owner, hash_map *map, size_t count);
// Sets a short key that has room reserved, which cannot fail.
void hash_map_put(hash_map *map, const void *key, size_t length, uint32_t value);
// False if the key was not there.
bool hash_map_remove(hash_map *map, const void *key, size_t length);
// Removes every key, and keeps the room.
void hash_map_clear(hash_map *map);
void hash_map_free(hash_map *map);

// ---- Integer keys ----

// The key's value, or 0 if it is not there.
static inline uint32_t hash_map_get_int(const hash_map *map, uint64_t key)
{
    const uint32_t *value = hash_map_find(map, &key, sizeof key);
    return value ? *value : 0;
}

static inline tsz_status hash_map_set_int(owner *owner, hash_map *map, uint64_t key, uint32_t value)
{
    return hash_map_set(owner, map, &key, sizeof key, value);
}

static inline void hash_map_put_int(hash_map *map, uint64_t key, uint32_t value)
{
    hash_map_put(map, &key, sizeof key, value);
}

static inline bool hash_map_remove_int(hash_map *map, uint64_t key)
{
    return hash_map_remove(map, &key, sizeof key);
}

#endif
