#include "terrain/model/edits.h"

#include <math.h>
#include <string.h>

#include "terrain/model/remake.h"

// Room for a tile of any plane.
typedef union tile_points {
    float heights[EDIT_TILE_POINTS];
    paint_texel paint[EDIT_TILE_POINTS];
    uint8_t bytes[EDIT_TILE_POINTS * sizeof(paint_texel)];
} tile_points;

#define NO_VERTICES ((vertex_box){{INT64_MAX, INT64_MAX}, {INT64_MIN, INT64_MIN}})

static void widen_box(vertex_box *box, vertex_box added)
{
    for (int axis = 0; axis < 2; axis++) {
        box->first[axis] = added.first[axis] < box->first[axis] ? added.first[axis] : box->first[axis];
        box->last[axis] = added.last[axis] > box->last[axis] ? added.last[axis] : box->last[axis];
    }
}

bool edit_tile_is_blank(edit_plane plane, const void *tile)
{
    const plane_format format = plane_format_of(plane);
    const uint8_t *bytes = tile;
    return bytes[0] == format.blank && memcmp(bytes, bytes + 1, EDIT_TILE_POINTS * format.size - 1) == 0;
}

bool height_field_is_edited(const height_field *field)
{
    size_t blocks = 0;
    for (uint32_t table = 0; table < EDIT_TABLE_COUNT; table++) {
        blocks += edit_table(field, table)->slots.count;
    }
    return blocks > 0;
}

// ---- Listing ----

tsz_status edits_add_block(owner *owner, const height_field *field, uint32_t table, chunk_key key, const void *block,
                           edit_list *edits)
{
    noise_grid grid =
        table == SUPPLIED_CHUNKS ? height_field_chunk_grid(field, key) : height_field_tile_grid(field, key);
    tsz_status status = ARRAY_PUSH(
        owner, edits, (block_edit){.table = table, .key = key, .block = block, .box = height_field_box(field, &grid)});
    if (status != TSZ_OK) {
        memory_release(block);
    }
    return status;
}

tsz_status edits_add_removals(owner *owner, const height_field *field, uint32_t table, uint32_t kept_number,
                              edit_list *edits)
{
    const chunk_table *blocks = edit_table(field, table);
    for (size_t i = 0; i < blocks->slots.count; i++) {
        if (blocks->slots.items[i].number < kept_number) {
            TRY(edits_add_block(owner, field, table, blocks->slots.items[i].key, NULL, edits));
        }
    }
    return TSZ_OK;
}

static void fill_unedited(const height_field *field, edit_plane plane, const noise_grid *tile, tile_points *points)
{
    if (plane == PLANE_HEIGHTS) {
        height_field_fill_unedited(field, tile, points->heights, EDIT_TILE);
        return;
    }
    memset(points, 0, sizeof *points);
    const vertex_box ground = height_field_ground(field);
    for (int i = 0; i < EDIT_TILE_POINTS && plane == PLANE_HOLES; i++) {
        points->bytes[i] = !vertex_boxes_meet(ground, vertex_box_at(tile, i % EDIT_TILE, i / EDIT_TILE));
    }
}

static void read_stored(const height_field *field, edit_plane plane, chunk_key key, tile_points *stored)
{
    const plane_format format = plane_format_of(plane);
    const chunk_slot *slot = chunk_table_find(&field->tiles[plane], key);
    if (slot) {
        memcpy(stored, slot->block, EDIT_TILE_POINTS * format.size);
    } else {
        memset(stored, format.blank, EDIT_TILE_POINTS * format.size);
    }
}

// `changed` may be empty.
static tsz_status add_stored(owner *owner, const height_field *field, edit_plane plane, chunk_key key,
                             const tile_points *stored, vertex_box changed, edit_list *edits)
{
    if (changed.first[0] > changed.last[0]) {
        return TSZ_OK;
    }
    const bool blank = edit_tile_is_blank(plane, stored);
    void *block = blank ? NULL : memory_duplicate(owner, stored, EDIT_TILE_POINTS, plane_format_of(plane).size);
    if (!blank && !block) {
        return TSZ_OUT_OF_MEMORY;
    }
    TRY(edits_add_block(owner, field, plane, key, block, edits));
    edits->items[edits->count - 1].box = changed;
    return TSZ_OK;
}

// Points have one of three sizes, and a size that the compiler knows makes this one instruction.
static inline bool same_point(const uint8_t *a, const uint8_t *b, size_t size)
{
    return size == 1               ? *a == *b
           : size == sizeof(float) ? !memcmp(a, b, sizeof(float))
                                   : !memcmp(a, b, sizeof(paint_texel));
}

