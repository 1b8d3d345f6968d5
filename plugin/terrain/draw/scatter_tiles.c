// A renderer's copy of a terrain's scatter, and its tiles of instances. scatter.h gives an overview.
#include <math.h>

#include "terrain/draw/mirror.h"

// The most squares along a tile, which bounds the work that one new tile adds to a frame.
enum { TILE_SQUARES = 32 };

uint32_t scatter_tile_parts(const tsz_terrain_desc *terrain, const tsz_terrain_scatter_desc *desc)
{
    return (uint32_t)ceil(terrain->chunk_size / (TILE_SQUARES * desc->spacing));
}

static tsz_status copy_entries(owner *owner, scatter_mirror *scatter, const terrain_item *terrain)
{
    if (terrain->scatter_count > scatter->entries.count) {
        TRY(ARRAY_RESIZE(owner, &scatter->entries, terrain->scatter_count));
    }
    for (size_t i = 0; i < scatter->entries.count; i++) {
        scatter_entry *entry = &scatter->entries.items[i];
        tsz_terrain_scatter_desc desc =
            i < terrain->scatter_count ? terrain->scatter[i] : (tsz_terrain_scatter_desc){0};
        // Only the members before `mesh` say where the points are.
        if (memcmp((const char *)&desc, (const char *)&entry->desc, offsetof(tsz_terrain_scatter_desc, mesh)) != 0) {
            chunk_table_free(&entry->tiles);
        }
        entry->desc = desc;
    }
    memory_release(scatter->source);
    scatter->source = memory_retain(terrain->scatter);
    return TSZ_OK;
}

static void drop_all_tiles(scatter_mirror *scatter)
{
    for (size_t i = 0; i < scatter->entries.count; i++) {
        chunk_table_free(&scatter->entries.items[i].tiles);
    }
}

// Marks the tiles that have a point within `reach` of a position along both axes.
static void mark_tiles(const tsz_terrain_desc *terrain, scatter_entry *entry, const double at[2], double reach)
{
    double side = terrain->chunk_size / scatter_tile_parts(terrain, &entry->desc);
    double tiles = reach / side + 0.01;
    chunk_key first = {floor_to_integer(at[0] / side - tiles), floor_to_integer(at[1] / side - tiles)};
    chunk_key last = {floor_to_integer(at[0] / side + tiles), floor_to_integer(at[1] / side + tiles)};
    if (4 * tiles * tiles > (double)entry->tiles.slots.count) {
        for (size_t i = 0; i < entry->tiles.slots.count; i++) {
            chunk_slot *slot = &entry->tiles.slots.items[i];
            slot->dirty |=
                slot->key.x >= first.x && slot->key.x <= last.x && slot->key.z >= first.z && slot->key.z <= last.z;
        }
        return;
    }
    for (chunk_key key = first; key.z <= last.z; key.z++) {
        for (key.x = first.x; key.x <= last.x; key.x++) {
            chunk_slot *slot = chunk_table_find(&entry->tiles, key);
            if (slot) {
                slot->dirty = true;
            }
        }
    }
}

static void mark_removed(const terrain_item *terrain, scatter_entry *entry, size_t first_id, size_t first_clearing)
{
    const scatter_removals *removals = &terrain->removals;
    const player_set *players = &terrain->stream.players;
    for (size_t i = first_id; i < removals->ids.entries.count; i++) {
        for (uint32_t player = 0; player < players->count; player++) {
            double at[2];
            scatter_locate_id(terrain->desc.seed, &entry->desc, removals_id(removals, i), players->at[player], at);
            mark_tiles(&terrain->desc, entry, at, 0.5 * entry->desc.spacing);
        }
    }
    for (size_t i = first_clearing; i < removals->clearings.count; i++) {
        const clearing *circle = &removals->clearings.items[i];
        mark_tiles(&terrain->desc, entry, (double[]){circle->x, circle->z}, circle->radius);
    }
}

static tsz_status copy_removals(owner *owner, scatter_mirror *scatter, const terrain_item *terrain)
{
    const scatter_removals *source = &terrain->removals;
    scatter_removals *copy = &scatter->removals;
    if (copy->generation != source->generation) {
        removals_free(copy);
        drop_all_tiles(scatter);
        copy->generation = source->generation;
    }
    size_t ids = copy->ids.entries.count;
    size_t clearings = copy->clearings.count;
    if (ids == source->ids.entries.count && clearings == source->clearings.count) {
        return TSZ_OK;
    }
    TRY(hash_map_reserve(owner, &copy->ids, source->ids.entries.count));
    if (clearings < source->clearings.count) {
        TRY(ARRAY_APPEND(owner, &copy->clearings, source->clearings.items + clearings,
                         source->clearings.count - clearings));
    }
    for (size_t i = ids; i < source->ids.entries.count; i++) {
        hash_map_put_int(&copy->ids, removals_id(source, i), 1);
    }
    for (size_t i = 0; i < scatter->entries.count; i++) {
        if (scatter->entries.items[i].tiles.slots.count > 0) {
            mark_removed(terrain, &scatter->entries.items[i], ids, clearings);
        }
    }
    return TSZ_OK;
}

tsz_status scatter_copy(owner *owner, scatter_mirror *scatter, const terrain_item *terrain)
{
    const tsz_terrain_desc *desc = &terrain->desc;
    const double numbers[] = {desc->climate_wavelength, desc->sea ? desc->sea_level : -INFINITY};
    uint64_t land = hash_bytes(0, numbers, sizeof numbers);
    if (land != scatter->land) {
        drop_all_tiles(scatter);
        scatter->land = land;
    }
    if (scatter->source != terrain->scatter) {
        TRY(copy_entries(owner, scatter, terrain));
    }
    return copy_removals(owner, scatter, terrain);
}

