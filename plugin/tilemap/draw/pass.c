// The pass that draws tile maps: it keeps their mirrors, and gathers their layers into as few draws as it can.
#include <string.h>

#include "tilemap/draw/draw_sprites.h"
#include "tilemap/draw/planes.h"
#include "tilemap/draw/props.h"
#include "tilemap/draw/view_cache.h"

// How far a repeating image reaches: past anything that a camera can see of a map.
#define REPEAT_REACH (4 * WORLD_LIMIT)

typedef struct any_mirror {
    union {
        map_mirror map;
        tileset_mirror set;
    } as;
    uint32_t kind; // 0 until it is in the state's list
    size_t place;  // in that list
} any_mirror;

typedef struct pass_state {
    ARRAY(any_mirror *) mirrors;
    resolve_space *space;
    drawing_tools tools;
    view_caches caches;
} pass_state;

static tsz_status copy(render_context *context, void *opaque_state, void *opaque_mirror, object *changed)
{
    pass_state *state = opaque_state;
    any_mirror *mirror = opaque_mirror;
    if (mirror->kind == 0) {
        TRY(ARRAY_PUSH(context->owner, &state->mirrors, mirror));
        mirror->kind = changed->type->kind;
        mirror->place = state->mirrors.count - 1;
    }
    return mirror->kind == TSZ_KIND_TILEMAP
               ? map_mirror_copy(context, &mirror->as.map, (const tilemap *)changed)
               : tileset_mirror_copy(context->owner, &mirror->as.set, (const tileset *)changed);
}

static void forget(render_context *context, void *opaque_state, void *opaque_mirror)
{
    pass_state *state = opaque_state;
    any_mirror *mirror = opaque_mirror;
    if (mirror->kind == 0) {
        return;
    }
    any_mirror *last = state->mirrors.items[--state->mirrors.count];
    state->mirrors.items[mirror->place] = last;
    last->place = mirror->place;
    if (mirror->kind == TSZ_KIND_TILEMAP) {
        view_caches_forget(context->device, &state->caches, &mirror->as.map);
        map_mirror_free(context->device, &mirror->as.map);
    } else {
        tileset_mirror_free(context->device, &mirror->as.set);
    }
}

static void follow_tileset(render_context *context, map_mirror *map)
{
    any_mirror *found = map->desc.tileset ? render_find_mirror(context, map->desc.tileset) : NULL;
    tileset_mirror *set = found ? &found->as.set : NULL;
    uint64_t generation = set ? set->generation : 0;
    if (map->tileset_handle != map->desc.tileset || map->tileset_generation != generation) {
        map->planned = false;
        map->changed = true;
        for (size_t i = 0; i < map->layer_count; i++) {
            map->layers.items[i].props.stale = true;
            map->layers.items[i].out_of_slots = false;
        }
    }
    map->tileset = set;
    map->tileset_handle = map->desc.tileset;
    map->tileset_generation = generation;
}

static void follow_lattice(map_mirror *map)
{
    const uint32_t *tile_size = map->tileset ? map->tileset->tile_size : NULL;
    map->lattice = tilemap_lattice_with(&map->desc, tile_size);
    bool allowed = tile_size && map->desc.orientation == TSZ_TILEMAP_ORIENTATION_ORTHOGONAL &&
                   map->lattice.cell[0] == tile_size[0] && map->lattice.cell[1] == tile_size[1];
    map->planned &= allowed == map->slots_allowed;
    map->slots_allowed = allowed;
}

static tsz_status update_picture(render_context *context, layer_mirror *layer)
{
    atlas *picture = &layer->picture;
    tsz_image wanted = layer->desc.type == TSZ_TILEMAP_LAYER_IMAGE ? layer->desc.image : 0;
    if (wanted != (picture->pictures.count ? picture->pictures.items[0].art.image : 0)) {
        tile_atlas_free(context->device, picture);
        const pixels *source = wanted ? image_cache_pixels(context->images, wanted) : NULL;
        if (source) {
            picture_recipe whole = {.art = {.image = wanted, .size = {source->width, source->height}}};
            picture->regular = true;
            TRY(ARRAY_PUSH(context->owner, &picture->pictures, whole));
        }
    }
    return picture->pictures.count ? tile_atlas_update(context, picture) : TSZ_OK;
}

