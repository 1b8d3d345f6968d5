plugin_sources += files('atlas.c', 'batches.c', 'page_cache.c', 'pass.c', 'selection.c', 'shading.c', 'view.c')
passes += ['terrain_pass']
