plugin_sources += files('chunks.c', 'heights.c', 'item.c', 'keys.c', 'queries.c', 'streaming.c')
plugin_sources += files('edits.c', 'heightmap.c', 'scatter.c')
if not with_formats
  format_sources += files('without_formats.c')
endif
key_groups += ['terrain_key_groups']
