"""Edge art. The top of each picture is the outside, so what hangs over a cliff is painted pointing up."""
from __future__ import annotations

import math
from typing import Sequence

import numpy as np

from brush import Array, Canvas, Random, box, ellipse, leaf, ramp, rounded

LENGTH = 4
PIXELS_PER_UNIT = 128


def strip(width: float) -> Canvas:
    return Canvas(LENGTH, width, PIXELS_PER_UNIT, 'x')


def places(random: Random, count: int, scatter: float = 0.25) -> Array:
    return random.permutation((np.arange(count) + scatter * random.normal(size=count)) * LENGTH / count)


def wave(canvas: Canvas, random: Random, size: float) -> Array:
    """Noise that changes only along the strip."""
    row = canvas.noise(random, size)[:1]
    return (row - row.mean()) / row.std()


def fade_inward(canvas: Canvas, start: float) -> None:
    canvas.pixels *= ramp(-canvas.y, -canvas.height + 0.02, -start)[..., None]


def fringe(random: Random, tones: Sequence[str], reach: float, count: int) -> Canvas:
    """Grass along a rim that lies halfway across. `tones` are its outline, shade, body and light."""
    canvas = strip(0.875)
    rim = canvas.height / 2
    rows = [[leaf(x, rim + 0.16, random.normal() * 11, 0.16 + length * random.uniform(0.55, 1), 2.1 / count,
                  random.normal() * 0.08) for x in places(random, count)] for length in (reach, reach * 0.45)]
    for blade in rows[0]:
        canvas.fill(blade, tones[0], grow=0.024)
    for blades, tone in zip(rows, tones[1:]):
        for blade in blades:
            canvas.fill(blade, tone)
    canvas.wash(tones[2], canvas.y > rim + 0.03)
    for x in places(random, count + 6):
        canvas.fill(leaf(x, rim + 0.24, random.normal() * 12, random.uniform(0.2, 0.3), 0.055), tones[3])
    canvas.wash(tones[3], canvas.y > rim + 0.13)
    fade_inward(canvas, rim + 0.08)
    return canvas


def crust(random: Random, tones: Sequence[str], reach: float) -> Canvas:
    """A weathered rim of stone, with the same tones as a fringe."""
    canvas = strip(0.875)
    rim = canvas.height / 2
    for x in places(random, 9, 0.15):
        half, top = random.uniform(0.24, 0.34), rim - reach * random.uniform(0.5, 1)
        slab = rounded([(x - half, rim + 0.3), (x - half * 0.9, top + 0.03 * random.random()), (x, top - 0.02),
                        (x + half * 0.9, top + 0.03 * random.random()), (x + half, rim + 0.3)], 0.2)
        canvas.fill(slab, tones[0], grow=0.018)
        canvas.fill(slab, tones[1])
        canvas.fill(slab + [0, reach * 0.55], tones[3], within=slab)
    canvas.wash(tones[3], ramp(canvas.y + 0.03 * wave(canvas, random, 0.2), rim + 0.02, rim + 0.1))
    canvas.wash(tones[2], ramp(canvas.y, rim + 0.08, rim + 0.3))
    fade_inward(canvas, rim + 0.1)
    return canvas


def overhang_shade(color: str) -> Canvas:
    canvas = strip(0.5)
    canvas.wash(color, ramp(canvas.y, 0.02, 0.42))
    return canvas


def cliff_foot(color: str, line: str) -> Canvas:
    """Darkens a cliff toward its rim, which is near the top of the picture."""
    canvas = strip(0.5)
    canvas.wash(color, ramp(-canvas.y, -0.48, -0.05))
    canvas.wash(line, canvas.y < 0.05)
    return canvas


