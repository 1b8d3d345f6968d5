// The beams' pass. The CPU works only on what changed or came into view, and the vertex shader makes the strands:
//   pass.c       mirrors beams and their materials
//   lines.c      rounds the paths that changed, and uploads one record for each corner
//   profiles.c   adds widths, rolls and sides to those, and copies trails
//   batches.c    groups a run of beams by material
//   sections.c   culls a batch's beams and turns them into instances, with the LOD and form of lod.c and folds.c
//   repeats.c    does that for beams that have a mesh
//   instances.c  uploads those that differ; view.c says when those of the last frame will do
//   draw.c       makes one instanced draw for each batch and form, with a program of programs.c
// Time is a uniform, so animation uploads nothing.
#include <math.h>

#include "beam/draw/profiles.h"
#include "beam/draw/programs.h"
#include "render/shading.h"

static tsz_status copy_material(render_context *context, beam_pass_state *state, beam_mirror *mirror,
                                beam_material *material)
{
    // A material that this renderer has never drawn has no phase to keep.
    beam_clock_continue(&material->clock, &material->data.desc, mirror->material ? state->last_time : 0.0);
    if (mirror->material) {
        state->sizes_changed |= beam_material_size(&mirror->material->data) != beam_material_size(&material->data);
    } else {
        mirror->material = memory_zeroed(context->owner, 1, sizeof *mirror->material);
    }
    if (!mirror->material) {
        return TSZ_OUT_OF_MEMORY;
    }
    material_mirror_set(mirror->material, &material->data, &material->clock, material->mesh);
    state->grouping_revision++;
    return TSZ_OK;
}

// In 65536ths of a turn.
static uint32_t pack_turns(float turns)
{
    return (uint32_t)lrintf((turns - floorf(turns)) * 65536.0f) & UINT16_MAX;
}

static void copy_desc(beam_proxy *proxy, const tsz_beam_desc *desc, const float tint[4])
{
    proxy->rounding = (line_rounding){desc->corner_radius, desc->max_deviation};
    proxy->lift = desc->lift;
    memcpy(proxy->visible_range, desc->visible_range, sizeof proxy->visible_range);
    proxy->thickness = desc->thickness;
    for (int i = 0; i < 4; i++) {
        proxy->tint[i] = (uint8_t)lrintf(tint[i] * UINT8_MAX);
    }
}

static tsz_status copy_size(render_context *context, beam_pass_state *state, const beam *source)
{
    const beam_material_data *material = source->material ? &source->material->data : &state->default_material.data;
    // Jitter does not turn strands that were given their sides.
    const float size = source->sides.count > 0 ? 0.0f : source->desc.thickness * beam_material_size(material);
    return beam_lines_set_size(context->owner, &state->lines, source->item.object.index, size);
}

static tsz_status copy_beam(render_context *context, beam_pass_state *state, beam_mirror *mirror, const beam *source)
{
    beam_lines *lines = &state->lines;
    uint32_t index = source->item.object.index;
    TRY(beam_lines_mark_dirty(context->owner, lines, index));
    state->grouping_revision += mirror->material_handle != source->desc.material;
    *mirror = (beam_mirror){.serial = source->item.object.serial,
                            .index = index,
                            .run = mirror->run,
                            .order = source->item.placement.order,
                            .material_handle = source->desc.material};

    const transform *placed = &source->item.transform;
    beam_proxy *proxy = &lines->proxies.items[index];
    beam_pose *pose = &lines->poses.items[index];
    copy_desc(proxy, &source->desc, source->item.shading.tint);
    proxy->thickness *= profile_widest(&source->widths);
    proxy->profiled = beam_has_profile(source);
    // Only twist-free frames depend on the first leg.
    size_t side_count;
    beam_sides(source, &side_count);
    const bool rolls = source->desc.frames == TSZ_BEAM_FRAMES_TWIST_FREE && side_count == 0;
    proxy->phase_and_roll = pack_turns(source->desc.phase) | pack_turns(rolls ? source->roll : 0.0f) << 16;
    memcpy(pose->position, placed->position, sizeof pose->position);
    pose->order = mirror->order;
    pose->serial = mirror->serial;
    proxy->moved = pose->position[0] != 0.0 || pose->position[1] != 0.0 || pose->position[2] != 0.0;
    proxy->turned = line_axes_from(placed->axes, &pose->axes) != NULL;
    return copy_size(context, state, source);
}

static void begin_copy(beam_pass_state *state)
{
    if (state->revision == 0) {
        beam_material_data data;
        beam_material_data_init(&data);
        beam_clock clock = beam_clock_start(&data.desc);
        material_mirror_set(&state->default_material, &data, &clock, NULL);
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
    uint32_t cursor = 0;
    for (const object *next; state->sizes_changed && (next = scene_next(scene, TSZ_KIND_BEAM, &cursor));) {
        TRY(copy_size(context, state, (const beam *)next));
    }
    state->sizes_changed = false;
    if (store &&
        (store->identity != lines->identity || store->revision != lines->revision || lines->resized.count > 0)) {
        // The beam that a bulk edit touched may be gone by now, so no copy need have begun.
        if (!state->copying) {
            begin_copy(state);
        }
        TRY(beam_lines_sync(context->owner, lines, scene));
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
    TRY(beam_prepare_run(context, state, frame, &view, entries, count, &run));
    return beam_draw_run(context, state, frame, &view, run);
}

// A material that no beam uses yet gets its programs too.
static tsz_status warm_up(render_context *context, void *opaque, const frame *frame, void *opaque_mirror)
{
    const beam_pass_state *state = opaque;
    const beam_mirror *mirror = opaque_mirror;
    const bool has_profile = !mirror->material && beam_lines_profile(&state->lines, mirror->index);
    if (mirror->material_handle != 0) {
        if (!shading_has_shader(context) && !has_profile) {
            return TSZ_OK;
        }
        mirror = render_find_mirror(context, mirror->material_handle);
    }
    const material_mirror *material = mirror->material ? mirror->material : &state->default_material;
    TRY(beam_link_programs(context, frame, material, false));
    return has_profile ? beam_link_programs(context, frame, material, true) : TSZ_OK;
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
    .tints_itself = true,
    .copy = copy,
    .finish_copy = finish_copy,
    .forget = forget,
    .upload = upload,
    .list = list,
    .draw = draw,
    .warm_up = warm_up,
    .destroy = destroy,
};
