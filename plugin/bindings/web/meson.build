# The npm package. plugin/packaging/web.py sets this build up, and adds the licences.
web_generated = custom_target(
  output: ['api.js', 'classes.js', 'classes.d.ts'], input: main_header, command: generate,
  depend_files: generator_inputs + files('../../../docs/scene.schema.json'),
)
web_exports = custom_target(output: 'exports.json', input: main_header, depend_files: generator_inputs, command: generate)

# Code that runs once for a file is made as small as it can be.
web_archives = []
foreach name, part : {'running': [[plugin_sources, shader_sources], '-Os'], 'formats': [format_sources, '-Oz']}
  web_archives += static_library(name, part[0], c_args: plugin_args + part[1], dependencies: plugin_deps,
    include_directories: [public_include, plugin_include], gnu_symbol_visibility: 'hidden')
endforeach

# At -O1 emscripten leaves the linker's output as it is, so that two links agree. split.py optimises it.
web_link_args = [
  '-O1', '-sERROR_ON_WASM_CHANGES_AFTER_LINK', '-sALLOW_TABLE_GROWTH',
  '-msimd128', '--no-entry', '-sMODULARIZE', '-sEXPORT_ES6', '-sENVIRONMENT=web', '-sALLOW_MEMORY_GROWTH', '-sWASM_BIGINT',
  '-sFILESYSTEM=0', '-sDYNAMIC_EXECUTION=0', '-sMIN_WEBGL_VERSION=2', '-sMAX_WEBGL_VERSION=2',
  '-sINCOMING_MODULE_JS_API=instantiateWasm,locateFile', '-sEXPORTED_FUNCTIONS=@' + web_exports.full_path(),
]
web_libraries = files('host_library.js', 'webgl_library.js')
foreach library : ['host_library.js', 'webgl_library.js']
  web_link_args += '--js-library=' + meson.current_source_dir() / library
endforeach

web_module = executable('tsuzura', 'callbacks.c',
  include_directories: [public_include, plugin_include], dependencies: plugin_deps, link_with: web_archives,
  link_args: web_link_args, link_depends: [web_exports, web_libraries],
)
# The same again with its relocations, which say what refers to what.
web_graph = executable('graph', 'callbacks.c', 'linker_symbols.c', name_suffix: 'wasm',
  include_directories: [public_include, plugin_include], dependencies: plugin_deps, link_with: web_archives,
  link_args: web_link_args + ['--oformat=bare', '-Wl,--emit-relocs'], link_depends: [web_exports, web_libraries],
)
web_parts = custom_target(
  'web-parts', output: 'parts', input: [web_module, web_graph], depend_files: files('wasm_file.py'),
  command: [python, files('split.py'), find_program('wasm-split', native: true), find_program('wasm-opt', native: true),
            '@INPUT@', '@OUTPUT@'],
)

web_sources = files('README.md', '../../../LICENSE')
foreach name : ['babylon', 'index', 'phaser', 'pixi', 'three']
  web_sources += files('src' / name + '.js', 'src' / name + '.d.ts')
endforeach
foreach name : ['files', 'keys', 'marshal', 'module', 'node', 'renderer', 'scene']
  web_sources += files('src' / name + '.js')
endforeach
web_manifest = configure_file(input: 'package.json.in', output: 'package.json', configuration: {'VERSION': meson.project_version()})

custom_target(
  'web-package', output: 'package', input: [web_sources, web_generated, web_manifest, web_parts],
  command: gather,
  build_by_default: true,
)
