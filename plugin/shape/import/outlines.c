#include "shape/import/outlines.h"

#include <string.h>

#include "base/text.h"
#include "formats/scene_file.h"
#include "shape/import/svg.h"

typedef struct shape_origin {
    origin origin;
    char *path;
    const char *part_key; // "element" or "layer"
    char *part;           // or null
    const void *nodes;    // the block that the file gave, which any edit replaces since this holds it too
    double upward;
} shape_origin;

static void destroy_origin(origin *destroyed)
{
    shape_origin *record = (shape_origin *)destroyed;
    memory_release(record->path);
    memory_release(record->part);
    memory_release(record->nodes);
    memory_release(record);
}

static tsz_status add_polylines(owner *owner, const contours *lines, bool open, outline_set *set)
{
    for (size_t i = 0; i < lines->points.count; i++) {
        const xy at = lines->points.items[i].at;
        const tsz_shape_node corner = {
            .at = {(float)at.x, (float)at.y}, .type = TSZ_SHAPE_NODE_LINEAR, .variant = open ? SVG_ROAD_VARIANT : 0};
        TRY(ARRAY_PUSH(owner, &set->nodes, corner));
    }
    for (size_t i = 0; i < lines->list.count; i++) {
        TRY(ARRAY_PUSH(owner, &set->outlines, (tsz_shape_outline){lines->list.items[i].count, open}));
    }
    return TSZ_OK;
}

// The file is loaded as the item that it is, which is asked for its polylines and is then removed.
static tsz_status read_polylines(loader *loader, source *file, const char *layer, outline_set *set)
{
    const uint64_t first_serial = loader->scene->next_serial;
    tsz_handle handle;
    object *imported;
    TRY(loader_import(loader, file, &handle));
    TRY(scene_lookup(loader->scene, handle, TSZ_KIND_ANY_ITEM, &imported));
    const object_format *format = format_of_kind(imported->type->kind);
    contours lines[2] = {0};
    tsz_status status =
        format->get_polylines ? format->get_polylines(loader->owner, imported, layer, &lines[0], &lines[1]) : TSZ_OK;
    for (int open = 0; open < 2; open++) {
        status = status == TSZ_OK ? add_polylines(loader->owner, &lines[open], open, set) : status;
        contours_free(&lines[open]);
    }
    scene_remove_since(loader->scene, first_serial);
    if (status == TSZ_OK && set->outlines.count == 0) {
        status = FAIL(loader->owner, TSZ_BAD_FILE, "%s no polygons, rectangles, ellipses or polylines",
                      layer ? "the layer has" : "there are");
    }
    if (status != TSZ_OK) {
        owner_prefix(loader->owner, "%s: ", file->path);
    }
    return status;
}

// Both kinds of file have y down, and are to stand upright on the screen.
static void stand_upright(outline_set *set, double upward)
{
    for (size_t i = 0; i < set->nodes.count && upward > 0; i++) {
        tsz_shape_node *each = &set->nodes.items[i];
        each->at[1] = 0 - each->at[1];
        each->handle_in[1] = 0 - each->handle_in[1];
        each->handle_out[1] = 0 - each->handle_out[1];
    }
}

static tsz_status fill_shape(loader *loader, source *file, shape *filled, shape_origin *record, outline_set *set,
                             float *road_width)
{
    TRY(loader_keep_path(loader, file->path, &record->path));
    TRY(source_apply_bom(loader, file));
    if (svg_recognize(file)) {
        TRY(svg_read_outlines(loader, file, record->part, set, road_width));
    } else {
        TRY(read_polylines(loader, file, record->part, set));
    }
    record->upward = shape_upward(filled);
    stand_upright(set, record->upward);
    const tsz_status status = outline_set_give(loader->scene, filled->item.object.handle, set);
    if (status != TSZ_OK) {
        owner_prefix(loader->owner, "%s: ", file->path);
    }
    return status == TSZ_BAD_ARGUMENT ? TSZ_BAD_FILE : status;
}

