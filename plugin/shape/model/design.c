#include "shape/model/design.h"

#include <math.h>
#include <string.h>

#include "base/hash_map.h"

#include "base/memory.h"

#define ART_MEMBERS(structure) offsetof(structure, image), offsetof(structure, color), offsetof(structure, region)

const design_list_type design_list_types[DESIGN_LIST_COUNT] = {
    {"layers", &shape_layer_fields, TSZ_SHAPE_LAYER_LIMIT, offsetof(tsz_shape_layer, image),
     offsetof(tsz_shape_layer, fill), 0, 0},
    {"edges", &shape_edge_fields, TSZ_SHAPE_ART_LIMIT, ART_MEMBERS(tsz_shape_edge), offsetof(tsz_shape_edge, layer)},
    {"corners", &shape_corner_fields, TSZ_SHAPE_ART_LIMIT, ART_MEMBERS(tsz_shape_corner),
     offsetof(tsz_shape_corner, layer)},
    {"details", &shape_detail_fields, TSZ_SHAPE_ART_LIMIT, ART_MEMBERS(tsz_shape_detail), 0},
};

static tsz_status lay_out(owner *owner, const design_parts *parts, design_data **made)
{
    design_data head = {.desc = parts->desc};
    for (int list = 0; list < DESIGN_LIST_COUNT; list++) {
        head.counts[list] = parts->counts[list];
        head.first_picture[list] = head.picture_count;
        head.picture_count += parts->counts[list];
    }
    head.size = (uint32_t)(sizeof head + head.picture_count * sizeof(design_picture));
    for (int list = 0; list < DESIGN_LIST_COUNT; list++) {
        head.offsets[list] = head.size;
        head.size += parts->counts[list] * design_list_types[list].fields->size;
    }
    design_data *data = memory_zeroed(owner, head.size, 1);
    if (!data) {
        return TSZ_OUT_OF_MEMORY;
    }
    *data = head;
    for (int list = 0; list < DESIGN_LIST_COUNT; list++) {
        if (parts->counts[list]) {
            memcpy((char *)data + head.offsets[list], parts->lists[list],
                   (size_t)parts->counts[list] * design_list_types[list].fields->size);
        }
    }
    *made = data;
    return TSZ_OK;
}

static tsz_status crop(owner *owner, const pixels *whole, const uint32_t given[4], design_picture *picture)
{
    const uint32_t sides[2] = {whole->width, whole->height};
    uint32_t sizes[2];
    for (int axis = 0; axis < 2; axis++) {
        if (given[axis] >= sides[axis] || given[axis] + given[2 + axis] > sides[axis]) {
            return FAIL(owner, TSZ_BAD_ARGUMENT, "the region [%u, %u, %u, %u] reaches outside its image of %u x %u",
                        given[0], given[1], given[2], given[3], sides[0], sides[1]);
        }
        sizes[axis] = given[2 + axis] ? given[2 + axis] : sides[axis] - given[axis];
        picture->region[axis] = (float)given[axis] / (float)sides[axis];
        picture->region[2 + axis] = (float)sizes[axis] / (float)sides[axis];
    }
    picture->proportion = (float)sizes[1] / (float)sizes[0];
    return TSZ_OK;
}

typedef struct describer {
    owner *owner;
    design_data *data;
    image **images;
    image_finder find;
    void *user;
} describer;

static tsz_status describe_picture(const describer *work, design_list list, uint32_t index)
{
    const design_list_type *type = &design_list_types[list];
    design_data *data = work->data;
    const char *element = (const char *)design_items(data, list) + (size_t)index * type->fields->size;
    uint32_t layer = 0;
    memcpy(&layer, element + type->layer, type->layer ? sizeof layer : 0);
    if (type->layer && layer >= data->counts[DESIGN_LAYERS]) {
        return FAIL(work->owner, TSZ_BAD_ARGUMENT, "it is on layer %u, but the design has %u layers", layer,
                    data->counts[DESIGN_LAYERS]);
    }
    uint32_t place = data->first_picture[list] + index;
    design_picture *picture = &data->pictures[place];
    *picture = (design_picture){.region = {0, 0, 1, 1}, .proportion = 1};
    memcpy(picture->color, element + type->color, sizeof picture->color);
    memcpy(&picture->image, element + type->image, sizeof picture->image);
    while (data->pictures[picture->first_alike].image != picture->image) {
        picture->first_alike++;
    }
    if (!picture->image || !work->find) {
        return TSZ_OK;
    }
    uint32_t region[4] = {0};
    memcpy(region, element + type->region, type->region ? sizeof region : 0);
    TRY(work->find(work->user, picture->image, &work->images[place]));
    return crop(work->owner, work->images[place]->pixels, region, picture);
}

