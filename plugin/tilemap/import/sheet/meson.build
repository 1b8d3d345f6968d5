format_sources += files(
  'calls.c', 'grid.c', 'map.c', 'migration.c', 'sheet.c', 'split.c', 'table.c', 'workbook.c', 'workbook_cells.c',
  'workbook_fills.c',
)
importers += ['csv_importer']
