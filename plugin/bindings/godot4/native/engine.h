// What Godot 4 has beyond variant.h.
#ifndef GODOT4_ENGINE_H
#define GODOT4_ENGINE_H

#include "variant.h"

typedef void (*any_function)(void);
// Finds a function of the GDExtension interface by its name.
typedef any_function (*engine_loader)(const char *name);

// What the `reference` that a call is given points to.
typedef struct argument_list {
    variant **values;
    int64_t count;
} argument_list;

typedef struct call_error {
    int32_t error;
    int32_t argument;
    int32_t expected;
} call_error;

// False if this Godot lacks a function.
bool variant_open(engine_loader load);
void variant_close(void);

// A StringName, to be given back to name_destroy.
reference name_create(const char *text);
void name_destroy(reference *name);

// A PackedByteArray, or null if there is no memory for it.
variant variant_bytes(const void *bytes, size_t count);
// Any other value than a PackedByteArray has no content.
content content_of_bytes(const variant *value);
// Calls a method with a string and a value, which it takes over. Gives whether the result was true.
bool variant_ask(variant *object, const char *method, const char *text, variant value);

#endif
