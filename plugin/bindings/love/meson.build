love_sources = files(
  'beam.lua', 'buffers.lua', 'color.lua', 'errors.lua', 'files.lua', 'image.lua', 'init.lua', 'item.lua', 'json.lua',
  'library.lua', 'map_data.lua', 'object.lua', 'renderer.lua', 'scene.lua', 'scene_core.lua', 'shape.lua',
  'structs.lua', 'terrain.lua', 'tilemap.lua', 'tileset.lua', 'view.lua',
)
love_folder = bindings_folder / 'love' / 'tsuzura'

love_declarations = custom_target(
  output: 'declarations.lua', input: main_header, depfile: 'declarations.d', depend_files: generator_sources,
  command: [generate, 'lua', '@INPUT@', '@OUTPUT@', '@DEPFILE@'],
  install: true, install_dir: love_folder,
)
install_data(love_sources, install_dir: love_folder)

love_binding = custom_target(
  'love-binding', output: 'tsuzura', input: [love_sources, love_declarations], build_by_default: true,
  command: [gather, '--rename', plugin, library_file],
)
