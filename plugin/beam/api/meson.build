plugin_sources += files('item.c', 'keys.c', 'material.c', 'paths.c', 'queries.c')
key_groups += ['beam_key_groups']
plugin_sources += files('profiles.c', 'trails.c')
