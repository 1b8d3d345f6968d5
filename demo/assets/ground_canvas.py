"""A square of ground that tiles: a colour and a height for each texel, and tools to paint both."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import numpy.typing as npt
from PIL import Image

Array = npt.NDArray[np.float64]

SIDE = 1024  # twice what is saved, for smooth edges


def rgb(code: str) -> Array:
    return np.array(list(bytes.fromhex(code))) / 255


def ease(value: Array, start: float, end: float) -> Array:
    t = np.clip((value - start) / (end - start), 0, 1)
    return np.asarray(t * t * (3 - 2 * t))


def ramp(value: Array, codes: Sequence[str], reach: float = 2) -> Array:
    """The colours, spread over the values from -reach to reach."""
    stops = np.linspace(-reach, reach, len(codes))
    return np.stack([np.interp(value, stops, channel) for channel in np.array([rgb(c) for c in codes]).T], axis=-1)


def halve(values: Array) -> Array:
    return np.asarray((values[::2, ::2] + values[1::2, ::2] + values[::2, 1::2] + values[1::2, 1::2]) / 4)


class Ground:
    """Lengths and heights are in metres."""

    def __init__(self, seed: int, size: float):
        self.random = np.random.default_rng(seed)
        self.size = size
        self.texel = size / SIDE
        self.color: Array = np.zeros((SIDE, SIDE, 3))
        self.height: Array = np.zeros((SIDE, SIDE))
        steps = np.arange(SIDE) * self.texel
        self.x, self.y = np.meshgrid(steps, steps)
        self.across = np.fft.rfftfreq(SIDE, self.texel)[None, :]
        self.down = np.fft.fftfreq(SIDE, self.texel)[:, None]

    def blur(self, values: Array, radius: float) -> Array:
        kept = np.exp(-2 * (np.pi * radius) ** 2 * (self.across ** 2 + self.down ** 2))
        return np.asarray(np.fft.irfft2(np.fft.rfft2(values) * kept))

    def noise(self, longest: float, shortest: float, falloff: float = 1, stretch: float = 1) -> Array:
        """Fractal noise with a deviation of 1, between two wavelengths. It is `stretch` times as long along x."""
        frequency = np.hypot(self.across * stretch, self.down) + 1e-9
        band = np.exp(-(frequency * shortest) ** 2) * (1 - np.exp(-(frequency * longest) ** 4))
        white = np.fft.rfft2(self.random.standard_normal((SIDE, SIDE)))
        values = np.fft.irfft2(white * band * frequency ** -falloff)
        return np.asarray(values / values.std())

    def facets(self, columns: int, rows: int, warp: float) -> tuple[Array, Array, Array]:
        """Cuts the square into ragged cells. Gives each texel's distance from a border, in cells, its cell's random
        number, and its height on the cell's tilted plane."""
        cell = self.size / max(columns, rows)
        u = (self.x + warp * self.noise(3 * cell, cell / 12, 2.1)) * columns / self.size
        v = (self.y + warp * self.noise(3 * cell, cell / 12, 2.1)) * rows / self.size
        points = self.random.random((2, rows, columns))
        planes = self.random.standard_normal((3, rows, columns))
        nearest, second = np.full_like(u, 9), np.full_like(u, 9)
        number, plane = np.zeros_like(u), np.zeros_like(u)
        for step in range(9):
            column, row = np.floor(u).astype(int) + step % 3 - 1, np.floor(v).astype(int) + step // 3 - 1
            at = (row % rows, column % columns)
            du, dv = u - column - points[0][at], v - row - points[1][at]
            distance = np.hypot(du, dv)
            number = np.where(distance < nearest, planes[0][at], number)
            plane = np.where(distance < nearest, planes[1][at] * du + planes[2][at] * dv, plane)
            second = np.minimum(second, np.maximum(distance, nearest))
            nearest = np.minimum(nearest, distance)
        return second - nearest, number, plane

    def place(self, density: Array | None = None) -> tuple[float, float]:
        """A random point, kept with the chance that `density` gives there."""
        while True:
            x, y = self.random.random(2) * self.size
            if density is None or self.random.random() < self.at(density, (x, y)):
                return x, y

    def at(self, values: Array, point: tuple[float, float]) -> float:
        return float(values[int(point[1] / self.texel) % SIDE, int(point[0] / self.texel) % SIDE])

    def pick(self, codes: Sequence[str], spread: float = 0.1) -> Array:
        return np.asarray(rgb(codes[self.random.integers(len(codes))]) * (1 + spread * self.random.standard_normal()))

    def patch(self, point: tuple[float, float], angle: float,
              radius: float) -> tuple[tuple[npt.NDArray[np.int64], ...], Array, Array]:
        """The texels around a point, and their places along and across a direction."""
        steps = np.arange(-int(radius / self.texel) - 1, int(radius / self.texel) + 2)
        columns, rows = steps + int(point[0] / self.texel), steps + int(point[1] / self.texel)
        x, y = columns[None, :] * self.texel - point[0], rows[:, None] * self.texel - point[1]
        return (np.ix_(rows % SIDE, columns % SIDE), x * np.cos(angle) + y * np.sin(angle),
                y * np.cos(angle) - x * np.sin(angle))

    def lay(self, where: tuple[npt.NDArray[np.int64], ...], inside: npt.NDArray[np.bool_], height: Array,
            color: Array) -> None:
        """Paints what is higher than the ground so far."""
        shows = inside & (height > self.height[where])
        self.height[where] = np.where(shows, height, self.height[where])
        self.color[where] = np.where(shows[..., None], color, self.color[where])

    def leaf(self, root: tuple[float, float], angle: float, size: tuple[float, float], heights: tuple[float, float],
             color: Array, bend: float = 0, shade: float = 0) -> None:
        """A blade, a needle or a leaf of a length and a width, with the heights of its root and its tip. The root is
        darker by `shade`."""
        length, width = size
        middle = (root[0] + np.cos(angle) * length / 2, root[1] + np.sin(angle) * length / 2)
        where, along, across = self.patch(middle, angle, length / 2 + width / 4)
        t = along / length + 0.5
        across = across - bend * length * (t - 0.5) ** 2
        half_width = width * 1.3 * np.sqrt(np.clip(t, 0, 1)) * np.clip(1 - t, 0, 1) ** 0.8
        roll = self.random.uniform(-0.5, 0.5)
        height = heights[0] + (heights[1] - heights[0]) * t + roll * across + 0.3 * np.abs(across)
        tone = 1 - shade * (1 - t) + 0.18 * roll * np.sign(across)
        self.lay(where, np.abs(across) < half_width, height, color * tone[..., None])

    def stone(self, point: tuple[float, float], radius: float, color: Array, speckle: Array) -> None:
        """A worn stone with a few flat sides, half sunk in the ground."""
        where, along, across = self.patch(point, self.random.uniform(0, 7), 1.4 * radius)
        across = across * self.random.uniform(1, 1.6)
        sides = np.arange(6) * np.pi / 3 + self.random.uniform(-0.4, 0.4, 6)
        reach = sum(np.maximum(along * np.cos(a) + across * np.sin(a), 0) ** 8 for a in sides) ** 0.125 / radius
        dome = np.sqrt(np.maximum(1 - reach ** 3, 0))
        height = self.at(self.height, point) + radius * (0.5 * dome - 0.12) + self.random.uniform(-0.2, 0.2) * along
        self.lay(where, reach < 1, height, color * (0.82 + 0.2 * dome + 0.06 * speckle[where])[..., None])

    def cover(self, color: Array, share: Array) -> None:
        self.color += (color - self.color) * share[..., None]

    def shade_hollows(self, radius: float, depth: float, strength: float) -> None:
        """Ambient occlusion: darkens what lies about `depth` below its surroundings."""
        self.color *= (1 + strength * np.tanh((self.height - self.blur(self.height, radius)) / depth - 0.3))[..., None]

    def save(self, folder: Path, name: str, steepest: float = 1.2) -> None:
        """Writes the colours, the normals with green up, and the heights. Slopes are eased toward `steepest`."""
        slopes = np.stack([np.roll(self.height, 1, 1) - np.roll(self.height, -1, 1),
                           np.roll(self.height, -1, 0) - np.roll(self.height, 1, 0)], axis=-1) / (2 * self.texel)
        slopes = halve(slopes / np.sqrt(1 + (slopes ** 2).sum(-1, keepdims=True) / steepest ** 2))
        normals = np.dstack([slopes - slopes.mean((0, 1)), np.ones(slopes.shape[:2])])
        normals /= np.linalg.norm(normals, axis=-1, keepdims=True)
        heights = halve(self.height)
        heights = 0.5 + 0.5 * np.tanh(0.42 * (heights - heights.mean()) / heights.std())
        for suffix, values, quality in (("", halve(self.color), 85), ("-normal", 0.502 + 0.5 * normals, 80),
                                        ("-height", heights, 70)):
            picture = Image.fromarray((255 * np.clip(values, 0, 1) + 0.5).astype(np.uint8))
            picture.save(folder / f"{name}{suffix}.jpg", quality=quality, subsampling=0, optimize=True)
