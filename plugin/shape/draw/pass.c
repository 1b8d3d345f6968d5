// The pass that draws shapes.
//
// While the scene is locked, it only retains a snapshot of each shape that has changed. The upload builds the shape's
// geometry from that, to find its box, and writes its instance record into the pool of its design (pool.h).
// A draw sorts the shapes into batches that merge (batches.h), culls each batch and chooses its LOD (lod.h). Only
// then are the meshes built that the view needs (mesh_cache.h) and uploaded (mesh_store.h). The batch is drawn layer by
// layer (draw.h), with translucent layers going through a render target (merge.h). While a 2D view only
// scrolls, all of that happens just for the strips that the view cache lacks (caching.h). The details of a design
// with `y_sort` go to the quad batch instead (sorting.h).
#include "render/view_cache.h"
#include "shape/draw/caching.h"
#include "shape/draw/sorting.h"
#include "shape/model/shape.h"

// When more than one shape in so many has changed, planning all batches again is as quick as refitting them.
enum { SHAPES_FOR_A_REFIT = 4, FEW_SHAPES = 64 };

typedef struct pass_state {
    ARRAY(shape_mirror *) queue; // waiting for an upload; null where one was forgotten
    bool dirty;
    box_array damage;
    shape_drawer drawer;
} pass_state;

static tsz_status copy(render_context *context, void *pass, void *mirrored, object *changed)
{
    pass_state *state = pass;
    shape_mirror *mirror = mirrored;
    const shape *source = (const shape *)changed;
    if (!mirror->queue_place) {
        TRY(ARRAY_PUSH(context->owner, &state->queue, mirror));
        mirror->queue_place = state->queue.count;
    }
    state->dirty = true;
    if (mirror->mesh_revision != source->mesh_revision) {
        shape_snapshot snapshot = shape_get_snapshot(source);
        mirror->geometry_dirty |= mirror->geometry_revision != source->geometry_revision;
        mirror->picture_dirty |= mirror->geometry_dirty || snapshot.props.items != mirror->geometry.from.props.items;
        mirror->geometry_revision = source->geometry_revision;
        mesh_cache_take_snapshot(&state->drawer.meshes, mirror, &snapshot);
        mirror->mesh_revision = source->mesh_revision;
        mirror->mesh_dirty = true;
    }
    mirror->picture_dirty |= mirror->placement_revision != source->item.placement_revision;
    mirror->placement_revision = source->item.placement_revision;
    mirror->serial = changed->serial;
    mirror->placement = source->item.placement;
    mirror->shading = source->item.shading;
    mirror->upward = shape_upward(source);
    mirror->placed = source->item.transform;
    return TSZ_OK;
}

static void forget(render_context *context, void *pass, void *mirrored)
{
    pass_state *state = pass;
    shape_mirror *mirror = mirrored;
    if (mirror->queue_place) {
        state->queue.items[mirror->queue_place - 1] = NULL;
    }
    drawer_damage(context, &state->drawer, mirror, mirror->box);
    mesh_cache_forget(&state->drawer.meshes, mirror);
    state->dirty = true;
}

// A shape that was carved before keeps the meshes that its new rings leave alone.
static tsz_status follow_snapshot(render_context *context, pass_state *state, shape_mirror *mirror)
{
    mesh_cache *meshes = &state->drawer.meshes;
    const bool keeps_meshes = !mirror->geometry_dirty && mirror->pool && mirror->geometry.carving;
    if (!keeps_meshes) {
        drawer_damage(context, &state->drawer, mirror, mirror->box);
        mirror->picture_dirty = mirror->geometry_dirty = true;
        return mesh_cache_measure(context, meshes, mirror);
    }
    state->damage.count = 0;
    const tsz_status status = mesh_cache_carve(context, meshes, mirror, &state->damage);
    for (size_t i = 0; i < state->damage.count; i++) {
        drawer_damage(context, &state->drawer, mirror, state->damage.items[i]);
    }
    // After a failure it is built anew, which also decides whether it is left out.
    mirror->geometry_dirty = status != TSZ_OK;
    return status == TSZ_OVER_LIMIT ? follow_snapshot(context, state, mirror) : status;
}

static tsz_status upload_shape(render_context *context, pass_state *state, shape_mirror *mirror)
{
    if (mirror->picture_dirty) {
        drawer_damage(context, &state->drawer, mirror, mirror->box);
    }
    if (mirror->mesh_dirty) {
        TRY(follow_snapshot(context, state, mirror));
        mirror->mesh_dirty = mirror->geometry_dirty = false;
    }
    mirror->order = mirror->placement.order;
    mirror->visible = mirror->placement.visible;
    mirror->plane = upright_plane(&mirror->placement, &mirror->placed, mirror->upward, mirror->geometry.space.center);
    if (mirror->picture_dirty) {
        drawer_damage(context, &state->drawer, mirror, mirror->box);
        mirror->picture_dirty = false;
    }
    if (mirror->pool) {
        instances_set(&mirror->pool->instances, mirror);
    }
    return TSZ_OK;
}

