/// Shapes: Bézier outlines that a design turns into ground, cliff and shadow. Nothing here calls GL.
/// "Up" and "down" mean the screen's, whichever way the scene's y axis points. Thread: the scene's.
#ifndef TSUZURA_SHAPE_H
#define TSUZURA_SHAPE_H

#include "core.h"
#include "files.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef tsz_item tsz_shape;
/// A stack of layers and their art, shared by shapes. Shapes of one design and one order merge.
typedef tsz_handle tsz_shape_design;

enum {
    TSZ_SHAPE_LAYER_LIMIT = 16, ///< In one design.
    TSZ_SHAPE_ART_LIMIT = 64,   ///< Edges in one design, and likewise corners and details.
    TSZ_SHAPE_VARIANT_LIMIT = 255,
    TSZ_SHAPE_COORDINATE_LIMIT = 1000000000, ///< Either way from 0. Place the shape to go farther.
    TSZ_SHAPE_NODE_LIMIT = 500000,           ///< In one shape, as are the rest.
    TSZ_SHAPE_OUTLINE_LIMIT = 50000,
    TSZ_SHAPE_POINT_LIMIT = 1000000,   ///< Once its curves are flattened.
    TSZ_SHAPE_CROSSING_LIMIT = 100000, ///< Fewer are allowed if a ring has over 5,000 points.
    TSZ_SHAPE_PROP_LIMIT = 100000,
};

// ---- Designs ----

enum {
    TSZ_SHAPE_FILTER_SMOOTH = 0,
    TSZ_SHAPE_FILTER_NEAREST = 1, ///< For pixel art.
};

typedef struct tsz_shape_design_desc {
    uint32_t struct_size;
    uint32_t filter;      ///< How its images are sampled.
    uint32_t depth_test;  ///< Whether nearer things in the host's depth buffer hide it.
    uint32_t depth_write; ///< Whether its opaque fills write depth. This implies the test.
} tsz_shape_design_desc;

enum {
    TSZ_SHAPE_ANCHOR_WORLD = 0, ///< The image runs on from one shape to the next.
    TSZ_SHAPE_ANCHOR_SHAPE = 1, ///< The image moves, turns and scales with the shape.
};

/// The outline, pushed along its outward unit normal n by (side * n.x, (top if n points up, else bottom) * n.y),
/// and filled. The offsets are in world units, and a negative one pulls inward.
typedef struct tsz_shape_layer {
    uint32_t struct_size;
    int32_t order; ///< Added to the item's. Layers of one order are drawn from the last to the first.
    float top;
    float bottom;
    float side;
    float softness;  ///< How far the fill fades out beyond its rim.
    float fill[4];   ///< The colour, which tints the image if there is one.
    tsz_image image; ///< Repeats over the fill, or 0.
    uint32_t anchor;
    float image_width; ///< Of one repeat. Its height follows from the image's proportions.
} tsz_shape_layer;

/// A strip of art along a layer's rim, with the top of its picture outward. At each place, the first edge that has
/// the node's variant and the normal's angle is drawn, or else the first of variant 0 with that angle. Edges that
/// are `behind` are chosen apart from the others, so a place can have one of each.
typedef struct tsz_shape_edge {
    uint32_t struct_size;
    uint32_t layer;
    tsz_image image;    ///< 0 draws the plain colour.
    uint32_t region[4]; ///< x, y, width and height in the image's pixels. A size of 0 reaches to the image's end.
    float color[4];     ///< Tints the image.
    float width;        ///< Across the strip. The length of a repeat follows from the region's proportions.
    float outside;      ///< The share of the width that lies outside the rim.
    float angles[2];    ///< From and to, counter-clockwise on the screen: 0 is right and 90 is up.
    float blend;        ///< The length over which it fades into the next edge.
    uint32_t variant;
    uint32_t behind; ///< Under the layer's fills, so that it never shows where shapes overlap.
} tsz_shape_edge;

