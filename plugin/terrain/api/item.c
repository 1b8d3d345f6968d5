// Making a terrain, and its description, layers and climate.
#include "terrain/api/editing.h"

void tsz_terrain_desc_init(tsz_terrain_desc *desc, size_t size)
{
    fields_init(&terrain_desc_fields, desc, size);
}

void tsz_terrain_layer_init(tsz_terrain_layer *layer, size_t size)
{
    fields_init(&terrain_layer_fields, layer, size);
}

static tsz_status accept_desc(owner *owner, const tsz_terrain_desc *given, const tsz_terrain_desc *current,
                              tsz_terrain_desc *desc)
{
    TRY(fields_update(owner, &terrain_desc_fields, given, current, desc));
    TRY(check_reserved(owner, "tsz_terrain_desc", desc->reserved != 0));
    return terrain_check_desc(owner, desc);
}

static tsz_status create(tsz_scene *scene, const tsz_terrain_desc *given, tsz_terrain *terrain)
{
    tsz_terrain_desc desc;
    object *added;
    TRY(REQUIRE(&scene->owner, terrain));
    TRY(accept_desc(&scene->owner, given, NULL, &desc));
    TRY(scene_add(scene, &terrain_class, sizeof(terrain_item), &added));
    ((terrain_item *)added)->desc = desc;
    stream_init(&((terrain_item *)added)->stream, &scene->memory, &desc);
    tsz_terrain_heightmap_init(&((terrain_item *)added)->stream.field.heightmap.desc, sizeof(tsz_terrain_heightmap));
    *terrain = added->handle;
    return TSZ_OK;
}

tsz_status tsz_terrain_create(tsz_scene *scene, const tsz_terrain_desc *desc, tsz_terrain *terrain)
{
    TRY(scene_enter(scene));
    return scene_leave(scene, create(scene, desc, terrain));
}

tsz_status tsz_terrain_get_desc(tsz_scene *scene, tsz_terrain terrain, tsz_terrain_desc *desc)
{
    terrain_item *found;
    TRY(terrain_enter(scene, terrain, &found));
    return scene_leave(scene, struct_give(&scene->owner, "tsz_terrain_desc", &found->desc, sizeof found->desc, desc));
}

static tsz_status set_desc(tsz_scene *scene, terrain_item *terrain, const tsz_terrain_desc *desc)
{
    chunk_stream *stream = &terrain->stream;
    tsz_terrain_desc whole;
    TRY(REQUIRE(&scene->owner, desc));
    TRY(accept_desc(&scene->owner, desc, &terrain->desc, &whole));
    if (whole.resolution != terrain->desc.resolution && height_field_is_edited(&stream->field)) {
        return FAIL(&scene->owner, TSZ_IN_USE,
                    "resolution cannot change while the terrain has edits or supplied heights; remove them first with "
                    "tsz_terrain_clear_edits");
    }
    if (!height_field_is_same(&whole, &terrain->desc)) {
        TRY(stream_reset(&scene->owner, stream, &whole));
    }
    if (!whole.threaded) {
        worker_set_running(&stream->worker, false);
    }
    stream_set_distances(stream, &whole);
    terrain->desc = whole;
    scene_touch(scene, &terrain->item.object);
    return TSZ_OK;
}

tsz_status tsz_terrain_set_desc(tsz_scene *scene, tsz_terrain terrain, const tsz_terrain_desc *desc)
{
    terrain_item *found;
    TRY(terrain_enter(scene, terrain, &found));
    return scene_leave(scene, set_desc(scene, found, desc));
}

static tsz_status accept_layer(tsz_scene *scene, const void *given, const void *current, tsz_terrain_layer *layer,
                               object *images[IMAGES_PER_LAYER])
{
    TRY(fields_update(&scene->owner, &terrain_layer_fields, given, current, layer));
    TRY(terrain_check_layer(&scene->owner, layer));
    TRY(scene_lookup_optional(scene, layer->image, TSZ_KIND_IMAGE, &images[0]));
    TRY(scene_lookup_optional(scene, layer->normal_map, TSZ_KIND_IMAGE, &images[1]));
    return scene_lookup_optional(scene, layer->height_map, TSZ_KIND_IMAGE, &images[2]);
}

