plugin_sources += files(
  'chunk.c', 'chunk_table.c', 'climate.c', 'edits.c', 'events.c', 'fields.c', 'grain.c', 'height_field.c', 'horizon.c',
  'lod.c', 'noise.c',
  'noise_avx2.c', 'palette.c', 'sampler.c', 'scatter.c', 'stream.c', 'terrain.c', 'tier.c',
  'traversal.c', 'weather.c', 'worker.c',
)
plugin_sources += files('brush.c', 'edit_fields.c', 'field_changes.c', 'field_fill.c', 'heightmap.c', 'remake.c')
field_tables += ['terrain_brush_fields', 'terrain_heightmap_fields']
field_tables += ['terrain_desc_fields', 'terrain_layer_fields', 'terrain_scatter_fields']
