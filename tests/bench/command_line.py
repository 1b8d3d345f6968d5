"""tsuzura-bench's command line and output. No test depends on a time. Usage: command_line.py BENCH [TEST]..."""
import json
import math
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
VIEWS = ['1x', '3x', '1.5x', '0.6x', 'zooming', 'turned', 'two-draws']
START = '<!-- tsuzura-bench: start -->'
END = '<!-- tsuzura-bench: end -->'

PROMISED_RIVALS = {
    'tiles/1x': {'love', 'godot', 'godot4', 'quads', 'floor'}, 'tiles/3x': {'love', 'godot'},
    'tiles/eighth': {'love', 'godot'},
    'tiles/whole': {'love', 'godot'}, 'tiles/edit': {'godot'}, 'beams/moving': {'ogre', 'cpu'},
    'beams/navmesh': {'ogre'}, 'beams/frame': {'ogre'}, 'beams/lod': {'cpu', 'ogre'}, 'terrain/noise': {'stb'},
    'terrain/frame': {'ogre'}, 'shapes/rebuild': {'glu'}, 'shapes/scroll': {'mesh'}, 'beams/wide': {'cpu'},
    'beams/glow': {'cpu'}, 'tiles/water': {'still'}, 'sprites/sorted': {'love'}, 'sprites/frame': {'love'},
    'terrain/horizon': {'near'}, 'terrain/forest': {'bare'},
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
        self.environment['TSZ_WEB_BUILD'] = str(self.folder / 'absent')  # tests/web runs the rivals in a browser
        self.environment['TSZ_BUILD'] = str(self.folder / 'absent')  # Godot 4's rival takes a gigabyte
        (self.folder / 'scene.json').write_text(json.dumps({
            'background': '#102030', 'camera': {'center': [0, 0], 'zoom': 10},
            'items': [{'type': 'shape', 'outlines': [[[0, 0], [20, 0], [20, 10], [0, 10]]],
                       'design': {'layers': [{'fill': '#ff8000'}]}}]}))

        self.write_map('map.tmx', 'orthogonal')

    def write_map(self, name, orientation):
        """Flipped and oversized tiles, a translucent layer with an offset, a turned prop and a repeating image."""
        art = numpy.random.default_rng(1).integers(0, 256, (4, 8, 3), dtype=numpy.uint8)
        Image.fromarray(art).resize((128, 64), Image.NEAREST).save(self.folder / 'art.png')
        cells = ','.join(str(1 + i % 8 + (i % 7 << 29)) for i in range(64))
        tall = ','.join('9' if i % 5 == 0 else '0' for i in range(64))
        (self.folder / name).write_text(f"""
            <map orientation="{orientation}" width="8" height="8" tilewidth="32" tileheight="32" hexsidelength="16"
                 staggeraxis="x" staggerindex="odd">
            <tileset firstgid="1" tilewidth="32" tileheight="32"><image source="art.png"/></tileset>
            <tileset firstgid="9" tilewidth="48" tileheight="64"><tileoffset x="3" y="-5"/>
            <image source="art.png"/></tileset>
            <imagelayer repeatx="1" parallaxy="0.5" offsety="-90"><image source="art.png"/></imagelayer>
            <layer width="8" height="8"><data encoding="csv">{cells}</data></layer>
            <layer width="8" height="8" opacity="0.6" offsetx="7" tintcolor="#ff8080">
            <data encoding="csv">{tall}</data></layer>
            <objectgroup><object gid="10" x="200" y="90" width="96" height="128" rotation="90"/></objectgroup>
            </map>""".strip())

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
                             (['--case', 'tiles', 'a.json'], 'not both'), (['--views', 'a.tmx', 'b.tmx'], 'one file'),
                             (['--steps', '0'], '--steps'), (['--steps', '3x'], '--steps')]:
            done = self.bench(*words, status=2)
            self.assertIn(named, done.stderr)
            self.assertEqual(done.stdout, '')

    def listed(self, *words):
        rows = re.findall(r'^(\S+):(.*)$', self.bench('--list', *words).stdout, re.MULTILINE)
        return {name: {rival for same, rivals in rows if same == name for rival in rivals.split()} for name, _ in rows}

    def test_every_promised_case_has_its_rivals_and_is_the_only_one_that_starts_so(self):
        for name, rivals in PROMISED_RIVALS.items():
            listed = self.listed('--case', name)
            self.assertEqual(list(listed), [name])
            self.assertLessEqual(rivals, listed[name])

    def test_a_map_of_the_user_and_each_of_our_own_have_the_seven_views(self):
        self.assertEqual(self.listed('--views', 'map.tmx'), {f'views/{view}': {'love'} for view in VIEWS})
        maps = ['isometric', 'hexagonal', 'sparse', 'props', 'layered']
        self.assertEqual(list(self.listed('--case=maps/')), [f'maps/{name}/{view}' for name in maps for view in VIEWS])

    def test_prefixes_add_up(self):
        self.assertEqual(list(self.listed('--case=tiles/e', '--case', 'tiles/3')),
                         ['tiles/3x', 'tiles/eighth', 'tiles/edit'])


