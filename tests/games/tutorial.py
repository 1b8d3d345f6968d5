"""Follows docs/tutorial.md as a reader would: runs its commands, adds the files that it names, and tries each main.lua.

Any other listing must be an excerpt of a file that has been added. --pictures FOLDER remakes the page's pictures.
"""

import argparse
import re
import shutil
import subprocess
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
from PIL import Image

from love_game import BUILD, GAME, ROOT, Desktop, Game
from tactics import GOBLIN, KNIGHT, OAK, has_beam, is_tinted, share_shown, unit_shown

PAGE = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
LINK_OR_LISTING = r"\]\(\.\./demo/games/tactics/(?P<file>[^)]+)\)|^```(?P<language>\w+)\n(?P<code>.*?)^```"
STAGE = np.s_[:672]


def try_the_map(game):
    return game.see("an oak", lambda pixels: share_shown(pixels, OAK, "H9", -8, -15) > 0.95)[STAGE]


def try_the_range(game):
    game.see("the range", lambda pixels: is_tinted(pixels, "C10") and not is_tinted(pixels, "L8"))
    game.click_on("H8")
    return game.see("the new range", lambda pixels: is_tinted(pixels, "L8") and not is_tinted(pixels, "C10"))[STAGE]


def try_the_dash(game):
    pixels = game.see("the knight", lambda pixels: unit_shown(pixels, KNIGHT, "E9") > 0.9)
    assert unit_shown(pixels, GOBLIN, "M8") < 0.3
    game.click_on("L7")
    game.see("the knight, after his dash", lambda pixels: unit_shown(pixels, KNIGHT, "L7") > 0.9)
    game.point_at("F5")
    return game.see("the beam, and a foe out of the fog",
                    lambda pixels: has_beam(pixels, "H7") and unit_shown(pixels, GOBLIN, "P7") > 0.9)[STAGE]


def set_up_a_dash(game):
    for cell, status in (("I8", "1: Mage"), ("C10", "2: Knight"), ("M7", "2: Mage"), ("E10", "3: Knight")):
        game.play(cell, f"Turn {status}")
    game.point_at("E10")
    return game.see("the beam", lambda pixels: has_beam(pixels, "G7"))


TRIALS = {"map": try_the_map, "range": try_the_range, "dash": try_the_dash}


def without_indentation(text):
    return "\n" + "".join(line.strip() + "\n" for line in text.splitlines())


def is_excerpt(code, path):
    """A line of three dots stands for lines that are left out."""
    parts = without_indentation(code).split("\n...\n")
    return re.search("\n(.*\n)*".join(map(re.escape, parts)), without_indentation(path.read_text()))


def follow(folder, desktop, pictures):
    @contextmanager
    def started(*command):
        game = Game(desktop, folder, *command)
        try:
            yield game
        finally:
            game.kill()

    def keep(name, pixels):
        if pictures:
            Image.fromarray(pixels.astype(np.uint8)).save(pictures / f"tutorial-{name}.png", optimize=True)

    (folder / "build").symlink_to(BUILD.resolve())
    (folder / "demo").symlink_to(ROOT / "demo")
    added, tried = [], []
    for found in re.finditer(LINK_OR_LISTING, PAGE[PAGE.index("\n## "):], re.MULTILINE | re.DOTALL):
        if found["file"]:
            added.append(Path(shutil.copy(GAME / found["file"], folder / "mygame")))
        elif found["language"] == "sh":
            subprocess.run(["bash", "-ec", found["code"]], cwd=folder, check=True)
        elif whole := re.match(r"-- main\.lua: the (\w+)", found["code"]):
            (folder / "mygame/main.lua").write_text(found["code"])
            with started("love", "mygame") as game:
                keep(whole[1], TRIALS[whole[1]](game))
            tried.append(whole[1])
        else:
            sources = [path for path in added if path.suffix == "." + found["language"]]
            assert any(is_excerpt(found["code"], path) for path in sources), f"not in the game:\n{found['code']}"
    assert tried == list(TRIALS)

    shutil.rmtree(folder / "mygame")
    with started("shipped/mygame") as game:
        game.wait_for_status("Turn 1: Knight")
        game.see("the whole game", lambda pixels: unit_shown(pixels, KNIGHT, "E9") > 0.9 and has_beam(pixels, "C9"))
        if pictures:
            keep("battle", set_up_a_dash(game))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pictures", type=Path, metavar="FOLDER")
    with tempfile.TemporaryDirectory() as temporary, closing(Desktop()) as own_desktop:
        follow(Path(temporary), own_desktop, parser.parse_args().pictures)
