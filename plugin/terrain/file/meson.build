format_sources += files('chunks.c', 'edits.c', 'heightmap.c', 'item.c', 'reach.c', 'scatter.c')
object_formats += ['terrain_format']
