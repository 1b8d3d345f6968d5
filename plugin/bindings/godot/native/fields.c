// Any field of an object's descriptions, by its key. Values cross as lists of numbers.
#include <string.h>

#include "calls.h"

typedef union any_description {
    uint32_t struct_size;
    tsz_scene_settings settings;
    tsz_camera camera;
    tsz_placement placement;
    tsz_beam_desc beam;
    tsz_beam_material_desc material;
    tsz_tilemap_desc tilemap;
    tsz_shape_desc shape;
    tsz_terrain_desc terrain;
} any_description;

typedef tsz_status (*transfer_function)(tsz_scene *scene, tsz_handle handle, any_description *value, bool writes);

#define TRANSFER(member, get, set, ...)                                                                                \
    static tsz_status transfer_##member(tsz_scene *scene, tsz_handle handle, any_description *value, bool writes)      \
    {                                                                                                                  \
        (void)handle;                                                                                                  \
        value->struct_size = sizeof value->member;                                                                     \
        return writes ? set(__VA_ARGS__, &value->member) : get(__VA_ARGS__, &value->member);                           \
    }

TRANSFER(settings, tsz_scene_get_settings, tsz_scene_set_settings, scene)
TRANSFER(camera, tsz_scene_get_camera, tsz_scene_set_camera, scene)
TRANSFER(placement, tsz_item_get_placement, tsz_item_set_placement, scene, handle)
TRANSFER(beam, tsz_beam_get_desc, tsz_beam_set_desc, scene, handle)
TRANSFER(material, tsz_beam_material_get_desc, tsz_beam_material_set_desc, scene, handle)
TRANSFER(tilemap, tsz_tilemap_get_desc, tsz_tilemap_set_desc, scene, handle)
TRANSFER(shape, tsz_shape_get_desc, tsz_shape_set_desc, scene, handle)
TRANSFER(terrain, tsz_terrain_get_desc, tsz_terrain_set_desc, scene, handle)

// The scene itself has handle 0, and here this kind.
enum { KIND_SCENE = 31, ELEMENT_LIMIT = 4 };
#define KIND(name) (1U << TSZ_KIND_##name)

typedef struct description {
    const char *name;
    uint32_t kinds;
    transfer_function transfer;
} description;

static const description descriptions[] = {
    {"tsz_scene_settings", 1U << KIND_SCENE, transfer_settings},
    {"tsz_camera", 1U << KIND_SCENE, transfer_camera},
    {"tsz_placement", KIND(BEAM) | KIND(TILEMAP) | KIND(SHAPE) | KIND(TERRAIN), transfer_placement},
    {"tsz_beam_desc", KIND(BEAM), transfer_beam},
    {"tsz_beam_material_desc", KIND(BEAM_MATERIAL), transfer_material},
    {"tsz_tilemap_desc", KIND(TILEMAP), transfer_tilemap},
    {"tsz_shape_desc", KIND(SHAPE), transfer_shape},
    {"tsz_terrain_desc", KIND(TERRAIN), transfer_terrain},
};

static const description *find_field(uint32_t kind, const char *key, tsz_field *field)
{
    for (size_t index = 0; index < sizeof descriptions / sizeof *descriptions; index++) {
        const description *found = &descriptions[index];
        for (uint32_t row = 0; (found->kinds >> kind & 1) && tsz_field_get(found->name, row, field) == TSZ_OK; row++) {
            if (strcmp(field->key, key) == 0) {
                return found;
            }
        }
    }
    return NULL;
}

typedef struct opened_field {
    const description *source; // null if the object has no such key
    tsz_field field;
    any_description value;
} opened_field;

// scene, handle, key
static tsz_status open_field(reference *arguments, opened_field *opened)
{
    *opened = (opened_field){.field.struct_size = sizeof(tsz_field)};
    uint32_t kind = KIND_SCENE;
    tsz_handle handle = handle_of(arguments);
    tsz_status status = handle ? tsz_object_get_kind(scene_of(arguments), handle, &kind) : TSZ_OK;
    content key = content_of_text(argument(arguments, 2));
    opened->source = status == TSZ_OK ? find_field(kind, key.data, &opened->field) : NULL;
    content_close(&key);
    return opened->source ? opened->source->transfer(scene_of(arguments), handle, &opened->value, false) : status;
}

typedef union element {
    float real;
    double precise;
    int32_t integer;
    uint32_t natural;
} element;

static size_t element_size(const tsz_field *field)
{
    return field->type == TSZ_FIELD_DOUBLE ? sizeof(double) : sizeof(float);
}

static char *element_address(opened_field *opened, size_t index)
{
    return (char *)&opened->value + opened->field.offset + index * element_size(&opened->field);
}

static double get_element(opened_field *opened, size_t index)
{
    element stored;
    memcpy(&stored, element_address(opened, index), element_size(&opened->field));
    switch (opened->field.type) {
    case TSZ_FIELD_FLOAT:
    case TSZ_FIELD_COLOR:
        return stored.real;
    case TSZ_FIELD_DOUBLE:
        return stored.precise;
    case TSZ_FIELD_INT:
        return stored.integer;
    default:
        return stored.natural;
    }
}

// scene.gd has checked that a whole number fits its type.
static void set_element(opened_field *opened, size_t index, double number)
{
    uint32_t type = opened->field.type;
    element stored = {.precise = number};
    if (type == TSZ_FIELD_FLOAT || type == TSZ_FIELD_COLOR) {
        stored.real = (float)number;
    } else if (type != TSZ_FIELD_DOUBLE) {
        stored.natural = (uint32_t)(int64_t)number;
    }
    memcpy(element_address(opened, index), &stored, element_size(&opened->field));
}

// Gives [type, choices, numbers], or [] if there is no such key.
GODOT_CALL(field_get)
{
    opened_field opened;
    if (open_field(arguments, &opened) != TSZ_OK) {
        return variant_nil();
    }
    variant result = variant_array();
    if (opened.source) {
        variant numbers = variant_array();
        for (size_t index = 0; index < opened.field.count; index++) {
            variant_append(&numbers, variant_real(get_element(&opened, index)));
        }
        variant_append(&result, variant_int(opened.field.type));
        variant_append(&result, variant_text(opened.field.choices));
        variant_append(&result, numbers);
    }
    return result;
}

// scene, handle, key, numbers
GODOT_CALL(field_set)
{
    opened_field opened;
    if (open_field(arguments, &opened) != TSZ_OK || !opened.source) {
        return variant_nil();
    }
    double numbers[ELEMENT_LIMIT];
    size_t count = argument_numbers(arguments, 3, numbers, ELEMENT_LIMIT);
    for (size_t index = 0; index < count && index < opened.field.count && index < ELEMENT_LIMIT; index++) {
        set_element(&opened, index, numbers[index]);
    }
    return give_done(opened.source->transfer(scene_of(arguments), handle_of(arguments), &opened.value, true));
}
