"""The release archives, unpacked somewhere else and used as a game would use them. Usage: archives.py VIEWER"""
import contextlib
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy
from PIL import Image

from projects import (ENVIRONMENT, HERE, ROOT, build_with_cmake, declared_functions, expected_version,
                      pkg_config_flags, run, run_for_bytes, virtual_display)
from scenes import LANDMARKS, SIDE, write_scenes

VIEWER = Path(sys.argv.pop(1)).resolve()
MAKE_ARCHIVES = ROOT / 'plugin/packaging/make-archives'
MINGW = 'x86_64-w64-mingw32'
STRICT = ['-std=c11', '-Wall', '-Wextra', '-Werror']


def setUpModule():
    global WORK, UNPACKED, SCENES
    WORK = Path(unittest.enterModuleContext(tempfile.TemporaryDirectory(prefix='tsuzura-archives-')))
    SCENES = write_scenes(WORK / '地図 é')
    UNPACKED = WORK / 'somewhere else'
    only = ['--only=linux', *(['--only=windows'] if shutil.which('micromamba') else [])]  # tests/web packs the third
    for archive in run(MAKE_ARCHIVES, '--output', WORK / 'made', *only).splitlines():
        shutil.unpack_archive(archive, UNPACKED)
    # Nothing may depend on where it was built.
    shutil.rmtree(WORK / 'made')


def viewer_picture(scene):
    run(VIEWER, scene, '--size', f'{SIDE}x{SIDE}', '--screenshot', WORK / 'viewer.png')
    return numpy.asarray(Image.open(WORK / 'viewer.png').convert('RGB'), int)


class Archive:
    """What holds for both. A subclass has `prefix`, `library`, `licences`, `exports()` and `run_host()`."""

    def engine_libraries(self):
        found = list(self.prefix.glob(f'share/tsuzura/bindings/**/*{self.library.suffix}'))
        self.assertEqual(len(found), 3)  # for Godot 3, Godot 4 and Unity
        return found

    def picture(self, scene):
        pixels = self.run_host(scene, scene.with_name(f'копия {type(self).__name__} {scene.name}'))
        return numpy.frombuffer(pixels, numpy.uint8).reshape(SIDE, SIDE, 4)[::-1, :, :3].astype(int)

    def assert_like_the_viewer(self, picture, scene):
        expected = viewer_picture(scene)
        self.assertGreater(len(numpy.unique(expected.reshape(-1, 3), axis=0)), 50)
        # The C libraries' sines may differ in the last place.
        self.assertLessEqual(abs(picture - expected).max(), 1)

    def test_every_reader_works_under_paths_that_are_not_ascii(self):
        picture = self.picture(SCENES['flat'])
        for name, (place, color) in LANDMARKS.items():
            self.assertLessEqual(abs(picture[place] - color).max(), 2, name)
        self.assert_like_the_viewer(picture, SCENES['flat'])

    def test_terrain_is_the_same_as_in_the_viewer(self):
        self.assert_like_the_viewer(self.picture(SCENES['hills']), SCENES['hills'])

    def test_it_exports_what_the_headers_declare_and_nothing_without_the_prefix(self):
        declared = declared_functions(self.prefix / 'include')
        self.assertGreater(len(declared), 100)
        self.assertEqual(declared, self.exports(self.library))
        for library in self.engine_libraries():
            self.assertEqual([name for name in self.exports(library) if not name.startswith('tsz_')], [])

    def test_it_holds_every_licence(self):
        self.assertIn('MIT', (self.prefix / 'LICENSE').read_text())
        texts = {path.name: path.read_text(errors='replace') for path in (self.prefix / 'licenses').iterdir()}
        for part in ['cglm', 'glad', 'expat', 'minizip', 'nanosvg',
                     'json-c', 'zlib', 'zstd', 'png', 'jpeg', 'deflate', 'utf8proc',
                     'webp', 'stb', *self.licences]:
            found = [text for name, text in texts.items() if part in name]
            self.assertTrue(any(re.search('copyright|licen[sc]e', text, re.IGNORECASE) for text in found), part)

    def test_it_holds_the_bindings(self):
        for pattern in ['love/**/*.lua', 'godot/**/*.gd', 'csharp/**/*.cs']:
            self.assertTrue(list(self.prefix.glob(f'share/tsuzura/bindings/{pattern}')), pattern)


