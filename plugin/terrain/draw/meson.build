plugin_sources += files('atlas.c', 'batches.c', 'ground_maps.c', 'layer_images.c', 'layers.c', 'lighting.c', 'page_cache.c', 'pass.c', 'sea.c', 'selection.c', 'shading.c', 'sky.c', 'view.c')
passes += ['terrain_pass']
plugin_sources += files('impostor.c', 'scatter_draw.c', 'scatter_selection.c', 'scatter_tiles.c')
