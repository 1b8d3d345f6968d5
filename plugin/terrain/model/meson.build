plugin_sources += files(
  'chunk.c', 'chunk_table.c', 'crossing.c', 'events.c', 'fields.c', 'grain.c', 'land.c', 'lod.c', 'noise.c',
  'noise_avx2.c', 'noise_plain.c', 'palette.c', 'probe.c', 'scatter.c', 'stream.c', 'supply.c', 'terrain.c',
  'worker.c',
)
field_tables += ['terrain_desc_fields', 'terrain_layer_fields', 'terrain_scatter_fields']
