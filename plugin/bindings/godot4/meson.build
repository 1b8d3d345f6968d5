godot4_sources = files(
  'addon/beams.gdshader', 'addon/collision.gd', 'addon/composite.gdshaderinc', 'addon/document.gd', 'addon/export.gd',
  'addon/files.gd', 'addon/ground.gdshader', 'addon/inspector.gd', 'addon/overlay.gd', 'addon/plugin.cfg',
  'addon/plugin.gd', 'addon/renderer.gd', 'addon/scene.gd', 'addon/scene_core.gd', 'addon/surface.gd',
  'addon/tsuzura.gdextension', 'addon/tsuzura_2d.gd', 'addon/tsuzura_3d.gd',
)
godot4_folder = bindings_folder / 'godot4' / 'tsuzura'

godot4_generated = custom_target(
  output: 'api.gd', input: main_header, depend_files: generator_inputs, command: generate,
  install: true, install_dir: godot4_folder,
)
godot4_library = shared_library(
  'tsuzura_godot4', 'native/extension.c', 'native/irregular.c', 'native/variant.c',
  dependencies: godot_calls_dep,
  gnu_symbol_visibility: 'hidden', name_prefix: on_windows ? '' : 'lib',
  build_rpath: beside_itself, install_rpath: beside_itself, install: true, install_dir: godot4_folder,
)
install_data(godot4_sources, install_dir: godot4_folder)

godot4_binding = custom_target(
  'godot4-binding', output: 'tsuzura', input: [godot4_sources, godot4_generated, godot4_library],
  build_by_default: true, command: [gather, '--rename', plugin, library_file],
)
