"""Paints the art of the tactics stage into tactics/. Needs numpy and Pillow."""

from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

import tactics_ground as ground
import tactics_sprites as sprites
from pixel_art import TILE, Picture, blank, column_block, quarter_block


def sheet(rows: list[list[Picture]]) -> Picture:
    """Lays pictures side by side, and the rows one below the other."""
    heights = [max(picture.shape[0] for picture in row) for row in rows]
    whole = blank(max(sum(picture.shape[1] for picture in row) for row in rows), sum(heights))
    for row, top in zip(rows, np.cumsum([0, *heights])):
        left = 0
        for picture in row:
            whole[top:top + picture.shape[0], left:left + picture.shape[1]] = picture
            left += picture.shape[1]
    return whole


def main() -> None:
    floors = (ground.road, ground.paving, ground.wall_top, ground.depths)
    sheets = {
        "ground": [
            [quarter_block(partial(ground.water, frame=frame)) for frame in range(4)],
            [quarter_block(painter) for painter in floors],
            [column_block(ground.meadow), column_block(ground.thicket), quarter_block(ground.wall_face, wall=True)],
            [*map(ground.grass, range(4)), ground.bridge("north"), ground.bridge("south"), sprites.wall_shadow()],
            sprites.small_things(),
        ],
        "props": [
            [sprites.leafy_tree(sprites.OAK, 21), sprites.leafy_tree(sprites.OAK, 24),
             sprites.leafy_tree(sprites.MAPLE, 27), sprites.pine_tree()],
            [*map(sprites.chest, range(3)), blank(TILE, TILE)],
            list(map(sprites.brazier, range(4))),
        ],
        "units": [list(map(sprites.knight, range(4))), list(map(sprites.mage, range(4)))],
        "foes": [list(map(sprites.goblin, range(4))), list(map(sprites.lich, range(4)))],
    }
    for name, rows in sheets.items():
        Image.fromarray(sheet(rows)).save(Path(__file__).parent / "tactics" / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
