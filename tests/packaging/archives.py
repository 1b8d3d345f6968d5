"""The release archives, unpacked somewhere else and used as a game would use them. Usage: archives.py VIEWER"""
import contextlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

import numpy
from PIL import Image, ImageGrab

from projects import (ENVIRONMENT, HERE, ROOT, build_with_cmake, declared_functions, expected_version,
                      pkg_config_flags, run, run_for_bytes, virtual_display)
from scenes import FILL_COLOR, LANDMARKS, SIDE, write_scenes

sys.path.insert(0, str(ROOT / 'plugin/packaging'))
import linux  # noqa: E402
import source_libraries  # noqa: E402

VIEWER = Path(sys.argv.pop(1)).resolve()
MINGW = 'x86_64-w64-mingw32'
STRICT = ['-std=c11', '-Wall', '-Wextra', '-Werror']


def setUpModule():
    global WORK, SCENES
    if not shutil.which('micromamba'):
        raise unittest.SkipTest('the older C library is fetched with micromamba, which is missing')
    WORK = Path(unittest.enterModuleContext(tempfile.TemporaryDirectory(prefix='tsuzura-archives-')))
    SCENES = write_scenes(WORK / '地図 é')


def make_and_unpack(system):
    archive = Path(run(ROOT / 'plugin/packaging/make-archives', '--output', WORK / 'made', '--only', system))
    shutil.unpack_archive(archive, WORK / 'somewhere else')
    # Nothing may depend on where it was built.
    shutil.rmtree(WORK / 'made')
    return WORK / 'somewhere else' / re.sub(r'\.(zip|tar\.gz)$', '', archive.name)


def debian_root(suite):
    done = subprocess.run([ROOT / 'demo/setup/unpack', suite], capture_output=True, text=True)
    if done.returncode == 77:
        raise unittest.SkipTest(done.stderr.splitlines()[-1])
    assert done.returncode == 0, done.stderr
    return Path(done.stdout.strip())


def read_picture(path):
    return numpy.asarray(Image.open(path).convert('RGB'), int)


def screenshot_flags(output):
    return ['--size', f'{SIDE}x{SIDE}', '--screenshot', output]


def viewer_picture(scene, driver):
    run(VIEWER, scene, *screenshot_flags(WORK / 'viewer.png'), **driver)
    return read_picture(WORK / 'viewer.png')


class Archive:
    """What holds for all. A subclass has `prefix`, `library`, `licences`, `exports()` and `run_host()`."""
    driver = {}

    def engine_libraries(self):
        found = list(self.prefix.glob(f'share/tsuzura/bindings/**/*tsuzura_*{self.library.suffix}'))
        self.assertEqual(len(found), 3)  # for Godot 3, Godot 4 and Unity
        return found

    def picture(self, scene):
        pixels = self.run_host(scene, scene.with_name(f'копия {type(self).__name__} {scene.name}'))
        return numpy.frombuffer(pixels, numpy.uint8).reshape(SIDE, SIDE, 4)[::-1, :, :3].astype(int)

    def assert_like_the_viewer(self, picture, scene):
        expected = viewer_picture(scene, self.driver)
        self.assertGreater(len(numpy.unique(expected.reshape(-1, 3), axis=0)), 50)
        # The C libraries' sines may differ in the last place.
        self.assertLessEqual(abs(picture - expected).max(), 1)

    def assert_landmarks(self, picture):
        for name, (place, color) in LANDMARKS.items():
            self.assertLessEqual(abs(picture[place] - color).max(), 2, name)

    def test_every_reader_works_under_paths_that_are_not_ascii(self):
        picture = self.picture(SCENES['flat'])
        self.assert_landmarks(picture)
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
        texts = {path.name: path.read_text(errors='replace') for folder in ('licenses', 'share/tsuzura/licenses')
                 for path in self.prefix.glob(f'{folder}/*')}
        self.assertIn('minizip', texts['zlib.txt'])
        for part in ['cglm', 'glad', 'expat', 'nanosvg', 'json-c', 'zlib', 'zstd', 'png', 'jpeg', 'deflate', 'utf8proc',
                     'webp', 'stb', *self.licences]:
            found = [text for name, text in texts.items() if part in name]
            self.assertTrue(any(re.search('copyright|licen[sc]e', text, re.IGNORECASE) for text in found), part)

    def test_each_binding_s_folder_has_its_source_the_library_and_the_licences(self):
        for engine, source in {'love': '*.lua', 'godot': '*.gd', 'godot4': '*.gd', 'csharp': '*.cs'}.items():
            folder, = self.prefix.glob(f'share/tsuzura/bindings/{engine}/*')
            self.assertTrue(list(folder.glob(source)), engine)
            self.assertIn(self.library.read_bytes(), [path.read_bytes() for path in folder.glob('*tsuzura.*')], engine)
            self.assertIn('MIT', (folder / 'licenses/tsuzura.txt').read_text())
            self.assertTrue((folder / 'licenses/zlib.txt').exists())


