format_sources += files('terrain.c')
object_formats += ['terrain_format']
