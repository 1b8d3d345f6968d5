# The peer runs from the checkout, beside its build of the npm package. An installed benchmark reports it as missing.
configure_file(
  input: 'start.mjs.in', output: 'start.mjs', configuration: {'PEER': meson.current_source_dir() / 'peer.mjs'},
  install: true, install_dir: bench_folder / 'tiles/web',
)
