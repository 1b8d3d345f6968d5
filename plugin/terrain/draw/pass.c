// The terrain's pass: what it copies from the scene and uploads. mirror.h gives an overview.
#include <math.h>
#include <string.h>

#include "render/shading.h"
#include "terrain/draw/mirror.h"

static void copy_layers(terrain_mirror *mirror, const terrain_item *terrain)
{
    terrain_layers layers = terrain_drawn_layers(terrain);
    // Twice the height leaves room for the patchiness, and a power of two spares most edits of heights a new palette.
    double extent = exp2(ceil(log2(2 * fmax(terrain->desc.height, height_field_extent(&terrain->stream.field)))));
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the layers have no padding, and no NaN.
    mirror->palette_is_current &= extent == mirror->extent && memcmp(&layers, &mirror->layers, sizeof layers) == 0;
    mirror->layers = layers;
    mirror->extent = extent;
}

static tsz_status copy_tiers(owner *owner, terrain_mirror *mirror, chunk_stream *stream)
{
    if (mirror->stream_revision != stream->revision) {
        TRY(height_field_copy(owner, &mirror->field, &stream->field));
        mirror->stream_revision = stream->revision;
    }
    for (uint32_t i = 0; i < TIER_LIMIT; i++) {
        tier_mirror *tier = &mirror->tiers[i];
        if (tier->changed_at != stream->changed_at[i]) {
            TRY(atlas_follow(owner, &tier->atlas, &mirror->field, i, stream_chunks(stream, i)));
            tier->changed_at = stream->changed_at[i];
        }
        tier->ring = stream->rings[i];
        tier->atlas.expected = stream->expected[i];
    }
    return TSZ_OK;
}

static tsz_status copy(render_context *context, void *state, void *target, object *changed)
{
    (void)state;
    terrain_mirror *mirror = target;
    terrain_item *terrain = (terrain_item *)changed;
    TRY(copy_tiers(context->owner, mirror, &terrain->stream));
    mirror->has_programs &= mirror->scatter.source == terrain->scatter;
    TRY(scatter_copy(context->owner, &mirror->scatter, terrain));
    const tsz_placement *placement = &terrain->item.placement;
    context->order_stale |= mirror->order != placement->order;
    mirror->order = placement->order;
    mirror->serial = changed->serial;
    mirror->transform = terrain->item.transform;
    mirror->desc = terrain->desc;
    copy_layers(mirror, terrain);
    mirror->players = terrain->stream.players;
    return TSZ_OK;
}

static void forget(render_context *context, void *state, void *target)
{
    (void)state;
    terrain_mirror *mirror = target;
    for (tier_mirror *tier = mirror->tiers; tier < mirror->tiers + TIER_LIMIT; tier++) {
        atlas_free(context->device, &tier->atlas);
        gl_buffer_delete(context->device, &tier->vertices);
        gl_buffer_delete(context->device, &tier->indices);
        gl_buffer_delete(context->device, &tier->instance_buffer);
        ARRAY_FREE(&tier->visible);
        ARRAY_FREE(&tier->levels);
        ARRAY_FREE(&tier->has_lods);
        ARRAY_FREE(&tier->instances);
    }
    height_field_free(&mirror->field);
    scatter_forget(context->device, &mirror->scatter);
    gl_texture_delete(context->device, &mirror->palette);
    gl_texture_delete(context->device, &mirror->layer_images.texture);
}

static tsz_status list(render_context *context, void *target, draw_entry_array *entries)
{
    const terrain_mirror *mirror = target;
    return ARRAY_PUSH(context->owner, entries,
                      (draw_entry){.serial = mirror->serial, .mirror = target, .order = mirror->order});
}

tsz_status terrain_upload_noise(gl_device *device, gl_texture *texture, int32_t side, int32_t levels,
                                void (*make)(uint8_t *rgba))
{
    uint8_t *texels = memory_uninitialized(device->owner, (size_t)side * (size_t)side, 4);
    if (!texels) {
        return TSZ_OUT_OF_MEMORY;
    }
    tsz_status status = gl_texture_allocate(device, texture, FORMAT_RGBA8, side, side, 0, levels);
    if (status == TSZ_OK) {
        make(texels);
        write_texture_layer(device, texture, 0, texels);
        finish_texture(device, texture);
    }
    memory_release(texels);
    return status;
}

static tsz_status upload_mesh(gl_device *device, tier_mirror *tier, lod_mesh *mesh)
{
    tier->mesh_resolution = 0;
    TRY(lod_build_mesh(device->owner, lod_patch_grid(tier->atlas.layout.resolution), mesh));
    TRY(gl_buffer_allocate(device, &tier->vertices, GL_ARRAY_BUFFER, mesh->vertices.count * sizeof(uint16_t),
                           mesh->vertices.items, GL_STATIC_DRAW));
    TRY(gl_buffer_allocate(device, &tier->indices, GL_ELEMENT_ARRAY_BUFFER, mesh->indices.count * sizeof(uint32_t),
                           mesh->indices.items, GL_STATIC_DRAW));
    for (size_t i = 0; i < COUNT_OF(tier->first_index); i++) {
        tier->first_index[i] = mesh->first_index[i];
    }
    tier->mesh_resolution = tier->atlas.layout.resolution;
    return TSZ_OK;
}