static tsz_status check_stride(owner *owner, const tsz_terrain_layer *layers)
{
    TRY(REQUIRE(owner, layers));
    if (layers->struct_size < sizeof layers->struct_size || layers->struct_size % _Alignof(tsz_terrain_layer) != 0) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "the first layer's struct_size is %u; call tsz_terrain_layer_init",
                    layers->struct_size);
    }
    return TSZ_OK;
}

static tsz_status set_layers(tsz_scene *scene, terrain_item *terrain, const tsz_terrain_layer *layers, uint32_t count)
{
    if (count > TSZ_TERRAIN_LAYER_LIMIT) {
        return FAIL(&scene->owner, TSZ_OVER_LIMIT, "%u layers are more than the limit of %d", count,
                    TSZ_TERRAIN_LAYER_LIMIT);
    }
    if (count > 0) {
        TRY(check_stride(&scene->owner, layers));
    }
    const terrain_layers old = terrain_drawn_layers(terrain);
    terrain_layers accepted = {.count = count};
    object *images[COUNT_OF(terrain->images)] = {0};
    for (uint32_t i = 0; i < count; i++) {
        const void *given = (const char *)layers + (size_t)i * layers->struct_size;
        const void *current = fields_find_current(&terrain_layer_fields, given, i, old.items, old.count);
        tsz_status status =
            accept_layer(scene, given, current, &accepted.items[i], &images[(size_t)IMAGES_PER_LAYER * i]);
        if (status != TSZ_OK) {
            owner_prefix(&scene->owner, "layers[%u]: ", i);
            return status;
        }
    }
    for (uint32_t i = 0; i < COUNT_OF(images); i++) {
        object_use(images[i]);
        object_unuse(terrain->images[i]);
        terrain->images[i] = images[i];
    }
    terrain->layers = accepted;
    scene_touch(scene, &terrain->item.object);
    return TSZ_OK;
}

tsz_status tsz_terrain_set_layers(tsz_scene *scene, tsz_terrain terrain, const tsz_terrain_layer *layers,
                                  uint32_t count)
{
    terrain_item *found;
    TRY(terrain_enter(scene, terrain, &found));
    return scene_leave(scene, set_layers(scene, found, layers, count));
}

static tsz_status get_layers(owner *owner, const terrain_item *terrain, tsz_terrain_layer *layers, uint32_t capacity,
                             uint32_t *count)
{
    TRY(REQUIRE(owner, count));
    if (capacity > 0) {
        TRY(check_stride(owner, layers));
    }
    terrain_layers drawn = terrain_drawn_layers(terrain);
    for (uint32_t i = 0; i < drawn.count && i < capacity; i++) {
        tsz_terrain_layer *out = (tsz_terrain_layer *)((char *)layers + (size_t)i * layers->struct_size);
        out->struct_size = layers->struct_size;
        TRY(struct_give(owner, "tsz_terrain_layer", &drawn.items[i], sizeof drawn.items[i], out));
    }
    *count = drawn.count;
    return TSZ_OK;
}

tsz_status tsz_terrain_get_layers(tsz_scene *scene, tsz_terrain terrain, tsz_terrain_layer *layers, uint32_t capacity,
                                  uint32_t *count)
{
    terrain_item *found;
    TRY(terrain_enter(scene, terrain, &found));
    return scene_leave(scene, get_layers(&scene->owner, found, layers, capacity, count));
}

tsz_status tsz_terrain_get_climate(tsz_scene *scene, tsz_terrain terrain, double x, double z, double *moisture,
                                   double *temperature)
{
    terrain_item *found;
    TRY(terrain_enter(scene, terrain, &found));
    double own[2];
    tsz_status status = terrain_localize(&scene->owner, found, (const double[]){x, z}, own);
    if (status == TSZ_OK) {
        climate here = climate_at(&found->desc, own[0], own[1]);
        if (moisture) {
            *moisture = here.moisture;
        }
        if (temperature) {
            *temperature = here.temperature;
        }
    }
    return scene_leave(scene, status);
}
