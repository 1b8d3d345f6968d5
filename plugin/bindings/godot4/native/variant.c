// variant.h on the GDExtension interface of Godot 4.4 and later, in its usual build with single precision.
#include <stdlib.h>
#include <string.h>

#include "engine.h"

enum {
    TYPE_NIL = 0,
    TYPE_BOOL = 1,
    TYPE_INT = 2,
    TYPE_FLOAT = 3,
    TYPE_STRING = 4,
    TYPE_STRING_NAME = 21,
    TYPE_ARRAY = 28,
    TYPE_BYTES = 29,
    TYPE_VECTORS = 36,
};

typedef void (*converter)(void *to, const void *from);
typedef void (*destructor)(void *value);
typedef void *(*inner_getter)(const variant *value);

#define INTERFACE(ROW)                                                                                                 \
    ROW(array_operator_index_const, variant *, const void *, int64_t)                                                  \
    ROW(get_variant_from_type_constructor, converter, int)                                                             \
    ROW(get_variant_to_type_constructor, converter, int)                                                               \
    ROW(packed_byte_array_operator_index, void *, void *, int64_t)                                                     \
    ROW(packed_byte_array_operator_index_const, const void *, const void *, int64_t)                                   \
    ROW(packed_vector3_array_operator_index_const, const void *, const void *, int64_t)                                \
    ROW(string_name_new_with_utf8_chars, void, reference *, const char *)                                              \
    ROW(string_new_with_utf8_chars, void, reference *, const char *)                                                   \
    ROW(string_to_utf8_chars, int64_t, const reference *, char *, int64_t)                                             \
    ROW(variant_call, void, const variant *, const reference *, const variant **, int64_t, variant *, call_error *)    \
    ROW(variant_construct, void, int, variant *, const variant **, int32_t, call_error *)                              \
    ROW(variant_destroy, void, variant *)                                                                              \
    ROW(variant_get_ptr_destructor, destructor, int)                                                                   \
    ROW(variant_get_ptr_internal_getter, inner_getter, int)                                                            \
    ROW(variant_get_type, int, const variant *)

// Godot gives these once, and no call has a place for them.
static struct {
#define MEMBER(name, result, ...) result (*name)(__VA_ARGS__); // NOLINT(bugprone-macro-parentheses)
    INTERFACE(MEMBER)
#undef MEMBER
    reference size;
    reference append;
} godot;

