// The files under the paint go on changing in Tiled or Excel, so a painted cell may lose its place: the grid has
// shrunk, or its tile is gone. Such a cell is "lost". The load leaves it out and warns, and every save keeps it in the
// file, until its place comes back or is painted again.
//
// For that, a layer's origin keeps the runs as they were typed. A save repeats each run that is still true, word for
// word. Of any other it repeats only the lost cells. Then it adds runs for whatever else differs from the base.
#include "tilemap/file/painted.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

// Past this many runs, each row has one from its first change to its last, to stay within what a file may hold.
enum { EXACT_RUN_LIMIT = 4096 };

static const record_key run_keys[] = {{.key = "cells"}, {0}};
static const record run_record = {.keys = run_keys};

// Steps through the cells of a run, and finds what each means in the map as it is now.
typedef struct run_walk {
    const tilemap *map;
    const tile_names *words;
    const tile_ids *ids;
    const typed_run *run;
    cell_token token;
    int64_t x; // from the map's first cell
    int64_t y;
    bool inside;
    bool lost;
    tsz_cell cell; // in the scene's numbers, if it is given and not lost
} run_walk;

static run_walk walk_run(const tilemap *map, const tile_names *words, const tile_ids *ids, const typed_run *run)
{
    return (run_walk){
        .map = map,
        .words = words,
        .ids = run->notation == NOTATION_TILES ? ids : NULL,
        .run = run,
        .token.end = run->text,
        .x = (int64_t)run->start[0] - map->desc.first_cell[0] - 1,
        .y = (int64_t)run->start[1] - map->desc.first_cell[1],
    };
}

static bool next_cell(run_walk *walk)
{
    if (!cell_text_next(walk->run->notation, walk->words, &walk->token)) {
        return false;
    }
    const uint32_t *size = walk->map->desc.size;
    walk->x++;
    walk->inside = walk->x >= 0 && walk->y >= 0 && walk->x < size[0] && walk->y < size[1];
    bool known = walk->token.kind == TOKEN_CELL && tile_ids_to_scene(walk->ids, walk->token.cell, &walk->cell);
    bool blank = walk->token.kind == TOKEN_SKIP || (!walk->run->place && known && walk->cell == 0);
    walk->lost = !blank && !(known && walk->inside);
    return true;
}

static bool sets_cell(const run_walk *walk)
{
    return walk->inside && !walk->lost && walk->token.kind == TOKEN_CELL;
}

// ---- Reading ----

// Stores the cells that have been gathered, which end before `x`.
static tsz_status flush(map_reader *reader, uint32_t layer, int64_t x, int64_t y)
{
    const uint32_t count = (uint32_t)reader->row.count;
    const int32_t *first = reader->map->desc.first_cell;
    reader->row.count = 0;
    if (count == 0) {
        return TSZ_OK;
    }
    return tsz_tilemap_set_cells(reader->scene, reader->handle, layer, (int32_t)(first[0] + x - count),
                                 (int32_t)(first[1] + y), count, 1, reader->row.items);
}

static tsz_status apply_run(map_reader *reader, uint32_t layer, const typed_run *run, size_t *lost)
{
    run_walk walk = walk_run(reader->map, &reader->words, reader->ids, run);
    reader->row.count = 0;
    for (size_t count = 1; next_cell(&walk); count++) {
        if (walk.token.kind == TOKEN_MALFORMED || (walk.token.kind == TOKEN_UNKNOWN_KEY && !reader->ids)) {
            return cell_text_refuse(reader->owner, run->notation, &reader->words, &walk.token, count);
        }
        // Where no other file has a say, a cell outside the map is a slip, and storing it says so.
        if (sets_cell(&walk) || (walk.token.kind == TOKEN_CELL && !reader->has_files)) {
            TRY(ARRAY_PUSH(reader->owner, &reader->row, walk.cell));
        } else {
            TRY(flush(reader, layer, walk.x, walk.y));
            *lost += walk.lost;
        }
    }
    return flush(reader, layer, walk.x + 1, walk.y);
}

