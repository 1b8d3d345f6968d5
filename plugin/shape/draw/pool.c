#include "shape/draw/pool.h"

#include <stdlib.h>
#include <string.h>

enum {
    // An edited shape gets a quarter more room than it needs, and this many elements. A multiple of three.
    LEAST_SLACK = 96,
    ELEMENT_LIMIT = 1 << 30,
};

tsz_status pool_join(owner *owner, shape_pool *pool, shape_mirror *shape)
{
    size_t count = pool->slots.count;
    TRY(ARRAY_PUSH(owner, &pool->slots, (pool_slot){.shape = shape, .serial = shape->serial}));
    pool->must_pack |= count >= pool->instances.capacity || pool->slots.items[count - 1].serial > shape->serial;
    pool->growing |= pool->instances.capacity > 0;
    pool->shape_count++;
    shape->pool = pool;
    shape->slot = (uint32_t)count;
    shape->mesh_dirty = true;
    return TSZ_OK;
}

void pool_leave(shape_mirror *shape)
{
    shape_pool *pool = shape->pool;
    if (pool) {
        pool->slots.items[shape->slot].shape = NULL;
        instances_set(&pool->instances, shape->slot, NULL);
        pool->shape_count--;
        pool->must_pack |= 2 * (size_t)pool->shape_count < pool->slots.count;
        shape->pool = NULL;
    }
}

// The vertices, then each part.
static pool_buffer *buffer_at(shape_pool *pool, size_t index)
{
    return index ? &pool->parts.items[index - 1] : &pool->vertices;
}

static const mesh_part *find_part(const shape_mesh *mesh, mesh_key key)
{
    for (uint32_t i = 0; i < mesh->part_count; i++) {
        if (mesh->parts[i].key == key) {
            return &mesh->parts[i];
        }
    }
    return NULL;
}

static uint32_t elements_needed(const shape_pool *pool, const pool_buffer *buffer, const shape_mesh *mesh)
{
    if (buffer == &pool->vertices) {
        return mesh->vertex_count;
    }
    const mesh_part *part = find_part(mesh, buffer->key);
    return part ? part->count : 0;
}

// Where a part is in the pool, or belongs.
static size_t part_place(const shape_pool *pool, mesh_key key, bool *present)
{
    size_t place = 0;
    while (place < pool->parts.count && pool->parts.items[place].key < key) {
        place++;
    }
    *present = place < pool->parts.count && pool->parts.items[place].key == key;
    return place;
}

static bool fits(shape_pool *pool, const shape_mirror *shape)
{
    bool fitting = true;
    for (uint32_t i = 0; fitting && i < shape->mesh->part_count; i++) {
        part_place(pool, shape->mesh->parts[i].key, &fitting);
    }
    for (size_t i = 0; fitting && i <= pool->parts.count; i++) {
        const pool_buffer *buffer = buffer_at(pool, i);
        uint32_t room = shape->slot < buffer->spans.count    ? buffer->spans.items[shape->slot].capacity
                        : shape->slot == buffer->spans.count ? buffer->capacity - buffer->end
                                                             : 0;
        fitting = shape->slot <= buffer->spans.count && elements_needed(pool, buffer, shape->mesh) <= room;
    }
    return fitting;
}

// Gives the next slot its place at the end of each buffer.
static tsz_status add_spans(owner *owner, shape_pool *pool, const pool_slot *slot)
{
    for (size_t i = 0; i <= pool->parts.count; i++) {
        pool_buffer *buffer = buffer_at(pool, i);
        uint32_t capacity = elements_needed(pool, buffer, slot->shape->mesh);
        capacity += slot->edited ? capacity / 12 * 3 + LEAST_SLACK : 0;
        if (capacity > ELEMENT_LIMIT - buffer->end) {
            return FAIL(owner, TSZ_OUT_OF_MEMORY, "the shapes of one design do not fit a buffer");
        }
        TRY(ARRAY_PUSH(owner, &buffer->spans, (pool_span){.first = buffer->end, .capacity = capacity}));
        buffer->end += capacity;
    }
    return TSZ_OK;
}

