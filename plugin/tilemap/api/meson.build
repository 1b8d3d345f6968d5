plugin_sources += files('cells.c', 'item.c', 'lookup.c', 'map_data.c', 'tileset.c')