tsz_status read_run(map_reader *reader, const node *at, uint32_t layer, bool keys, const int32_t start[2],
                    const char *place)
{
    const map_layer *painted = &reader->map->layers.items[layer];
    const char *text;
    typed_run run = {.place = (char *)place, .start = {start[0], start[1]}};
    run.notation = keys ? NOTATION_KEYS : numeric_notation(painted);
    TRY(cell_text_get(at, run.notation, &text));
    run.text = (char *)text;
    size_t lost = 0;
    TRY(node_locate_error(at, apply_run(reader, layer, &run, &lost)));
    run.had_lost_cells = lost > 0;
    if (lost > 0) {
        TRY(NODE_WARN(at,
                      "%zu of these cells lie outside the map or show a tile that it no longer has; they are not "
                      "shown, but stay in the file",
                      lost));
    }
    return place || lost > 0 ? layer_origin_add_run(reader->owner, (layer_origin *)painted->origin, run) : TSZ_OK;
}

tsz_status read_painted(map_reader *reader, const node *at, uint32_t layer)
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
            column > INT32_MAX - TSZ_TILEMAP_SIDE_LIMIT || row < INT32_MIN || row > INT32_MAX) {
            return NODE_FAIL(&walk.member, "the key must be a column and a row, like \"3,4\"");
        }
        bool keys = !node_is(&walk.member, json_type_object);
        if (!keys) {
            TRY(record_check(&walk.member, &run_record));
        }
        node run = keys ? walk.member : node_member(&walk.member, "cells");
        TRY(read_run(reader, &run, layer, keys, (const int32_t[]){(int32_t)column, (int32_t)row}, walk.member.key));
    }
    return TSZ_OK;
}

// ---- Writing ----

typedef struct paint_writer {
    map_writer *output;
    writer *writer;
    const map_layer *layer;
    const layer_origin *base; // null for an empty one
    json_object *target;
    json_object *painted;     // null until there is a run
    ARRAY(cell_run) repeated; // the typed runs that are still true
    size_t next_repeated;
} paint_writer;

static bool has_place(const paint_writer *paint, const char *place)
{
    return paint->painted && json_object_object_get_ex(paint->painted, place, NULL);
}

static void add_run(paint_writer *paint, const char *place, cell_notation notation, const char *text)
{
    writer *writer = paint->writer;
    paint->painted = paint->painted ? paint->painted : write_object(writer, paint->target, "painted");
    if (notation == NOTATION_KEYS) {
        write_string(writer, paint->painted, place, text);
    } else {
        write_string(writer, write_object(writer, paint->painted, place), "cells", text);
    }
}

// Adds the output's text as a run.
static void add_run_at(paint_writer *paint, int64_t x, int64_t y, cell_notation notation)
{
    const int32_t *first = paint->output->map->desc.first_cell;
    char place[2 * NUMBER_TEXT_CAPACITY];
    (void)snprintf(place, sizeof place, "%lld,%lld", (long long)x + first[0], (long long)y + first[1]);
    if (paint->writer->status == TSZ_OK && !has_place(paint, place)) {
        add_run(paint, place, notation, paint->output->text.items);
    }
}

static bool is_painted(const paint_writer *paint, int32_t x, int32_t y)
{
    return cell_grid_value(&paint->layer->cells, x, y) != origin_cell(paint->base, paint->output->map, x, y);
}

static run_walk walk_typed(const paint_writer *paint, const typed_run *run)
{
    return walk_run(paint->output->map, &paint->output->words, paint->output->data.ids, run);
}

// Whether the run still gives the cells as they are, and if so which cells it spans.
static bool is_still_true(paint_writer *paint, const typed_run *run, cell_run *span)
{
    run_walk walk = walk_typed(paint, run);
    *span = (cell_run){0};
    while (next_cell(&walk)) {
        const int32_t x = (int32_t)walk.x;
        const int32_t y = (int32_t)walk.y;
        if (walk.lost && !run->had_lost_cells) {
            return false;
        }
        if (!walk.inside) {
            continue;
        }
        if (sets_cell(&walk) ? cell_grid_value(&paint->layer->cells, x, y) != walk.cell : is_painted(paint, x, y)) {
            return false;
        }
        if (sets_cell(&walk) && !tile_ids_cover(walk.ids, walk.token.cell) &&
            tile_ids_to_file(paint->writer, paint->output->data.ids, walk.cell) != walk.token.cell) {
            return false;
        }
        *span = (cell_run){span->end > 0 ? span->x : x, x + 1, y};
    }
    return *run->text != '\0';
}

