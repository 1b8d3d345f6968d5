format_sources += files('outlines.c', 'svg.c', 'svg_document.c', 'svg_style.c')
importers += ['svg_importer']

# NanoSVG is one header. Debian has it from release 13 on; for an older one, demo/setup/unpack fetches it.
nanosvg_roots = ['/usr/include', '/usr/local/include']
unpack = find_program(meson.project_source_root() / 'demo/setup/unpack', required: false, native: true)
if unpack.found()
  nanosvg_roots += run_command(unpack, '--where', 'trixie', check: false).stdout().strip() / 'usr/include'
endif
foreach root : nanosvg_roots
  if fs.exists(root / 'nanosvg/nanosvg.h')
    nanosvg_include = include_directories(root / 'nanosvg', is_system: true)
    # It leaves numbers unset where a transform lacks them, and turns an arc that is no number into an integer.
    nanosvg = static_library('nanosvg', 'nanosvg.c', include_directories: nanosvg_include, gnu_symbol_visibility: 'hidden',
      c_args: ['-w'] + cc.get_supported_arguments('-ftrivial-auto-var-init=zero', '-fno-sanitize=float-cast-overflow'))
    built_in_libraries += nanosvg
    plugin_deps += declare_dependency(include_directories: nanosvg_include, link_with: nanosvg)
    plugin_args += '-DTSZ_WITH_NANOSVG'
    subdir_done()
  endif
endforeach
warning('This build will refuse SVG files. Install libnanosvg-dev, or run "demo/setup/unpack trixie", and configure again.')
