// Reads an input as a sequence of public calls on a scene that has one of everything.
#include <math.h>
#include <string.h>

#include "fuzz/targets.h"
#include "safety/api.h"

enum { CALL_LIMIT = 40 };

typedef struct stream {
    const uint8_t *data;
    size_t size;
} stream;

static uint32_t take(stream *from)
{
    return from->size == 0 ? 0 : (from->size--, *from->data++);
}

static double take_number(stream *from)
{
    static const double edges[] = {0,   -1,  1e-7, 1e-30, 0.5,  90,   180,      360,
                                   1e4, 1e6, 1e9,  -1e9,  1e12, 3e38, INFINITY, NAN};
    uint32_t byte = take(from);
    return byte < 16 ? edges[byte] : byte < 80 ? byte - 16 : ((double)byte - 168) / 8;
}

static tsz_handle take_handle(stream *from, tsz_scene *scene, uint32_t kind)
{
    uint32_t byte = take(from);
    return byte == 255 ? 0 : api_pick(scene, byte >= 224 ? TSZ_KIND_IMAGE + byte % 4 : kind, byte);
}

static void change_member(stream *from, tsz_scene *scene, const api_parameter *parameter, char *element)
{
    tsz_field field = {.struct_size = sizeof field};
    uint32_t count = 0;
    while (tsz_field_get(parameter->type, count, &field) == TSZ_OK) {
        count++;
    }
    if (count == 0 || tsz_field_get(parameter->type, take(from) % count, &field) != TSZ_OK) {
        return;
    }
    uint32_t choice = take(from);
    double value = field.type == TSZ_FIELD_HANDLE ? take_handle(from, scene, field.kind)
                   : choice >= 240                ? field.maximum
                   : choice >= 224                ? field.minimum
                                                  : take_number(from);
    api_store(&field, element, choice % field.count, value);
}

static void change_buffer(stream *from, tsz_scene *scene, const api_parameter *parameter, char *buffer)
{
    bool whole_numbers = !strcmp(parameter->type, "uint32_t") || !strcmp(parameter->type, "tsz_shape_outline");
    for (uint32_t changes = take(from) % 24; changes > 0; changes--) {
        size_t at = take(from) % ELEMENT_LIMIT;
        if (parameter->has_struct_size) {
            change_member(from, scene, parameter, buffer + (at < 48 ? 0 : at % 4) * parameter->size);
        } else if (strcmp(parameter->type, "double") == 0) {
            ((double *)(void *)buffer)[at] = take_number(from);
        } else if (whole_numbers || parameter->is_handle) { // these may be counts, which the buffers must hold
            ((uint32_t *)(void *)buffer)[at] = take(from) % 16;
        } else if (strcmp(parameter->type, "tsz_cell") == 0) {
            ((uint32_t *)(void *)buffer)[at] = take(from) % 8 | take(from) << 20;
        } else {
            ((float *)(void *)buffer)[at] = (float)take_number(from);
        }
    }
}

static void change_arguments(stream *from, tsz_scene *scene, const api_call *call, api_arguments *arguments)
{
    for (size_t i = 1; i < call->count; i++) {
        const api_parameter *parameter = &call->parameters[i];
        api_value *value = &arguments->values[i];
        uint32_t byte = take(from);
        if (byte < 64) {
            continue;
        }
        if (parameter->role == ROLE_HANDLE) {
            value->integer = take_handle(from, scene, api_kind_of(parameter->type));
        } else if (parameter->role == ROLE_INTEGER) {
            bool may_be_huge = byte >= 248 && strcmp(parameter->name, "capacity") != 0;
            value->integer = may_be_huge ? 247 - (int64_t)byte : byte % (byte < 200 ? 6 : ELEMENT_LIMIT);
        } else if (parameter->role == ROLE_REAL) {
            value->real = take_number(from);
        } else if (byte >= 250) {
            value->pointer = NULL;
        } else if (parameter->role == ROLE_INPUT) {
            change_buffer(from, scene, parameter, arguments->buffers[i]);
        }
    }
}

void fuzz_api(const uint8_t *data, size_t size, scene_visitor visit)
{
    static api_arguments arguments;
    stream from = {data, size};
    tsz_scene *scene = fuzz_scene();
    tsz_load_options options = fuzz_options();
    tsz_scene_load(scene, "everything.json", &options, NULL);
    for (int made = 0; made < CALL_LIMIT && from.size > 0; made++) {
        const api_call *call = &api_calls[take(&from) % api_call_count];
        // Left out: what needs GL, and what uses the disk.
        if (call->parameters[0].role != ROLE_SCENE || strstr(call->name, "_load") || strstr(call->name, "_save")) {
            continue;
        }
        api_prepare(call, scene, NULL, take(&from) % 8, &arguments);
        change_arguments(&from, scene, call, &arguments);
        call->call(arguments.values);
    }
    while (tsz_scene_end_edits(scene) == TSZ_OK) {
    }
    fuzz_check_save(scene, &options);
    if (visit) {
        visit(scene);
    }
    tsz_scene_destroy(scene);
}
