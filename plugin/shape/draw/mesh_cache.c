#include "shape/draw/mesh_cache.h"

enum {
    // No mesh is evicted while there are fewer vertices.
    KEPT_VERTICES = 400000,
    // A host may draw each of its views as a frame of its own.
    RECENT_FRAMES = 8,
    // The geometry that is kept: a fixed number of points, and more for each node of a shape that is slow to build.
    KEPT_POINTS = 32768,
    KEPT_POINTS_FOR_A_NODE = 8,
    SLOW_NODES = 256,
};

static void unlist_geometry(mesh_cache *cache, shape_mirror *shape)
{
    if (shape->older || cache->oldest == shape) {
        *(shape->older ? &shape->older->newer : &cache->oldest) = shape->newer;
        *(shape->newer ? &shape->newer->older : &cache->newest) = shape->older;
        shape->older = shape->newer = NULL;
        cache->point_count -= shape->cached_points;
    }
}

static void drop_geometry(mesh_cache *cache, shape_mirror *shape)
{
    unlist_geometry(cache, shape);
    geometry_clear(&shape->geometry);
}

static void keep_geometry(mesh_cache *cache, shape_mirror *shape)
{
    unlist_geometry(cache, shape);
    if (shape->geometry.carving) {
        return; // it would have to be carved all over again
    }
    shape->cached_points = geometry_point_count(&shape->geometry);
    cache->point_count += shape->cached_points;
    shape->older = cache->newest;
    *(shape->older ? &shape->older->newer : &cache->oldest) = shape;
    cache->newest = shape;
    while (cache->oldest != shape && cache->point_count > KEPT_POINTS + KEPT_POINTS_FOR_A_NODE * cache->slow_nodes) {
        drop_geometry(cache, cache->oldest);
    }
}

// It keeps its place in the store, for the next mesh.
static void drop_mesh(mesh_cache *cache, stored_mesh *holder)
{
    cache->vertex_count -= holder->mesh ? holder->mesh->vertex_count : 0;
    memory_release(holder->mesh);
    holder->mesh = NULL;
}

static void drop_all(mesh_cache *cache, shape_mirror *shape)
{
    drop_geometry(cache, shape);
    for (size_t i = 0; i < SHAPE_MESHES; i++) {
        drop_mesh(cache, &shape->meshes[i]);
    }
    for (size_t i = 0; i < shape->chunks.count; i++) {
        for (size_t kind = 0; kind < MESH_DETAILS; kind++) {
            drop_mesh(cache, &shape->chunks.items[i]->meshes[kind]);
            if (shape->pool) {
                store_remove(&shape->pool->stores[kind], &shape->chunks.items[i]->meshes[kind]);
            }
        }
        memory_release(shape->chunks.items[i]);
    }
    ARRAY_FREE(&shape->chunks);
}

static size_t slow_nodes(const shape_snapshot *snapshot)
{
    return snapshot->source.nodes.count >= SLOW_NODES ? snapshot->source.nodes.count : 0;
}

void mesh_cache_take_snapshot(mesh_cache *cache, shape_mirror *shape, const shape_snapshot *snapshot)
{
    cache->input_size += snapshot_size(snapshot) - snapshot_size(&shape->geometry.from);
    cache->slow_nodes += slow_nodes(snapshot) - slow_nodes(&shape->geometry.from);
    snapshot_retain(snapshot);
    snapshot_release(&shape->geometry.from);
    shape->geometry.from = *snapshot;
}

void mesh_cache_forget(mesh_cache *cache, shape_mirror *shape)
{
    drop_all(cache, shape);
    pool_leave(shape);
    mesh_cache_take_snapshot(cache, shape, &(shape_snapshot){0});
}

