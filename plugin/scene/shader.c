// The public calls on shaders, and on the shading of items.
#include "scene/shader.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "base/text.h"

static void release_value(shader_value *value)
{
    memory_release(value->numbers);
    object_unuse(value->held_image);
}

static void destroy_shader(object *destroyed)
{
    shader *held = (shader *)destroyed;
    for (size_t i = 0; i < held->values.count; i++) {
        release_value(&held->values.items[i]);
    }
    ARRAY_FREE(&held->values);
    memory_release(held->text);
    memory_release(held->text_file);
}

static const object_class shader_class = {.kind = TSZ_KIND_SHADER, .destroy = destroy_shader};

// ---- Text ----

static tsz_status set_text(tsz_scene *scene, shader *changed, const char *text)
{
    owner *owner = &scene->owner;
    TRY(REQUIRE(owner, text));
    if (strlen(text) > TSZ_SHADER_TEXT_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, "the shader is longer than the limit of %d bytes", TSZ_SHADER_TEXT_LIMIT);
    }
    if (!strstr(text, "tsz_shade")) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "a shader must define the function vec4 tsz_shade(tsz_surface s)");
    }
    // An editor's byte order mark, which a host passes on with the rest of a file.
    const char *copy = text_copy(owner, strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? text + 3 : text);
    if (!copy) {
        return TSZ_OUT_OF_MEMORY;
    }
    memory_release(changed->text);
    memory_release(changed->text_file);
    changed->text = copy;
    changed->text_file = NULL;
    scene_touch(scene, &changed->object);
    return TSZ_OK;
}

static tsz_status create(tsz_scene *scene, const char *text, tsz_shader *handle)
{
    object *made;
    TRY(scene_add(scene, &shader_class, sizeof(shader), &made));
    tsz_status status = set_text(scene, (shader *)made, text);
    if (status == TSZ_OK) {
        *handle = made->handle;
    } else {
        scene_remove(scene, made);
    }
    return status;
}

tsz_status tsz_shader_create(tsz_scene *scene, const char *text, tsz_shader *shader)
{
    TRY(scene_enter(scene));
    tsz_status status = REQUIRE(&scene->owner, shader);
    return scene_leave(scene, status == TSZ_OK ? create(scene, text, shader) : status);
}

tsz_status tsz_shader_get_text(tsz_scene *scene, tsz_shader shader, const char **text)
{
    object *found;
    TRY(scene_enter_object(scene, shader, TSZ_KIND_SHADER, &found));
    if (text) {
        *text = ((struct shader *)found)->text;
    }
    return scene_leave(scene, REQUIRE(&scene->owner, text));
}

tsz_status tsz_shader_set_text(tsz_scene *scene, tsz_shader shader, const char *text)
{
    object *found;
    TRY(scene_enter_object(scene, shader, TSZ_KIND_SHADER, &found));
    return scene_leave(scene, set_text(scene, (struct shader *)found, text));
}

// ---- Values ----

static size_t count_before(const shader_value_array *values, const char *name)
{
    size_t index = 0;
    while (index < values->count && strcmp(values->items[index].name, name) < 0) {
        index++;
    }
    return index;
}

const shader_value *shader_find_value(const shader_value_array *values, const char *name)
{
    size_t index = count_before(values, name);
    return index < values->count && strcmp(values->items[index].name, name) == 0 ? &values->items[index] : NULL;
}

static tsz_status check_name(owner *owner, const char *name)
{
    TRY(REQUIRE(owner, name));
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.[]");
    if (length == 0 || name[length] != '\0') {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "a uniform's name has letters, digits and underscores");
    }
    if (length > TSZ_SHADER_NAME_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, "a uniform's name is longer than the limit of %d bytes",
                    TSZ_SHADER_NAME_LIMIT);
    }
    if (strncmp(name, "tsz_", 4) == 0) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "\"%s\" cannot be set: names that start with tsz_ are the plugin's", name);
    }
    return TSZ_OK;
}

static tsz_status make_room(owner *owner, shader_value_array *values, const char *name, bool is_image)
{
    const shader_value *old = shader_find_value(values, name);
    uint32_t images = is_image;
    for (size_t i = 0; i < values->count; i++) {
        images += values->items[i].image != 0 && &values->items[i] != old;
    }
    if (images > TSZ_SHADER_IMAGE_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, "a shader may have %d images at most", TSZ_SHADER_IMAGE_LIMIT);
    }
    if (!old && values->count == TSZ_SHADER_UNIFORM_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, "a shader may have values for %d uniforms at most",
                    TSZ_SHADER_UNIFORM_LIMIT);
    }
    return ARRAY_RESERVE(owner, values, values->count + !old);
}

// With neither numbers nor an image, it removes the value.
static tsz_status set_value(tsz_scene *scene, shader *changed, const char *name, const double *numbers, uint32_t count,
                            object *image)
{
    shader_value_array *values = &changed->values;
    shader_value value = {.count = count, .image = image ? image->handle : 0, .held_image = image};
    bool kept = count > 0 || image;
    TRY(check_name(&scene->owner, name));
    memcpy(value.name, name, strlen(name) + 1);
    if (kept) {
        TRY(make_room(&scene->owner, values, name, image != NULL));
    }
    if (count > 0 && !(value.numbers = memory_duplicate(&scene->owner, numbers, count, sizeof *numbers))) {
        return TSZ_OUT_OF_MEMORY;
    }
    object_use(image);
    size_t index = count_before(values, name);
    bool replaces = shader_find_value(values, name) != NULL;
    if (replaces) {
        release_value(&values->items[index]);
    }
    if (kept != replaces) {
        memmove(values->items + index + kept, values->items + index + replaces,
                (values->count - index - replaces) * sizeof value);
        values->count = values->count + kept - replaces;
    }
    if (kept) {
        values->items[index] = value;
    }
    scene_touch(scene, &changed->object);
    return TSZ_OK;
}

