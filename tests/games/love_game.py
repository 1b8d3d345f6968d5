"""A LÖVE game's window on a private X server, which is played with the mouse and the keyboard."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
from Xlib import X

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("TSZ_BUILD", ROOT / "build"))
GAME = ROOT / "demo/games/tactics"
CELL = 48  # pixels

sys.path.append(str(ROOT / "tests/viewer"))
from desktop import Desktop, Window, wait_for  # noqa: E402, F401


def corner(cell):
    """The top left pixel of a cell such as "C7"."""
    return CELL * (ord(cell[0]) - ord("A")), CELL * (int(cell[1:]) - 1)


def is_tinted(pixels, cell):
    """Whether a cell of grass, road or paving is under the pale blue of the movement range."""
    x, y = corner(cell)
    return np.median(pixels[y:y + CELL, x:x + CELL, 2]) > 120


class Game(Window):
    def __init__(self, desktop, folder, *command):
        """`folder` is the working directory, and takes the game's log and its saves."""
        self.desktop = desktop
        self.atom = desktop.x.intern_atom
        self.log = folder / "game.log"
        environment = desktop.environment | {"XDG_DATA_HOME": str(folder), "LD_LIBRARY_PATH": ""}
        with open(self.log, "w") as log:
            self.process = subprocess.Popen(["stdbuf", "-oL", *command], cwd=folder, env=environment, stdout=log,
                                            stderr=log)
        try:
            self.window = self.wait_for(self.find, "the window")
            self.window.set_input_focus(X.RevertToParent, X.CurrentTime)
            desktop.x.sync()
        except BaseException:
            self.kill()
            raise

    def find(self):
        """SDL makes and drops hidden windows before the real one."""
        search = ["xdotool", "search", "--onlyvisible", "--pid", str(self.process.pid)]
        found = subprocess.run(search, env=self.desktop.environment, capture_output=True).stdout.split()
        return found and self.desktop.x.create_resource_object("window", int(found[0]))

    def wait_for(self, condition, what):
        """LÖVE goes on running after an error, which it prints."""
        def check():
            assert self.process.poll() is None and "Error" not in self.log.read_text(), self.log.read_text()
            return condition()
        return wait_for(check, what)

    def point_at(self, cell):
        self.move(*(side + CELL // 2 for side in corner(cell)))

    def see(self, what, condition):
        """Waits for a picture that meets a condition, and gives it."""
        return self.wait_for(lambda: condition(pixels := self.pixels()) and [pixels], what)[0]

    def click_on(self, cell):
        self.point_at(cell)
        self.xdotool("click", 1)

    def play(self, cell, status):
        """Clicks on a cell, and waits until the title says whose turn is next."""
        self.click_on(cell)
        self.wait_for_status(status)

    def wait_for_status(self, status):
        self.wait_for(lambda: self.title() == status, f'"{status}"')