static void evict(render_context *context, mesh_cache *cache, uint64_t kept_frames)
{
    for (size_t i = 0; i < cache->pools.count * MESH_KIND_COUNT; i++) {
        mesh_store *store = &cache->pools.items[i / MESH_KIND_COUNT]->stores[i % MESH_KIND_COUNT];
        for (size_t k = 0; k < store->entries.count; k++) {
            stored_mesh *holder = store->entries.items[k].holder;
            if (holder && context->frame_count - holder->used_frame >= kept_frames) {
                drop_mesh(cache, holder);
                store_remove(store, holder);
                store->must_pack = true;
            }
        }
    }
    pools_trim(context->device, &cache->pools);
    cache->vertices_after_eviction = cache->vertex_count;
}

// A host that has set a memory limit has said itself what is too much.
static tsz_status make_room(render_context *context, mesh_cache *cache, size_t added)
{
    size_t wanted = cache->vertex_count + added;
    if (wanted > KEPT_VERTICES && wanted > 2 * cache->vertices_after_eviction) {
        evict(context, cache, RECENT_FRAMES);
    }
    uint64_t limit = VERTEX_ALLOWANCE + (uint64_t)VERTICES_FOR_A_NODE * cache->input_size;
    if (cache->vertex_count + added <= limit || context->owner->memory->limit || context->device->memory_limit) {
        return TSZ_OK;
    }
    evict(context, cache, 1);
    if (cache->vertex_count + added > limit) {
        return FAIL(context->owner, TSZ_OVER_LIMIT,
                    "the shapes in view are over the limit of %llu vertices; lower their detail_density, raise their "
                    "tolerance, or lift the limit by giving the renderer a memory_limit",
                    (unsigned long long)limit);
    }
    return TSZ_OK;
}

// Takes over the reference to `mesh`, also when it fails.
static tsz_status hold(render_context *context, mesh_cache *cache, shape_mirror *shape, stored_mesh *holder,
                       mesh_kind kind, const shape_mesh *mesh)
{
    holder->mesh = mesh;
    holder->used_frame = context->frame_count;
    cache->vertex_count += mesh->vertex_count;
    tsz_status status = store_put(context->owner, &shape->pool->stores[kind], holder, shape->serial, shape->slot);
    if (status != TSZ_OK) {
        drop_mesh(cache, holder);
    }
    return status;
}

// A shape that edits have taken past a limit is left out, so that it does not stop the frame. Its queries say why.
static tsz_status report(render_context *context, const owner *builder, tsz_status status)
{
    if (status == TSZ_OK || status == TSZ_OVER_LIMIT) {
        return TSZ_OK;
    }
    return FAIL(context->owner, status, "%s", builder->message);
}

static tsz_status choose_pool(render_context *context, mesh_cache *cache, shape_mirror *shape)
{
    bool draws = !xy_box_is_empty(shape->box);
    if (shape->pool && (!draws || !design_data_equal(shape->pool->design, shape->geometry.design))) {
        pool_leave(shape);
        context->order_stale = true;
    }
    if (shape->pool || !draws) {
        return TSZ_OK;
    }
    context->order_stale = true;
    return pool_join(context->owner, &cache->pools, shape);
}

static tsz_status follow_chunk(owner *owner, mesh_cache *cache, shape_mirror *shape, size_t index, box_array *damage)
{
    const carving *carved = shape->geometry.carving;
    land_chunk *chunk = carved->chunks.items[index];
    if (index == shape->chunks.count) {
        TRY(ARRAY_RESERVE(owner, &shape->chunks, index + 1));
        chunk_mirror *made = memory_duplicate(owner, &(chunk_mirror){.box = xy_box_empty()}, 1, sizeof *made);
        if (!made) {
            return TSZ_OUT_OF_MEMORY;
        }
        shape->chunks.items[shape->chunks.count++] = made;
    } else if (shape->chunks.items[index]->revision == chunk->revision) {
        return TSZ_OK;
    }
    chunk_mirror *mirror = shape->chunks.items[index];
    const xy_box before = mirror->box;
    mirror->box = chunk_drawn_box(carved, chunk);
    mirror->revision = chunk->revision;
    for (size_t kind = 0; kind < MESH_DETAILS; kind++) {
        drop_mesh(cache, &mirror->meshes[kind]);
    }
    const xy_box details = xy_box_grow(chunk->touched, xy_length(carved->reach.influence) + carved->reach.detail);
    chunk->touched = xy_box_empty();
    const xy_box boxes[] = {xy_box_unite(before, mirror->box), details};
    return damage ? ARRAY_APPEND(owner, damage, boxes, COUNT_OF(boxes)) : TSZ_OK;
}