static tsz_status write_mesh(render_context *context, shape_pool *pool, shape_mirror *shape, pool_scratch *scratch)
{
    const shape_mesh *mesh = shape->mesh;
    uint32_t base = pool->vertices.spans.items[shape->slot].first;
    scratch->vertices.count = 0;
    TRY(ARRAY_APPEND(context->owner, &scratch->vertices, mesh->vertices, mesh->vertex_count));
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        scratch->vertices.items[i].slot = shape->slot;
    }
    gl_buffer_write(context->device, &pool->vertices.buffer, base * sizeof(shape_vertex),
                    mesh->vertex_count * sizeof(shape_vertex), scratch->vertices.items);
    for (size_t index = 0; index < pool->parts.count; index++) {
        pool_buffer *buffer = &pool->parts.items[index];
        pool_span *span = &buffer->spans.items[shape->slot];
        const mesh_part *part = find_part(mesh, buffer->key);
        span->used = part ? part->count : 0;
        TRY(ARRAY_RESERVE(context->owner, &scratch->indices, span->capacity));
        for (uint32_t i = 0; i < span->capacity; i++) {
            scratch->indices.items[i] = base + (part && i < part->count ? part->indices[i] : 0);
        }
        if (span->capacity) {
            gl_buffer_write(context->device, &buffer->buffer, span->first * sizeof(uint32_t),
                            span->capacity * sizeof(uint32_t), scratch->indices.items);
        }
    }
    shape->mesh_dirty = false;
    return TSZ_OK;
}

tsz_status pool_update(render_context *context, shape_mirror *shape, pool_scratch *scratch)
{
    shape_pool *pool = shape->pool;
    pool_slot *slot = &pool->slots.items[shape->slot];
    bool placed = shape->slot < pool->vertices.spans.count;
    slot->edited |= placed && shape->mesh_dirty;
    pool->must_pack = pool->must_pack || (shape->mesh_dirty && !fits(pool, shape));
    if (pool->must_pack) {
        return TSZ_OK;
    }
    instances_set(&pool->instances, shape->slot, shape);
    if (!shape->mesh_dirty) {
        return TSZ_OK;
    }
    // A failure leaves the buffers half written.
    pool->must_pack = true;
    if (!placed) {
        TRY(add_spans(context->owner, pool, slot));
    }
    TRY(write_mesh(context, pool, shape, scratch));
    pool->must_pack = false;
    return TSZ_OK;
}

static int compare_slots(const void *left, const void *right)
{
    uint64_t a = ((const pool_slot *)left)->serial;
    uint64_t b = ((const pool_slot *)right)->serial;
    return (a > b) - (a < b);
}

static void sort_slots(shape_pool *pool)
{
    size_t kept = 0;
    for (size_t i = 0; i < pool->slots.count; i++) {
        if (pool->slots.items[i].shape) {
            pool->slots.items[kept++] = pool->slots.items[i];
        }
    }
    pool->slots.count = kept;
    qsort(pool->slots.items, kept, sizeof(pool_slot), compare_slots);
    for (uint32_t i = 0; i < kept; i++) {
        pool->slots.items[i].shape->slot = i;
    }
}

static tsz_status add_parts(owner *owner, shape_pool *pool, const shape_mesh *mesh)
{
    for (uint32_t i = 0; i < mesh->part_count; i++) {
        bool present;
        size_t place = part_place(pool, mesh->parts[i].key, &present);
        if (!present) {
            TRY(ARRAY_RESERVE(owner, &pool->parts, pool->parts.count + 1));
            pool_buffer *at = &pool->parts.items[place];
            memmove(at + 1, at, (pool->parts.count++ - place) * sizeof *at);
            *at = (pool_buffer){.key = mesh->parts[i].key};
        }
    }
    return TSZ_OK;
}

static uint32_t with_room(const shape_pool *pool, uint32_t needed)
{
    return pool->growing ? needed + needed / 2 + 1 : needed;
}

