plugin_sources += files(
  'borders.c', 'cell_window.c', 'draw.c', 'gather.c', 'groups.c', 'mesh.c', 'mirror.c',
  'overview.c', 'painter.c', 'pass.c', 'sorting.c', 'tint_texture.c', 'tileset_mirror.c', 'upload.c',
)
passes += ['tilemap_pass']
