// The parameters of shapes and designs.
#include "shape/model/design.h"

#include "shape/model/nodes.h"

#define LENGTH_LIMIT 1e6
#define LEAST_WIDTH 1e-4

static const field shape_rows[] = {
    {FIELD(tsz_shape_desc, design, HANDLE), .kind = TSZ_KIND_SHAPE_DESIGN, .help = "The layers and their art."},
    {FIELD(tsz_shape_desc, tolerance, FLOAT), .maximum = LENGTH_LIMIT,
     .help = "The farthest that a flattened curve strays. 0 follows the outline's size."},
    {FIELD(tsz_shape_desc, seed, UINT), .maximum = UINT32_MAX, .help = "Of the scattered details."},
    {FIELD(tsz_shape_desc, detail_density, FLOAT), .initial = {1}, .maximum = 1000,
     .help = "Multiplies the densities of the design's details."},
    {FIELD(tsz_shape_desc, design_scale, FLOAT), .initial = {1}, .minimum = LEAST_WIDTH, .maximum = LENGTH_LIMIT,
     .help = "Multiplies every length of the design, and divides its densities by the square."},
};
const field_table shape_fields = FIELD_TABLE(tsz_shape_desc, shape_rows);

static const field design_rows[] = {
    {FIELD(tsz_shape_design_desc, filter, CHOICE), .choices = "smooth|nearest", .help = "How images are sampled."},
    {FIELD(tsz_shape_design_desc, depth_test, BOOL), .help = "Nearer things in the host's depth buffer hide it."},
    {FIELD(tsz_shape_design_desc, depth_write, BOOL), .help = "Its opaque fills write depth."},
    {FIELD(tsz_shape_design_desc, y_sort, BOOL), .help = "Its details and props sort with sprites, by their pivots."},
    {FIELD(tsz_shape_design_desc, round_cliffs, BOOL),
     .help = "Layers are swept by an ellipse, so that a small round island's cliff stays round."},
};
const field_table shape_design_fields = FIELD_TABLE(tsz_shape_design_desc, design_rows);

// clang-format off
#define OFFSET_ROW(member, text)                                                                                       \
    {FIELD(tsz_shape_layer, member, FLOAT), .minimum = -LENGTH_LIMIT, .maximum = LENGTH_LIMIT, .help = (text)}

#define PICTURE_ROWS(structure)                                                                                        \
    {FIELD(structure, image, HANDLE), .kind = TSZ_KIND_IMAGE, .help = "Without one, the plain colour is drawn."},      \
    {FIELD(structure, region, UINT), .maximum = TSZ_IMAGE_SIDE_LIMIT,                                                  \
     .help = "x, y, width and height in the image's pixels. A size of 0 reaches to its end."},                         \
    {FIELD(structure, color, COLOR), .initial = {1, 1, 1, 1}, .help = "Tints the image."},                             \
    {FIELD(structure, width, FLOAT), .initial = {0.5}, .minimum = LEAST_WIDTH, .maximum = LENGTH_LIMIT,                \
     .help = "In world units. The other side follows from the region's proportions."}

#define PIVOT_ROW(structure)                                                                                           \
    {FIELD(structure, pivot, FLOAT), .initial = {0.5, 0.5}, .minimum = -10, .maximum = 10,                             \
     .help = "The point that it is held by, from [0, 0] at the top left to [1, 1]."}

#define RIM_ROWS(structure)                                                                                            \
    {FIELD(structure, layer, UINT), .flags = FIELD_NOT_IN_FILES, .maximum = TSZ_SHAPE_LAYER_LIMIT - 1,                 \
     .help = "The layer on whose rim it lies."},                                                                       \
    {FIELD(structure, angles, FLOAT), .initial = {0, 360}, .minimum = -360, .maximum = 720,                            \
     .help = "The normals that it is for: from and to, counter-clockwise, with 0 right and 90 up."},                   \
    {FIELD(structure, variant, UINT), .maximum = TSZ_SHAPE_VARIANT_LIMIT, .help = "The nodes' variant that it is for."}
// clang-format on

static const field layer_rows[] = {
    {FIELD(tsz_shape_layer, fill, COLOR), .initial = {1, 1, 1, 1}, .help = "The colour, which tints the image."},
    OFFSET_ROW(top, "How far edges that face up are pushed out."),
    OFFSET_ROW(bottom, "How far edges that face down are pushed out."),
    OFFSET_ROW(side, "How far edges that face sideways are pushed out."),
    {FIELD(tsz_shape_layer, softness, FLOAT), .maximum = LENGTH_LIMIT,
     .help = "How far the fill fades out beyond its rim."},
    {FIELD(tsz_shape_layer, image, HANDLE), .kind = TSZ_KIND_IMAGE, .help = "Repeats over the fill."},
    {FIELD(tsz_shape_layer, image_width, FLOAT), .initial = {4}, .minimum = LEAST_WIDTH, .maximum = LENGTH_LIMIT,
     .help = "Of one repeat of the image."},
    {FIELD(tsz_shape_layer, anchor, CHOICE), .choices = "world|shape", .help = "What the image is fixed to."},
    {FIELD(tsz_shape_layer, order, INT), .minimum = -ORDER_LIMIT, .maximum = ORDER_LIMIT,
     .help = "Added to the item's order."},
};
const field_table shape_layer_fields = FIELD_TABLE(tsz_shape_layer, layer_rows);