static tsz_status set_uniform(tsz_scene *scene, shader *changed, const char *name, const double *numbers,
                              uint32_t count)
{
    if (count > TSZ_SHADER_NUMBER_LIMIT) {
        return FAIL(&scene->owner, TSZ_OVER_LIMIT, "%u numbers are more than the limit of %d for a uniform", count,
                    TSZ_SHADER_NUMBER_LIMIT);
    }
    if (count > 0) {
        TRY(REQUIRE(&scene->owner, numbers));
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!(fabs(numbers[i]) <= FLT_MAX)) {
            return FAIL(&scene->owner, TSZ_BAD_ARGUMENT, "number %u is not finite, or too large for a float", i);
        }
    }
    return set_value(scene, changed, name, numbers, count, NULL);
}

tsz_status tsz_shader_set_uniform(tsz_scene *scene, tsz_shader shader, const char *name, const double *numbers,
                                  uint32_t count)
{
    object *found;
    TRY(scene_enter_object(scene, shader, TSZ_KIND_SHADER, &found));
    return scene_leave(scene, set_uniform(scene, (struct shader *)found, name, numbers, count));
}

tsz_status tsz_shader_set_image(tsz_scene *scene, tsz_shader shader, const char *name, tsz_image image)
{
    object *found;
    object *used;
    TRY(scene_enter_object(scene, shader, TSZ_KIND_SHADER, &found));
    tsz_status status = scene_lookup_optional(scene, image, TSZ_KIND_IMAGE, &used);
    return scene_leave(scene,
                       status == TSZ_OK ? set_value(scene, (struct shader *)found, name, NULL, 0, used) : status);
}

static tsz_status get_uniform(owner *owner, const shader *held, const char *name, double *numbers, uint32_t capacity,
                              uint32_t *count)
{
    TRY(check_name(owner, name));
    const shader_value *value = shader_find_value(&held->values, name);
    if (!value) {
        return FAIL(owner, TSZ_NOT_FOUND, "the shader has no value for \"%s\"", name);
    }
    const double handle = value->image;
    return array_give(owner, value->image ? &handle : value->numbers, value->image ? 1 : value->count, sizeof *numbers,
                      numbers, capacity, count);
}

tsz_status tsz_shader_get_uniform(tsz_scene *scene, tsz_shader shader, const char *name, double *numbers,
                                  uint32_t capacity, uint32_t *count)
{
    object *found;
    TRY(scene_enter_object(scene, shader, TSZ_KIND_SHADER, &found));
    return scene_leave(scene, get_uniform(&scene->owner, (struct shader *)found, name, numbers, capacity, count));
}

// ---- The shading of items ----

static const field shading_rows[] = {
    {FIELD(tsz_shading, tint, COLOR), .initial = {1, 1, 1, 1}, .maximum = 1,
     .help = "Multiplies all that the item draws."},
    {FIELD(tsz_shading, shader, HANDLE), .kind = TSZ_KIND_SHADER, .help = "Changes the colour of all that it draws."},
};

const field_table shading_fields = FIELD_TABLE(tsz_shading, shading_rows);

tsz_status shader_hold(tsz_scene *scene, tsz_shader handle, object **held)
{
    object *found;
    TRY(scene_lookup_optional(scene, handle, TSZ_KIND_SHADER, &found));
    object_use(found);
    object_unuse(*held);
    *held = found;
    return TSZ_OK;
}

void tsz_shading_init(tsz_shading *shading, size_t size)
{
    fields_init(&shading_fields, shading, size);
}

tsz_status tsz_item_get_shading(tsz_scene *scene, tsz_item item, tsz_shading *shading)
{
    object *found;
    TRY(scene_enter_object(scene, item, TSZ_KIND_ANY_ITEM, &found));
    const tsz_shading *own = &((struct item *)found)->shading;
    return scene_leave(scene, struct_give(&scene->owner, shading_fields.name, own, sizeof *own, shading));
}

static tsz_status set_shading(tsz_scene *scene, item *changed, const tsz_shading *shading)
{
    tsz_shading whole;
    TRY(REQUIRE(&scene->owner, shading));
    TRY(fields_update(&scene->owner, &shading_fields, shading, &changed->shading, &whole));
    TRY(shader_hold(scene, whole.shader, &changed->shader));
    changed->shading = whole;
    scene_touch_placement(scene, changed);
    return TSZ_OK;
}

tsz_status tsz_item_set_shading(tsz_scene *scene, tsz_item item, const tsz_shading *shading)
{
    object *found;
    TRY(scene_enter_object(scene, item, TSZ_KIND_ANY_ITEM, &found));
    return scene_leave(scene, set_shading(scene, (struct item *)found, shading));
}
