// The keys of beams and their materials.
#include "scene/keys.h"

#include "beam/api/objects.h"

tsz_status beam_own_material(tsz_scene *scene, tsz_beam handle, tsz_beam_material *material)
{
    object *found;
    TRY(scene_lookup(scene, handle, TSZ_KIND_BEAM, &found));
    const beam *held = (beam *)found;
    const beam_material *current = held->material;
    if (current && current->object.automatic && current->object.users == 1) {
        *material = current->object.handle;
        return TSZ_OK;
    }
    tsz_beam_material_desc parameters = beam_material_desc(held);
    TRY(tsz_beam_material_create(scene, &parameters, material));
    beam_material *copy = (beam_material *)slots_find(&scene->slots, *material);
    copy->object.automatic = true;
    copy->read_from_item = true;
    if (current) {
        copy->data = current->data;
        copy->clock = current->clock;
    }
    tsz_beam_desc desc = {.struct_size = sizeof desc};
    TRY(tsz_beam_get_desc(scene, handle, &desc));
    desc.material = *material;
    return tsz_beam_set_desc(scene, handle, &desc);
}

static tsz_status transfer_own_material(tsz_scene *scene, tsz_handle handle, uint32_t index, void *whole, bool sets)
{
    (void)index;
    object *found;
    TRY(scene_lookup(scene, handle, TSZ_KIND_BEAM, &found));
    tsz_beam_material_desc current = beam_material_desc((beam *)found);
    if (!sets) {
        memcpy(whole, &current, sizeof current);
        return TSZ_OK;
    }
    if (memcmp(whole, (const char *)&current, sizeof current) == 0) {
        return TSZ_OK;
    }
    tsz_beam_desc before = {.struct_size = sizeof before};
    TRY(tsz_beam_get_desc(scene, handle, &before));
    tsz_beam_material material;
    TRY(beam_own_material(scene, handle, &material));
    tsz_status status = tsz_beam_material_set_desc(scene, material, whole);
    if (status != TSZ_OK) {
        tsz_beam_set_desc(scene, handle, &before);
    }
    return status;
}

KEY_TRANSFER(transfer_beam, tsz_beam_get_desc, tsz_beam_set_desc)
KEY_TRANSFER(transfer_material, tsz_beam_material_get_desc, tsz_beam_material_set_desc)

const key_group beam_key_groups[] = {
    {TSZ_KIND_BEAM, "", &beam_fields, transfer_beam, NULL},
    {TSZ_KIND_BEAM, "", &beam_material_fields, transfer_own_material, NULL},
    {TSZ_KIND_BEAM_MATERIAL, "", &beam_material_fields, transfer_material, NULL},
    {0},
};
