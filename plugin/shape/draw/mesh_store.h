// The GL buffers for the meshes of one kind and one design: one of vertices, and one of indices for each part.
//
// Meshes lie in the order of their shapes, so that any run of them is one draw call for each part. An edit rewrites its
// own place. A mesh that has outgrown its place, or that comes late, is appended and costs a draw call of its own,
// until enough are out of order for the store to be packed again.
#ifndef SHAPE_DRAW_MESH_STORE_H
#define SHAPE_DRAW_MESH_STORE_H

#include "render/pass.h"
#include "shape/model/mesh.h"

// It must stay at its address for as long as it has a place.
typedef struct stored_mesh {
    const shape_mesh *mesh; // null if it is not built
    uint64_t used_frame;
    uint32_t place; // among the store's entries, counted from 1
    bool edited;    // it gets room to grow
} stored_mesh;

typedef struct store_entry {
    stored_mesh *holder; // null once it has left
    uint64_t serial;     // the shape's
    uint32_t slot;       // of the shape's instance record
    bool dirty;
} store_entry;

// A mesh's place in a buffer, in elements. Indices past `used` make triangles without area.
typedef struct store_span {
    uint32_t first;
    uint32_t capacity;
    uint32_t used;
} store_span;

typedef struct store_buffer {
    mesh_key key; // for indices
    gl_buffer buffer;
    uint32_t end;
    uint32_t capacity;
    ARRAY(store_span) spans; // by entry; the latest entries get theirs in the next flush
} store_buffer;

// Zeroed, it is empty.
typedef struct mesh_store {
    ARRAY(store_entry) entries;
    uint32_array dirty; // entries that wait to be written
    store_buffer vertices;
    ARRAY(store_buffer) parts; // in the order of drawing
    uint64_t last_serial;      // the greatest
    uint32_t holder_count;
    uint32_t disorder; // entries that have left or came late since the last packing
    bool must_pack;
} mesh_store;

typedef struct store_scratch {
    ARRAY(shape_vertex) vertices;
    uint32_array indices;
} store_scratch;

// Announces the holder's new mesh. This and the next make no GL call.
tsz_status store_put(owner *owner, mesh_store *store, stored_mesh *holder, uint64_t serial, uint32_t slot);
void store_remove(mesh_store *store, stored_mesh *holder);
// Uploads what was put. It may give every holder another place.
tsz_status store_flush(render_context *context, mesh_store *store, store_scratch *scratch);
// No holder may be left.
void store_free(gl_device *device, mesh_store *store);

// Entries that one call draws.
typedef struct store_run {
    uint32_t first;
    uint32_t last;
} store_run;

typedef ARRAY(store_run) store_run_array;

// Adds a mesh to the runs. Meshes must come in the order of their shapes, and any shape between two must be one that
// shows nothing if it is drawn: a run may pass over `bridged` vertices of those.
tsz_status store_add_to_runs(owner *owner, const mesh_store *store, const stored_mesh *holder, uint32_t bridged,
                             store_run_array *runs);
void store_draw(gl_device *device, const store_buffer *part, const store_run_array *runs);

#endif
