format_sources += files('calls.c', 'encoding.c', 'grid.c', 'map.c', 'sheet.c')
importers += ['csv_importer']
if not on_windows
  plugin_deps += dependency('iconv')
endif
