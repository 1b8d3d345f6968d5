"""The maps of LDtk, RPG Maker and Tiled 1.12 under ../shared/data look like their reference pictures.

usage: reference_maps.py VIEWER [FOLDER_TO_KEEP]
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

from pictures import in_common_frame, wrong_pixels

SKIPPED = 77
DATA = Path(__file__).resolve().parents[3] / "shared/data"
TOLERANCE = 6  # the references blend in 8 bits

MARKUP = "Tiled also draws the outlines of objects"
# For each picture that differs: the share of its pixels that may, and why.
EXCEPTIONS = {
    "libgdx7651-class-defaults.tmx": (0.2, MARKUP),
    "level1.tmj": (0.0045, MARKUP),
    "level2.tmj": (0.0031, MARKUP),
    "tiled1118-removed-tile-in-use.tmx": (0.07, "each has a marker of its own"),
}
MARKED = {"tiled1118-removed-tile-in-use.tmx", "tiled1393-frame-of-removed-tile.tmx"}
REFUSED = {"tiled3447-map-as-tile-image.tmx": "a map cannot serve as an image"}


def tiled_cases():
    for reference in sorted(DATA.glob("tiled-1.12/*/expected/*.png")):
        path = next(reference.parents[1].rglob(reference.stem))
        yield path, reference, ["--mark-missing"] * (path.name in MARKED)


def rpgmaker_cases():
    for reference in sorted(DATA.glob("rpgmaker/*/expected/*.png")):
        path = next(reference.parents[1].rglob(reference.stem + ".json"))
        yield path, reference, ["--size", "816x624"] * (path.parent.name != "data")


def ldtk_cases(folder):
    samples = DATA / "ldtk/deepnight-ldtk"
    levels = [(samples / f"{each.parent.name}.ldtk", each.stem, each) for each in sorted(samples.glob("expected/*/*"))]
    levels += [(samples / "own-export/levelBgs.ldtk", each.stem.split("__")[0], each)
               for each in sorted(samples.glob("own-export/levelBgs/png/*Collisions.png"))]
    flame = DATA / "ldtk/flame_ldtk"
    levels.append((flame / "world-simplified.ldtk", "Level_0", flame / "world-simplified/simplified/Level_0/Tiles.png"))
    for project, level, reference in levels:
        scene = folder / f"{project.stem}.{level}.json"
        scene.write_text(json.dumps({"items": [{"type": "tilemap", "file": str(project), "level": level}]}))
        yield scene, reference, []


def compare(viewer, folder, path, reference, flags):
    """Gives what is wrong, or None."""
    target = folder / f"{path.name}.png"
    run = subprocess.run([viewer, path, "--screenshot", target, *flags], capture_output=True, text=True)
    if path.name in REFUSED:
        return None if run.returncode == 1 and REFUSED[path.name] in run.stderr else "it is not refused as listed"
    if run.returncode != 0:
        return f"exit status {run.returncode}: {run.stderr.strip()}"
    ours, expected = (Image.open(each).convert("RGBA") for each in (target, reference))
    area = expected.width * expected.height
    if path.suffix in (".tmx", ".tmj"):
        ours, expected = in_common_frame(ours, expected)
    if ours.size != expected.size or 4 * ours.width * ours.height < 3 * area:
        return f"the picture is {Image.open(target).size}, and the reference {Image.open(reference).size}"
    share = wrong_pixels(ours, expected, TOLERANCE) / area
    return f"{share:.3%} of the pixels differ" if share > EXCEPTIONS.get(path.name, (0, ""))[0] else None


def main(viewer, kept=None):
    if not DATA.is_dir():
        print("skipped: there is no ../shared/data beside the checkout")
        return SKIPPED
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(kept or scratch)
        faults = {path.name: compare(viewer, folder, path, reference, flags)
                  for path, reference, flags in [*tiled_cases(), *rpgmaker_cases(), *ldtk_cases(folder)]}
    for name, fault in faults.items():
        if fault:
            print(f"{name}: {fault}")
    print(f"{list(faults.values()).count(None)} of {len(faults)} maps look as expected")
    return 1 if any(faults.values()) or not faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
