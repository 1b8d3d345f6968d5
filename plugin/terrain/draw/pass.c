// The terrain's pass: one instanced draw for each level of detail.
#include <math.h>
#include <string.h>

#include "terrain/draw/mirror.h"

typedef struct terrain_state {
    gl_texture grain;
} terrain_state;

static void copy_layers(terrain_mirror *mirror, const terrain_item *terrain)
{
    terrain_layers layers = terrain_drawn_layers(terrain);
    // Twice the height leaves room for the patchiness, and a power of two spares most edits of heights a new palette.
    double extent = exp2(ceil(log2(2 * fmax(terrain->desc.height, terrain->stream.field.supplied_extent))));
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the layers have no padding, and no NaN.
    mirror->palette_is_current &= extent == mirror->extent && memcmp(&layers, &mirror->layers, sizeof layers) == 0;
    mirror->layers = layers;
    mirror->extent = extent;
}

static tsz_status copy(render_context *context, void *state, void *target, object *changed)
{
    (void)state;
    terrain_mirror *mirror = target;
    const terrain_item *terrain = (const terrain_item *)changed;
    const chunk_stream *stream = &terrain->stream;
    if (mirror->stream_revision != stream->revision) {
        TRY(atlas_follow(context->owner, &mirror->atlas, &stream->field, &stream->loaded));
        mirror->stream_revision = stream->revision;
    }
    const tsz_placement *placement = &terrain->item.placement;
    context->order_stale |= mirror->order != placement->order;
    mirror->order = placement->order;
    mirror->serial = changed->serial;
    mirror->transform = terrain->item.transform;
    mirror->desc = terrain->desc;
    copy_layers(mirror, terrain);
    mirror->players = stream->players;
    mirror->atlas.expected = stream->chunks_per_player;
    return TSZ_OK;
}

static void forget(render_context *context, void *state, void *target)
{
    (void)state;
    terrain_mirror *mirror = target;
    atlas_free(context->device, &mirror->atlas);
    gl_texture_delete(context->device, &mirror->palette);
    gl_buffer_delete(context->device, &mirror->vertices);
    gl_buffer_delete(context->device, &mirror->indices);
    gl_buffer_delete(context->device, &mirror->instance_buffer);
    ARRAY_FREE(&mirror->visible);
    ARRAY_FREE(&mirror->levels);
    ARRAY_FREE(&mirror->has_lods);
    ARRAY_FREE(&mirror->instances);
}

static tsz_status list(render_context *context, void *target, draw_entry_array *entries)
{
    const terrain_mirror *mirror = target;
    return ARRAY_PUSH(context->owner, entries,
                      (draw_entry){.serial = mirror->serial, .mirror = target, .order = mirror->order});
}

static tsz_status upload_grain(gl_device *device, gl_texture *grain)
{
    uint8_t *texels = memory_uninitialized(device->owner, (size_t)GRAIN_SIDE * GRAIN_SIDE, 4);
    if (!texels) {
        return TSZ_OUT_OF_MEMORY;
    }
    tsz_status status = gl_texture_allocate(device, grain, FORMAT_RGBA8, GRAIN_SIDE, GRAIN_SIDE, 0, GRAIN_LEVELS);
    if (status == TSZ_OK) {
        terrain_make_grain(texels);
        gl_texture_write(device, grain, (gl_region){.width = GRAIN_SIDE, .height = GRAIN_SIDE}, texels, 0);
        gl_texture_make_mipmaps(device, grain);
    }
    memory_release(texels);
    return status;
}

static tsz_status upload_palette(gl_device *device, terrain_mirror *mirror)
{
    const size_t page_bytes = (size_t)4 * PALETTE_COLUMNS * PALETTE_ROWS;
    mirror->palette_shape = palette_measure(&mirror->layers, mirror->extent);
    int32_t pages = (int32_t)mirror->palette_shape.pages;
    TRY(gl_texture_allocate(device, &mirror->palette, FORMAT_RGBA8, PALETTE_COLUMNS, PALETTE_ROWS, pages, 1));
    uint8_t *texels = memory_zeroed(device->owner, (size_t)pages, page_bytes);
    if (!texels) {
        return TSZ_OUT_OF_MEMORY;
    }
    palette_bake(&mirror->layers, &mirror->palette_shape, texels);
    for (int32_t page = 0; page < pages; page++) {
        gl_region region = {.width = PALETTE_COLUMNS, .height = PALETTE_ROWS, .layer = page};
        gl_texture_write(device, &mirror->palette, region, texels + (size_t)page * page_bytes, 0);
    }
    memory_release(texels);
    mirror->palette_is_current = true;
    return TSZ_OK;
}

static tsz_status upload_mesh(gl_device *device, terrain_mirror *mirror, lod_mesh *mesh)
{
    mirror->mesh_resolution = 0;
    TRY(lod_build_mesh(device->owner, lod_patch_grid(mirror->desc.resolution), mesh));
    TRY(gl_buffer_allocate(device, &mirror->vertices, GL_ARRAY_BUFFER, mesh->vertices.count * sizeof(uint16_t),
                           mesh->vertices.items, GL_STATIC_DRAW));
    TRY(gl_buffer_allocate(device, &mirror->indices, GL_ELEMENT_ARRAY_BUFFER, mesh->indices.count * sizeof(uint32_t),
                           mesh->indices.items, GL_STATIC_DRAW));
    for (size_t i = 0; i < COUNT_OF(mirror->first_index); i++) {
        mirror->first_index[i] = mesh->first_index[i];
    }
    mirror->mesh_resolution = mirror->desc.resolution;
    return TSZ_OK;
}

