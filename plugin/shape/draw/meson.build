plugin_sources += files('batches.c', 'draw.c', 'merge.c', 'pass.c', 'pool.c', 'table.c')
passes += ['shape_pass']
