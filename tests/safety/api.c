#include "safety/api.h"

#include <math.h>
#include <string.h>

uint32_t api_kind_of(const char *type)
{
    static const char *const types[] = {
        [TSZ_KIND_BEAM] = "tsz_beam",
        [TSZ_KIND_TILEMAP] = "tsz_tilemap",
        [TSZ_KIND_SHAPE] = "tsz_shape",
        [TSZ_KIND_TERRAIN] = "tsz_terrain",
        [TSZ_KIND_SPRITE] = "tsz_sprite",
        [TSZ_KIND_IMAGE] = "tsz_image",
        [TSZ_KIND_TILESET] = "tsz_tileset",
        [TSZ_KIND_BEAM_MATERIAL] = "tsz_beam_material",
        [TSZ_KIND_SHAPE_DESIGN] = "tsz_shape_design",
        [TSZ_KIND_MESH] = "tsz_mesh",
        [TSZ_KIND_TABLE] = "tsz_table",
    };
    for (uint32_t kind = 0; kind < sizeof types / sizeof types[0]; kind++) {
        if (types[kind] && strcmp(types[kind], type) == 0) {
            return kind;
        }
    }
    return TSZ_KIND_ANY_ITEM;
}

tsz_handle api_pick(tsz_scene *scene, uint32_t kind, uint32_t pick)
{
    tsz_handle handles[ELEMENT_LIMIT];
    uint32_t count = 0;
    tsz_scene_list(scene, kind, handles, ELEMENT_LIMIT, &count);
    return count == 0 ? 0 : handles[pick % (count < ELEMENT_LIMIT ? count : ELEMENT_LIMIT)];
}

bool api_is_size(const api_parameter *parameter)
{
    const char *name = parameter->name;
    return parameter->role == ROLE_INTEGER &&
           (strstr(name, "count") || !strcmp(name, "columns") || !strcmp(name, "rows") || !strcmp(name, "width") ||
            !strcmp(name, "height"));
}

void api_store(const tsz_field *field, void *desc, uint32_t index, double value)
{
    void *member = (char *)desc + field->offset;
    if (field->type == TSZ_FIELD_DOUBLE) {
        ((double *)member)[index] = value;
    } else if (field->type == TSZ_FIELD_FLOAT || field->type == TSZ_FIELD_COLOR) {
        ((float *)member)[index] = fabs(value) > 3e38 ? INFINITY : (float)value;
    } else {
        ((uint32_t *)member)[index] = fabs(value) < 1e18 ? (uint32_t)(int64_t)value : UINT32_MAX;
    }
}

static void fill_element(const api_parameter *parameter, tsz_scene *scene, uint32_t index, void *element)
{
    double wave = (double)(index * index % 5) / 4;
    if (parameter->init) {
        parameter->init(element, parameter->size);
    } else if (parameter->has_struct_size) {
        *(uint32_t *)element = (uint32_t)parameter->size;
    } else if (parameter->is_handle) {
        *(tsz_handle *)element = api_pick(scene, api_kind_of(parameter->type), index);
    } else if (strcmp(parameter->type, "float") == 0) {
        *(float *)element = (float)wave;
    } else if (strcmp(parameter->type, "double") == 0) {
        *(double *)element = wave;
    } else if (parameter->size == sizeof(uint32_t)) {
        *(uint32_t *)element = 2;
    }
    if (strcmp(parameter->type, "tsz_view") == 0) {
        ((tsz_view *)element)->viewport[2] = ((tsz_view *)element)->viewport[3] = 16;
    } else if (strcmp(parameter->type, "tsz_map_object") == 0) {
        ((tsz_map_object *)element)->parent = API_OBJECT_LAYER;
    } else if (strcmp(parameter->type, "tsz_map_property") == 0) {
        ((tsz_map_property *)element)->name = "cost";
    } else if (strcmp(parameter->type, "tsz_shape_node") == 0) {
        *(tsz_shape_node *)element = (tsz_shape_node){.at = {(float)index, (float)wave}};
    }
}

static const char *text_for(const api_call *call, const api_parameter *parameter, uint32_t number)
{
    static const char *const words[] = {"link", "cost", "grass", "water"};
    if (strcmp(parameter->name, "json") == 0) {
        return strstr(call->name, "_add") ? "{\"type\": \"beam\", \"points\": [[0, 0], [1, 1]], \"name\": \"new\"}"
                                          : "{\"order\": 2, \"name\": \"new\"}";
    }
    if (strncmp(call->name, "tsz_object_", strlen("tsz_object_")) == 0 && strcmp(parameter->name, "name") != 0) {
        return strcmp(parameter->name, "key") == 0 ? "order" : "";
    }
    return words[number % 4];
}

void api_prepare(const api_call *call, tsz_scene *scene, tsz_renderer *renderer, uint32_t number,
                 api_arguments *arguments)
{
    for (size_t i = 0; i < call->count; i++) {
        const api_parameter *parameter = &call->parameters[i];
        api_value *value = &arguments->values[i];
        char *buffer = arguments->buffers[i];
        if (parameter->role == ROLE_SCENE || parameter->role == ROLE_RENDERER) {
            value->pointer = parameter->role == ROLE_SCENE ? (void *)scene : (void *)renderer;
        } else if (parameter->role == ROLE_HANDLE) {
            bool of_a_map = strcmp(parameter->name, "holder") == 0 || strcmp(parameter->name, "map") == 0;
            value->integer = api_pick(scene, of_a_map ? TSZ_KIND_TILEMAP : api_kind_of(parameter->type), number);
        } else if (parameter->role == ROLE_INTEGER) {
            value->integer = number;
        } else if (parameter->role == ROLE_REAL) {
            value->real = 1.5 + number;
        } else if (parameter->role == ROLE_TEXT) {
            value->pointer = (void *)text_for(call, parameter, number);
        } else {
            uint32_t filled =
                parameter->role == ROLE_INPUT && !parameter->has_struct_size ? 4 * ELEMENT_LIMIT : ELEMENT_LIMIT;
            value->pointer = memset(buffer, 0, BUFFER_BYTES);
            for (uint32_t k = 0; k < (parameter->is_handle ? 8 : filled); k++) {
                fill_element(parameter, scene, k, buffer + k * parameter->size);
            }
        }
    }
}
