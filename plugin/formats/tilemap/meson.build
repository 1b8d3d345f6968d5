format_sources += files(
  'cell_arrays.c', 'cell_text.c', 'layer_read.c', 'layer_write.c', 'map_data_format.c', 'origins.c',
  'tilemap_read.c', 'tilemap_write.c', 'tileset_read.c', 'tileset_write.c',
)
object_formats += ['tileset_format', 'tilemap_format']
