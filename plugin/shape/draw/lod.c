#include "shape/draw/lod.h"

#include <stdlib.h>

#include "shape/model/shape.h"

// All of these are in pixels.
// For the rim's antialiasing.
#define CULLING_MARGIN 3.0
// The coarse fills are drawn when none of them strays by more.
#define COARSE_ERROR 0.2
// Edges and corners that are all thinner are not drawn.
#define LEAST_ART_WIDTH (1.0 / 16)
// Scattered details fade out as the largest of them shrinks from twice this size to this size.
#define LEAST_DETAIL_SIZE 1.0

// A window of details reaches past the view by this share of its size, so that the camera can move a while.
#define WINDOW_MARGIN (1.0 / 8)
// A zoom builds the LOD that it is heading for within so many octaves of the change.
#define PREFETCH_OCTAVES 1.0

// Running over this many vertices outside the frustum costs a GPU about as much as a few more draw calls. A strip of
// the view cache has few shapes, and so few calls to save.
enum { BRIDGED_VERTICES = 16384, BRIDGED_IN_A_STRIP = 512 };

static bool is_wanted(cache_fill *fill, const shape_mirror *shape)
{
    xy_box box = xy_box_grow(cached_box(shape), CULLING_MARGIN * plane_view_pixel_width(&fill->view));
    cache_fill_occupy(fill, box);
    return cache_fill_wants(fill, box);
}

// Gives the greatest error of the coarse fills in the frustum.
static tsz_status cull(owner *owner, lod_view view, const batch_planner *planner, const shape_batch *batch,
                       visible_set *visible, double *coarse_error)
{
    frustum frustum = frustum_in_world(view.frame, CULLING_MARGIN);
    visible->shapes.count = visible->chunks.count = 0;
    visible->box = bounds_empty();
    *coarse_error = 0;
    size_t end = batch->first_member + batch->member_count;
    for (cull_span span = {.end = batch->first_member}; cull_blocks_next(&planner->blocks, &frustum, end, &span);) {
        for (size_t i = span.first; i < span.end; i++) {
            const batch_member *member = &planner->members.items[i];
            if (frustum_meets_box(&frustum, &member->box, 0) && (!view.fill || is_wanted(view.fill, member->shape))) {
                TRY(ARRAY_PUSH(owner, &visible->shapes, (visible_shape){.shape = member->shape}));
                *coarse_error = member->coarse_error > *coarse_error ? member->coarse_error : *coarse_error;
                bounds_unite(&visible->box, &member->box);
            }
        }
    }
    return TSZ_OK;
}

// The size of a pixel where a box is nearest to the eye. It is negative if the box reaches behind it.
static double least_pixel_size(const frame *frame, const bounds *box)
{
    const double *to_clip = frame->relative_to_clip;
    const double nearness[4] = {-to_clip[3], -to_clip[7], -to_clip[11], -to_clip[15]};
    return -bounds_most_in_plane(box, nearness, frame->view.origin) / frame->pixels_per_unit;
}

// The box, in a shape's plane, around where its scattered details can be seen.
static xy_box detail_window(const frame *frame, const shape_mirror *shape, double vanishing_w)
{
    world_plane plane = plane_of(&shape->plane);
    plane_view view;
    if (!plane_view_init(&view, frame, &plane, shape->box)) {
        return xy_box_empty();
    }
    // Areas on the screen shrink by the cube of w.
    double area_at_focus = fabs(xy_cross(view.to_pixels.basis.x, view.to_pixels.basis.y));
    return plane_view_magnified(&view, area_at_focus * pow(view.to_clip[2][3] / vanishing_w, 3));
}

static tsz_status get_details(render_context *context, mesh_cache *cache, lod_view view, double vanishing_w,
                              visible_shape *shown)
{
    shape_mirror *shape = shown->shape;
    xy_box needed = shape->scatters ? detail_window(view.frame, shape, vanishing_w) : xy_box_empty();
    if (xy_box_is_empty(needed) && shape->geometry.from.props.count == 0) {
        return TSZ_OK;
    }
    shown->meshes[MESH_DETAILS] = mesh_cache_find_details(context, shape, needed);
    if (shown->meshes[MESH_DETAILS]) {
        return TSZ_OK;
    }
    xy_box window = needed;
    if (!xy_box_is_empty(needed)) {
        xy_box in_view = !view.fill ? needed : detail_window(view.camera, shape, INFINITY);
        window = xy_box_is_empty(in_view) ? needed : xy_box_unite(needed, in_view);
        window = xy_box_grow(window, WINDOW_MARGIN * xy_box_size(window));
    }
    return mesh_cache_build_details(context, cache, shape, window, &shown->meshes[MESH_DETAILS]);
}

