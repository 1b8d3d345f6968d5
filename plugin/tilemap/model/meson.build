plugin_sources += files(
  'autotile.c', 'cell_grid.c', 'cell_tints.c',
  'cell_write.c', 'fields.c', 'lattice.c', 'map_data.c', 'packing.c', 'properties.c',
  'tile.c', 'tilemap.c', 'tileset.c',
)
plugin_sources += files('collider.c')

field_tables += [
  'tileset_fields',
  'tile_fields',
  'tilemap_fields',
  'tilemap_layer_fields',
  'map_object_fields',
  'map_property_fields',
]