static const field edge_rows[] = {
    PICTURE_ROWS(tsz_shape_edge),
    RIM_ROWS(tsz_shape_edge),
    {FIELD(tsz_shape_edge, outside, FLOAT), .initial = {0.5}, .maximum = 1,
     .help = "The share of the width that lies outside the rim."},
    {FIELD(tsz_shape_edge, blend, FLOAT), .initial = {0.5}, .maximum = LENGTH_LIMIT,
     .help = "The length over which it fades into the next edge."},
    {FIELD(tsz_shape_edge, behind, BOOL), .help = "Under the layer's fills, so that overlapping shapes hide it."},
};
const field_table shape_edge_fields = FIELD_TABLE(tsz_shape_edge, edge_rows);

static const field corner_rows[] = {
    PICTURE_ROWS(tsz_shape_corner),
    PIVOT_ROW(tsz_shape_corner),
    RIM_ROWS(tsz_shape_corner),
    {FIELD(tsz_shape_corner, least_turn, FLOAT), .initial = {40}, .minimum = 15, .maximum = 180,
     .help = "Corners that turn by less get none."},
    {FIELD(tsz_shape_corner, type, CHOICE), .choices = "any|outer|inner|end", .help = "The corners that it is for."},
    {FIELD(tsz_shape_corner, upright, BOOL), .help = "Stands upright. Otherwise its top points outward."},
};
const field_table shape_corner_fields = FIELD_TABLE(tsz_shape_corner, corner_rows);

static const field detail_rows[] = {
    PICTURE_ROWS(tsz_shape_detail),
    PIVOT_ROW(tsz_shape_detail),
    {FIELD(tsz_shape_detail, density, FLOAT), .initial = {0.25}, .maximum = 1e6,
     .help = "How many are scattered on a square unit."},
    {FIELD(tsz_shape_detail, margin, FLOAT), .initial = {0.25}, .maximum = LENGTH_LIMIT,
     .help = "The least distance from its pivot to the rim, a path or a prop."},
    {FIELD(tsz_shape_detail, patch_size, FLOAT), .maximum = LENGTH_LIMIT,
     .help = "Gathers them in patches about this wide. 0 spreads them evenly."},
    {FIELD(tsz_shape_detail, size_variation, FLOAT), .initial = {0.2}, .maximum = 1,
     .help = "Widths differ by up to this share."},
    {FIELD(tsz_shape_detail, rotation_variation, FLOAT), .maximum = 180, .help = "They lean by up to this angle."},
    {FIELD(tsz_shape_detail, mirror, BOOL), .help = "Half of them face the other way."},
};
const field_table shape_detail_fields = FIELD_TABLE(tsz_shape_detail, detail_rows);

static const field collider_rows[] = {
    {FIELD(tsz_shape_collider_desc, tolerance, FLOAT), .initial = {0.005}, .maximum = LENGTH_LIMIT,
     .help = "Points that stray by less from the line between their neighbours are left out."},
    {FIELD(tsz_shape_collider_desc, spacing, FLOAT), .initial = {0.01}, .maximum = LENGTH_LIMIT,
     .help = "The least distance between one point and the next."},
    {FIELD(tsz_shape_collider_desc, solid, BOOL), .help = "Gives the land as convex polygons."},
};
const field_table shape_collider_fields = FIELD_TABLE(tsz_shape_collider_desc, collider_rows);

#define COORDINATES .minimum = -TSZ_SHAPE_COORDINATE_LIMIT, .maximum = TSZ_SHAPE_COORDINATE_LIMIT

// These structs have no `struct_size`, so `fields_init` and `fields_accept` are not for them.
static const field node_rows[] = {
    {FIELD(tsz_shape_node, at, FLOAT), COORDINATES, .help = "Where the outline passes."},
    {FIELD_AS("in", tsz_shape_node, handle_in, FLOAT), COORDINATES, .help = "The handle toward the node before."},
    {FIELD_AS("out", tsz_shape_node, handle_out, FLOAT), COORDINATES, .help = "The handle toward the node after."},
    {FIELD(tsz_shape_node, variant, UINT), .maximum = TSZ_SHAPE_VARIANT_LIMIT,
     .help = "Chooses the art from this node to the next."},
    {FIELD(tsz_shape_node, type, CHOICE), .choices = "broken|linear|smooth|automatic",
     .help = "How the handles are tied. Without it, the type follows from the handles."},
};
const field_table shape_node_fields = FIELD_TABLE(tsz_shape_node, node_rows);

static const field prop_rows[] = {
    {FIELD(tsz_shape_prop, at, FLOAT), COORDINATES, .help = "In the shape's own coordinates."},
    {FIELD(tsz_shape_prop, detail, UINT), .maximum = UINT32_MAX, .help = "An index into the design's details."},
    {FIELD(tsz_shape_prop, scale, FLOAT), .initial = {1}, COORDINATES, .help = "A negative one mirrors it."},
    {FIELD(tsz_shape_prop, rotation, FLOAT), COORDINATES, .help = "Counter-clockwise on the screen."},
};
const field_table shape_prop_fields = FIELD_TABLE(tsz_shape_prop, prop_rows);
