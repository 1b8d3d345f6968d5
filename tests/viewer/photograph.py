"""Make the manual's picture of the window, which --screenshot cannot, since it leaves the panels out.

usage: TSUZURA_VIEW=VIEWER photograph.py OUT.png
"""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image

from desktop import Desktop, Window, wait_for

ABOVE_THE_STATISTICS = np.s_[:-50]  # They differ from run to run.


def settled(window):
    before = window.pixels()
    time.sleep(3)
    return np.array_equal(before[ABOVE_THE_STATISTICS], window.pixels()[ABOVE_THE_STATISTICS])


def main(output):
    desktop = Desktop()
    try:
        with tempfile.TemporaryDirectory() as folder:
            window = Window(desktop, Path(folder))
            try:
                window.key("space", "Home", *["shift+Right"] * 3, "Down", "9")
                window.move(660, 430)
                wait_for(lambda: settled(window), "a still picture")
                picture = Image.fromarray(window.pixels()[ABOVE_THE_STATISTICS].astype(np.uint8))
            finally:
                window.kill()
    finally:
        desktop.close()
    picture.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(output, optimize=True)


if __name__ == "__main__":
    main(sys.argv[1])
