// Makes any call of api_table.h from GDScript's values. The generated calls.gd says which, by its index.
#include "marshal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// No call takes or gives a longer array.
enum { LENGTH_LIMIT = 1 << 28 };

typedef struct block {
    struct block *next;
    _Alignas(8) char bytes[];
} block;

static bool refuse(marshal *state, const char *name, const char *why)
{
    snprintf(state->problem, sizeof state->problem, "%s: %s", name, why);
    return false;
}

static void *allocate(marshal *state, const char *name, uint64_t length, size_t size)
{
    bool fits = length <= LENGTH_LIMIT && length * size < SIZE_MAX / 2;
    block *made = fits ? calloc(1, sizeof *made + (size_t)length * size) : NULL;
    if (!made) {
        refuse(state, name, "too large");
        return NULL;
    }
    made->next = state->blocks;
    state->blocks = made;
    return made->bytes;
}

void marshal_close(marshal *state)
{
    content_close(&state->file);
    while (state->blocks) {
        block *next = state->blocks->next;
        free(state->blocks);
        state->blocks = next;
    }
}

// ---- To C ----

static bool store_number(marshal *state, const char *name, api_scalar scalar, variant *value, void *place)
{
    static const int64_t ranges[][2] = {[SCALAR_UINT8] = {0, UINT8_MAX},
                                        [SCALAR_INT32] = {INT32_MIN, INT32_MAX},
                                        [SCALAR_UINT32] = {0, UINT32_MAX},
                                        [SCALAR_INT64] = {INT64_MIN, INT64_MAX},
                                        [SCALAR_UINT64] = {INT64_MIN, INT64_MAX}}; // by its bits, as ids come out
    if (!variant_is_number(value)) {
        return refuse(state, name, "expected a number");
    }
    double real = variant_to_real(value);
    int64_t whole = variant_to_int(value);
    if (scalar == SCALAR_FLOAT) {
        *(float *)place = (float)real;
    } else if (scalar == SCALAR_DOUBLE) {
        *(double *)place = real;
    } else if ((double)whole != real || whole < ranges[scalar][0] || whole > ranges[scalar][1]) {
        return refuse(state, name, "expected a whole number that fits its type");
    } else if (scalar == SCALAR_UINT8) {
        *(uint8_t *)place = (uint8_t)whole;
    } else if (scalar == SCALAR_INT32 || scalar == SCALAR_UINT32) {
        *(uint32_t *)place = (uint32_t)whole;
    } else {
        *(int64_t *)place = whole;
    }
    return true;
}

static bool store_text(marshal *state, const char *name, variant *value, const char **place)
{
    if (variant_is_nil(value)) {
        *place = NULL;
        return true;
    }
    content text = content_of_text(value);
    char *copy = allocate(state, name, text.count + 1, 1);
    *place = copy ? memcpy(copy, text.data, text.count) : NULL;
    content_close(&text);
    return copy != NULL;
}

static bool store_one(marshal *state, const char *name, const api_layout *layout, variant *value, void *place)
{
    if (layout->scalar == SCALAR_STRUCT) {
        return marshal_struct(state, layout, value, place);
    }
    return layout->scalar == SCALAR_TEXT ? store_text(state, name, value, place)
                                         : store_number(state, name, layout->scalar, value, place);
}

// One element is a value, or an Array of `width` of them, of which a z may be left out.
static bool store_element(marshal *state, const char *name, const api_layout *layout, size_t width, variant *value,
                          char *place)
{
    if (width == 1) {
        return store_one(state, name, layout, value, place);
    }
    size_t length = variant_length(value);
    bool stored = length == width || (length == 2 && width == 3) || refuse(state, name, "too few or too many numbers");
    for (size_t i = 0; stored && i < length; i++) {
        stored = store_one(state, name, layout, variant_element(value, i), place + i * layout->size);
    }
    return stored;
}

static void *store_list(marshal *state, const char *name, const api_layout *layout, size_t width, variant *list)
{
    if (!variant_is_array(list)) {
        refuse(state, name, "expected an Array");
        return NULL;
    }
    size_t length = variant_length(list);
    char *elements = allocate(state, name, length, width * layout->size);
    for (size_t i = 0; elements && i < length; i++) {
        if (!store_element(state, name, layout, width, variant_element(list, i), elements + i * width * layout->size)) {
            return NULL;
        }
    }
    return elements;
}

