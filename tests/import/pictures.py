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


def noise(random, width, height):
    """Art in which every texel differs from the next, and some are clear or translucent."""
    generator = np.random.default_rng(random.getrandbits(32))
    texels = generator.integers(0, 256, (height, width, 4), dtype=np.uint8)
    texels[..., 3] = generator.choice([0, 128, 255], (height, width), p=[0.2, 0.1, 0.7])
    return Image.fromarray(texels, "RGBA")
