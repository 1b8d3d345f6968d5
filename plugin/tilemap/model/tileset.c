#include "tilemap/model/tileset.h"

#include <string.h>

#include "base/text.h"
#include "tsuzura/tilemap.h"

static void count_image_uses(const tile *user, void (*count)(object *))
{
    for (uint32_t i = 0; i <= user->desc.frame_count; i++) {
        count((object *)user->images[i]);
    }
}

static void release_tile(tileset *set, const tile *released)
{
    tileset_timing *timing = released->timing ? &set->timings.items[released->timing - 1] : NULL;
    if (timing && --timing->users == 0) {
        memory_release(timing->example);
        timing->example = NULL;
    }
    count_image_uses(released, object_unuse);
    memory_release(released);
}

void tileset_truncate(tileset *set, size_t tile_count, size_t terrain_count)
{
    while (set->tiles.count > tile_count) {
        tileset_tile *last = &set->tiles.items[--set->tiles.count];
        release_tile(set, last->tile);
        properties_free(&last->properties);
    }
    while (set->terrains.count > terrain_count) {
        tileset_terrain *last = &set->terrains.items[--set->terrains.count];
        hash_map_remove(&set->terrains_by_name, last->name, strlen(last->name));
        memory_release(last->name);
        properties_free(&last->properties);
    }
    set->indexed_tiles = 0;
}

static void destroy(object *destroyed)
{
    tileset *set = (tileset *)destroyed;
    tileset_truncate(set, 0, 0);
    ARRAY_FREE(&set->tiles);
    ARRAY_FREE(&set->terrains);
    hash_map_free(&set->terrains_by_name);
    hash_map_free(&set->tiles_by_key);
    ARRAY_FREE(&set->timings);
    map_data_free(&set->data);
    origin_free(set->origin);
}

const object_class tileset_class = {.kind = TSZ_KIND_TILESET, .destroy = destroy};

tsz_status tileset_set_desc(owner *owner, tileset *set, const tsz_tileset_desc *desc)
{
    for (size_t i = 0; i < set->tiles.count; i++) {
        if (tile_check_art(owner, set->tiles.items[i].tile, desc->tile_size) != TSZ_OK) {
            owner_prefix(owner, "tile %zu: ", i + 1);
            return TSZ_BAD_ARGUMENT;
        }
    }
    set->art_revision += memcmp(&set->desc, desc, sizeof *desc) != 0;
    set->desc = *desc;
    return TSZ_OK;
}

static tsz_status take_timing(owner *owner, tileset *set, tile *taker)
{
    if (taker->desc.frame_count < 2) {
        return TSZ_OK;
    }
    size_t chosen = set->timings.count;
    for (size_t i = 0; i < set->timings.count; i++) {
        const tile *example = set->timings.items[i].example;
        if (example && tile_same_timing(example, taker)) {
            chosen = i;
            break;
        }
        chosen = !example && i < chosen ? i : chosen;
    }
    if (chosen == TSZ_TILESET_TIMING_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT,
                    "a tileset may have at most %d different lists of frame durations (TSZ_TILESET_TIMING_LIMIT)",
                    TSZ_TILESET_TIMING_LIMIT);
    }
    if (chosen == set->timings.count) {
        TRY(ARRAY_RESIZE(owner, &set->timings, chosen + 1));
    }
    if (set->timings.items[chosen].users++ == 0) {
        set->timings.items[chosen].example = memory_retain(taker);
    }
    taker->timing = (uint32_t)chosen + 1;
    return TSZ_OK;
}

// Notes a tile that comes after all that were noted before.
static tsz_status note_if_first(owner *owner, tileset *set, uint32_t number)
{
    const tsz_tile *desc = &set->tiles.items[number - 1].tile->desc;
    if (desc->terrain && !set->terrains.items[desc->terrain - 1].first_tile) {
        set->terrains.items[desc->terrain - 1].first_tile = number;
    }
    if (*desc->key && !hash_map_find(&set->tiles_by_key, desc->key, strlen(desc->key))) {
        TRY(hash_map_set(owner, &set->tiles_by_key, desc->key, strlen(desc->key), number));
    }
    return TSZ_OK;
}