static void free_entry(gl_device *device, scatter_entry *entry)
{
    chunk_table_free(&entry->tiles);
    gl_texture_delete(device, &entry->impostor.texture);
    for (int bin = 0; bin < BIN_COUNT; bin++) {
        ARRAY_FREE(&entry->bins[bin]);
    }
}

void scatter_trim(gl_device *device, scatter_mirror *scatter)
{
    for (size_t i = 0; i < scatter->entries.count; i++) {
        if (!scatter->entries.items[i].desc.mesh) {
            free_entry(device, &scatter->entries.items[i]);
        }
    }
}

void scatter_forget(gl_device *device, scatter_mirror *scatter)
{
    for (size_t i = 0; i < scatter->entries.count; i++) {
        free_entry(device, &scatter->entries.items[i]);
    }
    memory_release(scatter->source);
    ARRAY_FREE(&scatter->entries);
    removals_free(&scatter->removals);
    ARRAY_FREE(&scatter->found);
    ARRAY_FREE(&scatter->chunks);
    gl_buffer_delete(device, &scatter->instances);
}

typedef struct tile_maker {
    const terrain_chunk *chunk;
    const height_field *field;
    uint32_t slot;
    scatter_instance_array *found;
} tile_maker;

static void add_instance(void *user, const tsz_terrain_point *point)
{
    const tile_maker *maker = user;
    const int64_t chunk[2] = {maker->chunk->key.x, maker->chunk->key.z};
    scatter_instance *added = &maker->found->items[maker->found->count++];
    for (size_t axis = 0; axis < 2; axis++) {
        double within = point->position[2 * axis] / maker->field->chunk_size - (double)chunk[axis];
        added->place[axis] = (uint32_t)chunk[axis] * PLACES_IN_CHUNK + (uint32_t)(within * PLACES_IN_CHUNK);
        added->normal[axis] = (uint8_t)(127 * point->normal[2 * axis] + 128.5);
    }
    uint32_t random = (uint32_t)(point->random * (1 << 24));
    added->slot = maker->slot;
    added->height = (float)point->position[1];
    added->size_share = (uint16_t)(random >> 8);
    added->turn_share = (uint16_t)random;
    added->rank = (uint8_t)(point->id >> 56);
}

// In a loop of its own, so that the reads of a chunk that has left the processor's cache overlap.
static void find_open_sky(const terrain_chunk *chunk, uint32_t resolution, const scatter_instance_array *found)
{
    for (size_t i = 0; i < found->count; i++) {
        const uint32_t *place = found->items[i].place;
        uint32_t column = (place[0] % PLACES_IN_CHUNK * resolution + PLACES_IN_CHUNK / 2) / PLACES_IN_CHUNK;
        uint32_t row = (place[1] % PLACES_IN_CHUNK * resolution + PLACES_IN_CHUNK / 2) / PLACES_IN_CHUNK;
        found->items[i].open_sky = chunk->surface[row * (resolution + 1) + column].ambient;
    }
}

// A counting sort.
static scatter_tile *sort_into_tile(owner *owner, const scatter_instance_array *found)
{
    scatter_tile *tile = memory_uninitialized(owner, 1, sizeof *tile + found->count * sizeof(scatter_instance));
    if (!tile) {
        return NULL;
    }
    uint32_t counts[RANK_GROUPS] = {0};
    for (size_t i = 0; i < found->count; i++) {
        counts[found->items[i].rank / RANKS_IN_GROUP]++;
    }
    for (uint32_t group = 0, start = 0; group < RANK_GROUPS; start += counts[group++]) {
        tile->ends[group] = start;
    }
    for (size_t i = 0; i < found->count; i++) {
        tile->instances[tile->ends[found->items[i].rank / RANKS_IN_GROUP]++] = found->items[i];
    }
    return tile;
}

tsz_status scatter_get_tile(owner *owner, terrain_mirror *mirror, scatter_entry *entry, uint32_t slot,
                            const uint32_t part[2], const scatter_tile **tile)
{
    const chunk_atlas *atlas = &mirror->tiers[0].atlas;
    const atlas_slot *chunk = &atlas->slots.items[slot];
    scatter_area area = {chunk->key, {part[0], part[1]}, scatter_tile_parts(&mirror->desc, &entry->desc)};
    chunk_key key = {chunk->key.x * area.parts + part[0], chunk->key.z * area.parts + part[1]};
    chunk_slot *known = chunk_table_find(&entry->tiles, key);
    if (known && known->number == chunk->upload && !known->dirty) {
        *tile = known->block;
        return TSZ_OK;
    }
    scatter_mirror *scatter = &mirror->scatter;
    scatter->found.count = 0;
    TRY(ARRAY_RESERVE(owner, &scatter->found, (TILE_SQUARES + 2) * (TILE_SQUARES + 2)));
    TRY(chunk_table_reserve(owner, &entry->tiles, entry->tiles.slots.count + 1));
    height_sampler sampler;
    sampler_init(&sampler, &mirror->field, &atlas->chunks);
    tile_maker maker = {chunk->chunk, &mirror->field, slot, &scatter->found};
    scatter_query query = {&mirror->desc, &entry->desc, &scatter->removals, &sampler, add_instance, &maker};
    TRY(scatter_find_points(owner, &query, area));
    find_open_sky(chunk->chunk, mirror->field.resolution, &scatter->found);
    *tile = sort_into_tile(owner, &scatter->found);
    if (!*tile) {
        return TSZ_OUT_OF_MEMORY;
    }
    known = chunk_table_put(&entry->tiles, key, *tile);
    known->number = chunk->upload;
    known->dirty = false;
    return TSZ_OK;
}