static tsz_status upload(render_context *context, void *pass)
{
    pass_state *state = pass;
    if (!state->dirty) {
        return TSZ_OK;
    }
    bool refits = state->queue.count <= FEW_SHAPES + state->drawer.planner.members.count / SHAPES_FOR_A_REFIT;
    for (size_t i = 0; i < state->queue.count; i++) {
        shape_mirror *mirror = state->queue.items[i];
        if (mirror) {
            TRY(upload_shape(context, state, mirror));
            refits = refits && !context->order_stale && planner_refit(&state->drawer.planner, mirror);
            if (!refits) {
                planner_reset(context->owner, &state->drawer.planner);
            }
            mirror->queue_place = 0;
            state->queue.items[i] = NULL;
        }
    }
    state->queue.count = 0;
    pools_trim(context->device, &state->drawer.meshes.pools);
    state->dirty = false;
    return TSZ_OK;
}

// One entry for each order that the layers have, and one for y-sorted details.
static tsz_status list(render_context *context, void *mirrored, draw_entry_array *entries)
{
    shape_mirror *mirror = mirrored;
    const design_data *design = mirror->geometry.from.design;
    uint32_t layer_count = mirror->pool ? design->counts[DESIGN_LAYERS] : 0;
    uint32_t listed = 0;
    for (uint32_t i = 0; i < layer_count; i++) {
        int32_t order = design_layer(design, i)->order;
        uint32_t layers = 0;
        for (uint32_t k = i; k < layer_count; k++) {
            layers |= (uint32_t)(design_layer(design, k)->order == order) << k;
        }
        if (!(listed & layers)) {
            draw_entry entry = {
                .serial = mirror->serial, .mirror = mirror, .order = mirror->order + order, .part = layers};
            TRY(ARRAY_PUSH(context->owner, entries, entry));
        }
        listed |= layers;
    }
    if (layer_count == 0 || !design->desc.y_sort) {
        return TSZ_OK;
    }
    draw_entry details = {.serial = mirror->serial,
                          .mirror = mirror,
                          .order = mirror->order + design_layer(design, 0)->order,
                          .part = UINT32_MAX,
                          .role = ENTRY_SORTED_LAYER};
    return ARRAY_PUSH(context->owner, entries, details);
}

static tsz_status gather(render_context *context, void *pass, const frame *frame, const draw_entry *entries,
                         size_t count, quad_batch *batch)
{
    for (size_t i = 0; i < count; i++) {
        TRY(sort_details(context, &((pass_state *)pass)->drawer.meshes, frame, entries[i].mirror, batch));
    }
    return TSZ_OK;
}

static tsz_status fill_caches(render_context *context, void *pass, const frame *frame, const draw_entry *entries,
                              size_t count)
{
    return drawer_fill_caches(context, &((pass_state *)pass)->drawer, frame, entries, count);
}

static tsz_status draw(render_context *context, void *pass, const frame *frame, const draw_entry *entries, size_t count)
{
    return drawer_draw(context, &((pass_state *)pass)->drawer, frame, entries, count);
}

static tsz_status warm_up(render_context *context, void *pass, const frame *frame, void *mirrored)
{
    (void)pass;
    shape_pool *pool = ((shape_mirror *)mirrored)->pool;
    if (pool) {
        TRY(design_warm_up(context, frame, pool));
        TRY(view_cache_warm_up(context, frame));
    }
    if (pool && pool->design->desc.y_sort) {
        TRY(quad_batch_warm_up(context, frame, ((shape_mirror *)mirrored)->shading.shader, false));
    }
    return TSZ_OK;
}

static void destroy(render_context *context, void *pass)
{
    pass_state *state = pass;
    ARRAY_FREE(&state->queue);
    ARRAY_FREE(&state->damage);
    drawer_free(context, &state->drawer);
}

const pass_class shape_pass = {
    .kinds = 1U << TSZ_KIND_SHAPE,
    .state_size = sizeof(pass_state),
    .mirror_size = sizeof(shape_mirror),
    .copy = copy,
    .forget = forget,
    .upload = upload,
    .list = list,
    .fill_caches = fill_caches,
    .draw = draw,
    .gather = gather,
    .warm_up = warm_up,
    .destroy = destroy,
};
