"""Paints the shrine's two hooded figures under its sun, by marching rays through their distance fields."""

from dataclasses import dataclass
from math import cos, pi, sin

import numpy as np
from PIL import Image

from nature_art.textures import Floats, rgb

WIDTH, HEIGHT, FRAMES = 96, 160, 4
TEXELS_PER_METRE = 72
OVERSAMPLING = 2
SUN = np.array([-0.68, 0.58, 0.45])  # x is to the right, and z toward the eye
Place = tuple[float, float, float]


@dataclass(frozen=True)
class Figure:
    """It faces +z, and is then turned."""

    turn: float
    robe: str
    cape: str
    hand: Place  # the left one; the right holds the staff
    gem: str


FIGURES = (Figure(1.0, "4a64a0", "34446e", (0.2, 1.5, 0.52), "ff9ad0"),
           Figure(-0.75, "c8bca0", "9c3830", (0.24, 0.98, 0.16), "a0f0ff"))


def limb(at: Floats, start: Place, end: Place, radii: tuple[float, float]) -> Floats:
    """The distance from a cone with round ends."""
    axis = np.subtract(end, start)
    share = np.clip((at - start) @ axis / (axis @ axis + 1e-9), 0, 1)
    return np.asarray(np.linalg.norm(at - start - share[:, None] * axis, axis=1) - np.interp(share, (0, 1), radii))


def parts(figure: Figure, at: Floats, phase: float) -> list[tuple[str, Floats]]:
    """The colour of each part, and the distances from it."""
    turn = figure.turn
    at = at @ np.array([[cos(turn), 0, sin(turn)], [0, 1, 0], [-sin(turn), 0, cos(turn)]])
    x, y, z = at.T
    around, hanging = np.arctan2(x, z), np.clip(1 - y / 1.45, 0, 1)
    folds = 0.024 * hanging**0.6 * np.sin(9 * around + 2 * np.sin(3 * around + y) + 0.7 * sin(phase))
    body = at * np.array([1, 1, 1.25])
    robe = np.minimum(limb(body, (0, 0.1, 0), (0, 1.05, 0), (0.29, 0.16)),
                      limb(body, (0, 1.1, 0), (0, 1.33, 0), (0.16, 0.19)))
    cape = limb(body, (0, 0.3, -0.2 - 0.025 * sin(phase)), (0, 1.34, -0.04), (0.33, 0.215)) + folds
    hood = np.minimum(limb(at, (0, 1.64, 0), (0, 1.69, 0.01), (0.135, 0.13)),
                      limb(at, (0, 1.68, -0.04), (0, 1.56, -0.2), (0.11, 0.03)))
    hood = np.maximum(hood, -limb(at, (0, 1.62, 0.1), (0, 1.67, 0.1), (0.095, 0.095)))
    mantle = np.maximum(limb(body, (-0.08, 1.33, 0), (0.08, 1.33, 0), (0.205, 0.205)), 1.27 - y)
    grip, hand = (-0.3, 1.2, 0.34), (figure.hand[0], figure.hand[1] + 0.012 * cos(phase), figure.hand[2])
    found = [(figure.robe, np.maximum(robe + folds, 0.02 - y)),
             (figure.cape, np.maximum(np.maximum(cape, z + 0.02), 0.16 - y)),
             (figure.cape, np.minimum(hood, mantle)),
             ("c89c7c", limb(at, (0, 1.62, 0.02), (0, 1.67, 0.02), (0.08, 0.085))),
             ("a8a298", limb(at, (0, 1.58, 0.07), (0, 1.46, 0.14), (0.062, 0.04))),
             ("5c4028", np.maximum(robe - 0.022, np.abs(y - 1.03) - 0.03)),
             ("6c5034", limb(at, (-0.3, 0, 0.34), (-0.3, 1.95, 0.34), (0.018, 0.024))),
             (figure.gem, limb(at, (-0.3, 2, 0.34), (-0.3, 2.1, 0.34), (0.05, 0.012)))]
    for side, end in ((-1, grip), (1, hand)):
        elbow = (0.28 * side, 0.5 * (1.04 + end[1]), 0.25 * end[2])
        cuff = (end[0], end[1] - 0.03, end[2] - 0.1)
        found += [(figure.robe, np.minimum(limb(at, (0.2 * side, 1.36, 0), elbow, (0.065, 0.065)),
                                           limb(at, elbow, cuff, (0.06, 0.075)))),
                  ("c89c7c", limb(at, cuff, end, (0.03, 0.042)))]
    return found


def paint_figure(figure: Figure, phase: float) -> Image.Image:
    def distance(at: Floats) -> Floats:
        return np.asarray(np.min([away for _, away in parts(figure, at, phase)], axis=0))

    rows, columns = np.mgrid[0:HEIGHT * OVERSAMPLING, 0:WIDTH * OVERSAMPLING].reshape(2, -1) / OVERSAMPLING
    at = np.stack([columns - WIDTH / 2, HEIGHT - rows, np.full_like(rows, TEXELS_PER_METRE)], axis=1) / TEXELS_PER_METRE
    for _ in range(50):
        near = at[:, 2] > -0.7
        at[near, 2] -= 0.8 * distance(at[near])
    is_hit = distance(at) < 0.006
    at = at[is_hit]
    normals = np.stack([distance(at + 0.004 * axis) - distance(at - 0.004 * axis) for axis in np.eye(3)], axis=1)
    normals /= np.linalg.norm(normals, axis=1, keepdims=True) + 1e-9
    open_sky = np.clip(distance(at + 0.06 * normals) / 0.06, 0.15, 1)
    clearances = [distance(at + 0.01 * normals + way * SUN) / way for way in (0.05, 0.1, 0.2)]
    sunlit = np.clip(3 * np.min(clearances, axis=0), 0, 1)
    light = np.sqrt(np.maximum(normals @ SUN, 0) * sunlit + (0.24 + 0.1 * normals[:, 1]) * open_sky)
    codes, distances = zip(*parts(figure, at, phase))
    texels = np.zeros((len(is_hit), 4), np.uint8)
    albedo = np.array([rgb(code) for code in codes])[np.argmin(distances, axis=0)]
    texels[is_hit, :3] = np.clip(albedo * light[:, None], 0, 255)
    texels[is_hit, 3] = 255
    return Image.fromarray(texels.reshape(HEIGHT * OVERSAMPLING, -1, 4)).reduce(OVERSAMPLING)


def paint_figures() -> Image.Image:
    """Each has a row of frames, in which the wind moves its robe."""
    sheet = Image.new("RGBA", (FRAMES * WIDTH, len(FIGURES) * HEIGHT))
    for row, figure in enumerate(FIGURES):
        for frame in range(FRAMES):
            sheet.paste(paint_figure(figure, 2 * pi * frame / FRAMES), (frame * WIDTH, row * HEIGHT))
    return sheet
