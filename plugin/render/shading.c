#include "render/shading.h"

#include <string.h>

#include "base/hash_map.h"
#include "base/text.h"
#include "render/renderer.h"

// ---- Mirrors ----

static const char *label_of(const shader *source)
{
    if (source->text_file) {
        const char *slash = strrchr(source->text_file, '/');
        return slash ? slash + 1 : source->text_file;
    }
    return source->object.name ? source->object.name : "shader";
}

static tsz_status find_text(shading_state *state, const shader *source, user_text **found)
{
    owner *owner = state->context->owner;
    uint64_t hash = hash_bytes(0, source->text, strlen(source->text));
    for (size_t i = 0; i < state->texts.count; i++) {
        *found = state->texts.items[i];
        if ((*found)->hash == hash && strcmp((*found)->text, source->text) == 0) {
            return TSZ_OK;
        }
    }
    TRY(ARRAY_RESERVE(owner, &state->texts, state->texts.count + 1));
    const char *label = text_copy(owner, label_of(source));
    *found = label ? memory_zeroed(owner, 1, sizeof **found) : NULL;
    if (!*found) {
        memory_release(label);
        return TSZ_OUT_OF_MEMORY;
    }
    **found = (user_text){.text = memory_retain(source->text),
                          .label = label,
                          .hash = hash,
                          .reads_place = user_text_mentions(source->text, "place", strlen("place"))};
    state->texts.items[state->texts.count++] = *found;
    return TSZ_OK;
}

static void clear_mirror(shader_mirror *mirror)
{
    for (size_t i = 0; i < mirror->values.count; i++) {
        memory_release(mirror->values.items[i].numbers);
    }
    if (mirror->text) {
        mirror->text->users--;
    }
    mirror->values.count = 0;
    mirror->text = NULL;
    mirror->handle = 0;
}

tsz_status shading_copy(shading_state *state, uint32_t index, const shader *changed)
{
    owner *owner = state->context->owner;
    if (!changed) {
        if (index < state->mirrors.count) {
            clear_mirror(&state->mirrors.items[index]);
        }
        return TSZ_OK;
    }
    if (index >= state->mirrors.count) {
        TRY(ARRAY_RESIZE(owner, &state->mirrors, index + 1));
    }
    shader_mirror *mirror = &state->mirrors.items[index];
    user_text *text = mirror->text;
    if (!text || text->text != changed->text) {
        TRY(find_text(state, changed, &text));
    }
    TRY(ARRAY_RESERVE(owner, &mirror->values, changed->values.count));
    mirror->has_misfit &= text == mirror->text;
    clear_mirror(mirror);
    mirror->handle = changed->object.handle;
    mirror->text = text;
    text->users++;
    for (size_t i = 0; i < changed->values.count; i++) {
        mirror->values.items[mirror->values.count++] = changed->values.items[i];
        memory_retain(changed->values.items[i].numbers);
    }
    return TSZ_OK;
}

void shading_collect(shading_state *state)
{
    for (size_t i = state->texts.count; i-- > 0;) {
        user_text *text = state->texts.items[i];
        if (text->users == 0) {
            gl_programs_forget(state->context->device, text);
            memory_release(text->text);
            memory_release(text->label);
            memory_release(text);
            state->texts.items[i] = state->texts.items[--state->texts.count];
        }
    }
}

void shading_free(shading_state *state)
{
    for (size_t i = 0; i < state->mirrors.count; i++) {
        clear_mirror(&state->mirrors.items[i]);
        ARRAY_FREE(&state->mirrors.items[i].values);
    }
    shading_collect(state);
    ARRAY_FREE(&state->mirrors);
    ARRAY_FREE(&state->texts);
}

// ---- Draws and runs ----

static shader_mirror *find_mirror(const shading_state *state, tsz_shader handle)
{
    uint32_t index = handle_index(&((const tsz_renderer *)state->context)->scene->slots, handle);
    bool known = handle != 0 && index < state->mirrors.count && state->mirrors.items[index].handle == handle;
    return known ? &state->mirrors.items[index] : NULL;
}

static user_text *working_text(const shader_mirror *mirror)
{
    return mirror && !mirror->text->broken ? mirror->text : NULL;
}

tsz_status shading_begin_draw(shading_state *state, const frame *frame)
{
    tsz_shader own = frame->view.shader;
    state->frame = frame;
    state->mistake.message[0] = '\0';
    state->hook = (gl_shading){
        .depth_only = frame->view.flags & TSZ_VIEW_DEPTH_ONLY, .bind = shading_bind, .mistake = &state->mistake};
    state->shaders[STAGE_OF_VIEW] = find_mirror(state, own ? own : state->scene_shader);
    if (own && !state->shaders[STAGE_OF_VIEW] &&
        !scene_may_have(((tsz_renderer *)state->context)->scene, own, TSZ_KIND_SHADER)) {
        return FAIL(state->context->owner, TSZ_BAD_HANDLE, "the view's shader, %u, is no shader of the scene", own);
    }
    return TSZ_OK;
}

tsz_status shading_end_draw(shading_state *state, tsz_status status)
{
    shading_set_run(state, NULL);
    if (status == TSZ_OK && state->mistake.message[0] != '\0') {
        memcpy(state->context->owner->message, state->mistake.message, sizeof state->mistake.message);
        return TSZ_GL_ERROR;
    }
    return status;
}

void shading_set_run(shading_state *state, const tsz_shading *shading)
{
    gl_device *device = state->context->device;
    device->shading = NULL;
    if (!shading) {
        return;
    }
    float tint[4];
    for (int i = 0; i < 4; i++) {
        tint[i] = shading->tint[i] * state->frame->view.tint[i];
    }
    state->shaders[STAGE_OF_ITEM] = find_mirror(state, shading->shader);
    for (user_stage stage = 0; stage < USER_STAGES; stage++) {
        state->hook.texts[stage] = working_text(state->shaders[stage]);
    }
    if (state->hook.texts[STAGE_OF_ITEM] || state->hook.texts[STAGE_OF_VIEW] ||
        tint[0] * tint[1] * tint[2] * tint[3] != 1) {
        frame_color(state->frame, tint, state->tint);
        device->shading = &state->hook;
        device->shaded_target = device->targets.count;
    }
}

bool shading_allows_cache(const shading_state *state, const tsz_shading *shading)
{
    const user_text *of_view = working_text(state->shaders[STAGE_OF_VIEW]);
    return shading->tint[3] * state->frame->view.tint[3] == 1 && !working_text(find_mirror(state, shading->shader)) &&
           !(of_view && of_view->reads_place);
}

bool shading_has_shader(const render_context *context)
{
    const gl_shading *hook = context->device->shading;
    return hook && (hook->texts[STAGE_OF_ITEM] || hook->texts[STAGE_OF_VIEW]);
}

void shading_set_plane(render_context *context, const transform *placed, uint32_t layer)
{
    shading_state *state = (shading_state *)context->device->shading;
    if (state) {
        state->plane = *placed;
        state->layer = layer;
    }
}
