format_sources += files('baked_art.c', 'ids.c', 'map.c', 'tileset.c')
map_formats += ['rpgmaker_format']
