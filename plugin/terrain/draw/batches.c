// The GL draws of a terrain: first into the pages that are new, and then one instanced draw for each batch and LOD.
#include "terrain/draw/mirror.h"

static tsz_status upload_instances(gl_device *device, tier_mirror *tier)
{
    if (tier->instances_changed) {
        TRY(gl_buffer_allocate(device, &tier->instance_buffer, GL_ARRAY_BUFFER,
                               tier->instances.capacity * sizeof(patch_instance), NULL, GL_STREAM_DRAW));
        gl_buffer_write(device, &tier->instance_buffer, 0, tier->instances.count * sizeof(patch_instance),
                        tier->instances.items);
        tier->instances_changed = false;
    }
    return TSZ_OK;
}

static const struct {
    size_t offset;
    GLint floats;
} instance_attributes[] = {
    {offsetof(patch_instance, corner), 4},
    {offsetof(patch_instance, slot), 4},
    {offsetof(patch_instance, edge_levels), 4},
    {offsetof(patch_instance, page), 1},
};

static void bind_buffers(gl_device *device, const tier_mirror *tier)
{
    gl_set_attributes(device, (2u << COUNT_OF(instance_attributes)) - 1);
    gl_buffer_bind(device, &tier->indices);
    gl_buffer_bind(device, &tier->vertices);
    device->gl.VertexAttribPointer(0, 2, GL_UNSIGNED_SHORT, GL_FALSE, 0, NULL);
    gl_buffer_bind(device, &tier->instance_buffer);
    for (GLuint i = 0; i < COUNT_OF(instance_attributes); i++) {
        device->gl.VertexAttribDivisor(i + 1, 1);
    }
}

static void draw_instances(gl_device *device, const tier_mirror *tier, size_t first, size_t end, size_t level)
{
    for (GLuint i = 0; i < COUNT_OF(instance_attributes); i++) {
        device->gl.VertexAttribPointer(i + 1, instance_attributes[i].floats, GL_FLOAT, GL_FALSE, sizeof(patch_instance),
                                       gl_offset(first * sizeof(patch_instance) + instance_attributes[i].offset));
    }
    size_t start = tier->first_index[level];
    gl_draw_elements(device, GL_TRIANGLES, (GLsizei)(tier->first_index[level + 1] - start), GL_UNSIGNED_INT,
                     start * sizeof(uint32_t), (GLsizei)(end - first));
}

static void draw_levels(gl_device *device, const tier_mirror *tier, size_t from, size_t to)
{
    const patch_instance *instances = tier->instances.items;
    for (size_t first = from, end = from; first < to; first = end) {
        size_t level = (size_t)instances[first].level;
        while (end < to && (size_t)instances[end].level == level) {
            end++;
        }
        draw_instances(device, tier, first, end, level);
    }
}

static tsz_status start_batch(const terrain_draw *draw, terrain_batch batch)
{
    gl_program *program;
    TRY(terrain_use_program(draw->context, draw->mirror, draw->frame, batch, &program));
    terrain_set_uniforms(draw, batch, program);
    return TSZ_OK;
}

// Marks a batch's pages as baked and in use, which a view that has not changed does in no other way.
static void touch_pages(const terrain_draw *draw, terrain_batch batch)
{
    const tier_mirror *tier = draw->tier;
    page_cache *cache = &draw->state->pages;
    for (size_t i = tier->first_instance[batch]; i < tier->first_instance[batch + 1]; i++) {
        page *used = &cache->pools[batch_page_size(batch)].pages.items[(size_t)tier->instances.items[i].page];
        used->baked = true;
        used->last_draw = cache->draws;
    }
}

