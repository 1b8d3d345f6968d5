// The keys of shapes and their designs.
#include "scene/keys.h"

#include "shape/model/design.h"

KEY_TRANSFER(transfer_shape, tsz_shape_get_desc, tsz_shape_set_desc)
KEY_TRANSFER(transfer_design, tsz_shape_design_get_desc, tsz_shape_design_set_desc)
KEY_LIST(props, shape_prop_fields, tsz_shape_get_props, tsz_shape_set_props)
KEY_LIST(layers, shape_layer_fields, tsz_shape_design_get_layers, tsz_shape_design_set_layers)
KEY_LIST(edges, shape_edge_fields, tsz_shape_design_get_edges, tsz_shape_design_set_edges)
KEY_LIST(corners, shape_corner_fields, tsz_shape_design_get_corners, tsz_shape_design_set_corners)
KEY_LIST(details, shape_detail_fields, tsz_shape_design_get_details, tsz_shape_design_set_details)

static tsz_status nodes_transfer(tsz_scene *scene, tsz_handle shape, uint32_t index, void *whole, bool sets)
{
    return sets ? tsz_shape_set_node(scene, shape, index, whole) : tsz_shape_get_node(scene, shape, index, whole);
}

static tsz_status nodes_count(tsz_scene *scene, tsz_handle shape, uint32_t *count)
{
    return tsz_shape_get_nodes(scene, shape, NULL, 0, count);
}

const key_group shape_key_groups[] = {
    {TSZ_KIND_SHAPE, "", &shape_fields, transfer_shape, NULL},
    {TSZ_KIND_SHAPE, "nodes", &shape_node_fields, nodes_transfer, nodes_count},
    {TSZ_KIND_SHAPE, "props", &shape_prop_fields, props_transfer, props_count},
    {TSZ_KIND_SHAPE_DESIGN, "", &shape_design_fields, transfer_design, NULL},
    {TSZ_KIND_SHAPE_DESIGN, "layers", &shape_layer_fields, layers_transfer, layers_count},
    {TSZ_KIND_SHAPE_DESIGN, "edges", &shape_edge_fields, edges_transfer, edges_count},
    {TSZ_KIND_SHAPE_DESIGN, "corners", &shape_corner_fields, corners_transfer, corners_count},
    {TSZ_KIND_SHAPE_DESIGN, "details", &shape_detail_fields, details_transfer, details_count},
    {0},
};