class Linux(Archive, unittest.TestCase):
    licences = []

    @classmethod
    def setUpClass(cls):
        cls.prefix = next(UNPACKED.glob('tsuzura-*-linux-*'))
        cls.library = cls.prefix / 'lib/libtsuzura.so'
        run('cc', *STRICT, '-I', cls.prefix / 'include', HERE / 'host.c', HERE / 'platform_linux.c', '-lEGL', '-lGL',
            '-o', WORK / 'host')

    def run_host(self, scene, copy):
        return run_for_bytes(WORK / 'host', self.library, scene, copy)

    def exports(self, library):
        rows = [line.split() for line in run('nm', '--dynamic', '--defined-only', library).splitlines()]
        return {name.split('@')[0] for _, kind, name in rows if kind != 'A'}

    def test_it_needs_only_glibc_from_the_system_and_takes_no_name_of_the_system_s(self):
        found = dict(re.findall(r'(\S+) => (.*) \(', run('ldd', self.library)))
        inside = {name for name, path in found.items() if Path(path).parent == self.library.parent}
        self.assertEqual(set(found) - inside, {'libc.so.6', 'libm.so.6'})
        self.assertEqual([name for name in inside if 'tsuzura' not in name], [])

    def test_a_host_s_own_deflate_utf8proc_expat_json_glad_or_glu_cannot_stand_in_for_ours(self):
        wanted = run('nm', '--dynamic', '--undefined-only', '--format=just-symbols', self.library).split()
        self.assertEqual([name for name in wanted if re.match('libdeflate_|utf8proc_|XML_|json_|gl[uaA-Z]', name)], [])
        self.assertIn('malloc', ' '.join(wanted))

    def test_the_engines_libraries_find_ours_beside_them(self):
        game = shutil.copytree(self.library.parent, WORK / 'game')
        for library in self.engine_libraries():
            self.assertIn(f'libtsuzura.so.1 => {game}/', run('ldd', shutil.copy(library, game)))

    def test_a_program_builds_with_pkg_config(self):
        run('cc', *STRICT, HERE / 'user.c', *pkg_config_flags(self.prefix), '-o', WORK / 'user')
        self.assertEqual(run(WORK / 'user', LD_LIBRARY_PATH=self.library.parent), expected_version())

    def test_a_program_builds_with_cmake(self):
        self.assertEqual(run(build_with_cmake(self.prefix, WORK / 'cmake-linux') / 'user'), expected_version())


@contextlib.contextmanager
def fresh_wine(display):
    """Gives the variables that a program needs to run there."""
    variables = {'DISPLAY': display, 'WINEPREFIX': str(WORK / 'wine'), 'WINEDEBUG': '-all', 'LC_ALL': 'C.UTF-8',
                 'WINEDLLOVERRIDES': 'mscoree,mshtml,winemenubuilder.exe='}
    (WORK / 'wine').mkdir()
    try:
        # Wine's services outlive the program that starts them, and would hold on to its output.
        for words in (['wineserver', '--persistent'], ['wineboot', '--init']):
            subprocess.run(words, env=ENVIRONMENT | variables, check=True, stdout=subprocess.DEVNULL,
                           stderr=subprocess.DEVNULL)
        yield variables
    finally:
        for option in ('--kill', '--wait'):
            subprocess.run(['wineserver', option], env=ENVIRONMENT | variables)


def windows_path(path):
    return 'Z:' + str(path).replace('/', '\\')


@unittest.skipUnless(shutil.which('micromamba'), 'the Windows libraries are fetched with micromamba, which is missing')
class Windows(Archive, unittest.TestCase):
    licences = ['mingw-w64', 'vc14_runtime']

    @classmethod
    def setUpClass(cls):
        cls.prefix = next(UNPACKED.glob('tsuzura-*-windows-*'))
        cls.library = cls.prefix / 'bin/tsuzura.dll'
        cls.wine = cls.enterClassContext(fresh_wine(cls.enterClassContext(virtual_display())))
        run(f'{MINGW}-gcc', *STRICT, '-municode', '-I', cls.prefix / 'include', HERE / 'host.c',
            HERE / 'platform_windows.c', '-lopengl32', '-lgdi32', '-o', WORK / 'host.exe')

    def run_host(self, scene, copy):
        return run_for_bytes('wine', WORK / 'host.exe', *map(windows_path, (self.library, scene, copy)), **self.wine)

    def exports(self, library):
        return set(re.findall(r'Name: (\w+)', run('llvm-readobj', '--coff-exports', library)))

    def test_it_needs_only_parts_of_windows(self):
        """Wine has DLLs that a fresh Windows lacks, such as Visual C++'s runtime, so running there does not show it."""
        present = {path.name.lower() for path in self.library.parent.glob('*.dll')}
        headers = run(f'{MINGW}-objdump', '--private-headers', *self.prefix.rglob('*.dll'))
        needed = {name.lower() for name in re.findall(r'DLL Name: (?!api-ms-win-crt-)(\S+)', headers)}
        self.assertLessEqual(needed - present, {'advapi32.dll', 'kernel32.dll', 'msvcrt.dll'})

    def test_a_program_builds_with_cmake_and_runs_beside_the_dlls(self):
        folder = build_with_cmake(self.prefix, WORK / 'cmake-windows', '-DCMAKE_SYSTEM_NAME=Windows',
                                  f'-DCMAKE_C_COMPILER={MINGW}-gcc')
        shutil.copytree(self.library.parent, folder, dirs_exist_ok=True)
        self.assertEqual(run('wine', folder / 'user.exe', **self.wine), expected_version())


if __name__ == '__main__':
    unittest.main(verbosity=2)
