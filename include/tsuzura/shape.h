/// Shapes: Bézier outlines that a design turns into ground, cliff and shadow. Nothing here calls GL.
/// "Up" and "down" mean the screen's, whichever way the scene's y axis points. The rules at the top of core.h hold for
/// every call, and each is made on the scene's thread unless it says otherwise.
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
    TSZ_SHAPE_LAYER_LIMIT = 16,              ///< Layers in one design.
    TSZ_SHAPE_ART_LIMIT = 64,                ///< Edges in one design. It may have as many corners, and as many details.
    TSZ_SHAPE_VARIANT_LIMIT = 255,           ///< The greatest variant of a node, an edge or a corner.
    TSZ_SHAPE_COORDINATE_LIMIT = 1000000000, ///< Either way from 0. Place the shape to go farther.
    TSZ_SHAPE_NODE_LIMIT = 500000,           ///< Nodes in one shape.
    TSZ_SHAPE_OUTLINE_LIMIT = 50000,         ///< Rings and open paths in one shape.
    TSZ_SHAPE_POINT_LIMIT = 1000000,         ///< Points of one shape's outlines, once its curves are flattened.
    TSZ_SHAPE_CROSSING_LIMIT = 100000,       ///< Places where one shape's rings cross.
    TSZ_SHAPE_PROP_LIMIT = 100000,           ///< Props on one shape.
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
    /// 1 draws its details and props, and the sprites of its top layer's order, by their feet, which are their pivots.
    uint32_t y_sort;
    /// 1 makes each layer all that an ellipse covers as it runs along the outline, with the layer's offsets as its
    /// radii. The cliff of a small round island then stays round.
    uint32_t round_cliffs;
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

/// A kind of sprite on the top layer: a tuft, a stone, a flower. It stands upright on the screen. Scattered ones fade
/// out as the largest kind in their design shrinks from two pixels to one.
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

/// Fills a design's description with the defaults. `size` is its `sizeof`. Thread: any.
TSZ_API void tsz_shape_design_desc_init(tsz_shape_design_desc *desc, size_t size);

/// Fills a layer with the defaults. `size` is its `sizeof`. Thread: any.
TSZ_API void tsz_shape_layer_init(tsz_shape_layer *layer, size_t size);

/// Fills an edge with the defaults. `size` is its `sizeof`. Thread: any.
TSZ_API void tsz_shape_edge_init(tsz_shape_edge *edge, size_t size);

/// Fills a corner with the defaults. `size` is its `sizeof`. Thread: any.
TSZ_API void tsz_shape_corner_init(tsz_shape_corner *corner, size_t size);

/// Fills a detail with the defaults. `size` is its `sizeof`. Thread: any.
TSZ_API void tsz_shape_detail_init(tsz_shape_detail *detail, size_t size);

/// Makes a design with one default layer, which is white. `desc` may be null.
TSZ_API tsz_status tsz_shape_design_create(tsz_scene *scene, const tsz_shape_design_desc *desc,
                                           tsz_shape_design *design);

/// Loads a design file, with the images that it names. `options` may be null.
/// Errors, each with a message that names the file, the place and the cause: TSZ_NOT_FOUND (a file is missing),
/// TSZ_IO_ERROR, TSZ_BAD_FILE, TSZ_OVER_LIMIT, TSZ_UNSUPPORTED (it needs a newer library, or one with file formats).
TSZ_API tsz_status tsz_shape_design_load(tsz_scene *scene, const char *path, const tsz_load_options *options,
                                         tsz_shape_design *design);

/// Gives a design's filter and depth settings.
TSZ_API tsz_status tsz_shape_design_get_desc(tsz_scene *scene, tsz_shape_design design, tsz_shape_design_desc *desc);

/// Changes a design's filter and depth settings, for all shapes that have it.
TSZ_API tsz_status tsz_shape_design_set_desc(tsz_scene *scene, tsz_shape_design design,
                                             const tsz_shape_design_desc *desc);

