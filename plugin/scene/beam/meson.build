plugin_sources += files('beam.c', 'material.c', 'path_edits.c', 'queries.c')