enum {
    TSZ_SHAPE_CORNER_ANY = 0,
    TSZ_SHAPE_CORNER_OUTER = 1,
    TSZ_SHAPE_CORNER_INNER = 2,
    TSZ_SHAPE_CORNER_END = 3, ///< Of an open path.
};

/// A sprite on the sharp corners of a layer's rim. It is chosen as an edge is, by the angle of the bisector.
typedef struct tsz_shape_corner {
    uint32_t struct_size;
    uint32_t layer;
    tsz_image image;
    uint32_t region[4];
    float color[4];
    float width;    ///< Its height follows from the region's proportions.
    float pivot[2]; ///< The point that lies on the corner, from (0, 0) at the top left to (1, 1).
    float angles[2];
    float least_turn; ///< Corners that turn by less get none.
    uint32_t type;
    uint32_t variant;
    uint32_t upright; ///< Stands upright on the screen. Otherwise its top points outward.
} tsz_shape_corner;

/// A kind of sprite on the top layer: a tuft, a stone, a flower. It stands upright on the screen.
typedef struct tsz_shape_detail {
    uint32_t struct_size;
    tsz_image image;
    uint32_t region[4];
    float color[4];
    float width;
    float pivot[2];
    float density;            ///< How many are scattered on a square unit. With 0 it is only placed by hand.
    float margin;             ///< The least distance from a scattered one's pivot to the rim, a path or a prop.
    float patch_size;         ///< Gathers them in patches about this wide; 0 spreads them evenly.
    float size_variation;     ///< Widths differ by up to this share.
    float rotation_variation; ///< They lean by up to this angle, either way.
    uint32_t mirror;          ///< Half of them face the other way.
} tsz_shape_detail;

TSZ_API void tsz_shape_design_desc_init(tsz_shape_design_desc *desc, size_t size);
TSZ_API void tsz_shape_layer_init(tsz_shape_layer *layer, size_t size);
TSZ_API void tsz_shape_edge_init(tsz_shape_edge *edge, size_t size);
TSZ_API void tsz_shape_corner_init(tsz_shape_corner *corner, size_t size);
TSZ_API void tsz_shape_detail_init(tsz_shape_detail *detail, size_t size);

/// Makes a design with one default layer. `desc` may be null.
TSZ_API tsz_status tsz_shape_design_create(tsz_scene *scene, const tsz_shape_design_desc *desc,
                                           tsz_shape_design *design);

/// Loads a design file. `options` may be null. Errors: as for the loads in files.h.
TSZ_API tsz_status tsz_shape_design_load(tsz_scene *scene, const char *path, const tsz_load_options *options,
                                         tsz_shape_design *design);

TSZ_API tsz_status tsz_shape_design_get_desc(tsz_scene *scene, tsz_shape_design design, tsz_shape_design_desc *desc);
TSZ_API tsz_status tsz_shape_design_set_desc(tsz_scene *scene, tsz_shape_design design,
                                             const tsz_shape_design_desc *desc);

/// A design's four lists, each read and replaced as a whole. Layers are listed top first. In every array, the first
/// element's `struct_size` is the distance between elements.
/// Errors: TSZ_OVER_LIMIT, TSZ_BAD_ARGUMENT (an edge or a corner would be left without its layer, or a region reaches
/// outside its image).
TSZ_API tsz_status tsz_shape_design_get_layers(tsz_scene *scene, tsz_shape_design design, tsz_shape_layer *layers,
                                               uint32_t capacity, uint32_t *count);
TSZ_API tsz_status tsz_shape_design_set_layers(tsz_scene *scene, tsz_shape_design design, const tsz_shape_layer *layers,
                                               uint32_t count);
TSZ_API tsz_status tsz_shape_design_get_edges(tsz_scene *scene, tsz_shape_design design, tsz_shape_edge *edges,
                                              uint32_t capacity, uint32_t *count);
