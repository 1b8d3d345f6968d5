// Keeps a renderer's copy of the scene up to date.
#include <string.h>

#include "registry.h"
#include "render/renderer.h"

#define DECLARE(name) extern const pass_class name;
#define ADDRESS(name) &(name),
PASSES(DECLARE)

const pass_class *const passes[] = {PASSES(ADDRESS) NULL};
const uint32_t pass_count = COUNT_OF(passes) - 1;

_Static_assert(COUNT_OF(passes) <= PASS_LIMIT, "the renderer has no room for its passes");

void *render_find_mirror(const render_context *context, tsz_handle handle)
{
    const tsz_renderer *renderer = (const tsz_renderer *)context;
    uint32_t index = handle_index(&renderer->scene->slots, handle);
    bool known = index < renderer->mirrors.count && renderer->mirrors.items[index].handle == handle;
    return known ? renderer->mirrors.items[index].mirror : NULL;
}

static tsz_status retire(tsz_renderer *renderer, uint32_t index)
{
    mirror_slot *slot = &renderer->mirrors.items[index];
    if (slot->mirror) {
        TRY(ARRAY_PUSH(&renderer->owner, &renderer->retired, *slot));
        renderer->context.order_stale = true;
    } else if (image_cache_pixels(&renderer->images, slot->handle)) {
        TRY(image_cache_copy(&renderer->images, &renderer->owner, index, NULL));
    }
    *slot = (mirror_slot){0};
    return shading_copy(&renderer->shading, index, NULL);
}

#ifdef __EMSCRIPTEN__
// A page fetches a pass's code when it first has such an object. This asks for it: see bindings/web/src/module.js.
bool web_has_function(uintptr_t function);
#define PASS_IS_LOADED(pass) web_has_function((uintptr_t)(pass)->copy)
#else
#define PASS_IS_LOADED(pass) true
#endif

// `pass_count` if no pass takes the object.
static uint32_t pass_of(const object *taken)
{
    uint32_t i = 0;
    while (i < pass_count && !(passes[i]->kinds >> taken->type->kind & 1)) {
        i++;
    }
    return i;
}

// A pass gets its state with its first object, and is not called before.
static tsz_status start_mirror(tsz_renderer *renderer, mirror_slot *slot, const object *added)
{
    uint32_t i = pass_of(added);
    if (i < pass_count) {
        if (!renderer->states[i]) {
            renderer->states[i] = memory_zeroed(&renderer->owner, 1, passes[i]->state_size);
        }
        slot->pass = (uint8_t)i;
        slot->mirror = renderer->states[i] ? memory_zeroed(&renderer->owner, 1, passes[i]->mirror_size) : NULL;
        if (!slot->mirror) {
            return TSZ_OUT_OF_MEMORY;
        }
    }
    slot->handle = added->handle;
    slot->shading = (tsz_shading){.tint = {1, 1, 1, 1}};
    return TSZ_OK;
}

static void follow_placement(tsz_renderer *renderer, mirror_slot *slot, const item *placed)
{
    bool drawn = placed->placement.visible;
    renderer->context.order_stale |= drawn != slot->drawn || placed->placement.order != slot->order;
    slot->placement_revision = placed->placement_revision;
    slot->order = placed->placement.order;
    slot->drawn = drawn;
    tsz_shading shading = passes[slot->pass]->tints_itself ? slot->shading : placed->shading;
    shading.shader = placed->shading.shader;
    renderer->runs_stale |= !shadings_equal(&shading, &slot->shading);
    slot->shading = shading;
}

static tsz_status copy_slot(tsz_renderer *renderer, uint32_t index, const slot *source, bool *postponed)
{
    mirror_slot *slot = &renderer->mirrors.items[index];
    object *changed = source->object;
    if (!changed || slot->handle != source->handle) {
        TRY(retire(renderer, index));
        if (!changed) {
            return TSZ_OK;
        }
        uint32_t pass = pass_of(changed);
        if (pass < pass_count && !PASS_IS_LOADED(passes[pass])) {
            *postponed = true;
            return TSZ_OK;
        }
        TRY(start_mirror(renderer, slot, changed));
    }
    uint32_t kind = changed->type->kind;
    if (kind == TSZ_KIND_SHADER) {
        return shading_copy(&renderer->shading, index, (shader *)changed);
    }
    if (!slot->mirror) {
        return kind == TSZ_KIND_IMAGE ? image_cache_copy(&renderer->images, &renderer->owner, index, (image *)changed)
                                      : TSZ_OK;
    }
    if (kind_is_item(kind) && slot->placement_revision != ((item *)changed)->placement_revision) {
        follow_placement(renderer, slot, (item *)changed);
    }
    return passes[slot->pass]->copy(&renderer->context, renderer->states[slot->pass], slot->mirror, changed);
}

