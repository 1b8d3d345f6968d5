project('tsuzura', 'c',
  version: '1.1.0',
  license: 'MIT',
  meson_version: '>=1.0.0',
  default_options: ['c_std=c11', 'warning_level=3', 'buildtype=debugoptimized'],
)

fs = import('fs')
cc = meson.get_compiler('c')
on_windows = host_machine.system() == 'windows'
on_macos = host_machine.system() == 'darwin'
on_web = host_machine.system() == 'emscripten'
python = find_program('/usr/bin/python3', 'python3', native: true)
m_dep = cc.find_library('m', required: false)
threads_dep = on_windows or on_web ? declare_dependency() : dependency('threads')

# Without contraction, a seed's landscape has the same bits on every machine.
add_project_arguments(
  cc.get_supported_arguments(['-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla', '-Wformat=2',
                              '-Wno-format-nonliteral', '-ffp-contract=off', '-fno-math-errno']),
  on_windows ? ['-DWIN32_LEAN_AND_MEAN', '-DNOMINMAX', '-D_CRT_SECURE_NO_WARNINGS'] : ['-D_XOPEN_SOURCE=700'],
  on_macos ? ['-D_DARWIN_C_SOURCE'] : [],
  language: 'c',
)

systems = ['beam', 'tilemap', 'shape', 'terrain', 'sprite']
with_formats = get_option('formats').allowed()
# A game that builds the plugin as a subproject, and a cross build, want the library alone.
on_its_own = not meson.is_subproject() and not meson.is_cross_build()
with_demo = with_formats and (get_option('demo').enabled() or (get_option('demo').auto() and on_its_own))

subdir('include')
subdir('shaders')
subdir('plugin')
if with_demo
  subdir('demo')
endif
cmocka_dep = dependency('cmocka', required: get_option('tests').disable_auto_if(not with_demo or meson.is_cross_build()))
if with_demo and cmocka_dep.found()
  subdir('tests')
endif
