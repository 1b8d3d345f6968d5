"""A small vector painter. Coordinates are world units, with y down."""
from __future__ import annotations

import math
from typing import Any, Optional, Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

Array = Any  # of numpy; Debian's numpy is too old to say more
Random = np.random.Generator

SUPERSAMPLING = 3


def rgba(color: str) -> Array:
    """Reads "#rrggbb" or "#rrggbbaa"."""
    return np.array(list(bytes.fromhex((color[1:] + 'ff')[:8])), dtype=np.float32) / 255


def ramp(values: Array, low: float, high: float) -> Array:
    share = np.clip((values - low) / (high - low), 0, 1)
    return share * share * (3 - 2 * share)


def ellipse(x: float, y: float, width: float, height: Optional[float] = None) -> Array:
    """The width and the height are radii."""
    angles = np.linspace(0, math.tau, 72, endpoint=False)
    return np.stack([x + width * np.cos(angles), y + (height or width) * np.sin(angles)], axis=1)


def scalloped(x: float, y: float, width: float, height: float, lobes: int, depth: float, phase: float = 0) -> Array:
    angles = np.linspace(0, math.tau, 24 * lobes, endpoint=False)
    reach = 1 - depth + depth * np.abs(np.sin(angles * lobes / 2 + phase + 0.5 * np.sin(2 * angles + phase)))
    return np.stack([x + width * reach * np.cos(angles), y + height * reach * np.sin(angles)], axis=1)


def rounded(corners: Any, share: float = 0.25, rounds: int = 3) -> Array:
    """Chaikin's corner cutting."""
    points = np.array(corners, dtype=float)
    for _ in range(rounds):
        after = np.roll(points, -1, axis=0)
        points = np.stack([points + (after - points) * share, after + (points - after) * share], axis=1).reshape(-1, 2)
        share = 0.25
    return points


def spine(start: Array, bend: Array, end: Array, count: int = 24) -> Array:
    t = np.linspace(0, 1, count)[:, None]
    return (1 - t) ** 2 * np.array(start) + 2 * t * (1 - t) * np.array(bend) + t * t * np.array(end)


def around(line: Array, widths: Array) -> Array:
    """The outline of a stroke whose half width varies along it."""
    along = np.gradient(line, axis=0)
    across = along[:, ::-1] * [1, -1] / np.linalg.norm(along, axis=1, keepdims=True) * widths[:, None]
    return np.concatenate([line + across, (line - across)[::-1]])


def leaf(x: float, y: float, degrees: float, length: float, width: float, curl: float = 0) -> Array:
    """Pointed at both ends. At 0 degrees it grows upward."""
    way = np.array([math.sin(math.radians(degrees)), -math.cos(math.radians(degrees))]) * length
    root = np.array([x, y])
    line = spine(root, root + way / 2 + way[::-1] * [1, -1] * curl, root + way)
    return around(line, width * np.sin(np.linspace(0, 1, len(line)) ** 0.75 * math.pi))


def limb(line: Array, radius: float) -> Array:
    """A stroke with round ends."""
    distances = np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(line, axis=0), axis=1))])
    spots = distances[-1] * (1 - np.cos(np.linspace(0, math.pi, 64))) / 2
    even = np.stack([np.interp(spots, distances, line[:, axis]) for axis in range(2)], axis=1)
    inset = np.minimum(np.minimum(spots, distances[-1] - spots), radius)
    return around(even, np.sqrt(radius ** 2 - (radius - inset) ** 2))


def box(left: float, top: float, right: float, bottom: float, share: float = 0.12) -> Array:
    return rounded([(left, top), (right, top), (right, bottom), (left, bottom)], share)


