// What every item and resource starts with. A system embeds `item` or `object` as its struct's first member and
// supplies a class; the scene needs to know no more about it.
#ifndef BASE_OBJECT_H
#define BASE_OBJECT_H

#include "base/placement.h"
#include "tsuzura/render.h"
#include "tsuzura/shader.h"

typedef struct object object;
typedef struct item item;

// The little that objects may know of their scene.
typedef struct world {
    uint32_t y_axis;
    object *orphans;              // see object_unuse
    void *shared[TSZ_KIND_IMAGE]; // by kind: what its items hold in common; the class frees it with the last one
} world;

typedef struct object_class {
    uint32_t kind; // TSZ_KIND_*

    // Frees what the object holds and gives up the resources that it uses. The scene frees the struct.
    void (*destroy)(object *object);

    // The rest is for items, and each may be null.

    // The box in the world around what it draws; empty if there is none. It may build what it needs.
    tsz_status (*get_bounds)(item *item, owner *owner, bounds *box);
    // Called before a new placement is stored. It may refuse, or rebuild; after a success nothing else can fail.
    tsz_status (*place)(item *item, owner *owner, const tsz_placement *placement, const transform *transform);
    // The world's y axis has changed. The scene marks the item as changed.
    void (*turn_over)(item *item);
    // For an endless item: makes an automatic camera a 3D one with a good view of it.
    void (*suggest_camera)(item *item, tsz_camera *camera);
    // For an endless item: how far from the eye it is drawn.
    double (*get_reach)(const item *item);
} object_class;

struct object {
    const object_class *type;
    world *world;
    uint64_t revision; // rises with each scene_touch
    uint64_t serial;   // the order of creation
    tsz_handle handle;
    uint32_t index; // of its slot: small, and unique among the scene's living objects
    uint32_t users;
    char *name;             // or null
    char *file;             // the file that it was read from, or null
    uint64_t file_revision; // `revision` for as long as it is what that file gave
    uint64_t file_digest;   // of the resources that it used at that time
    object *next_orphan;
    bool automatic; // a resource that is destroyed with its last user
    bool orphaned;
};

struct item {
    object object;
    uint64_t placement_revision; // rises with each new placement or shading
    tsz_placement placement;
    transform transform;
    tsz_shading shading;
    object *shader; // that of `shading`, which it uses
    item *next_endless;
};

static inline bool kind_is_item(uint32_t kind)
{
    return kind < TSZ_KIND_IMAGE;
}

// Counts a use of a resource, which cannot be destroyed until the use ends. Both accept null.
void object_use(object *resource);
// An automatic resource that loses its last user is destroyed when the public call ends.
void object_unuse(object *resource);

#endif
