// Tiled's tilesets, merged into one.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "tilemap/file/origins.h"
#include "tilemap/import/tiled/reader.h"

#define ALIGNMENT_NAMES "topleft|top|topright|left|center|right|bottomleft|bottom|bottomright|unspecified"
enum { ALIGN_BOTTOM_LEFT = 6, ALIGN_BOTTOM = 7, ALIGN_UNSPECIFIED = 9, LONGEST_FRAME_MILLISECONDS = 3600000 };
enum { ENTRIES_PER_TILE = 4 };

// A <tile> element. Old JSON files give a tile's properties in a second one.
typedef struct tile_entry {
    const element *at;
    int32_t id;
    uint32_t order;
    tsz_tile_frame art; // unless it lies in the sheet
    uint32_t missing;   // the missing art that this is a marker for, or 0
} tile_entry;

typedef struct tileset_reader {
    tiled_reader *reader;
    uint32_t index;
    tiled_tileset set;
    image *sheet; // null for an image collection
    image *white;
    image *marker; // for each tile of a sheet that is missing
    int32_t tile_size[2];
    int32_t margin;
    int32_t spacing;
    uint32_t grid[2]; // columns and rows of the sheet
    double offset[2];
    bool fills_cell;
    ARRAY(tile_entry) entries; // by id
    ARRAY(tsz_tile_frame) frames;
} tileset_reader;

static int compare_entries(const void *first, const void *second)
{
    const tile_entry *a = first;
    const tile_entry *b = second;
    return a->id != b->id ? (a->id > b->id) - (a->id < b->id) : (a->order > b->order) - (a->order < b->order);
}

