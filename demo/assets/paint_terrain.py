"""Paints terrain/sandstone.png: banded rock that tiles both ways."""

from pathlib import Path

import numpy as np
import numpy.typing as npt
from PIL import Image

SIDE = 128
BANDS = np.array([[118, 58, 40], [168, 92, 56], [196, 128, 80], [226, 184, 134]])


def tiling_noise(random: np.random.Generator, width: float, height: float) -> npt.NDArray[np.float64]:
    """Noise with a deviation of 1, and features of about this size in pixels."""
    waves = np.fft.fftfreq(SIDE, 1.0)
    spectrum = np.exp(-((waves[None, :] * width) ** 2) - (waves[:, None] * height) ** 2)
    noise = np.fft.ifft2(np.fft.fft2(random.standard_normal((SIDE, SIDE))) * spectrum).real
    return np.asarray((noise - noise.mean()) / noise.std())


def main() -> None:
    random = np.random.default_rng(5)
    strata = tiling_noise(random, 400, 14) + 0.55 * tiling_noise(random, 120, 3) + 0.2 * tiling_noise(random, 5, 6)
    stops = np.linspace(-2.2, 2.2, len(BANDS))
    colors = np.stack([np.interp(strata, stops, channel) for channel in BANDS.T], axis=-1)
    picture = Image.fromarray(colors.astype(np.uint8)).quantize(24)
    picture.save(Path(__file__).parent / "terrain" / "sandstone.png", optimize=True)


if __name__ == "__main__":
    main()
