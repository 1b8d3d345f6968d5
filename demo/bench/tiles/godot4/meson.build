# The peer runs from the checkout and its build. An installed benchmark without them reports it as missing.
configure_file(
  input: 'start.in', output: 'start', install: true, install_dir: bench_folder / 'tiles/godot4',
  configuration: {'SOURCE': meson.project_source_root(), 'BUILD': meson.project_build_root()},
)
bench_sources += files('cases.c')
bench_tables += ['godot4_tile_cases']
bench_programs += godot4_binding
