// A scene's life, and the objects in it.
#include "scene/scene.h"

#include "registry.h"
#include "scene/shader.h"
#include "scene/sharing.h"

uint32_t tsz_version(void)
{
    return TSZ_VERSION_MAJOR * 10000 + TSZ_VERSION_MINOR * 100 + TSZ_VERSION_PATCH;
}

const char *tsz_status_get_name(tsz_status status)
{
#define NAME(status) [status] = #status
    static const char *const names[] = {
        NAME(TSZ_OK),         NAME(TSZ_BAD_ARGUMENT), NAME(TSZ_BAD_HANDLE), NAME(TSZ_OUT_OF_MEMORY),
        NAME(TSZ_OVER_LIMIT), NAME(TSZ_IN_USE),       NAME(TSZ_NOT_FOUND),  NAME(TSZ_BAD_FILE),
        NAME(TSZ_IO_ERROR),   NAME(TSZ_UNSUPPORTED),  NAME(TSZ_NO_CONTEXT), NAME(TSZ_GL_ERROR),
    };
    return (uint32_t)status < COUNT_OF(names) ? names[status] : "unknown status";
}

void tsz_scene_desc_init(tsz_scene_desc *desc, size_t size)
{
    struct_init(desc, size, "", 0);
}

tsz_status tsz_scene_create(const tsz_scene_desc *desc, tsz_scene **scene)
{
    owner no_messages;
    tsz_scene_desc whole = {0};
    TRY(REQUIRE(&no_messages, scene));
    if (desc) {
        TRY(struct_accept(&no_messages, "tsz_scene_desc", desc, &whole, sizeof whole));
        TRY(check_reserved(&no_messages, "tsz_scene_desc", whole.reserved));
    }
    memory account;
    memory_init(&account, whole.reallocate, whole.user, whole.memory_limit);
    tsz_scene *made = account.reallocate(account.user, NULL, 0, sizeof *made);
    if (!made) {
        return TSZ_OUT_OF_MEMORY;
    }
    *made = (tsz_scene){.memory = account, .owner.memory = &made->memory, .references = {1}, .next_serial = 1};
    counter_add(&made->memory.used, sizeof *made);
    mutex_init(&made->lock);
    condition_init(&made->group_changed);
    fields_init(&settings_fields, &made->settings, sizeof made->settings);
    fields_init(&camera_fields, &made->camera, sizeof made->camera);
    if (slots_init(&made->owner, &made->slots) != TSZ_OK) {
        scene_release(made);
        return TSZ_OUT_OF_MEMORY;
    }
    *scene = made;
    return TSZ_OK;
}

void tsz_scene_destroy(tsz_scene *scene)
{
    if (!scene) {
        return;
    }
    scene_close_to_readers(scene);
    object_unuse(scene->shader);
    scene_remove_since(scene, 0);
    ARRAY_FREE(&scene->slots.all);
    ARRAY_FREE(&scene->warnings);
    if (scene->document) {
        scene->free_document(scene->document);
    }
    scene_release(scene);
}

const char *tsz_scene_get_error(const tsz_scene *scene)
{
    return scene ? scene->owner.message : "the scene is null";
}

tsz_status tsz_scene_get_memory(tsz_scene *scene, uint64_t *bytes)
{
    if (!scene) {
        return TSZ_BAD_ARGUMENT;
    }
    TRY(REQUIRE(&scene->owner, bytes));
    *bytes = (uint64_t)counter_read(&scene->memory.used);
    return TSZ_OK;
}

tsz_status scene_enter(tsz_scene *scene)
{
    if (!scene) {
        return TSZ_BAD_ARGUMENT;
    }
    if (scene->call_depth++ == 0) {
        // Readers stay away for as long as a group is open, so calls within one need no lock.
        scene->call_locked = scene->group_depth == 0;
        if (scene->call_locked) {
            mutex_lock(&scene->lock);
        }
    }
    return TSZ_OK;
}

tsz_status scene_enter_object(tsz_scene *scene, tsz_handle handle, uint32_t kind, object **found)
{
    TRY(scene_enter(scene));
    tsz_status status = scene_lookup(scene, handle, kind, found);
    return status == TSZ_OK ? TSZ_OK : scene_leave(scene, status);
}