tsz_status edits_add_tile(owner *owner, const height_field *field, edit_plane plane, chunk_key key, tile_editor editor,
                          const void *user, edit_list *edits)
{
    const size_t size = plane_format_of(plane).size;
    const noise_grid tile = height_field_tile_grid(field, key);
    uint8_t blank[sizeof(paint_texel)];
    memset(blank, plane_format_of(plane).blank, sizeof blank);
    tile_points unedited;
    tile_points stored;
    fill_unedited(field, plane, &tile, &unedited);
    read_stored(field, plane, key, &stored);
    tile_points before = unedited;
    for (size_t at = 0; at < EDIT_TILE_POINTS * size; at += size) {
        if (!same_point(stored.bytes + at, blank, size)) {
            memcpy(before.bytes + at, stored.bytes + at, size);
        }
    }
    tile_points after = before;
    editor(user, &tile, &unedited, &after);

    vertex_box changed = NO_VERTICES;
    for (int i = 0; i < EDIT_TILE_POINTS; i++) {
        const size_t at = (size_t)i * size;
        const uint8_t *kept = same_point(after.bytes + at, unedited.bytes + at, size) ? blank : after.bytes + at;
        if (!same_point(after.bytes + at, before.bytes + at, size) && !same_point(kept, stored.bytes + at, size)) {
            memcpy(stored.bytes + at, kept, size);
            widen_box(&changed, vertex_box_at(&tile, i % EDIT_TILE, i / EDIT_TILE));
        }
    }
    return add_stored(owner, field, plane, key, &stored, changed, edits);
}

typedef struct pasted_rectangle {
    const noise_grid *grid;
    const char *points;
    size_t size;
} pasted_rectangle;

static void paste(const void *user, const noise_grid *tile, const void *unedited, void *points)
{
    (void)unedited;
    const pasted_rectangle *pasted = user;
    const noise_grid *source = pasted->grid;
    int64_t first[2];
    int64_t end[2];
    for (int axis = 0; axis < 2; axis++) {
        const int64_t ends[2] = {source->first[axis] + source->count[axis], tile->first[axis] + EDIT_TILE};
        first[axis] = source->first[axis] > tile->first[axis] ? source->first[axis] : tile->first[axis];
        end[axis] = ends[0] < ends[1] ? ends[0] : ends[1];
    }
    for (int64_t z = first[1]; z < end[1]; z++) {
        size_t from = (size_t)((z - source->first[1]) * source->count[0] + first[0] - source->first[0]);
        size_t to = (size_t)((z - tile->first[1]) * EDIT_TILE + first[0] - tile->first[0]);
        memcpy((char *)points + to * pasted->size, pasted->points + from * pasted->size,
               (size_t)(end[0] - first[0]) * pasted->size);
    }
}

tsz_status edits_add_rectangle(owner *owner, const height_field *field, edit_plane plane, const noise_grid *rectangle,
                               const void *points, edit_list *edits)
{
    const pasted_rectangle pasted = {rectangle, points, plane_format_of(plane).size};
    const chunk_range tiles = vertex_box_tiles(height_field_box(field, rectangle));
    for (chunk_key key = tiles.first; key.z <= tiles.last.z; key.z++) {
        for (key.x = tiles.first.x; key.x <= tiles.last.x; key.x++) {
            TRY(edits_add_tile(owner, field, plane, key, paste, &pasted, edits));
        }
    }
    return TSZ_OK;
}

static tsz_status drop_heights(owner *owner, const height_field *field, chunk_key key, vertex_box dropped,
                               edit_list *edits)
{
    const noise_grid tile = height_field_tile_grid(field, key);
    tile_points stored;
    read_stored(field, PLANE_HEIGHTS, key, &stored);
    vertex_box changed = NO_VERTICES;
    for (int i = 0; i < EDIT_TILE_POINTS; i++) {
        const vertex_box vertex = vertex_box_at(&tile, i % EDIT_TILE, i / EDIT_TILE);
        if (!isnan(stored.heights[i]) && vertex_boxes_meet(dropped, vertex)) {
            memset(&stored.heights[i], plane_format_of(PLANE_HEIGHTS).blank, sizeof(float));
            widen_box(&changed, vertex);
        }
    }
    return add_stored(owner, field, PLANE_HEIGHTS, key, &stored, changed, edits);
}

