stage = files('stage.c')
unit_tests += {
  'tilemap_cells': files('cells.c') + stage,
  'tilemap_data': files('data.c') + stage,
  'tilemap_grids': files('grids.c') + stage,
}
gl_tests += {
  'tilemap_layouts': files('layouts.c') + stage,
  'tilemap_layers': files('layers.c') + stage,
  'tilemap_blending': files('blending.c') + stage,
  'tilemap_sampling': files('sampling.c') + stage,
  'tilemap_paths': files('paths.c') + stage,
  'tilemap_updates': files('updates.c') + stage,
}
