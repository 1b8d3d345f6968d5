#!/usr/bin/python3
"""Draws tiles.png, the art of the example maps in this folder."""

import math
import random
from collections.abc import Callable
from pathlib import Path

from PIL import Image

TILE = 16
HALF = TILE // 2
Color = tuple[int, int, int, int]
Shader = Callable[[float, int, int], Color]

CLEAR = (0, 0, 0, 0)
GRASS = [(92, 158, 74, 255), (82, 146, 70, 255), (112, 174, 82, 255)]


def speck(x: int, y: int, seed: int) -> float:
    """Noise that repeats with the tile, so that any two quarters fit."""
    return random.Random((seed * TILE + y % TILE) * TILE + x % TILE).random()


def depth_in_block(x: int, y: int) -> float:
    """How far a texel of a 2x3 block lies inside the terrain."""
    across, down = x % TILE + 0.5, y % TILE + 0.5
    if y < TILE and x >= TILE:  # the four inner corners
        return min(HALF, math.hypot(min(across, TILE - across), min(down, TILE - down)))
    if y >= TILE:  # the large island; the tile above it is a small one
        across, down = x + 0.5, y - TILE + 0.5
    side = 2 * TILE if y >= TILE else TILE
    return HALF - math.hypot(max(0, HALF - min(across, side - across)), max(0, HALF - min(down, side - down)))


def path(depth: float, x: int, y: int) -> Color:
    if depth < 1.5:
        return CLEAR
    if depth < 2.7:
        return (150, 122, 78, 255)
    grain = speck(x, y, 1)
    return (186, 152, 100, 255) if grain < 0.1 else (222, 196, 142, 255) if grain > 0.93 else (206, 176, 120, 255)


def water(frame: int) -> Shader:
    def shade(depth: float, x: int, y: int) -> Color:
        bands = [(1.0, CLEAR), (2.0, (62, 110, 62, 255)), (3.0, (214, 198, 146, 255)),
                 (3.7 + 0.4 * frame, (214, 238, 240, 255)), (6.2, (98, 176, 208, 255))]
        for limit, color in bands:
            if depth < limit:
                return color
        return (112, 184, 220, 255) if speck((x + frame) % TILE // 3, y, 2) < 0.05 else (66, 140, 196, 255)
    return shade


def hedge(depth: float, x: int, y: int) -> Color:
    if depth < 1.0:
        return CLEAR
    if depth < 2.0:
        return (28, 66, 48, 255)
    leaf = speck(x // 2 * 2, (y + x // 2) // 2 * 2, 3)
    return (38, 88, 54, 255) if leaf < 0.3 or depth < 3 else (72, 134, 66, 255) if leaf > 0.8 else (50, 108, 58, 255)


def draw_block(sheet: Image.Image, column: int, shader: Shader) -> None:
    for y in range(3 * TILE):
        for x in range(2 * TILE):
            wobble = 0.35 * math.sin(math.tau * (x + y + 1) / HALF)
            sheet.putpixel((column * TILE + x, y), shader(depth_in_block(x, y) + wobble, x, y))


def draw_plain_tiles(sheet: Image.Image) -> None:
    for y in range(TILE):
        for x in range(TILE):
            grain = speck(x, y // 2, 4)
            sheet.putpixel((x, y), GRASS[1 if grain < 0.07 else 2 if grain > 0.95 else 0])
            stone = math.hypot(x - 7.5, (y - 9) * 1.3)
            if stone < 5.5:
                light = 70 if stone > 4.4 else 190 if x + y < 14 else 150 if x + y < 20 else 118
                sheet.putpixel((x, 2 * TILE + y), (light, light + 4, light + 14, 255))
    for x, y, petal in [(4, 4, (250, 246, 232, 255)), (11, 7, (244, 150, 170, 255)), (6, 12, (250, 246, 232, 255))]:
        for dx, dy in [(-1, 0), (1, 0), (0, -1), (0, 1)]:
            sheet.putpixel((x + dx, TILE + y + dy), petal)
        sheet.putpixel((x, TILE + y), (244, 200, 72, 255))


def main() -> None:
    sheet = Image.new("RGBA", (11 * TILE, 3 * TILE))
    draw_plain_tiles(sheet)
    for index, shader in enumerate([path, hedge, water(0), water(1), water(2)]):
        draw_block(sheet, 1 + 2 * index, shader)
    sheet.save(Path(__file__).with_name("tiles.png"), optimize=True)


if __name__ == "__main__":
    main()