tsz_status lod_get_details(render_context *context, mesh_cache *cache, const frame *frame, shape_mirror *shape,
                           double *vanishing_w, const shape_mesh **mesh)
{
    visible_shape shown = {.shape = shape};
    *vanishing_w = design_scatter_size(shape->pool->design) * frame->pixels_per_unit / LEAST_DETAIL_SIZE;
    TRY(get_details(context, cache, (lod_view){.frame = frame, .camera = frame}, *vanishing_w, &shown));
    *mesh = shown.meshes[MESH_DETAILS] ? shown.meshes[MESH_DETAILS]->mesh : NULL;
    return TSZ_OK;
}

// Builds the other fill in even portions while a zoom runs toward it, so that no one frame has to build all.
// `switch_size` is the size of a pixel at which the fills change.
static tsz_status prefetch(render_context *context, mesh_cache *cache, const visible_set *visible, double pixel_size,
                           double switch_size)
{
    shape_pool *pool = visible->shapes.items->shape->pool;
    double before = pool->pixel_size;
    pool->pixel_size = pixel_size;
    if (before == pixel_size || before <= 0 || pixel_size <= 0 || switch_size <= 0) {
        return TSZ_OK;
    }
    double octaves_left = log2(switch_size / pixel_size);
    double speed = log2(pixel_size / before);
    if (octaves_left * speed <= 0 || fabs(octaves_left) > PREFETCH_OCTAVES || fabs(speed) > PREFETCH_OCTAVES / 4) {
        return TSZ_OK;
    }
    mesh_kind other = visible->fill == MESH_FINE_FILL ? MESH_COARSE_FILL : MESH_FINE_FILL;
    double missing = 0;
    for (size_t i = 0; i < visible->shapes.count; i++) {
        missing += !visible->shapes.items[i].shape->meshes[other].mesh;
    }
    size_t portion = (size_t)round(missing / (octaves_left / speed + 1));
    for (size_t i = 0; i < visible->shapes.count && portion > 0; i++) {
        shape_mirror *shape = visible->shapes.items[i].shape;
        stored_mesh *built;
        portion -= !shape->meshes[other].mesh;
        TRY(mesh_cache_get(context, cache, shape, other, &built));
    }
    return TSZ_OK;
}

typedef struct chunk_culler {
    render_context *context;
    mesh_cache *cache;
    lod_view view;
    frustum frustum;
    visible_set *visible;
    visible_shape *shown;
} chunk_culler;

static bool sees_box(const chunk_culler *work, xy_box box)
{
    const shape_mirror *shape = work->shown->shape;
    box = xy_box_intersect(box, shape->box);
    const bounds in_world = plane_bounds(&shape->plane, box);
    if (xy_box_is_empty(box) || !frustum_meets_box(&work->frustum, &in_world, 0)) {
        return false;
    }
    const cache_fill *fill = work->view.fill;
    return !fill || cache_fill_wants(fill, xy_box_grow(xy_box_move(box, plane_offset(&shape->plane)),
                                                       CULLING_MARGIN * plane_view_pixel_width(&fill->view)));
}

static bool sees_chunks(void *user, xy_box box)
{
    const chunk_culler *work = user;
    return sees_box(work, xy_box_grow(box, work->shown->shape->geometry.carving->reach.art));
}

static tsz_status show_chunk(void *user, uint32_t index)
{
    const chunk_culler *work = user;
    shape_mirror *shape = work->shown->shape;
    if (!sees_box(work, shape->chunks.items[index]->box)) {
        return TSZ_OK;
    }
    for (mesh_kind kind = 0; kind < MESH_DETAILS; kind++) {
        if (work->shown->meshes[kind]) {
            TRY(mesh_cache_get_chunk(work->context, work->cache, shape, index, kind));
        }
    }
    work->shown->chunk_count++;
    return ARRAY_PUSH(work->context->owner, &work->visible->chunks, shape->chunks.items[index]);
}

// The chunks get the kinds of mesh that their shape has got.
static tsz_status get_chunks(render_context *context, mesh_cache *cache, lod_view view, visible_set *visible,
                             visible_shape *shown)
{
    chunk_culler work = {context, cache, view, frustum_in_world(view.frame, CULLING_MARGIN), visible, shown};
    return carving_visit(shown->shape->geometry.carving, &(chunk_visitor){sees_chunks, show_chunk, &work, {0, 0}});
}

