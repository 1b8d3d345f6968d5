png_dep = dependency('libpng', include_type: 'system')
demo_include = include_directories('.')
demo_common_deps = [glad_dep, m_dep, png_dep, dependency(on_windows ? 'glfw3' : 'egl')]
demo_common_dep = declare_dependency(
  link_with: static_library('demo_common', 'common/framebuffer.c', 'common/picture.c',
                            on_windows ? 'common/headless_glfw.c' : 'common/headless_egl.c', dependencies: demo_common_deps),
  include_directories: demo_include,
  dependencies: demo_common_deps,
)

# The archives are cross builds, and hold the viewer alone.
foreach folder : meson.is_cross_build() ? ['viewer'] : ['viewer', 'bench', 'hosts', 'lighting']
  subdir(folder)
endforeach