static void repeat_lost_cells(paint_writer *paint, const typed_run *run)
{
    char_array *text = &paint->output->text;
    run_walk walk = walk_typed(paint, run);
    for (bool more = next_cell(&walk); more;) {
        const run_walk first = walk;
        const char *end = NULL;
        for (; more && walk.lost && !(walk.inside && is_painted(paint, (int32_t)walk.x, (int32_t)walk.y));
             more = next_cell(&walk)) {
            end = walk.token.end;
        }
        if (!end) {
            more = next_cell(&walk);
            continue;
        }
        text->count = 0;
        writer_check(paint->writer,
                     text_append(paint->writer->owner, text, first.token.start, (size_t)(end - first.token.start)));
        add_run_at(paint, first.x, first.y, run->notation);
    }
}

static int compare_runs(const void *first, const void *second)
{
    const cell_run *a = first;
    const cell_run *b = second;
    return a->y != b->y ? (a->y > b->y) - (a->y < b->y) : (a->x > b->x) - (a->x < b->x);
}

static void repeat_typed_runs(paint_writer *paint, const layer_origin *record, bool only_lost)
{
    writer *writer = paint->writer;
    for (size_t i = 0; i < record->runs.count && writer->status == TSZ_OK; i++) {
        const typed_run *run = &record->runs.items[i];
        cell_run span = {0};
        if (run->place && !has_place(paint, run->place) &&
            (writer->as_typed || (!only_lost && is_still_true(paint, run, &span)))) {
            add_run(paint, run->place, run->notation, run->text);
            writer_check(writer, ARRAY_PUSH(writer->owner, &paint->repeated, span));
        } else if (run->had_lost_cells && !writer->as_typed) {
            repeat_lost_cells(paint, run);
        }
    }
    if (paint->repeated.count > 0) {
        qsort(paint->repeated.items, paint->repeated.count, sizeof(cell_run), compare_runs);
    }
}

// The first column from `x` on that differs from the base and that no repeated run spans. Calls go in reading order.
static int32_t next_new_cell(paint_writer *paint, int32_t x, int32_t y)
{
    const tilemap *map = paint->output->map;
    for (;;) {
        x = origin_next_change(paint->base, map, paint->layer, x, y);
        const cell_run here = {x, x, y};
        if (x >= (int32_t)map->desc.size[0] || paint->next_repeated == paint->repeated.count ||
            compare_runs(&paint->repeated.items[paint->next_repeated], &here) > 0) {
            return x;
        }
        const cell_run *passed = &paint->repeated.items[paint->next_repeated++];
        x = passed->y == y && passed->end > x ? passed->end : x;
    }
}

static void add_new_runs(paint_writer *paint)
{
    map_writer *output = paint->output;
    const map_layer *layer = paint->layer;
    const int32_t width = (int32_t)output->map->desc.size[0];
    size_t run_count = paint->repeated.count;
    for (int32_t y = 0; y < (int32_t)output->map->desc.size[1] && paint->writer->status == TSZ_OK; y++) {
        for (int32_t x = next_new_cell(paint, 0, y); x < width; run_count++) {
            cell_run run = {x, x, y};
            bool has_gaps = false;
            while (x < width && (x == run.end || run_count >= EXACT_RUN_LIMIT)) {
                has_gaps = has_gaps || x != run.end;
                run.end = x + 1;
                x = next_new_cell(paint, run.end, y);
            }
            cell_format format = {.layer = layer, .notation = NOTATION_KEYS};
            if (has_gaps || layer->desc.type != TSZ_TILEMAP_LAYER_TILES || output->words.key_count == 0 ||
                !format_run(output, format, run)) {
                format = (cell_format){layer, numeric_notation(layer), .skips_base = true, .base = paint->base};
                format_run(output, format, run);
            }
            add_run_at(paint, run.x, run.y, format.notation);
        }
    }
}

void write_painted(map_writer *output, json_object *target, const map_layer *layer, paint_base base)
{
    const layer_origin *record = (const layer_origin *)layer->origin;
    paint_writer paint = {.output = output,
                          .writer = output->writer,
                          .layer = layer,
                          .base = base == OVER_ORIGIN ? record : NULL,
                          .target = target};
    if (record) {
        repeat_typed_runs(&paint, record, base == OVER_ITSELF);
    }
    if (base != OVER_ITSELF && !output->writer->as_typed) {
        add_new_runs(&paint);
    }
    ARRAY_FREE(&paint.repeated);
}
