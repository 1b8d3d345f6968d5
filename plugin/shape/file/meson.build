format_sources += files('design.c', 'item.c')
object_formats += ['shape_design_format', 'shape_format']
