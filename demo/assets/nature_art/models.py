"""Builds trees, small plants, cacti and rocks. A unit is a metre, and each stands on its origin with y up.

Leaves are cards whose normals follow the crown, and whose colours darken toward its inside.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations
from math import cos, pi, sin

import numpy as np

from glb import Part
from nature_art import textures
from nature_art.textures import Floats

UP = np.array([0.0, 1.0, 0.0])
WHITE = np.ones(3)
GOLDEN_ANGLE = 2.39996


def unit(vector: Floats) -> Floats:
    return vector / float(np.linalg.norm(vector))


def level(angle: float) -> Floats:
    return np.array([cos(angle), 0.0, sin(angle)])


@dataclass
class Surface:
    image: str = ""
    is_leaves: bool = False
    vertices: list[Floats] = field(default_factory=list)
    indices: list[int] = field(default_factory=list)

    def add(self, position: Floats, normal: Floats, uv: Sequence[float], color: Floats) -> None:
        self.vertices.append(np.concatenate([position, unit(normal), uv, np.clip(color, 0, 1)]))

    def join_grid(self, rows: int, columns: int) -> None:
        """Makes triangles of the vertices that were added last."""
        first = len(self.vertices) - rows * columns
        for row in range(rows - 1):
            for at in range(first + row * columns, first + (row + 1) * columns - 1):
                self.indices += [at, at + 1, at + columns, at + 1, at + columns + 1, at + columns]

    def to_part(self) -> Part:
        rows = np.array(self.vertices)
        return Part(rows[:, :3], rows[:, 3:6], self.indices, uvs=rows[:, 6:8] if self.image else None,
                    colors=rows[:, 8:], image=self.image, is_cutout=self.is_leaves)


def leaves() -> Surface:
    return Surface("leaves.png", is_leaves=True)


def in_cell(cell: int, across: float, up: float) -> tuple[float, float]:
    """Keeps clear of the next cell."""
    return ((cell % textures.COLUMNS + 0.01 + 0.98 * across) / textures.COLUMNS,
            (cell // textures.COLUMNS + 0.985 - 0.97 * up) / textures.ROWS)


def add_tube(surface: Surface, path: Sequence[Floats], radii: Sequence[float], sides: int, colors: Sequence[Floats],
             ribs: float = 0) -> None:
    across = np.array([0.8, 0.0, 0.6])
    length = 0.0
    for index, (middle, radius, color) in enumerate(zip(path, radii, colors)):
        before = path[max(index - 1, 0)]
        along = unit(path[min(index + 1, len(path) - 1)] - before)
        across = unit(across - along * np.dot(across, along))
        length += float(np.linalg.norm(middle - before))
        for side in range(sides + 1):
            outward = across * cos(2 * pi * side / sides) + np.cross(along, across) * sin(2 * pi * side / sides)
            groove = ribs * (side % 2)
            tip = 4 * ribs * (radius < 0.3 * radii[0])
            surface.add(middle + outward * radius * (1 - groove), outward + along * tip,
                        (2 * side / sides, length / 1.6), color * (1 - 2.2 * groove))
    surface.join_grid(len(path), sides + 1)


def add_trunk(bark: Surface, top: Floats, radius: float, detailed: bool, bend: float) -> None:
    """It flares at the ground, and goes on below it."""
    shares = [-0.05, 0.004, 0.035, 0.12, 0.3, 0.5, 0.75, 1] if detailed else [-0.05, 0.035, 0.3, 0.6, 1]
    path = [top * share + bend * np.array([sin(7 * share), 0, 1 - cos(5 * share)]) for share in shares]
    radii = [radius * (1.04 - share + 0.65 * np.exp(-max(share, 0) * 40)) for share in shares]
    add_tube(bark, path, radii, 9 if detailed else 5, [WHITE * min(1.1 - 0.7 * share, 1) for share in shares])


@dataclass(frozen=True)
class Crown:
    cell: int
    middle: float  # its height
    radii: tuple[float, float]  # across and up
    lobes: int
    lobe_radius: float
    cards: int  # of each lobe
    card_size: float


def add_crown(surface: Surface, crown: Crown, seed: int, detailed: bool) -> list[Floats]:
    """The simpler one has some of the same cards, grown to cover as much. Gives the middles of the lobes."""
    random = np.random.default_rng(seed)
    middle = UP * crown.middle
    radii = np.array([crown.radii[0], crown.radii[1], crown.radii[0]])
    lobes = []
    for lobe in range(crown.lobes):
        rise = 1 - 1.65 * lobe / (crown.lobes - 1)
        way = level(GOLDEN_ANGLE * lobe) * (1 - rise**2) ** 0.5 + UP * rise
        center = middle + way * (radii - 0.8 * crown.lobe_radius) * random.uniform(0.78, 1.1)
        tone = np.array([random.uniform(0.86, 1), random.uniform(0.92, 1), random.uniform(0.85, 1)])
        lobes.append(center)
        for card in range(crown.cards):
            outward = unit(random.standard_normal(3) + 0.5 * way + 0.25 * UP)
            at = center + outward * crown.lobe_radius * random.uniform(0.5, 0.9) * np.array([1, 0.75, 1])
            facing = unit(outward + 0.5 * random.standard_normal(3))
            right = unit(np.cross(facing, random.standard_normal(3)))
            half = 0.5 * crown.card_size * random.uniform(0.85, 1.15) * (1 if detailed else 1.3)
            shade = random.uniform(0.82, 1.1)
            if not detailed and card % 2:
                continue
            for across, up in ((0, 0), (1, 0), (0, 1), (1, 1)):
                corner = at + half * ((2 * across - 1) * right + (2 * up - 1) * np.cross(facing, right))
                in_crown, in_lobe = (corner - middle) / radii, unit(corner - center)
                light = 0.58 + 0.34 * min(float(np.linalg.norm(in_crown)), 1.1) + 0.08 * in_crown[1] + 0.14 * in_lobe[1]
                surface.add(corner, in_crown + 0.8 * in_lobe + 0.6 * UP, in_cell(crown.cell, across, up),
                            tone * light * shade)
            surface.join_grid(2, 2)
    return lobes


def broadleaf(crown: Crown, bark_image: str, radius: float, seed: int, detailed: bool) -> list[Surface]:
    bark, foliage = Surface(bark_image), leaves()
    lobes = add_crown(foliage, crown, seed, detailed)
    add_trunk(bark, lobes[0], radius, detailed, 0.4 * radius)
    for lobe in lobes[1:] if detailed else lobes[-4:]:
        start = UP * (0.16 * lobes[0][1] + 0.62 * (lobe[1] - 0.35 * float(np.hypot(lobe[0], lobe[2]))))
        shares = np.linspace(0, 1, 4 if detailed else 2)
        path = [start + (lobe - start) * np.array([share, share**1.35, share]) for share in shares]
        thickness = 0.46 * radius * (1 - start[1] / lobes[0][1])
        add_tube(bark, path, [thickness * (1 - 0.75 * share) for share in shares], 5 if detailed else 3,
                 [WHITE * (0.8 - 0.25 * share) for share in shares])
    return [bark, foliage]


def oak(detailed: bool) -> list[Surface]:
    return broadleaf(Crown(textures.OAK, 8.2, (5.8, 5.0), 17, 1.9, 16, 2.6), "bark.jpg", 0.42, 4, detailed)


def birch(detailed: bool) -> list[Surface]:
    return broadleaf(Crown(textures.BIRCH, 9.0, (3.0, 5.4), 13, 1.4, 12, 2.1), "birch.jpg", 0.17, 9, detailed)


def bush(detailed: bool) -> list[Surface]:
    foliage = leaves()
    add_crown(foliage, Crown(textures.OAK, 0.6, (1.2, 0.85), 6, 0.55, 10, 0.95), 2, detailed)
    return [foliage]


def add_frond(surface: Surface, cell: int, spine: Sequence[Floats], width: float, droop: float,
              lights: Sequence[float], roll: float = 0) -> None:
    """A strip along a line, whose edges hang down by `droop` of its width. It is turned about the line by `roll`."""
    outward = unit((spine[-1] - spine[0]) * np.array([1, 0, 1]))
    side = np.cross(UP, outward) * cos(roll) + UP * sin(roll)
    columns = (0, 0.5, 1) if droop else (0, 1)
    for index, (at, light) in enumerate(zip(spine, lights)):
        for across in columns:
            edge = abs(2 * across - 1)
            surface.add(at + width * (side * (across - 0.5) - UP * droop * edge),
                        outward + 0.75 * UP + side * (across - 0.5), in_cell(cell, across, index / (len(spine) - 1)),
                        WHITE * light * (1 - 0.3 * droop * edge))
    surface.join_grid(len(spine), len(columns))


def conifer(height: float, bare: float, spread: float, seed: int, detailed: bool) -> list[Surface]:
    """`bare` is the height of the trunk under the lowest branch."""
    random = np.random.default_rng(seed)
    bark, foliage = Surface("bark.jpg"), leaves()
    add_trunk(bark, UP * (height - 0.6), 0.016 * height, detailed, 0)
    fronds = 150
    for index in range(fronds):
        share = (index / (fronds - 1)) ** 0.92
        reach = (spread * (1 - share) ** 0.85 * min(1, 0.7 + 3 * share) + 0.45) * random.uniform(0.66, 1.15)
        outward = level(GOLDEN_ANGLE * index + random.uniform(-0.3, 0.3))
        slope = -0.58 + 0.55 * share + 1.6 * share**14 + random.uniform(-0.12, 0.12)
        tone = random.uniform(0.78, 1.1) * (0.88 + 0.12 * share)
        roll = random.uniform(-0.7, 0.7)
        if not detailed and index % 3 == 1:
            continue
        steps = (0, 0.55, 1) if detailed else (0, 1)
        root = UP * (bare + (height - 0.9 - bare) * share)
        spine = [root + reach * (outward * step + UP * (slope * step + 0.25 * step * (step - 0.85))) for step in steps]
        add_frond(foliage, textures.FIR, spine, (0.62 * reach + 0.3) * (1 if detailed else 1.25), 0.42,
                  [tone * (0.55 + 0.6 * step) for step in steps], roll)
    return [bark, foliage]


def fern() -> list[Surface]:
    random = np.random.default_rng(3)
    foliage = leaves()
    for index in range(11):
        outward, rise = level(GOLDEN_ANGLE * index), 0.8 + 0.07 * index
        steps = np.linspace(0, 1, 4)
        reach = random.uniform(0.75, 1) * (1.1 - 0.04 * index)
        spine = [outward * reach * step + UP * rise * step * (1.3 - 0.95 * step) for step in steps]
        add_frond(foliage, textures.FERN, spine, 0.5, 0, [0.6 + 0.4 * step for step in steps])
    return [foliage]


def tuft(cell: int, cards: int, radius: float, size: tuple[float, float], tint: Floats = WHITE) -> list[Surface]:
    """Its cards lean, so that they also show from above, and are lit nearly as the ground is."""
    random = np.random.default_rng(cell)
    foliage = leaves()
    for index in range(cards):
        outward = level(GOLDEN_ANGLE * index)
        foot = outward * radius * ((index + 0.5) / cards) ** 0.5 - 0.02 * UP
        facing = level(GOLDEN_ANGLE * index + random.uniform(-0.9, 0.9))
        rise = unit(UP + facing * random.uniform(0.15, 0.5)) * size[1] * random.uniform(0.7, 1.1)
        shade = random.uniform(0.9, 1.06)
        for across, up in ((0, 0), (1, 0), (0, 1), (1, 1)):
            foliage.add(foot + np.cross(UP, facing) * size[0] * (across - 0.5) + rise * up, UP + 0.35 * facing * up,
                        in_cell(cell, across, up), tint * shade * (0.86 + 0.14 * up))
        foliage.join_grid(2, 2)
    return [foliage]


def cactus(detailed: bool) -> list[Surface]:
    skin = Surface()
    green, sides = np.array([0.62, 0.71, 0.5]), 24 if detailed else 6

    def add_limb(path: list[Floats], radius: float) -> None:
        path = path + [path[-1] + UP * radius * rise for rise in (0.6, 0.95, 1.05)]
        radii = [radius * 0.88] + [radius] * (len(path) - 4) + [0.78 * radius, 0.35 * radius, 0.01]
        colors = [green * (0.75 + 0.06 * at[1]) * (1 if detailed else 0.82) for at in path]
        add_tube(skin, path, radii, sides, colors, 0.16 * detailed)

    add_limb([UP * height for height in (-0.4, 1, 3, 4.8)], 0.3)
    for angle, start, length in ((0.3, 1.8, 1.4), (3.2, 2.4, 1.1), (1.9, 2.9, 0.5)):
        elbow = [UP * (start + 0.65 * (1 - cos(turn))) + level(angle) * (0.15 + 0.7 * sin(turn))
                 for turn in np.linspace(0, pi / 2, 5 if detailed else 3)]
        add_limb(elbow + [elbow[-1] + UP * length], 0.2)
    return [skin]


def rock(size: tuple[float, float, float], seed: int, top: float = 1, foot: Floats = WHITE) -> list[Surface]:
    """What lies behind many planes, with its lowest part in the ground. It is broken off at `top` of its height, and
    takes the colour `foot` toward the ground."""
    random = np.random.default_rng(seed)
    planes = np.array([unit(random.standard_normal(3)) for _ in range(64)])
    # The first few cut deep, and the rest only chip the edges.
    depths = np.concatenate([random.uniform(0.62, 0.8, 12), random.uniform(0.8, 0.95, len(planes) - 12)])
    planes[-1], depths[-1] = unit(np.array([0.07, 1, 0.03])), top
    triples = np.array(list(combinations(range(len(planes)), 3)))
    crossings = np.linalg.solve(planes[triples], depths[triples][..., None])[..., 0]
    is_corner = (crossings @ planes.T <= depths + 1e-9).all(axis=1)
    stone = Surface("stone.jpg")
    for number, plane in enumerate(planes):
        corners = crossings[is_corner & (triples == number).any(axis=1)]
        if len(corners) < 3:
            continue
        normal = unit(plane / np.array(size))
        right = unit(np.cross(UP, normal))
        up = np.cross(normal, right)
        places = corners * np.array(size)
        around = np.argsort(np.arctan2((places - places.mean(axis=0)) @ up, (places - places.mean(axis=0)) @ right))
        first = len(stone.vertices)
        for corner, place in zip(corners[around], places[around]):
            stone.add(place + UP * 0.25 * min(size), normal + 0.5 * unit(corner / np.array(size)),
                      (0.33 * float(place @ right), -0.33 * float(place @ up)),
                      foot + (WHITE - foot) * min(max(2 * corner[1] / top + 0.3, 0), 1))
        for index in range(first + 2, len(stone.vertices)):
            stone.indices += [first, index - 1, index]
    return [stone]
