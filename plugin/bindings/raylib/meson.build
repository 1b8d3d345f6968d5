raylib_binding_include = include_directories('.')
install_headers('tsuzura_raylib.h')