/// Lists a design's layers, top first. Set the first element's `struct_size`: it is the distance between elements.
TSZ_API tsz_status tsz_shape_design_get_layers(tsz_scene *scene, tsz_shape_design design, tsz_shape_layer *layers,
                                               uint32_t capacity, uint32_t *count);

/// Replaces all of a design's layers, top first. The first element's `struct_size` is the distance between elements.
/// Errors: TSZ_OVER_LIMIT, TSZ_BAD_ARGUMENT (an edge or a corner would be left without its layer).
TSZ_API tsz_status tsz_shape_design_set_layers(tsz_scene *scene, tsz_shape_design design, const tsz_shape_layer *layers,
                                               uint32_t count);

/// Lists a design's edges. Set the first element's `struct_size`: it is the distance between elements.
TSZ_API tsz_status tsz_shape_design_get_edges(tsz_scene *scene, tsz_shape_design design, tsz_shape_edge *edges,
                                              uint32_t capacity, uint32_t *count);

/// Replaces all of a design's edges, of which the first that suits a place is drawn there. The first element's
/// `struct_size` is the distance between elements.
/// Errors: TSZ_OVER_LIMIT, TSZ_BAD_ARGUMENT (the design has no such layer, or a region reaches outside its image).
TSZ_API tsz_status tsz_shape_design_set_edges(tsz_scene *scene, tsz_shape_design design, const tsz_shape_edge *edges,
                                              uint32_t count);

/// Lists a design's corners. Set the first element's `struct_size`: it is the distance between elements.
TSZ_API tsz_status tsz_shape_design_get_corners(tsz_scene *scene, tsz_shape_design design, tsz_shape_corner *corners,
                                                uint32_t capacity, uint32_t *count);

/// Replaces all of a design's corners, of which the first that suits a place is drawn there. The first element's
/// `struct_size` is the distance between elements.
/// Errors: TSZ_OVER_LIMIT, TSZ_BAD_ARGUMENT (the design has no such layer, or a region reaches outside its image).
TSZ_API tsz_status tsz_shape_design_set_corners(tsz_scene *scene, tsz_shape_design design,
                                                const tsz_shape_corner *corners, uint32_t count);

/// Lists a design's details. Set the first element's `struct_size`: it is the distance between elements.
TSZ_API tsz_status tsz_shape_design_get_details(tsz_scene *scene, tsz_shape_design design, tsz_shape_detail *details,
                                                uint32_t capacity, uint32_t *count);

/// Replaces all of a design's details, which props name by index. The first element's `struct_size` is the distance
/// between elements.
/// Errors: TSZ_OVER_LIMIT, TSZ_BAD_ARGUMENT (a region reaches outside its image).
TSZ_API tsz_status tsz_shape_design_set_details(tsz_scene *scene, tsz_shape_design design,
                                                const tsz_shape_detail *details, uint32_t count);

/// Gives `replacement` to every shape that has `design`. Either may be 0, the plain design.
TSZ_API tsz_status tsz_shape_design_replace(tsz_scene *scene, tsz_shape_design design, tsz_shape_design replacement);

// ---- Shapes ----

typedef struct tsz_shape_desc {
    uint32_t struct_size;
    tsz_shape_design design; ///< 0 is the plain design: one default layer.
    /// The farthest that a flattened curve strays, in world units. 0 takes 1/8192 of each outline's size, or
    /// 1/256 of the narrowest edge if that is more and all edges have images, and at most 0.01 times `design_scale`.
    float tolerance;
    uint32_t seed;        ///< Of the scattered details.
    float detail_density; ///< Multiplies the densities of the design's details.
    float design_scale;   ///< Multiplies every length of the design, and divides its densities by the square.
} tsz_shape_desc;

/// Fills a shape's description with the defaults. `size` is its `sizeof`. Thread: any.
TSZ_API void tsz_shape_desc_init(tsz_shape_desc *desc, size_t size);

/// Makes a shape without outlines, which draws nothing until it gets some. `desc` may be null.
TSZ_API tsz_status tsz_shape_create(tsz_scene *scene, const tsz_shape_desc *desc, tsz_shape *shape);

