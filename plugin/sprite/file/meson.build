format_sources += files('item.c')
object_formats += ['sprite_format']
