// The cells of a tile layer.
#include <stdio.h>
#include <string.h>

#include "tilemap/import/tiled/decode.h"
#include "tilemap/import/tiled/reader.h"

enum { ENCODING_CSV, ENCODING_BASE64 };

static tsz_cell cell_flags(const tiled_reader *reader, uint32_t gid)
{
    tsz_cell flags = (gid & GID_FLIP_X ? TSZ_CELL_FLIP_X : 0) | (gid & GID_FLIP_Y ? TSZ_CELL_FLIP_Y : 0);
    if (reader->desc.orientation == TSZ_TILEMAP_ORIENTATION_HEXAGONAL) {
        return flags | (gid & GID_FLIP_DIAGONAL ? TSZ_CELL_TURN_60 : 0) | (gid & GID_TURN_120 ? TSZ_CELL_TURN_120 : 0);
    }
    return flags | (gid & GID_FLIP_DIAGONAL ? TSZ_CELL_FLIP_DIAGONAL : 0);
}

static bool has_all_art(const tiled_reader *reader, uint32_t number)
{
    const tiled_tile *tile = number < reader->tiles.count ? &reader->tiles.items[number] : NULL;
    return number == 0 || (tile && tile->exists && !tile->missing && !tile->missing_frame);
}

// Where a global id stands: in an object, or with a layer's name in a cell.
typedef struct gid_place {
    const element *at;
    const char *layer_name;
    int32_t column;
    int32_t row;
} gid_place;

static tsz_status note_missing_tile(tiled_reader *reader, uint32_t number, const gid_place *place, uint32_t *missing)
{
    const tiled_tileset *set = NULL;
    for (size_t i = 0; i < reader->tilesets.count && reader->tilesets.items[i].first_gid <= number; i++) {
        set = &reader->tilesets.items[i];
    }
    const tiled_tile tile = number < reader->tiles.count ? reader->tiles.items[number] : (tiled_tile){0};
    *missing = tile.missing || !set ? tile.missing : set->missing;
    if (*missing) {
        return TSZ_OK;
    }
    char name[MESSAGE_CAPACITY];
    const char *set_name = element_text(set ? set->definition : NULL, "name");
    if (!set) {
        (void)snprintf(name, sizeof name, "tile id %u", number);
        owner_say(reader->owner, "unknown tile id %u: no tileset covers it", number);
    } else if (tile.missing_frame) {
        const char *shown = element_text(tile.missing_frame, "tileid");
        (void)snprintf(name, sizeof name, "tile %s of \"%s\"", shown, set_name);
        (void)ELEMENT_FAIL(tile.missing_frame, "the animation of tile id %u shows tile %s, which tileset \"%s\" lacks",
                           number, shown, set_name);
    } else {
        (void)snprintf(name, sizeof name, "tile %u of \"%s\"", number - set->first_gid, set_name);
        owner_say(reader->owner, "unknown tile id %u: tileset \"%s\" starts at %u, spans %u ids and has no tile %u",
                  number, set_name, set->first_gid, set->count, number - set->first_gid);
    }
    if (place->layer_name) {
        owner_prefix(reader->owner, "layer \"%s\": column %d, row %d: ", place->layer_name, place->column, place->row);
    }
    element_prefix(place->at);
    return missing_art_add(reader->loader, TSZ_BAD_FILE, name, missing);
}

static tsz_status find_cell(tiled_reader *reader, uint32_t gid, const gid_place *place, bool shown, tsz_cell *cell)
{
    uint32_t number = gid & GID_NUMBER_MASK;
    if (!has_all_art(reader, number)) {
        uint32_t missing = hash_map_get_int(&reader->missing_by_gid, number);
        if (!missing) {
            TRY(note_missing_tile(reader, number, place, &missing));
            TRY(hash_map_set_int(reader->owner, &reader->missing_by_gid, number, missing));
        }
        missing_art_use(reader->loader, missing, shown ? ART_SHOWN : ART_OPTIONAL);
        if (number >= reader->tiles.count || !reader->tiles.items[number].exists) {
            TRY(element_locate_error(place->at, tiled_find_marker_tile(reader, &number)));
        }
    }
    *cell = number ? number | cell_flags(reader, gid) : 0;
    return TSZ_OK;
}

tsz_status tiled_find_object_cell(tiled_reader *reader, const element *at, uint32_t gid, bool shown, tsz_cell *cell)
{
    return find_cell(reader, gid, &(gid_place){.at = at}, shown, cell);
}

bool tiled_has_own_cells(const tiled_reader *reader, const element *layer)
{
    const element *data = element_child(layer, "data");
    if (element_child(data, "chunk")) {
        return false;
    }
    return data && (!reader->infinite || strspn(data->text.start, " \t\r\n") < data->text.length);
}

// `count` gets how many cells there are, of which the scratch array holds all if that is as expected.
static tsz_status decode_block(tiled_reader *reader, text_span text, uint32_t encoding, uint32_t compression,
                               size_t expected, size_t *count)
{
    if (encoding == ENCODING_CSV) {
        *count = cell_array_count(text);
        if (*count != expected) {
            return TSZ_OK;
        }
        TRY(ARRAY_RESERVE(reader->owner, &reader->cells, expected));
        return cell_array_read(reader->owner, text, reader->cells.items, expected);
    }
    TRY(base64_decode(reader->owner, (span){text.start, text.start + text.length}, &reader->bytes));
    return decode_cells(reader->owner, &reader->bytes, compression, expected, &reader->cells, count);
}

