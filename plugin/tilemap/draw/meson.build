plugin_sources += files(
  'atlas.c', 'baking.c', 'borders.c', 'cell_window.c', 'draw.c', 'gather.c', 'groups.c', 'mesh.c', 'mirror.c',
  'overview.c', 'painter.c', 'pass.c', 'tileset_mirror.c', 'upload.c',
)
passes += ['tilemap_pass']
