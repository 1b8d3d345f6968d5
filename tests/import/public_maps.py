"""The public Tiled maps under ../shared/data/tiled load, and look as Tiled's tmxrasterizer draws them.

usage: public_maps.py VIEWER load|compare
"""

import csv
import json
import os
import shutil
import subprocess
import sys
import tempfile
import xml.etree.ElementTree as xml
from pathlib import Path

from PIL import Image

from pictures import screenshot, wrong_pixels

SKIPPED = 77
MAPS = Path(__file__).resolve().parents[3] / "shared/data/tiled"
TOLERANCE = 6  # Tiled blends in 8 bits
MOST_PIXELS = 7_000_000  # larger pictures would take most of the time, and show nothing new

TEMPLATE = "Tiled 1.8 cannot read a TMX template, and draws an outline in place of its tile"
SUB_RECTANGLE = "Tiled 1.8 draws a tile's whole image, and not its sub-rectangle"
BETWEEN_PIXELS = "a tile lies between pixels or is turned or scaled, where each renderer picks other texels"
# For each map whose picture differs: the share of all pixels that may, or None if Tiled's is no reference; and why.
EXCEPTIONS = {
    "arcade/arcade/resources/assets/tiled_maps/test_objects.json": (0.0002, BETWEEN_PIXELS),
    "bevy_ecs_tiled/assets/maps/isometric/finite_diamond.tmx": (0.002, BETWEEN_PIXELS),
    "excalibur-tiled/example/formats/example-isometric.tmx": (0.004, BETWEEN_PIXELS),
    "excalibur-tiled/example/orthogonal-infinite/orthogonal-infinite.tmj": (0.0005, TEMPLATE),
    "excalibur-tiled/example/orthogonal-infinite/orthogonal-infinite.tmx": (0.0005, TEMPLATE),
    "excalibur-tiled/test/unit/tiled/parser-spec/orthogonal-complex.tmj": (0.0002, BETWEEN_PIXELS),
    "excalibur-tiled/test/unit/tiled/parser-spec/orthogonal-complex.tmx": (0.0002, BETWEEN_PIXELS),
    "excalibur-tiled/test/unit/tiled/tiled-resource-spec/newversion.tmx": (0.025, TEMPLATE),
    "excalibur-tiled/test/unit/tiled/tiled-resource-spec/orthogonal.tmx": (0.025, TEMPLATE),
    "libtmx/examples/data/objecttemplates.tmx": (0.008, TEMPLATE),
    "rs-tiled/assets/tiled_object_template.tmx": (None, TEMPLATE),
    "tiled-upstream/examples/forest/forest.tmx": (None, SUB_RECTANGLE),
}


def allowed_share(entry):
    return EXCEPTIONS.get(entry["path"], (0, ""))[0]


def read_index():
    with open(MAPS / "index.tsv", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def stated_size(path):
    """The columns and rows that a finite map states, or None for an infinite one."""
    root = xml.parse(path).getroot().attrib if path.suffix == ".tmx" else json.loads(path.read_bytes())
    return None if root.get("infinite") in ("1", True) else [int(root["width"]), int(root["height"])]


def load(viewer, entry):
    """Gives what is wrong, or None."""
    path = MAPS / entry["path"]
    run = subprocess.run([viewer, path, "--inspect"], capture_output=True, text=True)
    if run.returncode != 0:
        return run.stderr.strip()
    size = json.loads(run.stdout)["items"][0]["size"]
    return None if stated_size(path) in (None, size) else f"it is {size}, and not {stated_size(path)}"


def shows_a_tile(keys, folder):
    return "gid" in keys or "template" in keys and b"gid" in (folder / keys["template"]).read_bytes()


def hide_markup(path):
    """Tiled draws an outline for each object that is no tile, and a game does not. Gives a copy that hides them."""
    if path.suffix == ".tmx":
        tree = xml.parse(path)
        for each in tree.iter("object"):
            if not shows_a_tile(each.attrib, path.parent):
                each.set("visible", "0")
        text = xml.tostring(tree.getroot(), encoding="unicode")
    else:
        def hide(keys):
            if isinstance(keys.get("objects"), list):
                keys["objects"] = [each for each in keys["objects"] if shows_a_tile(each, path.parent)]
            return keys
        text = json.dumps(json.loads(path.read_bytes(), object_hook=hide))
    copy = path.with_stem(path.stem + ".plain")
    copy.write_text(text, encoding="utf-8")
    return copy


def compare(viewer, folder, entry):
    path = folder / entry["path"]
    reference = path.with_suffix(".tiled.png")
    subprocess.run(["tmxrasterizer", "--no-smoothing", hide_markup(path), reference], check=True, capture_output=True,
                   env={**os.environ, "QT_QPA_PLATFORM": "offscreen"})
    ours, expected = screenshot(viewer, path), Image.open(reference).convert("RGBA")
    if ours.size != expected.size:
        return f"the picture is {ours.size}, and Tiled's {expected.size}"
    share = wrong_pixels(ours, expected, TOLERANCE) / (ours.width * ours.height)
    return f"{share:.3%} of the pixels differ" if share > allowed_share(entry) else None


def is_comparable(entry):
    width, _, height = entry["picture_size"].partition("x")
    return entry["renders"] != "no" and allowed_share(entry) is not None and int(width) * int(height) <= MOST_PIXELS


def report(verb, faults):
    for path, fault in faults.items():
        if fault:
            print(f"{path}: {fault}")
    print(f"{list(faults.values()).count(None)} of {len(faults)} maps {verb} as expected")
    return 1 if any(faults.values()) or not faults else 0


def main(viewer, job):
    if not MAPS.is_dir():
        print("skipped: there is no ../shared/data beside the checkout")
        return SKIPPED
    if job == "load":
        return report("load", {entry["path"]: load(viewer, entry) for entry in read_index()})
    if not shutil.which("tmxrasterizer"):
        print("skipped: Tiled is not installed")
        return SKIPPED
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for path in filter(Path.is_file, MAPS.rglob("*")):  # links, since pictures are written beside the maps
            link = folder / path.relative_to(MAPS)
            link.parent.mkdir(parents=True, exist_ok=True)
            link.symlink_to(path)
        return report("compare", {entry["path"]: compare(viewer, folder, entry)
                                  for entry in filter(is_comparable, read_index())})


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