static tsz_status read_file(void *user, const char *path, const void **data, uint64_t *size)
{
    marshal *state = user;
    content_close(&state->file);
    if (!content_from_call(state->reader, "read", path, &state->file)) {
        return TSZ_NOT_FOUND;
    }
    *data = state->file.data ? state->file.data : "";
    *size = state->file.count;
    return TSZ_OK;
}

static void notice_file(void *user, const char *path)
{
    const marshal *state = user;
    content ignored;
    content_from_call(state->watcher, "notice", path, &ignored);
    content_close(&ignored);
}

static bool store_member(marshal *state, const api_layout *layout, const char *name, variant *value, char *whole)
{
    if (layout == &api_tsz_load_options && strcmp(name, "read") == 0) {
        state->reader = value;
        ((tsz_load_options *)whole)->read = read_file;
        ((tsz_load_options *)whole)->user = state;
        return true;
    }
    if (layout == &api_tsz_load_options && strcmp(name, "notify") == 0) {
        state->watcher = value;
        ((tsz_load_options *)whole)->notify = notice_file;
        ((tsz_load_options *)whole)->user = state;
        return true;
    }
    const api_member *member = layout->members;
    while (member->name && strcmp(member->name, name) != 0) {
        member++;
    }
    if (!member->name) {
        return refuse(state, name, "unknown key");
    }
    if (!member->counter) {
        return store_element(state, name, member->layout, member->width, value, whole + member->offset);
    }
    void *list = store_list(state, name, member->layout, member->width, value);
    memcpy(whole + member->offset, &list, sizeof list);
    *(uint32_t *)(whole + member->counter) = (uint32_t)variant_length(value);
    return list != NULL;
}

static void fill_defaults(const api_layout *layout, void *whole)
{
    if (layout->init) {
        layout->init(whole, layout->size);
    } else if (layout->has_struct_size) {
        *(uint32_t *)whole = (uint32_t)layout->size;
    }
}

bool marshal_struct(marshal *state, const api_layout *layout, variant *value, void *whole)
{
    size_t length = variant_length(value);
    bool stored = (length % 2 == 1 && variant_is_nil(variant_element(value, 0))) ||
                  refuse(state, "a description", "expected a Dictionary");
    fill_defaults(layout, whole);
    for (size_t i = 1; stored && i < length; i += 2) {
        content name = content_of_text(variant_element(value, i));
        stored = store_member(state, layout, name.data, variant_element(value, i + 1), whole);
        content_close(&name);
    }
    return stored;
}

// ---- From C ----

static variant load_element(const api_layout *layout, size_t width, const void *place);
static variant load_list(const api_layout *layout, size_t width, const char *elements, uint64_t length);

static variant load_struct(const api_layout *layout, const char *whole)
{
    variant result = variant_array();
    variant_append(&result, variant_nil());
    for (const api_member *member = layout->members; member->name; member++) {
        const char *place = whole + member->offset;
        variant_append(&result, variant_text(member->name));
        if (member->counter) {
            variant_append(&result, load_list(member->layout, member->width, *(const char *const *)place,
                                              *(const uint32_t *)(whole + member->counter)));
        } else {
            variant_append(&result, load_element(member->layout, member->width, place));
        }
    }
    return result;
}

static variant load_element(const api_layout *layout, size_t width, const void *place)
{
    if (width > 1) {
        return load_list(layout, 1, place, width);
    }
    switch (layout->scalar) {
    case SCALAR_UINT8:
        return variant_int(*(const uint8_t *)place);
    case SCALAR_INT32:
        return variant_int(*(const int32_t *)place);
    case SCALAR_UINT32:
        return variant_int(*(const uint32_t *)place);
    case SCALAR_FLOAT:
        return variant_real(*(const float *)place);
    case SCALAR_DOUBLE:
        return variant_real(*(const double *)place);
    case SCALAR_TEXT:
        return variant_text(*(const char *const *)place ? *(const char *const *)place : "");
    case SCALAR_STRUCT:
        return load_struct(layout, place);
    default:
        return variant_int(*(const int64_t *)place);
    }
}

static variant load_list(const api_layout *layout, size_t width, const char *elements, uint64_t length)
{
    variant result = variant_array();
    for (size_t i = 0; i < length; i++) {
        variant_append(&result, load_element(layout, width, elements + i * width * layout->size));
    }
    return result;
}

