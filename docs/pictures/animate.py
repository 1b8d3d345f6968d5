"""Joins a few seconds of several stops of the tour into the README's animation. Usage: animate.py VIEWER OUT.webp"""
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

# Each stop, with the time at which its clip starts.
CLIPS = {"tactics": 1.0, "beams": 0.0, "shapes": 2.5, "terrain": 20.0}
RATE = 15
FRAMES = 36
SIZE = (1280, 720)
REDUCTION = 2


def film(viewer: str, stop: str, start: float) -> list[Image.Image]:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([viewer, f"--tour={stop}", f"--time={start}", f"--frames={FRAMES}", f"--fps={RATE}",
                        "--size={}x{}".format(*SIZE), f"--screenshot={folder}/frame.png"], check=True)
        return [Image.open(path).convert("RGB").reduce(REDUCTION) for path in sorted(Path(folder).iterdir())]


if __name__ == "__main__":
    first, *rest = (frame for stop, start in CLIPS.items() for frame in film(sys.argv[1], stop, start))
    first.save(sys.argv[2], save_all=True, append_images=rest, duration=1000 // RATE, quality=70, method=4)
