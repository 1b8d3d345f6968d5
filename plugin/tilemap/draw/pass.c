// The pass that draws tile maps.
//
// Everything in a map is a quad that shows a picture of an atlas: a cell, a tile object, or a repeat of an image. The
// GPU holds the atlases and what is in view, and nothing that grows with the size of a map.
//
//     mirror.c, tileset_mirror.c  copy a map and a tileset from the scene
//     upload.c                    finds the pictures of what is in use, and reports edits as damage
//     render/atlas.c              packs and bakes those pictures, each with padding and mipmaps of its own
//     groups.c                    finds the layers that move together, and how the view sees them
//     draw.c                      draws such a group, directly or for the view cache (render/view_cache.h)
//     gather.c, cell_window.c     list the quads in an area, and give autotiles their shapes
//     borders.c                   antialiases the borders between cells on the direct path
//     overview.c                   stands in for the quads of cells that are a few pixels wide
//     mesh.c, painter.c           make vertices, and draw them
//     tint_texture.c              gives them the tints of their cells
//     sorting.c                   hands those of a y-sorted layer to the quad batch (render/quad_batch.h) instead
//
// Where layers or small tiles pile up, a flat view shows a group through the view cache, for which the pass paints only
// what is missing, less what opaque tiles hide. Otherwise each layer keeps a mesh of the quads in and around the view.
#include "render/shading.h"
#include "tilemap/draw/draw.h"
#include "tilemap/draw/upload.h"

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
    size_t map_count;
    workspace space;
} pass_state;

static tsz_status copy(render_context *context, void *opaque_state, void *opaque_mirror, object *changed)
{
    pass_state *state = opaque_state;
    any_mirror *mirror = opaque_mirror;
    if (mirror->kind == 0) {
        TRY(ARRAY_PUSH(context->owner, &state->mirrors, mirror));
        mirror->kind = changed->type->kind;
        mirror->place = state->mirrors.count - 1;
        state->map_count += mirror->kind == TSZ_KIND_TILEMAP;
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
        state->map_count--;
        view_cache_forget(context, &mirror->as.map);
        map_mirror_free(context->device, &mirror->as.map);
    } else {
        tileset_mirror_free(context->device, &mirror->as.set);
    }
}

static tsz_status upload(render_context *context, void *opaque_state)
{
    pass_state *state = opaque_state;
    any_mirror **mirrors = state->mirrors.items;
    for (size_t i = 0; i < state->mirrors.count; i++) {
        if (mirrors[i]->kind == TSZ_KIND_TILESET) {
            tileset_mirror_begin_upload(context->device, &mirrors[i]->as.set);
        }
    }
    for (size_t i = 0; i < state->mirrors.count; i++) {
        if (mirrors[i]->kind == TSZ_KIND_TILEMAP) {
            map_mirror *map = &mirrors[i]->as.map;
            any_mirror *set = map->desc.tileset ? render_find_mirror(context, map->desc.tileset) : NULL;
            TRY(map_mirror_upload(context, map, set ? &set->as.set : NULL));
        }
    }
    for (size_t i = 0; i < state->mirrors.count; i++) {
        if (mirrors[i]->kind == TSZ_KIND_TILESET) {
            TRY(picture_atlas_update(context, &mirrors[i]->as.set.atlas));
        }
    }
    return TSZ_OK;
}

static tsz_status list(render_context *context, void *mirror, draw_entry_array *entries)
{
    const map_mirror *map = &((any_mirror *)mirror)->as.map;
    for (uint32_t i = 0; i < map->layer_count; i++) {
        const tsz_tilemap_layer *layer = &map->layers.items[i].desc;
        // Hiding a y-sorted layer does not stop the sorting of sprites.
        if (layer_is_shown(layer) || layer_is_y_sorted(layer)) {
            draw_entry entry = {.serial = map->serial,
                                .mirror = mirror,
                                .order = map->order + layer->order,
                                .part = i,
                                .role = layer_is_y_sorted(layer) ? ENTRY_SORTED_LAYER : ENTRY_DRAWN};
            TRY(ARRAY_PUSH(context->owner, entries, entry));
        }
    }
    return TSZ_OK;
}

// One group in one draw.
typedef struct group_job {
    render_context *context;
    pass_state *state;
    const frame *frame;
    layer_group group;
    quad_batch *batch;
} group_job;

static tsz_status for_each_group(group_job job, const draw_entry *entries, size_t count,
                                 tsz_status (*work)(group_job *job))
{
    for (size_t first = 0; first < count; first += job.group.count) {
        job.group = layer_group_find(job.context, job.frame, &((any_mirror *)entries[first].mirror)->as.map,
                                     entries + first, count - first, job.state->map_count > 1);
        if (job.group.seen) {
            TRY(work(&job));
        }
    }
    return TSZ_OK;
}

static painter painter_for(const group_job *job)
{
    return (painter){.context = job->context,
                     .space = &job->state->space,
                     .frame = job->frame,
                     .map = job->group.map,
                     .filtered = job->group.filtered};
}

static tsz_status paint(void *user, cache_fill *fill)
{
    const group_job *job = user;
    painter painter = painter_for(job);
    painter.frame = &fill->frame;
    painter.fill = fill;
    painter.filtered = fill->filtered;
    return paint_group(&painter, &job->group);
}

