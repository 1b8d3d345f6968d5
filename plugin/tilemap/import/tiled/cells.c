// The cells of a tile layer.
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

static void explain_unknown_tile(const tiled_reader *reader, uint32_t number)
{
    const tiled_tileset *set = NULL;
    for (size_t i = 0; i < reader->tilesets.count && reader->tilesets.items[i].first_gid <= number; i++) {
        set = &reader->tilesets.items[i];
    }
    const element *frame = number < reader->tiles.count ? reader->tiles.items[number].missing_frame : NULL;
    if (!set) {
        owner_say(reader->owner, "unknown tile id %u: no tileset covers it", number);
    } else if (frame) {
        (void)ELEMENT_FAIL(frame, "the animation of tile id %u shows tile %s, which tileset \"%s\" lacks", number,
                           element_text(frame, "tileid"), element_text(set->definition, "name"));
    } else {
        owner_say(reader->owner, "unknown tile id %u: tileset \"%s\" starts at %u, spans %u ids and has no tile %u",
                  number, element_text(set->definition, "name"), set->first_gid, set->count, number - set->first_gid);
    }
}

tsz_status tiled_cell_from_gid(const tiled_reader *reader, uint32_t gid, tsz_cell *cell)
{
    uint32_t number = gid & GID_NUMBER_MASK;
    const tiled_tile *tile = number < reader->tiles.count ? &reader->tiles.items[number] : NULL;
    if (number != 0 && (!tile || !tile->exists || tile->missing_frame)) {
        explain_unknown_tile(reader, number);
        return TSZ_BAD_FILE;
    }
    *cell = number == gid || number == 0 ? number : number | cell_flags(reader, gid);
    return TSZ_OK;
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
    return tiled_cell_from_gid(reader, gid, cell);
}

// The grid meets the cells chunk by chunk, so the first bad one in reading order is looked for afresh.
static void explain_first_bad_cell(const tiled_reader *reader, const cell_box *box)
{
    const uint32_t *gid = reader->cells.items;
    for (int32_t row = box->top; row < box->bottom; row++) {
        for (int32_t column = box->left; column < box->right; column++) {
            tsz_cell unused;
            if (tiled_cell_from_gid(reader, *gid++, &unused) != TSZ_OK) {
                owner_prefix(reader->owner, "column %d, row %d: ", column, row);
                return;
            }
        }
    }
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
static tsz_status store_block(tiled_reader *reader, const cell_box *box, uint32_t index)
{
    if (cell_box_is_empty(*box)) {
        return TSZ_OK;
    }
    const int32_t *first = reader->desc.first_cell;
    const cell_box target = {box->left - first[0], box->top - first[1], box->right - first[0], box->bottom - first[1]};
    const cell_source source = {reader->cells.items, 1, (size_t)cell_box_length(*box, 0), translate_gid, reader};
    tsz_status status = cell_grid_write(reader->owner, find_grid(reader, index), target, source);
    if (status == TSZ_BAD_FILE) {
        explain_first_bad_cell(reader, box);
    } else if (reader->infinite) {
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
    status = status == TSZ_OK ? store_block(reader, &box, index) : status;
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
