#include "tilemap/draw/mirror.h"

#include <string.h>

// A layer that is restyled twice within so many frames is taken to be animated by the game.
enum { RESTLESS_FRAMES = 60 };

static tsz_status copy_structure(owner *owner, map_mirror *mirror, const tilemap *map)
{
    if (map->layers.count > mirror->layers.count) {
        TRY(ARRAY_RESIZE(owner, &mirror->layers, map->layers.count));
    }
    mirror->layer_count = map->layers.count;
    mirror->settings_revision = 0;
    for (size_t i = 0; i < map->layers.count; i++) {
        layer_mirror *layer = &mirror->layers.items[i];
        cell_grid_free(&layer->cells);
        cell_tints_free(&layer->tints);
        layer->tint_texture.valid = false;
        layer->stale = true;
        layer->restless = false;
        layer->props.revision = UINT64_MAX;
    }
    mirror->structure_revision = map->structure_revision;
    return TSZ_OK;
}

static bool is_restyled(const tsz_tilemap_layer *before, const tsz_tilemap_layer *after)
{
    bool same = before->opacity == after->opacity && before->blend == after->blend;
    for (int i = 0; i < 4; i++) {
        same &= before->tint[i] == after->tint[i] && before->offset[i % 2] == after->offset[i % 2];
    }
    return !same;
}

static void copy_layer_settings(render_context *context, layer_mirror *layer, const tsz_tilemap_layer *desc)
{
    const tsz_tilemap_layer *own = &layer->desc;
    context->order_stale |=
        own->order != desc->order || layer_is_shown(own) != layer_is_shown(desc) || own->y_sort != desc->y_sort;
    if (!layer->stale && is_restyled(own, desc)) {
        layer->restless |= layer->restyled_frame > 0 && context->frame_count < layer->restyled_frame + RESTLESS_FRAMES;
        layer->restyled_frame = context->frame_count;
        // Only the tiles of an opaque layer reach under each other.
        for (size_t i = 0; layer_is_opaque(own) != layer_is_opaque(desc) && i < layer->sublayers.count; i++) {
            sublayer_forget_kept(&layer->sublayers.items[i]);
        }
    }
    layer->stale |= own->image != desc->image || own->repeat[0] != desc->repeat[0] ||
                    own->repeat[1] != desc->repeat[1] || own->sort_objects != desc->sort_objects ||
                    own->y_sort != desc->y_sort;
    layer->desc = *desc;
    layer->desc.name = NULL;
}

static void copy_settings(render_context *context, map_mirror *mirror, const tilemap *map)
{
    // The members before the filter are the tileset and, with the skew, the geometry.
    bool reshaped = memcmp(&mirror->desc, &map->desc, offsetof(tsz_tilemap_desc, filter)) != 0 ||
                    memcmp(mirror->desc.skew, map->desc.skew, sizeof map->desc.skew) != 0;
    mirror->desc = map->desc;
    for (size_t i = 0; i < map->layers.count; i++) {
        mirror->layers.items[i].stale |= reshaped;
        copy_layer_settings(context, &mirror->layers.items[i], &map->layers.items[i].desc);
    }
    mirror->settings_revision = map->settings_revision;
}

static tsz_status copy_cells(owner *owner, map_mirror *mirror, const tilemap *map)
{
    for (uint32_t i = 0; i < map->layers.count; i++) {
        const cell_grid *grid = &map->layers.items[i].cells;
        layer_mirror *layer = &mirror->layers.items[i];
        bool had_tints = layer_has_tints(layer);
        TRY(cell_tints_follow(owner, &layer->tints, &map->layers.items[i].tints));
        for (size_t k = 0; had_tints != layer_has_tints(layer) && k < layer->sublayers.count; k++) {
            sublayer_forget_kept(&layer->sublayers.items[k]);
        }
        if (layer->desc.type != TSZ_TILEMAP_LAYER_TILES) {
            continue;
        }
        layer->stale |= layer->cells.palette_revision != grid->palette_revision;
        tsz_status status = cell_grid_follow(owner, &layer->cells, grid, layer->stale ? NULL : &layer->changes);
        layer->stale |= status != TSZ_OK;
        TRY(status);
    }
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
    mirror->transform = map->item.transform;
    mirror->shading = map->item.shading;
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

void map_mirror_clear_layer(gl_device *device, map_mirror *mirror, layer_mirror *layer)
{
    for (size_t i = 0; i < layer->sublayers.count; i++) {
        sublayer *part = &layer->sublayers.items[i];
        mirror->dual_count -= part->dual != 0;
        tile_mesh_free(device, &part->mesh);
        for (int ring = 0; ring < OVERVIEW_RINGS; ring++) {
            gl_texture_delete(device, &part->overviews[ring].texture);
        }
    }
    ARRAY_FREE(&layer->sublayers);
}

void map_mirror_trim(gl_device *device, map_mirror *mirror)
{
    while (mirror->layers.count > mirror->layer_count) {
        layer_mirror *layer = &mirror->layers.items[--mirror->layers.count];
        map_mirror_clear_layer(device, mirror, layer);
        cell_grid_free(&layer->cells);
        cell_tints_free(&layer->tints);
        gl_texture_delete(device, &layer->tint_texture.texture);
        ARRAY_FREE(&layer->changes);
        ARRAY_FREE(&layer->palette);
        ARRAY_FREE(&layer->props.all);
        ARRAY_FREE(&layer->props.placed);
        ARRAY_FREE(&layer->props.blocks);
        picture_atlas_free(device, &layer->picture);
    }
}

void map_mirror_free(gl_device *device, map_mirror *mirror)
{
    mirror->layer_count = 0;
    map_mirror_trim(device, mirror);
    ARRAY_FREE(&mirror->layers);
}
