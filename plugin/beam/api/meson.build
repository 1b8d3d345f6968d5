plugin_sources += files('item.c', 'material.c', 'paths.c', 'queries.c')
