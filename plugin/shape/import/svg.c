// From NanoSVG's curves to nodes.
#include "shape/import/svg.h"

#include <string.h>

#include "base/text.h"
#include "base/xy.h"

int svg_recognize(const source *file)
{
    return text_ends_with_any_case(file->path, ".svg") || text_ends_with_any_case(file->path, ".svgz") ? 100 : 0;
}

#ifdef TSZ_WITH_NANOSVG
#include <nanosvg.h>

// The most that NanoSVG takes from the C library: a number makes one curve at most, which is held three times.
enum { BYTES_FOR_A_NUMBER = 112, BYTES_FOR_AN_ELEMENT = 768, PX_PER_INCH = 96 };
// NanoSVG computes in floats. Points count as one if they are this close, as shares of the size of their path and of
// their distance from the origin.
#define SLACK_OF_SIZE 2e-5
#define SLACK_OF_DISTANCE 1e-6

static xy point_of(const NSVGpath *path, int index)
{
    return xy_from_floats(&path->pts[2 * (size_t)index]);
}

static double slack_of(const NSVGpath *path)
{
    const xy low = xy_from_floats(path->bounds);
    const xy high = xy_from_floats(path->bounds + 2);
    return SLACK_OF_SIZE * xy_distance(low, high) + SLACK_OF_DISTANCE * xy_length(low);
}

static void store(float pair[2], xy value)
{
    pair[0] = (float)value.x;
    pair[1] = (float)value.y;
}

// NanoSVG gives a straight line as a curve with handles at its thirds, and closes a path with one that may be empty.
static tsz_status add_nodes(owner *owner, const NSVGpath *path, outline_set *set)
{
    const double slack = slack_of(path);
    TRY(ARRAY_RESERVE(owner, &set->nodes, set->nodes.count + (size_t)path->npts / 3 + 1));
    tsz_shape_node *node = &set->nodes.items[set->nodes.count++];
    *node = (tsz_shape_node){.at = {path->pts[0], path->pts[1]}};
    for (int i = 0; i + 3 < path->npts; i += 3) {
        const xy start = point_of(path, i);
        const xy end = point_of(path, i + 3);
        const bool straight = xy_distance(point_of(path, i + 1), xy_mix(start, end, 1.0 / 3)) <= slack &&
                              xy_distance(point_of(path, i + 2), xy_mix(start, end, 2.0 / 3)) <= slack;
        if (straight && xy_distance(xy_from_floats(node->at), end) <= slack) {
            continue;
        }
        node[1] = (tsz_shape_node){0};
        store(node[1].at, end);
        if (!straight) {
            store(node->handle_out, xy_subtract(point_of(path, i + 1), start));
            store(node[1].handle_in, xy_subtract(point_of(path, i + 2), end));
        }
        node++;
        set->nodes.count++;
    }
    return TSZ_OK;
}

// A fill closes a path that is open, so only one without a fill or without an area is a road.
static tsz_status add_path(owner *owner, const NSVGshape *element, const NSVGpath *path, uint32_t *operation,
                           outline_set *set, float *road_width)
{
    const size_t first = set->nodes.count;
    TRY(add_nodes(owner, path, set));
    tsz_shape_node *nodes = set->nodes.items + first;
    uint32_t count = (uint32_t)(set->nodes.count - first);
    const bool is_line = count == 2 && node_type_by_handles(&nodes[0]) == TSZ_SHAPE_NODE_LINEAR &&
                         node_type_by_handles(&nodes[1]) == TSZ_SHAPE_NODE_LINEAR;
    const bool is_road = element->fill.type == NSVG_PAINT_NONE || is_line;
    if (count < 2 || (is_road && element->stroke.type == NSVG_PAINT_NONE)) {
        set->nodes.count = first;
        return TSZ_OK;
    }
    if (!is_road && xy_distance(xy_from_floats(nodes[0].at), xy_from_floats(nodes[count - 1].at)) <= slack_of(path)) {
        memcpy(nodes[0].handle_in, nodes[--count].handle_in, sizeof nodes[0].handle_in);
        set->nodes.count--;
    }
    for (uint32_t i = 0; i < count; i++) {
        nodes[i].type = node_type_by_handles(&nodes[i]);
        nodes[i].variant = is_road ? SVG_ROAD_VARIANT : 0;
    }
    TRY(ARRAY_PUSH(owner, &set->outlines, (tsz_shape_outline){count, is_road}));
    TRY(ARRAY_PUSH(owner, &set->operations, is_road ? TSZ_SHAPE_OPERATION_PLAIN : *operation));
    *operation = is_road ? *operation : TSZ_SHAPE_OPERATION_PLAIN;
    *road_width = is_road ? fmaxf(*road_width, element->strokeWidth) : *road_width;
    return TSZ_OK;
}

// NanoSVG lists an element's paths from the last to the first.
static void reverse_paths(NSVGshape *element)
{
    NSVGpath *rest = element->paths;
    for (element->paths = NULL; rest;) {
        NSVGpath *moved = rest;
        rest = moved->next;
        moved->next = element->paths;
        element->paths = moved;
    }
}

static tsz_status read_curves(owner *owner, plain_svg *plain, outline_set *set, float *road_width)
{
    TRY(memory_check_budget(owner, plain->numbers * BYTES_FOR_A_NUMBER + plain->elements * BYTES_FOR_AN_ELEMENT));
    NSVGimage *drawing = nsvgParse(plain->text.items, "px", PX_PER_INCH);
    if (!drawing) {
        return FAIL(owner, TSZ_OUT_OF_MEMORY, "out of memory");
    }
    tsz_status status = TSZ_OK;
    for (NSVGshape *element = drawing->shapes; element && status == TSZ_OK; element = element->next) {
        uint32_t operation =
            element->fillRule == NSVG_FILLRULE_EVENODD ? TSZ_SHAPE_OPERATION_EVEN_ODD : TSZ_SHAPE_OPERATION_NONZERO;
        reverse_paths(element);
        for (const NSVGpath *path = element->paths; path && status == TSZ_OK; path = path->next) {
            status = add_path(owner, element, path, &operation, set, road_width);
        }
    }
    nsvgDelete(drawing);
    return status;
}
#else
static tsz_status read_curves(owner *owner, plain_svg *plain, outline_set *set, float *road_width)
{
    (void)plain, (void)set, (void)road_width;
    return FAIL(owner, TSZ_UNSUPPORTED, "this tsuzura was built without NanoSVG, and reads no SVG files");
}
#endif

tsz_status svg_read_outlines(loader *loader, const source *file, const char *picked, outline_set *set,
                             float *road_width)
{
    if (strncmp(file->data, "\x1f\x8b", 2) == 0) {
        return FAIL(loader->owner, TSZ_BAD_FILE, "%s: the file is compressed; save it as a plain SVG", file->path);
    }
    plain_svg plain = {0};
    *road_width = 0;
    tsz_status status = svg_make_plain(loader, file, picked, &plain);
    if (status == TSZ_OK && (status = read_curves(loader->owner, &plain, set, road_width)) != TSZ_OK) {
        owner_prefix(loader->owner, "%s: ", file->path);
    }
    ARRAY_FREE(&plain.text);
    if (status == TSZ_OK && set->outlines.count == 0) {
        return FAIL(loader->owner, TSZ_BAD_FILE,
                    "%s: %s no visible shape that is filled or stroked; turn any text into paths first", file->path,
                    picked ? "the element holds" : "there is");
    }
    return status;
}
