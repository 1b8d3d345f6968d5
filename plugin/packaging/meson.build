# CMake's find_package(tsuzura). Its paths lead from the library's folder, so that an installation can be moved.
prefix_from_lib = '.'
foreach part : get_option('libdir').split('/')
  prefix_from_lib = prefix_from_lib / '..'
endforeach
if fs.is_absolute(get_option('libdir'))
  prefix_from_lib = get_option('prefix')
endif

foreach file : ['tsuzura-config.cmake', 'tsuzura-config-version.cmake']
  configure_file(
    input: file + '.in',
    output: file,
    format: 'cmake@',
    configuration: {
      'VERSION': meson.project_version(),
      'MAJOR': meson.project_version().split('.')[0],
      'POINTER_SIZE': cc.sizeof('void *'),
      'INCLUDE_FROM_LIB': prefix_from_lib / get_option('includedir'),
      'BIN_FROM_LIB': prefix_from_lib / get_option('bindir'),
    },
    install_dir: get_option('libdir') / 'cmake/tsuzura',
  )
endforeach
