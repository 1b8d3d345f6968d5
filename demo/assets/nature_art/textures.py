"""Paints the sheet of leaves, and the bark and the stone that tile."""

from collections.abc import Callable, Sequence
from math import cos, pi, sin

import numpy as np
import numpy.typing as npt
from PIL import Image, ImageDraw

Floats = npt.NDArray[np.float64]
Point = tuple[float, float]

CELL = 384
SIDE = 512  # of what tiles
COLUMNS, ROWS = 4, 2
OVERSAMPLING = 3
OAK, BIRCH, FIR, FERN, GRASS, FLOWERS, SAGE, LUPINS = range(COLUMNS * ROWS)


class Cell:
    """A square that runs from 0 to 1, with y up."""

    def __init__(self, seed: int) -> None:
        self.random = np.random.default_rng(seed)
        self.image = Image.new("RGBA", (CELL * OVERSAMPLING,) * 2)
        self.draw = ImageDraw.Draw(self.image)

    def between(self, low: float, high: float) -> float:
        return float(self.random.uniform(low, high))

    def fill(self, points: Sequence[Point], color: Floats) -> None:
        side = CELL * OVERSAMPLING
        ink = tuple(int(channel) for channel in np.clip(color, 0, 255))
        self.draw.polygon([(x * side, (1 - y) * side) for x, y in points], fill=(*ink, 255))

    def leaf(self, at: Point, angle: float, length: float, width: float, color: Floats) -> None:
        """Its two halves catch the light differently."""
        for side, shade in ((1, 1.07), (-1, 0.92)):
            edge = [(t * length, side * width * sin(pi * t**0.8)) for t in np.linspace(0, 1, 7)]
            self.fill([step(step(at, angle, x), angle - pi / 2, y) for x, y in edge], color * shade)

    def stalk(self, at: Point, angle: float, length: float, curl: float, width: float,
              colors: tuple[Floats, Floats]) -> list[tuple[Point, float]]:
        """Tapers to a point. Gives the places along it, each with its angle."""
        steps = 12
        places = []
        for index in range(steps):
            share = index / steps
            after = step(at, angle, length / steps)
            wide, narrow = (width * (1 - 0.85 * (share + more / steps) ** 2) for more in (0, 1))
            tip = step(after, angle, 0.002)
            self.fill([step(at, angle + pi / 2, wide), step(tip, angle + pi / 2, narrow),
                       step(tip, angle - pi / 2, narrow), step(at, angle - pi / 2, wide)], blend(*colors, share))
            at, angle = after, angle + 2 * share * curl / steps
            places.append((at, angle))
        return places


def step(at: Point, angle: float, length: float) -> Point:
    """An angle of 0 is up."""
    return at[0] + length * sin(angle), at[1] + length * cos(angle)


def blend(first: Floats, second: Floats, share: float) -> Floats:
    return first + (second - first) * share


def rgb(code: str) -> Floats:
    return np.array(list(bytes.fromhex(code)), dtype=float)


def paint_spray(cell: Cell, dark: Floats, light: Floats, leaf: float, sprigs: int) -> None:
    """Twigs that end in sprigs of leaves, with gaps between them. Each sprig is lit on its top, over its own shadow."""
    wood = rgb("3a3022")
    for sprig in range(sprigs):
        angle, reach = 2.39996 * sprig, 0.37 * (1 - sprig / sprigs) ** 0.5 * cell.between(0.85, 1.05)
        middle = cell.stalk((0.5, 0.5), angle, reach, cell.between(-0.5, 0.5), 0.0025, (wood, wood))[-1][0]
        tone = cell.between(0.45, 1)
        for index in range(20):
            depth = index / 20
            way = cell.between(0, 2 * pi)
            at = step(middle, way, cell.between(0.2, 1) * 0.062 * (1 - 0.5 * depth))
            color = blend(dark, light, tone * depth + cell.between(-0.1, 0.2))
            cell.leaf(at, way + cell.between(-0.9, 0.9), leaf * cell.between(0.7, 1.1), 0.29 * leaf, color)


