lighting_source = files('lighting.c')
executable('tsuzura-lighting', 'main.c', lighting_source,
  c_args: '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
  dependencies: [plugin_dep, demo_common_dep,
                 dependency('cglm', include_type: 'system').partial_dependency(compile_args: true, includes: true)],
)