/// Gives a shape's design, tolerance and settings for details.
TSZ_API tsz_status tsz_shape_get_desc(tsz_scene *scene, tsz_shape shape, tsz_shape_desc *desc);

/// Changes a shape's design, tolerance and settings for details. The shape is built again when it is next drawn or
/// queried.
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
    float handle_in[2];  ///< Toward the node before, relative to `at`.
    float handle_out[2]; ///< Toward the next node, relative to `at`.
    uint32_t type;
    uint32_t variant; ///< Chooses the art from this node to the next.
} tsz_shape_node;

/// A run of consecutive nodes, or of points.
typedef struct tsz_shape_outline {
    uint32_t count;
    uint32_t open; ///< A path with two ends, which has edge art and no fill. Otherwise a closed ring.
} tsz_shape_outline;

/// Replaces all outlines. Each takes its `count` of `nodes` in turn; with no `outlines`, all nodes are one ring. Rings
/// may wind either way and cross themselves. One inside another is a hole, and those that overlap unite.
/// Errors: TSZ_BAD_ARGUMENT (a coordinate is not finite or is past its limit, or the counts do not add up),
/// TSZ_OVER_LIMIT.
TSZ_API tsz_status tsz_shape_set_outlines(tsz_scene *scene, tsz_shape shape, const tsz_shape_node *nodes,
                                          uint32_t node_count, const tsz_shape_outline *outlines,
                                          uint32_t outline_count);

/// How a ring counts. Any but a plain one starts a new figure, which the plain rings after it belong to, unless it is
/// subtracted. The land is the union of the figures, so the hole of one does not cut into another.
enum {
    TSZ_SHAPE_OPERATION_PLAIN =
        0, ///< Also for open paths. A figure that starts so is filled as in tsz_shape_set_outlines.
    TSZ_SHAPE_OPERATION_SUBTRACT = 1, ///< It is taken away from all the rings before it, whichever way it winds.
    TSZ_SHAPE_OPERATION_NONZERO = 2,  ///< Its figure is filled by SVG's rule of this name, as is the next.
    TSZ_SHAPE_OPERATION_EVEN_ODD = 3,
};

/// As tsz_shape_set_outlines, with a TSZ_SHAPE_OPERATION_ value for each of the first outlines. The others are plain.
/// Errors: TSZ_BAD_ARGUMENT (as there, or an operation is unknown, has no outline or is that of an open path),
/// TSZ_OVER_LIMIT.
TSZ_API tsz_status tsz_shape_set_outlines_and_operations(tsz_scene *scene, tsz_shape shape, const tsz_shape_node *nodes,
                                                         uint32_t node_count, const tsz_shape_outline *outlines,
                                                         uint32_t outline_count, const uint32_t *operations,
                                                         uint32_t operation_count);

/// Lists the TSZ_SHAPE_OPERATION_ values of a shape's outlines, up to the last that is not plain.
TSZ_API tsz_status tsz_shape_get_operations(tsz_scene *scene, tsz_shape shape, uint32_t *operations, uint32_t capacity,
                                            uint32_t *count);

/// Carves a crater or a tunnel: appends a ring of `count` nodes with TSZ_SHAPE_OPERATION_SUBTRACT. Only the land near
/// the ring is built again, for drawing and for colliders, however many rings came before.
/// Errors: TSZ_BAD_ARGUMENT (there are no nodes, or a coordinate is not finite or is past its limit), TSZ_OVER_LIMIT.
TSZ_API tsz_status tsz_shape_subtract_ring(tsz_scene *scene, tsz_shape shape, const tsz_shape_node *nodes,
                                           uint32_t count);

/// Adds land: appends a ring of `count` nodes with TSZ_SHAPE_OPERATION_NONZERO, at the cost of tsz_shape_subtract_ring.
/// Errors: TSZ_BAD_ARGUMENT (there are no nodes, or a coordinate is not finite or is past its limit), TSZ_OVER_LIMIT.
TSZ_API tsz_status tsz_shape_add_ring(tsz_scene *scene, tsz_shape shape, const tsz_shape_node *nodes, uint32_t count);

