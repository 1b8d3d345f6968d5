public_include = include_directories('.')
public_headers = files(
  'tsuzura/beam.h',
  'tsuzura/core.h',
  'tsuzura/files.h',
  'tsuzura/keys.h',
  'tsuzura/map_data.h',
  'tsuzura/map_sheet.h',
  'tsuzura/mesh.h',
  'tsuzura/render.h',
  'tsuzura/shader.h',
  'tsuzura/shape.h',
  'tsuzura/sprite.h',
  'tsuzura/terrain.h',
  'tsuzura/terrain_edits.h',
  'tsuzura/tilemap.h',
  'tsuzura/tileset.h',
)
install_headers('tsuzura.h')
install_subdir('tsuzura', install_dir: get_option('includedir'))
