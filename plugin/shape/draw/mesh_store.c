#include "shape/draw/mesh_store.h"

#include <stdlib.h>
#include <string.h>

enum {
    // An edited mesh gets a quarter more room than it needs, and this many elements. A multiple of three.
    LEAST_SLACK = 96,
    ELEMENT_LIMIT = 1 << 30,
    // The disorder that is borne: a few entries, and one in so many.
    FEW_ENTRIES = 8,
    ENTRIES_FOR_A_STRAY = 16,
    KEPT_SCRATCH_VERTICES = 65536,
};

// The vertices, then each part.
static store_buffer *buffer_at(mesh_store *store, size_t index)
{
    return index ? &store->parts.items[index - 1] : &store->vertices;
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

static uint32_t elements_needed(const mesh_store *store, const store_buffer *buffer, const shape_mesh *mesh)
{
    if (buffer == &store->vertices) {
        return mesh->vertex_count;
    }
    const mesh_part *part = find_part(mesh, buffer->key);
    return part ? part->count : 0;
}

// Where a part is in the store, or belongs.
static size_t part_place(const mesh_store *store, mesh_key key, bool *present)
{
    size_t place = 0;
    while (place < store->parts.count && store->parts.items[place].key < key) {
        place++;
    }
    *present = place < store->parts.count && store->parts.items[place].key == key;
    return place;
}

static bool has_parts_of(const mesh_store *store, const shape_mesh *mesh)
{
    bool present = true;
    for (uint32_t i = 0; present && i < mesh->part_count; i++) {
        part_place(store, mesh->parts[i].key, &present);
    }
    return present;
}

static bool fits_its_place(mesh_store *store, const stored_mesh *holder)
{
    bool fits = true;
    for (size_t i = 0; fits && i <= store->parts.count; i++) {
        const store_buffer *buffer = buffer_at(store, i);
        fits = holder->place > buffer->spans.count ||
               elements_needed(store, buffer, holder->mesh) <= buffer->spans.items[holder->place - 1].capacity;
    }
    return fits;
}

void store_remove(mesh_store *store, stored_mesh *holder)
{
    if (holder->place) {
        store->entries.items[holder->place - 1].holder = NULL;
        store->holder_count--;
        store->disorder++;
        holder->place = 0;
    }
}

tsz_status store_put(owner *owner, mesh_store *store, stored_mesh *holder, uint64_t serial, uint32_t slot)
{
    TRY(ARRAY_RESERVE(owner, &store->entries, store->entries.count + 1));
    TRY(ARRAY_RESERVE(owner, &store->dirty, store->dirty.count + 1));
    holder->edited |= holder->place != 0;
    store->must_pack |= !has_parts_of(store, holder->mesh);
    if (holder->place && !fits_its_place(store, holder)) {
        store_remove(store, holder);
    }
    if (!holder->place) {
        store->entries.items[store->entries.count++] = (store_entry){holder, serial, slot, false};
        holder->place = (uint32_t)store->entries.count;
        store->holder_count++;
        store->disorder += serial < store->last_serial;
        store->last_serial = serial > store->last_serial ? serial : store->last_serial;
    }
    store_entry *entry = &store->entries.items[holder->place - 1];
    if (!entry->dirty) {
        entry->dirty = true;
        store->dirty.items[store->dirty.count++] = holder->place - 1;
    }
    return TSZ_OK;
}

static const shape_mesh *mesh_of(const store_entry *entry)
{
    return entry->holder ? entry->holder->mesh : NULL;
}

// Gives the entries that have no spans theirs, at the end of each buffer, whether or not it has the room.
static tsz_status add_spans(owner *owner, mesh_store *store)
{
    for (size_t i = 0; i <= store->parts.count; i++) {
        store_buffer *buffer = buffer_at(store, i);
        TRY(ARRAY_RESERVE(owner, &buffer->spans, store->entries.count));
        while (buffer->spans.count < store->entries.count) {
            const store_entry *entry = &store->entries.items[buffer->spans.count];
            uint32_t capacity = mesh_of(entry) ? elements_needed(store, buffer, mesh_of(entry)) : 0;
            capacity += mesh_of(entry) && entry->holder->edited ? capacity / 12 * 3 + LEAST_SLACK : 0;
            if (capacity > ELEMENT_LIMIT - buffer->end) {
                return FAIL(owner, TSZ_OUT_OF_MEMORY, "the shapes of one design do not fit a buffer");
            }
            // Until it is written, any of it may hold anything.
            buffer->spans.items[buffer->spans.count++] = (store_span){buffer->end, capacity, capacity};
            buffer->end += capacity;
        }
    }
    return TSZ_OK;
}

static tsz_status write_mesh(render_context *context, mesh_store *store, uint32_t index, store_scratch *scratch)
{
    store_entry *entry = &store->entries.items[index];
    const shape_mesh *mesh = mesh_of(entry);
    entry->dirty = false;
    if (!mesh) {
        return TSZ_OK;
    }
    uint32_t base = store->vertices.spans.items[index].first;
    scratch->vertices.count = 0;
    TRY(ARRAY_APPEND(context->owner, &scratch->vertices, mesh->vertices, mesh->vertex_count));
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        scratch->vertices.items[i].slot = entry->slot;
    }
    if (mesh->vertex_count) {
        gl_buffer_write(context->device, &store->vertices.buffer, base * sizeof(shape_vertex),
                        mesh->vertex_count * sizeof(shape_vertex), scratch->vertices.items);
    }
    for (size_t k = 0; k < store->parts.count; k++) {
        store_buffer *buffer = &store->parts.items[k];
        store_span *span = &buffer->spans.items[index];
        const mesh_part *part = find_part(mesh, buffer->key);
        uint32_t used = part ? part->count : 0;
        uint32_t written = used > span->used ? used : span->used;
        TRY(ARRAY_RESERVE(context->owner, &scratch->indices, written));
        for (uint32_t i = 0; i < written; i++) {
            scratch->indices.items[i] = base + (i < used ? part->indices[i] : 0);
        }
        if (written) {
            gl_buffer_write(context->device, &buffer->buffer, span->first * sizeof(uint32_t),
                            written * sizeof(uint32_t), scratch->indices.items);
        }
        span->used = used;
    }
    return TSZ_OK;
}

