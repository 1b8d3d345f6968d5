plugin_sources += files('designs.c', 'queries.c', 'shapes.c')