def paint_fir(cell: Cell) -> None:
    """The shoots are dark by the branch, and pale at their tips."""
    dark, light = rgb("1f3a24"), rgb("7fa257")

    def needles(places: list[tuple[Point, float]], tones: tuple[float, float]) -> None:
        for index, (at, heading) in enumerate(places):
            tone = tones[0] + (tones[1] - tones[0]) * (index / len(places)) ** 1.5
            for side in (-1, 1, -0.4, 0.4):
                color = blend(dark, light, tone + cell.between(-0.12, 0.12))
                cell.leaf(at, heading + side * cell.between(0.6, 1), cell.between(0.022, 0.034), 0.0042, color)

    spine = cell.stalk((0.5, 0.02), 0, 0.93, 0, 0.007, (rgb("33281c"), dark))
    for index in range(19):
        share = index / 19
        reach = 0.56 * min(1, 0.45 + 2.4 * share) * (1.05 - share) * cell.between(0.8, 1.15) + 0.04
        side = 1 if index % 2 else -1
        twig = cell.stalk((0.5, 0.06 + 0.8 * share), side * cell.between(0.9, 1.15), reach, -0.35 * side, 0.004,
                          (dark, dark))
        tone = cell.between(0.65, 1)
        for along, (at, heading) in enumerate(twig[2:10:2] if reach > 0.15 else []):
            shoot = cell.stalk(at, heading + (0.75 if along % 2 else -0.75), 0.22 * reach, 0, 0.002, (dark, dark))
            needles(shoot[::2], (0.05 + 0.12 * along, tone * (0.55 + 0.14 * along)))
        needles(twig, (0.1, tone))
    needles(spine[6:], (0.3, 1))


def paint_fern(cell: Cell) -> None:
    dark, light = rgb("436c30"), rgb("88b24c")
    cell.stalk((0.5, 0.01), 0, 0.95, 0, 0.006, (rgb("4a4a26"), light))
    for index in range(32):
        share = index / 32
        side = 1 if index % 2 else -1
        reach = 0.5 * min(1, 0.6 + 2 * share) * (1.03 - share)
        color = blend(dark, light, 0.3 + 0.5 * share + cell.between(-0.15, 0.15))
        pinna = cell.stalk((0.5, 0.14 + 0.8 * share), 1.3 * side, reach, -0.35 * side, 0.005, (color, color))
        for along, (at, heading) in enumerate(pinna):
            for turn in (-1.1, 1.1):
                cell.leaf(at, heading + turn, 0.026 * (1.1 - along / 13), 0.011 * (1.3 - share), color)


def paint_blades(cell: Cell, count: int, tallest: float,
                 colors: Sequence[str] = ("547530", "7f9f45", "b3b968")) -> None:
    """They fan out from three roots, so that the card's lower edge does not show as a line. The colours are those of
    the roots, of most tips, and of the palest."""
    for index in range(count):
        fan = cell.between(-1, 1)
        x = 0.5 + 0.19 * (index % 3 - 1) + 0.02 * fan
        length = tallest * cell.between(0.35, 1) * (1 - 4.5 * (x - 0.5) ** 2)
        tip = blend(rgb(colors[1]), rgb(colors[2]), cell.between(0, 1) ** 3)
        shade = 0.66 + 0.42 * index / count + cell.between(-0.1, 0.1)
        cell.stalk((x, 0.01), 0.4 * (x - 0.5) + 0.26 * fan, length, cell.between(-0.6, 0.6),
                   cell.between(0.005, 0.009), (rgb(colors[0]) * shade, tip * shade))


