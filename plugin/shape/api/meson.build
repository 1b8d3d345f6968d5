plugin_sources += files('design.c', 'item.c', 'keys.c', 'queries.c')
key_groups += ['shape_key_groups']
