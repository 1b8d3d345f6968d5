// The pass that draws shapes: it follows their changes, and keeps each in the pool of its design.
#include <stdlib.h>

#include "shape/draw/draw.h"

// Scratch memory beyond this is given back after an upload.
enum { KEPT_SCRATCH_VERTICES = 65536 };
// With more changed shapes, planning all batches again is as quick as refitting them.
enum { REFITTED_SHAPES = 64 };

typedef struct pass_state {
    ARRAY(shape_mirror *) queue; // waiting for an upload; null where one was forgotten
    ARRAY(shape_pool *) pools;
    bool dirty;
    uint64_t list_revision;
    pool_scratch scratch;
    batch_planner planner;
    shape_painter painter;
} pass_state;

// A shape that edits have taken past a limit is left out, so that it does not stop the frame. Its queries say why.
static tsz_status mesh_to_draw(render_context *context, shape *source, const shape_mesh **mesh)
{
    *mesh = NULL;
    tsz_status status = shape_get_mesh(render_borrow_owner(context), source, mesh);
    *mesh = *mesh && (*mesh)->part_count ? *mesh : NULL;
    return status == TSZ_OVER_LIMIT ? TSZ_OK : status;
}

static tsz_status copy(render_context *context, void *pass, void *mirrored, object *changed)
{
    pass_state *state = pass;
    shape_mirror *mirror = mirrored;
    shape *source = (shape *)changed;
    const tsz_placement *placement = &source->item.placement;
    const shape_mesh *mesh;
    TRY(mesh_to_draw(context, source, &mesh));
    if (!mirror->queue_place) {
        TRY(ARRAY_PUSH(context->owner, &state->queue, mirror));
        mirror->queue_place = state->queue.count;
    }
    state->dirty = true;
    context->order_stale |= !mesh != !mirror->mesh || source->data != mirror->design;
    mirror->mesh_dirty |= mesh != mirror->mesh;
    memory_retain(mesh);
    memory_retain(source->data);
    memory_release(mirror->mesh);
    memory_release(mirror->design);
    mirror->mesh = mesh;
    mirror->design = source->data;
    mirror->serial = changed->serial;
    mirror->order = placement->order;
    mirror->visible = placement->visible;
    mirror->plane = shape_plane(source);

    xy_basis basis = source->geometry.basis;
    double upward = changed->world->y_axis == TSZ_Y_DOWN ? -1 : 1;
    mirror->anchor = xy_invert((xy_basis){basis.x, xy_scale(basis.y, upward)});
    mirror->anchor_center = (xy){source->geometry.center.x, upward * source->geometry.center.y};
    return TSZ_OK;
}

static void forget(render_context *context, void *pass, void *mirrored)
{
    (void)context;
    pass_state *state = pass;
    shape_mirror *mirror = mirrored;
    if (mirror->queue_place) {
        state->queue.items[mirror->queue_place - 1] = NULL;
    }
    pool_leave(mirror);
    memory_release(mirror->mesh);
    memory_release(mirror->design);
    state->dirty = true;
}

// Designs are compared by content, so shapes that each spell out the same design merge too.
static tsz_status find_pool(owner *owner, pass_state *state, const design_data *design, shape_pool **found)
{
    for (size_t i = state->pools.count; i-- > 0;) {
        if (design_data_equal(state->pools.items[i]->design, design)) {
            *found = state->pools.items[i];
            return TSZ_OK;
        }
    }
    TRY(ARRAY_RESERVE(owner, &state->pools, state->pools.count + 1));
    *found = memory_zeroed(owner, 1, sizeof **found);
    if (!*found) {
        return TSZ_OUT_OF_MEMORY;
    }
    (*found)->design = memory_retain(design);
    state->pools.items[state->pools.count++] = *found;
    return TSZ_OK;
}

static tsz_status upload_shape(render_context *context, pass_state *state, shape_mirror *mirror)
{
    if (mirror->pool && (!mirror->mesh || !design_data_equal(mirror->pool->design, mirror->design))) {
        pool_leave(mirror);
    }
    if (!mirror->mesh) {
        return TSZ_OK;
    }
    if (!mirror->pool) {
        shape_pool *pool;
        TRY(find_pool(context->owner, state, mirror->design, &pool));
        TRY(pool_join(context->owner, pool, mirror));
    }
    return pool_update(context, mirror, &state->scratch);
}

