// How scene.gd calls the library: the scene comes first and a handle second. A call that fails gives null.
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

static inline tsz_handle handle_of(reference *arguments)
{
    return argument_uint(arguments, 1);
}

static inline variant give_done(tsz_status status)
{
    return status == TSZ_OK ? variant_bool(true) : variant_nil();
}

// These take their results by address, so that the call that fills one may be the first argument.
static inline variant give_uint(tsz_status status, const uint32_t *value)
{
    return status == TSZ_OK ? variant_int(*value) : variant_nil();
}

static inline variant give_numbers(tsz_status status, const double *numbers, size_t count)
{
    return status == TSZ_OK ? variant_numbers(numbers, count) : variant_nil();
}

#endif
