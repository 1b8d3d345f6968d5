// The scene: it owns the objects, gives out their handles and records which have changed.
//
// A public call goes like this, with the work in a function of its own so that it can use TRY:
//     object *found;
//     TRY(scene_enter_object(scene, handle, TSZ_KIND_IMAGE, &found));
//     return scene_leave(scene, set_pixels(scene, (image *)found, rgba));
// Queries enter too. Renderers copy under the same lock, so whatever is done between the two is safe from them.
#ifndef SCENE_SCENE_H
#define SCENE_SCENE_H

#include "base/array.h"
#include "base/image.h"
#include "scene/slots.h"

struct tsz_scene {
    owner owner;
    world world;
    slot_table slots;
    tsz_scene_settings settings;
    object *shader; // that of `settings`, which it uses
    tsz_camera camera;
    item *endless_items; // a list of those with `get_reach`, which a view needs in each frame
    uint64_t next_serial;
    uint32_t call_depth; // calls nest, so that file readers can use the public API
    bool call_locked;

    struct scene_document *document; // what the file formats keep for saving
    void (*free_document)(struct scene_document *document);
    char_array warnings; // of the last load or save, a line for each

    // Shared with drawing threads.
    mutex lock;
    condition group_changed;
    uint32_t group_depth;
    uint32_t waiting_readers;
    uint64_t group_number;
    uint64_t epoch_before_group; // of the last change before the open group
    uintptr_t group_thread;
    bool destroyed;
    counter references; // the host's, and one for each renderer
    memory memory;
};

extern const field_table settings_fields;
extern const field_table camera_fields;

// Refuses a null scene; otherwise locks it.
tsz_status scene_enter(tsz_scene *scene);
// The same, and looks a handle up. After a failure the scene is not locked.
tsz_status scene_enter_object(tsz_scene *scene, tsz_handle handle, uint32_t kind, object **found);
// Destroys orphaned resources, unlocks, and returns `status`.
tsz_status scene_leave(tsz_scene *scene, tsz_status status);

enum { KIND_ANY = 255 };

// Such as "image", or null for a number that is no kind.
const char *kind_noun(uint32_t kind);

// Sets the message for a handle that scene_lookup refused.
void scene_refuse_handle(tsz_scene *scene, tsz_handle handle, uint32_t kind);

// `kind` may also be TSZ_KIND_ANY_ITEM or KIND_ANY, here and below.
static inline bool object_is(const object *checked, uint32_t kind)
{
    uint32_t actual = checked->type->kind;
    return actual == kind || kind == KIND_ANY || (kind == TSZ_KIND_ANY_ITEM && kind_is_item(actual));
}

static inline tsz_status scene_lookup(tsz_scene *scene, tsz_handle handle, uint32_t kind, object **found)
{
    object *candidate = slots_find(&scene->slots, handle);
    if (!candidate || !object_is(candidate, kind)) {
        scene_refuse_handle(scene, handle, kind);
        return TSZ_BAD_HANDLE;
    }
    *found = candidate;
    return TSZ_OK;
}

// The same, but the handle 0 gives null.
tsz_status scene_lookup_optional(tsz_scene *scene, tsz_handle handle, uint32_t kind, object **found);

// Makes a zeroed object of `size` bytes with a handle and, for an item, the default placement. It is marked as
// changed. If filling it in fails, call scene_remove: the class's `destroy` must cope with a half-made object.
tsz_status scene_add(tsz_scene *scene, const object_class *type, size_t size, object **added);
void scene_remove(tsz_scene *scene, object *removed);
// Destroys all that was made since `next_serial` had this value.
void scene_remove_since(tsz_scene *scene, uint64_t serial);

// Tells renderers that an object has changed. It cannot fail.
static inline void scene_touch(tsz_scene *scene, object *changed)
{
    changed->revision++;
    slots_mark(&scene->slots, changed->index);
}

// For a change that no renderer needs to see. The object no longer matches its file.
static inline void object_revise(object *changed)
{
    changed->revision++;
}

// Tells renderers of a change to where or how an item is shown.
static inline void scene_touch_placement(tsz_scene *scene, item *changed)
{
    changed->placement_revision++;
    scene_touch(scene, &changed->object);
}

typedef ARRAY(object *) object_array;

// Appends the objects of a kind, oldest first.
tsz_status scene_collect(tsz_scene *scene, uint32_t kind, object_array *found);

// Walks the objects of a kind in no special order. Start with a cursor of 0; null ends it.
object *scene_next(const tsz_scene *scene, uint32_t kind, uint32_t *cursor);

// Makes an image that takes over the caller's reference to `content`, also when it fails.
tsz_status scene_add_image(tsz_scene *scene, const pixels *content, image **added);

#endif
