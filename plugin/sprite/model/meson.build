plugin_sources += files('fields.c', 'sprite.c')
field_tables += ['sprite_fields']
