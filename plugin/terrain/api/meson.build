plugin_sources += files('chunks.c', 'item.c', 'queries.c', 'streaming.c')
