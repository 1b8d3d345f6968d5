"""Make the manual's pictures of the window, which --screenshot cannot, since it leaves the panels out.

usage: TSUZURA_VIEW=VIEWER photograph.py WORKBENCH.png TILE_DIALOG.png
"""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image

from desktop import Desktop, Window, wait_for

ABOVE_THE_STATISTICS = np.s_[:-50]  # They differ from run to run.
THE_DIALOG = np.s_[62:658, 192:1088]


def settled(window):
    before = window.pixels()
    time.sleep(3)
    return np.array_equal(before[ABOVE_THE_STATISTICS], window.pixels()[ABOVE_THE_STATISTICS])


def save(window, output, part):
    wait_for(lambda: settled(window), "a still picture")
    picture = Image.fromarray(window.pixels()[part].astype(np.uint8))
    picture.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(output, optimize=True)


def main(workbench, tile_dialog):
    desktop = Desktop()
    try:
        with tempfile.TemporaryDirectory() as folder:
            window = Window(desktop, Path(folder))
            try:
                window.key("space", "Home", *["shift+Right"] * 3, "Down", "9")
                window.move(660, 430)
                save(window, workbench, ABOVE_THE_STATISTICS)
                window.drop(Path(__file__).resolve().parents[2] / "demo/assets/tactics/ground.png")
                wait_for(lambda: "make tiles" in window.title(), "the dialog")
                window.key("3")
                save(window, tile_dialog, THE_DIALOG)
            finally:
                window.kill()
    finally:
        desktop.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
