#!/usr/bin/env python3
"""Writes a language's declarations of the API from the public headers."""

import argparse
import sys
from pathlib import Path

import for_csharp
import for_gdscript
import for_lua
import headers

WRITERS = {"lua": for_lua.write, "csharp": for_csharp.write, "gdscript": for_gdscript.write}


def escape_for_make(path: Path) -> str:
    return str(path).replace(" ", "\\ ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=WRITERS)
    parser.add_argument("header", type=Path, help="tsuzura.h")
    parser.add_argument("output", type=Path)
    parser.add_argument("depfile", type=Path, help="gets the headers that were read, as a rule for make")
    arguments = parser.parse_args()
    try:
        api, files = headers.parse(arguments.header)
    except headers.HeaderError as error:
        sys.exit(str(error))
    arguments.output.write_text(WRITERS[arguments.language](api), encoding="utf-8")
    rule = f"{escape_for_make(arguments.output)}: {' '.join(map(escape_for_make, files))}\n"
    arguments.depfile.write_text(rule, encoding="utf-8")


if __name__ == "__main__":
    main()