static tsz_status offer_group(group_job *job)
{
    static const cache_filter filters[] = {[TSZ_TILEMAP_FILTER_SHARP] = CACHE_SHARP,
                                           [TSZ_TILEMAP_FILTER_NEAREST] = CACHE_NEAREST,
                                           [TSZ_TILEMAP_FILTER_SMOOTH] = CACHE_SMOOTH};
    const layer_group *group = &job->group;
    if (!layer_group_is_worth_caching(group)) {
        return TSZ_OK;
    }
    cache_content content = {.key = group->key,
                             .revision = layer_group_revision(group),
                             .view = group->view,
                             .bounds = group->bounds,
                             .filter = group->off_grid ? CACHE_SCALABLE : filters[group->map->desc.filter],
                             .snapped = group->snapped,
                             .tests_depth = group->map->desc.depth != TSZ_TILEMAP_DEPTH_NONE,
                             .clipped_density = layer_group_quad_density(group),
                             .paint = paint,
                             .user = job};
    return view_cache_update(job->context, job->frame, &content);
}

static tsz_status fill_caches(render_context *context, void *state, const frame *frame, const draw_entry *entries,
                              size_t count)
{
    return for_each_group((group_job){.context = context, .state = state, .frame = frame}, entries, count, offer_group);
}

static tsz_status draw_color(group_job *job)
{
    bool shown;
    shading_set_plane(job->context, &job->group.map->transform, 0);
    TRY(view_cache_show(job->context, job->group.key, &shown));
    if (shown) {
        return TSZ_OK;
    }
    painter painter = painter_for(job);
    return draw_group(&painter, &job->group);
}

static tsz_status draw_depth(group_job *job)
{
    painter painter = painter_for(job);
    painter.depth_only = true;
    return draw_group(&painter, &job->group);
}

// Layers lie in one plane, so they would fight if each wrote depth. They are drawn without, and then once more for it.
static tsz_status draw(render_context *context, void *state, const frame *frame, const draw_entry *entries,
                       size_t count)
{
    const group_job job = {.context = context, .state = state, .frame = frame};
    bool colorless = frame->view.flags & TSZ_VIEW_DEPTH_ONLY;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && entries[end].mirror == entries[first].mirror) {
            end++;
        }
        if (!colorless) {
            TRY(for_each_group(job, entries + first, end - first, draw_color));
        }
        if (colorless || ((any_mirror *)entries[first].mirror)->as.map.desc.depth == TSZ_TILEMAP_DEPTH_WRITE) {
            TRY(for_each_group(job, entries + first, end - first, draw_depth));
        }
    }
    return TSZ_OK;
}

static tsz_status sort(group_job *job)
{
    painter painter = painter_for(job);
    return sort_group(&painter, &job->group, job->batch);
}

// Depth has no order, so a depth-only view gets all of it from `draw`.
static tsz_status gather(render_context *context, void *state, const frame *frame, const draw_entry *entries,
                         size_t count, quad_batch *batch)
{
    const group_job job = {.context = context, .state = state, .frame = frame, .batch = batch};
    for (size_t i = 0; i < count; i++) {
        const float *scroll = ((any_mirror *)entries[i].mirror)->as.map.layers.items[entries[i].part].desc.scroll;
        if (scroll[0] != 0 || scroll[1] != 0) {
            quad_batch_note_animation(batch);
        }
    }
    return frame->view.flags & TSZ_VIEW_DEPTH_ONLY ? TSZ_OK : for_each_group(job, entries, count, sort);
}

static tsz_status warm_up(render_context *context, void *state, const frame *frame, void *opaque_mirror)
{
    (void)state;
    const any_mirror *mirror = opaque_mirror;
    if (mirror->kind != TSZ_KIND_TILEMAP) {
        return TSZ_OK;
    }
    TRY(painter_link_programs(context->device, frame, &mirror->as.map));
    TRY(view_cache_warm_up(context, frame));
    const map_mirror *map = &mirror->as.map;
    for (size_t i = 0; i < map->layer_count; i++) {
        const tsz_tilemap_layer *layer = &map->layers.items[i].desc;
        if (layer_is_y_sorted(layer)) {
            TRY(quad_batch_warm_up(context, frame, map->shading.shader, blend_reads_backdrop(layer_blend(layer))));
        }
    }
    return TSZ_OK;
}

static void destroy(render_context *context, void *opaque_state)
{
    pass_state *state = opaque_state;
    ARRAY_FREE(&state->mirrors);
    workspace_free(context->device, &state->space);
}

const pass_class tilemap_pass = {
    .kinds = 1u << TSZ_KIND_TILEMAP | 1u << TSZ_KIND_TILESET,
    .state_size = sizeof(pass_state),
    .mirror_size = sizeof(any_mirror),
    .copy = copy,
    .forget = forget,
    .upload = upload,
    .list = list,
    .fill_caches = fill_caches,
    .draw = draw,
    .gather = gather,
    .draw_unsorted = draw,
    .warm_up = warm_up,
    .destroy = destroy,
};