static tsz_status import_outlines(loader *loader, source *file, const char *part, tsz_shape handle, float *road_width)
{
    object *found;
    TRY(scene_lookup(loader->scene, handle, TSZ_KIND_SHAPE, &found));
    shape *filled = (shape *)found;
    shape_origin *record = memory_zeroed(loader->owner, 1, sizeof *record);
    if (!record) {
        return TSZ_OUT_OF_MEMORY;
    }
    record->origin.destroy = destroy_origin;
    record->part_key = svg_recognize(file) ? "element" : "layer";
    record->part = part ? text_copy(loader->owner, part) : NULL;
    outline_set set = {0};
    const tsz_status status =
        part && !record->part ? TSZ_OUT_OF_MEMORY : fill_shape(loader, file, filled, record, &set, road_width);
    outline_set_free(&set);
    if (status != TSZ_OK) {
        destroy_origin(&record->origin);
        return status;
    }
    record->nodes = memory_retain(filled->source.nodes.items);
    origin_free(filled->origin);
    filled->origin = &record->origin;
    return TSZ_OK;
}

static tsz_status read_part(const node *keys, bool is_svg, const char **part)
{
    const node wanted = node_member(keys, is_svg ? "element" : "layer");
    const node other = node_member(keys, is_svg ? "layer" : "element");
    if (other.value) {
        return NODE_FAIL(&other, "a part of this kind of file is picked with \"%s\"", wanted.key);
    }
    if (wanted.value) {
        TRY(node_string(&wanted, part));
        *part = **part ? *part : NULL;
    }
    return TSZ_OK;
}

tsz_status read_outline_file(const node *file, tsz_shape handle)
{
    const char *reference;
    const char *part = NULL;
    float road_width;
    source opened;
    if (node_member(file->parent, "outlines").value) {
        return NODE_FAIL(file, "a shape takes either a \"file\" or \"outlines\"");
    }
    TRY(node_string(file, &reference));
    TRY(node_locate_error(file, source_open(file->loader, file->path, reference, &opened)));
    tsz_status status = read_part(file->parent, svg_recognize(&opened) > 0, &part);
    if (status == TSZ_OK) {
        status = node_locate_error(file, import_outlines(file->loader, &opened, part, handle, &road_width));
    }
    source_close(file->loader, &opened);
    return status;
}

bool write_outline_file(writer *writer, const shape *written, json_object *target)
{
    const shape_origin *record = (const shape_origin *)written->origin;
    if (writer->comparing || !record || record->nodes != written->source.nodes.items ||
        record->upward != shape_upward(written)) {
        return false;
    }
    write_path(writer, target, "file", record->path);
    if (record->part) {
        write_string(writer, target, record->part_key, record->part);
    }
    return true;
}

// The plain design has no edges, and would not show roads.
static tsz_status show_roads(loader *loader, tsz_shape handle, float width)
{
    static const float grey[4] = {0.6f, 0.6f, 0.6f, 1};
    static const float widths[2] = {0.01f, 1e4f};
    tsz_shape_desc desc;
    tsz_shape_edge road;
    tsz_shape_desc_init(&desc, sizeof desc);
    tsz_shape_edge_init(&road, sizeof road);
    road.variant = SVG_ROAD_VARIANT;
    road.width = fminf(fmaxf(width, widths[0]), widths[1]);
    road.outside = 0.5f;
    memcpy(road.color, grey, sizeof grey);
    TRY(tsz_shape_design_create(loader->scene, NULL, &desc.design));
    TRY(tsz_shape_design_set_edges(loader->scene, desc.design, &road, 1));
    TRY(tsz_shape_set_desc(loader->scene, handle, &desc));
    loader_adopt(loader, desc.design);
    return TSZ_OK;
}

static tsz_status read_svg_alone(loader *loader, source *file, tsz_handle *handle)
{
    float road_width = 0;
    if (file->item) {
        return FAIL(loader->owner, TSZ_BAD_FILE, "%s: an SVG file needs an item of the type \"shape\"", file->path);
    }
    TRY(tsz_shape_create(loader->scene, NULL, handle));
    TRY(import_outlines(loader, file, NULL, *handle, &road_width));
    return road_width > 0 ? show_roads(loader, *handle, road_width) : TSZ_OK;
}

const importer svg_importer = {.noun = "SVG drawing", .recognize = svg_recognize, .read = read_svg_alone};
