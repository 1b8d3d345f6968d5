gl_tests += {
  'sprite_drawing': files('drawing.c', 'helpers.c'),
  'sprite_sorting': files('sorting.c', 'helpers.c'),
  'sprite_cell_tints': files('cell_tints.c', 'helpers.c'),
}
unit_tests += {'sprite_calls': files('calls.c', 'helpers.c')}
