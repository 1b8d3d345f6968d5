plugin_sources += files('chunks.c', 'heights.c', 'item.c', 'keys.c', 'queries.c', 'streaming.c')
key_groups += ['terrain_key_groups']