// `postponed` is set if an object was left out, so that the next draw must copy the same changes again.
static tsz_status copy_slots(tsz_renderer *renderer, bool *postponed)
{
    const slot_table *slots = &renderer->scene->slots;
    renderer->context.y_axis = renderer->scene->world.y_axis;
    memcpy(renderer->context.background, renderer->scene->settings.background, sizeof renderer->context.background);
    renderer->shading.scene_shader = renderer->scene->settings.shader;
    if (slots_last_change(slots) <= renderer->reader.epoch) {
        return TSZ_OK;
    }
    TRY(ARRAY_RESIZE(&renderer->owner, &renderer->mirrors, slots->all.count));
    renderer->upload_due = true;
    renderer->revision++;
    for (uint32_t at = slots_first_since(slots, renderer->reader.epoch); at != 0; at = slots->all.items[at].newer) {
        TRY(copy_slot(renderer, at, &slots->all.items[at], postponed));
    }
    for (uint32_t i = 0; i < pass_count; i++) {
        if (renderer->states[i] && passes[i]->finish_copy) {
            TRY(passes[i]->finish_copy(&renderer->context, renderer->states[i], renderer->scene));
        }
    }
    return TSZ_OK;
}

tsz_status renderer_copy_changes(tsz_renderer *renderer)
{
    reading access = scene_begin_reading(renderer->scene, &renderer->reader);
    if (access == READING_DESTROYED) {
        return FAIL(&renderer->owner, TSZ_BAD_HANDLE, "the renderer's scene has been destroyed");
    }
    if (access == READING_NOT_NOW) {
        return TSZ_OK;
    }
    bool postponed = false;
    tsz_status status = copy_slots(renderer, &postponed);
    renderer->copy_is_whole = status == TSZ_OK;
    scene_end_reading(renderer->scene, &renderer->reader, renderer->copy_is_whole && !postponed);
    return status;
}

static void forget(tsz_renderer *renderer, mirror_slot *slots, size_t count)
{
    for (mirror_slot *slot = slots; count > 0; slot++, count--) {
        if (slot->mirror) {
            if (passes[slot->pass]->forget) {
                passes[slot->pass]->forget(&renderer->context, renderer->states[slot->pass], slot->mirror);
            }
            memory_release(slot->mirror);
            *slot = (mirror_slot){0};
        }
    }
}

tsz_status renderer_upload(tsz_renderer *renderer)
{
    forget(renderer, renderer->retired.items, renderer->retired.count);
    renderer->retired.count = 0;
    image_cache_collect(&renderer->images);
    shading_collect(&renderer->shading);
    for (uint32_t i = 0; i < pass_count && renderer->upload_due; i++) {
        if (renderer->states[i] && passes[i]->upload) {
            TRY(passes[i]->upload(&renderer->context, renderer->states[i]));
        }
    }
    renderer->upload_due = false;
    return TSZ_OK;
}

void renderer_forget_all(tsz_renderer *renderer)
{
    forget(renderer, renderer->retired.items, renderer->retired.count);
    forget(renderer, renderer->mirrors.items, renderer->mirrors.count);
    for (uint32_t i = 0; i < pass_count; i++) {
        if (renderer->states[i] && passes[i]->destroy) {
            passes[i]->destroy(&renderer->context, renderer->states[i]);
        }
        memory_release(renderer->states[i]);
        renderer->states[i] = NULL;
    }
    image_cache_free(&renderer->images);
    shading_free(&renderer->shading);
    ARRAY_FREE(&renderer->retired);
    ARRAY_FREE(&renderer->mirrors);
    ARRAY_FREE(&renderer->entries);
    ARRAY_FREE(&renderer->runs);
    renderer->reader = (scene_reader){0};
    renderer->copy_is_whole = false;
    renderer->upload_due = false;
}
