unit_tests += {
  'core_objects': files('objects.c'),
  'core_cameras': files('cameras.c'),
  'core_hash_map': files('hash_map.c'),
  'core_keys': files('keys.c'),
  'core_members': files('members.c'),
  'core_text': files('text.c'),
}
