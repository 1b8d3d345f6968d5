// Shapes in scene files.
#include <string.h>

#include "shape/file/scale.h"
#include "shape/import/outlines.h"

// The rows of shape_node_fields.
enum { ROW_AT, ROW_IN, ROW_OUT, ROW_VARIANT, ROW_TYPE, ROW_COUNT };
static const record node_record = {.name = "shape_node", .tables = {&shape_node_fields}};

static const record prop_record = {.name = "shape_prop", .tables = {&shape_prop_fields}};

#define NODES_SCHEMA                                                                                                   \
    "{\"type\": \"array\", \"items\": {\"anyOf\": [{\"$ref\": \"#/$defs/shape_node\"}, "                               \
    "{\"type\": \"array\", \"items\": {\"type\": \"number\"}, \"minItems\": 2, \"maxItems\": 2}]}}"

static const record_key outline_keys[] = {
    {"nodes", NODES_SCHEMA, "Each is [x, y], or an object with handles."},
    {"open", "{\"type\": \"boolean\"}", "A path with two ends, which has edge art and no fill."},
    {"subtract", "{\"type\": \"boolean\"}", "The ring is taken away from all the outlines before it."},
    {"fill_rule", "{\"enum\": [\"nonzero\", \"evenodd\"]}",
     "The ring and the plain ones after it are filled together by this rule of SVG's, and united with the others."},
    {0},
};
static const record outline_record = {.name = "shape_outline", .keys = outline_keys};

static const record_key shape_keys[] = {
    {"outlines",
     "{\"type\": \"array\", \"items\": {\"anyOf\": [" NODES_SCHEMA ", {\"$ref\": \"#/$defs/shape_outline\"}]}}",
     "Closed rings of nodes, and open paths. A ring inside another is a hole."},
    {"file", "{\"type\": \"string\"}", "In place of \"outlines\": an SVG file, or a map with polygons."},
    {"element", "{\"type\": \"string\"}", "The id or the label of the part of the SVG file to read."},
    {"layer", "{\"type\": \"string\"}", "The name of the map's layer of objects to read."},
    {"props", "{\"type\": \"array\", \"items\": {\"$ref\": \"#/$defs/shape_prop\"}}", "Details placed by hand."},
    {0},
};
static const record *const shape_children[] = {&node_record, &outline_record, &prop_record, NULL};
static const record shape_record = {"shape", {&shape_fields}, shape_keys, shape_children};

static tsz_status read_count(const node *at, size_t limit, const char *noun, size_t before, size_t *count)
{
    TRY(node_array(at, count));
    if (*count > limit - before) {
        return node_locate_error(
            at, FAIL(at->loader->owner, TSZ_OVER_LIMIT, "over the limit of %zu %s in a shape", limit, noun));
    }
    return TSZ_OK;
}

// An object that needs an "at".
static tsz_status read_placed(const node *at, const record *record, void *whole)
{
    TRY(record_check(at, record));
    if (!node_member(at, "at").value) {
        return NODE_FAIL(at, "needs \"at\": [x, y]");
    }
    return read_fields(at, record->tables[0], whole);
}

static tsz_status read_point(const node *at, tsz_shape_node *point)
{
    double pair[2];
    TRY(node_is(at, json_type_array) ? node_numbers(at, 2, 2, pair)
                                     : NODE_FAIL(at, "must be a node: [x, y], or an object with \"at\""));
    for (int i = 0; i < 2; i++) {
        TRY(node_locate_error(at, field_check_value(at->loader->owner, &shape_node_fields.fields[ROW_AT], pair[i])));
        point->at[i] = (float)pair[i];
    }
    point->type = TSZ_SHAPE_NODE_LINEAR;
    return TSZ_OK;
}

static tsz_status read_node(const node *at, tsz_shape_node *point)
{
    if (!node_is(at, json_type_object)) {
        return read_point(at, point);
    }
    TRY(read_placed(at, &node_record, point));
    if (!node_member(at, "type").value) {
        point->type = node_type_by_handles(point);
    }
    // A smooth node with one handle gets its mirror image as the other.
    for (int i = 0; point->type == TSZ_SHAPE_NODE_SMOOTH && i < 2; i++) {
        point->handle_in[i] = node_member(at, "in").value ? point->handle_in[i] : -point->handle_out[i];
        point->handle_out[i] = node_member(at, "out").value ? point->handle_out[i] : -point->handle_in[i];
    }
    return TSZ_OK;
}

