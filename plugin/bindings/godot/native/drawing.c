// Cameras and renderers. A camera crosses as 35 numbers: a view's origin, view matrix and projection.
#include <math.h>

#include "calls.h"
#include "marshal.h"

enum { VIEW_AT = 3, PROJECTION_AT = VIEW_AT + 16, CAMERA_SIZE = PROJECTION_AT + 16 };

static tsz_view start_view(reference *arguments)
{
    tsz_view view;
    tsz_view_init(&view, sizeof view);
    view.viewport[2] = (int32_t)argument_int(arguments, 1);
    view.viewport[3] = (int32_t)argument_int(arguments, 2);
    return view;
}

// scene, width, height
GODOT_CALL(scene_aim_view)
{
    tsz_view view = start_view(arguments);
    tsz_status status = tsz_scene_aim_view(scene_of(arguments), NULL, &view);
    double camera[CAMERA_SIZE] = {view.origin[0], view.origin[1], view.origin[2]};
    for (int index = 0; index < 16; index++) {
        camera[VIEW_AT + index] = view.view[index];
        camera[PROJECTION_AT + index] = view.projection[index];
    }
    return status == TSZ_OK ? variant_numbers(camera, CAMERA_SIZE) : give_done(scene_of(arguments), status);
}

// scene, width, height
GODOT_CALL(scene_fit_camera)
{
    tsz_scene *scene = scene_of(arguments);
    tsz_camera camera = {.struct_size = sizeof camera};
    tsz_status status = tsz_scene_get_camera(scene, &camera);
    if (status == TSZ_OK) {
        status = tsz_scene_fit_camera(scene, argument_uint(arguments, 1), argument_uint(arguments, 2), &camera);
    }
    return give_done(scene, status == TSZ_OK ? tsz_scene_set_camera(scene, &camera) : status);
}

// scene, a description
GODOT_CALL(renderer_create)
{
    marshal state = {0};
    tsz_renderer_desc desc;
    tsz_renderer *renderer = NULL;
    if (!marshal_struct(&state, &api_tsz_renderer_desc, argument(arguments, 1), &desc)) {
        marshal_close(&state);
        return variant_text(state.problem);
    }
    tsz_status status = tsz_renderer_create(scene_of(arguments), &desc, &renderer);
    marshal_close(&state);
    return status == TSZ_OK ? variant_pointer(renderer) : give_done(scene_of(arguments), status);
}

// renderer, whether its context is current
GODOT_CALL(renderer_destroy)
{
    tsz_renderer *renderer = argument_pointer(arguments, 0);
    if (!argument_int(arguments, 1)) {
        tsz_renderer_abandon(renderer);
    }
    tsz_renderer_destroy(renderer);
    return variant_nil();
}

// renderer, width, height, camera, time, a range, flags, hidden kinds, colour and depth texture, whether to warm up
// first. A range is the first and last order, and may go on with the first and last y.
// Gives the message of a failure, or "".
GODOT_CALL(renderer_draw)
{
    tsz_view view = start_view(arguments);
    double camera[CAMERA_SIZE] = {0};
    argument_numbers(arguments, 3, camera, CAMERA_SIZE);
    for (int index = 0; index < 16; index++) {
        view.origin[index % 3] = camera[index % 3];
        view.view[index] = (float)camera[VIEW_AT + index];
        view.projection[index] = (float)camera[PROJECTION_AT + index];
    }
    view.time = argument_real(arguments, 4);
    double range[] = {view.first_order, view.last_order, view.first_y, view.last_y};
    argument_numbers(arguments, 5, range, sizeof range / sizeof *range);
    view.first_order = (int32_t)fmin(fmax(range[0], INT32_MIN), INT32_MAX);
    view.last_order = (int32_t)fmin(fmax(range[1], INT32_MIN), INT32_MAX);
    view.first_y = range[2];
    view.last_y = range[3];
    view.flags = argument_uint(arguments, 6);
    view.hidden_kinds = argument_uint(arguments, 7);
    view.color_texture = argument_uint(arguments, 8);
    view.depth_texture = argument_uint(arguments, 9);
    tsz_renderer *renderer = argument_pointer(arguments, 0);
    tsz_status status = argument_int(arguments, 10) ? tsz_renderer_warm_up(renderer, &view) : TSZ_OK;
    status = status == TSZ_OK ? tsz_renderer_draw(renderer, &view) : status;
    return variant_text(status == TSZ_OK ? "" : tsz_renderer_get_error(renderer));
}
