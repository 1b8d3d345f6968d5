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
# Others' code that is compiled here.
built_in_libraries = []

foreach part : ['base', 'scene', 'gl', 'render', 'formats'] + systems
  subdir(part)
endforeach

registry = {}
foreach table, names : {'FIELD_TABLES': field_tables, 'PASSES': passes, 'OBJECT_FORMATS': object_formats,
                        'KINDS': kinds, 'KEY_GROUPS': key_groups, 'IMPORTERS': importers}
  registry += {table: names.length() == 0 ? '' : 'ROW(' + ') ROW('.join(names) + ')'}
endforeach
configure_file(input: 'registry.h.in', output: 'registry.h', configuration: registry)

# A host may export its own copy of a library that we use, as Godot 3 does zstd's, and the dynamic linker would then give
# us the host's. So each is linked in and hidden, where the system has an archive of it that suits a shared library.
on_elf = not on_windows and not on_macos and not on_web
libraries = []
found_deps = plugin_deps
plugin_deps = []
foreach dep : found_deps
  if dep.type_name() == 'pkgconfig' and dep.name() != 'cglm' and on_elf and not meson.is_cross_build()
    libraries += dep.name()
    archive = dependency(dep.name(), static: true, include_type: 'system')
    link_args = archive.partial_dependency(link_args: true)
    # Debian's zstd has tools in it that do not suit one, and we use only its decoder.
    used = dep.name() == 'libzstd' ? '-u,ZSTD_decompressStream' : '--allow-multiple-definition,--whole-archive'
    if cc.links('', name: dep.name() + ' as a hidden archive', dependencies: link_args,
                args: ['-shared', '-Wl,-z,text,--exclude-libs,ALL,' + used])
      dep = archive
    endif
  endif
  plugin_deps += dep
endforeach

plugin_include = include_directories('.')
if on_web
  subdir('bindings')
  subdir_done()
endif

plugin_insides = static_library('tsuzura_insides', plugin_sources, format_sources, shader_sources,
  c_args: plugin_args,
  dependencies: plugin_deps,
  include_directories: [public_include, plugin_include],
  gnu_symbol_visibility: 'hidden',
)

exports = files('exports.map')
export_args = on_macos ? ['-Wl,-exported_symbol,_tsz_*'] : []
if on_elf
  export_args = ['-Wl,--version-script=' + meson.current_source_dir() / 'exports.map', '-Wl,-Bsymbolic-functions']
endif
plugin = shared_library('tsuzura',
  link_whole: plugin_insides,
  dependencies: plugin_deps,
  link_args: export_args,
  link_depends: exports,
  name_prefix: on_windows ? '' : 'lib',
  kwargs: on_windows ? {} : {'version': meson.project_version()},
  install: true,
)

plugin_dep = declare_dependency(link_with: plugin, include_directories: public_include)
meson.override_dependency('tsuzura', plugin_dep)

# libtsuzura.a is the plugin as one object, in which only the public names are global.
static_flags = []
if on_elf
  custom_target(
    input: [plugin_insides, glad, built_in_libraries], output: 'libtsuzura.a', install: true, install_dir: get_option('libdir'),
    command: [python, files('packaging/static_library.py'), '@OUTPUT@', '@INPUT@', '--compiler', cc.cmd_array()],
  )
  if libraries.length() > 0
    static_flags = run_command('pkg-config', '--static', '--libs-only-l', libraries, check: true).stdout().split()
  endif
  static_flags += ['-lm', '-ldl', '-pthread']
endif

import('pkgconfig').generate(
  name: 'tsuzura',
  description: 'Beams, tile maps, shapes and terrain, drawn into a host\'s OpenGL context',
  libraries: ['-L${libdir}', '-ltsuzura'],
  libraries_private: static_flags,
)

foreach part : ['bindings', 'packaging']
  subdir(part)
endforeach
