format_sources += files('item.c')
object_formats += ['beam_material_format', 'beam_format']