// `damage` may be null.
static tsz_status follow_carving(owner *owner, mesh_cache *cache, shape_mirror *shape, box_array *damage)
{
    TRY(carving_update(owner, &shape->geometry));
    carving *carved = shape->geometry.carving;
    if (!carved) {
        return TSZ_OK;
    }
    for (size_t i = 0; i < carved->chunks.count; i++) {
        TRY(follow_chunk(owner, cache, shape, i, damage));
    }
    shape->box = xy_box_unite(shape->box, land_drawn_box(carved->reach, carved->added));
    // A road ends its art's reach from a ring, and has a cap there.
    const xy_box roads = xy_box_grow(carved->roads_touched, carved->reach.offset + 2 * carved->reach.art);
    carved->roads_touched = xy_box_empty();
    if (xy_box_is_empty(roads)) {
        return TSZ_OK;
    }
    drop_mesh(cache, &shape->meshes[MESH_RIM_ART]);
    return damage ? ARRAY_PUSH(owner, damage, roads) : TSZ_OK;
}

tsz_status mesh_cache_carve(render_context *context, mesh_cache *cache, shape_mirror *shape, box_array *damage)
{
    owner builder = {.memory = context->owner->memory};
    const tsz_status status = follow_carving(&builder, cache, shape, damage);
    if (status != TSZ_OK) {
        return status == TSZ_OVER_LIMIT ? status : report(context, &builder, status);
    }
    if (shape->picture_dirty) {
        shape->box = xy_box_unite(shape->box, shape_props_box(&builder, &shape->geometry));
    }
    for (size_t i = MESH_DETAILS; (shape->picture_dirty || damage->count > 0) && i < SHAPE_MESHES; i++) {
        drop_mesh(cache, &shape->meshes[i]);
    }
    return TSZ_OK;
}

tsz_status mesh_cache_measure(render_context *context, mesh_cache *cache, shape_mirror *shape)
{
    drop_all(cache, shape);
    owner builder = {.memory = context->owner->memory};
    const shape_mesh *art = NULL;
    shape->box = xy_box_empty();
    tsz_status status = shape_measure(&builder, &shape->geometry, &shape->box, &art);
    if (status == TSZ_OK) {
        status = follow_carving(&builder, cache, shape, NULL);
    }
    shape->box = status == TSZ_OK ? shape->box : xy_box_empty();
    shape->coarse_error = shape_coarse_error(&shape->geometry);
    shape->scatters = shape_scatters(&shape->geometry.from);
    keep_geometry(cache, shape);
    status = report(context, &builder, status);
    if (status == TSZ_OK) {
        status = choose_pool(context, cache, shape);
    }
    bool wanted = shape->pool && !shape->geometry.carving && shape->pool->rim_art_size > 0 &&
                  (cache->vertex_count < KEPT_VERTICES || shape->meshes[MESH_RIM_ART].place);
    if (status == TSZ_OK && art && wanted) {
        return hold(context, cache, shape, &shape->meshes[MESH_RIM_ART], MESH_RIM_ART, art);
    }
    memory_release(art);
    return status;
}

