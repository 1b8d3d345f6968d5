"""The source compiles for macOS and for Visual Studio's target. Nothing here is run. Usage: other_systems.py BUILD"""
import json
import os
import re
import shlex
import sys
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from projects import ROOT, declared_functions, run

sys.path.insert(0, str(ROOT / 'plugin/packaging'))
import native  # noqa: E402
import source_libraries  # noqa: E402
import windows  # noqa: E402
from conda_forge import provide_package  # noqa: E402

BUILD = Path(sys.argv.pop(1)).resolve()
CLANG_HEADERS = Path(run('clang', '-print-resource-dir')) / 'include'
# macOS has iconv in a library of its own, which Zig does not describe.
ICONV = '''--- !tapi-tbd
tbd-version: 4
targets: [arm64-macos]
install-name: /usr/lib/libiconv.2.dylib
exports:
  - targets: [arm64-macos]
    symbols: [_iconv, _iconv_close, _iconv_open]
...
'''


def macos_toolchain():
    """Zig's package has the headers of macOS's C library, and the list of what that exports."""
    system = provide_package('zig', '0.13.0') / 'lib/zig/libc'
    return source_libraries.Toolchain(
        'darwin-aarch64',
        f'clang --target=arm64-apple-macos11 -nostdinc -isystem {CLANG_HEADERS} '
        f'-isystem {system}/include/any-macos-any',
        'llvm-ar', '-O0', {'expat': '-DHAVE_ARC4RANDOM_BUF', 'libpng': '-DPNG_ARM_NEON_OPT=0'},
        link_flags=f'-fuse-ld=lld -L{system}/darwin')


class OtherSystems(unittest.TestCase):
    def setUp(self):
        self.work = Path(self.enterContext(tempfile.TemporaryDirectory(prefix='tsuzura-cross-')))

    def test_meson_builds_the_library_and_the_bindings_for_macos(self):
        toolchain = macos_toolchain()
        libraries, _ = source_libraries.provide(toolchain)
        (self.work / 'libiconv.tbd').write_text(ICONV)
        toolchain = replace(toolchain, link_flags=f'{toolchain.link_flags} -L{self.work}')
        cross_file = native.write_cross_file(self.work / 'cross.ini', toolchain, libraries, 'darwin', 'aarch64')
        run('meson', 'setup', self.work, ROOT, f'--cross-file={cross_file}', '--buildtype=plain', '--werror')
        run('ninja', '-C', self.work)
        library = self.work / 'plugin/bindings/love/tsuzura/libtsuzura.1.dylib'
        exported = run('llvm-nm', '--extern-only', '--defined-only', '--format=just-symbols', library).split()
        self.assertEqual(set(exported), {f'_{name}' for name in declared_functions(ROOT / 'include')})
        extension = self.work / 'plugin/bindings/godot4/tsuzura/libtsuzura_godot4.dylib'
        self.assertIn('path @loader_path', run('llvm-objdump', '--macho', '--private-headers', extension))

    def test_each_file_of_the_library_compiles_for_the_msvc_target(self):
        """Wine's headers stand in for Microsoft's. The other libraries' headers come from Debian's sources."""
        libraries, _ = source_libraries.provide(windows.TOOLCHAIN)
        theirs = shlex.split(run('pkg-config', '--cflags', 'cglm', *source_libraries.LIBRARIES,
                                 PKG_CONFIG_LIBDIR=libraries))
        flags = ['--target=x86_64-pc-windows-msvc', '-std=c11', '-Wall', '-Werror', '-DWIN32_LEAN_AND_MEAN',
                 '-DNOMINMAX', '-nostdinc', '-isystem', CLANG_HEADERS, '-isystem', '/usr/include/wine/wine/msvcrt',
                 '-isystem', '/usr/include/wine/wine/windows', *(re.sub('^-I', '-isystem', flag) for flag in theirs)]

        def compile_for_msvc(entry):
            ours = [word for word in shlex.split(entry['command'])
                    if re.match('-D(?!_)|-I(?!/usr)|-isystem(?!/usr)', word)]
            run('clang', *flags, *ours, '-c', entry['file'].replace('_posix', '_windows'), '-o', os.devnull,
                folder=BUILD)

        entries = [entry for entry in json.loads((BUILD / 'compile_commands.json').read_text())
                   if entry['output'].startswith('plugin/')]
        self.assertGreater(len(entries), 200)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            faults = [str(job.exception()) for job in [pool.submit(compile_for_msvc, entry) for entry in entries]
                      if job.exception()]
        self.assertFalse(faults, '\n'.join(faults))


if __name__ == '__main__':
    unittest.main(verbosity=2)
