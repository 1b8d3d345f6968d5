// What holds for a whole scene: its y axis, its background and its shader.
#include "scene/shader.h"

static const field rows[] = {
    {FIELD(tsz_scene_settings, y_axis, CHOICE), .choices = "up|down", .help = "Which way +y points on the screen."},
    {FIELD(tsz_scene_settings, background, COLOR), .help = "Shows wherever nothing is drawn."},
    {FIELD(tsz_scene_settings, shader, HANDLE), .kind = TSZ_KIND_SHADER,
     .help = "Changes the colour of all that is drawn, in every view that has no shader of its own."},
};

const field_table settings_fields = FIELD_TABLE(tsz_scene_settings, rows);

void tsz_scene_settings_init(tsz_scene_settings *settings, size_t size)
{
    fields_init(&settings_fields, settings, size);
}

tsz_status tsz_scene_get_settings(tsz_scene *scene, tsz_scene_settings *settings)
{
    TRY(scene_enter(scene));
    return scene_leave(
        scene, struct_give(&scene->owner, settings_fields.name, &scene->settings, sizeof scene->settings, settings));
}

static tsz_status set_settings(tsz_scene *scene, const tsz_scene_settings *settings)
{
    tsz_scene_settings whole;
    TRY(REQUIRE(&scene->owner, settings));
    TRY(fields_update(&scene->owner, &settings_fields, settings, &scene->settings, &whole));
    TRY(check_reserved(&scene->owner, settings_fields.name, whole.reserved));
    TRY(shader_hold(scene, whole.shader, &scene->shader));
    scene->settings = whole;
    if (whole.y_axis == scene->world.y_axis) {
        return TSZ_OK;
    }
    scene->world.y_axis = whole.y_axis;
    uint32_t cursor = 0;
    for (object *at; (at = scene_next(scene, TSZ_KIND_ANY_ITEM, &cursor));) {
        if (at->type->turn_over) {
            at->type->turn_over((item *)at);
        }
        scene_touch_placement(scene, (item *)at);
    }
    return TSZ_OK;
}

tsz_status tsz_scene_set_settings(tsz_scene *scene, const tsz_scene_settings *settings)
{
    TRY(scene_enter(scene));
    return scene_leave(scene, set_settings(scene, settings));
}
