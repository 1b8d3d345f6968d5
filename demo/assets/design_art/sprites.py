"""Things that stand on the land. `tones` are always an outline, a shade, a body and a light."""
from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Sequence

import numpy as np

from brush import Array, Canvas, Random, around, box, ellipse, leaf, limb, ramp, rounded, scalloped, spine

PIXELS_PER_UNIT = 96
Tones = Sequence[str]


@dataclass
class Sprite:
    canvas: Canvas
    x: float  # where it touches the ground
    y: float


def stand(width: float, height: float, shadow: float) -> Sprite:
    """An empty sprite with its shadow."""
    below = 0.08 + 0.55 * shadow
    sprite = Sprite(Canvas(width, height + below, PIXELS_PER_UNIT), width / 2, height)
    sprite.canvas.fill(ellipse(sprite.x + 0.1 * shadow, sprite.y + 0.03 * shadow, shadow, 0.4 * shadow), '#2a142844',
                       blur=0.04 * shadow)
    return sprite


def foliage(canvas: Canvas, random: Random, puffs: Sequence[tuple[float, float, float]], tones: Tones) -> None:
    shapes = [scalloped(x, y, size, 0.86 * size, 9, 0.13, random.uniform(0, 6)) for x, y, size in puffs]
    for shape in shapes:
        canvas.fill(shape, tones[0], grow=0.028)
    for shape, (x, y, size) in zip(shapes, puffs):
        canvas.fill(shape + [0.01, 0.04], tones[0] + '70', within=shapes[0])
        canvas.fill(shape, tones[1])
        canvas.fill(scalloped(x - 0.1 * size, y - 0.24 * size, 0.92 * size, 0.76 * size, 8, 0.18, x), tones[2],
                    within=shape)
        canvas.fill(scalloped(x - 0.24 * size, y - 0.44 * size, 0.56 * size, 0.38 * size, 7, 0.26, y), tones[3],
                    within=shape)
        for _ in range(4):
            spot = np.array([x, y]) + random.uniform(-0.5, 0.5, 2) * size
            tone = tones[3] if spot[1] < y + 0.1 * size else tones[2]
            canvas.fill(leaf(spot[0], spot[1], random.uniform(140, 220), 0.24 * size, 0.07 * size), tone, within=shape)


def trunk(sprite: Sprite, half: float, height: float, bark: Tones) -> None:
    x, y = sprite.x, sprite.y
    sprite.canvas.form(rounded([(x - 2 * half, y + 0.04), (x - half, y - 0.15), (x - half, y - height),
                                (x + half, y - height), (x + half, y - 0.15), (x + 2 * half, y + 0.04), (x, y + 0.09)],
                               0.2), bark, relief=0.25)
    sprite.canvas.fill(ellipse(x, y - height + 0.12, half * 1.05, 0.26), bark[0] + '90')


def tree(random: Random, tones: Tones, bark: Tones, fruit: Tones = ()) -> Sprite:
    sprite = stand(2.1, 2.2, 0.8)
    x, y = sprite.x, sprite.y
    trunk(sprite, 0.12, 0.75, bark)
    puffs = [(0, -1.15, 0.72), (-0.52, -0.92, 0.43), (0.52, -0.92, 0.43), (0, -0.84, 0.44), (0.42, -1.36, 0.46),
             (-0.42, -1.34, 0.47), (-0.02, -1.66, 0.5)]
    foliage(sprite.canvas, random, [(x + across, y + up, size) for across, up, size in puffs], tones)
    for across, up in ((-0.55, -0.9), (0.15, -0.78), (0.58, -1.15), (-0.25, -1.25), (0.2, -1.55)) if fruit else ():
        sprite.canvas.form(ellipse(x + across, y + up, 0.07), fruit, line=0.014, relief=0.2)
    return sprite


def bush(random: Random, tones: Tones) -> Sprite:
    sprite = stand(1.1, 0.68, 0.44)
    x, y = sprite.x, sprite.y
    foliage(sprite.canvas, random, [(x, y - 0.32, 0.33), (x - 0.25, y - 0.15, 0.24), (x + 0.24, y - 0.14, 0.25)], tones)
    return sprite


