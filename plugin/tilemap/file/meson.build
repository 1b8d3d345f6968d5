format_sources += files(
  'cell_arrays.c', 'cell_text.c', 'changes.c', 'item_read.c', 'item_write.c', 'layer_read.c', 'layer_write.c',
  'map_data.c', 'origins.c', 'painted.c', 'part_setters.c', 'tile_ids.c', 'tile_names.c', 'tileset_read.c',
  'tileset_write.c', 'polylines.c',
)
object_formats += ['tileset_format', 'tilemap_format']
