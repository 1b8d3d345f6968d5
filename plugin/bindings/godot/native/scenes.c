// What the table of calls does not cover: a scene's life, and calls that each frame makes, without their copies.
#include "calls.h"
#include "marshal.h"

// A description. Gives the scene, or the message of a failure.
GODOT_CALL(scene_create)
{
    marshal state = {0};
    tsz_scene_desc desc;
    tsz_scene *scene = NULL;
    if (!marshal_struct(&state, &api_tsz_scene_desc, argument(arguments, 0), &desc)) {
        marshal_close(&state);
        return variant_text(state.problem);
    }
    tsz_status status = tsz_scene_create(&desc, &scene);
    marshal_close(&state);
    return status == TSZ_OK ? variant_pointer(scene) : variant_text(tsz_status_get_name(status));
}

GODOT_CALL(scene_destroy)
{
    tsz_scene_destroy(scene_of(arguments));
    return variant_nil();
}

// scene, kind
GODOT_CALL(scene_count)
{
    uint32_t count = 0;
    tsz_scene_list(scene_of(arguments), argument_uint(arguments, 1), NULL, 0, &count);
    return variant_int(count);
}

// scene, kind, name. Not to find one is no failure here.
GODOT_CALL(scene_find)
{
    tsz_scene *scene = scene_of(arguments);
    content name = content_of_text(argument(arguments, 2));
    tsz_handle found = 0;
    tsz_status status = tsz_scene_find(scene, argument_uint(arguments, 1), name.data, &found);
    content_close(&name);
    return status == TSZ_OK || status == TSZ_NOT_FOUND ? variant_int(found) : give_done(scene, status);
}

// scene, beam, a pool of points
GODOT_CALL(beam_set_path)
{
    tsz_scene *scene = scene_of(arguments);
    content points = content_of_vectors(argument(arguments, 2));
    tsz_status status = tsz_beam_set_path(scene, argument_uint(arguments, 1), points.data, (uint32_t)points.count);
    content_close(&points);
    return give_done(scene, status);
}
