"""Builds the example of docs/hosts/raylib.md as it stands, and looks at its window's first frame."""

import tempfile
from pathlib import Path

from PIL import Image

import fixtures

# Saves the first frame, and then closes the window.
SPY = """#include <tsuzura_raylib.h>
#define EndDrawing() (rlDrawRenderBatchActive(), TakeScreenshot("frame.png"), EndDrawing())
#define WindowShouldClose() FileExists("frame.png")
"""
RAYLIB_RED = (230, 41, 55)


def main(folder, sid):
    fixtures.write(folder)
    (folder / "game.c").write_text(SPY + fixtures.first_example("raylib", "c"))
    libraries = fixtures.BUILD.resolve() / "plugin"
    fixtures.run(["cc", "-Wall", "-Werror", "game.c", "-I", fixtures.ROOT / "include", "-isystem", sid / "usr/include",
                  "-I", fixtures.ROOT / "plugin/bindings/raylib", "-L", libraries, f"-Wl,-rpath,{libraries}",
                  "-ltsuzura", next(sid.glob("usr/lib/*/libraylib.so")), "-lm", "-Wl,--allow-shlib-undefined"],
                 cwd=folder)
    fixtures.run_with_display([fixtures.IN_SID, "./a.out"], cwd=folder)
    frame = Image.open(folder / "frame.png").convert("RGB")

    def texel(x, y):
        return frame.getpixel((40 + 4 * x + 2, 20 + 4 * y + 2))

    assert [texel(4 + 8 * column, 4) for column in range(4)] == fixtures.TILE_COLORS
    assert [texel(0, 0), texel(-1, 0), texel(0, 16), texel(12, 12)] == [(255,) * 3, (0,) * 3, (0,) * 3, RAYLIB_RED]


if __name__ == "__main__":
    fixtures.require("cc", "xvfb-run")
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary), fixtures.require_sid())