// Each mipmap level is shaded by itself: a smaller page then has the very texels of a larger one's coarser levels.
static tsz_status bake_pages(const terrain_draw *draw, terrain_batch batch)
{
    gl_device *device = draw->context->device;
    const tier_mirror *tier = draw->tier;
    const gl_texture *texture = &draw->state->pages.pools[batch_page_size(batch)].texture;
    size_t first = tier->first_instance[batch];
    size_t end = tier->first_instance[batch + 1];
    TRY(start_batch(draw, batch));
    gl_set_depth(device, false, false);
    gl_set_culling(device, false);
    gl_set_blend(device, BLEND_NONE);
    gl_saved_target saved;
    gl_target_push_own(device, &saved, texture->name, (const GLint[]){0, 0, texture->width, texture->height});
    for (GLint level = 0; level < texture->levels; level++) {
        gl_target_replace(device, texture->name, level,
                          (const GLint[]){0, 0, texture->width >> level, texture->height >> level});
        draw_instances(device, tier, first, end, lod_patch_grid(tier->atlas.layout.resolution).top_level);
    }
    gl_target_pop(device, &saved);
    return TSZ_OK;
}

tsz_status terrain_prepare_batches(const terrain_draw *draw)
{
    gl_device *device = draw->context->device;
    tier_mirror *tier = draw->tier;
    if (tier->instances.count == 0) {
        return TSZ_OK;
    }
    TRY(upload_instances(device, tier));
    for (terrain_batch batch = BATCH_BAKE; batch < BATCH_DEPTH && tier->has_new_pages; batch++) {
        if (tier->first_instance[batch] < tier->first_instance[batch + 1]) {
            bind_buffers(device, tier);
            TRY(bake_pages(draw, batch));
        }
    }
    tier->has_new_pages = false;
    for (terrain_batch batch = BATCH_CACHED; batch_is_cached(batch); batch++) {
        touch_pages(draw, batch);
    }
    return TSZ_OK;
}

// Draws the batches from `first` up to `end` of the tiers that reach past a distance, the nearest tier first.
static tsz_status draw_tiers(terrain_draw draw, terrain_batch first, terrain_batch end, double past)
{
    gl_device *device = draw.context->device;
    for (draw.tier = draw.mirror->tiers; draw.tier < draw.mirror->tiers + TIER_LIMIT; draw.tier++) {
        if (!tier_has_land(draw.tier) || draw.tier->instances.count == 0 || draw.tier->ring.farthest <= past) {
            continue;
        }
        draw.view = draw.tier->selected_view;
        bind_buffers(device, draw.tier);
        const size_t *firsts = draw.tier->first_instance;
        for (terrain_batch batch = first; batch < end; batch++) {
            terrain_batch shown = batch == BATCH_HOLED_DEPTH ? BATCH_HOLED : batch;
            size_t last = firsts[batch == BATCH_DEPTH ? BATCH_HOLED : shown + 1];
            if (firsts[shown] < last) {
                TRY(start_batch(&draw, batch));
                draw_levels(device, draw.tier, firsts[shown], last);
            }
        }
    }
    return TSZ_OK;
}

tsz_status terrain_draw_batches(const terrain_draw *draw)
{
    gl_device *device = draw->context->device;
    float fog[4];
    terrain_fog_color(&draw->mirror->desc, draw->context->background, fog);
    bool fades = fog[3] < 1;
    bool shaded = !(draw->frame->view.flags & TSZ_VIEW_DEPTH_ONLY);
    gl_set_depth(device, true, true);
    gl_set_culling(device, true);
    gl_set_blend(device, fades ? BLEND_OVER : BLEND_NONE);
    // Land that fades into the host's sky must not show the hills behind it, so its depth goes down first. Tiers
    // that end before the fog need no such pass, unless a tint or a shader may make them translucent too.
    if (fades || !shaded) {
        const tsz_terrain_desc *desc = &draw->mirror->desc;
        double opaque = shaded && !gl_is_shading(device) ? desc->fog_start * desc->view_distance : 0;
        TRY(draw_tiers(*draw, BATCH_DEPTH, BATCH_UNDERFOOT, opaque));
    }
    return shaded ? draw_tiers(*draw, BATCH_UNDERFOOT, BATCH_COUNT, 0) : TSZ_OK;
}
