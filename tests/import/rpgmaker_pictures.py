"""Compares the viewer's pictures of a random RPG Maker map with one composed here, quarter by quarter.

The project is made from the format's description, since no freely licensed one was found.
usage: rpgmaker_pictures.py VIEWER
"""

import json
import sys
import tempfile
from pathlib import Path
from random import Random

from PIL import Image

from pictures import noise, screenshot, wrong_pixels

TILE = 16
HALF = TILE // 2
WIDTH, HEIGHT = 18, 14
A5, A1, A2, A3, A4, END = 1536, 2048, 2816, 4352, 5888, 8192
SHEETS = {"A1": (16, 12), "A2": (16, 12), "A3": (16, 8), "A4": (16, 15), "A5": (8, 16),
          "B": (16, 16), "C": (16, 16), "D": (16, 16), "E": (16, 16)}
STAR, TABLE = 0x10, 0x80

# Where each quarter comes from, in half tiles, by its state: outer, vertical, horizontal, inner or fill.
FLOOR = {"o": "02 32 05 35", "v": "04 34 03 33", "h": "22 12 25 15", "i": "20 30 21 31", "f": "24 14 23 13",
         "p": "00 10 01 11"}
FLOOR_SHAPES = """ffff ifff fiff iiff fffi iffi fifi iifi ffif ifif fiif iiif ffii ifii fiii iiii vfvf vivf vfvi vivi
    hhff hhfi hhif hhii fvfv fviv ivfv iviv ffhh ifhh fihh iihh vvvv hhhh ohvf ohvi hofv hoiv fvho ivho vfoh vioh
    oovv ohoh vvoo hoho oooo pppp""".split()


def floor_quarters(shape):
    return [tuple(map(int, FLOOR[state].split()[quarter])) for quarter, state in enumerate(FLOOR_SHAPES[shape])]


def wall_quarters(shape):
    columns = (0 if shape & 1 else 2, 3 if shape & 4 else 1)
    return [(x, y) for y in (0 if shape & 2 else 2, 3 if shape & 8 else 1) for x in columns]


def waterfall_quarters(shape):
    return [(x, y) for y in (0, 1) for x in (0 if shape & 1 else 2, 3 if shape & 2 else 1)]


def locate(kind, frame):
    """An autotile's sheet, its corner in tiles, its quarters by shape, and how many shapes it has."""
    column, row = kind % 8, kind // 8
    if kind < 4:
        return "A1", ([0, 2, 4, 2][frame % 4] if kind < 2 else 6, kind % 2 * 3), floor_quarters, 48
    if kind < 16:
        x, y = column // 4 * 8, row * 6 + column // 2 % 2 * 3
        if kind % 2:
            return "A1", (x + 6, y + frame % 3), waterfall_quarters, 4
        return "A1", (x + [0, 2, 4, 2][frame % 4], y), floor_quarters, 48
    if kind < 48:
        return "A2", (column * 2, (row - 2) * 3), floor_quarters, 48
    if kind < 80:
        return "A3", (column * 2, (row - 6) * 2), wall_quarters, 16
    corner = (column * 2, [0, 3, 5, 8, 10, 13][row - 10])
    return ("A4", corner, wall_quarters, 16) if row % 2 else ("A4", corner, floor_quarters, 48)