static int compare_entries(const void *left, const void *right)
{
    uint64_t a = ((const store_entry *)left)->serial;
    uint64_t b = ((const store_entry *)right)->serial;
    return (a > b) - (a < b);
}

static void sort_entries(mesh_store *store)
{
    store_entry *entries = store->entries.items;
    uint32_t kept = 0;
    for (size_t i = 0; i < store->entries.count; i++) {
        if (mesh_of(&entries[i])) {
            entries[kept++] = entries[i];
        } else if (entries[i].holder) {
            entries[i].holder->place = 0;
        }
    }
    store->entries.count = store->holder_count = kept;
    if (kept > 1) {
        qsort(entries, kept, sizeof *entries, compare_entries);
    }
    for (uint32_t i = 0; i < kept; i++) {
        entries[i].holder->place = i + 1;
    }
    for (size_t i = 0; i <= store->parts.count; i++) {
        buffer_at(store, i)->spans.count = buffer_at(store, i)->end = 0;
    }
    store->dirty.count = store->disorder = 0;
}

static tsz_status add_parts(owner *owner, mesh_store *store, const shape_mesh *mesh)
{
    for (uint32_t i = 0; i < mesh->part_count; i++) {
        bool present;
        size_t place = part_place(store, mesh->parts[i].key, &present);
        if (!present) {
            TRY(ARRAY_RESERVE(owner, &store->parts, store->parts.count + 1));
            store_buffer *at = &store->parts.items[place];
            memmove(at + 1, at, (store->parts.count++ - place) * sizeof *at);
            *at = (store_buffer){.key = mesh->parts[i].key};
        }
    }
    return TSZ_OK;
}

// GLES may draw anything for an index past its limit, which need be no more than 2^24.
static tsz_status limit_vertices(gl_device *device, store_buffer *vertices)
{
    if (vertices->end > device->max_index) {
        return FAIL(device->owner, TSZ_OVER_LIMIT,
                    "the shapes of one design have %u vertices, over the driver's limit of %lld", vertices->end,
                    (long long)device->max_index);
    }
    vertices->capacity = vertices->capacity < device->max_index ? vertices->capacity : (uint32_t)device->max_index;
    return TSZ_OK;
}

