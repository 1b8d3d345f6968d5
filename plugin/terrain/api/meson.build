plugin_sources += files('chunks.c', 'item.c', 'keys.c', 'queries.c', 'streaming.c')
key_groups += ['terrain_key_groups']
