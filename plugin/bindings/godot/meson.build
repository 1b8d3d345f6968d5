godot_sources = files(
  'addon/composite.shader', 'addon/driver.gd', 'addon/native.gd', 'addon/plugin.cfg', 'addon/plugin.gd',
  'addon/reader.gd', 'addon/scene.gd', 'addon/scene_core.gd', 'addon/surface.gd', 'addon/tsuzura.gdnlib',
  'addon/tsuzura_2d.gd', 'addon/tsuzura_3d.gd',
)
godot_folder = bindings_folder / 'godot' / 'tsuzura'

godot_generated = custom_target(
  output: ['constants.gd', 'calls.gd'], input: main_header, depend_files: generator_inputs, command: generate,
  install: true, install_dir: godot_folder,
)
# The calls themselves, which Godot 4's add-on has too.
godot_calls = static_library(
  'godot_calls', 'native/arguments.c', 'native/drawing.c', 'native/marshal.c', 'native/scenes.c',
  dependencies: [plugin_dep, api_table_dep, m_dep], gnu_symbol_visibility: 'hidden',
)
godot_calls_dep = declare_dependency(
  link_whole: godot_calls, dependencies: [plugin_dep, m_dep], include_directories: [api_table_include, 'native'],
)
godot_library = shared_library(
  'tsuzura_godot', 'native/variant.c',
  dependencies: godot_calls_dep,
  gnu_symbol_visibility: 'hidden', name_prefix: on_windows ? '' : 'lib',
  build_rpath: beside_itself, install_rpath: beside_itself, install: true, install_dir: godot_folder,
)
install_data(godot_sources, install_dir: godot_folder)

godot_binding = custom_target(
  'godot-binding', output: 'tsuzura', input: [godot_sources, godot_generated, godot_library], build_by_default: true,
  command: [gather, '--rename', plugin, library_file],
)