class Canvas:
    """Premultiplied pixels. A canvas that wraps gives art that repeats without a seam."""

    def __init__(self, width: float, height: float, pixels_per_unit: float, wrap: str = '') -> None:
        self.size = (round(width * pixels_per_unit), round(height * pixels_per_unit))
        self.width, self.height = (side / pixels_per_unit for side in self.size)
        self.scale = pixels_per_unit * SUPERSAMPLING
        self.pixels = np.zeros((self.size[1] * SUPERSAMPLING, self.size[0] * SUPERSAMPLING, 4), dtype=np.float32)
        self.y, self.x = (np.indices(self.pixels.shape[:2], dtype=np.float32) + 0.5) / self.scale
        self.shifts = [(x * self.width, y * self.height)
                       for x in ((-1, 0, 1) if 'x' in wrap else (0,)) for y in ((-1, 0, 1) if 'y' in wrap else (0,))]

    def wash(self, color: str, cover: Array = 1.0, window: Any = np.s_[:, :]) -> None:
        """Lays a colour on, as thickly as `cover` says for each pixel."""
        tint = rgba(color)
        alpha = (np.ones(self.pixels[window].shape[:2], dtype=np.float32) * cover * tint[3])[..., None]
        self.pixels[window] = np.append(tint[:3], 1) * alpha + self.pixels[window] * (1 - alpha)

    def fill(self, shape: Array, color: str, *, grow: float = 0, blur: float = 0, within: Array = None) -> None:
        margin = grow + 3 * blur
        for shift in self.shifts:
            low = np.maximum(np.floor((shape.min(axis=0) + shift - margin) * self.scale) - 1, 0).astype(int)
            high = np.minimum(np.ceil((shape.max(axis=0) + shift + margin) * self.scale) + 1,
                              self.pixels.shape[1::-1]).astype(int)
            if (high > low).all():
                cover = self._mask((shape + shift) * self.scale - low, high - low, grow, blur)
                if within is not None:
                    cover = cover * self._mask((within + shift) * self.scale - low, high - low, 0, 0)
                self.wash(color, cover, np.s_[low[1]:high[1], low[0]:high[0]])

    def _mask(self, points: Array, size: Array, grow: float, blur: float) -> Array:
        mask = Image.new('L', (int(size[0]), int(size[1])))
        pen = ImageDraw.Draw(mask)
        corners = [(float(x), float(y)) for x, y in points]
        pen.polygon(corners, fill=255)
        radius = grow * self.scale
        if radius:
            pen.line(corners + corners[:1], fill=255, width=round(2 * radius))
            for x, y in corners:
                pen.ellipse((x - radius, y - radius, x + radius, y + radius), fill=255)
        return np.asarray(mask.filter(ImageFilter.GaussianBlur(blur * self.scale)) if blur else mask) / 255

    def form(self, shape: Array, tones: Sequence[str], line: float = 0.022, relief: float = 0.16) -> None:
        """A solid, lit from the upper left. `tones` are its outline, shade, body and light."""
        size = np.ptp(shape, axis=0)
        light = -np.array([0.6, 0.9]) * size.min() * relief
        middle = shape.min(axis=0) + size / 2
        if line:
            self.fill(shape, tones[0], grow=line)
        self.fill(shape, tones[1])
        self.fill(shape + light, tones[2], within=shape)
        self.fill((shape - middle) * 0.62 + middle + light * 1.25, tones[3], within=shape)

    def noise(self, random: Random, size: float, stretch: float = 1) -> Array:
        """Smooth noise that wraps, with features about `size` high and a standard deviation of 1."""
        rows, columns = self.pixels.shape[:2]
        across = np.fft.rfftfreq(columns, 1 / self.scale)[None, :] * size * stretch
        down = np.fft.fftfreq(rows, 1 / self.scale)[:, None] * size
        spectrum = np.fft.rfft2(random.normal(size=(rows, columns))) * np.exp(-4 * (across ** 2 + down ** 2))
        values = np.fft.irfft2(spectrum, (rows, columns))
        return ((values - values.mean()) / values.std()).astype(np.float32)

    def finish(self) -> Image.Image:
        width, height = self.size
        small = self.pixels.reshape(height, SUPERSAMPLING, width, SUPERSAMPLING, 4).mean(axis=(1, 3))
        small[..., :3] /= np.maximum(small[..., 3:], 1e-6)
        return Image.fromarray(np.round(np.clip(small, 0, 1) * 255).astype(np.uint8))