static tsz_status update_map(render_context *context, pass_state *state, map_mirror *map)
{
    follow_tileset(context, map);
    for (size_t i = 0; i < map->layer_count; i++) {
        TRY(update_picture(context, &map->layers.items[i]));
        TRY(props_update(context, map->tileset, &map->layers.items[i]));
    }
    if (!map->changed) {
        return TSZ_OK;
    }
    if (!state->space && !(state->space = memory_zeroed(context->owner, 1, sizeof *state->space))) {
        return TSZ_OUT_OF_MEMORY;
    }
    map_mirror_trim(context->device, map);
    follow_lattice(map);
    view_caches_follow(&state->caches, map);
    TRY(planes_update(context, map, state->space));
    map->changed = false;
    return TSZ_OK;
}

static tsz_status upload(render_context *context, void *opaque_state)
{
    pass_state *state = opaque_state;
    any_mirror **mirrors = state->mirrors.items;
    for (size_t i = 0; i < state->mirrors.count; i++) {
        if (mirrors[i]->kind == TSZ_KIND_TILESET) {
            tileset_mirror_begin_update(context->device, &mirrors[i]->as.set);
        }
    }
    for (size_t i = 0; i < state->mirrors.count; i++) {
        if (mirrors[i]->kind == TSZ_KIND_TILEMAP) {
            TRY(update_map(context, state, &mirrors[i]->as.map));
        }
    }
    for (size_t i = 0; i < state->mirrors.count; i++) {
        if (mirrors[i]->kind == TSZ_KIND_TILESET) {
            TRY(tileset_mirror_update(context, &mirrors[i]->as.set));
        }
    }
    return TSZ_OK;
}

static tsz_status list(render_context *context, void *mirror, draw_entry_array *entries)
{
    const map_mirror *map = &((any_mirror *)mirror)->as.map;
    for (uint32_t i = 0; i < map->layer_count; i++) {
        const tsz_tilemap_layer *layer = &map->layers.items[i].desc;
        if (layer_is_shown(layer)) {
            draw_entry entry = {.serial = map->serial, .mirror = mirror, .order = map->order + layer->order, .part = i};
            TRY(ARRAY_PUSH(context->owner, entries, entry));
        }
    }
    return TSZ_OK;
}

static tsz_status flush(drawing *drawing, grid_stack *stack)
{
    if (stack->count > 0) {
        TRY(view_caches_draw(drawing, drawing->caches, stack));
    }
    stack->count = 0;
    return TSZ_OK;
}

// Puts a channel of an index texture, or an image, on top of the stack, in the last pass if that can take it.
static tsz_status stack_up(drawing *drawing, grid_stack *stack, const layer_mirror *layer, const grid_pass *added,
                           uint32_t channel, extent limits)
{
    double shift[2];
    layer_view_find_shift(drawing->context, drawing->frame, drawing->map, &layer->desc, shift);
    grid_pass *last = stack->count ? &stack->passes[stack->count - 1] : NULL;
    bool in_place = last != NULL;
    for (int i = 0; i < 2 && in_place; i++) {
        in_place = shift[i] == stack->shift[i] && limits.low[i] == stack->limits.low[i] &&
                   limits.high[i] == stack->limits.high[i];
    }
    if (in_place && added->index && last->index == added->index && last->dual == added->dual &&
        last->channels < added->channels) {
        last->channels |= added->channels;
        last->animated |= added->animated;
    } else {
        if (!in_place || stack->count == GRID_STACK_LIMIT) {
            TRY(flush(drawing, stack));
        }
        memcpy(stack->shift, shift, sizeof shift);
        stack->limits = limits;
        stack->bottom = stack->count == 0 ? layer : stack->bottom;
        last = &stack->passes[stack->count++];
        *last = *added;
    }
    drawing_tint(drawing, &layer->desc, last->tints[channel]);
    return TSZ_OK;
}

