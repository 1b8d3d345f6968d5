// A tile map's layers, and the changes to those of an imported map.
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "tilemap/file/item.h"
#include "tilemap/model/fields.h"

#define STRINGS_SCHEMA "{\"type\": \"array\", \"items\": {\"type\": \"string\"}}"
#define SHARED_LAYER_KEYS                                                                                              \
    {"name", STRING_SCHEMA, "What the game finds the layer by"},                                                       \
        {"painted", "{\"type\": \"object\", \"additionalProperties\": {\"type\": [\"string\", \"object\"]}}",          \
         "Runs of cells over those of a file, by \"column,row\": keys, or {\"cells\": numbers}"},                      \
        {"objects", LIST_OF("map_object"), "Spawn points, triggers and props"}, PROPERTIES_KEY

enum { CELL_REACH = 1000000000 };

static const record_key layer_keys[] = {
    {"rows", STRINGS_SCHEMA, "Rows from the top: each code point is a terrain's key, and a space is an empty cell"},
    {"cells", STRINGS_SCHEMA, "In place of \"rows\": tile numbers with spaces between them, like \"1 2x 0 7s34\""},
    {"file", STRING_SCHEMA, "In place of \"rows\": a spreadsheet whose cells hold terrains' keys or names"},
    {"fill", STRING_SCHEMA, "In place of \"rows\": the key or the name of a terrain that covers the whole map"},
    {"range", STRING_SCHEMA, "The part of the spreadsheet to read, like \"B3:U22\""},
    {"at", PAIR_SCHEMA("integer"), "The column and row that the spreadsheet's first cell goes to"},
    {"encoding", TEXT_ENCODING_SCHEMA, "Of a text spreadsheet that has no byte order mark and is not in UTF-8"},
    SHARED_LAYER_KEYS,
    {0},
};
static const record_key change_keys[] = {
    {"layer", "{\"type\": [\"string\", \"integer\"]}", "Which of the file's layers: its name, or its index from 0"},
    {"removed", "{\"type\": \"boolean\"}", "Takes the layer out"},
    {"clear_image", "{\"type\": \"boolean\"}", "Takes an image layer's picture away"},
    SHARED_LAYER_KEYS,
    {0},
};
static const record_key run_keys[] = {{.key = "cells"}, {0}};
static const record *const layer_children[] = {&map_object_record, NULL};
const record layer_record = {"tilemap_layer", {&tilemap_layer_fields}, layer_keys, layer_children};
const record layer_change_record = {"tilemap_layer_change", {&tilemap_layer_fields}, change_keys, layer_children};
static const record run_record = {.keys = run_keys};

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
    if (strcmp(found->key, "file") != 0 &&
        (node_member(at, "range").value || node_member(at, "at").value || node_member(at, "encoding").value)) {
        return NODE_FAIL(at, "\"range\", \"at\" and \"encoding\" go with a \"file\"");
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

static tsz_status read_run(map_reader *reader, const node *at, uint32_t layer, bool keys, int32_t column, int32_t row)
{
    bool numbers = reader->map->layers.items[layer].desc.type == TSZ_TILEMAP_LAYER_NUMBERS;
    cell_notation notation = keys ? NOTATION_KEYS : numbers ? NOTATION_NUMBERS : NOTATION_TILES;
    TRY(cell_text_read(at, notation, &reader->words, &reader->row));
    if (reader->row.count == 0) {
        return TSZ_OK;
    }
    return node_locate_error(at, tsz_tilemap_set_cells(reader->scene, reader->handle, layer, column, row,
                                                       (uint32_t)reader->row.count, 1, reader->row.items));
}

static tsz_status read_rows(map_reader *reader, const node *rows, uint32_t layer)
{
    const int32_t *first = reader->map->desc.first_cell;
    size_t count;
    TRY(node_array(rows, &count));
    for (size_t i = 0; i < count; i++) {
        node row = node_element(rows, i);
        TRY(read_run(reader, &row, layer, strcmp(rows->key, "rows") == 0, first[0], first[1] + (int32_t)i));
    }
    return TSZ_OK;
}

static tsz_status read_painted(map_reader *reader, const node *at, uint32_t layer)
{
    node painted = node_member(at, "painted");
    if (painted.value) {
        TRY(node_object(&painted));
    }
    for (member_walk walk = node_members(&painted); node_next_member(&walk);) {
        char *comma;
        char *end;
        long long column = strtoll(walk.member.key, &comma, 10);
        long long row = strtoll(comma + (*comma == ','), &end, 10);
        if (comma == walk.member.key || *comma != ',' || end == comma + 1 || *end || column < INT32_MIN ||
            column > INT32_MAX || row < INT32_MIN || row > INT32_MAX) {
            return NODE_FAIL(&walk.member, "the key must be a column and a row, like \"3,4\"");
        }
        bool keys = !node_is(&walk.member, json_type_object);
        if (!keys) {
            TRY(record_check(&walk.member, &run_record));
        }
        node run = keys ? walk.member : node_member(&walk.member, "cells");
        TRY(read_run(reader, &run, layer, keys, (int32_t)column, (int32_t)row));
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
    const char *range = NULL;
    int32_t place[2] = {reader->map->desc.first_cell[0], reader->map->desc.first_cell[1]};
    TRY(node_string(file_node, &reference));
    TRY(read_optional_string(at, "range", &range));
    TRY(read_optional_pair(at, "at", -CELL_REACH, CELL_REACH, place));
    source file;
    TRY(node_locate_error(file_node, source_open(at->loader, at->path, reference, &file)));
    tsz_status status = sheet_grid_read(at->loader, &file, at, &reader->words, range, grid);
    source_close(at->loader, &file);
    place[1] += grid->memory.reading.row_shift;
    TRY(node_locate_error(file_node, status == TSZ_OK ? place_grid(reader, grid, place, index) : status));

    map_layer *layer = &reader->map->layers.items[index];
    layer_origin *record = layer_origin_create(reader->owner);
    if (!record) {
        return TSZ_OUT_OF_MEMORY;
    }
    layer->origin = &record->origin;
    record->states_sheet_at = node_member(at, "at").value != NULL;
    layer_origin_take_sheet(record, grid, place);
    return origin_record_cells(reader->owner, reader->map, layer, record);
}

static tsz_status read_contents(map_reader *reader, const node *at, uint32_t index)
{
    if (!node_member(at, "fill").value) {
        TRY(read_painted(reader, at, index));
    }
    TRY(read_map_objects(at, reader->handle, index));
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
    if (cells.value && strcmp(cells.key, "file") == 0) {
        sheet_grid grid = {0};
        tsz_status status = fill_from_sheet(reader, &cells, &grid, index);
        sheet_grid_free(&grid);
        TRY(status);
    } else if (cells.value && strcmp(cells.key, "fill") != 0) {
        TRY(read_rows(reader, &cells, index));
    }
    return read_contents(reader, at, index);
}

tsz_status fill_layer(map_reader *reader, const node *at, uint32_t index)
{
    node fill = node_member(at, "fill");
    if (!fill.value) {
        return TSZ_OK;
    }
    map_layer *layer = &reader->map->layers.items[index];
    layer_origin *record = layer_origin_create(reader->owner);
    if (!record) {
        return TSZ_OUT_OF_MEMORY;
    }
    layer->origin = &record->origin;
    const tsz_tilemap_desc *desc = &reader->map->desc;
    TRY(read_word(&fill, &reader->words, &record->fill));
    record->fill_word = text_copy(reader->owner, json_object_get_string(fill.value));
    if (!record->fill_word) {
        TRY(TSZ_OUT_OF_MEMORY);
    }
    TRY(node_locate_error(&fill,
                          tsz_tilemap_fill_cells(reader->scene, reader->handle, index, desc->first_cell[0],
                                                 desc->first_cell[1], desc->size[0], desc->size[1], record->fill)));
    TRY(origin_record_cells(reader->owner, reader->map, layer, record));
    return read_painted(reader, at, index);
}

// Layers keep the names and the indices that the file gave them, whatever earlier changes did.
static tsz_status find_changed_layer(const map_reader *reader, const node *at, uint32_t *index)
{
    node which = node_member(at, "layer");
    const char *name = node_is(&which, json_type_string) ? json_object_get_string(which.value) : NULL;
    int64_t number = 0;
    if (!name) {
        TRY(node_integer(&which, 0, TSZ_TILEMAP_LAYER_LIMIT, &number));
    }
    for (*index = 0; *index < reader->map->layers.count; ++*index) {
        const layer_origin *record = (const layer_origin *)reader->map->layers.items[*index].origin;
        if (name ? strcmp(record->desc.name, name) == 0 : record->index == number) {
            return TSZ_OK;
        }
    }
    return NODE_FAIL(&which, "%s has no layer %s", reader->map->item.object.file,
                     json_object_to_json_string(which.value));
}

static void remove_objects(map_reader *reader, uint32_t layer)
{
    // They are moved to the end first, from where each goes in constant time.
    map_object *objects = reader->map->data.objects.items;
    size_t kept = 0;
    for (size_t i = 0; i < reader->map->data.objects.count; i++) {
        if (objects[i].desc->parent != layer) {
            map_object other = objects[kept];
            objects[kept++] = objects[i];
            objects[i] = other;
        }
    }
    for (size_t i = reader->map->data.objects.count; i > kept; i--) {
        (void)tsz_map_object_remove(reader->scene, reader->handle, (uint32_t)i - 1);
    }
}

static tsz_status read_flag(const node *at, const char *key, bool *value)
{
    node member = node_member(at, key);
    *value = false;
    return member.value ? node_bool(&member, value) : TSZ_OK;
}

static tsz_status read_change(map_reader *reader, const node *at)
{
    uint32_t index;
    bool removed;
    bool clears_image;
    TRY(record_check(at, &layer_change_record));
    TRY(find_changed_layer(reader, at, &index));
    TRY(read_flag(at, "removed", &removed));
    TRY(read_flag(at, "clear_image", &clears_image));
    if (removed) {
        return tsz_tilemap_remove_layer(reader->scene, reader->handle, index);
    }
    map_layer *layer = &reader->map->layers.items[index];
    tsz_tilemap_layer desc = layer->desc;
    desc.image = clears_image ? 0 : desc.image;
    TRY(read_fields(at, &tilemap_layer_fields, &desc));
    TRY(read_optional_string(at, "name", &desc.name));
    TRY(node_locate_error(at, tsz_tilemap_set_layer(reader->scene, reader->handle, index, &desc)));
    if (node_member(at, "objects").value) {
        remove_objects(reader, index);
    }
    if (node_member(at, "properties").value) {
        properties_free(&layer->properties);
    }
    return read_contents(reader, at, index);
}

tsz_status read_layer_changes(map_reader *reader, const node *changes)
{
    size_t count;
    TRY(node_array(changes, &count));
    if (count > TSZ_TILEMAP_LAYER_LIMIT) {
        return node_locate_error(
            changes, FAIL(reader->owner, TSZ_OVER_LIMIT, "more than the limit of %d changes", TSZ_TILEMAP_LAYER_LIMIT));
    }
    for (size_t i = 0; i < count; i++) {
        node change = node_element(changes, i);
        TRY(read_change(reader, &change));
    }
    return TSZ_OK;
}
