plugin_sources += files('atlas.c', 'pass.c', 'selection.c', 'shading.c', 'view.c')
passes += ['terrain_pass']
