# One test, since its parts share the WebAssembly build, which it makes in build-web/, and one browser.
if get_option('b_sanitize') == 'none'
  test('web', python, args: ['-B', files('web.py'), viewer, bench], suite: 'slow', priority: 10, timeout: 2400)
endif
