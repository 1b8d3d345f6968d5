// The beams' pass: it mirrors beams and their materials, and hands runs on to be batched and drawn.
#include <math.h>

#include "beam/api/objects.h"
#include "beam/draw/batches.h"

static tsz_status copy_material(render_context *context, beam_pass_state *state, beam_mirror *mirror,
                                beam_material *material)
{
    // A material that this renderer has never drawn has no phase to keep.
    beam_clock_continue(&material->clock, &material->data.desc, mirror->material ? state->last_time : 0.0);
    if (!mirror->material) {
        mirror->material = memory_zeroed(context->owner, 1, sizeof *mirror->material);
    }
    if (!mirror->material) {
        return TSZ_OUT_OF_MEMORY;
    }
    material_mirror_set(mirror->material, &material->data, &material->clock);
    state->grouping_revision++;
    return TSZ_OK;
}

static void copy_desc(beam_proxy *proxy, const tsz_beam_desc *desc)
{
    proxy->rounding = (line_rounding){desc->corner_radius, desc->max_deviation};
    proxy->lift = desc->lift;
    memcpy(proxy->visible_range, desc->visible_range, sizeof proxy->visible_range);
    proxy->thickness = desc->thickness;
    proxy->phase = desc->phase - floorf(desc->phase);
    for (int i = 0; i < 4; i++) {
        proxy->tint[i] = (uint8_t)lrintf(desc->tint[i] * UINT8_MAX);
    }
}

static tsz_status copy_beam(render_context *context, beam_pass_state *state, beam_mirror *mirror, const beam *source)
{
    beam_lines *lines = &state->lines;
    uint32_t index = source->item.object.index;
    TRY(beam_lines_mark_dirty(context->owner, lines, index));
    state->grouping_revision += mirror->material_handle != source->desc.material;
    *mirror = (beam_mirror){.serial = source->item.object.serial,
                            .index = index,
                            .order = source->item.placement.order,
                            .material_handle = source->desc.material};

    const transform *placed = &source->item.transform;
    beam_proxy *proxy = &lines->proxies.items[index];
    beam_pose *pose = &lines->poses.items[index];
    copy_desc(proxy, &source->desc);
    memcpy(pose->position, placed->position, sizeof pose->position);
    pose->order = mirror->order;
    pose->serial = mirror->serial;
    proxy->moved = pose->position[0] != 0.0 || pose->position[1] != 0.0 || pose->position[2] != 0.0;
    proxy->turned = line_axes_from(placed->axes, &pose->axes) != NULL;
    return TSZ_OK;
}

static void begin_copy(beam_pass_state *state)
{
    if (state->revision == 0) {
        beam_material_data data;
        beam_material_data_init(&data);
        beam_clock clock = beam_clock_start(&data.desc);
        material_mirror_set(&state->default_material, &data, &clock);
        state->grouping_revision = 1;
    }
    state->revision++;
    state->copying = true;
    state->lines.dirty.count = 0;
    state->lines.all_dirty = false;
}

static tsz_status copy(render_context *context, void *opaque, void *mirror, object *changed)
{
    beam_pass_state *state = opaque;
    if (!state->copying) {
        begin_copy(state);
    }
    return changed->type->kind == TSZ_KIND_BEAM ? copy_beam(context, state, mirror, (beam *)changed)
                                                : copy_material(context, state, mirror, (beam_material *)changed);
}

static tsz_status finish_copy(render_context *context, void *opaque, tsz_scene *scene)
{
    beam_pass_state *state = opaque;
    beam_lines *lines = &state->lines;
    const path_store *store = world_paths(&scene->world);
    if (store && (store->identity != lines->identity || store->revision != lines->revision)) {
        // The beam that a bulk edit touched may be gone by now, so no copy need have begun.
        if (!state->copying) {
            begin_copy(state);
        }
        TRY(beam_lines_sync(context->owner, lines, store));
    }
    state->copying = false;
    return TSZ_OK;
}

// A beam's proxy needs no clearing: nothing lists it, and the next beam with its index fills it.
static void forget(render_context *context, void *state, void *mirror)
{
    (void)context;
    (void)state;
    memory_release(((beam_mirror *)mirror)->material);
}

static tsz_status upload(render_context *context, void *state)
{
    return beam_lines_upload(context->device, &((beam_pass_state *)state)->lines);
}

static tsz_status list(render_context *context, void *opaque, draw_entry_array *entries)
{
    beam_mirror *mirror = opaque;
    return ARRAY_PUSH(context->owner, entries,
                      (draw_entry){.serial = mirror->serial, .mirror = mirror, .order = mirror->order});
}

static tsz_status draw(render_context *context, void *opaque, const frame *frame, const draw_entry *entries,
                       size_t count)
{
    beam_pass_state *state = opaque;
    state->last_time = frame->view.time;
    beam_view view = beam_view_from(frame, context->y_axis);
    const beam_run *run;
    TRY(beam_prepare_run(context, state, &view, entries, count, &run));
    return beam_draw_run(context, &state->lines, frame, run);
}

static void destroy(render_context *context, void *opaque)
{
    beam_pass_state *state = opaque;
    beam_free_runs(context->device, state);
    beam_lines_free(context->device, &state->lines);
}

const pass_class beam_pass = {
    .kinds = 1u << TSZ_KIND_BEAM | 1u << TSZ_KIND_BEAM_MATERIAL,
    .state_size = sizeof(beam_pass_state),
    .mirror_size = sizeof(beam_mirror),
    .copy = copy,
    .finish_copy = finish_copy,
    .forget = forget,
    .upload = upload,
    .list = list,
    .draw = draw,
    .destroy = destroy,
};
