"""Paints the art of the beam showcase into beams/. Needs numpy and Pillow."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

Field = NDArray[np.float64]


def grid(width: int, height: int) -> tuple[Field, Field]:
    """The middles of the texels, from 0 to 1."""
    y, x = np.mgrid[0:height, 0:width]
    return (x + 0.5) / width, (y + 0.5) / height


def white(alpha: Field) -> Image.Image:
    """A material's gradient gives the colour."""
    return Image.fromarray((255 * np.dstack([np.ones_like(alpha), alpha.clip(0, 1)])).round().astype(np.uint8))


def lightning() -> Image.Image:
    random = np.random.default_rng(4)
    x, y = grid(512, 96)
    alpha = np.zeros_like(x)
    for strength, thickness in ((1.0, 0.035), (0.55, 0.02), (0.35, 0.016)):
        bolt = np.full_like(x, 0.5)
        for kinks, swing in ((6, 0.22), (17, 0.1), (47, 0.04)):
            bolt += np.interp(x, np.sort(random.random(kinks)), random.uniform(-swing, swing, kinks), period=1)
        away = np.abs(y - bolt) / thickness
        alpha += strength * (np.exp(-away**2) + 0.3 * np.exp(-away / 3))
    return white(alpha * np.sqrt(np.sin(np.pi * y)))


def chevron() -> Image.Image:
    x, y = grid(64, 64)
    across = np.abs(y - 0.5)
    inside = np.minimum(0.17 - np.abs(x - 0.68 + 0.9 * across), 0.42 - across)
    return white(0.12 + 0.88 * (inside * 48 + 0.5).clip(0, 1))


def runes() -> Image.Image:
    """Eight made-up letters between two rules, drawn large and reduced."""
    random = np.random.default_rng(11)
    cell = 192
    sheet = Image.new("L", (8 * cell, cell))
    pen = ImageDraw.Draw(sheet)
    for rule in (12, cell - 12):
        pen.line([(0, rule), (sheet.width, rule)], fill=170, width=8)
    for letter in range(8):
        stem = letter * cell + int(random.choice((66, 96)))
        pen.line([(stem, 40), (stem, cell - 40)], fill=255, width=14)
        for start in random.choice((44, 78, 112, 148), size=2, replace=False):
            side = 48 if stem % cell == 66 else int(random.choice((-44, 44)))
            bend = int(np.clip(start + random.choice((-34, 34)), 44, 148))
            pen.line([(stem, int(start)), (stem + side, bend)], fill=255, width=14)
    return white(np.asarray(sheet.reduce(4)) / 255)


def flagstones() -> Image.Image:
    """Hexagons, each of its own shade. The picture is 6 stones wide and 8 rows high, and repeats."""
    random = np.random.default_rng(2)
    x, y = grid(256, 296)
    size = (6, 8 * np.sqrt(0.75))
    centers = [(column + row % 2 / 2, row * np.sqrt(0.75)) for row in range(8) for column in range(6)]
    distances = np.array([
        ((x * size[0] - cx + size[0] / 2) % size[0] - size[0] / 2) ** 2
        + ((y * size[1] - cy + size[1] / 2) % size[1] - size[1] / 2) ** 2 for cx, cy in centers])
    ranked = np.sort(distances, axis=0)
    from_edge = (ranked[1] - ranked[0]) / 2
    shade = random.uniform(0.75, 1, len(centers))[distances.argmin(axis=0)]
    value = shade * (0.45 + 0.55 * (from_edge * 30 - 0.3).clip(0, 1)) * (1 - 0.25 * from_edge)
    return Image.fromarray((value * 63).round().astype(np.uint8) * 4)


def cobbles() -> Image.Image:
    """Rows of rounded stones across a road, between two kerbs. It repeats downward."""
    random = np.random.default_rng(6)
    x, y = grid(256, 256)
    kerb = np.abs(x - 0.5) > 0.395
    rows = np.where(kerb, 2, 8)
    row = np.floor(y * rows).astype(int)
    across = np.where(kerb, 2 + 7 * (x > 0.5) + 0.5, x * 8 + random.random(8)[row] + 0.15 * np.sin(x * 19 + row * 2.3))
    from_edge = [np.minimum(at % 1, 1 - at % 1) for at in (across, y * rows)]
    inside = np.where(kerb, from_edge[1] * 4, 0.2 - np.hypot(*((0.24 - at).clip(0) for at in from_edge)))
    stone = random.uniform(0.72, 1, (8, 12))[row, np.floor(across).astype(int) % 12]
    value = stone * (0.4 + 0.42 * (inside * 22).clip(0, 1) + 0.18 * (inside * 5).clip(0, 1)) * np.where(kerb, 1.15, 1)
    color = np.where(kerb[..., None], [0.66, 0.66, 0.72], [0.74, 0.64, 0.55])
    return Image.fromarray((value[..., None] * color * 63).round().astype(np.uint8) * 4)


def slash() -> Image.Image:
    """The streaks of a blade, brightest at its tip, which is at the bottom."""
    random = np.random.default_rng(9)
    _, y = grid(4, 128)
    streaks = np.interp(y, np.linspace(0, 1, 24), random.uniform(0.45, 1, 24))
    return white((0.75 * y**1.6 * streaks + np.exp(-((y - 0.93) / 0.035) ** 2)) * ((1 - y) * 30).clip(0, 1))


def main() -> None:
    for painter in (lightning, chevron, runes, flagstones, cobbles, slash):
        painter().save(Path(__file__).parent / "beams" / f"{painter.__name__}.png", optimize=True)


if __name__ == "__main__":
    main()
