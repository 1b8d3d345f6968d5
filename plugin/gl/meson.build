subdir('glad')
glad_include = include_directories('.', is_system: true)
glad = static_library('glad', glad_sources, gnu_symbol_visibility: 'hidden',
                      override_options: ['warning_level=0', 'werror=false', 'optimization=s'])
glad_dep = declare_dependency(
  sources: glad_sources[0],
  include_directories: glad_include,
  link_with: glad,
)

plugin_sources += files('device.c', 'guard.c', 'loader.c', 'program.c', 'storage.c', 'user_text.c')
plugin_deps += glad_dep
if not on_windows and not on_web
  plugin_deps += dependency('dl')
endif
