format_sources += files('beam_format.c')
object_formats += ['beam_material_format', 'beam_format']
