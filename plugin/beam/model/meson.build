plugin_sources += files('fields.c', 'frames.c', 'line.c', 'line_avx2.c', 'mesh.c', 'paths.c', 'roll.c',
                        'smoothing.c')
field_tables += ['beam_fields', 'beam_material_fields', 'beam_mesh_fields']
plugin_sources += files('profile.c', 'trail.c', 'upright.c')
