#include "tilemap/draw/props.h"

#include <math.h>
#include <stdlib.h>

#include "tilemap/draw/layer_view.h"

static int compare_props(const void *a, const void *b)
{
    const prop *first = a;
    const prop *second = b;
    if (first->position[1] != second->position[1]) {
        return first->position[1] < second->position[1] ? -1 : 1;
    }
    return (first->number > second->number) - (first->number < second->number);
}

static void stretch_and_turn(double vector[2], const double scale[2], double angle)
{
    double x = vector[0] * scale[0];
    double y = vector[1] * scale[1];
    vector[0] = x * cos(angle) - y * sin(angle);
    vector[1] = x * sin(angle) + y * cos(angle);
}

static sprite_quad place_prop(const tileset_mirror *set, const tile *tile, const prop *placed)
{
    sprite_quad quad = tileset_mirror_quad(set, tile, placed->cell);
    double size[2];
    double scale[2];
    tile_get_draw_size(tile, set->tile_size, size);
    quad.corner[1] += size[1];
    for (int i = 0; i < 2; i++) {
        scale[i] = placed->size[i] != 0 ? placed->size[i] / size[i] : 1;
        quad.corner[i] -= placed->anchor[i] * size[i];
    }
    double angle = placed->rotation * RADIANS_PER_DEGREE;
    stretch_and_turn(quad.edges[0], scale, angle);
    stretch_and_turn(quad.edges[1], scale, angle);
    stretch_and_turn(quad.corner, scale, angle);
    for (int i = 0; i < 2; i++) {
        quad.corner[i] = layer_view_round_like_tiled(quad.corner[i] + placed->position[i]);
    }
    return quad;
}

static tsz_status add_prop(owner *owner, tileset_mirror *set, prop_layer *props, const prop *added)
{
    const tile *tile = tileset_mirror_tile(set, added->cell);
    if (!tileset_mirror_has_art(tile)) {
        return TSZ_OK;
    }
    sprite_quad quad = place_prop(set, tile, added);
    if (props->drawn % PROP_BLOCK == 0) {
        TRY(ARRAY_PUSH(owner, &props->blocks, extent_empty()));
    }
    extent_add_quad(&props->blocks.items[props->blocks.count - 1], &quad);
    float third[RECORD_FLOATS] = {0, 0, added->opacity, 0};
    for (int i = 0; i < 2; i++) {
        third[i] = (float)(PROP_PLACE_STEP * round(quad.corner[i] / PROP_PLACE_STEP));
        quad.corner[i] -= third[i];
    }
    TRY(tileset_mirror_add_sprite(owner, set, added->cell, &quad, &props->records));
    TRY(ARRAY_APPEND(owner, &props->records, third, RECORD_FLOATS));
    props->animated |= tile->timing != 0;
    props->drawn++;
    return TSZ_OK;
}

tsz_status props_update(render_context *context, tileset_mirror *set, layer_mirror *layer)
{
    prop_layer *props = &layer->props;
    if (!props->stale) {
        return TSZ_OK;
    }
    if (layer->desc.sort_objects && props->all.count > 1) {
        qsort(props->all.items, props->all.count, sizeof(prop), compare_props);
    }
    props->drawn = props->records.count = props->blocks.count = props->table.uploaded = 0;
    props->animated = false;
    for (size_t i = 0; i < props->all.count; i++) {
        TRY(add_prop(context->owner, set, props, &props->all.items[i]));
    }
    TRY(table_texture_update_records(context->device, &props->table, &props->records));
    props->stale = false;
    return TSZ_OK;
}
