"""Using the project from its source, outside the checkout: installed from a clone, and as a Meson subproject."""
import json
import re
import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

import numpy
from PIL import ImageGrab

from projects import (ENVIRONMENT, HERE, ROOT, build_with_cmake, declared_functions, expected_version, run,
                      virtual_display)


def setUpModule():
    """Clones a repository that holds the working tree, so that what is not yet committed is tested too."""
    global WORK, CLONE
    WORK = Path(unittest.enterModuleContext(tempfile.TemporaryDirectory(prefix='tsuzura-source-')))
    CLONE = WORK / 'game/subprojects/tsuzura'
    git = ['git', f'--git-dir={WORK}/origin.git', '-c', 'user.name=test', '-c', 'user.email=test@localhost']
    run(*git, 'init', '--bare')
    run(*git, f'--work-tree={ROOT}', 'add', '--all', folder=ROOT)
    run(*git, f'--work-tree={ROOT}', 'commit', '--no-gpg-sign', '--no-verify', '--message=Snapshot')
    run('git', 'clone', (WORK / 'origin.git').as_uri(), CLONE)


def two_lit_frames(program, **variables):
    """The first two different pictures on the screen that are not black."""
    frames = []
    with virtual_display() as display, \
            subprocess.Popen([program], env={**ENVIRONMENT, **variables, 'DISPLAY': display}) as running:
        try:
            deadline = time.monotonic() + 120
            while len(frames) < 2:
                assert running.poll() is None and time.monotonic() < deadline, 'the program shows nothing that moves'
                time.sleep(0.2)
                frame = numpy.asarray(ImageGrab.grab(xdisplay=display))
                if frame.any() and not (frames and numpy.array_equal(frame, frames[0])):
                    frames.append(frame)
        finally:
            running.terminate()
    return frames


class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        run('meson', 'setup', WORK / 'build', CLONE, '--prefix', WORK / 'prefix')
        run('meson', 'install', '-C', WORK / 'build')
        shutil.rmtree(WORK / 'build')
        cls.prefix = WORK / 'prefix'
        cls.libraries = next(cls.prefix.rglob('libtsuzura.so')).parent

    def test_the_readme_s_program_builds_with_pkg_config_and_draws_a_beam(self):
        readme = (CLONE / 'README.md').read_text()
        program = next(block for block in re.findall(r'```c\n(.*?)```', readme, re.DOTALL) if 'int main' in block)
        command, source, output = re.search(r'^(cc (\S+\.c) .*pkg-config.* -o (\S+))$', readme, re.MULTILINE).groups()
        (WORK / source).write_text(program)
        run('sh', '-c', command, folder=WORK, PKG_CONFIG_PATH=self.libraries / 'pkgconfig')
        _, second = two_lit_frames(WORK / output, LD_LIBRARY_PATH=str(self.libraries))
        rows, columns = numpy.nonzero(second.max(axis=2))
        # A thin, coloured line across the window.
        self.assertGreater(numpy.ptp(columns), 400)
        self.assertLess(len(rows), 0.3 * numpy.ptp(rows) * numpy.ptp(columns))
        self.assertGreater(numpy.ptp(second, axis=2).max(), 100)

    def test_a_program_with_names_of_our_insides_links_the_static_library(self):
        (WORK / 'clash.c').write_text('int mutex_lock, scene_add, gladLoadGLContext;')
        flags = run('pkg-config', '--static', '--cflags', '--libs', 'tsuzura',
                    PKG_CONFIG_PATH=self.libraries / 'pkgconfig').replace('-ltsuzura', '-l:libtsuzura.a')
        run('cc', HERE / 'user.c', WORK / 'clash.c', *flags.split(), '-o', WORK / 'static')
        self.assertEqual(run(WORK / 'static'), expected_version())
        names = run('nm', '--extern-only', '--defined-only', '--format=just-symbols', self.libraries / 'libtsuzura.a')
        self.assertEqual(set(names.split()), declared_functions(self.prefix / 'include'))

    def test_a_program_builds_with_cmake(self):
        self.assertEqual(run(build_with_cmake(self.prefix, WORK / 'cmake') / 'user'), expected_version())

    def test_the_tour_s_files_and_the_font_s_licence_are_installed_and_no_script(self):
        data = self.prefix / 'share/tsuzura'
        for folder in ('scenes', 'assets'):
            wanted, found = ({path.relative_to(root) for path in root.rglob('*.*')}
                             for root in (CLONE / 'demo' / folder, data / folder))
            self.assertEqual(found, {path for path in wanted if path.suffix != '.py'})
        self.assertIn('Copyright (c) 2003 by Bitstream', (data / 'licenses/DejaVuSans.txt').read_text())

    def test_the_benchmark_finds_its_shaders_and_peers(self):
        rows = json.loads(run(self.prefix / 'bin/tsuzura-bench', '--quick', '--json', '--gpu', '--case=tiles/1x',
                              '--against=love', folder='/'))
        self.assertEqual([row['against'] for row in rows], ['love'])


class Subproject(unittest.TestCase):
    def test_a_game_builds_only_the_library_and_links_it(self):
        (WORK / 'game/meson.build').write_text(
            f"project('game', 'c')\nexecutable('user', '{HERE}/user.c', dependencies: dependency('tsuzura'))\n")
        build = WORK / 'game/build'
        run('meson', 'setup', build, WORK / 'game', '--buildtype=plain', '--force-fallback-for=tsuzura')
        run('meson', 'compile', '-C', build)
        self.assertEqual(run(build / 'user'), expected_version())
        targets = json.loads(run('meson', 'introspect', '--targets', build))
        self.assertEqual([target['name'] for target in targets if target['type'] == 'executable'], ['user'])


if __name__ == '__main__':
    unittest.main(verbosity=2)