bool variant_open(engine_loader load)
{
    bool found = true;
#define LOAD(name, result, ...)                                                                                        \
    godot.name = (result(*)(__VA_ARGS__))load(#name);                                                                  \
    found &= godot.name != NULL;
    INTERFACE(LOAD)
#undef LOAD
    if (found) {
        godot.size = name_create("size");
        godot.append = name_create("append");
    }
    return found;
}

void variant_close(void)
{
    name_destroy(&godot.size);
    name_destroy(&godot.append);
}

reference name_create(const char *text)
{
    reference name;
    godot.string_name_new_with_utf8_chars(&name, text);
    return name;
}

void name_destroy(reference *name)
{
    godot.variant_get_ptr_destructor(TYPE_STRING_NAME)(name);
}

static variant wrap(int type, const void *value)
{
    variant made;
    godot.get_variant_from_type_constructor(type)(&made, value);
    return made;
}

static variant construct(int type)
{
    variant made;
    call_error error;
    godot.variant_construct(type, &made, NULL, 0, &error);
    return made;
}

// The Array or the packed array within a variant of that type.
static void *inner(int type, const variant *value)
{
    return godot.variant_get_ptr_internal_getter(type)(value);
}

static variant call(const variant *object, const reference *method, const variant **arguments, int64_t count)
{
    variant result = variant_nil();
    call_error error;
    godot.variant_call(object, method, arguments, count, &result, &error);
    return result;
}

static variant call_by_name(const variant *object, const char *method, const variant **arguments, int64_t count)
{
    reference name = name_create(method);
    variant result = call(object, &name, arguments, count);
    name_destroy(&name);
    return result;
}

static size_t size_of(int type, const variant *value)
{
    if (godot.variant_get_type(value) != type) {
        return 0;
    }
    variant size = call(value, &godot.size, NULL, 0);
    return (size_t)variant_to_int(&size);
}

variant variant_nil(void)
{
    return (variant){{TYPE_NIL}};
}

variant variant_bool(bool value)
{
    return wrap(TYPE_BOOL, &value);
}

variant variant_int(int64_t value)
{
    return wrap(TYPE_INT, &value);
}

variant variant_real(double value)
{
    return wrap(TYPE_FLOAT, &value);
}

variant variant_text(const char *text)
{
    reference string;
    godot.string_new_with_utf8_chars(&string, text);
    variant made = wrap(TYPE_STRING, &string);
    godot.variant_get_ptr_destructor(TYPE_STRING)(&string);
    return made;
}

variant variant_array(void)
{
    return construct(TYPE_ARRAY);
}

variant variant_bytes(const void *bytes, size_t count)
{
    variant made = construct(TYPE_BYTES);
    variant size = variant_int((int64_t)count);
    call_by_name(&made, "resize", (const variant *[]){&size}, 1);
    if (size_of(TYPE_BYTES, &made) != count) {
        godot.variant_destroy(&made);
        return variant_nil();
    }
    if (count > 0) {
        memcpy(godot.packed_byte_array_operator_index(inner(TYPE_BYTES, &made), 0), bytes, count);
    }
    return made;
}

void variant_append(variant *array, variant element)
{
    call(array, &godot.append, (const variant *[]){&element}, 1);
    godot.variant_destroy(&element);
}

bool variant_is_nil(const variant *value)
{
    return godot.variant_get_type(value) == TYPE_NIL;
}

bool variant_is_number(const variant *value)
{
    int type = godot.variant_get_type(value);
    return type >= TYPE_BOOL && type <= TYPE_FLOAT;
}

bool variant_is_array(const variant *value)
{
    return godot.variant_get_type(value) == TYPE_ARRAY;
}

int64_t variant_to_int(const variant *value)
{
    int64_t number = 0;
    godot.get_variant_to_type_constructor(TYPE_INT)(&number, value);
    return number;
}

double variant_to_real(const variant *value)
{
    double number = 0;
    godot.get_variant_to_type_constructor(TYPE_FLOAT)(&number, value);
    return number;
}

size_t variant_length(const variant *value)
{
    return size_of(TYPE_ARRAY, value);
}

variant *variant_element(const variant *array, size_t index)
{
    return godot.array_operator_index_const(inner(TYPE_ARRAY, array), (int64_t)index);
}

// An argument that was left out is null.
variant *argument(reference *arguments, int index)
{
    static variant nil;
    const argument_list *list = arguments->opaque;
    return index < list->count ? list->values[index] : &nil;
}

// Here a content's `access` is the copy that it owns, if it has one. Without memory for that, it is empty.
content content_of_text(const variant *value)
{
    reference string = {0};
    godot.get_variant_to_type_constructor(TYPE_STRING)(&string, value);
    int64_t length = godot.string_to_utf8_chars(&string, NULL, 0);
    char *text = calloc((size_t)length + 1, 1);
    if (text) {
        godot.string_to_utf8_chars(&string, text, length);
    }
    godot.variant_get_ptr_destructor(TYPE_STRING)(&string);
    return text ? (content){.data = text, .count = strlen(text), .access = text} : (content){.data = ""};
}

content content_of_vectors(const variant *value)
{
    size_t count = size_of(TYPE_VECTORS, value);
    const void *data = count ? godot.packed_vector3_array_operator_index_const(inner(TYPE_VECTORS, value), 0) : NULL;
    return (content){.data = data, .count = count};
}

content content_of_bytes(const variant *value)
{
    size_t count = size_of(TYPE_BYTES, value);
    const void *data = count ? godot.packed_byte_array_operator_index_const(inner(TYPE_BYTES, value), 0) : NULL;
    return (content){.data = data, .count = count};
}

bool content_from_call(variant *object, const char *method, const char *text, content *bytes)
{
    variant given = variant_text(text);
    variant result = call_by_name(object, method, (const variant *[]){&given}, 1);
    content view = content_of_bytes(&result);
    void *copy = godot.variant_get_type(&result) == TYPE_BYTES ? malloc(view.count + 1) : NULL;
    if (copy && view.data) {
        memcpy(copy, view.data, view.count);
    }
    *bytes = (content){.data = copy, .count = copy ? view.count : 0, .access = copy};
    godot.variant_destroy(&result);
    godot.variant_destroy(&given);
    return copy != NULL;
}

void content_close(content *closed)
{
    free(closed->access);
    *closed = (content){0};
}

bool variant_ask(variant *object, const char *method, const char *text, variant value)
{
    variant given = variant_text(text);
    variant result = call_by_name(object, method, (const variant *[]){&given, &value}, 2);
    bool answer = variant_is_number(&result) && variant_to_int(&result) != 0;
    godot.variant_destroy(&result);
    godot.variant_destroy(&value);
    godot.variant_destroy(&given);
    return answer;
}
