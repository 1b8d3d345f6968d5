# The examples that need an engine's headers. Their `run` scripts and their tests build them.
host_examples = {}

sdl_dep = dependency('sdl2', required: false, include_type: 'system')
if sdl_dep.found()
  host_examples += {'sdl': executable('tsuzura-sdl', 'sdl/main.c', 'sdl/plugin.c',
    include_directories: public_include,
    dependencies: [sdl_dep, demo_common_dep, dependency('dl')],
    build_by_default: false,
  )}
endif

ogre_dep = dependency('OGRE', version: ['>=1.12', '<1.13'], required: false, include_type: 'system')
if ogre_dep.found() and add_languages('cpp', required: false, native: false)
  host_examples += {'ogre': executable('tsuzura-ogre', 'ogre/main.cpp', 'ogre/tsuzura_listener.cpp',
    cpp_args: '-DOGRE_PLUGIN_FOLDER="@0@"'.format(ogre_dep.get_variable('plugindir')),
    dependencies: [ogre_dep, dependency('OGRE-Bites', include_type: 'system'), plugin_dep, demo_common_dep],
    build_by_default: false,
  )}
endif

# raylib is there once demo/setup/unpack has fetched it. It needs that suite's C library, and so runs through in-sid.
sid_folder = on_windows ? '' : run_command('../setup/unpack', '--where', 'sid', check: false).stdout().strip()
raylib_library = sid_folder / 'usr/lib' / host_machine.cpu_family() + '-linux-gnu/libraylib.so'
if sid_folder != '' and fs.exists(raylib_library)
  raylib_dep = declare_dependency(
    compile_args: '-isystem' + sid_folder / 'usr/include', include_directories: raylib_binding_include,
    link_args: [raylib_library, '-Wl,--allow-shlib-undefined'],
  )
  host_examples += {'raylib': executable('tsuzura-raylib', 'raylib/main.c',
    dependencies: [raylib_dep, plugin_dep, demo_common_dep, m_dep],
    build_by_default: false,
  )}
endif