// This is left until the terrain is drawn, so that a hidden one costs the GPU nothing.
static tsz_status upload_changes(gl_device *device, terrain_state *state, terrain_mirror *mirror)
{
    if (!state->grain.name) {
        TRY(upload_grain(device, &state->grain));
    }
    if (!mirror->palette_is_current) {
        TRY(upload_palette(device, mirror));
    }
    if (mirror->mesh_resolution != mirror->desc.resolution) {
        lod_mesh mesh = {0};
        tsz_status status = upload_mesh(device, mirror, &mesh);
        lod_free_mesh(&mesh);
        TRY(status);
    }
    float within;
    return atlas_upload(device, &mirror->atlas, terrain_sun_sector(&mirror->desc, &within));
}

static tsz_status upload_instances(gl_device *device, terrain_mirror *mirror)
{
    if (mirror->instances_changed) {
        TRY(gl_buffer_allocate(device, &mirror->instance_buffer, GL_ARRAY_BUFFER,
                               mirror->instances.capacity * sizeof(patch_instance), NULL, GL_STREAM_DRAW));
        gl_buffer_write(device, &mirror->instance_buffer, 0, mirror->instances.count * sizeof(patch_instance),
                        mirror->instances.items);
        mirror->instances_changed = false;
    }
    return TSZ_OK;
}

static void draw_levels(gl_device *device, const terrain_mirror *mirror, size_t from, size_t to)
{
    static const size_t attributes[] = {offsetof(patch_instance, corner), offsetof(patch_instance, place),
                                        offsetof(patch_instance, edge_levels)};
    const GladGLContext *gl = &device->gl;
    gl_set_attributes(device, (2u << COUNT_OF(attributes)) - 1);
    gl_buffer_bind(device, &mirror->indices);
    gl_buffer_bind(device, &mirror->vertices);
    gl->VertexAttribPointer(0, 2, GL_UNSIGNED_SHORT, GL_FALSE, 0, NULL);
    gl_buffer_bind(device, &mirror->instance_buffer);

    const patch_instance *instances = mirror->instances.items;
    for (size_t first = from, end = from; first < to; first = end) {
        size_t level = (size_t)instances[first].level;
        while (end < to && (size_t)instances[end].level == level) {
            end++;
        }
        for (GLuint i = 0; i < COUNT_OF(attributes); i++) {
            gl->VertexAttribPointer(i + 1, 4, GL_FLOAT, GL_FALSE, sizeof *instances,
                                    gl_offset(first * sizeof *instances + attributes[i]));
            gl->VertexAttribDivisor(i + 1, 1);
        }
        size_t start = mirror->first_index[level];
        gl_draw_elements(device, GL_TRIANGLES, (GLsizei)(mirror->first_index[level + 1] - start), GL_UNSIGNED_INT,
                         start * sizeof(uint32_t), (GLsizei)(end - first));
    }
}

static tsz_status draw_terrain(render_context *context, terrain_state *state, terrain_mirror *mirror,
                               const frame *frame)
{
    gl_device *device = context->device;
    if (mirror->atlas.chunks.slots.count == 0 || mirror->players.count == 0) {
        return TSZ_OK;
    }
    TRY(upload_changes(device, state, mirror));
    terrain_view view = terrain_find_view(mirror, frame);
    TRY(terrain_select(context->owner, mirror, &view));
    if (mirror->instances.count == 0) {
        return TSZ_OK;
    }
    TRY(upload_instances(device, mirror));

    // Land that fades into the host's sky must not show the hills behind it, so its depth goes down first.
    float fog[4];
    terrain_fog_color(&mirror->desc, context->background, fog);
    bool fades = fog[3] < 1;
    bool shaded = !(frame->view.flags & TSZ_VIEW_DEPTH_ONLY);
    size_t count = mirror->instances.count;
    const size_t spans[][2] = {
        [PROGRAM_DEPTH] = {0, fades || !shaded ? count : 0},
        [PROGRAM_CLOSE] = {0, shaded ? mirror->close_count : 0},
        [PROGRAM_FAR] = {mirror->close_count, shaded ? count : 0},
    };
    gl_set_depth(device, true, true);
    gl_set_culling(device, true);
    gl_set_blend(device, fades ? BLEND_OVER : BLEND_NONE);
    for (terrain_program kind = PROGRAM_DEPTH; kind <= PROGRAM_FAR; kind++) {
        // The first frame builds both, or the one for close ground would stall the frame in which the eye comes near.
        if (spans[kind][0] < spans[kind][1] || (shaded && kind != PROGRAM_DEPTH && !mirror->has_programs)) {
            TRY(terrain_use_program(context, mirror, &state->grain, frame, &view, kind));
            draw_levels(device, mirror, spans[kind][0], spans[kind][1]);
        }
    }
    mirror->has_programs |= shaded;
    return TSZ_OK;
}

static tsz_status draw(render_context *context, void *state, const frame *frame, const draw_entry *entries,
                       size_t count)
{
    for (size_t i = 0; i < count; i++) {
        TRY(draw_terrain(context, state, entries[i].mirror, frame));
    }
    return TSZ_OK;
}

static void destroy(render_context *context, void *state)
{
    gl_texture_delete(context->device, &((terrain_state *)state)->grain);
}

const pass_class terrain_pass = {
    .kinds = 1u << TSZ_KIND_TERRAIN,
    .state_size = sizeof(terrain_state),
    .mirror_size = sizeof(terrain_mirror),
    .copy = copy,
    .forget = forget,
    .list = list,
    .draw = draw,
    .destroy = destroy,
};
