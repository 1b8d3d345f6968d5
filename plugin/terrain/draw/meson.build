plugin_sources += files('atlas.c', 'batches.c', 'lighting.c', 'page_cache.c', 'pass.c', 'selection.c', 'shading.c', 'sky.c', 'view.c')
passes += ['terrain_pass']
