// All that a new kind of item needs for every language to reach it. new_kind.py adds its rows to the registry.
#include "lamp.h"

#include "scene/keys.h"

typedef struct lamp {
    item item;
    tsz_lamp_desc desc;
    float_array flickers;
} lamp;

static const field rows[] = {{FIELD(tsz_lamp_desc, brightness, FLOAT), .initial = {1}, .maximum = 100}};
const field_table lamp_fields = FIELD_TABLE(tsz_lamp_desc, rows);

KEY_TRANSFER(transfer_lamp, tsz_lamp_get_desc, tsz_lamp_set_desc)
const key_group lamp_key_groups[] = {{TSZ_KIND_LAMP, "", &lamp_fields, transfer_lamp, NULL}, {0}};

static void destroy(object *destroyed)
{
    ARRAY_FREE(&((lamp *)destroyed)->flickers);
}

static const object_class lamp_class = {.kind = TSZ_KIND_LAMP, .destroy = destroy};

void tsz_lamp_desc_init(tsz_lamp_desc *desc, size_t size)
{
    fields_init(&lamp_fields, desc, size);
}

tsz_status tsz_lamp_create(tsz_scene *scene, const tsz_lamp_desc *desc, tsz_lamp *handle)
{
    object *made;
    TRY(scene_add(scene, &lamp_class, sizeof(lamp), &made));
    *handle = made->handle;
    return fields_accept(&scene->owner, &lamp_fields, desc, &((lamp *)made)->desc);
}

static lamp *find(tsz_scene *scene, tsz_lamp handle)
{
    return (lamp *)slots_find(&scene->slots, handle);
}

tsz_status tsz_lamp_get_desc(tsz_scene *scene, tsz_lamp handle, tsz_lamp_desc *desc)
{
    return struct_give(&scene->owner, lamp_fields.name, &find(scene, handle)->desc, sizeof *desc, desc);
}

tsz_status tsz_lamp_set_desc(tsz_scene *scene, tsz_lamp handle, const tsz_lamp_desc *desc)
{
    return fields_accept(&scene->owner, &lamp_fields, desc, &find(scene, handle)->desc);
}

tsz_status tsz_lamp_get_flickers(tsz_scene *scene, tsz_lamp handle, float *flickers, uint32_t capacity, uint32_t *count)
{
    const float_array *held = &find(scene, handle)->flickers;
    return array_give(&scene->owner, held->items, held->count, sizeof *flickers, flickers, capacity, count);
}

tsz_status tsz_lamp_set_flickers(tsz_scene *scene, tsz_lamp handle, const float *flickers, uint32_t count)
{
    float_array *held = &find(scene, handle)->flickers;
    held->count = 0;
    return ARRAY_APPEND(&scene->owner, held, flickers, count);
}

tsz_status tsz_lamp_get_light(tsz_scene *scene, tsz_lamp handle, const double *position, double *light)
{
    *light = find(scene, handle)->desc.brightness /
             (position[0] * position[0] + position[1] * position[1] + position[2] * position[2]);
    return TSZ_OK;
}
