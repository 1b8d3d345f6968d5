// Beams and their materials in scene files. A beam names a material, or has the keys of one among its own.
#include <math.h>

#include "beam/api/objects.h"
#include "formats/object_format.h"

#define COLORS_KEY                                                                                                     \
    {                                                                                                                  \
        "colors", "{\"type\": \"array\", \"minItems\": 1, \"items\": {\"$ref\": \"#/$defs/color\"}}",                  \
            "Gradient stops, evenly spaced from the source to the target."                                             \
    }

// ---- Materials ----

static const record_key material_keys[] = {COLORS_KEY, {0}};
static const record material_record = {
    .name = "beam_material", .tables = {&beam_material_fields}, .keys = material_keys};

static tsz_status read_colors(const node *at, tsz_beam_material material)
{
    size_t count;
    TRY(node_array(at, &count));
    if (count > TSZ_BEAM_COLOR_LIMIT) {
        return node_locate_error(at, FAIL(at->loader->owner, TSZ_OVER_LIMIT,
                                          "%zu colours are more than the limit of %d", count, TSZ_BEAM_COLOR_LIMIT));
    }
    float colors[TSZ_BEAM_COLOR_LIMIT][4] = {{0}};
    for (size_t i = 0; i < count; i++) {
        node stop = node_element(at, i);
        TRY(read_color_value(&stop, colors[i]));
    }
    return node_locate_error(at, tsz_beam_material_set_colors(at->loader->scene, material, colors[0], (uint32_t)count));
}

static tsz_status read_material(const node *at, tsz_handle *handle)
{
    tsz_beam_material_desc desc;
    tsz_beam_material_desc_init(&desc, sizeof desc);
    TRY(read_fields(at, &beam_material_fields, &desc));
    TRY(node_locate_error(at, tsz_beam_material_create(at->loader->scene, &desc, handle)));
    node colors = node_member(at, "colors");
    return colors.value ? read_colors(&colors, *handle) : TSZ_OK;
}

static tsz_status write_material(writer *writer, object *written, json_object *target)
{
    const beam_material_data *data = &((beam_material *)written)->data;
    write_fields(writer, target, &beam_material_fields, &data->desc);
    if (writer->comparing || !beam_has_default_colors(data)) {
        json_object *colors = write_array(writer, target, "colors");
        for (uint32_t i = 0; i < data->color_count; i++) {
            write_color(writer, colors, NULL, data->colors[i]);
        }
    }
    return writer->status;
}

static const key_setter material_setters[] = {{"colors", read_colors, NULL}, {0}};

const object_format beam_material_format = {.kind = TSZ_KIND_BEAM_MATERIAL,
                                            .type = "material",
                                            .section = "materials",
                                            .record = &material_record,
                                            .setters = material_setters,
                                            .read = read_material,
                                            .write = write_material};

// ---- Beams ----

static const record_key beam_keys[] = {
    {"points",
     "{\"type\": \"array\", \"items\": {\"type\": \"array\", \"minItems\": 2, \"maxItems\": 3, \"items\": {\"type\": "
     "\"number\"}}}",
     "The path, from the source to the target."},
    {"material", "{\"$ref\": \"#/$defs/material\"}", "A material to share, in place of the keys of one."},
    COLORS_KEY,
    {0},
};
static const record beam_record = {.name = "beam", .tables = {&beam_fields, &beam_material_fields}, .keys = beam_keys};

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

static tsz_status read_points(const node *at, tsz_beam handle)
{
    owner *owner = at->loader->owner;
    size_t count;
    TRY(node_array(at, &count));
    if (count > TSZ_BEAM_POINT_LIMIT) {
        return node_locate_error(at, FAIL(owner, TSZ_OVER_LIMIT, "%zu points are more than the limit of %d in a path",
                                          count, TSZ_BEAM_POINT_LIMIT));
    }
    float *xyz = memory_uninitialized(owner, count, 3 * sizeof *xyz);
    if (!xyz) {
        return TSZ_OUT_OF_MEMORY;
    }
    tsz_status status = read_coordinates(at, count, xyz);
    if (status == TSZ_OK) {
        status = node_locate_error(at, tsz_beam_set_path(at->loader->scene, handle, xyz, (uint32_t)count));
    }
    memory_release(xyz);
    return status;
}

static tsz_status read_beam(const node *at, tsz_handle *handle)
{
    tsz_beam_desc desc;
    tsz_beam_desc_init(&desc, sizeof desc);
    TRY(read_fields(at, &beam_fields, &desc));
    TRY(read_beam_material(at, &desc.material));
    TRY(node_locate_error(at, tsz_beam_create(at->loader->scene, &desc, handle)));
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

static tsz_status write_beam(writer *writer, object *written, json_object *target)
{
    const beam *held = (beam *)written;
    write_points(writer, target, beam_path(held));
    write_fields(writer, target, &beam_fields, &held->desc);
    object *material = (object *)held->material;
    if (material && held->material->read_from_item && !material->name && material->users == 1) {
        return write_material(writer, material, target);
    }
    if (material) {
        write_resource(writer, target, "material", material->handle);
    }
    return writer->status;
}

static tsz_status set_own_colors(const node *at, tsz_beam handle)
{
    tsz_beam_material material;
    TRY(beam_own_material(at->loader->scene, handle, &material));
    return read_colors(at, material);
}

static const key_setter beam_setters[] = {{"points", read_points, NULL}, {"colors", set_own_colors, NULL}, {0}};

const object_format beam_format = {.kind = TSZ_KIND_BEAM,
                                   .type = "beam",
                                   .record = &beam_record,
                                   .setters = beam_setters,
                                   .read = read_beam,
                                   .write = write_beam};
