#include <string.h>

#include "tilemap/file/origins.h"
#include "tilemap/file/tileset.h"
#include "tilemap/model/fields.h"

typedef struct tileset_writer {
    writer *writer;
    const tileset *set;
    tile_names words;
    bool keyed; // the tiles go in "terrains"
    bool joins_by_key;
    data_writer data;
    uint32_t terrains_named;
} tileset_writer;

static const tsz_tile *tile_desc(const tileset *set, size_t number)
{
    return &set->tiles.items[number - 1].tile->desc;
}

// Whether reading the tiles makes all terrains, each with its number.
static bool tiles_imply_terrains(const tileset *set)
{
    uint32_t named = 0;
    for (size_t number = 1; number <= set->tiles.count; number++) {
        uint32_t terrain = tile_desc(set, number)->terrain;
        if (terrain > named + 1) {
            return false;
        }
        named += terrain > named;
    }
    return named == set->terrains.count;
}

static bool terrains_have_properties(const tileset *set)
{
    for (size_t i = 0; i < set->terrains.count; i++) {
        if (set->terrains.items[i].properties.count > 0) {
            return true;
        }
    }
    return false;
}

static bool can_be_keyed(const tileset *set, const tile_names *words)
{
    for (size_t i = 0; i < set->tiles.count; i++) {
        if (set->tiles.items[i].properties.count > 0 && tile_desc(set, i + 1)->terrain) {
            return false;
        }
    }
    return words->key_count == set->tiles.count && tiles_imply_terrains(set);
}

static bool needs_terrain_types(const tileset *set, const tile_names *words)
{
    return !tiles_imply_terrains(set) || (terrains_have_properties(set) && !can_be_keyed(set, words));
}

bool tileset_fits_in_map(const tileset *set, const tile_names *words)
{
    return set->data.properties.count == 0 && !needs_terrain_types(set, words);
}

static uint32_t tile_pitch(const tileset *set, const tsz_tile *desc, int axis)
{
    return (desc->size[axis] ? desc->size[axis] : set->desc.tile_size[axis]) + desc->spacing;
}

// In tiles where the corner lies on their grid.
static void write_corner(const tileset_writer *tiles, json_object *target, const tsz_tile *desc,
                         const uint32_t corner[2])
{
    const uint32_t pitch[2] = {tile_pitch(tiles->set, desc, 0), tile_pitch(tiles->set, desc, 1)};
    const uint32_t at[2] = {corner[0] / pitch[0], corner[1] / pitch[1]};
    if (corner[0] % pitch[0] != 0 || corner[1] % pitch[1] != 0) {
        write_pair(tiles->writer, target, "at_texel", corner[0], corner[1]);
    } else if (at[0] != 0 || at[1] != 0) {
        write_pair(tiles->writer, target, "at", at[0], at[1]);
    }
}

// Whether the frames are alike, and step by whole tiles from the tile's own art.
static bool find_strip(const tileset *set, const tsz_tile *desc, int64_t step[2])
{
    for (uint32_t i = 0; i < desc->frame_count; i++) {
        const tsz_tile_frame *frame = &desc->frames[i];
        for (int axis = 0; axis < 2; axis++) {
            int64_t moved = (int64_t)frame->at[axis] - desc->at[axis];
            step[axis] = i == 1 ? moved / tile_pitch(set, desc, axis) : step[axis];
            if (moved != i * step[axis] * tile_pitch(set, desc, axis) || frame->size[axis] || frame->image ||
                frame->duration != desc->frames[0].duration) {
                return false;
            }
        }
    }
    return desc->frame_count > 0;
}

static bool try_strip(const tileset_writer *tiles, json_object *target, uint32_t number)
{
    const tileset_origin *record = (const tileset_origin *)tiles->set->origin;
    const tile *written = tiles->set->tiles.items[number - 1].tile;
    int64_t step[2] = {written->block.size[0], 0};
    if (!record || tiles->writer->comparing || number >= record->has_strip.count || !record->has_strip.items[number] ||
        !find_strip(tiles->set, &written->desc, step)) {
        return false;
    }
    json_object *strip = write_object(tiles->writer, target, "frames");
    write_double(tiles->writer, strip, "count", written->desc.frame_count);
    if (step[0] != written->block.size[0] || step[1] != 0) {
        write_pair(tiles->writer, strip, "step", (double)step[0], (double)step[1]);
    }
    write_float(tiles->writer, strip, "duration", written->desc.frames[0].duration);
    return true;
}

static void write_frames(const tileset_writer *tiles, json_object *target, const tsz_tile *desc)
{
    json_object *list = desc->frame_count ? write_array(tiles->writer, target, "frames") : NULL;
    for (const tsz_tile_frame *frame = desc->frames; list && frame < desc->frames + desc->frame_count; frame++) {
        json_object *entry = write_object(tiles->writer, list, NULL);
        write_resource(tiles->writer, entry, "image", frame->image);
        write_corner(tiles, entry, desc, frame->at);
        if (frame->size[0] || frame->size[1]) {
            write_pair(tiles->writer, entry, "size", frame->size[0], frame->size[1]);
        }
        write_float(tiles->writer, entry, "duration", frame->duration);
    }
}

