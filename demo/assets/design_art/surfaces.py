"""Pictures that repeat both ways: ground, cliffs, and what lies around the land."""
from __future__ import annotations

import math
from typing import Iterator, Sequence

import numpy as np

from brush import Array, Canvas, Random, around, ellipse, leaf, ramp, scalloped, spine

SIDE = 512


def tile(width: float, height: float) -> Canvas:
    return Canvas(width, height, SIDE / width, 'xy')


def spots(canvas: Canvas, random: Random, spacing: float) -> Iterator[tuple[float, float]]:
    """Evenly spread, without visible rows."""
    columns, rows = round(canvas.width / spacing), round(canvas.height / spacing)
    for row in range(rows):
        for column in range(columns):
            yield (column + random.random()) * canvas.width / columns, (row + random.random()) * canvas.height / rows


def value_at(canvas: Canvas, values: Array, x: float, y: float) -> float:
    return float(values[int(y * canvas.scale) % values.shape[0], int(x * canvas.scale) % values.shape[1]])


def cells(canvas: Canvas, random: Random, columns: int, rows: int, warp: float) -> tuple[Array, Array]:
    """A Voronoi pattern: each pixel's distance from its cell's border, in cells, and a random number for its cell."""
    x = (canvas.x / canvas.width) * columns + warp * canvas.noise(random, canvas.width / columns)
    y = (canvas.y / canvas.height) * rows + warp * canvas.noise(random, canvas.width / columns)
    seeds = random.random((rows, columns, 3)).astype(np.float32)
    distances, numbers = [], []
    for down in (-1, 0, 1):
        for across in (-1, 0, 1):
            column, row = np.floor(x) + across, np.floor(y) + down
            seed = seeds[row.astype(int) % rows, column.astype(int) % columns]
            distances.append(np.hypot(column + 0.1 + 0.8 * seed[..., 0] - x, row + 0.1 + 0.8 * seed[..., 1] - y))
            numbers.append(seed[..., 2])
    nearest = np.argmin(distances, axis=0)[None]
    gaps = np.array(distances) - np.min(distances, axis=0)
    np.put_along_axis(gaps, nearest, 9, axis=0)
    # A soft minimum rounds the cells' corners.
    border = -np.log(np.exp(-12 * gaps).sum(axis=0)) / 12
    return border, np.take_along_axis(np.array(numbers), nearest, axis=0)[0]


def meadow(random: Random, tones: Sequence[str], litter: Sequence[str] = ()) -> Canvas:
    """`tones` run from the darkest to the lightest. Blades break up the borders between them."""
    canvas = tile(8, 8)
    level = canvas.noise(random, 1.3, 1.4) + 0.22 * canvas.noise(random, 0.3, 1.3)
    canvas.wash(tones[1])
    canvas.wash(tones[2], ramp(level, -0.8, -0.72))
    canvas.wash(tones[3], ramp(level, 0.7, 0.78))
    for x, y in spots(canvas, random, 0.13):
        here = value_at(canvas, level, x, y)
        near_border = min(abs(here + 0.76), abs(here - 0.74)) < 0.16
        if near_border or random.random() < 0.045:
            band = 1 + (here > -0.76) + (here > 0.74)
            tone = tones[band if near_border else band + random.choice([-1, 1])]
            for lean in (-28, 2, 30):
                canvas.fill(leaf(x + lean / 900, y, lean + random.normal() * 6, random.uniform(0.11, 0.19), 0.02), tone)
    for x, y in spots(canvas, random, 0.22) if litter else ():
        if value_at(canvas, level, x + 3, y + 5) > 0.6 + random.random():
            canvas.fill(leaf(x, y, random.uniform(50, 310), 0.14, 0.034), str(random.choice(litter)))
    return canvas


def ripples(canvas: Canvas, random: Random, count: int, sway: float, shade: str, light: str) -> None:
    """Ridges with a sharp crest and a shade that fades behind it."""
    size = canvas.height / count
    phase = (canvas.y / canvas.height * count + canvas.x / canvas.width * 2
             + sway * canvas.noise(random, 2.2 * size, 1.1)) % 1
    strength = ramp(canvas.noise(random, 1.5 * size, 2.5), -0.9, 0.7)
    canvas.wash(shade, ramp(phase, 0, 0.012 / size) * ramp(-phase / (0.02 + 0.5 * strength), -1, -0.5) * strength)
    canvas.wash(light, ramp(phase, 0.72, 1) * strength)


