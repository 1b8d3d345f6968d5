plugin_sources = []
format_sources = []
plugin_deps = [m_dep, threads_dep, dependency('cglm', include_type: 'system').partial_dependency(compile_args: true, includes: true)]
plugin_args = ['-DTSZ_BUILDING'] + (with_formats ? ['-DTSZ_WITH_FORMATS'] : [])

# Each folder adds its sources, and the names of its rows in these tables.
kinds = []
field_tables = []
key_groups = []
passes = []
object_formats = []
importers = []

foreach part : ['base', 'scene', 'gl', 'render', 'formats'] + systems
  subdir(part)
endforeach

registry = {}
foreach table, names : {'FIELD_TABLES': field_tables, 'PASSES': passes, 'OBJECT_FORMATS': object_formats,
                        'KINDS': kinds, 'KEY_GROUPS': key_groups, 'IMPORTERS': importers}
  registry += {table: names.length() == 0 ? '' : 'ROW(' + ') ROW('.join(names) + ')'}
endforeach
configure_file(input: 'registry.h.in', output: 'registry.h', configuration: registry)

plugin_include = include_directories('.')
plugin_insides = static_library('tsuzura_insides', plugin_sources, format_sources, shader_sources,
  c_args: plugin_args,
  dependencies: plugin_deps,
  include_directories: [public_include, plugin_include],
  gnu_symbol_visibility: 'hidden',
)

exports = files('exports.map')
plugin = shared_library('tsuzura',
  link_whole: plugin_insides,
  dependencies: plugin_deps,
  link_args: on_windows ? [] : ['-Wl,--version-script=' + meson.current_source_dir() / 'exports.map', '-Wl,-Bsymbolic-functions'],
  link_depends: exports,
  name_prefix: on_windows ? '' : 'lib',
  kwargs: on_windows ? {} : {'version': meson.project_version()},
  install: true,
)

plugin_dep = declare_dependency(link_with: plugin, include_directories: public_include)
meson.override_dependency('tsuzura', plugin_dep)

import('pkgconfig').generate(
  name: 'tsuzura',
  description: 'Beams, tile maps, shapes and terrain, drawn into a host\'s OpenGL context',
  libraries: ['-L${libdir}', '-ltsuzura'],
)

foreach part : ['bindings', 'packaging']
  subdir(part)
endforeach
