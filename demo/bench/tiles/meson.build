bench_sources += files(
  'cases.c', 'godot_files.c', 'layers.c', 'load.c', 'love.c', 'maps.c', 'ours.c', 'quads.c', 'sprite_art.c',
  'sprite_file.c', 'sprites.c', 'views.c', 'web.c', 'world.c', 'world_map.c',
)
bench_deps += dependency('zlib')
bench_tables += ['tile_cases', 'web_tile_cases']

foreach file : ['quads.vert', 'quads.frag']
  bench_programs += fs.copyfile(file, install: true, install_dir: bench_folder / 'tiles')
endforeach
subdir('godot')
subdir('godot4')
subdir('love')
subdir('web')

# The engines that load it are built without sanitizers.
bench_programs += shared_module('engine-hooks', 'engine_hooks.c', '../peer.c',
  name_prefix: '',
  dependencies: [bench_headers_dep, dependency('dl'), m_dep],
  c_args: '-fno-sanitize=all',
  link_args: '-fno-sanitize=all',
  gnu_symbol_visibility: 'default',
  install: true,
  install_dir: bench_folder / 'tiles',
)
