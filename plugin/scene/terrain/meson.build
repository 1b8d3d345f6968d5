plugin_sources += files('chunks.c', 'queries.c', 'settings.c', 'streaming.c')