// `chunk` is null for a mesh of the shape's own.
static tsz_status build(render_context *context, mesh_cache *cache, shape_mirror *shape, land_chunk *chunk,
                        stored_mesh *holder, mesh_kind kind, xy_box window)
{
    drop_mesh(cache, holder);
    holder->used_frame = context->frame_count;
    owner builder = {.memory = context->owner->memory};
    const shape_mesh *mesh = NULL;
    tsz_status status = chunk ? chunk_mesh_build(&builder, &shape->geometry, chunk, kind, &mesh)
                              : shape_mesh_build(&builder, &shape->geometry, kind, window, &mesh);
    keep_geometry(cache, shape);
    TRY(report(context, &builder, status));
    if (!mesh) {
        mesh = memory_duplicate(context->owner, &(shape_mesh){.window = window}, 1, sizeof *mesh);
    }
    status = mesh ? make_room(context, cache, mesh->vertex_count) : TSZ_OUT_OF_MEMORY;
    if (status != TSZ_OK) {
        memory_release(mesh);
        return status;
    }
    return hold(context, cache, shape, holder, kind, mesh);
}

tsz_status mesh_cache_get(render_context *context, mesh_cache *cache, shape_mirror *shape, mesh_kind kind,
                          stored_mesh **found)
{
    *found = &shape->meshes[kind];
    (*found)->used_frame = context->frame_count;
    if ((*found)->mesh) {
        return TSZ_OK;
    }
    return build(context, cache, shape, NULL, *found, kind, xy_box_empty());
}

tsz_status mesh_cache_get_chunk(render_context *context, mesh_cache *cache, shape_mirror *shape, uint32_t chunk,
                                mesh_kind kind)
{
    stored_mesh *holder = &shape->chunks.items[chunk]->meshes[kind];
    holder->used_frame = context->frame_count;
    if (holder->mesh) {
        return TSZ_OK;
    }
    land_chunk *land = shape->geometry.carving->chunks.items[chunk];
    const tsz_status status = build(context, cache, shape, land, holder, kind, xy_box_empty());
    // The art is the last that a view asks for, and the layers are several times the size of the land.
    if (kind == MESH_RIM_ART || shape->pool->rim_art_size == 0) {
        geometry_drop_layers(&land->geometry);
    }
    return status;
}

static bool covers(xy_box window, xy_box box)
{
    return xy_box_is_empty(box) || (window.low.x <= box.low.x && window.low.y <= box.low.y &&
                                    window.high.x >= box.high.x && window.high.y >= box.high.y);
}

// A window that no recent frame has used is replaced before a further one is made.
static int replacement_rank(const render_context *context, const stored_mesh *window)
{
    if (window->place && (!window->mesh || context->frame_count - window->used_frame >= RECENT_FRAMES)) {
        return 0;
    }
    return window->mesh ? 2 : 1;
}

stored_mesh *mesh_cache_find_details(const render_context *context, shape_mirror *shape, xy_box window)
{
    for (stored_mesh *held = shape->meshes + MESH_DETAILS; held < shape->meshes + SHAPE_MESHES; held++) {
        if (held->mesh && covers(held->mesh->window, window)) {
            held->used_frame = context->frame_count;
            return held;
        }
    }
    return NULL;
}

tsz_status mesh_cache_build_details(render_context *context, mesh_cache *cache, shape_mirror *shape, xy_box window,
                                    stored_mesh **built)
{
    *built = shape->meshes + MESH_DETAILS;
    for (stored_mesh *held = *built + 1; held < shape->meshes + SHAPE_MESHES; held++) {
        int worse = replacement_rank(context, held) - replacement_rank(context, *built);
        *built = worse < 0 || (worse == 0 && held->used_frame < (*built)->used_frame) ? held : *built;
    }
    return build(context, cache, shape, NULL, *built, MESH_DETAILS, window);
}

void mesh_cache_free(gl_device *device, mesh_cache *cache)
{
    pools_trim(device, &cache->pools);
    ARRAY_FREE(&cache->pools);
    ARRAY_FREE(&cache->scratch.vertices);
    ARRAY_FREE(&cache->scratch.indices);
}