class Painter:
    def __init__(self, sheets, flags, frame):
        self.sheets, self.flags, self.frame = sheets, flags, frame
        self.picture = Image.new("RGBA", (WIDTH * TILE, HEIGHT * TILE))

    def copy(self, sheet, source, size, target):
        self.picture.alpha_composite(self.sheets[sheet], target, (*source, source[0] + size[0], source[1] + size[1]))

    def is_table(self, tile):
        return A2 <= tile < A3 and self.flags[tile] & TABLE

    def quarters(self, tile):
        sheet, corner, table, _ = locate((tile - A1) // 48, self.frame)
        return sheet, lambda x, y: (corner[0] * TILE + x * HALF, corner[1] * TILE + y * HALF), table((tile - A1) % 48)

    def tile(self, tile, left, top):
        if tile < A1:
            source = ((tile // 128 % 2 * 8 + tile % 8) * TILE, tile % 256 // 8 % 16 * TILE)
            self.copy("A5" if tile >= A5 else "BCDE"[tile // 256], source, (TILE, TILE), (left, top))
            return
        sheet, texel, quarters = self.quarters(tile)
        for index, (x, y) in enumerate(quarters):
            target = (left + index % 2 * HALF, top + index // 2 * HALF)
            if self.is_table(tile) and y in (1, 5):
                self.copy(sheet, texel([0, 3, 2, 1][x] if y == 1 else x, 3), (HALF, HALF), target)
                self.copy(sheet, texel(x, y), (HALF, HALF // 2), (target[0], target[1] + HALF // 2))
            else:
                self.copy(sheet, texel(x, y), (HALF, HALF), target)

    def legs(self, tile, left, top):
        sheet, texel, quarters = self.quarters(tile)
        for index, (x, y) in enumerate(quarters[2:]):
            source = texel(x, y)
            self.copy(sheet, (source[0], source[1] + HALF // 2), (HALF, HALF // 2), (left + index * HALF, top))

    def cell(self, planes, index):
        left, top = index % WIDTH * TILE, index // WIDTH * TILE
        tiles = [plane[index] for plane in planes[:4]]
        for layer, tile in enumerate(tiles):
            if tile and not self.flags[tile] & STAR:
                self.tile(tile, left, top)
            if layer != 1:
                continue
            for quarter in range(4):
                shade = Image.new("RGBA", (HALF, HALF), (0, 0, 0, 128 * (planes[4][index] >> quarter & 1)))
                self.picture.alpha_composite(shade, (left + quarter % 2 * HALF, top + quarter // 2 * HALF))
            above = planes[1][index - WIDTH] if index >= WIDTH else 0
            if self.is_table(above) and not self.is_table(tile) and tiles[0] < A3:
                self.legs(above, left, top)
        for tile in tiles:
            if tile and self.flags[tile] & STAR:
                self.tile(tile, left, top)


def random_autotile(random, kinds):
    kind = random.choice(kinds)
    return A1 + kind * 48 + random.randrange(locate(kind, 0)[3])


def make_project(random, folder):
    (folder / "data").mkdir()
    (folder / "img/tilesets").mkdir(parents=True)
    sheets = {name: noise(random, columns * TILE, rows * TILE) for name, (columns, rows) in SHEETS.items()}
    for name, sheet in sheets.items():
        sheet.save(folder / f"img/tilesets/{name}.png")
    flags = [STAR * (tile < 1024 and tile % 3 == 0) | TABLE * (A2 <= tile < A3 and (tile - A2) // 48 % 2)
             for tile in range(END)]
    cells = range(WIDTH * HEIGHT)
    planes = [[random_autotile(random, [i % 128]) if i % 17 else A5 + random.randrange(128) for i in cells],
              [random_autotile(random, range(16, 48)) * (random.random() < 0.4) for _ in cells],
              *[[random.randrange(1024) * (random.random() < 0.2) for _ in cells] for _ in range(2)],
              [random.randrange(16) * (random.random() < 0.3) for _ in cells],
              [random.randrange(256) for _ in cells]]
    files = {"Tilesets": [None, {"flags": flags, "tilesetNames": list(SHEETS)}], "System": {"tileSize": TILE},
             "Map001": {"tilesetId": 1, "width": WIDTH, "height": HEIGHT, "data": sum(planes, [])}}
    for name, content in files.items():
        (folder / f"data/{name}.json").write_text(json.dumps(content))
    return sheets, flags, planes


def main():
    with tempfile.TemporaryDirectory() as scratch:
        sheets, flags, planes = make_project(Random(1), Path(scratch))
        for frame in (0, 2, 7):
            painter = Painter(sheets, flags, frame)
            for index in range(WIDTH * HEIGHT):
                painter.cell(planes, index)
            ours = screenshot(sys.argv[1], Path(scratch, "data/Map001.json"), f"--time={frame / 2 + 0.25}")
            wrong = wrong_pixels(ours, painter.picture, 3)
            assert wrong == 0, f"{wrong} pixels differ in frame {frame}"


if __name__ == "__main__":
    main()
