// Beams and their materials in scene files. A beam names a material, or has the keys of one among its own.
#include <math.h>

#include "beam/api/objects.h"
#include "formats/object_format.h"

#define COLORS_KEY                                                                                                     \
    {                                                                                                                  \
        "colors", "{\"type\": \"array\", \"minItems\": 1, \"items\": {\"$ref\": \"#/$defs/color\"}}",                  \
            "Gradient stops, evenly spaced from the source to the target."                                             \
    }

#define GRADIENT_KEY                                                                                                   \
    {                                                                                                                  \
        "gradient", "{\"type\": \"array\", \"minItems\": 1, \"items\": {\"$ref\": \"#/$defs/beam_stop\"}}",            \
            "Gradient stops at any places, in place of colors."                                                        \
    }
#define NUMBERS_SCHEMA "{\"type\": \"array\", \"items\": {\"type\": \"number\"}}"
#define VECTORS_SCHEMA                                                                                                 \
    "{\"type\": \"array\", \"items\": {\"type\": \"array\", \"minItems\": 2, \"maxItems\": 3, \"items\": {\"type\": "  \
    "\"number\"}}}"

// ---- Materials ----

static const record_key stop_keys[] = {
    {"at", "{\"type\": \"number\", \"minimum\": 0, \"maximum\": 1}", "From 0 at the source to 1 at the target."},
    {"color", "{\"$ref\": \"#/$defs/color\"}", "The colour there."},
    {0},
};
static const record stop_record = {.name = "beam_stop", .keys = stop_keys};
static const record *const material_children[] = {&stop_record, NULL};

static const record_key material_keys[] = {COLORS_KEY, GRADIENT_KEY, {0}};
static const record material_record = {
    .name = "beam_material", .tables = {&beam_material_fields}, .keys = material_keys, .children = material_children};

static tsz_status read_count(const node *at, const char *noun, int limit, size_t *count)
{
    TRY(node_array(at, count));
    if (*count > (size_t)limit) {
        owner_say(at->loader->owner, "%zu %s are more than the limit of %d", *count, noun, limit);
        node_prefix(at);
        return TSZ_OVER_LIMIT;
    }
    return TSZ_OK;
}

static tsz_status read_colors(const node *at, tsz_beam_material material)
{
    size_t count;
    TRY(read_count(at, "colours", TSZ_BEAM_COLOR_LIMIT, &count));
    float colors[TSZ_BEAM_COLOR_LIMIT][4] = {{0}};
    for (size_t i = 0; i < count; i++) {
        node stop = node_element(at, i);
        TRY(read_color_value(&stop, colors[i]));
    }
    return node_locate_error(at, tsz_beam_material_set_colors(at->loader->scene, material, colors[0], (uint32_t)count));
}

// What is too large for a float becomes infinite, which the call refuses.
static tsz_status read_float(const node *at, float *value)
{
    double number;
    TRY(node_number(at, &number));
    *value = fabs(number) < FLT_MAX ? (float)number : INFINITY;
    return TSZ_OK;
}

static tsz_status read_gradient(const node *at, tsz_beam_material material)
{
    size_t count;
    TRY(read_count(at, "colours", TSZ_BEAM_COLOR_LIMIT, &count));
    tsz_beam_stop stops[TSZ_BEAM_COLOR_LIMIT] = {{0}};
    for (size_t i = 0; i < count; i++) {
        node stop = node_element(at, i);
        node place = node_member(&stop, "at");
        node color = node_member(&stop, "color");
        TRY(record_check(&stop, &stop_record));
        TRY(read_float(&place, &stops[i].at));
        TRY(read_color_value(&color, stops[i].color));
    }
    return node_locate_error(at, tsz_beam_material_set_gradient(at->loader->scene, material, stops, (uint32_t)count));
}

static tsz_status read_material(const node *at, tsz_handle *handle)
{
    tsz_beam_material_desc desc;
    tsz_beam_material_desc_init(&desc, sizeof desc);
    TRY(read_fields(at, &beam_material_fields, &desc));
    TRY(node_locate_error(at, tsz_beam_material_create(at->loader->scene, &desc, handle)));
    node colors = node_member(at, "colors");
    node gradient = node_member(at, "gradient");
    if (gradient.value) {
        return colors.value ? NODE_FAIL(&gradient, "takes the place of \"colors\"; give only one of the two")
                            : read_gradient(&gradient, *handle);
    }
    return colors.value ? read_colors(&colors, *handle) : TSZ_OK;
}

