plugin_sources += files(
  'batches.c', 'draw.c', 'instances.c', 'merge.c', 'pass.c', 'pool.c',
)
passes += ['shape_pass']