static tsz_status read_operation(const node *at, uint32_t *operation)
{
    const node subtract = node_member(at, "subtract");
    const node rule = node_member(at, "fill_rule");
    bool subtracts = false;
    if (subtract.value) {
        TRY(node_bool(&subtract, &subtracts));
    }
    *operation = subtracts ? TSZ_SHAPE_OPERATION_SUBTRACT : TSZ_SHAPE_OPERATION_PLAIN;
    if (!rule.value) {
        return TSZ_OK;
    }
    const char *name;
    TRY(node_string(&rule, &name));
    *operation = strcmp(name, "evenodd") == 0 ? TSZ_SHAPE_OPERATION_EVEN_ODD : TSZ_SHAPE_OPERATION_NONZERO;
    if (subtracts || (*operation == TSZ_SHAPE_OPERATION_NONZERO && strcmp(name, "nonzero") != 0)) {
        return NODE_FAIL(&rule, "must be \"nonzero\" or \"evenodd\", on a ring that is not subtracted");
    }
    return TSZ_OK;
}

static tsz_status read_outline(const node *at, outline_set *set)
{
    owner *owner = at->loader->owner;
    node nodes = *at;
    bool open = false;
    uint32_t operation = TSZ_SHAPE_OPERATION_PLAIN;
    if (node_is(at, json_type_object)) {
        if (node_member(at, "at").value) {
            return NODE_FAIL(at, "is a node, but must be a list of nodes: \"outlines\" is a list of such lists");
        }
        TRY(record_check(at, &outline_record));
        node open_node = node_member(at, "open");
        if (open_node.value) {
            TRY(node_bool(&open_node, &open));
        }
        TRY(read_operation(at, &operation));
        nodes = node_member(at, "nodes");
    }
    TRY(ARRAY_PUSH(owner, &set->operations, operation));
    size_t first = set->nodes.count;
    size_t count;
    TRY(read_count(&nodes, TSZ_SHAPE_NODE_LIMIT, "nodes", first, &count));
    TRY(ARRAY_RESIZE(owner, &set->nodes, first + count));
    for (size_t i = 0; i < count; i++) {
        node element = node_element(&nodes, i);
        TRY(read_node(&element, &set->nodes.items[first + i]));
    }
    return ARRAY_PUSH(owner, &set->outlines, (tsz_shape_outline){(uint32_t)count, open});
}

static tsz_status read_outlines(const node *at, tsz_shape handle, outline_set *set)
{
    size_t count;
    TRY(read_count(at, TSZ_SHAPE_OUTLINE_LIMIT, "outlines", 0, &count));
    for (size_t i = 0; i < count; i++) {
        node element = node_element(at, i);
        TRY(read_outline(&element, set));
    }
    return node_locate_error(at, outline_set_give(at->loader->scene, handle, set));
}

static tsz_status read_props(const node *at, tsz_shape handle)
{
    size_t count;
    TRY(read_count(at, TSZ_SHAPE_PROP_LIMIT, "props", 0, &count));
    tsz_shape_prop *props = memory_zeroed(at->loader->owner, count, sizeof *props);
    tsz_status status = props ? TSZ_OK : TSZ_OUT_OF_MEMORY;
    for (size_t i = 0; status == TSZ_OK && i < count; i++) {
        node element = node_element(at, i);
        props[i].scale = 1;
        status = read_placed(&element, &prop_record, &props[i]);
    }
    if (status == TSZ_OK) {
        status = node_locate_error(at, tsz_shape_set_props(at->loader->scene, handle, props, (uint32_t)count));
    }
    memory_release(props);
    return status;
}

static tsz_status set_outlines(const node *at, tsz_shape handle)
{
    outline_set set = {0};
    tsz_status status = read_outlines(at, handle, &set);
    outline_set_free(&set);
    TRY(status);
    return warn_of_wrong_scale(at, handle);
}

static tsz_status set_file(const node *at, tsz_shape handle)
{
    TRY(read_outline_file(at, handle));
    return warn_of_wrong_scale(at, handle);
}

// It is read with the file.
static tsz_status check_file_part(const node *at, tsz_shape handle)
{
    (void)handle;
    return at->value && !node_member(at->parent, "file").value ? NODE_FAIL(at, "goes with a \"file\"") : TSZ_OK;
}

static const key_setter setters[] = {
    {"outlines", set_outlines, NULL},   {"props", read_props, NULL},      {"file", set_file, NULL},
    {"element", check_file_part, NULL}, {"layer", check_file_part, NULL}, {0},
};