TSZ_API tsz_status tsz_shape_design_set_edges(tsz_scene *scene, tsz_shape_design design, const tsz_shape_edge *edges,
                                              uint32_t count);
TSZ_API tsz_status tsz_shape_design_get_corners(tsz_scene *scene, tsz_shape_design design, tsz_shape_corner *corners,
                                                uint32_t capacity, uint32_t *count);
TSZ_API tsz_status tsz_shape_design_set_corners(tsz_scene *scene, tsz_shape_design design,
                                                const tsz_shape_corner *corners, uint32_t count);
TSZ_API tsz_status tsz_shape_design_get_details(tsz_scene *scene, tsz_shape_design design, tsz_shape_detail *details,
                                                uint32_t capacity, uint32_t *count);
TSZ_API tsz_status tsz_shape_design_set_details(tsz_scene *scene, tsz_shape_design design,
                                                const tsz_shape_detail *details, uint32_t count);

/// Gives `replacement` to every shape that has `design`. Either may be 0, the plain design.
TSZ_API tsz_status tsz_shape_design_replace(tsz_scene *scene, tsz_shape_design design, tsz_shape_design replacement);

// ---- Shapes ----

typedef struct tsz_shape_desc {
    uint32_t struct_size;
    tsz_shape_design design; ///< 0 is the plain design: one default layer.
    /// The farthest that a flattened curve strays, in world units. 0 takes 1/8192 of each outline's size, and at
    /// most 0.01.
    float tolerance;
    uint32_t seed;        ///< Of the scattered details.
    float detail_density; ///< Multiplies the densities of the design's details.
} tsz_shape_desc;

TSZ_API void tsz_shape_desc_init(tsz_shape_desc *desc, size_t size);

/// Makes a shape without outlines. `desc` may be null.
TSZ_API tsz_status tsz_shape_create(tsz_scene *scene, const tsz_shape_desc *desc, tsz_shape *shape);
TSZ_API tsz_status tsz_shape_get_desc(tsz_scene *scene, tsz_shape shape, tsz_shape_desc *desc);
TSZ_API tsz_status tsz_shape_set_desc(tsz_scene *scene, tsz_shape shape, const tsz_shape_desc *desc);

enum {
    TSZ_SHAPE_NODE_BROKEN = 0,    ///< The handles are free.
    TSZ_SHAPE_NODE_LINEAR = 1,    ///< The handles are set to zero.
    TSZ_SHAPE_NODE_SMOOTH = 2,    ///< `handle_in` is turned to lie opposite `handle_out`.
    TSZ_SHAPE_NODE_AUTOMATIC = 3, ///< Smooth, with handles that are worked out from the neighbours.
};

/// A node of a cubic Bézier outline, in the shape's own coordinates.
typedef struct tsz_shape_node {
    float at[2];
    float handle_in[2]; ///< Relative to `at`, as is the next.
    float handle_out[2];
    uint32_t type;
    uint32_t variant; ///< Chooses the art from this node to the next.
} tsz_shape_node;

/// A run of consecutive nodes, or of points.
typedef struct tsz_shape_outline {
    uint32_t count;
    uint32_t open; ///< A path with two ends, which has edge art and no fill. Otherwise a closed ring.
} tsz_shape_outline;

/// Replaces all outlines. Each takes its `count` of `nodes` in turn; with no `outlines`, all nodes are one ring.
/// Rings may wind either way and cross themselves. One inside another is a hole, and those that overlap unite.
/// Errors: TSZ_BAD_ARGUMENT (a coordinate is not finite or is past its limit, or the counts do not add up),
/// TSZ_OVER_LIMIT.
TSZ_API tsz_status tsz_shape_set_outlines(tsz_scene *scene, tsz_shape shape, const tsz_shape_node *nodes,
                                          uint32_t node_count, const tsz_shape_outline *outlines,
                                          uint32_t outline_count);
TSZ_API tsz_status tsz_shape_get_outlines(tsz_scene *scene, tsz_shape shape, tsz_shape_outline *outlines,
                                          uint32_t capacity, uint32_t *count);