def paint_flowers(cell: Cell) -> None:
    paint_blades(cell, 16, 0.6)
    for index in range(11):
        stem = cell.stalk((0.2 + 0.06 * index, 0.01), cell.between(-0.1, 0.1), cell.between(0.5, 0.9),
                          cell.between(-0.25, 0.25), 0.005, (rgb("547530"), rgb("7f9f45")))
        head = stem[-1][0]
        petals = rgb("f4d23c") if index % 3 == 0 else rgb("f6f4ea")
        for petal in range(10):
            angle = petal * pi / 5
            cell.leaf(head, angle, 0.036 + 0.014 * abs(sin(angle)), 0.011, petals)
        cell.fill([step(head, k * pi / 4, 0.013) for k in range(8)], rgb("dc9c20"))


def paint_lupins(cell: Cell) -> None:
    paint_blades(cell, 22, 0.55)
    for index in range(6):
        stem = cell.stalk((0.22 + 0.11 * index, 0.01), cell.between(-0.08, 0.08), cell.between(0.6, 0.92),
                          cell.between(-0.2, 0.2), 0.006, (rgb("547530"), rgb("7f9f45")))
        for along, (at, heading) in enumerate(stem[6:]):
            for _ in range(7):
                color = blend(rgb("5c509c"), rgb("aa98d0"), along / 9 + cell.between(0, 0.4))
                cell.leaf(step(at, heading, cell.between(-0.04, 0.02)), heading + cell.between(-1.9, 1.9),
                          0.048 - 0.005 * along, 0.012, color)


def paint_sage(cell: Cell) -> None:
    wood = rgb("5c5040"), rgb("8c8064")
    for index in range(17):
        angle = 0.075 * (index - 8) + cell.between(-0.08, 0.08)
        stem = cell.stalk((0.5, 0.01), angle, cell.between(0.5, 0.8) * (1 - 0.3 * abs(angle)), 0.1 * angle, 0.004, wood)
        for at, heading in stem[3::2]:
            for place, way in cell.stalk(at, heading + cell.between(-0.8, 0.8), 0.1, 0, 0.003, wood)[2::2]:
                color = blend(rgb("76805a"), rgb("b0b488"), cell.between(0, 1))
                cell.leaf(place, way + cell.between(-1, 1), 0.034, 0.008, color)


PAINTERS: dict[int, Callable[[Cell], None]] = {
    OAK: lambda cell: paint_spray(cell, rgb("2c4822"), rgb("94b458"), 0.046, 40),
    BIRCH: lambda cell: paint_spray(cell, rgb("42622a"), rgb("acc464"), 0.036, 44),
    FIR: paint_fir,
    FERN: paint_fern,
    GRASS: lambda cell: paint_blades(cell, 48, 0.97, ("848050", "d4c88c", "f8e8b8")),  # straw, which a mesh may tint
    FLOWERS: paint_flowers,
    SAGE: paint_sage,
    LUPINS: paint_lupins,
}


