bench_sources += files('cases.c', 'islands.c', 'mesh.c', 'rebuild.c')
# The shared GLU would bring in a GL library. The archive gives the tessellator alone.
bench_deps += cc.find_library('GLU', static: true)
bench_tables += ['shape_cases']

foreach file : ['mesh.vert', 'mesh.frag']
  bench_programs += fs.copyfile(file, install: true, install_dir: bench_folder / 'shapes')
endforeach
