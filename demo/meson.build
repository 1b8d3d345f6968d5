png_dep = dependency('libpng', include_type: 'system')
demo_include = include_directories('.')
demo_common_deps = [glad_dep, m_dep, png_dep, dependency('egl')]
demo_common_dep = declare_dependency(
  link_with: static_library('demo_common', 'common/headless.c', 'common/picture.c', dependencies: demo_common_deps),
  include_directories: demo_include,
  dependencies: demo_common_deps,
)

foreach folder : ['viewer', 'bench', 'hosts', 'lighting']
  subdir(folder)
endforeach
