# No engine is needed to build these. In the build folder each binding is gathered with a copy of the library, as one
# folder to put into a game. It is installed without that copy.
if meson.is_subproject() and not with_demo
  subdir_done()
endif

bindings_folder = get_option('datadir') / 'tsuzura' / 'bindings'
generate = [python, '-B', files('generator/generate.py'), '@INPUT@', '@OUTPUT@']
gather = [python, '-B', files('generator/gather.py'), '@OUTPUT@', '@INPUT@']
generator_inputs = public_headers + files(
  'generator/calls.py', 'generator/for_c.py', 'generator/for_csharp.py', 'generator/for_gdscript.py',
  'generator/for_javascript.py', 'generator/for_lua.py', 'generator/for_typescript.py', 'generator/headers.py',
)
main_header = files('../../include/tsuzura.h')

if on_web
  subdir('web')
  subdir_done()
endif

library_file = {'windows': 'tsuzura.dll', 'darwin': 'libtsuzura.1.dylib'}.get(host_machine.system(), 'libtsuzura.so.1')
beside_itself = on_macos ? '@loader_path' : '$ORIGIN'

subdir('table')
subdir('csharp')
subdir('godot')
subdir('godot4')
subdir('love')
subdir('raylib')
