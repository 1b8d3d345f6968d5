"""tsuzura-bench's command line and output. No test depends on a time. Usage: command_line.py BENCH [TEST]..."""
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy
from PIL import Image

BENCH = Path(sys.argv.pop(1)).resolve()
START = '<!-- tsuzura-bench: start -->'
END = '<!-- tsuzura-bench: end -->'

PROMISED_RIVALS = {
    'tiles/1x': {'love', 'godot', 'quads', 'floor'}, 'tiles/3x': {'love', 'godot'}, 'tiles/eighth': {'love', 'godot'},
    'tiles/whole': {'love', 'godot'}, 'tiles/edit': {'godot'}, 'beams/moving': {'ogre', 'cpu'},
    'beams/navmesh': {'ogre'}, 'beams/frame': {'ogre'}, 'beams/lod': {'cpu', 'ogre'}, 'terrain/noise': {'stb'},
    'terrain/frame': {'ogre'}, 'shapes/rebuild': {'glu'}, 'shapes/scroll': {'mesh'}, 'beams/wide': {'cpu'},
    'beams/glow': {'cpu'}, 'tiles/water': {'still'},
}


def read_tables(text):
    """For each title, a dictionary for each row."""
    tables = {}
    for title, body in re.findall(r'### (.*)\n\n((?:\|.*\n)+)', text):
        headings, _, *rows = [[cell.strip() for cell in line.split('|')[1:-1]] for line in body.splitlines()]
        tables[title] = [dict(zip(headings, row, strict=True)) for row in rows]
    return tables


class BenchTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for name in ('temporary', 'programs'):
            (self.folder / name).mkdir()
        self.environment = {**os.environ, 'TMPDIR': str(self.folder / 'temporary')}
        (self.folder / 'scene.json').write_text(json.dumps({
            'background': '#102030', 'camera': {'center': [0, 0], 'zoom': 10},
            'items': [{'type': 'shape', 'outlines': [[[0, 0], [20, 0], [20, 10], [0, 10]]],
                       'design': {'layers': [{'fill': '#ff8000'}]}}]}))

    def tearDown(self):
        self.assertEqual(list((self.folder / 'temporary').iterdir()), [])

    def bench(self, *words, status=0):
        done = subprocess.run([BENCH, *words], cwd=self.folder, env=self.environment, capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stderr)
        return done


class CommandLine(BenchTest):
    def test_help_and_version_go_to_standard_output(self):
        self.assertIn('--case PREFIX', self.bench('--help').stdout)
        self.assertRegex(self.bench('--version').stdout, r'^tsuzura-bench \d+\.\d+\.\d+\n$')

    def test_a_mistake_is_named_and_exits_with_2(self):
        for words, named in [(['--fast'], '--fast'), (['--case'], '--case'), (['--case=tile/'], '"tile/"'),
                             (['--against', 'unity'], '"unity"'), (['a.json', 'b.json'], 'one file'),
                             (['--case', 'tiles', 'a.json'], 'not both')]:
            done = self.bench(*words, status=2)
            self.assertIn(named, done.stderr)
            self.assertEqual(done.stdout, '')

    def listed(self, *words):
        rows = re.findall(r'^(\S+):(.*)$', self.bench('--list', *words).stdout, re.MULTILINE)
        return {name: set(rivals.split()) for name, rivals in rows}

    def test_every_promised_case_has_its_rivals_and_is_the_only_one_that_starts_so(self):
        for name, rivals in PROMISED_RIVALS.items():
            listed = self.listed('--case', name)
            self.assertEqual(list(listed), [name])
            self.assertLessEqual(rivals, listed[name])

    def test_prefixes_add_up(self):
        self.assertEqual(list(self.listed('--case=tiles/e', '--case', 'tiles/3')),
                         ['tiles/3x', 'tiles/eighth', 'tiles/edit'])


