"""Write the licence that a TrueType font carries in its table of names, which must ship wherever the font is built in.

usage: font_licence.py FONT OUT.txt
"""

import struct
import sys
from pathlib import Path

WINDOWS_PLATFORM = 3
LICENCE_NAME = 13


def licence_of(font: bytes) -> str:
    (table_count,) = struct.unpack_from(">H", font, 4)
    tables = {row[0]: row[1] for row in struct.iter_unpack(">4s4xI4x", font[12:12 + 16 * table_count])}
    names = font[tables[b"name"]:]
    record_count, strings = struct.unpack_from(">2xHH", names)
    for platform, name, length, offset in struct.iter_unpack(">H4xHHH", names[6:6 + 12 * record_count]):
        if (platform, name) == (WINDOWS_PLATFORM, LICENCE_NAME):
            return names[strings + offset:strings + offset + length].decode("utf-16-be")
    sys.exit("the font names no licence")


def main(font: str, output: str) -> None:
    licence = licence_of(Path(font).read_bytes())
    Path(output).write_text(f"tsuzura-view has the font {Path(font).name} built in.\n\n{licence}\n", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
