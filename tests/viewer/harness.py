"""What the viewer's tests share: the program, a scratch folder, and small scenes whose pictures can be worked out."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

VIEWER = os.path.abspath(os.environ["TSUZURA_VIEW"])
NO_DISPLAY = {key: value for key, value in os.environ.items() if key not in ("DISPLAY", "WAYLAND_DISPLAY")}
TILE = 16
GREEN, BLUE, RED = (40, 160, 60), (30, 80, 220), (230, 40, 30)


def pixels_of(path):
    with Image.open(path) as picture:
        return np.asarray(picture.convert("RGBA")).astype(int)


class ViewerTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()

    def write(self, name, content):
        path = self.folder / name
        path.write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
        return path

    def write_tile(self, name, color):
        Image.new("RGB", (TILE, TILE), color).save(self.folder / name, "PNG")

    def plain_map(self, rows):
        """A tile map item of green "." and blue "~"."""
        self.write_tile("grass.png", GREEN)
        self.write_tile("water.png", BLUE)
        return {"type": "tilemap", "tile_size": TILE, "layers": [{"rows": rows}],
                "terrains": {".": {"name": "grass", "image": "grass.png", "layout": "1x1"},
                             "~": {"name": "water", "image": "water.png", "layout": "1x1"}}}

    def run_viewer(self, *arguments, status=0, environment=NO_DISPLAY):
        run = subprocess.run([VIEWER, *map(str, arguments)], cwd=self.folder, env=environment, capture_output=True,
                             text=True, timeout=300, check=False)
        self.assertEqual(run.returncode, status, f"{arguments}: {run.stderr}")
        return run

    def inspect(self, *arguments):
        return json.loads(self.run_viewer(*arguments, "--inspect").stdout)["items"]

    def screenshot(self, *arguments):
        self.run_viewer(*arguments, "--screenshot", "shot.png")
        return pixels_of(self.folder / "shot.png")
