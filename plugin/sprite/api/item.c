// The public calls on sprites.
#include <string.h>

#include "scene/scene.h"
#include "sprite/model/sprite.h"

void tsz_sprite_desc_init(tsz_sprite_desc *desc, size_t size)
{
    fields_init(&sprite_fields, desc, size);
}

static sprite *as_sprite(object *found)
{
    return (sprite *)found;
}

static tsz_status apply_desc(tsz_scene *scene, sprite *changed, const tsz_sprite_desc *given)
{
    tsz_sprite_desc desc;
    object *picture;
    TRY(fields_update(&scene->owner, &sprite_fields, given, &changed->desc, &desc));
    TRY(scene_lookup_optional(scene, desc.image, TSZ_KIND_IMAGE, &picture));
    TRY(sprite_set_desc(&scene->owner, changed, &desc, (image *)picture));
    scene_touch(scene, &changed->item.object);
    return TSZ_OK;
}

static tsz_status create(tsz_scene *scene, const tsz_sprite_desc *desc, tsz_sprite *sprite_handle)
{
    TRY(REQUIRE(&scene->owner, sprite_handle));
    object *added;
    TRY(scene_add(scene, &sprite_class, sizeof(sprite), &added));
    tsz_sprite_desc_init(&as_sprite(added)->desc, sizeof(tsz_sprite_desc));
    tsz_status status = apply_desc(scene, as_sprite(added), desc);
    if (status != TSZ_OK) {
        scene_remove(scene, added);
        return status;
    }
    *sprite_handle = added->handle;
    return TSZ_OK;
}

tsz_status tsz_sprite_create(tsz_scene *scene, const tsz_sprite_desc *desc, tsz_sprite *sprite)
{
    TRY(scene_enter(scene));
    return scene_leave(scene, create(scene, desc, sprite));
}

tsz_status tsz_sprite_get_desc(tsz_scene *scene, tsz_sprite sprite, tsz_sprite_desc *desc)
{
    object *found;
    TRY(scene_enter_object(scene, sprite, TSZ_KIND_SPRITE, &found));
    return scene_leave(scene, struct_give(&scene->owner, "desc", &as_sprite(found)->desc, sizeof *desc, desc));
}

tsz_status tsz_sprite_set_desc(tsz_scene *scene, tsz_sprite sprite, const tsz_sprite_desc *desc)
{
    object *found;
    TRY(scene_enter_object(scene, sprite, TSZ_KIND_SPRITE, &found));
    return scene_leave(scene, desc ? apply_desc(scene, as_sprite(found), desc) : REQUIRE(&scene->owner, desc));
}

static tsz_status check_moves(tsz_scene *scene, const tsz_sprite *sprites, const double *positions, uint32_t count)
{
    owner *owner = &scene->owner;
    if (count > TSZ_SPRITE_MOVE_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, "%u sprites are over the limit of %d in one call (TSZ_SPRITE_MOVE_LIMIT)",
                    count, TSZ_SPRITE_MOVE_LIMIT);
    }
    TRY(REQUIRE(owner, sprites));
    TRY(REQUIRE(owner, positions));
    for (uint32_t i = 0; i < count; i++, positions += 3) {
        object *found;
        if (scene_lookup(scene, sprites[i], TSZ_KIND_SPRITE, &found) != TSZ_OK) {
            owner_prefix(owner, "sprites[%u]: ", i);
            return TSZ_BAD_HANDLE;
        }
        if (!(fabs(positions[0]) <= WORLD_LIMIT && fabs(positions[1]) <= WORLD_LIMIT &&
              fabs(positions[2]) <= WORLD_LIMIT)) {
            return FAIL(owner, TSZ_BAD_ARGUMENT, "position %u is not finite, or lies beyond the limit of 1e12", i);
        }
    }
    return TSZ_OK;
}

tsz_status tsz_scene_move_sprites(tsz_scene *scene, const tsz_sprite *sprites, const double *positions, uint32_t count)
{
    TRY(scene_enter(scene));
    tsz_status status = count > 0 ? check_moves(scene, sprites, positions, count) : TSZ_OK;
    for (uint32_t i = 0; status == TSZ_OK && i < count; i++, positions += 3) {
        item *moved = (item *)scene->slots.all.items[handle_index(&scene->slots, sprites[i])].object;
        memcpy(moved->placement.position, positions, sizeof moved->placement.position);
        memcpy(moved->transform.position, positions, sizeof moved->transform.position);
        scene_touch_placement(scene, moved);
    }
    return scene_leave(scene, status);
}
