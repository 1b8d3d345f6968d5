"""Small art, maps and scenes for the tests of every host, and what those tests share."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("TSZ_BUILD", ROOT / "build"))
IN_SID = ROOT / "demo/setup/in-sid"
SKIPPED = 77
TILE_COLORS = [(40, 160, 60), (200, 170, 90), (150, 60, 200), (128, 128, 128)]

FIELD = """<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" width="4" height="2" tilewidth="8" tileheight="8">
 <properties><property name="music" value="field.ogg"/></properties>
 <tileset firstgid="1" name="tiles" tilewidth="8" tileheight="8" tilecount="4" columns="4">
  <image source="..\\Art\\TILES.png" width="32" height="8"/>
  <tile id="0" type="grass"><properties><property name="cost" type="int" value="1"/></properties></tile>
  <tile id="1" type="sand"><properties><property name="cost" type="int" value="3"/></properties></tile>
 </tileset>
 <layer id="1" name="Ground" width="4" height="2"><data encoding="csv">1,2,3,4,
1,2,3,4</data></layer>
 <objectgroup id="2" name="Spawns">
  <object id="1" name="hero" x="5" y="6">
   <properties><property name="brave" type="bool" value="true"/></properties><point/>
  </object>
  <object id="2" name="pit" x="1" y="2"><polygon points="0,0 4,0 4,3"/></object>
 </objectgroup>
</map>
"""

TERRAINS = {
    ".": {"name": "grass", "image": "art/tiles.png", "layout": "1x1"},
    "^": {"name": "roof", "image": "art/tiles.png", "layout": "1x1", "at": [2, 0]},
    "~": {"name": "water", "image": "art/water.png", "layout": "1x5"},
}
# The lower half of the middle of the map has a roof, of order 1, for a sprite to walk under.
FLAT_ITEMS = [
    {"type": "tilemap", "position": [-40, 24], "tile_size": 8, "terrains": TERRAINS, "layers": [
        {"rows": [".........."] * 6},
        {"rows": ["", "~~", "~~~", " ~"]},
        {"rows": ["", "", "", "   ^^^^", "   ^^^^"], "order": 1}]},
    {"type": "shape", "position": [30, -30], "rotation": 30, "scale": [14, 14],
     "outlines": [[{"at": [0, 1], "in": [-0.55, 0], "out": [0.55, 0]}, [1, -1], [-1, -1]]],
     "design": {"layers": [{"fill": "#60c040"}, {"fill": "#805030", "bottom": 4}, {"fill": "#00000060", "bottom": 8}]}},
    {"type": "beam", "points": [[-50, -36], [-10, -36], [-10, -20], [50, 30]], "corner_radius": 8, "max_deviation": 4,
     "reference_length": 24, "radius": 3, "width": 1.5, "taper": 6, "colors": ["#ff40a0", "#40e0ff"]},
]
FLAT_CAMERA = {"center": [0, 0], "zoom": 2}


def strand(points, color):
    return {"type": "beam", "points": points, "colors": [color], "strands": 1, "radius": 0, "width": 0.3, "taper": 0,
            "core": 0, "glow": 0, "pulse": 0, "softness": 0, "intensity": 1}


SCENES = {
    "flat": {"background": "#203040", "camera": FLAT_CAMERA, "items": FLAT_ITEMS},
    "clear": {"background": "#00000000", "y_axis": "down", "items": FLAT_ITEMS},
    "land": {"background": "#90b0d0",
             "camera": {"eye": [1e6, 40, -1e6], "target": [1e6 + 10, 25, -1e6 - 60], "fov": 50},
             "items": [{"type": "terrain", "seed": 7, "chunk_size": 64, "resolution": 16, "height": 20,
                        "wavelength": 90, "view_distance": 250},
                       {"type": "beam", "position": [1e6, 0, -1e6], "points": [[-10, 30, -30], [30, -30, -90]],
                        "radius": 1.5, "width": 0.6, "reference_length": 12}]},
    # The examples put a cube of side 2 at the target. A red strand passes in front of it, and a blue one behind.
    "strands": {"background": "#101010", "camera": {"eye": [0, 0, 10], "target": [0, 0, 0], "fov": 40},
                "items": [strand([[-3, 0.4, 2], [3, 0.4, 2]], "#600000"),
                          strand([[-4, -0.6, -2], [4, -0.6, -2]], "#0000c0")]},
    # The same cube is half buried in level ground, and a strand runs into that ground.
    "buried": {"background": "#101010", "camera": {"eye": [0, 6, 8], "target": [0, 0, 0], "fov": 40},
               "items": [{"type": "terrain", "height": 0.001, "chunk_size": 16, "resolution": 4, "view_distance": 40},
                         strand([[-2.5, 2, 0], [-2.5, -2, 0]], "#0000c0")]},
}


def write(folder):
    """Fills a folder with art/, maps/field.tmx, stale.json, which loads with a warning, and each of SCENES."""
    (folder / "art").mkdir()
    (folder / "maps").mkdir()
    tiles = np.repeat(np.array([TILE_COLORS], np.uint8), 8, axis=1).repeat(8, axis=0)
    tiles[:2, ::8] = tiles[:2, 1::8] = 255  # a mark in each top left corner shows any flip
    Image.fromarray(tiles).save(folder / "art/tiles.png")
    water = np.array([[(20, 40 * block, 220)] * 8 for block in range(5) for _ in range(8)], np.uint8)
    Image.fromarray(water).save(folder / "art/water.png")
    (folder / "maps/field.tmx").write_text(FIELD)
    stale = {"type": "tilemap", "file": "maps/field.tmx", "changes": [{"layer": "Gone", "opacity": 0.5}]}
    (folder / "stale.json").write_text(json.dumps({"tsuzura": 2, "items": [stale]}))
    for name, scene in SCENES.items():
        (folder / f"{name}.json").write_text(json.dumps({"tsuzura": 1, **scene}))


def first_example(page, language):
    return (ROOT / f"docs/hosts/{page}.md").read_text(encoding="utf-8").split(f"```{language}\n")[1].split("```")[0]


def require(*programs):
    for program in programs:
        if not shutil.which(program):
            print(f"skipped: {program} is not installed")
            sys.exit(SKIPPED)


def require_sid():
    """Gives the folder of the packages from Debian's sid. Where there can be none, the script has said why."""
    result = subprocess.run([ROOT / "demo/setup/unpack", "sid"], stdout=subprocess.PIPE, text=True)
    if result.returncode != 0:
        sys.exit(result.returncode)
    return Path(result.stdout.strip())


def run(command, cwd=None, check=True, **environment):
    """Runs a command without a display or a path to the library, and gives its output and its errors as one text."""
    inherited = {key: value for key, value in os.environ.items() if key not in ("DISPLAY", "LD_LIBRARY_PATH")}
    inherited["LANG"] = "en_US.UTF-8"  # Godot reports the locale "C" as an error
    # Unlike Python's own limit, this one also ends the display and the engine.
    limited = ["timeout", "--kill-after=5", os.environ.get("TSZ_HOST_SECONDS", "300"), *map(str, command)]
    result = subprocess.run(limited, cwd=cwd, env=inherited | environment, text=True, errors="replace",
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assert not check or result.returncode == 0, f"{command} exited with {result.returncode}:\n{result.stdout}"
    return result


def run_with_display(command, **options):
    return run(["xvfb-run", "--auto-servernum", "--server-args=-noreset -screen 0 640x480x24", *command], **options)