static int compare_queued(const void *left, const void *right)
{
    const shape_mirror *a = *(shape_mirror *const *)left;
    const shape_mirror *b = *(shape_mirror *const *)right;
    return a && b ? (a->serial > b->serial) - (a->serial < b->serial) : !a - !b;
}

// The oldest first, so that new shapes go at the end of their pools.
static tsz_status upload_queue(render_context *context, pass_state *state)
{
    shape_mirror **queue = state->queue.items;
    if (state->queue.count > 1) {
        qsort(queue, state->queue.count, sizeof(shape_mirror *), compare_queued);
    }
    size_t count = 0;
    for (; count < state->queue.count && queue[count]; count++) {
        queue[count]->queue_place = count + 1;
    }
    bool refits = count <= REFITTED_SHAPES && !context->order_stale;
    for (size_t i = 0; i < count; i++) {
        refits = refits && planner_refit(&state->planner, queue[i]);
        if (!refits) {
            planner_reset(&state->planner);
        }
        TRY(upload_shape(context, state, queue[i]));
        queue[i]->queue_place = 0;
        queue[i] = NULL;
    }
    state->queue.count = 0;
    return TSZ_OK;
}

static tsz_status upload(render_context *context, void *pass)
{
    pass_state *state = pass;
    if (!state->dirty) {
        return TSZ_OK;
    }
    TRY(upload_queue(context, state));
    for (size_t i = state->pools.count; i-- > 0;) {
        shape_pool *pool = state->pools.items[i];
        if (pool->must_pack) { // which gives its shapes other slots
            planner_reset(&state->planner);
        }
        if (pool->shape_count == 0) {
            pool_destroy(context->device, pool);
            state->pools.items[i] = state->pools.items[--state->pools.count];
        } else {
            TRY(pool_flush(context, pool, &state->scratch));
        }
    }
    if (state->scratch.vertices.capacity > KEPT_SCRATCH_VERTICES) {
        ARRAY_FREE(&state->scratch.vertices);
        ARRAY_FREE(&state->scratch.indices);
    }
    state->dirty = false;
    return TSZ_OK;
}

// One entry for each order that the layers have.
static tsz_status list(render_context *context, void *mirrored, draw_entry_array *entries)
{
    shape_mirror *mirror = mirrored;
    uint32_t layer_count = mirror->mesh ? mirror->design->counts[DESIGN_LAYERS] : 0;
    uint32_t listed = 0;
    for (uint32_t i = 0; i < layer_count; i++) {
        int32_t order = design_layer(mirror->design, i)->order;
        uint32_t layers = 0;
        for (uint32_t k = i; k < layer_count; k++) {
            layers |= (uint32_t)(design_layer(mirror->design, k)->order == order) << k;
        }
        if (!(listed & layers)) {
            draw_entry entry = {
                .serial = mirror->serial, .mirror = mirror, .order = mirror->order + order, .part = layers};
            TRY(ARRAY_PUSH(context->owner, entries, entry));
        }
        listed |= layers;
    }
    return TSZ_OK;
}

static tsz_status draw(render_context *context, void *pass, const frame *frame, const draw_entry *entries, size_t count)
{
    pass_state *state = pass;
    batch_planner *planner = &state->planner;
    if (state->list_revision != context->list_revision) {
        state->list_revision = context->list_revision;
        planner_reset(planner);
    }
    for (size_t done = 0; done < count;) {
        group_plan plan;
        TRY(planner_get(context->owner, planner, entries + done, count - done, &plan));
        for (uint32_t i = plan.first_batch; i < plan.first_batch + plan.batch_count; i++) {
            TRY(painter_draw(context, &state->painter, frame, planner, &planner->batches.items[i]));
        }
        done += plan.entry_count;
    }
    return TSZ_OK;
}

static void destroy(render_context *context, void *pass)
{
    pass_state *state = pass;
    for (size_t i = 0; i < state->pools.count; i++) {
        pool_destroy(context->device, state->pools.items[i]);
    }
    ARRAY_FREE(&state->pools);
    ARRAY_FREE(&state->queue);
    ARRAY_FREE(&state->scratch.vertices);
    ARRAY_FREE(&state->scratch.indices);
    planner_free(&state->planner);
    painter_free(context->device, &state->painter);
}

const pass_class shape_pass = {
    .kinds = 1U << TSZ_KIND_SHAPE,
    .state_size = sizeof(pass_state),
    .mirror_size = sizeof(shape_mirror),
    .copy = copy,
    .forget = forget,
    .upload = upload,
    .list = list,
    .draw = draw,
    .destroy = destroy,
};
