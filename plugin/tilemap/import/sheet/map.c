// The importer of spreadsheets. sheet.c steps through the filled cells of a text or, with workbook*.c, of a workbook.
// grid.c turns their words into tiles, split.c shares those out among layers, calls.c fills a layer of an existing map,
// table.c reads a table, and migration.c serves scene files of version 1.
//
// This file opens a sheet alone. A first pass makes a terrain of each word, and a second fills the map's one layer. In
// a workbook, a third gives a word a tile for each fill that it has.
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "tilemap/file/map_data.h"
#include "tilemap/file/origins.h"
#include "tilemap/import/sheet/grid.h"

enum { SWATCH_SIZE = 16, SWATCHES_ACROSS = 64, SHEET_TERRAIN_LIMIT = 4096 };

// A tile of one colour.
typedef struct swatch {
    uint32_t terrain;
    uint32_t fill; // 0 for a colour that is made up
} swatch;

typedef struct sheet_reader {
    loader *loader;
    const node *item; // or null
    sheet sheet;
    hash_map names; // the first spelling of each terrain
    tile_names words;
    sheet_range range; // around the cells that have been collected
    sheet_grid grid;
    char_array title;
    ARRAY(swatch) swatches; // the first of each terrain, in their order, and then the others
    hash_map tiles;         // by swatch
} sheet_reader;

static bool is_one_character(const sheet_cursor *cursor)
{
    uint32_t code;
    return text_decode(cursor->text, cursor->length, &code) == cursor->length;
}

static tsz_status add_swatch(sheet_reader *reader, const sheet_cursor *cursor, swatch added)
{
    owner *owner = reader->loader->owner;
    if (reader->swatches.count >= SHEET_TERRAIN_LIMIT) {
        owner_say(owner, "more than the limit of %d different terrains in a sheet opened alone", SHEET_TERRAIN_LIMIT);
        sheet_prefix(&reader->sheet, cursor);
        return TSZ_OVER_LIMIT;
    }
    TRY(ARRAY_PUSH(owner, &reader->swatches, added));
    return hash_map_set(owner, &reader->tiles, &added, sizeof added, (uint32_t)reader->swatches.count);
}

// "Grass" is "grass", but "W" and "w" are two terrains, as they are in most maps drawn with letters.
static tsz_status collect_name(sheet_reader *reader, const sheet_cursor *cursor)
{
    owner *owner = reader->loader->owner;
    folded_text folded;
    tile_names_fold(cursor->text, is_one_character(cursor) ? 0 : cursor->length, &folded);
    const uint32_t *alike = hash_map_find(&reader->words.folded, folded.text, folded.size);
    if (alike) {
        return TSZ_OK;
    }
    uint32_t tile = (uint32_t)reader->names.entries.count + 1;
    TRY(add_swatch(reader, cursor, (swatch){tile, cursor->fill}));
    TRY(hash_map_set(owner, &reader->names, cursor->text, cursor->length, tile));
    TRY(hash_map_set(owner, &reader->words.exact, cursor->text, cursor->length, tile));
    return folded.size ? hash_map_set(owner, &reader->words.folded, folded.text, folded.size, tile) : TSZ_OK;
}

// A stated range stays as it is. Any other starts at `first_row`, and grows to hold the cells.
static tsz_status collect_names(sheet_reader *reader, uint32_t first_row)
{
    const char *stated = reader->grid.memory.range;
    sheet_cursor cursor = {0};
    reader->range = (sheet_range){.first = {0, first_row}};
    if (stated) {
        TRY(sheet_range_parse(reader->loader->owner, stated, &reader->range));
    }
    for (;;) {
        TRY(sheet_step(&reader->sheet, &cursor));
        if (cursor.length == 0) {
            return TSZ_OK;
        }
        if (!stated) {
            sheet_range_include(&reader->range, &cursor);
        }
        if (sheet_range_holds(&reader->range, &cursor) &&
            !hash_map_find(&reader->words.exact, cursor.text, cursor.length)) {
            TRY(collect_name(reader, &cursor));
        }
    }
}

