// The layers that a scene file gives a tile map.
#include <string.h>

#include "base/text.h"
#include "tilemap/file/painted.h"
#include "tilemap/model/fields.h"

#define STRINGS_SCHEMA "{\"type\": \"array\", \"items\": {\"type\": \"string\"}}"
enum { CELL_REACH = 1000000000 };

static const record_key layer_keys[] = {
    {"rows", STRINGS_SCHEMA, "Rows from the top: each code point is a terrain's key, and a space is an empty cell"},
    {"cells", STRINGS_SCHEMA, "In place of \"rows\": tile numbers with spaces between them, like \"1 2x 0 7s34\""},
    {"file", STRING_SCHEMA, "In place of \"rows\": a spreadsheet whose cells hold terrains' keys or names"},
    {"fill", STRING_SCHEMA, "In place of \"rows\": the key or the name of a terrain that covers the whole map"},
    {"sheet", STRING_SCHEMA, "The name of the workbook's sheet to read; the first by default"},
    {"only", STRINGS_SCHEMA, "The terrains that the layer takes from the spreadsheet; other cells stay empty"},
    {"beneath", "{\"type\": \"object\", \"additionalProperties\": {\"type\": \"string\"}}",
     "For terrains of the spreadsheet that another layer shows, the ground that this one gets in their place"},
    {"range", STRING_SCHEMA, "The part of the spreadsheet to read, like \"B3:U22\""},
    {"at", PAIR_SCHEMA("integer"), "The column and row that the spreadsheet's first cell goes to"},
    {"encoding", TEXT_ENCODING_SCHEMA, "Of a text spreadsheet that has no byte order mark and is not in UTF-8"},
    SHARED_LAYER_KEYS,
    {0},
};
static const record *const layer_children[] = {&map_object_record, NULL};
const record layer_record = {"tilemap_layer", {&tilemap_layer_fields}, layer_keys, layer_children};

// The member that gives a layer's cells. Its value is null if there is none.
static tsz_status find_cell_source(const node *at, node *found)
{
    static const char *const keys[] = {"rows", "cells", "file", "fill"};
    *found = node_member(at, keys[0]);
    for (size_t i = 1; i < COUNT_OF(keys); i++) {
        node other = node_member(at, keys[i]);
        if (other.value && found->value) {
            return NODE_FAIL(&other, "a layer takes its cells from one of \"rows\", \"cells\", \"file\" and \"fill\"");
        }
        *found = other.value ? other : *found;
    }
    static const char *const sheet_keys[] = {"range", "at", "encoding", "sheet", "only", "beneath"};
    for (size_t i = 0; i < COUNT_OF(sheet_keys) && strcmp(found->key, "file") != 0; i++) {
        if (node_member(at, sheet_keys[i]).value) {
            return NODE_FAIL(at, "keys such as \"%s\" go with a \"file\"", sheet_keys[i]);
        }
    }
    return TSZ_OK;
}

static tsz_status measure_range(const node *at, const int32_t first_cell[2], int64_t extent[2])
{
    node range_node = node_member(at, "range");
    const char *text;
    sheet_range range;
    int32_t place[2] = {first_cell[0], first_cell[1]};
    TRY(node_string(&range_node, &text));
    TRY(node_locate_error(&range_node, sheet_range_parse(at->loader->owner, text, &range)));
    TRY(read_optional_pair(at, "at", -CELL_REACH, CELL_REACH, place));
    for (int axis = 0; axis < 2; axis++) {
        extent[axis] = (int64_t)place[axis] - first_cell[axis] + range.size[axis];
    }
    return TSZ_OK;
}

tsz_status measure_layer(const node *at, const int32_t first_cell[2], int64_t size[2], bool *fills)
{
    node cells;
    TRY(record_check(at, &layer_record));
    TRY(find_cell_source(at, &cells));
    *fills = cells.value != NULL && strcmp(cells.key, "fill") != 0;
    int64_t extent[2] = {0, 0};
    size_t count = 0;
    if (node_member(at, "range").value) {
        TRY(measure_range(at, first_cell, extent));
    } else if (*fills && strcmp(cells.key, "file") != 0) {
        TRY(node_array(&cells, &count));
        extent[1] = (int64_t)count;
    }
    for (size_t i = 0; i < count; i++) {
        node row = node_element(&cells, i);
        const char *text;
        TRY(node_string(&row, &text));
        int64_t length =
            (int64_t)cell_text_count(text, strcmp(cells.key, "rows") == 0 ? NOTATION_KEYS : NOTATION_TILES);
        extent[0] = length > extent[0] ? length : extent[0];
    }
    for (int axis = 0; axis < 2; axis++) {
        size[axis] = extent[axis] > size[axis] ? extent[axis] : size[axis];
    }
    return TSZ_OK;
}

static tsz_status read_rows(map_reader *reader, const node *rows, uint32_t layer)
{
    const int32_t *first = reader->map->desc.first_cell;
    layer_origin *record = (layer_origin *)reader->map->layers.items[layer].origin;
    record->has_rows = true;
    record->has_numbers = strcmp(rows->key, "cells") == 0;
    size_t count;
    TRY(node_array(rows, &count));
    for (size_t i = 0; i < count; i++) {
        node row = node_element(rows, i);
        TRY(read_run(reader, &row, layer, !record->has_numbers, (const int32_t[]){first[0], first[1] + (int32_t)i},
                     NULL));
    }
    return TSZ_OK;
}