static int compare_places(const void *left, const void *right)
{
    const uint32_t a = (*(const stored_mesh *const *)left)->place;
    const uint32_t b = (*(const stored_mesh *const *)right)->place;
    return (a > b) - (a < b);
}

// Chunks do not cover each other, so they are drawn in the order of their store, which makes the fewest runs.
static tsz_status add_chunk_runs(owner *owner, const mesh_store *store, visible_set *visible, mesh_kind kind,
                                 size_t first, size_t count)
{
    TRY(ARRAY_RESIZE(owner, &visible->sorted, count));
    for (size_t i = 0; i < count; i++) {
        visible->sorted.items[i] = &visible->chunks.items[first + i]->meshes[kind];
    }
    qsort((void *)visible->sorted.items, count, sizeof(const stored_mesh *), compare_places);
    for (size_t i = 0; i < count; i++) {
        TRY(store_add_to_runs(owner, store, visible->sorted.items[i], 0, &visible->runs[kind]));
    }
    return TSZ_OK;
}

static tsz_status find_runs(render_context *context, mesh_cache *cache, shape_pool *pool, visible_set *visible,
                            mesh_kind kind, uint32_t bridged)
{
    store_run_array *runs = &visible->runs[kind];
    runs->count = 0;
    for (size_t i = 0, first_chunk = 0; i < visible->shapes.count; i++) {
        const size_t chunk_count = visible->shapes.items[i].chunk_count;
        const stored_mesh *holder = visible->shapes.items[i].meshes[kind];
        if (holder && runs->count == 0) {
            TRY(store_flush(context, &pool->stores[kind], &cache->scratch));
        }
        if (holder && chunk_count > 0 && kind != MESH_DETAILS) {
            TRY(add_chunk_runs(context->owner, &pool->stores[kind], visible, kind, first_chunk, chunk_count));
        }
        first_chunk += chunk_count;
        if (holder) {
            TRY(store_add_to_runs(context->owner, &pool->stores[kind], holder, bridged, runs));
        }
    }
    return TSZ_OK;
}

tsz_status lod_select(render_context *context, mesh_cache *cache, lod_view view, const batch_planner *planner,
                      const shape_batch *batch, visible_set *visible)
{
    double coarse_error;
    TRY(cull(context->owner, view, planner, batch, visible, &coarse_error));
    if (visible->shapes.count == 0) {
        return TSZ_OK;
    }
    shape_pool *pool = batch->leader->pool;
    double pixel_size = least_pixel_size(view.camera, &visible->box);
    double pixels_per_unit = view.fill ? 1 / pixel_size : view.camera->pixels_per_unit;
    visible->pixel_width = view.frame->pixels_per_unit / pixels_per_unit;
    visible->vanishing_w = design_scatter_size(pool->design) * pixels_per_unit / LEAST_DETAIL_SIZE;
    visible->fill = coarse_error < COARSE_ERROR * pixel_size ? MESH_COARSE_FILL : MESH_FINE_FILL;
    bool has_art = pool->rim_art_size > fmax(0, LEAST_ART_WIDTH * pixel_size);
    bool has_details = (batch->layers & 1) && pool->design->counts[DESIGN_DETAILS] > 0 && !pool->design->desc.y_sort;
    for (size_t i = 0; i < visible->shapes.count; i++) {
        visible_shape *shown = &visible->shapes.items[i];
        TRY(mesh_cache_get(context, cache, shown->shape, visible->fill, &shown->meshes[visible->fill]));
        if (has_art) {
            TRY(mesh_cache_get(context, cache, shown->shape, MESH_RIM_ART, &shown->meshes[MESH_RIM_ART]));
        }
        if (shown->shape->geometry.carving) {
            TRY(get_chunks(context, cache, view, visible, shown));
        }
        if (has_details) {
            TRY(get_details(context, cache, view, visible->vanishing_w, shown));
        }
    }
    if (!view.fill) {
        TRY(prefetch(context, cache, visible, pixel_size, coarse_error / COARSE_ERROR));
    }
    for (mesh_kind kind = 0; kind < MESH_KIND_COUNT; kind++) {
        TRY(find_runs(context, cache, pool, visible, kind, view.fill ? BRIDGED_IN_A_STRIP : BRIDGED_VERTICES));
    }
    return pool_upload(context->device, pool);
}

void visible_set_free(visible_set *visible)
{
    ARRAY_FREE(&visible->shapes);
    ARRAY_FREE(&visible->chunks);
    ARRAY_FREE(&visible->sorted);
    for (size_t kind = 0; kind < MESH_KIND_COUNT; kind++) {
        ARRAY_FREE(&visible->runs[kind]);
    }
}