tsz_status edits_add_chunk(owner *owner, const height_field *field, chunk_key key, const float *heights,
                           edit_list *edits)
{
    const noise_grid grid = height_field_chunk_grid(field, key);
    const vertex_box box = height_field_box(field, &grid);
    const chunk_range tiles = vertex_box_tiles(box);
    for (chunk_key tile = tiles.first; tile.z <= tiles.last.z; tile.z++) {
        for (tile.x = tiles.first.x; tile.x <= tiles.last.x; tile.x++) {
            if (chunk_table_find(&field->tiles[PLANE_HEIGHTS], tile)) {
                TRY(drop_heights(owner, field, tile, box, edits));
            }
        }
    }
    if (!heights && !chunk_table_find(&field->supplied, key)) {
        return TSZ_OK;
    }
    void *block =
        heights ? memory_duplicate(owner, heights, height_field_chunk_vertices(field), sizeof *heights) : NULL;
    return heights && !block ? TSZ_OUT_OF_MEMORY : edits_add_block(owner, field, SUPPLIED_CHUNKS, key, block, edits);
}

// ---- Applying ----

static chunk_table *table_to_change(height_field *field, uint32_t table)
{
    return table == SUPPLIED_CHUNKS ? &field->supplied : &field->tiles[table];
}

// Afterward the edit holds what the table had, so doing it twice changes nothing.
static void swap_block(height_field *field, block_edit *edit)
{
    chunk_table *table = table_to_change(field, edit->table);
    chunk_slot *slot = chunk_table_find(table, edit->key);
    const void *block = slot ? memory_retain(slot->block) : NULL;
    const uint32_t number = slot ? slot->number : 0;
    if (edit->block) {
        chunk_table_put(table, edit->key, edit->block)->number = edit->number ? edit->number : number;
    } else if (slot) {
        chunk_table_remove(table, slot);
    }
    edit->block = block;
    edit->number = number;
}

static field_change change_of(const block_edit *edit)
{
    return (field_change){edit->box, edit->table == SUPPLIED_CHUNKS ? CHANGED_HEIGHTS : 1u << edit->table};
}

static float greatest_magnitude(const height_field *field, const block_edit *edit)
{
    const float *heights = change_of(edit).kinds == CHANGED_HEIGHTS ? edit->block : NULL;
    const size_t count = edit->table == SUPPLIED_CHUNKS ? height_field_chunk_vertices(field) : EDIT_TILE_POINTS;
    float extent = 0;
    for (size_t i = 0; heights && i < count; i++) {
        extent = fabsf(heights[i]) > extent ? fabsf(heights[i]) : extent; // a blank point is not a number
    }
    return extent;
}

static tsz_status apply(owner *owner, chunk_stream *stream, edit_list *edits, remade_chunks *remade)
{
    height_field *field = &stream->field;
    field_change whole = {NO_VERTICES, 0};
    size_t added[EDIT_TABLE_COUNT] = {0};
    double extent = field->supplied_extent;
    for (const block_edit *edit = edits->items; edit < ARRAY_END(edits); edit++) {
        widen_box(&whole.box, edit->box);
        whole.kinds |= change_of(edit).kinds;
        added[edit->table] += edit->block != NULL;
        extent = fmax(extent, greatest_magnitude(field, edit));
    }
    worker_halt(&stream->worker);
    stream->needs_plan = true;
    for (uint32_t table = 0; table < EDIT_TABLE_COUNT; table++) {
        TRY(chunk_table_reserve(owner, table_to_change(field, table),
                                edit_table(field, table)->slots.count + added[table]));
    }
    for (size_t i = 0; i < edits->count; i++) {
        swap_block(field, &edits->items[i]);
    }
    tsz_status status = TSZ_OK;
    for (size_t i = 0; i < edits->count && status == TSZ_OK; i++) {
        status = remake_prepare(owner, stream, change_of(&edits->items[i]), remade);
    }
    for (size_t i = edits->count; status != TSZ_OK && i-- > 0;) {
        swap_block(field, &edits->items[i]);
    }
    TRY(status);
    field->supplied_extent = extent;
    height_field_log_change(field, whole);
    remake_commit(stream, whole.kinds & CHANGED_HEIGHTS ? &whole.box : NULL, remade);
    return TSZ_OK;
}

tsz_status edits_finish(owner *owner, chunk_stream *stream, tsz_status listed, edit_list *edits)
{
    remade_chunks remade = {0};
    tsz_status status = listed == TSZ_OK && edits->count > 0 ? apply(owner, stream, edits, &remade) : listed;
    remake_free(&remade);
    for (size_t i = 0; i < edits->count; i++) {
        memory_release(edits->items[i].block);
    }
    ARRAY_FREE(edits);
    return status;
}
