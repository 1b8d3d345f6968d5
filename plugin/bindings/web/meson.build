# The npm package. plugin/packaging/web.py sets this build up, and adds the licences.
web_generated = custom_target(
  output: ['api.js', 'classes.js', 'classes.d.ts'], input: main_header, command: generate,
  depend_files: generator_inputs + files('../../../docs/scene.schema.json'),
)
web_exports = custom_target(output: 'exports.json', input: main_header, depend_files: generator_inputs, command: generate)

# Code that runs once for a file is made as small as it can be.
web_parts = []
foreach name, part : {'running': [[plugin_sources, shader_sources], '-Os'], 'formats': [format_sources, '-Oz']}
  web_parts += static_library(name, part[0], c_args: plugin_args + part[1], dependencies: plugin_deps,
    include_directories: [public_include, plugin_include], gnu_symbol_visibility: 'hidden')
endforeach

web_link_args = [
  '-msimd128', '--no-entry', '-sMODULARIZE', '-sEXPORT_ES6', '-sENVIRONMENT=web', '-sALLOW_MEMORY_GROWTH', '-sWASM_BIGINT',
  '-sFILESYSTEM=0', '-sDYNAMIC_EXECUTION=0', '-sMIN_WEBGL_VERSION=2', '-sMAX_WEBGL_VERSION=2',
  '-sINCOMING_MODULE_JS_API=wasmBinary,locateFile',
]
web_libraries = files('host_library.js', 'webgl_library.js')
foreach library : ['host_library.js', 'webgl_library.js']
  web_link_args += '--js-library=' + meson.current_source_dir() / library
endforeach

# In this one, the decoders that few games need are stand-ins, which call the next one once it has been fetched.
web_module = executable('tsuzura', 'callbacks.c', 'zstd_on_demand.c', '../../formats/image_on_demand.c',
  include_directories: [public_include, plugin_include], dependencies: plugin_deps, link_with: web_parts,
  link_args: web_link_args + ['-Os', '-sEXPORTED_FUNCTIONS=@' + web_exports.full_path()],
  link_depends: [web_exports, web_libraries],
)
web_decoders = executable('decoders', 'decoders.c',
  include_directories: public_include, dependencies: plugin_deps, link_with: web_parts,
  link_args: web_link_args + ['-O1', '-Wl,--strip-all', '-sEXPORTED_FUNCTIONS=_malloc,_free,_tsz_scene_destroy,_ZSTD_decompress'],
  link_depends: web_libraries,
)

web_sources = files('README.md', '../../../LICENSE')
foreach name : ['babylon', 'index', 'phaser', 'pixi', 'three']
  web_sources += files('src' / name + '.js', 'src' / name + '.d.ts')
endforeach
foreach name : ['decoding', 'files', 'keys', 'marshal', 'module', 'node', 'renderer', 'scene']
  web_sources += files('src' / name + '.js')
endforeach
web_manifest = configure_file(input: 'package.json.in', output: 'package.json', configuration: {'VERSION': meson.project_version()})

custom_target(
  'web-package', output: 'package', input: [web_sources, web_generated, web_manifest, web_module, web_decoders],
  command: [gather, meson.current_build_dir() / 'decoders.wasm', '--rename', meson.current_build_dir() / 'tsuzura.wasm', 'tsuzura.wasm'],
  build_by_default: true,
)