static tsz_status translate_gid(void *reader, uint32_t gid, uint32_t *cell)
{
    const uint32_t number = gid & GID_NUMBER_MASK;
    *cell = number == gid || number == 0 ? number : number | cell_flags(reader, gid);
    return has_all_art(reader, number) ? TSZ_OK : TSZ_BAD_FILE;
}

// Turns the ids into cells where they lie. Unlike the grid it goes in reading order, which suits a message.
static tsz_status translate_with_markers(tiled_reader *reader, const cell_box *box, gid_place place)
{
    uint32_t *gid = reader->cells.items;
    for (place.row = box->top; place.row < box->bottom; place.row++) {
        for (place.column = box->left; place.column < box->right; place.column++, gid++) {
            TRY(find_cell(reader, *gid, &place, reader->layer_is_shown, gid));
        }
    }
    return TSZ_OK;
}

static void extend_filled_box(tiled_reader *reader, const cell_box *box)
{
    const uint32_t *gid = reader->cells.items;
    for (int32_t row = box->top; row < box->bottom; row++) {
        for (int32_t column = box->left; column < box->right; column++) {
            if (*gid++ & GID_NUMBER_MASK) {
                reader->filled = cell_box_unite(reader->filled, (cell_box){column, row, column + 1, row + 1});
            }
        }
    }
}

static cell_grid *find_grid(const tiled_reader *reader, uint32_t index)
{
    return &((tilemap *)slots_find(&reader->scene->slots, reader->map))->layers.items[index].cells;
}

// One pass checks the ids, turns them into cells and stores those. No renderer has seen the map yet.
static tsz_status store_block(tiled_reader *reader, const cell_box *box, gid_place place, uint32_t index)
{
    if (cell_box_is_empty(*box)) {
        return TSZ_OK;
    }
    const int32_t *first = reader->desc.first_cell;
    const cell_box target = {box->left - first[0], box->top - first[1], box->right - first[0], box->bottom - first[1]};
    cell_source source = {reader->cells.items, 1, (size_t)cell_box_length(*box, 0), translate_gid, reader};
    tsz_status status = cell_grid_write(reader->owner, find_grid(reader, index), target, source);
    if (status == TSZ_BAD_FILE) {
        TRY(translate_with_markers(reader, box, place));
        source.translate = NULL;
        status = cell_grid_write(reader->owner, find_grid(reader, index), target, source);
    }
    if (reader->infinite) {
        extend_filled_box(reader, box);
    }
    return status;
}

// `block` is the layer itself, or one of its chunks.
static tsz_status read_block(tiled_reader *reader, const element *layer, const element *block, uint32_t index)
{
    const element *data = block == layer ? element_child(layer, "data") : block->parent;
    uint32_t encoding = ENCODING_CSV;
    uint32_t compression = COMPRESSION_NONE;
    cell_box box;
    TRY(element_choice(data, "encoding", "csv|base64", &encoding));
    TRY(element_choice(data, "compression", COMPRESSION_NAMES, &compression));
    TRY(tiled_read_box(reader, block, &box));
    size_t columns = (size_t)cell_box_length(box, 0);
    size_t rows = (size_t)cell_box_length(box, 1);
    text_span text = block == layer ? data->text : block->text;
    const char *name = element_text(layer, "name");
    size_t count = 0;
    tsz_status status = decode_block(reader, text, encoding, compression, columns * rows, &count);
    if (status == TSZ_OK && count != columns * rows) {
        bool unknown = count == SIZE_MAX;
        return ELEMENT_FAIL(block, "layer \"%s\" holds %s%zu cells, but %s is %zu x %zu", name,
                            unknown ? "more than " : "", unknown ? columns * rows : count,
                            block == layer ? "it" : "the chunk", columns, rows);
    }
    status = status == TSZ_OK ? store_block(reader, &box, (gid_place){.at = block, .layer_name = name}, index) : status;
    if (status != TSZ_OK) {
        owner_prefix(reader->owner, "layer \"%s\": ", name);
    }
    return element_locate_error(block, status);
}

// The cells that the file gave to a layer of the earlier map, unless a scene file has removed or renumbered it.
static const cell_grid *find_earlier_cells(const tiled_reader *reader, uint32_t index)
{
    for (size_t i = 0; reader->earlier && i < reader->earlier->layers.count; i++) {
        const layer_origin *origin = (const layer_origin *)reader->earlier->layers.items[i].origin;
        if (origin && origin->imported && !origin->renumbered && origin->index == index) {
            return &origin->cells;
        }
    }
    return NULL;
}

tsz_status tiled_read_cells(tiled_reader *reader, const element *layer, uint32_t index)
{
    const cell_grid *earlier = find_earlier_cells(reader, index);
    if (earlier) {
        cell_grid_free(find_grid(reader, index));
        return cell_grid_clone(reader->owner, find_grid(reader, index), earlier);
    }
    if (tiled_has_own_cells(reader, layer)) {
        return read_block(reader, layer, layer, index);
    }
    const element *chunk = element_child(element_child(layer, "data"), "chunk");
    for (; chunk; chunk = element_sibling(chunk)) {
        TRY(read_block(reader, layer, chunk, index));
    }
    return TSZ_OK;
}
