format_sources += files('entities.c', 'level.c', 'project.c', 'tile_layers.c', 'tilesets.c')
importers += ['ldtk_importer']
