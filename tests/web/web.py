"""Builds the npm package, and runs the tests of this folder in Node and Chromium: web.py VIEWER BENCH [TEST...]"""

import json
import os
import shutil
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "hosts"))

import fixtures  # noqa: E402

ROOT = fixtures.ROOT
VIEWER, BENCH = (Path(each).resolve() for each in sys.argv[1:3])
SIZE = "240x180"
TIME = 1.3
DEMOS = ("tactics", "beams", "shapes", "combined")
LDTK_LAYER = {"__identifier": "Ground", "__type": "Tiles", "__cWid": 2, "__cHei": 2, "__gridSize": 8,
              "__tilesetDefUid": 1, "layerDefUid": 2, "visible": True, "__opacity": 1,
              "gridTiles": [{"px": [8 * (t % 2), 8 * (t // 2)], "src": [8 * t, 0], "f": t, "t": t} for t in range(4)]}
READ_BY_PARTS = {
    "cave.ldtk": json.dumps({
        "jsonVersion": "1.5.3", "defaultGridSize": 8, "worldLayout": "Free",
        "defs": {"tilesets": [{"identifier": "Rock", "uid": 1, "relPath": "art/tiles.png", "tileGridSize": 8,
                               "pxWid": 32, "pxHei": 8}],
                 "layers": [{"identifier": "Ground", "__type": "Tiles", "uid": 2, "gridSize": 8}]},
        "levels": [{"identifier": "Cave", "pxWid": 16, "pxHei": 16, "worldX": 0, "worldY": 0,
                    "layerInstances": [LDTK_LAYER]}]}),
    "hill.svg": '<svg viewBox="0 0 90 60"><path fill-rule="evenodd" d="M0 60Q40 -40 90 60zM35 35h20v15h-20z"/></svg>',
    "two.world": json.dumps({"maps": [{"fileName": "maps/plain.tmx", "x": x, "y": x // 2} for x in (0, 32)]}),
}
os.environ["TSZ_HOST_SECONDS"] = "2000"


def premultiplied(path):
    pixels = np.array(Image.open(path).convert("RGBA"), float)
    pixels[..., :3] *= pixels[..., 3:] / 255
    return pixels.round().astype(np.uint8)


def setUpModule():
    """Leaves in FOLDER the scenes of every host's tests, and the viewer's picture of each as NAME.rgba."""
    global FOLDER
    fixtures.run(["bash", "-ec", f'source "{ROOT}/demo/web/setup.sh"; build_web_package; install_engines'])
    FOLDER = Path(unittest.enterModuleContext(tempfile.TemporaryDirectory(prefix="tsuzura é %20 ")))
    fixtures.write(FOLDER)
    (FOLDER / "maps/plain.tmx").write_text(fixtures.FIELD.replace("..\\Art\\TILES", "../art/tiles"))
    Image.open(FOLDER / "art/tiles.png").save(FOLDER / "art/tiles.jpg", quality=90)
    Image.open(FOLDER / "art/tiles.jpg").convert("RGBA").save(FOLDER / "art/tiles-decoded.png")
    sheet = {"type": "tilemap", "tile_size": 8, "terrains": {"草": {"image": "art/tiles.png"}},
             "layers": [{"file": "sheet.csv", "encoding": "cp932"}]}
    (FOLDER / "sheet.json").write_text(json.dumps({"items": [sheet]}))
    (FOLDER / "sheet.csv").write_bytes("草,,草\r\n".encode("cp932"))
    for name, text in READ_BY_PARTS.items():
        (FOLDER / name).write_text(text)
    shutil.copy(ROOT / "demo/scenes/maps/stage.xlsx", FOLDER)
    shutil.copy(ROOT / "tests/fuzz/corpus/gltf/panels.glb", FOLDER)
    scenes = {name: FOLDER / f"{name}.json" for name in fixtures.SCENES}
    scenes |= {name: FOLDER / name for name in (*READ_BY_PARTS, "stage.xlsx")}
    for name, path in (scenes | {name: ROOT / f"demo/scenes/{name}.json" for name in DEMOS}).items():
        fixtures.run([VIEWER, path, "--screenshot", FOLDER / "viewer.png", "--size", SIZE, "--time", TIME])
        premultiplied(FOLDER / "viewer.png").tofile(FOLDER / f"{name}.rgba")


class Web(unittest.TestCase):
    def run_node(self, script):
        result = fixtures.run(["node", HERE / script], cwd=FOLDER, check=False, TSZ_VIEWER=str(VIEWER))
        print(result.stdout)
        self.assertEqual(result.returncode, 0)

    def test_the_api_in_node(self):
        self.run_node("node.js")

    def test_in_chromium(self):
        self.run_node("chromium.js")

    def test_a_host_s_command_line(self):
        def run_host(name):
            command = [ROOT / "demo/hosts/pixi/run", f"{name}.json", "--screenshot", f"{name}.png", "--size", SIZE]
            return fixtures.run([*command, "--time", TIME], cwd=FOLDER, check=False, TSZ_EXAMPLES_BUILT="1")

        result = run_host("clear")
        self.assertEqual(result.returncode, 0, result.stdout)
        difference = premultiplied(FOLDER / "clear.png").ravel() - np.fromfile(FOLDER / "clear.rgba", np.uint8) * 1.0
        self.assertLess((np.abs(difference) > 8).mean(), 0.01)
        result = run_host("absent")
        self.assertEqual(result.returncode, 1)
        self.assertIn(f"{FOLDER}/absent.json: no such file", result.stdout)
        self.assertFalse((FOLDER / "absent.png").exists())

    def test_the_benchmark_s_rivals_draw_our_picture(self):
        for rival in ("phaser", "pixi"):
            output = fixtures.run([BENCH, "--json", "--steps=1", "--case=tiles/1x", f"--against={rival}"]).stdout
            self.assertIn(f'"against": "{rival}"', output)


if __name__ == "__main__":
    fixtures.require("emcc", "node", "chromium")
    unittest.main(argv=[sys.argv[0], *sys.argv[3:]])
