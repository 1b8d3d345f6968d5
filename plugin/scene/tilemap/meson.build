plugin_sources += files('cell_calls.c', 'data_calls.c', 'lookup.c', 'tilemap_calls.c', 'tileset_calls.c')
