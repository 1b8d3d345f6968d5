format_sources += files('calls.c', 'grid.c', 'map.c', 'migration.c', 'sheet.c')
importers += ['csv_importer']
