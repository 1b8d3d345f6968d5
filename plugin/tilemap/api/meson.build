plugin_sources += files('cells.c', 'collider.c', 'item.c', 'keys.c', 'lookup.c', 'map_data.c', 'tileset.c')
if not with_formats
  format_sources += files('without_formats.c')
endif
key_groups += ['tilemap_key_groups']
