format_sources += files('baked_art.c', 'events.c', 'ids.c', 'map.c', 'tileset.c')
importers += ['rpgmaker_importer']
