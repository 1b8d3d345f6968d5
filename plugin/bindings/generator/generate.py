#!/usr/bin/env python3
"""Writes the bindings' declarations and wrappers from the public headers."""

import argparse
import sys
from pathlib import Path

import for_c
import for_csharp
import for_gdscript
import for_javascript
import for_lua
import for_typescript
import headers

# By the name of the file that each writes.
WRITERS = {
    "api_table.c": for_c.write,
    "Native.cs": for_csharp.write,
    "constants.gd": for_gdscript.write_constants,
    "calls.gd": for_gdscript.write_calls,
    "api.gd": for_gdscript.write_for_godot4,
    "declarations.lua": for_lua.write_declarations,
    "calls.lua": for_lua.write_calls,
    "api.js": for_javascript.write_table,
    "classes.js": for_javascript.write_classes,
    "exports.json": for_javascript.write_exports,
    "classes.d.ts": for_typescript.write,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("header", type=Path, help="tsuzura.h")
    parser.add_argument("outputs", type=Path, nargs="+", help="files called " + ", ".join(WRITERS))
    arguments = parser.parse_args()
    try:
        api = headers.parse(arguments.header)
    except headers.HeaderError as error:
        sys.exit(str(error))
    for output in arguments.outputs:
        output.write_text(WRITERS[output.name](api), encoding="utf-8")


if __name__ == "__main__":
    main()
