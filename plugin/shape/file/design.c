// Shape designs, in scene files and in files of their own. Edges and corners are written within their layers.
#include <string.h>

#include "formats/object_format.h"
#include "shape/model/design.h"

#define LIST_OF(name) "{\"type\": \"array\", \"items\": {\"$ref\": \"#/$defs/" name "\"}}"

static const record edge_record = {.name = "shape_edge", .tables = {&shape_edge_fields}};
static const record corner_record = {.name = "shape_corner", .tables = {&shape_corner_fields}};
static const record detail_record = {.name = "shape_detail", .tables = {&shape_detail_fields}};

static const record_key layer_keys[] = {
    {"edges", LIST_OF("shape_edge"), "Strips of art along the rim. At each place, the first that fits is drawn."},
    {"corners", LIST_OF("shape_corner"), "Sprites on the rim's sharp corners."},
    {0},
};
static const record *const layer_children[] = {&edge_record, &corner_record, NULL};
static const record layer_record = {"shape_layer", {&shape_layer_fields}, layer_keys, layer_children};

static const record_key design_keys[] = {
    {"layers", LIST_OF("shape_layer"), "Top first. Each is offset from the outline itself."},
    {"details", LIST_OF("shape_detail"), "Kinds of sprites for the top layer."},
    {0},
};
static const record *const design_children[] = {&layer_record, &detail_record, NULL};
static const record design_record = {"shape_design", {&shape_design_fields}, design_keys, design_children};

static const record *const list_records[DESIGN_LIST_COUNT] = {&layer_record, &edge_record, &corner_record,
                                                              &detail_record};

typedef struct design_lists {
    tsz_shape_layer layers[TSZ_SHAPE_LAYER_LIMIT];
    tsz_shape_edge edges[TSZ_SHAPE_ART_LIMIT];
    tsz_shape_corner corners[TSZ_SHAPE_ART_LIMIT];
    tsz_shape_detail details[TSZ_SHAPE_ART_LIMIT];
    uint32_t counts[DESIGN_LIST_COUNT];
} design_lists;

// Adds the elements of one of `parent`'s lists to those read so far.
static tsz_status read_list(const node *parent, design_list list, uint32_t layer, design_lists *lists)
{
    void *const arrays[DESIGN_LIST_COUNT] = {lists->layers, lists->edges, lists->corners, lists->details};
    const design_list_type *type = &design_list_types[list];
    node at = node_member(parent, type->key);
    size_t count = 0;
    if (at.value) {
        TRY(node_array(&at, &count));
    }
    if (count > type->limit - lists->counts[list]) {
        return node_locate_error(
            &at, FAIL(at.loader->owner, TSZ_OVER_LIMIT, "over the limit of %u %s in a design", type->limit, type->key));
    }
    for (uint32_t i = 0; i < count; i++) {
        node element = node_element(&at, i);
        char *whole = (char *)arrays[list] + (size_t)lists->counts[list]++ * type->fields->size;
        fields_init(type->fields, whole, type->fields->size);
        TRY(record_check(&element, list_records[list]));
        TRY(read_fields(&element, type->fields, whole));
        memcpy(whole + type->layer, &layer, type->layer ? sizeof layer : 0);
        if (list == DESIGN_LAYERS) {
            TRY(read_list(&element, DESIGN_EDGES, i, lists));
            TRY(read_list(&element, DESIGN_CORNERS, i, lists));
        }
    }
    return TSZ_OK;
}

static tsz_status apply_lists(tsz_scene *scene, tsz_shape_design handle, const design_lists *lists, bool has_layers)
{
    const uint32_t *counts = lists->counts;
    if (has_layers) {
        TRY(tsz_shape_design_set_layers(scene, handle, lists->layers, counts[DESIGN_LAYERS]));
    }
    TRY(tsz_shape_design_set_edges(scene, handle, lists->edges, counts[DESIGN_EDGES]));
    TRY(tsz_shape_design_set_corners(scene, handle, lists->corners, counts[DESIGN_CORNERS]));
    return tsz_shape_design_set_details(scene, handle, lists->details, counts[DESIGN_DETAILS]);
}

