format_sources += files('item.c')
object_formats += ['terrain_format']
