unit_tests += {
  'formats_reading': files('reading.c'),
  'formats_references': files('references.c'),
  'formats_saving': files('saving.c'),
}
