beam_helpers = files('helpers.c')
unit_tests += {
  'beam_edits': files('edits.c') + beam_helpers,
  'beam_simd': files('simd.c'),
  'beam_line': files('line.c') + beam_helpers,
  'beam_profiles': files('profiles.c') + beam_helpers,
  'beam_mesh': files('mesh.c') + beam_helpers,
  'beam_files': files('files.c') + beam_helpers,
}
gl_tests += {
  'beam_bending': files('bending.c', 'pictures.c') + beam_helpers,
  'beam_costs': files('costs.c') + beam_helpers,
  'beam_dash': files('dash.c', 'pictures.c') + beam_helpers,
  'beam_materials': files('materials.c', 'pictures.c') + beam_helpers,
  'beam_strands': files('strands.c', 'pictures.c') + beam_helpers,
  'beam_trails': files('trails.c', 'pictures.c') + beam_helpers,
  'beam_wide': files('wide.c', 'pictures.c') + beam_helpers,
}
