// LDtk's entities as objects, and its fields as properties. The parts of a value get names like "path.0.cx".
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "tilemap/import/ldtk/reader.h"

typedef struct field_target {
    uint32_t part;
    uint32_t index;
    const char *type; // as LDtk names it, such as "Array<Color>"
} field_target;

static bool has_type(const field_target *target, const char *name)
{
    const char *type = target->type + (strncmp(target->type, "Array<", strlen("Array<")) == 0 ? strlen("Array<") : 0);
    return strcspn(type, ">") == strlen(name) && strncmp(type, name, strlen(name)) == 0;
}

static uint32_t entity_id(const ldtk_reader *reader, const char *iid)
{
    const uint32_t *id = hash_map_find(&reader->entity_ids, iid, strlen(iid));
    return id ? *id : 0;
}

static tsz_status store(ldtk_reader *reader, const node *at, const field_target *target, tsz_map_property property)
{
    property.struct_size = sizeof property;
    property.name = reader->name.items;
    return node_locate_error(at,
                             tsz_map_property_set(reader->scene, reader->map, target->part, target->index, &property));
}

static tsz_status read_scalar(ldtk_reader *reader, const node *at, const field_target *target)
{
    tsz_map_property property = {0};
    char color[sizeof "#rrggbbaa"];
    if (node_is(at, json_type_boolean)) {
        property.type = TSZ_MAP_PROPERTY_BOOL;
        property.number = json_object_get_boolean(at->value);
    } else if (!node_is(at, json_type_string)) {
        property.type =
            node_is(at, json_type_int) && !has_type(target, "Float") ? TSZ_MAP_PROPERTY_INT : TSZ_MAP_PROPERTY_FLOAT;
        TRY(node_number(at, &property.number));
    } else if (has_type(target, "Color")) {
        float channels[4];
        TRY(node_color(at, channels));
        (void)snprintf(color, sizeof color, "#%02x%02x%02xff", (uint8_t)lroundf(channels[0] * 255),
                       (uint8_t)lroundf(channels[1] * 255), (uint8_t)lroundf(channels[2] * 255));
        property = (tsz_map_property){.type = TSZ_MAP_PROPERTY_COLOR, .text = color};
    } else {
        property.type = has_type(target, "FilePath") ? TSZ_MAP_PROPERTY_FILE : TSZ_MAP_PROPERTY_STRING;
        property.text = json_object_get_string(at->value);
    }
    return store(reader, at, target, property);
}

// A null is no property. A reference to an entity of the same level is also an object property.
static tsz_status read_value(ldtk_reader *reader, const node *at, const char *name, const field_target *target)
{
    const size_t outer_length = reader->name.count;
    TRY(text_format(reader->owner, &reader->name, "%s%s", outer_length ? "." : "", name));
    if (node_is(at, json_type_array)) {
        for (size_t i = 0; i < json_object_array_length(at->value); i++) {
            node element = node_element(at, i);
            char digits[NUMBER_TEXT_CAPACITY];
            (void)snprintf(digits, sizeof digits, "%zu", i);
            TRY(read_value(reader, &element, digits, target));
        }
    } else if (node_is(at, json_type_object)) {
        const uint32_t id = has_type(target, "EntityRef") ? entity_id(reader, ldtk_text(at, "entityIid")) : 0;
        if (id) {
            TRY(store(reader, at, target, (tsz_map_property){.type = TSZ_MAP_PROPERTY_OBJECT, .number = id}));
        }
        for (member_walk walk = node_members(at); node_next_member(&walk);) {
            TRY(read_value(reader, &walk.member, walk.member.key, target));
        }
    } else if (at->value) {
        TRY(read_scalar(reader, at, target));
    }
    reader->name.count = outer_length;
    return TSZ_OK;
}

tsz_status ldtk_read_fields(ldtk_reader *reader, const node *at, uint32_t part, uint32_t index)
{
    // The key, the property and the type.
    static const char *const built_in[][3] = {{"iid", "iid", ""},
                                              {"__tags", "tags", ""},
                                              {"__tile", "tile", ""},
                                              {"__bgColor", "background_color", "Color"},
                                              {"__neighbours", "neighbours", ""}};
    reader->name.count = 0;
    for (size_t i = 0; i < COUNT_OF(built_in); i++) {
        node value = node_member(at, built_in[i][0]);
        TRY(read_value(reader, &value, built_in[i][1], &(field_target){part, index, built_in[i][2]}));
    }
    node fields;
    size_t count;
    TRY(ldtk_list(at, "fieldInstances", &fields, &count));
    for (size_t i = 0; i < count; i++) {
        node field = node_element(&fields, i);
        node value = node_member(&field, "__value");
        TRY(read_value(reader, &value, ldtk_text(&field, "__identifier"),
                       &(field_target){part, index, ldtk_text(&field, "__type")}));
    }
    return TSZ_OK;
}

tsz_status ldtk_number_entities(ldtk_reader *reader, const node *layers)
{
    hash_map_clear(&reader->entity_ids);
    for (size_t i = 0; layers->value && i < json_object_array_length(layers->value); i++) {
        node layer = node_element(layers, i);
        node entities;
        size_t count;
        TRY(ldtk_list(&layer, "entityInstances", &entities, &count));
        for (size_t j = 0; j < count; j++) {
            node entity = node_element(&entities, j);
            const char *iid = ldtk_text(&entity, "iid");
            if (*iid && !entity_id(reader, iid)) {
                TRY(hash_map_set(reader->owner, &reader->entity_ids, iid, strlen(iid),
                                 (uint32_t)reader->entity_ids.entries.count + 1));
            }
        }
    }
    return TSZ_OK;
}

static tsz_status read_entity(ldtk_reader *reader, const node *at, const ldtk_layer *layer, uint32_t parent)
{
    node place = node_member(at, "px");
    node pivot_node = node_member(at, "__pivot");
    double pivot[2] = {0, 0};
    tsz_map_object object;
    tsz_map_object_init(&object, sizeof object);
    object.parent = parent;
    object.id = entity_id(reader, ldtk_text(at, "iid"));
    object.name = object.class_name = ldtk_text(at, "__identifier");
    TRY(node_numbers(&place, 2, 2, object.position));
    if (pivot_node.value) {
        TRY(node_numbers(&pivot_node, 2, 2, pivot));
    }
    for (int axis = 0; axis < 2; axis++) {
        int32_t side = 0;
        TRY(ldtk_integer(at, axis ? "height" : "width", 0, LDTK_COORDINATE_LIMIT, &side));
        object.position[axis] *= layer->scale;
        object.size[axis] = (float)(side * layer->scale);
        object.anchor[axis] = (float)fmin(fmax(pivot[axis], -LDTK_COORDINATE_LIMIT), LDTK_COORDINATE_LIMIT);
    }
    uint32_t index;
    TRY(node_locate_error(at, tsz_map_object_add(reader->scene, reader->map, &object, &index)));
    return ldtk_read_fields(reader, at, TSZ_MAP_PART_OBJECT, index);
}

tsz_status ldtk_read_entities(ldtk_reader *reader, const ldtk_layer *layer)
{
    tsz_tilemap_layer desc = layer->desc;
    desc.type = TSZ_TILEMAP_LAYER_OBJECTS;
    uint32_t index;
    TRY(ldtk_add_layer(reader, layer, &desc, 0, &index));
    node entities;
    size_t count;
    TRY(ldtk_list(layer->at, "entityInstances", &entities, &count));
    for (size_t i = 0; i < count; i++) {
        node entity = node_element(&entities, i);
        TRY(read_entity(reader, &entity, layer, index));
    }
    return TSZ_OK;
}
