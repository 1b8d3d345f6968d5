bench_sources += files('cases.c', 'islands.c', 'mesh.c', 'rebuild.c')
bench_deps += glu_dep
bench_tables += ['shape_cases']

foreach file : ['mesh.vert', 'mesh.frag']
  bench_programs += fs.copyfile(file, install: true, install_dir: bench_folder / 'shapes')
endforeach
