plugin_sources += files('design.c', 'item.c', 'queries.c')
