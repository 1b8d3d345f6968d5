format_sources += files('design.c', 'item.c', 'scale.c')
object_formats += ['shape_design_format', 'shape_format']