/// Lists a shape's outlines as they were set: how many nodes each has, and whether it is open.
TSZ_API tsz_status tsz_shape_get_outlines(tsz_scene *scene, tsz_shape shape, tsz_shape_outline *outlines,
                                          uint32_t capacity, uint32_t *count);

/// Lists the nodes of all outlines in turn. Their handles are those that their types have made of the ones given.
TSZ_API tsz_status tsz_shape_get_nodes(tsz_scene *scene, tsz_shape shape, tsz_shape_node *nodes, uint32_t capacity,
                                       uint32_t *count);

/// Gives one node. `index` counts through all outlines. Errors: TSZ_NOT_FOUND.
TSZ_API tsz_status tsz_shape_get_node(tsz_scene *scene, tsz_shape shape, uint32_t index, tsz_shape_node *node);

/// Replaces one node. `index` counts through all outlines. If only `handle_in` of a smooth node changes, `handle_out`
/// is the one that turns. However many nodes move, the shape is built again once, when it is next drawn or queried.
/// Errors: TSZ_NOT_FOUND, TSZ_BAD_ARGUMENT (a coordinate is not finite or is past its limit).
TSZ_API tsz_status tsz_shape_set_node(tsz_scene *scene, tsz_shape shape, uint32_t index, const tsz_shape_node *node);

/// A detail that is placed by hand.
typedef struct tsz_shape_prop {
    float at[2];     ///< In the shape's own coordinates.
    float scale;     ///< Of the detail's width. A negative one mirrors it.
    float rotation;  ///< Counter-clockwise on the screen.
    uint32_t detail; ///< An index into the design's details. Past their end, nothing is drawn.
} tsz_shape_prop;

/// Fills a prop with the defaults: a scale of 1, and 0 for the rest. `size` is its `sizeof`. Thread: any.
TSZ_API void tsz_shape_prop_init(tsz_shape_prop *prop, size_t size);

/// Replaces all of a shape's props. Scattered details keep clear of them. Errors: TSZ_OVER_LIMIT.
TSZ_API tsz_status tsz_shape_set_props(tsz_scene *scene, tsz_shape shape, const tsz_shape_prop *props, uint32_t count);

/// Lists a shape's props, in the order in which they were set.
TSZ_API tsz_status tsz_shape_get_props(tsz_scene *scene, tsz_shape shape, tsz_shape_prop *props, uint32_t capacity,
                                       uint32_t *count);

// ---- Queries ----
// Each builds what it needs of the shape, if that has changed. A shape that edits have taken past a limit is not drawn.

enum {
    /// As a `layer`: the outlines themselves, flattened and with their crossings resolved.
    TSZ_SHAPE_COLLIDER = -1,
};

/// Gives the number of layers in the shape's design.
TSZ_API tsz_status tsz_shape_get_layer_count(tsz_scene *scene, tsz_shape shape, uint32_t *count);

/// Gives the area that a layer fills, in square world units, with the parts that other layers hide.
/// Errors: TSZ_NOT_FOUND (the design has no such layer), TSZ_OVER_LIMIT (edits have taken the shape past a limit),
/// TSZ_OUT_OF_MEMORY.
TSZ_API tsz_status tsz_shape_get_area(tsz_scene *scene, tsz_shape shape, int32_t layer, double *area);

/// Lists a layer's points in the world, as three doubles each: those of each contour of tsz_shape_get_contours in turn.
/// `capacity` and `count` are in points.
/// Errors: TSZ_NOT_FOUND (the design has no such layer), TSZ_OVER_LIMIT (edits have taken the shape past a limit),
/// TSZ_OUT_OF_MEMORY.
TSZ_API tsz_status tsz_shape_get_points(tsz_scene *scene, tsz_shape shape, int32_t layer, double *xyz,
                                        uint32_t capacity, uint32_t *count);

/// Lists a layer's rings and then its open paths, each as a number of the points that tsz_shape_get_points gives. Rings
/// do not cross. Islands turn from +x toward +y, and holes the other way.
/// Errors: TSZ_NOT_FOUND (the design has no such layer), TSZ_OVER_LIMIT (edits have taken the shape past a limit),
/// TSZ_OUT_OF_MEMORY.
TSZ_API tsz_status tsz_shape_get_contours(tsz_scene *scene, tsz_shape shape, int32_t layer, tsz_shape_outline *contours,
                                          uint32_t capacity, uint32_t *count);