static tsz_status draw_image_layer(drawing *drawing, grid_stack *stack, const layer_mirror *layer)
{
    extent limits;
    for (int i = 0; i < 2; i++) {
        limits.low[i] = layer->desc.repeat[i] ? -REPEAT_REACH : 0;
        limits.high[i] = layer->desc.repeat[i] ? REPEAT_REACH : layer->picture.pictures.items[0].art.size[i];
    }
    return stack_up(drawing, stack, layer, &(grid_pass){.atlas = &layer->picture}, 0, limits);
}

static tsz_status draw_layer(drawing *drawing, grid_stack *stack, const layer_mirror *layer)
{
    const map_mirror *map = drawing->map;
    if (layer->picture.pictures.count > 0) {
        return draw_image_layer(drawing, stack, layer);
    }
    if (layer->props.drawn > 0) {
        TRY(flush(drawing, stack));
        return draw_props(drawing, layer);
    }
    for (uint32_t i = layer->first_plane; i < layer->first_plane + layer->plane_count; i++) {
        const plane *drawn = &map->planes.items[i];
        uint32_t channel = i % PLANES_IN_A_TEXTURE;
        if (drawn->has_art && drawn->slotted) {
            grid_pass pass = {.index = &map->indexes.items[i / PLANES_IN_A_TEXTURE],
                              .atlas = &map->tileset->slots,
                              .dual = drawn->dual != 0,
                              .channels = 1 << channel,
                              .animated = drawn->animated << channel};
            extent whole = {{0, 0}, {map->lattice.extent[0], map->lattice.extent[1]}};
            TRY(stack_up(drawing, stack, layer, &pass, channel, whole));
        } else if (drawn->has_art) {
            TRY(flush(drawing, stack));
            TRY(draw_sprite_plane(drawing, layer, i));
        }
    }
    return TSZ_OK;
}

static tsz_status draw_layers(drawing *drawing, const draw_entry *entries, size_t count)
{
    grid_stack stack;
    stack.count = 0;
    for (size_t i = 0; i < count; i++) {
        TRY(draw_layer(drawing, &stack, &drawing->map->layers.items[entries[i].part]));
    }
    return flush(drawing, &stack);
}

// Layers lie in one plane, so they would fight if each wrote depth. They are drawn without, and then once more for it.
static tsz_status draw(render_context *context, void *state, const frame *frame, const draw_entry *entries,
                       size_t count)
{
    view_caches_age(context->device, &((pass_state *)state)->caches);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && entries[end].mirror == entries[first].mirror) {
            end++;
        }
        drawing drawing = {.context = context,
                           .device = context->device,
                           .frame = frame,
                           .tools = &((pass_state *)state)->tools,
                           .caches = &((pass_state *)state)->caches,
                           .map = &((any_mirror *)entries[first].mirror)->as.map};
        uint32_t depth = drawing.map->desc.depth;
        bool colorless = frame->view.flags & TSZ_VIEW_DEPTH_ONLY;
        if (!colorless) {
            gl_set_depth(context->device, depth != TSZ_TILEMAP_DEPTH_NONE, false);
            TRY(draw_layers(&drawing, entries + first, end - first));
        }
        if (colorless || depth == TSZ_TILEMAP_DEPTH_WRITE) {
            drawing.depth_only = true;
            gl_set_depth(context->device, true, true);
            TRY(draw_layers(&drawing, entries + first, end - first));
        }
    }
    return TSZ_OK;
}

static void destroy(render_context *context, void *opaque_state)
{
    pass_state *state = opaque_state;
    ARRAY_FREE(&state->mirrors);
    memory_release(state->space);
    drawing_tools_free(context->device, &state->tools);
}

const pass_class tilemap_pass = {
    .kinds = 1u << TSZ_KIND_TILEMAP | 1u << TSZ_KIND_TILESET,
    .state_size = sizeof(pass_state),
    .mirror_size = sizeof(any_mirror),
    .copy = copy,
    .forget = forget,
    .upload = upload,
    .list = list,
    .draw = draw,
    .destroy = destroy,
};