static tsz_status tell_fills_apart(sheet_reader *reader)
{
    const sheet_range *range = &reader->range;
    sheet_cursor cursor = {0};
    for (;;) {
        TRY(sheet_step(&reader->sheet, &cursor));
        if (cursor.length == 0) {
            return TSZ_OK;
        }
        if (sheet_range_holds(range, &cursor)) {
            const size_t row = cursor.row - range->first[1];
            tsz_cell *cell = &reader->grid.cells[row * range->size[0] + cursor.column - range->first[0]];
            const swatch wanted = {*cell, cursor.fill};
            if (!hash_map_find(&reader->tiles, &wanted, sizeof wanted)) {
                TRY(add_swatch(reader, &cursor, wanted));
            }
            *cell = *hash_map_find(&reader->tiles, &wanted, sizeof wanted);
        }
    }
}

// With no terrains given, a title is a lone first cell of several characters that no other cell repeats.
static tsz_status collect_terrains(sheet_reader *reader)
{
    sheet_cursor first;
    bool alone;
    TRY(sheet_find_lone_first_cell(&reader->sheet, &first, &alone));
    if (!alone || reader->grid.memory.range || is_one_character(&first)) {
        return collect_names(reader, 0);
    }
    TRY(text_append(reader->loader->owner, &reader->title, first.text, first.length));
    TRY(sheet_grid_skip_title(&reader->sheet, reader->item, &reader->range, &reader->grid));
    TRY(collect_names(reader, reader->range.first[1]));
    bool is_title = reader->names.entries.count > 0 &&
                    tile_names_find(&reader->words, reader->title.items, reader->title.count) == 0;
    if (is_title) {
        return TSZ_OK;
    }
    reader->grid.memory.reading.row_shift = 0;
    return collect_names(reader, 0);
}

// Hues step by the golden angle, so that any first few lie far apart.
static void paint_swatch(pixels *swatches, swatch painted, const uint32_t at[2])
{
    static const double golden_angle = 2.399963229728653;
    static const double first_hue = 1.9;
    static const double brightness[] = {0.62, 0.52, 0.42, 0.7};
    static const double saturation = 0.24;
    const uint32_t index = painted.terrain - 1;
    for (uint32_t texel = 0; texel < SWATCH_SIZE * SWATCH_SIZE; texel++) {
        uint32_t x = texel % SWATCH_SIZE;
        uint32_t y = texel / SWATCH_SIZE;
        uint8_t *rgba = &swatches->rgba[4 * ((size_t)(at[1] + y) * swatches->width + at[0] + x)];
        for (int channel = 0; channel < 3; channel++) {
            double wave = cos(first_hue + golden_angle * index - 2 * PI * channel / 3);
            rgba[channel] = painted.fill
                                ? (uint8_t)(painted.fill >> (16 - 8 * channel))
                                : (uint8_t)(255 * (brightness[index % COUNT_OF(brightness)] + saturation * wave));
        }
        rgba[3] = UINT8_MAX;
    }
}

static void place_swatch(uint32_t index, uint32_t at[2])
{
    at[0] = index % SWATCHES_ACROSS * SWATCH_SIZE;
    at[1] = index / SWATCHES_ACROSS * SWATCH_SIZE;
}

