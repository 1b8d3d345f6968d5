plugin_sources += files(
  'batches.c', 'caching.c', 'draw.c', 'instances.c', 'lod.c', 'merge.c', 'mesh_cache.c', 'mesh_store.c', 'pass.c',
  'pool.c', 'sorting.c',
)
passes += ['shape_pass']
