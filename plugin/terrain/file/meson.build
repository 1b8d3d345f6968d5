format_sources += files('item.c', 'reach.c')
object_formats += ['terrain_format']