def paint_leaves() -> Image.Image:
    sheet = Image.new("RGBA", (COLUMNS * CELL, ROWS * CELL))
    for number, paint in PAINTERS.items():
        cell = Cell(number)
        paint(cell)
        sheet.paste(cell.image.reduce(OVERSAMPLING), (number % COLUMNS * CELL, number // COLUMNS * CELL))
    # Few colours and four steps of alpha keep the file small.
    texels = np.array(sheet)
    alpha = (texels[..., 3].astype(int) + 42) // 85
    palette = sheet.convert("RGB").quantize(84, Image.Quantize.MAXCOVERAGE, kmeans=2)
    colors = np.array(palette.getpalette()[:3 * 84]).reshape(-1, 3)
    packed = Image.fromarray(np.where(alpha > 0, 3 * np.array(palette) + alpha, 0).astype(np.uint8), "P")
    entries = [0, 0, 0, 0] + [int(value) for color in colors for level in (85, 170, 255) for value in (*color, level)]
    packed.putpalette(entries, "RGBA")
    return packed


def tiling_noise(random: np.random.Generator, width: float, height: float) -> Floats:
    """Noise with a deviation of 1, and features of about this size in pixels."""
    waves = np.fft.fftfreq(SIDE, 1.0)
    spectrum = np.exp(-((waves[None, :] * width) ** 2) - (waves[:, None] * height) ** 2)
    noise = np.fft.ifft2(np.fft.fft2(random.standard_normal((SIDE, SIDE))) * spectrum).real
    return np.asarray((noise - noise.mean()) / noise.std())


def to_image(values: Floats, dark: str, light: str) -> Image.Image:
    shares = np.clip(values, 0, 1)[..., None]
    return Image.fromarray((rgb(dark) + (rgb(light) - rgb(dark)) * shares).astype(np.uint8))


def paint_bark() -> Image.Image:
    random = np.random.default_rng(1)
    ridges = np.minimum(np.abs(tiling_noise(random, 30, 200) + 0.25 * tiling_noise(random, 9, 18)), 1) ** 0.6
    relief = ridges - np.roll(ridges, 3, axis=1)
    return to_image(0.12 + 0.55 * ridges + 0.4 * relief + 0.08 * tiling_noise(random, 4, 7)
                    + 0.07 * tiling_noise(random, 140, 180), "26221c", "8f8672")


def paint_birch_bark() -> Image.Image:
    random = np.random.default_rng(2)
    scars = np.clip(tiling_noise(random, 420, 26) + 0.5 * tiling_noise(random, 40, 8) - 1.1, 0, 0.4) * 2.2
    pores = np.clip(tiling_noise(random, 130, 5) - 1.2, 0, 0.5)
    return to_image(0.88 - scars - pores + 0.04 * tiling_noise(random, 100, 60), "2c2824", "e2ded0").reduce(2)


def paint_stone() -> Image.Image:
    """Flaking granite, lit from above, with stains and lichen."""
    random = np.random.default_rng(3)
    height = sum(size * tiling_noise(random, size, 1.2 * size) for size in (4, 9, 20, 45, 100)) / 100
    flakes = np.floor(1.6 * height + 0.4 * tiling_noise(random, 130, 200))
    cracks = np.clip(1 - 22 * np.abs(tiling_noise(random, 200, 420) + 0.15 * height), 0, 1)
    relief = 0.6 * (np.roll(height, -2, axis=0) - height) + 0.1 * (np.roll(flakes, -3, axis=0) - flakes)
    colors = np.array(to_image(0.6 + 0.045 * height + relief - 0.3 * cracks + 0.05 * tiling_noise(random, 3, 3)
                               + 0.04 * tiling_noise(random, 40, 400), "46453f", "cfcabd"), dtype=float)
    for code in ("cfd2bc", "b0a468", "60684a"):
        spots = sum(weight * tiling_noise(random, size, size) for weight, size in ((0.7, 200), (0.7, 34), (0.4, 7)))
        colors += (rgb(code) - colors) * np.clip(2 * spots - 2.3, 0, 0.6)[..., None]
    return Image.fromarray(colors.astype(np.uint8))


def paint_slabs() -> Image.Image:
    """Four tiles of 64 pixels, cut from the stone. The last is broken."""
    side = 64
    random = np.random.default_rng(4)
    y, x = np.abs(np.mgrid[0:side, 0:4 * side] % side - (side - 1) / 2)
    inside = side / 2 - 2.5 - (x**8 + y**8) ** (1 / 8) + 0.6 * tiling_noise(random, 22, 22)[:side, :4 * side]
    inside[:, -side:] = np.minimum(inside[:, -side:], 9 * np.abs(tiling_noise(random, 120, 120)[:side, :side]) - 1)
    tones = np.repeat(np.array([[1.1, 1.07, 0.97], [0.98, 0.97, 0.9], [1.16, 1.1, 0.96], [0.94, 0.96, 0.82]]), side, 0)
    colors = np.array(paint_stone().reduce(2))[:side] * tones * np.clip(0.55 + 0.16 * inside, 0.3, 1)[..., None]
    texels = np.dstack([colors, 255 * np.clip(0.5 * inside + 1, 0, 1)])
    return Image.fromarray(np.clip(texels, 0, 255).astype(np.uint8)).quantize(96)