/// Lists the triangles that fill a layer, each as three indices into the points that tsz_shape_get_points gives. They
/// turn from +x toward +y, and do not overlap. `capacity` and `count` are in triangles.
/// Errors: TSZ_NOT_FOUND (the design has no such layer), TSZ_OVER_LIMIT (edits have taken the shape past a limit),
/// TSZ_OUT_OF_MEMORY.
TSZ_API tsz_status tsz_shape_get_triangles(tsz_scene *scene, tsz_shape shape, int32_t layer, uint32_t *indices,
                                           uint32_t capacity, uint32_t *count);

/// Sets `inside` to 1 or 0 for each of `count` points in the world, of three doubles each. A point off the shape's
/// plane counts as its foot on it.
/// Errors: TSZ_NOT_FOUND (the design has no such layer), TSZ_OVER_LIMIT (over 16,777,216 points, or edits have taken
/// the shape past a limit), TSZ_OUT_OF_MEMORY.
TSZ_API tsz_status tsz_shape_test_points(tsz_scene *scene, tsz_shape shape, int32_t layer, const double *xyz,
                                         uint32_t count, uint32_t *inside);

/// Lists the places in the world where the rings of a figure cross themselves or each other, as three doubles each.
/// `capacity` and `count` are in places.
/// Errors: TSZ_OVER_LIMIT (edits have taken the shape past a limit), TSZ_OUT_OF_MEMORY.
TSZ_API tsz_status tsz_shape_get_crossings(tsz_scene *scene, tsz_shape shape, double *xyz, uint32_t capacity,
                                           uint32_t *count);

/// The point of a rim that is nearest to a position.
typedef struct tsz_shape_rim_point {
    uint32_t struct_size;
    uint32_t variant;   ///< Of the rim there.
    double position[3]; ///< In the world.
    double normal[3];   ///< A unit vector that points out of the land.
    double distance;    ///< Within the shape's plane, and negative for a position on the land.
} tsz_shape_rim_point;

/// Finds the point of a layer's rim that is nearest to a position in the world, of three doubles.
/// Open paths are no part of a rim.
/// Errors: TSZ_NOT_FOUND (the design has no such layer, or the layer is empty), TSZ_OVER_LIMIT (edits have taken the
/// shape past a limit), TSZ_OUT_OF_MEMORY.
TSZ_API tsz_status tsz_shape_find_rim_point(tsz_scene *scene, tsz_shape shape, int32_t layer, const double *position,
                                            tsz_shape_rim_point *point);

/// A point along an open path.
typedef struct tsz_shape_path_point {
    uint32_t struct_size;
    uint32_t variant;    ///< Of the path there.
    double position[3];  ///< In the world.
    double direction[3]; ///< A unit vector toward the path's last node.
    double length;       ///< Of the whole path.
} tsz_shape_path_point;

/// Gives the point that lies `distance` along an open path, or the end that it is past. `index` counts through all
/// outlines. Subtracted rings do not shorten the path.
/// Errors: TSZ_NOT_FOUND (that outline is no open path, or has no length), TSZ_OVER_LIMIT (edits have taken the shape
/// past a limit), TSZ_OUT_OF_MEMORY.
TSZ_API tsz_status tsz_shape_get_path_point(tsz_scene *scene, tsz_shape shape, uint32_t index, double distance,
                                            tsz_shape_path_point *point);

/// A detail where it is drawn.
typedef struct tsz_shape_placed_detail {
    double position[3]; ///< Of its pivot, in the world.
    float width;        ///< Negative if it is mirrored.
    float rotation;     ///< Counter-clockwise on the screen.
    uint32_t detail;    ///< An index into the design's details.
    uint32_t scattered; ///< 0 for a prop.
} tsz_shape_placed_detail;

