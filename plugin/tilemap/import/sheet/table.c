// A sheet as a table: the calls tsz_table_* of tsuzura/map_sheet.h. Only the filled cells are kept.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/fields.h"
#include "base/text.h"
#include "tilemap/import/sheet/grid.h"
#include "tsuzura/map_sheet.h"

typedef struct table_value {
    uint32_t row;
    uint32_t column; // among those with a name
    uint32_t type;   // TSZ_MAP_PROPERTY_*
    uint32_t text;   // where it starts in `texts`
    double number;
} table_value;

typedef struct data_table {
    object object;
    hash_map columns; // by name, in their order
    uint32_t row_count;
    ARRAY(table_value) values; // in reading order
    char_array texts;
} data_table;

static void destroy(object *destroyed)
{
    data_table *table = (data_table *)destroyed;
    hash_map_free(&table->columns);
    ARRAY_FREE(&table->values);
    ARRAY_FREE(&table->texts);
}

static const object_class table_class = {.kind = TSZ_KIND_TABLE, .destroy = destroy};

typedef struct table_reader {
    const char *reference;
    char_array sheet_name;
    sheet sheet;
    data_table *table;
    hash_map places; // by the sheet's column: the table's, plus 1
    uint32_t header_row;
    uint32_t latest_row;
} table_reader;

static tsz_status add_column(table_reader *reader, const sheet_cursor *cursor)
{
    owner *owner = reader->sheet.owner;
    hash_map *columns = &reader->table->columns;
    if (cursor->is_merged) {
        return TSZ_OK;
    }
    if (hash_map_find(columns, cursor->text, cursor->length)) {
        owner_say(owner, "two columns have the name \"%.*s\"", (int)cursor->length, cursor->text);
        sheet_prefix(&reader->sheet, cursor);
        return TSZ_BAD_FILE;
    }
    TRY(hash_map_set(owner, columns, cursor->text, cursor->length, (uint32_t)columns->entries.count));
    return hash_map_set_int(owner, &reader->places, cursor->column, (uint32_t)columns->entries.count);
}

// A text sheet has no types, so there the text decides. A code such as "007" stays text, and a decimal comma counts
// where commas do not separate the cells.
static void find_type(const sheet *sheet, cell_type type, const char *text, table_value *value)
{
    const bool untyped = type == CELL_UNTYPED;
    char digits[NUMBER_TEXT_CAPACITY] = "";
    if (type == CELL_BOOL || (untyped && (text_equal_any_case(text, "true") || text_equal_any_case(text, "false")))) {
        value->type = TSZ_MAP_PROPERTY_BOOL;
        value->number = text_fold(*text) == 't';
        return;
    }
    if (untyped && strlen(text) < sizeof digits && !(text[0] == '0' && text_is_digit(text[1]))) {
        for (size_t i = 0; text[i]; i++) {
            digits[i] = (char)(text[i] == ',' && sheet->separator == ';' ? '.' : text[i]);
        }
    }
    double number;
    const char *end = text_to_double(type == CELL_NUMBER ? text : digits, &number);
    if (end && !*end) {
        value->type = number == floor(number) ? TSZ_MAP_PROPERTY_INT : TSZ_MAP_PROPERTY_FLOAT;
        value->number = number;
    }
}

static tsz_status add_value(table_reader *reader, const sheet_cursor *cursor)
{
    owner *owner = reader->sheet.owner;
    data_table *table = reader->table;
    const uint32_t place = hash_map_get_int(&reader->places, cursor->column);
    if (place == 0) {
        return TSZ_OK;
    }
    TRY(sheet_check_result(&reader->sheet, cursor));
    table->row_count += cursor->row != reader->latest_row;
    reader->latest_row = cursor->row;
    table_value value = {table->row_count - 1, place - 1, TSZ_MAP_PROPERTY_STRING, (uint32_t)table->texts.count, 0};
    TRY(ARRAY_APPEND(owner, &table->texts, cursor->text, cursor->length));
    TRY(ARRAY_PUSH(owner, &table->texts, '\0'));
    find_type(&reader->sheet, cursor->type, table->texts.items + value.text, &value);
    return ARRAY_PUSH(owner, &table->values, value);
}

// A lone first cell is a title, unless the table has only that one column.
static tsz_status skip_title(sheet *sheet, sheet_range *range)
{
    sheet_cursor cursor;
    bool alone;
    TRY(sheet_find_lone_first_cell(sheet, &cursor, &alone));
    TRY(sheet_step_past_title(sheet, &cursor));
    const uint32_t next_row = cursor.row;
    if (alone && cursor.length > 0) {
        TRY(sheet_step(sheet, &cursor));
        range->first[1] = cursor.length > 0 && cursor.row == next_row ? next_row : 0;
    }
    return TSZ_OK;
}

static tsz_status read_rows(table_reader *reader, const sheet_range *range)
{
    reader->header_row = reader->latest_row = UINT32_MAX;
    sheet_cursor cursor = {0};
    for (;;) {
        TRY(sheet_step(&reader->sheet, &cursor));
        if (cursor.length == 0) {
            return TSZ_OK;
        }
        if (!sheet_range_holds(range, &cursor)) {
            continue;
        }
        if (cursor.row <= reader->header_row) {
            reader->header_row = cursor.row;
            TRY(sheet_check_result(&reader->sheet, &cursor));
            TRY(add_column(reader, &cursor));
        } else {
            TRY(add_value(reader, &cursor));
        }
    }
}

