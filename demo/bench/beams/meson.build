# The rivals' geometry gets every help that the compiler can give.
beam_rivals = static_library('beam-rivals', 'crowd.c', 'helices.c',
  c_args: cc.get_supported_arguments(['-O3', '-ffast-math', '-ffp-contract=fast']),
  dependencies: bench_headers_dep,
)
bench_sources += files('cases.c', 'chains.c', 'cpu.c')
bench_libraries += beam_rivals
bench_tables += ['beam_cases']

foreach file : ['ribbons.vert', 'ribbons.frag', 'halo.frag', 'chains.vert', 'links.vert', 'links.frag',
                '../../assets/beams/chain.glb']
  bench_programs += fs.copyfile(file, install: true, install_dir: bench_folder / 'beams')
endforeach

if with_ogre
  bench_programs += executable('ogre-peer', 'ogre_peer.cpp',
    dependencies: bench_ogre_dep,
    link_with: beam_rivals,
    install: true,
    install_dir: bench_folder / 'beams',
  )
endif