/// Lists the scattered details and the props whose pivots lie within `radius` of a position in the world, of three
/// doubles, from the top of the screen down. It takes time in proportion to that area.
/// Errors: TSZ_OVER_LIMIT (edits have taken the shape past a limit), TSZ_OUT_OF_MEMORY.
TSZ_API tsz_status tsz_shape_find_details(tsz_scene *scene, tsz_shape shape, const double *position, double radius,
                                          tsz_shape_placed_detail *details, uint32_t capacity, uint32_t *count);

// ---- Colliders for physics engines ----
// A collider comes in numbered chunks, so that a crater changes only a few fixtures. Ask which chunks have changed, and
// replace the fixtures of each.

/// The defaults suit Box2D where a world unit is a metre.
typedef struct tsz_shape_collider_desc {
    uint32_t struct_size;
    float tolerance; ///< Points that stray by less from the line between their neighbours are left out.
    float spacing;   ///< The least distance between one point and the next. Smaller islands are left out.
    uint32_t solid;  ///< 1 gives the land as convex polygons, which have mass, in place of loops and chains.
} tsz_shape_collider_desc;

enum {
    /// A closed rim. An island turns from +x toward +y, and a hole the other way.
    TSZ_SHAPE_FIXTURE_LOOP = 0,
    /// The part of a rim in one chunk. Its first and last segments are short, and overlap the next chunks' chains.
    TSZ_SHAPE_FIXTURE_CHAIN = 1,
    /// A convex polygon of up to eight points, which turns from +x toward +y.
    TSZ_SHAPE_FIXTURE_POLYGON = 2,
    /// An open path as it is drawn, such as a road or a fence. It is no land.
    TSZ_SHAPE_FIXTURE_PATH = 3,
};

/// A run of consecutive points of a collider.
typedef struct tsz_shape_fixture {
    uint32_t count;
    uint32_t type;
    uint32_t variant; ///< Of a path. Land has 0.
} tsz_shape_fixture;

/// A chunk of a collider that has changed.
typedef struct tsz_shape_collider_change {
    uint32_t chunk;
    uint32_t revision; ///< Rises with each change of the shape.
} tsz_shape_collider_change;

/// Fills a collider's description with the defaults. `size` is its `sizeof`. Thread: any.
TSZ_API void tsz_shape_collider_desc_init(tsz_shape_collider_desc *desc, size_t size);

/// Lists the chunks that have changed after the revision `since`. Pass 0 at first, and then the greatest revision that
/// you have seen. Carving changes the chunks near the ring, and any other edit or move of the shape changes all.
/// Errors: TSZ_OVER_LIMIT (edits have taken the shape past a limit), TSZ_OUT_OF_MEMORY.
TSZ_API tsz_status tsz_shape_get_collider_changes(tsz_scene *scene, tsz_shape shape, uint32_t since,
                                                  tsz_shape_collider_change *changes, uint32_t capacity,
                                                  uint32_t *count);

/// Lists the fixtures of one chunk of a layer's collider, which may have none. `desc` may be null.
/// Errors: TSZ_NOT_FOUND (the design has no such layer), TSZ_OVER_LIMIT (edits have taken the shape past a limit),
/// TSZ_OUT_OF_MEMORY.
TSZ_API tsz_status tsz_shape_get_collider_fixtures(tsz_scene *scene, tsz_shape shape, int32_t layer, uint32_t chunk,
                                                   const tsz_shape_collider_desc *desc, tsz_shape_fixture *fixtures,
                                                   uint32_t capacity, uint32_t *count);

/// Lists the points of those fixtures in turn, in the world, as three doubles each. `capacity` and `count` are in
/// points.
/// Errors: TSZ_NOT_FOUND (the design has no such layer), TSZ_OVER_LIMIT (edits have taken the shape past a limit),
/// TSZ_OUT_OF_MEMORY.
TSZ_API tsz_status tsz_shape_get_collider_points(tsz_scene *scene, tsz_shape shape, int32_t layer, uint32_t chunk,
                                                 const tsz_shape_collider_desc *desc, double *xyz, uint32_t capacity,
                                                 uint32_t *count);

#ifdef __cplusplus
}
#endif

#endif