static tsz_status make_tileset(sheet_reader *reader, tsz_tileset *tileset)
{
    tsz_scene *scene = reader->loader->scene;
    uint32_t count = (uint32_t)reader->swatches.count;
    pixels *swatches;
    TRY(pixels_create(&scene->owner, (count < SWATCHES_ACROSS ? count : SWATCHES_ACROSS) * SWATCH_SIZE,
                      (count + SWATCHES_ACROSS - 1) / SWATCHES_ACROSS * SWATCH_SIZE, &swatches));
    tsz_tile tile;
    tsz_tile_init(&tile, sizeof tile);
    for (uint32_t i = 0; i < count; i++) {
        place_swatch(i, tile.at);
        paint_swatch(swatches, reader->swatches.items[i], tile.at);
    }
    image *picture;
    TRY(scene_add_image(scene, swatches, &picture));
    tile.image = picture->object.handle;
    loader_adopt(reader->loader, tile.image);

    tsz_tileset_desc desc = {.struct_size = sizeof desc, .tile_size = {SWATCH_SIZE, SWATCH_SIZE}};
    TRY(tsz_tileset_create(scene, &desc, tileset));
    loader_adopt(reader->loader, *tileset);
    for (uint32_t i = 0; i < count; i++) {
        place_swatch(i, tile.at);
        tile.terrain = reader->swatches.items[i].terrain;
        tile.key = tile.terrain == i + 1 ? hash_map_key(&reader->names, i) : NULL;
        if (tile.key) {
            TRY(tsz_tileset_add_terrain(scene, *tileset, tile.key, &tile.terrain));
        }
        TRY(tsz_tileset_add_tile(scene, *tileset, &tile, NULL));
    }
    return TSZ_OK;
}

static tsz_status read_alone(sheet_reader *reader, source *file, tsz_handle *map)
{
    tsz_scene *scene = reader->loader->scene;
    sheet_grid *grid = &reader->grid;
    int32_t at[2] = {0, 0};
    if (reader->item) {
        TRY(read_optional_pair(reader->item, "at", 0, TSZ_TILEMAP_SIDE_LIMIT, at));
    }
    TRY(sheet_grid_open(reader->loader, file, reader->item, NULL, (sheet_choice){0}, &reader->sheet, grid));
    TRY(collect_terrains(reader));
    if (reader->names.entries.count == 0) {
        return FAIL(&scene->owner, TSZ_BAD_FILE, "%s: the sheet has no filled cell", file->path);
    }
    TRY(sheet_grid_fill(&reader->sheet, &reader->words, &reader->range, grid));
    if (reader->sheet.book.name) {
        TRY(tell_fills_apart(reader));
    }
    tsz_tilemap_desc desc;
    tsz_tilemap_desc_init(&desc, sizeof desc);
    at[1] += grid->memory.reading.row_shift;
    for (int axis = 0; axis < 2; axis++) {
        desc.size[axis] = (uint32_t)at[axis] + grid->size[axis];
    }
    TRY(make_tileset(reader, &desc.tileset));
    TRY(tsz_tilemap_create(scene, &desc, map));
    TRY(tsz_tilemap_add_layer(scene, *map, NULL, NULL));
    TRY(tsz_tilemap_set_cells(scene, *map, 0, at[0], at[1], grid->size[0], grid->size[1], grid->cells));
    TRY(origin_record_import(scene, *map));
    object *found;
    TRY(scene_lookup(scene, *map, TSZ_KIND_TILEMAP, &found));
    map_origin *origin = (map_origin *)((tilemap *)found)->origin;
    origin->from_sheet = true;
    origin->sheet_reading = grid->memory.reading;
    origin->sheet_name = memory_retain(grid->memory.name);
    origin->sheet_range = memory_retain(grid->memory.range);
    memcpy(origin->sheet_at, at, sizeof at);
    layer_origin_take_sheet((layer_origin *)((tilemap *)found)->layers.items[0].origin, grid, at);
    return TSZ_OK;
}

static tsz_status read_spreadsheet(loader *loader, source *file, tsz_handle *map)
{
    sheet_reader reader = {.loader = loader, .item = file->item};
    tsz_status status = read_alone(&reader, file, map);
    sheet_close(&reader.sheet);
    hash_map_free(&reader.names);
    tile_names_free(&reader.words);
    sheet_grid_free(&reader.grid);
    ARRAY_FREE(&reader.title);
    ARRAY_FREE(&reader.swatches);
    hash_map_free(&reader.tiles);
    return status;
}

static int recognize_spreadsheet(const source *file)
{
    if (text_ends_with_any_case(file->path, ".txt")) {
        return source_first_character(file) == '{' ? 0 : 60;
    }
    return sheet_has_extension(file->path) ? 100 : 0;
}

const importer csv_importer = {"spreadsheet", recognize_spreadsheet, read_spreadsheet};
