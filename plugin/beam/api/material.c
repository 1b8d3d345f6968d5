// The calls on beam materials.
#include "beam/api/objects.h"
#include "scene/mesh.h"

static void destroy(object *destroyed)
{
    object_unuse(((beam_material *)destroyed)->image);
    object_unuse(((beam_material *)destroyed)->mesh);
}

static const object_class material_class = {.kind = TSZ_KIND_BEAM_MATERIAL, .destroy = destroy};

static float measure_reach(const mesh *bent)
{
    const bounds *box = &bent->geometry->box;
    return (float)hypot(fmax(-box->minimum[0], box->maximum[0]), fmax(-box->minimum[1], box->maximum[1]));
}

static tsz_status set_desc(tsz_scene *scene, beam_material *changed, const tsz_beam_material_desc *given)
{
    tsz_beam_material_desc desc;
    object *picture;
    object *bent;
    TRY(fields_update(&scene->owner, &beam_material_fields, given, &changed->data.desc, &desc));
    TRY(scene_lookup_optional(scene, desc.image, TSZ_KIND_IMAGE, &picture));
    TRY(scene_lookup_optional(scene, desc.mesh, TSZ_KIND_MESH, &bent));
    object_use(bent);
    object_unuse(changed->mesh);
    changed->mesh = bent;
    changed->data.mesh_reach = bent ? measure_reach((mesh *)bent) : 0.0f;
    object_use(picture);
    object_unuse(changed->image);
    changed->image = picture;
    changed->data.desc = desc;
    scene_touch(scene, &changed->object);
    return TSZ_OK;
}

static tsz_status create(tsz_scene *scene, const tsz_beam_material_desc *desc, tsz_beam_material *material)
{
    TRY(REQUIRE(&scene->owner, material));
    object *added;
    TRY(scene_add(scene, &material_class, sizeof(beam_material), &added));
    beam_material *made = (beam_material *)added;
    beam_material_data_init(&made->data);
    tsz_status status = set_desc(scene, made, desc);
    if (status != TSZ_OK) {
        scene_remove(scene, added);
        return status;
    }
    *material = added->handle;
    return TSZ_OK;
}

static tsz_status check_stop_count(owner *owner, uint32_t count)
{
    if (count == 0) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "a gradient needs at least one colour");
    }
    if (count > TSZ_BEAM_COLOR_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, "%u colours are more than the limit of %d in a gradient", count,
                    TSZ_BEAM_COLOR_LIMIT);
    }
    return TSZ_OK;
}

static tsz_status set_gradient(tsz_scene *scene, beam_material *changed, const tsz_beam_stop *stops, uint32_t count)
{
    owner *owner = &scene->owner;
    TRY(REQUIRE(owner, stops));
    TRY(check_stop_count(owner, count));
    for (uint32_t i = 0; i < 4 * count; i++) {
        if (!(stops[i / 4].color[i % 4] >= 0.0f && stops[i / 4].color[i % 4] <= 1.0f)) {
            return FAIL(owner, TSZ_BAD_ARGUMENT, "colour %u has a channel outside 0 to 1; use intensity to go brighter",
                        i / 4);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!(stops[i].at >= (i > 0 ? stops[i - 1].at : 0.0f) && stops[i].at <= 1.0f)) {
            return FAIL(owner, TSZ_BAD_ARGUMENT, "stop %u must lie from 0 to 1, and not before the one before it", i);
        }
    }
    beam_material_data *data = &changed->data;
    for (uint32_t i = 0; i < TSZ_BEAM_COLOR_LIMIT; i++) {
        const tsz_beam_stop stop = i < count ? stops[i] : (tsz_beam_stop){0};
        data->places[i] = stop.at;
        memcpy(data->colors[i], stop.color, sizeof stop.color);
    }
    data->color_count = count;
    data->colors_given = 1;
    scene_touch(scene, &changed->object);
    return TSZ_OK;
}

