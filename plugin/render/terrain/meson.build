plugin_sources += files('atlas.c', 'pass.c', 'selection.c', 'shading.c')
passes += ['terrain_pass']
