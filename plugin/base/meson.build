plugin_sources += files(
  'array.c', 'fields.c', 'hash_map.c', 'image.c', 'matrix.c', 'memory.c', 'object.c', 'owner.c', 'placement.c',
  'number_text.c', 'text.c', on_windows ? 'thread_windows.c' : 'thread_posix.c',
)
field_tables += ['placement_fields']
