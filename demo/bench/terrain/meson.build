bench_sources += files('cases.c', 'frame.c', 'noise.c')
bench_tables += ['terrain_cases']

# stb gets every advantage: it is compiled here, where it can be inlined and optimised in full.
bench_libraries += static_library('stb-rival', 'stb.c',
  c_args: cc.has_header('stb/stb_perlin.h') ? ['-DWITH_STB'] : [],
  dependencies: bench_headers_dep,
  override_options: ['optimization=3'],
)
