// The keys of terrains.
#include "scene/keys.h"

#include "terrain/model/edit_fields.h"
#include "terrain/model/fields.h"
#include "tsuzura/terrain_edits.h"

KEY_TRANSFER(transfer_terrain, tsz_terrain_get_desc, tsz_terrain_set_desc)
KEY_TRANSFER(transfer_heightmap, tsz_terrain_get_heightmap, tsz_terrain_set_heightmap)
KEY_LIST(layers, terrain_layer_fields, tsz_terrain_get_layers, tsz_terrain_set_layers)
KEY_LIST(scatter, terrain_scatter_fields, tsz_terrain_get_scatter, tsz_terrain_set_scatter)

const key_group terrain_key_groups[] = {
    {TSZ_KIND_TERRAIN, "", &terrain_desc_fields, transfer_terrain, NULL},
    {TSZ_KIND_TERRAIN, "heightmap", &terrain_heightmap_fields, transfer_heightmap, NULL},
    {TSZ_KIND_TERRAIN, "layers", &terrain_layer_fields, layers_transfer, layers_count},
    {TSZ_KIND_TERRAIN, "scatter", &terrain_scatter_fields, scatter_transfer, scatter_count},
    {0},
};
