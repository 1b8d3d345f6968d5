format_sources += files('calls.c', 'encoding.c', 'grid.c', 'map.c', 'sheet.c')
map_formats += ['csv_format']
if not on_windows
  plugin_deps += dependency('iconv')
endif
