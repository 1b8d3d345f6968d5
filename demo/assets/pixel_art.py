"""Small tools for painting pixel art: colours, seamless noise, sprites from text, and autotile blocks."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

TILE = 16
HALF = TILE // 2
FAR = 99.0

Picture = NDArray[np.uint8]
Field = NDArray[np.float64]
Mask = NDArray[np.bool_]

# For each of the five states, the source quarters of a 2x3 and of a 2x2 block, in half tiles: TL, TR, BL, BR.
STATES = ("outer", "vertical", "horizontal", "inner", "fill")
FLOOR_QUARTERS = {
    "outer": ((0, 2), (3, 2), (0, 5), (3, 5)), "vertical": ((0, 4), (3, 4), (0, 3), (3, 3)),
    "horizontal": ((2, 2), (1, 2), (2, 5), (1, 5)), "inner": ((2, 0), (3, 0), (2, 1), (3, 1)),
    "fill": ((2, 4), (1, 4), (2, 3), (1, 3)),
}
WALL_QUARTERS = {
    "outer": ((0, 0), (3, 0), (0, 3), (3, 3)), "vertical": ((0, 2), (3, 2), (0, 1), (3, 1)),
    "horizontal": ((2, 0), (1, 0), (2, 3), (1, 3)), "fill": ((2, 2), (1, 2), (2, 1), (1, 1)),
}
Y, X = np.mgrid[0:TILE, 0:TILE]


def rgba(color: str) -> list[int]:
    return list(bytes.fromhex((color + "ff")[:8]))


def blank(width: int = TILE, height: int = TILE) -> Picture:
    return np.zeros((height, width, 4), np.uint8)


def paint(picture: Picture, where: Mask, color: str) -> None:
    picture[where] = rgba(color)


def noise(seed: int, blur: float, size: int = TILE) -> Field:
    """Noise that repeats every `size` pixels, with a spread of 1."""
    frequencies = np.fft.fftfreq(size, 1.0)
    falloff = np.exp(-2 * (np.pi * blur) ** 2 * (frequencies[:, None] ** 2 + frequencies[None, :] ** 2))
    values = np.fft.ifft2(np.fft.fft2(np.random.RandomState(seed).normal(size=(size, size))) * falloff).real
    result: Field = (values - values.mean()) / values.std()
    return result


def shifted(mask: Mask, right: int, down: int) -> Mask:
    result: Mask = np.roll(mask, (down, right), (0, 1))
    return result


def grown(mask: Mask) -> Mask:
    return mask | shifted(mask, 1, 0) | shifted(mask, -1, 0) | shifted(mask, 0, 1) | shifted(mask, 0, -1)


def stamp(picture: Picture, left: int, top: int, rows: str, colors: dict[str, str]) -> Picture:
    """Draws rows of characters, which white space separates. A character without a colour is left out."""
    for y, row in enumerate(rows.split()):
        for x, character in enumerate(row):
            if character in colors:
                picture[(top + y) % picture.shape[0], (left + x) % picture.shape[1]] = rgba(colors[character])
    return picture


@dataclass
class Rim:
    """One of an autotile's five states, as the distance of each pixel from the terrain's border."""

    state: str

    def distance(self, radius: float = 7.0, north: float = 0.0, south: float = 0.0) -> Field:
        """`north` and `south` move those two borders inward."""
        across = np.minimum(X + 0.5, TILE - X - 0.5)
        down = np.where(Y < HALF, Y + 0.5 - north, TILE - Y - 0.5 - south)
        rounded = radius - np.hypot(np.maximum(radius - across, 0), np.maximum(radius - down, 0))
        distances: dict[str, Field] = {
            "outer": np.where((across < radius) & (down < radius), rounded, np.minimum(across, down)),
            "vertical": across,
            "horizontal": down,
            "inner": np.hypot(across, np.maximum(down, 0)) + np.minimum(down, 0),
            "fill": np.full((TILE, TILE), FAR),
        }
        return distances[self.state]


def column_block(painter: Callable[[Rim], Picture]) -> Picture:
    """The 1x5 layout."""
    return np.vstack([painter(Rim(state)) for state in STATES])


def quarter_block(painter: Callable[[Rim], Picture], wall: bool = False) -> Picture:
    """The 2x3 layout, or 2x2 for a wall."""
    block = blank(2 * TILE, (2 if wall else 3) * TILE)
    block[:TILE, :TILE] = painter(Rim("outer"))
    for state, places in (WALL_QUARTERS if wall else FLOOR_QUARTERS).items():
        tile = painter(Rim(state))
        for corner, (x, y) in enumerate(places):
            left, top = corner % 2 * HALF, corner // 2 * HALF
            block[y * HALF:(y + 1) * HALF, x * HALF:(x + 1) * HALF] = tile[top:top + HALF, left:left + HALF]
    return block