def pine(random: Random, tones: Tones, bark: Tones) -> Sprite:
    sprite = stand(1.75, 2.6, 0.7)
    x, y = sprite.x, sprite.y
    trunk(sprite, 0.1, 0.6, bark)
    below = None
    for tier in range(4):
        base, half, height = y - 0.42 - 0.46 * tier, 0.8 - 0.155 * tier, 1.0 - 0.09 * tier
        across = np.linspace(1, -1, 11 - 2 * (tier // 2))
        hem = np.stack([x + across * half, base + 0.14 * (1 - across ** 2)], axis=1)
        hem[1::2, 1] -= random.uniform(0.1, 0.16, len(hem) // 2)
        side = spine((x, base - height), (x + 0.3 * half, base - 0.4 * height), hem[0], 5)[:-1]
        bough = rounded(np.concatenate([side, hem, (side * [-1, 1] + [2 * x, 0])[:0:-1]]), 0.15, 2)
        if below is not None:
            sprite.canvas.fill(bough + [0.02, 0.13], tones[0] + '80', within=below)
        sprite.canvas.fill(bough, tones[0], grow=0.024)
        sprite.canvas.fill(bough, tones[1])
        sprite.canvas.fill(bough - [0.3 * half, 0.07], tones[2], within=bough)
        sprite.canvas.fill(bough - [0.85 * half, 0.16], tones[3], within=bough)
        below = bough
    return sprite


def frond(canvas: Canvas, line: Array, width: float, tones: Tones) -> None:
    share = np.linspace(0, 1, len(line))
    shape = around(line, width * np.sin(share ** 0.8 * math.pi) * (1 - 0.42 * (np.arange(len(line)) % 4 == 0)))
    canvas.fill(shape, tones[0], grow=0.018)
    canvas.fill(shape, tones[1])
    canvas.fill(shape - [0, 0.55 * width], tones[2], within=shape)
    canvas.fill(around(line, 0.16 * width * np.sin(share * math.pi)), tones[3])


def palm(tones: Tones, bark: Tones) -> Sprite:
    sprite = stand(2.4, 2.3, 0.68)
    stem = spine((sprite.x, sprite.y - 0.08), (sprite.x + 0.3, sprite.y - 0.8), (sprite.x + 0.08, sprite.y - 1.55), 10)
    for index, (x, y) in enumerate(stem):
        sprite.canvas.form(ellipse(x, y, 0.14 - 0.005 * index, 0.13), bark, line=0.018)
    crown = stem[-1]
    for across, up, droop in ((-0.6, 0.75, -0.55), (0.55, 0.75, -0.55), (-1.05, 0.6, 0), (1.02, 0.6, 0.02),
                              (-0.85, 0.3, 0.55), (0.82, 0.3, 0.58), (-0.25, 0.05, 0.7)):
        frond(sprite.canvas, spine(crown, crown + [across * 0.55, -up], crown + [across, droop], 30), 0.17, tones)
    for across in (0.1, -0.05):
        sprite.canvas.form(ellipse(crown[0] + across, crown[1] + 0.1, 0.085), bark, line=0.016)
    return sprite


def fern(tones: Tones) -> Sprite:
    sprite = stand(1.15, 0.66, 0.34)
    root = np.array([sprite.x, sprite.y])
    for across, up in ((0.05, 0.6), (-0.3, 0.48), (0.34, 0.46), (-0.5, 0.14), (0.5, 0.12)):
        frond(sprite.canvas, spine(root, root + [across * 0.35, -0.42], root + [across, -up], 26), 0.085, tones)
    return sprite


def cactus(tones: Tones, bloom: str) -> Sprite:
    sprite = stand(1.3, 1.75, 0.42)
    x, y = sprite.x, sprite.y
    for line, radius in ((spine((x, y - 0.55), (x - 0.52, y - 0.48), (x - 0.44, y - 1.2)), 0.115),
                         (spine((x, y - 0.8), (x + 0.5, y - 0.72), (x + 0.43, y - 1.42)), 0.11),
                         (spine((x, y + 0.07), (x, y - 0.8), (x, y - 1.64)), 0.18)):
        shape = limb(line, radius)
        sprite.canvas.fill(shape, tones[0], grow=0.024)
        sprite.canvas.fill(shape, tones[1])
        sprite.canvas.fill(shape - [0.6 * radius, 0.03], tones[2], within=shape)
        sprite.canvas.fill(limb(line[3:-2] - [0.45 * radius, 0], 0.2 * radius), tones[3], within=shape)
        for spot in line[3:-1:3]:
            sprite.canvas.fill(ellipse(spot[0] + 0.3 * radius, spot[1], 0.012, 0.02), '#f4f0c8')
    sprite.canvas.fill(scalloped(x + 0.03, y - 1.62, 0.1, 0.08, 6, 0.4), bloom)
    return sprite


def prickly_pear(tones: Tones, bloom: str) -> Sprite:
    sprite = stand(0.9, 0.8, 0.32)
    for across, up, size in ((-0.2, 0.44, 0.14), (0.17, 0.5, 0.16), (0.26, 0.14, 0.12), (0, 0.19, 0.19)):
        x, y = sprite.x + across, sprite.y - up
        sprite.canvas.form(ellipse(x, y, size, 1.25 * size), tones)
        if up > 0.3:
            sprite.canvas.fill(scalloped(x + across / 5, y - 1.3 * size, 0.06, 0.05, 5, 0.35), bloom)
    return sprite


def rocks(random: Random, tones: Tones) -> Sprite:
    sprite = stand(1.05, 0.62, 0.42)
    outline = np.array([(-1, 0), (-0.9, -0.8), (-0.35, -1.45), (0.45, -1.35), (1, -0.55), (0.95, 0.05), (0, 0.25)])
    for across, down, size in ((-0.08, -0.02, 0.34), (0.28, 0.07, 0.16)):
        corners = (outline + random.normal(size=outline.shape) * 0.06) * size + [sprite.x + across, sprite.y + down]
        shape = rounded(corners, 0.14)
        sprite.canvas.fill(shape, tones[0], grow=0.022)
        sprite.canvas.fill(shape, tones[1])
        sprite.canvas.fill(rounded(corners - [0.55 * size, 0.15 * size], 0.08), tones[2], within=shape)
        sprite.canvas.fill(rounded(corners - [0.25 * size, 0.95 * size], 0.08), tones[3], within=shape)
    return sprite


def tuft(random: Random, tones: Tones) -> Sprite:
    sprite = stand(0.56, 0.42, 0.15)
    blades = [leaf(sprite.x + lean / 700, sprite.y + 0.02, lean, random.uniform(0.33, 0.4) - abs(lean) / 500, 0.034,
                   lean / 300) for lean in (-44, 42, -20, 22, 0)]
    for blade in blades:
        sprite.canvas.fill(blade, tones[0], grow=0.012)
    for index, blade in enumerate(blades):
        sprite.canvas.fill(blade, tones[1 + index // 2])
    return sprite


def flowers(petal: str, heart: str, green: Tones) -> Sprite:
    sprite = stand(0.62, 0.46, 0.17)
    for across, up, size in ((0.03, 0.32, 0.1), (-0.16, 0.18, 0.085), (0.17, 0.14, 0.08)):
        x, y = sprite.x + across, sprite.y - up
        sprite.canvas.fill(limb(spine((sprite.x, sprite.y), (x, sprite.y - 0.04), (x, y)), 0.013), green[0])
        sprite.canvas.fill(leaf(sprite.x, sprite.y, across * 420, 0.18, 0.035), green[1])
        head = scalloped(x, y, size, 0.88 * size, 5, 0.42, across)
        sprite.canvas.fill(head + [0, 0.012], green[0] + 'b0', grow=0.01)
        sprite.canvas.fill(head, petal)
        sprite.canvas.fill(ellipse(x, y, 0.32 * size), heart)
    return sprite


def mushrooms(cap: Tones, stem: Tones, glow: str = '') -> Sprite:
    sprite = stand(0.9, 0.68, 0.25)
    if glow:
        sprite.canvas.fill(ellipse(sprite.x, sprite.y - 0.2, 0.26, 0.22), glow, blur=0.07)
    for across, down, size in ((-0.07, 0, 0.19), (0.17, 0.05, 0.11)):
        x, y = sprite.x + across, sprite.y + down
        sprite.canvas.form(limb(spine((x, y), (x + 0.02, y - size), (x, y - 1.6 * size)), 0.34 * size), stem, 0.014)
        dome = rounded(np.array([(-1.25, -0.95), (-0.75, -2.2), (0.75, -2.2), (1.25, -0.95)]) * size + [x, y])
        sprite.canvas.form(dome, cap, line=0.016)
        for spot in np.array([(-0.45, -1.6), (0.2, -1.85), (0.5, -1.35)]) * size + [x, y]:
            sprite.canvas.fill(ellipse(spot[0], spot[1], 0.17 * size, 0.13 * size), stem[3])
    return sprite


def bones(tones: Tones) -> Sprite:
    sprite = stand(0.9, 0.55, 0.24)
    x, y = sprite.x, sprite.y
    for way in (-1, 1):
        horn = spine((x + way * 0.08, y - 0.24), (x + way * 0.42, y - 0.2), (x + way * 0.34, y - 0.48))
        sprite.canvas.form(around(horn, np.linspace(0.05, 0.004, len(horn))), tones, line=0.014, relief=0.05)
    sprite.canvas.form(rounded([(x - 0.2, y - 0.34), (x + 0.2, y - 0.34), (x + 0.08, y + 0.1), (x - 0.08, y + 0.1)]),
                       tones, line=0.016)
    for way in (-1, 1):
        sprite.canvas.fill(ellipse(x + way * 0.07, y - 0.17, 0.035, 0.045), tones[0])
    return sprite


def post(tones: Tones) -> Sprite:
    sprite = stand(0.5, 0.85, 0.18)
    x, y = sprite.x, sprite.y
    sprite.canvas.form(box(x - 0.1, y - 0.66, x + 0.1, y + 0.05, 0.08), tones, relief=0.3)
    sprite.canvas.form(ellipse(x, y - 0.68, 0.125, 0.11), tones)
    return sprite


def road_end(road: Canvas) -> Sprite:
    """A round end that fades into the road, in the road's own colours."""
    canvas = Canvas(1, 0.75, PIXELS_PER_UNIT)
    x, y = canvas.x - 0.5, canvas.y - 0.48
    radius = np.hypot(x, np.minimum(y, 0)) + 0.018 * np.sin(7 * np.arctan2(y, x)) * (y < 0)
    profile = np.median(road.pixels, axis=1)
    canvas.pixels = profile[(np.clip(0.5 - radius, 0, 1) * road.scale).astype(int)]
    canvas.pixels *= ramp(-y, -0.25, -0.03)[..., None]
    return Sprite(canvas, 0.5, 0.48)


def bumper(drum: Tones, cap: Tones, emblem: Tones, rays: int) -> Sprite:
    sprite = stand(1.6, 1.05, 0.68)
    x, y = sprite.x, sprite.y
    sprite.canvas.fill(ellipse(x, y - 0.02, 0.56, 0.42), drum[0], grow=0.026)
    for step in range(8):
        sprite.canvas.form(ellipse(x, y - 0.02 - 0.03 * step, 0.56, 0.42), drum, line=0, relief=0.1)
    sprite.canvas.form(ellipse(x, y - 0.36, 0.7, 0.52), cap, line=0.028, relief=0.11)
    angles = np.arange(2 * rays) * math.pi / rays
    reach = np.where(np.arange(2 * rays) % 2, 0.22, 0.47)
    star = rounded(np.stack([x + reach * np.sin(angles), y - 0.42 - 0.76 * reach * np.cos(angles)], axis=1), 0.16)
    sprite.canvas.fill(star + [0, 0.035], cap[0] + 'a0', grow=0.012)
    sprite.canvas.form(star, emblem, line=0, relief=0.06)
    return sprite


def ball(tones: Tones) -> Sprite:
    sprite = stand(1, 1.2, 0.36)
    x, y = sprite.x, sprite.y - 0.72
    shape = ellipse(x, y, 0.38)
    sprite.canvas.fill(shape, tones[0], grow=0.026)
    sprite.canvas.fill(shape, tones[2])
    sprite.canvas.fill(ellipse(x + 0.02, y + 0.02, 0.34, 0.29), tones[1], blur=0.025, within=shape)
    sprite.canvas.fill(ellipse(x - 0.06, y - 0.13, 0.33, 0.26), tones[2], blur=0.02, within=shape)
    sprite.canvas.fill(ellipse(x - 0.11, y - 0.17, 0.16, 0.12), tones[3], blur=0.012)
    return sprite