TSZ_API tsz_status tsz_shape_get_nodes(tsz_scene *scene, tsz_shape shape, tsz_shape_node *nodes, uint32_t capacity,
                                       uint32_t *count);

/// One node, counted through all outlines. If a call changes only `handle_in` of a smooth node, `handle_out` is the
/// one that turns. The shape is built again once, when it is next drawn or queried. Errors: TSZ_NOT_FOUND.
TSZ_API tsz_status tsz_shape_get_node(tsz_scene *scene, tsz_shape shape, uint32_t index, tsz_shape_node *node);
TSZ_API tsz_status tsz_shape_set_node(tsz_scene *scene, tsz_shape shape, uint32_t index, const tsz_shape_node *node);

/// A detail that is placed by hand.
typedef struct tsz_shape_prop {
    float at[2];     ///< In the shape's own coordinates.
    float scale;     ///< Of the detail's width. A negative one mirrors it.
    float rotation;  ///< Counter-clockwise on the screen.
    uint32_t detail; ///< An index into the design's details. Past their end, nothing is drawn.
} tsz_shape_prop;

/// Errors: TSZ_OVER_LIMIT.
TSZ_API tsz_status tsz_shape_set_props(tsz_scene *scene, tsz_shape shape, const tsz_shape_prop *props, uint32_t count);
TSZ_API tsz_status tsz_shape_get_props(tsz_scene *scene, tsz_shape shape, tsz_shape_prop *props, uint32_t capacity,
                                       uint32_t *count);

// ---- Queries ----
// Each builds the shape if it has changed. Points are three doubles each, in the world.
// Errors: TSZ_NOT_FOUND (no such layer), TSZ_OUT_OF_MEMORY, TSZ_OVER_LIMIT (edits have taken the shape past a limit,
// and it is not drawn).

enum {
    /// As a `layer`: the outlines themselves, flattened and with their crossings resolved.
    TSZ_SHAPE_COLLIDER = -1,
};

/// The number of layers in the shape's design.
TSZ_API tsz_status tsz_shape_get_layer_count(tsz_scene *scene, tsz_shape shape, uint32_t *count);

/// The area that a layer fills, hidden parts included.
TSZ_API tsz_status tsz_shape_get_area(tsz_scene *scene, tsz_shape shape, int32_t layer, double *area);

/// A layer's points: those of each contour in turn, then any inner ones that only triangles use.
/// `capacity` and `count` are in points.
TSZ_API tsz_status tsz_shape_get_points(tsz_scene *scene, tsz_shape shape, int32_t layer, double *xyz,
                                        uint32_t capacity, uint32_t *count);

/// A layer's rings, then its open paths. Rings do not cross; islands turn from +x toward +y, and holes the other way.
TSZ_API tsz_status tsz_shape_get_contours(tsz_scene *scene, tsz_shape shape, int32_t layer, tsz_shape_outline *contours,
                                          uint32_t capacity, uint32_t *count);

/// A layer's triangles, as three indices of points each. They wind as islands do, and do not overlap.
/// `capacity` and `count` are in triangles.
TSZ_API tsz_status tsz_shape_get_triangles(tsz_scene *scene, tsz_shape shape, int32_t layer, uint32_t *indices,
                                           uint32_t capacity, uint32_t *count);

/// Sets `inside` to 1 or 0 for each of `count` points. A point off the shape's plane counts as its foot on it.
TSZ_API tsz_status tsz_shape_test_points(tsz_scene *scene, tsz_shape shape, int32_t layer, const double *xyz,
                                         uint32_t count, uint32_t *inside);

/// How often the rings cross themselves or each other. `xyz`, in points, gets the places.
TSZ_API tsz_status tsz_shape_get_crossings(tsz_scene *scene, tsz_shape shape, double *xyz, uint32_t capacity,
                                           uint32_t *count);

#ifdef __cplusplus
}
#endif

#endif