static tsz_status read_design(const node *at, tsz_handle *handle)
{
    tsz_scene *scene = at->loader->scene;
    tsz_shape_design_desc desc;
    tsz_shape_design_desc_init(&desc, sizeof desc);
    TRY(read_fields(at, &shape_design_fields, &desc));
    design_lists lists = {0};
    TRY(read_list(at, DESIGN_LAYERS, 0, &lists));
    TRY(read_list(at, DESIGN_DETAILS, 0, &lists));
    TRY(node_locate_error(at, tsz_shape_design_create(scene, &desc, handle)));
    return node_locate_error(at, apply_lists(scene, *handle, &lists, node_member(at, "layers").value != NULL));
}

// The layers bring their edges and corners. They are tried on a spare design first, since that takes several calls.
static tsz_status set_layers(const node *at, tsz_shape_design handle)
{
    tsz_scene *scene = at->loader->scene;
    design_lists lists = {0};
    tsz_shape_design spare;
    tsz_shape_detail_init(lists.details, sizeof lists.details[0]);
    TRY(tsz_shape_design_get_details(scene, handle, lists.details, TSZ_SHAPE_ART_LIMIT, &lists.counts[DESIGN_DETAILS]));
    TRY(read_list(at->parent, DESIGN_LAYERS, 0, &lists));
    TRY(tsz_shape_design_create(scene, NULL, &spare));
    TRY(node_locate_error(at, apply_lists(scene, spare, &lists, true)));
    TRY(tsz_object_destroy(scene, spare));
    TRY(tsz_shape_design_set_edges(scene, handle, NULL, 0));
    TRY(tsz_shape_design_set_corners(scene, handle, NULL, 0));
    return apply_lists(scene, handle, &lists, true);
}

static tsz_status set_details(const node *at, tsz_shape_design handle)
{
    design_lists lists = {0};
    TRY(read_list(at->parent, DESIGN_DETAILS, 0, &lists));
    return node_locate_error(
        at, tsz_shape_design_set_details(at->loader->scene, handle, lists.details, lists.counts[DESIGN_DETAILS]));
}

static const key_setter setters[] = {{"layers", set_layers, NULL}, {"details", set_details, NULL}, {0}};

static void write_list(writer *writer, json_object *parent, const design_data *data, design_list list, uint32_t layer)
{
    const design_list_type *type = &design_list_types[list];
    json_object *array = list == DESIGN_LAYERS ? write_array(writer, parent, type->key) : NULL;
    for (uint32_t i = 0; i < data->counts[list]; i++) {
        const char *whole = (const char *)design_items(data, list) + (size_t)i * type->fields->size;
        if (type->layer && memcmp(whole + type->layer, &layer, sizeof layer) != 0) {
            continue;
        }
        array = array ? array : write_array(writer, parent, type->key);
        json_object *element = write_object(writer, array, NULL);
        write_fields(writer, element, type->fields, whole);
        if (list == DESIGN_LAYERS) {
            write_list(writer, element, data, DESIGN_EDGES, i);
            write_list(writer, element, data, DESIGN_CORNERS, i);
        }
    }
}

static tsz_status write_design(writer *writer, object *written, json_object *target)
{
    const design_data *data = ((const design *)written)->data;
    write_fields(writer, target, &shape_design_fields, &data->desc);
    write_list(writer, target, data, DESIGN_LAYERS, 0);
    write_list(writer, target, data, DESIGN_DETAILS, 0);
    return writer->status;
}

const object_format shape_design_format = {
    .kind = TSZ_KIND_SHAPE_DESIGN,
    .type = "design",
    .section = "designs",
    .record = &design_record,
    .setters = setters,
    .read = read_design,
    .write = write_design,
};

static tsz_status read_design_file(loader *loader, source *file, tsz_handle *handle)
{
    return read_resource_file(loader, file, TSZ_KIND_SHAPE_DESIGN, handle);
}

tsz_status tsz_shape_design_load(tsz_scene *scene, const char *path, const tsz_load_options *options,
                                 tsz_shape_design *design)
{
    TRY(scene ? REQUIRE(&scene->owner, design) : TSZ_BAD_ARGUMENT);
    return loader_run(scene, path, options, read_design_file, design);
}