class Linux(Archive):
    """The host is built against glibc 2.28 too. A subclass has `processor`, `system` and `compiler`."""

    @classmethod
    def setUpClass(cls):
        cls.prefix = make_and_unpack(cls.system)
        cls.library = cls.prefix / 'lib/libtsuzura.so'
        cls.toolchain = linux.Linux(cls.processor).toolchain()

    @classmethod
    def compile(cls, output, *words):
        headers = source_libraries.provide(cls.toolchain)[0] / 'include'
        run(*cls.toolchain.compiler.split(), *STRICT, '-I', cls.prefix / 'include', '-isystem', headers, *words,
            *cls.toolchain.link_flags.split(), '-o', output)
        return output

    def host(self, libraries):
        return self.compile(WORK / f'host-{self.processor}', HERE / 'host.c', HERE / 'platform_linux.c', '-ldl',
                            libraries / 'libEGL.so.1', libraries / 'libGL.so.1')

    def symbols(self, library, *options):
        return run('llvm-nm', '--dynamic', '--format=just-symbols', *options, library).split()

    def exports(self, library):
        return {name.split('@')[0] for name in self.symbols(library, '--defined-only')} - {'TSUZURA_1'}

    def test_the_library_needs_only_glibc_so_no_library_of_a_host_s_can_stand_in_for_ours(self):
        needed = re.findall(r'NEEDED +(\S+)', run('llvm-objdump', '--private-headers', self.library))
        self.assertEqual([name for name in needed if not re.match(r'lib(c|m|dl|pthread)\.so|ld-linux', name)], [])
        wanted = self.symbols(self.library, '--undefined-only', '--no-weak')
        self.assertEqual([name for name in wanted if '@GLIBC_' not in name], [])
        self.assertIn('malloc', ' '.join(wanted))

    def test_nothing_asks_for_more_than_glibc_2_28(self):
        programs = [*self.prefix.rglob('*.so*'), *self.prefix.glob('bin/*')]
        versions = re.findall(r'GLIBC_2\.(\d+)', run('llvm-objdump', '--private-headers', *programs))
        self.assertLessEqual(max(map(int, versions)), 28)

    def test_a_program_runs_on_glibc_2_28_itself(self):
        libraries = linux.provide_sysroot(self.processor) / 'lib64'
        user = self.compile(WORK / f'user-{self.processor}', HERE / 'user.c', self.library)
        self.assertEqual(run(*self.emulator, next(libraries.glob('ld-linux-*')), '--library-path',
                             f'{libraries}:{self.library.parent}', user), expected_version())