class Reports(BenchTest):
    def test_json_holds_exactly_the_promised_keys(self):
        done = self.bench('--quick', '--json', '--case', 'tiles/1x', '--against', 'floor')
        [row] = json.loads(done.stdout)
        self.assertEqual(list(row), ['case', 'against', 'ours_ms', 'other_ms', 'speedup'])
        self.assertEqual((row['case'], row['against']), ('tiles/1x', 'floor'))
        self.assertEqual(row['speedup'], row['other_ms'] / row['ours_ms'])
        self.assertIn('[1/1] tiles/1x', done.stderr)

    def test_a_scene_file_is_drawn_counted_and_put_into_a_page_without_the_details(self):
        page = self.folder / 'page.md'
        page.write_text(f'before\n{START}\nold\n{END}\nafter\n')
        done = self.bench('--quick', '--gpu', 'scene.json', '--pictures', 'kept', '--page', 'page.md')
        summary = re.sub(r'### Times.*(?=### Workloads)', '', done.stdout, flags=re.DOTALL)
        self.assertEqual(page.read_text(), f'before\n{START}\n\n{summary}\n{END}\nafter\n')
        picture = numpy.asarray(Image.open(self.folder / 'kept/scene-tsuzura.png').convert('RGB'))
        self.assertEqual((tuple(picture[310, 740]), tuple(picture[410, 740])), ((255, 128, 0), (16, 32, 48)))
        self.assertRegex(done.stdout, r'- Driver: \S.*, at 1280 x 720')
        tables = read_tables(done.stdout)
        self.assertGreater(float(tables['Times'][0]['GPU, ms']), 0)
        ours = tables['Work and memory'][0]
        self.assertGreater(int(ours['Draws']), 0)
        self.assertEqual(ours['Upload'], '0 B')

    def test_a_page_without_markers_is_refused_before_anything_runs(self):
        (self.folder / 'page.md').write_text('mine\n')
        done = self.bench('--page', 'page.md', status=1)
        self.assertIn(START, done.stderr)
        self.assertNotIn('[1/', done.stderr)
        self.assertEqual((self.folder / 'page.md').read_text(), 'mine\n')

    def test_a_bad_file_is_named(self):
        self.assertIn('absent.json: No such file', self.bench('absent.json', status=1).stderr)
        (self.folder / 'bad.json').write_text('{"itms": []}')
        self.assertRegex(self.bench('bad.json', status=1).stderr, r'bad\.json.*itms')

    def test_an_interrupted_run_prints_no_table_and_leaves_nothing_behind(self):
        with subprocess.Popen([BENCH], env=self.environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as running:
            running.stderr.readline()
            running.send_signal(signal.SIGINT)
            self.assertEqual(running.communicate()[0], b'')
            self.assertEqual(running.returncode, 1)


class StandInPeers(BenchTest):
    """With nothing on PATH but a script that stands in for LÖVE."""

    def against_love(self, script, status):
        self.environment['PATH'] = str(self.folder / 'programs')
        if script:
            (self.folder / 'programs/love').write_text(f'#!/bin/sh\n{script}\n')
            (self.folder / 'programs/love').chmod(0o755)
        done = self.bench('--quick', '--json', '--gpu', '--case', 'tiles/1x', '--against', 'love', status=status)
        self.assertEqual(json.loads(done.stdout), [])
        return done.stderr

    def test_a_missing_peer_is_reported_and_has_no_row(self):
        self.assertIn('love is missing: install the package love', self.against_love(None, 0))

    def test_a_peer_that_draws_another_picture_has_no_row(self):
        said = self.against_love(f'TSUZURA_BENCH_CONTENDER=floor exec "{BENCH}"', 1)
        self.assertRegex(said, r'love failed: [\d.]+% of its picture differs')

    def test_a_peer_that_cannot_start_is_missing_and_is_quoted(self):
        self.assertRegex(self.against_love('echo no such module >&2', 0), r'love is missing: .*\nno such module')


class RealPeers(BenchTest):
    def test_the_engines_draw_our_picture(self):
        peers = {'love': 'love', 'godot': 'godot3'}
        installed = {name for name, program in peers.items() if shutil.which(program) and shutil.which('Xvfb')}
        if not installed:
            self.skipTest('neither LÖVE nor Godot is installed, with Xvfb')
        rows = json.loads(self.bench('--quick', '--json', '--gpu', '--case=tiles/1x', '--case=tiles/edit').stdout)
        self.assertEqual({row['against'] for row in rows}, installed | {'quads', 'floor'})


if __name__ == '__main__':
    unittest.main(verbosity=2)