// This is left until the terrain is drawn, so that a hidden one costs the GPU nothing.
static tsz_status upload_changes(gl_device *device, terrain_state *state, terrain_mirror *mirror)
{
    if (!state->grain.name) {
        TRY(terrain_upload_noise(device, &state->grain, GRAIN_SIDE, GRAIN_LEVELS, terrain_make_grain));
    }
    for (tier_mirror *tier = mirror->tiers; tier < mirror->tiers + TIER_LIMIT; tier++) {
        if (tier->mesh_resolution != tier->atlas.layout.resolution) {
            lod_mesh mesh = {0};
            tsz_status status = upload_mesh(device, tier, &mesh);
            lod_free_mesh(&mesh);
            TRY(status);
        }
        TRY(atlas_upload(device, &tier->atlas));
        TRY(terrain_upload_maps(device, mirror, &tier->atlas));
    }
    return TSZ_OK;
}

static tsz_status warm_up(render_context *context, void *state, const frame *frame, void *target)
{
    (void)state;
    terrain_mirror *mirror = target;
    bool shaded = !(frame->view.flags & TSZ_VIEW_DEPTH_ONLY);
    terrain_plan_layers(context->images, mirror);
    for (terrain_batch batch = 0; batch < BATCH_COUNT; batch++) {
        gl_program *program;
        bool unused = shading_has_shader(context) && (batch < BATCH_DEPTH || batch_is_cached(batch));
        unused |= batch_has_holes(batch) && !terrain_has_holes(mirror);
        if (!unused && (shaded || batch_is_depth(batch))) {
            TRY(terrain_use_program(context, mirror, frame, batch, &program));
        }
    }
    if (shaded && mirror->desc.sky) {
        gl_program *program;
        TRY(terrain_use_sky_program(context, frame, &program));
    }
    if (shaded && mirror->desc.sea) {
        gl_program *program;
        TRY(terrain_use_sea_program(context, mirror, frame, &program));
    }
    TRY(scatter_warm_up(context, frame, mirror));
    mirror->has_programs |= shaded;
    return TSZ_OK;
}

static tsz_status draw_terrain(render_context *context, terrain_state *state, terrain_mirror *mirror,
                               const frame *frame)
{
    if (!tier_has_land(&mirror->tiers[0]) || mirror->players.count == 0) {
        return TSZ_OK;
    }
    bool shaded = !(frame->view.flags & TSZ_VIEW_DEPTH_ONLY);
    terrain_draw draw = {.context = context, .state = state, .mirror = mirror, .frame = frame};
    terrain_plan_layers(context->images, mirror);
    TRY(terrain_upload_layers(context->images, mirror));
    // Also for a host that never warms up, no program is left to stall the frame in which the eye comes near.
    if (shaded && !mirror->has_programs) {
        TRY(warm_up(context, state, frame, mirror));
    }
    TRY(upload_changes(context->device, state, mirror));
    uint64_t hash;
    uint64_t material = 0;
    if (shaded && terrain_hash_material(context, mirror, &hash)) {
        state->pages.draws++;
        material = page_cache_follow(&state->pages, &mirror->material, hash);
    }
    for (draw.tier = mirror->tiers; draw.tier < mirror->tiers + TIER_LIMIT; draw.tier++) {
        if (tier_has_land(draw.tier)) {
            draw.view = terrain_find_view(mirror, draw.tier, frame);
            // For a patch of few cells, even the smallest page would be too fine to be shown small.
            bool has_pages = 2 * lod_patch_grid(draw.tier->atlas.layout.resolution).cells >= PATCH_CELL_LIMIT;
            draw.view.page_material = has_pages ? material : 0;
            draw.view.page_evictions = state->pages.evictions;
            TRY(terrain_select(&draw));
            if (draw.view.has_shadows) {
                float within;
                double sun = terrain_sun_sector(&mirror->desc, &within);
                atlas_follow_sun(context->device, &draw.tier->atlas, sun + within, draw.tier->has_lods.items);
            }
            TRY(terrain_prepare_batches(&draw));
        }
    }
    // What is drawn after the land goes by the full chunks.
    draw.tier = mirror->tiers;
    draw.view = draw.tier->selected_view;
    TRY(scatter_prepare(&draw));
    TRY(terrain_draw_batches(&draw));
    TRY(scatter_draw(&draw));
    return shaded && mirror->desc.sea ? terrain_draw_sea(&draw) : TSZ_OK;
}

static tsz_status draw(render_context *context, void *state, const frame *frame, const draw_entry *entries,
                       size_t count)
{
    for (size_t i = 0; i < count; i++) {
        terrain_mirror *mirror = entries[i].mirror;
        TRY(draw_terrain(context, state, mirror, frame));
        if (mirror->desc.sky && !(frame->view.flags & TSZ_VIEW_DEPTH_ONLY)) {
            TRY(terrain_draw_sky(&(terrain_draw){
                .context = context, .state = state, .mirror = mirror, .frame = frame, .tier = mirror->tiers}));
        }
    }
    return TSZ_OK;
}

static void destroy(render_context *context, void *state)
{
    terrain_state *shared = state;
    gl_texture_delete(context->device, &shared->grain);
    gl_texture_delete(context->device, &shared->weather);
    gl_buffer_delete(context->device, &shared->sky_triangle);
    gl_buffer_delete(context->device, &shared->sea_buffer);
    ARRAY_FREE(&shared->sea_squares);
    gl_buffer_delete(context->device, &shared->scatter.cards);
    gl_texture_delete(context->device, &shared->scatter.shade_map);
    page_cache_free(context->device, &shared->pages);
}

const pass_class terrain_pass = {
    .kinds = 1u << TSZ_KIND_TERRAIN,
    .state_size = sizeof(terrain_state),
    .mirror_size = sizeof(terrain_mirror),
    .copy = copy,
    .forget = forget,
    .list = list,
    .draw = draw,
    .warm_up = warm_up,
    .destroy = destroy,
};