// The index of the first entry with this id or a later one.
static size_t first_entry(const tileset_reader *tiles, int32_t id)
{
    size_t low = 0;
    size_t high = tiles->entries.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (tiles->entries.items[middle].id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool entry_has_id(const tileset_reader *tiles, size_t index, int32_t id)
{
    return index < tiles->entries.count && tiles->entries.items[index].id == id;
}

static tsz_tile_frame whole_image(const image *picture)
{
    return (tsz_tile_frame){.image = picture->object.handle, .size = {picture->pixels->width, picture->pixels->height}};
}

static tsz_status read_own_art(tiled_reader *reader, tile_entry *entry)
{
    image *picture;
    TRY(tiled_read_image(reader, element_child(entry->at, "image"), &picture, &entry->missing));
    if (entry->missing) {
        TRY(tiled_mark_image(reader, element_child(entry->at, "image"), &picture));
        entry->art = whole_image(picture);
        return TSZ_OK;
    }
    if (!picture) {
        return TSZ_OK;
    }
    static const char *const keys[2][2] = {{"x", "width"}, {"y", "height"}};
    const int32_t whole[2] = {(int32_t)picture->pixels->width, (int32_t)picture->pixels->height};
    entry->art.image = picture->object.handle;
    for (int axis = 0; axis < 2; axis++) {
        int32_t start = 0;
        int32_t size = 0;
        TRY(element_integer(entry->at, keys[axis][0], 0, whole[axis] - 1, &start));
        TRY(element_integer(entry->at, keys[axis][1], 0, whole[axis] - start, &size));
        entry->art.at[axis] = (uint32_t)start;
        entry->art.size[axis] = (uint32_t)(size ? size : whole[axis] - start);
    }
    return TSZ_OK;
}

// A tile that the file describes but the sheet no longer holds is white, as it is in Tiled.
static tsz_status read_lost_art(tileset_reader *tiles, tile_entry *entry)
{
    if ((uint32_t)entry->id < tiles->grid[0] * tiles->grid[1]) {
        return TSZ_OK;
    }
    tiled_reader *reader = tiles->reader;
    const uint32_t size[2] = {(uint32_t)tiles->tile_size[0], (uint32_t)tiles->tile_size[1]};
    if (!tiles->white) {
        pixels *white;
        uint64_t bytes = 4 * (uint64_t)size[0] * size[1];
        TRY(tiled_charge_bytes(reader, entry->at, bytes > SIZE_MAX ? SIZE_MAX : (size_t)bytes));
        TRY(pixels_create(reader->owner, size[0], size[1], &white));
        memset(white->rgba, UINT8_MAX, (size_t)bytes);
        TRY(scene_add_image(reader->scene, white, &tiles->white));
        loader_adopt(reader->loader, tiles->white->object.handle);
    }
    entry->art = whole_image(tiles->white);
    return TSZ_OK;
}

static tsz_status read_entries(tileset_reader *tiles)
{
    for (const element *at = element_child(tiles->set.definition, "tile"); at; at = element_sibling(at)) {
        tile_entry entry = {.at = at, .order = (uint32_t)tiles->entries.count};
        TRY(tiled_charge_bytes(tiles->reader, at, at->weight));
        TRY(element_integer(at, "id", 0, GID_NUMBER_MASK, &entry.id));
        TRY(tiled_attach_class(tiles->reader, at, tiled_class(at)));
        TRY(tiles->sheet ? read_lost_art(tiles, &entry) : read_own_art(tiles->reader, &entry));
        TRY(ARRAY_PUSH(tiles->reader->owner, &tiles->entries, entry));
    }
    if (tiles->entries.count > 0) {
        qsort(tiles->entries.items, tiles->entries.count, sizeof(tile_entry), compare_entries);
    }
    for (size_t i = 0; i < tiles->entries.count; i++) {
        const tile_entry *entry = &tiles->entries.items[i];
        if (entry_has_id(tiles, i + ENTRIES_PER_TILE, entry->id)) {
            return ELEMENT_FAIL(entry->at, "tile %d is described more than %d times", entry->id, ENTRIES_PER_TILE);
        }
    }
    return TSZ_OK;
}

// As in Tiled, the image decides how many columns there are, whatever the file says.
static tsz_status read_sheet(tileset_reader *tiles)
{
    const element *at = tiles->set.definition;
    TRY(tiled_read_image(tiles->reader, element_child(at, "image"), &tiles->sheet, &tiles->set.missing));
    if (!tiles->sheet && !tiles->set.missing) {
        return TSZ_OK;
    }
    TRY(element_integer(at, "margin", 0, TSZ_IMAGE_SIDE_LIMIT, &tiles->margin));
    TRY(element_integer(at, "spacing", 0, TSZ_IMAGE_SIDE_LIMIT, &tiles->spacing));
    for (int axis = 0; axis < 2; axis++) {
        int32_t whole = 0;
        if (tiles->sheet) {
            whole = (int32_t)(axis ? tiles->sheet->pixels->height : tiles->sheet->pixels->width);
        } else {
            TRY(element_integer(element_child(at, "image"), axis ? "height" : "width", 0, TSZ_IMAGE_SIDE_LIMIT,
                                &whole));
        }
        const char *key = axis ? "tileheight" : "tilewidth";
        TRY(element_require(at, key));
        TRY(element_integer(at, key, 1, TSZ_TILE_SIZE_LIMIT, &tiles->tile_size[axis]));
        int32_t fitting = (whole - tiles->margin + tiles->spacing) / (tiles->tile_size[axis] + tiles->spacing);
        tiles->grid[axis] = fitting > 0 ? (uint32_t)fitting : 0;
    }
    const uint32_t size[2] = {(uint32_t)tiles->tile_size[0], (uint32_t)tiles->tile_size[1]};
    return tiles->sheet ? TSZ_OK : missing_art_marker(tiles->reader->loader, size, &tiles->marker);
}

static tsz_status read_style(tileset_reader *tiles)
{
    const element *at = tiles->set.definition;
    uint32_t alignment = ALIGN_UNSPECIFIED;
    uint32_t fills_cell = 0;
    uint32_t keeps_aspect = 0;
    TRY(element_choice(at, "objectalignment", ALIGNMENT_NAMES, &alignment));
    TRY(element_choice(at, "tilerendersize", "tile|grid", &fills_cell));
    TRY(element_choice(at, "fillmode", "stretch|preserve-aspect-fit", &keeps_aspect));
    TRY(element_number(element_child(at, "tileoffset"), "x", &tiles->offset[0]));
    TRY(element_number(element_child(at, "tileoffset"), "y", &tiles->offset[1]));
    if (alignment == ALIGN_UNSPECIFIED) {
        alignment =
            tiles->reader->desc.orientation == TSZ_TILEMAP_ORIENTATION_ISOMETRIC ? ALIGN_BOTTOM : ALIGN_BOTTOM_LEFT;
    }
    const uint32_t halves[2] = {alignment % 3, alignment / 3};
    tiles->set.anchor[0] = 0.5f * (float)halves[0];
    tiles->set.anchor[1] = 0.5f * (float)halves[1];
    tiles->set.keeps_aspect = keeps_aspect;
    tiles->fills_cell = fills_cell;
    return TSZ_OK;
}

// Its image is 0 if there is no such tile. If it is a marker, `missing` is set.
static tsz_tile_frame find_art(const tileset_reader *tiles, int32_t id, uint32_t *missing)
{
    tsz_tile_frame art = {0};
    if (tiles->marker) {
        art = whole_image(tiles->marker);
        *missing = tiles->set.missing;
    } else if ((uint32_t)id >= tiles->grid[0] * tiles->grid[1]) {
        size_t index = first_entry(tiles, id);
        for (; !art.image && entry_has_id(tiles, index, id); index++) {
            art = tiles->entries.items[index].art;
            *missing = tiles->entries.items[index].missing ? tiles->entries.items[index].missing : *missing;
        }
    } else {
        const uint32_t place[2] = {(uint32_t)id % tiles->grid[0], (uint32_t)id / tiles->grid[0]};
        art.image = tiles->sheet->object.handle;
        for (int axis = 0; axis < 2; axis++) {
            art.size[axis] = (uint32_t)tiles->tile_size[axis];
            art.at[axis] = (uint32_t)tiles->margin + place[axis] * (art.size[axis] + (uint32_t)tiles->spacing);
        }
    }
    return art;
}

static tsz_status read_frames(tileset_reader *tiles, const element *at, tsz_tile *tile, tiled_tile *record)
{
    tiles->frames.count = 0;
    const element *frame = element_child(element_child(at, "animation"), "frame");
    for (; frame; frame = element_sibling(frame)) {
        int32_t id = 0;
        int32_t milliseconds = 0;
        TRY(tiled_charge_bytes(tiles->reader, frame, sizeof(tsz_tile_frame)));
        TRY(element_integer(frame, "tileid", INT32_MIN, INT32_MAX, &id));
        TRY(element_integer(frame, "duration", 0, INT32_MAX, &milliseconds));
        tsz_tile_frame art = find_art(tiles, id, &record->missing);
        if (!art.image) {
            image *marker;
            TRY(missing_art_marker(tiles->reader->loader, tile->size, &marker));
            art = whole_image(marker);
            record->missing_frame = frame;
        }
        // A marker is no block of an autotile, which then stands still.
        if (tile->layout != TSZ_TILE_LAYOUT_1X1 && (record->missing || record->missing_frame)) {
            return TSZ_OK;
        }
        // Tiled stops for good at a frame without a duration.
        bool stops = milliseconds == 0 || milliseconds > LONGEST_FRAME_MILLISECONDS;
        art.duration = (float)(stops ? LONGEST_FRAME_MILLISECONDS : milliseconds) / 1000.0f;
        if (tile->layout != TSZ_TILE_LAYOUT_1X1) {
            art.size[0] = art.size[1] = 0;
        }
        TRY(ARRAY_PUSH(tiles->reader->owner, &tiles->frames, art));
        if (stops) {
            break;
        }
    }
    if (tiles->frames.count > 0) {
        tile->frames = tiles->frames.items;
        tile->frame_count = (uint32_t)tiles->frames.count;
    }
    return TSZ_OK;
}

static void place_in_cell(const tileset_reader *tiles, tsz_tile *tile)
{
    const uint32_t *cell = tiles->reader->desc.cell_size;
    double scale[2] = {1, 1};
    for (int axis = 0; axis < 2 && tiles->fills_cell; axis++) {
        scale[axis] = (double)cell[axis] / tile->size[axis];
    }
    if (tiles->set.keeps_aspect) {
        scale[0] = scale[1] = fmin(scale[0], scale[1]);
    }
    for (int axis = 0; axis < 2; axis++) {
        double size = tile->size[axis] * scale[axis];
        tile->padding[axis] = tiles->fills_cell ? (float)fmax(0.5 * (cell[axis] - size), 0) : 0;
        tile->draw_size[axis] = scale[0] != 1 || scale[1] != 1 ? (float)size : 0;
        tile->offset[axis] = (float)(tiles->offset[axis] * scale[axis]);
    }
}

// Besides its own, a terrain gets the properties of its tiles: each from the first that has it.
static tsz_status read_tile_data(tiled_reader *reader, const element *at, uint32_t gid, uint32_t terrain)
{
    tsz_tileset tileset = reader->desc.tileset;
    property_target on_tile = {tileset, TSZ_MAP_PART_TILE, gid, false};
    TRY(tiled_set_text(reader, at, "class", tiled_class(at), on_tile));
    TRY(tiled_read_properties(reader, at->defaults, "", (property_target){tileset, TSZ_MAP_PART_TILE, gid, true}));
    TRY(tiled_read_properties(reader, element_child(at, "objectgroup"), "", on_tile));
    TRY(tiled_read_properties(reader, at, "", on_tile));
    if (terrain) {
        const property_target on_terrain = {tileset, TSZ_MAP_PART_TERRAIN, terrain, true};
        TRY(tiled_read_properties(reader, at, "", on_terrain));
        TRY(tiled_read_properties(reader, at->defaults, "", on_terrain));
    }
    return tiled_read_objects(reader, element_child(at, "objectgroup"), tileset, gid, false);
}

static tsz_status describe_tile(tileset_reader *tiles, int32_t id, tsz_tile *tile, int32_t *sheet, tiled_tile *record)
{
    const char *terrain = "";
    size_t first = first_entry(tiles, id);
    for (size_t i = first; entry_has_id(tiles, i, id); i++) {
        const element *at = tiles->entries.items[i].at;
        const char *named = tiled_property_text(tiled_find_property(at, "terrain"));
        terrain = *named ? named : *terrain ? terrain : tiled_class(at);
        if (!record->definition || element_child(at, "properties")) {
            record->definition = at;
        }
    }
    if (!record->missing) {
        TRY(tiled_read_autotile(record->definition, !tiles->sheet, tile, sheet));
    }
    for (size_t i = first; entry_has_id(tiles, i, id) && !tile->frames; i++) {
        TRY(read_frames(tiles, tiles->entries.items[i].at, tile, record));
    }
    tile->spacing = tile->layout == TSZ_TILE_LAYOUT_1X1 ? 0 : (uint32_t)tiles->spacing;
    place_in_cell(tiles, tile);
    tiled_reader *reader = tiles->reader;
    if (*terrain) {
        TRY(tiled_charge_bytes(reader, record->definition, strlen(terrain)));
        TRY(element_locate_error(
            record->definition, tsz_tileset_add_terrain(reader->scene, reader->desc.tileset, terrain, &tile->terrain)));
    }
    return TSZ_OK;
}

// A negative id adds a tile that only fills a gap between global ids.
static tsz_status add_tile(tileset_reader *tiles, int32_t id)
{
    tiled_reader *reader = tiles->reader;
    tiled_tile record = {.tileset = tiles->index};
    tsz_tile_frame art = id < 0 ? (tsz_tile_frame){0} : find_art(tiles, id, &record.missing);
    record.exists = art.image != 0;
    int32_t sheet[TSZ_TILE_SHEET_LIMIT];
    tsz_tile tile;
    tsz_tile_init(&tile, sizeof tile);
    if (record.exists) {
        tile.image = art.image;
        memcpy(tile.at, art.at, sizeof tile.at);
        memcpy(tile.size, art.size, sizeof tile.size);
        TRY(describe_tile(tiles, id, &tile, sheet, &record));
    }
    uint32_t gid;
    TRY(element_locate_error(record.definition ? record.definition : tiles->set.definition,
                             tsz_tileset_add_tile(reader->scene, reader->desc.tileset, &tile, &gid)));
    TRY(ARRAY_PUSH(reader->owner, &reader->tiles, record));
    for (size_t i = first_entry(tiles, id); record.exists && entry_has_id(tiles, i, id); i++) {
        TRY(read_tile_data(reader, tiles->entries.items[i].at, gid, tile.terrain));
    }
    return TSZ_OK;
}

// Where a tileset has grown since the map was saved, the next one's ids win, as in Tiled.
static tsz_status add_tiles(tileset_reader *tiles, uint32_t next_first_gid)
{
    tiled_reader *reader = tiles->reader;
    tiled_tileset *set = &tiles->set;
    TRY(tiled_charge_bytes(reader, set->definition, set->definition->weight));
    TRY(read_style(tiles));
    TRY(read_sheet(tiles));
    TRY(read_entries(tiles));
    set->count = tiles->grid[0] * tiles->grid[1];
    uint32_t described = tiles->entries.count ? (uint32_t)tiles->entries.items[tiles->entries.count - 1].id + 1 : 0;
    set->count = described > set->count ? described : set->count;
    set->count = set->count < next_first_gid - set->first_gid ? set->count : next_first_gid - set->first_gid;
    if (set->count > 0 && set->first_gid + set->count - 1 > TSZ_TILESET_TILE_LIMIT) {
        return element_locate_error(set->definition,
                                    FAIL(reader->owner, TSZ_OVER_LIMIT, "tile ids reach %u, past the limit of %d",
                                         set->first_gid + set->count - 1, TSZ_TILESET_TILE_LIMIT));
    }
    TRY(ARRAY_PUSH(reader->owner, &reader->tilesets, *set));
    while (set->count > 0 && reader->tiles.count < set->first_gid + set->count) {
        TRY(add_tile(tiles, (int32_t)reader->tiles.count - (int32_t)set->first_gid));
    }
    const property_target whole = {reader->desc.tileset, TSZ_MAP_PART_WHOLE, 0, false};
    TRY(tiled_attach_class(reader, set->definition, element_text(set->definition, "class")));
    TRY(tiled_read_properties(reader, set->definition->defaults, element_text(set->definition, "name"), whole));
    return tiled_read_properties(reader, set->definition, element_text(set->definition, "name"), whole);
}

static tsz_status add_tileset(tiled_reader *reader, const element *at, uint32_t first_gid, uint32_t next_first_gid)
{
    if (reader->tilesets.count == TILED_TILESET_LIMIT) {
        return element_locate_error(
            at, FAIL(reader->owner, TSZ_OVER_LIMIT, "more than the limit of %d tilesets", TILED_TILESET_LIMIT));
    }
    tileset_reader tiles = {
        .reader = reader,
        .index = (uint32_t)reader->tilesets.count,
        .set = {.definition = at, .first_gid = first_gid},
    };
    if (*element_text(at, "source")) {
        TRY(tiled_follow(reader, at, "source", "tileset", &tiles.set.definition, &tiles.set.missing));
    }
    if (!tiles.set.definition) {
        return ARRAY_PUSH(reader->owner, &reader->tilesets, tiles.set);
    }
    tsz_status status = add_tiles(&tiles, next_first_gid);
    if (status == TSZ_OK) {
        const element *named = *element_text(at, "source") ? at : element_child(at, "image");
        const tile_range range = {.name = (char *)element_text(tiles.set.definition, "name"),
                                  .source = (char *)element_text(named, "source"),
                                  .first = first_gid,
                                  .count = tiles.set.count,
                                  .columns = tiles.grid[0]};
        status = origin_add_tileset(reader->scene, reader->map, range);
    }
    ARRAY_FREE(&tiles.entries);
    ARRAY_FREE(&tiles.frames);
    return status;
}

static tsz_status add_tilesets_in_order(tiled_reader *reader, tile_entry *entries, size_t count)
{
    const element *at = element_child(reader->document.root, "tileset");
    for (size_t i = 0; i < count; i++, at = element_sibling(at)) {
        entries[i] = (tile_entry){.at = at, .order = (uint32_t)i};
        TRY(element_require(at, "firstgid"));
        TRY(element_integer(at, "firstgid", 1, GID_NUMBER_MASK, &entries[i].id));
    }
    qsort(entries, count, sizeof *entries, compare_entries);
    for (size_t i = 0; i < count; i++) {
        uint32_t next = i + 1 < count ? (uint32_t)entries[i + 1].id : UINT32_MAX;
        TRY(add_tileset(reader, entries[i].at, (uint32_t)entries[i].id, next));
    }
    return TSZ_OK;
}

tsz_status tiled_read_tilesets(tiled_reader *reader)
{
    TRY(ARRAY_RESIZE(reader->owner, &reader->tiles, 1));
    size_t count = 0;
    for (const element *at = element_child(reader->document.root, "tileset"); at; at = element_sibling(at)) {
        count++;
    }
    tile_entry *entries = memory_zeroed(reader->owner, count, sizeof *entries);
    tsz_status status = entries ? add_tilesets_in_order(reader, entries, count) : TSZ_OUT_OF_MEMORY;
    memory_release(entries);
    return status;
}

tsz_status tiled_find_tileset(tiled_reader *reader, const element *reference, uint32_t *first_gid, uint32_t *missing)
{
    const element *definition;
    TRY(element_require(reference, "source"));
    TRY(tiled_follow(reader, reference, "source", "tileset", &definition, missing));
    if (!definition) {
        return TSZ_OK;
    }
    for (size_t i = 0; i < reader->tilesets.count; i++) {
        if (reader->tilesets.items[i].definition == definition) {
            *first_gid = reader->tilesets.items[i].first_gid;
            return TSZ_OK;
        }
    }
    *first_gid = (uint32_t)reader->tiles.count;
    return add_tileset(reader, reference, *first_gid, UINT32_MAX);
}

tsz_status tiled_find_marker_tile(tiled_reader *reader, uint32_t *number)
{
    if (!reader->marker_tile) {
        image *marker;
        tsz_tile tile;
        tsz_tile_init(&tile, sizeof tile);
        TRY(missing_art_marker(reader->loader, reader->desc.cell_size, &marker));
        tile.image = marker->object.handle;
        memcpy(tile.size, whole_image(marker).size, sizeof tile.size);
        TRY(tsz_tileset_add_tile(reader->scene, reader->desc.tileset, &tile, &reader->marker_tile));
        TRY(ARRAY_PUSH(reader->owner, &reader->tiles, (tiled_tile){0}));
    }
    *number = reader->marker_tile;
    return TSZ_OK;
}
