// GDScript's values, as the native calls see them. Godot 3 and Godot 4 each have a variant.c, which declares the few
// parts of the engine's C interface that it uses, and so builds without Godot's headers.
#ifndef GODOT_VARIANT_H
#define GODOT_VARIANT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef _WIN32
#define GODOT_EXPORT __declspec(dllexport)
#else
#define GODOT_EXPORT __attribute__((visibility("default")))
#endif

// Any value of GDScript's. Whoever makes one destroys it, or returns it to Godot.
typedef struct variant {
    uint64_t opaque[3];
} variant;

// A String, an Array or a pool array, each of which is one pointer.
typedef struct reference {
    void *opaque;
} reference;

// Declares a function for Godot 3's GDNative.call_native("standard_varcall", "tsz_godot_NAME", arguments). Godot 4's
// extension.c lists it as a method.
#define GODOT_CALL(name)                                                                                               \
    GODOT_EXPORT variant tsz_godot_##name(reference *arguments);                                                       \
    variant tsz_godot_##name(reference *arguments)

variant variant_nil(void);
variant variant_bool(bool value);
variant variant_int(int64_t value);
variant variant_real(double value);
variant variant_text(const char *text);
variant variant_pointer(void *pointer);
variant variant_array(void);
variant variant_numbers(const double *numbers, size_t count);
// Gives `element` to an array.
void variant_append(variant *array, variant element);

bool variant_is_nil(const variant *value);
bool variant_is_number(const variant *value); // or a bool
bool variant_is_array(const variant *value);
int64_t variant_to_int(const variant *value);
double variant_to_real(const variant *value);
// Of an Array. Any other value has 0.
size_t variant_length(const variant *value);
// An Array's element, which lasts as long as the Array does.
variant *variant_element(const variant *array, size_t index);

variant *argument(reference *arguments, int index);
int64_t argument_int(reference *arguments, int index);
double argument_real(reference *arguments, int index);
void *argument_pointer(reference *arguments, int index);
// Reads an Array of numbers, up to `capacity`, and gives its length.
size_t argument_numbers(reference *arguments, int index, double *numbers, size_t capacity);

// A view of a value's content, which lasts until it is closed. A zeroed one may be closed.
typedef struct content {
    const void *data;
    size_t count;
    const struct pool_calls *calls; // null for text
    reference held;
    void *access;
} content;

content content_of_text(const variant *value);
content content_of_vectors(const variant *value); // three floats each
// Calls a method with one string. If it gives a PoolByteArray, this gives true and its content.
bool content_from_call(variant *object, const char *method, const char *text, content *bytes);
void content_close(content *closed);

#endif
