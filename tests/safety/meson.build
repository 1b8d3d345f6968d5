api_sources = [
  files('api.c'),
  custom_target(input: public_headers, output: 'api_table.c', command: [python, files('list_api.py'), '@OUTPUT@', '@INPUT@']),
]
unit_tests += {
  'safety_sweep': [files('sweep.c'), api_sources],
  'safety_loads': files('loads.c'),
  'safety_access': files('access.c'),
}
gl_tests += {'safety_memory': files('memory.c')}