class Reports(BenchTest):
    def test_json_holds_exactly_the_promised_keys(self):
        done = self.bench('--quick', '--json', '--case', 'beams/wide')
        [row] = json.loads(done.stdout)
        self.assertEqual(list(row), ['case', 'against', 'ours_ms', 'other_ms', 'speedup'])
        self.assertEqual((row['case'], row['against']), ('beams/wide', 'cpu'))
        self.assertEqual(row['speedup'], row['other_ms'] / row['ours_ms'])
        self.assertIn('[1/1] beams/wide', done.stderr)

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

    def test_growth_is_the_time_for_ten_times_the_job_over_the_time_for_one(self):
        [row] = read_tables(self.bench('--steps=1', '--case=growth/find-tile').stdout)['Growth']
        ratio = float(row['After, ms']) / float(row['Before, ms'])
        self.assertAlmostEqual(float(row['Growth']) / ratio, 1, delta=0.02)
        self.assertRegex(row['At most'], '^20, (met|missed)$')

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
        done = self.bench('--views=scene.json', '--case=views/1x', status=1)
        self.assertIn('scene.json holds no tile map', done.stderr)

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
        done = self.bench('--quick', '--json', '--views', 'map.tmx', '--case', 'views/1x', status=status)
        self.assertEqual(json.loads(done.stdout), [])
        return done.stderr

    def test_a_missing_peer_is_reported_and_has_no_row(self):
        self.assertIn('love is missing: install the package love', self.against_love(None, 0))

    def test_a_peer_that_draws_another_picture_has_no_row(self):
        said = self.against_love(f'TSUZURA_BENCH_CONTENDER=tsuzura TSUZURA_BENCH_CASE=views/3x exec "{BENCH}"', 1)
        self.assertRegex(said, r'love failed: [\d.]+% of its picture differs')

    def test_a_peer_that_cannot_start_is_missing_and_is_quoted(self):
        self.assertRegex(self.against_love('echo no such module >&2', 0), r'love is missing: .*\nno such module')


class RealPeers(BenchTest):
    def test_the_engines_draw_our_picture(self):
        peers = {'love': 'love', 'godot': 'godot3'}
        installed = {name for name, program in peers.items() if shutil.which(program)}
        installed -= set() if shutil.which('Xvfb') else {'godot'}
        if not installed:
            self.skipTest('neither LÖVE nor Godot with Xvfb is installed')
        rows = json.loads(self.bench('--quick', '--json', '--gpu', '--case=tiles/1x', '--case=tiles/edit').stdout)
        self.assertEqual({row['against'] for row in rows}, installed | {'quads', 'floor'})

    def need_love(self):
        if not shutil.which('love'):
            self.skipTest('LÖVE is not installed')

    def test_love_draws_our_pixels_in_every_orientation_without_a_display(self):
        self.need_love()
        self.environment.pop('DISPLAY', None)
        for orientation in ('orthogonal', 'isometric', 'staggered', 'hexagonal'):
            with self.subTest(orientation):
                self.write_map('map.tmx', orientation)
                self.bench('--views=map.tmx', '--case=views/1x', '--steps=1', '--pictures=kept')
                ours, theirs = (numpy.asarray(Image.open(self.folder / f'kept/views-1x-{name}.png'), dtype=int)
                                for name in ('tsuzura', 'love'))
                self.assertGreater(ours[:, :, :3].any(axis=2).sum(), 100000)
                self.assertEqual((abs(ours - theirs).max(axis=2) > 3).sum(), 0)

    def test_seven_views_make_one_row_with_their_geometric_mean_and_a_harmless_name(self):
        self.need_love()
        self.write_map('a|b\x1b[0m.tmx', 'isometric')
        done = self.bench('--views', 'a|b\x1b[0m.tmx', '--steps=1')
        [row] = read_tables(done.stdout)['Speed-ups over LÖVE, by map and view']
        self.assertEqual(row['Map'], 'a_b__0m.tmx')
        mean = math.prod(float(row[view]) for view in VIEWS) ** (1 / len(VIEWS))
        self.assertAlmostEqual(float(row['Geometric mean']) / mean, 1, delta=0.02)


if __name__ == '__main__':
    unittest.main(verbosity=2)