static tsz_status write_material_data(writer *writer, const beam_material_data *data, json_object *target)
{
    write_fields(writer, target, &beam_material_fields, &data->desc);
    if (!beam_has_even_stops(data)) {
        json_object *stops = write_array(writer, target, "gradient");
        for (uint32_t i = 0; i < data->color_count; i++) {
            json_object *stop = write_object(writer, stops, NULL);
            write_float(writer, stop, "at", data->places[i]);
            write_color(writer, stop, "color", data->colors[i]);
        }
    } else if (writer->comparing || data->colors_given) {
        json_object *colors = write_array(writer, target, "colors");
        for (uint32_t i = 0; i < data->color_count; i++) {
            write_color(writer, colors, NULL, data->colors[i]);
        }
    }
    return writer->status;
}

static tsz_status write_material(writer *writer, object *written, json_object *target)
{
    return write_material_data(writer, &((beam_material *)written)->data, target);
}

static const key_setter material_setters[] = {{"colors", read_colors, NULL}, {"gradient", read_gradient, NULL}, {0}};

const object_format beam_material_format = {.kind = TSZ_KIND_BEAM_MATERIAL,
                                            .type = "material",
                                            .section = "materials",
                                            .record = &material_record,
                                            .setters = material_setters,
                                            .read = read_material,
                                            .write = write_material};

// ---- Beams ----

static const record_key beam_keys[] = {
    {"points", VECTORS_SCHEMA, "The path, from the source to the target."},
    {"sides", VECTORS_SCHEMA, "The direction across the line at each point. The last holds for the rest."},
    {"widths", NUMBERS_SCHEMA, "Multipliers of the width, evenly spaced from the source to the target."},
    {"rolls", NUMBERS_SCHEMA, "Degrees that the frames are turned about the line, evenly spaced along it."},
    {"material", "{\"$ref\": \"#/$defs/material\"}", "A material to share, in place of the keys of one."},
    COLORS_KEY,
    GRADIENT_KEY,
    {0},
};
static const record beam_record = {
    .name = "beam", .tables = {&beam_fields, &beam_material_fields}, .keys = beam_keys, .children = material_children};

static tsz_status refuse_key(const node *at, const char *key)
{
    node member = node_member(at, key);
    return member.value ? NODE_FAIL(&member, "this beam takes its look from its \"material\"; set the key there, or "
                                             "vary this beam with \"tint\", \"thickness\" and \"phase\"")
                        : TSZ_OK;
}

static tsz_status read_beam_material(const node *at, tsz_beam_material *material)
{
    node reference = node_member(at, "material");
    if (!reference.value) {
        TRY(read_material(at, material));
        loader_adopt(at->loader, *material);
        ((beam_material *)slots_find(&at->loader->scene->slots, *material))->read_from_item = true;
        return TSZ_OK;
    }
    for (uint32_t i = 0; i < beam_material_fields.count; i++) {
        TRY(refuse_key(at, beam_material_fields.fields[i].key));
    }
    TRY(refuse_key(at, "colors"));
    TRY(refuse_key(at, "gradient"));
    return read_resource(&reference, TSZ_KIND_BEAM_MATERIAL, material);
}

static tsz_status read_coordinates(const node *at, size_t count, float *xyz)
{
    for (size_t i = 0; i < count; i++) {
        node point = node_element(at, i);
        double numbers[3] = {0};
        TRY(node_numbers(&point, 2, 3, numbers));
        for (size_t axis = 0; axis < 3; axis++) {
            if (fabs(numbers[axis]) > TSZ_BEAM_COORDINATE_LIMIT) {
                return NODE_FAIL(&point, "lies past the limit of %d from 0; give the beam a \"position\" near it",
                                 TSZ_BEAM_COORDINATE_LIMIT);
            }
            xyz[3 * i + axis] = (float)numbers[axis];
        }
    }
    return TSZ_OK;
}

static tsz_status read_floats(const node *at, size_t count, float *values)
{
    for (size_t i = 0; i < count; i++) {
        node value = node_element(at, i);
        TRY(read_float(&value, &values[i]));
    }
    return TSZ_OK;
}

typedef tsz_status (*list_setter)(tsz_scene *scene, tsz_beam handle, const float *numbers, uint32_t count);

