plugin_sources += files('item.c', 'keys.c')
key_groups += ['sprite_key_groups']
