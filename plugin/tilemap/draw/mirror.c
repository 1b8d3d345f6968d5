#include "tilemap/draw/mirror.h"

#include <string.h>

static tsz_status copy_structure(owner *owner, map_mirror *mirror, const tilemap *map)
{
    if (map->layers.count > mirror->layers.count) {
        TRY(ARRAY_RESIZE(owner, &mirror->layers, map->layers.count));
    }
    mirror->layer_count = map->layers.count;
    mirror->whole = mirror->planned = false;
    mirror->settings_revision = 0;
    for (size_t i = 0; i < map->layers.count; i++) {
        layer_mirror *layer = &mirror->layers.items[i];
        cell_grid_free(&layer->cells);
        layer->out_of_slots = false;
        layer->props.revision = UINT64_MAX;
        if (map->layers.items[i].desc.type == TSZ_TILEMAP_LAYER_TILES) {
            TRY(cell_grid_init(owner, &layer->cells, map->desc.size));
        }
    }
    mirror->structure_revision = map->structure_revision;
    return TSZ_OK;
}

static void copy_settings(render_context *context, map_mirror *mirror, const tilemap *map)
{
    mirror->desc = map->desc;
    for (size_t i = 0; i < map->layers.count; i++) {
        tsz_tilemap_layer *own = &mirror->layers.items[i].desc;
        const tsz_tilemap_layer *theirs = &map->layers.items[i].desc;
        context->order_stale |= own->order != theirs->order || layer_is_shown(own) != layer_is_shown(theirs);
        *own = *theirs;
        own->name = NULL;
    }
    mirror->settings_revision = map->settings_revision;
}

// The box around the cells that differ, within the chunk.
static cell_box compare_chunks(const cell_chunk *a, const cell_chunk *b)
{
    static const cell_chunk empty = {{{0}}};
    a = a ? a : &empty;
    b = b ? b : &empty;
    cell_box box = {0};
    for (int32_t y = 0; y < CELL_CHUNK_SIDE; y++) {
        if (memcmp(a->entries[y], b->entries[y], sizeof a->entries[y]) == 0) {
            continue;
        }
        cell_box row = {0, y, CELL_CHUNK_SIDE, y + 1};
        while (a->entries[y][row.left] == b->entries[y][row.left]) {
            row.left++;
        }
        while (a->entries[y][row.right - 1] == b->entries[y][row.right - 1]) {
            row.right--;
        }
        box = cell_box_unite(box, row);
    }
    return box;
}

static tsz_status copy_chunk(owner *owner, map_mirror *mirror, const tilemap *map, uint32_t layer, uint32_t index)
{
    cell_grid *grid = &mirror->layers.items[layer].cells;
    if (index >= grid->chunks.count) {
        return TSZ_OK;
    }
    cell_chunk *old = grid->chunks.items[index];
    const cell_chunk *fresh = map->layers.items[layer].cells.chunks.items[index];
    if (old == fresh) {
        return TSZ_OK;
    }
    cell_box box = mirror->planned ? compare_chunks(old, fresh) : (cell_box){0};
    if (!cell_box_is_empty(box)) {
        cell_box chunk = cell_grid_chunk_box(grid, index);
        box = (cell_box){chunk.left + box.left, chunk.top + box.top, chunk.left + box.right, chunk.top + box.bottom};
        TRY(ARRAY_PUSH(owner, &mirror->changes, (changed_box){layer, box}));
    }
    grid->chunks.items[index] = memory_retain(fresh);
    memory_release(old);
    return TSZ_OK;
}

