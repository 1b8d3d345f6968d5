plugin_sources += files(
  'array.c', 'fields.c', 'hash_map.c', 'image.c', 'matrix.c', 'memory.c', 'object.c', 'owner.c', 'placement.c',
  'number_text.c', 'text.c', on_windows ? 'thread_windows.c' : 'thread_posix.c',
)
# Polylines, and the part of the plane that they enclose.
plugin_sources += files('contours.c', 'noding.c', 'point_sort.c', 'region.c', 'segment_bvh.c', 'sweep_line.c')
field_tables += ['placement_fields']