static tsz_status set_colors(tsz_scene *scene, beam_material *changed, const float *rgba, uint32_t count)
{
    TRY(REQUIRE(&scene->owner, rgba));
    TRY(check_stop_count(&scene->owner, count));
    tsz_beam_stop stops[TSZ_BEAM_COLOR_LIMIT];
    for (uint32_t i = 0; i < count; i++) {
        stops[i].at = beam_even_stop(i, count);
        memcpy(stops[i].color, rgba + 4 * (size_t)i, sizeof stops[i].color);
    }
    return set_gradient(scene, changed, stops, count);
}

void tsz_beam_material_desc_init(tsz_beam_material_desc *desc, size_t size)
{
    fields_init(&beam_material_fields, desc, size);
}

tsz_status tsz_beam_material_create(tsz_scene *scene, const tsz_beam_material_desc *desc, tsz_beam_material *material)
{
    TRY(scene_enter(scene));
    return scene_leave(scene, create(scene, desc, material));
}

tsz_status tsz_beam_material_get_desc(tsz_scene *scene, tsz_beam_material material, tsz_beam_material_desc *desc)
{
    object *found;
    TRY(scene_enter_object(scene, material, TSZ_KIND_BEAM_MATERIAL, &found));
    const beam_material_data *data = &((beam_material *)found)->data;
    return scene_leave(scene, struct_give(&scene->owner, beam_material_fields.name, &data->desc, sizeof *desc, desc));
}

tsz_status tsz_beam_material_set_desc(tsz_scene *scene, tsz_beam_material material, const tsz_beam_material_desc *desc)
{
    object *found;
    TRY(scene_enter_object(scene, material, TSZ_KIND_BEAM_MATERIAL, &found));
    tsz_status status = REQUIRE(&scene->owner, desc);
    return scene_leave(scene, status == TSZ_OK ? set_desc(scene, (beam_material *)found, desc) : status);
}

tsz_status tsz_beam_material_get_colors(tsz_scene *scene, tsz_beam_material material, float *rgba, uint32_t capacity,
                                        uint32_t *count)
{
    object *found;
    TRY(scene_enter_object(scene, material, TSZ_KIND_BEAM_MATERIAL, &found));
    const beam_material_data *data = &((beam_material *)found)->data;
    return scene_leave(scene, array_give(&scene->owner, data->colors, data->color_count, sizeof data->colors[0], rgba,
                                         capacity, count));
}

tsz_status tsz_beam_material_set_colors(tsz_scene *scene, tsz_beam_material material, const float *rgba, uint32_t count)
{
    object *found;
    TRY(scene_enter_object(scene, material, TSZ_KIND_BEAM_MATERIAL, &found));
    return scene_leave(scene, set_colors(scene, (beam_material *)found, rgba, count));
}

tsz_status tsz_beam_material_get_gradient(tsz_scene *scene, tsz_beam_material material, tsz_beam_stop *stops,
                                          uint32_t capacity, uint32_t *count)
{
    object *found;
    TRY(scene_enter_object(scene, material, TSZ_KIND_BEAM_MATERIAL, &found));
    const beam_material_data *data = &((beam_material *)found)->data;
    tsz_beam_stop all[TSZ_BEAM_COLOR_LIMIT];
    for (uint32_t i = 0; i < data->color_count; i++) {
        all[i].at = data->places[i];
        memcpy(all[i].color, data->colors[i], sizeof all[i].color);
    }
    return scene_leave(scene, array_give(&scene->owner, all, data->color_count, sizeof *all, stops, capacity, count));
}

tsz_status tsz_beam_material_set_gradient(tsz_scene *scene, tsz_beam_material material, const tsz_beam_stop *stops,
                                          uint32_t count)
{
    object *found;
    TRY(scene_enter_object(scene, material, TSZ_KIND_BEAM_MATERIAL, &found));
    return scene_leave(scene, set_gradient(scene, (beam_material *)found, stops, count));
}
