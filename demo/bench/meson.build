# A folder of cases adds to these lists. Its table is a `const bench_case NAME[]`: see case.h.
bench_sources = files(
  'files.c', 'main.c', 'measure.c', 'options.c', 'page.c', 'pictures.c', 'process.c', 'report.c', 'runner.c',
  'scene_case.c', 'serve.c', 'shaders.c', 'table.c', 'window.c',
)
bench_tables = []
bench_deps = []
bench_libraries = []
bench_programs = [] # And any other file that must be made before the benchmark runs.

# Where the peers and shaders that "@/" names are installed.
bench_folder = get_option('libexecdir') / 'tsuzura'

bench_case_dep = declare_dependency(
  compile_args: '-D_GNU_SOURCE',
  dependencies: [plugin_dep, demo_common_dep, m_dep],
)
bench_headers_dep = bench_case_dep.partial_dependency(compile_args: true, includes: true, sources: true)
bench_peer_dep = declare_dependency(
  link_with: static_library('bench-peer', 'peer.c', dependencies: bench_headers_dep),
  dependencies: [bench_headers_dep, m_dep],
)

ogre_dep = dependency('OGRE', version: ['>=1.12', '<1.13'], required: false, include_type: 'system')
with_ogre = ogre_dep.found() and add_languages('cpp', required: false, native: false)
if with_ogre
  bench_ogre_dep = declare_dependency(
    compile_args: '-DOGRE_PLUGIN_FOLDER="@0@"'.format(ogre_dep.get_variable('plugindir')),
    dependencies: [ogre_dep, bench_peer_dep, dependency('dl')],
  )
endif

foreach folder : ['tiles', 'beams', 'shapes', 'terrain', 'sprites', 'growth']
  subdir(folder)
endforeach

declarations = ''
rows = ''
foreach table : bench_tables
  declarations += 'extern const bench_case @0@[];\n'.format(table)
  rows += table + ', '
endforeach
bench_sources += configure_file(
  input: 'tables.c.in', output: 'tables.c', configuration: {'DECLARATIONS': declarations, 'ROWS': rows},
)

bench = executable('tsuzura-bench', bench_sources,
  c_args: '-DBENCH_FOLDER="@0@"'.format('..' / bench_folder),
  dependencies: [bench_case_dep, bench_peer_dep, bench_deps],
  link_with: bench_libraries,
  link_depends: bench_programs,
  install: true,
  install_rpath: '$ORIGIN/..' / get_option('libdir'),
)