// ---- Calls ----

static bool store_argument(marshal *state, const api_call *call, size_t index, variant *given, api_value *values)
{
    const api_parameter *parameter = &call->parameters[index];
    api_value *value = &values[index];
    if (parameter->role == ROLE_TEXT) {
        return store_text(state, parameter->name, given, (const char **)&value->pointer);
    }
    if (parameter->role != ROLE_INPUT) {
        api_value checked;
        *value = parameter->role == ROLE_REAL ? (api_value){.real = variant_to_real(given)}
                                              : (api_value){.integer = variant_to_int(given)};
        return store_number(state, parameter->name, parameter->layout->scalar, given, &checked);
    }
    if (!parameter->factors[0]) {
        value->pointer = allocate(state, parameter->name, parameter->width, parameter->size);
        return value->pointer &&
               store_element(state, parameter->name, parameter->layout, parameter->width, given, value->pointer);
    }
    value->pointer = store_list(state, parameter->name, parameter->layout, parameter->width, given);
    if (call->parameters[parameter->factors[0]].use == USE_LENGTH) {
        values[parameter->factors[0]].integer = (int64_t)variant_length(given);
    }
    return value->pointer != NULL;
}

static bool store_arguments(marshal *state, const api_call *call, variant *given, api_value *values)
{
    variant *sources[PARAMETER_LIMIT] = {0};
    size_t next = 0;
    for (size_t i = 1; i < call->count; i++) {
        if (call->parameters[i].use == USE_SHOWN && call->parameters[i].role != ROLE_OUTPUT) {
            sources[i] = variant_element(given, next++);
            if (!store_argument(state, call, i, sources[i], values)) {
                return false;
            }
        }
    }
    for (size_t i = 1; i < call->count; i++) {
        const api_parameter *parameter = &call->parameters[i];
        if (sources[i] && parameter->factors[0] && variant_length(sources[i]) != api_length(parameter, values)) {
            return refuse(state, parameter->name, "too few or too many elements");
        }
    }
    return true;
}

static bool allocate_outputs(marshal *state, const api_call *call, api_value *values)
{
    for (size_t i = 1; i < call->count; i++) {
        const api_parameter *parameter = &call->parameters[i];
        if (parameter->role != ROLE_OUTPUT) {
            continue;
        }
        uint64_t length = api_length(parameter, values);
        values[i].pointer = allocate(state, parameter->name, length, parameter->width * parameter->size);
        if (!values[i].pointer) {
            return false;
        }
        if (length > 0) {
            fill_defaults(parameter->layout, values[i].pointer);
        }
    }
    return true;
}

static variant load_outputs(const api_call *call, const api_value *values)
{
    variant results = variant_array();
    for (size_t i = 1; i < call->count; i++) {
        const api_parameter *each = &call->parameters[i];
        if (each->role == ROLE_OUTPUT && each->use == USE_SHOWN) {
            variant_append(&results, each->factors[0] ? load_list(each->layout, each->width, values[i].pointer,
                                                                  api_length(each, values))
                                                      : load_element(each->layout, each->width, values[i].pointer));
        }
    }
    return results;
}

// A call that lists is made twice: for the count, and then for the elements.
static variant invoke(marshal *state, const api_call *call, tsz_scene *scene, variant *given)
{
    api_value values[PARAMETER_LIMIT] = {{.pointer = scene}};
    if (!store_arguments(state, call, given, values) || !allocate_outputs(state, call, values)) {
        return variant_text(state->problem);
    }
    tsz_status status = call->call(values);
    for (size_t i = 1; status == TSZ_OK && i < call->count; i++) {
        if (call->parameters[i].use == USE_COUNT) {
            values[i - 1].integer = *(const uint32_t *)values[i].pointer;
            if (!allocate_outputs(state, call, values)) {
                return variant_text(state->problem);
            }
            status = call->call(values);
        }
    }
    return status == TSZ_OK ? load_outputs(call, values) : variant_text(tsz_scene_get_error(scene));
}

// scene, the call's index, its arguments. Gives an Array of the results, or the message of a failure.
GODOT_CALL(invoke)
{
    marshal state = {0};
    const api_call *call = &api_calls[argument_int(arguments, 1)];
    variant result = invoke(&state, call, argument_pointer(arguments, 0), argument(arguments, 2));
    marshal_close(&state);
    return result;
}
