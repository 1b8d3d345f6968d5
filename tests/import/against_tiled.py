"""Compares the viewer's pictures of seeded random maps with those of Tiled's tmxrasterizer.

usage: against_tiled.py VIEWER [FIRST_SEED END_SEED [FOLDER_TO_KEEP]]
"""

import functools
import os
import shutil
import subprocess
import sys
import tempfile
import xml.etree.ElementTree as xml
from pathlib import Path
from random import Random

from PIL import Image

from pictures import in_common_frame, noise, screenshot, wrong_pixels

SKIPPED = 77
TOLERANCE = 6  # Tiled blends in 8 bits
ORIENTATIONS = ["orthogonal", "isometric", "staggered", "hexagonal"]


def add(parent, tag, **attributes):
    return xml.SubElement(parent, tag, {key: str(value) for key, value in attributes.items()})


def add_sheet(random, root, folder, cell):
    width, height = random.choice([cell, cell, (cell[0], cell[1] + 6), (cell[0] + 4, cell[1] + 10), (6, 4)])
    margin, spacing = random.choice([(0, 0), (1, 2), (3, 1)])
    tileset = add(root, "tileset", firstgid=1, name="sheet", tilewidth=width, tileheight=height, margin=margin,
                  spacing=spacing)
    if random.random() < 0.3:
        add(tileset, "tileoffset", x=random.randint(-5, 5), y=random.randint(-5, 5))
    art = noise(random, margin + 3 * (width + spacing), margin + 2 * (height + spacing))
    art.paste((255, 0, 255, 255), (margin, margin, margin + 3, margin + 3))
    art.save(folder / "sheet.png")
    add(tileset, "image", source="sheet.png", **({"trans": "ff00ff"} if random.random() < 0.3 else {}))
    animation = add(add(tileset, "tile", id=1), "animation")
    for tile in (4, 2):
        add(animation, "frame", tileid=tile, duration=100)
    return list(range(1, 7))


def add_collection(random, root, folder):
    tileset = add(root, "tileset", firstgid=20, name="props", tilewidth=24, tileheight=24,
                  objectalignment=random.choice(["unspecified", "topleft", "center", "right"]))
    for tile in (0, 5):
        noise(random, 2 * random.randint(2, 12), 2 * random.randint(2, 12)).save(folder / f"prop{tile}.png")
        add(add(tileset, "tile", id=tile), "image", source=f"prop{tile}.png")
    return [20, 25]


def random_look(random):
    look = {}
    if random.random() < 0.4:
        # Never a half: there Qt rounds a flipped tile one way and the others the other.
        look.update(offsetx=random.randint(-45, 45) / 5, offsety=random.randint(-45, 45) / 5)
    if random.random() < 0.2:
        look.update(opacity=0.6)
    if random.random() < 0.1:
        look.update(visible=0)
    return look


def random_gid(random, gids, flags):
    return random.choice(gids) | (random.getrandbits(4) << 28 & flags)


def add_tile_layer(random, parent, root, gids, flags):
    size = {"width": int(root.get("width")), "height": int(root.get("height"))}
    data = add(add(parent, "layer", **size, **random_look(random)), "data", encoding="csv")
    blocks = [data]
    if root.get("infinite") == "1":
        corners = random.sample([(x, y) for x in (-16, -8, 0, 8) for y in (-8, 0, 8)], 2)
        size = {"width": 8, "height": 8}
        blocks = [add(data, "chunk", x=x, y=y, **size) for x, y in corners]
    for block in blocks:
        block.text = ",".join(str(random_gid(random, gids, flags) if random.random() < 0.6 else 0)
                              for _ in range(size["width"] * size["height"]))


def make_map(seed, folder):
    random = Random(seed)
    orientation = ORIENTATIONS[seed % 4]
    cell = random.choice([(8, 8), (16, 8), (12, 10)] + [(9, 7)] * (orientation != "isometric"))
    root = add(xml.Element("file"), "map", orientation=orientation, tilewidth=cell[0], tileheight=cell[1],
               width=random.randint(1, 7), height=random.randint(1, 7), infinite=int(random.random() < 0.3),
               renderorder=random.choice(["right-down", "right-up", "left-down", "left-up"]),
               staggeraxis=random.choice("xy"), staggerindex=random.choice(["odd", "even"]),
               hexsidelength=random.choice([2, 4]))
    gids = add_sheet(random, root, folder, cell)
    props = add_collection(random, root, folder)
    # Which texel a turn of 60 degrees picks is each renderer's own affair.
    flags = 0xC0000000 if orientation == "hexagonal" else 0xE0000000
    add_tile_layer(random, root, root, gids, flags)
    group = add(root, "group", **random_look(random))
    add_tile_layer(random, group, root, gids + props * (random.random() < 0.5), flags)
    if random.random() < 0.4:
        layer = add(group, "imagelayer", repeatx=random.randint(0, 1), repeaty=random.randint(0, 1),
                    **random_look(random))
        add(layer, "image", source="prop5.png")
    objects = add(root, "objectgroup", draworder=random.choice(["topdown", "index"]), **random_look(random))
    for _ in range(random.choice([0, 0, 5])):
        add(objects, "object", gid=random_gid(random, gids + props, 0xC0000000), x=random.randint(0, 5) * cell[1],
            y=random.randint(0, 5) * cell[1])
    xml.ElementTree(root).write(folder / "map.tmx")
    return folder / "map.tmx"


@functools.cache
def frames_as_we_do():
    return " 1.8." in subprocess.run(["tiled", "--version"], capture_output=True, text=True,
                                     env={**os.environ, "QT_QPA_PLATFORM": "offscreen"}).stdout


def compare(viewer, seed, folder):
    folder.mkdir(parents=True, exist_ok=True)
    path = make_map(seed, folder)
    reference = path.with_suffix(".tiled.png")
    subprocess.run(["tmxrasterizer", "--no-smoothing", path, reference], check=True, capture_output=True,
                   env={**os.environ, "QT_QPA_PLATFORM": "offscreen"})
    ours, expected = screenshot(viewer, path), Image.open(reference).convert("RGBA")
    if not frames_as_we_do():
        ours, expected = in_common_frame(ours, expected)
    wrong = wrong_pixels(ours, expected, TOLERANCE) if ours.size == expected.size else "all"
    if wrong:
        print(f"seed {seed}, {ORIENTATIONS[seed % 4]}: {wrong} pixels of {expected.size} differ", flush=True)
    return not wrong


def main():
    if not shutil.which("tmxrasterizer"):
        print("skipped: Tiled is not installed")
        return SKIPPED
    seeds = range(*map(int, sys.argv[2:4])) if len(sys.argv) > 2 else range(32)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(sys.argv[4] if len(sys.argv) > 4 else scratch)
        return 0 if all([compare(sys.argv[1], seed, folder / str(seed)) for seed in seeds]) else 1


if __name__ == "__main__":
    sys.exit(main())
