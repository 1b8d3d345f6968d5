csharp_sources = files('QueuedRenderer.cs', 'Scene.cs', 'Tsuzura.asmdef')
csharp_folder = bindings_folder / 'csharp' / 'Tsuzura'

csharp_declarations = custom_target(
  output: 'Native.cs', input: main_header, depend_files: generator_inputs, command: generate,
  install: true, install_dir: csharp_folder,
)
unity_library = shared_library(
  'tsuzura_unity', 'render_event.c',
  dependencies: plugin_dep, gnu_symbol_visibility: 'hidden', name_prefix: on_windows ? '' : 'lib',
  install_rpath: beside_itself, install: true, install_dir: csharp_folder,
)
install_data(csharp_sources, install_dir: csharp_folder)

# DllImport looks for the name without a version. Once that is loaded, it also serves libtsuzura_unity.
csharp_binding = custom_target(
  'csharp-binding', output: 'Tsuzura', input: [csharp_sources, csharp_declarations, unity_library],
  build_by_default: true,
  command: [gather, '--rename', plugin, library_file.replace('.1', '')],
)
