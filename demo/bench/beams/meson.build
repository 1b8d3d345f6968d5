# The rivals' geometry gets every help that the compiler can give.
beam_rivals = static_library('beam-rivals', 'crowd.c', 'helices.c',
  c_args: cc.get_supported_arguments(['-O3', '-ffast-math', '-ffp-contract=fast']),
  dependencies: bench_headers_dep,
)
bench_sources += files('cases.c', 'cpu.c')
bench_libraries += beam_rivals
bench_tables += ['beam_cases']

foreach file : ['ribbons.vert', 'ribbons.frag', 'chains.vert']
  bench_programs += fs.copyfile(file, install: true, install_dir: bench_folder / 'beams')
endforeach

bench_ogre_dep = dependency('OGRE', version: ['>=1.12', '<1.13'], required: false, include_type: 'system')
if bench_ogre_dep.found() and add_languages('cpp', required: false, native: false)
  bench_programs += executable('ogre-peer', 'ogre_peer.cpp',
    cpp_args: '-DOGRE_PLUGIN_FOLDER="@0@"'.format(bench_ogre_dep.get_variable('plugindir')),
    dependencies: [bench_ogre_dep, bench_peer_dep, dependency('dl'), m_dep],
    link_with: beam_rivals,
    install: true,
    install_dir: bench_folder / 'beams',
  )
endif
