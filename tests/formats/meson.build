unit_tests += {
  'formats_meshes': files('meshes.c'),
  'formats_reading': files('reading.c'),
  'formats_references': files('references.c'),
  'formats_random_items': files('random_items.c'),
  'formats_saved_files': files('saved_files.c'),
  'formats_saving': files('saving.c'),
}