static tsz_status describe(const describer *work)
{
    design_data *data = work->data;
    for (design_list list = 0; list < DESIGN_LIST_COUNT; list++) {
        for (uint32_t i = 0; i < data->counts[list]; i++) {
            tsz_status status = describe_picture(work, list, i);
            if (status != TSZ_OK) {
                owner_prefix(work->owner, "%s[%u]: ", design_list_types[list].key, i);
                return status;
            }
        }
    }
    data->hash = (uint32_t)hash_bytes(0, data, data->size);
    return TSZ_OK;
}

static void release(object *released)
{
    design *old = (design *)released;
    for (uint32_t i = 0; old->data && i < old->data->picture_count; i++) {
        object_unuse((object *)old->images[i]);
    }
    memory_release(old->images);
    memory_release(old->data);
}

const object_class design_class = {.kind = TSZ_KIND_SHAPE_DESIGN, .destroy = release};

tsz_status design_rebuild(owner *owner, design *changed, const design_parts *parts, image_finder find, void *user)
{
    describer work = {.owner = owner, .find = find, .user = user};
    TRY(lay_out(owner, parts, &work.data));
    work.images = memory_zeroed(owner, work.data->picture_count, sizeof(image *));
    tsz_status status = work.images ? describe(&work) : TSZ_OUT_OF_MEMORY;
    if (status != TSZ_OK) {
        memory_release(work.images);
        memory_release(work.data);
        return status;
    }
    for (uint32_t i = 0; i < work.data->picture_count; i++) {
        object_use((object *)work.images[i]);
    }
    release(&changed->object);
    changed->data = work.data;
    changed->images = work.images;
    return TSZ_OK;
}

tsz_status design_get_data(owner *owner, const design *of, const design_data **data)
{
    if (of) {
        *data = memory_retain(of->data);
        return TSZ_OK;
    }
    tsz_shape_layer layer;
    fields_init(&shape_layer_fields, &layer, sizeof layer);
    design_parts parts = {.lists = {&layer}, .counts = {1}};
    fields_init(&shape_design_fields, &parts.desc, sizeof parts.desc);
    describer work = {.owner = owner};
    TRY(lay_out(owner, &parts, &work.data));
    *data = work.data;
    return describe(&work);
}

static void *items_to_change(design_data *data, design_list list)
{
    return (char *)data + data->offsets[list];
}

tsz_status design_data_scale(owner *owner, const design_data *data, float scale, const design_data **scaled)
{
    if (scale == 1) {
        *scaled = memory_retain(data);
        return TSZ_OK;
    }
    design_data *copy = memory_duplicate(owner, data, data->size, 1);
    if (!copy) {
        return TSZ_OUT_OF_MEMORY;
    }
    tsz_shape_layer *layers = items_to_change(copy, DESIGN_LAYERS);
    for (uint32_t i = 0; i < copy->counts[DESIGN_LAYERS]; i++) {
        layers[i].top *= scale;
        layers[i].bottom *= scale;
        layers[i].side *= scale;
        layers[i].softness *= scale;
        layers[i].image_width *= scale;
    }
    tsz_shape_edge *edges = items_to_change(copy, DESIGN_EDGES);
    for (uint32_t i = 0; i < copy->counts[DESIGN_EDGES]; i++) {
        edges[i].width *= scale;
        edges[i].blend *= scale;
    }
    tsz_shape_corner *corners = items_to_change(copy, DESIGN_CORNERS);
    for (uint32_t i = 0; i < copy->counts[DESIGN_CORNERS]; i++) {
        corners[i].width *= scale;
    }
    tsz_shape_detail *details = items_to_change(copy, DESIGN_DETAILS);
    for (uint32_t i = 0; i < copy->counts[DESIGN_DETAILS]; i++) {
        details[i].width *= scale;
        details[i].margin *= scale;
        details[i].patch_size *= scale;
        details[i].density /= scale * scale;
    }
    copy->hash = 0;
    copy->hash = (uint32_t)hash_bytes(0, copy, copy->size);
    *scaled = copy;
    return TSZ_OK;
}

design_parts design_data_parts(const design_data *data)
{
    design_parts parts = {.desc = data->desc};
    for (design_list list = 0; list < DESIGN_LIST_COUNT; list++) {
        parts.lists[list] = design_items(data, list);
        parts.counts[list] = data->counts[list];
    }
    return parts;
}

bool design_data_equal(const design_data *a, const design_data *b)
{
    return a == b || (a->hash == b->hash && a->size == b->size && memcmp(a, b, a->size) == 0);
}