static tsz_status read_table(loader *loader, source *file, tsz_handle *handle)
{
    table_reader *reader = loader->context;
    sheet_choice choice = {.encoding = loader->encoding};
    sheet_range range = {.size = {INT32_MAX, INT32_MAX}};
    TRY(sheet_choice_parse(loader->owner, reader->reference, &reader->sheet_name, &choice));
    TRY(sheet_open(loader, file, &choice, NULL, &reader->sheet));
    reader->sheet.fills = FILLS_IGNORED;
    TRY(choice.range ? sheet_range_parse(loader->owner, choice.range, &range) : skip_title(&reader->sheet, &range));
    object *added;
    TRY(scene_add(loader->scene, &table_class, sizeof(data_table), &added));
    reader->table = (data_table *)added;
    *handle = added->handle;
    TRY(read_rows(reader, &range));
    if (reader->table->columns.entries.count == 0) {
        return FAIL(loader->owner, TSZ_BAD_FILE, "%s: the table has no header row, since no cell is filled",
                    file->path);
    }
    return TSZ_OK;
}

tsz_status tsz_table_load_sheet(tsz_scene *scene, const char *path, const char *range, const tsz_load_options *options,
                                tsz_table *table)
{
    if (!table) {
        TRY(scene_enter(scene));
        return scene_leave(scene, REQUIRE(&scene->owner, table));
    }
    table_reader reader = {.reference = range};
    const tsz_status status = loader_run_with(scene, path, options, read_table, &reader, table);
    sheet_close(&reader.sheet);
    hash_map_free(&reader.places);
    ARRAY_FREE(&reader.sheet_name);
    return status;
}

tsz_status tsz_table_get_row_count(tsz_scene *scene, tsz_table table, uint32_t *count)
{
    object *found;
    TRY(scene_enter_object(scene, table, TSZ_KIND_TABLE, &found));
    if (count) {
        *count = ((const data_table *)found)->row_count;
    }
    return scene_leave(scene, REQUIRE(&scene->owner, count));
}

static tsz_status list_columns(owner *owner, const hash_map *columns, const char **names, uint32_t capacity,
                               uint32_t *count)
{
    const char **all = memory_uninitialized(owner, columns->entries.count, sizeof *all);
    if (!all) {
        return TSZ_OUT_OF_MEMORY;
    }
    for (size_t i = 0; i < columns->entries.count; i++) {
        all[i] = hash_map_key(columns, i);
    }
    const tsz_status status = array_give(owner, all, columns->entries.count, sizeof *all, names, capacity, count);
    memory_release(all);
    return status;
}

tsz_status tsz_table_get_columns(tsz_scene *scene, tsz_table table, const char **names, uint32_t capacity,
                                 uint32_t *count)
{
    object *found;
    TRY(scene_enter_object(scene, table, TSZ_KIND_TABLE, &found));
    return scene_leave(scene, list_columns(&scene->owner, &((data_table *)found)->columns, names, capacity, count));
}

static int compare_values(const void *first, const void *second)
{
    const table_value *a = first;
    const table_value *b = second;
    return a->row != b->row ? (a->row < b->row ? -1 : 1) : (int)a->column - (int)b->column;
}

static const uint32_t *find_column(const hash_map *columns, const char *name)
{
    const uint32_t *found = hash_map_find(columns, name, strlen(name));
    if (found) {
        return found;
    }
    folded_text wanted;
    folded_text other;
    unicode_fold(name, strlen(name), FOLD_COMPATIBILITY, &wanted);
    for (size_t i = 0; wanted.size > 0 && columns->entries.items && i < columns->entries.count; i++) {
        unicode_fold(hash_map_key(columns, i), columns->entries.items[i].length, FOLD_COMPATIBILITY, &other);
        if (other.size > 0 && strcmp(wanted.text, other.text) == 0) {
            return &columns->entries.items[i].value;
        }
    }
    return NULL;
}

static tsz_status get_value(owner *owner, const data_table *table, uint32_t index, const char *name,
                            tsz_map_property *value)
{
    TRY(REQUIRE(owner, name));
    if (index >= table->row_count) {
        return FAIL(owner, TSZ_NOT_FOUND, "there is no row %u: the table has %u", index, table->row_count);
    }
    const uint32_t *column = find_column(&table->columns, name);
    if (!column) {
        return FAIL(owner, TSZ_NOT_FOUND, "the table has no column \"%.100s\"; its header row starts with \"%.100s\"",
                    name, table->columns.entries.items ? hash_map_key(&table->columns, 0) : "");
    }
    const table_value wanted = {.row = index, .column = *column};
    const table_value *found =
        bsearch(&wanted, table->values.items, table->values.count, sizeof wanted, compare_values);
    const tsz_map_property whole = {
        .type = found ? found->type : TSZ_MAP_PROPERTY_STRING,
        .number = found ? found->number : 0,
        .name = hash_map_key(&table->columns, *column),
        .text = found ? table->texts.items + found->text : "",
    };
    return struct_give(owner, "value", &whole, sizeof whole, value);
}

tsz_status tsz_table_get_value(tsz_scene *scene, tsz_table table, uint32_t index, const char *name,
                               tsz_map_property *value)
{
    object *found;
    TRY(scene_enter_object(scene, table, TSZ_KIND_TABLE, &found));
    return scene_leave(scene, get_value(&scene->owner, (const data_table *)found, index, name, value));
}
