// Designs: stacks of layers, and their art.
#ifndef SHAPE_MODEL_DESIGN_H
#define SHAPE_MODEL_DESIGN_H

#include "base/image.h"
#include "tsuzura/shape.h"

enum { PICTURE_LIMIT = TSZ_SHAPE_LAYER_LIMIT + 3 * TSZ_SHAPE_ART_LIMIT };

typedef enum design_list { DESIGN_LAYERS, DESIGN_EDGES, DESIGN_CORNERS, DESIGN_DETAILS, DESIGN_LIST_COUNT } design_list;

typedef struct design_list_type {
    const char *key;
    const field_table *fields;
    uint32_t limit;
    // Offsets of members; 0 where there is none.
    uint32_t image;
    uint32_t color;
    uint32_t region;
    uint32_t layer;
} design_list_type;

extern const design_list_type design_list_types[DESIGN_LIST_COUNT];
extern const field_table shape_fields, shape_design_fields, shape_node_fields, shape_prop_fields, shape_collider_fields;
extern const field_table shape_layer_fields, shape_edge_fields, shape_corner_fields, shape_detail_fields;

// What each element of each list shows.
typedef struct design_picture {
    float region[4]; // as shares of the image
    float color[4];
    float proportion; // the region's height over its width
    tsz_image image;
    uint32_t first_alike; // the first picture with this image: pictures that share an image share a draw call
} design_picture;

// All that a design says, in one block that never changes and holds no pointer. Equal bytes are equal designs.
typedef struct design_data {
    uint32_t size;
    uint32_t hash;
    tsz_shape_design_desc desc;
    uint32_t counts[DESIGN_LIST_COUNT];
    uint32_t offsets[DESIGN_LIST_COUNT];
    uint32_t first_picture[DESIGN_LIST_COUNT];
    uint32_t picture_count;
    design_picture pictures[];
} design_data;

// The makings of a design. Its structs are whole and checked.
typedef struct design_parts {
    tsz_shape_design_desc desc;
    const void *lists[DESIGN_LIST_COUNT];
    uint32_t counts[DESIGN_LIST_COUNT];
} design_parts;

typedef struct design {
    object object;
    const design_data *data;
    image **images; // one for each picture, or null there
} design;

extern const object_class design_class;

typedef tsz_status (*image_finder)(void *user, tsz_image handle, image **found);

// Replaces all that a design holds.
tsz_status design_rebuild(owner *owner, design *changed, const design_parts *parts, image_finder find, void *user);
// Gives a reference. A null design is the plain one: one default layer.
tsz_status design_get_data(owner *owner, const design *of, const design_data **data);
// Gives a reference to the design as a shape's `design_scale` makes it.
tsz_status design_data_scale(owner *owner, const design_data *data, float scale, const design_data **scaled);
design_parts design_data_parts(const design_data *data);
bool design_data_equal(const design_data *a, const design_data *b);

static inline const void *design_items(const design_data *data, design_list list)
{
    return (const char *)data + data->offsets[list];
}

static inline const tsz_shape_layer *design_layer(const design_data *data, uint32_t index)
{
    return (const tsz_shape_layer *)design_items(data, DESIGN_LAYERS) + index;
}

static inline bool design_tests_depth(const design_data *data)
{
    return data->desc.depth_test || data->desc.depth_write;
}

// The longest side of the details that it scatters, or 0 if it scatters none.
double design_scatter_size(const design_data *data);

// How far a design's parts can reach, at most.
typedef struct design_reach {
    double offset; // a layer's rim, from the outline
    double art;    // what is drawn on a rim, from that rim
    double detail; // a scattered detail, from its pivot
    xy influence;  // the part of the outline that decides what lies at a place, from that place
} design_reach;

design_reach design_get_reach(const design_data *data);
// How far to either side the edges of an open path with this variant reach.
double design_path_reach(const design_data *data, uint32_t variant);

// Whether a direction lies in an edge's or a corner's `angles`.
bool design_angles_hold(const float angles[2], double degrees);

#endif
