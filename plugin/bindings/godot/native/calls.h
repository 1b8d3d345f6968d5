// What the hand-written native calls share. The scene comes first, and a call that fails gives its message.
#ifndef GODOT_CALLS_H
#define GODOT_CALLS_H

#include "tsuzura.h"
#include "variant.h"

static inline tsz_scene *scene_of(reference *arguments)
{
    return argument_pointer(arguments, 0);
}

static inline uint32_t argument_uint(reference *arguments, int index)
{
    return (uint32_t)argument_int(arguments, index);
}

static inline variant give_done(tsz_scene *scene, tsz_status status)
{
    return status == TSZ_OK ? variant_bool(true) : variant_text(tsz_scene_get_error(scene));
}

#endif
