"""Plays the pinball table through in Godot 4, as its own command starts it. With OUT.png it only takes a picture."""

import re
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "hosts"))
import fixtures  # noqa: E402

DISPLAY = ["xvfb-run", "--auto-servernum", "--server-args=-noreset -screen 0 1280x800x24"]
GAME = [fixtures.ROOT / "demo/games/pinball/run", "--script", Path(__file__).resolve().with_suffix(".gd")]


def play(*command):
    output = fixtures.run(command, TSZ_BUILD=str(fixtures.BUILD.resolve())).stdout
    print(output)
    assert "played through" in output and not re.search("ERROR|FAILED|leaked|tsuzura:", output)


if __name__ == "__main__":
    fixtures.require("xvfb-run")
    fixtures.require_sid()
    if sys.argv[1:]:
        play(*DISPLAY, *GAME, "--fixed-fps", 60, "--", Path(sys.argv[1]).resolve())
    else:
        play(*DISPLAY, *GAME, "--fixed-fps", 12)
        play(*GAME, "--fixed-fps", 12, "--headless")  # the long games are quicker without a window