static void write_lists(const tileset_writer *tiles, json_object *target, const tsz_tile *desc)
{
    json_object *joins = desc->join_count ? write_array(tiles->writer, target, "joins") : NULL;
    for (uint32_t i = 0; i < desc->join_count; i++) {
        uint32_t other = desc->joins[i];
        if (tiles->joins_by_key && other >= 1 && other <= tiles->set->tiles.count) {
            write_string(tiles->writer, joins, NULL, tile_desc(tiles->set, other)->key);
        } else {
            write_double(tiles->writer, joins, NULL, tile_ids_to_file(tiles->writer, tiles->data.ids, other));
        }
    }
    json_object *sheet = desc->sheet_count ? write_array(tiles->writer, target, "sheet") : NULL;
    for (uint32_t i = 0; i < desc->sheet_count; i++) {
        write_double(tiles->writer, sheet, NULL, desc->sheet[i]);
    }
}

static void write_tile(tileset_writer *tiles, json_object *parent, uint32_t number)
{
    writer *writer = tiles->writer;
    const tileset *set = tiles->set;
    tsz_tile desc = *tile_desc(set, number);
    const tileset_terrain *terrain = desc.terrain ? &set->terrains.items[desc.terrain - 1] : NULL;
    json_object *target = write_object(writer, parent, tiles->keyed ? desc.key : NULL);
    if (tiles->keyed && (!terrain || strcmp(terrain->name, desc.key) != 0)) {
        write_string(writer, target, "name", terrain ? terrain->name : "");
    } else if (!tiles->keyed) {
        write_unless_empty(writer, target, "key", desc.key);
        write_unless_empty(writer, target, "terrain", terrain ? terrain->name : "");
    }
    desc.at[0] = desc.at[1] = 0;
    write_fields(writer, target, &tile_fields, &desc);
    write_corner(tiles, target, &desc, tile_desc(set, number)->at);
    if (!try_strip(tiles, target, number)) {
        write_frames(tiles, target, &desc);
    }
    write_lists(tiles, target, &desc);
    write_map_objects(&tiles->data, target, number, NULL, false);
    if (!tiles->keyed || !terrain) {
        write_map_properties(&tiles->data, target, &set->tiles.items[number - 1].properties, false);
    } else if (desc.terrain > tiles->terrains_named) {
        tiles->terrains_named = desc.terrain;
        write_map_properties(&tiles->data, target, &terrain->properties, false);
    }
}

static void write_terrain_types(const tileset_writer *tiles, json_object *target)
{
    writer *writer = tiles->writer;
    const tileset *set = tiles->set;
    json_object *list = write_array(writer, target, "terrain_types");
    for (size_t i = 0; i < set->terrains.count; i++) {
        json_object *entry = write_object(writer, list, NULL);
        write_string(writer, entry, "name", set->terrains.items[i].name);
        write_map_properties(&tiles->data, entry, &set->terrains.items[i].properties, false);
    }
}

tsz_status write_tileset(writer *writer, object *written, json_object *target)
{
    const tileset *set = (const tileset *)written;
    const tileset_origin *record = (const tileset_origin *)set->origin;
    tileset_writer tiles = {
        .writer = writer, .set = set, .data = {.writer = writer, .paths = record ? &record->paths : NULL}};
    writer_check(writer, tile_names_read(writer->scene, written->handle, &tiles.words));
    writer_check(writer, data_writer_sort_objects(&tiles.data, &set->data));
    tiles.keyed = can_be_keyed(set, &tiles.words);
    tiles.joins_by_key = tiles.keyed && !writer->comparing && origin_has_terrain_names(set);
    write_fields(writer, target, &tileset_fields, &set->desc);
    if (needs_terrain_types(set, &tiles.words)) {
        write_terrain_types(&tiles, target);
    }
    json_object *parent = set->tiles.count == 0 ? NULL
                          : tiles.keyed         ? write_object(writer, target, "terrains")
                                                : write_array(writer, target, "tiles");
    for (uint32_t number = 1; number <= set->tiles.count && writer->status == TSZ_OK; number++) {
        write_tile(&tiles, parent, number);
    }
    write_map_properties(&tiles.data, target, &set->data.properties, false);
    tile_names_free(&tiles.words);
    ARRAY_FREE(&tiles.data.objects);
    return writer->status;
}

void write_added_tiles(writer *writer, const tileset *set, uint32_t first, tile_ids *ids, json_object *target)
{
    if (first > set->tiles.count) {
        return;
    }
    tileset_writer tiles = {.writer = writer, .set = set, .data = {.writer = writer, .ids = ids}};
    writer_check(writer, data_writer_sort_objects(&tiles.data, &set->data));
    json_object *list = write_array(writer, target, "tiles");
    for (uint32_t number = first; number <= set->tiles.count && writer->status == TSZ_OK; number++) {
        write_tile(&tiles, list, number);
    }
    ARRAY_FREE(&tiles.data.objects);
}