// `width` is 3 for a list of vectors, and 1 for one of numbers.
static tsz_status read_list(const node *at, tsz_beam handle, const char *noun, size_t width, list_setter set)
{
    size_t count;
    TRY(read_count(at, noun, width == 3 ? TSZ_BEAM_POINT_LIMIT : TSZ_BEAM_PROFILE_LIMIT, &count));
    float *numbers = memory_uninitialized(at->loader->owner, count, width * sizeof *numbers);
    if (!numbers) {
        return TSZ_OUT_OF_MEMORY;
    }
    tsz_status status = (width == 3 ? read_coordinates : read_floats)(at, count, numbers);
    if (status == TSZ_OK) {
        status = node_locate_error(at, set(at->loader->scene, handle, numbers, (uint32_t)count));
    }
    memory_release(numbers);
    return status;
}

static tsz_status read_points(const node *at, tsz_beam handle)
{
    return read_list(at, handle, "points", 3, tsz_beam_set_path);
}

static tsz_status read_sides(const node *at, tsz_beam handle)
{
    return read_list(at, handle, "sides", 3, tsz_beam_set_sides);
}

static tsz_status read_widths(const node *at, tsz_beam handle)
{
    return read_list(at, handle, "widths", 1, tsz_beam_set_widths);
}

static tsz_status read_rolls(const node *at, tsz_beam handle)
{
    return read_list(at, handle, "rolls", 1, tsz_beam_set_rolls);
}

static tsz_status read_beam(const node *at, tsz_handle *handle)
{
    tsz_beam_desc desc;
    tsz_beam_desc_init(&desc, sizeof desc);
    TRY(read_fields(at, &beam_fields, &desc));
    TRY(read_beam_material(at, &desc.material));
    TRY(node_locate_error(at, tsz_beam_create(at->loader->scene, &desc, handle)));
    static const key_setter optional[] = {
        {"sides", read_sides, NULL}, {"widths", read_widths, NULL}, {"rolls", read_rolls, NULL}};
    for (size_t i = 0; i < COUNT_OF(optional); i++) {
        node list = node_member(at, optional[i].key);
        if (list.value) {
            TRY(optional[i].set(&list, *handle));
        }
    }
    node points = node_member(at, "points");
    return read_points(&points, *handle);
}

static void write_points(writer *writer, json_object *target, const path *points)
{
    const float *xyz = path_points(points);
    size_t axes = 2;
    for (size_t i = 0; i < points->count; i++) {
        axes = xyz[3 * i + 2] != 0.0f ? 3 : axes;
    }
    json_object *list = write_array(writer, target, "points");
    for (size_t i = 0; i < points->count; i++) {
        write_floats(writer, list, NULL, xyz + 3 * i, axes);
    }
}

static void write_profile(writer *writer, json_object *target, const beam *held)
{
    size_t count;
    const side_key *sides = beam_sides(held, &count);
    json_object *list = count > 0 ? write_array(writer, target, "sides") : NULL;
    for (size_t i = 0; i < count; i++) {
        write_floats(writer, list, NULL, sides[i].side, 3);
    }
    if (held->widths.count > 0) {
        write_floats(writer, target, "widths", held->widths.items, held->widths.count);
    }
    if (held->rolls.count > 0) {
        write_floats(writer, target, "rolls", held->rolls.items, held->rolls.count);
    }
}

static tsz_status write_beam(writer *writer, object *written, json_object *target)
{
    const beam *held = (beam *)written;
    write_points(writer, target, beam_path(held));
    write_profile(writer, target, held);
    write_fields(writer, target, &beam_fields, &held->desc);
    object *material = (object *)held->material;
    if (!material) {
        // It loads again with a material of its own, which has the defaults.
        beam_material_data defaults;
        beam_material_data_init(&defaults);
        return write_material_data(writer, &defaults, target);
    }
    if (held->material->read_from_item && !material->name && material->users == 1) {
        return write_material(writer, material, target);
    }
    write_resource(writer, target, "material", material->handle);
    return writer->status;
}

static tsz_status set_own_colors(const node *at, tsz_beam handle)
{
    tsz_beam_material material;
    TRY(beam_own_material(at->loader->scene, handle, &material));
    return read_colors(at, material);
}

static tsz_status set_own_gradient(const node *at, tsz_beam handle)
{
    tsz_beam_material material;
    TRY(beam_own_material(at->loader->scene, handle, &material));
    return read_gradient(at, material);
}

static const key_setter beam_setters[] = {
    {"points", read_points, NULL},
    {"sides", read_sides, NULL},
    {"widths", read_widths, NULL},
    {"rolls", read_rolls, NULL},
    {"colors", set_own_colors, NULL},
    {"gradient", set_own_gradient, NULL},
    {0},
};

const object_format beam_format = {.kind = TSZ_KIND_BEAM,
                                   .type = "beam",
                                   .record = &beam_record,
                                   .setters = beam_setters,
                                   .read = read_beam,
                                   .write = write_beam};