tsz_status tileset_put_tile(owner *owner, tileset *set, uint32_t number, const tsz_tile *desc, image *const *images)
{
    if (number > TSZ_TILESET_TILE_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, "a tileset may have at most %d tiles (TSZ_TILESET_TILE_LIMIT)",
                    TSZ_TILESET_TILE_LIMIT);
    }
    if (desc->terrain > set->terrains.count) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "there is no terrain %u; the tileset has %zu", desc->terrain,
                    set->terrains.count);
    }
    TRY(ARRAY_RESERVE(owner, &set->tiles, number));
    tile *made;
    TRY(tile_create(owner, desc, images, &made));
    tsz_status status = tile_check_art(owner, made, set->desc.tile_size);
    status = status == TSZ_OK ? take_timing(owner, set, made) : status;
    if (status != TSZ_OK) {
        memory_release(made);
        return status;
    }
    count_image_uses(made, object_use);
    if (number > set->tiles.count) {
        set->tiles.items[set->tiles.count++] = (tileset_tile){0};
    } else {
        const tile *old = set->tiles.items[number - 1].tile;
        if (old->desc.terrain != made->desc.terrain || strcmp(old->desc.key, made->desc.key) != 0) {
            set->indexed_tiles = 0;
        }
        release_tile(set, old);
        set->art_revision++;
    }
    set->tiles.items[number - 1].tile = made;
    return TSZ_OK;
}

tsz_status tileset_find_tile(owner *owner, tileset *set, const char *key, uint32_t *number)
{
    if (set->indexed_tiles == 0) {
        hash_map_clear(&set->tiles_by_key);
        for (size_t i = 0; i < set->terrains.count; i++) {
            set->terrains.items[i].first_tile = 0;
        }
    }
    for (; set->indexed_tiles < set->tiles.count; set->indexed_tiles++) {
        TRY(note_if_first(owner, set, set->indexed_tiles + 1));
    }
    const uint32_t *by_key = hash_map_find(&set->tiles_by_key, key, strlen(key));
    uint32_t terrain = tileset_find_terrain(set, key);
    *number = by_key ? *by_key : terrain ? set->terrains.items[terrain - 1].first_tile : 0;
    return TSZ_OK;
}

uint32_t tileset_find_terrain(const tileset *set, const char *name)
{
    const uint32_t *found = hash_map_find(&set->terrains_by_name, name, strlen(name));
    return found ? *found : 0;
}

tsz_status tileset_name_terrain(owner *owner, tileset *set, uint32_t terrain, const char *name)
{
    if (terrain > TSZ_TILESET_TERRAIN_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, "a tileset may have at most %d terrains (TSZ_TILESET_TERRAIN_LIMIT)",
                    TSZ_TILESET_TERRAIN_LIMIT);
    }
    if (!*name) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "a terrain's name may not be empty");
    }
    uint32_t namesake = tileset_find_terrain(set, name);
    if (namesake) {
        return namesake == terrain
                   ? TSZ_OK
                   : FAIL(owner, TSZ_BAD_ARGUMENT, "terrain %u is called \"%s\" already", namesake, name);
    }
    TRY(ARRAY_RESERVE(owner, &set->terrains, terrain));
    char *copy = text_copy(owner, name);
    if (!copy || hash_map_set(owner, &set->terrains_by_name, name, strlen(name), terrain) != TSZ_OK) {
        memory_release(copy);
        return TSZ_OUT_OF_MEMORY;
    }
    tileset_terrain *named = &set->terrains.items[terrain - 1];
    if (terrain > set->terrains.count) {
        set->terrains.count++;
        *named = (tileset_terrain){0};
    } else {
        hash_map_remove(&set->terrains_by_name, named->name, strlen(named->name));
    }
    memory_release(named->name);
    named->name = copy;
    return TSZ_OK;
}

tsz_status tileset_check_cell(owner *owner, const tileset *set, uint32_t cell)
{
    uint32_t number = cell & TSZ_CELL_TILE_MASK;
    if (cell >> TSZ_CELL_SHAPE_SHIFT > SHAPE_LIMIT) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "the cell 0x%x stores a shape past %d", cell, SHAPE_LIMIT - 1);
    }
    if (number > (set ? set->tiles.count : 0)) {
        return set ? FAIL(owner, TSZ_BAD_ARGUMENT, "there is no tile %u; the tileset has %zu", number, set->tiles.count)
                   : FAIL(owner, TSZ_BAD_ARGUMENT, "there is no tile %u; the map has no tileset", number);
    }
    return TSZ_OK;
}
