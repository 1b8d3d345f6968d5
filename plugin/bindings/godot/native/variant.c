#include "variant.h"

#include <string.h>

typedef void (*any_function)(void);

// The start of what Godot gives to gdnative_init, and of the table of core functions there.
typedef struct core_table {
    unsigned type;
    unsigned version[2];
    const void *next;
    unsigned extension_count;
    const void *extensions;
    any_function functions[];
} core_table;

typedef struct init_options {
    bool in_editor;
    uint64_t hashes[3];
    any_function reporters[2];
    void *library;
    const core_table *core;
} init_options;

// Places in version 1.0 of that table, which every Godot 3 keeps as it is.
enum {
    ARRAY_NEW = 323,
    ARRAY_INDEX = 334,
    ARRAY_APPEND = 336,
    ARRAY_SIZE = 356,
    ARRAY_DESTROY = 361,
    VARIANT_GET_TYPE = 507,
    VARIANT_NEW_NIL = 509,
    VARIANT_NEW_BOOL = 510,
    VARIANT_NEW_INT = 512,
    VARIANT_NEW_REAL = 513,
    VARIANT_NEW_STRING = 514,
    VARIANT_NEW_ARRAY = 529,
    VARIANT_AS_INT = 539,
    VARIANT_AS_REAL = 540,
    VARIANT_AS_STRING = 541,
    VARIANT_AS_ARRAY = 556,
    VARIANT_CALL = 564,
    VARIANT_DESTROY = 570,
    CHARACTERS_GET_DATA = 572,
    CHARACTERS_DESTROY = 573,
    STRING_TO_UTF8 = 678,
    STRING_FROM_UTF8 = 681,
    STRING_DESTROY = 721,
};

typedef struct pool_calls {
    int from_variant, size, read, pointer, end_read, destroy;
} pool_calls;

static const pool_calls byte_pool = {557, 169, 165, 268, 270, 170};
static const pool_calls vector_pool = {562, 249, 245, 288, 290, 250};

enum { TYPE_NIL = 0, TYPE_BOOL = 1, TYPE_REAL = 3, TYPE_ARRAY = 19, TYPE_BYTE_POOL = 20 };

// Godot gives the table once, and no call has a place for it.
static const core_table *core;

#define CORE(place, result, ...) ((result(*)(__VA_ARGS__))core->functions[place])

GODOT_EXPORT void tsz_godot_gdnative_init(const init_options *options);
void tsz_godot_gdnative_init(const init_options *options)
{
    core = options->core;
}

static void destroy(int place, void *value)
{
    CORE(place, void, void *)(value);
}

static int type_of(const variant *value)
{
    return CORE(VARIANT_GET_TYPE, int, const variant *)(value);
}

static reference convert(int place, const void *value)
{
    return CORE(place, reference, const void *)(value);
}

// Takes over `value`.
static variant wrap(int new_place, int destroy_place, reference value)
{
    variant made;
    CORE(new_place, void, variant *, const reference *)(&made, &value);
    destroy(destroy_place, &value);
    return made;
}

variant variant_nil(void)
{
    variant made;
    CORE(VARIANT_NEW_NIL, void, variant *)(&made);
    return made;
}

variant variant_bool(bool value)
{
    variant made;
    CORE(VARIANT_NEW_BOOL, void, variant *, bool)(&made, value);
    return made;
}

variant variant_int(int64_t value)
{
    variant made;
    CORE(VARIANT_NEW_INT, void, variant *, int64_t)(&made, value);
    return made;
}

variant variant_real(double value)
{
    variant made;
    CORE(VARIANT_NEW_REAL, void, variant *, double)(&made, value);
    return made;
}

variant variant_text(const char *text)
{
    return wrap(VARIANT_NEW_STRING, STRING_DESTROY, convert(STRING_FROM_UTF8, text));
}

variant variant_array(void)
{
    reference array;
    CORE(ARRAY_NEW, void, reference *)(&array);
    return wrap(VARIANT_NEW_ARRAY, ARRAY_DESTROY, array);
}

void variant_append(variant *array, variant element)
{
    reference shared = convert(VARIANT_AS_ARRAY, array);
    CORE(ARRAY_APPEND, void, reference *, const variant *)(&shared, &element);
    destroy(ARRAY_DESTROY, &shared);
    destroy(VARIANT_DESTROY, &element);
}

variant *argument(reference *arguments, int index)
{
    return CORE(ARRAY_INDEX, variant *, reference *, int)(arguments, index);
}

bool variant_is_nil(const variant *value)
{
    return type_of(value) == TYPE_NIL;
}

bool variant_is_number(const variant *value)
{
    return type_of(value) >= TYPE_BOOL && type_of(value) <= TYPE_REAL;
}

bool variant_is_array(const variant *value)
{
    return type_of(value) == TYPE_ARRAY;
}

int64_t variant_to_int(const variant *value)
{
    return CORE(VARIANT_AS_INT, int64_t, const variant *)(value);
}

double variant_to_real(const variant *value)
{
    return CORE(VARIANT_AS_REAL, double, const variant *)(value);
}

size_t variant_length(const variant *value)
{
    if (!variant_is_array(value)) {
        return 0;
    }
    reference array = convert(VARIANT_AS_ARRAY, value);
    size_t length = (size_t)CORE(ARRAY_SIZE, int, const reference *)(&array);
    destroy(ARRAY_DESTROY, &array);
    return length;
}

variant *variant_element(const variant *array, size_t index)
{
    reference shared = convert(VARIANT_AS_ARRAY, array);
    variant *element = argument(&shared, (int)index);
    destroy(ARRAY_DESTROY, &shared);
    return element;
}

content content_of_text(const variant *value)
{
    reference string = convert(VARIANT_AS_STRING, value);
    content text = {.held = convert(STRING_TO_UTF8, &string)};
    destroy(STRING_DESTROY, &string);
    text.data = CORE(CHARACTERS_GET_DATA, const char *, const reference *)(&text.held);
    text.count = strlen(text.data);
    return text;
}

static content content_of_pool(const pool_calls *calls, const variant *value)
{
    content pool = {.calls = calls, .held = convert(calls->from_variant, value)};
    pool.count = (size_t)CORE(calls->size, int, const reference *)(&pool.held);
    pool.access = CORE(calls->read, void *, const reference *)(&pool.held);
    pool.data = CORE(calls->pointer, const void *, const void *)(pool.access);
    return pool;
}

content content_of_vectors(const variant *value)
{
    return content_of_pool(&vector_pool, value);
}

bool content_from_call(variant *object, const char *method, const char *text, content *bytes)
{
    reference name = convert(STRING_FROM_UTF8, method);
    variant given = variant_text(text);
    const variant *list[] = {&given};
    int error[3];
    variant result = CORE(VARIANT_CALL, variant, variant *, const reference *, const variant **, int,
                          int *)(object, &name, list, 1, error);
    bool found = type_of(&result) == TYPE_BYTE_POOL;
    *bytes = found ? content_of_pool(&byte_pool, &result) : (content){0};
    destroy(VARIANT_DESTROY, &result);
    destroy(VARIANT_DESTROY, &given);
    destroy(STRING_DESTROY, &name);
    return found;
}

void content_close(content *closed)
{
    if (closed->calls) {
        destroy(closed->calls->end_read, closed->access);
        destroy(closed->calls->destroy, &closed->held);
    } else if (closed->data) {
        destroy(CHARACTERS_DESTROY, &closed->held);
    }
    *closed = (content){0};
}
