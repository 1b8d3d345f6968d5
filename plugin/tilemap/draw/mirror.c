#include "tilemap/draw/mirror.h"

#include <string.h>

static tsz_status copy_structure(owner *owner, map_mirror *mirror, const tilemap *map)
{
    if (map->layers.count > mirror->layers.count) {
        TRY(ARRAY_RESIZE(owner, &mirror->layers, map->layers.count));
    }
    mirror->layer_count = map->layers.count;
    mirror->planned = false;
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

static tsz_status copy_cells(owner *owner, map_mirror *mirror, const tilemap *map)
{
    cell_box_array boxes = {0};
    tsz_status status = TSZ_OK;
    for (uint32_t i = 0; i < map->layers.count && status == TSZ_OK; i++) {
        const cell_grid *grid = &map->layers.items[i].cells;
        cell_grid *copy = &mirror->layers.items[i].cells;
        if (map->layers.items[i].desc.type != TSZ_TILEMAP_LAYER_TILES) {
            continue;
        }
        mirror->planned &= copy->palette_revision == grid->palette_revision;
        boxes.count = 0;
        status = cell_grid_follow(owner, copy, grid, mirror->planned ? &boxes : NULL);
        for (size_t box = 0; box < boxes.count && status == TSZ_OK; box++) {
            status = ARRAY_PUSH(owner, &mirror->changes, (changed_box){i, boxes.items[box]});
        }
    }
    ARRAY_FREE(&boxes);
    mirror->planned &= status == TSZ_OK;
    return status;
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