double design_scatter_size(const design_data *data)
{
    const tsz_shape_detail *details = design_items(data, DESIGN_DETAILS);
    const design_picture *pictures = data->pictures + data->first_picture[DESIGN_DETAILS];
    double size = 0;
    for (uint32_t i = 0; i < data->counts[DESIGN_DETAILS]; i++) {
        size = details[i].density > 0 ? fmax(size, details[i].width * fmax(1, pictures[i].proportion)) : size;
    }
    return size;
}

static double edge_depth(const tsz_shape_edge *edge)
{
    return edge->width * fmaxf(edge->outside, 1 - edge->outside);
}

// From its pivot to its farthest corner.
static double sprite_radius(double width, const float pivot[2], const design_picture *picture)
{
    return width * hypot(fmaxf(pivot[0], 1 - pivot[0]), (double)picture->proportion * fmaxf(pivot[1], 1 - pivot[1]));
}

static double layer_offset(const design_data *data, uint32_t index)
{
    const tsz_shape_layer *layer = design_layer(data, index);
    return fmaxf(fabsf(layer->side), fmaxf(fabsf(layer->top), fabsf(layer->bottom)));
}

// Widens it to what lies `beyond` a layer's rim, and to the outline that this rim comes from.
static void add_influence(design_reach *reach, const tsz_shape_layer *layer, double join, double beyond)
{
    reach->influence.x = fmax(reach->influence.x, join * fabsf(layer->side) + beyond);
    reach->influence.y = fmax(reach->influence.y, join * fmaxf(fabsf(layer->top), fabsf(layer->bottom)) + beyond);
}

design_reach design_get_reach(const design_data *data)
{
    // Joins and mitres stick out past the plain offset or depth, and a strip is cropped by rims beyond its own depth.
    const double join = 1.25;
    const double mitre = 2.2;
    const double crop = 1.25;
    design_reach reach = {0};
    for (uint32_t i = 0; i < data->counts[DESIGN_LAYERS]; i++) {
        reach.offset = fmax(reach.offset, join * layer_offset(data, i));
        reach.art = fmax(reach.art, join * design_layer(data, i)->softness);
        add_influence(&reach, design_layer(data, i), join, 0);
    }
    const tsz_shape_edge *edges = design_items(data, DESIGN_EDGES);
    for (const tsz_shape_edge *edge = edges; edge < edges + data->counts[DESIGN_EDGES]; edge++) {
        reach.art = fmax(reach.art, mitre * edge_depth(edge));
        add_influence(&reach, design_layer(data, edge->layer), 1, fmax(crop * edge_depth(edge), edge->blend));
    }
    const tsz_shape_corner *corners = design_items(data, DESIGN_CORNERS);
    for (uint32_t i = 0; i < data->counts[DESIGN_CORNERS]; i++) {
        const design_picture *picture = &data->pictures[data->first_picture[DESIGN_CORNERS] + i];
        reach.art = fmax(reach.art, sprite_radius(corners[i].width, corners[i].pivot, picture));
    }
    const tsz_shape_detail *details = design_items(data, DESIGN_DETAILS);
    for (uint32_t i = 0; i < data->counts[DESIGN_DETAILS] && data->counts[DESIGN_LAYERS] > 0; i++) {
        const design_picture *picture = &data->pictures[data->first_picture[DESIGN_DETAILS] + i];
        if (details[i].density > 0) {
            const double width = details[i].width * (1.0 + details[i].size_variation);
            reach.detail = fmax(reach.detail, sprite_radius(width, details[i].pivot, picture));
            add_influence(&reach, design_layer(data, 0), join, details[i].margin);
        }
    }
    return reach;
}

double design_path_reach(const design_data *data, uint32_t variant)
{
    const tsz_shape_edge *edges = design_items(data, DESIGN_EDGES);
    double own = 0;
    double fallback = 0;
    for (const tsz_shape_edge *edge = edges; edge < edges + data->counts[DESIGN_EDGES]; edge++) {
        own = edge->variant == variant ? fmax(own, edge_depth(edge)) : own;
        fallback = edge->variant == 0 ? fmax(fallback, edge_depth(edge)) : fallback;
    }
    return own > 0 ? own : fallback;
}

bool design_angles_hold(const float angles[2], double degrees)
{
    // A side that lies exactly on a border goes to the range that starts there, whatever the rounding.
    const double nudge = 1e-3;
    double span = angles[1] - angles[0];
    double past = degrees + nudge - angles[0];
    return span >= 360 || past - 360 * floor(past / 360) < span - 360 * floor(span / 360);
}
