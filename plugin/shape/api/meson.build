plugin_sources += files('colliders.c', 'design.c', 'item.c', 'keys.c', 'places.c', 'queries.c', 'query.c')
key_groups += ['shape_key_groups']
