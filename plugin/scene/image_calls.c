// The public calls on images.
#include <string.h>

#include "scene/scene.h"

tsz_status scene_add_image(tsz_scene *scene, const pixels *content, image **added)
{
    object *made;
    tsz_status status = scene_add(scene, &image_class, sizeof(image), &made);
    if (status != TSZ_OK) {
        memory_release(content);
        return status;
    }
    *added = (image *)made;
    (*added)->pixels = content;
    return TSZ_OK;
}

static tsz_status copy_pixels(owner *owner, uint32_t width, uint32_t height, const uint8_t *rgba, pixels **copy)
{
    TRY(REQUIRE(owner, rgba));
    TRY(pixels_create(owner, width, height, copy));
    memcpy((*copy)->rgba, rgba, (size_t)width * height * 4);
    return TSZ_OK;
}

static tsz_status create_image(tsz_scene *scene, uint32_t width, uint32_t height, const uint8_t *rgba, tsz_image *image)
{
    pixels *copy;
    struct image *added;
    TRY(REQUIRE(&scene->owner, image));
    TRY(copy_pixels(&scene->owner, width, height, rgba, &copy));
    TRY(scene_add_image(scene, copy, &added));
    *image = added->object.handle;
    return TSZ_OK;
}

tsz_status tsz_image_create(tsz_scene *scene, uint32_t width, uint32_t height, const uint8_t *rgba, tsz_image *image)
{
    TRY(scene_enter(scene));
    return scene_leave(scene, create_image(scene, width, height, rgba, image));
}

static tsz_status set_pixels(tsz_scene *scene, image *changed, const uint8_t *rgba)
{
    pixels *copy;
    TRY(copy_pixels(&scene->owner, changed->pixels->width, changed->pixels->height, rgba, &copy));
    memory_release(changed->pixels);
    changed->pixels = copy;
    scene_touch(scene, &changed->object);
    return TSZ_OK;
}

tsz_status tsz_image_set_pixels(tsz_scene *scene, tsz_image image, const uint8_t *rgba)
{
    object *found;
    TRY(scene_enter_object(scene, image, TSZ_KIND_IMAGE, &found));
    return scene_leave(scene, set_pixels(scene, (struct image *)found, rgba));
}

tsz_status tsz_image_get_pixels(tsz_scene *scene, tsz_image image, uint32_t *width, uint32_t *height,
                                const uint8_t **rgba)
{
    object *found;
    TRY(scene_enter_object(scene, image, TSZ_KIND_IMAGE, &found));
    const pixels *content = ((struct image *)found)->pixels;
    if (width) {
        *width = content->width;
    }
    if (height) {
        *height = content->height;
    }
    if (rgba) {
        *rgba = content->rgba;
    }
    return scene_leave(scene, TSZ_OK);
}