static tsz_status pack(render_context *context, mesh_store *store, store_scratch *scratch)
{
    // A store that is packed a second time is one that changes.
    bool growing = store->vertices.capacity > 0;
    sort_entries(store);
    for (size_t i = 0; i < store->entries.count; i++) {
        TRY(add_parts(context->owner, store, mesh_of(&store->entries.items[i])));
    }
    TRY(add_spans(context->owner, store));
    for (size_t i = 0; i <= store->parts.count; i++) {
        store_buffer *buffer = buffer_at(store, i);
        // Storage of the same size is replaced without asking GL for errors.
        if (buffer->capacity < buffer->end + buffer->end / 4 || buffer->capacity / 4 > buffer->end) {
            buffer->capacity = growing ? buffer->end + buffer->end / 2 : buffer->end;
        }
        if (!i) {
            TRY(limit_vertices(context->device, buffer));
        }
        size_t bytes = (buffer->capacity + 1) * (i ? sizeof(uint32_t) : sizeof(shape_vertex));
        TRY(gl_buffer_allocate(context->device, &buffer->buffer, i ? GL_ELEMENT_ARRAY_BUFFER : GL_ARRAY_BUFFER, bytes,
                               NULL, GL_DYNAMIC_DRAW));
    }
    for (uint32_t i = 0; i < store->entries.count; i++) {
        TRY(write_mesh(context, store, i, scratch));
    }
    return TSZ_OK;
}

tsz_status store_flush(render_context *context, mesh_store *store, store_scratch *scratch)
{
    bool packs = store->must_pack || store->disorder > FEW_ENTRIES + store->entries.count / ENTRIES_FOR_A_STRAY;
    if (!packs && store->dirty.count == 0) {
        return TSZ_OK;
    }
    // A failure leaves the buffers half written.
    store->must_pack = true;
    if (!packs) {
        TRY(add_spans(context->owner, store));
    }
    for (size_t i = 0; i <= store->parts.count; i++) {
        packs |= buffer_at(store, i)->end > buffer_at(store, i)->capacity;
    }
    if (packs) {
        TRY(pack(context, store, scratch));
    }
    while (store->dirty.count > 0) {
        TRY(write_mesh(context, store, store->dirty.items[--store->dirty.count], scratch));
    }
    if (scratch->vertices.capacity > KEPT_SCRATCH_VERTICES) {
        ARRAY_FREE(&scratch->vertices);
        ARRAY_FREE(&scratch->indices);
    }
    store->must_pack = false;
    return TSZ_OK;
}

void store_free(gl_device *device, mesh_store *store)
{
    for (size_t i = 0; i <= store->parts.count; i++) {
        gl_buffer_delete(device, &buffer_at(store, i)->buffer);
        ARRAY_FREE(&buffer_at(store, i)->spans);
    }
    ARRAY_FREE(&store->parts);
    ARRAY_FREE(&store->entries);
    ARRAY_FREE(&store->dirty);
    *store = (mesh_store){0};
}

static bool may_bridge(const mesh_store *store, uint32_t from, uint32_t to, uint32_t bridged)
{
    const store_span *spans = store->vertices.spans.items;
    if (to <= from || spans[to].first - spans[from + 1].first > bridged) {
        return false;
    }
    const store_entry *entries = store->entries.items;
    for (uint32_t i = from + 1; i < to; i++) {
        if (!mesh_of(&entries[i]) || entries[i].serial <= entries[from].serial ||
            entries[i].serial >= entries[to].serial) {
            return false;
        }
    }
    return true;
}

tsz_status store_add_to_runs(owner *owner, const mesh_store *store, const stored_mesh *holder, uint32_t bridged,
                             store_run_array *runs)
{
    uint32_t index = holder->place - 1;
    if (runs->count > 0 && may_bridge(store, runs->items[runs->count - 1].last, index, bridged)) {
        runs->items[runs->count - 1].last = index;
        return TSZ_OK;
    }
    return ARRAY_PUSH(owner, runs, (store_run){index, index});
}

void store_draw(gl_device *device, const store_buffer *part, const store_run_array *runs)
{
    gl_buffer_bind(device, &part->buffer);
    for (size_t i = 0; i < runs->count; i++) {
        uint32_t first = part->spans.items[runs->items[i].first].first;
        store_span last = part->spans.items[runs->items[i].last];
        if (last.first + last.used > first) {
            gl_draw_elements(device, GL_TRIANGLES, (GLsizei)(last.first + last.used - first), GL_UNSIGNED_INT,
                             first * sizeof(uint32_t), 1);
        }
    }
}