// GLES may draw anything for an index past its limit, which need be no more than 2^24.
static tsz_status limit_vertices(gl_device *device, pool_buffer *vertices)
{
    if (vertices->end > device->max_index) {
        return FAIL(device->owner, TSZ_OVER_LIMIT,
                    "the shapes of one design have %u vertices, over the driver's limit of %lld", vertices->end,
                    (long long)device->max_index);
    }
    vertices->capacity = vertices->capacity < device->max_index ? vertices->capacity : (uint32_t)device->max_index;
    return TSZ_OK;
}

static tsz_status pack(render_context *context, shape_pool *pool, pool_scratch *scratch)
{
    sort_slots(pool);
    const pool_slot *slots = pool->slots.items;
    for (size_t i = 0; i < pool->slots.count; i++) {
        TRY(add_parts(context->owner, pool, slots[i].shape->mesh));
    }
    for (size_t i = 0; i <= pool->parts.count; i++) {
        buffer_at(pool, i)->spans.count = buffer_at(pool, i)->end = 0;
    }
    for (size_t i = 0; i < pool->slots.count; i++) {
        TRY(add_spans(context->owner, pool, &slots[i]));
    }
    for (size_t i = 0; i <= pool->parts.count; i++) {
        pool_buffer *buffer = buffer_at(pool, i);
        buffer->capacity = with_room(pool, buffer->end);
        if (!i) {
            TRY(limit_vertices(context->device, buffer));
        }
        size_t bytes = (buffer->capacity + 1) * (i ? sizeof(uint32_t) : sizeof(shape_vertex));
        // Static even where shapes are edited: Mesa 22.3's no-op driver, which the benchmark needs, crashes otherwise.
        TRY(gl_buffer_allocate(context->device, &buffer->buffer, i ? GL_ELEMENT_ARRAY_BUFFER : GL_ARRAY_BUFFER, bytes,
                               NULL, GL_STATIC_DRAW));
    }
    TRY(instances_reset(context, &pool->instances, pool->design, with_room(pool, pool->shape_count)));
    for (uint32_t i = 0; i < pool->slots.count; i++) {
        instances_set(&pool->instances, i, slots[i].shape);
        TRY(write_mesh(context, pool, slots[i].shape, scratch));
    }
    pool->must_pack = false;
    return TSZ_OK;
}

static tsz_status upload_pictures(gl_device *device, shape_pool *pool)
{
    const design_data *design = pool->design;
    float texels[PICTURE_LIMIT][2][4];
    for (uint32_t i = 0; i < design->picture_count; i++) {
        memcpy(texels[i][0], design->pictures[i].region, sizeof texels[i][0]);
        memcpy(texels[i][1], design->pictures[i].color, sizeof texels[i][1]);
    }
    gl_region whole = {.width = 2, .height = (int32_t)design->picture_count};
    TRY(gl_texture_allocate(device, &pool->pictures, FORMAT_RGBA32F, whole.width, whole.height, 0, 1));
    gl_texture_write(device, &pool->pictures, whole, texels, 0);
    return TSZ_OK;
}

tsz_status pool_flush(render_context *context, shape_pool *pool, pool_scratch *scratch)
{
    bool has_art = pool->design->picture_count > pool->design->counts[DESIGN_LAYERS];
    if (has_art && !pool->pictures.name) {
        TRY(upload_pictures(context->device, pool));
    }
    if (pool->must_pack) {
        TRY(pack(context, pool, scratch));
    }
    instances_upload(context->device, &pool->instances);
    return TSZ_OK;
}

void pool_destroy(gl_device *device, shape_pool *pool)
{
    for (size_t i = 0; i <= pool->parts.count; i++) {
        gl_buffer_delete(device, &buffer_at(pool, i)->buffer);
        ARRAY_FREE(&buffer_at(pool, i)->spans);
    }
    for (size_t i = 0; i < TSZ_SHAPE_LAYER_LIMIT; i++) {
        memory_release(pool->seen_pixels[i]);
    }
    gl_texture_delete(device, &pool->pictures);
    instances_free(device, &pool->instances);
    ARRAY_FREE(&pool->parts);
    ARRAY_FREE(&pool->slots);
    memory_release(pool->design);
    memory_release(pool);
}
