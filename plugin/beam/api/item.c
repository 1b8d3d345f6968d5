// A beam's life and its description.
#include "beam/api/objects.h"

static void release_store_if_empty(world *world)
{
    path_store *store = world_paths(world);
    if (store && store->beam_count == 0) {
        path_store_free(store);
        world->shared[TSZ_KIND_BEAM] = NULL;
    }
}

static void destroy(object *destroyed)
{
    beam *held = (beam *)destroyed;
    if (held->has_path_slot) {
        path_store_remove(world_paths(destroyed->world), destroyed->index);
    }
    release_store_if_empty(destroyed->world);
    object_unuse((object *)held->material);
    ARRAY_FREE(&held->widths);
    ARRAY_FREE(&held->rolls);
    ARRAY_FREE(&held->sides);
    trail_free(held->trail);
    ARRAY_FREE(&held->solved_sides);
    ARRAY_FREE(&held->corners);
    ARRAY_FREE(&held->distances);
}

void beam_mark_line(beam *changed)
{
    path_store *store = world_paths(changed->item.object.world);
    store->revision++;
    path_store_mark(store, changed->item.object.index);
}

static tsz_status place(item *placed, owner *owner, const tsz_placement *placement, const transform *transform)
{
    (void)owner;
    (void)placement;
    for (int i = 0; i < 9; i++) {
        if (transform->axes[i / 3][i % 3] != placed->transform.axes[i / 3][i % 3]) {
            beam_reshape((beam *)placed, transform);
            break;
        }
    }
    return TSZ_OK;
}

static float measure_material(const beam *held, float (*measure)(const beam_material_data *data))
{
    if (held->material) {
        return measure(&held->material->data);
    }
    beam_material_data defaults;
    beam_material_data_init(&defaults);
    return measure(&defaults);
}

float beam_size(const beam *held)
{
    return held->desc.thickness * measure_material(held, beam_material_size);
}

// The rounded line lies within the hull of the points.
static tsz_status get_bounds(item *measured, owner *owner, bounds *box)
{
    beam *held = (beam *)measured;
    solved_line line;
    TRY(beam_solve(owner, held, &line));
    *box = bounds_empty();
    if (line.summary.corner_count == 0) {
        return TSZ_OK;
    }
    const path *points = beam_path(held);
    for (uint32_t i = 0; i < points->count; i++) {
        const float *xyz = path_points(points) + 3 * (size_t)i;
        double point[3];
        transform_point(&measured->transform, (const double[3]){xyz[0], xyz[1], xyz[2]}, point);
        point[1] += beam_rise(held->desc.lift, measured->object.world->y_axis);
        bounds_add(box, point);
    }
    double reach = held->desc.thickness * profile_widest(&held->widths) * measure_material(held, beam_material_reach);
    for (int i = 0; i < 3; i++) {
        box->minimum[i] -= reach;
        box->maximum[i] += reach;
    }
    return TSZ_OK;
}

static const object_class beam_class = {
    .kind = TSZ_KIND_BEAM, .destroy = destroy, .get_bounds = get_bounds, .place = place};

tsz_beam_material_desc beam_material_desc(const beam *held)
{
    if (held->material) {
        return held->material->data.desc;
    }
    tsz_beam_material_desc defaults;
    fields_init(&beam_material_fields, &defaults, sizeof defaults);
    return defaults;
}

// The tint is the item's, which other calls change too.
static tsz_beam_desc current_desc(const beam *held)
{
    tsz_beam_desc desc = held->desc;
    memcpy(desc.tint, held->item.shading.tint, sizeof desc.tint);
    return desc;
}

static tsz_status set_desc(tsz_scene *scene, beam *changed, const tsz_beam_desc *given)
{
    tsz_beam_desc desc = current_desc(changed);
    object *material;
    TRY(fields_update(&scene->owner, &beam_fields, given, &desc, &desc));
    TRY(scene_lookup_optional(scene, desc.material, TSZ_KIND_BEAM_MATERIAL, &material));
    const bool reshapes = desc.corner_radius != changed->desc.corner_radius ||
                          desc.max_deviation != changed->desc.max_deviation || desc.frames != changed->desc.frames;
    object_use(material);
    object_unuse((object *)changed->material);
    changed->material = (beam_material *)material;
    changed->desc = desc;
    if (reshapes) {
        beam_reshape(changed, &changed->item.transform);
    }
    memcpy(changed->item.shading.tint, desc.tint, sizeof desc.tint);
    scene_touch(scene, &changed->item.object);
    return TSZ_OK;
}

static tsz_status fill(tsz_scene *scene, beam *made, const tsz_beam_desc *desc)
{
    const object *base = &made->item.object;
    if (!world_paths(&scene->world)) {
        path_store *store = memory_zeroed(&scene->owner, 1, sizeof *store);
        if (!store) {
            return TSZ_OUT_OF_MEMORY;
        }
        store->identity = base->serial + 1;
        scene->world.shared[TSZ_KIND_BEAM] = store;
    }
    TRY(path_store_add(&scene->owner, world_paths(&scene->world), base->index, base->handle));
    made->has_path_slot = true;
    fields_init(&beam_fields, &made->desc, sizeof made->desc);
    beam_mark_line(made);
    return set_desc(scene, made, desc);
}

static tsz_status create(tsz_scene *scene, const tsz_beam_desc *desc, tsz_beam *handle)
{
    object *made;
    TRY(scene_add(scene, &beam_class, sizeof(beam), &made));
    tsz_status status = fill(scene, (beam *)made, desc);
    if (status != TSZ_OK) {
        scene_remove(scene, made);
        return status;
    }
    *handle = made->handle;
    return TSZ_OK;
}

void tsz_beam_desc_init(tsz_beam_desc *desc, size_t size)
{
    fields_init(&beam_fields, desc, size);
}

tsz_status tsz_beam_create(tsz_scene *scene, const tsz_beam_desc *desc, tsz_beam *beam)
{
    TRY(scene_enter(scene));
    tsz_status status = REQUIRE(&scene->owner, beam);
    return scene_leave(scene, status == TSZ_OK ? create(scene, desc, beam) : status);
}

tsz_status tsz_beam_get_desc(tsz_scene *scene, tsz_beam handle, tsz_beam_desc *desc)
{
    object *found;
    TRY(scene_enter_object(scene, handle, TSZ_KIND_BEAM, &found));
    const tsz_beam_desc whole = current_desc((beam *)found);
    return scene_leave(scene, struct_give(&scene->owner, beam_fields.name, &whole, sizeof whole, desc));
}

tsz_status tsz_beam_set_desc(tsz_scene *scene, tsz_beam handle, const tsz_beam_desc *desc)
{
    object *found;
    TRY(scene_enter_object(scene, handle, TSZ_KIND_BEAM, &found));
    tsz_status status = REQUIRE(&scene->owner, desc);
    return scene_leave(scene, status == TSZ_OK ? set_desc(scene, (beam *)found, desc) : status);
}
