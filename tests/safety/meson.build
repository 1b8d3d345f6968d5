api_sources = [files('api.c'), api_table]
unit_tests += {
  'safety_sweep': [files('sweep.c'), api_sources],
  'safety_loads': files('loads.c'),
  'safety_access': files('access.c'),
}
gl_tests += {'safety_memory': files('memory.c')}
