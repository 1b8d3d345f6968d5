format_sources += files('design_format.c', 'shape_format.c')
object_formats += ['shape_design_format', 'shape_format']
