#include "tilemap/model/number_map.h"

#include <string.h>

enum { FIRST_BITS = 4 };

// Fibonacci hashing, then the next place that is free or has the key.
static number_pair *place_of(const number_map *map, uint32_t key)
{
    uint32_t last = (1u << map->bits) - 1;
    uint32_t index = (key * 2654435769u) >> (32 - map->bits);
    while (map->pairs[index].key != key && map->pairs[index].key != 0) {
        index = (index + 1) & last;
    }
    return &map->pairs[index];
}

uint32_t number_map_find(const number_map *map, uint32_t key)
{
    return map->pairs ? place_of(map, key)->value : 0;
}

void number_map_put(number_map *map, uint32_t key, uint32_t value)
{
    *place_of(map, key) = (number_pair){key, value};
    map->count++;
}

tsz_status number_map_reserve(owner *owner, number_map *map)
{
    size_t room = map->pairs ? (size_t)1 << map->bits : 0;
    if (map->count < room / 2) {
        return TSZ_OK;
    }
    number_map grown = {.bits = map->pairs ? map->bits + 1 : FIRST_BITS};
    grown.pairs = memory_zeroed(owner, (size_t)1 << grown.bits, sizeof *grown.pairs);
    if (!grown.pairs) {
        return TSZ_OUT_OF_MEMORY;
    }
    for (size_t i = 0; i < room; i++) {
        if (map->pairs[i].key != 0) {
            number_map_put(&grown, map->pairs[i].key, map->pairs[i].value);
        }
    }
    memory_release(map->pairs);
    *map = grown;
    return TSZ_OK;
}

void number_map_clear(number_map *map)
{
    if (map->pairs) {
        memset(map->pairs, 0, sizeof *map->pairs << map->bits);
    }
    map->count = 0;
}

void number_map_free(number_map *map)
{
    memory_release(map->pairs);
    *map = (number_map){0};
}
