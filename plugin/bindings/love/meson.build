love_sources = files(
  'beam.lua', 'errors.lua', 'files.lua', 'fixtures.lua',
  'image.lua', 'init.lua', 'item.lua', 'json.lua', 'keys.lua', 'library.lua',
  'map_data.lua', 'marshal.lua', 'mesh.lua', 'object.lua', 'renderer.lua', 'scene.lua', 'scene_core.lua', 'shader.lua',
  'shape.lua', 'table.lua',
  'structs.lua', 'terrain.lua', 'tilemap.lua', 'tileset.lua', 'values.lua', 'view.lua',
)
love_folder = bindings_folder / 'love' / 'tsuzura'

love_generated = custom_target(
  output: ['declarations.lua', 'calls.lua'], input: main_header, depend_files: generator_inputs, command: generate,
  install: true, install_dir: love_folder,
)
install_data(love_sources, install_dir: love_folder)

love_binding = custom_target(
  'love-binding', output: 'tsuzura', input: [love_sources, love_generated], build_by_default: true,
  command: [gather, '--rename', plugin, library_file],
)
