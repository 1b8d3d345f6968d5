"""Plays the tactics game as it ships, fused, through its window. Its state shows in its title and its saved game."""

import json
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

from love_game import GAME, Desktop, Game, corner, is_tinted

# Where five points of movement take the knight from E9, if a road costs 1 and grass 1.5. These are the cells from A5 to
# I12, and "?" is one that a unit or a tree covers.
FIRST_RANGE = """
    ??..xx...
    ??.xxx...
    ?.xxxxxx.
    .xxxxxx?x
    ?xxx?xx?.
    xxxxxxx..
    ?.x?xx...
    ??.?x....
""".split()


def art(name, x, y, size):
    with Image.open(GAME / "art" / name) as picture:
        return np.asarray(picture.convert("RGBA").crop((x, y, x + size, y + size))).astype(int)


def frames_of(name, row):
    frames = [art(name, 24 * frame, 24 * row, 24) for frame in (0, 1)]
    return frames + [frame[:, ::-1] for frame in frames]


KNIGHT, MAGE, GOBLIN = frames_of("units.png", 0), frames_of("units.png", 1), frames_of("foes.png", 0)
CHEST, OPEN_CHEST, OAK = art("props.png", 0, 32, 16), art("props.png", 32, 32, 16), art("props.png", 0, 0, 32)


def under_fog(picture, density):
    fogged = picture.copy()
    fogged[..., :3] = (1 - density) * picture[..., :3] + density * np.array([10, 15, 33])
    return fogged


def share_shown(pixels, picture, cell, left=0, top=0):
    """How many of a picture's opaque texels are on the screen, this many texels from a cell's corner."""
    x, y = corner(cell)
    texels = pixels[y + 3 * top + 1::3, x + 3 * left + 1::3][:len(picture), :len(picture)]
    return (np.abs(texels - picture[..., :3]).max(axis=2) <= 6)[picture[..., 3] == 255].mean()


def unit_shown(pixels, frames, cell):
    return max(share_shown(pixels, frame, cell, -4, -9) for frame in frames)


def cell_pixels(pixels, cell):
    x, y = corner(cell)
    return pixels[y:y + 48, x:x + 48]


def has_beam(pixels, cell):
    """Nothing else is both this red and this blue."""
    red, green, blue = cell_pixels(pixels, cell).T
    return ((red > 170) & (blue > 190) & (green < red - 30)).sum() > 20


class Tactics(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.save = self.folder / "tsuzura-tactics/battle.json"
        subprocess.run([GAME / "run", "--fuse", self.folder / "my games/tactics"], check=True)
        self.desktop = Desktop()
        self.addCleanup(self.desktop.close)

    def start(self):
        self.game = Game(self.desktop, self.folder, "my games/tactics/tactics")
        self.addCleanup(self.game.kill)
        self.game.wait_for_status("Turn 1: Knight")

    def see(self, what, condition):
        self.game.move(600, 700)  # off the map, so that no route is drawn
        return self.game.see(what, condition)

    def saved(self):
        """Saves, and gives each unit's cell, health, attack and dashes."""
        def read():
            try:
                return json.loads(self.save.read_text())
            except (OSError, ValueError):
                return None
        self.save.unlink(missing_ok=True)
        self.game.key("s")
        layers = self.game.wait_for(read, "the saved game")["items"][0]["layers"]
        units = [unit["properties"] for layer in layers for unit in layer.get("objects", [])]
        return {unit["Name"]: tuple(unit[key] for key in ("Cell", "HP", "Attack", "Dashes"))
                for unit in units if unit["HP"] > 0}

    def check_the_first_picture(self):
        self.see("the knight", lambda pixels: unit_shown(pixels, KNIGHT, "E9") > 0.9)
        pixels = self.see("the beam", lambda pixels: has_beam(pixels, "C9") and not has_beam(pixels, "C10"))
        for row, line in enumerate(FIRST_RANGE, 5):
            for letter, mark in zip("ABCDEFGHI", line):
                self.assertIn(mark, "x?" if is_tinted(pixels, f"{letter}{row}") else ".?", f"{letter}{row}")
        self.assertGreater(share_shown(pixels, CHEST, "F4"), 0.95)
        self.assertLess(cell_pixels(pixels, "N8").max(), 60, "the fog darkens the road")
        self.assertLessEqual(np.abs(cell_pixels(pixels, "M8") - cell_pixels(pixels, "N8")).max(), 12, "a hidden foe")

    def play_to_the_gate(self):
        play = self.game.play
        self.game.click_on("N8")  # out of range
        self.game.key("l")  # there is no saved game yet
        play("F4", "Turn 1: Mage")
        play("F9", "Turn 2: Knight")
        play("H8", "Turn 2: Mage")
        self.see("the open chest", lambda pixels: share_shown(pixels, OPEN_CHEST, "F4") > 0.95)
        self.see("the foe in sight", lambda pixels: unit_shown(pixels, GOBLIN, "M8") > 0.9)
        self.see("the knight's head over the oak, and no more of him",
                 lambda pixels: 0.15 < unit_shown(pixels, KNIGHT, "H8") < 0.6
                 and share_shown(pixels, OAK, "H9", -8, -15) > 0.9)
        play("H10", "Turn 3: Knight")
        self.see("the mage in front of the oak", lambda pixels: unit_shown(pixels, MAGE, "H10") > 0.9)
        for cell, status in (("M8", "3: Mage"), ("J8", "4: Knight"), ("P7", "4: Mage"), ("P7", "5: Knight"),
                             ("Q8", "5: Mage")):
            play(cell, f"Turn {status}")

    def test_a_battle_is_saved_resumed_won_and_lost(self):
        self.assertEqual(len(list((self.folder / "my games/tactics").iterdir())), 2)
        self.start()
        self.check_the_first_picture()
        self.play_to_the_gate()
        at_the_gate = {"Knight": ("P8", 12, 6, 2), "Mage": ("O8", 9, 3, 1), "Guard": ("Q8", 1, 2, 0),
                       "Lich": ("Q6", 12, 3, 0)}
        self.assertEqual(self.saved(), at_the_gate)
        self.game.key("Escape")
        self.assertEqual(self.game.exit_status(), 0)

        self.start()
        self.game.key("l")
        self.game.wait_for_status("Turn 5: Mage")
        pixels = self.see("the resumed battle", lambda pixels: unit_shown(pixels, GOBLIN, "Q8") > 0.7)
        self.assertGreater(share_shown(pixels, under_fog(OPEN_CHEST, 0.45), "F4"), 0.95, "open, and explored")
        self.assertEqual(self.saved(), at_the_gate)

        self.game.play("R7", "Turn 6: Knight")
        self.game.play("R7", "Turn 6: Mage")  # the dash, through the guard
        self.assertEqual(self.saved(), {"Knight": ("R8", 10, 6, 1), "Mage": ("R7", 6, 3, 1), "Lich": ("Q6", 12, 3, 0)})
        for status in ("Turn 7: Knight", "Turn 7: Mage", "Victory"):
            self.game.play("Q6", status)

        self.game.key("l")
        for status in ("Turn 6: Mage", "Turn 7: Knight", "Turn 7: Mage"):
            self.game.wait_for_status(status)
            self.game.key("space")
        self.game.wait_for_status("Defeat")

        self.save.write_text(self.save.read_text()[:500])
        self.game.key("l", "n")
        self.game.wait_for_status("Turn 1: Knight")


if __name__ == "__main__":
    unittest.main()
