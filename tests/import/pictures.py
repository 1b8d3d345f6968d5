"""What the picture tests of map files share."""

import subprocess
from pathlib import Path

import numpy as np
from PIL import Image


def screenshot(viewer, path, *arguments):
    target = Path(path).with_suffix(".ours.png")
    subprocess.run([viewer, path, "--screenshot", target, *arguments], check=True)
    return Image.open(target).convert("RGBA")


def wrong_pixels(ours, expected, tolerance):
    assert ours.size == expected.size, f"the picture is {ours.size}, not {expected.size}"
    first, second = (np.asarray(picture.convert("RGBa"), dtype=np.int16) for picture in (ours, expected))
    return int((np.abs(first - second).max(axis=2) > tolerance).sum())


def in_common_frame(first, second):
    """Since 1.9, Tiled frames an export otherwise. Gives what two pictures share, where they fit each other best."""
    if first.size == second.size:
        return first, second
    shape = (first.height + second.height, first.width + second.width)
    spectra = [np.fft.rfft2(np.asarray(picture.convert("RGBa"), dtype=np.float32), shape, axes=(0, 1))
               for picture in (first, second)]
    product = (spectra[0] * spectra[1].conj()).sum(axis=2)
    y, x = np.unravel_index(np.fft.irfft2(product / (np.abs(product) + 1), shape).argmax(), shape)
    x, y = (int(shift if shift < side else shift - whole)
            for shift, side, whole in ((x, first.width, shape[1]), (y, first.height, shape[0])))
    left, top = max(x, 0), max(y, 0)
    right, bottom = min(first.width, x + second.width), min(first.height, y + second.height)
    return first.crop((left, top, right, bottom)), second.crop((left - x, top - y, right - x, bottom - y))


def noise(random, width, height):
    """Art in which every texel differs from the next, and some are clear or translucent."""
    generator = np.random.default_rng(random.getrandbits(32))
    texels = generator.integers(0, 256, (height, width, 4), dtype=np.uint8)
    texels[..., 3] = generator.choice([0, 128, 255], (height, width), p=[0.2, 0.1, 0.7])
    return Image.fromarray(texels, "RGBA")
