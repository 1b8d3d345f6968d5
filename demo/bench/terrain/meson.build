bench_sources += files('cases.c', 'frame.c', 'noise.c', 'trees.c')
bench_tables += ['terrain_cases']

# stb gets every advantage: it is compiled here, where it can be inlined and optimised in full.
bench_libraries += static_library('stb-rival', 'stb.c',
  c_args: cc.has_header('stb/stb_perlin.h') ? ['-DWITH_STB'] : [],
  dependencies: bench_headers_dep,
  override_options: ['optimization=3'],
)

ogre_terrain_dep = dependency('OGRE-Terrain', required: false, include_type: 'system')
if with_ogre and ogre_terrain_dep.found()
  bench_programs += executable('ogre-peer', 'ogre_peer.cpp',
    cpp_args: '-DOGRE_MEDIA_FOLDER="@0@"'.format(ogre_dep.get_variable('prefix') / 'share/OGRE/Media'),
    dependencies: [bench_ogre_dep, ogre_terrain_dep],
    install: true,
    install_dir: bench_folder / 'terrain',
  )
endif