class LinuxOnArm(Linux, unittest.TestCase):
    """It draws under qemu, with Debian 12's Mesa for that processor."""
    processor, system, emulator, licences = 'aarch64', 'linux-aarch64', ['qemu-aarch64'], []
    driver = {'GALLIUM_DRIVER': 'softpipe'}  # llvmpipe rounds its samples in another way on each processor

    def run_host(self, scene, copy):
        root = debian_root('bookworm:arm64')
        return run_for_bytes(*self.emulator, '-L', root, self.host(root / 'usr/lib/aarch64-linux-gnu'), self.library,
                             scene, copy, **self.driver)


class LinuxOnIntel(Linux, unittest.TestCase):
    processor, system, emulator, licences = 'x86_64', 'linux', [], ['glfw', 'DejaVu']

    def run_host(self, scene, copy):
        return run_for_bytes(self.host(linux.SYSTEM_LIBRARIES), self.library, scene, copy)

    def test_the_workbench_runs_in_a_bare_system(self):
        """That is Debian 11 with a GL driver and nothing else. Its glibc is 2.31, as in Steam's runtime."""
        root = debian_root('bullseye')
        inside = Path(self.enterContext(tempfile.TemporaryDirectory(dir=root)))
        shutil.copytree(self.prefix, inside / 'tsuzura', symlinks=True)
        shutil.copytree(SCENES['flat'].parent, inside / 'game')
        enter = ['chroot', root] if os.geteuid() == 0 else ['unshare', '--map-root-user', '--root', root]
        # Without /proc, only the loader can tell a program where it lies.
        run(*enter, '/lib/x86_64-linux-gnu/ld-linux-x86-64.so.2', f'/{inside.name}/tsuzura/bin/tsuzura-view',
            f'/{inside.name}/game/{SCENES["flat"].name}', *screenshot_flags(f'/{inside.name}/picture.png'))
        self.assert_landmarks(read_picture(inside / 'picture.png'))

    def test_the_workbench_finds_its_tour(self):
        run(self.prefix / 'bin/tsuzura-view', '--tour=tactics', *screenshot_flags(WORK / 'tour.png'), folder='/')
        run(VIEWER, '--tour=tactics', *screenshot_flags(WORK / 'viewer.png'))
        self.assertLessEqual(abs(read_picture(WORK / 'tour.png') - read_picture(WORK / 'viewer.png')).max(), 1)

    def draw_in(self, engine):
        """The engine's example copies the binding's folder, and no more, from where a build would have it."""
        build = WORK / f'{engine}-build'
        (build / 'plugin').mkdir(parents=True)
        (build / 'plugin/bindings').symlink_to(self.prefix / 'share/tsuzura/bindings')
        run(ROOT / 'demo/hosts' / engine / 'run', SCENES['flat'], *screenshot_flags(build / 'out.png'), TSZ_BUILD=build)
        self.assert_landmarks(read_picture(build / 'out.png'))

    def test_the_folders_for_love_godot_3_and_csharp_run_as_they_are(self):
        for engine in ('love', 'godot', 'csharp'):
            with self.subTest(engine):
                self.draw_in(engine)

    def test_the_folder_for_godot_4_runs_as_it_is(self):
        debian_root('sid')
        self.draw_in('godot4')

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


def wait_for(condition, what):
    deadline = time.monotonic() + 180
    while not condition():
        assert time.monotonic() < deadline, f'gave up waiting for {what}'
        time.sleep(0.2)