static tsz_status read_shape(const node *at, tsz_handle *handle)
{
    tsz_scene *scene = at->loader->scene;
    tsz_shape_desc desc;
    tsz_shape_desc_init(&desc, sizeof desc);
    TRY(read_fields(at, &shape_fields, &desc));
    TRY(node_locate_error(at, tsz_shape_create(scene, &desc, handle)));
    // Before the outlines, which are built for a rotation and a scale.
    tsz_placement placement;
    tsz_placement_init(&placement, sizeof placement);
    TRY(read_fields(at, &placement_fields, &placement));
    TRY(node_locate_error(at, tsz_item_set_placement(scene, *handle, &placement)));

    node outlines = node_member(at, "outlines");
    const node file = node_member(at, "file");
    const node parts[] = {node_member(at, "element"), node_member(at, "layer")};
    TRY(check_file_part(&parts[!parts[0].value], *handle));
    TRY(file.value ? set_file(&file, *handle) : set_outlines(&outlines, *handle));
    node props = node_member(at, "props");
    return props.value ? read_props(&props, *handle) : TSZ_OK;
}

static void write_node(writer *writer, json_object *list, const tsz_shape_node *point)
{
    if (point->type == TSZ_SHAPE_NODE_LINEAR && point->variant == 0) {
        write_floats(writer, list, NULL, point->at, 2);
        return;
    }
    json_object *target = write_object(writer, list, NULL);
    const bool wanted[ROW_COUNT] = {
        [ROW_AT] = true,
        [ROW_IN] = point->type == TSZ_SHAPE_NODE_SMOOTH ||
                   (point->type == TSZ_SHAPE_NODE_BROKEN && xy_length(xy_from_floats(point->handle_in)) > 0),
        [ROW_OUT] = point->type == TSZ_SHAPE_NODE_SMOOTH ||
                    (point->type == TSZ_SHAPE_NODE_BROKEN && xy_length(xy_from_floats(point->handle_out)) > 0),
        [ROW_VARIANT] = point->variant != 0,
        [ROW_TYPE] = point->type != node_type_by_handles(point),
    };
    for (size_t i = 0; i < ROW_COUNT; i++) {
        if (wanted[i]) {
            write_field(writer, target, &shape_node_fields.fields[i], point);
        }
    }
}

static void write_outlines(writer *writer, json_object *target, const outline_set *set)
{
    json_object *outlines = write_array(writer, target, "outlines");
    size_t next_node = 0;
    for (size_t index = 0; index < set->outlines.count; index++) {
        tsz_shape_outline outline = set->outlines.items[index];
        const uint32_t operation = outline_operation(set, index);
        const bool has_keys = outline.open || operation != TSZ_SHAPE_OPERATION_PLAIN;
        json_object *parent = has_keys ? write_object(writer, outlines, NULL) : outlines;
        if (outline.open || operation == TSZ_SHAPE_OPERATION_SUBTRACT) {
            write_bool(writer, parent, outline.open ? "open" : "subtract", true);
        } else if (has_keys) {
            write_string(writer, parent, "fill_rule",
                         operation == TSZ_SHAPE_OPERATION_EVEN_ODD ? "evenodd" : "nonzero");
        }
        json_object *nodes = write_array(writer, parent, has_keys ? "nodes" : NULL);
        for (uint32_t i = 0; i < outline.count; i++) {
            write_node(writer, nodes, &set->nodes.items[next_node++]);
        }
    }
}

static tsz_status write_shape(writer *writer, object *written, json_object *target)
{
    const shape *source = (const shape *)written;
    write_fields(writer, target, &shape_fields, &source->desc);
    if (!write_outline_file(writer, source, target)) {
        write_outlines(writer, target, &source->source);
    }
    json_object *props = source->props.count ? write_array(writer, target, "props") : NULL;
    for (size_t i = 0; i < source->props.count; i++) {
        json_object *prop = write_object(writer, props, NULL);
        // "at" is written even where it is [0, 0].
        write_field(writer, prop, &shape_prop_fields.fields[0], &source->props.items[i]);
        write_fields(writer, prop, &shape_prop_fields, &source->props.items[i]);
    }
    return writer->status;
}

const object_format shape_format = {
    .kind = TSZ_KIND_SHAPE,
    .type = "shape",
    .record = &shape_record,
    .setters = setters,
    .read = read_shape,
    .write = write_shape,
};