def foam(random: Random, color: str) -> Canvas:
    canvas = strip(0.75)
    shore = 0.535 + 0.018 * wave(canvas, random, 0.22) + 0.015 * wave(canvas, random, 0.7)
    canvas.wash(color + '50', canvas.y > shore - 0.1 + 0.03 * wave(canvas, random, 0.35))
    canvas.wash(color, canvas.y > shore)
    line = 0.2 + 0.03 * wave(canvas, random, 0.5)
    canvas.wash(color + 'b0', np.abs(canvas.y - line) < 0.008 + 0.014 * wave(canvas, random, 0.45))
    for x in places(random, 11, 0.5):
        canvas.fill(ellipse(x, random.uniform(0.3, 0.42), random.uniform(0.012, 0.028)), color + 'd0')
    return canvas


def rubble(random: Random, drift: str, tones: Sequence[str]) -> Canvas:
    canvas = strip(0.75)
    canvas.wash(drift, ramp(canvas.y + 0.05 * wave(canvas, random, 0.4), 0.25, 0.6))
    for count, low, high in ((14, 0.02, 0.045), (13, 0.06, 0.12)):
        for x in places(random, count, 0.5):
            size = random.uniform(low, high)
            stone = ellipse(x, random.uniform(0.2, 0.4) + 2 * size, 1.3 * size, size)[::12]
            canvas.form(rounded(stone + random.normal(size=stone.shape) * size / 7), tones, 0.012, -0.16)
    return canvas


def road(random: Random, tones: Sequence[str], pebbles: Sequence[str]) -> Canvas:
    """`tones` are its verge, its body and its worn middle."""
    canvas = strip(1)
    sides = [0.13 + 0.02 * wave(canvas, random, 0.12) + 0.018 * wave(canvas, random, 0.6) for _ in range(2)]
    depth = np.minimum(canvas.y - sides[0], canvas.height - canvas.y - sides[1])
    canvas.wash(tones[0], depth > 0)
    canvas.wash(tones[1], depth > 0.045)
    canvas.wash(tones[2], ramp(depth + 0.05 * canvas.noise(random, 0.1, 3), 0.19, 0.21))
    for x in places(random, 7, 0.4):
        size = random.uniform(0.025, 0.06)
        canvas.form(ellipse(x, random.uniform(0.22, 0.78), size * 1.3, size), pebbles, line=0.008)
    return canvas


def fence(random: Random, tones: Sequence[str], posts: int, rails: Sequence[float]) -> Canvas:
    """It stands on a line four fifths of the way down."""
    canvas = strip(0.875)
    canvas.wash('#10201840', ramp(-np.abs(canvas.y - 0.73), -0.11, -0.03))
    for height in rails:
        canvas.wash(tones[0], np.abs(canvas.y - height) < 0.056)
        canvas.wash(tones[1], np.abs(canvas.y - height) < 0.037)
        canvas.wash(tones[2], np.abs(canvas.y - height + 0.014) < 0.022)
    for x in places(random, posts, 0.02):
        top, lean = random.uniform(0.06, 0.16), random.normal() * 0.012
        canvas.form(rounded([(x - 0.07, 0.74), (x - 0.07 + lean, top + 0.1), (x + lean, top - 0.02),
                             (x + 0.07 + lean, top + 0.1), (x + 0.07, 0.74)], 0.1), tones, relief=0.3)
    return canvas


def kerb(first: Sequence[str], second: Sequence[str]) -> Canvas:
    """The rubber of a pinball table, in blocks of two colours."""
    canvas = strip(0.3125)
    count = 10
    for index in range(count):
        tones = (first, second)[index % 2]
        block = box(index * LENGTH / count - 0.01, 0.035, (index + 1) * LENGTH / count + 0.01, 0.28, 0.04)
        canvas.fill(block, tones[1])
        canvas.fill(block + [0, 0.075], tones[2], within=block)
        canvas.fill(ellipse((index + 0.5) * LENGTH / count, 0.19, 0.13, 0.03), tones[3])
    canvas.wash(first[0], np.abs(np.abs(canvas.y - 0.157) - 0.125) < 0.016)
    canvas.wash(first[0] + '70', np.abs(np.sin(canvas.x * count / LENGTH * math.pi)) < 0.06)
    canvas.pixels *= (np.abs(canvas.y - 0.157) < 0.141)[..., None]
    return canvas