static tsz_status copy_cells(owner *owner, map_mirror *mirror, const tilemap *map)
{
    const cell_journal *journal = &map->journal;
    bool follow = mirror->whole && journal->count - mirror->journal_count <= CELL_JOURNAL_LENGTH;
    for (uint32_t i = 0; i < map->layers.count; i++) {
        cell_grid *grid = &mirror->layers.items[i].cells;
        const uint32_array *palette = &map->layers.items[i].cells.palette;
        if (grid->palette.count > 0 && grid->palette.count < palette->count) {
            TRY(ARRAY_APPEND(owner, &grid->palette, palette->items + grid->palette.count,
                             palette->count - grid->palette.count));
        }
        for (uint32_t chunk = 0; !follow && chunk < grid->chunks.count; chunk++) {
            TRY(copy_chunk(owner, mirror, map, i, chunk));
        }
    }
    for (uint64_t i = mirror->journal_count; follow && i < journal->count; i++) {
        struct cell_note note = journal->notes[i % CELL_JOURNAL_LENGTH];
        TRY(copy_chunk(owner, mirror, map, note.layer, note.chunk));
    }
    mirror->journal_count = journal->count;
    mirror->whole = true;
    return TSZ_OK;
}

static tsz_status copy_props(owner *owner, map_mirror *mirror, const tilemap *map)
{
    bool any = false;
    for (size_t i = 0; i < map->layers.count; i++) {
        prop_layer *props = &mirror->layers.items[i].props;
        props->collecting = props->revision != map->layers.items[i].objects_revision;
        props->all.count = props->collecting ? 0 : props->all.count;
        props->stale |= props->collecting;
        any |= props->collecting;
    }
    for (uint32_t i = 0; any && i < map->data.objects.count; i++) {
        const tsz_map_object *desc = map->data.objects.items[i].desc;
        prop_layer *props = &mirror->layers.items[desc->parent].props;
        if (props->collecting && desc->type == TSZ_MAP_OBJECT_TILE && desc->visible) {
            prop added = {{desc->position[0], desc->position[1]},
                          {desc->size[0], desc->size[1]},
                          {desc->anchor[0], desc->anchor[1]},
                          desc->rotation,
                          desc->opacity,
                          desc->cell,
                          i};
            TRY(ARRAY_PUSH(owner, &props->all, added));
        }
    }
    for (size_t i = 0; any && i < map->layers.count; i++) {
        mirror->layers.items[i].props.revision = map->layers.items[i].objects_revision;
    }
    return TSZ_OK;
}

tsz_status map_mirror_copy(render_context *context, map_mirror *mirror, const tilemap *map)
{
    mirror->changed = true;
    mirror->transform = map->item.transform;
    mirror->serial = map->item.object.serial;
    mirror->order = map->item.placement.order;
    if (mirror->structure_revision != map->structure_revision) {
        context->order_stale = true;
        TRY(copy_structure(context->owner, mirror, map));
    }
    if (mirror->settings_revision != map->settings_revision) {
        copy_settings(context, mirror, map);
    }
    TRY(copy_cells(context->owner, mirror, map));
    return copy_props(context->owner, mirror, map);
}

void map_mirror_trim(gl_device *device, map_mirror *mirror)
{
    while (mirror->layers.count > mirror->layer_count) {
        layer_mirror *layer = &mirror->layers.items[--mirror->layers.count];
        cell_grid_free(&layer->cells);
        ARRAY_FREE(&layer->tiles);
        ARRAY_FREE(&layer->props.all);
        ARRAY_FREE(&layer->props.records);
        ARRAY_FREE(&layer->props.blocks);
        table_texture_delete(device, &layer->props.table);
        tile_atlas_free(device, &layer->picture);
    }
}

void map_mirror_free(gl_device *device, map_mirror *mirror)
{
    mirror->layer_count = 0;
    map_mirror_trim(device, mirror);
    for (size_t i = 0; i < mirror->indexes.count; i++) {
        paged_texture_delete(device, &mirror->indexes.items[i]);
    }
    ARRAY_FREE(&mirror->layers);
    ARRAY_FREE(&mirror->changes);
    ARRAY_FREE(&mirror->planes);
    ARRAY_FREE(&mirror->indexes);
}