class Windows(Archive, unittest.TestCase):
    licences = ['mingw-w64', 'glfw', 'DejaVu']

    @classmethod
    def setUpClass(cls):
        cls.prefix = make_and_unpack('windows')
        cls.library = cls.prefix / 'bin/tsuzura.dll'
        cls.wine = cls.enterClassContext(fresh_wine(cls.enterClassContext(virtual_display())))
        run(f'{MINGW}-gcc', *STRICT, '-municode', '-I', cls.prefix / 'include', HERE / 'host.c',
            HERE / 'platform_windows.c', '-lopengl32', '-lgdi32', '-o', WORK / 'host.exe')

    def run_host(self, scene, copy):
        return run_for_bytes('wine', WORK / 'host.exe', *map(windows_path, (self.library, scene, copy)), **self.wine)

    def exports(self, library):
        return set(re.findall(r'Name: (\w+)', run('llvm-readobj', '--coff-exports', library)))

    def needed_by(self, *files):
        return set(re.findall(r'dll name: (\S+)', run(f'{MINGW}-objdump', '--private-headers', *files).lower()))

    def test_it_needs_only_parts_of_windows(self):
        """Wine has DLLs that a fresh Windows lacks, such as Visual C++'s runtime, so running there does not show it."""
        system = {'advapi32.dll', 'kernel32.dll', 'msvcrt.dll'}
        self.assertLessEqual(self.needed_by(self.library), system)
        self.assertLessEqual(self.needed_by(*self.engine_libraries()), system | {'tsuzura.dll'})
        self.assertLessEqual(self.needed_by(self.prefix / 'bin/tsuzura-view.exe'),
                             system | {'tsuzura.dll', 'gdi32.dll', 'shell32.dll', 'user32.dll'})

    def test_a_path_may_be_longer_than_260_characters(self):
        deep = WORK.joinpath(*['a long folder name ' * 4 + 'here'] * 4)
        shutil.copytree(SCENES['flat'].parent, deep)
        # A sheet is read only once its real place is known, and Wine cannot tell that for so long a path.
        scene = json.loads(SCENES['flat'].read_text())
        scene['items'] = [item for item in scene['items'] if 'layers' not in item]
        (deep / 'scene.json').write_text(json.dumps(scene))
        self.assert_landmarks(self.picture(deep / 'scene.json'))

    def test_a_program_builds_with_cmake_and_runs_beside_the_dll(self):
        folder = build_with_cmake(self.prefix, WORK / 'cmake-windows', '-DCMAKE_SYSTEM_NAME=Windows',
                                  f'-DCMAKE_C_COMPILER={MINGW}-gcc')
        shutil.copy(self.library, folder)
        self.assertEqual(run('wine', folder / 'user.exe', **self.wine), expected_version())

    def test_the_workbench_takes_a_screenshot(self):
        run('wine', self.prefix / 'bin/tsuzura-view.exe', windows_path(SCENES['flat']),
            *screenshot_flags(windows_path(WORK / '絵.png')), **self.wine)
        self.assert_like_the_viewer(read_picture(WORK / '絵.png'), SCENES['flat'])

    def test_the_workbench_shows_reloads_and_saves_a_scene_in_a_window(self):
        scene = Path(shutil.copytree(SCENES['flat'].parent, WORK / '作業')) / SCENES['flat'].name

        def shows(color):
            screen = numpy.asarray(ImageGrab.grab(xdisplay=self.wine['DISPLAY']))
            return (screen == color).all(axis=2).sum() > 3000

        def press(*words):
            run('xdotool', *words, **self.wine)

        command = ['wine', self.prefix / 'bin/tsuzura-view.exe', windows_path(scene), '--size', '1000x700']
        with subprocess.Popen(command, env=ENVIRONMENT | self.wine) as workbench:
            try:
                wait_for(lambda: shows(FILL_COLOR), 'the scene')
                scene.write_text(scene.read_text().replace('#%02x%02x%02x' % FILL_COLOR, '#fa10c8'))
                wait_for(lambda: shows((250, 16, 200)), 'the reload')
                # The wheel zooms, K keeps the view in the scene, and Ctrl+S saves it.
                press('mousemove', 200, 500, 'click', 1, 'click', 4, 'key', 'k', 'key', 'ctrl+s')
                wait_for(lambda: '"zoom": 1}' not in scene.read_text(), 'the save')
                self.assertIn('森.tmx', scene.read_text())
            finally:
                workbench.terminate()


if __name__ == '__main__':
    unittest.main(verbosity=2)