static tsz_status place_grid(map_reader *reader, const sheet_grid *grid, const int32_t at[2], uint32_t layer)
{
    if (grid->size[0] == 0) {
        return TSZ_OK;
    }
    tsz_tilemap_desc desc = reader->map->desc;
    for (int axis = 0; axis < 2 && reader->grows; axis++) {
        int64_t needed = (int64_t)at[axis] - desc.first_cell[axis] + grid->size[axis];
        desc.size[axis] = needed > desc.size[axis] ? (uint32_t)needed : desc.size[axis];
    }
    TRY(tsz_tilemap_set_desc(reader->scene, reader->handle, &desc));
    return tsz_tilemap_set_cells(reader->scene, reader->handle, layer, at[0], at[1], grid->size[0], grid->size[1],
                                 grid->cells);
}

static tsz_status fill_from_sheet(map_reader *reader, const node *file_node, sheet_grid *grid, uint32_t index)
{
    const node *at = file_node->parent;
    const char *reference;
    int32_t place[2] = {reader->map->desc.first_cell[0], reader->map->desc.first_cell[1]};
    TRY(node_string(file_node, &reference));
    TRY(read_optional_pair(at, "at", -CELL_REACH, CELL_REACH, place));
    source file;
    TRY(node_locate_error(file_node, source_open(at->loader, at->path, reference, &file)));
    tsz_status status = sheet_grid_read(at->loader, &file, at, &reader->words, (sheet_choice){0}, grid);
    source_close(at->loader, &file);
    TRY(node_locate_error(file_node, status));
    TRY(sheet_grid_split(at, &reader->words, reader->map->tileset, grid));
    place[1] += grid->memory.reading.row_shift;
    TRY(node_locate_error(file_node, place_grid(reader, grid, place, index)));

    map_layer *layer = &reader->map->layers.items[index];
    layer_origin *record = (layer_origin *)layer->origin;
    record->states_sheet_at = node_member(at, "at").value != NULL;
    layer_origin_take_sheet(record, grid, place);
    return TSZ_OK;
}

tsz_status read_layer_data(map_reader *reader, const node *at, uint32_t index)
{
    layer_origin *record = (layer_origin *)reader->map->layers.items[index].origin;
    TRY(read_map_objects(at, reader->handle, index, reader->ids, &record->lost_objects));
    return read_map_properties(at, reader->handle, TSZ_MAP_PART_LAYER, index);
}

tsz_status read_layer(map_reader *reader, const node *at)
{
    node cells;
    TRY(find_cell_source(at, &cells));
    tsz_tilemap_layer desc;
    tsz_tilemap_layer_init(&desc, sizeof desc);
    if (!node_member(at, "type").value && (node_member(at, "image").value || node_member(at, "objects").value)) {
        return NODE_FAIL(at, "such a layer needs \"type\": \"%s\"",
                         node_member(at, "image").value ? "image" : "objects");
    }
    TRY(read_fields(at, &tilemap_layer_fields, &desc));
    TRY(read_optional_string(at, "name", &desc.name));
    uint32_t index;
    TRY(node_locate_error(at, tsz_tilemap_add_layer(reader->scene, reader->handle, &desc, &index)));
    reader->map->layers.items[index].origin = (origin *)layer_origin_create(reader->owner);
    if (!reader->map->layers.items[index].origin) {
        return TSZ_OUT_OF_MEMORY;
    }
    if (cells.value && strcmp(cells.key, "file") == 0) {
        sheet_grid grid = {0};
        tsz_status status = fill_from_sheet(reader, &cells, &grid, index);
        sheet_grid_free(&grid);
        TRY(status);
    } else if (cells.value && strcmp(cells.key, "fill") != 0) {
        TRY(read_rows(reader, &cells, index));
    }
    return read_layer_data(reader, at, index);
}

static tsz_status fill_layer(map_reader *reader, const node *fill, layer_origin *record, uint32_t index)
{
    const tsz_tilemap_desc *desc = &reader->map->desc;
    TRY(read_word(fill, &reader->words, &record->fill));
    record->fill_word = text_copy(reader->owner, json_object_get_string(fill->value));
    if (!record->fill_word) {
        return TSZ_OUT_OF_MEMORY;
    }
    return node_locate_error(fill,
                             tsz_tilemap_fill_cells(reader->scene, reader->handle, index, desc->first_cell[0],
                                                    desc->first_cell[1], desc->size[0], desc->size[1], record->fill));
}

tsz_status finish_layer(map_reader *reader, const node *at, uint32_t index)
{
    map_layer *layer = &reader->map->layers.items[index];
    layer_origin *record = (layer_origin *)layer->origin;
    node fill = node_member(at, "fill");
    if (fill.value) {
        TRY(fill_layer(reader, &fill, record, index));
    }
    if (fill.value || record->sheet.path || (record->has_rows && node_member(at, "painted").value)) {
        TRY(origin_record_cells(reader->owner, reader->map, layer, record));
    }
    return read_painted(reader, at, index);
}
