// A hash table between 32-bit numbers, neither of which is 0. Zeroed, it is empty.
#ifndef TILEMAP_MODEL_NUMBER_MAP_H
#define TILEMAP_MODEL_NUMBER_MAP_H

#include "base/memory.h"

typedef struct number_pair {
    uint32_t key;
    uint32_t value;
} number_pair;

typedef struct number_map {
    number_pair *pairs;
    uint32_t count;
    uint32_t bits; // it has room for 1 << bits pairs
} number_map;

// 0 if the key is not there.
uint32_t number_map_find(const number_map *map, uint32_t key);
// Makes room for one more, so that the next `put` cannot fail.
tsz_status number_map_reserve(owner *owner, number_map *map);
// The key is not there yet.
void number_map_put(number_map *map, uint32_t key, uint32_t value);
// Keeps the room.
void number_map_clear(number_map *map);
void number_map_free(number_map *map);

#endif
