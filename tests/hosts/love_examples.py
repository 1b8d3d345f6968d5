"""Runs every Lua example in the README and the docs inside LÖVE."""

import re
import shutil
import tempfile
from pathlib import Path

import fixtures


def main(game):
    shutil.copytree(Path(__file__).with_name("love_examples"), game)
    shutil.copytree(fixtures.BUILD / "plugin/bindings/love/tsuzura", game / "tsuzura")
    fixtures.write(game)
    (game / "examples").mkdir()
    for page in [*fixtures.ROOT.glob("README.md"), *fixtures.ROOT.glob("docs/**/*.md")]:
        if page.name == "tutorial.md":  # tests/games/tutorial.py follows it
            continue
        text = page.read_text(encoding="utf-8")
        for block in re.finditer(r"^```lua\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
            line = text.count("\n", 0, block.start(1))
            name = str(page.relative_to(fixtures.ROOT)).replace("/", "-")
            (game / "examples" / f"{name}-{line}").write_text("\n" * line + block[1], encoding="utf-8")
    assert any((game / "examples").iterdir())
    print(fixtures.run_with_display(["love", game], XDG_DATA_HOME=str(game.parent)).stdout)


if __name__ == "__main__":
    fixtures.require("love", "xvfb-run")
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary) / "game")
