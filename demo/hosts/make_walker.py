#!/usr/bin/env python3
"""Draws walker.png, the sprite that each engine draws by itself in these examples."""

from pathlib import Path

from PIL import Image, ImageColor

COLORS = {
    " ": "#00000000", "#": "#2a2038", "h": "#d8483c", "H": "#f07858", "f": "#f8d0a0", "c": "#3868c0",
    "C": "#58a0e8", "y": "#f8d048", "b": "#785038", ".": "#20183050",
}
ROWS = [
    "     ######     ",
    "    #HHHhhh#    ",
    "   #HHhhhhhh#   ",
    "   #Hhhhhhhh#   ",
    "  ############  ",
    "   #ffffffff#   ",
    "   #ff#ff#ff#   ",
    "   #ff#ff#ff#   ",
    "    #ffffff#    ",
    "   #CCyyyycc#   ",
    "  #f#CCcccc#f#  ",
    "  #f#Cccccc#f#  ",
    "   ##bbyybb##   ",
    "   .#cc##cc#.   ",
    "  ..#bb##bb#..  ",
    "   ..##..##..   ",
]


def main() -> None:
    image = Image.new("RGBA", (len(ROWS[0]), len(ROWS)))
    image.putdata([ImageColor.getcolor(COLORS[letter], "RGBA") for row in ROWS for letter in row])
    image.save(Path(__file__).with_name("walker.png"), optimize=True)


if __name__ == "__main__":
    main()