def sand(random: Random, tones: Sequence[str], ridges: int) -> Canvas:
    canvas = tile(8, 8) if ridges > 8 else tile(12, 12)
    canvas.wash(tones[2])
    level = canvas.noise(random, 1.6, 1.5)
    canvas.wash(tones[3] + '90', ramp(level, 0.2, 1.2))
    canvas.wash(tones[1] + '70', ramp(-level, 0.4, 1.4))
    ripples(canvas, random, ridges, 0.3, tones[1], tones[4] + 'b0')
    for x, y in spots(canvas, random, 0.4):
        if value_at(canvas, level, y, x) > random.normal():
            size = random.uniform(0.014, 0.034)
            canvas.fill(ellipse(x, y, size * 1.3, size), tones[random.choice([0, 4])] + 'b0')
    return canvas


def stones(random: Random, tones: Sequence[str], columns: int, rows: int, moss: str = '') -> Canvas:
    """A rock face. `tones` are its cracks, shade, body, a second body and light."""
    canvas = tile(5, 2.5)
    border, number = cells(canvas, random, columns, rows, 0.045)
    step = round(0.045 * canvas.scale)
    canvas.wash(tones[2])
    canvas.wash(tones[3], ramp(number, 0.35, 0.9))
    canvas.wash(tones[1] + '90', ramp(-number, -0.3, 0))
    canvas.wash(tones[1] + '50', ramp(canvas.noise(random, 0.09, 3), 0.9, 1))
    canvas.wash(tones[1], np.roll(number, (-2 * step, -step), axis=(0, 1)) != number)
    canvas.wash(tones[4], (np.roll(number, (step + step // 2, step), axis=(0, 1)) != number) * ramp(number, -0.4, 0.7))
    if moss:
        canvas.wash(moss, ramp(canvas.noise(random, 0.5) + 0.5 * canvas.noise(random, 0.07), 0.95, 1.05))
    canvas.wash(tones[0], ramp(-border, -0.075, -0.035))
    return canvas


def lily_pad(canvas: Canvas, random: Random, x: float, y: float, tones: Sequence[str]) -> None:
    size = random.uniform(0.15, 0.28)
    rim = np.roll(ellipse(x, y, size, 0.72 * size), random.integers(72), axis=0)
    pad = np.concatenate([rim[8:], [[x, y]]])
    canvas.fill(pad + [0.02, 0.06], '#04182060', blur=0.02)
    canvas.form(pad, tones, line=0.012, relief=0.08)
    if random.random() < 0.2:
        canvas.fill(scalloped(x, y - 0.04, 0.1, 0.085, 6, 0.45), '#f5c4dd')
        canvas.fill(ellipse(x, y - 0.04, 0.03), '#ffe28a')


def water(random: Random, tones: Sequence[str], pads: Sequence[str] = ()) -> Canvas:
    """`tones` are the deep, the body, the net of light and the glints."""
    canvas = tile(11, 11)
    canvas.wash(tones[1])
    level = canvas.noise(random, 2, 1.6)
    canvas.wash(tones[0], ramp(level, -0.6, 1.6))
    border, _ = cells(canvas, random, 8, 13, 0.11)
    width = 0.045 + 0.035 * canvas.noise(random, 0.9)
    net = ramp(width - border, -0.02, 0.02)
    canvas.wash(tones[0] + 'a0', np.roll(net, round(0.2 * canvas.scale), axis=0))
    canvas.wash(tones[2], net * (0.25 + 0.75 * ramp(-level, -1, 1)))
    for x, y in spots(canvas, random, 1.8):
        reach = random.uniform(0.14, 0.3)
        line = spine((x - reach, y), (x, y + 0.4 * reach), (x + reach, y))
        canvas.fill(around(line, 0.022 * np.sin(np.linspace(0, math.pi, len(line)))), tones[3])
    for x, y in spots(canvas, random, 3.6) if pads else ():
        for index in range(random.integers(1, 4)):
            lily_pad(canvas, random, x + 0.42 * index, y + 0.3 * (index % 2), pads)
    return canvas