static void remove_orphans(tsz_scene *scene)
{
    while (scene->world.orphans) {
        object *orphan = scene->world.orphans;
        scene->world.orphans = orphan->next_orphan;
        orphan->orphaned = false;
        if (orphan->automatic && orphan->users == 0) {
            scene_remove(scene, orphan);
        }
    }
}

tsz_status scene_leave(tsz_scene *scene, tsz_status status)
{
    if (--scene->call_depth == 0) {
        remove_orphans(scene);
        if (scene->call_locked) {
            mutex_unlock(&scene->lock);
        }
    }
    return status;
}

const char *kind_noun(uint32_t kind)
{
#define NOUN(kind, noun) [kind] = (noun),
    static const char *const nouns[] = {[TSZ_KIND_ANY_ITEM] = "item", [TSZ_KIND_IMAGE] = "image", KINDS(NOUN)};
    return kind < COUNT_OF(nouns) ? nouns[kind] : NULL;
}

static const char *article(const char *noun)
{
    return noun[0] == 'i' || noun[0] == 'o' ? "an" : "a";
}

void scene_refuse_handle(tsz_scene *scene, tsz_handle handle, uint32_t kind)
{
    const object *other = slots_find(&scene->slots, handle);
    const char *wanted = kind == KIND_ANY ? "object" : kind_noun(kind);
    if (other) {
        owner_say(&scene->owner, "handle %u is %s %s, not %s %s", handle, article(kind_noun(other->type->kind)),
                  kind_noun(other->type->kind), article(wanted), wanted);
    } else {
        owner_say(&scene->owner, "handle %u is no %s of this scene: it was destroyed, or is another scene's", handle,
                  wanted);
    }
}

tsz_status scene_lookup_optional(tsz_scene *scene, tsz_handle handle, uint32_t kind, object **found)
{
    *found = NULL;
    return handle == 0 ? TSZ_OK : scene_lookup(scene, handle, kind, found);
}

tsz_status scene_add(tsz_scene *scene, const object_class *type, size_t size, object **added)
{
    object *made = memory_zeroed(&scene->owner, 1, size);
    if (!made) {
        return TSZ_OUT_OF_MEMORY;
    }
    tsz_status status = slots_insert(&scene->owner, &scene->slots, made);
    if (status != TSZ_OK) {
        memory_release(made);
        return status;
    }
    made->type = type;
    made->world = &scene->world;
    made->revision = 1;
    made->serial = scene->next_serial++;
    if (kind_is_item(type->kind)) {
        item *placed = (item *)made;
        placed->placement_revision = 1;
        fields_init(&placement_fields, &placed->placement, sizeof placed->placement);
        fields_init(&shading_fields, &placed->shading, sizeof placed->shading);
        placed->transform = transform_from_placement(&placed->placement);
        if (type->get_reach) {
            placed->next_endless = scene->endless_items;
            scene->endless_items = placed;
        }
    }
    *added = made;
    return TSZ_OK;
}

void scene_remove(tsz_scene *scene, object *removed)
{
    for (object **link = &scene->world.orphans; removed->orphaned && *link; link = &(*link)->next_orphan) {
        if (*link == removed) {
            *link = removed->next_orphan;
            break;
        }
    }
    for (item **link = &scene->endless_items; removed->type->get_reach && *link; link = &(*link)->next_endless) {
        if (&(*link)->object == removed) {
            *link = (*link)->next_endless;
            break;
        }
    }
    if (kind_is_item(removed->type->kind)) {
        object_unuse(((item *)removed)->shader);
    }
    removed->type->destroy(removed);
    slots_erase(&scene->slots, removed->handle);
    memory_release(removed->name);
    memory_release(removed->file);
    memory_release(removed);
}

// Users go before what they use, which takes as many rounds as resources are nested deep.
void scene_remove_since(tsz_scene *scene, uint64_t serial)
{
    for (bool progress = true; progress;) {
        progress = false;
        remove_orphans(scene);
        uint32_t cursor = 0;
        for (object *at; (at = scene_next(scene, KIND_ANY, &cursor));) {
            if (at->serial >= serial && at->users == 0 && !at->orphaned) {
                scene_remove(scene, at);
                progress = true;
            }
        }
    }
}

object *scene_next(const tsz_scene *scene, uint32_t kind, uint32_t *cursor)
{
    while (++*cursor < scene->slots.all.count) {
        object *candidate = scene->slots.all.items[*cursor].object;
        if (candidate && object_is(candidate, kind)) {
            return candidate;
        }
    }
    return NULL;
}
