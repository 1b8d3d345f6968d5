// The part of variant.h that is the same in Godot 3 and Godot 4.
#include <string.h>

#include "variant.h"

variant variant_pointer(void *pointer)
{
    return variant_int((intptr_t)pointer);
}

variant variant_numbers(const double *numbers, size_t count)
{
    variant array = variant_array();
    for (size_t index = 0; index < count; index++) {
        variant_append(&array, variant_real(numbers[index]));
    }
    return array;
}

int64_t argument_int(reference *arguments, int index)
{
    return variant_to_int(argument(arguments, index));
}

double argument_real(reference *arguments, int index)
{
    return variant_to_real(argument(arguments, index));
}

void *argument_pointer(reference *arguments, int index)
{
    intptr_t address = (intptr_t)argument_int(arguments, index);
    void *pointer;
    memcpy(&pointer, &address, sizeof pointer);
    return pointer;
}

size_t argument_numbers(reference *arguments, int index, double *numbers, size_t capacity)
{
    const variant *array = argument(arguments, index);
    size_t count = variant_length(array);
    for (size_t at = 0; at < count && at < capacity; at++) {
        numbers[at] = variant_to_real(variant_element(array, at));
    }
    return count;
}
