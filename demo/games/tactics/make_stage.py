"""Writes stage.xlsx as a designer would fill it in. Needs openpyxl."""

import json
from pathlib import Path
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Font, PatternFill
from openpyxl.utils import get_column_letter

HERE = Path(__file__).parent

LEGEND = {
    ".": "grass", "'": "meadow", "*": "flowers", "w": "thicket", ":": "road", "_": "paving", "~": "water",
    "r": "reeds", "n": "bridge top", "u": "bridge bottom", "#": "wall", "=": "wall face", "I": "pillar", "O": "rock",
    "T": "oak", "M": "maple", "P": "pine", "!": "brazier", "C": "chest",
}
MAP = """
P.P.T.T.T'~~~'T.T.P.P.P.
.P.P''''''~~r'.........P
P..I___I'~~~''.########.
.P'__C__'~~''M.#======#P
T.'_____.~~''..#_!__!_#.
.T''.:.*O~~.!..=______#P
T.''.::::nn::::_______#.
.*.::::::uu::::_______#P
::::::.T.~~.*..#______#.
::::.''..r~~.ww###__###P
..*.''ww'.~~~ww===__===.
T..M'wwww'~~~~'.O.::.*.T
.T...'ww'~~~r~~''.::..T.
T.P.P.'''~~~~~~~'.::.M.T
""".split()
UNITS = [
    ("Name", "Side", "Cell", "HP", "Attack", "Reach", "Move", "Sight", "Dashes", "Image", "Row"),
    ("Knight", "hero", "E9", 14, 4, 1, 5, 6, 2, "units.png", 0),
    ("Mage", "hero", "A9", 9, 3, 2, 5, 6, 1, "units.png", 1),
    ("Scout", "foe", "M8", 6, 2, 1, 4, 4, 0, "foes.png", 0),
    ("Sentry", "foe", "P7", 7, 2, 1, 4, 4, 0, "foes.png", 0),
    ("Guard", "foe", "S9", 7, 2, 1, 4, 4, 0, "foes.png", 0),
    ("Lich", "foe", "T6", 12, 3, 2, 3, 5, 0, "foes.png", 1),
]


def draw_map(sheet: Any) -> None:
    terrains = json.loads((HERE / "stage.json").read_text())["items"][0]["terrains"]
    fills = {key: PatternFill("solid", fgColor=terrains[name]["cell_color"][1:]) for key, name in LEGEND.items()}
    for row, keys in enumerate(MAP, 1):
        sheet.row_dimensions[row].height = 21
        for column, key in enumerate(keys, 1):
            sheet.cell(row, column).fill = fills[key]
    legend_column = len(MAP[0]) + 2
    for column in range(1, legend_column + 1):
        sheet.column_dimensions[get_column_letter(column)].width = 4
    for row, (key, name) in enumerate(LEGEND.items(), 1):
        sheet.cell(row, legend_column).fill = fills[key]
        sheet.cell(row, legend_column + 1, name)


def main() -> None:
    book = Workbook()
    book.active.title = "Map"
    draw_map(book["Map"])
    units = book.create_sheet("Units")
    for unit in UNITS:
        units.append(unit)
    for heading in units[1]:
        heading.font = Font(bold=True)
    book.save(HERE / "stage.xlsx")


if __name__ == "__main__":
    main()
