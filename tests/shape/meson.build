unit_tests += {
  'shape_outlines': files('outlines.c', 'helpers.c'),
  'shape_triangles': files('triangles.c', 'helpers.c'),
  'shape_offsets': files('offsets.c', 'helpers.c'),
  'shape_art': files('art.c', 'helpers.c'),
  'shape_calls': files('calls.c', 'helpers.c'),
  'shape_carving': files('carving.c', 'helpers.c'),
  'shape_places': files('places.c', 'helpers.c'),
  'shape_svg': files('svg.c', 'helpers.c'),
}
gl_tests += {
  'shape_drawing': files('drawing.c', 'helpers.c'),
  'shape_building': files('building.c', 'helpers.c'),
  'shape_caching': files('caching.c', 'helpers.c'),
  'shape_craters': files('craters.c', 'helpers.c'),
  'shape_batching': files('batching.c', 'helpers.c'),
}
